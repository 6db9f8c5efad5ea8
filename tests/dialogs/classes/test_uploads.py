"""Uploading, replacing and deleting lessons, and who can reach them."""

from functools import partial

import pytest

from content.scoped_ids import build_scoped_id
from dialogs.actions import exams, learning
from dialogs.actions.account import ConfirmDeletion
from dialogs.actions.classes import CreateAssignment, JoinClass
from dialogs.actions.menus import Menu, ShowPage
from dialogs.actions.uploads import ConfirmUploadDeletion, ManageUploads, UploadOperation
from dialogs.classes import upload_intake
from dialogs.grading.result import GradeCode
from dialogs.responses import SendExport
from dialogs.uploads import MAX_LESSON_BYTES, CheckFailure, UploadKind, UploadPolicy
from dialogs.views.class_notices import ClassNotice
from dialogs.views.upload_notices import UploadNotice
from tests.support.dialog_harness import (
    GROUP_CHAT_KEY,
    MAX_ID_LENGTH,
    PHONE_LINE_COUNT,
    DialogHarness,
)
from tests.support.uploads import DATASET, build_dataset_lesson_file, build_lesson_file, send_file

LESSON_ID, ITEM_ID = build_scoped_id(1, "week1"), build_scoped_id(1, "week1", "q1")


@pytest.fixture
def harness(course):
    return DialogHarness(course)


def create_teacher(harness, user_id, class_name):
    teacher = harness.create_user(user_id)
    teacher.send(f"/class {class_name}")
    return teacher


def join_class(harness, user, teacher):
    code = harness.store.list_taught_classes(teacher.sender.id)[0].code
    user.send(f"/start c-{code}")
    return user.press(JoinClass)


@pytest.fixture
def teacher(harness):
    return create_teacher(harness, 1, "Stats")


@pytest.fixture
def upload(harness, teacher):
    return partial(send_file, harness, teacher)


@pytest.fixture
def member(harness, teacher):
    user = harness.create_user(2)
    join_class(harness, user, teacher)
    return user


def list_stored(harness):
    return [(each.kind, each.name) for each in harness.store.list_uploads(1)]


def is_correct(user, exercise_name, answer):
    user.send(f"/exercise {exercise_name}")
    return user.send(answer).codes == [GradeCode.CORRECT]


def test_learners_get_their_own_teachers_exercise(harness, upload, member):
    other_teacher, other_member = create_teacher(harness, 3, "Other"), harness.create_user(4)
    join_class(harness, other_member, other_teacher)
    upload("a.toml", build_lesson_file())
    send_file(harness, other_teacher, "a.toml", build_lesson_file(specificity=0.6))

    assert is_correct(member, "q1", "0.25")
    assert is_correct(other_member, "q1", "0.2")


def test_shared_id_asks_which_exercise(upload, member):
    upload("a.toml", build_lesson_file())
    upload("b.toml", build_lesson_file("week2", "Week 2", 0.6))

    actions = member.send("/exercise q1").actions

    assert [each.query for each in actions] == [ITEM_ID, build_scoped_id(1, "week2", "q1")]
    assert is_correct(member, "week2/q1", "0.2")
    assert member.progress.solved == {actions[1].query}
    assert member.send_all("/exercise supplier", "/exercise q1", "1").codes == []
    assert member.attempt.item_id == ITEM_ID


def test_typed_id_prefers_upload_and_button_keeps_built_in(harness, teacher, upload, member):
    upload("a.toml", build_lesson_file("belief", item_ids=["anxiety"]))

    assert is_correct(member, "anxiety", "0.25")
    member.send_callback_data("!exercise:anxiety")
    assert member.attempt.item_id == "anxiety"
    teacher.send("/assign belief")
    (assignment,) = harness.store.list_taught_classes(1)[0].assignments
    assert assignment.lesson_id == build_scoped_id(1, "belief")


@pytest.mark.parametrize("name", ["week", "Week 1"])
def test_title_that_starts_with_an_id_is_assigned(harness, teacher, upload, name):
    upload("a.toml", build_lesson_file("week", "Week 1"))

    teacher.send(f"/assign {name}")

    (assignment,) = harness.store.list_taught_classes(1)[0].assignments
    assert (assignment.lesson_id, assignment.due_date) == (build_scoped_id(1, "week"), None)


def test_longest_ids_fit_buttons_and_stay_distinct(upload, member):
    item_ids = [letter.rjust(MAX_ID_LENGTH, "x") for letter in "ab"]
    turn = upload("a.toml", build_lesson_file("l" * MAX_ID_LENGTH, item_ids=item_ids))

    assert turn.codes == [UploadNotice.SAVED]
    assert all(is_correct(member, item_id, "0.25") for item_id in item_ids)
    assert [len(item_id) for item_id in member.progress.solved] == [MAX_ID_LENGTH] * 2


@pytest.mark.parametrize("user_kind", ["stranger", "other teacher", "former member", "group"])
def test_outsider_reaches_nothing(harness, teacher, upload, member, user_kind):
    glossary = b'[[term]]\nname = "zorbing"\nmeaning = "A Secret word."\n'
    upload("a.toml", build_lesson_file(title="Secret") + glossary)
    upload("clinic.csv", DATASET)
    upload("b.toml", build_dataset_lesson_file().replace(b"Clinic", b"Secret"))
    assert "Secret" in member.send("/explain zorbing").text
    user = harness.create_user(3, GROUP_CHAT_KEY if user_kind == "group" else None)
    if user_kind == "other teacher":
        user.send("/class Other")
    elif user_kind == "former member":
        user = member
        user.send_all("/exercise q1", "/leave")
    version, data_id = (
        harness.store.list_uploads(1)[0].version,
        build_scoped_id(1, "clinic", "records"),
    )
    actions = [
        learning.OpenLesson(LESSON_ID),
        learning.ShowContents(LESSON_ID),
        learning.OpenExercise(ITEM_ID),
        learning.ShowFormulas(LESSON_ID),
        learning.OpenDataLab(data_id),
        learning.SendDataset(data_id),
        exams.OfferExam(LESSON_ID),
        CreateAssignment("", LESSON_ID),
        ManageUploads(UploadOperation.DOWNLOAD, version),
        ConfirmUploadDeletion(version),
        *(ShowPage(menu, 9, LESSON_ID) for menu in Menu),
    ]
    commands = ["/solution", "/next", "/explain zorbing", "/lesson Secret", "/exercise q1"]
    commands += [f"/round {ITEM_ID}", "/exam week1", "/formulas week1", "/assign week1"]

    turns = [user.send(command) for command in commands]
    turns += [user.send_callback_data(f"!{action.encode()}") for action in actions]

    for turn in turns:
        assert "Secret" not in repr(turn.result.responses)
        assert not any(isinstance(each, SendExport) for each in turn.responses)
    assert len(list_stored(harness)) == 3


def test_member_cannot_assign_lesson_to_own_class(harness, upload, member):
    upload("a.toml", build_lesson_file())
    member.send("/class Copy")

    assert ClassNotice.ANOTHER_TEACHERS_LESSON in member.send("/assign week1").codes
    assert not harness.store.list_taught_classes(2)[0].assignments


def test_joining_shows_assigned_upload(harness, teacher, upload):
    upload("a.toml", build_lesson_file())
    teacher.send("/assign week1")

    assert (
        learning.OpenLesson(LESSON_ID)
        in join_class(harness, harness.create_user(3), teacher).actions
    )


def test_bound_group_member_answers_privately_and_sees_no_more(harness, teacher, upload):
    upload("a.toml", build_lesson_file())
    player = harness.create_user(3, GROUP_CHAT_KEY, is_admin=True)
    assert player.send("/useclass Stats").codes == [UploadNotice.BINDING_IS_TEACHER_ONLY]
    harness.create_user(1, GROUP_CHAT_KEY, is_admin=True).send("/useclass stats")
    player.send("/round q1")

    in_private = player.follow_link()
    in_private.send("0.25")
    player.send("/reveal")

    assert list(harness.get_points_by_user()) == [3]
    assert "Week 1" not in in_private.send("/exercise q1").text
    teacher.send("/uploads unshare")
    assert "Week 1" not in player.send("/round q1").text


@pytest.mark.parametrize("step", [1, -1])
def test_either_file_may_come_first(harness, upload, member, step):
    files = [("a.toml", build_dataset_lesson_file("My Data.csv")), ("my_data.CSV", DATASET)]
    for file in files[::step]:
        upload(*file)

    assert list_stored(harness) == [
        (UploadKind.LESSON, "clinic"),
        (UploadKind.DATASET, "my_data.csv"),
    ]
    assert is_correct(member, "records", "9/30")


def test_new_dataset_changes_answer_unless_it_breaks_lesson(upload, member):
    upload("clinic.csv", DATASET)
    upload("a.toml", build_dataset_lesson_file())

    assert upload("clinic.csv", DATASET.replace(b"test", b"scan")).codes == [
        UploadNotice.HAS_FAULTS
    ]
    assert is_correct(member, "records", "9/30")
    assert upload("clinic.csv", DATASET + b"n,p\n" * 6).codes == [UploadNotice.SAVED]
    assert is_correct(member, "records", "9/36")


def test_old_version_stays_live_while_new_one_waits(harness, upload, member):
    upload("clinic.csv", DATASET)
    upload("a.toml", build_dataset_lesson_file())
    upload("a.toml", build_dataset_lesson_file("new.csv", "scan"))
    upload("clinic.csv", DATASET + b"n,n\n")
    upload("new.csv", DATASET)  # it has no such column

    assert is_correct(member, "records", "9/30")
    upload("new.csv", DATASET.replace(b"test", b"scan") + b"n,p\n" * 6)
    assert is_correct(member, "records", "9/36")
    assert UploadKind.WAITING_LESSON not in dict(list_stored(harness))


def test_lesson_reads_no_path_and_no_other_teachers_dataset(harness, upload, tmp_path, monkeypatch):
    (tmp_path / "clinic.csv").write_bytes(DATASET)
    monkeypatch.chdir(tmp_path)
    send_file(harness, create_teacher(harness, 3, "Other"), "clinic.csv", DATASET)

    for name in (tmp_path / "clinic.csv", "./clinic.csv", "clinic.xlsx"):
        assert upload("a.toml", build_dataset_lesson_file(name)).codes == [UploadNotice.HAS_FAULTS]
    upload("a.toml", build_dataset_lesson_file())
    assert list_stored(harness) == [(UploadKind.WAITING_LESSON, "clinic")]


@pytest.mark.parametrize(
    ("file_name", "content", "expected_code"),
    [
        ("a.toml", b"", UploadNotice.HAS_FAULTS),
        ("a.toml", b"id = ", UploadNotice.HAS_FAULTS),
        ("a.toml", b"a = " + b"[" * 9000, UploadNotice.HAS_FAULTS),
        ("a.toml", build_lesson_file(specificity=7), UploadNotice.HAS_FAULTS),
        ("a.toml", build_lesson_file(item_ids=["q1", "q1"]), UploadNotice.HAS_FAULTS),
        ("a.toml", b"#" * (MAX_LESSON_BYTES + 1), CheckFailure.TOO_LARGE),
        ("a.csv", b"PK\x03\x04\x00\x00", UploadNotice.HAS_FAULTS),
        ("a.csv", b"\n", UploadNotice.HAS_FAULTS),
        ("a.xlsx", b"PK", UploadNotice.UNKNOWN_FORMAT),
    ],
    ids=range(9),
)
def test_refused_file_changes_nothing(harness, upload, file_name, content, expected_code):
    upload("a.toml", build_lesson_file())
    before = harness.store.list_uploads(1)

    assert upload(file_name, content).codes == [expected_code]
    assert harness.store.list_uploads(1) == before


@pytest.mark.parametrize(
    ("policy", "expected_code"),
    [
        (UploadPolicy(frozenset()), UploadNotice.TURNED_OFF),
        (UploadPolicy(frozenset([1])), UploadNotice.SAVED),
        (UploadPolicy(max_total_bytes=100), UploadNotice.SERVER_FULL),
    ],
)
def test_policy_limits_uploads(harness, upload, policy, expected_code):
    harness.store.upload_policy = policy

    assert upload("a.toml", build_lesson_file()).codes == [expected_code]


def test_unlisted_teacher_and_learner_store_nothing(harness, upload, member):
    assert send_file(harness, member, "a.csv", DATASET).codes == [UploadNotice.NO_CLASS]
    harness.store.upload_policy = UploadPolicy(frozenset([9]))
    upload("a.csv", DATASET)

    assert harness.store.count_upload_bytes() == 0


def test_list_pages_fit_one_screen_and_reach_every_file(teacher, upload):
    for index in range(12):
        upload(f"{index}-{'long-name-' * 9}.csv", DATASET)

    turns = [teacher.send("/uploads"), teacher.press(ShowPage(Menu.UPLOADS, 1))]

    actions = [each for turn in turns for each in turn.actions if isinstance(each, ManageUploads)]
    assert len({each.query for each in actions if each.query}) == 12
    assert max(turn.count_phone_lines() for turn in turns) <= PHONE_LINE_COUNT


def test_quota_allows_replacement(upload, monkeypatch):
    monkeypatch.setattr(upload_intake, "MAX_FILE_COUNT", 1)
    upload("a.csv", DATASET)

    assert upload("b.csv", DATASET).codes == [UploadNotice.OVER_QUOTA]
    assert upload("A.csv", DATASET * 2).codes == [UploadNotice.SAVED]


def test_replacement_keeps_progress_and_restarts_changed_attempt(upload, member):
    upload("a.toml", build_lesson_file(item_ids=["q1", "q2"]))
    assert is_correct(member, "q1", "0.25")
    member.send("/exercise q2")
    head, _, tail = build_lesson_file(item_ids=["q1", "q2"]).rpartition(b"0.7")
    upload("renamed.toml", head + b"0.6" + tail)

    assert GradeCode.CORRECT not in member.send("0.25").codes
    assert member.send("0.2").codes == [GradeCode.CORRECT]
    assert len(member.progress.solved) == 2


@pytest.mark.parametrize("opening", ["/exercise q1", "/exam week1"])
@pytest.mark.parametrize("cause", ["delete", "forget", "leave"])
def test_losing_lesson_strands_nobody(teacher, upload, member, cause, opening):
    upload("a.toml", build_lesson_file())
    teacher.send("/assign week1")
    member.send(opening)
    if opening.startswith("/exam"):
        member.press(exams.StartExam)
    if cause == "delete":
        teacher.send("/uploads delete week1")
        teacher.press(ConfirmUploadDeletion)
    elif cause == "forget":
        teacher.send("/forget")
        teacher.press(ConfirmDeletion)
    else:
        member.send("/leave")

    assert member.send("0.25").buttons
    if member.chat_state.exam:  # its questions from built-in practice remain
        member.send("/exam finish")
        member.press(exams.FinishExam)
        if member.chat_state.exam:
            member.press(exams.FinishExam)
    member.send_all("/start", "/progress", "/mistakes", "/class")
    assert is_correct(member, "supplier", "0.245")


def test_sending_deleted_lesson_again_restores_progress(harness, teacher, upload, member):
    upload("a.toml", build_lesson_file())
    assert is_correct(member, "q1", "0.25")
    teacher.send("/uploads delete a.toml")
    teacher.press(ConfirmUploadDeletion)
    assert is_correct(member, "supplier", "0.245")
    upload("b.toml", build_lesson_file())
    member.send("/progress")

    assert ITEM_ID in member.progress.solved


def test_forget_deletes_every_file(harness, teacher, upload):
    upload("clinic.csv", DATASET)
    upload("a.toml", build_dataset_lesson_file())
    assert teacher.send("/uploads delete clinic.csv").codes == [UploadNotice.DATASET_IN_USE]
    teacher.send("/forget")
    teacher.press(ConfirmDeletion)

    assert harness.store.count_upload_bytes() == 0


def test_user_in_no_class_gets_no_extra_query(harness, upload):
    def count_statements(user_id):
        user, statements = harness.create_user(user_id), []
        user.send("/exercise supplier")
        harness.store.connection.set_trace_callback(statements.append)
        user.send("0.9")
        return len(statements)

    count_before = count_statements(8)
    upload("a.toml", build_lesson_file())

    assert count_statements(9) == count_before


def test_deleted_lesson_can_be_withdrawn(harness, teacher, upload, member):
    upload("a.toml", build_lesson_file())
    teacher.send("/assign week1")
    teacher.send("/uploads delete a.toml")
    teacher.press(ConfirmUploadDeletion)
    assert len(harness.store.list_taught_classes(1)[0].assignments) == 1

    teacher.send("/assign week1 off")
    assert harness.store.list_taught_classes(1)[0].assignments == ()
