"""Deciding whether a reader can compute an input from a story's numbers in a step or two."""

import math
from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from itertools import combinations, permutations, product

from content.stories.typed_numbers import TypedNumbers

_MAX_TERMS = 20  # bounds the number of pairs and triples
_MAX_TRIALS = 12
_UNIT_FACTORS = (7, 10, 12, 24, 60, 100, 1000, 3600, 10**6)


def is_derivable_probability(
    value: Fraction, terms: Sequence[Fraction], story: TypedNumbers, *, is_joint: bool
) -> bool:
    """Return whether `terms`, in the story's order, give `value` or its complement.

    If `is_joint`, `value` may be the probability of several independent observations.
    """
    counts = [term for term in terms if term >= 1][:_MAX_TERMS]
    rates = list(dict.fromkeys(term for term in terms if 0 < term < 1))[:_MAX_TERMS]
    targets = (value, 1 - value)
    if any(share in targets for share in _iter_shares(counts)):
        return True
    if any(rate in targets for rate in _iter_adjusted_rates(rates, story)):
        return True
    return is_joint and any(p in targets for p in _iter_joint_probabilities(rates, counts, story))


def is_derivable_size(
    value: Fraction, shown: Collection[Fraction], known: Collection[Fraction], story: TypedNumbers
) -> bool:
    """Return whether `shown`, with the other inputs in `known`, give a count or a measurement."""
    # An SD may be given as a variance, a precision, or an interval of 2 or 3 SDs each way.
    forms = [value**2, value**-2, 2 * value] if value else []
    factors = [*story.factors, *(_UNIT_FACTORS if story.has_mixed_units else ())]
    forms += [form for factor in factors for form in (value * factor, value / factor)]
    if any(form in shown for form in forms):
        return True
    terms = sorted({*shown, *known} - {0})[: 2 * _MAX_TERMS]
    return any(
        value in (a + b, a - b, a * b, (1 - a) * b, a / b, (a + b) / 2)
        or a - b in (2 * value, 4 * value, 6 * value)
        for a, b in permutations(terms, 2)
        if a in shown or b in shown
    )


def _iter_shares(counts: Sequence[Fraction]) -> Iterator[Fraction]:
    """Yield each count's share of another, of a sum, or of a difference."""
    distinct_counts = set(counts)
    for part, other in permutations({Fraction(1), *counts}, 2):
        yield from (part / other, part / (part + other))
    for start, end in combinations(range(len(counts) + 1), 2):
        if end - start > 2:
            total = sum(counts[start:end])
            yield from (part / total for part in counts[start:end])
    for part, removed, total in permutations(distinct_counts, 3):
        if part + removed < total:
            yield part / (total - removed)


def _iter_adjusted_rates(rates: Sequence[Fraction], story: TypedNumbers) -> Iterator[Fraction]:
    """Yield each rate scaled by a factor in the story, or combined with another rate."""
    for rate, factor in product(rates, story.factors):
        yield from (rate * factor, rate / factor, (1 - rate) * factor, (1 - rate) / factor)
    for first, second in permutations(rates, 2):
        yield from (first * second, first * (1 - second), first * (1 + second))
        yield from (first + second, first - second)


def _iter_joint_probabilities(
    rates: Sequence[Fraction], counts: Sequence[Fraction], story: TypedNumbers
) -> Iterator[Fraction]:
    """Yield the probabilities of several observations, each at one of `rates`."""
    yield from ((1 - first) * (1 - second) for first, second in combinations(rates, 2))
    yield from map(math.prod, combinations(rates, 3))
    stated_counts = {int(count) for count in counts if count.is_integer() and count <= _MAX_TRIALS}
    trial_counts = stated_counts | {sum(pair) for pair in combinations(stated_counts, 2)}
    if story.has_sequence:
        trial_counts |= {2, 3, 4}
    implied_rates = (rate for rate in story.implied_values if 0 < rate < 1)
    for rate, n in product({*rates, *implied_rates}, trial_counts - {1}):
        for k in range(n + 1):
            probability = rate**k * (1 - rate) ** (n - k)
            yield from (probability, probability * math.comb(n, k))
