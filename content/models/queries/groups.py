"""One update within a problem. The second group's names get a prefix, so that none collide."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from content.expressions import rename_symbols
from content.models.base import MODEL_CACHE_SIZE, Model
from content.models.formulas import Formula
from content.models.steps import Step, StepGraph
from content.models.variables import (
    JointVariable,
    MixtureVariable,
    ParametricVariable,
    Role,
    TableVariable,
    Variable,
    WrongVariable,
)
from content.templates import rename_placeholders


@dataclass(frozen=True)
class Namespace:
    """Translates an update's own names and wording into those of the whole problem."""

    prefix: str = ""
    label: str = ""  # "poster A", or "" if the problem has one group

    def rename(self, name: str) -> str:
        return self.prefix + name if name else ""

    def rename_all(self, names: Iterable[str]) -> tuple[str, ...]:
        return tuple(map(self.rename, names))

    def rename_template(self, template: str) -> str:
        return rename_placeholders(template, self.rename) if self.prefix else template

    def describe(self, description: str) -> str:
        """Return the noun phrase `description`, with the group that it is about."""
        if not (self.label and description):
            return description
        return f"{self.rename_template(description)} for {self.label}"

    def rename_formula(self, formula: Formula) -> Formula:
        legend = ((symbol, self.rename_template(meaning)) for symbol, meaning in formula.legend)
        return Formula(formula.text, tuple(legend))

    def rename_steps(self, steps: Iterable[Step]) -> tuple[Step, ...]:
        return tuple(_rename_step(step, self) if self.label else step for step in steps)

    def rename_variable(self, variable: Variable) -> Variable:
        match variable:
            case _ if not self.label:
                return variable
            case ParametricVariable():
                return self._rename_parametric(variable)
            case TableVariable():
                return self._rename_table(variable)
            case MixtureVariable():
                return MixtureVariable(
                    self._rename_table(variable.weights),
                    tuple(map(self._rename_parametric, variable.components)),
                    self.describe(variable.description),
                )
            case JointVariable():
                return replace(variable, cells=tuple(map(self.rename_all, variable.cells)))

    def _rename_parametric(self, variable: ParametricVariable) -> ParametricVariable:
        return replace(
            variable,
            parameters=self.rename_all(variable.parameters),
            description=self.describe(variable.description),
            steps=self.rename_steps(variable.steps),
            mean_name=self.rename(variable.mean_name),
            sd_name=self.rename(variable.sd_name),
            variance_name=self.rename(variable.variance_name),
        )

    def _rename_table(self, variable: TableVariable) -> TableVariable:
        return replace(
            variable,
            probabilities=self.rename_all(variable.probabilities),
            values=self.rename_all(variable.values),
            likelihoods=self.rename_all(variable.likelihoods),
            description=self.describe(variable.description),
            odds_name=self.rename(variable.odds_name),
            factor_name=self.rename(variable.factor_name),
        )


class Group(NamedTuple):
    """An update and its namespace. Its methods return the names of the whole problem."""

    update: Model
    namespace: Namespace

    def get_variable(self, role: Role) -> Variable:
        return self.namespace.rename_variable(self.update.get_variable(role))

    def enumerate_wrong_variables(self, role: Role) -> Iterator[WrongVariable]:
        namespace = self.namespace
        for misconception, substitutions, variable in self.update.enumerate_wrong_variables(role):
            yield WrongVariable(
                misconception,
                {namespace.rename(name): value for name, value in substitutions.items()},
                variable and namespace.rename_variable(variable),
            )

    def get_step_graph(self) -> StepGraph:
        graph = self.update.step_graph
        return _rename_graph(graph, self.namespace) if self.namespace.label else graph

    def find_own_name(self, name: str) -> str | None:
        """Return the update's own name for the value `name`, or None if it has no such value."""
        own_name = name.removeprefix(self.namespace.prefix)
        is_own = own_name in self.update.input_values or own_name in self.update.steps
        return own_name if is_own and name.startswith(self.namespace.prefix) else None


@lru_cache(maxsize=256)
def _rename_graph(graph: StepGraph, namespace: Namespace) -> StepGraph:
    return StepGraph(
        namespace.rename_steps(graph.direct_steps.values()),
        namespace.rename_steps(graph.teaching_steps.values()),
    )


@lru_cache(maxsize=MODEL_CACHE_SIZE)
def _rename_step(step: Step, namespace: Namespace) -> Step:
    rename_template, label = namespace.rename_template, namespace.label
    return replace(
        step,
        name=namespace.rename(step.name),
        label=f"{rename_template(step.label)} ({label})",
        expression=rename_symbols(step.expression, namespace.rename),
        question=step.question and f"Take {label}. {rename_template(step.question)}",
        rule=rename_template(step.rule),
        reason=rename_template(step.reason),
        description=namespace.describe(step.description),
        stage=namespace.rename(step.stage),
        # "mean" alone could be either group's.
        aliases=(label,) if step.aliases else (),
        sd_name=namespace.rename(step.sd_name),
    )
