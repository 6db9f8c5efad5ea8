"""The interface of a question type's wording."""

from abc import ABC, abstractmethod

from dialogs.attempts import AttemptView
from dialogs.grading.result import GradeResult
from dialogs.messages import KeyboardSpec, Message
from dialogs.questions.base import QuestionType


class QuestionRenderer(ABC):
    """Renders the prompts, feedback, hints and solution of `question`."""

    question: QuestionType
    part_noun = "part"

    @abstractmethod
    def render_prompt(self, view: AttemptView) -> Message:
        """Return the open part and its own buttons, without the story."""

    @abstractmethod
    def render_feedback(self, view: AttemptView, result: GradeResult) -> Message:
        """Word `result`, without its verdict's symbol. `view` is the attempt that was graded."""

    @abstractmethod
    def render_solution(self, view: AttemptView) -> str: ...

    def render_hint(self, view: AttemptView, index: int) -> str:
        return view.render_html(view.item.spec.hints[index])

    def render_closing(self, view: AttemptView) -> str:
        """Return the text that follows the last correct answer."""
        return view.render_html(view.item.spec.closing)

    def build_resume_keyboard(self, view: AttemptView) -> KeyboardSpec:
        """Return the buttons for answering from a message that is not the prompt."""
        return self.render_prompt(view).keyboard
