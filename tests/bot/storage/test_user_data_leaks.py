"""What /export and /forget leave, after real turns."""

import json

import pytest
from msgspec.structs import replace

from bot.storage.outbox import OutboxRepository
from bot.storage.user_data import export_user_data
from dialogs.actions.account import ConfirmDeletion
from dialogs.actions.classes import CloseClass, JoinClass
from dialogs.actions.learning import OpenVariant, ShowSolution
from dialogs.events import BotBlocked
from tests.support.dialog_harness import GROUP_CHAT_KEY, DialogHarness
from tests.support.rows import read_database_bytes

TEACHER_ID, TEACHER_NAME = 7_000_000_007, "Adalovelace"
CLASS_NAMES = "Zygology", "Xylography", "Quercetum"


@pytest.fixture
def harness(course, store):
    store.bot_username = "tutor_bot"
    return DialogHarness(course, store=store)


def create_teacher(harness, chat_key=None):
    teacher = harness.create_user(TEACHER_ID, chat_key)
    teacher.sender = replace(teacher.sender, name=TEACHER_NAME)
    return teacher


def join_classes(learner, classrooms):
    for classroom in classrooms:
        learner.send(f"/start c-{classroom.code}")
        learner.press(JoinClass)


def test_forgotten_teacher_leaves_no_id_or_name(harness, store):
    teacher, other_teacher = create_teacher(harness), harness.create_user(50)
    teacher.send_all(*(f"/class {name}" for name in CLASS_NAMES), "/remind 19:00 Berlin")
    other_teacher.send("/class Survivor")
    classrooms = store.list_taught_classes(TEACHER_ID)
    join_classes(teacher, store.list_taught_classes(50))
    last_commands = ["/class", "/leave", f"/leave {classrooms[0].code}", "/exercise anxiety"]
    for user_id, command in enumerate(last_commands, 1):
        learner = harness.create_user(user_id)
        join_classes(learner, [*classrooms, *store.list_taught_classes(50)])
        learner.send(command)
    for text in ("belief friday", "belief off"):
        teacher.send_all(f"/assign {text}", CLASS_NAMES[1])
    harness.create_user(9).send(f"/start c-{classrooms[0].code}")
    teacher.send_all("/exercise anxiety", "0.9", "/hint", "0.75", "/leave", "/report", "/class")
    teacher.press(CloseClass(classrooms[2].code))
    teacher.press(CloseClass(classrooms[2].code, is_confirmed=True))
    member = create_teacher(harness, GROUP_CHAT_KEY)
    member.send("/round anxiety")
    member.submit_digits(member.correct_answer)
    member.send_all("/reveal", "/leaderboard", "/lesson belief")
    outbox = OutboxRepository(store)
    with store.transaction():  # as if nothing had been sent yet
        for messages in harness.history.values():
            for message in messages:
                outbox.add_entry(message, harness.now)

    teacher.send("/forget")
    teacher.press(ConfirmDeletion)
    teacher.send_event(BotBlocked)
    store.vacuum_if_requested()

    content = read_database_bytes(store.path)
    texts = TEACHER_NAME, str(TEACHER_ID), *CLASS_NAMES
    assert [text for text in texts if text.encode() in content] == []
    assert TEACHER_ID.to_bytes(6) not in content
    assert [label for label, _ in harness.create_user(2).chat_state.offered_buttons] == ["Survivor"]


def list_exported_answers(store):
    records = json.loads(export_user_data(store.path, 1))["records"]
    return [record["key"] for record in records if record["key"]]


@pytest.mark.parametrize(
    "texts",
    [
        ["/exercise anxiety", "0.9", "blah"],
        ["/exercise anxiety", "0.9", "/skip"],
        ["/exercise supplier", "0.245", "0.9", "/exercise anxiety"],
        ["/exercise supplier", "/steps", "0.9"],
        ["/exercise manager", "a small sample can mislead us", "only if miscounted"],
        ["/practice", "0.0001"],
    ],
    ids=["open", "skipped", "suspended", "step", "choice", "variant"],
)
def test_export_omits_answers_of_unsolved_problem(harness, store, texts):
    learner = harness.create_user()
    learner.send_all(*texts)
    assert any(record.expected_answer for record in learner.list_records())
    assert list_exported_answers(store) == []


def test_export_has_answer_once_solved_or_shown(harness, store):
    learner = harness.create_user()
    learner.send_all("/exercise anxiety", "0.9", "0.75")
    learner.press(OpenVariant)
    learner.send("0.0001")
    assert len(list_exported_answers(store)) == 2
    learner.send("/solution")
    learner.press(ShowSolution(is_confirmed=True))
    assert len(list_exported_answers(store)) == 3


def test_export_omits_answer_of_card_until_correct(course, harness, store):
    learner = harness.create_user()
    learner.send("/lesson belief")
    while not (learner.view.item.card and learner.view.item.spec.options):
        learner.send("/skip")
    wrong_option = next(option for option in learner.view.item.spec.options if not option.right)
    learner.send(learner.view.render_plain(wrong_option.text))
    assert list_exported_answers(store) == []
    learner.send(learner.correct_answer)
    assert list_exported_answers(store)


def test_export_omits_answer_of_round_until_reveal(harness, store):
    member = harness.create_user(1, GROUP_CHAT_KEY)
    member.send("/round anxiety")
    member.follow_link().send("0.9")
    assert list_exported_answers(store) == []
    member.send("/reveal")
    assert len(list_exported_answers(store)) == 1
