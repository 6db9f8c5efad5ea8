"""The wording of an ordering question."""

from collections.abc import Sequence

from dialogs.attempts import AttemptView
from dialogs.grading.result import GradeCode, GradeResult
from dialogs.html import format_bold, join_lines, join_paragraphs, join_sentences, truncate_text
from dialogs.messages import OPTION_LETTERS, KeyboardSpec, Message
from dialogs.parsing.choices import has_positional_names
from dialogs.questions.ordering import CLEAR_OPTION, UNDO_PREFIX, OrderingQuestion
from dialogs.views.buttons import BACK_TO_QUESTION, CHECK, build_option_button
from dialogs.views.questions.base import QuestionRenderer

_MAX_LABEL_LENGTH = 40


class OrderingRenderer(QuestionRenderer):
    """Shows the order so far, and a button for each step that is left."""

    question: OrderingQuestion = OrderingQuestion()

    def render_prompt(self, view: AttemptView) -> Message:
        steps, order = self.question.list_steps(view), view.attempt.selection
        labels = {
            index: f"{OPTION_LETTERS[index]}) {view.render_plain(step.text)}"
            for index, step in enumerate(steps)
            if index not in order
        }
        keyboard = [
            [build_option_button(truncate_text(label, _MAX_LABEL_LENGTH), index)]
            for index, label in labels.items()
        ]
        step_list = ""
        if any(len(label) > _MAX_LABEL_LENGTH for label in labels.values()):
            step_list = join_lines(
                f"{OPTION_LETTERS[index]}) {view.render_html(steps[index].text)}"
                for index in labels
            )
        if not order:
            prompt = view.render_html(view.item.spec.prompt)
            text = join_sentences(prompt, "Tap them from first to last, or type their letters.")
            return Message(join_paragraphs(text, step_list), keyboard)
        undo = build_option_button("Undo", f"{UNDO_PREFIX}{len(order)}")
        keyboard.append([undo, build_option_button("Start over", CLEAR_OPTION)])
        text = join_lines([format_bold("Your order"), self._render_order(view, order)])
        if labels:
            return Message(join_paragraphs(text, "What comes next?", step_list), keyboard)
        return Message(text, [*keyboard, [CHECK]])

    def build_resume_keyboard(self, view: AttemptView) -> KeyboardSpec:
        # A step's button edits the message that it is on, so only the prompt can have them.
        return [[BACK_TO_QUESTION]]

    def render_feedback(self, view: AttemptView, result: GradeResult) -> Message:
        steps = self.question.list_steps(view)
        match result.code:
            case GradeCode.UNMATCHED_OPTION if has_positional_names(
                self.question.list_labels(view)
            ):
                return Message("I couldn't tell the order. Tap the steps, or type them in full.")
            case GradeCode.UNMATCHED_OPTION:
                last_letter = OPTION_LETTERS[len(steps) - 1]
                return Message(f"Send the letters A to {last_letter} in your order, each once.")
            case GradeCode.INCOMPLETE_ORDER:
                return Message(f"That places {len(result.attempt.selection)} of {len(steps)}.")
            case GradeCode.CORRECT:
                return Message("That order works.")
        step, dependency = (steps[index] for index in result.option_indexes)
        first, second = view.render_html(step.text), view.render_html(dependency.text)
        text = f"You put “{first}” before “{second}”."
        return Message(join_sentences(text, view.render_html(step.why)))

    def render_solution(self, view: AttemptView) -> str:
        order = self.question.find_valid_order(view)
        return join_lines(["One order that works:", self._render_order(view, order)])

    def _render_order(self, view: AttemptView, order: Sequence[int]) -> str:
        steps = self.question.list_steps(view)
        return join_lines(
            f"{number}. {view.render_html(steps[index].text)} ({OPTION_LETTERS[index]})"
            for number, index in enumerate(order, 1)
        )
