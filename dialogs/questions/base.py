"""The interface of a question type."""

from abc import ABC, abstractmethod
from enum import Enum, auto

from content.item import Item
from dialogs.attempts import AttemptView
from dialogs.grading.result import GradeResult
from dialogs.state import Attempt

MISSES_BEFORE_HELP = 2
CHECK_OPTION = "check"  # the `PressOption.value` that submits a selection


class PressRejection(Enum):
    """Why a press of one of a question's buttons has no effect."""

    UNKNOWN_OPTION = auto()
    EMPTY_SELECTION = auto()
    INCOMPLETE_ORDER = auto()


# A press gives an answer in its typed form, or changes the attempt, or is rejected.
type PressResult = str | Attempt | PressRejection


class QuestionType(ABC):
    """The rules of one kind of question. A private chat and a round grade with the same one."""

    @abstractmethod
    def grade(self, view: AttemptView, text: str) -> GradeResult:
        """Grade `text` as the answer to the open part."""

    @abstractmethod
    def press_option(self, view: AttemptView, value: str) -> PressResult:
        """Interpret a `PressOption.value`, which is untrusted input."""

    @abstractmethod
    def get_correct_answer(self, view: AttemptView) -> str:
        """Return text that `grade` accepts for the open part."""

    def count_parts(self, item: Item) -> int:
        return 1

    def count_hints(self, view: AttemptView) -> int:
        return len(view.item.spec.hints)

    def is_complete(self, view: AttemptView) -> bool:
        return len(view.attempt.completed_parts) == self.count_parts(view.item)

    def advance_to_next_part(self, view: AttemptView, completed_parts: tuple[int, ...]) -> Attempt:
        """Open the next part that is not in `completed_parts`, wrapping around at the end."""
        count, start = self.count_parts(view.item), view.attempt.part_index + 1
        indexes = ((start + offset) % count for offset in range(count))
        next_index = next((index for index in indexes if index not in completed_parts), 0)
        return view.move_to_part(next_index, completed_parts=completed_parts).attempt

    def accept_part(self, view: AttemptView) -> Attempt:
        """Complete the open part, and open the next."""
        attempt = view.attempt
        return self.advance_to_next_part(view, (*attempt.completed_parts, attempt.part_index))
