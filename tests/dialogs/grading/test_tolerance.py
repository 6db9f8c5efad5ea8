"""Answers near 0 and 1, and properties of the tolerance over random and extreme problems."""

from contextlib import closing
from fractions import Fraction
from functools import cache

import pytest
from sympy import Rational

from content.lesson_files.loader import load_course
from content.lesson_files.schema import NumericPartSpec
from content.models import MODELS
from content.number_formatting import round_to_scaled_integer
from content.quantity_types import QuantityType
from content.tolerance import get_tolerance
from dialogs.grading.numeric import grade_number, grade_step
from dialogs.grading.result import GradeCode
from dialogs.parsing.types import ParsedNumber
from tests.content.models.random_problems import iter_typical_problems, list_extreme_problems
from tests.support.dialog_harness import DialogHarness
from tests.support.lessons import LessonDirectory

# The priors, the likelihoods and the places of each exercise. A comment gives the exact answer.
PROBLEMS = {
    "rare": ("0.001, 0.999", "0.4495, 0.5", 3),  # 0.00089909
    "common": ("0.999, 0.001", "1, 0.899", 3),  # 0.99910091
    "rarer": ("0.001, 0.999", "0.3, 1", 3),  # 0.00030021
    "tiny": ("0.000001, 0.999999", "0.0000045, 0.5", 3),  # 9.0e-12
    "near-prior": ("0.01, 0.99", "0.55, 0.5", 3),  # 0.01098901
    "coarse": ("0.3, 0.7", "0.12, 0.6", 2),  # 0.07894737
    "seventeen": ("0.02, 0.98", "1, 0.1", 3),  # 0.16949153
    "zeros": ("0.17, 0.83", "0.9, 0.8997", 3),  # 0.17004704
    "hundred": ("0.17, 0.83", "1, 0", 3),
}
EXERCISE_TEMPLATE = """
[[exercise]]
id = "{}"
model = "discrete"
given = {{ priors = [{}], likelihoods = [{}] }}
words = {{ names = ["duds", "good"] }}
story = "A seed floats. Last year 16.6% did."
ask = [{{ value = "posterior_duds", prompt = "How likely is a dud?", places = {} }}]
"""
# An SD that rounds to 0 is out of range.
PENALTY_FREE_CODES = {GradeCode.CORRECT, GradeCode.TOO_FEW_DIGITS, GradeCode.OUT_OF_RANGE}
LENIENT_CODES = {GradeCode.CORRECT, GradeCode.ROUNDING_ERROR}


@pytest.fixture(scope="module")
def edge_course(tmp_path_factory):
    directory = LessonDirectory(tmp_path_factory.mktemp("lessons"))
    for item_id, fields in PROBLEMS.items():
        directory.add(EXERCISE_TEMPLATE.format(item_id, *fields))
    return load_course(directory.path)


@pytest.fixture
def learner(edge_course):
    harness = DialogHarness(edge_course)
    with closing(harness.store):
        yield harness.create_user()


@pytest.mark.parametrize(
    ("item_id", "expected_code", "texts"),
    [
        ("rare", GradeCode.CORRECT, "0.00090 0.0009 0.000899 0.09% 8.99e-4"),
        ("rare", GradeCode.TOO_FEW_DIGITS, "0.001 0.1%"),
        ("rare", GradeCode.MISCONCEPTION, "1/1000"),
        ("rare", GradeCode.INCORRECT, "0 0% 0.000 0.003 0.005"),
        ("rarer", GradeCode.TOO_FEW_DIGITS, "0.000"),
        ("rarer", GradeCode.MISCONCEPTION, "0.001"),
        ("common", GradeCode.CORRECT, "0.99910 0.9991 99.91%"),
        ("common", GradeCode.TOO_FEW_DIGITS, "0.999 1 100%"),
        ("common", GradeCode.INCORRECT, "0.998 0.995"),
        ("tiny", GradeCode.CORRECT, "9.0e-12 9e-12 0.000000000009"),
        ("tiny", GradeCode.INCORRECT, "0 1e-11/2"),
        ("near-prior", GradeCode.CORRECT, "0.0110 0.011"),
        ("near-prior", GradeCode.MISCONCEPTION, "0.01 0.010 1%"),
        ("coarse", GradeCode.CORRECT, "0.08 8% 3/38"),
        ("coarse", GradeCode.ROUNDING_ERROR, "0.07"),
        ("coarse", GradeCode.INCORRECT, "0.13"),
        ("seventeen", GradeCode.CORRECT, "17% 17/100 0.169"),
        ("seventeen", GradeCode.ROUNDING_ERROR, "0.165"),
        ("seventeen", GradeCode.INCORRECT, "0.166 16.6%"),
        ("zeros", GradeCode.CORRECT, "0.170"),
        ("fans", GradeCode.INCORRECT, "25% 0.25 0.250 1/4"),
        ("ballot", GradeCode.INCORRECT, "0.25 25%"),
        ("second-test", GradeCode.INCORRECT, "0% 0.00"),
        ("second-test", GradeCode.MISCONCEPTION, "100% 1.00 1"),
    ],
)
def test_grade_code(learner, item_id, expected_code, texts):
    codes = {text: learner.send_all(f"/exercise {item_id}", text).codes for text in texts.split()}
    assert codes == {text: [expected_code] for text in texts.split()}


@pytest.mark.parametrize(
    ("item_id", "expected_count", "expected_answer"),
    [
        ("rare", 5, "0.00090"),
        ("common", 5, "0.99910"),
        ("near-prior", 4, "0.0110"),
        ("coarse", 2, "0.08"),
        ("tiny", 2, "9.0e-12"),
    ],
)
def test_prompt_asks_for_the_digits_of_the_answer(
    learner, item_id, expected_count, expected_answer
):
    turn = learner.send(f"/exercise {item_id}")
    assert turn.contains_numbers("16.6", expected_count)
    assert learner.correct_answer == expected_answer


@pytest.mark.parametrize(
    ("item_id", "text", "expected_code"),
    [
        ("hundred", "17%", GradeCode.CORRECT),
        ("hundred", "17 out of 100", GradeCode.CORRECT),
        ("hundred", "18%", GradeCode.INCORRECT),
        ("anxiety", "60%", GradeCode.OUT_OF_RANGE),  # of 1,000
    ],
)
def test_percent_is_a_count_only_out_of_100(learner, item_id, text, expected_code):
    assert learner.send_all(f"/exercise {item_id}", "/steps", text).codes == [expected_code]


def test_last_guided_step_asks_for_the_digits_of_the_answer(learner):
    turn = learner.send_all("/exercise rare", "/steps")
    while learner.attempt.step_name != "posterior_duds":
        turn = learner.press("Do this step for me")
    assert "5 decimal places" in turn.text


@cache
def list_problem_steps(model_name):
    """Return a (model, step name) pair for each inexact value that can be asked for."""
    typical_models = [model for _, model in iter_typical_problems(model_name, 12)]
    return [
        (model, name)
        for model in typical_models + list_extreme_problems(model_name)[:15]
        for name, step in list(model.steps.items())[-6:]
        if step.question and not step.quantity_type.is_exact
        if step.quantity_type.contains(model.get_value(name))  # a rescaled product may not be
    ]


def type_number(value, places):
    """Return `value` as it is parsed when typed to `places`."""
    return ParsedNumber(Rational(round_to_scaled_integer(value, places), 10**places), places)


def measure_margin(model, name):
    expected = Fraction(model.get_value(name))
    if model.get_quantity_type(name) is QuantityType.PROBABILITY:
        return min(expected, 1 - expected)
    return abs(expected)


def list_wrong_values(model, name, min_relative_error):
    values = [0, *model.input_values.values()]
    if model.get_quantity_type(name) is QuantityType.PROBABILITY:
        values.append(1)
    values += [value for _, value in model.get_misconceptions(name)]
    expected, margin = Fraction(model.get_value(name)), measure_margin(model, name)
    return {v for v in map(Fraction, values) if abs(v - expected) > min_relative_error * margin}


@pytest.mark.parametrize("authored_places", [1, 3])
@pytest.mark.parametrize("model_name", MODELS)
def test_rounded_answer_passes_and_known_wrong_values_do_not(model_name, authored_places):
    wrong_count = 0
    for model, name in list_problem_steps(model_name):
        part = NumericPartSpec(value=name, prompt="?", places=authored_places)
        places, expected = get_tolerance(model, part).places, model.get_value(name)
        case = (model.input_values, name, places)
        answer = type_number(expected, places)
        assert grade_number(answer, model, part).code is GradeCode.CORRECT, case
        code = grade_number(type_number(expected, authored_places), model, part).code
        assert code in PENALTY_FREE_CODES, case
        if measure_margin(model, name) * 10**places < 1:
            continue  # exactly 0 or 1, or too near to type
        for value in list_wrong_values(model, name, Fraction(3, 100)):
            wrong_count += 1
            code = grade_number(type_number(value, places), model, part).code
            assert code not in LENIENT_CODES, (case, value)
    assert wrong_count > 50


@pytest.mark.parametrize("model_name", MODELS)
def test_step_accepts_its_value_and_no_known_wrong_value(model_name):
    wrong_count = 0
    for model, name in list_problem_steps(model_name):
        expected, margin = model.get_value(name), measure_margin(model, name)
        if margin < 1e-30:
            continue
        places = next(places for places in range(1, 40) if margin * 10**places >= 1000)
        grade = grade_step(type_number(expected, places), model, name, expected)
        assert grade.code is GradeCode.CORRECT, (model.input_values, name)
        for value in list_wrong_values(model, name, Fraction(11, 100)):
            wrong_count += 1
            number = type_number(value, 0 if value.is_integer() else places)
            code = grade_step(number, model, name, expected).code
            assert code is not GradeCode.CORRECT, (model.input_values, name, value)
    assert wrong_count > 50
