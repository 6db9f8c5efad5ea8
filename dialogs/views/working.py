"""The wording of feedback on a learner's working."""

from collections.abc import Sequence
from fractions import Fraction

from content.misconceptions import ARITHMETIC
from content.models.steps import Step
from content.number_formatting import format_number
from content.templates import find_placeholders
from dialogs.attempts import AttemptView
from dialogs.grading.result import GradeCode, GradeResult
from dialogs.grading.working.findings import (
    MAX_QUOTE_LENGTH,
    CountMeaning,
    Fault,
    FaultKind,
    Meaning,
    StepFinding,
)
from dialogs.html import (
    escape_html,
    format_code,
    join_lines,
    join_paragraphs,
    join_sentences,
    truncate_text,
)
from dialogs.messages import Message
from dialogs.views.buttons import build_option_button
from dialogs.views.misconceptions import render_diagnosis, render_misconception
from dialogs.views.solutions import render_model_text

REQUEST_FOR_WORKING = (
    "That's not it, and I can't tell how you got there. "
    "Send me your working, and I'll find the line that goes wrong."
)
_QUOTED_DIGITS = 12  # enough to repeat a number as it was typed


def render_faulty_answer(view: AttemptView, result: GradeResult) -> Message:
    """Quote each wrong line of working that ends in an answer, and say what is wrong with it."""
    diagnosis = Message("")
    if result.code is GradeCode.MISCONCEPTION:
        diagnosis = render_diagnosis(view, result.misconceptions)
    text = _render_faults(result.faults, diagnosis.text, render_counts(view, result.count_meanings))
    if result.code is GradeCode.MISCALCULATION:
        text = join_sentences(text, "This doesn't count as a miss.")
    return Message(text, diagnosis.keyboard)


def render_counts(view: AttemptView, counts: Sequence[CountMeaning]) -> str:
    """Say what the numbers of "X out of Y" count."""
    return join_lines(
        render_meaning(view, _format_value(count.value), count.meaning) for count in counts
    )


def render_step_feedback(view: AttemptView, result: GradeResult, part_prompt: str) -> Message:
    """Word a step. `view` is the attempt after it, and `part_prompt` asks for the open part."""
    finding = result.step_finding
    assert finding is not None
    if result.code is GradeCode.STEP_CONFIRMED:
        next_step = _render_next_step(view, finding.next_step, part_prompt)
        return Message(join_paragraphs(render_step_confirmation(view, result), next_step))
    if result.faults:
        names = [name for name in result.misconceptions if name != ARITHMETIC]
        return Message(
            _render_faults(result.faults, render_misconception(view, names[0]) if names else "")
        )
    if finding.is_repeated_input:
        text = f"{_quote_value(finding)} is a number from the story, but not the one I asked for."
        return Message(
            join_paragraphs(text, _render_next_step(view, finding.next_step, part_prompt))
        )
    if finding.next_step:
        return Message(join_sentences("Not quite.", escape_html(finding.next_step.rule)))
    if finding.meaning:
        return Message(f"Not quite. {render_meaning(view, _quote_value(finding), finding.meaning)}")
    text = (
        f"I can't tell which step {_quote_value(finding)} belongs to. "
        "Send me the calculation behind it."
    )
    row = [build_option_button(f"My answer is {value}", value) for value in result.suggestions]
    return Message(text, [row] if row else ())


def render_step_confirmation(view: AttemptView, result: GradeResult) -> str:
    finding = result.step_finding
    assert finding is not None and finding.meaning is not None
    return f"Yes. {render_meaning(view, _quote_value(finding), finding.meaning)}"


def _quote_value(finding: StepFinding) -> str:
    return escape_html(truncate_text(finding.value_text, MAX_QUOTE_LENGTH))


def render_meaning(view: AttemptView, value: str, meaning: Meaning) -> str:
    """Say which of the model's values the number `value`, which is HTML, is."""
    if not meaning.description:
        return f"{value} is one of the numbers that this problem uses."
    description = render_model_text(meaning.description, view.model.displayed_values)
    if meaning.is_partial:
        return f"{value} is part of the calculation for {description}."
    if meaning.scale:
        return f"{value} out of {_format_value(meaning.scale)} is {description}."
    return f"{value} is {description}."


def _render_next_step(view: AttemptView, step: Step | None, part_prompt: str) -> str:
    if step is None or step.name == view.numeric_part.value:
        return f"Now finish it. {part_prompt}"
    model = view.model
    # A question may quote a value that the learner has yet to find.
    known_names = {*model.input_values, *view.attempt.completed_steps}
    if known_names.issuperset(find_placeholders(step.question)):
        return f"Next: {render_model_text(step.question, model.displayed_values)}"
    return f"Next, find {render_model_text(step.description, model.displayed_values)}."


def _render_faults(faults: Sequence[Fault], diagnosis: str, counts: str = "") -> str:
    """Return a paragraph for each fault. A `diagnosis` explains the last."""
    paragraphs = []
    for fault in faults:
        quote = format_code(truncate_text(fault.text, MAX_QUOTE_LENGTH))
        lines = [_render_location(fault, is_first=fault is faults[0]), quote] if fault.text else []
        if fault is not faults[-1] or not (diagnosis or counts):
            paragraphs.append(join_lines([*lines, _describe_fault(fault)]))
        else:
            paragraphs += [join_lines(lines), counts, diagnosis or _describe_fault(fault)]
    return join_paragraphs(*paragraphs)


def _render_location(fault: Fault, *, is_first: bool) -> str:
    location = "this" if fault.is_only_line else f"line {fault.line_number}"
    if not is_first:
        return f"Then look at {location}:"
    if fault.has_right_method:
        return f"Your method is right. Recheck {location}:"
    if fault.follows_right_lines and fault.line_number > 1:
        return f"{_render_right_lines(fault.line_number - 1)} Look at {location}:"
    return f"Look at {location}:"


def _render_right_lines(line_count: int) -> str:
    match line_count:
        case 1:
            return "Line 1 is right."
        case 2:
            return "Lines 1 and 2 are right."
        case _:
            return f"Lines 1 to {line_count} are right."


def _describe_fault(fault: Fault) -> str:
    value = "" if fault.value is None else _format_value(fault.value)
    match fault.kind:
        case FaultKind.FALSE_EQUATION:
            return "Those two sides differ."
        case FaultKind.MISCOPY:
            return f"Did you copy {value} correctly from your earlier result?"
        case FaultKind.UNEXPLAINED_NUMBER:
            return f"Where does this {value} come from?"
        case FaultKind.MISPLACED_NUMBER:
            return f"Is {value} the number that belongs here?"
        case FaultKind.METHOD:
            return "What is that meant to find? Check each number and each operation."


def _format_value(value: float) -> str:
    return format_number(Fraction(f"{value:.{_QUOTED_DIGITS}g}"), _QUOTED_DIGITS)
