"""Reading a message as a formula over an exercise's inputs."""

import re
from collections.abc import Collection
from typing import NamedTuple

from content.grammar.formulas import (
    MAX_FORMULA_LENGTH,
    ParsedFormula,
    is_reserved_name,
    parse_formula,
)

_OPENING_WORDS = re.compile(
    r"^(?:(?:i think|i got|i get|is it|it['’]?s|it is|(?:the |my )?(?:answer|formula)(?: is)?"
    r"|maybe|so)\b[:,]?\s+)+",
    re.IGNORECASE,
)
_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")
_NUMERAL = re.compile(r"[\d.%\s]+")
_BRACKETS = str.maketrans("{}∗⋅⁄", "()**/")
_OPERATOR = re.compile(r"[+*/^×÷·=()]|\S ?[-−] ?[\d(]|\d ?[-−]")
_PROSE = re.compile(r"[^\W\d]{2,} [^\W\d]{2,}")


class FormulaAnswer(NamedTuple):
    """A formula, and the part of the message that gave it."""

    text: str
    formula: ParsedFormula


def parse_formula_answer(text: str, variable_names: Collection[str]) -> FormulaAnswer:
    """Parse the last side of `text`, not counting a value after it. Raises FormulaError."""
    sides = text.split("=")
    if len(sides) > 1 and _NUMERAL.fullmatch(sides[-1]) and (len(sides) > 2 or "/" in sides[0]):
        sides.pop()
    text = " ".join(sides[-1].split()).strip("`$").rstrip(".? ")
    text = _OPENING_WORDS.sub("", text[: 2 * MAX_FORMULA_LENGTH]).translate(_BRACKETS)

    def split_product(match: re.Match[str]) -> str:
        """Write `mp` as `m p`, if each of its letters is a variable."""
        name = match[0].lower()
        is_known = name in variable_names or is_reserved_name(name)
        is_product = not is_known and all(letter in variable_names for letter in name)
        return " ".join(name) if is_product else match[0]

    return FormulaAnswer(text, parse_formula(_NAME.sub(split_product, text), variable_names))


def resembles_formula(text: str) -> bool:
    """Return whether `text` is an attempt at a formula, and not a sentence."""
    text = _OPENING_WORDS.sub("", text.rpartition("=")[2].strip())
    return not _PROSE.search(text) and (bool(_OPERATOR.search(text)) or any(map(str.isdigit, text)))
