"""Responses to "why?" and to "do I add them?"."""

from collections.abc import Sequence

from content.models.steps import Step, group_by_stage
from content.operations import Operation
from dialogs.attempts import AttemptView
from dialogs.html import (
    escape_html,
    format_italic,
    join_lines,
    join_paragraphs,
    join_sentences,
    truncate_text,
)
from dialogs.tutoring.focus import (
    find_next_step,
    get_target_name,
    has_model,
    is_answer_secret,
    list_target_steps,
)
from dialogs.tutoring.number_origins import NumberOrigin
from dialogs.tutoring.step_lookup import MoveCode, ProposedMove
from dialogs.views.conversation.model_text import (
    describe_value,
    render_reason,
    render_safely,
    render_visible_step,
)
from dialogs.views.misconceptions import get_method, render_misconception
from dialogs.views.working import render_meaning

_MAX_QUOTATION_LENGTH = 240
_MAX_DERIVATION_STEPS = 6
_SIZE_EXPLANATION_STEPS = 3
_OPERATION_NAMES = frozendict(
    {
        Operation.ADD: "adding",
        Operation.SUBTRACT: "subtracting",
        Operation.MULTIPLY: "multiplying",
        Operation.DIVIDE: "dividing",
        Operation.POWER: "a power",
        Operation.ROOT: "a square root",
    }
)
_GENERAL_APPLICATION = (
    "You use it whenever a clue is less than certain: a test result, an alarm, a review, a poll. "
    "It tells you how far that clue should move what you believed before."
)


def render_application(view: AttemptView | None) -> str:
    return escape_html(view.model.application if view and has_model(view) else _GENERAL_APPLICATION)


def render_derivation(view: AttemptView) -> str:
    """Give the reason for each of the last stages on the way to the open part."""
    stages = group_by_stage(list_target_steps(view))
    reasons = dict.fromkeys(filter(None, (render_reason(view, stage[-1]) for stage in stages)))
    numbered = enumerate(list(reasons)[-_MAX_DERIVATION_STEPS:], 1)
    return join_paragraphs(*(f"<b>{number}.</b> {reason}" for number, reason in numbered))


def render_size_of_result(view: AttemptView) -> str:
    """Show the last steps of the part that was solved last, or else the open part's reasons."""
    solved_parts = view.solved_parts
    if not solved_parts:
        return render_derivation(view)
    steps = view.model.step_graph.get_steps_for(solved_parts[-1].value)
    paragraphs = (
        join_lines([render_visible_step(view, step), render_reason(view, step)])
        for step in steps[-_SIZE_EXPLANATION_STEPS:]
    )
    return join_paragraphs(*paragraphs)


def render_symbol(view: AttemptView, symbol: str, step: Step) -> str:
    description = f"<b>{escape_html(symbol)}</b> is {describe_value(view, step.name)}."
    return join_paragraphs(description, render_reason(view, step))


def render_origin(view: AttemptView, origin: NumberOrigin) -> str:
    """Say where a number comes from."""
    number = f"<b>{escape_html(origin.number.text)}</b>"
    if origin.meaning:
        return render_meaning(view, number, origin.meaning)
    if origin.step and not (origin.input_name and origin.sentence):
        return join_paragraphs(
            f"{number} is {describe_value(view, origin.step.name)}.",
            render_visible_step(view, origin.step),
            render_reason(view, origin.step),
        )
    quotation = format_italic(truncate_text(origin.sentence, _MAX_QUOTATION_LENGTH))
    if origin.input_name:
        description = f"{number} is {describe_value(view, origin.input_name)}."
        return join_paragraphs(
            description, f"From the story: {quotation}" if origin.sentence else ""
        )
    if origin.sentence:
        return f"{number} is from the question: {quotation}"
    if origin.misconceptions:
        method = get_method(origin.misconceptions[0], view.item)
        return f"{number} is what you get if you {escape_html(method)}."
    return "I can't find that number in the story, or in any step that I can show you yet."


def render_proposed_answer(view: AttemptView, origin: NumberOrigin) -> str:
    """Say what a number would be the answer to, beside what the question asks for."""
    name = origin.name
    number = f"<b>{escape_html(origin.number.text)}</b>"
    asked = f"The question asks for {describe_value(view, get_target_name(view))}."
    if name:
        diagnosis = (
            render_misconception(view, origin.misconceptions[0]) if origin.misconceptions else ""
        )
        # The diagnosis opens by naming the method, which the description has just done.
        follow_up = diagnosis.partition("\n\n")[2]
        return join_paragraphs(f"{number} is {describe_value(view, name)}.", asked, follow_up)
    if origin.misconceptions:
        return join_paragraphs(
            f"{number}? {render_misconception(view, origin.misconceptions[0])}", asked
        )
    if is_answer_secret(view):
        return f"I won't say whether that is right unless you give it as your answer. {asked}"
    return join_paragraphs(f"I can't tell how you got {number}. Send me your working.", asked)


def render_choice_of_number(
    view: AttemptView, origins: Sequence[NumberOrigin], step: Step | None
) -> str:
    """Say what each number is, and why `step` needs the one that it uses."""
    descriptions = (
        f"<b>{escape_html(origin.number.text)}</b> is {describe_value(view, origin.name)}."
        for origin in origins
    )
    return join_paragraphs(join_lines(descriptions), render_reason(view, step) if step else "")


def render_move(view: AttemptView, move: ProposedMove) -> str:
    """Say yes or no to a proposed operation, and why."""
    operation, reason = _OPERATION_NAMES[move.operation], render_reason(view, move.step)
    match move.code:
        case MoveCode.NEXT:
            return join_paragraphs(
                f"<b>Yes.</b> {reason}", render_next_step(view, has_reason=False)
            )
        case MoveCode.VALID:
            result = f"<b>Yes.</b> That gives {describe_value(view, move.step.name)}."
            return join_paragraphs(result, reason)
        case MoveCode.LATER:
            purpose = describe_value(view, move.step.name)
            verdict = f"<b>Not yet.</b> You will need {operation} later, to get {purpose}."
        case MoveCode.EARLIER:
            purpose = describe_value(view, move.step.name)
            verdict = f"<b>Not now.</b> You needed {operation} earlier, to get {purpose}."
        case MoveCode.WRONG_NUMBERS:
            verdict = "<b>No.</b> Those numbers don't go together that way."
        case MoveCode.UNUSED:
            verdict = f"<b>No.</b> This one doesn't need {operation}."
    return join_paragraphs(verdict, render_next_step(view)) if is_answer_secret(view) else verdict


def render_next_step(view: AttemptView, *, has_reason: bool = True) -> str:
    """Say what to work out next, without doing it."""
    step = find_next_step(view)
    goal = f"Next, find {describe_value(view, step.name)}."
    return join_sentences(goal, render_reason(view, step) if has_reason else "")


def render_method(view: AttemptView) -> str:
    method = render_safely(view, view.model.describe_method_for(view.numeric_part.value))
    return join_paragraphs(method, render_next_step(view, has_reason=False))


def render_step_reason(view: AttemptView, step: Step) -> str:
    """Explain `step`, with its working if the exercise is over."""
    working = "" if is_answer_secret(view) else render_visible_step(view, step)
    return join_lines([working, render_reason(view, step)])
