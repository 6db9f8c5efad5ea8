"""A choice whose correct option follows from the model's values."""

from contextlib import closing

import pytest

from content.computed_choice import resolve_options
from content.lesson_files.loader import load_course
from content.variants.generator import build_variant, count_variants, is_usable_variant
from dialogs.grading.result import GradeCode
from tests.support.dialog_harness import GROUP_CHAT_KEY, DialogHarness
from tests.support.lessons import LessonDirectory

EXERCISE = """
[[exercise]]
id = "likelier"
model = "discrete"
given = { priors = [0.2, 0.8], likelihoods = [0.9, 0.1] }
words = { names = ["duds", "good"] }
story = "{prior_duds:%} are duds. {likelihood_duds:%} of those float; good: {likelihood_good:%}."
prompt = "A seed floats. Which is likelier?"
choose = "greatest"
options = [
  { text = "Dud", value = "posterior_duds" },
  { text = "Good", value = "posterior_good" },
  { text = "Neither", value = 0.25 },
]
vary = { prior_duds = [0.05, 0.1, 0.1005, 0.3] }
"""


@pytest.fixture
def directory(tmp_path):
    directory = LessonDirectory(tmp_path)
    directory.add(EXERCISE)
    return directory


@pytest.fixture
def harness(directory):
    harness = DialogHarness(load_course(directory.path))
    with closing(harness.store):
        yield harness


def test_feedback_gives_the_chosen_value_and_then_every_value(learner):
    learner.send("/exercise likelier")

    miss, hit = learner.send("Good"), learner.send("Dud")

    assert (miss.codes, hit.codes) == ([GradeCode.INCORRECT], [GradeCode.CORRECT])
    assert miss.contains_numbers("0.30769")
    assert not miss.contains_numbers("0.69231")
    assert hit.contains_numbers("0.69231", "0.30769", "0.25")


def test_least_selects_a_literal_value(directory):
    directory.edit('choose = "greatest"', 'choose = "Least"')
    item = load_course(directory.path).items["likelier"]

    assert [option.right for option in resolve_options(item, item.default_inputs)] == [0, 0, 1]


def test_option_value_may_be_a_query(directory):
    directory.edit('value = "posterior_duds" }', 'value = "odds(duds)" }')
    directory.edit('value = "posterior_good" }', 'value = "odds(good)" }')
    harness = DialogHarness(load_course(directory.path))

    with closing(harness.store):
        turn = harness.create_user().send_all("/exercise likelier", "Dud")

    assert turn.codes == [GradeCode.CORRECT]
    assert turn.contains_numbers("2.25", "0.44444", "0.25")


def test_variants_change_the_correct_option_and_skip_near_ties(harness):
    item = harness.course.items["likelier"]
    variants = [build_variant(item, index) for index in range(count_variants(item))]

    assert [is_usable_variant(item, inputs) for inputs in variants] == [True, False, False, True]
    assert resolve_options(item, variants[0])[1].right
    assert resolve_options(item, variants[3])[0].right


def test_round_scores_the_computed_option(harness):
    first, second = (harness.create_user(user_id, GROUP_CHAT_KEY) for user_id in (1, 2))
    first.send("/round likelier")
    first.press(first.correct_answer)
    second.press("Neither")

    reveal = harness.advance_time(first.round.duration_seconds)[-1]

    assert harness.get_points_by_user() == {1: 2}
    assert reveal.contains_numbers("0.25")


@pytest.mark.parametrize(
    ("old", "new", "key"),
    [
        ('value = "posterior_duds" }', 'value = "posterior_dud" }', "options.value"),
        (", value = 0.25 }", " }", "options.value"),
        (", value = 0.25 }", ", value = nan }", "options.value"),
        (", value = 0.25 }", ", value = 0.25, right = true }", "options.right"),
        ('"Good", value = "posterior_good"', '"Good", value = "posterior_duds"', "options.value"),
        ('choose = "greatest"', 'choose = "biggest"', "choose"),
        ("[0.05, 0.1, 0.1005, 0.3]", "[0.1, 0.1005]", "vary"),
        ("{prior_duds:%} are duds. {likelihood_duds:%} of those", "Some", "vary.prior_duds"),
    ],
)
def test_check_reports_invalid_choice(directory, old, new, key):
    directory.edit(old, new)

    directory.assert_single_error("exercise likelier", key)


@pytest.mark.parametrize(("old", "new"), [('"greatest"', '"least"'), ("= 0.25 }", "= 0.9 }")])
def test_changing_the_rule_changes_fingerprint_and_signature(directory, old, new):
    before = load_course(directory.path).items["likelier"]
    directory.edit(old, new)
    after = load_course(directory.path).items["likelier"]

    assert before.fingerprint != after.fingerprint
    assert not after.is_problem_of(before.signature, "", is_variant=False)
