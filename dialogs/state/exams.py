"""The state of an exam. Until it is finished it holds no grade, so nothing can show one."""

from enum import StrEnum
from typing import NamedTuple

from msgspec import field
from msgspec.structs import replace

from dialogs.state.attempt import Attempt
from dialogs.state.base import StoredStruct


class ExamMark(StrEnum):
    """The grade of one question of a finished exam."""

    FULL = "full"
    HALF = "half"
    ZERO = "zero"
    UNANSWERED = "unanswered"

    @property
    def points(self) -> float:
        return {ExamMark.FULL: 1, ExamMark.HALF: 0.5}.get(self, 0)


class ExamPosition(NamedTuple):
    """One part of one question."""

    question_index: int
    part_index: int


class ExamAnswer(StoredStruct, frozen=True):
    """The answer to one part."""

    text: str
    echo: str  # the value that `text` was read as
    selection: tuple[int, ...] = ()  # the start of an order, which `text` completes
    message_id: int = field(default=0, name="message")  # 0 unless it was typed


class ExamQuestion(StoredStruct, frozen=True):
    """One problem, and the skill that it was drawn for."""

    attempt: Attempt = field(name="question")  # its `part_index` is the part last shown
    skill: str
    answers: frozendict[int, ExamAnswer] = frozendict()  # by part index
    mark: ExamMark | None = None


class Exam(StoredStruct, frozen=True):
    """A learner's open exam, or their latest finished one."""

    number: int  # counts the learner's exams from 1
    lesson_ids: tuple[str, ...] = field(name="lessons")
    questions: tuple[ExamQuestion, ...]
    question_index: int | None = field(default=0, name="index")  # None at the list of answers
    last_answered: ExamPosition | None = None
    is_calculator_open: bool = field(default=False, name="calculating")
    assignment_key: str = field(default="", name="assignment")  # empty unless a class set it

    @property
    def position(self) -> ExamPosition | None:
        """The part that typed text answers."""
        if (index := self.question_index) is None:
            return None
        return ExamPosition(index, self.questions[index].attempt.part_index)

    def replace_question(self, index: int, question: ExamQuestion) -> Exam:
        questions = (*self.questions[:index], question, *self.questions[index + 1 :])
        return replace(self, questions=questions)


class ExamReview(StoredStruct, frozen=True):
    """The finished exam's result, or one of its solutions, is what typed text is about."""

    question_index: int | None = field(default=None, name="index")
