"""What a learner's assignments allow on an exercise: its numbers, its attempts and its solution.

The rules are read from the classes on every use, so a change applies to attempts that are open.
A user in no class costs no query.
"""

from collections.abc import Iterator
from functools import lru_cache
from random import Random
from typing import NamedTuple

from msgspec.structs import asdict, replace

from content.item import Item
from content.variants.generator import generate_variant
from dialogs.attempts import AttemptView
from dialogs.context import TurnContext
from dialogs.questions import get_question_type
from dialogs.state import Assignment, Attempt, AttemptMode, Classroom
from dialogs.state.classes import LeftAssignment
from dialogs.state.records import ActivityKind, Verdict
from dialogs.tutoring.focus import is_answer_secret

_MAX_LEFT_ASSIGNMENTS = 20


class ExerciseRules(NamedTuple):
    """The strictest options of the assignments that include an exercise that is still unsolved."""

    inputs: str  # the learner's own, or else the default
    hold: Assignment | None  # the one that holds its solution longest
    limit: Assignment | None  # the one with the lowest `attempt_limit`


def list_own_classes(context: TurnContext) -> list[Classroom]:
    """Return the classes that the sender has joined, with the deadlines that apply to them."""
    store, user_id = context.store, context.user_id
    if not store.may_be_in_class(user_id):
        return []
    return [
        classroom.apply_extensions(member)
        for classroom in store.list_joined_classes(user_id)
        if (member := store.get_membership(classroom.code, user_id))
    ]


def get_rules(context: TurnContext, item: Item) -> ExerciseRules | None:
    """Return the rules for the sender, or None if no option applies."""
    if not (context.store.may_be_in_class(context.user_id) or context.state.left_assignments):
        return None
    return None if item.card else _combine_rules(context, item, _list_binding_assignments(context))


def keep_rules_after_leaving(context: TurnContext, class_code: str) -> None:
    """Keep the class's options until their deadlines, so that leaving and rejoining evades none."""
    joined_codes = {each.code for each in list_own_classes(context)} - {class_code}
    kept = (
        replace(LeftAssignment(**asdict(assignment)), class_code=code)
        for code, assignment in _list_binding_assignments(context)
        if code not in joined_codes and context.now < assignment.late_at
    )
    context.chat.update(left_assignments=tuple(kept)[-_MAX_LEFT_ASSIGNMENTS:])


def find_hold(context: TurnContext, view: AttemptView) -> Assignment | None:
    """Return the assignment that holds the solution of `view`, if any."""
    rules = _get_attempt_rules(context, view)
    return rules.hold if rules and is_answer_secret(view) else None


def is_score_at_risk(context: TurnContext, view: AttemptView) -> bool:
    """Return whether viewing the solution of `view` would forfeit a gradebook point."""
    item = view.item
    if item.card or not any(
        _includes_exercise(assignment, item)
        for classroom in list_own_classes(context)
        for assignment in classroom.assignments
    ):
        return False
    progress, rules = context.get_progress(), get_rules(context, item)
    is_earned = item.id in progress.solved - progress.solved_after_solution
    inputs = rules.inputs if rules else item.default_inputs
    return not is_earned and _is_assigned_problem(view, inputs)


def list_held_attempts(context: TurnContext) -> Iterator[tuple[AttemptView, Assignment]]:
    """Yield the sender's problems whose solutions are held, whether or not they were opened."""
    assignments = _list_binding_assignments(context)
    lesson_ids = {each.lesson_id for _, each in assignments if each.holds_solutions}
    lessons = (lesson for lesson in context.course.lessons.values() if lesson.id in lesson_ids)
    for item in (item for lesson in lessons for item in lesson.exercises):
        if (rules := _combine_rules(context, item, assignments)) and rules.hold:
            yield AttemptView(item, Attempt(item.id, item.fingerprint, rules.inputs)), rules.hold


def is_held_for_class(context: TurnContext, classroom: Classroom, item: Item) -> bool:
    """Return whether the solution of `item` is held until a deadline that some member still has."""
    return any(
        context.now < assignment.apply_extension(member).late_at
        for assignment in classroom.assignments
        if assignment.holds_solutions and _includes_exercise(assignment, item)
        for member in context.store.list_members(classroom.code)
    )


def count_available_hints(context: TurnContext, view: AttemptView) -> int:
    """Return the number of hints, less those that would give away a held solution."""
    count = get_question_type(view).count_hints(view)
    if not find_hold(context, view):
        return count
    # After the author's hints and the method, each numeric hint works out a stage.
    if view.is_numeric:
        return 0 if view.attempt.step_name else len(view.item.spec.hints) + 1
    return max(count - 1, 0)


def count_attempts_left(context: TurnContext, view: AttemptView) -> tuple[int, Assignment] | None:
    """Return how many more misses `view` allows, before this turn's, and the limit's assignment."""
    rules = _get_attempt_rules(context, view)
    if not (rules and (limit := rules.limit)):
        return None
    lesson_inputs, miss_count = {rules.inputs, view.attempt.inputs}, 0
    for record in context.store.list_item_records(context.user_id, view.item.id):
        if record.kind == ActivityKind.OPENED and record.part == AttemptMode.LESSON:
            lesson_inputs.add(record.inputs)
        elif (record.kind, record.verdict) == (ActivityKind.ANSWER, Verdict.WRONG):
            miss_count += (
                record.timestamp >= limit.limited_at
                and (record.inputs in lesson_inputs or view.item.has_symbolic_part)
                and view.item.is_problem_of(record.signature, record.inputs, is_variant=True)
            )
    return max(limit.attempt_limit - miss_count, 0), limit


def _get_attempt_rules(context: TurnContext, view: AttemptView) -> ExerciseRules | None:
    """Return the rules, unless `view` is practice with another solution than the assigned one."""
    if not (rules := get_rules(context, view.item)):
        return None
    return rules if _is_assigned_problem(view, rules.inputs) else None


def _is_assigned_problem(view: AttemptView, assigned_inputs: str) -> bool:
    return view.counts_towards_lesson or view.item.is_same_solution(
        view.attempt.inputs, assigned_inputs
    )


def _list_binding_assignments(context: TurnContext) -> list[tuple[str, Assignment]]:
    """Return the class code and the assignment, for each of the sender's that has an option."""
    classes = {each.code: each for each in list_own_classes(context)}
    joined = (
        (code, assignment)
        for code, classroom in classes.items()
        for assignment in classroom.assignments
        if assignment.has_options
    )
    left = (
        (assignment.class_code, assignment)
        for assignment in context.state.left_assignments
        if assignment.class_code not in classes and context.now < assignment.late_at
    )
    return [*joined, *left]


def _combine_rules(
    context: TurnContext, item: Item, assignments: list[tuple[str, Assignment]]
) -> ExerciseRules | None:
    assigned = [(code, each) for code, each in assignments if _includes_exercise(each, item)]
    if not assigned or item.id in context.get_progress().solved:
        return None
    class_code = next((code for code, each in assigned if each.has_own_numbers), "")
    pending = [each for _, each in assigned if context.sent_at < each.late_at]
    holds = (each for each in pending if each.holds_solutions)
    limits = (each for each in pending if each.attempt_limit)
    return ExerciseRules(
        _generate_inputs(item, f"{class_code} {context.user_id}")
        if class_code
        else item.default_inputs,
        max(holds, key=lambda each: each.late_at, default=None),
        min(limits, key=lambda each: each.attempt_limit, default=None),
    )


def _includes_exercise(assignment: Assignment, item: Item) -> bool:
    if assignment.lesson_id != item.lesson.id:
        return False
    return item.id in assignment.select_exercise_ids([each.id for each in item.lesson.exercises])


@lru_cache(maxsize=4096)
def _generate_inputs(item: Item, seed: str) -> str:
    """Return the same variant for the same `seed`, so that reopening an exercise draws no other."""
    return generate_variant(item, Random(f"{seed} {item.id}"), (), item.default_inputs)
