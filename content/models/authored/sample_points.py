"""Fixed rational values for a problem's inputs, each in the domain that its given value implies."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from random import Random

_CANDIDATE_COUNT = 48
_DENOMINATOR = 1009  # a prime, so that no value is a round number at which two formulas agree
_MAX_COUNT_GAP = 4


def iter_sample_inputs(
    given: Mapping[str, Fraction], *, keeps_bounds: bool = False
) -> Iterator[dict[str, Fraction]]:
    """Yield the same points on every call.

    A value between 0 and 1 stays there, any other keeps its sign, and whole numbers stay whole and
    in order, so that a count stays within its total. With `keeps_bounds`, 0 and 1 do not change.
    """
    rng = Random(0)
    fixed = {name: value for name, value in given.items() if keeps_bounds and value in (0, 1)}
    count_names = [name for name, v in given.items() if v.is_integer() and v >= 0]
    for index in range(_CANDIDATE_COUNT):
        point = {name: _sample_real(value, rng) for name, value in given.items()}
        rng.shuffle(count_names)  # equal counts take either order
        count = 0
        for name in sorted(count_names, key=given.__getitem__):
            # Small counts keep a power such as p^n from vanishing. Large ones suit n - 100.
            minimum = max(count, int(given[name])) if index % 2 else count
            count = minimum + rng.randint(1, _MAX_COUNT_GAP)
            point[name] = Fraction(count)
        yield point | fixed


def _sample_real(value: Fraction, rng: Random) -> Fraction:
    share = Fraction(rng.randrange(_DENOMINATOR // 20, _DENOMINATOR * 19 // 20), _DENOMINATOR)
    return share if 0 < value < 1 else value * (share + Fraction(1, 2))
