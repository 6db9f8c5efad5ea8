"""Errors in templates and in the length of rendered text."""

import pytest


@pytest.mark.parametrize(
    ("text", "detail"),
    [
        ("{prior_dud}", "prior_duds?"),
        ("{prior_duds.__class__}", "{prior_duds.__class__}"),
        ("{prior_duds!r}", "{prior_duds!r}"),
        ("{prior_duds:>999999999}", "{prior_duds:>999999999}"),
        ("a } b", "}"),
        ("😀" * 1300, "2,500"),
        ("{seen:9}" * 220, "2,500"),
    ],
    ids=lambda text: text[:24],
)
def test_invalid_story(sample, text, detail):
    sample.edit("You pick a seed", text)
    sample.assert_single_error("exercise floating-seed", "story", detail)


def test_placeholder_in_title(sample):
    sample.edit('"A floating seed"', '"{total}"')
    sample.assert_single_error("exercise floating-seed", "title")


def test_duplicate_options(sample):
    sample.edit("It is a dud", "a **dud** is likelier")
    sample.assert_single_error("card float-test", "options", "same")


def test_statement_equal_to_checkbox_number(sample):
    statements = "[{ text = '2', right = true }, { text = '1' }]"
    sample.add(f"[[exercise]]\nid = 'even'\nstory = 'Which are even?'\nstatements = {statements}")
    sample.assert_single_error("exercise even", "statements", "number")
