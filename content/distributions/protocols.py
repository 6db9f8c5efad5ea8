"""The interfaces that queries, summaries and charts are written against."""

from typing import Protocol, runtime_checkable


class DistributionFunctions(Protocol):
    """The part of a distribution that quadrature needs."""

    @property
    def is_discrete(self) -> bool: ...

    def support(self) -> tuple[float, float]:
        """Return the bounds of the possible values."""

    def pdf(self, x: float) -> float:
        """Return the density at `x`, which is 0 for a discrete distribution."""

    def cdf(self, x: float) -> float:
        """Return P(X <= x)."""

    def sf(self, x: float) -> float:
        """Return P(X > x), without the cancellation of `1 - cdf(x)`."""

    def ppf(self, probability: float) -> float:
        """Return the least value whose CDF reaches `probability`."""

    def isf(self, probability: float) -> float:
        """Return the least value that has at most `probability` above it."""


@runtime_checkable
class Distribution(DistributionFunctions, Protocol):
    """A distribution on the real line. With invalid parameters, every result is nan."""

    def pmf(self, x: float) -> float:
        """Return P(X = x), which is 0 for a continuous distribution."""

    def mean(self) -> float:
        """Return the mean, which is infinite or nan if its integral diverges."""

    def var(self) -> float: ...

    def std(self) -> float: ...

    def mode(self) -> float:
        """Return the value with the greatest density or mass: the least one, in a tie."""

    def get_central_interval(self) -> tuple[float, float]:
        """Return a finite interval that holds nearly all of the mass."""


class CurveDistribution(Distribution, Protocol):
    """A continuous distribution that a chart can draw."""

    def is_valid(self) -> bool:
        """Return whether the parameters define a proper distribution."""

    def logpdf(self, x: float) -> float: ...

    def compute_log_kernel(self, x: float) -> float:
        """Return `logpdf(x)` up to an additive constant, finite on the whole support."""

    def has_bounded_density(self) -> bool: ...

    def is_uniform(self) -> bool: ...
