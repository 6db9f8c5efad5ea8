"""The kinds of number that a step can produce, each with its range, tolerance and format."""

from enum import Enum, auto

from content.number_formatting import Number, choose_decimal_places, format_fixed

_MAX_MONEY_PLACES = 2


class QuantityType(Enum):
    """What a value measures. Parsing, grading and variant generation all consult it."""

    PROBABILITY = auto()
    COUNT = auto()
    POSITIVE = auto()
    REAL = auto()
    ODDS = auto()  # odds, or a ratio of two chances, such as a Bayes factor
    MONEY = auto()  # an amount of money or of points, which may be negative

    @property
    def is_exact(self) -> bool:
        """Whether values are integers, which are compared with no tolerance."""
        return self is QuantityType.COUNT

    @property
    def accepts_percent(self) -> bool:
        """Whether a value may be written with a percent sign."""
        return self in (QuantityType.PROBABILITY, QuantityType.COUNT)

    def contains(self, value: Number) -> bool:
        """Return whether `value` is in this type's range."""
        match self:
            case QuantityType.PROBABILITY:
                return 0 <= value <= 1
            case QuantityType.COUNT | QuantityType.ODDS:
                return value >= 0
            case QuantityType.POSITIVE:
                return value > 0
            case QuantityType.REAL | QuantityType.MONEY:
                return True

    def get_decimal_places(self, requested_places: int) -> int:
        """Return the places to ask for, if an author requests `requested_places`."""
        if self is QuantityType.MONEY:
            return min(requested_places, _MAX_MONEY_PLACES)
        return 0 if self.is_exact else requested_places

    def get_resolution(self, requested_places: int) -> float:
        """Return one unit in the last place, which is the unit of every tolerance."""
        return 10.0 ** -self.get_decimal_places(requested_places)

    def choose_displayed_places(self, value: Number, requested_places: int) -> int:
        """Return the places of an answer: more than requested if those would misrepresent it."""
        is_whole = self in (QuantityType.ODDS, QuantityType.MONEY) and value.is_integer()
        places = 0 if self.is_exact or is_whole else requested_places
        return choose_decimal_places(value, places, digit_count=2)

    def format_value(self, value: Number, requested_places: int) -> str:
        return format_fixed(value, self.choose_displayed_places(value, requested_places))


def add_currency(amount: str, currency: str) -> str:
    """Return the formatted `amount` with the sign or code `currency`, which may be empty."""
    digits = amount.removeprefix("−")
    separator = " " if currency[-1:].isalpha() else ""
    return f"{amount.removesuffix(digits)}{currency}{separator}{digits}"
