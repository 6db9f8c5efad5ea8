"""What a check of working found, as plain values for feedback."""

from enum import Enum, auto

from msgspec import Struct

from content.models.steps import Step

MAX_QUOTE_LENGTH = 120  # in characters


class FaultKind(Enum):
    """What is wrong with one statement."""

    FALSE_EQUATION = auto()
    MISCOPY = auto()  # of an earlier result
    UNEXPLAINED_NUMBER = auto()  # neither given nor calculated
    MISPLACED_NUMBER = auto()  # a true value, where the step needs another
    METHOD = auto()


class Fault(Struct, frozen=True):
    """A wrong statement. It holds only what the learner typed, so it reveals no value."""

    kind: FaultKind
    line_number: int  # counted from 1 over the lines of the message
    text: str  # empty if the message is just this one calculation
    value: float | None = None  # the number that `kind` is about
    follows_right_lines: bool = False
    is_only_line: bool = False
    has_right_method: bool = False  # with it corrected, the working gives the asked value

    @property
    def is_arithmetic(self) -> bool:
        return self.kind in (FaultKind.FALSE_EQUATION, FaultKind.MISCOPY)


class Meaning(Struct, frozen=True):
    """Which of a model's values a learner's number is."""

    description: str  # a template, as from `Model.describe_value`; empty if it has none
    scale: float | None = None  # the population size, if the number counts that share of it
    is_partial: bool = False  # the number is only a part of the calculation of that value


class StepFinding(Struct, frozen=True):
    """The intermediate value that unfinished working ends with."""

    value_text: str  # as typed, or the value of a calculation
    meaning: Meaning | None = None  # None if it is no value on the way to the answer
    completed_steps: tuple[str, ...] = ()  # those that the working has reached
    next_step: Step | None = None
    is_repeated_input: bool = False  # it is an input, sent in reply to a request for `next_step`


class CountMeaning(Struct, frozen=True):
    """What one of the two numbers in "X out of Y" counts."""

    value: float
    meaning: Meaning
