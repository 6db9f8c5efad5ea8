"""The numbers behind a problem's variables: the right ones, or those of one misconception."""

import math
from collections.abc import Iterator, Mapping, Sequence

from content.distributions import (
    Distribution,
    FiniteDistribution,
    NormalDistribution,
    Operation,
    combine_distributions,
)
from content.models.queries.calls import build_distribution
from content.models.queries.groups import Group
from content.models.queries.subjects import (
    Pair,
    Single,
    Subject,
    convert_variable,
    iter_variable_steps,
    list_singles,
)
from content.models.steps import Step
from content.models.variables import MixtureVariable, Role, Variable, WrongVariable

type _VariableKey = tuple[int, Role]


class Belief:
    """Evaluates values and distributions as floats, on demand.

    `steps` compute the values that are not in `values`. `variables` and `distributions` replace
    those of a group's role and of a subject's name.
    """

    def __init__(
        self,
        values: Mapping[str, float],
        steps: Mapping[str, Step],
        variables: Mapping[_VariableKey, Variable] = frozendict(),
        distributions: Mapping[str, Distribution] = frozendict(),
    ) -> None:
        self._given_values = values
        self._values = dict(values)
        self._steps = dict(steps)
        self._variables = variables
        self._distributions = distributions
        for variable in variables.values():
            self._steps |= {step.name: step for step in iter_variable_steps(variable)}

    def get_value(self, name: str) -> float:
        if name not in self._values:
            step = self._steps[name]
            operands = {other: self.get_value(other) for other in step.dependencies}
            self._values[name] = float(step.evaluate(operands))
        return self._values[name]

    def get_variable(self, subject: Single) -> Variable:
        variable = subject.variable
        if not subject.hypothesis:
            variable = self._variables.get((subject.group_index, subject.role), variable)
        for step in iter_variable_steps(variable):
            self._steps.setdefault(step.name, step)
        return variable

    def get_distribution(self, subject: Subject) -> Distribution:
        if subject.name in self._distributions:
            return self._distributions[subject.name]
        if isinstance(subject, Pair):
            first, second = map(self.get_distribution, (subject.first, subject.second))
            return combine_distributions(first, second, subject.operation)
        variable = convert_variable(self.get_variable(subject))
        return build_distribution(variable.family, tuple(map(self.get_value, variable.parameters)))

    def add_steps(self, steps: Mapping[str, Step]) -> None:
        self._steps |= steps

    def cache_values(self, values: Mapping[str, float]) -> None:
        """Use `values` for those steps, as floats would lose digits on the way to them."""
        self._values |= values

    def substitute(
        self,
        values: Mapping[str, float] = frozendict(),
        variables: Mapping[_VariableKey, Variable] = frozendict(),
        distributions: Mapping[str, Distribution] = frozendict(),
    ) -> Belief:
        """Return this belief with those replacements, from which the other values follow."""
        return Belief(
            {**self._given_values, **values},
            self._steps,
            {**self._variables, **variables},
            {**self._distributions, **distributions},
        )


def enumerate_subject_errors(
    belief: Belief, groups: Sequence[Group], subject: Subject
) -> Iterator[tuple[str, Belief]]:
    """Yield `belief` under each misconception about predicting, or about comparing."""
    singles = list_singles(subject)
    if singles[0].role in (Role.NEXT, Role.PRIOR_NEXT) and not singles[0].hypothesis:
        yield from _apply_wrong_variables(belief, groups, singles, singles[0].role)
    if singles[0].role is Role.PRIOR_NEXT:
        keys = [(single.group_index, single.role) for single in singles]
        updated = {key: groups[key[0]].get_variable(Role.NEXT) for key in keys}
        yield "data-used-twice", belief.substitute(variables=updated)
    if isinstance(subject, Pair):
        yield from _enumerate_comparison_errors(belief, subject)
    elif isinstance(subject.variable, MixtureVariable):
        names = subject.variable.weights.probabilities
        best_name = max(names, key=belief.get_value)
        yield "best-hypothesis-only", belief.substitute({n: float(n == best_name) for n in names})
        yield "predictions-averaged", belief.substitute(dict.fromkeys(names, 1 / len(names)))


def enumerate_update_errors(
    belief: Belief, groups: Sequence[Group], subject: Subject
) -> Iterator[tuple[str, Belief]]:
    """Yield `belief` with each wrong posterior."""
    singles = list_singles(subject)
    role = singles[0].role
    if role in (Role.POSTERIOR, Role.NEXT):
        for misconception, wrong in _apply_wrong_variables(belief, groups, singles, Role.POSTERIOR):
            is_prediction = role is Role.NEXT and misconception == "prior-only"
            yield "no-update" if is_prediction else misconception, wrong


def _apply_wrong_variables(
    belief: Belief, groups: Sequence[Group], singles: Sequence[Single], role: Role
) -> Iterator[tuple[str, Belief]]:
    """Apply each misconception about `role` to every group at once, as a learner would."""
    by_misconception: dict[tuple[str, int], dict[int, WrongVariable]] = {}
    for index in dict.fromkeys(single.group_index for single in singles):
        counts: dict[str, int] = {}  # one misconception may have several forms
        for wrong in groups[index].enumerate_wrong_variables(role):
            count = counts[wrong.misconception] = counts.get(wrong.misconception, 0) + 1
            by_misconception.setdefault((wrong.misconception, count), {})[index] = wrong
    for (misconception, _), by_group in by_misconception.items():
        values = {k: v for wrong in by_group.values() for k, v in wrong.substitutions.items()}
        variables = {(i, role): wrong.variable for i, wrong in by_group.items() if wrong.variable}
        yield misconception, belief.substitute(values, variables)


def _enumerate_comparison_errors(belief: Belief, pair: Pair) -> Iterator[tuple[str, Belief]]:
    first, second = map(belief.get_distribution, (pair.first, pair.second))

    def replace_pair(distribution: Distribution) -> Belief:
        return belief.substitute(distributions={pair.name: distribution})

    is_normal = isinstance(first, NormalDistribution) and isinstance(second, NormalDistribution)
    if pair.operation is Operation.DIFFERENCE and is_normal:
        mean = first.mean() - second.mean()
        for misconception, sd in list_wrong_difference_sds(first.std(), second.std()):
            yield misconception, replace_pair(NormalDistribution(mean, sd))
    if not first.is_discrete:
        for single, distribution in (pair.second, second), (pair.first, first):
            known = FiniteDistribution([distribution.mean()], [1])
            yield "rival-as-known", belief.substitute(distributions={single.name: known})
    yield "groups-swapped", replace_pair(combine_distributions(second, first, pair.operation))


def list_wrong_difference_sds(first_sd: float, second_sd: float) -> list[tuple[str, float]]:
    """Return the SD of a difference under each misconception that gives a positive one."""
    sds = [
        ("sds-added", first_sd + second_sd),
        ("sds-subtracted", abs(first_sd - second_sd)),
        ("variances-subtracted", math.sqrt(abs(first_sd**2 - second_sd**2))),
    ]
    return [(misconception, sd) for misconception, sd in sds if sd]
