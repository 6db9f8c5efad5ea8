"""The model-labelled corpus of typed working, which tests and the benchmark share."""

from pathlib import Path

import msgspec

from dialogs.attempts import AttemptView
from dialogs.grading.result import GradeCode
from dialogs.questions import get_question_type
from dialogs.state import Attempt

CORPUS_PATH = Path(__file__).parents[3] / "data" / "workings.jsonl"


class LabelledWorking(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One message at an exercise with its default numbers."""

    exercise: str
    text: str
    outcome: str  # as `get_outcome` returns it
    earlier_answers: tuple[str, ...] = ()
    error_line: int | None = None
    misconception: str = ""  # empty if the label does not say

    def open_exercise(self, course):
        return open_exercise(course, self.exercise, self.earlier_answers)


def load_workings(path=CORPUS_PATH):
    return msgspec.json.Decoder(LabelledWorking).decode_lines(path.read_bytes())


def open_item(item, inputs, earlier_answers=()):
    view = AttemptView(item, Attempt(item.id, item.fingerprint, inputs))
    for answer in earlier_answers:
        result = grade_text(view, answer)
        assert result.is_accepted
        view = view.with_attempt(result.attempt)
    return view


def open_exercise(course, item_id, earlier_answers=()):
    item = course.items[item_id]
    return open_item(item, item.default_inputs, earlier_answers)


def grade_text(view, text):
    return get_question_type(view).grade(view, text)


def get_outcome(result):
    """Return "right", "wrong" or "retry" for an answer, and otherwise what the message was."""
    if result.is_step:
        return "right-step" if result.code is GradeCode.STEP_CONFIRMED else "wrong-step"
    return result.verdict.value if result.has_answer else "ungraded"
