import pytest

from content.grammar.errors import ParseErrorCode
from dialogs.grading.result import GradeCode
from dialogs.interpretation import interpret_message
from dialogs.parsing.english.prompt_echoes import remove_repeated_comparison
from dialogs.parsing.english.units import list_expected_units, split_quantity


@pytest.fixture
def interpret_reply(course, learner):
    """A function that interprets `text` at the part `part_index` of the exercise `item_id`."""

    def interpret_at_part(item_id, part_index, text):
        learner.send(f"/exercise {item_id}")
        for _ in range(part_index):
            learner.send(learner.correct_answer)
        return interpret_message(course, learner.view, text)

    return interpret_at_part


@pytest.mark.parametrize(
    ("item_id", "part_index", "text"),
    [
        ("repair-days", 2, "1 day"),
        ("repair-days", 2, "one day"),
        ("vegetarian-dish", 0, "6 guests"),
        ("give-or-take", 0, "24 coats"),
        ("yield-gap", 0, "13 kg"),
        ("yield-gap", 0, "13kg"),
        ("yield-gap", 0, "13 kilos"),
        ("yield-gap", 0, "13 kg a plot"),
        ("parcel-range", 0, "51 g"),
        ("heating-bills", 0, "102 kWh"),
        ("newsletter", 0, "67 readers"),
        ("lost-umbrellas", 0, "18 umbrellas"),
        ("cable-flaws", 0, "2.667 flaws per km"),
        ("two-plumbers", 0, "0.8571 mean"),
        ("two-plumbers", 0, "mean 0.8571"),
        ("lost-umbrellas", 2, "3.6 a day"),
        ("poster-gap", 0, "10.5%"),
        ("poster-gap", 0, "10.5 percentage points"),
        ("poster-gap", 0, "about 10.5pp"),
        ("two-plumbers", 2, "5.2%"),
        ("spam-bar", 0, "above 90%"),
        ("spam-bar", 0, "over 0.9"),
        ("spam-bar", 0, "Anything over 90%"),
        ("spam-bar", 0, "> 0.9"),
        ("spam-bar", 0, "90% or more"),
        ("spam-bar", 0, "9 over 10"),
        ("morning-loaves", 0, "75th percentile"),
        ("morning-loaves", 0, "the 75th"),
        ("morning-loaves", 0, "0.75 quantile"),
    ],
)
def test_answer_in_exercise_wording_is_correct(interpret_reply, item_id, part_index, text):
    interpretation = interpret_reply(item_id, part_index, text)

    assert interpretation.is_for_question
    assert interpretation.result.code is GradeCode.CORRECT


@pytest.mark.parametrize(
    ("item_id", "text", "expected_code"),
    [
        ("parcel-range", "0.051 kg", ParseErrorCode.MIXED_UNITS),
        ("parcel-range", "51kg", ParseErrorCode.MIXED_UNITS),
        ("parcel-range", "0.1/1.96 = 0.051 kg", ParseErrorCode.MIXED_UNITS),
        ("yield-gap", "13000 grams", ParseErrorCode.MIXED_UNITS),
        ("repair-days", "62.4 hours", ParseErrorCode.MIXED_UNITS),
        ("spam-bar", "below 0.9", ParseErrorCode.RANGE),
        ("supplier", "above 0.245", ParseErrorCode.RANGE),
    ],
)
def test_answer_in_other_wording_is_not_graded(interpret_reply, item_id, text, expected_code):
    interpretation = interpret_reply(item_id, 0, text)

    assert interpretation.is_for_question
    assert interpretation.result.parse_failure.code is expected_code


def test_percentage_is_out_of_range_for_difference_of_measurements(interpret_reply):
    assert interpret_reply("kettle-gap", 0, "18%").result.code is GradeCode.OUT_OF_RANGE


@pytest.mark.parametrize(
    ("item_id", "text", "expected_code"),
    [
        ("parcel-range", "102", GradeCode.MISCONCEPTION),
        ("parcel-range", "103", GradeCode.INCORRECT),
        ("two-plumbers", "1", GradeCode.MISCONCEPTION),
        ("two-plumbers", "0.86", GradeCode.TOO_FEW_DIGITS),
    ],
)
def test_short_numeral_is_diagnosed_if_unambiguous(interpret_reply, item_id, text, expected_code):
    assert interpret_reply(item_id, 0, text).result.code is expected_code


@pytest.mark.parametrize("text", ["one sec", "1 min", "2 please", "6 guests or so, why?"])
def test_split_quantity_rejects_other_messages(text):
    assert split_quantity(text) is None


def test_requested_unit_overrides_story_unit():
    units = list_expected_units("The second bag weighs 2 kg.", "What is the SD, in grams?")

    assert [unit.name for unit in units] == ["gram"]


def test_remove_repeated_comparison_keeps_division():
    assert remove_repeated_comparison("nine over ten", "Above what chance?") == "nine over ten"
