"""A Beta(a, b) prior for a rate, and k successes in n trials."""

import math
import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from fractions import Fraction

from content.chart_specs import ChartSpec, DistributionChartSpec, PlotSpec
from content.distributions import BetaDistribution
from content.errors import ModelInputError
from content.models import families
from content.models.alternative_steps import build_beta_alternatives
from content.models.answer_notation import expand_interval_notation
from content.models.base import MisconceptionValue, divide_or_nan
from content.models.conjugate import beta_steps, beta_wording
from content.models.conjugate.base import ConjugateModel, read_future_count
from content.models.conjugate.elicitation.beta import read_beta_prior
from content.models.conjugate.elicitation.prior import (
    LEVEL_SPEC,
    PRIOR_KEYS,
    build_prior_specs,
    read_level,
    split_level,
)
from content.models.formulas import Formula
from content.models.inputs import InputReader, InputSpec
from content.models.restatements import list_step_restatements
from content.models.steps import Step, StepGraph
from content.models.variables import DataPrediction, ParametricVariable, Role, WrongVariable
from content.number_formatting import Number, format_percent, to_float_probability
from content.plots import sample_on_common_range
from content.quantity_types import QuantityType

_DEFAULT_LEVEL = Fraction(9, 10)
_PARAMETER_NAMES = frozendict(prior=("a", "b"), posterior=("posterior_a", "posterior_b"))
_PRIOR_EXAMPLES = frozendict(
    prior_mean="0.2",
    prior_mode="0.15",
    prior_sd="0.08",
    prior_variance="0.0064",
    prior_worth="20",
    prior_quantiles="0.5:0.55,0.9:0.8",
    prior_interval="0.1,0.3",
)

_PARAMETER_LABEL = re.compile(r"(?i)\b([ab])\s*[=:]")
# Aliases of the two parameters that the parser cannot mistake for an article or a list marker.
_PARAMETER_ALIASES = frozendict(a="alpha", b="failures")


class BetaBinomialModel(ConjugateModel):
    """Estimates a rate by adding the observed counts to the prior's pseudo-counts."""

    name = "beta"
    title = "An unknown rate"
    default_skill = "beta"
    application = (
        "Websites use this to judge which of two designs gets more clicks. Review sites use it so "
        "that a shop with one perfect review does not outrank one with hundreds of good ones."
    )
    default_axis_label = "the rate"
    input_specs = (
        InputSpec(
            "a",
            "Your prior is Beta(a, b). What is a, its imagined successes? Flat is 1.",
            "2",
            conflicts=PRIOR_KEYS,
        ),
        InputSpec("b", "What is b, its imagined failures? Flat is 1.", "98", conflicts=PRIOR_KEYS),
        InputSpec("n", "How many trials were there?", "2000", is_count=True),
        InputSpec("k", "How many were successes?", "38", is_count=True),
    )
    optional_input_specs = (
        InputSpec("k2", "How many successes did the second batch have?", "23", is_count=True),
        InputSpec("n2", "How many trials did the second batch have?", "1200", is_count=True),
        LEVEL_SPEC,
        InputSpec("threshold", "Which rate should the true rate beat?", "2%"),
        InputSpec("next", "How many future trials do you want to predict?", "10", is_count=True),
        *build_prior_specs(_PRIOR_EXAMPLES, "trials").values(),
    )
    probability_prefixes = (
        "level",
        "threshold",
        "prior_mean",
        "prior_mode",
        "prior_share",
        "prior_quantile",
        "prior_low",
        "prior_high",
    )
    derived_input_names = ("observed",)

    def read_inputs(self, reader: InputReader) -> dict[str, Number]:
        self.prior, values = read_beta_prior(reader)
        self._parameter = self.describe_parameter("the true rate")
        self.k = self.n = 0  # over all batches
        if "k2" in reader or "n2" in reader:
            self._batch_count = 2
        else:
            self._batch_count = int("k" in reader or "n" in reader)
        self.has_data = bool(self._batch_count)
        for suffix in ("", "2")[: self._batch_count]:
            k, n = reader.read_successes_and_trials(f"k{suffix}", f"n{suffix}")
            values |= {f"k{suffix}": Fraction(k), f"n{suffix}": Fraction(n)}
            self.k += k
            self.n += n
        for key, count, outcome in ("a", self.k, "success"), ("b", self.n - self.k, "failure"):
            if values.get(key) == 0 and not count:
                message = (
                    f"With {key} = 0 the curve is improper until the data include a {outcome}. "
                    f"Give {key} a value above 0, such as 0.5 or 1."
                )
                raise ModelInputError(key, message)
        if self.n:
            values["observed"] = Fraction(self.k, self.n)
        self._shades_interval = "level" in reader
        values |= read_level(reader) if "level" in reader else split_level(_DEFAULT_LEVEL)
        if "threshold" in reader:
            values["threshold"] = reader.read_probability("threshold")
        if "next" in reader:
            values["next"] = read_future_count(reader)
        return values

    def get_given_values(self) -> dict[str, Number]:
        values = super().get_given_values()
        return values | {"level": self.input_values["level"]}  # the default applies if not given

    def build_step_graph(self) -> StepGraph:
        values = self.input_values
        return beta_steps.build_step_graph(
            self._parameter,
            self.prior,
            self._batch_count,
            has_threshold="threshold" in values,
            has_integer_prior=all(key in values and values[key].is_integer() for key in "ab"),
        )

    def get_variable(self, role: Role) -> ParametricVariable:
        stage = self.get_stage(role)
        parameters = _PARAMETER_NAMES[stage]
        if role in (Role.POSTERIOR, Role.PRIOR):
            return ParametricVariable(
                families.BETA,
                parameters,
                self._parameter,
                QuantityType.PROBABILITY,
                mean_name=f"{stage}_mean",
                sd_name=f"{stage}_sd",
            )
        description = self.labels.future or "the number of future successes"
        if "next" not in self.input_values:
            return ParametricVariable(
                families.BERNOULLI, (f"{stage}_mean",), description, QuantityType.COUNT
            )
        return ParametricVariable(
            families.BETA_BINOMIAL, ("next", *parameters), description, QuantityType.COUNT
        )

    def enumerate_wrong_variables(self, role: Role) -> Iterator[WrongVariable]:
        if role is Role.POSTERIOR and self.has_data:
            for misconception, (a, b) in self._list_wrong_posteriors().items():
                if a + b:
                    yield WrongVariable(misconception, {"posterior_a": a, "posterior_b": b})
        if role in (Role.POSTERIOR, Role.PRIOR):
            yield from self.prior.enumerate_wrong_priors(self.float_values)
        elif "next" in self.input_values:
            variable, mean = self.get_variable(role), f"{self.get_stage(role)}_mean"
            plug_in = replace(variable, family=families.BINOMIAL, parameters=("next", mean))
            yield WrongVariable("plug-in", variable=plug_in)
            one_trial = replace(variable, family=families.BERNOULLI, parameters=(mean,))
            yield WrongVariable("seen-once", variable=one_trial)

    def get_data_prediction(self, point_name: str) -> DataPrediction | None:
        self.require_proper_prior()
        if not self.n:
            return None
        steps: tuple[Step, ...] = ()
        k, n = "k", "n"
        if "k2" in self.input_values:
            k, n, steps = "pooled_k", "pooled_n", beta_steps.build_pooling_steps()
        at_point = ParametricVariable(
            families.BINOMIAL,
            (n, point_name),
            "the number of successes",
            QuantityType.COUNT,
            steps=steps,
        )
        under_prior = replace(at_point, family=families.BETA_BINOMIAL, parameters=(n, "a", "b"))
        is_flat = self.get_value("a") == self.get_value("b") == 1
        return DataPrediction(k, at_point, under_prior, self.k / self.n, is_uniform=is_flat)

    def enumerate_misconceptions(self, name: str) -> Iterator[MisconceptionValue]:
        values = self.float_values
        a, b, k, n = values["a"], values["b"], self.k, self.n
        total, mean = a + b + n, values["posterior_mean"]
        if name == "weight":
            yield "weights-swapped", (a + b) / total
            yield "plain-average", 0.5
            yield "odds", divide_or_nan(n, a + b)
            return
        wrong_posteriors = self.enumerate_wrong_variables(Role.POSTERIOR)
        yield from self.enumerate_substituted_values(name, wrong_posteriors)
        match name if self.has_data else name.replace("prior_", "posterior_"):
            case "posterior_mean":
                yield "plain-average", (divide_or_nan(a, a + b) + divide_or_nan(k, n)) / 2
                yield "mode-for-mean", divide_or_nan(a + k - 1, total - 2)
                yield "odds", divide_or_nan(a + k, b + n - k)
                yield "complement", 1 - mean
            case "posterior_sd":
                yield "variance-as-sd", mean * (1 - mean) / (total + 1)
                yield "plus-one-dropped", math.sqrt(mean * (1 - mean) / total)
                yield "data-only", math.sqrt(divide_or_nan(k * (n - k), n**3))
            case "above":
                yield "complement", 1 - values["above"]
            case "lower" | "upper":
                level = self.values["level"]
                one_tail = {"low_share": float(1 - level), "high_share": float(level)}
                yield "tails-not-split", self.evaluate_with_substitutions(name, one_tail)

    def _list_wrong_posteriors(self) -> dict[str, tuple[float, float]]:
        """Return the posterior's a and b under each misconception about the update."""
        values = self.float_values
        a, b, k, n = values["a"], values["b"], float(self.k), float(self.n)
        posteriors = {
            "prior-only": (a, b),
            "data-only": (k, n - k),
            "trials-as-failures": (a + k, b + n),
            "outcomes-swapped": (a + n - k, b + k),
        }
        if "k2" in values:
            k2, n2 = values["k2"], values["n2"]
            posteriors["last-result-only"] = (a + k2, b + n2 - k2)
            posteriors["no-update"] = (a + k - k2, b + n - n2 - k + k2)
            posteriors["prior-counted-twice"] = (2 * a + k, 2 * b + n - k)
        return posteriors

    def get_result_names(self) -> tuple[str, ...]:
        names = (*super().get_result_names(), "lower", "upper")
        return (*names, "above") if "threshold" in self.input_values else names

    def to_json(self) -> dict[str, object]:
        values = self.float_values
        result = super().to_json() | {
            "a": values["posterior_a"],
            "b": values["posterior_b"],
            "level": values["level"],
            "interval": [values["lower"], values["upper"]],
        }
        if "above" in values:
            result["above"] = values["above"]
        return result

    def build_distribution(self, stage: str) -> BetaDistribution:
        return BetaDistribution(*(self.float_values[name] for name in _PARAMETER_NAMES[stage]))

    def build_likelihood_curve(self) -> BetaDistribution:
        return BetaDistribution(self.k + 1, self.n - self.k + 1)

    def get_shading(self) -> tuple[tuple[float, float] | None, str]:
        values = self.values
        if "threshold" in values:
            interval = (to_float_probability(values["threshold"]), 1.0)
            return interval, f"Shaded: rates above {format_percent(values['threshold'])}."
        if not self._shades_interval:
            return None, ""
        lower, upper = (to_float_probability(values[end]) for end in ("lower", "upper"))
        level, stage = format_percent(values["level"]), self.get_stage(Role.POSTERIOR)
        return (lower, upper), f"Shaded: the middle {level} of the {stage}."

    def build_chart(self, name: str) -> ChartSpec:
        chart, values = super().build_chart(name), self.float_values
        if "k2" not in values or not isinstance(chart, DistributionChartSpec):
            return chart
        first = BetaDistribution(values["a"] + values["k"], values["b"] + values["n"] - values["k"])
        posteriors = [
            (f"After batch 1: {values['k']:,.0f} in {values['n']:,.0f}", first),
            (f"After batch 2: {values['k2']:,.0f} in {values['n2']:,.0f}", chart.posterior),
        ]
        series = sample_on_common_range(posteriors, [("Prior", chart.prior)])
        intervals = (chart.shaded_interval,) if chart.shaded_interval else ()
        title = "Belief after each batch"
        return PlotSpec(chart.axis_label, series, chart.caption, intervals, title=title)

    def list_alternative_steps(self) -> tuple[Step, ...]:
        if not self.n:
            return ()
        return build_beta_alternatives(self._batch_count, has_prior_mean=self.prior.is_proper)

    def describe_convention(self) -> str:
        if "prior_worth" in self.input_values:
            return "A prior's worth is a + b."
        return ""

    def get_term_descriptions(self) -> dict[str, str]:
        terms = beta_wording.describe_terms(self._parameter, self.k, self.n, self.input_values)
        return terms | {"parameter": self.labels.unknown or "the true rate"}

    def describe_method(self) -> str:
        return beta_wording.describe_method(self.input_values)

    def describe_inputs(self) -> dict[str, str]:
        return beta_wording.describe_inputs(self._parameter, self.input_values)

    def list_update_formulas(self, name: str) -> tuple[Formula, ...]:
        return beta_wording.list_formulas(name, self.input_values)

    def list_restatements(self, name: str) -> tuple[str, ...]:
        restatements = beta_wording.list_restatements(name, self._parameter, self.input_values)
        return restatements or list_step_restatements(self, name)

    def expand_answer_notation(self, text: str, asked_names: Collection[str]) -> str:
        if any({*names} <= {*asked_names} for names in _PARAMETER_NAMES.values()):
            return _PARAMETER_LABEL.sub(lambda m: f"{_PARAMETER_ALIASES[m[1].lower()]} =", text)
        if "lower" in asked_names and "upper" in asked_names:
            return expand_interval_notation(text)
        return text
