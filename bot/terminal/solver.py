"""What `bayes-tutor solve` prints about an `answer`."""

from content.errors import ModelInputError
from content.models.queries.inputs import ANSWER_KEY
from dialogs.attempts import AttemptView, create_own_attempt
from dialogs.questions.own_answers import grade_whole_answer
from dialogs.responses import MAX_TEXT_LENGTH
from dialogs.views.solver.results import render_verdict


def describe_grade(line: str, answer: str) -> dict[str, object]:
    """Return the fields that `answer` adds to the JSON of the problem `line`."""
    result, _ = grade_whole_answer(_create_attempt(line, answer), answer)
    return {"verdict": result.verdict, "misconceptions": result.misconceptions}


def render_grade(line: str, answer: str) -> str:
    view = _create_attempt(line, answer)
    return render_verdict(view, *grade_whole_answer(view, answer))


def _create_attempt(line: str, answer: str) -> AttemptView:
    if len(answer) > MAX_TEXT_LENGTH:
        raise ModelInputError(ANSWER_KEY, f"answer can have up to {MAX_TEXT_LENGTH:,} characters.")
    return create_own_attempt(line)
