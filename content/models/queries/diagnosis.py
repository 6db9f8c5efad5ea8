"""The wrong answers to a question: its own, and its answer under each wrong distribution."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress

from content.models.base import MisconceptionValue
from content.models.queries.beliefs import (
    Belief,
    enumerate_subject_errors,
    enumerate_update_errors,
)
from content.models.queries.groups import Group
from content.models.queries.question import Question
from content.models.queries.subjects import Pair
from content.number_formatting import is_close
from content.quantity_types import QuantityType
from content.slow_work import QUICK_EVALUATION_COUNT, WorkLimitError, limit_work

_CENTRAL_MISCONCEPTIONS = frozenset(
    {"prior-only", "no-update", "plug-in", "best-hypothesis-only", "mean-for-individual"}
)
_COINCIDENTAL_MISCONCEPTIONS = frozenset({"complement", "posterior-for-prediction"})
# What a misconception's impossible parameters, or extreme inputs, can raise in a step.
_NUMERIC_ERRORS = (ArithmeticError, ValueError, WorkLimitError)


@limit_work(QUICK_EVALUATION_COUNT)  # any that would take longer are not diagnosed
def list_question_misconceptions(
    question: Question, belief: Belief, groups: Sequence[Group]
) -> tuple[list[MisconceptionValue], list[MisconceptionValue]]:
    """Return those that a variant must be clear of, and those that it need not be."""
    required: list[MisconceptionValue] = []
    optional: list[MisconceptionValue] = []
    with suppress(*_NUMERIC_ERRORS):
        required += question.enumerate_misconceptions(belief)
    with suppress(*_NUMERIC_ERRORS):
        optional += question.enumerate_optional_misconceptions(belief)
    wrong_beliefs: list[tuple[str, Belief]] = []
    central = _CENTRAL_MISCONCEPTIONS
    if isinstance(question.subject, Pair):
        # Single cases are often compared when both means are almost known.
        central -= {"plug-in"}
    for enumerate_errors in enumerate_subject_errors, enumerate_update_errors:
        with suppress(*_NUMERIC_ERRORS):
            wrong_beliefs += enumerate_errors(belief, groups, question.subject)
    for misconception, wrong_belief in wrong_beliefs:
        if not question.ignores_misconception(misconception):
            # A variant is chosen to be clear of the mistakes that its lesson is about.
            target = required if misconception in central else optional
            with suppress(*_NUMERIC_ERRORS):
                target.append((misconception, question.compute(wrong_belief)))
    if question.quantity_type is QuantityType.PROBABILITY:
        # A wrong route that ends at certainty is one that nobody would follow to the end.
        optional = [(id_, v) for id_, v in optional if v not in (0, 1) or id_ == "means-compared"]
    return required, optional


def append_distinct(
    known: Sequence[MisconceptionValue], candidates: Sequence[MisconceptionValue]
) -> Iterator[MisconceptionValue]:
    """Yield `known`, and then each of `candidates` that repeats no earlier value."""
    yield from known
    for index, candidate in enumerate(candidates):
        if not any(_is_repeat(candidate, each) for each in (*known, *candidates[:index])):
            yield candidate


def _is_repeat(candidate: MisconceptionValue, earlier: MisconceptionValue) -> bool:
    """Return whether `candidate` gives the answer of `earlier`, which is the likelier cause."""
    (misconception, value), (earlier_misconception, earlier_value) = candidate, earlier
    if not math.isfinite(value + earlier_value):
        return False
    if round(value, 5) == round(earlier_value, 5) in (0, 1):
        return True
    # These match another only by coincidence, so the learner is asked which was theirs.
    is_distinct = misconception != earlier_misconception and (
        earlier_misconception in _COINCIDENTAL_MISCONCEPTIONS
    )
    return is_close(value, earlier_value) and not is_distinct
