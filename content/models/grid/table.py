"""A grid of a few values, which is an ordinary Bayes table."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

lazy import numpy as np

from content.distributions import (
    BinomialDistribution,
    Distribution,
    FiniteDistribution,
    PoissonDistribution,
)
from content.distributions.finite import FloatArray
from content.models.base import MisconceptionValue
from content.models.formulas import Formula
from content.models.grid.base import MAX_LOG_MAGNITUDE, GridModel, choose_scale
from content.models.grid.factors import Binomial, Listed, Poisson, Typed, Uniform
from content.models.grid.predictions import validate_observation
from content.models.grid.update import Grid, compute_log_column, update_grid
from content.models.grid.values import ValueInterval, ValueList
from content.models.inputs import MAX_HYPOTHESES, make_slug, make_value_name
from content.models.steps import Step, StepGraph
from content.models.tabular.bayes_table import (
    BayesTableModel,
    build_remainder_steps,
    build_table_steps,
    build_unchanged_steps,
)
from content.models.tabular.discrete_steps import build_prior_steps
from content.models.tabular.group_wording import ExplanationWording
from content.models.tabular.hypotheses import find_near_certainty, get_hypothesis_names
from content.models.variables import MixtureVariable, Role, TableVariable, WrongVariable
from content.number_formatting import Figure, Number, format_number
from content.quantity_types import QuantityType
from content.tables import Table


@dataclass(frozen=True)
class _ValueWording(ExplanationWording):
    """For hypotheses that are named by their values. `population` is the unknown."""

    def describe_prior(self, name: str) -> str:
        return f"the chance, at the start, that {self.population} is {name}"

    def describe_likelihood(self, name: str) -> str:
        return f"the likelihood of {self.evidence} if {self.population} is {name}"

    def describe_product(self, name: str) -> str:
        return f"the prior times the likelihood for {name}"

    def describe_posterior(self, name: str) -> str:
        return (
            f"the chance that {self.population} is {name}, now that you have seen {self.evidence}"
        )


def fits_table(grid: Grid) -> bool:
    """Return whether `grid` is short, and its columns need no more than one scale.

    Raises ModelInputError if it is short and has no posterior.
    """
    if isinstance(grid.values, ValueInterval) or len(grid.values) > MAX_HYPOTHESES:
        return False
    update_grid(grid.remove_data())
    update_grid(grid)
    log_weights, log_likelihoods = _compute_log_columns(grid)
    best_product = (log_weights + log_likelihoods).max() - log_likelihoods.max()
    return bool(max(abs(log_weights.max()), -best_product) < MAX_LOG_MAGNITUDE)


def _compute_log_columns(grid: Grid) -> tuple[FloatArray, FloatArray]:
    assert not isinstance(grid.values, ValueInterval)
    return (
        compute_log_column("weights", grid.weights, grid.values),
        compute_log_column("likelihood", grid.likelihood, grid.values),
    )


def _name_values(values: Sequence[Fraction]) -> tuple[str, ...]:
    """Return a name for each value, or none if two would have the same slug, as 1/3 and 1.3 do."""
    texts = (format_number(Figure(value)).replace(",", "") for value in values)
    names = tuple(text.replace("−", "minus ") for text in texts)
    return names if len(set(map(make_slug, names))) == len(names) else ()


class TableGridModel(GridModel, BayesTableModel):
    """Its cells are named as in `value_0_5`, `weight_0_5` and `posterior_0_5`."""

    value_column = "value"
    auxiliary_prefixes = ("scale",)

    def read_grid_values(self) -> dict[str, Number]:
        grid = self.grid
        assert not isinstance(grid.values, ValueInterval)
        count = len(grid.values)
        self._entries = entries = [grid.values.get_value(index) for index in range(count)]
        self.hypothesis_names = get_hypothesis_names(self.labels, count, _name_values(entries))
        evidence = grid.likelihood.evidence
        self.wording = (
            ExplanationWording("cases", evidence)
            if self.labels.names
            else _ValueWording(self.unknown_description, evidence)
        )
        values: dict[str, Number] = {**self.build_cells("value", entries)}
        if isinstance(grid.weights, Listed):
            values |= self.build_cells("weight", grid.weights.entries)
            if sum(grid.weights.entries) == 1:  # rescaling them would be an empty step
                values |= self.build_cells("prior", grid.weights.entries)
        elif not isinstance(grid.weights, Typed):
            values |= self.build_cells("prior", [Fraction(1, count)] * count)
        self._log_weights, self._log_likelihoods = _compute_log_columns(grid)
        values |= choose_scale(float(self._log_likelihoods.max()))
        self._has_densities = bool(
            grid.likelihood.is_density or "scale" in values or self._log_likelihoods.max() > 1e-12
        )
        if isinstance(grid.likelihood, Listed):
            values |= self.build_cells("likelihood", grid.likelihood.entries)
        elif isinstance(grid.likelihood, Uniform):  # a value that is ruled out needs no working
            cells = zip(self.get_cell_names("likelihood"), self._log_likelihoods, strict=True)
            values |= {name: Fraction(0) for name, log in cells if log == -math.inf}
        return values

    def build_result_table(self) -> Table:
        if len(self._entries) > 1:
            return super().build_result_table()
        label = self.labels.unknown or "value"
        return [("", "Known"), (label[0].upper() + label[1:], format_number(self._entries[0]))]

    def build_step_graph(self) -> StepGraph:
        names, wording = self.hypothesis_names, self.wording
        steps: list[Step] = []
        if isinstance(self.grid.weights, Typed):
            steps += map(self._build_weight_step, names)
        if self.get_cell_names("prior")[0] not in self.input_values:
            steps += build_prior_steps(names, wording)
        if not self.has_data:
            return StepGraph([*steps, *build_unchanged_steps(names, wording)])
        for name, cell in zip(names, self.get_cell_names("likelihood"), strict=True):
            if cell not in self.input_values:
                value_name, description = (
                    make_value_name("value", name),
                    wording.describe_likelihood(name),
                )
                step = self.build_likelihood_step(
                    cell, value_name, name, description, is_chance=not self._has_densities
                )
                steps.append(replace(step, hypothesis=name))
        steps += build_table_steps(names, wording, has_densities=self._has_densities)
        logs = self._log_weights + self._log_likelihoods
        # The limit keeps a possible value from underflowing to an impossible one.
        products = np.exp(np.maximum(logs - logs.max(), -MAX_LOG_MAGNITUDE)) * np.isfinite(logs)
        near_certain_index = find_near_certainty(products.tolist())
        return StepGraph(steps, build_remainder_steps(names, wording, near_certain_index))

    def _build_weight_step(self, name: str) -> Step:
        value_name = make_value_name("value", name)
        return Step(
            make_value_name("weight", name),
            f"Weight for {name}",
            self.grid.weights.build_expression(value_name),
            question=f"What weight does the formula give when x is {{{value_name}}}?",
            rule="Put that value into the formula for the weights, in place of x.",
            reason="The formula says how believable each value is before the data.",
            description=f"the weight of “{name}”",
            quantity_type=QuantityType.REAL,
            stage="weight",
            hypothesis=name,
        )

    def enumerate_wrong_likelihoods(self, index: int) -> Iterator[tuple[str, list[float]]]:
        likelihood, points = self.grid.likelihood, np.array(self._entries, dtype=float)
        for misconception, statistics in likelihood.enumerate_wrong_statistics():
            with np.errstate(all="ignore"):
                logs = replace(likelihood, **statistics).compute_log(points)
                # Only the ratios matter to a posterior, so an extreme column is scaled.
                logs += float(sum(choose_scale(np.nan_to_num(logs.max(), neginf=0)).values()))
            yield misconception, np.exp(logs).tolist()
        rows: list[Distribution]
        match likelihood:
            case Binomial(k=count, n=n):
                rows = [BinomialDistribution(int(n), rate) for rate in points.tolist()]
            case Poisson(events=count, exposure=exposure):
                yield "rate-as-likelihood", points.tolist()
                rows = [PoissonDistribution(rate * float(exposure)) for rate in points.tolist()]
            case _:
                return
        yield "at-most-k", [row.cdf(float(count)) for row in rows]
        yield "at-least-k", [row.sf(float(count) - 1) for row in rows]

    def enumerate_misconceptions(self, name: str) -> Iterator[MisconceptionValue]:
        if len(self.hypothesis_names) > 1:
            yield from super().enumerate_misconceptions(name)

    def enumerate_wrong_variables(self, role: Role) -> Iterator[WrongVariable]:
        if role in (Role.NEXT, Role.PRIOR_NEXT):
            yield from self.enumerate_wrong_predictions(role)
        elif len(self.hypothesis_names) > 1:
            yield from super().enumerate_wrong_variables(role)

    def build_table_variable(self, role: Role) -> TableVariable:
        return replace(super().build_table_variable(role), description=self.unknown_description)

    def build_prediction(self, weights: TableVariable) -> MixtureVariable:
        validate_observation(self.observation_model, min(self._entries), max(self._entries))
        components = tuple(map(self.build_observation, weights.values))
        return MixtureVariable(weights, components, components[0].description)

    def compute_mean(self, role: Role) -> float:
        return self._build_distribution("prior" if role is Role.PRIOR else "posterior").mean()

    def _build_distribution(self, column: str) -> FiniteDistribution:
        return FiniteDistribution(self.get_float_column("value"), self.get_float_column(column))

    def to_json(self) -> dict[str, object]:
        posterior = self._build_distribution("posterior")
        return super().to_json() | {
            "values": self.get_float_column("value"),
            "log_scale": self.float_values.get("scale", 0.0),
            "mean": posterior.mean(),
            "sd": posterior.std(),
        }

    def get_chart_likelihoods(self) -> list[Number]:
        return [] if "scale" in self.input_values else super().get_chart_likelihoods()

    def get_term_descriptions(self) -> dict[str, str]:
        grid = {"grid": f"the candidate values: {', '.join(self.hypothesis_names)}"}
        return grid | super().get_term_descriptions() if len(self.hypothesis_names) > 1 else grid

    def describe_inputs(self) -> dict[str, str]:
        names = self.hypothesis_names
        return {
            **super().describe_inputs(),
            **self.describe_data(),
            **self.build_cells("value", [f"the candidate value “{name}”" for name in names]),
            **self.build_cells("weight", [f"the weight of “{name}”" for name in names]),
        }

    def list_formulas(self, name: str) -> tuple[Formula, ...]:
        if name.startswith("likelihood_") or (self.has_data and len(self.hypothesis_names) == 1):
            return (self.grid.likelihood.formula,)
        if name.startswith(("prior_", "weight")):
            legend = (("w", "the weight of H"), ("Σ w", "the total of the weights"))
            return (Formula("P(H) = w ÷ Σ w", legend),)
        formulas = super().list_formulas(name)
        return (*formulas, self.grid.likelihood.formula) if self.has_data else formulas

    def get_given_columns(self) -> dict[str, tuple[str, ...]]:
        # A changed value would rename a hypothesis that is named by it.
        is_listed = {
            "values": isinstance(self.grid.values, ValueList) and bool(self.labels.names),
            "weights": isinstance(self.grid.weights, Listed),
        }
        return {key: row for key, row in super().get_given_columns().items() if is_listed.get(key)}
