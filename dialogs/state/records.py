"""The activity log. A record keeps its inputs and expected answer, so it outlasts edits."""

from enum import StrEnum

from msgspec import Struct, field


class Verdict(StrEnum):
    """The grade of a message, as it is stored and exported."""

    RIGHT = "right"
    WRONG = "wrong"
    RETRY = "retry"  # it does not count as a miss


class ActivityKind(StrEnum):
    """What a record is about. The comments say what `ActivityRecord.part` then holds."""

    ANSWER = "answer"  # the value's name, or the part's number
    STEP = "step"  # the guided step's name
    CARD_ANSWER = "quick"  # as for ANSWER, but it never affects mastery
    EXPLANATION = "written"
    MISCONCEPTION_CONFIRMED = "slip"
    HELP = "help"  # a `HelpKind`
    SOLUTION_VIEWED = "solution"  # only before the exercise is solved
    OPENED = "opened"  # an `AttemptMode`
    SOLVED = "solved"  # the id of the lesson that it counts towards, if any
    SKIPPED = "skipped"
    CARD_READ = "read"
    # The exam's number. `text` is an `ExamMark`, and `skills` has only the skill that it scores.
    EXAM_MARK = "exam"
    GROUP_SOLVED = "group"  # the lesson's id; `user_id` is the group's chat id


class HelpKind(StrEnum):
    """The kinds of help that are recorded."""

    HINT = "hint"
    GUIDED_STEPS = "steps"
    CALCULATOR = "calculator"
    EXPLANATION = "explanation"  # a reason, a formula, a chart, an example or other words


class ActivityRecord(Struct, frozen=True):
    """One row of the log. The encoded names are the SQL columns and the fields of `export`."""

    timestamp: float = field(name="at")
    chat_id: int
    user_id: int
    kind: ActivityKind
    item_id: str = field(name="exercise")
    part: str = ""
    inputs: str = ""
    expected_answer: str = field(default="", name="key")
    text: str = ""  # as typed, or the label of the pressed option
    verdict: Verdict | None = None  # set on every graded message, and on nothing else
    misconceptions: tuple[str, ...] = field(default=(), name="slips")  # all that give the answer
    skills: tuple[str, ...] = ()
    # See `progress.recorder`. Mastery and first-attempt rates count only these records.
    is_first_outcome: bool = field(default=False, name="first")
    is_variant: bool = field(default=False, name="fresh")
    used_help: bool = field(default=False, name="helped")  # a hint or guided steps
    solution_viewed: bool = field(default=False, name="spoiled")
    signature: str = field(default="", name="problem")  # `Item.signature`; empty in 0.1.0's records
