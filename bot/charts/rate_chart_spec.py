"""The specification of a class report's chart. It is never stored, unlike a model's chart."""

from msgspec import Struct


class RateChartRow(Struct, frozen=True):
    """One bar, which shows `correct_count` as a fraction of `total_count`."""

    name: str
    correct_count: int
    total_count: int


class RateChartSpec(Struct, frozen=True):
    """A bar chart of success rates."""

    title: str
    rows: tuple[RateChartRow, ...]
