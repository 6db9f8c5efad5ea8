"""Where a learner is in a model's steps, and which values they must not be shown yet."""

from content.models.steps import Step
from content.number_formatting import is_close
from dialogs.attempts import AttemptView
from dialogs.questions import get_question_type
from dialogs.questions.guided_steps import list_learner_steps


def has_model(view: AttemptView) -> bool:
    return bool(view.item.problem.model)


def is_answer_secret(view: AttemptView) -> bool:
    """Return whether the item has a question that is neither solved nor shown. It may be closed."""
    if not view.has_question or view.attempt.solution_viewed:
        return False
    return not get_question_type(view).is_complete(view)


def get_target_name(view: AttemptView) -> str:
    """Return the name of the value that the learner is working towards, or last worked towards."""
    if not view.item.spec.ask:
        return view.model.get_result_names()[0]
    is_complete = get_question_type(view).is_complete(view)
    return (view.item.spec.ask[-1] if is_complete else view.numeric_part).value


def find_hidden_names(view: AttemptView) -> frozenset[str]:
    """Return the names of the open answers, and of each step that equals one or depends on one."""
    if not is_answer_secret(view):
        return frozenset()
    model, parts = view.model, view.item.spec.ask
    if view.is_symbolic:  # a line of working would show its formula
        return frozenset(model.steps)
    names = set(model.get_result_names())
    solved_names = {part.value for part in view.solved_parts}
    if parts:
        names = {part.value for part in parts} - solved_names
    answers = [model.get_value(name) for name in names]
    for step in (*model.steps.values(), *model.step_graph.direct_steps.values()):
        value = model.get_value(step.name)
        if step.name not in solved_names and (
            not names.isdisjoint(step.dependencies)
            or any(is_close(value, answer) or is_close(value, 1 - answer) for answer in answers)
        ):
            names.add(step.name)
    return frozenset(names)


def list_target_steps(view: AttemptView) -> tuple[Step, ...]:
    if view.is_numeric and is_answer_secret(view):
        return view.part_steps
    return view.model.step_graph.get_steps_for(get_target_name(view))


def list_hinted_steps(view: AttemptView) -> list[Step]:
    """Return the steps of the open part that hints have covered so far."""
    if not view.is_numeric or view.attempt.step_name:
        return []
    # The author's hints and the model's method precede the first stage.
    stage_count = max(view.attempt.hint_count - len(view.item.spec.hints) - 1, 0)
    return [step for stage in view.hint_stages[:stage_count] for step in stage]


def find_next_step(view: AttemptView) -> Step:
    """Return the step that the learner should do now or, if none is left, the last one."""
    if not (view.is_numeric and is_answer_secret(view)):
        return list_target_steps(view)[-1]
    if view.attempt.step_name:
        return view.asked_step
    if step := _find_prompted_step(view):
        return step
    done_names = {
        *view.attempt.completed_steps,
        *view.earlier_step_names,
        *(step.name for step in list_hinted_steps(view)),
    }
    route = list_learner_steps(view)
    if not done_names - view.earlier_step_names <= {
        step.name for step in view.part_steps
    }:  # in shares, not in counts
        route = view.model.step_graph.get_direct_steps_for(view.numeric_part.value)
    steps = (step for step in route if step.question and step.name not in done_names)
    return next(steps, view.asked_step)


def find_discussed_step(view: AttemptView) -> Step:
    """Return the step that a bare "why?" refers to: the last one asked or shown."""
    if step := _find_prompted_step(view):
        return step
    if hinted_steps := list_hinted_steps(view):
        return hinted_steps[-1]
    return view.asked_step if view.attempt.step_name else list_target_steps(view)[-1]


def _find_prompted_step(view: AttemptView) -> Step | None:
    """Return the step that the tutor asked for when it confirmed the one before."""
    graph, name = (
        view.model.step_graph,
        "" if view.attempt.step_name else view.attempt.prompted_step,
    )
    return graph.instructional_steps.get(name) or graph.direct_steps.get(name)
