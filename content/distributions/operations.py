"""The operations that combine two independent variables."""

import math
from enum import Enum, auto


class Operation(Enum):
    DIFFERENCE = auto()  # x1 - x2
    RATIO = auto()  # x1 / x2
    ODDS_RATIO = auto()  # odds(x1) / odds(x2)


def compute_product_moments(
    first: tuple[float, float], second: tuple[float, float], first_support: tuple[float, float]
) -> tuple[float, float]:
    """Return the mean and variance of the product of independent variables, given each one's."""
    (first_mean, first_variance), (second_mean, second_variance) = first, second
    mean = first_mean * second_mean
    # An infinite mean times values of both signs diverges in both directions.
    if math.isnan(mean) or (math.isinf(second_mean) and first_support[0] < 0 < first_support[1]):
        return math.nan, math.nan
    if math.inf in {first_variance, second_variance}:
        return mean, math.inf
    second_square = second_variance + second_mean * second_mean
    return mean, first_variance * second_square + second_variance * first_mean * first_mean
