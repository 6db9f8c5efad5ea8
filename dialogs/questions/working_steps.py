"""The result of a message that is a step towards a numeric answer, and not the answer."""

from msgspec.structs import replace

from dialogs.attempts import AttemptView
from dialogs.grading.numeric import to_fraction
from dialogs.grading.result import GradeCode, GradeResult
from dialogs.parsing.confirmation import MAX_OFFER_BYTES
from dialogs.state.records import ActivityKind
lazy from dialogs.grading.working.review import CheckedStep


def build_step_result(view: AttemptView, step: CheckedStep) -> GradeResult:
    """Return the result of `step`. If it is right, the tutor asks for the one after it."""
    if step.is_lone_input and view.attempt.prompted_step and not view.attempt.step_name:
        return _repeat_prompted_step(view, step)
    finding, attempt = step.finding, replace(view.attempt, prompted_step="")
    suggestions: tuple[str, ...] = ()
    if finding.next_step:
        is_last = finding.next_step.name == view.numeric_part.value
        attempt = replace(
            attempt,
            completed_steps=(*dict.fromkeys((*attempt.completed_steps, *finding.completed_steps)),),
            prompted_step="" if is_last else finding.next_step.name,
        )
    elif not (step.faults or finding.meaning) and _may_be_answer(view, step):
        suggestions = (finding.value_text,)
    return GradeResult(
        GradeCode.STEP_CONFIRMED if step.is_right else GradeCode.STEP_REJECTED,
        attempt,
        kind=ActivityKind.STEP,
        misconceptions=step.misconceptions,
        numbers=(step.number,),
        suggestions=suggestions,
        faults=step.faults,
        step_finding=finding,
    )


def reject_prompted_step(view: AttemptView, step: CheckedStep) -> GradeResult:
    """Return the result of a wrong reply to the step that the tutor asked for.

    The feedback gives that step's rule, so it counts as help.
    """
    asked_step = view.model.steps[view.attempt.prompted_step]
    return GradeResult(
        GradeCode.STEP_REJECTED,
        replace(view.attempt, used_help=True),
        kind=ActivityKind.STEP,
        part_name=asked_step.name,
        numbers=(step.number,),
        step_finding=replace(step.finding, next_step=asked_step),
    )


def _repeat_prompted_step(view: AttemptView, step: CheckedStep) -> GradeResult:
    """Return the result of an input sent in reply to a request for a step. It changes nothing."""
    asked_step = view.model.steps[view.attempt.prompted_step]
    return GradeResult(
        GradeCode.STEP_REJECTED,
        view.attempt,
        kind=ActivityKind.STEP,
        numbers=(step.number,),
        step_finding=replace(step.finding, next_step=asked_step, is_repeated_input=True),
    )


def _may_be_answer(view: AttemptView, step: CheckedStep) -> bool:
    quantity_type = view.model.get_quantity_type(view.numeric_part.value)
    fits_button = len(step.finding.value_text.encode()) <= MAX_OFFER_BYTES
    return fits_button and quantity_type.contains(to_fraction(step.number))
