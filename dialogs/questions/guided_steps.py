"""A numeric part, asked one step at a time. Each step uses the learner's own earlier values."""

from fractions import Fraction
from functools import lru_cache

from msgspec.structs import replace

from content.misconceptions import ARITHMETIC
from content.models.steps import Step, group_by_stage
from content.number_formatting import (
    Number,
    format_number,
    is_close,
    round_significant,
    round_to_scaled_integer,
)
from content.tolerance import get_margin, get_tolerance
from dialogs.attempts import AttemptView
from dialogs.grading.context_words import get_context_words
from dialogs.grading.numeric import convert_percent_to_count, grade_step, to_fraction
from dialogs.grading.plain_answers import is_bare_expression, is_unlabelled_numeral
from dialogs.grading.result import GradeCode, GradeResult
from dialogs.parsing.numbers import is_plain_number, is_plain_quantity, parse_answer_numbers
from dialogs.parsing.types import ParsedNumber, ParseFailure
from dialogs.questions.numeric import (
    NumericQuestion,
    format_expected_answer,
    reject_out_of_range,
    reject_unparsed,
)
from dialogs.state.records import ActivityKind
lazy from dialogs.grading.working.review import CheckedStep


class GuidedStepsQuestion(NumericQuestion):
    """The question type of a numeric attempt while `Attempt.step_name` is set."""

    def count_hints(self, view: AttemptView) -> int:
        return 1

    def grade(self, view: AttemptView, text: str) -> GradeResult:
        if is_last_step(view):
            return self._grade_last_step(view, text)
        step = view.asked_step
        numbers = parse_answer_numbers(text, step.quantity_type, get_context_words(view))
        result = _grade_step_numbers(view, numbers)
        is_plain = is_plain_number(text) or is_plain_quantity(text, step.quantity_type)
        is_settled = is_plain or (
            result.is_accepted and (is_bare_expression(text) or is_unlabelled_numeral(view, text))
        )
        working = None if is_settled else self._grade_working(view, text)
        if working and (working.parse_failure or ARITHMETIC in working.misconceptions):
            return replace(working, kind=ActivityKind.STEP, part_name=step.name)
        if working and working.is_step and (isinstance(numbers, ParseFailure) or len(numbers) > 1):
            result = _grade_step_numbers(view, working.numbers)
        if result.is_accepted and working and working.faults:
            return working
        if not result.is_accepted:
            # A learner who sees the final answer, or another step, early may give it.
            other = working or self._grade_numbers(view, text)
            if other.is_accepted or other.code is GradeCode.STEP_CONFIRMED:
                return other
            if other.faults and not result.has_answer:
                return other
            result = replace(result, faults=other.faults if other.is_step else ())
        return replace(result, kind=ActivityKind.STEP, part_name=step.name)

    def _build_step_result(self, view: AttemptView, step: CheckedStep) -> GradeResult:
        result = super()._build_step_result(view, step)
        if not step.is_right:
            return result
        view, tutor_steps = advance_to_next_step(view.with_attempt(result.attempt))
        return replace(result, attempt=view.attempt, advances=True, tutor_steps=tutor_steps)

    def _grade_last_step(self, view: AttemptView, text: str) -> GradeResult:
        result = super().grade(view, text)
        is_graded_by_value = result.has_answer and not (result.is_accepted or result.faults)
        if not is_graded_by_value or result.accepted_parts or not _get_overrides(view):
            return result
        part = view.numeric_part
        carried_value = get_carried_values(view)[part.value]
        if not get_tolerance(view.model, part).accepts(
            to_fraction(result.numbers[0]), carried_value
        ):
            return result
        return GradeResult(
            GradeCode.FOLLOWS_FROM_OWN_VALUES,
            self.accept_part(view),
            advances=True,
            part_name=part.value,
            expected_answer=format_expected_answer(view, part),
        )


def list_learner_steps(view: AttemptView) -> tuple[Step, ...]:
    """Return the steps of the open part that the learner is asked to do."""
    return _select_learner_steps(view.part_steps, view.earlier_step_names)


def get_step_number(view: AttemptView) -> int:
    """Return the position of the open step among the learner's steps, counted from 1."""
    return list_learner_steps(view).index(view.asked_step) + 1


def is_last_step(view: AttemptView) -> bool:
    """Return whether the open step is the one that answers the open part."""
    return view.attempt.step_name == view.numeric_part.value


def get_carried_values(view: AttemptView) -> dict[str, Number]:
    """Return the displayed values, recomputed from the learner's own accepted values."""
    if not (overrides := _get_overrides(view)):
        return view.model.displayed_values
    try:
        values = view.model.evaluate_with_rounding(overrides)
        if view.starting_parts:  # the direct steps then replace the taught ones
            earlier_names = view.earlier_step_names
            for step in view.part_steps:
                if step.name not in overrides and step.name not in earlier_names:
                    values[step.name] = round_significant(step.evaluate(values))
    except ZeroDivisionError:  # the learner's rounding made a divisor 0
        return view.model.displayed_values
    return values


def advance_to_next_step(view: AttemptView) -> tuple[AttemptView, tuple[Step, ...]]:
    """Open the learner's next step. Also return the steps before it that the tutor completes."""
    steps, completed_names = view.part_steps, view.attempt.completed_steps
    next_step = next(
        step
        for step in list_learner_steps(view)
        if step.name not in completed_names or step is steps[-1]
    )
    stage_start = [step.stage_key for step in steps].index(next_step.stage_key)
    skipped_names = view.earlier_step_names.union(completed_names)
    tutor_steps = tuple(step for step in steps[:stage_start] if step.name not in skipped_names)
    view = view.with_changes(
        step_name=next_step.name,
        step_miss_count=0,
        hint_count=0,
        last_pressed_answer="",
        used_help=True,
        completed_steps=(*completed_names, *(step.name for step in tutor_steps)),
    )
    return view, tutor_steps


def complete_step(view: AttemptView) -> tuple[AttemptView, tuple[Step, ...]]:
    """Complete the open step, and return the result of `advance_to_next_step`."""
    completed_steps = (*view.attempt.completed_steps, view.attempt.step_name)
    return advance_to_next_step(view.with_changes(completed_steps=completed_steps))


def _get_overrides(view: AttemptView) -> dict[str, Number]:
    """Return the learner's values of steps, and of the solved parts that this part starts from."""
    overrides: dict[str, Number] = {}
    for part in view.starting_parts:
        places = get_tolerance(view.model, part).places
        scaled_value = round_to_scaled_integer(view.model.get_value(part.value), places)
        overrides[part.value] = Fraction(scaled_value, 10**places)
    return overrides | {name: Fraction(value) for name, value in view.attempt.learner_values}


@lru_cache(maxsize=256)
def _select_learner_steps(
    steps: tuple[Step, ...], earlier_names: frozenset[str]
) -> tuple[Step, ...]:
    """Select one step of each stage: the one about the asked hypothesis, if there is one."""
    selected = (
        next((step for step in stage if step.hypothesis == steps[-1].hypothesis), stage[0])
        for stage in group_by_stage(step for step in steps if step.name not in earlier_names)
    )
    return tuple(step for step in selected if step.question)


def _grade_step_numbers(
    view: AttemptView, numbers: tuple[ParsedNumber, ...] | ParseFailure
) -> GradeResult:
    if isinstance(numbers, ParseFailure):
        return reject_unparsed(view, numbers)
    if len(numbers) > 1:
        return GradeResult(GradeCode.TOO_MANY_VALUES, view.attempt, numbers=numbers)
    return _grade_intermediate_step(view, numbers[0])


def _grade_intermediate_step(view: AttemptView, number: ParsedNumber) -> GradeResult:
    attempt, model, step = view.attempt, view.model, view.asked_step
    carried_value = get_carried_values(view)[step.name]
    number = convert_percent_to_count(number, model, step.name)
    grade = grade_step(number, model, step.name, carried_value)
    if grade.code is GradeCode.OUT_OF_RANGE:
        return reject_out_of_range(view, number, step.quantity_type)
    expected = carried_value if view.starting_parts else model.displayed_values[step.name]
    expected_answer = format_number(expected)
    result = GradeResult(grade.code, attempt, expected_answer=expected_answer, numbers=(number,))
    if grade.code is GradeCode.TOO_FEW_DIGITS:
        return result
    if grade.code is GradeCode.CORRECT:
        value = round_significant(to_fraction(number))
        if not get_margin(value, step.quantity_type):  # 0.9999996 must not be carried as 1
            value = to_fraction(number)
        if not is_close(value, carried_value):
            learner_values = (*attempt.learner_values, (step.name, str(value)))
            view = view.with_changes(learner_values=learner_values)
        view, tutor_steps = complete_step(view)
        return replace(result, attempt=view.attempt, advances=True, tutor_steps=tutor_steps)
    attempt = replace(attempt, step_miss_count=attempt.step_miss_count + 1)
    # Misconceptions that agree on one step are the same error so far, so one is enough.
    return replace(result, attempt=attempt, misconceptions=grade.misconceptions[:1])
