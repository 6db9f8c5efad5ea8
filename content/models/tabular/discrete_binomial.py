"""A finite set of candidate rates, and k events in n trials."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache

lazy import sympy

from content.distributions import BinomialDistribution
from content.errors import ModelInputError
from content.expressions import Expression, multiply, power, subtract
from content.models.alternative_steps import build_binomial_alternatives
from content.models.base import MisconceptionValue, divide_or_nan
from content.models.formulas import Formula
from content.models.functions import DistributionFunction
from content.models.inputs import InputReader, InputSpec, make_value_name
from content.models.steps import Step, StepGraph
from content.models.tabular.bayes_table import (
    BayesTableModel,
    build_remainder_steps,
    build_table_steps,
    build_unchanged_steps,
)
from content.models.tabular.group_wording import ExplanationWording
from content.models.tabular.hypotheses import (
    IMPOSSIBLE_EVIDENCE_MESSAGE,
    build_trial_mixture,
    find_near_certainty,
)
from content.models.variables import MixtureVariable, TableVariable
from content.number_formatting import UNDERFLOW, Number
from content.quantity_types import QuantityType

MAX_FUTURE_TRIALS = 10_000
# Below this, every likelihood is multiplied by e^scale, so that none underflows.
_MIN_LOG_LIKELIHOOD = -300
_MAX_SCALED_LOG_LIKELIHOOD = 600
_MAX_EXACT_BITS = 4000  # arithmetic on longer fractions is slow
_INEXACT_DIGITS = 50
_LOG_UNDERFLOW = -math.log(UNDERFLOW.denominator)


def _compute_likelihood(
    n: Number, k: Number, rate: Number, failure_count: Number, scale: Number = 0
) -> Fraction:
    """Return the binomial term times e^`scale`. A float would underflow, or miss an exact half."""
    n, k, rate, failure_count = int(n), int(k), Fraction(rate), int(failure_count)
    if not scale and n * rate.denominator.bit_length() <= _MAX_EXACT_BITS:
        return math.comb(n, k) * rate**k * (1 - rate) ** failure_count
    if rate in (0, 1):
        return Fraction(k == n * rate)

    def to_float(value: Number) -> sympy.Float:
        return sympy.Rational(value).evalf(_INEXACT_DIGITS)

    logarithm = sympy.loggamma(to_float(n + 1)) + int(scale)
    for count, probability in (k, rate), (failure_count, 1 - rate):
        logarithm += count * sympy.log(to_float(probability)) - sympy.loggamma(to_float(count + 1))
    return Fraction(str(sympy.exp(logarithm))) if logarithm > _LOG_UNDERFLOW else UNDERFLOW


def _compute_log_likelihood(n: int, k: int, rate: Fraction) -> float:
    if 2 * rate.numerator > rate.denominator:  # as a float, a rate near 1 would be 1
        k, rate = n - k, 1 - rate
    return BinomialDistribution(n, float(rate)).logpmf(k)


def _expand_likelihood(
    n: Expression,
    k: Expression,
    rate: Expression,
    failure_count: Expression,
    scale: Expression | None = None,
) -> Expression:
    likelihood = multiply(
        sympy.binomial(n, k, evaluate=False),
        power(rate, k),
        power(subtract(1, rate), failure_count),
    )
    return likelihood if scale is None else multiply(likelihood, power(sympy.E, scale))


BINOMIAL_PMF = DistributionFunction("binomial_pmf", _compute_likelihood, _expand_likelihood)
_WORDING = ExplanationWording("cases", "exactly {k} in {n}")


class DiscreteBinomialModel(BayesTableModel):
    """Updates the candidate rates with binomial likelihoods."""

    name = "binomial"
    title = "Rival rates and a count"
    application = (
        "Factories test a small sample to judge whether a whole delivery is good or bad. "
        "Casinos use the same sum to tell a loaded die from a lucky streak."
    )
    wording = _WORDING
    input_specs = (
        InputSpec("rates", "What rates are you choosing between?", "2%, 5%, 10%", is_list=True),
        InputSpec("priors", "How likely was each rate beforehand?", "0.5, 0.3, 0.2", is_list=True),
        InputSpec("n", "How many trials were there?", "40", is_count=True),
        InputSpec("k", "In how many of them did the event happen?", "4", is_count=True),
    )
    optional_input_specs = (
        InputSpec("next", "How many future trials do you want to predict?", "10", is_count=True),
    )
    value_column = "rate"
    value_type = QuantityType.PROBABILITY
    unknown_description = "the true rate"
    auxiliary_prefixes = ("scale",)
    derived_input_names = ("observed",)

    def read_inputs(self, reader: InputReader) -> dict[str, Number]:
        priors = reader.read_priors()
        rates = reader.read_probabilities("rates", len(priors))
        self.set_hypothesis_names(len(priors))
        values: dict[str, Number] = {
            **self.build_cells("prior", priors),
            **self.build_cells("rate", rates),
        }
        if "next" in reader:
            values["next"] = Fraction(reader.read_count("next"))
            if not 1 <= values["next"] <= MAX_FUTURE_TRIALS:
                raise ModelInputError("next", f"next must be from 1 to {MAX_FUTURE_TRIALS:,}.")
        self.has_data = "k" in reader or "n" in reader
        return values | self._read_data(reader, priors, rates) if self.has_data else values

    def _read_data(
        self, reader: InputReader, priors: Sequence[Fraction], rates: Sequence[Fraction]
    ) -> dict[str, Number]:
        self.k, self.n = k, n = reader.read_successes_and_trials("k", "n")
        self._distributions = [BinomialDistribution(n, float(rate)) for rate in rates]
        logs = [_compute_log_likelihood(n, k, rate) for rate in rates]
        max_possible_log = max(log for log, prior in zip(logs, priors, strict=True) if prior)
        if max_possible_log == -math.inf:
            raise ModelInputError("rates", IMPOSSIBLE_EVIDENCE_MESSAGE)
        self._near_certain_index = find_near_certainty(
            [
                # The limit keeps a possible hypothesis from underflowing to an impossible one.
                prior * math.exp(max(log - max_possible_log, _MIN_LOG_LIKELIHOOD))
                if prior and log > -math.inf
                else 0
                for prior, log in zip(priors, logs, strict=True)
            ]
        )
        values: dict[str, Number] = {
            "k": Fraction(k),
            "n": Fraction(n),
            "misses": Fraction(n - k),
        }
        if n:
            values["observed"] = Fraction(k, n)
        if max_possible_log < _MIN_LOG_LIKELIHOOD:
            values["scale"] = Fraction(round(-max_possible_log))
            if max(logs) - max_possible_log > _MAX_SCALED_LOG_LIKELIHOOD:
                message = "The only rate that fits the data has a prior of 0."
                raise ModelInputError("priors", message)
        return values

    def build_step_graph(self) -> StepGraph:
        if not self.has_data:
            return StepGraph(build_unchanged_steps(self.hypothesis_names, _WORDING))
        return _build_step_graph(
            self.hypothesis_names, self._near_certain_index, is_scaled="scale" in self.input_values
        )

    def enumerate_wrong_likelihoods(self, index: int) -> Iterator[tuple[str, list[float]]]:
        k, rates = self.k, self.get_float_column("rate")
        rows = zip(self.get_float_column("likelihood"), rates, strict=True)
        yield "rate-as-likelihood", rates
        yield "misses-ignored", [rate**k for rate in rates]
        yield "at-most-k", [distribution.cdf(k) for distribution in self._distributions]
        yield "at-least-k", [distribution.sf(k - 1) for distribution in self._distributions]
        yield "wrong-exponent", [likelihood * (1 - rate) ** k for likelihood, rate in rows]

    def enumerate_misconceptions(self, name: str) -> Iterator[MisconceptionValue]:
        if not self.has_data:
            return
        yield from super().enumerate_misconceptions(name)
        if name in (cell_names := self.get_cell_names("likelihood")):
            distribution = self._distributions[cell_names.index(name)]
            log_probability = distribution.compute_sequence_log_probability(self.k)
            yield "orders-not-counted", math.exp(log_probability)
        if name.startswith(("likelihood_", "posterior_")):
            yield "observed-rate", divide_or_nan(self.k, self.n)

    def build_prediction(self, weights: TableVariable) -> MixtureVariable:
        rates = self.get_cell_names("rate")
        if "next" not in self.input_values:
            description = self.labels.future or "the event on the next try"
            return build_trial_mixture(weights, rates, description)
        description = self.labels.future or "the count in the next {next} tries"
        return build_trial_mixture(weights, rates, description, "next")

    def to_json(self) -> dict[str, object]:
        return super().to_json() | {"log_scale": self.float_values.get("scale", 0.0)}

    def get_chart_likelihoods(self) -> list[Number]:
        # Scaled likelihoods are not chances.
        return [] if "scale" in self.input_values else super().get_chart_likelihoods()

    def list_alternative_steps(self) -> tuple[Step, ...]:
        steps = build_binomial_alternatives(self.hypothesis_names) if self.has_data else ()
        return *steps, *super().list_alternative_steps()

    def get_term_descriptions(self) -> dict[str, str]:
        if not self.has_data:
            return super().get_term_descriptions()
        rates = self.build_column_template("rate", ":%")
        likelihood = f"the chance of exactly {{k}} in {{n}} at each rate: {rates}"
        return super().get_term_descriptions() | {
            "likelihood": likelihood,
            "binomial": likelihood,
            "trial": "each one of the {n} tries",
            "independent": "at a given rate, no try changes the chances of another",
            "complement": "the chance that it does not happen on one try, 1 − rate",
            "c(n,k)": "C({n:plain}, {k:plain}), the number of orders in which {k} in {n} can "
            "happen. It is the same at every rate, so it cancels in the posterior",
        }

    def describe_inputs(self) -> dict[str, str]:
        rates = [
            f"the chance on each single try if “{name}” is true" for name in self.hypothesis_names
        ]
        return {
            **super().describe_inputs(),
            **self.build_cells("rate", rates),
            "n": "the number of tries",
            "k": "the number of tries in which it happened",
            "next": "the number of future tries",
            "misses": "the number of tries in which it did not happen, {n} − {k}",
            "observed": "the share of the tries in which it happened, {k} ÷ {n}",
            "scale": "the power of e that enlarges every likelihood alike, so they can be written",
        }

    def list_formulas(self, name: str) -> tuple[Formula, ...]:
        if not self.has_data:
            return super().list_formulas(name)
        rate = self.get_cell_names("rate")[self.get_row_index(name)]
        binomial_term = Formula(
            "P(E|H) = C(n,k) × p^k\n  × (1 − p)^(n − k)",
            (
                ("n", f"{self.describe_value('n')}: {{n}}"),
                ("k", f"{self.describe_value('k')}: {{k}}"),
                ("p", f"{self.describe_value(rate)}: {{{rate}}}"),
                ("C(n,k)", "the number of orders in which {k} in {n} can happen"),
            ),
        )
        if name.startswith("likelihood_"):
            return (binomial_term,)
        return *super().list_formulas(name), binomial_term

    def list_restatements(self, name: str) -> tuple[str, ...]:
        if not name.startswith("likelihood_"):
            return super().list_restatements(name)
        index = self.get_row_index(name)
        rate = f"{{{self.get_cell_names('rate')[index]}:%}}"
        return (
            f"Say it happens {rate} of the time. In {{n}} tries, how likely is exactly {{k}}?",
            f"Suppose “{self.hypothesis_names[index]}” is true, and you repeat all {{n}} tries "
            "on many days. On what share of the days is the count exactly {k}?",
            f"Picture a bent coin that lands heads {rate} of the time. Toss it {{n}} times. "
            "How likely is it that the number of heads is exactly {k}?",
        )


@lru_cache(maxsize=256)
def _build_step_graph(
    names: tuple[str, ...], near_certain_index: int | None, *, is_scaled: bool
) -> StepGraph:
    scale = ("scale",) if is_scaled else ()
    likelihood_steps = [
        Step(
            make_value_name("likelihood", name),
            f"Scaled likelihood for {name}" if is_scaled else f"Likelihood for {name}",
            BINOMIAL_PMF("n", "k", make_value_name("rate", name), "misses", *scale),
            question=f"If “{name}” is true, how likely is exactly this count? "
            "Fill in “… of … at …%” (as in 2 of 9 at 30%) and I'll do the powers.",
            rule="Each likelihood is a binomial term: the chance of exactly that count at that "
            "rate. The calculator does it: /calc 2 of 9 at 30%",
            reason="The tries don't affect each other, so we multiply: the rate for each of the k "
            "times it happened, and 1 − rate for each of the other n − k. Then we multiply by the "
            "number of orders they could come in, C(n,k). That is the same for every rate, so it "
            "cancels when you divide by the total.",
            description=_WORDING.describe_likelihood(name),
            stage="likelihood",
            hypothesis=name,
        )
        for name in names
    ]
    direct_steps = [*likelihood_steps, *build_table_steps(names, _WORDING)]
    return StepGraph(direct_steps, build_remainder_steps(names, _WORDING, near_certain_index))
