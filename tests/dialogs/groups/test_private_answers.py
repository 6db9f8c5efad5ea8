import pytest

from dialogs.actions.groups import ShowOwnResult
from dialogs.actions.learning import Continue, PressOption
from dialogs.actions.start import AnswerRoundPrivately
from dialogs.grading.result import GradeCode
from dialogs.parsing.intent_types import Topic
from dialogs.questions.base import CHECK_OPTION
from dialogs.state.records import ActivityKind, Verdict
from dialogs.views.feedback import VERDICT_SYMBOLS
from dialogs.views.group_notices import GroupNotice
from dialogs.views.notices import Notice
from tests.support.dialog_harness import get_correct_answer


def list_correct_answers(view, part_count):
    return [get_correct_answer(view.move_to_part(index)) for index in range(part_count)]


def test_own_attempt_waits_during_round(harness, learner, starter):
    learner.send_all("/exercise supplier", "0.245")
    attempt = learner.attempt
    starter.send("/round supplier")
    starter.follow_link()
    assert learner.send("calc 1/4").contains_numbers("0.25")
    learner.send(starter.correct_answer)
    starter.send("/reveal")
    assert VERDICT_SYMBOLS[Verdict.RIGHT] in harness.list_sent_messages(learner.chat_key)[-1].text
    assert (learner.attempt, learner.progress.solved) == (attempt, set())
    learner.send("0.223")
    assert learner.progress.solved == {"supplier"}


@pytest.mark.parametrize("command", ["/solution", "/steps", "/solve", "/skip"])
def test_command_is_withheld_until_reveal(learner, starter, command):
    learner.send("/exercise supplier")
    starter.send("/round anxiety")
    starter.follow_link()
    assert learner.send(command).codes == [GroupNotice.UNAVAILABLE_DURING_ROUND]
    starter.send("/reveal")
    assert learner.send(command).codes == []


@pytest.mark.parametrize("interruption", ["/reveal", "/progress", "/export", "/skip", "idk"])
def test_round_answer_is_never_a_miss_in_lesson(learner, starter, interruption):
    learner.send("/exercise supplier")
    starter.send("/round anxiety")
    starter.follow_link().send_all(interruption, "0.4")
    assert starter.submission.answers == ("0.4",)
    starter.send("/reveal")
    assert Notice.ROUND_CLOSED_LESSON_RESUMED in learner.send("0.71").text
    records = learner.list_records(ActivityKind.ANSWER)
    assert [(record.item_id, record.text) for record in records] == [("anxiety", "0.4")]
    assert learner.send("0.245").codes == [GradeCode.CORRECT]


def test_continue_returns_to_lesson_and_makes_round_buttons_stale(learner, starter):
    learner.send("/exercise ingredients")
    starter.send("/round name-spam")
    round_button = starter.follow_link().find_button(PressOption)
    learner.press(Continue)
    assert learner.press(round_button).codes == [Notice.STALE_BUTTON]
    assert learner.send(learner.correct_answer).codes == [GradeCode.CORRECT]
    assert starter.submission is None


def test_option_of_closed_round_does_not_answer_lesson(learner, starter):
    learner.send("/exercise ingredients")
    starter.send("/round name-spam")
    starter.follow_link()
    starter.send("/reveal")
    assert learner.press(PressOption).codes == [GroupNotice.ROUND_CLOSED]
    assert learner.list_records(ActivityKind.ANSWER) == []
    assert learner.send(f"/start r-{starter.round.code}").codes == [GroupNotice.ROUND_CLOSED]


def test_parts_answered_in_time_are_graded(harness, starter, members):
    starter.send("/round ingredients")
    answers = list_correct_answers(starter.view, 6)
    members[1].follow_link().send_all(*answers[:2])
    members[2].follow_link().send_all(*answers)
    members[3].follow_link().send(answers[0])
    # Correct submissions, all submissions, and then the correct answers to each part.
    assert starter.send("/reveal").contains_numbers(1, 3, 3, 2, 1, 1, 1, 1)
    assert harness.get_points_by_user() == {3: 2}
    records = members[1].list_records(ActivityKind.ANSWER)
    assert [record.is_first_outcome for record in records] == [False, False]
    assert not members[1].press(ShowOwnResult).text.startswith(tuple(VERDICT_SYMBOLS.values()))


def test_changed_answers_replace_old_ones_only_when_complete(learner, starter):
    starter.send("/round ingredients")
    starter.follow_link().send_all(*["prior"] * 6)
    learner.press(AnswerRoundPrivately)
    assert GroupNotice.EARLIER_ANSWERS_STAND in learner.send_all(*["posterior"] * 5).text
    assert starter.submission.answers == ("prior",) * 6
    learner.send("posterior")
    assert starter.submission.answers == ("posterior",) * 6


def test_selection_is_built_with_buttons(learner, starter):
    starter.send("/round prior-weight")
    starter.follow_link()
    for value in ("+0", "+2", CHECK_OPTION):
        learner.press(PressOption(value))
    assert starter.submission.answers == ("1 3",)


@pytest.mark.parametrize(
    ("item_id", "text", "expected_codes", "expects_help"),
    [
        ("anxiety", "40", [GradeCode.OUT_OF_RANGE], False),
        ("workflow", "a b", [GradeCode.INCOMPLETE_ORDER], False),
        ("ingredients", "what is a prior?", [Topic.DEFINE], False),
        ("anxiety", "/hint", [], True),
        ("anxiety", "idk", [Topic.HINT], True),
        ("anxiety", "im 100% lost", [Topic.HINT], True),
    ],
)
def test_non_answer_is_not_submitted(starter, item_id, text, expected_codes, expects_help):
    starter.send(f"/round {item_id}")
    assert starter.follow_link().send(text).codes == expected_codes
    submission = starter.submission
    assert bool(submission and submission.used_help) == expects_help
    assert not (submission and submission.answers)


@pytest.mark.parametrize(
    ("item_id", "text"), [("manager", "The manager is confused."), ("anxiety", "not sure, 0.5")]
)
def test_answer_that_expresses_uncertainty_is_submitted(starter, item_id, text):
    starter.send(f"/round {item_id}")
    starter.follow_link().send(text)
    assert starter.submission.answers == (text,)


def test_hint_for_exercise_without_hints(harness, starter, extended_course):
    harness.course = extended_course
    starter.send("/round no-hints")
    turn = harness.create_user(1).send_all(f"/start r-{starter.round.code}", "/hint")
    assert (turn.codes, starter.submission) == ([GroupNotice.NO_HINTS], None)


def test_term_is_explained_with_values_of_round(learner, starter):
    learner.send("/exercise delivery")
    starter.send("/round anxiety")
    prior = float(starter.view.model.get_value("prior_women"))
    assert starter.follow_link().send("/explain prior").contains_numbers(prior)


def test_calculator_during_round_leaves_own_attempt_unchanged(learner, starter):
    learner.send("/exercise supplier")
    attempt = learner.attempt
    starter.send("/round anxiety")
    starter.follow_link().send_all("/calc 1/4", "/calc")
    assert (learner.attempt, learner.list_records(ActivityKind.HELP)) == (attempt, [])


def test_hint_after_reveal_returns_to_lesson(learner, starter):
    learner.send("/exercise supplier")
    starter.send("/round anxiety")
    starter.follow_link()
    starter.send("/reveal")
    learner.send("/hint")
    assert (learner.attempt.hint_count, learner.chat_state.subdialog) == (1, None)


def test_changed_answer_is_announced(starter):
    starter.send("/round anxiety")
    assert starter.follow_link().send_all("0.692", "10/10").contains_numbers("1.000", "0.692")


@pytest.mark.parametrize("original", ["0.5", "69.2"])
def test_edit_counts(learner, starter, original):
    starter.send("/round anxiety")
    turn = starter.follow_link().send(original)
    assert learner.edit(turn, "0.692").contains_numbers("0.692")
    assert starter.submission.answers == ("0.692",)


def test_edit_with_unchanged_text_changes_nothing(learner, starter):
    starter.send("/round anxiety")
    turn = starter.follow_link().send("0.5")
    learner.send("0.6")
    result = learner.edit(turn, "0.5").result
    assert (result.changes, result.responses) == ([], [])


def test_late_edit_is_declined(learner, starter):
    starter.send("/round anxiety")
    turn = starter.follow_link().send("0.5")
    starter.send("/reveal")
    assert learner.edit(turn, "0.6").codes == [GroupNotice.ROUND_CLOSED]
    assert starter.submission.answers == ("0.5",)


@pytest.mark.parametrize("answer_count", [3, 6])
def test_edit_changes_only_its_part(learner, starter, answer_count):
    starter.send("/round ingredients")
    starter.follow_link()
    turns = [learner.send("prior") for _ in range(answer_count)]
    learner.edit(turns[1], "posterior")
    assert learner.edit(turns[2], "zzz").codes == [GradeCode.UNMATCHED_OPTION]
    for _ in range(6 - answer_count):
        learner.send("prior")
    assert starter.submission.answers == ("prior", "posterior", *["prior"] * 4)
