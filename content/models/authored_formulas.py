"""Parsing and evaluating a lesson author's formula, with errors that are worded for them."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from content.grammar.errors import ParseError, ParseErrorCode
from content.grammar.formulas import FormulaError, ParsedFormula, UnknownNameError, parse_formula
from content.number_formatting import Number
from content.suggestions import suggest_name

_MAX_MAGNITUDE = 10**200
_SIZE_CAUSE = "a value is too large, or too near 0"
_CAUSES = frozendict(
    {
        ParseErrorCode.DIVISION_BY_ZERO: "it divides by 0",
        ParseErrorCode.NOT_REAL: "it takes a root of a negative number",
        ParseErrorCode.NON_POSITIVE_LOGARITHM: "it takes the logarithm of 0 or less",
        ParseErrorCode.INVALID_COUNT: "choose and factorial need whole numbers from 0 up",
        ParseErrorCode.COUNT_EXCEEDS_TOTAL: "choose(n, k) has k above n",
    }
)


def parse_authored_formula(
    text: str, variable_names: Sequence[str], later_names: Sequence[str] = ()
) -> ParsedFormula:
    """Parse `text` as `parse_formula` does, and suggest a variable for an unknown name.

    `later_names` are parsed as variables too, but are never suggested.
    """
    if not text.strip():
        raise FormulaError("it is empty. Write its formula.")
    try:
        return parse_formula(text, [*variable_names, *later_names])
    except UnknownNameError as error:
        advice = suggest_name(error.name, variable_names)
        raise FormulaError(
            f"{error.name} is not an input, a step or a function. {advice}"
        ) from None


def evaluate_formula(formula: ParsedFormula, values: Mapping[str, Number]) -> Fraction:
    """Return the value of `formula`. Raises FormulaError if it has none that can be displayed."""
    try:
        value = formula.evaluate({name: Fraction(values[name]) for name in formula.variable_names})
    except ParseError as error:
        cause = _CAUSES.get(error.code, _SIZE_CAUSE)
    except OverflowError, ValueError:  # one of `values` is infinite or NaN
        cause = _SIZE_CAUSE
    else:
        if not value or Fraction(1, _MAX_MAGNITUDE) <= abs(value) <= _MAX_MAGNITUDE:
            return value
        cause = _SIZE_CAUSE
    raise FormulaError(f"with these numbers it has no value, because {cause}.")
