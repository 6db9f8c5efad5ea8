"""Numbers whose meaning depends on the exercise. The expected codes are model-labelled."""

import pytest

from content.lesson_files.loader import load_course
from dialogs.actions.learning import PressOption
from dialogs.grading.result import GradeCode
from tests.support.dialog_harness import DialogHarness

LESSON = """
id = "mine"
title = "Mine"
[[exercise]]
id = "count"
model = "test"
given = { prevalence = 0.1, sensitivity = 0.8, specificity = 0.9, results = "+" }
story = "Of {population}: {prevalence} {sensitivity} {specificity}"
ask = [{ value = "seen", prompt = "How many test positive?" }]
[[exercise]]
id = "near-half"
model = "discrete"
given = { priors = [0.5, 0.5], likelihoods = [0.501, 0.499] }
story = "{prior_h1} {likelihood_h1} {likelihood_h2}"
ask = [{ value = "posterior_h1", prompt = "How likely?" }]
[[exercise]]
id = "large"
model = "normal"
given = { prior_mean = 1200, prior_sd = 100, sigma = 200, n = 4, mean = 1300 }
story = "{prior_mean} {prior_sd} {sigma} {n} {mean}"
ask = [{ value = "posterior_mean", prompt = "What mean?", places = 0 }]
"""


@pytest.fixture(scope="module")
def own_course(tmp_path_factory):
    directory = tmp_path_factory.mktemp("lessons")
    (directory / "mine.toml").write_text(LESSON, "utf-8")
    return load_course(directory)


@pytest.mark.parametrize(
    ("item_id", "texts", "expected_code"),
    [
        ("count", ["17%", "17 out of 100", "17 of the 100 people"], GradeCode.CORRECT),
        ("count", ["18%", "18 out of 100"], GradeCode.INCORRECT),
        ("count", ["17 out of 1000", "170 of the 1,000", "9 of 50"], GradeCode.PARSE_FAILURE),
        ("near-half", ["1/2", "0.5", "0.500", "50%", "50 out of 100"], GradeCode.MISCONCEPTION),
        ("near-half", ["0.501", "501/1000", "0.502"], GradeCode.CORRECT),
        ("large", ["1.250", "1.300", "mean = 1.250"], GradeCode.PARSE_FAILURE),
        ("large", ["1250", "1250.000"], GradeCode.CORRECT),
    ],
)
def test_forms_of_one_value_get_one_code(own_course, item_id, texts, expected_code):
    for text in texts:
        learner = DialogHarness(own_course).create_user()
        assert learner.send_all(f"/exercise {item_id}", text).codes == [expected_code], text


@pytest.mark.parametrize(
    ("index", "reading", "expected_code"),
    [(0, "1.25", GradeCode.INCORRECT), (1, "1250", GradeCode.CORRECT)],
)
def test_point_before_three_digits_offers_both_readings(own_course, index, reading, expected_code):
    learner = DialogHarness(own_course).create_user()
    assert learner.send_all("/exercise large", "1.250").actions[index] == PressOption(reading)
    assert learner.press(PressOption(reading)).codes == [expected_code]
