"""An assignment's options, as /assign gives them and as their buttons change them."""

from msgspec.structs import replace

from dialogs.actions.assignments import OptionName, SetAssignmentOption
from dialogs.context import TurnContext
from dialogs.interaction.interruptions import reject_action
from dialogs.parsing.assignment_options import MAX_ATTEMPT_LIMIT
from dialogs.state import Assignment, Classroom
from dialogs.state.classes import AssignmentOptions
from dialogs.views.assignments import AssignmentNotice, render_options
from dialogs.views.class_notices import ClassNotice


def list_taught_assignments(context: TurnContext) -> list[tuple[Classroom, Assignment]]:
    """Return each assignment of the sender's classes, unless its lesson is gone."""
    return [
        (classroom, assignment)
        for classroom in context.store.list_taught_classes(context.user_id)
        for assignment in classroom.all_assignments
        if assignment.exam_lesson_ids or assignment.lesson_id in context.course.lessons
    ]


def find_taught_assignment(context: TurnContext, key: str) -> tuple[Classroom, Assignment] | None:
    pairs = list_taught_assignments(context)
    return next((pair for pair in pairs if pair[0].compute_assignment_key(pair[1]) == key), None)


def apply_options(assignment: Assignment, options: AssignmentOptions, now: float) -> Assignment:
    if options.has_own_numbers is not None:
        assignment = replace(assignment, has_own_numbers=options.has_own_numbers)
    if options.holds_solutions is not None:
        assignment = replace(assignment, holds_solutions=options.holds_solutions)
    if options.attempt_limit is not None:
        limited_at = assignment.limited_at if assignment.attempt_limit else now
        assignment = replace(assignment, attempt_limit=options.attempt_limit, limited_at=limited_at)
    return assignment


def lacks_deadline(assignment: Assignment) -> bool:
    """Return whether `assignment` has an option that ends at a deadline, and no deadline."""
    return not assignment.due_date and (assignment.holds_solutions or assignment.attempt_limit > 0)


def set_option(context: TurnContext, action: SetAssignmentOption) -> None:
    found = find_taught_assignment(context, action.key)
    if not found or not (lesson := context.course.lessons.get(found[1].lesson_id)):
        reject_action(context, ClassNotice.NOT_ASSIGNED)
        return
    classroom, previous = found
    if action.option is None:
        context.responses.send(render_options(classroom, lesson, previous))
        return
    if action.value not in range(MAX_ATTEMPT_LIMIT + 1):
        reject_action(context, AssignmentNotice.INVALID_ATTEMPT_LIMIT)
        return
    options = AssignmentOptions(
        lesson.id,
        bool(action.value) if action.option is OptionName.OWN_NUMBERS else None,
        action.value if action.option is OptionName.ATTEMPTS else None,
        bool(action.value) if action.option is OptionName.HOLD else None,
    )
    assignment = apply_options(previous, options, context.now)
    if lacks_deadline(assignment):
        reject_action(context, AssignmentNotice.NEEDS_DEADLINE)
        return
    assignments = (assignment if each is previous else each for each in classroom.assignments)
    context.add_change(replace(classroom, assignments=tuple(assignments)))
    context.responses.edit_or_send(render_options(classroom, lesson, assignment))
