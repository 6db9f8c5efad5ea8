"""Every value that valid working can contain, derived from a model's steps."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum, auto
from functools import cached_property, lru_cache
from operator import attrgetter

from content.models.base import Model
from content.models.steps import Step
from content.number_formatting import is_close
from content.quantity_types import QuantityType
from dialogs.grading.working.findings import Meaning
from dialogs.grading.working.terms import (
    Interval,
    Operator,
    Term,
    build_term,
    get_digits,
    get_unrounded_range,
)
from dialogs.parsing.english.working_words import extract_terms

_get_role = attrgetter("role")
_POWERS_OF_TEN = tuple(10.0**exponent for exponent in range(2, 8))
_MIN_SCALE = 20
_MAX_SCALE_COUNT = 2  # a second test may start from a new population
_MAX_COUNTS_FOR_SCALES = 12


class Role(IntEnum):
    """A quantity's part in reaching one asked value. Where values coincide, the first names it."""

    STEP = auto()  # of the model's own route
    INPUT = auto()
    ALTERNATIVE = auto()  # a step of another valid route
    FRAGMENT = auto()  # an unnamed part of a step's expression
    ASKED = auto()
    UNRELATED = auto()  # true, but not on the way


@dataclass(frozen=True, eq=False)
class Quantity:
    """A named value of a model. A fragment has the name of the step that it is part of."""

    name: str
    value: float
    role: Role
    step: Step | None = None
    scale: float = 1  # the size of the population that the learner chose

    @property
    def is_count(self) -> bool:
        return self.scale != 1 or (self.step is not None and self.step.quantity_type.is_exact)

    @cached_property
    def name_terms(self) -> frozenset[str]:
        aliases = self.step.aliases if self.step else ()
        return extract_terms(" ".join((self.name.replace("_", " "), *aliases)))

    @cached_property
    def terms(self) -> frozenset[str]:
        """The words by which a learner may label it."""
        return self.name_terms | extract_terms(self.step.label if self.step else "")

    def to_meaning(self, model: Model) -> Meaning:
        description = self.step.description if self.step else model.describe_value(self.name)
        scale = None if self.scale == 1 else self.scale
        return Meaning(description, scale, is_partial=self.role is Role.FRAGMENT)


class QuantityIndex:
    """Quantities in order of value."""

    def __init__(self, quantities: Iterable[Quantity]) -> None:
        finite = (quantity for quantity in quantities if math.isfinite(quantity.value))
        self.quantities = sorted(finite, key=attrgetter("value"))
        self._values = [quantity.value for quantity in self.quantities]

    def find(self, interval: Interval) -> list[Quantity]:
        """Return the quantities in `interval`, in order of role."""
        low, high = interval.widen()
        if not low <= high:
            return []
        found = self.quantities[bisect_left(self._values, low) : bisect_right(self._values, high)]
        return sorted(found, key=_get_role) if len(found) > 1 else found


class Route:
    """The quantities of a model, as they relate to its value `name`."""

    def __init__(self, model: Model, name: str) -> None:
        self.model, self.name = model, name
        self.value = float(model.get_value(name))
        graph = model.step_graph
        taught_path = graph.get_steps_for(name)
        # A count of a tree has no direct steps.
        self.paths = (graph.get_direct_steps_for(name) or taught_path, taught_path)
        self.values = {
            key: float(model.get_value(key)) for key in (*model.input_values, *model.steps)
        }
        steps = dict.fromkeys(step for path in self.paths for step in path)
        self.step_names = frozenset(step.name for step in steps)
        alternatives = self._evaluate_alternatives()
        # Each step's expression, with the asked value's own first.
        self.patterns = {
            step: build_term(step.expression, self.values)
            for step in (*sorted(steps, key=lambda step: step.name != name), *alternatives)
        }
        self.patterns_by_name = {step.name: term for step, term in self.patterns.items()}
        leaves = (leaf for term in self.patterns.values() for leaf in term.iter_leaves())
        self.constants = frozenset(leaf.value for leaf in leaves if not leaf.name)
        self.candidate_names = self._find_candidate_names()
        self.index = QuantityIndex(self._iter_quantities(alternatives))
        self._shares = self._list_shares()
        totals = (q.step for q in self._shares if q.step and q.name in self.step_names)
        self._total_count = sum(
            len(step.dependencies) > 1 and self._is_sum(step) for step in totals
        )
        products = (term for term in self.patterns.values() if term.operator is Operator.MULTIPLY)
        self.factor_names = frozenset(factor.name for term in products for factor in term.operands)
        self.share_names = frozenset(quantity.name for quantity in self._shares)

    def _find_candidate_names(self) -> frozenset[str]:
        """Return the inputs that the asked value is picked from, as a table's median is."""
        step = self.paths[0][-1]
        inputs = [name for name in step.dependencies if name in self.model.input_values]
        # The entries of one list share a prefix: `value_slow`, `value_quick`.
        prefixes = tuple(
            f"{name.partition('_')[0]}_"
            for name in inputs
            if step.is_distribution_call and self.values[name] == self.value
        )
        return frozenset(name for name in inputs if name.startswith(prefixes))

    def _is_sum(self, step: Step) -> bool:
        return self.patterns_by_name[step.name].operator is Operator.ADD

    def _evaluate_alternatives(self) -> list[Step]:
        """Add to `values` each alternative step that needs only what this route computes."""
        available = {*self.model.input_values, *self.step_names} - {self.name}
        steps = []
        for step in self.model.list_alternative_steps():
            if available.issuperset(step.dependencies):
                value = build_term(step.expression, self.values).evaluate({}).middle
                if math.isfinite(value):
                    self.values[step.name] = value
                    available.add(step.name)
                    steps.append(step)
        return steps

    def _iter_quantities(self, alternatives: Sequence[Step]) -> Iterator[Quantity]:
        model, values = self.model, self.values
        for name, step in model.steps.items():
            role = Role.STEP if name in self.step_names else Role.UNRELATED
            yield Quantity(name, values[name], Role.ASKED if name == self.name else role, step)
        for name in model.input_values:
            if name not in model.steps:
                yield Quantity(name, values[name], Role.INPUT)
                if values[name] < 0:  # a typed minus sign is a node of its own
                    yield Quantity(name, -values[name], Role.INPUT)
        others = [Quantity(s.name, values[s.name], Role.ALTERNATIVE, s) for s in alternatives]
        for step, pattern in self.patterns.items():
            for term in pattern.iter_terms():
                if term is not pattern and term.operator not in (Operator.LEAF, Operator.NEGATE):
                    others.append(
                        Quantity(step.name, term.evaluate({}).middle, Role.FRAGMENT, step)
                    )
        # Confirming one of these would confirm the asked value.
        is_probability = model.get_quantity_type(self.name) is QuantityType.PROBABILITY
        hidden_values = (self.value, 1 - self.value) if is_probability else (self.value,)
        for quantity in others:
            is_hidden = any(is_close(quantity.value, value) for value in hidden_values)
            yield replace(quantity, role=Role.UNRELATED) if is_hidden else quantity

    def _list_shares(self) -> list[Quantity]:
        """Return what may be counted in any population: a sum of products, each, and its weight."""
        names: set[str] = set()
        for step, pattern in self.patterns.items():
            terms = [self.patterns_by_name.get(operand.name) for operand in pattern.operands]
            products = [term for term in terms if term and term.operator is Operator.MULTIPLY]
            if pattern.operator is Operator.ADD and len(products) == len(terms):
                names.add(step.name)
                names.update(operand.name for operand in pattern.operands)
                names.update(product.operands[0].name for product in products)
        return [
            quantity
            for quantity in self.index.quantities
            if quantity.name in names and quantity.role < Role.FRAGMENT and 0 < quantity.value < 1
        ]

    def build_index(self, numerals: Sequence[float]) -> QuantityIndex:
        """Return the quantities, with counts in each population that `numerals` suggest."""
        counts = [v for v in dict.fromkeys(numerals) if v > 1 and not self._is_fixed_value(v)]
        counted: list[Quantity] = []
        for _ in range(min(self._total_count, _MAX_SCALE_COUNT)):
            if not (scale := self._select_scale(counts, is_first=not counted)):
                break
            counted.append(Quantity("population", scale, Role.INPUT))
            counted += [replace(q, value=q.value * scale, scale=scale) for q in self._shares]
            counts = [value for value in counts if not self._is_count(value, scale)]
        if not counted:
            return self.index
        # The model's own counts apply only if they are in one of those populations.
        values = {round(quantity.value, 6) for quantity in counted}
        own = (q for q in self.index.quantities if not q.is_count or q.value in values)
        return QuantityIndex([*own, *counted])

    def _is_fixed_value(self, value: float) -> bool:
        """Return whether `value` is a quantity that no choice of population changes."""
        quantities = self.index.find(get_unrounded_range(value, get_digits(value)))
        prefixes = self.model.auxiliary_prefixes
        return any(not (q.is_count or q.name.startswith(prefixes)) for q in quantities)

    def _select_scale(self, counts: Sequence[float], *, is_first: bool) -> float | None:
        """Return the population size that explains the most of `counts`."""
        if counts and counts[0] in _POWERS_OF_TEN[1:]:  # 100 may only make a percentage
            return counts[0]
        counts = counts[:_MAX_COUNTS_FOR_SCALES]
        implied = (value / share.value for value in counts[:2] for share in self._shares)
        candidates = (*counts, *implied) if is_first else counts
        sizes = [round(size) for size in candidates if abs(size - round(size)) < 1e-6]
        # One number can be a count in some population by chance, or by a slipped decimal point.
        is_alone = is_first and len(counts) == 1 and not self.index.find(Interval.enclose(*counts))
        best_scale, best_score = None, 0
        for scale in dict.fromkeys((*_POWERS_OF_TEN, *sizes)):
            score = sum(self._is_count(value, scale) for value in counts)
            is_convincing = score > 1 or (
                scale in _POWERS_OF_TEN and (is_alone or scale in counts[:1])
            )
            if score > best_score and is_convincing and _is_round(scale):
                best_scale, best_score = float(scale), score
        return best_scale

    def _is_count(self, value: float, scale: float) -> bool:
        tolerance = 0.5 if value >= 10 and value.is_integer() else 0.005 * value
        return value == scale or any(
            abs(share.value * scale - value) <= tolerance for share in self._shares
        )


def _is_round(size: float) -> bool:
    """Return whether someone might choose `size` as the size of a population."""
    return (
        size >= _MIN_SCALE
        and size % 5 == 0
        and len(f"{size:.0f}".rstrip("0").removesuffix("5")) <= 2
    )


@lru_cache(maxsize=256)
def get_route(model: Model, name: str) -> Route:
    return Route(model, name)


def list_numerals(terms: Iterable[Term]) -> list[float]:
    return [leaf.value for term in terms for leaf in term.iter_leaves()]
