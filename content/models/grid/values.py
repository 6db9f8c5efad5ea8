"""The candidate values of a grid: a list, evenly spaced steps, or a continuous range."""

import math
from dataclasses import dataclass
from fractions import Fraction

lazy import numpy as np

from content.distributions.finite import FloatArray


@dataclass(frozen=True)
class ValueList:
    """Distinct values, in the order given."""

    entries: tuple[Fraction, ...]

    def __len__(self) -> int:
        return len(self.entries)

    def get_value(self, index: int) -> Fraction:
        return self.entries[index]

    def get_bounds(self) -> tuple[Fraction, Fraction]:
        return min(self.entries), max(self.entries)

    def has_only_integers(self) -> bool:
        return all(entry.is_integer() for entry in self.entries)

    def to_array(self) -> FloatArray:
        return np.array(self.entries, dtype=float)


@dataclass(frozen=True)
class ValueSteps:
    """`count` values, from `start` upwards."""

    start: Fraction
    step: Fraction
    count: int

    def __len__(self) -> int:
        return self.count

    def get_value(self, index: int) -> Fraction:
        return self.start + index * self.step

    def get_bounds(self) -> tuple[Fraction, Fraction]:
        return self.start, self.get_value(self.count - 1)

    def has_only_integers(self) -> bool:
        return self.start.is_integer() and self.step.is_integer()

    def to_array(self) -> FloatArray:
        """Return the float nearest each value. Adding steps would give 0.30000000000000004."""
        denominator = math.lcm(self.start.denominator, self.step.denominator)
        first, step = int(self.start * denominator), int(self.step * denominator)
        if max(abs(first) + step * self.count, denominator) < 2**53:  # all are exact as floats
            return (first + step * np.arange(self.count, dtype=float)) / denominator
        return np.array([(first + step * index) / denominator for index in range(self.count)])


@dataclass(frozen=True)
class ValueInterval:
    """Every number between the bounds, each of which may be infinite."""

    lower: Fraction | float
    upper: Fraction | float

    def get_bounds(self) -> tuple[Fraction | float, Fraction | float]:
        return self.lower, self.upper

    def has_only_integers(self) -> bool:
        return False


type DiscreteValues = ValueList | ValueSteps
type GridValues = DiscreteValues | ValueInterval
