"""The wording of a multiple-select question."""

from itertools import batched

from dialogs.actions.learning import Continue
from dialogs.attempts import AttemptView
from dialogs.grading.result import GradeCode, GradeResult
from dialogs.html import format_list, join_lines, join_paragraphs, join_sentences
from dialogs.messages import ButtonSpec, KeyboardSpec, Message
from dialogs.parsing.choices import has_positional_names
from dialogs.questions.multiple_select import DESELECT_PREFIX, SELECT_PREFIX, MultipleSelectQuestion
from dialogs.views import buttons
from dialogs.views.questions.base import QuestionRenderer


class MultipleSelectRenderer(QuestionRenderer):
    """Shows numbered statements, with a checkbox button for each."""

    question: MultipleSelectQuestion = MultipleSelectQuestion()

    def render_prompt(self, view: AttemptView) -> Message:
        statements = self.question.list_statements(view)
        prompt = view.render_html(view.item.spec.prompt)
        lines = (
            f"{number}) {view.render_html(statement.text)}"
            for number, statement in enumerate(statements, 1)
        )
        checkboxes = [
            buttons.build_option_button(f"☑ {index + 1}", f"{DESELECT_PREFIX}{index}")
            if index in view.attempt.selection
            else buttons.build_option_button(f"☐ {index + 1}", f"{SELECT_PREFIX}{index}")
            for index in range(len(statements))
        ]
        rows = batched(checkboxes, 3 if len(checkboxes) == 6 else 5, strict=False)
        instructions = join_sentences(prompt, "Tap them, or type their numbers.")
        return Message(join_paragraphs(instructions, join_lines(lines)), [*rows, [buttons.CHECK]])

    def build_resume_keyboard(self, view: AttemptView) -> KeyboardSpec:
        # A checkbox edits the message that it is on, so only the prompt can have them.
        if view.attempt.selection:
            return [[ButtonSpec("Change my ticks", Continue())]]
        return [[buttons.BACK_TO_QUESTION]]

    def render_feedback(self, view: AttemptView, result: GradeResult) -> Message:
        statements = self.question.list_statements(view)
        if result.code is GradeCode.UNMATCHED_OPTION:
            if has_positional_names(self.question.list_labels(view)):
                return Message("A number could be a line or its text. Tap them, or type #1 #2.")
            return Message(f"Send the true ones' numbers, from 1 to {len(statements)}.")
        if result.code is GradeCode.CORRECT:
            numbers = [str(index + 1) for index in self.question.list_correct_indexes(view)]
            return Message(f"Yes: {format_list(numbers)}.")
        text = "Nearly." if len(result.option_indexes) == 1 else "Not yet."
        if reply := view.render_html(statements[result.option_indexes[0]].reply):
            text += f" Test your ticks against this: {reply}"
        return Message(text)

    def render_solution(self, view: AttemptView) -> str:
        return join_lines(
            f"{number}) <b>{statement.right}</b>: {view.render_html(statement.text)}"
            for number, statement in enumerate(self.question.list_statements(view), 1)
        )
