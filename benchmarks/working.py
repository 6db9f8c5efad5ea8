"""Measure how accurately and how fast the tutor checks typed working.

Run with `uv run python -m benchmarks.working [FILE...]`. Each FILE is a corpus in the format of
tests/data/workings.jsonl, which is the default. That corpus is model-labelled, and the checker was
developed against it, so its score there detects regressions and says little about unseen working.
"""

import statistics
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from content.course import Course
from content.lesson_files.loader import load_course
from dialogs.attempts import AttemptView
from dialogs.parsing.numbers import parse_answer_numbers
from tests.dialogs.grading.working.corpus import (
    CORPUS_PATH,
    LabelledWorking,
    get_outcome,
    grade_text,
    load_workings,
    open_exercise,
)
from tests.dialogs.grading.working.long_messages import TEN_LINES, generate_long_messages

TEN_LINES_LIMIT_MS = 5
MESSAGE_LIMIT_MS = 50
WORST_CASE_EXERCISES = ("supplier", "honest-range")
OTHER_WORKING = "1 + 1 = 2"  # replaces the cached parse of the previous message
REMEASURED_COUNT = 20  # of the slowest, since one measurement can include a garbage collection


def measure_milliseconds(view: AttemptView, text: str, repetition_count: int) -> float:
    """Return the median CPU time to grade `text`, parsing included."""
    durations = []
    for _ in range(repetition_count):
        grade_text(view, OTHER_WORKING)
        parse_answer_numbers.cache_clear()
        start = time.process_time()
        grade_text(view, text)
        durations.append(1000 * (time.process_time() - start))
    return statistics.median(durations)


def report_accuracy(course: Course, workings: Sequence[LabelledWorking]) -> None:
    results = [grade_text(each.open_exercise(course), each.text) for each in workings]
    pairs = list(zip(workings, results, strict=True))
    outcome_matches = [get_outcome(result) == each.outcome for each, result in pairs]
    line_matches = [r.error_line == each.error_line for each, r in pairs if each.error_line]
    print(f"Right outcome: {sum(outcome_matches)} of {len(outcome_matches)}")
    print(f"First wrong line found: {sum(line_matches)} of {len(line_matches)}")


def report_speed(course: Course) -> bool:
    """Print the times, and return whether each is within its limit."""
    plain_ms = measure_milliseconds(open_exercise(course, "anxiety"), "0.75", 200)
    print(f"A plain answer: {plain_ms:.3f} ms")
    ten_line_times = []
    for (item_id, description), text in TEN_LINES.items():
        ten_line_times.append(measure_milliseconds(open_exercise(course, item_id), text, 50))
        print(f"Ten lines, {item_id}, {description}: {ten_line_times[-1]:.2f} ms")
    views = [open_exercise(course, item_id) for item_id in WORST_CASE_EXERCISES]
    cases = [(view, text) for view in views for text in generate_long_messages()]
    cases.sort(key=lambda case: measure_milliseconds(*case, 1))
    worst_ms, worst_text = max(
        (measure_milliseconds(view, text, 5), text) for view, text in cases[-REMEASURED_COUNT:]
    )
    print(f"Slowest message: {worst_ms:.1f} ms, for {worst_text[:40]!r}…")
    return max(ten_line_times) < TEN_LINES_LIMIT_MS and worst_ms < MESSAGE_LIMIT_MS


def main() -> int:
    course = load_course()
    paths = [Path(argument) for argument in sys.argv[1:]] or [CORPUS_PATH]
    report_accuracy(course, [working for path in paths for working in load_workings(path)])
    return 0 if report_speed(course) else 1


if __name__ == "__main__":
    sys.exit(main())
