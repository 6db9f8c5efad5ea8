"""Validating that an item's keys are consistent, and that its question can be answered."""

import math
import re
from collections.abc import Sequence
from graphlib import CycleError, TopologicalSorter

from content.computed_choice import is_tie
from content.errors import ContentError
from content.item import QUESTION_KINDS_BY_KEY, Item
from content.lesson_files import schema
from content.models import DATASET_MODEL
from content.models.inputs import StoryLabels
from content.models.queries.syntax import is_query
from content.skills import SKILLS
from content.suggestions import suggest_name
from content.templates import find_placeholders
from content.validation.authored import validate_authored_keys
from content.validation.diagnostics import Findings

MAX_LIST_LENGTH = 10

_ID = re.compile(r"[a-z][a-z0-9-]{0,31}")
# The keys that only some question types use. With any other, they would be silently ignored.
_QUESTION_KEYS_BY_DEPENDENT_KEY = frozendict(
    prompt=("options", "items", "steps", "statements", "ideas"),
    categories=("items",),
    model_answer=("ideas",),
    choose=("options",),
    vary=("ask",),
    data=("ask",),
    misconceptions=("ask",),
    closing=tuple(QUESTION_KINDS_BY_KEY),
    hints=tuple(QUESTION_KINDS_BY_KEY),
)


def validate_id(identifier: str) -> Findings:
    if not _ID.fullmatch(identifier):
        yield "id", "use up to 32 letters (a to z), digits and hyphens, starting with a letter."


def validate_item_keys(item: Item) -> Findings:
    """Find keys that are missing, conflict or refer to nothing. This builds no model."""
    spec = item.spec
    yield from validate_id(spec.id)
    question_keys = [key for key in QUESTION_KINDS_BY_KEY if getattr(spec, key)]
    if len(question_keys) > 1 or not (question_keys or item.card):
        key = question_keys[-1] if question_keys else "ask"
        yield key, f"give exactly one of {', '.join(QUESTION_KINDS_BY_KEY)}."
        return
    for key, required_keys in _QUESTION_KEYS_BY_DEPENDENT_KEY.items():
        if key == "vary" and spec.choose:
            continue
        if getattr(spec, key) and set(question_keys).isdisjoint(required_keys):
            users = " or ".join((*required_keys, "choose") if key == "vary" else required_keys)
            yield key, f"this is used only with {users}. Remove it."
    for key in (*question_keys, "categories", "hints", "misconceptions"):
        if len(getattr(spec, key)) > MAX_LIST_LENGTH:
            yield key, f"keep it to {MAX_LIST_LENGTH} entries."
    yield from _validate_option_values(spec)
    yield from _validate_skills(item)
    yield from _validate_input_source(item)
    if item.card:
        yield from _validate_card(
            item.card, [exercise.local_id for exercise in item.lesson.exercises]
        )


def _validate_option_values(spec: schema.Exercise) -> Findings:
    """Check that every option has a `value` if the item has `choose`, and that none has if not."""
    idea_options = (o for idea in spec.ideas for each in idea.questions for o in each.options)
    if any(option.value is not None for option in (*spec.statements, *idea_options)):
        yield "value", "this is used only in the options of an item with choose. Remove it."
    values = [option.value for option in spec.options]
    if not spec.choose:
        if any(value is not None for value in values):
            yield (
                "choose",
                'this key is missing. The options have values: give "least" or "greatest".',
            )
    elif None in values or "" in values:
        yield "options.value", "with choose, give every option a value."
    elif any(isinstance(value, float) and not math.isfinite(value) for value in values):
        yield "options.value", "give a finite number."
    elif any(option.right for option in spec.options):
        yield "options.right", "with choose, the values decide which is right. Remove it."


def _validate_skills(item: Item) -> Findings:
    for skill in sorted(set(item.spec.skills) - SKILLS.keys()):
        yield "skills", f"{skill} is not a skill. {suggest_name(skill, list(SKILLS))}"
    has_default_skill = item.spec.ask and not item.problem.formulas
    if item in item.lesson.practice and not (has_default_skill or item.spec.skills):
        yield "skills", f"practice is chosen by skill. Name one of {', '.join(SKILLS)}."


def _validate_input_source(item: Item) -> Findings:
    """Check that an item that needs inputs takes them from one of `given`, `example` or `data`."""
    spec, example_ids = item.spec, list(item.lesson.examples)
    if spec.example and spec.example not in example_ids:
        yield "example", f"there is no such example. {suggest_name(spec.example, example_ids)}"
    if spec.example and (spec.model or spec.given or spec.formulas or spec.words != StoryLabels()):
        yield "example", "give either example, or model with given and words."
    if spec.data and (spec.model != DATASET_MODEL.name or spec.given):
        yield "data", f'a dataset goes with model = "{DATASET_MODEL.name}", and with no given.'
    displays_model = item.card and (item.card.picture or item.card.table)
    uses_model = spec.ask or spec.given or spec.vary or item.option_value_names or displays_model
    if (uses_model or spec.formulas) and not (spec.model or spec.example):
        yield "model", "this key is missing. Name the model that computes the numbers."


def _validate_card(card: schema.Card, exercise_ids: Sequence[str]) -> Findings:
    if card.before and card.before not in exercise_ids:
        yield "before", f"there is no such exercise. {suggest_name(card.before, exercise_ids)}"
    if card.before and card.at_end:
        yield "at_end", "give either before or at_end, not both."
    if card.guess and not card.options:
        yield "guess", "this is used only with options. Remove it."


def validate_question(item: Item) -> Findings:
    """Find errors in the question of `item`, whose keys and problem must already be valid."""
    spec = item.spec
    if spec.ask and (errors := [*_validate_numeric_parts(item)] or [*validate_authored_keys(item)]):
        yield from errors
    elif item.card and item.card.picture and isinstance(item.card.picture, str):
        yield from _validate_picture(item, item.card.picture)
    if spec.choose:
        yield from _validate_computed_choice(item)
    elif spec.options:
        yield from _validate_options("options", spec.options)
    if spec.statements and not any(statement.right for statement in spec.statements):
        yield "statements", "mark at least one with right = true."
    if spec.items:
        yield from _validate_categories(spec)
    if spec.ideas:
        yield from _validate_ideas(spec)
    if spec.steps:
        yield from _validate_step_order(spec.steps)


def _validate_numeric_parts(item: Item) -> Findings:
    parts, steps = item.spec.ask, item.build_model(item.default_inputs).steps
    askable_names = [name for name, step in steps.items() if step.question]
    for part in parts:
        if part.value not in askable_names:
            advice = suggest_name(part.value, askable_names)
            yield "ask.value", f"{part.value} cannot be asked for. {advice}"
        elif part.value in find_placeholders(item.spec.story + part.prompt):
            yield "story", f"{{{part.value}}} gives the answer away. Remove it."
    if len({(part.value, part.symbolic) for part in parts}) < len(parts):
        yield "ask.value", "a value is asked for twice. Remove one."


def _validate_picture(item: Item, kind: str) -> Findings:
    if is_query(kind):
        try:
            item.build_picture(item.default_inputs, kind)
        except ContentError as error:
            yield "picture", str(error)
        return
    kinds = item.build_pictures(item.default_inputs)
    if kind not in kinds:
        choices = " or ".join(["true", *(f'"{other}"' for other in sorted(kinds))])
        yield "picture", f"this problem has no picture called {kind}. Use {choices}."


def _validate_options(key: str, options: Sequence[schema.Option]) -> Findings:
    correct_count = sum(option.right for option in options)
    if not 2 <= len(options) <= MAX_LIST_LENGTH or correct_count != 1:
        yield key, f"give 2 to {MAX_LIST_LENGTH} options, exactly one with right = true."


def _validate_computed_choice(item: Item) -> Findings:
    if len(item.spec.options) < 2:
        yield "options", f"give 2 to {MAX_LIST_LENGTH} options."
        return
    try:
        if is_tie(item, item.default_inputs):
            yield (
                "options.value",
                f"two options tie for the {item.spec.choose}. Change the numbers.",
            )
    except ContentError as error:
        yield "options.value", str(error)


def _validate_categories(spec: schema.Exercise) -> Findings:
    if len(spec.categories) < 2:
        yield "categories", "list at least two."
    for category in sorted({statement.category for statement in spec.items} - set(spec.categories)):
        advice = suggest_name(category, spec.categories)
        yield "items.category", f"{category} is not listed. {advice}"


def _validate_ideas(spec: schema.Exercise) -> Findings:
    for idea in spec.ideas:
        for question in idea.questions:
            yield from _validate_options("ideas.questions.options", question.options)
    if not spec.model_answer.strip():
        yield "model_answer", "this key is missing. Write the answer that learners compare with."


def _validate_step_order(steps: Sequence[schema.OrderingStep]) -> Findings:
    """Check that the `after` keys form an acyclic graph with at least one edge."""
    step_ids = [step.id for step in steps]
    if len(set(step_ids)) < len(step_ids):
        yield "steps.id", "two steps share an id. Change one."
    predecessor_ids = {step_id for step in steps for step_id in step.after}
    for step_id in sorted(predecessor_ids - set(step_ids)):
        yield "steps.after", f"there is no step {step_id}. {suggest_name(step_id, step_ids)}"
    if not predecessor_ids:
        yield "steps.after", "any order would pass. Say which steps come after which."
    try:
        TopologicalSorter({step.id: step.after for step in steps}).prepare()
    except CycleError:
        yield "steps.after", "these steps wait for each other in a circle. Remove one link."
