"""Join the calculations of a learner's working into labelled chains of equations."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from itertools import dropwhile

from msgspec.structs import replace

from content.grammar.errors import ParseError, ParseErrorCode
from content.grammar.tokens import BASIC_OPERATOR_KINDS, OPERAND_START_KINDS, Token, TokenKind
from content.quantity_types import QuantityType
from dialogs.parsing.english.number_words import replace_number_words
from dialogs.parsing.english.working_words import (
    BOUND_WORDS,
    CONJUNCTIONS,
    EQUATING_VERBS,
    FUNCTION_WORDS,
    RETRACTIONS,
)
from dialogs.parsing.expressions import parse_expression
from dialogs.parsing.normalization import normalize_text
from dialogs.parsing.statements.calls import Call, CallRecorder
from dialogs.parsing.statements.notation import (
    expand_distributions,
    is_distribution_last,
    protect_names,
    rewrite_notation,
)
from dialogs.parsing.statements.runs import RunReader
from dialogs.parsing.statements.scanner import scan_tokens
from dialogs.parsing.tokenizer import MAX_TOKEN_COUNT
from dialogs.parsing.types import ParameterError, ParsedNumber
lazy from dialogs.parsing.english.quantity_phrases import rewrite_money, rewrite_odds

_SEPARATOR_KINDS = frozenset(
    {TokenKind.SENTENCE_END, TokenKind.CLAUSE_SEPARATOR, TokenKind.PLUS_MINUS}
)
_SIGN_KINDS = (TokenKind.PLUS, TokenKind.MINUS)
_EQUATING_TEXTS = EQUATING_VERBS | {"=", "so"}
_MAX_LABEL_WORDS = 6
_MAX_SIDE_COUNT = 80
_FORMULA_NUMERALS = ("1", "2", "100")  # a formula in symbols may have these


@dataclass(slots=True, eq=False)
class Side:
    """One side of an equation, or a number or calculation on its own."""

    number: ParsedNumber
    text: str  # normalized
    line_number: int  # counted from 1
    has_names: bool = False  # names from earlier statements stand for some of its numbers
    is_odds: bool = False  # written as a:b
    follows_prose: bool = False  # words separate it from the side that it is equated with
    calls: Sequence[Call] = ()  # in `number`, each is a numeral

    @property
    def is_numeral(self) -> bool:
        return self.number.decimal_places is not None


@dataclass(slots=True)
class Statement:
    """Sides that the writer says are equal. A side in symbols alone is left out."""

    sides: list[Side]
    label: str = ""  # the words before it in its clause, or else those after it
    # It is equated with a calculation that cannot be checked, as in "0.6 * 0.08 / y = 0.75".
    has_undefined_name: bool = False


@dataclass(slots=True, eq=False)
class Working:
    """The statements of one message, in order."""

    statements: list[Statement] = field(default_factory=list)
    text: str = ""  # normalized
    words: list[str] = field(default_factory=list)  # all of its prose
    closing_words: list[str] = field(default_factory=list)  # of the clauses after its last number
    # Whether its conclusion may be a calculation that is malformed or undefined.
    is_unreadable: bool = False
    # Why a calculation that is said to equal a number has no value.
    equation_error: ParseErrorCode | None = None
    has_algebra: bool = False  # whether a clause in symbols precedes its last statement
    has_bound: bool = False  # whether a label ends in one, as in "chance above 36 = 0.115"
    has_distribution: bool = False  # in a notation such as Beta(a, b)
    ends_with_distribution: bool = False


@lru_cache(maxsize=1)  # one message is checked several times
def parse_working(
    text: str,
    *,
    has_odds: bool = False,
    has_money: bool = False,
    retractions: Set[str] = RETRACTIONS,
) -> Working:
    """Return the statements in `text`. It has none if `text` exceeds a limit of the parser.

    If the problem `has_odds` or `has_money`, "3 to 1" or "45p" is one number. Each of the
    words in `retractions` withdraws the statement before it.
    """
    try:
        text = protect_names(text)
        text = rewrite_money(text) if has_money else text
        lines = map(_replace_number_words, normalize_text(text).split("\n"))
        recorder = CallRecorder()
        text = rewrite_notation(recorder.replace_calls("\n".join(lines)))
        text = rewrite_odds(text) if has_odds else text
        expanded = expand_distributions(text)
        builder = _ChainBuilder(recorder.calls_by_numeral, retractions)
        working = builder.build(scan_tokens(expanded), has_odds=has_odds)
    except ParameterError:
        return Working()  # the parser of answers reports it, with the names of the parameters
    except ParseError as error:
        return Working(equation_error=error.code if "=" in text else None)
    working.text = text
    working.has_distribution = expanded != text
    working.ends_with_distribution = working.has_distribution and is_distribution_last(text)
    return working


def _replace_number_words(line: str) -> str:
    try:
        return replace_number_words(line)
    except ParseError:
        return line


class _ChainBuilder:
    """The state of one pass over the tokens of a message."""

    def __init__(self, calls_by_numeral: Mapping[str, Call], retractions: Set[str]) -> None:
        self._calls_by_numeral, self._retractions = calls_by_numeral, retractions
        self._working = Working()
        self._values_by_name: dict[str, Fraction] = {}
        self._prose: list[Token] = []  # since the last side
        self._name = ""  # of the last statement
        # The error of the last run since that side, and the index in `_prose` that follows the run.
        self._failed_run: tuple[ParseErrorCode, int] | None = None
        # The index in `_prose` that follows the last run with both numbers and an undefined name.
        self._undefined_run_end: int | None = None
        self._side_count = self._operand_count = 0

    def build(self, tokens: list[Token], *, has_odds: bool) -> Working:
        for item in RunReader(tokens, self._values_by_name, has_odds=has_odds):
            if isinstance(item, Token):
                self._prose.append(item)
            elif side := self._parse_side(item):
                self._add_side(side)
            else:  # a formula in symbols
                self._prose.append(Token(TokenKind.FORMULA_OPERATOR, ""))
        self._add_trailing_label()
        clauses = _split_clauses(self._prose)[1:]
        self._working.closing_words = [word for clause in clauses for word in _list_words(clause)]
        self._working.words = [token.text for token in tokens if token.kind is TokenKind.WORD]
        return self._working

    def _parse_side(self, run: list[Token]) -> Side | None:
        self._side_count += 1
        self._operand_count += len(run)
        if self._side_count > _MAX_SIDE_COUNT or self._operand_count > MAX_TOKEN_COUNT:
            raise ParseError(ParseErrorCode.TOO_LONG)
        tokens: list[Token] = []
        is_continued = run[0].kind in (TokenKind.PLUS, TokenKind.TIMES, TokenKind.DIVIDE)
        if is_continued and (statements := self._working.statements):
            tokens += _to_tokens(_get_value(statements[-1].sides[-1]))
        has_names = bool(tokens)
        for token in run:
            if token.kind is not TokenKind.WORD:
                tokens.append(token)
            elif token.text in self._values_by_name:
                tokens += _to_tokens(self._values_by_name[token.text])
                has_names = True
            else:
                if any(t.kind is TokenKind.NUMBER and t.text not in _FORMULA_NUMERALS for t in run):
                    self._undefined_run_end = len(self._prose) + 1
                return None
        if not any(token.kind in OPERAND_START_KINDS for token in tokens):
            return None
        line_number = max(token.line_number for token in run)
        try:
            number = parse_expression(tokens, QuantityType.REAL).to_parsed_number()
        except ParseError as error:
            self._working.is_unreadable = True
            self._failed_run = (error.code, len(self._prose) + 1)
            return None
        text = "".join([f" {t.text}" if t.has_leading_space else t.text for t in run]).lstrip()
        side = Side(number, text, line_number, has_names, ":" in text)
        for token in run:
            if call := self._calls_by_numeral.get(token.text):
                numeral = f"-{token.text}" if call.value < 0 else token.text
                side.text = side.text.replace(f"({numeral})", call.text)
                side.calls = (*side.calls, call)
                side.number = replace(number, decimal_places=None, is_expression=True)
        return side

    def _maybe_pop_label_number(self, side: Side) -> list[str]:
        """Remove the last statement if it is a number in the label of `side`; return its words.

        Such labels are "SDs from the mean to 600:" and "chance of exactly 2 =".
        """
        statements, prose = self._working.statements, self._prose
        if not (statements and prose) or len(statements[-1].sides) > 1:
            return []
        previous, words = statements[-1].sides[0], statements[-1].label.split()
        is_one_clause = all(token.kind not in _SEPARATOR_KINDS for token in prose)
        if previous.number.is_expression or not (words and is_one_clause):
            return []
        is_bound = words[-1] in BOUND_WORDS and len(prose) == 1
        if is_bound and prose[0].text == "=" and side.is_numeral and previous.is_numeral:
            self._working.has_bound = True
        elif not (prose[-1].kind is TokenKind.COLON and side.number.is_expression):
            return []
        statements.pop()
        self._values_by_name.pop(self._name, None)
        return words

    def _add_side(self, side: Side) -> None:
        statements = self._working.statements
        if not self._failed_run and _is_equals_sign(self._prose):
            # A dash, or a test's result, is no operator.
            self._prose = list(dropwhile(lambda token: token.kind in _SIGN_KINDS, self._prose))
        if not self._working.equation_error:
            self._working.equation_error = self._find_equation_error(side)
        run_end, self._failed_run, self._undefined_run_end = self._undefined_run_end, None, None
        label_words = self._maybe_pop_label_number(side)
        if statements and not label_words and _is_equated(statements[-1], self._prose, side):
            words = _list_words(self._prose)
            side.follows_prose = "of" in words or not FUNCTION_WORDS.issuperset(words)
            statements[-1].sides.append(side)
        else:
            if statements and any(token.text in self._retractions for token in self._prose):
                statements.pop()
            elif not label_words:
                self._add_trailing_label()
            # A result that follows other statements stands without its calculation.
            self._working.is_unreadable &= not statements
            words = label_words + _find_leading_label(self._prose, is_first=not statements)
            clauses = _split_clauses(self._prose)[:-1]
            kinds = {token.kind for clause in clauses for token in clause}
            self._working.has_algebra = TokenKind.FORMULA_OPERATOR in kinds
            statements.append(Statement([side], " ".join(words[-_MAX_LABEL_WORDS:])))
            if run_end is not None and side.is_numeral:
                statements[-1].has_undefined_name = _is_equals_sign(self._prose[run_end:])
            self._name = " ".join(word for word in words if word not in FUNCTION_WORDS)
        if self._name:
            self._values_by_name[self._name] = _get_value(side)
        self._prose = []

    def _find_equation_error(self, side: Side) -> ParseErrorCode | None:
        """Return the error of the calculation that `_prose` equates with `side`."""
        prose, statements = self._prose, self._working.statements
        if self._failed_run:
            code, prose_index = self._failed_run
            return code if _is_equals_sign(prose[prose_index:]) else None
        if not (statements and prose and prose[0].is_arithmetic):
            return None
        if len(prose) == 1:  # two operators in a row, as in "0.6 */ 0.08"
            is_malformed = prose[0].kind in BASIC_OPERATOR_KINDS and side.text[0] in "+*/"
        else:
            is_malformed = statements[-1].sides[-1].number.is_expression and _is_equals_sign(prose)
        if not is_malformed:
            return None
        is_bracket = bool(prose[0].depth_change)
        return ParseErrorCode.UNBALANCED_BRACKETS if is_bracket else ParseErrorCode.INVALID_SYNTAX

    def _add_trailing_label(self) -> None:
        """Label the last statement with the words after it, unless it has a label."""
        statements = self._working.statements
        if statements and FUNCTION_WORDS.issuperset(statements[-1].label.split()):
            clauses = _split_clauses(self._prose)
            if len(clauses) > 1 or not _ends_as_label(clauses[0]):
                words = [statements[-1].label, *_list_words(clauses[0])[:_MAX_LABEL_WORDS]]
                statements[-1].label = " ".join(words).strip()


def _get_value(side: Side) -> Fraction:
    return Fraction(side.number.value.p, side.number.value.q)


def _to_tokens(value: Fraction) -> list[Token]:
    """Return `value` as a bracketed numeral, so that a name's size does not grow with each use."""
    sign = [Token(TokenKind.MINUS, "-")] if value < 0 else []
    numeral = Token(TokenKind.NUMBER, f"{float(abs(value)):.12g}")
    return [Token(TokenKind.OPEN_BRACKET, "("), *sign, numeral, Token(TokenKind.CLOSE_BRACKET, ")")]


def _list_words(tokens: Sequence[Token]) -> list[str]:
    return [token.text for token in tokens if token.kind is TokenKind.WORD]


def _ends_as_label(clause: Sequence[Token]) -> bool:
    """Return whether `clause` names the number after it, as "total =" and "the total is" do."""
    has_sign = any(token.kind in (TokenKind.RELATION, TokenKind.COLON) for token in clause[1:])
    return has_sign or (bool(clause) and clause[-1].text in EQUATING_VERBS)


def _split_clauses(prose: Sequence[Token]) -> list[list[Token]]:
    clauses: list[list[Token]] = [[]]
    for token in prose:
        # "women and anxious: 48" is one label, but "48 women and 16 men" has two.
        is_conjunction = token.text in CONJUNCTIONS and (token.text != "and" or len(clauses) == 1)
        if token.kind in _SEPARATOR_KINDS or is_conjunction:
            clauses.append([])
        else:
            clauses[-1].append(token)
    return clauses


def _find_leading_label(prose: Sequence[Token], *, is_first: bool) -> list[str]:
    """Return the words that name the statement after `prose`."""
    clauses = _split_clauses(prose)
    clause = clauses[-1]
    if not clause and len(clauses) > 1 and prose[-1].text == "\n":
        is_own_line = len(clauses) > 2 or is_first
        clause = clauses[-2] if is_own_line else []  # a heading
    relations = (index for index, token in enumerate(clause) if index and token.text == "=")
    clause = clause[: next(relations, len(clause))]
    if any(token.kind is TokenKind.FORMULA_OPERATOR for token in clause):
        return []
    return _list_words(clause)


def _is_equals_sign(prose: Sequence[Token]) -> bool:
    """Return whether `prose` only equates the runs around it. It may have unmatched operators."""
    texts = {"=" if t.kind is TokenKind.RELATION else t.text for t in prose if not t.is_arithmetic}
    return texts - {"=", ","} <= FUNCTION_WORDS and not texts.isdisjoint(_EQUATING_TEXTS)


def _is_equated(statement: Statement, prose: Sequence[Token], side: Side) -> bool:
    """Return whether `prose` says that `side` equals the last side of `statement`."""
    relations = [index for index, token in enumerate(prose) if token.kind is TokenKind.RELATION]
    words = _list_words(prose)
    is_one_clause = all(t.kind not in _SEPARATOR_KINDS or t.text == "," for t in prose)
    is_result = side.is_numeral and not statement.sides[-1].is_numeral and is_one_clause
    if not relations:
        verbs = [index for index, word in enumerate(words) if word in EQUATING_VERBS]
        # A unit may precede the verb: "8% of 600 women is 48".
        has_unit = bool(verbs) and "and" not in words and all(t.text != "," for t in prose)
        named_words = words[verbs[0] :] if has_unit and len(statement.sides) == 1 else words
        is_plain = FUNCTION_WORDS.issuperset(named_words) and "so" not in words
        has_formula = any(token.kind is TokenKind.FORMULA_OPERATOR for token in prose)
        return is_result and bool(verbs) and is_plain and not has_formula
    before, after = prose[: relations[0]], prose[relations[-1] + 1 :]
    if not is_one_clause or not FUNCTION_WORDS.issuperset(token.text for token in after):
        return False
    is_arrow = prose[relations[0]].text.endswith((">", "→"))
    if not before and not is_arrow:
        return True
    is_unit = all(t.kind in (TokenKind.WORD, TokenKind.PROSE_BRACKET) for t in before)
    is_first_result = is_result and len(statement.sides) == 1 and len(relations) == 1
    return is_first_result and is_unit and CONJUNCTIONS.isdisjoint(words)
