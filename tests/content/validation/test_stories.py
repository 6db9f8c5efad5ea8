"""`check` recomputes each answer from the numbers that the story shows."""

from pathlib import Path
from random import Random

import pytest

from content.lesson_files.loader import check_lesson_directory
from content.variants.generator import generate_variant

TEST = """model = "test"
given = {{ prevalence = {}, sensitivity = {}, specificity = {}, results = "++" }}"""
RARE = TEST.format(0.001, 0.6, 0.9994), "after_1"
COMMON = TEST.format(0.5, 0.9, 0.8), "after_1"
REPEATED = TEST.format(0.03, 0.92, 0.94), "after_2"
ACCURATE = TEST.format(0.01, 0.99, 0.99), "after_1"
COUNT = TEST.format(0.1, 0.8, 0.9), "seen"
THIRDS = (
    'model = "discrete"\ngiven = { priors = ["1/3", "2/3"], likelihoods = [0.75, 0.4] }',
    "posterior_h1",
)
HALVES = (
    'model = "discrete"\ngiven = { priors = [0.5, 0.5], likelihoods = [0.75, 0.4] }',
    "posterior_h1",
)
COUNTED = THIRDS[0], "seen_h1"
DIE = (
    'model = "binomial"\ngiven = { priors = [0.1, 0.9], rates = [0.2, "1/6"], k = 95, n = 500 }',
    "posterior_h1",
)
NORMAL = (
    'model = "normal"\ngiven = { prior_mean = 38, prior_sd = 4, sigma = 6, n = 3, mean = 47.25 }',
    "posterior_mean",
)
BETA = 'model = "beta"\ngiven = { a = 2, b = 8, k = 38, n = 250 }', "lower"


def load_exercise(directory, problem, story, extra=""):
    """Return the exercise and the diagnostics of a lesson that has only that exercise."""
    keys, asked_name = problem
    (directory / "mine.toml").write_text(
        f'id = "mine"\ntitle = "Mine"\n[[exercise]]\nid = "mine"\n{keys}\nstory = """{story}"""\n'
        f'ask = [{{ value = "{asked_name}", prompt = "What is it?" }}]\n{extra}',
        "utf-8",
    )
    (lesson,), diagnostics = check_lesson_directory(directory)
    return lesson.exercises[0], diagnostics


def list_errors(directory, problem, story, extra=""):
    _, diagnostics = load_exercise(directory, problem, story, extra)
    return [diagnostic for diagnostic in diagnostics if diagnostic.is_error]


@pytest.mark.parametrize(
    ("problem", "story", "details"),
    [
        (
            RARE,
            "{prevalence:%} {sensitivity:%} {specificity:1%}",
            ["{specificity:1%}", "0.375", "0.500", "Write {specificity:%}"],
        ),
        (RARE, "{prevalence:%} {sensitivity:%} {false_alarm:1%}", ["{false_alarm:1%}"]),
        (RARE, "0.1% ill; 60% found; 99.9% cleared", ["“99.9%”", "{specificity:%}"]),
        (RARE, "1 in 10,000 ill; 60% found; 99.94% cleared", ["“1 in 10,000”", "{prevalence}"]),
        (COMMON, "5% ill. {sensitivity:%} {specificity:%}", ["“5%”", "0.5", "{prevalence:%}"]),
        (COMMON, "5% ill, 90% found, 80% cleared, in two tests", ["“5%”"]),
        (COMMON, "Five percent are ill. {sensitivity:%} {specificity:%}", ["prevalence"]),
        (REPEATED, "One test left {after_1:1}. {sensitivity:%} {specificity:%}", ["{after_1:1}"]),
        (HALVES, "5% are H1. {likelihood_h1:%} {likelihood_h2:%}", ["“5%”", "{prior_h1:%}"]),
        (THIRDS, "{prior_h1:0%} {likelihood_h1:%} {likelihood_h2:%}", ["Write {prior_h1}"]),
        (THIRDS, "{prior_h1} {rate_h1:1} {likelihood_h2:%}", ["{rate_h1:1}"]),
        (COUNTED, "{population} {prior_h1:%} {likelihood_h1:%}", ["{prior_h1:%}"]),
        (DIE, "{prior_h1} {rate_h1:%} {rate_h2:%} {k} {n}", ["Write {rate_h2}"]),
        (NORMAL, "{prior_mean} {prior_sd} {sigma} {n} {mean:1}", ["{mean:1}", "Write {mean}"]),
        (
            BETA,
            "Beta({a}, {b}), {k} of {n}. Find the 95% interval.",
            ["“95% interval”", "{level:%}"],
        ),
        (RARE, "One in a hundred is ill; 60% found; 99.94% cleared", ["“1 in 100”"]),
        (RARE, "One person in a hundred is ill. {sensitivity:%} {specificity:%}", ["prevalence"]),
        (ACCURATE, "0.1% are ill. Sensitivity 99%, specificity 99%.", ["“0.1%”"]),
        (COMMON, "{prevalence}% ill. {sensitivity:%} {specificity:%}", ["Write {prevalence:%}"]),
        (COMMON, "{prevalence:%} {sensitivity:%}, {false_alarm} percent", ["{false_alarm:%}"]),
        (COMMON, "Half are ill. Sensitivity is 80%, and specificity is 90%.", ["specificity"]),
        (COMMON, "Half are ill. It is 80% sensitive and 90% specific.", ["specificity"]),
        (COMMON, "Half are ill, 90% found. The false positive rate is 80%.", ["specificity"]),
        (COMMON, "{prevalence:%} {sensitivity:%}. False alarm rate: {specificity:%}", ["80%"]),
        (NORMAL, "Prior mean −38, SD 4. {sigma} {n} {mean}", ["−38", "{prior_mean}"]),
        (
            COUNT,
            "Of 1,000 people, {prevalence:%} {sensitivity:%} {specificity:%}",
            ["{population}"],
        ),
        (COUNT, "Picture a thousand people. 10% are ill, 80% found, 90% cleared", ["170"]),
        (BETA, "Beta({a}, {b}), {observed:1} of {n}. {level:%}", ["{observed:1}"]),
    ],
)
def test_story_that_gives_another_answer_is_error(tmp_path, problem, story, details):
    (error,) = list_errors(tmp_path, problem, story)
    assert error.key == "story"
    assert all(detail in error.message for detail in details), error.message
    assert "check_story = false" in error.message
    _, diagnostics = load_exercise(tmp_path, problem, story, "check_story = false")
    assert all(diagnostic.key != "story" for diagnostic in diagnostics)


@pytest.mark.parametrize(
    ("problem", "story", "details"),
    [
        (COMMON, "In 2019, **30 %** were ill, 90% found, 80% cleared", ["“30 %”"]),
        (COMMON, "Half are ill, 0.85 found, 20% false alarms", ["“0.85”", "{sensitivity}"]),
        (COMMON, "Half are ill, 90% found, 15% false alarms", ["“15%”", "specificity"]),
        (HALVES, "30% are H1. {likelihood_h1:%} {likelihood_h2:%}", ["“30%”"]),
        (HALVES, "20% are H1, 80% H2. {likelihood_h1:%} {likelihood_h2:%}", ["prior_h"]),
        (DIE, "{prior_h1} {rate_h1:%} {rate_h2}; 59 sixes in all of 500", ["“59”", "{k}"]),
        (DIE, "{prior_h1} {rate_h1:%} {rate_h2}; {k} sixes; 50 rolls", ["“50”", "no answer"]),
        (NORMAL, "Mean 38, SD 4. SD 6. Three average 42.75.", ["“42.75”", "{mean}"]),
        (NORMAL, "Mean 38, SD 4. SD 6. Three average −47.25.", ["“−47.25”"]),
        (
            COMMON,
            "{prevalence:%} {sensitivity:%} {specificity:%}. Sam tests negative.",
            ["results"],
        ),
    ],
)
def test_weak_evidence_of_another_answer_is_warning(tmp_path, problem, story, details):
    _, diagnostics = load_exercise(tmp_path, problem, story)
    (warning,) = (diagnostic for diagnostic in diagnostics if diagnostic.key == "story")
    assert not any(diagnostic.is_error for diagnostic in diagnostics)
    assert all(detail in warning.message for detail in details), warning.message


def test_correct_stories_have_no_error():
    (lesson, *_), diagnostics = check_lesson_directory(Path(__file__).parent / "correct_stories")
    assert lesson.exercises
    assert [str(diagnostic) for diagnostic in diagnostics if diagnostic.is_error] == []
    # Each of these also has a number that is an input with its decimal point moved.
    assert {diagnostic.section for diagnostic in diagnostics if diagnostic.key == "story"} <= {
        f"exercise ok-{name}" for name in ("two-misses", "ratio", "odds-against")
    }


def test_unchecked_story_still_skips_a_variant_that_it_would_round(tmp_path):
    story = "{prior_h1:1} {likelihood_h1:%} {likelihood_h2:%}"
    extra = "check_story = false\nvary = { prior_h1 = [0.14, 0.2] }"
    item, diagnostics = load_exercise(tmp_path, HALVES, story, extra)
    assert not any(diagnostic.is_error for diagnostic in diagnostics)
    assert not any("0.14" in generate_variant(item, Random(seed)) for seed in range(20))


@pytest.mark.parametrize(
    ("problem", "story"),
    [
        (RARE, "{prevalence:%} {sensitivity:%} {specificity:%}"),
        (RARE, "{prevalence} {sensitivity} {specificity}, or about {specificity:1%}"),
        (RARE, "One in a thousand is ill; 60 percent found; 0.06% false alarms; 25% off"),
        (RARE, "1/1000, 0,6 and 99,94 %. The fee rose 12% on 3/4/2020."),
        (
            COMMON,
            "In 2019, 45% of 1,200 in zone 3: {prevalence:%} {sensitivity:%} {specificity:%}",
        ),
        (COMMON, "Half are ill. It finds 9 out of 10, and clears 80%. There is a 5% fee."),
        (COMMON, "Of 400 people, 200 are ill. It finds 180, and flags 40 of the rest. 30% smoke."),
        (REPEATED, "The same test as before, but now 3% are ill. It costs 25% more."),
        (REPEATED, "3%, 92% and 94%. The first result left {after_1:0%}."),
        (
            HALVES,
            "A coin picks a bowl: 30 red and 10 blue, or 40% red. 5% are stale.",
        ),
        (HALVES, "Two bowls: 75% and 40% red. Tax is 20%."),
        (THIRDS, "{prior_h1:%} {prior_h2:%} {likelihood_h1:%} {likelihood_h2:%}"),
        (THIRDS, "A third are H1. Three quarters of them show it, and 40% of the rest. 15% tip."),
        (THIRDS, "33.3% are H1. {likelihood_h1:%} {likelihood_h2:%}"),
        (DIE, "10% of dice give 20% sixes. It gives 95 sixes and 405 others, at table 12."),
        (
            NORMAL,
            "95% sure of 30 to 46. Variance 36. Route 66 gave 47, 46.75 and 48.",
        ),
        (NORMAL, "{prior_mean} {prior_sd} {sigma}. Bus 12 is timed three times: {mean}."),
        (BETA, "Beta(2,8). On day 7, 38 of 250 click. Find the 90% interval. {observed:0%}"),
        (BETA, "A prior mean of 20%, worth 10 trials. {k} of {n}, which is 15%. {level:%}"),
    ],
)
def test_story_that_gives_the_same_answer_passes(tmp_path, problem, story):
    assert list_errors(tmp_path, problem, story) == []


@pytest.mark.parametrize(
    ("story", "detail"),
    [
        ("{prior_h1:1} {likelihood_h1:%} {likelihood_h2:%}", "{prior_h1:1}"),
        ("{prior_h1:%} and 50% {likelihood_h1:%} {likelihood_h2:%}", "“50%”"),
    ],
)
def test_disagreeing_variant_is_reported_and_never_generated(tmp_path, story, detail):
    item, diagnostics = load_exercise(tmp_path, HALVES, story, "vary = { prior_h1 = [0.14, 0.2] }")
    (error,) = (diagnostic for diagnostic in diagnostics if diagnostic.is_error)
    assert detail in error.message
    assert "priors=0.14" in error.message
    assert not any("0.14" in generate_variant(item, Random(seed)) for seed in range(20))


def test_default_placeholders_show_inputs_exactly(tmp_path):
    problem = TEST.format('"1/6"', 0.123456789, 0.999400001), "after_1"
    item, _ = load_exercise(tmp_path, problem, "{prevalence} {sensitivity} {specificity:%}")
    assert item.render_text(item.spec.story, item.default_inputs) == "1/6 0.123456789 99.9400001%"


def test_exact_count_is_never_too_near_a_misconception(tmp_path):
    problem = 'model = "beta"\ngiven = { a = 1, b = 1, k = 0, n = 7 }', "posterior_a"
    _, diagnostics = load_exercise(tmp_path, problem, "{a} {b} {k} {n}", "vary = { k = [1, 2] }")
    assert diagnostics == []
