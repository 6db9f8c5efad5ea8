"""Limits on numerical work, so that no problem can stall the caller.

Work is counted in evaluations of an integrand, not in seconds, so a result never depends on load.
"""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import lru_cache, partial

from content.errors import ContentError

# An evaluation takes about 10 µs.
QUICK_EVALUATION_COUNT = 3000
MAX_EVALUATION_COUNT = 60_000


class WorkLimitError(Exception):
    """A computation needs more evaluations than `limit_work` allows."""


class SlowWorkError(Exception):
    """Raised under `defer_slow_work`. Call `compute` elsewhere, and then try again."""

    def __init__(self, compute: Callable[[], object]) -> None:
        super().__init__(f"the computation needs over {QUICK_EVALUATION_COUNT} evaluations")
        self.compute = compute


@dataclass(slots=True)
class _Budget:
    remaining_count: int


_budget: ContextVar[_Budget | None] = ContextVar("budget", default=None)
# If true, `compute_once` raises SlowWorkError instead of doing slow work.
is_deferring = ContextVar("is_deferring", default=False)


@contextmanager
def limit_work(evaluation_count: int) -> Iterator[None]:
    """Make the block raise WorkLimitError after `evaluation_count` evaluations."""
    with _budget.set(_Budget(evaluation_count)):
        yield


def count_evaluation(count: int = 1) -> None:
    if budget := _budget.get():
        budget.remaining_count -= count
        if budget.remaining_count < 0:
            raise WorkLimitError


def compute_once[T](function: Callable[..., T], *arguments: Hashable) -> T:
    """Return `function(*arguments)`, which is cached, as is a ContentError that it raises.

    Raises WorkLimitError beyond MAX_EVALUATION_COUNT, and SlowWorkError if `is_deferring` is set.
    """
    result: T | Exception = _compute_result(function, *arguments)
    if isinstance(result, Exception):
        raise result.with_traceback(None)
    return result


def clear_results() -> None:
    _compute_result.cache_clear()


@lru_cache(maxsize=128)
def _compute_result[T](function: Callable[..., T], *arguments: Hashable) -> T | Exception:
    try:
        with limit_work(QUICK_EVALUATION_COUNT if is_deferring.get() else MAX_EVALUATION_COUNT):
            return function(*arguments)
    except ContentError as error:
        return error
    except WorkLimitError as error:
        if is_deferring.get():
            raise SlowWorkError(partial(_compute_result, function, *arguments)) from None
        return error
