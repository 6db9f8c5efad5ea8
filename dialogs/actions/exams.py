"""The actions of an exam."""

from msgspec.structs import astuple

from dialogs.actions.base import Action, SubdialogPolicy

WHOLE_COURSE = "all"


class _ExamAction(Action, frozen=True):
    """An action whose fields, if it has any, are integers."""

    subdialog_policy = SubdialogPolicy.CLOSE

    @classmethod
    def from_argument(cls, argument: str) -> Action:
        values = [int(value) for value in argument.split(",")] if argument else []
        if len(values) != len(cls.__struct_fields__):
            raise ValueError(f"argument {argument!r} does not match {cls.__struct_fields__}")
        return cls(*values)

    def encode_argument(self) -> str:
        return ",".join(map(str, astuple(self)))


class OfferExam(Action, frozen=True):
    """Describe an exam on a lesson, on WHOLE_COURSE or, by default, on the started lessons."""

    verb = "exam"
    subdialog_policy = SubdialogPolicy.CLOSE
    query: str = ""


class StartExam(Action, frozen=True):
    """Draw the questions of the exam that `OfferExam` has described."""

    verb = "exam-start"
    subdialog_policy = SubdialogPolicy.CLOSE
    query: str = ""


class OpenExamQuestion(_ExamAction, frozen=True):
    """Show one part of one question, to answer it or to change its answer."""

    verb = "exam-question"
    question_index: int
    part_index: int


class ListExamAnswers(_ExamAction, frozen=True):
    """List the answers so far, and offer to finish."""

    verb = "exam-answers"


class FinishExam(_ExamAction, frozen=True):
    """Grade and record the open exam."""

    verb = "exam-finish"


class ShowExamResult(_ExamAction, frozen=True):
    """Show the finished exam's score again."""

    verb = "exam-result"
    exam_number: int


class ShowExamSolution(_ExamAction, frozen=True):
    """Show one question of the finished exam, with its diagnosis and solution."""

    verb = "exam-solution"
    exam_number: int
    question_index: int


class ConfirmExamSolution(ShowExamSolution, frozen=True):
    """Show the solution although that forfeits a gradebook point."""

    verb = "exam-solution-yes"
