"""The first-outcome rule: only the first outcome on one set of inputs counts towards mastery."""

import pytest

from dialogs.events import TextMessage
from dialogs.progress.knowledge_tracing import MASTERY_THRESHOLD
from dialogs.progress.recorder import ProgressRecorder
from dialogs.state import AttemptMode, Outcome
from dialogs.state.records import ActivityKind, Verdict
from tests.support.dialog_harness import get_correct_answer

CONFIRMED_SOLUTION = ["/solution", "yes"]


def list_first_outcomes(user):
    return [(each.kind, each.verdict) for each in user.list_records() if each.is_first_outcome]


def get_outcomes_by_skill(user):
    return {skill: estimate.outcome for skill, estimate in user.progress.skills.items()}


@pytest.mark.parametrize(
    ("texts", "expected_record", "expected_outcome"),
    [
        ([], (ActivityKind.ANSWER, Verdict.RIGHT), Outcome.CORRECT),
        (["0.7", "75", "3/0", "/calc 1+1"], (ActivityKind.ANSWER, Verdict.RIGHT), Outcome.CORRECT),
        (["/hint"], (ActivityKind.ANSWER, Verdict.RIGHT), Outcome.CORRECT_WITH_HELP),
        (["/steps", "500"], (ActivityKind.ANSWER, Verdict.RIGHT), Outcome.CORRECT_WITH_HELP),
        (["0.9", "0.95"], (ActivityKind.ANSWER, Verdict.WRONG), Outcome.INCORRECT),
        (["0.9", "/exercise anxiety"], (ActivityKind.ANSWER, Verdict.WRONG), Outcome.INCORRECT),
        (["0.9", *CONFIRMED_SOLUTION], (ActivityKind.ANSWER, Verdict.WRONG), Outcome.INCORRECT),
        ([*CONFIRMED_SOLUTION, "0.9"], (ActivityKind.SOLUTION_VIEWED, None), None),
    ],
)
def test_attempt_has_one_first_outcome(learner, texts, expected_record, expected_outcome):
    learner.send_all("/exercise anxiety", *texts, "0.75")
    assert list_first_outcomes(learner) == [expected_record]
    assert get_outcomes_by_skill(learner).get("two-way") == expected_outcome
    assert learner.progress.solved == {"anxiety"}


def test_correct_part_is_not_an_outcome(learner):
    learner.send_all("/exercise supplier", "0.245")
    assert list_first_outcomes(learner) == []
    learner.send("0.9")
    assert get_outcomes_by_skill(learner) == dict.fromkeys(
        ["many-way", "likelihood"], Outcome.INCORRECT
    )


def test_card_has_no_outcome(learner):
    learner.send_all("/start", "west", "0.9", "8/24")
    assert [record.text for record in learner.list_records(ActivityKind.CARD_ANSWER)] == [
        "0.9",
        "8/24",
    ]
    assert list_first_outcomes(learner) == []


def test_solving_same_inputs_again_adds_no_mastery(learner):
    for _ in range(3):
        learner.send_all("/exercise anxiety", "0.75")
    assert learner.progress.skills["two-way"].mastery == 0.66


def test_variant_has_its_own_first_outcome(learner):
    learner.send_all("/exercise anxiety", "/hint", "/again")
    learner.solve_item()
    assert get_outcomes_by_skill(learner) == {"two-way": Outcome.CORRECT}
    learner.send_all("/exercise anxiety", "0.75")
    assert get_outcomes_by_skill(learner) == {"two-way": Outcome.CORRECT_WITH_HELP}


@pytest.mark.parametrize(
    ("opening", "repetition"),
    [("/exercise which-way-round", "/exercise which-way-round"), ("/exercise screening", "/again")],
)
def test_repeating_few_variants_masters_nothing(learner, opening, repetition):
    learner.send(opening)
    for _ in range(8):
        learner.send(repetition)
        learner.solve_item()
    assert max(each.mastery for each in learner.progress.skills.values()) < MASTERY_THRESHOLD


@pytest.mark.parametrize("help_request", ["/hint", "/steps", "idk"])
def test_reopening_keeps_help_flag(learner, help_request):
    learner.send_all("/exercise anxiety", help_request, "/exercise anxiety", "0.75")
    assert get_outcomes_by_skill(learner) == {"two-way": Outcome.CORRECT_WITH_HELP}


def test_review_counts_even_on_known_inputs(harness, learner):
    for item in harness.course.practice_items_by_skill["ingredients"]:
        learner.send(f"/exercise {item.id}")
        learner.solve_item()
    harness.advance_time(learner.progress.skills["ingredients"].due_at - harness.now)
    for _ in range(2):  # one of the items also has the skill `sequential`, which is due earlier
        learner.send("/review")
        learner.solve_item()
    assert learner.progress.skills["ingredients"].reviewed_at == harness.now


@pytest.mark.parametrize(
    ("offset", "expected_records", "expected_outcomes"),
    [
        (0, [(ActivityKind.ANSWER, Verdict.RIGHT)], {"two-way": Outcome.CORRECT}),
        (0.003, [], {}),
        (0.111, [(ActivityKind.ANSWER, Verdict.WRONG)], {"two-way": Outcome.INCORRECT}),
    ],
    ids=["correct", "near-miss", "incorrect"],
)
def test_round_outcome_is_final_answer(starter, offset, expected_records, expected_outcomes):
    starter.send("/round anxiety")
    starter.submit_digits(".001")
    starter.submit_digits(f"{float(starter.correct_answer) + offset:.3f}")
    assert starter.list_records() == []
    starter.send("/reveal")
    assert list_first_outcomes(starter) == expected_records
    assert get_outcomes_by_skill(starter) == expected_outcomes


@pytest.mark.parametrize(
    ("wrong_indexes", "expected_flags"),
    [((), [False] * 5 + [True]), ((1, 3), [False, True] + [False] * 4)],
)
def test_round_with_several_parts_has_one_first_outcome(starter, wrong_indexes, expected_flags):
    starter.send("/round ingredients")
    private_user, question = starter.follow_link(), starter.view
    for index in range(6):
        answer = get_correct_answer(question.move_to_part(index))
        if index in wrong_indexes:
            answer = "posterior" if answer == "prior" else "prior"
        private_user.send(answer)
    starter.send("/reveal")
    records = starter.list_records(ActivityKind.ANSWER)
    assert [record.is_first_outcome for record in records] == expected_flags


@pytest.mark.parametrize("texts", [["a b c d e f"], CONFIRMED_SOLUTION], ids=["miss", "solution"])
def test_round_on_known_inputs_is_not_first_outcome(learner, starter, texts):
    learner.send_all("/exercise workflow", *texts)
    estimates = learner.progress.skills
    starter.send("/round workflow")
    starter.follow_link().send(starter.correct_answer)
    starter.send("/reveal")
    record = learner.list_records()[-1]
    assert (record.verdict, record.is_first_outcome) == (Verdict.RIGHT, False)
    assert learner.progress.skills == estimates


def test_lesson_after_round_on_same_inputs_is_not_first_outcome(learner, starter):
    starter.send("/round workflow")
    starter.follow_link().send(starter.correct_answer)
    starter.send("/reveal")
    learner.send("/exercise workflow")
    learner.solve_item()
    assert list_first_outcomes(learner) == [(ActivityKind.ANSWER, Verdict.RIGHT)]


@pytest.mark.parametrize(("texts", "expected"), [(["0.9"], False), (CONFIRMED_SOLUTION, True)])
def test_review_has_first_outcome_only_if_solution_was_viewed(harness, learner, texts, expected):
    learner.send_all("/exercise anxiety", *texts)
    recorder = ProgressRecorder(harness.course, harness.store, 1, 1, harness.now)
    review = recorder.apply_history(learner.view.with_changes(mode=AttemptMode.REVIEW))
    assert review.attempt.has_first_outcome == expected


@pytest.mark.parametrize(("sent_offset", "expected_offset"), [(-7200, -7200), (60, 0)])
def test_record_has_time_that_message_was_sent(harness, learner, sent_offset, expected_offset):
    learner.send("/exercise anxiety")
    learner.send_event(TextMessage, text="0.75", sent_at=harness.now + sent_offset)
    records = learner.list_records(ActivityKind.ANSWER, ActivityKind.SOLVED)
    assert [record.timestamp - harness.now for record in records] == [expected_offset] * 2
