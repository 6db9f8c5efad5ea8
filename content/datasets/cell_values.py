"""Normalizing, parsing and ordering the text of one cell."""

import re
import unicodedata
from decimal import Decimal

from content.number_parsing import DECIMAL_MARKS, parse_numeral, parse_numeral_readings

TRUE_WORDS = frozenset(
    {"yes", "y", "true", "t", "positive", "pos", "+", "ja", "wahr", "oui", "vrai", "sí", "si"}
    | {"verdadero", "vero", "sim", "verdadeiro", "waar", "да", "истина"}
)
FALSE_WORDS = frozenset(
    {"no", "n", "false", "f", "negative", "neg", "-", "nein", "falsch", "non", "faux", "falso"}
    | {"não", "nee", "onwaar", "нет", "ложь"}
)
MISSING_MARKERS = frozenset(
    {"", "na", "n/a", "n.a.", "#n/a", "#nv", "<na>", "nan", "null", "\\n", "?", "."}
)

_ASCII_TRANSLATION = str.maketrans(
    dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("‘’", "'")
    | dict.fromkeys("“”", '"')
    | dict.fromkeys("\u200b\u200e\u200f\u2060\ufeff\x1a", "")
    | {chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)}  # full-width forms
    | {"≥": ">=", "≤": "<="}
)
_SPACE_BESIDE_PUNCTUATION = re.compile(r" (?=\W)|(?<=\W) ")
# A currency symbol may precede or follow the digits, and a minus may precede or follow the symbol.
_AMOUNT = re.compile(
    r"(?P<prefix>[+-]?(?:[$€£¥₹] ?)?-?)(?P<digits>[0-9.,][^%]*?) ?(?:(?P<percent>%)|[$€£¥₹])?"
)
_GENOTYPE = re.compile(r"(?:([a-z])[/|]?\1 ?){1,4}", re.IGNORECASE)
_UPPER_BOUND_PREFIXES = ("<", "under", "below", "less", "up to", "younger")
_LOWER_BOUND_PREFIXES = (">", "over", "above", "more", "older")


def normalize_cell(text: str) -> str:
    """Return `text` with single ASCII spaces, and with ASCII dashes and quotes."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).translate(_ASCII_TRANSLATION)
    return " ".join(text.split())


def make_comparison_key(text: str) -> str:
    """Return a key that ignores letter case, spacing and a final period: "60 +" equals "60+"."""
    return make_case_sensitive_key(text).casefold()


def make_case_sensitive_key(text: str) -> str:
    text = normalize_cell(text.replace("_", " ")).removesuffix(".") or text
    return _SPACE_BESIDE_PUNCTUATION.sub("", text)


def is_genotype(text: str) -> bool:
    """Return whether `text` is pairs of alleles, such as "aa" or "AaBB", whose case is the data."""
    return _GENOTYPE.fullmatch(text) is not None


def parse_cell_readings(text: str) -> dict[str, str]:
    """Return the normalized cell `text` as a plain numeral, under each decimal mark that fits it.

    "1,5" gives {",": "1.5"}, "$1,500" gives {".": "1500", ",": "1.500"}, and a word gives {}.
    """
    if text.isascii() and text.isdigit():
        return dict.fromkeys(DECIMAL_MARKS, text)
    readings = parse_numeral_readings(_extract_numeral(text))
    return {mark: numeral.to_plain_text() for mark, numeral in readings.items()}


def parse_cell_number(text: str) -> Decimal | None:
    """Return the value of the normalized cell `text` with a decimal point, or None."""
    if text.isascii() and text.isdigit():
        return Decimal(text)
    numeral = parse_numeral(_extract_numeral(text))
    return numeral.to_decimal() if numeral else None


def _extract_numeral(text: str) -> str:
    """Remove a currency symbol, and move an accounting minus, as in "(5)" or "5.0-", to the front.

    Returns "" if `text` cannot be an amount.
    """
    if text[:1].isdigit() and text[-1].isdigit():
        return text
    if text.startswith("(") and text.endswith(")"):
        text = f"-{text[1:-1]}"
    elif text.endswith("-") and "-" not in text[:-1] and not text[:-1].isdigit():
        text = f"-{text[:-1]}"  # an integer is exempt, because "60-" is an open-ended range
    amount = _AMOUNT.fullmatch(text)
    if amount is None:
        return ""
    sign = "-" if "-" in amount["prefix"] else ""
    return sign + amount["digits"] + (amount["percent"] or "")


def make_natural_sort_key(label: str) -> tuple[bool, float, int, str]:
    """Return a key that sorts "under 40" before "40-59" before "60+", and words after them."""
    text = make_comparison_key(label)
    number = parse_cell_number(label)
    if number is None and (match := re.search(r"[0-9]+(\.[0-9]+)?", text)):
        number = Decimal(match[0])
    if text.startswith(_UPPER_BOUND_PREFIXES):
        tie_breaker = -1
    else:
        tie_breaker = 1 if text.startswith(_LOWER_BOUND_PREFIXES) else 0
    return number is None, float(number or 0), tie_breaker, text
