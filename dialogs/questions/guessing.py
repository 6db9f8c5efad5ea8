"""How many misses a question can forgive before elimination or guessing would pass it.

The feedback on a miss rules out answers, and these questions have no variants. So with unlimited
misses, anyone would pass them.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache

from content.item import Item, QuestionKind
from content.lesson_files.schema import Idea
from dialogs.questions.free_text import count_required_answers

_MAX_MISS_LIMIT = 2
_MAX_GUESS_CHANCE = 0.1


@lru_cache(maxsize=512)
def get_miss_limit(item: Item) -> int | None:
    """Return the most misses with which `item` is still solved, or None if there is no limit."""
    if item.card or item.question_type not in _ESTIMATORS:
        return None
    counts = range(1, _MAX_MISS_LIMIT + 1)
    return sum(estimate_guess_chance(item, count) <= _MAX_GUESS_CHANCE for count in counts)


def estimate_guess_chance(item: Item, miss_count: int) -> float:
    """Return the chance of solving `item` by elimination, with up to `miss_count` misses.

    Raises KeyError if `item` has no miss limit.
    """
    return _ESTIMATORS[item.question_type](item, miss_count)


def _estimate_for_categorization(item: Item, miss_count: int) -> float:
    category_count = len(item.spec.categories)
    distribution = [1 / category_count] * category_count
    return _compute_total_cdf([distribution] * len(item.spec.items), miss_count)


def _estimate_for_free_text(item: Item, miss_count: int) -> float:
    return _compute_total_cdf(map(_get_idea_distribution, item.spec.ideas), miss_count)


def _get_idea_distribution(idea: Idea) -> list[float]:
    """Return the chances of passing `idea` with no miss, with one, and at most with two."""
    chance = 1 / min(len(question.options) for question in idea.questions)
    recovery_chance = chance ** count_required_answers(idea)
    after_miss = [recovery_chance, 1 - recovery_chance]
    return [chance, *((1 - chance) * each for each in after_miss)]


def _estimate_for_multiple_select(item: Item, miss_count: int) -> float:
    # The feedback says if only one statement is misjudged, which makes a retry worth two guesses.
    return (1 + 2 * miss_count) / ((1 << len(item.spec.statements)) - 1)


def _estimate_for_ordering(item: Item, miss_count: int) -> float:
    steps = item.spec.steps

    @cache
    def count_valid_orders(placed_ids: frozenset[str]) -> int:
        ready_ids = [s.id for s in steps if s.id not in placed_ids and placed_ids >= {*s.after}]
        return sum(count_valid_orders(placed_ids | {step_id}) for step_id in ready_ids) or 1

    # The feedback names one misordered pair, which about halves the orders that are left.
    guess_count = (2 << miss_count) - 1
    return guess_count * count_valid_orders(frozenset()) / math.factorial(len(steps))


def _compute_total_cdf(distributions: Iterable[Sequence[float]], max_total: int) -> float:
    """Return the chance that independent counts add up to at most `max_total`."""
    chances_by_total = {0: 1.0}
    for distribution in distributions:
        convolved: defaultdict[int, float] = defaultdict(float)
        for total, chance in chances_by_total.items():
            for count, count_chance in enumerate(distribution[: max_total - total + 1]):
                convolved[total + count] += chance * count_chance
        chances_by_total = convolved
    return sum(chances_by_total.values())


_ESTIMATORS: frozendict[QuestionKind, Callable[[Item, int], float]] = frozendict(
    {
        QuestionKind.CATEGORIZATION: _estimate_for_categorization,
        QuestionKind.FREE_TEXT: _estimate_for_free_text,
        QuestionKind.MULTIPLE_SELECT: _estimate_for_multiple_select,
        QuestionKind.ORDERING: _estimate_for_ordering,
    }
)
