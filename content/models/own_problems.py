"""A person's own problem, as one line: the model's name and the arguments of `solve`."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from content.errors import ModelInputError
from content.models import LABEL_KEYS, MODELS, build_model_from_user_input, get_model_class
from content.models.base import Model
from content.models.queries.inputs import (
    ANSWER_KEY,
    SECOND_GROUP_PREFIX,
    list_question_specs,
    parse_request,
    split_queries,
)
from content.models.queries.syntax import QUERY_KEY
from content.models.variables import Role, TableVariable
lazy from content.models.queries.model import QueryModel

_CONTINUOUS_EXAMPLE = "grid values=0..1 likelihood=binomial k=2 n=9"
_COMMON_QUERIES = ("odds(h1)", "P(x<0.5)", "hdi(x,0.9)", "mean(next)")


class Answer(NamedTuple):
    """One result: a value, or both ends of an interval."""

    label: str
    names: tuple[str, ...]


def format_problem(model_name: str, inputs: Mapping[str, str]) -> str:
    """Return the line that `parse_problem` reads as these. Raises ModelInputError."""
    first, second, last = [], [], []
    for key, text in inputs.items():
        if key.startswith(SECOND_GROUP_PREFIX):
            second.append(f"{key.removeprefix(SECOND_GROUP_PREFIX)}={text}")
        elif key not in (QUERY_KEY, ANSWER_KEY):
            first.append(f"{key}={text}")
    if QUERY_KEY in inputs:
        last += [f"{QUERY_KEY}={query}" for query in split_queries(inputs[QUERY_KEY])]
    if ANSWER_KEY in inputs:
        last.append(f"{ANSWER_KEY}={inputs[ANSWER_KEY]}")
    return " ".join([model_name, *first, *(["vs", *second] if second else []), *last])


def parse_problem(line: str) -> tuple[str, dict[str, str]]:
    """Return the model's name and its inputs. Raises ModelInputError."""
    model_name, _, arguments = line.partition(" ")
    return model_name, parse_request(arguments)


@lru_cache(maxsize=256)
def build_own_model(line: str) -> Model:
    """Raises ModelInputError."""
    return build_model_from_user_input(*parse_problem(line))


def remove_answer(line: str) -> str:
    model_name, inputs = parse_problem(line)
    inputs.pop(ANSWER_KEY, None)
    return format_problem(model_name, inputs)


def iter_example_problems() -> Iterator[str]:
    """Yield a line for each model, and for each common query that it can answer."""
    problems = [
        (name, {spec.name: spec.example for spec in model_class.input_specs})
        for name, model_class in MODELS.items()
    ]
    for name, inputs in (*problems, parse_problem(_CONTINUOUS_EXAMPLE)):
        yield format_problem(name, inputs)
        for query in _COMMON_QUERIES:
            line = format_problem(name, inputs | {QUERY_KEY: query})
            with suppress(ModelInputError):
                build_own_model(line)
                yield line


def is_known_key(model_name: str, key: str) -> bool:
    model_class = get_model_class(model_name)
    if key.removeprefix(SECOND_GROUP_PREFIX) in model_class.list_input_names():
        return True
    question_keys = (spec.name for spec in list_question_specs(model_class))
    return key in (*question_keys, *LABEL_KEYS, QUERY_KEY, ANSWER_KEY)


def list_updates(model: Model) -> list[Model]:
    """Return the update of each group in `model`, without its questions."""
    return [group.update for group in model.groups] if isinstance(model, QueryModel) else [model]


def list_asked_names(model: Model) -> list[tuple[str, ...]]:
    """Return the names of the one or two values that answer each `ask`."""
    return model.answer_names if isinstance(model, QueryModel) else []


def list_answers(model: Model) -> list[Answer]:
    """Return the results of `model` in order, with the ends of each interval together."""
    answers: list[Answer] = []
    for name in model.get_result_names():
        previous_name = answers[-1].names[-1] if answers else ""
        if name.startswith("upper") and previous_name == name.replace("upper", "lower", 1):
            label = answers.pop().label.removeprefix("Lower end of the ")
            answers.append(Answer(label[:1].upper() + label[1:], (previous_name, name)))
        else:
            answers.append(Answer(model.get_label(name), (name,)))
    return answers


def is_table_relevant(model: Model) -> bool:
    """Return whether the result table helps: there is no query, or it shows what one is about."""
    if not (isinstance(model, QueryModel) and model.has_queries):
        return True
    update, *others = list_updates(model)
    if len(update.build_result_table()) <= 2:  # a header, and a prior that the problem states
        return False
    try:
        return bool(others) or isinstance(update.get_variable(Role.POSTERIOR), TableVariable)
    except ModelInputError:
        return False
