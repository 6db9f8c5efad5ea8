"""Replace the distribution calls in working with numerals, and remember which call each one is."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple, override

from msgspec.structs import replace

from content.grammar.errors import ParseError, ParseErrorCode
from dialogs.parsing.distribution_calls import CallEvaluator
from dialogs.parsing.distribution_terms import estimate_term_cost, evaluate_distribution_term
from dialogs.parsing.types import DistributionTerm, EvaluatedTerm

_MIN_DECIMAL_PLACES = 30
_MIN_MAGNITUDE = 1e-90
_MAX_EXACT_BITS = 1000  # a longer fraction is slow to format


class Call(NamedTuple):
    """A distribution call in a learner's calculation."""

    text: str  # normalized
    term: DistributionTerm
    value: float

    @property
    def arguments(self) -> tuple[float, ...]:
        """The parameters of each distribution, and then the bounds."""
        term = self.term
        other_parameters = term.other.parameters if term.other else ()
        return *term.variable.parameters, *other_parameters, *term.arguments

    def evaluate(self, arguments: tuple[float, ...]) -> float:
        """Return the value with other `arguments`. Raises ParseError if they are invalid."""
        return self.value if arguments == self.arguments else _reevaluate(self.term, arguments)


class CallRecorder(CallEvaluator):
    """Gives each call of one message a numeral of its own."""

    def __init__(self) -> None:
        super().__init__(is_prose=True)
        self.calls_by_numeral: dict[str, Call] = {}

    @override
    def format_call(self, text: str, evaluated: EvaluatedTerm) -> str:
        value = evaluated.value
        if value and abs(float(value)) < _MIN_MAGNITUDE:
            return super().format_call(text, evaluated)
        if value.denominator.bit_length() > _MAX_EXACT_BITS:
            value = Fraction(float(value))
        # The number of places tells apart two calls that have the same value.
        numeral = f"{value:.{_MIN_DECIMAL_PLACES + len(self.calls_by_numeral)}e}"
        self.calls_by_numeral[numeral.lstrip("-")] = Call(text, evaluated.term, float(numeral))
        return numeral


@lru_cache(maxsize=128)  # each part of the exercise traces the same calls
def _reevaluate(term: DistributionTerm, arguments: tuple[float, ...]) -> float:
    values = iter(arguments)
    variable, other = (
        each and replace(each, parameters=tuple(next(values) for _ in each.parameters))
        for each in (term.variable, term.other)
    )
    changed = replace(term, variable=variable, other=other, arguments=tuple(values))
    if estimate_term_cost(changed) > estimate_term_cost(term):
        raise ParseError(ParseErrorCode.TOO_LONG)
    return float(evaluate_distribution_term(changed))
