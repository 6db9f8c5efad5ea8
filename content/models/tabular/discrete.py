"""A finite set of hypotheses, each with its own probability of producing the evidence."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from operator import mul

from content.chart_specs import ChartSpec, FrequencyTreeSpec
from content.errors import ModelInputError
from content.models.alternative_steps import build_sequence_alternatives
from content.models.base import MisconceptionValue, divide_or_nan
from content.models.formulas import Formula
from content.models.inputs import InputReader, InputSpec
from content.models.steps import Step, StepGraph
from content.models.tabular import natural_frequencies
from content.models.tabular.bayes_table import BayesTableModel, list_row_columns
from content.models.tabular.discrete_steps import Evidence, build_discrete_graph
from content.models.tabular.group_wording import DensityWording, GroupWording
from content.models.tabular.hypotheses import (
    IMPOSSIBLE_EVIDENCE_MESSAGE,
    build_sequence_chart,
    build_trial_mixture,
    find_near_certainty,
)
from content.models.variables import MixtureVariable, Role, TableVariable
from content.number_formatting import Number

MAX_REPETITIONS = 50

_EVIDENCE_KEYS = ("likelihoods", "rates", "densities")


class DiscreteModel(BayesTableModel):
    """Updates the hypotheses from given likelihoods. With two, it teaches by whole counts."""

    name = "discrete"
    title = "Rival explanations"
    application = (
        "A spam filter does this for every email: it weighs how common spam is against how well "
        "the words fit. So does a mechanic who hears a rattle and checks the common faults first."
    )
    is_introductory = True
    input_specs = (
        InputSpec(
            "priors",
            "How likely was each explanation beforehand?",
            "0.7, 0.3",
            conflicts=("weights",),
            is_list=True,
        ),
        InputSpec(
            "likelihoods",
            "Under each one, how likely is what you saw?",
            "8%, 4%",
            conflicts=("rates", "densities"),
            is_list=True,
            has_rows=True,
            has_probabilities=True,
        ),
    )
    optional_input_specs = (
        InputSpec(
            "weights",
            "How common is each explanation, as counts or a ratio?",
            "7, 3",
            conflicts=("priors",),
            is_list=True,
        ),
        # A story may give the rates of the `opposite` outcome, or of one seen several `times`.
        InputSpec(
            "rates",
            "Under each one, how likely is the outcome on one occasion?",
            "8%, 4%",
            conflicts=("likelihoods", "densities"),
            is_list=True,
        ),
        InputSpec("opposite", "Did you see the opposite of that outcome?", "yes", is_list=True),
        InputSpec("times", "How many times in a row did you see it?", "2"),
        InputSpec(
            "densities",
            "Under each one, how high is the density curve at your measurement?",
            "1.6, 0.4",
            conflicts=("likelihoods", "rates", "opposite", "times"),
            is_list=True,
            has_rows=True,
        ),
        InputSpec("values", "What number does each one stand for?", "10, 20", is_list=True),
        InputSpec(
            "next", "Under each one, how likely is the future event?", "10%, 40%", is_list=True
        ),
    )
    auxiliary_prefixes = ("population", "times")

    @classmethod
    def get_default_skill(cls, inputs: Mapping[str, str]) -> str:
        priors = inputs.get("priors", inputs.get("weights", ""))
        return "two-way" if priors.count(",") == 1 else cls.default_skill

    def read_inputs(self, reader: InputReader) -> dict[str, Number]:
        self._has_weights = "weights" in reader
        priors = reader.read_weights() if self._has_weights else reader.read_priors()
        count = len(priors)
        self.set_hypothesis_names(count)
        if self._has_weights:
            self.prior_names = ()
        values: dict[str, Number] = {
            **self.build_cells("weight" if self._has_weights else "prior", priors),
            **self._read_evidence(reader, priors),
        }
        if "values" in reader:
            self.value_column = "value"
            values |= self.build_cells("value", reader.read_numbers("values", count))
        if "next" in reader:
            values |= self.build_cells("next", reader.read_probabilities("next", count))
        return values

    def _read_evidence(self, reader: InputReader, priors: Sequence[Fraction]) -> dict[str, Number]:
        """Return the values that describe the evidence. `priors` may be at any scale."""
        key, count = next((key for key in _EVIDENCE_KEYS if key in reader), ""), len(priors)
        self.wording = GroupWording(
            self.labels.things or "cases", self.labels.evidence or "show this evidence"
        )
        if key == "densities":
            self.wording = DensityWording(self.wording.population, "this measurement")
        self._repetitions, self._near_certain_index = 1, None
        if not key and "opposite" not in reader and "times" not in reader:
            self._evidence, self.has_data = Evidence(opposite_flags=(False,) * count), False
            return {}
        rows = _read_evidence_rows(reader, key or "likelihoods", count)
        flags = reader.read_flags("opposite", count)
        self._repetitions = reader.read_count("times") if "times" in reader else 1
        if not 1 <= self._repetitions <= MAX_REPETITIONS:
            message = f"times must be from 1 to {MAX_REPETITIONS}. Try the binomial."
            raise ModelInputError("times", message)
        column = "rate" if len(rows) == 1 and key != "densities" else "likelihood"
        columns = list_row_columns(column, len(rows))
        self._evidence = Evidence(key, columns, flags, is_repeated=self._repetitions > 1)
        likelihoods = [
            (1 - rate if is_opposite else rate) ** self._repetitions
            for rate, is_opposite in zip(_multiply_rows(rows), flags, strict=True)
        ]
        products = list(map(mul, priors, likelihoods))
        if not any(products):
            raise ModelInputError(key, IMPOSSIBLE_EVIDENCE_MESSAGE)
        self._near_certain_index = find_near_certainty(products)
        values: dict[str, Number] = {}
        for column, row in zip(columns, rows, strict=True):
            values |= self.build_cells(column, row)
        if columns != ("rate",):
            return values
        if self._repetitions > 1:
            self.derived_input_names = tuple(self.get_cell_names("likelihood"))
        values |= self.build_cells("likelihood", likelihoods)
        values["times"] = Fraction(self._repetitions)
        has_tree = count == 2 and not self._has_weights
        if has_tree and (size := natural_frequencies.choose_population_size([*priors, *products])):
            values["population"] = Fraction(size)
        return values

    def build_step_graph(self) -> StepGraph:
        return build_discrete_graph(
            self.hypothesis_names,
            self._evidence,
            self.wording,
            self._near_certain_index,
            has_weights=self._has_weights,
            has_population="population" in self.input_values,
        )

    def enumerate_misconceptions(self, name: str) -> Iterator[MisconceptionValue]:
        if name.startswith("prior_"):
            prior = self.float_values[name]
            yield "odds", divide_or_nan(prior, 1 - prior)
        yield from super().enumerate_misconceptions(name)

    def enumerate_wrong_likelihoods(self, index: int) -> Iterator[tuple[str, list[float]]]:
        if self._evidence.is_sequence:
            rows = list(map(self.get_float_column, self._evidence.columns))
            yield from _enumerate_wrong_sequences(rows)
        if self._evidence.columns != ("rate",):
            return
        rates, correct = self.get_float_column("rate"), self.get_float_column("likelihood")
        flags, repetitions = self._evidence.opposite_flags, self._repetitions
        single_trial = [1 - rate if flag else rate for rate, flag in zip(rates, flags, strict=True)]

        def restore_asked_row(wrong: list[float]) -> list[float]:
            return [*wrong[:index], correct[index], *wrong[index + 1 :]]

        if any(flags):
            uncomplemented = [rate**repetitions for rate in rates]
            yield "opposite-missed", uncomplemented
            if flags[index] and sum(flags) > 1:
                yield "opposite-for-one", restore_asked_row(uncomplemented)
        if not all(flags):
            yield "wrong-evidence", [(1 - chance) ** repetitions for chance in single_trial]
        if repetitions > 1:
            yield "seen-once", single_trial
            yield "multiplied-for-power", [chance * repetitions for chance in single_trial]
            yield "power-for-one", restore_asked_row(single_trial)

    def build_table_variable(self, role: Role) -> TableVariable:
        variable = super().build_table_variable(role)
        is_power = variable.likelihoods and self._repetitions > 1
        return replace(variable, repetitions_name="times") if is_power else variable

    def build_prediction(self, weights: TableVariable) -> MixtureVariable:
        if "next" in self.inputs:
            column, description = "next", "the future event"
        elif "rates" in self.inputs and self._evidence.columns == ("rate",):
            column, description = "rate", "the outcome next time"
        else:
            message = "To predict, give next: the chance of the future event under each hypothesis."
            raise ModelInputError("next", message)
        description = self.labels.future or description
        return build_trial_mixture(weights, self.get_cell_names(column), description)

    def get_given_columns(self) -> dict[str, tuple[str, ...]]:
        columns, key = super().get_given_columns(), self._evidence.key
        # With `opposite` or `times`, the input `likelihoods` holds rates.
        is_plain = key in columns and self.inputs.keys().isdisjoint(("opposite", "times"))
        return columns if is_plain or not key else columns | {key: self._evidence.columns}

    def is_probability_input(self, name: str) -> bool:
        is_density = self._evidence.has_densities and name.startswith("likelihood")
        return not is_density and super().is_probability_input(name)

    def list_alternative_steps(self) -> tuple[Step, ...]:
        steps = super().list_alternative_steps()
        if not self._evidence.is_sequence:
            return steps
        return *steps, *build_sequence_alternatives(self.hypothesis_names, self._evidence.columns)

    def build_chart(self, name: str) -> ChartSpec:
        if "population" in self.input_values:
            return self._build_tree(name)
        if not self._evidence.is_sequence:
            return super().build_chart(name)
        stages = {"Start": (belief := self.get_column("prior"))}
        for number, column in enumerate(self._evidence.columns, 1):
            products = list(map(mul, belief, self.get_column(column)))
            total = sum(products)
            stages[f"Result {number}"] = belief = [product / total for product in products]
        return build_sequence_chart(self.hypothesis_names, stages, self.get_row_index(name))

    def build_question_chart(self, name: str, hidden_names: Collection[str]) -> ChartSpec | None:
        if "population" not in self.input_values:
            return super().build_question_chart(name, hidden_names)
        tree = self._build_tree(name)
        return natural_frequencies.build_question_tree(self, name, tree, {name, *hidden_names})

    def _build_tree(self, name: str) -> FrequencyTreeSpec:
        names = self.hypothesis_names
        if name == self.get_result_names()[1]:
            names = names[::-1]
        return natural_frequencies.build_chart_from_steps(
            self, names, self.wording.population, self.wording.evidence
        )

    def get_term_descriptions(self) -> dict[str, str]:
        terms, evidence = super().get_term_descriptions(), self._evidence
        if not self.has_data:
            return terms
        terms["likelihood"] = f"the share in each group that {self.wording.evidence}"
        if evidence.has_densities:
            terms["likelihood"] = "the height of each one's curve at what was measured"
        if not (evidence.is_repeated or evidence.is_sequence or any(evidence.opposite_flags)):
            terms["likelihood"] += f": {self.build_column_template(evidence.columns[0])}"
        if evidence.is_sequence:
            terms["independent"] = "within one group, no result changes the chances of another"
        if evidence.is_repeated:
            terms["independent"] = (
                "within one group, each of the {times} results has the same chance, whatever the "
                "others were"
            )
        if any(evidence.opposite_flags):
            index = evidence.opposite_flags.index(True)
            rate, name = self.get_cell_names("rate")[index], self.hypothesis_names[index]
            terms["complement"] = (
                f"for {self.wording.describe_group(name)}, the story's {{{rate}}} is the chance of "
                f"the opposite of what was seen. You need 1 − {{{rate}}}"
            )
        return terms

    def describe_method(self) -> str:
        if "population" in self.input_values:
            return natural_frequencies.describe_method(
                self.wording.population, self.wording.evidence
            )
        return super().describe_method()

    def describe_inputs(self) -> dict[str, str]:
        names, evidence = self.hypothesis_names, self._evidence
        rates = list(map(self._describe_rate, names, evidence.opposite_flags))
        descriptions = super().describe_inputs() | self.build_cells("rate", rates)
        phrases = {
            "weight": "how common “{}” is beside the others",
            "value": "the number that “{}” stands for",
            "next": "the chance of the future event if “{}” is true",
        }
        if evidence.is_sequence:
            for number, column in enumerate(evidence.columns, 1):
                phrases[column] = f"the likelihood of result {number} if “{{}}” is true"
        for column, phrase in phrases.items():
            descriptions |= self.build_cells(column, list(map(phrase.format, names)))
        if evidence.is_repeated:
            descriptions["times"] = "the number of results in a row"
        if "population" in self.input_values:
            population = self.wording.population
            descriptions["population"] = natural_frequencies.describe_population(population)
        return descriptions

    def _describe_rate(self, name: str, is_opposite: bool) -> str:
        if self._evidence.is_repeated:
            outcome = "the opposite result" if is_opposite else "this result"
            return (
                f"the chance of {outcome} on one occasion, for {self.wording.describe_group(name)}"
            )
        if is_opposite:
            return self.wording.describe_opposite_likelihood(name)
        return self.wording.describe_likelihood(name)

    def list_formulas(self, name: str) -> tuple[Formula, ...]:
        if name.startswith(("prior_", "weights")):
            legend = (("w", "the weight of H"), ("Σ w", self.describe_value("weights")))
            return (Formula("P(H) = w ÷ Σ w", legend),)
        formulas = super().list_formulas(name)
        if not (likelihood := self._build_likelihood_formula(self.get_row_index(name))):
            return formulas
        return (likelihood,) if name.startswith("likelihood_") else (*formulas, likelihood)

    def _build_likelihood_formula(self, index: int) -> Formula | None:
        if self._evidence.is_sequence:
            meaning = "the likelihood of the first result, the second and so on"
            return Formula("P(E|H) = L₁ × L₂ × …", (("L₁, L₂", meaning),))
        is_opposite, is_repeated = self._evidence.opposite_flags[index], self._evidence.is_repeated
        if not is_opposite and not is_repeated:
            return None
        rate = self.get_cell_names("rate")[index]
        legend = [("r", f"{self.describe_value(rate)}: {{{rate}}}")]
        text = "1 − r" if is_opposite else "r"
        if is_repeated:
            text = "(1 − r)ⁿ" if is_opposite else "rⁿ"
            legend.append(("n", f"{self.describe_value('times')}: {{times}}"))
        return Formula(f"P(E|H) = {text}", tuple(legend))

    def list_restatements(self, name: str) -> tuple[str, ...]:
        restatements = super().list_restatements(name)
        if "population" not in self.input_values or name not in self.get_result_names():
            return restatements
        names, index = self.hypothesis_names, self.get_row_index(name)
        return natural_frequencies.restate_in_counts(names, self.wording, index), *restatements


def _read_evidence_rows(reader: InputReader, key: str, count: int) -> Sequence[Sequence[Fraction]]:
    """Return a row for each observation, with an entry for each of `count` hypotheses."""
    if key == "rates":
        return [reader.read_probabilities(key, count)]
    if key == "densities":
        rows = reader.read_rows(key, count)
        if min(map(min, rows)) < 0:
            raise ModelInputError(key, "densities cannot be negative.")
        return rows
    rows = reader.read_probability_rows(key, count)
    for other_key in ("opposite", "times"):
        if len(rows) > 1 and other_key in reader:
            message = (
                f"{other_key} works with one row of likelihoods. With several, let each row give "
                "the chances of one result, just as it was seen."
            )
            raise ModelInputError(other_key, message)
    return rows


def _multiply_rows[N: (Fraction, float)](rows: Sequence[Sequence[N]]) -> list[N]:
    return [math.prod(column[1:], start=column[0]) for column in zip(*rows, strict=True)]


def _enumerate_wrong_sequences(rows: list[list[float]]) -> Iterator[tuple[str, list[float]]]:
    sums = [sum(column) for column in zip(*rows, strict=True)]
    if all(row == rows[0] for row in rows):
        yield "seen-once", rows[0]
        yield "multiplied-for-power", sums
        return
    yield "last-result-only", rows[-1]
    yield "no-update", _multiply_rows(rows[:-1])
    yield "likelihoods-added", sums
