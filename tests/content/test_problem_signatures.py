import re
from itertools import combinations
from random import Random

import pytest
from msgspec.structs import replace

from content.lesson_files.schema import Exercise, Option
from content.problem_signatures import compute_signature, is_same_problem

STATEMENTS = [
    "A test that finds 99% of cases is 99% likely to be right when it is positive.",
    "The posterior is proportional to the prior times the likelihood.",
    "A prior of zero stays zero, whatever the evidence.",
    "The likelihoods of the hypotheses must add up to one.",
    "More data make the prior matter less.",
    "A credible interval always contains the true value.",
]


def compute_true_or_false_signature(story, is_true=True):
    options = (Option(text="True", right=is_true), Option(text="False", right=not is_true))
    spec = Exercise(id="q1", story=story, prompt="True or false?", options=options)
    return compute_signature(spec, "", "")


def insert_typo(text, rng):
    # A typo in a shorter word may be ambiguous: "mrst" is "must" or "most".
    index = rng.randrange(*rng.choice(list(re.finditer(r"[a-z]{6,}", text))).span())
    return text[:index] + rng.choice("aeiourst") + text[index + 1 :]


def test_signatures_are_pinned(course):
    signatures = [course.items[item_id].signature for item_id in ("anxiety", "workflow")]
    assert signatures == ["4e99c9a2", "75370926:94045feb604eb85cedb3cbc2048bb70f:59e5f049:daf24f67"]


def test_built_in_exercises_are_different_problems(course):
    for item, other in combinations([*course.exercises.values()], 2):
        assert not is_same_problem(item.signature, other.signature), (item.id, other.id)


def test_other_story_with_same_options_is_different_problem():
    for pair in combinations(map(compute_true_or_false_signature, STATEMENTS), 2):
        assert not is_same_problem(*pair)


def test_other_correct_option_is_different_problem():
    signatures = [compute_true_or_false_signature(STATEMENTS[0], each) for each in (True, False)]
    assert not is_same_problem(*signatures)


@pytest.mark.parametrize("story", STATEMENTS)
def test_typo_is_same_problem(story):
    rng, signature = Random(story), compute_true_or_false_signature(story)
    for _ in range(20):
        assert is_same_problem(signature, compute_true_or_false_signature(insert_typo(story, rng)))


def test_order_and_feedback_do_not_change_signature(course):
    spec = course.items["which-way-round"].spec
    options = tuple(replace(option, reply="New.") for option in reversed(spec.options))
    edited = replace(spec, options=options, title="New", hints=("New.",), closing="New.")
    assert len(options) > 1
    assert compute_signature(edited, "", "") == compute_signature(spec, "", "")


def compute_choice_signature(text):
    """`text` is the prompt, the correct option and the other option, separated by `;`."""
    prompt, correct, incorrect = text.split(";")
    story = "A clinic screens its patients for a condition, with a test that is sometimes wrong."
    options = (Option(text=correct, right=True), Option(text=incorrect))
    return compute_signature(Exercise(id="q1", story=story, prompt=prompt, options=options), "", "")


QUESTION = "With P(A|B) = 5%, is the chance now changed after a positive?;It is higher;It stays"


@pytest.mark.parametrize(
    ("old", "new", "is_same"),
    [
        *(("positive", "negative", False), ("higher", "lower", False), ("after", "before", False)),
        *(("now", "now not", False), ("now", "not", False), (" is the", " isn't the", False)),
        *(
            ("now", "now irreversibly", False),
            ("changed", "unchanged", False),
            ("5%", "50%", False),
            ("5%", "-5%", False),
        ),
        *(("A|B", "B|A", False), ("a positive", "two positives", False)),
        *(("positive", "postive", True), ("higher", "hihger", True), ("chance", "chanse", True)),
        *(
            ("With", "Given", True),
            ("positive?", "positive result?", True),
            ("a positive", "apositive", True),
        ),
    ],
)
def test_decisive_word_makes_different_problem(old, new, is_same):
    signatures = map(compute_choice_signature, (QUESTION, QUESTION.replace(old, new)))
    assert is_same_problem(*signatures) == is_same


def test_other_category_or_order_is_different_problem(course):
    sorting, ordering = course.items["ingredients"].spec, course.items["workflow"].spec
    first, *others = sorting.items
    category = next(each for each in sorting.categories if each != first.category)
    edits = [
        (sorting, replace(sorting, items=(replace(first, category=category), *others))),
        (ordering, replace(ordering, steps=tuple(replace(s, after=()) for s in ordering.steps))),
    ]
    for pair in edits:
        assert not is_same_problem(*(compute_signature(spec, "", "") for spec in pair))
