"""The wording of a part whose answer is a formula."""

from content.grammar.formulas import UnknownNameError
from dialogs.attempts import AttemptView
from dialogs.grading.result import GradeCode, GradeResult
from dialogs.html import escape_html, format_code, format_italic, format_list, join_sentences
from dialogs.messages import Message
from dialogs.questions.symbolic import SymbolicQuestion
from dialogs.views.misconceptions import render_misconception
from dialogs.views.questions.base import QuestionRenderer
from dialogs.views.questions.numeric import render_answer, render_part_position, render_solution
from dialogs.views.solutions import render_model_text

_INCORRECT = (
    "That formula gives other values than the right one. Check its brackets, or try it on easy "
    "numbers."
)


class SymbolicRenderer(QuestionRenderer):
    """Its hints and its solution are the model's steps in symbols."""

    question: SymbolicQuestion = SymbolicQuestion()

    def render_prompt(self, view: AttemptView) -> Message:
        prompt = view.render_html(view.numeric_part.prompt)
        instruction = format_italic(f"Type a formula in {self._list_variables(view)}.")
        return Message(join_sentences(render_part_position(view), prompt, instruction))

    def render_feedback(self, view: AttemptView, result: GradeResult) -> Message:
        variables = escape_html(self._list_variables(view))
        match result.code, result.formula_error:
            case GradeCode.CORRECT, _:
                text = render_answer(view, view.numeric_part)
            case GradeCode.MISCONCEPTION, _:
                text = render_misconception(view, result.misconceptions[0])
            case GradeCode.NUMBER_FOR_FORMULA, _:
                text = f"That is a number. I'm after a formula that works for any {variables}."
            case GradeCode.UNDEFINED_FORMULA, _:
                text = "I can't work that formula out. Does it divide by 0, or grow far too big?"
            case GradeCode.STEP_FORMULA, _:
                prompt = view.render_html(view.numeric_part.prompt)
                text = f"That is a right step on the way. Keep going: {prompt}"
            case _, UnknownNameError(name=name):
                text = f"I can't use “{escape_html(name)}” here. Write it with only {variables}."
            case GradeCode.MALFORMED_FORMULA, error:
                text = escape_html(str(error))
            case _:
                text = _INCORRECT
        return Message(text)

    def render_hint(self, view: AttemptView, index: int) -> str:
        step_index = index - len(view.item.spec.hints) - 1
        if step_index < -1:
            return super().render_hint(view, index)
        if step_index >= 0:
            return format_code(self.question.get_key(view).list_equations()[step_index])
        model, name = view.model, view.numeric_part.value
        return render_model_text(model.describe_method_for(name), model.input_values)

    def render_solution(self, view: AttemptView) -> str:
        return render_solution(view)

    def _list_variables(self, view: AttemptView) -> str:
        return format_list(self.question.get_key(view).variable_names)
