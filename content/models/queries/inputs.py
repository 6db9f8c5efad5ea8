"""The inputs of a problem as a whole: its second group, its queries and their bounds."""

import re
from collections.abc import Mapping, Sequence

from content.errors import ModelInputError
from content.models.base import Model
from content.models.inputs import InputReader, InputSpec, parse_inputs
from content.models.queries.stakes import (
    COST_DESCRIPTIONS,
    DECISION_SPECS,
    STAKES_KEYS,
    strip_currency,
)
from content.models.queries.syntax import QUERY_KEY, split_outside_brackets
from content.number_formatting import Number

ANSWER_KEY = "answer"
SECOND_GROUP_PREFIX = "vs_"
MAX_QUERY_COUNT = 8
# Numbers that a query can name, so that a lesson can vary them.
BOUND_SPECS = tuple(map(InputSpec, ("threshold", "low", "high", "level")))

_QUERY_SEPARATOR = ";"
_ASK = re.compile(rf"(?<![\w-]){QUERY_KEY}\s*=\s*", re.IGNORECASE)
_ANSWER = re.compile(rf"(?<![\w-]){ANSWER_KEY}\s*=\s*", re.IGNORECASE)
_VERSUS = re.compile(r"(?<!\S)(?:vs\.?|versus)(?!\S)", re.IGNORECASE)
_NEXT_KEY = re.compile(r"\s+(?:[A-Za-z][\w-]*\s*=|(?:vs\.?|versus)(?!\S))", re.IGNORECASE)


def parse_request(line: str) -> dict[str, str]:
    """Split a line of /solve into inputs. Raises ModelInputError.

    Keys after `vs` get SECOND_GROUP_PREFIX, and every `ask` is joined under one key. The `answer`
    may be working with equals signs, so it runs to the next `ask`, or else to the end.
    """
    line, *answers = _ANSWER.split(line, maxsplit=1)
    extras = {}
    if answers:
        extras[ANSWER_KEY], *later_queries = map(str.strip, _ASK.split(answers[0]))
        line += "".join(f" {QUERY_KEY}={query}" for query in later_queries)
    line, *segments = _ASK.split(line)
    queries = []
    for segment in segments:
        end = _find_query_end(segment)
        queries.append(segment[:end].strip().rstrip(",;"))
        line += f" {segment[end:]}"
    if queries:
        extras[QUERY_KEY] = _QUERY_SEPARATOR.join(queries)
    first, *others = map(parse_inputs, _VERSUS.split(line))
    if len(others) > 1:
        raise ModelInputError("", "Only two groups can be compared. Use vs once.")
    if others and not others[0]:
        raise ModelInputError("", "After vs, give the second group's inputs, as in vs k=3 n=10.")
    second = {SECOND_GROUP_PREFIX + key: text for inputs in others for key, text in inputs.items()}
    return first | second | extras


def _find_query_end(text: str) -> int:
    """Return the index in `text` of the first key that is outside brackets."""
    for match in _NEXT_KEY.finditer(text):
        start = text[: match.start()]
        if start.count("(") + start.count("[") <= start.count(")") + start.count("]"):
            return match.start()
    return len(text)


def split_queries(text: str) -> tuple[str, ...]:
    """Return the queries in the value of QUERY_KEY. Raises ModelInputError."""
    queries = [
        query
        for part in text.split(_QUERY_SEPARATOR)
        for query in split_outside_brackets(part, ",") or [part]
    ]
    if not all(queries):
        message = "ask needs a question, such as ask=mean(x) or ask=P(x>0.5)."
        raise ModelInputError(QUERY_KEY, message)
    if len(queries) > MAX_QUERY_COUNT:
        raise ModelInputError(QUERY_KEY, f"Ask up to {MAX_QUERY_COUNT} questions at a time.")
    return tuple(queries)


def list_question_specs(model_class: type[Model]) -> list[InputSpec]:
    """Return the specs of the inputs that questions read, unless the update itself has them."""
    own_names = model_class.list_input_names()
    return [spec for spec in (*BOUND_SPECS, *DECISION_SPECS) if spec.name not in own_names]


def read_question_inputs(inputs: Mapping[str, str]) -> dict[str, Number]:
    """Return the single numbers in `inputs`, which are those of `list_question_specs`."""
    reader = InputReader(strip_currency(inputs), list(inputs))
    return {
        key: reader.read_positive(key) if key in COST_DESCRIPTIONS else reader.read_number(key)
        for key in inputs
        if key not in STAKES_KEYS
    }


def split_groups(model_class: type[Model], inputs: Mapping[str, str]) -> Sequence[dict[str, str]]:
    """Return each group's inputs. The second keeps those of the first that it does not replace."""
    first: dict[str, str] = {}
    second: dict[str, str] = {}
    for key, text in inputs.items():
        own_key = key.removeprefix(SECOND_GROUP_PREFIX)
        (first if own_key == key else second)[own_key] = text
    if not second:
        return [first]

    def is_replaced(key: str) -> bool:
        return any(
            other in model_class.get_input_spec(one).conflicts
            or other == model_class.get_input_spec(one).alternative
            for own_key in second
            for one, other in ((key, own_key), (own_key, key))
        )

    return [first, {key: text for key, text in first.items() if not is_replaced(key)} | second]
