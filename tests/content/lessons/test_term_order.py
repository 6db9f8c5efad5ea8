"""A model's texts use no glossary term before a card of the built-in course has taught it."""

import re

import pytest

from content.lesson_files.loader import load_course
from content.misconceptions import load_misconceptions
from content.templates import remove_placeholders

# Glossary names that a beginner already knows in the sense that the texts use.
EVERYDAY_TERMS = {
    "evidence",
    "fraction",
    "mean",
    "percent",
    "power",
    "probability",
    "rounding",
    "square root",
}


def find_terms(course, text):
    """Return the names of the glossary terms in `text`, in the singular or the plural."""
    text = text.casefold().replace("-", " ").replace("hypotheses", "hypothesis")
    names = {term.name.casefold() for term in course.terms.values()} - EVERYDAY_TERMS
    return {name for name in names if re.search(rf"(?<!\w){re.escape(name)}s?(?!\w)", text)}


def find_bold_terms(course, *texts):
    return find_terms(course, ", ".join(re.findall(r"\*\*(.+?)\*\*", " ".join(texts))))


def iter_items_with_taught_terms(course):
    """Yield each item in course order, with the terms that are taught before it is answered."""
    taught_terms, first_terms = set(), {}
    for lesson in (course.opening, *course.lessons.values()):
        for item in lesson.items:
            if item.card:
                taught_terms |= find_bold_terms(course, item.card.text)
            yield item, set(taught_terms)
            replies = (option.reply for option in item.spec.options if option.right)
            taught_terms |= find_bold_terms(course, item.spec.closing, *replies)
        for item in lesson.exercises:
            for key in (("model", item.problem.model), *item.skills):
                first_terms.setdefault(key, set(taught_terms))
    # A practice problem follows the first lessons with an exercise on its model and on its skills.
    for lesson in course.all_lessons:
        for item in lesson.practice:
            keys = (("model", item.problem.model), *item.skills)
            yield item, set().union(*(first_terms.get(key, ()) for key in keys))


def iter_model_texts(item):
    model = item.build_model(item.default_inputs)
    yield model.describe_method()
    yield from map(model.describe_value, model.get_given_values())
    for part in item.spec.ask:
        for step in model.step_graph.get_steps_for(part.value):
            yield from (step.label, step.question, step.rule, step.reason, step.description)
            yield from map(model.describe_value, step.dependencies)
            yield from model.list_restatements(step.name)
            for misconception, _ in model.get_misconceptions(step.name):
                entry = load_misconceptions()[misconception]
                yield from (entry.method, entry.follow_up_question)


@pytest.fixture(scope="module")
def built_in_course():
    return load_course()


def test_first_question_has_no_taught_terms(built_in_course):
    items = iter_items_with_taught_terms(built_in_course)
    assert next(taught_terms for item, taught_terms in items if item.spec.ask) == set()
    assert find_terms(built_in_course, "The hypotheses' priors") == {"hypothesis", "prior"}


def test_help_uses_only_taught_terms(built_in_course):
    untaught_uses = {}
    for item, taught_terms in iter_items_with_taught_terms(built_in_course):
        # Help may explain a word that the story has just used.
        story_terms = find_terms(built_in_course, remove_placeholders(item.spec.story))
        known_terms = taught_terms | story_terms
        for text in (*item.spec.hints, *(iter_model_texts(item) if item.spec.ask else ())):
            for term in find_terms(built_in_course, remove_placeholders(text)) - known_terms:
                untaught_uses.setdefault((term, text), item.id)
    assert untaught_uses == {}
