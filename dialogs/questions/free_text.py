"""A written explanation. Prose cannot be graded reliably, so follow-up choices decide the pass."""

from collections.abc import Sequence

from msgspec.structs import replace

from content.item import Item
from content.lesson_files.schema import Choice, Idea, Option
from dialogs.attempts import AttemptView
from dialogs.grading.result import GradeCode, GradeResult
from dialogs.questions.base import PressRejection, PressResult
from dialogs.questions.option_order import shuffle_options
from dialogs.questions.single_choice import SingleChoiceQuestion
from dialogs.state.records import ActivityKind

MAX_EXPLANATION_LENGTH = 1500
_MAX_REQUIRED_ANSWERS = 2
_MIN_WORD_COUNT = 3
_MIN_UNSPACED_LENGTH = 12  # some scripts have no spaces between words
_SAMPLE_EXPLANATION = "(the learner's own words)"


def validate_explanation(text: str) -> GradeCode | None:
    """Return the reason that `text` cannot be saved, if there is one."""
    if len(text) > MAX_EXPLANATION_LENGTH:
        return GradeCode.TEXT_TOO_LONG
    if len(text.split()) < _MIN_WORD_COUNT and (text.isascii() or len(text) < _MIN_UNSPACED_LENGTH):
        return GradeCode.TEXT_TOO_SHORT
    return None


def count_required_answers(idea: Idea) -> int:
    """Return the correct answers, to other questions, that `idea` needs once it is missed."""
    return min(len(idea.questions) - 1, _MAX_REQUIRED_ANSWERS)


class FreeTextQuestion(SingleChoiceQuestion):
    """Part 0 is the explanation. Each later part is a choice that tests one idea."""

    def count_parts(self, item: Item) -> int:
        return 1 + len(item.spec.ideas)

    def is_awaiting_text(self, view: AttemptView) -> bool:
        return view.attempt.part_index == 0

    def get_choice(self, view: AttemptView) -> Choice:
        """Return the open idea's question, which changes after each answer."""
        attempt = view.attempt
        choices = view.item.spec.ideas[attempt.part_index - 1].questions
        answer_count = (*attempt.missed_parts, *attempt.recovered_parts).count(attempt.part_index)
        return choices[answer_count % len(choices)]

    def get_options(self, view: AttemptView) -> Sequence[Option]:
        attempt = view.attempt
        offset = attempt.part_index + len(attempt.missed_parts)
        return shuffle_options(self.get_choice(view).options, attempt.seed, offset)

    def get_correct_answer(self, view: AttemptView) -> str:
        if self.is_awaiting_text(view):
            return _SAMPLE_EXPLANATION
        return super().get_correct_answer(view)

    def press_option(self, view: AttemptView, value: str) -> PressResult:
        if self.is_awaiting_text(view):
            return PressRejection.UNKNOWN_OPTION
        return super().press_option(view, value)

    def grade(self, view: AttemptView, text: str) -> GradeResult:
        if self.is_awaiting_text(view):
            if code := validate_explanation(text):
                return GradeResult(code, view.attempt)
            attempt = self.accept_part(view.with_changes(explanation=text))
            return GradeResult(
                GradeCode.TEXT_SAVED, attempt, advances=True, kind=ActivityKind.EXPLANATION
            )
        result = super().grade(view, text)
        if result.code is GradeCode.INCORRECT:  # the idea is asked again after the others
            attempt = self.advance_to_next_part(view, view.attempt.completed_parts)
            return replace(result, attempt=attempt, advances=True)
        if result.code is GradeCode.CORRECT and self._needs_another_answer(view):
            recovered_parts = (*view.attempt.recovered_parts, view.attempt.part_index)
            view = view.with_changes(recovered_parts=recovered_parts)
            attempt = self.advance_to_next_part(view, view.attempt.completed_parts)
            return replace(result, attempt=attempt)
        return result

    def _needs_another_answer(self, view: AttemptView) -> bool:
        """Return whether a correct answer now would be too few to make up for the idea's miss."""
        attempt, part_index = view.attempt, view.attempt.part_index
        required_count = count_required_answers(view.item.spec.ideas[part_index - 1])
        correct_count = attempt.recovered_parts.count(part_index) + 1
        return part_index in attempt.missed_parts and correct_count < required_count
