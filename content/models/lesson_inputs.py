"""Converting the TOML values of a lesson's `given` and `vary` to a model's text inputs."""

import re
from decimal import Decimal

from content.errors import ModelInputError
from content.grammar.formulas import FormulaError, remove_formula_spaces
from content.models.input_numbers import list_readings, select_reading, split_list, split_rows
from content.models.inputs import RANGE_SEPARATOR, InputSpec, is_formula
from content.quantity_types import QuantityType

_MAX_EXPONENT = 40
_DIVISION_WORDS = re.compile(r"[A-Za-z]{2}[A-Za-z ]*")  # as in "1 in 100"
_SPACE_IN_NUMERAL = re.compile(r"\d [\d.,]|[.,] \d")


def serialize_toml_value(key: str, value: object) -> str:
    """Return the scalar `value` as a person would type it."""
    match value:
        case bool():
            return str(value).lower()
        case int() | Decimal() if (
            Decimal(value).is_finite() and abs(Decimal(value).adjusted()) < _MAX_EXPONENT
        ):
            return f"{Decimal(value):f}"
        case str():
            return value.strip()
    raise ModelInputError(key, f"{key} must be one ordinary number, or text in quotes.")


def serialize_input(spec: InputSpec, value: object) -> str:
    """Return `value` as text with no spaces, because spaces separate a line of inputs."""
    if not re.fullmatch(r"\w+", spec.name):
        message = "A key is one word, with _ in place of spaces. Rename it."
        raise ModelInputError(spec.name, message)
    if spec.accepts_formula and isinstance(value, str):
        if RANGE_SEPARATOR.search(value):
            return "..".join(_serialize_scalar(spec, end) for end in RANGE_SEPARATOR.split(value))
        if is_formula(value):
            try:
                return remove_formula_spaces(value)
            except FormulaError as error:
                raise ModelInputError(spec.name, f"In {spec.name}: {error}") from None
    if spec.has_rows and isinstance(value, str):
        value = split_rows(spec.name, value, has_probabilities=spec.has_probabilities)
    if spec.has_rows and isinstance(value, list) and all(isinstance(row, list) for row in value):
        return ";".join(",".join(_serialize_scalar(spec, entry) for entry in row) for row in value)
    if spec.is_list and isinstance(value, list | str):
        entries = split_list(spec.name, value) if isinstance(value, str) else value
        return ",".join(_serialize_scalar(spec, entry) for entry in entries)
    return _serialize_scalar(spec, value)


def parse_decimal(text: str, key: str = "") -> Decimal | None:
    """Return the value of a decimal or a percentage, or None if `text` is neither.

    Raises ModelInputError for the input `key` if `text` is ambiguous.
    """
    if not list_readings(text):
        return None
    terms, is_percent = select_reading(key, text, QuantityType.REAL)
    if len(terms) > 1:
        return None
    return terms[0].to_decimal().scaleb(-2).normalize() if is_percent else terms[0].to_decimal()


def _serialize_scalar(spec: InputSpec, value: object) -> str:
    """Return `value` as written where possible, because `Item.fingerprint` hashes the result."""
    text = " ".join(serialize_toml_value(spec.name, value).split())
    is_in_list = spec.is_list or spec.is_list_entry
    readings = list_readings(text)
    # The model knows the type of any other input, so it chooses between two readings.
    if len(readings) == 1 or (readings and (is_in_list or spec.is_count)):
        number = select_reading(spec.name, text, _get_quantity_type(spec))
        if number.is_grouped or _DIVISION_WORDS.search(text):
            return number.to_plain_text()
    elif readings:
        return _DIVISION_WORDS.sub("/", text).replace(" ", "")
    elif _SPACE_IN_NUMERAL.search(text) or (is_in_list and re.search(r"\d,\d", text)):
        message = f"“{text[:40]}” is not one number. Write it with no spaces or commas."
        raise ModelInputError(spec.name, message)
    # In a list, a decimal comma would split the entry.
    return text.replace(" ", "").replace(",", "." if is_in_list else ",")


def _get_quantity_type(spec: InputSpec) -> QuantityType:
    if spec.is_count:
        return QuantityType.COUNT
    return QuantityType.PROBABILITY if spec.is_list or spec.is_list_entry else QuantityType.REAL
