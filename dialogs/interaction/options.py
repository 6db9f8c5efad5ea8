"""Pressing one of a question's own buttons."""

from collections.abc import Callable

from dialogs.attempts import AttemptView
from dialogs.context import TurnContext
from dialogs.questions import get_question_type
from dialogs.questions.base import PressRejection
from dialogs.state import Attempt
from dialogs.views.notices import Notice

_NOTICES_BY_REJECTION = frozendict(
    {
        PressRejection.UNKNOWN_OPTION: Notice.UNKNOWN_OPTION,
        PressRejection.EMPTY_SELECTION: Notice.EMPTY_SELECTION,
        PressRejection.INCOMPLETE_ORDER: Notice.INCOMPLETE_ORDER,
    }
)


def press_option(
    context: TurnContext,
    view: AttemptView,
    value: str,
    on_change: Callable[[AttemptView], None] | None = None,
) -> str | None:
    """Return the answer that the press gives, in its typed form.

    Returns None if the press is rejected, or if it only changes the selection. In the second
    case `on_change` must store and show the changed attempt.
    """
    match get_question_type(view).press_option(view, value):
        case str(answer):
            return answer
        case PressRejection() as rejection:
            context.responses.answer_callback(_NOTICES_BY_REJECTION[rejection])
        case Attempt() as attempt if on_change:
            on_change(view.with_attempt(attempt))
    return None
