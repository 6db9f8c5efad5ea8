"""A model's inputs, which have one text form everywhere: `priors=0.5,0.5 k=3`.

Attempts and activity records store that line, and /solve takes it. The messages of
ModelInputError are shown to the person who wrote the inputs.
"""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence, Sized
from dataclasses import KW_ONLY, dataclass
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct

from content.errors import ModelInputError
from content.models.input_numbers import (
    reject_mixed_decimal_marks,
    reject_mixed_percentages,
    select_reading,
    split_list,
    split_rows,
)
from content.number_formatting import format_number, format_percent
from content.quantity_types import QuantityType

MAX_HYPOTHESES = 12
MAX_ROW_COUNT = 12
MAX_LIST_LENGTH = 1000
MAX_COUNT = 10**9
RANGE_SEPARATOR = re.compile(r"\s*(?:\.{2,3}|…)\s*")  # a phone may turn dots into an ellipsis
_MIN_MAGNITUDE, _MAX_MAGNITUDE = Fraction(1, 10**30), 10**15
# A list whose commas may have been meant as part of its numbers: "0,5,0,5" or "1/2,500,0.1".
_COMMA_IN_NUMBER = re.compile(r"(?<![\d.])0,[1-9]|\d,\d{3}(?![\d.])")
_LIST_COMMA_ADVICE = "In a list a comma separates the values: write 0.5 for 0,5 and 2500 for 2,500."
_FLAG_VALUES = frozendict(true=True, yes=True, false=False, no=False)


@dataclass(frozen=True)
class InputSpec:
    """One input of a model. /solve asks for a required input with `question` and `example`."""

    name: str
    question: str = ""
    example: str = ""
    _: KW_ONLY
    alternative: str = ""  # an optional input that may be given instead
    conflicts: tuple[str, ...] = ()  # the inputs that state the same thing in another way
    is_count: bool = False
    is_list: bool = False
    is_list_entry: bool = False
    accepts_formula: bool = False  # a list that may be a formula, a name or a range instead
    has_rows: bool = False  # a list that may have several rows, separated by semicolons
    has_probabilities: bool = False  # see `split_rows`


class StoryLabels(Struct, frozen=True, cache_hash=True, forbid_unknown_fields=True):
    """A story's words for its parts, used in steps and charts. The fields are lesson keys."""

    names: tuple[str, ...] = ()  # the hypotheses; each must fit "How many are ...?"
    things: str = ""  # the population, plural: "people"
    evidence: str = ""  # what was observed; must fit "How many ...?": "test positive"
    columns: tuple[str, ...] = ()  # headers for the evidence and its absence, in a table of counts
    unknown: str = ""  # the parameter being estimated: "mean delivery time"
    future: str = ""  # the future observation: "tomorrow's time", "the number of sales"
    groups: tuple[str, ...] = ()  # the two groups of a comparison: "poster A"
    actions: tuple[str, ...] = ()  # one for each row of `losses`: "cover them"
    currency: str = ""  # the sign shown before an amount of money: "£". Points have none.


@lru_cache(maxsize=512)
def make_slug(name: str) -> str:
    return re.sub(r"\W+", "_", name.casefold()).strip("_")


def make_value_name(prefix: str, hypothesis: str) -> str:
    """Return the name of one hypothesis's value, such as `posterior_poor`."""
    return f"{prefix}_{make_slug(hypothesis)}"


def is_formula(text: str) -> bool:
    """Return whether `text` has a letter, other than that of an exponent such as 1e-3."""
    return bool(re.search(r"[^\W\deE]|\b[eE]\b", text))


def serialize_inputs(inputs: Mapping[str, str]) -> str:
    return " ".join([f"{key}={value}" for key, value in inputs.items()])


def parse_inputs(line: str) -> dict[str, str]:
    """Split `line` into keys and values. Keys may be in any case, and values may have spaces."""
    leading_text, *tokens = re.split(r"(?<![\w-])([A-Za-z][\w-]*)\s*=", line)
    if leading_text.strip():
        raise ModelInputError("", "Write each input as key=value, such as k=3.")
    inputs: dict[str, str] = {}
    for raw_key, value in zip(tokens[::2], tokens[1::2], strict=True):
        key = raw_key.lower().replace("-", "_")
        if key in inputs:
            raise ModelInputError(key, f"{key} is given twice. Keep one.")
        inputs[key] = value.strip().rstrip(",;")
    return inputs


def reject_mixed_notation(inputs: Mapping[str, str], list_keys: Collection[str]) -> None:
    """Raise ModelInputError if one typed value's notation makes another's ambiguous.

    Lessons and stored attempts are exempt, because their text is generated from TOML values.
    """
    for key, text in inputs.items():
        if key in list_keys and "%" in text:
            reject_mixed_percentages(key, text)
    reject_mixed_decimal_marks({key: text for key, text in inputs.items() if key not in list_keys})


@lru_cache(maxsize=512)
def _parse_number(key: str, text: str, quantity_type: QuantityType) -> Fraction:
    value = select_reading(key, text, quantity_type).to_fraction()
    if value and not _MIN_MAGNITUDE <= abs(value) <= _MAX_MAGNITUDE:
        raise ModelInputError(key, f"{key} must be between 1e-30 and 1e15 in size.")
    return value


def _parse_count(key: str, text: str) -> int:
    value = _parse_number(key, text, QuantityType.COUNT)
    if value.denominator != 1 or not 0 <= value.numerator <= MAX_COUNT:
        raise ModelInputError(key, f"{key} must be a whole number from 0 to {MAX_COUNT:,}.")
    return value.numerator


def _parse_probabilities(key: str, entries: Sequence[str], advice: str = "") -> list[Fraction]:
    """Parse `entries`. If one is out of range, the error ends with `advice` or with its own."""
    values = [_parse_number(key, entry, QuantityType.PROBABILITY) for entry in entries]
    for entry, value in zip(entries, values, strict=True):
        if not 0 <= value <= 1:
            number = select_reading(key, entry, QuantityType.PROBABILITY)
            shown = number.to_plain_text() if number.is_percent else format_number(value)
            if not advice and 1 < value <= 100 and len(number.terms) == 1 and not number.is_percent:
                advice = f"For a percentage, write {shown}%."
                if len(entries) > 1:
                    # A sign on this value alone would leave a neighbouring 1 or 0.5 to be misread.
                    examples = ", ".join(f"{other.removesuffix('%')[:20]}%" for other in entries)
                    advice = f"For percentages, give every one its % sign: {examples}."
            raise ModelInputError(key, f"{key} must be from 0 to 1, not {shown}. {advice}".strip())
    return values


@lru_cache(maxsize=256)
def _parse_probability_list(key: str, text: str, count: int | None = None) -> tuple[Fraction, ...]:
    """Parse a list of probabilities, which must have `count` entries unless that is None."""
    entries = split_list(key, text)
    advice = _LIST_COMMA_ADVICE if _COMMA_IN_NUMBER.search(text) else ""
    if not 2 <= len(entries) <= MAX_HYPOTHESES:
        message = f"{key} needs 2 to {MAX_HYPOTHESES} values, separated by commas."
        raise ModelInputError(key, message)
    if count not in (None, len(entries)):
        message = f"{key} has {len(entries)} values, but there are {count} priors. {advice}"
        raise ModelInputError(key, message.strip())
    # With the right number of entries, no comma was inside a number.
    return tuple(_parse_probabilities(key, entries, "" if count else advice))


def _parse_numbers(key: str, entries: Sequence[str]) -> tuple[Fraction, ...]:
    return tuple(_parse_number(key, entry, QuantityType.REAL) for entry in entries)


def _check_list_length(key: str, length: int, expected_length: int | None) -> None:
    if expected_length not in (None, length):
        message = f"{key} needs {expected_length} values, one for each hypothesis, not {length}."
        raise ModelInputError(key, message)
    if length > MAX_LIST_LENGTH:
        raise ModelInputError(key, f"{key} can have up to {MAX_LIST_LENGTH:,} values.")


def _check_row_lengths(key: str, rows: Sequence[Sized], column_count: int | None) -> None:
    if len(rows) > MAX_ROW_COUNT or len(rows[0]) > MAX_HYPOTHESES:
        message = f"{key} can have up to {MAX_ROW_COUNT} rows of up to {MAX_HYPOTHESES} values."
        raise ModelInputError(key, message)
    expected_length = column_count or len(rows[0])
    for number, row in enumerate(rows, 1):
        if len(row) != expected_length:
            message = (
                f"Each row of {key} needs {expected_length} values, but row {number} has "
                f"{len(row)}. Put commas between values, and a semicolon between rows."
            )
            raise ModelInputError(key, message)


@lru_cache(maxsize=256)
def _parse_probability_rows(key: str, text: str, count: int) -> tuple[tuple[Fraction, ...], ...]:
    rows = split_rows(key, text, has_probabilities=True)
    if len(rows) == 1 or sum(map(len, rows)) == count:  # semicolons may also separate a flat list
        return (_parse_probability_list(key, text, count),)
    _check_row_lengths(key, rows, count)
    return tuple(tuple(_parse_probabilities(key, row)) for row in rows)


def is_total_near_one(probabilities: Sequence[Fraction]) -> bool:
    """Return whether rounding `probabilities` can explain how far their sum is from 1."""
    scales = (10**decimal_places for decimal_places in range(2, 9))
    scale = next((s for s in scales if all((p * s).is_integer() for p in probabilities)), 100)
    return abs(sum(probabilities, Fraction()) - 1) * 2 * scale < len(probabilities)


@lru_cache(maxsize=256)
def _parse_priors(text: str) -> tuple[Fraction, ...]:
    """Parse the priors, and normalize them if rounding explains why their sum is not 1."""
    priors = _parse_probability_list("priors", text)
    total = sum(priors, Fraction())
    if not is_total_near_one(priors):
        message = f"priors must add up to 1, but these add up to {format_number(total)}."
        raise ModelInputError("priors", message)
    return tuple(prior / total for prior in priors)


class InputReader:
    """Reads each input as the type that a model needs. Every method raises ModelInputError."""

    def __init__(self, inputs: Mapping[str, str], allowed_keys: Collection[str]) -> None:
        self._inputs = inputs
        self._bare_probabilities: dict[str, Fraction] = {}  # those read with no % sign
        for key in inputs:
            if key not in allowed_keys:
                message = f"{key[:40]} is not an input here. Use {', '.join(allowed_keys)}."
                raise ModelInputError(key, message)

    def __contains__(self, key: str) -> bool:
        return key in self._inputs

    def reject_conflicts(self, specs: Iterable[InputSpec]) -> None:
        for spec in specs:
            for other in spec.conflicts:
                if spec.name in self and other in self:
                    raise ModelInputError(other, f"Give either {spec.name} or {other}, not both.")

    def read_text(self, key: str) -> str:
        if not (text := self._inputs.get(key)):
            raise ModelInputError(key, f"{key} is missing. Give it a value.")
        return text

    def read_number(self, key: str) -> Fraction:
        return _parse_number(key, self.read_text(key), QuantityType.REAL)

    def read_positive(self, key: str) -> Fraction:
        if (value := self.read_number(key)) <= 0:
            raise ModelInputError(key, f"{key} must be above 0, not {format_number(value)}.")
        return value

    def read_non_negative(self, key: str) -> Fraction:
        if (value := self.read_number(key)) < 0:
            raise ModelInputError(key, f"{key} must be 0 or more, not {format_number(value)}.")
        return value

    def read_probability(self, key: str) -> Fraction:
        text = self.read_text(key)
        try:
            (value,) = _parse_probabilities(key, [text])
        except ModelInputError as error:
            raise ModelInputError(key, f"{error}{self._describe_bare_inputs(text)}") from None
        if text.replace(".", "").replace(",", "").isdecimal() and value:
            self._bare_probabilities[key] = value
        return value

    def read_count(self, key: str) -> int:
        return _parse_count(key, self.read_text(key))

    def read_counts(self, key: str) -> tuple[int, ...]:
        return tuple(_parse_count(key, entry) for entry in split_list(key, self.read_text(key)))

    def read_successes_and_trials(self, successes_key: str, trials_key: str) -> tuple[int, int]:
        k, n = self.read_count(successes_key), self.read_count(trials_key)
        if k > n:
            message = f"{successes_key} cannot be above {trials_key}: {k:,} of {n:,} is impossible."
            raise ModelInputError(successes_key, message)
        return k, n

    def read_priors(self) -> tuple[Fraction, ...]:
        return _parse_priors(self.read_text("priors"))

    def read_probabilities(self, key: str, count: int) -> tuple[Fraction, ...]:
        """Read one probability for each of `count` hypotheses."""
        return _parse_probability_list(key, self.read_text(key), count)

    def read_probability_rows(self, key: str, count: int) -> tuple[tuple[Fraction, ...], ...]:
        """Read one or more rows, each with a probability for each of `count` hypotheses."""
        return _parse_probability_rows(key, self.read_text(key), count)

    def read_numbers(self, key: str, count: int | None = None) -> tuple[Fraction, ...]:
        """Read a list of any numbers: one for each of `count` hypotheses, unless that is None."""
        entries = split_list(key, self.read_text(key))
        _check_list_length(key, len(entries), count)
        return _parse_numbers(key, entries)

    def read_rows(
        self, key: str, column_count: int | None = None
    ) -> tuple[tuple[Fraction, ...], ...]:
        """Read rows of any numbers. Each is `column_count` long, or as long as the first."""
        rows = split_rows(key, self.read_text(key))
        _check_row_lengths(key, rows, column_count)
        return tuple(_parse_numbers(key, row) for row in rows)

    def read_weights(self) -> tuple[Fraction, ...]:
        """Read priors at any scale."""
        weights = self.read_numbers("weights")
        if not 2 <= len(weights) <= MAX_HYPOTHESES:
            message = f"weights needs 2 to {MAX_HYPOTHESES} values, separated by commas."
            raise ModelInputError("weights", message)
        if min(weights) < 0 or not any(weights):
            message = "weights cannot be negative, and at least one must be above 0."
            raise ModelInputError("weights", message)
        return weights

    def read_flags(self, key: str, count: int) -> tuple[bool, ...]:
        """Read one flag for each of `count` hypotheses, or one for all. The default is false."""
        words = self._inputs.get(key, "false").lower().replace(" ", "").split(",")
        if len(words) not in (1, count) or not _FLAG_VALUES.keys() >= set(words):
            message = f"{key} must be true or false, once or for each of the priors."
            raise ModelInputError(key, message)
        return tuple(_FLAG_VALUES[word] for word in words) * (count // len(words))

    def _describe_bare_inputs(self, rejected_text: str) -> str:
        """Say how earlier inputs were read, if `rejected_text` is a percentage with no sign."""
        if not re.fullmatch(r"[\d.,]+", rejected_text):
            return ""
        return "".join(
            f" With no sign, {key} is {format_percent(value)}."
            for key, value in self._bare_probabilities.items()
        )
