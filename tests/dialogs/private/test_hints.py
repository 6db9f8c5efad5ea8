import re

import pytest

from content.misconceptions import load_misconceptions
from dialogs.actions.learning import ConfirmMisconception, ShowHint
from dialogs.grading.result import GradeCode
from dialogs.questions import get_question_type
from dialogs.state.records import ActivityKind, HelpKind
from dialogs.views.conversation.small_talk import ConversationNotice
from dialogs.views.feedback import GUIDED_STEPS_OFFER
from dialogs.views.notices import Notice


def test_no_hint_states_expected_answer(course, learner):
    for item in course.items.values():
        if not item.spec.ask or item.card:
            continue
        story = learner.send(f"/exercise {item.id}").text
        while not learner.attempt.is_closed:
            answer, view = learner.correct_answer, learner.view
            stated_answer = re.compile(rf"= {re.escape(answer)}\b(?![.,]\d)")
            for _ in range(get_question_type(view).count_hints(view)):
                hint = learner.send("/hint").text
                assert answer in story or not stated_answer.search(hint), item.id
            assert learner.send(answer).codes == [GradeCode.CORRECT]


def test_hints_advance_and_never_repeat(course, learner):
    first_hint, last_hint = course.items["workflow"].spec.hints
    learner.send("/exercise workflow")
    for command, hint in (("/hint", first_hint), ("/steps", last_hint)):
        assert learner.view.render_plain(hint) in learner.send(command).text
    assert [each.part for each in learner.list_records(ActivityKind.HELP)] == [HelpKind.HINT] * 2
    turn = learner.send("/hint")
    assert turn.codes == [ConversationNotice.NO_MORE_HINTS]
    assert first_hint not in turn.text and last_hint not in turn.text


def test_next_part_resets_hint_count_but_keeps_help_flag(learner):
    learner.send_all("/exercise supplier", "/hint", "0.245")
    assert (learner.attempt.hint_count, learner.attempt.used_help) == (0, True)


def test_exercise_without_hints_records_no_help(harness, learner, extended_course):
    harness.course = extended_course
    assert ShowHint() not in learner.send("/exercise no-hints").actions
    learner.send_all("/hint", "dud", "dud")
    assert (learner.attempt.missed_parts, learner.attempt.used_help) == ((0, 0), False)


def test_only_second_numeric_miss_offers_guided_steps(learner):
    learner.send("/exercise fans")
    messages = [learner.send(text).sent_messages[0] for text in ("0.9", "0.95", "0.97")]
    assert [GUIDED_STEPS_OFFER in message.text for message in messages] == [False, True, False]


def test_second_selection_miss_shows_hint(learner):
    learner.send_all("/exercise prior-weight", "1")
    assert learner.attempt.hint_count == 0
    learner.send("2")
    assert learner.attempt.hint_count == 1


def test_several_candidates_are_distinguished_by_asking(learner):
    turn = learner.send_all("/exercise guessers", "0.13")
    candidates = ["prior-ignored", "seen-once", "multiplied-for-power"]
    assert turn.actions[:4] == list(map(ConfirmMisconception, [*candidates, ""]))
    assert learner.progress.recent_misconceptions == ()
    assert load_misconceptions()["seen-once"].follow_up_question in learner.send("b").text
    assert learner.progress.recent_misconceptions == ("seen-once",)
    assert learner.press(ConfirmMisconception).codes == [Notice.ALREADY_ANSWERED]
    assert learner.send("0.079").codes == [GradeCode.CORRECT]


@pytest.mark.parametrize("choice", ["1", "a)", "A.", "option a"])
def test_candidate_is_confirmed_by_number_or_letter(learner, choice):
    learner.send_all("/exercise second-test", "0.028", choice)
    (record,) = learner.list_records(ActivityKind.MISCONCEPTION_CONFIRMED)
    assert record.misconceptions == ("not-rescaled",)
    assert len(learner.list_records(ActivityKind.ANSWER)) == 1


@pytest.mark.parametrize("data", ["!slip", "!slip:complement"])
def test_non_candidate_is_not_confirmed(learner, data):
    learner.send_all("/exercise guessers", "0.13")
    assert learner.send_callback_data(data).codes == [Notice.NO_MISCONCEPTION_CONFIRMED]
    assert learner.list_records(ActivityKind.MISCONCEPTION_CONFIRMED) == []


@pytest.mark.parametrize(
    ("text", "expected_term", "expected_numbers"),
    [
        ("what's a likelihood?", "likelihood", [3, 50]),
        ("What does prior mean", "prior", ["0.5", "0.3", "0.2"]),
        ("whats the postrior", "posterior", []),
        ("what is C(50,3)?", "c(n,k)", []),
        ("/explain binomial", "binomial", [2, 5, 10]),
    ],
)
def test_term_is_explained_with_exercise_values(
    course, learner, text, expected_term, expected_numbers
):
    turn = learner.send_all("/exercise supplier", text)
    assert course.terms[expected_term].meaning in turn.text
    assert not expected_numbers or turn.contains_numbers(*expected_numbers)
    assert "0.24" not in turn.text
    assert not learner.attempt.used_help


def test_authored_hint_precedes_model_hints(harness, learner, extended_course):
    harness.course = extended_course
    (hint,) = extended_course.items["authored-hint"].spec.hints
    assert hint in learner.send("/exercise authored-hint").text
    assert hint not in learner.send("/hint").text
