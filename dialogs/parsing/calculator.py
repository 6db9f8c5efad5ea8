"""The calculator, which accepts the grammar of answers, binomial terms and distribution calls."""

import re

from content.grammar.errors import ParseError
from content.quantity_types import QuantityType
from dialogs.parsing.normalization import normalize_text
from dialogs.parsing.types import (
    BinomialTerm,
    Calculation,
    NaturalLogExpression,
    ParseFailure,
)
lazy from content.grammar.arithmetic import to_binomial_parameters
lazy from content.grammar.expression_nodes import to_rational
lazy from dialogs.parsing.distribution_calls import (
    CallEvaluator,
    evaluate_arithmetic,
    format_value,
    validate_nouns,
)
lazy from dialogs.parsing.distribution_terms import evaluate_binomial_term
lazy from dialogs.parsing.english.calculator_phrases import (
    BINOMIAL_CALL,
    BINOMIAL_PHRASE,
    CALL_IN_PROBABILITY,
    QUERIES_BY_PHRASE,
    QUESTION_AFFIXES,
)
lazy from dialogs.parsing.english.number_words import replace_number_words


def evaluate_calculator_input(text: str) -> Calculation | ParseFailure:
    """Return the value of the calculation or distribution term in `text`, or why it has none."""
    try:
        # Normalization would reduce ≤ to <, which changes a binomial tail.
        text = normalize_text(text.replace("≤", "<=").replace("≥", ">=")).strip()
        text = QUESTION_AFFIXES.sub("", replace_number_words(text))
        if match := BINOMIAL_PHRASE.fullmatch(text) or BINOMIAL_CALL.fullmatch(text):
            binomial_term = _parse_binomial_term(match.groupdict(""))
            return Calculation(to_rational(evaluate_binomial_term(binomial_term)), binomial_term)
        if match := CALL_IN_PROBABILITY.fullmatch(text):
            text = match["call"]
        calls = CallEvaluator()
        arithmetic = calls.replace_calls(text)
        if len(calls.terms) == 1:
            (call,) = calls.terms
            if arithmetic.strip("()") == format_value(call.value).strip("()"):
                return Calculation(to_rational(call.value), call.term)
        value = to_rational(evaluate_arithmetic(arithmetic, QuantityType.REAL))
    except ParseError as error:
        return ParseFailure.from_error(error)
    if calls.terms:
        return Calculation(value, tuple(calls.terms))
    explicit_text, log_count = re.subn(r"\blog\b", "ln", text)
    return Calculation(value, NaturalLogExpression(explicit_text) if log_count else None)


def _parse_binomial_term(groups: dict[str, str]) -> BinomialTerm:
    validate_nouns(f"{groups.get('noun', '')} {groups.get('trial_noun', '')}".split())
    successes, trials, rate = to_binomial_parameters(
        evaluate_arithmetic(groups["successes"], QuantityType.COUNT),
        evaluate_arithmetic(groups["trials"].rstrip(","), QuantityType.COUNT),
        evaluate_arithmetic(groups["rate"], QuantityType.PROBABILITY),
    )
    comparison = QUERIES_BY_PHRASE[groups.get("prefix") or groups.get("suffix") or "exactly"]
    return BinomialTerm(comparison, successes, trials, rate)
