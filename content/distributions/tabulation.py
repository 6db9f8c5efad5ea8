"""List the values and masses of a discrete distribution."""

import math

from content.distributions.counts import CountFamily
from content.distributions.discrete_pairs import DiscretePair
from content.distributions.finite import FiniteDistribution, SupportTooLargeError
from content.distributions.protocols import Distribution
from content.slow_work import count_evaluation

_MAX_VECTORIZED_COUNT = 1_000_000
_MAX_SCALAR_COUNT = 100_000
_MAX_UNTRUNCATED_COUNT = 20_000
_OMITTED_TAIL = 1e-16
OMITTED_COUNT_TAIL = 1e-40  # the families of counts are accurate this far into their tails


def tabulate_distribution(distribution: Distribution) -> FiniteDistribution:
    """Return a valid, discrete `distribution` as a table, without the end of a long tail.

    Raises SupportTooLargeError if it has too many values.
    """
    if isinstance(distribution, FiniteDistribution):
        return distribution
    if isinstance(distribution, DiscretePair):
        return distribution.table
    limit = _MAX_VECTORIZED_COUNT if isinstance(distribution, CountFamily) else _MAX_SCALAR_COUNT
    lower, upper = distribution.support()
    # The quantiles of a very wide distribution are slow, and would not bring it within the limit.
    if upper - lower > _MAX_UNTRUNCATED_COUNT and not 3 * distribution.std() > limit:
        tail = OMITTED_COUNT_TAIL if isinstance(distribution, CountFamily) else _OMITTED_TAIL
        lower, upper = distribution.ppf(tail), distribution.isf(tail)
    if upper - lower <= limit:
        if isinstance(distribution, CountFamily):
            return distribution.tabulate(lower, upper)
        if table := _tabulate_integers(distribution, lower, upper) or _walk_quantiles(distribution):
            return table
    raise SupportTooLargeError(f"The values from {lower} to {upper} exceed the limit of {limit}.")


def _tabulate_integers(
    distribution: Distribution, lower: float, upper: float
) -> FiniteDistribution | None:
    """Return the table, or None unless the integers within the bounds hold all of the mass."""
    counts = range(math.ceil(lower), math.floor(upper) + 1)
    count_evaluation(len(counts))
    masses = [distribution.pmf(count) for count in counts]
    return FiniteDistribution(counts, masses) if sum(masses) > 1 - 1e-10 else None


def _walk_quantiles(distribution: Distribution) -> FiniteDistribution | None:
    """Return the table of a distribution with at most `_MAX_UNTRUNCATED_COUNT` values, or None."""
    values = [distribution.ppf(_OMITTED_TAIL)]
    while (upper_tail := distribution.sf(values[-1])) > _OMITTED_TAIL:
        if len(values) == _MAX_UNTRUNCATED_COUNT:
            return None
        count_evaluation()
        values.append(distribution.isf(upper_tail * (1 - 1e-9)))
    return FiniteDistribution(values, [distribution.pmf(value) for value in values])
