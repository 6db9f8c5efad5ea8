"""Grading the `answer` of /solve, which is a whole answer in one message."""

import re

from msgspec.structs import replace

from dialogs.attempts import AttemptView
from dialogs.grading.result import GradeCode, GradeResult
from dialogs.questions import get_question_type

_LIST_OF_TWO = re.compile(r"(?!0,[1-9]\d*$)-?[\d.]+%?, ?-?[\d.]+%?")


def grade_whole_answer(view: AttemptView, text: str) -> tuple[GradeResult, GradeResult]:
    """Return a result that has a verdict, and the ordinary result that it was made from.

    They differ for one end of an interval or an intermediate step, which are right so far.
    """
    question = get_question_type(view)
    if len(view.item.spec.ask) == 2 and _LIST_OF_TWO.fullmatch(text):
        text = f"[{text}]"  # in a line of /solve, a list's comma always separates
    result = question.grade(view, text)
    is_partial = result.is_accepted and not question.is_complete(view.with_attempt(result.attempt))
    if is_partial or result.verdict is None:
        return replace(result, code=GradeCode.INCOMPLETE_ANSWER), result
    return result, result
