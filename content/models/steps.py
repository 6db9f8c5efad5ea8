"""Steps and their dependency graph. A graph holds no numbers, so problems of one shape share it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass
from functools import cached_property, lru_cache
from itertools import groupby
from typing import Any

lazy import sympy

from content.expressions import Expression
from content.quantity_types import QuantityType


@dataclass(frozen=True, eq=False)
class Step:
    """One named value, as a sympy expression over inputs and earlier steps.

    `label`, `question`, `rule`, `reason` and `description` are shown to learners, and may contain
    placeholders. The last two never contain the step's own value or a result.
    """

    name: str
    label: str
    expression: Expression
    _: KW_ONLY
    question: str = ""  # empty if the tutor always does this step itself
    rule: str = ""  # the idea in words, with no numbers
    reason: str = ""  # why the step is done, which `rule` does not say
    description: str = ""  # a noun phrase that completes "Next, find ..."
    quantity_type: QuantityType = QuantityType.PROBABILITY
    # Steps that repeat one calculation for each hypothesis share a stage. The learner does one.
    stage: str = ""
    hypothesis: str = ""
    aliases: tuple[str, ...] = ()  # labels that a learner might give this value
    sd_name: str = ""  # for an estimate, the step whose value is its SD

    @property
    def stage_key(self) -> str:
        return self.stage or self.name

    @cached_property
    def dependencies(self) -> tuple[str, ...]:
        """The names of the expression's free symbols, in the order that they are printed."""
        free_symbols = self.expression.free_symbols
        nodes = sympy.preorder_traversal(self.expression)
        return tuple(dict.fromkeys(node.name for node in nodes if node in free_symbols))

    @property
    def is_distribution_call(self) -> bool:
        """Whether the step needs a calculator, and so cannot be evaluated on numpy arrays."""
        return isinstance(self.expression, sympy.Function)

    @property
    def is_plain_arithmetic(self) -> bool:
        """Whether the printed expression is certain to be read back as a learner's calculation."""
        return not self.is_distribution_call

    def evaluate(self, values: Mapping[str, Any]) -> Any:
        """Return the step's value. `values` may hold fractions, floats or numpy arrays."""
        return self._function(*[values[name] for name in self.dependencies])

    @cached_property
    def _function(self) -> Callable[..., Any]:
        # A grid has functions of its own, and compiling a plain call of each takes milliseconds.
        implementation: Callable[..., Any] | None = getattr(self.expression, "_imp_", None)
        if implementation and self.expression.args == tuple(map(sympy.Symbol, self.dependencies)):
            return implementation
        # lambdify executes source code, and a symbol's name can come from a lesson's author.
        parameters = {
            sympy.Symbol(name): sympy.Symbol(f"x{index}")
            for index, name in enumerate(self.dependencies)
        }
        return _compile_expression(self.expression.xreplace(parameters), *parameters.values())


@lru_cache(maxsize=256)
def _compile_expression(expression: Expression, *parameters: sympy.Symbol) -> Callable[..., Any]:
    function: Callable[..., Any] = sympy.lambdify(
        parameters, expression, modules=[{"sqrt": _compute_square_root}]
    )
    return function


def _compute_square_root(value: Any) -> Any:
    # A variance that is computed from a learner's rounded values can fall just below 0.
    return abs(value) ** 0.5


class StepGraph:
    """A model's steps, in dependency order.

    `direct_steps` compute every result. `instructional_steps` are the ones shown to learners:
    the direct steps, plus `teaching_steps`, which replace any that have the same name.
    """

    def __init__(self, direct_steps: Iterable[Step], teaching_steps: Iterable[Step] = ()) -> None:
        self.direct_steps = {step.name: step for step in direct_steps}
        self.teaching_steps = replacements = {step.name: step for step in teaching_steps}
        steps = self.direct_steps | replacements
        self.instructional_steps = {step.name: step for step in _sort_steps(steps, steps)}
        kept_names = [name for name in self.direct_steps if name not in replacements]
        self._authored_order = [*kept_names, *replacements]
        self._instructional_paths: dict[str, tuple[Step, ...]] = {}
        self._direct_paths: dict[str, tuple[Step, ...]] = {}

    def get_steps_for(self, name: str) -> tuple[Step, ...]:
        """Return the instructional steps that lead to the value `name`, ending with its own."""
        if name not in self._instructional_paths:
            required = {step.name for step in _sort_steps(self.instructional_steps, [name])}
            names = [other for other in self._authored_order if other in required]
            self._instructional_paths[name] = _sort_steps(self.instructional_steps, names)
        return self._instructional_paths[name]

    def get_direct_steps_for(self, name: str) -> tuple[Step, ...]:
        """Return the direct steps that lead to the value `name`, ending with its own."""
        if name not in self._direct_paths:
            self._direct_paths[name] = _sort_steps(self.direct_steps, [name])
        return self._direct_paths[name]


def _sort_steps(steps: Mapping[str, Step], names: Iterable[str]) -> tuple[Step, ...]:
    """Return the steps in `names` and their dependencies, in depth-first topological order."""
    sorted_steps: dict[str, Step] = {}

    def visit(name: str) -> None:
        if name in steps and name not in sorted_steps:
            for dependency in steps[name].dependencies:
                visit(dependency)
            sorted_steps[name] = steps[name]

    for name in names:
        visit(name)
    return tuple(sorted_steps.values())


def group_by_stage(steps: Iterable[Step]) -> list[list[Step]]:
    """Split `steps` into runs of consecutive steps that share a stage."""
    return [list(stage) for _, stage in groupby(steps, lambda step: step.stage_key)]
