"""The wording of each question type. Each renderer pairs with a class in `dialogs.questions`."""

from dialogs.attempts import AttemptView
from dialogs.questions import get_question_type
from dialogs.questions.base import QuestionType
from dialogs.views.questions.base import QuestionRenderer
from dialogs.views.questions.categorization import CategorizationRenderer
from dialogs.views.questions.free_text import FreeTextRenderer
from dialogs.views.questions.guided_steps import GuidedStepsRenderer
from dialogs.views.questions.multiple_select import MultipleSelectRenderer
from dialogs.views.questions.numeric import NumericRenderer
from dialogs.views.questions.ordering import OrderingRenderer
from dialogs.views.questions.single_choice import SingleChoiceRenderer
from dialogs.views.questions.symbolic import SymbolicRenderer

_RENDERERS: frozendict[type[QuestionType], QuestionRenderer] = frozendict(
    (type(renderer.question), renderer)
    for renderer in (
        NumericRenderer(),
        GuidedStepsRenderer(),
        SymbolicRenderer(),
        SingleChoiceRenderer(),
        CategorizationRenderer(),
        OrderingRenderer(),
        MultipleSelectRenderer(),
        FreeTextRenderer(),
    )
)


def get_renderer(view: AttemptView) -> QuestionRenderer:
    """Return the renderer of the question in `view`. Raises KeyError if there is none."""
    return _RENDERERS[type(get_question_type(view))]
