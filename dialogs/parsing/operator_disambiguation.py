"""Decide which operators, brackets and short words are arithmetic, and which are prose.

"x" is a word or a multiplication, "-" a dash or a minus, and "!" an exclamation or a factorial.
"of" divides in "3 of 11" but multiplies in "60% of 8%". The adjacent tokens decide each case.
"""

import re
from collections import Counter
from itertools import accumulate, pairwise

from content.grammar.errors import ParseError, ParseErrorCode
from content.grammar.tokens import (
    BASIC_OPERATOR_KINDS,
    OPERAND_END_KINDS,
    OPERAND_START_KINDS,
    VALUE_KINDS,
    Token,
    TokenKind,
    get_kinds,
    get_texts,
    get_token,
)
from content.quantity_types import QuantityType
from dialogs.parsing.english.lexicon import INPUT_NAMES, RATIO_WORDS, split_words
from dialogs.parsing.english.vocabulary import FILLERS, NOUNS, UNITS
from dialogs.parsing.notations import (
    REPETITION_WORDS,
    join_flattened_exponents,
    join_mixed_numbers,
    join_repeating_decimals,
)
from dialogs.parsing.numerals import is_integer_token
from dialogs.parsing.odds import join_odds
from dialogs.parsing.types import is_measurement

_AMBIGUOUS_OPERATOR_KINDS = BASIC_OPERATOR_KINDS | {TokenKind.POWER, TokenKind.PERCENT}
# After one of these, an integer is a divisor or an exponent, and cannot begin a ratio.
_BINDING_OPERATOR_KINDS = frozenset({TokenKind.DIVIDE, TokenKind.POWER})
_LABEL_END_KINDS = frozenset(
    {TokenKind.WORD, TokenKind.PROBABILITY_NAME, TokenKind.PART_LABEL, TokenKind.PROSE_BRACKET}
)
_POWER_OF_TEN = re.compile(r"1[0, ]+")  # "2.5 in 1000" is a ratio, but "0.3 in 2 days" is not
_MAX_WORDS_IN_RATIO = 3  # between the count and "out of"
# These may come between a ratio word and the total: "276 out of the 858".
_DETERMINERS = split_words("the every those these all each a total of")
# Between a count and a ratio word, these show that the count is not a numerator.
_RATIO_INTERRUPTERS = UNITS | split_words("and with sd so or")

_MAX_POISSON_TERM_LENGTH = 20  # tokens


def disambiguate_operators(
    tokens: list[Token], quantity_type: QuantityType, *, is_calculator_input: bool = False
) -> None:
    """Rewrite `tokens` in place, so that only tokens that are arithmetic have an arithmetic kind.

    If `is_calculator_input` is true, no operator is prose, and "!" after a number is a factorial.
    """
    texts = get_texts(tokens)
    if "!" in texts:
        _mark_factorials(tokens, is_calculator_input)
    if "/" in texts:
        join_mixed_numbers(tokens, quantity_type)
    if "10" in texts:
        join_flattened_exponents(tokens, allows_integer=not is_calculator_input)
    if not texts.isdisjoint(REPETITION_WORDS):
        join_repeating_decimals(tokens)
    if ":" in texts and quantity_type is QuantityType.ODDS:
        join_odds(tokens)
    elif ":" in texts:
        _mark_division_colons(tokens, is_calculator_input)
    if not texts.isdisjoint(RATIO_WORDS):
        _join_worded_ratios(tokens)
    if not texts.isdisjoint("([{"):
        _mark_prose_brackets(tokens)
    if not is_calculator_input:
        _mark_prose_operators(tokens, quantity_type)


def _mark_factorials(tokens: list[Token], is_calculator_input: bool) -> None:
    """Mark as factorials the first "!" that a calculation continues after, and all later ones."""
    has_factorials = is_calculator_input
    for index, token in enumerate(tokens):
        previous = get_token(tokens, index - 1)
        if token.text != "!" or previous.kind not in {TokenKind.NUMBER, TokenKind.CLOSE_BRACKET}:
            continue
        following = get_token(tokens, index + 1)
        if following.kind in {TokenKind.NUMBER, TokenKind.OPEN_BRACKET}:
            continues = not following.has_leading_space
        else:
            continues = following.kind in {
                TokenKind.TIMES,
                TokenKind.DIVIDE,
                TokenKind.CLOSE_BRACKET,
                TokenKind.RELATION,
            }
        continues = continues or _ends_poisson_term(tokens, index)
        if has_factorials or (continues and not previous.text.strip("0123456789)")):
            token.kind, has_factorials = TokenKind.FACTORIAL, True
    # "3!47!" is a product only in brackets, so that 50!/3!47! is rejected as a syntax error.
    depths = list(accumulate(token.depth_change for token in tokens))
    for index in reversed(range(len(tokens) - 1)):
        if (
            tokens[index].kind is TokenKind.FACTORIAL
            and tokens[index + 1].kind is TokenKind.NUMBER
            and depths[index]
        ):
            tokens.insert(index + 1, Token(TokenKind.TIMES, "*"))


def _ends_poisson_term(tokens: list[Token], index: int) -> bool:
    """Return whether the "!" at `index` follows a divisor that is also an exponent: 4^8/8!."""
    divisor = tokens[index - 1].text
    return get_token(tokens, index - 2).kind is TokenKind.DIVIDE and any(
        token.kind is TokenKind.POWER and following.text == divisor
        for token, following in pairwise(tokens[max(index - _MAX_POISSON_TERM_LENGTH, 0) : index])
    )


def _mark_division_colons(tokens: list[Token], is_calculator_input: bool) -> None:
    """Mark as a division each colon in working, as in "48 : 64 = 0.75". Others may be odds."""
    is_in_working = is_calculator_input
    for index in reversed(range(1, len(tokens))):
        token = tokens[index]
        if token.text == ":" and is_in_working and tokens[index - 1].kind in OPERAND_END_KINDS:
            token.kind = TokenKind.DIVIDE
        elif not token.is_arithmetic:
            is_in_working = token.kind is TokenKind.RELATION


def _join_worded_ratios(tokens: list[Token]) -> None:
    """Replace the words in "276 people out of the 858", "3 in 11" or "60% of 8%" by an operator."""
    for index in range(len(tokens) - 2, 0, -1):
        word = get_token(tokens, index).text
        if word not in RATIO_WORDS:
            continue
        left_index, right_index = index - 1, index + 1
        while get_token(tokens, right_index).text in _DETERMINERS:
            right_index += 1
        while (
            get_token(tokens, left_index).kind is TokenKind.WORD
            and index - left_index <= _MAX_WORDS_IN_RATIO
        ):
            left_index -= 1
        left, right = get_token(tokens, left_index), get_token(tokens, right_index)
        if left.kind not in OPERAND_END_KINDS or right.kind not in OPERAND_START_KINDS:
            continue
        nouns = get_texts(tokens[left_index + 1 : index])
        is_count = (
            is_integer_token(left)
            and get_token(tokens, left_index - 1).kind not in _BINDING_OPERATOR_KINDS
        )
        if nouns and (not is_count or nouns & _RATIO_INTERRUPTERS):
            continue
        if not is_count and word != "of" and right_index > index + 1:
            continue
        if is_count or word == "out of" or (word != "of" and _POWER_OF_TEN.fullmatch(right.text)):
            operator = Token(TokenKind.DIVIDE, word.replace("per", "in"), has_leading_space=True)
        elif word == "of":
            operator = Token(TokenKind.TIMES, "*", has_leading_space=True)
        else:
            continue
        operator.skipped_words = (*nouns, *tokens[index].skipped_words)
        tokens[left_index + 1 : right_index] = [operator]


def _mark_prose_brackets(tokens: list[Token]) -> None:
    """Mark as prose each pair of brackets that encloses prose, or encloses no number.

    Raises ParseError for a call of an unknown function, such as "sin(1)".
    """
    open_indexes: list[int] = []
    last_prose_index = -1
    for index, token in enumerate(tokens):
        if token.kind is TokenKind.OPEN_BRACKET:
            open_indexes.append(index)
        elif token.kind is TokenKind.CLOSE_BRACKET:
            open_index = open_indexes.pop()
            previous = get_token(tokens, open_index - 1)
            if previous.kind is TokenKind.WORD and not tokens[open_index].has_leading_space:
                if previous.text == "n":
                    previous.text = "normal"  # N(45.18, 1.87)
                if (previous.text not in UNITS or len(previous.text) == 1) and (
                    previous.text not in FILLERS or previous.text == "round"
                ):
                    raise ParseError(ParseErrorCode.UNKNOWN_SYMBOL)
            inner_kinds = get_kinds(tokens[open_index + 1 : index])
            if last_prose_index > open_index or inner_kinds.isdisjoint(VALUE_KINDS):
                tokens[open_index].kind = token.kind = TokenKind.PROSE_BRACKET
                last_prose_index = index
                if previous.kind is TokenKind.NUMBER and not tokens[open_index].has_leading_space:
                    for inner in tokens[open_index:index]:
                        inner.is_guess = True  # "0.9(~95%)" may be a product
        elif not token.is_arithmetic:
            last_prose_index = index


def _is_dash(
    previous: Token, hyphen: Token, following: Token, quantity_type: QuantityType, is_bullet: bool
) -> bool:
    """Return whether `hyphen` is a dash or a bullet, and not a minus sign.

    Raises ParseError if it could be either.
    """
    if previous.kind in OPERAND_END_KINDS:
        precedes_word = following.kind in {TokenKind.WORD, TokenKind.PART_LABEL}
        return hyphen.has_leading_space and precedes_word and previous.text != "1"
    if previous.is_arithmetic or previous.kind is TokenKind.RELATION:
        return False
    adjoins_label = previous.kind in _LABEL_END_KINDS and not hyphen.has_leading_space
    if not following.has_leading_space and not adjoins_label:
        return is_bullet and not is_measurement(quantity_type)
    may_be_sign = not following.has_leading_space or previous.text in {"\n", "is"}
    if may_be_sign and is_measurement(quantity_type) and not is_bullet:
        raise ParseError(ParseErrorCode.AMBIGUOUS_SIGN)
    return True


def _starts_list_item(tokens: list[Token], index: int, quantity_type: QuantityType) -> bool:
    """Return whether a label and a value begin at `index`, as in "mean 4.5 / sd 1.2"."""
    label, *rest = (get_token(tokens, index + offset) for offset in range(3))
    is_label = label.has_leading_space and label.text in NOUNS and label.text not in INPUT_NAMES
    may_be_integer = label.text == "sd" or quantity_type is QuantityType.COUNT
    return is_label and any(
        token.kind is TokenKind.NUMBER and (may_be_integer or not is_integer_token(token))
        for token in rest
    )


def _mark_prose_operators(tokens: list[Token], quantity_type: QuantityType) -> None:
    """Give a prose kind to each operator that is a dash, a bullet or an ordinary word."""
    line_start_counts = Counter(
        token.text
        for index, token in enumerate(tokens)
        if get_token(tokens, index - 1).text == "\n"
    )
    has_one_hyphen = sum(token.text == "-" for token in tokens) == 1
    for index, token in enumerate(tokens):
        following = get_token(tokens, index + 1)
        if token.text in {"negative", "neg"}:
            if is_measurement(quantity_type) and following.kind is TokenKind.NUMBER:
                token.kind = TokenKind.MINUS
        elif token.kind is TokenKind.FUNCTION and following.kind is TokenKind.WORD:
            token.kind, token.text = TokenKind.WORD, "root"  # "the square root of that"
        if token.kind not in _AMBIGUOUS_OPERATOR_KINDS:
            continue
        previous = get_token(tokens, index - 1)
        has_left = previous.kind in OPERAND_END_KINDS
        has_right = following.kind in OPERAND_START_KINDS
        starts_line = previous.text == "\n"
        is_bullet = starts_line and line_start_counts[token.text] > 1
        if token.text == "-" and (has_left or has_right):
            if _is_dash(previous, token, following, quantity_type, is_bullet):
                token.kind = TokenKind.CLAUSE_SEPARATOR if has_left else TokenKind.COLON
                if has_one_hyphen and not has_left and quantity_type.contains(-1):
                    following.is_guess = True  # "mean - 14.4" may be negative
        elif token.text in {"*", "·"} and not has_left and has_right:
            if is_bullet or (token.text == "·" and starts_line):
                token.kind = TokenKind.CLAUSE_SEPARATOR
            elif starts_line:
                following.is_guess |= index > 0  # it may continue a product
                token.kind, token.text = TokenKind.WORD, "sorry"  # "*0.322" fixes a typo
        elif token.text == "x" and not (has_left and following.is_arithmetic):
            ends_message = index == len(tokens) - 1 and token.has_leading_space
            if not (has_left or has_right) or (has_left and ends_message):
                token.kind = TokenKind.WORD
        elif token.text == "/" and has_left and _starts_list_item(tokens, index + 1, quantity_type):
            token.kind = TokenKind.CLAUSE_SEPARATOR
        elif token.text == "over" and not has_left:
            token.kind = TokenKind.WORD
        elif token.text == "out of" and not (has_left and has_right):
            token.kind, token.text = TokenKind.WORD, "of"
        elif token.kind is TokenKind.PERCENT and not has_left:
            token.kind, token.text = TokenKind.WORD, "percent"
        elif not (previous.is_arithmetic or following.is_arithmetic):
            token.kind = TokenKind.FORMULA_OPERATOR
