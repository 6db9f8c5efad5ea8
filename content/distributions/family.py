"""The base of the parametric families, which handles invalid and out-of-range arguments."""

import math
from abc import abstractmethod

from msgspec import Struct

CENTRAL_INTERVAL_TAIL = 0.0005  # the mass on each side of `get_central_interval`


class Family(Struct, frozen=True):
    """A distribution given by its parameters.

    The private methods are called only with valid parameters, an `x` in the support below its
    upper bound, and a `probability` strictly between 0 and 1.
    """

    @abstractmethod
    def is_valid(self) -> bool:
        """Return whether the parameters define a proper distribution."""

    @abstractmethod
    def support(self) -> tuple[float, float]: ...

    def cdf(self, x: float) -> float:
        if not self.is_valid() or math.isnan(x):
            return math.nan
        lower, upper = self.support()
        return 0.0 if x < lower else 1.0 if x >= upper else float(self._cdf(x))

    def sf(self, x: float) -> float:
        if not self.is_valid() or math.isnan(x):
            return math.nan
        lower, upper = self.support()
        return 1.0 if x < lower else 0.0 if x >= upper else float(self._sf(x))

    def ppf(self, probability: float) -> float:
        if not (self.is_valid() and 0 <= probability <= 1):
            return math.nan
        if probability in {0, 1}:
            return float(self.support()[int(probability)])
        return float(self._ppf(probability))

    def isf(self, probability: float) -> float:
        if not (self.is_valid() and 0 <= probability <= 1):
            return math.nan
        if probability in {0, 1}:
            return float(self.support()[1 - int(probability)])
        return float(self._isf(probability))

    def mean(self) -> float:
        return self._mean() if self.is_valid() else math.nan

    def var(self) -> float:
        return self._var() if self.is_valid() else math.nan

    def std(self) -> float:
        return math.sqrt(self.var())

    def mode(self) -> float:
        return self._mode() if self.is_valid() else math.nan

    def get_central_interval(self) -> tuple[float, float]:
        return self.ppf(CENTRAL_INTERVAL_TAIL), self.isf(CENTRAL_INTERVAL_TAIL)

    @abstractmethod
    def _cdf(self, x: float) -> float: ...

    @abstractmethod
    def _sf(self, x: float) -> float: ...

    @abstractmethod
    def _ppf(self, probability: float) -> float: ...

    @abstractmethod
    def _isf(self, probability: float) -> float: ...

    @abstractmethod
    def _mean(self) -> float: ...

    @abstractmethod
    def _var(self) -> float: ...

    @abstractmethod
    def _mode(self) -> float: ...
