"""Rewrite mixed numbers, repeating decimals and flattened exponents as ordinary arithmetic."""

import re
from fractions import Fraction

from content.grammar.tokens import Token, TokenKind, get_token
from content.quantity_types import QuantityType
from dialogs.parsing.types import is_measurement

REPETITION_WORDS = frozenset({"recurring", "repeating", "repeated"})

_DECIMAL = re.compile(r"(\d{0,9})[.,](\d{1,12})")
_FLATTENED_EXPONENT = re.compile(r"[1-9](?:[.,]\d+)? [*x] 10 - [1-9]\d?")


def _bracket(first: Token, *texts: str, is_guess: bool = False) -> list[Token]:
    """Return the tokens of a bracketed sum or quotient that replaces a number at `first`."""
    kinds = {"+": TokenKind.PLUS, "/": TokenKind.DIVIDE}
    return [
        Token(TokenKind.OPEN_BRACKET, "(", first.has_leading_space, is_guess=is_guess),
        *(Token(kinds.get(text, TokenKind.NUMBER), text) for text in texts),
        Token(TokenKind.CLOSE_BRACKET, ")"),
    ]


def join_mixed_numbers(tokens: list[Token], quantity_type: QuantityType) -> None:
    """Rewrite "1 7/8" as "(1 + 7/8)", in a measurement or a percentage."""
    for index in reversed(range(len(tokens) - 3)):
        integer, numerator, slash, denominator = (token.text for token in tokens[index : index + 4])
        is_percent = get_token(tokens, index + 4).kind is TokenKind.PERCENT
        if (
            slash == "/"
            and tokens[index].kind is TokenKind.NUMBER
            and (integer + numerator + denominator).isdecimal()
            and (len(numerator), numerator) < (len(denominator), denominator)
            and get_token(tokens, index - 1).kind not in {TokenKind.DIVIDE, TokenKind.POWER}
            and (is_measurement(quantity_type) or is_percent)
        ):
            texts = (integer, "+", numerator, "/", denominator)
            tokens[index : index + 4] = _bracket(tokens[index], *texts)


def join_repeating_decimals(tokens: list[Token]) -> None:
    """Rewrite "0.27 recurring" as the simplest fraction that repeats some of its last digits."""
    for index in reversed(range(len(tokens))):
        start = index - (2 if get_token(tokens, index - 1).kind is TokenKind.PERCENT else 1)
        match = _DECIMAL.fullmatch(get_token(tokens, start).text)
        if tokens[index].text not in REPETITION_WORDS or not match:
            continue
        digits = match[2]
        typed = Fraction(f"{match[1]}.{digits}")
        values_by_period = {
            period: typed + Fraction(int(period), 10 ** len(digits) * (10 ** len(period) - 1))
            for period in (digits[-length:] for length in range(1, len(digits) + 1))
        }
        period, value = min(values_by_period.items(), key=lambda item: item[1].denominator)
        is_guess = len(digits) > 1 and not digits.endswith(period * 2)
        texts = (str(value.numerator), "/", str(value.denominator))
        del tokens[index]
        tokens[start : start + 1] = _bracket(tokens[start], *texts, is_guess=is_guess)


def join_flattened_exponents(tokens: list[Token], *, allows_integer: bool) -> None:
    """Guess that "7.9×10-2" is 7.9e-2, whose superscript was lost when it was pasted.

    Unless `allows_integer` is true, "2*10-5" stays a subtraction.
    """
    for index in reversed(range(len(tokens) - 4)):
        run = tokens[index : index + 5]
        if get_token(run, 2).text != "10" or (run[0].text.isdecimal() and not allows_integer):
            continue
        if _FLATTENED_EXPONENT.fullmatch(" ".join(token.text for token in run)) and not (
            run[3].has_leading_space and run[4].has_leading_space
        ):
            run[0].text, run[0].is_guess = f"{run[0].text}e-{run[4].text}", True
            del tokens[index + 1 : index + 5]
