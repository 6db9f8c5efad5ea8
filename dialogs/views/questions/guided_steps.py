"""The wording of guided steps."""

import math
from collections.abc import Mapping, Sequence

from content.models.steps import Step
from content.number_formatting import Number, format_number, round_significant
from content.templates import find_placeholders
from dialogs.actions.learning import CompleteStep
from dialogs.attempts import AttemptView
from dialogs.grading.numeric import to_fraction
from dialogs.grading.result import GradeCode, GradeResult
from dialogs.html import (
    escape_html,
    format_code,
    format_italic,
    join_lines,
    join_paragraphs,
    join_sentences,
)
from dialogs.messages import ButtonSpec, KeyboardSpec, Message
from dialogs.parsing.numbers import parse_numbers
from dialogs.parsing.types import ParseFailure
from dialogs.questions.base import MISSES_BEFORE_HELP
from dialogs.questions.guided_steps import (
    GuidedStepsQuestion,
    get_carried_values,
    get_step_number,
    is_last_step,
    list_learner_steps,
)
from dialogs.state.records import ActivityKind
from dialogs.views.conversation.model_text import render_reason, render_safely
from dialogs.views.misconceptions import render_misconception
from dialogs.views.questions.numeric import (
    NumericRenderer,
    describe_precision,
    render_answer,
    render_input_table,
    render_interpretation,
)
from dialogs.views.solutions import render_model_text, render_step
from dialogs.views.working import render_faulty_answer, render_step_confirmation


class GuidedStepsRenderer(NumericRenderer):
    """Asks for one step at a time, and shows the steps that the tutor does in between."""

    question: GuidedStepsQuestion = GuidedStepsQuestion()

    def render_prompt(self, view: AttemptView) -> Message:
        step = view.asked_step
        position = f"<b>Step {get_step_number(view)} of {len(list_learner_steps(view))}.</b>"
        text = f"{position} {render_model_text(step.question, get_carried_values(view))}"
        if is_last_step(view) and not step.quantity_type.is_exact:
            text += f" <i>{describe_precision(view)}, or the calculation.</i>"
        # The story has scrolled off a phone's screen, so repeat it if the step needs its numbers.
        visible_names = (*find_placeholders(step.question), *view.attempt.completed_steps)
        inputs = view.model.input_values
        if any(name in inputs and name not in visible_names for name in step.dependencies):
            story = format_italic(view.render_plain(view.item.spec.story))
            text = join_paragraphs(render_input_table(view) or story, text)
        return Message(text, self.build_resume_keyboard(view))

    def build_resume_keyboard(self, view: AttemptView) -> KeyboardSpec:
        if is_last_step(view):
            return ()
        return [[ButtonSpec("Do this step for me", CompleteStep(get_step_number(view)))]]

    def render_hint(self, view: AttemptView, index: int) -> str:
        step, values = view.asked_step, get_carried_values(view)
        expression = view.model.format_expression(step, values)
        is_readable = step.is_plain_arithmetic or _evaluates_to(expression, step, values)
        lead = "You can send the sum as it is" if is_readable else "You need"
        advice = f"{lead}: {format_code(expression)}"
        # The feedback on a miss may have just given the rule.
        if view.attempt.step_miss_count:
            return join_paragraphs(render_safely(view, step.reason), advice)
        return join_paragraphs(escape_html(step.rule), advice)

    def render_feedback(self, view: AttemptView, result: GradeResult) -> Message:
        if result.code is GradeCode.FOLLOWS_FROM_OWN_VALUES:
            return Message(
                "That follows from your own rounded values, so it counts. "
                f"With more figures, {render_answer(view, view.numeric_part)}."
            )
        if result.code is GradeCode.STEP_CONFIRMED:
            tutor_steps = render_tutor_steps(view.with_attempt(result.attempt), result.tutor_steps)
            return Message(join_lines([render_step_confirmation(view, result), tutor_steps]))
        if result.kind == ActivityKind.STEP:
            match result.code:
                case GradeCode.TOO_MANY_VALUES:
                    return Message("One number at a time, please.")
                case GradeCode.TOO_FEW_DIGITS:
                    return Message("Right so far. Give me a few more figures.")
                case GradeCode.CORRECT:
                    return Message(_render_correct_step(view, result))
                case GradeCode.MISCONCEPTION | GradeCode.INCORRECT:
                    return Message(self._render_incorrect_step(view, result))
        return super().render_feedback(view, result)

    def _render_incorrect_step(self, view: AttemptView, result: GradeResult) -> str:
        text = "Not quite."
        if result.misconceptions:
            text = render_misconception(view, result.misconceptions[0])
        if result.attempt.step_miss_count >= MISSES_BEFORE_HELP:
            text = join_paragraphs(text, self.render_hint(view, 0))
        elif result.faults and not result.misconceptions:
            return render_faulty_answer(view, result).text
        elif not result.misconceptions:
            step = view.asked_step  # a hint has already given its rule, if one was shown
            advice = (
                render_reason(view, step) if view.attempt.hint_count else escape_html(step.rule)
            )
            text = join_sentences(text, advice)
        return join_sentences(render_interpretation(result.numbers[0]), text)


def render_tutor_steps(view: AttemptView, steps: Sequence[Step]) -> str:
    """Show `steps`, after the rules of those that a learner is never asked to do."""
    values = get_carried_values(view)
    rules = dict.fromkeys(escape_html(step.rule) for step in steps if not step.question)
    return join_lines([*rules, *(render_step(view.model, step, values) for step in steps)])


def render_open_step(view: AttemptView) -> str:
    """Show the open step's working, for a learner who asked the tutor to do it."""
    return render_step(view.model, view.asked_step, get_carried_values(view))


def _render_correct_step(view: AttemptView, result: GradeResult) -> str:
    value = round_significant(to_fraction(result.numbers[0]))
    text = f"{format_number(value)}."
    expected = view.model.displayed_values[view.attempt.step_name]
    references = (expected, get_carried_values(view)[view.attempt.step_name])
    is_exact = any(math.isclose(value, reference, rel_tol=1e-4) for reference in references)
    if not is_exact or value == 1 != expected:
        text += f" More exactly it is {result.expected_answer}, but I'll carry on from yours."
    tutor_steps = render_tutor_steps(view.with_attempt(result.attempt), result.tutor_steps)
    return join_lines([text, tutor_steps])


def _evaluates_to(text: str, step: Step, values: Mapping[str, Number]) -> bool:
    """Return whether `text`, sent as an answer, gives the value of `step`."""
    numbers = parse_numbers(text, step.quantity_type)
    if isinstance(numbers, ParseFailure) or len(numbers) != 1:
        return False
    return math.isclose(numbers[0].value, step.evaluate(values), rel_tol=1e-6)
