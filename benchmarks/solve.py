"""Measure a whole /solve turn for each model, on inputs that it has not seen.

Run with `uv run python -m benchmarks.solve`. A turn is `handle_event` for a new learner, so the
leak guard compares the problem with every exercise. It builds the chart's specification, which
another process draws. Times are CPU milliseconds, after the warm-up that `serve` does.
"""

import re
import statistics
import sys
import time
from collections.abc import Callable
from itertools import count, islice
from random import Random

from bot.startup import warm_caches
from bot.storage.state_repository import StateRepository
from bot.telegram.tuning import tune_process
from content.course import Course
from content.lesson_files.loader import load_course
from content.models import MODELS
from dialogs.events import ChatKey, CommandMessage, Sender
from dialogs.machine import handle_event
from dialogs.state import ChatState, SolverDialog

LIMIT_MS = 50
TURN_COUNT = 20

_CLAIM_QUERIES = ("", "ask=odds(h1)", "ask=bayes_factor(h1)", "answer=0.4")
_RATE_QUERIES = ("", "ask=P(x>0.4)", "ask=hdi(x,0.9)", "next=10 ask=P(next>=3)", "answer=0.4")
_MEAN_QUERIES = ("", "ask=P(x>50)", "ask=interval(next,0.9)", "vs mean=52", "answer=50")
# Each `{low-high}` is a whole number that is drawn for each turn.
PROBLEMS: dict[str, list[tuple[str, tuple[str, ...]]]] = {
    "discrete": [
        (
            "weights={11-99},{11-99},{11-99} likelihoods={1-99}%,{1-99}%,{1-99}%",
            (*_CLAIM_QUERIES, "losses=40,40,40;300,90,0"),
        )
    ],
    "binomial": [
        (
            "rates={5-25}%,{30-50}%,{55-80}% priors=0.5,0.3,0.2 k={10-20} n={30-60}",
            ("", "ask=bayes_factor(h1)", "next=10 ask=P(next>=3)", "answer=0.4"),
        )
    ],
    "test": [
        (
            "prevalence=0.0{11-99} sensitivity={70-99}% specificity={70-99}% results=++-",
            _CLAIM_QUERIES,
        )
    ],
    "odds": [("prior=1:{3-900} ratios={2-30},0.{11-99}", _CLAIM_QUERIES)],
    "counts": [("counts={30-90},{3-20},{10-60},{200-900}", _CLAIM_QUERIES)],
    "table": [
        (
            "cells={9-90},{9-90},{9-90};{9-90},{9-90},{9-90}",
            ("", "ask=P(row1|column2)", "answer=99"),
        )
    ],
    "beta": [
        (
            "a={2-9} b={2-9} k={20-60} n={90-160}",
            (
                *_RATE_QUERIES,
                "ask=bayes_factor(x=0.5)",
                "vs k=41",
                "vs k=41 ask=interval(x2-x1,0.9)",
            ),
        )
    ],
    "gamma": [
        (
            "shape={2-9} rate={1-4} events={10-60} exposure={5-20}",
            (
                "",
                "ask=P(x>3)",
                "ask=hdi(x,0.9)",
                "next=2 ask=P(next>=3)",
                "vs events=31",
                "answer=3",
            ),
        )
    ],
    "normal": [
        ("prior_mean={40-60} prior_sd={2-9} sigma={4-15} n={3-40} mean=4{5-9}.{1-9}", _MEAN_QUERIES)
    ],
    "t": [("n={5-40} mean=4{5-9}.{1-9} sd={3-12}", _MEAN_QUERIES)],
    "grid": [
        ("values=0.2,0.4,0.6,0.8 likelihood=binomial k={5-20} n={25-50}", _RATE_QUERIES[:2]),
        ("values=0..1 step=0.01 likelihood=binomial k={5-20} n={25-50}", _RATE_QUERIES),
        ("values=0..1 weights=x^{1-5}(1-x) likelihood=binomial k={5-20} n={25-50}", _RATE_QUERIES),
    ],
}


def draw_inputs(template: str, rng: Random) -> str:
    return re.sub(r"\{(\d+)-(\d+)\}", lambda m: str(rng.randint(int(m[1]), int(m[2]))), template)


def measure_milliseconds(function: Callable[[], object]) -> float:
    start = time.process_time()
    function()
    return 1000 * (time.process_time() - start)


class Solver:
    """Sends each /solve from a new chat."""

    def __init__(self, course: Course) -> None:
        self._course, self._store = course, StateRepository(None, "tutor_bot")
        self._user_ids = count(1)

    def measure_turn(self, line: str) -> float:
        """Return the milliseconds of one turn. Raises ValueError unless it solved `line`."""
        user_id = next(self._user_ids)
        event = CommandMessage(
            chat_key=ChatKey(user_id),
            sender=Sender(user_id),
            timestamp=time.time(),
            seed=user_id,
            name="solve",
            argument=line,
        )
        start = time.process_time()
        result = handle_event(self._course, self._store, event)
        duration_ms = 1000 * (time.process_time() - start)
        state = next(change for change in result.changes if isinstance(change, ChatState))
        dialog = state.subdialog
        if isinstance(dialog, SolverDialog) and not dialog.awaits_confirmation:
            raise ValueError(f"line {line!r} was not solved: {result.responses}")
        return duration_ms


def main() -> int:
    assert PROBLEMS.keys() == MODELS.keys(), "PROBLEMS must have an entry for each model"
    course, rng = load_course(), Random(0)
    print(f"Imports and warm-up: {measure_milliseconds(lambda: warm_caches(course)):,.0f} ms")
    tune_process()
    solver, loaded_names, worst_ms = Solver(course), set(sys.modules), 0.0
    print(f"{'':44} {'First':>6} {'Median':>6} {'Worst':>6}")
    for model_name, entries in PROBLEMS.items():
        for template, queries in entries:
            print(f"{model_name} {draw_inputs(template, rng)}")
            for query in queries:
                lines = (f"{model_name} {draw_inputs(template, rng)} {query}" for _ in count())
                first, *others = map(solver.measure_turn, islice(lines, TURN_COUNT + 1))
                worst_ms = max(worst_ms, first, *others)
                times = f"{first:6.1f} {statistics.median(others):6.1f} {max(others):6.1f}"
                print(f"  {query or 'the default results':42} {times}")
    late_names = sorted(sys.modules.keys() - loaded_names)
    print(f"Imported during a turn: {', '.join(late_names) or 'nothing'}")
    print(f"Slowest turn: {worst_ms:.1f} ms, against a limit of {LIMIT_MS} ms")
    return 0 if worst_ms < LIMIT_MS else 1


if __name__ == "__main__":
    sys.exit(main())
