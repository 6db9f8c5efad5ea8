"""Selecting every true statement. Nothing is graded until the selection is submitted."""

from collections.abc import Iterable

from content.lesson_files.schema import Option
from dialogs.actions.base import parse_index
from dialogs.attempts import AttemptView
from dialogs.grading.result import GradeCode, GradeResult
from dialogs.parsing.choice_marks import parse_marked_choices
from dialogs.parsing.choices import format_explicit_positions, has_positional_names, parse_choices
from dialogs.questions.base import CHECK_OPTION, PressRejection, PressResult, QuestionType
from dialogs.questions.option_order import shuffle_options

# A checkbox's value is a prefix and an index. It names the new state, so it is idempotent.
SELECT_PREFIX = "+"
DESELECT_PREFIX = "-"


class MultipleSelectQuestion(QuestionType):
    """An answer is the statements' numbers, counted from 1 in display order."""

    def list_statements(self, view: AttemptView) -> list[Option]:
        return shuffle_options(view.item.spec.statements, view.attempt.seed)

    def list_labels(self, view: AttemptView) -> list[str]:
        return [view.render_plain(statement.text) for statement in self.list_statements(view)]

    def list_correct_indexes(self, view: AttemptView) -> list[int]:
        statements = self.list_statements(view)
        return [index for index, statement in enumerate(statements) if statement.right]

    def get_correct_answer(self, view: AttemptView) -> str:
        return self._format_answer(view, self.list_correct_indexes(view))

    def press_option(self, view: AttemptView, value: str) -> PressResult:
        selection = set(view.attempt.selection)
        if value == CHECK_OPTION:
            return self._format_answer(view, selection) or PressRejection.EMPTY_SELECTION
        if (index := parse_index(value[1:], len(view.item.spec.statements))) is None:
            return PressRejection.UNKNOWN_OPTION
        selection = selection | {index} if value[0] == SELECT_PREFIX else selection - {index}
        return view.with_changes(selection=tuple(sorted(selection))).attempt

    def grade(self, view: AttemptView, text: str) -> GradeResult:
        labels = self.list_labels(view)
        marked = parse_marked_choices(text, len(labels))
        if marked and has_positional_names(labels):
            return GradeResult(GradeCode.UNMATCHED_OPTION, view.attempt)
        selection = set(marked or parse_choices(text, labels) or ())
        if not selection:
            return GradeResult(GradeCode.UNMATCHED_OPTION, view.attempt)
        if misjudged := selection.symmetric_difference(self.list_correct_indexes(view)):
            code = GradeCode.INCORRECT
            attempt = view.with_changes(selection=tuple(sorted(selection))).attempt
        else:
            code, attempt = GradeCode.CORRECT, self.accept_part(view)
        return GradeResult(
            code,
            attempt,
            advances=not misjudged,
            expected_answer=_format_selection(self.list_correct_indexes(view)),
            normalized_answer=_format_selection(selection),
            option_indexes=tuple(sorted(misjudged)),
        )

    def _format_answer(self, view: AttemptView, indexes: Iterable[int]) -> str:
        """Return text that `grade` reads as `indexes`, even if the statements are numbers."""
        ordered = tuple(sorted(indexes))
        text = _format_selection(ordered)
        is_clear = parse_choices(text, self.list_labels(view)) == ordered
        return text if is_clear else format_explicit_positions(ordered)


def _format_selection(indexes: Iterable[int]) -> str:
    return " ".join(str(index + 1) for index in sorted(indexes))
