"""Tell apart misconceptions that share a value, by redoing the working with other inputs."""

import math
from collections.abc import Sequence
from itertools import islice, product

from content.errors import ContentError, ModelInputError
from content.models.inputs import serialize_inputs
from content.models.perturbation import iter_perturbed_inputs
from dialogs.attempts import AttemptView
from dialogs.grading.working.quantities import Role, Route, get_route
from dialogs.grading.working.terms import Interval
from dialogs.grading.working.tracing import Line, Origin

# A number may stand for any of the quantities that equal it, and each choice is a reading.
_MAX_READING_COUNT = 16
_MAX_LEAF_COUNT = 40


def narrow_misconceptions(
    view: AttemptView, line: Line, name: str, candidates: Sequence[str]
) -> tuple[str, ...]:
    """Return those of `candidates` that agree with `line` on other inputs, or all if none does."""
    for inputs in iter_perturbed_inputs(serialize_inputs(view.model.inputs)):
        if len(candidates) < 2:
            break
        try:
            model = view.item.build_model(inputs)
        except ContentError, ModelInputError:
            continue
        values = _Recalculator(get_route(model, name)).list_values(line)
        agreeing = {
            key
            for key, wrong_value in model.get_misconceptions(name)
            if any(math.isclose(wrong_value, value, rel_tol=1e-7) for value in values)
        }
        candidates = [key for key in candidates if key in agreeing] or candidates
    return tuple(candidates)


class _Recalculator:
    """Evaluates lines with each number replaced by the same quantity on another route."""

    def __init__(self, route: Route) -> None:
        self._route = route
        self._values_by_line: dict[Line, list[float]] = {}
        self._leaf_count = 0

    def list_values(self, line: Line) -> list[float]:
        if line not in self._values_by_line:
            self._leaf_count += len(line.origins)
            if self._leaf_count > _MAX_LEAF_COUNT:
                return []
            choices = [self._list_leaf_values(leaf.value, o) for leaf, o in line.origins.items()]
            readings = (
                dict(zip(line.origins, map(Interval.enclose, values), strict=True))
                for values in islice(product(*choices), _MAX_READING_COUNT)
            )
            self._values_by_line[line] = [line.term.evaluate(r).middle for r in readings]
        return self._values_by_line[line]

    def _list_leaf_values(self, typed_value: float, origin: Origin) -> list[float]:
        values = [
            self._route.values[quantity.name] * quantity.scale
            for quantity in origin.quantities
            if quantity.role is not Role.FRAGMENT and quantity.name in self._route.values
        ]
        if len(origin.sources) == 1 and origin.sources[0].is_calculation:
            values = self.list_values(origin.sources[0]) + values
        if not values or typed_value in (1, 2):
            values.append(typed_value)
        return [*dict.fromkeys(values)]
