"""The models. They are the only source of the numbers in stories, answers, steps and charts.

Code outside this package uses the registry and the `Model` interface, never a particular model.
"""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from content.errors import ModelInputError
from content.models.authored.formula_set import FormulaSet
from content.models.authored.model import FormulaModel
from content.models.authored_misconceptions import AuthoredMisconception
from content.models.base import MODEL_CACHE_SIZE, AskedValues, Model
from content.models.conjugate.beta_binomial import BetaBinomialModel
from content.models.conjugate.gamma_poisson import GammaPoissonModel
from content.models.conjugate.normal_normal import NormalNormalModel
from content.models.conjugate.student_t import StudentTModel
from content.models.grid import GridModel
from content.models.inputs import InputSpec, StoryLabels, reject_mixed_notation, serialize_inputs
from content.models.queries.inputs import (
    ANSWER_KEY,
    SECOND_GROUP_PREFIX,
    list_question_specs,
    parse_request,
    split_queries,
)
from content.models.queries.stakes import Stakes, is_stakes_entry
from content.models.queries.syntax import QUERY_KEY, is_query
from content.models.tabular.contingency_table import ContingencyTableModel
from content.models.tabular.diagnostic_test import DiagnosticTestModel
from content.models.tabular.discrete import DiscreteModel
from content.models.tabular.discrete_binomial import DiscreteBinomialModel
from content.models.tabular.joint_table import JointTableModel
from content.models.tabular.odds import OddsModel
from content.models.variables import Role
lazy from content.models.queries.model import QueryModel, solve_own_problem

MAX_NAME_LENGTH = 30
_INPUT_SEPARATOR = re.compile(r" (?=\w+=)")  # a typed list or formula may have spaces
# The inputs of /solve that are lists of labels. Each is a field of `StoryLabels`.
LABEL_KEYS = ("names", "columns", "actions", "groups")

MODELS: frozendict[str, type[Model]] = frozendict(
    (model.name, model)
    for model in (
        DiscreteModel,
        DiscreteBinomialModel,
        DiagnosticTestModel,
        NormalNormalModel,
        BetaBinomialModel,
        ContingencyTableModel,
        JointTableModel,
        GammaPoissonModel,
        StudentTModel,
        OddsModel,
        GridModel,
    )
)
# The model of every exercise that counts its inputs from a dataset.
DATASET_MODEL = ContingencyTableModel


def get_model_class(name: str) -> type[Model]:
    """Return the model called `name`, in any letter case. Raises ModelInputError."""
    if name.lower() not in MODELS:
        raise ModelInputError("model", f"There is no such model. Choose from {', '.join(MODELS)}.")
    return MODELS[name.lower()]


def get_lesson_model_class(name: str) -> type[Model]:
    """Like `get_model_class`, with the model that only a lesson can use."""
    if name == FormulaModel.name:
        return FormulaModel
    try:
        return get_model_class(name)
    except ModelInputError as error:
        raise ModelInputError(
            error.key, f"{error} For your own, use {FormulaModel.name}."
        ) from None


@lru_cache(maxsize=MODEL_CACHE_SIZE)
def build_model(
    name: str,
    inputs: str,
    labels: StoryLabels,
    asked_values: AskedValues = (),
    formula_set: FormulaSet | None = None,
    misconceptions: tuple[AuthoredMisconception, ...] = (),
) -> Model:
    """Return a lesson's problem. `inputs` is the output of `serialize_inputs`."""
    model_class = get_lesson_model_class(name)
    input_mapping = dict(pair.split("=", 1) for pair in _INPUT_SEPARATOR.split(inputs) if pair)
    has_query = any(is_query(value_name) for value_name, _ in asked_values)
    model: Model
    if formula_set:
        model = FormulaModel(input_mapping, labels, asked_values, formula_set=formula_set)
    elif has_query or _has_question_inputs(model_class, input_mapping):
        model = QueryModel(model_class, input_mapping, labels, asked_values)
    else:
        model = model_class(input_mapping, labels, asked_values)
    model.authored_misconceptions = misconceptions
    return model


def add_query(model: Model, query: str) -> Model:
    """Return the problem of `model` with a step called `query`. Raises ModelInputError."""
    if isinstance(model, FormulaModel):
        raise ModelInputError(
            QUERY_KEY, f"this model has no queries. Write {query[:40]} as a formula."
        )
    return build_model(model.name, serialize_inputs(model.inputs), model.labels, ((query, 0),))


def build_model_from_user_input(name: str, inputs: str | Mapping[str, str]) -> Model:
    """Return a person's own problem, from a line of /solve or its `parse_request`.

    Raises ModelInputError.
    """
    inputs = parse_request(inputs) if isinstance(inputs, str) else dict(inputs)
    inputs.pop(ANSWER_KEY, None)
    names, columns, actions, groups = (
        _parse_labels(key, inputs.pop(key, "")) for key in LABEL_KEYS
    )
    labels = StoryLabels(names, columns=columns, actions=actions, groups=groups)
    queries = split_queries(inputs.pop(QUERY_KEY)) if QUERY_KEY in inputs else ()
    model_class = get_model_class(name)
    reject_mixed_notation(inputs, [key for key in inputs if get_input_spec(name, key).is_list])
    if queries or Role.NEXT in inputs or _has_question_inputs(model_class, inputs):
        return solve_own_problem(model_class, inputs, labels, queries)
    return model_class(inputs, labels)


def get_input_spec(model_name: str, key: str) -> InputSpec:
    """Return the spec of any `key` of a problem: the update's, a second group's or a question's."""
    model_class = get_lesson_model_class(model_name)
    if model_class is FormulaModel:
        return model_class.get_input_spec(key)
    if is_stakes_entry(key):
        return InputSpec(key, is_list_entry=True)
    question_specs = (spec for spec in list_question_specs(model_class) if spec.name == key)
    spec = next(question_specs, model_class.get_input_spec(key.removeprefix(SECOND_GROUP_PREFIX)))
    return replace(spec, name=key)


def apply_overrides(
    name: str, inputs: Mapping[str, str], overrides: Mapping[str, str], labels: StoryLabels
) -> dict[str, str]:
    """Return a lesson's `inputs` with one variant's `overrides`. Raises ModelInputError."""
    if name == FormulaModel.name or not any(map(is_stakes_entry, overrides)):
        return get_lesson_model_class(name).apply_overrides(inputs, overrides, labels.names)
    model = build_model(name, serialize_inputs(inputs), labels)
    stakes = model.stakes if isinstance(model, QueryModel) else Stakes()
    entry_names = dict(stakes.iter_entries())
    others = {key: text for key, text in overrides.items() if key not in entry_names}
    inputs = get_model_class(name).apply_overrides(inputs, others, labels.names)
    return stakes.replace_entries(inputs, overrides)


def _has_question_inputs(model_class: type[Model], inputs: Mapping[str, str]) -> bool:
    question_keys = [spec.name for spec in list_question_specs(model_class)]
    return any(key in question_keys or key.startswith(SECOND_GROUP_PREFIX) for key in inputs)


def format_example_inputs() -> str:
    """Return the arguments of one valid `solve` command, for help text."""
    return f"{DiagnosticTestModel.name} prevalence=1% sensitivity=90% specificity=95% results=+"


def _parse_labels(key: str, text: str) -> tuple[str, ...]:
    labels = tuple(filter(None, map(str.strip, text.split(","))))
    if not all(map(_is_valid_name, labels)):
        message = f"Each name must be plain text of up to {MAX_NAME_LENGTH} characters."
        raise ModelInputError(key, message)
    return labels


def _is_valid_name(name: str) -> bool:
    # A name becomes part of a template, where a brace would start a placeholder.
    return len(name) <= MAX_NAME_LENGTH and name.isprintable() and set(name).isdisjoint("{}")
