"""Probability distributions with the method names of `scipy.stats`.

They call `scipy.special` directly, because a `scipy.stats` call costs over ten times as much.
"""

from content.distributions.combinations import combine_distributions
from content.distributions.continuous import (
    BetaDistribution,
    ContinuousDistribution,
    GammaDistribution,
    NormalDistribution,
    StudentTDistribution,
    UniformDistribution,
)
from content.distributions.counts import (
    BetaBinomialDistribution,
    BinomialDistribution,
    NegativeBinomialDistribution,
    PoissonDistribution,
)
from content.distributions.finite import FiniteDistribution, SupportTooLargeError
from content.distributions.intervals import find_shortest_interval
from content.distributions.mixture import mix_distributions
from content.distributions.operations import Operation
from content.distributions.protocols import CurveDistribution, Distribution

__all__ = [
    "BetaBinomialDistribution",
    "BetaDistribution",
    "BinomialDistribution",
    "ContinuousDistribution",
    "CurveDistribution",
    "Distribution",
    "FiniteDistribution",
    "GammaDistribution",
    "NegativeBinomialDistribution",
    "NormalDistribution",
    "Operation",
    "PoissonDistribution",
    "StudentTDistribution",
    "SupportTooLargeError",
    "UniformDistribution",
    "combine_distributions",
    "find_shortest_interval",
    "mix_distributions",
]
