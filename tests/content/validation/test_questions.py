"""Errors in an item's keys and its question."""

import pytest

EXERCISE = "exercise floating-seed"
CARD = "card float-test"
EXERCISE_TITLE = 'title = "A floating seed"'
CARD_ID = 'id = "float-test"'
OPTIONS = "options = [{ text = 'A', right = true }, { text = 'B' }]"


@pytest.mark.parametrize(
    ("old", "new", "section", "key", "detail"),
    [
        (EXERCISE_TITLE, 'prompt = "Well?"', EXERCISE, "prompt", "options"),
        (EXERCISE_TITLE, 'skills = ["twoway"]', EXERCISE, "skills", "two-way?"),
        (EXERCISE_TITLE, OPTIONS, EXERCISE, "options", "ask, options"),
        ('model = "discrete"', "", EXERCISE, "model", "missing"),
        ('"posterior_duds"', '"posterior_dud"', EXERCISE, "ask.value", "posterior_duds?"),
        ("You pick a seed", "{posterior_duds}", EXERCISE, "story", "{posterior_duds} gives"),
        ("right = true", "right = false", CARD, "options", "right = true"),
        (CARD_ID, f"{CARD_ID}\nbefore = 'floating'", CARD, "before", "floating-seed?"),
        (CARD_ID, f"{CARD_ID}\nbefore = 'floating-seed'\nat_end = true", CARD, "at_end", "both"),
        (CARD_ID, f"{CARD_ID}\nexample = 'hall'", CARD, "example", ""),
    ],
    ids=lambda text: text[:24],
)
def test_invalid_item_key(sample, old, new, section, key, detail):
    sample.edit(old, new)
    sample.assert_single_error(section, key, detail)


@pytest.mark.parametrize(
    ("question", "key", "detail"),
    [
        ("", "ask", ""),
        ("statements = [{ text = 'A' }]", "statements", "right = true"),
        ("categories = ['x']\nitems = [{ text = 'A', category = 'X' }]", "categories", ""),
        (
            "categories = ['x', 'y']\nitems = [{ text = 'A', category = 'z' }]",
            "items.category",
            "z",
        ),
        ("steps = [{ id = 'a', text = 'A' }]", "steps.after", "any order"),
        ("steps = [{ id = 'a', text = 'A', after = ['b'] }]", "steps.after", "step b"),
        ("steps = [{ id = 'a', text = 'A', after = ['a'] }]", "steps.after", "circle"),
        (
            f"ideas = [{{ questions = [{{ prompt = 'P', {OPTIONS} }}, "
            f"{{ prompt = 'Q', {OPTIONS} }}] }}]",
            "model_answer",
            "",
        ),
    ],
    ids=lambda text: text[:24],
)
def test_unanswerable_question(sample, question, key, detail):
    sample.add(f"[[exercise]]\nid = 'added'\nstory = 'A story.'\n{question}")
    sample.assert_single_error("exercise added", key, detail)


def add_picture_card(sample, picture):
    given = "given = { priors = [0.5, 0.3, 0.2], likelihoods = [0.1, 0.2, 0.4] }"
    sample.add(f"[[card]]\nid = 'added'\ntext = 'Look.'\nmodel = 'discrete'\n{given}\n{picture}")


@pytest.mark.parametrize(
    ("value", "detail"), [("'tree'", 'tree. Use true or "area" or "bars"'), ("3", "true or false")]
)
def test_unavailable_picture(sample, value, detail):
    add_picture_card(sample, f"picture = {value}")
    sample.assert_single_error("card added", "picture", detail)


def test_valid_picture_not_reported_with_other_schema_error(sample):
    add_picture_card(sample, "picture = 'area'\ntable = 3")
    sample.assert_single_error("card added", "table", "")


def test_non_numeric_practice_requires_skills(sample):
    sample.add(f"[[practice]]\nid = 'added'\nstory = 'A story.'\n{OPTIONS}")
    sample.assert_single_error("practice added", "skills")
