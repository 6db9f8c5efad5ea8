"""The result of grading one message."""

from enum import Enum, auto

from msgspec import Struct

from content.grammar.formulas import FormulaError
from content.models.steps import Step
from dialogs.grading.working.findings import CountMeaning, Fault, StepFinding
from dialogs.parsing.types import ParsedNumber, ParseFailure
from dialogs.state import Attempt
from dialogs.state.records import ActivityKind, Verdict


class GradeCode(Enum):
    """Which grading rule applied."""

    CORRECT = auto()
    FOLLOWS_FROM_OWN_VALUES = auto()  # correct, given the learner's rounded guided steps

    MISCONCEPTION = auto()
    REPEATED_ANSWER = auto()  # the answer to a part that is already accepted
    INCORRECT = auto()

    TOO_FEW_DIGITS = auto()
    ROUNDING_ERROR = auto()
    SWAPPED_PARTS = auto()  # the answer to a later part
    MISCALCULATION = auto()  # working with a false equation, and otherwise a right method or value

    # The message gave an intermediate value, and no answer.
    STEP_CONFIRMED = auto()
    STEP_REJECTED = auto()
    STEP_FORMULA = auto()  # an equation for an earlier step, where a formula is asked for

    # The message gave no answer to grade. These never depend on the expected answer.
    PARSE_FAILURE = auto()
    OUT_OF_RANGE = auto()
    TOO_MANY_VALUES = auto()
    UNMATCHED_LABEL = auto()
    UNMATCHED_OPTION = auto()
    INCOMPLETE_ORDER = auto()
    MALFORMED_FORMULA = auto()
    UNKNOWN_NAME = auto()
    NUMBER_FOR_FORMULA = auto()
    UNDEFINED_FORMULA = auto()
    TEXT_TOO_SHORT = auto()
    TEXT_TOO_LONG = auto()
    LATE_CORRECTION = auto()  # of a part that is already accepted

    INCOMPLETE_ANSWER = auto()  # right so far, where one message had to give the whole answer
    TEXT_SAVED = auto()  # prose is never graded


_VERDICTS_BY_CODE: frozendict[GradeCode, Verdict | None] = frozendict(
    {
        GradeCode.CORRECT: Verdict.RIGHT,
        GradeCode.FOLLOWS_FROM_OWN_VALUES: Verdict.RIGHT,
        GradeCode.MISCONCEPTION: Verdict.WRONG,
        GradeCode.REPEATED_ANSWER: Verdict.WRONG,
        GradeCode.INCORRECT: Verdict.WRONG,
        GradeCode.TOO_FEW_DIGITS: Verdict.RETRY,
        GradeCode.ROUNDING_ERROR: Verdict.RETRY,
        GradeCode.SWAPPED_PARTS: Verdict.RETRY,
        GradeCode.MISCALCULATION: Verdict.RETRY,
        GradeCode.TEXT_SAVED: None,
    }
)
NEAR_MISS_CODES = frozenset({GradeCode.TOO_FEW_DIGITS, GradeCode.ROUNDING_ERROR})


class GradeResult(Struct, frozen=True):
    """A code, the attempt after the message, and the values that records and feedback need."""

    code: GradeCode
    attempt: Attempt
    advances: bool = False  # whether a new prompt follows

    # For the activity record.
    kind: ActivityKind = ActivityKind.ANSWER
    part_name: str = ""
    expected_answer: str = ""
    misconceptions: tuple[str, ...] = ()  # all that give this answer

    # In a standard form, so that a round can count equal answers.
    normalized_answer: str = ""

    # For feedback.
    parse_failure: ParseFailure | None = None
    formula_error: FormulaError | None = None
    numbers: tuple[ParsedNumber, ...] = ()  # those that `code` is about
    accepted_parts: tuple[tuple[int, ParsedNumber], ...] = ()  # (part index, answer)
    suggestions: tuple[str, ...] = ()  # unambiguous answers that the learner may have meant
    option_indexes: tuple[int, ...] = ()  # of the displayed options that `code` is about
    tutor_steps: tuple[Step, ...] = ()  # the guided steps that the tutor then completed
    faults: tuple[Fault, ...] = ()  # of the working, in order
    step_finding: StepFinding | None = None
    count_meanings: tuple[CountMeaning, ...] = ()  # of the numbers in an incorrect "X out of Y"

    @property
    def has_answer(self) -> bool:
        """Whether the message gave an answer that could be graded or saved."""
        return self.code in _VERDICTS_BY_CODE

    @property
    def is_step(self) -> bool:
        """Whether the message was an intermediate step, which is never a miss."""
        return self.code in (GradeCode.STEP_CONFIRMED, GradeCode.STEP_REJECTED)

    @property
    def error_line(self) -> int | None:
        """The first wrong line of the message's working, counted from 1."""
        if self.faults:
            return self.faults[0].line_number
        return 1 if self.count_meanings else None

    @property
    def verdict(self) -> Verdict | None:
        if self.code is GradeCode.STEP_CONFIRMED:
            return None
        return _VERDICTS_BY_CODE.get(self.code, Verdict.RETRY)

    @property
    def is_accepted(self) -> bool:
        return self.has_answer and self.verdict in (Verdict.RIGHT, None)

    @property
    def is_miss(self) -> bool:
        """Whether it is a wrong answer to a part. A wrong guided step is not a miss."""
        return self.verdict == Verdict.WRONG and self.kind == ActivityKind.ANSWER

    @property
    def is_near_miss(self) -> bool:
        return self.code in NEAR_MISS_CODES
