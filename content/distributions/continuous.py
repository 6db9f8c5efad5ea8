"""The continuous families."""

import math
from abc import abstractmethod

from msgspec import field
lazy from scipy import special

from content.distributions.family import Family
from content.distributions.log_terms import compute_binomial_log_term, compute_poisson_log_term

_CENTRAL_INTERVAL_SDS = 3.3  # a normal distribution has 99.9% of its mass within this many SDs
_MIN_KERNEL_ARGUMENT = 1e-300  # the logarithm is infinite at 0
_MAX_LOG_FLOAT = 709.0


class ContinuousFamily(Family, frozen=True):
    """A distribution with a density."""

    @property
    def is_discrete(self) -> bool:
        return False

    def pmf(self, x: float) -> float:
        return 0.0 if self.is_valid() and not math.isnan(x) else math.nan

    def pdf(self, x: float) -> float:
        log_density = self.logpdf(x)
        return math.inf if log_density > _MAX_LOG_FLOAT else math.exp(log_density)

    def logpdf(self, x: float) -> float:
        if not self.is_valid() or math.isnan(x):
            return math.nan
        lower, upper = self.support()
        return float(self._logpdf(x)) if lower <= x <= upper else -math.inf

    def has_bounded_density(self) -> bool:
        return True

    def is_uniform(self) -> bool:
        return False

    @abstractmethod
    def _logpdf(self, x: float) -> float: ...


class NormalDistribution(ContinuousFamily, frozen=True, tag="NormalCurve"):
    """A normal distribution with mean `loc` and standard deviation `scale`."""

    loc: float = field(name="mean")
    scale: float = field(name="sd")

    def is_valid(self) -> bool:
        return math.isfinite(self.loc) and 0 < self.scale < math.inf

    def support(self) -> tuple[float, float]:
        return -math.inf, math.inf

    def std(self) -> float:
        return self.scale if self.is_valid() else math.nan

    def compute_log_kernel(self, x: float) -> float:
        z = (x - self.loc) / self.scale
        return -z * z / 2

    def get_central_interval(self) -> tuple[float, float]:
        half_width = _CENTRAL_INTERVAL_SDS * self.std()
        return self.loc - half_width, self.loc + half_width

    def _logpdf(self, x: float) -> float:
        return self.compute_log_kernel(x) - math.log(self.scale * math.sqrt(math.tau))

    def _cdf(self, x: float) -> float:
        return float(special.ndtr((x - self.loc) / self.scale))

    def _sf(self, x: float) -> float:
        return float(special.ndtr((self.loc - x) / self.scale))

    def _ppf(self, probability: float) -> float:
        return self.loc + self.scale * float(special.ndtri(probability))

    def _isf(self, probability: float) -> float:
        return self.loc - self.scale * float(special.ndtri(probability))

    def _mean(self) -> float:
        return self.loc

    def _var(self) -> float:
        return self.scale * self.scale

    def _mode(self) -> float:
        return self.loc


class BetaDistribution(ContinuousFamily, frozen=True, tag="BetaCurve"):
    """A beta distribution with shape parameters `a` and `b`."""

    a: float
    b: float

    def is_valid(self) -> bool:
        return 0 < self.a < math.inf and 0 < self.b < math.inf

    def support(self) -> tuple[float, float]:
        return 0, 1

    def compute_log_kernel(self, x: float) -> float:
        x = min(max(x, _MIN_KERNEL_ARGUMENT), 1 - 1e-16)
        return (self.a - 1) * math.log(x) + (self.b - 1) * math.log1p(-x)

    def get_central_interval(self) -> tuple[float, float]:
        if not self.is_valid():
            return math.nan, math.nan
        # A small `b` lengthens the left tail, and a small `a` the right tail.
        left_width, right_width = (
            (_CENTRAL_INTERVAL_SDS + min(1.5 / math.sqrt(shape), 2)) * self.std()
            for shape in (self.b, self.a)
        )
        return max(self.mean() - left_width, 0), min(self.mean() + right_width, 1)

    def has_bounded_density(self) -> bool:
        return self.a >= 1 and self.b >= 1

    def is_uniform(self) -> bool:
        return self.a == self.b == 1

    def _logpdf(self, x: float) -> float:
        a, b = self.a, self.b
        if a > 1 and b > 1:
            return math.log(a + b - 1) + compute_binomial_log_term(a - 1, b - 1, x)
        return float(special.xlogy(a - 1, x) + special.xlog1py(b - 1, -x) - special.betaln(a, b))

    def _cdf(self, x: float) -> float:
        return float(special.betainc(self.a, self.b, x))

    def _sf(self, x: float) -> float:
        return float(special.betaincc(self.a, self.b, x))

    def _ppf(self, probability: float) -> float:
        return float(special.betaincinv(self.a, self.b, probability))

    def _isf(self, probability: float) -> float:
        return float(special.betainccinv(self.a, self.b, probability))

    def _mean(self) -> float:
        return min(self.a / (self.a + self.b), math.nextafter(1, 0))

    def _var(self) -> float:
        total = self.a + self.b
        return self.a / total * (self.b / total) / (total + 1)

    def _mode(self) -> float:
        """Return the interior peak or, if there is none, the end with the greater density."""
        if self.a > 1 and self.b > 1:
            return (self.a - 1) / (self.a + self.b - 2)
        return 1.0 if self.a > self.b else 0.0


class GammaDistribution(ContinuousFamily, frozen=True, tag="GammaCurve"):
    """A gamma distribution with mean `shape / rate`."""

    shape: float
    rate: float

    def is_valid(self) -> bool:
        return 0 < self.shape < math.inf and 0 < self.rate < math.inf

    def support(self) -> tuple[float, float]:
        return 0, math.inf

    def compute_log_kernel(self, x: float) -> float:
        x = max(x, _MIN_KERNEL_ARGUMENT)
        return (self.shape - 1) * math.log(x) - self.rate * x

    def has_bounded_density(self) -> bool:
        return self.shape >= 1

    def _logpdf(self, x: float) -> float:
        scaled = self.rate * x
        if self.shape >= 1:
            return math.log(self.rate) + compute_poisson_log_term(self.shape - 1, scaled)
        kernel = float(special.xlogy(self.shape - 1, scaled)) - scaled
        return math.log(self.rate) + kernel - math.lgamma(self.shape)

    def _cdf(self, x: float) -> float:
        return float(special.gammainc(self.shape, self.rate * x))

    def _sf(self, x: float) -> float:
        return float(special.gammaincc(self.shape, self.rate * x))

    def _ppf(self, probability: float) -> float:
        return float(special.gammaincinv(self.shape, probability)) / self.rate

    def _isf(self, probability: float) -> float:
        return float(special.gammainccinv(self.shape, probability)) / self.rate

    def _mean(self) -> float:
        return self.shape / self.rate

    def _var(self) -> float:
        return self.shape / self.rate / self.rate

    def _mode(self) -> float:
        return max(self.shape - 1, 0) / self.rate


class StudentTDistribution(ContinuousFamily, frozen=True, tag="StudentTCurve"):
    """Student's t with `df` degrees of freedom, multiplied by `scale` and shifted by `loc`."""

    df: float
    loc: float
    scale: float

    def is_valid(self) -> bool:
        return 0 < self.df < math.inf and math.isfinite(self.loc) and 0 < self.scale < math.inf

    def support(self) -> tuple[float, float]:
        return -math.inf, math.inf

    def compute_log_kernel(self, x: float) -> float:
        z = (x - self.loc) / self.scale
        return -(self.df + 1) / 2 * math.log1p(z * z / self.df)

    def _logpdf(self, x: float) -> float:
        log_constant = float(special.betaln(self.df / 2, 0.5)) + math.log(self.df) / 2
        return self.compute_log_kernel(x) - log_constant - math.log(self.scale)

    def _cdf(self, x: float) -> float:
        return float(special.stdtr(self.df, (x - self.loc) / self.scale))

    def _sf(self, x: float) -> float:
        return float(special.stdtr(self.df, (self.loc - x) / self.scale))

    def _ppf(self, probability: float) -> float:
        return self.loc + self.scale * float(special.stdtrit(self.df, probability))

    def _isf(self, probability: float) -> float:
        return self.loc - self.scale * float(special.stdtrit(self.df, probability))

    def _mean(self) -> float:
        return self.loc if self.df > 1 else math.nan

    def _var(self) -> float:
        if self.df <= 2:
            return math.inf if self.df > 1 else math.nan
        return self.scale * self.scale * self.df / (self.df - 2)

    def _mode(self) -> float:
        return self.loc


class UniformDistribution(ContinuousFamily, frozen=True):
    """A constant density from `lower` to `upper`."""

    lower: float
    upper: float

    def is_valid(self) -> bool:
        return -math.inf < self.lower < self.upper < math.inf

    def support(self) -> tuple[float, float]:
        return self.lower, self.upper

    def is_uniform(self) -> bool:
        return True

    def _logpdf(self, x: float) -> float:
        return -math.log(self.upper - self.lower)

    def _cdf(self, x: float) -> float:
        return (x - self.lower) / (self.upper - self.lower)

    def _sf(self, x: float) -> float:
        return (self.upper - x) / (self.upper - self.lower)

    def _ppf(self, probability: float) -> float:
        return self.lower + probability * (self.upper - self.lower)

    def _isf(self, probability: float) -> float:
        return self.upper - probability * (self.upper - self.lower)

    def _mean(self) -> float:
        return (self.lower + self.upper) / 2

    def _var(self) -> float:
        return (self.upper - self.lower) * (self.upper - self.lower) / 12

    def _mode(self) -> float:
        return self.lower


# The implementations of `CurveDistribution`. msgspec needs the union to decode a queued chart.
type ContinuousDistribution = (
    NormalDistribution | BetaDistribution | GammaDistribution | StudentTDistribution
)
