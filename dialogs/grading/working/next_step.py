"""Find where unfinished working has got to, and what the learner should do next."""

from collections.abc import Collection, Iterable

from content.models.steps import Step
from dialogs.grading.working.quantities import Quantity, Role, Route


def find_next_step(
    route: Route, quantities: Iterable[Quantity], earlier_names: Collection[str]
) -> tuple[tuple[str, ...], Step]:
    """Return the steps that `quantities` complete, and the first that remains on their route.

    `earlier_names` are the steps that earlier messages completed. After a step of another route,
    the next is the asked value, because the tutor's own steps would not follow from it.
    """
    direct_path, instructional_path = route.paths
    shown = [quantity for quantity in quantities if quantity.role <= Role.ALTERNATIVE]
    names = {quantity.name for quantity in shown if quantity.role is Role.STEP}
    all_names = names.union(earlier_names)
    own_names = {step.name for step in instructional_path} - {step.name for step in direct_path}
    latest_names = names or all_names
    path = (
        direct_path if latest_names and latest_names.isdisjoint(own_names) else instructional_path
    )
    for step in reversed(path[:-1]):
        if step.name in all_names:
            all_names.update(step.dependencies)
    completed = tuple(step.name for step in path[:-1] if step.name in all_names)
    if shown and (shown[-1].role is Role.ALTERNATIVE or shown[-1].scale != 1):
        return completed, path[-1]
    return completed, next(
        s for s in path if s is path[-1] or (s.question and s.name not in all_names)
    )
