"""Poisson and binomial log probabilities for real counts, accurate when the counts are large.

A difference of `lgamma` values loses six digits at a count of 1e9. These use the saddle-point
form of Loader (2000), "Fast and accurate computation of binomial probabilities".
"""

import math

_MIN_STIRLING_COUNT = 100


def compute_poisson_log_term(count: float, mean: float) -> float:
    """Return log(mean^count * exp(-mean) / count!), for `count` > -1 and `mean` >= 0."""
    if count == 0 or mean == math.inf:
        return -mean
    if mean == 0:
        return -math.inf if count > 0 else math.inf
    if count < _MIN_STIRLING_COUNT:
        return count * math.log(mean) - mean - math.lgamma(count + 1)
    excess = (mean - count) / count
    log_ratio = math.log1p(excess) if excess > -0.5 else math.log(mean) - math.log(count)
    stirling_error = (1 / 12 - 1 / (360 * count * count)) / count
    return count * (log_ratio - excess) - stirling_error - math.log(math.tau * count) / 2


def compute_binomial_log_term(success_count: float, failure_count: float, p: float) -> float:
    """Return the log probability of the two counts, in any order, at success probability `p`."""
    total = success_count + failure_count
    return (
        compute_poisson_log_term(success_count, total * p)
        + compute_poisson_log_term(failure_count, total * (1 - p))
        - compute_poisson_log_term(total, total)
    )
