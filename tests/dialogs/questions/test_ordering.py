from itertools import permutations

import pytest

from dialogs.actions.learning import PressOption
from dialogs.grading.result import GradeCode
from dialogs.messages import OPTION_LETTERS
from dialogs.questions.base import CHECK_OPTION
from dialogs.questions.ordering import CLEAR_OPTION, OrderingQuestion
from dialogs.state.records import ActivityKind
from dialogs.views.notices import Notice

STEP_IDS = ["unknown", "prior", "model", "observe", "update", "report"]


@pytest.fixture
def indexes(learner):
    """The display index of each of STEP_IDS, in the newly opened exercise `workflow`."""
    learner.send("/exercise workflow")
    displayed_ids = [step.id for step in OrderingQuestion().list_steps(learner.view)]
    return [displayed_ids.index(step_id) for step_id in STEP_IDS]


def format_letters(indexes, separator=" "):
    return separator.join(OPTION_LETTERS[index] for index in indexes)


def test_only_topological_orders_are_correct(learner, indexes):
    question, view = OrderingQuestion(), learner.view
    accepted_orders = [
        order
        for order in permutations(range(6))
        if question.grade(view, format_letters(indexes[i] for i in order)).is_accepted
    ]
    assert accepted_orders == [(0, 1, 2, 3, 4, 5), (0, 2, 1, 3, 4, 5)]


@pytest.mark.usefixtures("indexes")
def test_display_order_is_never_correct(learner):
    views = (learner.view.with_changes(seed=seed) for seed in range(997))
    assert not any(OrderingQuestion().grade(view, "a b c d e f").is_accepted for view in views)


def test_pressed_order_with_repeated_undo(learner, indexes):
    for index in (indexes[0], indexes[0], indexes[3]):
        learner.press(PressOption(str(index)))
    assert learner.attempt.selection == (indexes[0], indexes[3])
    learner.press(PressOption("undo2"))
    learner.press(PressOption("undo2"))
    assert learner.attempt.selection == (indexes[0],)
    for index in indexes[1:]:
        learner.press(PressOption(str(index)))
    assert learner.list_records(ActivityKind.ANSWER) == []
    assert learner.press(PressOption(CHECK_OPTION)).codes == [GradeCode.CORRECT]


def test_clear_empties_order_and_makes_check_invalid(learner, indexes):
    for index in indexes:
        learner.press(PressOption(str(index)))
    learner.press(PressOption(CLEAR_OPTION))
    assert learner.attempt.selection == ()
    assert learner.press(PressOption(CHECK_OPTION)).codes == [Notice.INCOMPLETE_ORDER]


def test_wrong_order_reports_first_misordered_pair(learner, indexes):
    text = format_letters((indexes[i] for i in (0, 3, 1, 2, 4, 5)), separator="")
    assert OrderingQuestion().grade(learner.view, text).option_indexes == (indexes[3], indexes[1])
    turn = learner.send(text)
    steps = learner.view.item.spec.steps
    assert turn.codes == [GradeCode.INCORRECT]
    assert turn.text.index(steps[3].text) < turn.text.index(steps[1].text)
    assert learner.send(format_letters(indexes, ", ")).codes == [GradeCode.CORRECT]


def test_order_may_be_typed_in_several_messages(learner, indexes):
    assert learner.send(format_letters(indexes[:2])).codes == [GradeCode.INCOMPLETE_ORDER]
    assert learner.send(format_letters(indexes[2:])).codes == [GradeCode.CORRECT]


@pytest.mark.usefixtures("indexes")
def test_repeated_letter_is_unmatched(learner):
    assert learner.send("a a b c d e").codes == [GradeCode.UNMATCHED_OPTION]


def test_step_too_long_for_button_is_listed_in_text(harness, learner, extended_course):
    harness.course = extended_course
    long_text = extended_course.items["long-steps"].spec.steps[0].text
    turn = learner.send("/exercise long-steps")
    assert long_text in turn.text
    assert not any(long_text in button.label for button in turn.buttons)
