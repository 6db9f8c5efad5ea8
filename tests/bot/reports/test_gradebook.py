"""The gradebook's scoring rule, and its layouts for Moodle and Canvas."""

import csv
import io

import pytest
from msgspec.structs import replace

from bot.reports.gradebook import build_gradebook, encode_gradebook
from bot.reports.telegram_report import build_gradebook_messages
from dialogs.actions.learning import OpenVariant, ShowSolution
from dialogs.events import ChatKey
from dialogs.responses import GradebookExport, GradebookFormat
from dialogs.state import Assignment, ChatState, Classroom, Membership
from dialogs.state.classes import ExamPhase
from tests.bot.reports.conftest import CLASS_CODE, TEACHER_ID
from tests.support.dialog_harness import DialogHarness
from tests.support.lessons import run_cli

DAY = 86400


@pytest.fixture
def items(course):
    return course.lessons["belief"].exercises[:4]


@pytest.fixture
def assignment(items):
    return Assignment(
        "belief",
        "2027-03-02",
        time_zone=0,
        exercise_ids=tuple(item.id for item in items),
        signatures=tuple(item.signature for item in items),
    )


def save_class(harness, assignment, *members):
    members = members or [Membership(CLASS_CODE, 2, "Sam")]
    harness.save(Classroom(CLASS_CODE, TEACHER_ID, "Teacher", "Stats", (assignment,)), *members)


def read_rows(harness, file_format=GradebookFormat.STANDARD, codes=(CLASS_CODE,)):
    gradebook = build_gradebook([harness.load_report(code) for code in codes])
    text = encode_gradebook(gradebook, file_format).decode("utf-8-sig")
    return list(csv.reader(io.StringIO(text, newline="")))


def read_scores(harness):
    return [row[3] for row in read_rows(harness)[1:]]


def test_score_counts_only_timely_work_without_the_solution(harness, assignment, items):
    save_class(harness, assignment)
    harness.record_incorrect(2, items[0].id)
    harness.record_solved(2, items[0].id, used_help=True)
    harness.record_solved(2, items[1].id, solution_viewed=True)
    harness.record_solved(2, items[2].id, part="")
    harness.record_solved(2, items[2].id, chat_id=-5)
    harness.now = assignment.late_at
    harness.record_solved(2, items[1].id, items[3].id)

    assert read_scores(harness) == ["25"]


def test_new_numbers_earn_the_score_after_the_solution(harness, assignment, items):
    save_class(harness, assignment)
    harness.record_solved(2, items[0].id, solution_viewed=True)
    harness.now = assignment.late_at - 1
    harness.record_solved(2, items[0].id, is_variant=True)

    assert read_scores(harness) == ["25"]


def test_extension_applies_to_its_learner_only(harness, assignment, items):
    extensions = frozendict(belief=int(assignment.late_at) + DAY)
    ann = Membership(CLASS_CODE, 2, "Ann", extensions=extensions)
    save_class(harness, assignment, ann, Membership(CLASS_CODE, 3, "Bob"))
    harness.now = assignment.late_at + 60
    for user_id in (2, 3):
        harness.record_solved(user_id, items[0].id)

    assert read_scores(harness) == ["25", "0"]


def test_replaced_problem_counts_only_after_the_deadline(harness, assignment, items, course):
    old_signature = course.lessons["updating"].exercises[0].signature
    save_class(harness, replace(assignment, signatures=(old_signature, *assignment.signatures[1:])))
    harness.record_solved(2, items[0].id, signature=old_signature)
    assert read_scores(harness) == ["0"]

    harness.now = assignment.late_at
    assert read_scores(harness) == ["25"]


def test_removed_exercise_lowers_no_score(harness, assignment, items):
    assignment = replace(assignment, exercise_ids=(items[0].id, items[1].id, "gone"), signatures=())
    save_class(harness, assignment, *(Membership(CLASS_CODE, n, f"L{n}") for n in (2, 3)))
    harness.record_solved(2, items[0].id, "gone")
    harness.record_solved(3, items[0].id)

    assert read_scores(harness) == ["66.67", "50"]


def test_exam_scores_its_points_if_finished_in_time(harness):
    exam = Assignment(ExamPhase.BEFORE, "2027-03-02", time_zone=0)
    classroom = Classroom(CLASS_CODE, TEACHER_ID, "Teacher", "Stats", exams=(exam,))
    extensions = frozendict({exam.lesson_id: int(exam.late_at) + DAY})
    harness.save(classroom, Membership(CLASS_CODE, 5, "L5", extensions=extensions))
    harness.add_members({user_id: f"L{user_id}" for user_id in (2, 3, 4)})
    numbers = frozendict({classroom.compute_assignment_key(exam): 1})
    for user_id, now in {2: exam.late_at - 1, 3: exam.late_at, 5: exam.late_at}.items():
        harness.now = now
        harness.save(ChatState(ChatKey(user_id), assigned_exams=numbers))
        for skill, mark in (("a", "full"), ("a", "half"), ("a", "zero"), ("b", "full")):
            harness.record(user_id, "exam", "anxiety", part="1", text=mark, skills=(skill,))

    assert read_scores(harness) == ["62.5", "0", "0", "62.5"]


def test_deleted_lesson_keeps_its_column(harness):
    save_class(harness, Assignment("sheet", exercise_ids=("q1", "q2")))
    harness.record_solved(2, "q1")

    assert [row[3] for row in read_rows(harness)] == ["sheet", "50"]


def test_unassigned_lesson_has_no_column(harness, items):
    harness.create_class(Sam=2)
    harness.record_solved(2, items[0].id)

    assert read_rows(harness)[0] == ["learner_id", "student_id", "name"]


def test_several_classes_have_separate_columns(harness, course):
    harness.create_class("belief", Ann=2)
    harness.create_class("belief", code="other", Bob=3)
    header, *rows = read_rows(harness, codes=(CLASS_CODE, "other"))

    title = f"Stats: {course.lessons['belief'].title}"
    assert header[3:] == [title, f"{title} #2"]
    assert [row[2:] for row in rows] == [["Ann", "0", ""], ["Bob", "", "0"]]


@pytest.fixture
def mixed_class(harness, assignment):
    student_ids = {"=Ann()": "007", "Bob": "", "Cy": "x1", "Points Possible": "X1"}
    members = (
        Membership(CLASS_CODE, user_id, name, student_id=student_id)
        for user_id, (name, student_id) in enumerate(student_ids.items(), 2)
    )
    save_class(harness, assignment, *members)


@pytest.mark.usefixtures("mixed_class")
def test_standard_file_has_every_learner_and_no_formula(harness):
    assert [row[1:3] for row in read_rows(harness)[1:]] == [
        ["007", "'=Ann()"],
        ["", "Bob"],
        ["x1", "Cy"],
        ["X1", "Points Possible"],
    ]


@pytest.mark.usefixtures("mixed_class")
def test_moodle_file_omits_and_names_missing_and_duplicate_ids(harness):
    request = GradebookExport(CLASS_CODE, GradebookFormat.MOODLE)
    [part] = build_gradebook_messages(harness.database_path, harness.course, request, harness.now)

    assert [row[1] for row in read_rows(harness, GradebookFormat.MOODLE)] == ["student_id", "007"]
    assert all(name in part.caption for name in ("Bob", "Cy", "Points Possible"))


@pytest.mark.usefixtures("mixed_class")
def test_canvas_file_identifies_learners_by_unique_id_only(harness):
    header, points, *rows = read_rows(harness, GradebookFormat.CANVAS)

    assert header[:5] == ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
    assert points == ["Points Possible", "", "", "", "", "100"]
    assert [row[1:4] for row in rows] == [["", "007", "007"], *[["", "", ""]] * 3]
    assert not any(row[0] == "Bob" or "Points Possible" in row[0] for row in rows)


def test_command_writes_the_scores_of_real_turns(harness, course, store, tmp_path):
    harness.create_class("belief", Sam=2)
    learner, path = DialogHarness(course, store=store).create_user(2), tmp_path / "grades.csv"

    def read_score():
        run_cli("report", "--db", harness.database_path, "--gradebook", path)
        (row,) = csv.DictReader(path.read_text("utf-8-sig").splitlines())
        return row[course.lessons["belief"].title]

    learner.send_all("/exercise anxiety", "/solution")
    learner.press(ShowSolution(is_confirmed=True))
    learner.solve_item()
    assert read_score() == "0"

    learner.press(OpenVariant)
    learner.solve_item()
    assert float(read_score()) == round(100 / len(course.lessons["belief"].exercises), 2)


def test_command_needs_one_class_for_moodle(harness, tmp_path):
    harness.create_class("belief", Ann=2)
    harness.create_class("belief", code="other", Bob=3)
    options = "--gradebook", tmp_path / "grades.csv", "--gradebook-format", "moodle"

    assert run_cli("report", "--db", harness.database_path, *options).exit_code == 1
    assert not (tmp_path / "grades.csv").exists()
