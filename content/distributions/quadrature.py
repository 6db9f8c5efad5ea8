"""Expected values under a continuous distribution, by tanh-sinh quadrature over its quantiles.

On the probability scale, an unbounded density or a heavy tail becomes an endpoint singularity,
which this rule tolerates. `scipy.integrate.tanhsinh` costs several milliseconds a call.
"""

import math
from collections.abc import Callable

from content.distributions.protocols import DistributionFunctions
from content.slow_work import count_evaluation

_INITIAL_STEP = 0.25
_MAX_NODE_INDEX = 24  # at the initial step, this node is 1e-275 from its endpoint
_MAX_HALVING_COUNT = 4
_HALVING_COUNT_BEFORE_SPLIT = 2
_RELATIVE_TOLERANCE = 1e-7  # between successive estimates; the later one is far more accurate
_NEGLIGIBLE_WEIGHT = 1e-11  # relative to the integral


def compute_mass(distribution: DistributionFunctions, lower: float, upper: float) -> float:
    """Return P(lower < X <= upper), from the tail in which the subtraction is accurate."""
    if lower >= upper:
        return 0.0
    lower_tail = distribution.cdf(lower)
    if lower_tail > 0.5:
        return max(distribution.sf(lower) - distribution.sf(upper), 0.0)
    return max(distribution.cdf(upper) - lower_tail, 0.0)


def integrate_over_quantiles(
    distribution: DistributionFunctions,
    function: Callable[[float], float],
    lower: float = -math.inf,
    upper: float = math.inf,
    split: float = math.nan,
) -> float:
    """Return the integral of `function` times the density, from `lower` to `upper`.

    `function` must be smooth between the bounds, and of order 1 or less. If it converges slowly,
    the range is divided at `split`, which should be where `function` changes fastest.
    """
    mass = compute_mass(distribution, lower, upper)
    if not mass > 0:
        return mass
    lower_tail, upper_tail = distribution.cdf(lower), distribution.sf(upper)

    def evaluate_node(t: float) -> tuple[float, float]:
        """Return the weight of the node at `t`, and its weighted value."""
        count_evaluation()
        odds = math.exp(math.pi * math.sinh(t))
        share_below, share_above = odds / (1 + odds), 1 / (1 + odds)
        below, above = lower_tail + mass * share_below, upper_tail + mass * share_above
        x = distribution.ppf(below) if below <= above else distribution.isf(above)
        weight = math.pi * math.cosh(t) * share_below * share_above
        # The inverse CDFs overflow or fail at the most extreme probabilities.
        value = function(min(max(x, lower), upper)) if math.isfinite(x) else 0.0
        return weight, weight * value if math.isfinite(value) else 0.0

    total = evaluate_node(0)[1]
    extents: dict[int, int] = {}
    for index in range(1, _MAX_NODE_INDEX + 1):
        for sign in {-1, 1} - extents.keys():
            weight, term = evaluate_node(sign * index * _INITIAL_STEP)
            total += term
            if max(weight, abs(term)) < _NEGLIGIBLE_WEIGHT * abs(total) or index == _MAX_NODE_INDEX:
                extents[sign] = index

    step, first_index, last_index = _INITIAL_STEP, -extents[-1], extents[1]
    for halving_count in range(_MAX_HALVING_COUNT):
        if halving_count == _HALVING_COUNT_BEFORE_SPLIT and lower < split < upper:
            ranges = (lower, split), (split, upper)
            return sum(integrate_over_quantiles(distribution, function, *x) for x in ranges)
        step, first_index, last_index = step / 2, first_index * 2, last_index * 2
        added = sum(evaluate_node(i * step)[1] for i in range(first_index + 1, last_index, 2))
        is_converged = abs(added - total) <= _RELATIVE_TOLERANCE * abs(added + total)
        total += added
        if is_converged:
            break
    return mass * step * total
