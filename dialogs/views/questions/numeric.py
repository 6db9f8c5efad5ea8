"""The wording of a numeric question."""

from content.lesson_files.schema import NumericPartSpec
from content.models.base import Model
from content.number_formatting import format_number
from content.quantity_types import QuantityType, add_currency
from content.symbolic import get_symbolic_key
from content.tolerance import get_tolerance
from dialogs.actions.learning import OpenDataLab
from dialogs.attempts import AttemptView
from dialogs.grading.numeric import is_small_error, to_fraction
from dialogs.grading.result import GradeCode, GradeResult
from dialogs.html import (
    escape_html,
    format_code,
    format_count,
    format_italic,
    format_table,
    join_lines,
    join_paragraphs,
    join_sentences,
)
from dialogs.messages import ButtonSpec, KeyboardSpec, Message
from dialogs.parsing.types import ParsedNumber
from dialogs.questions.guided_steps import get_carried_values
from dialogs.questions.numeric import (
    NumericQuestion,
    count_significant_digits,
    format_expected_answer,
)
from dialogs.state import AttemptMode
from dialogs.views import buttons
from dialogs.views.misconceptions import render_diagnosis
from dialogs.views.parse_errors import describe_parse_failure
from dialogs.views.questions.base import QuestionRenderer
from dialogs.views.solutions import render_model_hint, render_working
from dialogs.views.working import (
    REQUEST_FOR_WORKING,
    render_counts,
    render_faulty_answer,
    render_step_feedback,
)

SYNTHETIC_NOTICE = format_italic("Synthetic data: made up for teaching.")
_NEAR_MISSES_BEFORE_HELP = 3
_MAX_RATIO_TERM = 100
_RANGE_DESCRIPTIONS = frozendict(
    {
        QuantityType.PROBABILITY: "A probability runs from 0 to 1.",
        QuantityType.COUNT: "I'm after a count here: a whole number, not a share.",
        QuantityType.POSITIVE: "This one is a plain number above 0.",
        QuantityType.REAL: "This one is a plain number, not a percentage.",
        QuantityType.ODDS: "Odds and ratios aren't percentages, and are never negative.",
        QuantityType.MONEY: "This one is an amount, not a percentage.",
    }
)


class NumericRenderer(QuestionRenderer):
    """Asks for one value at a time. Its hints and solution come from the model's steps."""

    question: NumericQuestion = NumericQuestion()
    part_noun = "value"

    def render_prompt(self, view: AttemptView) -> Message:
        prompt = view.render_html(view.numeric_part.prompt)
        text = join_sentences(render_part_position(view), prompt, _render_precision(view))
        return Message(
            join_paragraphs(render_input_table(view), text), self.build_resume_keyboard(view)
        )

    def build_resume_keyboard(self, view: AttemptView) -> KeyboardSpec:
        return [[ButtonSpec("Explore the data", OpenDataLab())]] if view.item.spec.data else ()

    def render_feedback(self, view: AttemptView, result: GradeResult) -> Message:
        accepted = [_render_accepted_part(view, *entry) for entry in result.accepted_parts]
        if result.code is GradeCode.CORRECT:
            return Message(join_lines(accepted))
        view = view.with_attempt(result.attempt)  # its open part is the one that was not accepted
        if result.is_step:
            prompt = view.render_html(view.numeric_part.prompt)
            return render_step_feedback(view, result, prompt)
        message = _render_error(view, result) if result.has_answer else _render_retry(view, result)
        if not accepted:
            return message
        text = join_paragraphs(
            join_lines(f"{line} is right." for line in accepted),
            f"For {render_part_label(view, view.numeric_part)}: {message.text}",
        )
        return Message(text, message.keyboard)

    def render_hint(self, view: AttemptView, index: int) -> str:
        authored_count = len(view.item.spec.hints)
        if index < authored_count:
            return super().render_hint(view, index)
        # The method quotes only inputs, and choosing the digits of every step is slow.
        values = view.model.input_values if index == authored_count else get_carried_values(view)
        return render_model_hint(view.model, view.hint_stages, values, index - authored_count)

    def render_solution(self, view: AttemptView) -> str:
        return render_solution(view)

    def render_closing(self, view: AttemptView) -> str:
        return join_paragraphs(render_synthetic_notice(view), super().render_closing(view))


def render_part_position(view: AttemptView) -> str:
    part_count = len(view.item.spec.ask)
    if part_count == 1 or view.attempt.mode == AttemptMode.ROUND:
        return ""
    return f"<b>{view.attempt.part_index + 1} of {part_count}.</b>"


def render_solution(view: AttemptView) -> str:
    """Return the steps of the symbolic parts in symbols, those of the others, and the answers."""
    item = view.item
    keys = (get_symbolic_key(item, part.value) for part in item.spec.ask if part.symbolic)
    equations = dict.fromkeys(equation for key in keys for equation in key.list_equations())
    return join_paragraphs(
        join_lines(map(format_code, equations)),
        render_working(view.model, [part.value for part in item.numeric_parts]),
        join_lines(render_answer(view, part) for part in item.spec.ask),
        render_synthetic_notice(view),
    )


def render_part_label(view: AttemptView, part: NumericPartSpec) -> str:
    return view.render_html(part.label) or escape_html(view.model.get_label(part.value))


def render_answer(view: AttemptView, part: NumericPartSpec) -> str:
    text = format_expected_answer(view, part)
    answer = format_code(text) if part.symbolic else render_quantity(view.model, part.value, text)
    return f"{render_part_label(view, part)} = {answer}"


def render_quantity(model: Model, name: str, digits: str) -> str:
    """Return the `digits` of the value `name` in bold, with its currency or its ratio."""
    note = ""
    match model.get_quantity_type(name):
        case QuantityType.MONEY:
            digits = add_currency(digits, model.labels.currency)
        case QuantityType.ODDS:
            ratio = model.get_value(name).as_integer_ratio()
            if ratio[1] > 1 and max(ratio) <= _MAX_RATIO_TERM:
                note = f" ({ratio[0]} to {ratio[1]})"
    return f"<b>{escape_html(digits)}</b>{note}"


def render_synthetic_notice(view: AttemptView) -> str:
    """Return the notice that accompanies every figure from a synthetic dataset, or ""."""
    data = view.item.spec.data
    return SYNTHETIC_NOTICE if data and data.synthetic else ""


def render_input_table(view: AttemptView) -> str:
    """Return the model's table of inputs, or "" if the story states them."""
    table = view.model.build_input_table()
    return join_lines([format_table(table), render_synthetic_notice(view)]) if table else ""


def render_interpretation(number: ParsedNumber) -> str:
    """Echo the value of a fraction or a calculation. A plain numeral needs no echo."""
    if number.decimal_places is not None:
        return ""
    return f"I read that as {format_number(to_fraction(number))}."


def describe_unusable_answer(view: AttemptView, result: GradeResult) -> str:
    """Say why a message gave no answer to the open part, leaving out any suggestion."""
    if result.parse_failure:
        return escape_html(describe_parse_failure(result.parse_failure))
    if result.code is GradeCode.OUT_OF_RANGE:
        description = _RANGE_DESCRIPTIONS[view.asked_step.quantity_type]
        text = join_sentences(render_interpretation(result.numbers[0]), description)
        return join_paragraphs(text, render_counts(view, result.count_meanings))
    reason = "Check your label."
    if result.code is GradeCode.TOO_MANY_VALUES:
        reason = f"I see {len(result.numbers)} numbers there."
    return f"{reason} I'm asking for just this: {render_part_label(view, view.numeric_part)}."


def describe_precision(view: AttemptView, *, is_percent: bool = False) -> str:
    """Return the precision that the open part asks for, such as "3 decimal places"."""
    if digit_count := count_significant_digits(view.model, view.numeric_part):
        return format_count(digit_count, "significant figure")
    places = get_tolerance(view.model, view.numeric_part).places
    if is_percent:
        return f"{format_count(places - 2, 'decimal place')} on a percentage"
    return format_count(places, "decimal place") if places else "A whole number"


def _render_precision(view: AttemptView) -> str:
    step = view.asked_step
    if step.quantity_type.is_exact or view.is_own_problem:  # it is graded as it is typed
        return ""
    precision = describe_precision(view)
    if step.quantity_type is QuantityType.PROBABILITY and not step.is_distribution_call:
        return f"<i>{precision}, or a fraction.</i>"
    if step.quantity_type is QuantityType.ODDS:
        return f"<i>{precision}, or a ratio.</i>"
    return f"<i>{precision}.</i>"


def _render_accepted_part(view: AttemptView, part_index: int, number: ParsedNumber) -> str:
    part = view.item.spec.ask[part_index]
    if number.is_expression:
        value = format_number(to_fraction(number))
        if not format_expected_answer(view, part).startswith(value):
            return f"{render_answer(view, part)} (yours comes to {value})"
    return render_answer(view, part)


def _render_retry(view: AttemptView, result: GradeResult) -> Message:
    """Word a result that has no answer, with a button for each suggestion."""
    text = describe_unusable_answer(view, result)
    if not result.suggestions:
        return Message(text)
    if result.code is GradeCode.OUT_OF_RANGE:
        text += f" Did you mean {result.suggestions[0]}?"
    row = [buttons.build_option_button(answer, answer) for answer in result.suggestions]
    return Message(text, [row])


def _render_error(view: AttemptView, result: GradeResult) -> Message:
    """Word a result whose answer to the open part is not correct."""
    if result.faults and result.code is not GradeCode.REPEATED_ANSWER:
        message = render_faulty_answer(view, result)
        echo = "" if result.faults[0].text else render_interpretation(result.numbers[0])
        return Message(join_sentences(echo, message.text), message.keyboard)
    part, number = view.numeric_part, result.numbers[0]
    keyboard: KeyboardSpec = ()
    match result.code:
        case GradeCode.TOO_FEW_DIGITS:
            text = _describe_missing_digits(view, number)
        case GradeCode.ROUNDING_ERROR:
            text = _describe_rounding_error(view, number)
        case GradeCode.SWAPPED_PARTS:
            text = f"Check which value I'm asking for. {view.render_html(part.prompt)}"
        case GradeCode.REPEATED_ANSWER:
            text = f"That was your earlier answer. {view.render_html(part.prompt)}"
        case GradeCode.MISCONCEPTION:
            diagnosis = render_diagnosis(view, result.misconceptions)
            text, keyboard = diagnosis.text, diagnosis.keyboard
        case _:
            text = REQUEST_FOR_WORKING
            if len(result.count_meanings) > 1:
                text = "That's not it. Which group is the question about, and which part of it?"
    if view.attempt.near_miss_count >= _NEAR_MISSES_BEFORE_HELP:
        text = join_paragraphs(text, "Shall we go step by step, and find the digit?")
        keyboard = [[buttons.GUIDED_STEPS]]
    if counts := render_counts(view, result.count_meanings):
        return Message(join_paragraphs(render_interpretation(number), counts, text), keyboard)
    return Message(join_sentences(render_interpretation(number), text), keyboard)


def _describe_rounding_error(view: AttemptView, number: ParsedNumber) -> str:
    expected = view.model.get_value(view.numeric_part.value)
    is_small = is_small_error(to_fraction(number), expected, view.asked_step.quantity_type)
    opening = "Very close." if is_small else "Rounding early may have moved it."
    return f"{opening} Keep four figures until the last step."


def _describe_missing_digits(view: AttemptView, number: ParsedNumber) -> str:
    precision = describe_precision(view, is_percent=number.is_percent)
    value = to_fraction(number)
    is_informative = value not in (0, 1) and (number.decimal_places or abs(value) > 1)
    opening = "Right so far" if is_informative else "That is too rough"
    if view.is_own_problem:  # it sets no precision
        return f"{opening}: I need more digits to tell."
    return f"{opening}: I need {precision}. This doesn't count as a miss."
