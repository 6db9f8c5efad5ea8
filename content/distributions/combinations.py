"""The distribution of a difference, ratio or odds ratio of two independent variables."""

import math

from content.distributions.continuous import BetaDistribution, GammaDistribution, NormalDistribution
from content.distributions.continuous_pairs import Difference, Ratio
from content.distributions.discrete_pairs import DiscretePair
from content.distributions.finite import FiniteDistribution
from content.distributions.operations import Operation
from content.distributions.protocols import Distribution, DistributionFunctions
from content.distributions.tabulation import tabulate_distribution
from content.distributions.transforms import BetaPrimeDistribution, convert_to_odds

_UNDEFINED = NormalDistribution(math.nan, math.nan)


class _BetaDifference(Difference):
    def __init__(self, first: BetaDistribution, second: BetaDistribution) -> None:
        super().__init__(first, second)
        self._operands = first, second

    def _compute_tail(self, x: float, *, is_upper: bool) -> float:
        # With a small `b`, both variables can round to 1. Their odds still differ.
        if x == 0 and all(operand.b < 1 for operand in self._operands):
            odds_ratio = Ratio(*map(convert_to_odds, self._operands))
            return odds_ratio.sf(1) if is_upper else odds_ratio.cdf(1)
        return super()._compute_tail(x, is_upper=is_upper)


def combine_distributions(
    first: Distribution, second: Distribution, operation: Operation
) -> Distribution:
    """Return the distribution of `operation` on independent variables `first` and `second`.

    Every result is nan if an operand is invalid, if it has no odds, or if 0/0 is possible.
    Raises SupportTooLargeError if a discrete operand has over a million plausible values.
    """
    if math.isnan(first.cdf(math.inf) + second.cdf(math.inf)):
        return _UNDEFINED
    match operation, first, second:
        case Operation.DIFFERENCE, NormalDistribution(), NormalDistribution():
            return NormalDistribution(first.loc - second.loc, math.hypot(first.scale, second.scale))
        case Operation.DIFFERENCE, BetaDistribution(), BetaDistribution():
            return _BetaDifference(first, second)
        case Operation.RATIO, GammaDistribution(), GammaDistribution():
            return BetaPrimeDistribution(first.shape, second.shape, second.rate / first.rate)
    operands = [tabulate_distribution(x) if x.is_discrete else x for x in (first, second)]
    match operation:
        case Operation.DIFFERENCE:
            return _subtract(*operands)
        case Operation.RATIO:
            return _divide(*operands)
        case Operation.ODDS_RATIO:
            if not all(0 <= bound <= 1 for operand in operands for bound in operand.support()):
                return _UNDEFINED
            return _divide(*map(convert_to_odds, operands))


def _subtract(first: Distribution, second: Distribution) -> Distribution:
    if isinstance(first, FiniteDistribution) and isinstance(second, FiniteDistribution):
        return DiscretePair(first, second, is_ratio=False)
    return Difference(first, second)


def _divide(first: DistributionFunctions, second: DistributionFunctions) -> Distribution:
    if isinstance(first, FiniteDistribution) and isinstance(second, FiniteDistribution):
        is_undefined = any(first.pmf(x) and second.pmf(x) for x in (0, math.inf))
        return _UNDEFINED if is_undefined else DiscretePair(first, second, is_ratio=True)
    # A continuous result cannot hold the mass at infinity that these values would give.
    for operand, values in (first, [math.inf]), (second, [0, math.inf]):
        if isinstance(operand, FiniteDistribution) and any(map(operand.pmf, values)):
            return _UNDEFINED
    return Ratio(first, second)
