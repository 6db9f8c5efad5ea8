"""The labels that the intent classifier assigns to a typed message."""

from dataclasses import dataclass
from enum import StrEnum, auto


class Intent(StrEnum):
    """What a message asks the tutor to do."""

    ANSWER = auto()
    STEP = auto()
    HINT = auto()
    STEPS = auto()
    REPHRASE = auto()
    EXAMPLE = auto()
    WHY = auto()
    METHOD = auto()
    CHECK = auto()
    DEFINE = auto()
    FORMULA = auto()
    PICTURE = auto()
    SOLUTION = auto()
    PROBLEM = auto()
    COMMAND = auto()
    PAUSE = auto()
    SOCIAL = auto()
    DISCOURAGED = auto()
    LANGUAGE = auto()
    UNKNOWN = auto()


class Topic(StrEnum):
    """A subdivision of an intent. The value is `intent` or `intent.detail`."""

    ANSWER = "answer"  # a final value, a choice or a written explanation
    STEP = "step"  # a value that is presented as intermediate
    HINT = "hint"
    STEPS = "steps"
    REPHRASE = "rephrase"
    REPHRASE_REPEAT = "rephrase.repeat"
    EXAMPLE = "example"
    WHY = "why"  # about a step, an operation, a number or a concept
    WHY_USE = "why.use"  # about the applications of the subject
    METHOD = "method"  # proposes an operation, or asks which one applies
    CHECK = "check"  # asks how the last answer was parsed or graded
    CHECK_CLOSE = "check.close"
    CHECK_DISPUTE = "check.dispute"
    DEFINE = "define"  # a term, a contrast, a prerequisite, or which input has a role
    FORMULA = "formula"
    FORMULA_TYPED = "formula.typed"  # states a formula in symbols or words
    FORMULA_SHEET = "formula.sheet"
    PICTURE = "picture"
    SOLUTION = "solution"
    PROBLEM = "problem"  # contains a word problem
    PROBLEM_OFFER = "problem.offer"  # mentions a problem without stating it
    COMMAND_NEXT = "command.next"
    COMMAND_SKIP = "command.skip"
    COMMAND_AGAIN = "command.again"
    COMMAND_EASIER = "command.easier"
    COMMAND_HARDER = "command.harder"
    COMMAND_PRACTICE = "command.practice"
    COMMAND_EXAM = "command.exam"
    COMMAND_MISTAKES = "command.mistakes"
    COMMAND_REVIEW = "command.review"
    COMMAND_PROGRESS = "command.progress"
    COMMAND_LESSONS = "command.lessons"
    COMMAND_CALC = "command.calc"
    COMMAND_LAB = "command.lab"
    COMMAND_REMIND = "command.remind"
    COMMAND_PRIVACY = "command.privacy"  # includes deletion and export
    COMMAND_HELP = "command.help"
    PAUSE = "pause"
    SOCIAL = "social"  # acknowledgements, laughter and remarks
    SOCIAL_THANKS = "social.thanks"
    SOCIAL_GREETING = "social.greeting"
    DISCOURAGED = "discouraged"
    LANGUAGE = "language"  # written in, or asking for, a language other than English
    UNKNOWN = "unknown"  # off topic or unintelligible

    @property
    def intent(self) -> Intent:
        return Intent(self.partition(".")[0])


@dataclass(frozen=True, slots=True)
class Classification:
    """The most probable topic of a message.

    `confidence` is the probability of `topic.intent`. `alternatives` is empty if that is high,
    and otherwise holds the best topics of up to two other intents, most probable first.
    """

    topic: Topic
    alternatives: tuple[Topic, ...]
    confidence: float
