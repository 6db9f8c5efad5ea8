"""Templates with `{name:format}` placeholders. A name is looked up, and never evaluated."""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache

from content.errors import ContentError
from content.number_formatting import (
    Number,
    format_fixed,
    format_number,
    format_percent,
    round_fixed,
    round_percent,
    round_significant,
)

_PLACEHOLDER_OR_BRACE = re.compile(r"\{\{|\}\}|\{([^{}:]*)(?::([^{}]*))?\}|[{}]")
_FIXED_FORMAT = re.compile(r"([0-9])(%?)")


@lru_cache(maxsize=512)
def find_placeholders(template: str) -> tuple[str, ...]:
    """Return the distinct names in `template`, in order."""
    return tuple(dict.fromkeys(name for name, _ in _PLACEHOLDER_OR_BRACE.findall(template) if name))


@lru_cache(maxsize=512)
def list_placeholder_formats(template: str) -> tuple[tuple[str, str, str | None], ...]:
    """Return the text, the name and the format of each placeholder in `template`."""
    matches = _PLACEHOLDER_OR_BRACE.finditer(template)
    return tuple((match[0], match[1], match[2]) for match in matches if match[1])


def rename_placeholders(template: str, rename: Callable[[str], str]) -> str:
    return _PLACEHOLDER_OR_BRACE.sub(
        lambda match: match[0].replace(match[1], rename(match[1]), 1) if match[1] else match[0],
        template,
    )


def is_example_reference(name: str) -> bool:
    """Return whether a placeholder is like `peach.total`. A query's point is inside brackets."""
    return "." in name.partition("(")[0]


def remove_placeholders(template: str) -> str:
    """Replace each placeholder with a mark that keeps the numbers around it apart."""
    return _PLACEHOLDER_OR_BRACE.sub(" … ", template)


def round_for_format(value: Number, format_spec: str | None) -> Fraction:
    """Return the value that a placeholder with the valid `format_spec` shows."""
    if format_spec == "%":
        return round_percent(value)
    if match := _FIXED_FORMAT.fullmatch(format_spec or ""):
        return (round_percent if match[2] else round_fixed)(value, int(match[1]))
    return round_significant(value)


def render_template(template: str, get_value: Callable[[str], Number | str]) -> str:
    """Replace each placeholder with its value. Raises ContentError if `template` is malformed."""

    def replace(match: re.Match[str]) -> str:
        name, format_spec = match.groups()
        if name is not None:
            return _format_value(get_value(name), format_spec, match[0])
        if len(match[0]) == 1:
            raise ContentError(f"a {match[0]} has no partner. To show one, type it twice.")
        return match[0][0]

    return _PLACEHOLDER_OR_BRACE.sub(replace, template)


def _format_value(value: Number | str, format_spec: str | None, placeholder: str) -> str:
    if isinstance(value, str):
        return value
    if format_spec is None:
        return format_number(value)
    if format_spec == "%":
        return format_percent(value)
    if format_spec == "plain":
        return format_number(value).replace(",", "")
    if match := _FIXED_FORMAT.fullmatch(format_spec):
        return (format_percent if match[2] else format_fixed)(value, int(match[1]))
    raise ContentError(
        f"{placeholder} has an unknown format. Use :% for a percentage, :3 for 3 decimal places, "
        ":1% for a percentage to 1 place, or :plain for no thousands mark."
    )
