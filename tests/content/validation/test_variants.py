"""Errors in `vary`."""

import pytest

EXERCISE = "exercise floating-seed"


@pytest.mark.parametrize(
    ("entry", "key", "detail"),
    [
        ("prior_duds = [0.15, 15]", "vary.prior_duds", "15 never"),
        ("prior_duds = [0.15, nan]", "vary.prior_duds", "ordinary number"),
        ("prior_duds = 0.15", "vary.prior_duds", "list"),
        ("prior_dud = [0.15]", "vary.prior_dud", "prior_duds"),
        ("prior_good = [0.15]", "vary.prior_good", "last prior"),
        ("prior_duds = [0.00001]", "vary", ""),
        ("prior_duds = {from=0, to=1, step=1e-39}", "vary.prior_duds", "10,000"),
        ("prior_duds = {from=0, to=1, step=0}", "vary.prior_duds", "above 0"),
        ("prior_duds = {from=0, to=inf, step=1}", "vary.prior_duds", "ordinary number"),
    ],
)
def test_invalid_vary_entry(sample, entry, key, detail):
    sample.edit("prior_duds = [0.15, 0.25, 0.35]", entry)
    sample.assert_single_error(EXERCISE, key, detail)


def test_varied_input_missing_from_story(sample):
    sample.edit("{prior_duds:%}", "20%")
    sample.assert_single_error(EXERCISE, "vary.prior_duds", "placeholder")


def test_varied_column_missing_from_story(sample):
    sample.edit("{crop}", "pea")
    sample.assert_single_error("exercise weighed-seeds", "vary.crop", "{crop}")


def test_group_with_empty_margin(sample):
    sample.dataset.write_text(sample.dataset.read_text() + "leek,no,0.5\n" * 20)
    sample.edit('["bean"]', '["bean", "leek"]')
    sample.assert_single_error("exercise weighed-seeds", "vary", "for leek")


def test_story_too_long_only_in_variant(sample):
    sample.edit("You pick a seed", "x" * 2200 + "{prior_duds}" * 50)
    sample.assert_single_error(EXERCISE, "story", "priors=0.15,0.85")
