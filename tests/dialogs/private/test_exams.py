import json
from collections import Counter
from contextlib import closing

import pytest
from msgspec.structs import replace

from bot.storage.state_repository import StateRepository
from bot.storage.user_data import export_user_data
from content.skills import SKILLS
from dialogs.actions.exams import (
    OfferExam,
    OpenExamQuestion,
    ShowExamResult,
    ShowExamSolution,
    StartExam,
)
from dialogs.actions.learning import Continue, Practice, PressOption
from dialogs.attempts import AttemptView
from dialogs.commands import PRIVATE_MENU
from dialogs.events import TextMessage
from dialogs.grading.result import GradeCode
from dialogs.progress.coverage import list_lesson_skills
from dialogs.progress.exams import SkillScore, list_exam_results
from dialogs.questions import get_question_type
from dialogs.questions.base import CHECK_OPTION
from dialogs.state import AttemptMode, Outcome
from dialogs.state.exams import ExamMark
from dialogs.state.records import ActivityKind
from dialogs.turn import TurnResult
from dialogs.views.exams.notices import ExamNotice
from dialogs.views.misconceptions import get_method
from dialogs.views.notices import Notice
from tests.support.dialog_harness import (
    DAY_SECONDS,
    GROUP_CHAT_KEY,
    PHONE_LINE_COUNT,
    DialogHarness,
    get_correct_answer,
)
from tests.support.exams import answer_questions, finish_exam, get_exam_view, start_exam
from tests.support.generated_course import load_generated_course

WRONG_ANSWER = "0.987"


@pytest.fixture
def examinee(long_harness):
    """A learner at the first of six one-part questions, on three skills."""
    user = long_harness.create_user()
    start_exam(user, "lesson-1")
    return user


def list_echoes(user):
    questions = user.chat_state.exam.questions
    return [question.answers[0].echo if question.answers else None for question in questions]


def list_marks(user):
    return [question.mark for question in user.chat_state.finished_exam.questions]


def get_questions(harness, exam):
    attempts = (question.attempt for question in exam.questions)
    return [AttemptView(harness.course.items[each.item_id], each) for each in attempts]


def test_correct_answers_get_full_marks_on_every_lesson(harness):
    for user_id, query in enumerate([*harness.course.lessons, "all"], 1):
        user = harness.create_user(user_id)
        offer = user.send(f"/exam {query}")
        user.press(StartExam)
        question_count = len(user.chat_state.exam.questions)
        assert offer.contains_numbers(question_count)
        turns = answer_questions(harness, user)
        assert [turn.codes for turn in turns] == [[ExamNotice.ANSWER_RECORDED]] * len(turns)
        assert user.list_records() == []
        finish_exam(user)
        assert list_marks(user) == [ExamMark.FULL] * question_count, query
        for index in range(question_count):
            assert user.press(ShowExamSolution(1, index)).sent_messages
        assert {each.outcome for each in user.progress.skills.values()} == {Outcome.CORRECT}
        assert user.progress.solved == set()


def test_exam_asks_only_what_its_lesson_teaches(harness, learner):
    start_exam(learner, "belief")
    lesson, views = (
        harness.course.lessons["belief"],
        get_questions(harness, learner.chat_state.exam),
    )
    assert {view.item.problem.model for view in views} <= {
        x.problem.model for x in lesson.exercises
    }
    assert {q.skill for q in learner.chat_state.exam.questions} == {*list_lesson_skills(lesson)}
    assert all(view.attempt.inputs != view.item.default_inputs for view in views)


def test_questions_are_spread_over_skills(examinee):
    questions = examinee.chat_state.exam.questions
    assert list(Counter(question.skill for question in questions).values()) == [2, 2, 2]
    assert len({question.attempt.item_id for question in questions}) == 6


def test_whole_course_exam_covers_every_lesson_and_fits_screen(long_harness):
    user = long_harness.create_user()
    start_exam(user, "all")
    exam = user.chat_state.exam
    assert len({question.skill for question in exam.questions}) == len(exam.questions) == 12
    assert len({view.item.lesson for view in get_questions(long_harness, exam)}) == 10
    turns = answer_questions(long_harness, user, lambda _: WRONG_ANSWER)
    for turn in (turns[-1], finish_exam(user)):
        assert turn.count_phone_lines() <= PHONE_LINE_COUNT


def test_default_exam_covers_started_lessons(long_harness):
    user = long_harness.create_user()
    assert OfferExam("lesson-1") in user.send("/exam").actions
    user.send("/exercise e-skill-2")
    user.solve_item()
    user.send("/lesson lesson-5")
    start_exam(user)
    assert user.chat_state.exam.lesson_ids == ("lesson-3", "lesson-5")


def test_unknown_lesson_offers_choice_that_can_be_typed(long_harness):
    user = long_harness.create_user()
    assert StartExam("lesson-7") in user.send_all("/exam nonsense", "7").actions


@pytest.mark.parametrize(
    "template",
    [
        "{}",
        "is it {}?",
        "so far I have {}",
        "why isn't it {}?",
        "is it bigger than {}",
        "0.5 x 0.3 = 0.2 so {}",
        "{} because of the prior",
        "{} x 1",
        "P(other) = {}",
        "/calc {} x 2",
    ],
)
def test_response_is_same_for_right_and_wrong_value(course, template):
    def run_exam(is_right):
        harness = DialogHarness(course)
        with closing(harness.store):
            user, observed = harness.create_user(), []
            start_exam(user, "updating")
            while position := user.chat_state.exam.position:
                view = get_exam_view(harness, user)
                answer = get_correct_answer(view)
                if view.is_numeric and answer.startswith("0."):
                    value = answer if is_right else "0." + "97531975"[: len(answer) - 2]
                    turn = user.send(template.format(value))
                    observed.append((turn.codes, len(turn.buttons), len(turn.text.splitlines())))
                    assert not turn.text.startswith(("✅", "❌"))
                if user.chat_state.exam.position == position:
                    user.send("/skip")
            return observed

    assert run_exam(is_right=True) == run_exam(is_right=False) != []


@pytest.mark.parametrize(
    "text",
    [
        *("/hint", "/steps", "/solution", "/example", "/explain prior", "/formulas", "/mistakes"),
        *("/solve discrete priors=.2,.8 likelihoods=.7,.1", "/practice", "/review", "/again"),
        *("/lessons", "/lesson 1", "/exercise 1", "idk", "why do we divide?", "can you draw it?"),
        *("what's the formula?", "what is a prior?", "just tell me", "why is that wrong?"),
    ],
)
def test_help_is_refused(examinee, text):
    exam, turn = examinee.chat_state.exam, examinee.send(text)
    assert turn.codes[-1] == ExamNotice.NO_HELP
    assert examinee.chat_state.exam == exam
    assert Continue() in turn.actions


def test_question_in_subdialog_gets_no_help(examinee):
    assert examinee.send_all("/remind", "what is a prior?").codes[-1] == ExamNotice.NO_HELP


def test_no_command_loses_answers_or_waiting_exercise(harness, learner):
    learner.send_all("/exercise supplier", "0.245", "/hint")
    attempt = learner.attempt
    start_exam(learner, "belief")
    learner.send(WRONG_ANSWER)
    exam, records = learner.chat_state.exam, learner.list_records()
    for name in ["start", *(name for name, _ in PRIVATE_MENU if name not in ("skip", "calc"))]:
        learner.send_all(f"/{name}", "/next")
        assert (learner.chat_state.exam, learner.list_records()) == (exam, records), name
    finish_exam(learner)
    learner.press(Continue())
    assert learner.attempt == attempt
    assert learner.send(learner.correct_answer).codes == [GradeCode.CORRECT]


def test_number_after_result_is_not_graded_for_waiting_exercise(learner):
    learner.send("/exercise anxiety")
    start_exam(learner, "belief")
    learner.send(WRONG_ANSWER)
    finish_exam(learner)
    assert ShowExamResult(1) in learner.send("2").actions
    attempt = learner.attempt
    assert ShowExamResult(1) in learner.send("why do we divide?").actions
    assert learner.send("0.4").codes == [ExamNotice.ALREADY_FINISHED]
    assert learner.attempt == attempt


def test_reminder_and_private_round_answer_lose_nothing(harness, learner, starter):
    learner.send("/remind 19:00 Berlin")
    start_exam(learner, "belief")
    learner.send(WRONG_ANSWER)
    exam = learner.chat_state.exam
    (reminder,) = harness.advance_time(DAY_SECONDS)
    assert Continue() in reminder.actions
    starter.send("/round anxiety")
    starter.follow_link().send("0.5")
    assert (starter.submission.answers, learner.chat_state.exam) == (("0.5",), exam)
    learner.send_all("/next", "0.123")
    assert list_echoes(learner)[:2] == [WRONG_ANSWER, "0.123"]


def test_calculator_records_no_answer(examinee):
    assert examinee.send("/calc 0.5 x 0.3").contains_numbers("0.15")
    assert examinee.send_all("/calc", "0.5 x 0.3").contains_numbers("0.15")
    assert not any(list_echoes(examinee))
    examinee.send("0.5 x 0.3")
    assert list_echoes(examinee)[0] == "0.150"


def test_unreadable_reply_is_asked_again(examinee):
    assert examinee.send("32").codes == [GradeCode.OUT_OF_RANGE]
    assert examinee.chat_state.exam.position == (0, 0)
    assert examinee.press(PressOption("32%")).contains_numbers(1, "0.32")


def test_skipped_question_can_be_answered_from_list(long_harness, examinee):
    examinee.send("/skip")
    answer_questions(long_harness, examinee)
    assert list_echoes(examinee)[0] is None
    examinee.press(OpenExamQuestion(0, 0))
    assert len(answer_questions(long_harness, examinee)) == 1
    assert all(list_echoes(examinee))


@pytest.mark.parametrize(
    "texts",
    [
        ["sorry, I meant 0.333"],
        ["Q1: 0.333"],
        ["go back", "0.333"],
        ["Change last answer", "0.333"],
    ],
)
def test_changed_answer_replaces_earlier_one(examinee, texts):
    examinee.send_all("0.111", *texts)
    assert list_echoes(examinee)[:2] == ["0.333", None]
    assert examinee.chat_state.exam.position == (1, 0)


def test_edit_changes_its_own_answer(examinee):
    turn = examinee.send("0.111")
    examinee.send("0.222")
    assert examinee.edit(turn, "0.111").responses == []
    examinee.edit(turn, "0.333")
    assert list_echoes(examinee)[:3] == ["0.333", "0.222", None]


def test_reply_answers_question_that_it_quotes(examinee):
    examinee.send_event(TextMessage, text="0.111", message_id=100)  # message 101 asks Q2
    examinee.send_event(TextMessage, text="0.222", message_id=102)
    examinee.send_event(TextMessage, text="0.333", message_id=104, reply_to_message_id=101)
    assert list_echoes(examinee)[:3] == ["0.111", "0.333", None]
    turn = examinee.send_event(TextMessage, text="0.4", message_id=106, reply_to_message_id=1)
    assert turn.codes == [Notice.REPLY_TO_EARLIER_QUESTION]


@pytest.mark.parametrize("data", ["exam-question:6,0", "exam-question:0,1", "exam-question:-1,0"])
def test_unknown_question_is_rejected(examinee, data):
    assert examinee.send_callback_data(f"!{data}").codes == [ExamNotice.UNKNOWN_QUESTION]


@pytest.mark.parametrize("item_id", ["name-spam", "true-of-likelihoods", "workflow", "rare-fault"])
def test_question_in_words_is_answered_by_buttons(harness, learner, item_id):
    learner.send(f"/exercise {item_id}")
    attempt = replace(learner.attempt, mode=AttemptMode.EXAM)
    start_exam(learner, "belief")
    exam = learner.chat_state.exam
    exam = replace(exam, questions=(replace(exam.questions[0], attempt=attempt),))
    harness.store.apply(TurnResult([replace(learner.chat_state, exam=exam)]))
    learner.send("/next")
    while learner.chat_state.exam.position:
        view = get_exam_view(harness, learner)
        answer = get_correct_answer(view)
        if view.item.spec.statements:
            values = [*(f"+{int(number) - 1}" for number in answer.split()), CHECK_OPTION]
        elif view.item.spec.steps:
            values = [*(str(ord(letter) - ord("A")) for letter in answer.split()), CHECK_OPTION]
        else:
            values = [str(get_question_type(view).list_labels(view).index(answer))]
        for value in values:
            turn = learner.press(PressOption(value))
        assert turn.codes == [ExamNotice.ANSWER_RECORDED]
    finish_exam(learner)
    assert list_marks(learner) == [ExamMark.FULL]


def test_early_finish_scores_blanks_without_lowering_mastery(long_harness, examinee):
    view = get_exam_view(long_harness, examinee)
    examinee.send(get_correct_answer(view))
    finish_exam(examinee)
    assert list_marks(examinee) == [ExamMark.FULL, *[ExamMark.UNANSWERED] * 5]
    assert list(examinee.progress.skills) == list(view.item.skills)


def test_exam_with_no_answer_is_discarded(examinee):
    assert finish_exam(examinee).codes == [ExamNotice.DISCARDED]
    assert (examinee.chat_state.exam, examinee.list_records()) == (None, [])


def test_solution_diagnoses_and_result_offers_revision(long_harness, examinee):
    view = get_exam_view(long_harness, examinee)
    examinee.send(f"{1 - float(get_correct_answer(view)):.3f}")
    answer_questions(long_harness, examinee)
    result = finish_exam(examinee)
    assert [each for each in result.actions if isinstance(each, Practice)] == [
        Practice(*view.item.skills)
    ]
    assert SKILLS[view.item.skills[0]] in result.text
    turn = examinee.press(ShowExamSolution(1, 0))
    assert get_method("complement") in turn.text
    assert turn.contains_numbers(get_correct_answer(view))
    examinee.press(ShowExamSolution(1, 0))
    assert len(examinee.list_records(ActivityKind.SOLUTION_VIEWED)) == 1
    assert examinee.progress.recent_misconceptions == ("complement",)


def test_records_give_each_exams_score_by_skill(long_harness, examinee):
    answer_questions(long_harness, examinee, lambda _: WRONG_ANSWER)
    finish_exam(examinee)
    first_button = examinee.find_button(ShowExamSolution(1, 0))
    start_exam(examinee, "lesson-1")
    answer_questions(long_harness, examinee)
    finish_exam(examinee)
    skills = list_lesson_skills(long_harness.course.lessons["lesson-1"])
    assert [(each.number, each.scores) for each in list_exam_results(examinee.list_records())] == [
        (1, dict.fromkeys(skills, SkillScore(0, 2))),
        (2, dict.fromkeys(skills, SkillScore(2, 2))),
    ]
    assert examinee.press(first_button).codes == [ExamNotice.RESULT_REPLACED]


def test_exam_survives_restart_and_is_exported_without_grades(course, tmp_path):
    path = tmp_path / "tutor.db"
    with closing(StateRepository(path, "tutor_bot")) as store:
        harness = DialogHarness(course, store=store)
        user = harness.create_user()
        start_exam(user, "belief")
        expected_answer = get_correct_answer(get_exam_view(harness, user))
        user.send(WRONG_ANSWER)
    document = export_user_data(path, 1).decode()
    assert WRONG_ANSWER in document
    assert expected_answer not in document
    assert json.loads(document)["records"] == json.loads(document)["progress"] == []
    assert '"mark"' not in document
    with closing(StateRepository(path, "tutor_bot")) as store:
        user = DialogHarness(course, store=store).create_user()
        finish_exam(user)
        assert list_marks(user)[:2] == [ExamMark.ZERO, ExamMark.UNANSWERED]
        start_exam(user, "belief")
        user.send("/forget")
        user.press("Erase everything")
        assert (user.chat_state, user.list_records()) == (None, [])


def edit_problem(harness, directory, item_id, old, new):
    """Replace the first `old` after the id `item_id` in the first lesson, and reload."""
    path = directory / "lesson-1.toml"
    start, marker, rest = path.read_text("utf-8").partition(f'id = "{item_id}"')
    path.write_text(start + marker + rest.replace(old, new, 1), "utf-8")
    harness.course = load_generated_course(directory)


@pytest.mark.parametrize(
    ("index", "old", "new", "expected_echoes"),
    [
        (0, "A seed floats.", "One floats.", ["0.111", "0.222", "0.333"]),
        (0, "0.7, 0.1", "0.7, 0.2", [None, "0.222", "0.333"]),
        (2, "0.7, 0.1", "0.7, 0.2", ["0.111", "0.222", None]),
    ],
    ids=["wording", "answered", "open"],
)
def test_lesson_edit_replaces_only_changed_question(
    long_harness, examinee, tmp_path, index, old, new, expected_echoes
):
    examinee.send_all("0.111", "0.222")
    item_id = examinee.chat_state.exam.questions[index].attempt.item_id
    edit_problem(long_harness, tmp_path, item_id, old, new)
    turn = examinee.send("0.333")
    assert (ExamNotice.QUESTION_CHANGED in turn.codes) == (None in expected_echoes)
    assert list_echoes(examinee) == [*expected_echoes, None, None, None]


def test_removed_lesson_ends_exam(long_harness, examinee, tmp_path):
    (tmp_path / "lesson-1.toml").unlink()
    long_harness.course = load_generated_course(tmp_path)
    assert examinee.send("0.111").codes == [ExamNotice.QUESTIONS_REMOVED]
    assert examinee.chat_state.exam is None


def test_mark_stands_after_lesson_edit(long_harness, examinee, tmp_path):
    item_id = get_exam_view(long_harness, examinee).item.id
    answer_questions(long_harness, examinee)
    result = finish_exam(examinee)
    edit_problem(long_harness, tmp_path, item_id, "0.7, 0.1", "0.7, 0.2")
    assert examinee.press(ShowExamSolution(1, 0)).codes == [ExamNotice.SOLUTION_CHANGED]
    assert examinee.send_callback_data("!exam-result:1").text == result.text


@pytest.mark.parametrize("command", ["/exam", "/formulas", "/mistakes"])
def test_group_is_pointed_to_private_chat(harness, command):
    assert harness.create_user(1, GROUP_CHAT_KEY).send(command).codes == [Notice.PRIVATE_ONLY]


@pytest.mark.parametrize(
    ("text", "expected_action"),
    [("test me", OfferExam("all")), ("can you test me on lesson 2?", StartExam("updating"))],
)
def test_request_in_words_offers_exam(learner, text, expected_action):
    assert expected_action in learner.send_all("/start", text).actions
