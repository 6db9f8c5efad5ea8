"""Measure the parser's accuracy and speed, and compare them with sympy's `parse_expr`.

Run with `uv run python -m benchmarks.parser [FILE...]`. Each FILE is a corpus in the format of
tests/data/replies, which is the default. Those replies are model-labelled. The parser was developed
against all of them, so its score on them detects regressions and says little about unseen replies.
"""

import re
import statistics
import sys
import time
import warnings
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from sympy.parsing import sympy_parser

from content.quantity_types import QuantityType
from dialogs.parsing.calculator import evaluate_calculator_input
from dialogs.parsing.choices import parse_choice, parse_choices
from dialogs.parsing.normalization import MAX_MESSAGE_LENGTH
from dialogs.parsing.numbers import parse_numbers
from dialogs.parsing.statements.chains import parse_working
from tests.dialogs.parsing.reply_corpus import (
    LabelledReply,
    load_replies,
    parse_offered_values,
    parse_reply_values,
)
from tests.dialogs.parsing.worst_case_messages import (
    CHOICE_LABELS,
    generate_large_tree_messages,
    generate_number_word_messages,
    generate_repetitive_messages,
)

type ReplyParser = Callable[[LabelledReply], list[float] | None]

PASS_COUNT = 3
# parse_expr evaluates its input, so it is never given code or a tower of powers.
UNSAFE_CATEGORIES = {"code", "huge-power"}
TRANSFORMATIONS = (
    *sympy_parser.standard_transformations,
    sympy_parser.convert_xor,
    sympy_parser.implicit_multiplication,
)
PARSERS: dict[str, Callable[[str], object]] = {
    "parse_numbers": partial(parse_numbers, quantity_type=QuantityType.PROBABILITY),
    "parse_working": parse_working,
    "evaluate_calculator_input": evaluate_calculator_input,
    "parse_choice": partial(parse_choice, labels=CHOICE_LABELS),
    "parse_choices": partial(parse_choices, labels=CHOICE_LABELS),
}
TYPICAL_MESSAGES = {
    "parse_numbers": (
        "0.245",
        "24.5%",
        "3/11",
        "I think it's 0.322",
        "0.6*0.08/(0.6*0.08+0.4*0.04)",
    ),
    "parse_choice": ("b", "posterior", "postrior"),
}


def parse_with_sympy(reply: LabelledReply) -> list[float] | None:
    """Return the values that `parse_expr` finds in `reply`, or None if it fails."""
    try:
        text = re.sub(r"(?<=\d) ?%", "/100", reply.text)
        result = sympy_parser.parse_expr(text, transformations=TRANSFORMATIONS)
        values = result if isinstance(result, tuple | list) else [result]
        return [float(value) for value in values]
    except Exception:  # it raises whatever the evaluated text raises
        return None


def measure_microseconds[T](function: Callable[[T], object], inputs: Sequence[T]) -> list[float]:
    """Return the least CPU time of `function` on each input, which excludes imports.

    Each pass covers all of `inputs`, so that a long list is not served from the parser's caches.
    """

    def measure_call(argument: T) -> float:
        start = time.process_time()
        function(argument)
        return (time.process_time() - start) * 1e6

    passes = [[measure_call(argument) for argument in inputs] for _ in range(PASS_COUNT)]
    return [min(durations) for durations in zip(*passes, strict=True)]


def print_corpus_row(
    name: str, parser: ReplyParser, offer_parser: ReplyParser, replies: list[LabelledReply]
) -> float:
    """Print the accuracy and speed of `parser`, and return its median time in microseconds."""
    no_tap_count = one_tap_count = misread_count = 0
    for reply in replies:
        if (values := parser(reply)) is not None:
            is_right = reply.matches(values) or reply.matches_offer(values)
            no_tap_count += is_right
            misread_count += not is_right
        elif reply.matches_offer(offer_parser(reply)):
            one_tap_count += 1
        else:
            no_tap_count += reply.expected_values is None and reply.expected_offer is None
    durations = measure_microseconds(parser, replies)
    median, p99 = statistics.median(durations), statistics.quantiles(durations, n=100)[-1]
    no_tap, one_tap = no_tap_count / len(replies), (no_tap_count + one_tap_count) / len(replies)
    print(f"{name:<14}{no_tap:>8.1%}{one_tap:>9.1%}{misread_count:>9}{median:>12.0f}{p99:>10.0f}")
    return median


def print_corpus_comparison(paths: Sequence[Path]) -> None:
    replies = [reply for reply in load_replies(paths) if reply.category not in UNSAFE_CATEGORIES]
    print(f"{len(replies)} replies: right with no tap, with at most one, and silently misread")
    print(f"{'':<14}{'no tap':>8}{'one tap':>9}{'misread':>9}{'median µs':>12}{'p99 µs':>10}")
    median = print_corpus_row("parse_numbers", parse_reply_values, parse_offered_values, replies)
    if not paths:  # parse_expr evaluates its input, so it is given only the reviewed corpus
        sympy_median = print_corpus_row("parse_expr", parse_with_sympy, lambda _: None, replies)
        print(f"parse_expr takes {sympy_median / median:.1f} times as long\n")


def print_typical_times() -> None:
    for name, messages in TYPICAL_MESSAGES.items():
        durations = measure_microseconds(PARSERS[name], messages)
        for duration, message in zip(durations, messages, strict=True):
            print(f"{duration:>8.1f} µs  {message}")


def print_worst_case_times() -> None:
    messages = [
        *generate_repetitive_messages(),
        *generate_large_tree_messages(),
        *generate_number_word_messages(),
    ]
    print(f"\nSlowest of {len(messages)} worst-case messages, to {MAX_MESSAGE_LENGTH:,} characters")
    for name, parser in PARSERS.items():
        duration, message = max(zip(measure_microseconds(parser, messages), messages, strict=True))
        print(f"{name:<26}{duration / 1000:>6.1f} ms  {message[:24]!r}")


def main() -> None:
    warnings.simplefilter("ignore")  # parse_expr compiles the replies, and Python warns about some
    paths = [Path(argument) for argument in sys.argv[1:]]
    print_corpus_comparison(paths)
    if not paths:
        print_typical_times()
        print_worst_case_times()


if __name__ == "__main__":
    main()
