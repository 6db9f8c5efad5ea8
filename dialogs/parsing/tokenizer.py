"""Split a message into numerals, operators, words and punctuation."""

import re

from content.grammar.errors import ParseError, ParseErrorCode
from content.grammar.parser import MULTIPLE_ARGUMENT_FUNCTIONS
from content.grammar.tokens import VALUE_KINDS, Token, TokenKind, get_kinds
from content.quantity_types import QuantityType
from dialogs.parsing.english.number_words import replace_number_words
from dialogs.parsing.english.token_patterns import (
    EXPONENTS_BY_WORD,
    TOKEN_PATTERNS,
    WORDS_BY_ORDINAL,
)
from dialogs.parsing.english.vocabulary import (
    FILLERS,
    NOUNS,
    UNITS,
    correct_spelling,
    replace_phrases,
)
from dialogs.parsing.normalization import normalize_text
lazy from dialogs.parsing.english.quantity_phrases import (
    rewrite_minor_amounts,
    rewrite_money,
    rewrite_odds_answer,
)

MAX_TOKEN_COUNT = 500
MAX_BRACKET_DEPTH = 30
# A power is the slowest operation to evaluate. Only a tower of powers can exceed this count.
MAX_POWER_COUNT = MAX_TOKEN_COUNT // 4

_TOKEN = re.compile(" *(?:" + "|".join(f"({pattern})" for _, pattern in TOKEN_PATTERNS) + ")")
_KINDS_BY_GROUP = frozendict(enumerate((kind for kind, _ in TOKEN_PATTERNS), start=1))
# "(a)", "a)", "a." or "1." before an item of a list.
_LIST_MARKER = re.compile(
    r" *(?:\((?P<bracketed>[1-9a-e]|ii?)\)(?= )|([1-9a-e]|ii?)\)(?! ?[*/^+])"
    r"|([a-e])\.(?= [\d.])|(?P<digit>[1-9])(?:[.:]|(?= = )| -(?= .*\n ?2 -))(?= (?:[a-z]"
    r"|= )?(?:[a-z]|\d*[.,/]\d|\d+ ?%)))"
)
_BREAK_KINDS = frozenset({TokenKind.SENTENCE_END, TokenKind.CLAUSE_SEPARATOR})
_KINDS_BEFORE_LIST_MARKER = _BREAK_KINDS | {
    TokenKind.NUMBER,
    TokenKind.PERCENT,
    TokenKind.WORD,
    TokenKind.COLON,
}
_GROUPED_DECIMAL = re.compile(r"[1-9]\d{0,2}(?:(?:,\d{3})+\.|(?:\.\d{3})+,)\d+")
# "45 120.5" may be two values, and "000" is part of one.
_AMBIGUOUS_NUMERAL = re.compile(r"\d+ \d{3}\.|0\d\d$")
# Before a numeral: "-s19.5" and "a1-0.19". An x is a times sign.
_ISOLATED_LETTER = re.compile(r"(?<![\w'])[a-wyz](?:\d-)?\Z")
_DIGITS = re.compile(r"\d+")
_CLOSING_BRACKETS = frozendict({"(": ")", "[": "]", "{": "}"})


def tokenize_text(text: str, quantity_type: QuantityType = QuantityType.REAL) -> list[Token]:
    """Normalize `text` and return its tokens. Odds and money have notations of their own.

    Raises ParseError if the text has no number, has a typo or unbalanced brackets, or exceeds a
    limit.
    """
    if quantity_type is QuantityType.MONEY:
        text = rewrite_money(text)
    text = replace_number_words(replace_phrases(normalize_text(text).strip()))
    if quantity_type is QuantityType.ODDS:
        text = rewrite_odds_answer(text)
    elif quantity_type is QuantityType.MONEY:
        text = rewrite_minor_amounts(text)  # "forty-five pence" has only now become a numeral
    return _Tokenizer(text).tokenize()


class _Tokenizer:
    """The state of one pass over normalized text."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._position = 0
        self._tokens: list[Token] = []
        self._previous = Token(TokenKind.SENTENCE_END, "")
        # For each open bracket: its closing bracket, and whether commas separate arguments in it.
        self._open_brackets: list[tuple[str, bool]] = []
        self._has_mismatched_bracket = False

    def tokenize(self) -> list[Token]:
        while match := _TOKEN.match(self._text, self._position):
            if len(self._tokens) > MAX_TOKEN_COUNT or len(self._open_brackets) > MAX_BRACKET_DEPTH:
                raise ParseError(ParseErrorCode.TOO_LONG)
            has_leading_space = self._text[self._position] == " "
            if marker := self._match_list_marker(has_leading_space):
                self._position = marker.end()
                self._emit(TokenKind.CLAUSE_SEPARATOR, "")
                self._emit(TokenKind.PART_LABEL, marker[marker.lastindex or 0], True)
            else:
                self._position = match.end()
                group = match.lastindex or 0
                self._process_match(_KINDS_BY_GROUP[group], match[group], has_leading_space)
        if VALUE_KINDS.isdisjoint(get_kinds(self._tokens)):
            raise ParseError(ParseErrorCode.NO_NUMBER)
        if self._open_brackets or self._has_mismatched_bracket:
            raise ParseError(ParseErrorCode.UNBALANCED_BRACKETS)
        if sum(token.kind is TokenKind.POWER for token in self._tokens) > MAX_POWER_COUNT:
            raise ParseError(ParseErrorCode.TOO_LONG)
        return self._tokens

    def _emit(self, kind: TokenKind, text: str, has_leading_space: bool = False) -> None:
        self._previous = Token(kind, text, has_leading_space)
        self._tokens.append(self._previous)

    def _match_list_marker(self, has_leading_space: bool) -> re.Match[str] | None:
        """Return the list marker at the current position, if its context allows one."""
        previous_kind = self._previous.kind
        can_start_item = previous_kind is TokenKind.SENTENCE_END or (
            has_leading_space and previous_kind in _KINDS_BEFORE_LIST_MARKER
        )
        if self._open_brackets or not can_start_item:
            return None
        marker = _LIST_MARKER.match(self._text, self._position)
        if marker is None or (marker["digit"] and previous_kind is TokenKind.WORD):
            return None
        if marker["bracketed"] and previous_kind not in _BREAK_KINDS:
            # Within a clause, "(2)" is a factor unless a list has already begun.
            return marker if TokenKind.PART_LABEL in get_kinds(self._tokens) else None
        return marker

    def _process_match(self, kind: TokenKind, text: str, has_leading_space: bool) -> None:
        """Emit the tokens for one match of the pattern for `kind`."""
        in_arguments = bool(self._open_brackets) and self._open_brackets[-1][1]
        follows_number = self._previous.kind is TokenKind.NUMBER
        if kind is TokenKind.NUMBER:
            self._emit_numerals(text, has_leading_space, in_arguments)
        elif text in EXPONENTS_BY_WORD:
            self._emit(TokenKind.POWER, text, has_leading_space)
            self._emit(TokenKind.NUMBER, EXPONENTS_BY_WORD[text])
        elif kind is TokenKind.CLAUSE_SEPARATOR and in_arguments:
            self._emit(TokenKind.ARGUMENT_SEPARATOR, text, has_leading_space)
        elif kind is not TokenKind.IGNORED:
            if kind is TokenKind.WORD and follows_number and not has_leading_space:
                _validate_numeral_suffix(text)
            self._track_brackets(kind, text)
            self._emit(*_normalize_token(kind, text), has_leading_space)

    def _emit_numerals(self, text: str, has_leading_space: bool, in_arguments: bool) -> None:
        """Emit `text` as one numeral, or as several if its commas separate values."""
        start = self._position - len(text)
        first, *others = text.split(",") if in_arguments else _split_numeral_list(text)
        separator = TokenKind.ARGUMENT_SEPARATOR if in_arguments else TokenKind.CLAUSE_SEPARATOR
        follows_letter = _ISOLATED_LETTER.search(self._text, max(0, start - 4), start) is not None
        self._emit(TokenKind.NUMBER, first, has_leading_space)
        self._previous.is_guess = follows_letter or _AMBIGUOUS_NUMERAL.match(first) is not None
        for numeral in others:
            self._emit(separator, ",")
            self._emit(TokenKind.NUMBER, numeral, has_leading_space)

    def _track_brackets(self, kind: TokenKind, text: str) -> None:
        if kind is TokenKind.OPEN_BRACKET:
            has_arguments = (
                self._previous.kind is TokenKind.FUNCTION
                and self._previous.text in MULTIPLE_ARGUMENT_FUNCTIONS
            )
            self._open_brackets.append((_CLOSING_BRACKETS[text], has_arguments))
        elif kind is TokenKind.CLOSE_BRACKET:
            expected = self._open_brackets.pop()[0] if self._open_brackets else None
            self._has_mismatched_bracket |= text != expected


def _split_numeral_list(text: str) -> list[str]:
    """Split "0.322,0.879" at its comma: the points are decimal marks, so the comma is not one."""
    if "," not in text or "." not in text or _GROUPED_DECIMAL.fullmatch(text):
        return [text]
    numerals = text.split(",")
    return numerals if all(numerals) else [text]


def _normalize_token(kind: TokenKind, text: str) -> tuple[TokenKind, str]:
    """Return one spelling for a token that can be typed in several ways."""
    match kind:
        case TokenKind.WORD:
            return kind, correct_spelling(text.replace(".", ""))
        case TokenKind.PRECISION:
            return TokenKind.WORD, "dp"
        case TokenKind.PROBABILITY_NAME:
            return kind, "p(" + text[:-1].lstrip("prob ")[1:].strip() + ")"
        case TokenKind.PART_LABEL:
            return kind, _DIGITS.sub(r" \g<0>", text.replace(" ", "").replace("#", "")).strip()
        case TokenKind.ORDINAL:
            return TokenKind.WORD, WORDS_BY_ORDINAL.get(text, text)
        case TokenKind.PLUS_MINUS:
            return kind, "±"
    return kind, text


def _validate_numeral_suffix(word: str) -> None:
    """Raise ParseError unless `word` may adjoin a numeral: "45mins" and "0.3ish", not "0.2r5"."""
    if word not in UNITS and (len(word) == 1 or not (word in FILLERS or word in NOUNS)):
        raise ParseError(ParseErrorCode.TYPO)
