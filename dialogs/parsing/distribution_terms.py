"""Evaluate the calculator's distribution terms, to about 12 significant digits."""

import math
import sys
from fractions import Fraction
from functools import lru_cache

from content.distributions import (
    BetaBinomialDistribution,
    BetaDistribution,
    BinomialDistribution,
    Distribution,
    Operation,
    combine_distributions,
)
from content.distributions.continuous import ContinuousFamily
from content.distributions.counts import MAX_TABULATED_TRIALS, CountFamily
from content.distributions.quadrature import compute_mass
from content.distributions.tabulation import OMITTED_COUNT_TAIL
from content.grammar.errors import ParseError, ParseErrorCode
from content.number_formatting import UNDERFLOW
from dialogs.parsing.distribution_families import create_distribution
from dialogs.parsing.types import (
    BinomialTerm,
    DistributionFamily,
    DistributionTerm,
    Query,
)

# A probability may be as small as 2**-MAX_BINARY_EXPONENT, which is about 1e-5000000.
MAX_BINARY_EXPONENT = 2**24

# Below these limits, a float is close to underflow.
_MIN_FLOAT_LOG = -700
_MIN_FLOAT_TAIL = 1e-290
_MANTISSA_BITS = 52
_NEAR_ONE = 0.999  # a larger tail is computed from the other one, to keep its distance to 1

# These keep a message within its time budget. A cost is in units of one ordinary call.
_MAX_COMPARED_COUNT_RANGE = 5000
_MAX_FAST_TRIALS = 2000
_SLOW_TERM_COST = 8


def estimate_term_cost(term: DistributionTerm) -> int:
    family, first_parameter = term.variable.family, term.variable.parameters[0]
    is_long_sum = family is DistributionFamily.BETA_BINOMIAL and first_parameter > _MAX_FAST_TRIALS
    return _SLOW_TERM_COST if term.other or is_long_sum else 1


def evaluate_binomial_term(term: BinomialTerm) -> Fraction:
    """Return the probability of `term`. Raises ParseError if it is too small to represent."""
    distribution = BinomialDistribution(term.trials, term.rate)
    return _compute_probability(distribution, term.comparison, term.successes)


@lru_cache(maxsize=4)  # the working checker and the parser of answers evaluate the same message
def evaluate_distribution_term(term: DistributionTerm) -> Fraction:
    """Return the value of `term`. Raises ParseError if it has none, or if that underflows."""
    distribution, query, arguments = create_distribution(term.variable), term.query, term.arguments
    if term.other:
        return _compare_variables(distribution, create_distribution(term.other), query, *arguments)
    if query in {Query.MEAN, Query.SD}:
        return _convert_finite(distribution.mean() if query is Query.MEAN else distribution.std())
    if query in {Query.QUANTILE, Query.UPPER_QUANTILE}:
        probability = math.exp(min(arguments[0], 1)) if term.is_log else arguments[0]
        return _compute_quantile(distribution, probability, is_upper=query is Query.UPPER_QUANTILE)
    # Such a value is usually a percentage without its sign.
    if isinstance(distribution, BetaDistribution) and not all(0 <= x <= 1 for x in arguments):
        raise ParseError(ParseErrorCode.INVALID_BETA_TERM)
    if distribution.is_discrete and query in {Query.EXACTLY, Query.DENSITY} and arguments[0] % 1:
        raise ParseError(ParseErrorCode.INVALID_COUNT)
    if query is Query.BETWEEN:
        value = _compute_interval_probability(distribution, *arguments)
    elif query is Query.DENSITY and isinstance(distribution, ContinuousFamily):
        value = _convert_log_probability(distribution.logpdf(arguments[0]))
    else:
        comparison = Query.EXACTLY if query is Query.DENSITY else query
        value = _compute_probability(distribution, comparison, arguments[0])
    return _compute_logarithm(value) if term.is_log else value


def _compare_variables(
    first: Distribution, second: Distribution, comparison: Query, margin: float = 0
) -> Fraction:
    if comparison in {Query.BELOW, Query.AT_MOST}:
        first, second = second, first
        comparison = Query.ABOVE if comparison is Query.BELOW else Query.AT_LEAST
    counts = [variable for variable in (first, second) if variable.is_discrete]
    if any(map(_is_too_wide, counts)):
        raise ParseError(ParseErrorCode.OVERFLOW)
    difference = combine_distributions(first, second, Operation.DIFFERENCE)
    value = _compute_probability(difference, comparison, margin)
    (first_lower, first_upper), (second_lower, second_upper) = first.support(), second.support()
    is_uncertain = first_lower - second_upper < margin < first_upper - second_lower
    # The table of a count omits the ends of its tails, so the digits of a smaller tail are unknown.
    if counts and is_uncertain and min(value, 1 - value) < OMITTED_COUNT_TAIL * 1e8:
        if value > 0.5:
            return 1 - UNDERFLOW
        if comparison is not Query.EXACTLY or (difference.is_discrete and margin % 1 == 0):
            raise ParseError(ParseErrorCode.OVERFLOW)
    return value


def _is_too_wide(count: Distribution) -> bool:
    if count.support()[1] <= _MAX_COMPARED_COUNT_RANGE:
        return False
    if isinstance(count, BetaBinomialDistribution) or count.std() > _MAX_COMPARED_COUNT_RANGE:
        return True
    return count.isf(OMITTED_COUNT_TAIL) - count.ppf(OMITTED_COUNT_TAIL) > _MAX_COMPARED_COUNT_RANGE


def _compute_probability(distribution: Distribution, comparison: Query, x: float) -> Fraction:
    if comparison is Query.EXACTLY:
        if isinstance(distribution, CountFamily):
            return _convert_log_probability(distribution.logpmf(x))
        return _convert_finite(distribution.pmf(x))
    is_upper = comparison in {Query.ABOVE, Query.AT_LEAST}
    if distribution.is_discrete:  # every discrete variable here is an integer
        x = math.floor(x) if comparison in {Query.ABOVE, Query.AT_MOST} else math.ceil(x) - 1
    lower, upper = distribution.support()
    if x >= upper or x < lower or (x == lower and not distribution.is_discrete):
        return Fraction((x >= upper) != is_upper)
    if isinstance(distribution, BinomialDistribution):
        k, n = int(x) + is_upper, int(distribution.n)
        return _compute_binomial_tail(k, n, distribution.p, is_upper=is_upper)
    probability = distribution.sf(x) if is_upper else distribution.cdf(x)
    if probability > _NEAR_ONE:
        return _subtract_from_one(distribution.cdf(x) if is_upper else distribution.sf(x))
    return _convert_positive(probability)


def _compute_interval_probability(distribution: Distribution, low: float, high: float) -> Fraction:
    if low > high:
        raise ParseError(ParseErrorCode.REVERSED_BOUNDS)
    lower, upper = distribution.support()
    if distribution.is_discrete:
        low, high, lower = math.ceil(low) - 1, math.floor(high), lower - 1
    if max(low, lower) >= min(high, upper):
        return Fraction(0)
    if low <= lower and high >= upper:
        return Fraction(1)
    probability = compute_mass(distribution, low, high)
    if probability > _NEAR_ONE:
        return _subtract_from_one(distribution.cdf(low) + distribution.sf(high))
    return _convert_positive(probability)


def _compute_quantile(
    distribution: Distribution, probability: float, *, is_upper: bool
) -> Fraction:
    if not 0 <= probability <= 1:
        raise ParseError(ParseErrorCode.INVALID_QUANTILE)
    if isinstance(distribution, BetaBinomialDistribution) and distribution.n > MAX_TABULATED_TRIALS:
        raise ParseError(ParseErrorCode.OVERFLOW)  # each step of the search would be an integral
    value = distribution.isf(probability) if is_upper else distribution.ppf(probability)
    if probability in {0, 1}:
        return _convert_finite(value)
    if isinstance(distribution, BetaDistribution) and value > _NEAR_ONE:
        mirrored = BetaDistribution(distribution.b, distribution.a)
        return _subtract_from_one(
            mirrored.ppf(probability) if is_upper else mirrored.isf(probability)
        )
    is_positive = not distribution.is_discrete and distribution.support()[0] == 0
    return _convert_positive(value) if is_positive else _round_to_fraction(value)


def _compute_logarithm(value: Fraction) -> Fraction:
    if not value:
        raise ParseError(ParseErrorCode.NON_POSITIVE_LOGARITHM)
    if 0.5 < value < 2:
        return _round_to_fraction(math.log1p(value - 1))
    return _round_to_fraction(math.log(value.numerator) - math.log(value.denominator))


def _convert_finite(value: float) -> Fraction:
    if not math.isfinite(value):
        raise ParseError(ParseErrorCode.NOT_FINITE)
    return _round_to_fraction(value)


def _convert_positive(value: float) -> Fraction:
    """Convert a result that is known to be positive, unless its float has underflowed."""
    if value < sys.float_info.min * 2:
        raise ParseError(ParseErrorCode.OVERFLOW)
    return _round_to_fraction(value)


def _round_to_fraction(value: float) -> Fraction:
    if not math.isfinite(value):
        raise ParseError(ParseErrorCode.OVERFLOW)
    return Fraction(f"{value:.12g}")


def _subtract_from_one(probability: float) -> Fraction:
    return 1 - (_round_to_fraction(probability) or UNDERFLOW)


def _convert_log_probability(log_probability: float) -> Fraction:
    """Return the exponential of `log_probability`, which may be far smaller than any float."""
    if log_probability == -math.inf:
        return Fraction(0)
    if not log_probability < -_MIN_FLOAT_LOG:  # a density can be unbounded
        raise ParseError(ParseErrorCode.NOT_FINITE)
    if log_probability > _MIN_FLOAT_LOG:
        return _round_to_fraction(math.exp(log_probability))
    exponent = math.ceil(-log_probability / math.log(2))
    if exponent > MAX_BINARY_EXPONENT:
        raise ParseError(ParseErrorCode.OVERFLOW)
    mantissa = math.exp(log_probability + exponent * math.log(2))
    # The denominator is odd: sympy takes quadratic time to print one that ends in many zero bits.
    denominator = (1 << (exponent + _MANTISSA_BITS)) + 1
    return Fraction(round(math.ldexp(mantissa, _MANTISSA_BITS)), denominator)


def _compute_binomial_tail(k: int, n: int, rate: float, *, is_upper: bool) -> Fraction:
    """Return P(X >= k) if `is_upper` is true, and P(X <= k) otherwise. It is not 0 or 1."""
    distribution = BinomialDistribution(n, rate)
    probability = distribution.sf(k - 1) if is_upper else distribution.cdf(k)
    if probability > _NEAR_ONE:
        return _subtract_from_one(distribution.cdf(k - 1) if is_upper else distribution.sf(k))
    if probability > _MIN_FLOAT_TAIL:
        return _round_to_fraction(probability)
    # Sum the terms relative to P(X = k). This far into the tail they decay fast, so few are needed.
    remaining_count, odds = (n - k, rate / (1 - rate)) if is_upper else (k, (1 - rate) / rate)
    total = term = 1.0
    while remaining_count and term > 1e-16:
        term *= odds * remaining_count / (n - remaining_count + 1)
        total += term
        remaining_count -= 1
    return _convert_log_probability(distribution.logpmf(k) + math.log(total))
