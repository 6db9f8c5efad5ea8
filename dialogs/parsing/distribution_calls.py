"""Find the distribution calls in normalized text, and replace each with its value.

A call is one of R's functions, or a head and a query such as "gamma(3, 2) above 1". The grammar
of calculations reads the arguments, and then the text around the values.
"""

import math
import re
from collections.abc import Iterable
from decimal import Context
from fractions import Fraction

from content.grammar.errors import ParseError, ParseErrorCode
from content.number_formatting import UNDERFLOW
from content.quantity_types import QuantityType
from dialogs.parsing.distribution_arguments import evaluate_argument, parse_r_call, parse_variable
from dialogs.parsing.distribution_families import Domain
from dialogs.parsing.distribution_terms import estimate_term_cost, evaluate_distribution_term
from dialogs.parsing.english.calculator_phrases import (
    CALL_START,
    FAMILIES_BY_HEAD,
    FAMILIES_BY_R_SUFFIX,
    GRAMMAR_CALL,
    MARGIN_WORD,
    QUERIES_BY_PHRASE,
    QUERY_PHRASE,
    RANGE_WORD,
)
from dialogs.parsing.english.vocabulary import is_counted_noun
from dialogs.parsing.expressions import parse_expression
from dialogs.parsing.operator_disambiguation import disambiguate_operators
from dialogs.parsing.tokenizer import tokenize_text
from dialogs.parsing.types import DistributionTerm, EvaluatedTerm, Query, Variable

MAX_CALL_COUNT = 16
_MAX_ARGUMENT_LENGTH = 600  # of all the arguments in a message
_MAX_CHEAP_BITS = 2**19  # arithmetic on a tiny probability's denominator is slow
_MAX_DECIMAL_PLACES = 50
_DECIMAL_CONTEXT = Context(prec=_MAX_DECIMAL_PLACES)

_BRACKET = re.compile(r"[()]")
_OPERAND_START = re.compile(
    r" ?(?:[-+] ?)?(?:(?P<numeral>(?:\d+(?:[.,]\d+)*|\.\d+)(?:e[-+]?\d+)?(?:/\d+(?![.,]?\d))?"
    r"(?: ?%| ?per ?cent)?)|√[\d.]+|pi\b|(?P<function>[a-z]*\d{0,2}|√)(?=\())"
)
_OPERATOR = re.compile(r" ?(?:\*\*|[-+*/^·]|x(?![a-z]))")
_TRAILING_OPERATOR = re.compile(r"(?:[-+*/^·]|(?<![a-z])x) ?\Z")
_SIMPLE_NUMERAL = re.compile(r"-?(?:0|[1-9]\d{0,14})(?:\.\d{1,15})?")


def evaluate_arithmetic(text: str, quantity_type: QuantityType) -> Fraction:
    """Return the value of `text`, all of which must be one calculation without calls."""
    tokens = tokenize_text(text)
    disambiguate_operators(tokens, quantity_type, is_calculator_input=True)
    # The calculator cannot ask for confirmation.
    if any(token.is_guess for token in tokens):
        raise ParseError(ParseErrorCode.AMBIGUOUS_GROUPING)
    validate_nouns(word for token in tokens for word in token.skipped_words)
    return parse_expression(tokens, quantity_type).value


def validate_nouns(words: Iterable[str]) -> None:
    """Raise ParseError unless each of `words` names what is counted, as in "3 heads of 5"."""
    if not all(map(is_counted_noun, words)):
        raise ParseError(ParseErrorCode.UNKNOWN_SYMBOL)


def replace_calls_in_prose(text: str) -> str:
    """Replace the calls in an answer, except those that match `GRAMMAR_CALL`."""
    return CallEvaluator(is_prose=True).replace_calls(text)


class CallEvaluator:
    """Evaluates the calls of one message, within the limits on their number and length.

    Unless `is_prose` is true, a head without a query is an error.
    """

    def __init__(self, *, is_prose: bool = False) -> None:
        self.terms: list[EvaluatedTerm] = []
        self._is_prose = is_prose
        self._cost = self._argument_length = 0

    def replace_calls(self, text: str) -> str:
        """Return `text` with a numeral for each call. Raises ParseError if one is invalid."""
        if not CALL_START.search(text):
            return text
        scanner, pieces, position = _Scanner(text), [], 0
        for match in CALL_START.finditer(text):
            if match.start() < position or (
                self._is_prose and GRAMMAR_CALL.match(text, match.start())
            ):
                continue
            if not (parsed := self._parse_call(scanner, match)):
                continue
            term, end = parsed
            self._add_cost(estimate_term_cost(term) - 1)
            self.terms.append(EvaluatedTerm(term, evaluate_distribution_term(term)))
            if self.terms[-1].value.denominator.bit_length() > _MAX_CHEAP_BITS:
                self._cost = MAX_CALL_COUNT  # no further call is allowed
            numeral = self.format_call(text[match.start() : end], self.terms[-1])
            before = text[position : match.start()]
            # Without brackets, the numeral could join a neighbouring one.
            is_alone = not (before.rstrip()[-1:].isdigit() or text[end:].strip()[:1] not in "=\n")
            pieces += [before, numeral if is_alone and _is_bare(numeral) else f"({numeral})"]
            position = end
        return "".join([*pieces, text[position:]])

    def format_call(self, text: str, evaluated: EvaluatedTerm) -> str:
        """Return the numeral that replaces the call `text`."""
        return format_value(evaluated.value)

    def _parse_call(
        self, scanner: _Scanner, match: re.Match[str]
    ) -> tuple[DistributionTerm, int] | None:
        """Return the term that starts at `match` and its end, or None if there is none."""
        if not (end := scanner.find_bracket_end(match.end() - 1)):
            return None
        arguments = scanner.text[match.end() : end - 1]
        if match["prefix"]:
            self._add_cost(1, len(arguments))
            family = FAMILIES_BY_R_SUFFIX[match["suffix"]]
            return parse_r_call(match["prefix"], family, arguments, self._evaluate), end
        if not (phrase := QUERY_PHRASE.match(scanner.text, end)):
            # The grammar has functions named "binomial", of two counts or of three arguments.
            is_function = match["head"] == "binomial" and not re.fullmatch(
                r" ?\d+[,;] ?(?:0?\.\d+|[\d.]+%) ?", arguments
            )
            if self._is_prose or is_function:
                return None
            raise ParseError(ParseErrorCode.MISSING_QUERY)
        query, position = QUERIES_BY_PHRASE[phrase["phrase"]], phrase.end()
        other_head = CALL_START.match(scanner.text, position)
        is_comparison = query.is_comparison and other_head and other_head["head"]
        has_operand = query in {Query.MEAN, Query.SD} or scanner.find_operand_end(position)
        if self._is_prose and not (is_comparison or has_operand):
            return None
        self._add_cost(1)
        variable = self._parse_head(scanner, match)[0]
        other, texts = None, []
        if other_head and is_comparison:
            other, position = self._parse_head(scanner, other_head)
            if margin_word := MARGIN_WORD.match(scanner.text, position):
                position = scanner.find_last_argument_end(match.start(), margin_word.end())
                texts.append(scanner.text[margin_word.end() : position])
        elif query not in {Query.MEAN, Query.SD}:
            if query is Query.BETWEEN:
                lower_end = scanner.find_expression_end(position)
                if not (range_word := RANGE_WORD.match(scanner.text, lower_end)):
                    raise ParseError(ParseErrorCode.INVALID_SYNTAX)
                texts.append(scanner.text[position:lower_end])
                position = range_word.end()
            start, position = position, scanner.find_last_argument_end(match.start(), position)
            texts.append(scanner.text[start:position])
        self._add_cost(0, sum(map(len, texts)))
        domain = Domain.PROBABILITY if query is Query.QUANTILE else Domain.REAL
        values = tuple(evaluate_argument(text.strip(), domain, self._evaluate) for text in texts)
        return DistributionTerm(variable, query, values, other), position

    def _parse_head(self, scanner: _Scanner, match: re.Match[str]) -> tuple[Variable, int]:
        if not (end := scanner.find_bracket_end(match.end() - 1)):
            raise ParseError(ParseErrorCode.UNBALANCED_BRACKETS)
        arguments = scanner.text[match.end() : end - 1]
        self._add_cost(0, len(arguments))
        family = FAMILIES_BY_HEAD[re.sub("[- ]", "", match["head"])]
        return parse_variable(family, arguments, self._evaluate), end

    def _evaluate(self, text: str, quantity_type: QuantityType) -> float:
        if _SIMPLE_NUMERAL.fullmatch(text):
            return float(text) + 0.0  # the sum turns -0.0 into 0.0
        was_prose, self._is_prose = self._is_prose, False
        value = evaluate_arithmetic(self.replace_calls(text), quantity_type)
        self._is_prose = was_prose
        if value and not float(value):
            raise ParseError(ParseErrorCode.OVERFLOW)
        return float(value)

    def _add_cost(self, cost: int, argument_length: int = 0) -> None:
        self._cost += cost
        self._argument_length += argument_length
        if self._cost > MAX_CALL_COUNT or self._argument_length > _MAX_ARGUMENT_LENGTH:
            raise ParseError(ParseErrorCode.TOO_LONG)


class _Scanner:
    """Finds where the brackets and the calculations in `text` end."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._ends_by_bracket: dict[int, int] = {}
        open_indexes = []
        for bracket in _BRACKET.finditer(text):
            if bracket[0] == "(":
                open_indexes.append(bracket.start())
            elif open_indexes:
                self._ends_by_bracket[open_indexes.pop()] = bracket.end()

    def find_bracket_end(self, index: int) -> int | None:
        """Return the index after the bracket that closes the one at `index`."""
        return self._ends_by_bracket.get(index)

    def find_operand_end(self, start: int) -> int | None:
        """Return the end of the numeral, fraction, function call or brackets at `start`."""
        if not (match := _OPERAND_START.match(self.text, start)):
            return None
        return match.end() if match["function"] is None else self.find_bracket_end(match.end())

    def find_expression_end(self, start: int) -> int:
        if not (end := self.find_operand_end(start)):
            raise ParseError(ParseErrorCode.INVALID_SYNTAX)
        while (operator := _OPERATOR.match(self.text, end)) and (
            next_end := self.find_operand_end(operator.end())
        ):
            end = next_end
        return end

    def find_last_argument_end(self, term_start: int, start: int) -> int:
        """Return the end of the argument at `start`, which no bracket or word has to close.

        In a term on its own, that is a whole calculation. Before another call, it is one operand.
        """
        expression_end = self.find_expression_end(start)
        operand_end = self.find_operand_end(start) or expression_end
        if CALL_START.search(self.text, operand_end, expression_end):
            return operand_end
        is_operand = _TRAILING_OPERATOR.search(self.text, max(term_start - 3, 0), term_start)
        if is_operand and expression_end > operand_end:
            raise ParseError(ParseErrorCode.AMBIGUOUS_GROUPING)  # 1 - poisson(3) above 2 * 2
        return expression_end


def _is_bare(numeral: str) -> bool:
    return numeral.replace(".", "").isdecimal()


def format_value(value: Fraction) -> str:
    """Return text for the grammar that keeps the digits of `value`, and of its distance to 1."""
    if 10**_MAX_DECIMAL_PLACES % value.denominator == 0 and abs(value) < 10**15:
        decimal = _DECIMAL_CONTEXT.divide(value.numerator, value.denominator)
        # An integer in brackets could be read as a list marker, or as recurring digits.
        return f"{decimal:f}" if value.denominator > 1 else f"{decimal:f}.0"
    if value == 1 - UNDERFLOW:
        return "1.0"
    if 0.5 < value < 1:
        return f"1 - {format_value(1 - value)}"
    logarithm = math.log10(abs(value.numerator)) - math.log10(value.denominator)
    return f"{'-' if value < 0 else ''}{10 ** (logarithm % 1):.12f}*10^({math.floor(logarithm)}.0)"
