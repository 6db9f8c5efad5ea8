"""A long or continuous grid. The learner does one row, and the tutor does the rest."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from operator import methodcaller

lazy import numpy as np

from content.chart_specs import ChartSpec, PlotSpec
from content.distributions import Distribution, NormalDistribution
from content.errors import ModelInputError
from content.expressions import Expression, divide, multiply
from content.models.base import MisconceptionValue
from content.models.formulas import Formula
from content.models.functions import DistributionFunction
from content.models.grid.base import MAX_LOG_MAGNITUDE, GridModel, choose_scale
from content.models.grid.factors import (
    FLAT,
    Factor,
    Listed,
    compute_exponential,
    compute_single_log,
)
from content.models.grid.predictions import predict_observation
from content.models.grid.update import Grid, compute_log_column, get_points, update_grid
from content.models.grid.values import ValueInterval
from content.models.inputs import MAX_HYPOTHESES
from content.models.restatements import list_step_restatements
from content.models.steps import Step, StepGraph
from content.models.variables import Family, ParametricVariable, Role, WrongVariable
from content.number_formatting import Figure, Number, format_number
from content.plots import sample_on_common_range
from content.quantity_types import QuantityType
from content.tables import Table

# Each is 1. A misconception that leaves out the prior or the data substitutes 0.
_POWER_NAMES = ("prior_power", "likelihood_power")
_ROW_QUANTILE = 0.25  # the row that the learner does is plausible, and is no common answer


@dataclass(frozen=True)
class _DistributionBuilder:
    """The `Family.build` of x or, with `observation_model`, of the next observation."""

    grid: Grid
    observation_model: Factor | None = None

    def __call__(self, *parameters: float) -> Distribution:
        try:
            return self.build(*parameters)
        except ModelInputError:  # a misconception can give an improper posterior
            return NormalDistribution(math.nan, math.nan)

    def build(self, prior_power: float, likelihood_power: float, *others: float) -> Distribution:
        """`others` starts with the likelihood's statistics, and ends with any `next`."""
        weights, likelihood = self.grid.weights, self.grid.likelihood
        own_statistics = [float(value) for value in likelihood.get_statistics().values()]
        if (statistics := list(others[: len(own_statistics)])) != own_statistics:
            likelihood = likelihood.replace_statistics(statistics)
        grid = Grid(
            self.grid.values,
            weights if prior_power else FLAT,
            likelihood if likelihood_power else FLAT,
        )
        if self.observation_model is None:
            return update_grid(grid).distribution
        return _predict(grid, self.observation_model, others[-1])


@lru_cache(maxsize=2)
def _predict(grid: Grid, observation_model: Factor, size: float) -> Distribution:
    return predict_observation(observation_model, update_grid(grid).distribution, size)


def _build_constant(value: Number, notation: str, *dependencies: str) -> Expression:
    """Return a call whose `value` the tutor has computed from the whole grid."""
    return DistributionFunction("grid_value", lambda *_: value, notation)(*dependencies)


class NumericalGridModel(GridModel):
    """The values of its one worked row are named as in `row_value` and `row_posterior`."""

    auxiliary_prefixes = ("scale", "row_", *_POWER_NAMES)

    def read_grid_values(self) -> dict[str, Number]:
        grid = self.grid
        if self.labels.names:
            message = f"names goes with up to {MAX_HYPOTHESES} values. Leave it out."
            raise ModelInputError("names", message)
        self._is_continuous = isinstance(grid.values, ValueInterval)
        self._has_prior, log_weight_total = True, 0.0
        try:
            log_weight_total = update_grid(grid.remove_data()).log_total
        except ModelInputError as error:
            if error.key == "weights":
                raise
            self._has_prior = False  # an improper prior can still have a proper posterior
        posterior = update_grid(grid).distribution
        self._has_sd = math.isfinite(posterior.std())
        self._row_logs: tuple[float, float, float] | None = None
        values: dict[str, Number] = dict.fromkeys(_POWER_NAMES, Fraction(1))
        for name, bound in zip(("lowest", "highest"), grid.values.get_bounds(), strict=True):
            if math.isfinite(bound):
                values[name] = bound
        if not isinstance(grid.values, ValueInterval):
            values["value_count"] = Fraction(len(grid.values))
        return values | self._choose_row(posterior, log_weight_total) if self.has_data else values

    def _choose_row(self, posterior: Distribution, log_weight_total: float) -> dict[str, Number]:
        """Return the row's inputs and set `_row_logs`, unless it is too extreme to show."""
        grid, point = self.grid, posterior.ppf(_ROW_QUANTILE)
        values: dict[str, Number] = {}
        if isinstance(grid.values, ValueInterval):
            # The shortest decimal that is still in the bulk of the posterior.
            candidates = (Fraction(f"{point:.{digit_count}g}") for digit_count in range(1, 13))
            value = next((x for x in candidates if 0.05 < posterior.cdf(float(x)) < 0.45), None)
            if value is None:
                return {}
            log_prior, log_likelihood = (
                compute_single_log(factor, value) for factor in (grid.weights, grid.likelihood)
            )
        else:
            index = int(np.abs(get_points(grid.values) - point).argmin())
            value = grid.values.get_value(index)
            log_prior = float(compute_log_column("weights", grid.weights, grid.values)[index])
            log_likelihood = compute_log_column("likelihood", grid.likelihood, grid.values)[index]
            if isinstance(grid.likelihood, Listed):
                values["row_likelihood"] = grid.likelihood.entries[index]
        log_prior -= log_weight_total
        # A larger scale would leave the scaled likelihood with too few digits.
        if not (abs(log_prior) < MAX_LOG_MAGNITUDE and abs(log_likelihood) < 1e7):
            return {}
        values |= choose_scale(log_likelihood)
        log_total = update_grid(grid).log_total - log_weight_total + float(values.get("scale", 0))
        self._row_logs = log_prior, log_likelihood, log_total
        return values | {"row_value": value}

    def build_step_graph(self) -> StepGraph:
        variable, unknown = self.get_variable(Role.POSTERIOR), self.unknown_description
        stage = "posterior" if self.has_data else "prior"
        steps = list(self._build_row_steps(*self._row_logs)) if self._row_logs else []

        def build_summary(
            name: str, summarize: Callable[[Distribution], float], rule: str, reason: str
        ) -> Step:
            def compute(*parameters: Number) -> float:
                return summarize(variable.family.build(*map(float, parameters)))

            function = DistributionFunction("grid_summary", compute, f"the {name} over all values")
            return Step(
                f"posterior_{name.lower()}",
                f"{stage.capitalize()} {name}",
                function(*variable.parameters),
                question=f"What is the {stage} {name} of {unknown}?",
                rule=rule,
                reason=reason,
                description=f"the {stage} {name} of {unknown}",
                quantity_type=QuantityType.REAL if name == "SD" else self.value_type,
                aliases=(name.lower(),),
                sd_name="posterior_sd" if name == "mean" else "",
            )

        if not self._has_sd:
            median = build_summary(
                "median",
                methodcaller("ppf", 0.5),
                "Find the value that has half of the probability below it.",
                "This curve's tail is so long that it has no SD, but it still has a middle.",
            )
            return StepGraph([*steps, median])
        mean = build_summary(
            "mean",
            methodcaller("mean"),
            "Multiply each value by its probability, and add them all up.",
            "A likelier value should count for more in the average.",
        )
        sd = build_summary(
            "SD",
            methodcaller("std"),
            "Average the squared distances from the mean, and take the square root.",
            "The SD says how far from the mean the truth is likely to be.",
        )
        return StepGraph([*steps, mean, sd])

    def _build_row_steps(
        self, log_prior: float, log_likelihood: float, log_total: float
    ) -> Iterator[Step]:
        is_continuous, likelihood = self._is_continuous, self.grid.likelihood
        is_chance = not (
            likelihood.is_density or "scale" in self.input_values or log_likelihood > 0
        )
        prior_notation = "its share of all the weights"
        total_notation = (
            f"the sum of all {format_number(self.input_values.get('value_count', 0.0))} products"
        )
        if is_continuous:
            prior_notation = "the prior's height there" if self._has_prior else "its weight"
            total_notation = "the area under prior × likelihood"
        yield Step(
            "row_prior",
            "Prior for {row_value}",
            _build_constant(compute_exponential(log_prior), prior_notation, "row_value"),
            rule="Every value gets the same treatment, so take one of them as an example.",
            reason="The prior says how believable each value was before the data.",
            description="the prior for {row_value}",
            quantity_type=QuantityType.REAL,
        )
        if "row_likelihood" not in self.input_values:
            description = "the likelihood for {row_value}"
            yield self.build_likelihood_step(
                "row_likelihood", "row_value", "{row_value}", description, is_chance=is_chance
            )
        yield Step(
            "row_product",
            "Product for {row_value}",
            multiply("row_prior", "row_likelihood"),
            question="For {row_value}, the prior is {row_prior} and the likelihood is "
            "{row_likelihood}. What is their product?",
            rule="Multiply the likelihood by its prior.",
            reason="A value must be believable and fit the data. Multiplying asks for both.",
            description="the prior times the likelihood for {row_value}",
            quantity_type=QuantityType.REAL,
        )
        yield Step(
            "total",
            "Total",
            _build_constant(compute_exponential(log_total), total_notation, "row_product"),
            rule="I do the same for every other value, and add up the products.",
            reason="Any of the values could have given the data, so each adds its part.",
            description="the total of the products",
            quantity_type=QuantityType.REAL,
            aliases=("total", "evidence"),
        )
        label = "Posterior height at" if is_continuous else "Posterior for"
        yield Step(
            "row_posterior",
            f"{label} {{row_value}}",
            divide("row_product", "total"),
            question="The product for {row_value} is {row_product}, and the total for all the "
            "values is {total}. What is the product divided by the total?",
            rule="Divide the product by the total. The same goes for every other value.",
            reason="One of the values is the true one, so together they must make 1.",
            description=f"the {label.lower()} {{row_value}}",
            quantity_type=QuantityType.REAL,
        )

    def get_variable(self, role: Role) -> ParametricVariable:
        is_prior = role in (Role.PRIOR, Role.PRIOR_NEXT) or not self.has_data
        grid = self.grid.remove_data() if is_prior else self.grid
        parameters = [*_POWER_NAMES, *grid.likelihood.statistic_names]
        if self._row_logs and not is_prior:
            parameters.append("row_posterior")  # so that a solution shows the row first
        if role in (Role.POSTERIOR, Role.PRIOR):
            builder, notation = (
                _DistributionBuilder(grid),
                "the prior" if is_prior else "the posterior",
            )
            description, quantity_type = self.unknown_description, self.value_type
            is_discrete = not self._is_continuous
            update_grid(grid)  # raises ModelInputError for an improper prior
        else:
            observation = self.build_observation("row_value")
            builder, notation = _DistributionBuilder(grid, self.observation_model), "the prediction"
            description, quantity_type = observation.description, observation.quantity_type
            is_discrete = observation.family.is_discrete
            parameters.append("next")
            _predict(grid, self.observation_model, float(self.input_values["next"]))
        family = Family("grid", builder, notation, is_discrete=is_discrete, is_in_calculator=False)
        return ParametricVariable(family, tuple(parameters), description, quantity_type)

    def enumerate_wrong_variables(self, role: Role) -> Iterator[WrongVariable]:
        if role in (Role.NEXT, Role.PRIOR_NEXT):
            yield from self.enumerate_wrong_predictions(role)
        if role is not Role.POSTERIOR or not self.has_data:
            return
        # The row is not recomputed, because no distribution is built from it.
        row = {name: x for name, x in self.float_values.items() if name.startswith("row_")}
        yield WrongVariable("prior-only", row | {"likelihood_power": 0})
        if self.grid.weights != FLAT:
            yield WrongVariable("prior-ignored", row | {"prior_power": 0})
        for misconception, statistics in self.grid.likelihood.enumerate_wrong_statistics():
            yield WrongVariable(misconception, row | statistics)

    def enumerate_misconceptions(self, name: str) -> Iterator[MisconceptionValue]:
        values = self.float_values
        if name in self.get_result_names():
            for misconception, substitutions, _ in self.enumerate_wrong_variables(Role.POSTERIOR):
                yield misconception, self.evaluate_with_substitutions(name, substitutions)
        if name == "posterior_mean":
            yield "mode-for-mean", update_grid(self.grid).distribution.mode()
        elif name == "posterior_sd":
            yield "variance-as-sd", values[name] ** 2
        elif name == "row_product":
            yield "added", values["row_prior"] + values["row_likelihood"]
        elif name == "row_posterior":
            yield "not-rescaled", values["row_product"]
            yield "upside-down", 1 / values[name]

    def compute_mean(self, role: Role) -> float:
        grid = self.grid.remove_data() if role is Role.PRIOR else self.grid
        return update_grid(grid).distribution.mean()

    def get_result_names(self) -> tuple[str, ...]:
        return ("posterior_mean", "posterior_sd") if self._has_sd else ("posterior_median",)

    def to_json(self) -> dict[str, object]:
        posterior = update_grid(self.grid).distribution
        summaries = {"mean": posterior.mean(), "sd": posterior.std(), "median": posterior.ppf(0.5)}
        return {key: value if math.isfinite(value) else None for key, value in summaries.items()}

    def _list_stages(self) -> list[tuple[str, Distribution]]:
        """Return the labelled prior, if it is proper, and then the posterior, if there are data."""
        grids = {"Before": self.grid.remove_data()} if self._has_prior else {}
        grids |= {"After": self.grid} if self.has_data else {}
        return [(label, update_grid(grid).distribution) for label, grid in grids.items()]

    def build_result_table(self) -> Table:
        def format_row(label: str, distribution: Distribution) -> tuple[str, str, str]:
            mean, sd = distribution.mean(), distribution.std()
            scale = sd if 0 < sd < math.inf else math.inf
            return (
                label,
                format_number(Figure(mean, scale=scale), 4) if math.isfinite(mean) else "none",
                format_number(Figure(sd, scale=math.inf), 3) if math.isfinite(sd) else "none",
            )

        return [("", "Mean", "SD"), *(format_row(*stage) for stage in self._list_stages())]

    def build_chart(self, name: str) -> ChartSpec:
        *references, last = self._list_stages()
        when = "before any data"
        if self.has_data:
            when = "before and after the data" if references else "after the data"
        axis_label = self.labels.unknown or self.unknown_description.removeprefix("the ")
        caption = f"Belief about {self.unknown_description}, {when}."
        return PlotSpec(axis_label, sample_on_common_range([last], references), caption)

    def get_term_descriptions(self) -> dict[str, str]:
        unknown = self.unknown_description
        return {
            "grid": f"the candidate values of {unknown}",
            "hypothesis": f"each candidate value of {unknown}",
            "prior": f"how believable each value of {unknown} was before the data",
            "likelihood": f"how well each value explains {self.grid.likelihood.evidence}",
            "posterior": f"how believable each value of {unknown} is after the data",
        }

    def describe_method(self) -> str:
        if not self.has_data:
            return "Scale the weights so that together they make 1."
        return (
            "For each candidate value, multiply its prior by its likelihood, and divide by the "
            "total. There are too many to do by hand, so you do one and I do the rest."
        )

    def describe_inputs(self) -> dict[str, str]:
        return self.describe_data() | {
            "prior_power": "the prior, counted once",
            "likelihood_power": "the data, counted once",
            "lowest": "the lowest candidate value",
            "highest": "the highest candidate value",
            "value_count": "the number of candidate values",
            "row_value": "the candidate value that we take as an example",
            "row_likelihood": "the likelihood for {row_value}",
        }

    def list_formulas(self, name: str) -> tuple[Formula, ...]:
        legend = (
            ("x", f"a candidate value of {self.unknown_description}"),
            ("E", "the data"),
            ("P(E)", "the total of P(x) × P(E|x), over every x"),
        )
        law = Formula("P(x|E) = P(x) × P(E|x) ÷ P(E)", legend)
        if not self.has_data:
            return (law,)
        formula = self.grid.likelihood.formula
        return (formula,) if name == "row_likelihood" else (law, formula)

    def list_restatements(self, name: str) -> tuple[str, ...]:
        if name not in self.get_result_names():
            return list_step_restatements(self, name)
        question = {
            "posterior_mean": "Where would it balance?",
            "posterior_sd": "How far from its balance point is a typical grain?",
            "posterior_median": "Where would you cut it into two equal halves?",
        }[name]
        return (
            f"All you need is {self.steps[name].description}.",
            f"Picture your belief as sand on a ruler, deepest at the likeliest values. {question}",
            "It is a table of explanations with a great many rows. You sum them up in one number.",
        )
