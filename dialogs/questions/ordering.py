"""Putting steps in order. Every topological order of their dependencies is correct."""

from collections.abc import Sequence
from graphlib import TopologicalSorter
from itertools import combinations

from content.lesson_files.schema import OrderingStep
from dialogs.actions.base import parse_index
from dialogs.attempts import AttemptView
from dialogs.grading.result import GradeCode, GradeResult
from dialogs.messages import OPTION_LETTERS
from dialogs.parsing.choices import format_explicit_positions, parse_choices
from dialogs.questions.base import CHECK_OPTION, PressRejection, PressResult, QuestionType
from dialogs.questions.option_order import shuffle_entries

CLEAR_OPTION = "clear"
# It is followed by the length of the selection, so that a repeated press undoes only one step.
UNDO_PREFIX = "undo"


class OrderingQuestion(QuestionType):
    """An answer is the steps' letters. A step's button has its index as its value."""

    def list_steps(self, view: AttemptView) -> list[OrderingStep]:
        """Return the steps in display order, which is never a correct order."""
        steps = shuffle_entries(view.item.spec.steps, view.attempt.seed)
        return steps if _find_misordered_pair(steps, range(len(steps))) else steps[::-1]

    def list_labels(self, view: AttemptView) -> list[str]:
        return [view.render_plain(step.text) for step in self.list_steps(view)]

    def find_valid_order(self, view: AttemptView) -> list[int]:
        displayed_ids = [step.id for step in self.list_steps(view)]
        sorter = TopologicalSorter({step.id: step.after for step in view.item.spec.steps})
        return [displayed_ids.index(step_id) for step_id in sorter.static_order()]

    def get_correct_answer(self, view: AttemptView) -> str:
        return self._format_answer(view, self.find_valid_order(view))

    def press_option(self, view: AttemptView, value: str) -> PressResult:
        order, step_count = view.attempt.selection, len(view.item.spec.steps)
        if value == CHECK_OPTION:
            is_complete = len(order) == step_count
            return (
                self._format_answer(view, order) if is_complete else PressRejection.INCOMPLETE_ORDER
            )
        if value == CLEAR_OPTION:
            order = ()
        elif value.startswith(UNDO_PREFIX):
            order = order[:-1] if value == f"{UNDO_PREFIX}{len(order)}" else order
        elif (index := parse_index(value, step_count)) is None:
            return PressRejection.UNKNOWN_OPTION
        elif index not in order:
            order = (*order, index)
        return view.with_changes(selection=order).attempt

    def grade(self, view: AttemptView, text: str) -> GradeResult:
        steps = self.list_steps(view)
        order = parse_choices(text, self.list_labels(view))
        if not order or len(set(order)) < len(order):
            return GradeResult(GradeCode.UNMATCHED_OPTION, view.attempt)
        if set(order).isdisjoint(view.attempt.selection):
            order = view.attempt.selection + order
        if len(order) < len(steps):
            attempt = view.with_changes(selection=order).attempt
            return GradeResult(GradeCode.INCOMPLETE_ORDER, attempt, advances=True)
        misordered_pair = _find_misordered_pair(steps, order)
        return GradeResult(
            GradeCode.INCORRECT if misordered_pair else GradeCode.CORRECT,
            view.with_changes(selection=()).attempt if misordered_pair else self.accept_part(view),
            advances=True,
            expected_answer=_format_order(self.find_valid_order(view)),
            normalized_answer=_format_order(order),
            option_indexes=misordered_pair or (),
        )

    def _format_answer(self, view: AttemptView, order: Sequence[int]) -> str:
        """Return text that `grade` reads as `order`, even if the steps are named by letters."""
        text = _format_order(order)
        is_clear = parse_choices(text, self.list_labels(view)) == tuple(order)
        return text if is_clear else format_explicit_positions(order)


def _find_misordered_pair(
    steps: Sequence[OrderingStep], order: Sequence[int]
) -> tuple[int, int] | None:
    """Return the indexes of the first step that precedes a dependency, and of that dependency."""
    pairs = combinations(order, 2)
    return next((pair for pair in pairs if steps[pair[1]].id in steps[pair[0]].after), None)


def _format_order(order: Sequence[int]) -> str:
    return " ".join(OPTION_LETTERS[index] for index in order)
