"""Write the likeliest answers of a message as text that a button can send back."""

import re
from collections.abc import Sequence
from decimal import Context, Decimal

from content.quantity_types import QuantityType
from dialogs.parsing.types import ParsedNumber

MAX_OFFER_BYTES = 40  # it must fit in a button's callback data

_MAX_VALUE_LENGTH = 18
_ROUNDING = Context(prec=10)
_LABEL_WORD = re.compile(r"[^\W_]+")


def format_offer(numbers: Sequence[ParsedNumber], quantity_type: QuantityType) -> str:
    """Return `numbers` as text. A list keeps its labels, which decide what each value answers."""
    if len(numbers) == 1:
        return _format_value(numbers[0], quantity_type)
    return "; ".join(
        _format_label(number.label) + _format_value(number, quantity_type) for number in numbers
    )


def _format_label(label: str) -> str:
    name = " ".join(_LABEL_WORD.findall(label.removeprefix("p(").partition("|")[0]))
    return name and (f"{name}) " if len(name) == 1 and name in "123456789abcde" else f"{name}=")


def _format_value(number: ParsedNumber, quantity_type: QuantityType) -> str:
    """Return a numeral with the digits typed, and any other value as a fraction if it is short."""
    value, places = number.value, number.decimal_places
    # As a count, a numeral with exactly three decimal places would be ambiguous.
    if places is None or (places == 3 and quantity_type is QuantityType.COUNT):
        text = f"{value.p}/{value.q}".removesuffix("/1")
    elif number.is_percent:
        text = f"{Decimal(f'{value.p * 10**places // value.q}e{2 - places}'):f}%"
    else:
        text = f"{Decimal(f'{value.p * 10**places // value.q}e{-places}'):f}"
    return text if len(text) <= _MAX_VALUE_LENGTH else f"{_ROUNDING.divide(value.p, value.q):g}"
