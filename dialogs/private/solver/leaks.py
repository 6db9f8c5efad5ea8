"""Detecting that a problem given to /solve is an unsolved exercise, or an open round."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from content.course import Course
from content.item import Item
from content.models.base import Model
from content.models.own_problems import list_updates
from content.quantity_types import QuantityType
from dialogs.attempts import AttemptView
from dialogs.context import TurnContext
from dialogs.interaction.assignment_rules import find_hold, get_rules, list_held_attempts
from dialogs.state import Assignment, Attempt

_MAX_ANSWER_DISTANCE_UNITS = 2
_INPUT_RELATIVE_TOLERANCE = 0.02
_RESULT_RELATIVE_TOLERANCE = 0.005
_MIN_DISTINCT_INPUTS = 3
_MAX_SMALL_INTEGER = 10
_SIMPLE_DENOMINATORS = (7, 8, 9, 11, 12, 100)  # and so their divisors
_OPTION_PLACES = 3  # for the values that decide a computed choice


class _Problem(NamedTuple):
    """The numbers of one update given to /solve."""

    model_name: str
    inputs: Sequence[float]
    results: Sequence[float]
    asked_values: Sequence[float]  # of the questions about it


class _ExerciseNumbers(NamedTuple):
    """An exercise's inputs and intermediate values, and each (answer, decimal places)."""

    model_name: str
    known_values: Sequence[float]
    answers: Sequence[tuple[float, int]]
    update_inputs: Sequence[Sequence[float]]  # for each group, after `_fold_probabilities`
    update_results: Sequence[Sequence[float]]  # for each group, if the exercise has a query


def find_revealed_exercises(context: TurnContext, model: Model) -> list[AttemptView]:
    """Return the attempts, and the exercises still to come, that the result of `model` answers."""
    problems = _list_problems(model)
    attempts = (*context.state.suspended_attempts, context.state.interrupted_attempt)
    suspended = (context.resolve_attempt(each) for each in attempts if each and not each.is_closed)
    views: dict[tuple[str, str], AttemptView] = {}
    for view in (context.get_open_attempt(), *suspended):
        if view and not view.item.card and _is_revealed(view.item, view.attempt.inputs, problems):
            views.setdefault((view.item.id, view.attempt.inputs), view)
    progress = context.get_progress()
    for item in _list_unsolved_items(context):
        rules, is_unseen = get_rules(context, item), item.id not in progress.skipped
        inputs = rules.inputs if rules else item.default_inputs
        if _is_revealed(item, inputs, problems, is_unseen=is_unseen):
            is_variant = inputs != item.default_inputs
            attempt = Attempt(item.id, item.fingerprint, inputs, is_variant=is_variant)
            view = AttemptView(item, attempt)
            views.setdefault((item.id, inputs), context.recorder.apply_history(view))
    return [view for view in views.values() if not view.attempt.solution_viewed]


def find_revealed_hold(context: TurnContext, model: Model) -> Assignment | None:
    """Return the assignment that holds a solution which the result of `model` would give."""
    held = list(list_held_attempts(context))
    if not held:
        return None
    # An attempt from before the assignment may have other numbers.
    state = context.state
    attempts = (state.attempt, state.interrupted_attempt, *state.suspended_attempts)
    views = filter(None, map(context.resolve_attempt, attempts))
    held += [(view, hold) for view in views if (hold := find_hold(context, view))]
    problems = _list_problems(model)
    return next(
        (hold for view, hold in held if _is_revealed(view.item, view.attempt.inputs, problems)),
        None,
    )


def reveals_open_round(context: TurnContext, model: Model) -> bool:
    """Return whether the result of `model` answers an unrevealed round of the user's."""
    rounds = [context.store.get_round(context.state.private_round_code)]
    rounds += context.store.list_open_rounds(context.user_id)
    views = (
        context.resolve_attempt(round_.attempt)
        for round_ in rounds
        if round_ and round_.revealed_at is None
    )
    return any(
        view and _is_revealed(view.item, view.attempt.inputs, _list_problems(model))
        for view in views
    )


def load_exercise_numbers(course: Course) -> None:
    """Compute what the first /solve would otherwise wait for."""
    practice = (item for lesson in course.all_lessons for item in lesson.practice)
    for item in (*course.exercises.values(), *(i for i in practice if not i.input_choices)):
        _is_revealed(item, item.default_inputs, ())


def _list_unsolved_items(context: TurnContext) -> list[Item]:
    """Return the items that the learner can still be asked with their default inputs."""
    course, progress = context.course, context.get_progress()
    exercises = [item for item in course.exercises.values() if item.id not in progress.solved]
    return exercises + [
        item
        for lesson in course.all_lessons
        for item in lesson.practice
        if not item.input_choices and item.id not in progress.with_first_outcome
    ]


def _list_problems(model: Model) -> list[_Problem]:
    """Return a problem for each group's update, so that no other input can disguise it."""
    updates = list_updates(model)
    asked_values: list[float] = []
    if updates != [model]:
        own_names = {name for update in updates for name in update.steps}
        names = {*model.get_result_names(), *(model.steps.keys() - own_names)}
        for name in names:
            value = float(model.get_value(name))
            asked_values += _list_equivalents(value, model.get_quantity_type(name))
    return [
        _Problem(model.name, _list_inputs(update), _list_results(update), asked_values)
        for update in updates
    ]


def _list_inputs(update: Model) -> list[float]:
    return [*map(float, update.list_identifying_inputs())]


def _list_results(update: Model) -> list[float]:
    aliased_names = (step.name for step in update.steps.values() if step.aliases)
    return [float(update.get_value(name)) for name in (*update.get_result_names(), *aliased_names)]


def _list_equivalents(value: float, quantity_type: QuantityType) -> list[float]:
    """Return `value`, and what one line of arithmetic turns it into."""
    if quantity_type is QuantityType.PROBABILITY:
        return [value, 1 - value]
    if quantity_type is QuantityType.ODDS and value:
        return [value, 1 / value, value / (1 + value), 1 / (1 + value)]
    return [value]


@lru_cache(maxsize=1024)
def _get_exercise_numbers(item: Item, inputs: str) -> _ExerciseNumbers:
    model = item.build_model(inputs)
    result_names, updates = model.get_result_names(), list_updates(model)
    known_values = [value for name, value in model.values.items() if name not in result_names]
    asked = [(part.value, part.places) for part in item.spec.ask]
    asked += [(name, _OPTION_PLACES) for name in item.option_value_names]
    return _ExerciseNumbers(
        model.name,
        [*map(float, known_values)],
        [(float(model.get_value(name)), places) for name, places in asked],
        [_fold_probabilities(_list_inputs(update)) for update in updates],
        # Every question about an update follows from its results.
        [_list_results(update) for update in updates if update is not model],
    )


def _is_revealed(
    item: Item, inputs: str, problems: Sequence[_Problem], *, is_unseen: bool = False
) -> bool:
    if not (item.spec.ask or item.option_value_names):
        return False
    exercise = _get_exercise_numbers(item, inputs)
    return any(_is_same_problem(exercise, problem, is_unseen=is_unseen) for problem in problems)


def _is_same_problem(exercise: _ExerciseNumbers, problem: _Problem, *, is_unseen: bool) -> bool:
    """Compare numbers only, so that another model, another order or a small change matches.

    A course has many exercises, and a few shared numbers match one of them by chance. So the rule
    is stricter if the learner has not seen it.
    """
    max_distance = 0.5 if is_unseen else _MAX_ANSWER_DISTANCE_UNITS + 0.5
    given_answers = [
        answer
        for answer, places in exercise.answers
        for result in (*problem.results, *problem.asked_values)
        if abs(result - answer) * 10**places <= max_distance
    ]
    is_same_update = not is_unseen and _is_same_update(exercise, problem)
    if not (given_answers or is_same_update):
        return False
    # Another model may take a complement, such as a specificity.
    values, known_values = map(_fold_probabilities, (problem.inputs, exercise.known_values))
    has_rare_answer = not all(map(_is_simple_fraction, given_answers))
    is_distinctive = (
        has_rare_answer or sum(not value.is_integer() for value in values) >= _MIN_DISTINCT_INPUTS
    )
    # An exercise has many known values, so a problem's inputs are often among them by chance.
    is_subset = _MIN_DISTINCT_INPUTS <= len(values) == _count_shared(values, known_values)
    if is_unseen:
        if is_subset and has_rare_answer and not all(map(_is_small_integer, values)):
            return True
    elif is_same_update or has_rare_answer or not _is_coincidence(exercise, problem, given_answers):
        shared_count = _count_shared(problem.inputs, exercise.known_values)
        if 2 * shared_count > len(problem.inputs) or (is_subset and is_distinctive):
            return True
    # Further inputs, such as `values`, do not make it another problem, unless it has very few.
    return (is_distinctive or problem.model_name == exercise.model_name) and any(
        _count_shared(inputs, values) == len(inputs) >= min(_MIN_DISTINCT_INPUTS, len(values))
        for inputs in exercise.update_inputs
    )


def _is_coincidence(
    exercise: _ExerciseNumbers, problem: _Problem, simple_answers: Sequence[float]
) -> bool:
    """Return whether `simple_answers` are too common to identify `exercise` from a few inputs."""
    return all(map(_is_small_integer, simple_answers)) or (
        problem.model_name != exercise.model_name and all(map(_is_small_integer, problem.inputs))
    )


def _is_simple_fraction(value: float) -> bool:
    return any(
        math.isclose(value * denominator, round(value * denominator))
        for denominator in _SIMPLE_DENOMINATORS
    )


def _is_small_integer(value: float) -> bool:
    return value.is_integer() and abs(value) <= _MAX_SMALL_INTEGER


def _is_same_update(exercise: _ExerciseNumbers, problem: _Problem) -> bool:
    return any(
        _count_shared(results, problem.results, _RESULT_RELATIVE_TOLERANCE) == len(results)
        for results in exercise.update_results
    )


def _count_shared(
    values: Sequence[float], others: Sequence[float], tolerance: float = _INPUT_RELATIVE_TOLERANCE
) -> int:
    return sum(
        any(math.isclose(value, other, rel_tol=tolerance) for other in others) for value in values
    )


def _fold_probabilities(values: Sequence[float]) -> list[float]:
    """Return the distinct values, where a probability and its complement count as one."""
    return list({round(min(value, 1 - value), 12) if 0 < value < 1 else value for value in values})
