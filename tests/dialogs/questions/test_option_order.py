"""Options whose wording depends on their order, or that look like positions."""

from contextlib import closing
from random import Random

import pytest

from content.lesson_files.loader import load_course
from content.lesson_files.schema import Option
from dialogs.actions.learning import PressOption
from dialogs.grading.result import GradeCode
from dialogs.questions import get_question_type
from dialogs.questions.base import CHECK_OPTION
from dialogs.questions.option_order import create_shuffle_seed, shuffle_options
from tests.support.dialog_harness import DialogHarness
from tests.support.lessons import LessonDirectory

SEEDS = range(12)
ITEMS = """
[[exercise]]
id = "doors"
story = "You chose a door."
prompt = "Which hides the car?"
options = [{ text = "Door 1" }, { text = "Door 2" }, { text = "Door 3", right = true }]

[[exercise]]
id = "pairs"
story = "You update."
prompt = "What do you need?"
options = [{ text = "Prior" }, { text = "Data" }, { text = "A and B", right = true }]

[[exercise]]
id = "primes"
story = "You roll a die."
prompt = "Which are prime?"
statements = [
  { text = "Face 1" }, { text = "Face 2", right = true }, { text = "Face 3", right = true },
]

[[exercise]]
id = "letters"
story = "You sort."
prompt = "Order them."
steps = [
  { id = "a", text = "A" },
  { id = "b", text = "B", after = ["a"] },
  { id = "c", text = "C", after = ["b"] },
]
"""


@pytest.fixture(scope="module")
def options_course(tmp_path_factory):
    directory = LessonDirectory(tmp_path_factory.mktemp("lessons"))
    directory.add(ITEMS)
    return load_course(directory.path)


@pytest.fixture
def learner(options_course):
    harness = DialogHarness(options_course)
    with closing(harness.store):
        yield harness.create_user()


def list_orders(*texts):
    options = tuple(Option(text=text) for text in texts)
    orders = (shuffle_options(options, create_shuffle_seed(seed)) for seed in SEEDS)
    return {tuple(option.text for option in order) for order in orders}


@pytest.mark.parametrize(
    "text",
    [
        *("All of the above", "None of these", "Both", "Neither.", "**None** of the above"),
        *("Both are true", "All three", "Any of the above is fine", "Something else"),
    ],
)
def test_catch_all_option_stays_last(text):
    assert list_orders("Prior", "Data", text) == {("Prior", "Data", text), ("Data", "Prior", text)}


def test_catch_all_options_keep_their_order():
    orders = list_orders("Prior", "Data", "Both", "Neither")
    assert {order[2:] for order in orders} == {("Both", "Neither")}


@pytest.mark.parametrize(
    "text",
    [
        *("A and B", "Both (a) and (b)", "A, B and C", "1 and 2 only", "Options 1 and 2"),
        *("The first two", "The previous answer, doubled", "Same as B", "A but not B"),
    ],
)
def test_reference_keeps_the_authored_order(text):
    assert list_orders("Prior", "Data", text) == {("Prior", "Data", text)}


@pytest.mark.parametrize("text", ["P(A and B)", "A prior", "Above 0.57", "All priors are flat"])
def test_ordinary_option_is_shuffled(text):
    assert {order.index(text) for order in list_orders("Prior", "Data", text)} == {0, 1, 2}


@pytest.mark.parametrize("last_text", ["All of the above", "A and B"])
def test_attempt_opened_by_first_release_keeps_its_order(last_text):
    options = tuple(Option(text=text) for text in ("Prior", "Data", last_text))
    for seed in (*SEEDS, 996):
        assert shuffle_options(options, seed, 2) == Random(seed + 2).sample(options, 3)


def test_referenced_options_show_their_letters(learner):
    turn = learner.send("/exercise pairs")
    assert [button.label for button in turn.buttons[:3]] == ["A", "B", "C"]


def test_new_attempt_keeps_referenced_options_in_order(learner):
    for _ in SEEDS:
        assert learner.send_all("/exercise pairs", "c").codes == [GradeCode.CORRECT]


def test_digit_selects_the_option_that_it_names(learner):
    for _ in SEEDS:
        assert learner.send_all("/exercise doors", "1").codes == [GradeCode.INCORRECT]
        assert learner.send("3").codes == [GradeCode.CORRECT]


def test_unclear_reply_costs_nothing_and_offers_the_options(learner):
    turn = learner.send_all("/exercise break-even", "2")
    assert (turn.codes, learner.attempt.missed_parts) == ([GradeCode.UNMATCHED_OPTION], ())
    assert sum(isinstance(action, PressOption) for action in turn.actions) == 4


def test_marks_select_only_the_ticked_statements(learner):
    learner.send("/exercise prior-weight")
    true_numbers = learner.correct_answer.split()
    marks = (f"{number}{'✅' if number in true_numbers else '❌'}" for number in "123456")
    assert learner.send(" ".join(marks)).codes == [GradeCode.CORRECT]


@pytest.mark.parametrize(
    ("item_id", "labels", "prefix"), [("primes", ("Face 2", "Face 3"), "+"), ("letters", "ABC", "")]
)
def test_buttons_select_their_own_entries(learner, item_id, labels, prefix):
    for _ in SEEDS:
        learner.send(f"/exercise {item_id}")
        displayed = get_question_type(learner.view).list_labels(learner.view)
        for label in labels:
            learner.press(PressOption(f"{prefix}{displayed.index(label)}"))
        assert learner.press(PressOption(CHECK_OPTION)).codes == [GradeCode.CORRECT]
