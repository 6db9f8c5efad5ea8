"""An item of a lesson: a teaching card or an exercise, with the model that computes its numbers."""

import hashlib
import re
from collections.abc import Mapping
from enum import StrEnum
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

import msgspec

from content.chart_specs import ChartSpec
from content.datasets.cross_tabulation import CrossTabulation
from content.errors import ContentError
from content.lesson_files import schema
from content.misconceptions import Misconception, build_authored_id, load_misconceptions
from content.models import (
    DATASET_MODEL,
    add_query,
    apply_overrides,
    build_model,
    get_input_spec,
    get_lesson_model_class,
)
from content.models.authored.formula_set import FormulaSet, StepSpec
from content.models.authored.model import FormulaModel
from content.models.authored_misconceptions import AuthoredMisconception
from content.models.base import AskedValues, Model
from content.models.inputs import serialize_inputs
from content.models.lesson_inputs import serialize_input
from content.models.queries.syntax import is_query
from content.number_formatting import Number
from content.problem_signatures import compute_signature, is_same_problem
from content.suggestions import suggest_name
from content.templates import find_placeholders, is_example_reference, render_template
from content.variants.input_ranges import expand_choices

if TYPE_CHECKING:
    from content.lesson import Lesson

# The only key of `Item.input_choices` for an exercise with a dataset: its row filter's index.
GROUP_INDEX_KEY = "group"
_MAX_TITLE_LENGTH = 60


class QuestionKind(StrEnum):
    """What an item asks for. The values are hashed into `Item.fingerprint`, so they are fixed."""

    NONE = "none"
    NUMERIC = "number"
    SINGLE_CHOICE = "choice"
    CATEGORIZATION = "sort"
    ORDERING = "order"
    MULTIPLE_SELECT = "tick"
    FREE_TEXT = "explain"


# The lesson key whose presence gives an item each kind of question.
QUESTION_KINDS_BY_KEY = frozendict(
    ask=QuestionKind.NUMERIC,
    options=QuestionKind.SINGLE_CHOICE,
    items=QuestionKind.CATEGORIZATION,
    steps=QuestionKind.ORDERING,
    statements=QuestionKind.MULTIPLE_SELECT,
    ideas=QuestionKind.FREE_TEXT,
)


class Item:
    """A teaching card or an exercise."""

    def __init__(self, source: schema.Card | schema.Exercise, lesson: Lesson) -> None:
        self.source = source
        self.lesson = lesson
        self.card = source if isinstance(source, schema.Card) else None
        self.spec = source if isinstance(source, schema.Exercise) else _convert_card(source)
        self.id = f"{lesson.id}/{source.id}" if self.card else lesson.get_exercise_id(source.id)
        self.local_id = source.id
        self.title = self.spec.title or source.id.replace("-", " ").capitalize()
        self.problem: schema.Problem = lesson.examples.get(source.example, source)
        kinds = (kind for key, kind in QUESTION_KINDS_BY_KEY.items() if getattr(self.spec, key))
        self.question_type = next(kinds, QuestionKind.NONE)

    @property
    def qualified_id(self) -> str:
        """What a person can type for this item, even if another lesson has its `local_id`."""
        return f"{self.lesson.local_id}/{self.local_id}"

    @property
    def model_class(self) -> type[Model]:
        return get_lesson_model_class(self.problem.model)

    @cached_property
    def cross_tabulation(self) -> CrossTabulation | None:
        data = self.spec.data
        return CrossTabulation(data, self.spec.vary, self.lesson.directory) if data else None

    @cached_property
    def default_inputs(self) -> str:
        """The inputs that the lesson gives."""
        return serialize_inputs(self._default_input_mapping)

    @cached_property
    def _default_input_mapping(self) -> dict[str, str]:
        if self.cross_tabulation:
            return DATASET_MODEL.build_dataset_inputs(self.cross_tabulation.count_cells(0), 0)
        return serialize_given_values(self.problem)

    @cached_property
    def _asked_values(self) -> AskedValues:
        option_queries = ((name, 0) for name in self.option_value_names if is_query(name))
        return *((part.value, part.places) for part in self.spec.ask), *option_queries

    @cached_property
    def _formula_set(self) -> FormulaSet | None:
        return build_formula_set(self.problem)

    @cached_property
    def numeric_parts(self) -> tuple[schema.NumericPartSpec, ...]:
        """The entries of `ask` that are not symbolic."""
        return tuple(part for part in self.spec.ask if not part.symbolic)

    @cached_property
    def has_symbolic_part(self) -> bool:
        return len(self.numeric_parts) < len(self.spec.ask)

    @property
    def has_variant_solutions(self) -> bool:
        """Whether it has variants whose solutions give away no answer to one another."""
        return bool(self.input_choices) and not self.has_symbolic_part

    def is_same_solution(self, inputs: str, other_inputs: str) -> bool:
        """Return whether the solution for `inputs` has an answer for `other_inputs`.

        The answer to a symbolic part is the same on every variant.
        """
        return inputs == other_inputs or self.has_symbolic_part

    @cached_property
    def authored_misconceptions(self) -> tuple[AuthoredMisconception, ...]:
        """One for each entry of `misconceptions`, with a query spelled as it is in `ask`."""
        spellings = {part.value.replace(" ", ""): part.value for part in self.spec.ask}
        return tuple(
            AuthoredMisconception(
                build_authored_id(self.id, spec.value, spec.formula),
                spellings.get(spec.value.replace(" ", ""), spec.value),
                spec.formula,
            )
            for spec in self.spec.misconceptions
        )

    @cached_property
    def misconception_specs(self) -> dict[str, schema.MisconceptionSpec]:
        """The entries of `misconceptions`, by id."""
        ids = (each.id for each in self.authored_misconceptions)
        return dict(zip(ids, self.spec.misconceptions, strict=True))

    def find_misconception(self, misconception: str) -> Misconception | None:
        """Return the wording, for any variant, of one of this item's own or of a built-in one."""
        if not (spec := self.misconception_specs.get(misconception)):
            return load_misconceptions().get(misconception)
        usage = f"{spec.formula} for {spec.value}"
        title = spec.title.strip() or usage[:_MAX_TITLE_LENGTH]
        return Misconception(title, f"use {usage}", self._render_default_reply(spec.reply))

    def _render_default_reply(self, reply: str) -> str:
        """Return `reply` as plain text for `default_inputs`, less sentences with an answer."""
        asked_names = {part.value.replace(" ", "") for part in self.spec.ask}
        sentences = (
            sentence
            for sentence in re.split(r"(?<=[.!?])\s+", reply)
            if asked_names.isdisjoint(n.replace(" ", "") for n in find_placeholders(sentence))
        )
        text = self.render_text(" ".join(sentences), self.default_inputs)
        return " ".join(text.replace("**", "").replace("`", "").split())

    @cached_property
    def option_value_names(self) -> tuple[str, ...]:
        """The values of the model that a computed choice compares."""
        values = (option.value for option in self.spec.options)
        return tuple(dict.fromkeys(value for value in values if isinstance(value, str)))

    @cached_property
    def input_choices(self) -> dict[str, tuple[str, ...]]:
        """The values that each varied input may take. It is empty if there are no variants."""
        if self.cross_tabulation:
            indexes = tuple(map(str, range(1, len(self.cross_tabulation.groups))))
            return {GROUP_INDEX_KEY: indexes} if indexes else {}
        choices = {}
        for key, entry in self.spec.vary.items():
            spec = get_input_spec(self.problem.model, key)
            values = expand_choices(spec, entry)
            choices[key] = tuple(serialize_input(spec, value) for value in values)
        return choices

    @cached_property
    def skills(self) -> tuple[str, ...]:
        if self.spec.skills or self.card or self.question_type is not QuestionKind.NUMERIC:
            return self.spec.skills
        skill = self.model_class.get_default_skill(self._default_input_mapping)
        return (skill,) if skill else ()

    @cached_property
    def fingerprint(self) -> str:
        """A hash that changes when an edit would make an open attempt disagree with the item.

        Attempts store it, so a change to the hashed bytes restarts every open attempt.
        """
        spec = self.spec
        idea_options = (question.options for idea in spec.ideas for question in idea.questions)
        option_lists = [spec.options, spec.statements, *idea_options]
        structure = [
            [self.problem.model, self.problem.words.names, self.default_inputs, self.question_type],
            [(part.value, part.places) for part in spec.ask],
            [[option.text for option in options] for options in option_lists],
            [
                spec.categories,
                [statement.text for statement in spec.items],
                [step.id for step in spec.steps],
            ],
            self.cross_tabulation and self.cross_tabulation.groups,
        ]
        if spec.choose:
            structure.append([spec.choose, [option.value for option in spec.options]])
        if self.problem.formulas:
            structure.append(self._formula_texts)
        return hashlib.blake2s(msgspec.json.encode(structure), digest_size=4).hexdigest()

    @property
    def _formula_texts(self) -> list[str]:
        """What decides the answers of the `formula` model, besides its inputs."""
        texts = [f"{part.value}:symbolic" for part in self.spec.ask if part.symbolic]
        for name, entry in self.problem.formulas.items():
            formula = entry if isinstance(entry, str) else entry.formula
            texts.append(f"{name}={''.join(formula.lower().split())}")
        return texts

    @cached_property
    def signature(self) -> str:
        """Identifies the problem, so that another one under this id inherits no grades."""
        definition = " ".join([self.default_inputs, *self._formula_texts])
        return compute_signature(self.spec, self.problem.model, definition)

    def is_problem_of(self, signature: str, inputs: str, *, is_variant: bool) -> bool:
        """Return whether a stored attempt or record is about the problem that this item now is.

        One from 0.1.0 has an empty `signature`, so only its `inputs` can tell.
        """
        if signature:
            return is_same_problem(signature, self.signature)
        return is_variant or inputs == self.default_inputs

    def build_inputs(self, overrides: Mapping[str, str]) -> str:
        """Return the default inputs with `overrides`, which are taken from `input_choices`."""
        if self.cross_tabulation:
            index = int(overrides.get(GROUP_INDEX_KEY, 0))
            counts = self.cross_tabulation.count_cells(index)
            return serialize_inputs(DATASET_MODEL.build_dataset_inputs(counts, index))
        inputs, problem = self._default_input_mapping, self.problem
        return serialize_inputs(apply_overrides(problem.model, inputs, overrides, problem.words))

    def build_model(self, inputs: str) -> Model:
        return build_model(
            self.problem.model,
            inputs,
            self.problem.words,
            self._asked_values,
            self._formula_set,
            self.authored_misconceptions,
        )

    def build_chart(self, inputs: str, part_index: int = -1) -> ChartSpec:
        """Return the chart for one asked value, by default the last."""
        model, parts = self.build_model(inputs), self.spec.ask
        return model.build_chart(parts[part_index].value) if parts else model.build_default_chart()

    def build_picture(self, inputs: str, kind: str) -> ChartSpec:
        """Return the chart for a card's `picture`: one of `build_pictures`, or a query's."""
        if is_query(kind):
            return add_query(self.build_model(inputs), kind).build_chart(kind)
        return self.build_pictures(inputs)[kind]

    def build_pictures(self, inputs: str) -> dict[str, ChartSpec]:
        """Return the charts that a card's `picture` can select. They omit the asked values."""
        model, asked_names = self.build_model(inputs), [part.value for part in self.spec.ask]
        name = asked_names[-1] if asked_names else model.get_result_names()[0]
        return model.build_pictures(name, asked_names)

    def get_row_filter(self, inputs: str) -> Mapping[str, str]:
        """Return the conditions on the dataset's rows that `inputs` were counted under."""
        if not self.cross_tabulation:
            return {}
        return self.cross_tabulation.groups[DATASET_MODEL.get_group_index(inputs)]

    def render_text(self, template: str, inputs: str) -> str:
        """Fill the placeholders of `template`. Raises ContentError for an unknown one."""

        def get_value(name: str) -> Number | str:
            if is_example_reference(name) or not self.problem.model:
                return self.lesson.get_example_value(name)
            if name in (row_filter := self.get_row_filter(inputs)):
                return row_filter[name]
            return get_placeholder_value(self.build_model(inputs), name)

        return render_template(template, get_value)


def serialize_given_values(problem: schema.Problem) -> dict[str, str]:
    """Return the `given` table of `problem` as its model's text inputs."""
    return {
        key: serialize_input(get_input_spec(problem.model, key), value)
        for key, value in problem.given.items()
    }


def build_formula_set(problem: schema.Problem) -> FormulaSet | None:
    """Return the parsed `formulas`, or None for a built-in model. Raises ModelInputError."""
    if problem.model != FormulaModel.name:
        return None
    return _parse_formula_set(
        tuple(problem.formulas.items()), tuple(serialize_given_values(problem).items())
    )


@lru_cache(maxsize=1024)
def _parse_formula_set(
    entries: tuple[tuple[str, str | StepSpec], ...], inputs: tuple[tuple[str, str], ...]
) -> FormulaSet:
    return FormulaSet(dict(entries), dict(inputs))


def build_example_model(example: schema.Problem) -> Model:
    """Raises ModelInputError."""
    inputs = serialize_inputs(serialize_given_values(example))
    return build_model(example.model, inputs, example.words, (), build_formula_set(example))


def get_placeholder_value(model: Model, name: str) -> Number:
    """Return the value `name`. Raises ContentError if `model` has none."""
    # A text that quotes only inputs needs no steps, so the first prompt does not load sympy.
    if name in model.input_values:
        return model.input_values[name]
    if name not in model.steps and is_query(name):
        return add_query(model, name).get_value(name)
    if name not in model.steps:
        advice = suggest_name(name, list(model.values | model.displayed_values))
        raise ContentError(f"{{{name}}} is not a known placeholder. {advice}")
    return model.get_value(name)


def _convert_card(card: schema.Card) -> schema.Exercise:
    """Return `card` as an exercise with only a story, so that questions treat both alike."""
    shared_fields = {name: getattr(card, name) for name in schema.ItemSpec.__struct_fields__}
    return schema.Exercise(story=card.text, **shared_fields)
