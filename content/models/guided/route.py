"""Replaying a learner's replies, from a model's first input to its complete request."""

from collections.abc import Mapping
from typing import NamedTuple

from content.errors import ModelInputError
from content.models import MODELS, build_model_from_user_input
from content.models.guided.forms import get_form, read_entries
from content.models.guided.prompts import MissingReplyError, Prompt, ReplyReader, build_input_prompt
from content.models.guided.questions import read_query
from content.models.input_labels import replace_keys_with_labels
from content.models.input_numbers import split_list
from content.models.own_problems import build_own_model, format_problem, list_updates
from content.models.queries.inputs import ANSWER_KEY, SECOND_GROUP_PREFIX
from content.models.queries.stakes import ACTIONS_KEY, DECISION_SPECS
from content.models.queries.syntax import QUERY_KEY
from content.models.variables import Role

_QUESTION_KEYS = (
    *(spec.name for spec in DECISION_SPECS),
    *(QUERY_KEY, ANSWER_KEY, ACTIONS_KEY, Role.NEXT.value, "groups"),
)


class RoutePosition(NamedTuple):
    """How far some replies lead."""

    prompt: Prompt | None  # None if `inputs` are a complete, valid request
    inputs: Mapping[str, str]
    used_names: tuple[str, ...]  # of the replies that led here, in order


class RejectedReplyError(Exception):
    """The reply `name` is invalid. The message is for the learner."""

    def __init__(self, name: str, message: str) -> None:
        super().__init__(message)
        self.name = name


def follow_route(
    model_name: str, replies: Mapping[str, str], kept_inputs: Mapping[str, str]
) -> RoutePosition:
    """Replay `replies`, after the model's form if there are `kept_inputs`.

    Raises RejectedReplyError, or ModelInputError if the `kept_inputs` alone are invalid.
    """
    reader, prompt = ReplyReader(model_name, replies), None
    reader.inputs |= kept_inputs
    try:
        try:
            _read_request(reader)
        except MissingReplyError as missing:
            prompt = missing.prompt
            _validate_last_input(reader)
    except ModelInputError as error:
        if not reader.used_names:
            raise
        name = error.key if error.key in reader.used_names else reader.used_names[-1]
        message = replace_keys_with_labels(model_name, error.key, str(error))
        raise RejectedReplyError(name, message) from None
    return RoutePosition(prompt, reader.inputs, tuple(reader.used_names))


def _read_request(reader: ReplyReader) -> None:
    if not reader.inputs:
        form = get_form(reader.model_name)
        read_entries(reader, [*form.prior, *form.data])
    (update,) = list_updates(build_own_model(format_problem(reader.model_name, reader.inputs)))
    if query := read_query(reader, update):
        reader.inputs[QUERY_KEY] = query
    build_own_model(format_problem(reader.model_name, reader.inputs))


def _validate_last_input(reader: ReplyReader) -> None:
    if reader.used_names and (key := reader.used_names[-1]) in reader.inputs:
        validate_input(reader.model_name, reader.inputs, key)


def validate_input(model_name: str, inputs: Mapping[str, str], key: str) -> None:
    """Raise ModelInputError if `inputs[key]` is invalid, whatever the missing inputs will be."""
    completed = dict(inputs)
    for _ in MODELS[model_name].list_input_names():
        try:
            build_model_from_user_input(model_name, completed)
        except ModelInputError as error:
            if error.key == key:
                raise
            example = build_input_prompt(model_name, error.key).example
            if error.key in completed or not example:
                return
            if "," in example:  # a list must be as long as the one that is being checked
                count = max(len(split_list(key, inputs[key])), 2)
                example = ",".join([f"1/{count}"] * count)
            completed[error.key] = example
        else:
            return


def split_request(
    model_name: str, inputs: Mapping[str, str]
) -> tuple[dict[str, str], dict[str, str]]:
    """Return the inputs of the first update, and the replies that another question can reuse."""
    kept_inputs, replies = {}, {}
    for key, text in inputs.items():
        is_second = key.startswith(SECOND_GROUP_PREFIX)
        if not (is_second or key in _QUESTION_KEYS):
            kept_inputs[key] = text
        elif is_second or (
            (prompt := build_input_prompt(model_name, key)).example and prompt.is_list
        ):
            replies[key] = text
    return kept_inputs, replies


def has_question(inputs: Mapping[str, str]) -> bool:
    """Return whether `inputs` say what to find, and so need not have any data."""
    return any(key in _QUESTION_KEYS or key.startswith(SECOND_GROUP_PREFIX) for key in inputs)


def list_missing_keys(model_name: str, inputs: Mapping[str, str]) -> list[str]:
    """Return the model's usual inputs that `inputs` do not state in any way."""
    return [
        spec.name
        for spec in MODELS[model_name].input_specs
        if inputs.keys().isdisjoint((spec.name, spec.alternative, *spec.conflicts))
    ]
