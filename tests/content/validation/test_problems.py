"""Errors in `model`, `given` and `words`."""

import pytest

from content.lesson_files.loader import load_course

PRIORS = "priors = [0.2, 0.8]"
NAMES = '["duds", "good"]'


@pytest.mark.parametrize(
    ("old", "new", "key", "detail"),
    [
        ('"discrete"', '"discreet"', "model", "discrete"),
        (PRIORS, "priors = [20, 80]", "given.priors", "20%"),
        (PRIORS, "priors = [0.2, 0.7]", "given.priors", "0.9"),
        (PRIORS, "priors = [nan, inf]", "given.priors", "ordinary number"),
        (PRIORS, "prior = [0.2, 0.8]", "given.prior", ""),
        (PRIORS, f"{PRIORS}, counts = [1, 2]", "given.counts", "likelihoods"),
        (NAMES, '["duds"]', "words.names", "2"),
        (NAMES, '["duds", " "]', "words.names", "empty"),
        (NAMES, '["duds", "{good}"]', "words.names", "30"),
        ('"float"', f'"{"x" * 61}"', "words.evidence", "60"),
    ],
    ids=lambda text: text[:24],
)
def test_invalid_problem(sample, old, new, key, detail):
    sample.edit(old, new)
    sample.assert_single_error("exercise floating-seed", key, detail)


@pytest.mark.parametrize(
    ("n", "detail"), [("2.000", "2.000"), ("[10, 100]", "ordinary number"), ('"1 1"', "“1 1”")]
)
def test_ambiguous_count_in_example(sample, n, detail):
    sample.add(f"[example.poll]\nmodel = 'beta'\ngiven = {{ a = 1, b = 1, k = 1, n = {n} }}")
    sample.add("[[card]]\nid = 'poll'\nexample = 'poll'\ntext = '{n}'")
    sample.assert_single_error("example poll", "given.n", detail)


def test_thousands_separators_in_list_of_counts(sample):
    sample.add("[example.town]\nmodel = 'counts'\ngiven = { counts = ['1,200', 3, '2 000', 4] }")
    assert load_course(sample.path).lessons["seeds"].get_example_value("town.everyone") == 3207
