import pytest

from content.variants.generator import get_possible_misconceptions
from dialogs.actions.learning import Practice, PracticeMistake
from dialogs.parsing.intent_types import Topic
from dialogs.progress.mistakes import Mistake, list_mistakes
from dialogs.state import AttemptMode


@pytest.fixture
def learner(long_harness):
    return long_harness.create_user()


def send_complement(learner, skill):
    learner.send(f"/practice {skill}")
    learner.send(f"{1 - float(learner.correct_answer):.3f}")


def get_mistakes(harness, learner):
    return list_mistakes(harness.course, learner.list_records())


def test_mistakes_are_counted_by_problem_and_most_frequent_is_first(long_harness, learner):
    send_complement(learner, "skill-0")
    send_complement(learner, "skill-1")
    learner.send(f"{1 - float(learner.correct_answer):.3f}")
    learner.send_all("/practice skill-2", "0.987")
    assert get_mistakes(long_harness, learner) == [
        Mistake("complement", "skill-1", 2),
        Mistake("", "skill-2", 1),
    ]
    assert learner.send("/mistakes").actions[:2] == [
        PracticeMistake("complement"),
        Practice("skill-2"),
    ]


def test_mistake_is_cleared_by_two_unaided_successes(long_harness, learner):
    send_complement(learner, "skill-0")
    for texts, expected_count in [([], 1), (["/hint"], 1), ([], 0)]:
        learner.send_all("/practice skill-1", *texts)
        learner.solve_item()
        assert len(get_mistakes(long_harness, learner)) == expected_count


def test_button_opens_problem_that_can_diagnose_mistake(learner):
    send_complement(learner, "skill-3")
    assert learner.send("what do I keep getting wrong?").codes == [Topic.COMMAND_MISTAKES]
    learner.press(PracticeMistake("complement"))
    assert (learner.attempt.mode, learner.view.item.skills) == (AttemptMode.PRACTICE, ("skill-3",))
    assert "complement" in get_possible_misconceptions(learner.view.item)


def test_other_learners_mistakes_are_not_listed(long_harness, learner):
    send_complement(learner, "skill-0")
    assert (
        PracticeMistake("complement") not in long_harness.create_user(2).send("/mistakes").actions
    )
