"""Parsing TOML, with error messages for an author who does not know the format."""

import re
import tomllib
from decimal import Decimal
from typing import Any

from content.errors import ContentError

_STRING_OR_COMMENT = (
    r'''"""(?:\\.|[^\\])*?"""|\'\'\'.*?\'\'\'|"(?:\\.|[^"\\\n])*"|'[^'\n]*'|#[^\n]*'''
)
# Patterns in tomllib's message that identify the cause.
_ERROR_MESSAGE_HINTS = (
    (
        r"overwrite|twice|Duplicate",
        "This key is given twice. Keep one. [[exercise]] takes double brackets.",
    ),
    (r"Unescaped|hex value", "Type a backslash twice, or use / in a file's name."),
)
# Patterns in the invalid line, outside its strings and comments. The first match is used.
_SOURCE_LINE_HINTS = (
    (r"^```", "Remove the ``` lines around the lesson, and any text outside them."),
    (r"[“”„‘’«»]", 'Use straight quotes ("), not curly ones. A plain text editor keeps them.'),
    (r"\d\s*%", 'Put a percent in quotes ("5%"), or write it as a decimal (0.05).'),
    (r"\d\s*/\s*\d", 'Put a fraction in quotes: "1/3".'),
    (r"\d,\d", "Write numbers with a decimal point and no thousands mark: 0.5, 2000."),
    (r"(?<![\w.])\.\d", "Put a 0 before the point: 0.5."),
    (r"−|–", "Write a minus as a plain hyphen: -3."),
    (
        r"(?i)=\s*(?-i:(?!true|false))(true|false|yes|no)\b",
        "Write true or false, in small letters.",
    ),
    (r";", "Separate the entries of a list with commas."),
)


def parse_toml(text: str) -> dict[str, Any]:
    """Parse `text`, with floats as exact decimals. Raises ContentError."""
    try:
        return tomllib.loads(text, parse_float=Decimal)
    except tomllib.TOMLDecodeError as error:
        line = error.doc.split("\n")[error.lineno - 1].strip()
        excerpt = f" ({line[:60]})" if line else ""
        hint = _choose_hint(error.msg, line)
        raise ContentError(f"line {error.lineno}{excerpt} cannot be read. {hint}") from None
    except ValueError, ArithmeticError, RecursionError:
        raise ContentError("a number is too long, or brackets nest too deep. Shorten it.") from None


def _choose_hint(error_message: str, line: str) -> str:
    """Return the most likely fix for tomllib's `error_message` about `line`."""
    code = re.sub(_STRING_OR_COMMENT, "", line)
    for hints, text in ((_ERROR_MESSAGE_HINTS, error_message), (_SOURCE_LINE_HINTS, code)):
        for pattern, hint in hints:
            if re.search(pattern, text):
                return hint
    # Tested last, because a curly closing quote also leaves a string unterminated.
    if "Illegal character" in error_message:
        return 'Close the quotes ("). Text of several lines goes between """ and """.'
    return 'Check the quotes, commas and brackets here and just above. Text goes in "quotes".'


def reject_decimal_commas(text: str) -> None:
    """Raise ContentError for a list such as `[44,5, 45,5]`, which TOML reads as four integers."""
    # The line breaks are kept, so that line numbers stay correct.
    code = re.sub(
        _STRING_OR_COMMENT, lambda match: "\n" * match[0].count("\n"), text, flags=re.DOTALL
    )
    for match in re.finditer(r"\[([-\d\s,]+)\]", code):
        entries = match[1].strip().rstrip(",")
        has_mixed_spacing = re.search(r"\d,\d", entries) and re.search(r",\s", entries)
        if has_mixed_spacing or re.fullmatch(r"0,\d+(,0,\d+)+", entries):
            line_number = code.count("\n", 0, match.start()) + 1
            raise ContentError(
                f"line {line_number}: the commas in {match[0][:60]} could mean two things. Write "
                "decimals with a point, and put a space after every comma: [0.5, 0.5]."
            )
