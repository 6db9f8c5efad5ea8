"""The question types, one to a module. They grade and track parts; they do not word or send."""

from content.item import QuestionKind
from dialogs.attempts import AttemptView
from dialogs.questions.base import QuestionType
from dialogs.questions.categorization import CategorizationQuestion
from dialogs.questions.free_text import FreeTextQuestion
from dialogs.questions.guided_steps import GuidedStepsQuestion
from dialogs.questions.multiple_select import MultipleSelectQuestion
from dialogs.questions.numeric import NumericQuestion
from dialogs.questions.ordering import OrderingQuestion
from dialogs.questions.single_choice import SingleChoiceQuestion
from dialogs.questions.symbolic import SymbolicQuestion

_GUIDED_STEPS = GuidedStepsQuestion()
_SYMBOLIC = SymbolicQuestion()
_QUESTION_TYPES: frozendict[QuestionKind, QuestionType] = frozendict(
    {
        QuestionKind.NUMERIC: NumericQuestion(),
        QuestionKind.SINGLE_CHOICE: SingleChoiceQuestion(),
        QuestionKind.CATEGORIZATION: CategorizationQuestion(),
        QuestionKind.ORDERING: OrderingQuestion(),
        QuestionKind.MULTIPLE_SELECT: MultipleSelectQuestion(),
        QuestionKind.FREE_TEXT: FreeTextQuestion(),
    }
)


def get_question_type(view: AttemptView) -> QuestionType:
    """Return the question type of `view`. Raises KeyError unless `view.has_question`."""
    if view.is_symbolic:
        return _SYMBOLIC
    return _GUIDED_STEPS if view.attempt.step_name else _QUESTION_TYPES[view.item.question_type]
