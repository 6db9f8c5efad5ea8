"""Split working into tokens. A name is one word, however it is spelled: L(good), mu_0, a'."""

import re

from content.grammar.errors import ParseError, ParseErrorCode
from content.grammar.parser import FUNCTION_BUILDERS, MULTIPLE_ARGUMENT_FUNCTIONS
from content.grammar.tokens import (
    BASIC_OPERATOR_KINDS,
    OPERAND_END_KINDS,
    OPERAND_START_KINDS,
    Token,
    TokenKind,
    get_token,
)
from dialogs.parsing.english.token_patterns import EXPONENTS_BY_WORD, TOKEN_PATTERNS
from dialogs.parsing.tokenizer import MAX_BRACKET_DEPTH, MAX_POWER_COUNT

MAX_TOKEN_COUNT = 1000  # prose included

_FUNCTION_NAMES = "|".join(sorted({name for name, _ in FUNCTION_BUILDERS}))
_SELECTORS = ("min", "max")  # functions only before a list, because "45 min (5)" has a unit
_NAME_PATTERNS = (
    r"(?:l|lik|likelihood|p|pr)[(\[][^()\[\]\n]{1,40}[)\]]",
    rf"(?!(?:{_FUNCTION_NAMES}|x)\b)[^\W\d]{{1,12}}[(\[][^\W\d][^()\[\]\n*/+]{{0,40}}[)\]]",
    r"[^\W\d_]+(?:_\{?\w+\}?)+'*|(?![xc]\d)[^\W\d_]+\d\d?(?![.,]?\d)|[^\W\d_]'+(?![a-z])",
)
# In an answer, "km/h" is one word. Here "tp/all" and "n-k" are calculations.
_WORD_PATTERN = r"i\.e\.?|s\.d\.?|approx\.|[^\W\d_]+(?:'[a-z]+|(?<=[a-z]{2})-[a-z]{2,})*"
_PATTERNS = (
    (TokenKind.FUNCTION, rf"(?:{'|'.join(_SELECTORS)})(?= ?\([-\d.(][^=\n]{{0,80}}?[,;])"),
    *((TokenKind.WORD, pattern) for pattern in _NAME_PATTERNS),
    *(
        (kind, _WORD_PATTERN if kind is TokenKind.WORD else pattern)
        for kind, pattern in TOKEN_PATTERNS
        if kind is not TokenKind.IGNORED
    ),
)
_TOKEN = re.compile("( *)(?:" + "|".join(f"({pattern})" for _, pattern in _PATTERNS) + ")")
_WORD_KINDS = (TokenKind.PROBABILITY_NAME, TokenKind.PART_LABEL, TokenKind.ORDINAL)
_KINDS_BY_GROUP = frozendict(
    (group, TokenKind.WORD if kind in _WORD_KINDS else kind)
    for group, (kind, _) in enumerate(_PATTERNS, start=2)
)
_OPERATOR_KINDS = BASIC_OPERATOR_KINDS | {TokenKind.POWER}
_KINDS_BEFORE_OPERAND = _OPERATOR_KINDS | {TokenKind.FUNCTION, TokenKind.OPEN_BRACKET}
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?")
_DECIMAL_COMMA = re.compile(r"0,\d+|\d+,\d\d?")


def scan_tokens(text: str) -> list[Token]:
    """Return the tokens of normalized `text`. Raises ParseError if it exceeds a limit."""
    tokens: list[Token] = []
    open_indexes: list[int] = []
    line_number = 1
    for match in _TOKEN.finditer(text):
        group = match.lastindex or 0
        token = Token(_KINDS_BY_GROUP[group], match[group], bool(match[1]), line_number)
        is_argument = bool(open_indexes) and _is_call(tokens, open_indexes[-1])
        tokens += _split_token(token, is_argument)
        if token.text == "\n":
            line_number += 1
            open_indexes.clear()
        elif token.kind is TokenKind.OPEN_BRACKET:
            open_indexes.append(len(tokens) - 1)
        elif token.kind is TokenKind.CLOSE_BRACKET and open_indexes:
            open_indexes.pop()
        if len(tokens) > MAX_TOKEN_COUNT or len(open_indexes) > MAX_BRACKET_DEPTH:
            raise ParseError(ParseErrorCode.TOO_LONG)
    if sum(token.kind is TokenKind.POWER for token in tokens) > MAX_POWER_COUNT:
        raise ParseError(ParseErrorCode.TOO_LONG)
    if "," in text:
        _resolve_commas(tokens)
    _mark_prose_brackets(tokens)
    return _join_continued_lines(tokens)


def _is_call(tokens: list[Token], bracket_index: int) -> bool:
    function = get_token(tokens, bracket_index - 1)
    return function.kind is TokenKind.FUNCTION and (
        function.text in MULTIPLE_ARGUMENT_FUNCTIONS or function.text in _SELECTORS
    )


def _split_token(token: Token, is_argument: bool) -> list[Token]:
    """Return the tokens that `token` stands for: "50,3" in a call is two arguments."""
    line_number = token.line_number
    if token.text in EXPONENTS_BY_WORD:
        exponent = Token(TokenKind.NUMBER, EXPONENTS_BY_WORD[token.text], False, line_number)
        return [Token(TokenKind.POWER, "^", False, line_number), exponent]
    if token.kind is TokenKind.PRECISION:
        return []
    separator_kind = TokenKind.ARGUMENT_SEPARATOR if is_argument else TokenKind.CLAUSE_SEPARATOR
    if token.kind is TokenKind.CLAUSE_SEPARATOR:
        token.kind = separator_kind
    if token.kind is not TokenKind.NUMBER or "," not in token.text:
        return [token]
    if not is_argument and ("." not in token.text or _THOUSANDS.fullmatch(token.text)):
        return [token]
    tokens = []
    for numeral in filter(None, token.text.split(",")):
        tokens.append(Token(separator_kind, ",", False, line_number))
        tokens.append(Token(TokenKind.NUMBER, numeral, True, line_number))
    return tokens[1:]


def _resolve_commas(tokens: list[Token]) -> None:
    """Read "1,874" as 1874, unless another numeral shows that the writer uses decimal commas."""
    numerals = [token for token in tokens if token.kind is TokenKind.NUMBER and "," in token.text]
    has_decimal_comma = any(_DECIMAL_COMMA.fullmatch(token.text) for token in numerals)
    for token in numerals:
        is_grouped = _THOUSANDS.fullmatch(token.text) and (
            token.text.endswith("000") or not has_decimal_comma
        )
        token.text = token.text.replace(",", "" if is_grouped else ".")


def _mark_prose_brackets(tokens: list[Token]) -> None:
    """Mark the brackets around a remark, a list or a restatement, and any that has no partner."""
    open_indexes: list[int] = []
    for index, token in enumerate(tokens):
        if token.kind is TokenKind.OPEN_BRACKET:
            open_indexes.append(index)
        elif token.kind is TokenKind.CLOSE_BRACKET and open_indexes:
            start = open_indexes.pop()
            if _is_prose_bracket(tokens, start, index):
                tokens[start].kind = token.kind = TokenKind.PROSE_BRACKET
        elif token.text == "\n":
            open_indexes.clear()


def _is_prose_bracket(tokens: list[Token], start: int, end: int) -> bool:
    previous, following = get_token(tokens, start - 1), get_token(tokens, end + 1)
    kinds = {token.kind for token in tokens[start + 1 : end]}
    if not kinds.isdisjoint((TokenKind.CLAUSE_SEPARATOR, TokenKind.RELATION)):
        return True
    if previous.kind in _KINDS_BEFORE_OPERAND:
        return False
    follows_value = previous.kind in OPERAND_END_KINDS and tokens[start].has_leading_space
    if TokenKind.WORD in kinds:
        is_operand = following.kind in _OPERATOR_KINDS or following.kind in OPERAND_START_KINDS
        return follows_value or not is_operand or kinds == {TokenKind.WORD}
    if TokenKind.NUMBER not in kinds:
        return True
    # "0.75 (3/4)" restates, but "+ 0.97 (0.06)" and "0.97 (0.06) = " multiply.
    value_start = start - 2 if previous.kind is TokenKind.PERCENT else start - 1
    is_lone_value = get_token(tokens, value_start - 1).kind not in _KINDS_BEFORE_OPERAND
    is_continued = following.is_arithmetic or following.kind is TokenKind.RELATION
    is_number = previous.kind is not TokenKind.CLOSE_BRACKET
    return follows_value and is_number and is_lone_value and not is_continued


def _join_continued_lines(tokens: list[Token]) -> list[Token]:
    """Drop each line break that is next to an equals sign, or inside a calculation."""
    joined: list[Token] = []
    for index, token in enumerate(tokens):
        if token.text == "\n":
            previous, following = get_token(tokens, index - 1), get_token(tokens, index + 1)
            # In "276 +", the sign is a test's result.
            ends_with_operator = (
                previous.kind in (TokenKind.PLUS, TokenKind.TIMES, TokenKind.DIVIDE)
                and get_token(tokens, index - 2).kind in OPERAND_END_KINDS
                and get_token(tokens, index - 3).is_arithmetic
            )
            if ends_with_operator or "=" in (previous.text, following.text):
                continue
        joined.append(token)
    return joined
