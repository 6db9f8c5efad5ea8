"""A diagnostic test, taken once or several times with independent errors."""

from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache

from content.chart_specs import BarChartSpec, ChartSpec
from content.errors import ModelInputError
from content.expressions import add, divide, multiply, subtract
from content.models.alternative_steps import build_test_alternatives
from content.models.base import MisconceptionValue, Model, divide_or_nan
from content.models.formulas import Formula
from content.models.inputs import InputReader, InputSpec, make_value_name
from content.models.question_charts import build_likelihood_chart
from content.models.restatements import list_step_restatements
from content.models.steps import Step, StepGraph
from content.models.tabular import natural_frequencies
from content.models.tabular.group_wording import (
    COMPLEMENT_REASON,
    INDEPENDENCE_REASON,
    GroupValues,
    GroupWording,
    build_bayes_formulas,
    describe_group_terms,
)
from content.models.tabular.hypotheses import (
    DEFAULT_GROUP_NAMES,
    IMPOSSIBLE_EVIDENCE_MESSAGE,
    build_bar_chart,
    build_prior_chart,
    build_prior_table,
    build_sequence_chart,
    build_trial_mixture,
    build_update_table,
    compute_posterior,
    enumerate_update_misconceptions,
    enumerate_wrong_posteriors,
    find_near_certainty,
    get_asked_places,
    get_hypothesis_names,
)
from content.models.tabular.pictures import build_group_pictures
from content.models.variables import Role, TableVariable, Variable, WrongVariable
from content.number_formatting import Number
from content.quantity_types import QuantityType
from content.tables import Table

MAX_RESULT_COUNT = 20
_PROBABILITY_KEYS = ("prevalence", "sensitivity", "specificity")
_ORDINALS = (("first", "1st"), ("second", "2nd"), ("third", "3rd"))
# For each result, the names of its likelihoods in the first group and in the second.
_LIKELIHOOD_NAMES = frozendict({"+": ("sensitivity", "false_alarm"), "-": ("miss", "specificity")})
_JOINT_LIKELIHOOD_NAMES = ("likelihood_1", "likelihood_2")
# For each step that is 1 minus an input, the name of that input.
_COMPLEMENTED_INPUTS = frozendict(
    false_alarm="specificity", miss="sensitivity", clear_0="prevalence"
)
_RETEST_REASON = (
    "The last answer holds all that the earlier results taught you, so it is the new start. "
    "The test's errors are independent, so its rates stay the same, and we multiply as before."
)
# Phones replace two hyphens with an em dash.
_RESULT_TRANSLATION = str.maketrans({"—": "--", "–": "-", "−": "-", ",": "", " ": ""})


class DiagnosticTestModel(Model):
    """Updates two groups once for each result.

    `after_2` is the first group's posterior after the second test, and `clear_2` the other's.
    """

    name = "test"
    title = "A diagnostic test"
    default_skill = "two-way"
    application = (
        "Doctors use this to say what a screening result means, and it is why a positive for a "
        "rare illness gets a second test. Airport scanners and fraud alerts have the same problem."
    )
    is_introductory = True
    input_specs = (
        InputSpec("prevalence", "What share have the condition, before any test?", "1%"),
        InputSpec("sensitivity", "Of those who have it, what share test positive?", "90%"),
        InputSpec("specificity", "Of those who don't, what share test negative?", "95%"),
        InputSpec("results", "What were the results, in order? Use + and -.", "++-", is_list=True),
    )
    auxiliary_prefixes = ("population", "scale")
    probability_prefixes = _PROBABILITY_KEYS
    caution = "This is arithmetic, not medical advice. It assumes that errors are independent."

    def read_inputs(self, reader: InputReader) -> dict[str, Number]:
        self._names = get_hypothesis_names(self.labels, 2, DEFAULT_GROUP_NAMES)
        self.hypothesis_names = self._names
        self._population_label = self.labels.things or "people"
        self._has_results = "results" in reader
        # Without results, the problem is to find the chance of a first positive one.
        results = _parse_results(reader.read_text("results")) if self._has_results else "+"
        self._results = results
        prior, *rates = probabilities = list(map(reader.read_probability, _PROBABILITY_KEYS))
        values: dict[str, Number] = dict(zip(_PROBABILITY_KEYS, probabilities, strict=True))
        if not any(_compute_joint_probabilities(prior, results, *rates)):
            raise ModelInputError("results", IMPOSSIBLE_EVIDENCE_MESSAGE)
        # The tree goes as deep as a population of whole people allows, enlarged for each test.
        previous_size, self._tree_depth = natural_frequencies.MIN_POPULATION_SIZE, 0
        for test_number in range(1, len(results) + 1):
            joint = _compute_joint_probabilities(prior, results[:test_number], *rates)
            size = natural_frequencies.choose_population_size([prior, *joint], previous_size)
            if size is None:
                break
            if test_number == 1:
                values["population"] = Fraction(size)
            else:
                values[f"scale_{test_number}"] = Fraction(size, previous_size)
                values[f"population_{test_number}"] = Fraction(size)
            previous_size, self._tree_depth = size, test_number
        return values

    def build_step_graph(self) -> StepGraph:
        prior, *rates = (Fraction(self.input_values[key]) for key in _PROBABILITY_KEYS)
        near_certain_tests = frozenset(
            number
            for number in range(self._tree_depth + 1, len(self._results) + 1)
            if find_near_certainty(
                _compute_joint_probabilities(prior, self._results[:number], *rates)
            )
            == 0
        )
        return _build_step_graph(
            self._names, self._population_label, self._results, self._tree_depth, near_certain_tests
        )

    def enumerate_misconceptions(self, name: str) -> Iterator[MisconceptionValue]:
        prefix, _, test_number = name.partition("_")
        if prefix in ("after", "clear") and test_number != "0":
            index = 0 if prefix == "after" else 1
            places = get_asked_places(self._asked_values, name)
            yield from self._enumerate_posterior_misconceptions(int(test_number), index, places)
        elif name == "false_alarm":
            yield "specificity-as-false-alarm", self.float_values["specificity"]
            yield "sensitivity-for-specificity", 1 - self.float_values["sensitivity"]

    def _enumerate_posterior_misconceptions(
        self, test_number: int, index: int, places: int
    ) -> Iterator[MisconceptionValue]:
        """Yield wrong values for the posterior of group `index` after `test_number` tests."""
        values, results = self.float_values, self._results[:test_number]
        prevalence, *rates = (values[key] for key in _PROBABILITY_KEYS)
        sensitivity, specificity = rates
        prior = values[f"after_{test_number - 1}"] if test_number > 1 else prevalence
        priors, likelihoods = (prior, 1 - prior), _get_likelihoods(results[-1], *rates)

        def update(prior: float, results: str, *rates: float) -> float:
            return _compute_posteriors(prior, results, *rates)[index]

        wrong_values = enumerate_update_misconceptions(priors, likelihoods, index, places)
        for misconception, value in wrong_values:
            is_stale = misconception == "prior-only" and test_number > 1
            yield "no-update" if is_stale else misconception, value
        for misconception, posteriors in self._enumerate_wrong_posteriors(results):
            yield misconception, posteriors[index]
        if test_number == 1:
            return
        yield "specificity-as-false-alarm", update(prior, results[-1], sensitivity, 1 - specificity)
        yield "old-rival-kept", compute_posterior((prior, 1 - prevalence), likelihoods, index)
        previous_total = values[f"total_{test_number - 1}"]
        yield "old-total-reused", divide_or_nan(priors[index] * likelihoods[index], previous_total)
        if len(set(results)) > 1:
            return
        first_posterior = update(prevalence, results[0], *rates)
        yield "posteriors-multiplied", first_posterior**test_number
        yield "posteriors-added", first_posterior * test_number
        yield "at-least-one", 1 - (1 - first_posterior) ** test_number
        mixed_likelihoods = (likelihoods[0] ** test_number, likelihoods[1])
        initial_priors = (prevalence, 1 - prevalence)
        yield "power-for-one", compute_posterior(initial_priors, mixed_likelihoods, index)

    def _enumerate_wrong_posteriors(self, results: str) -> Iterator[tuple[str, Sequence[float]]]:
        """Yield both posteriors under each misconception that affects all of `results`."""
        prevalence, *rates = (self.float_values[key] for key in _PROBABILITY_KEYS)
        sensitivity, specificity = rates
        for misconception, wrong_rates in (
            ("specificity-as-false-alarm", (sensitivity, 1 - specificity)),
            ("sensitivity-for-specificity", (sensitivity, sensitivity)),
            ("rates-swapped", (specificity, sensitivity)),
            ("wrong-evidence", (1 - sensitivity, 1 - specificity)),
        ):
            yield misconception, _compute_posteriors(prevalence, results, *wrong_rates)
        if prevalence < 0.1:
            yield "percent-misplaced", _compute_posteriors(prevalence * 10, results, *rates)
        likelihoods = [2 * p for p in _compute_joint_probabilities(0.5, results, *rates)]
        is_balanced = results.count("+") == results.count("-")
        priors = (prevalence, 1 - prevalence)
        for misconception, posteriors in enumerate_wrong_posteriors(priors, likelihoods):
            is_cancelled = is_balanced and misconception == "prior-only"
            yield "results-cancel" if is_cancelled else misconception, posteriors
        if len(set(results)) > 1:
            yield "last-result-only", _compute_posteriors(prevalence, results[-1], *rates)

    def get_variable(self, role: Role) -> Variable:
        if role in (Role.PRIOR, Role.PRIOR_NEXT) or not self._has_results:
            table = TableVariable(self._names, _get_prior_names(1))
        else:
            likelihoods = _get_joint_likelihood_names(self._results)
            table = TableVariable(self._names, self.get_result_names(), likelihoods=likelihoods)
        if role in (Role.PRIOR, Role.POSTERIOR):
            return table
        description = self.labels.future or "a positive result on the next test"
        return build_trial_mixture(table, _LIKELIHOOD_NAMES["+"], description)

    def enumerate_wrong_variables(self, role: Role) -> Iterator[WrongVariable]:
        if role is Role.POSTERIOR and self._has_results:
            names = self.get_result_names()
            for misconception, posteriors in self._enumerate_wrong_posteriors(self._results):
                yield WrongVariable(misconception, dict(zip(names, posteriors, strict=True)))

    def _get_priors_and_posteriors(self) -> tuple[Sequence[Number], Sequence[Number]]:
        priors = [self.values["prevalence"], self.values["clear_0"]]
        if not self._has_results:
            return priors, priors
        return priors, [self.values[name] for name in self.get_result_names()]

    def get_result_names(self) -> tuple[str, ...]:
        if not self._has_results:
            return ("total_1",)
        return f"after_{len(self._results)}", f"clear_{len(self._results)}"

    def to_json(self) -> dict[str, object]:
        values, test_numbers = self.float_values, range(1, len(self._results) + 1)
        return {
            "posterior": list(map(float, self._get_priors_and_posteriors()[1])),
            "after_each": [values[f"after_{n}"] for n in test_numbers if self._has_results],
        }

    def build_result_table(self) -> Table:
        priors, posteriors = self._get_priors_and_posteriors()
        if not self._has_results:
            return build_prior_table(self._names, priors)
        return build_update_table(self._names, priors, posteriors)

    def build_chart(self, name: str) -> ChartSpec:
        if not self._has_results:
            return build_prior_chart(self._names, self._get_priors_and_posteriors()[0])
        if name in ("after_1", "clear_1") and self._tree_depth:
            names = self._names if name == "after_1" else self._names[::-1]
            return natural_frequencies.build_chart_from_steps(
                self, names, self._population_label, _describe_last_result(self._results[0])
            )
        if len(self._results) == 1:
            return self._build_bars(name)
        stages = {"Before any test": self._get_priors_and_posteriors()[0]}
        for number, result in enumerate(self._results, start=1):
            label = f"After test {number}: {'positive' if result == '+' else 'negative'}"
            stages[label] = self.values[f"after_{number}"], self.values[f"clear_{number}"]
        return build_sequence_chart(self._names, stages, 1 if name.startswith("clear_") else 0)

    def build_pictures(self, name: str, hidden_names: Collection[str]) -> dict[str, ChartSpec]:
        pictures = super().build_pictures(name, hidden_names)
        if len(self._results) > 1 or not self._has_results:
            return pictures
        groups, bars = self._list_groups(1), self._build_bars(name)
        return pictures | build_group_pictures(self, name, hidden_names, groups, bars)

    def _build_bars(self, name: str) -> BarChartSpec:
        """Return the chart of a problem that has one result."""
        likelihoods = [self.get_value(group.likelihood) for group in self._list_groups(1)]
        index = 1 if name.startswith("clear_") else 0
        return build_bar_chart(self._names, *self._get_priors_and_posteriors(), index, likelihoods)

    def build_question_chart(self, name: str, hidden_names: Collection[str]) -> ChartSpec:
        hidden_names = {name, *hidden_names} & self.steps.keys()
        # The chart of a later test starts from the results of the earlier ones.
        test_number = min(map(self._get_test_number, hidden_names))
        if test_number > self._tree_depth:
            return build_likelihood_chart(self, name, self._list_groups(test_number), hidden_names)
        results, population_label = self._results[:test_number], self._population_label
        if test_number > 1:
            population_label += f" that {_describe_results(results[:-1])}"
        names = self._names[::-1] if name == f"clear_{test_number}" else self._names
        suffix = _get_tree_suffix(test_number)
        tree = natural_frequencies.build_chart_from_steps(
            self, names, population_label, _describe_last_result(results), suffix
        )
        return natural_frequencies.build_question_tree(self, name, tree, hidden_names, suffix)

    def list_alternative_steps(self) -> tuple[Step, ...]:
        likelihoods = tuple(_LIKELIHOOD_NAMES[result] for result in self._results)
        return build_test_alternatives(self._names, likelihoods)

    def get_term_descriptions(self) -> dict[str, str]:
        first, second = self._names
        prior = f"the {{prevalence:%}} that are {first} before any test"
        if len(self._results) > 1:
            prior += ". For each later test, it is the answer after the one before"
        sensitivity = f"{{sensitivity:%}} of those that are {first} test positive"
        specificity = f"{{specificity:%}} of those that are {second} test negative"
        wording = _build_test_wording(self._population_label, self._results[0])
        terms = describe_group_terms(wording, self._list_groups(1))
        if len(self._results) > 1:
            terms["independent"] = (
                "for someone in either group, one result does not change the chances of the next"
            )
        positive, negative = (_build_test_wording(self._population_label, sign) for sign in "+-")
        return terms | {
            "complement": f"{specificity}, so the other 1 − {{specificity}} test positive",
            "false alarm": f"a positive for one of {positive.describe_group(second)}. "
            "Its chance is 1 − {specificity}",
            "false negative": f"a negative for one of {negative.describe_group(first)}. "
            "Its chance is 1 − {sensitivity}",
            "prior": prior,
            "likelihood": f"how the test treats each group: {sensitivity}, and {specificity}",
            "sensitivity": sensitivity,
            "specificity": specificity,
            "posterior": f"the share that are {first} among those with these results",
            "hypothesis": f"{first} or {second}",
            "evidence": "the test result",
        }

    def describe_method(self) -> str:
        if self._tree_depth:
            evidence_label = _describe_last_result(self._results[0])
            method = natural_frequencies.describe_method(self._population_label, evidence_label)
        else:
            method = "Weight each group by its chance of the result, then compare with the total."
        if len(self._results) > 1:
            method += " Each later test starts from the last one's answer."
        return method

    def describe_inputs(self) -> dict[str, str]:
        (first, second), population = self._names, self._population_label
        positive, negative = (_build_test_wording(population, result) for result in "+-")
        descriptions = {
            "prevalence": f"{positive.describe_prior(first)}, before any test",
            "sensitivity": positive.describe_likelihood(first),
            "specificity": negative.describe_likelihood(second),
            "population": natural_frequencies.describe_population(population),
        }
        for number in range(2, self._tree_depth + 1):
            descriptions[f"population_{number}"] = f"{descriptions['population']} at test {number}"
            descriptions[f"scale_{number}"] = (
                f"the number of times larger that we make the crowd for test {number}"
            )
        return descriptions

    def list_formulas(self, name: str) -> tuple[Formula, ...]:
        if name in _COMPLEMENTED_INPUTS:
            rate = _COMPLEMENTED_INPUTS[name]
            legend = (
                ("q", self.describe_value(name)),
                ("p", f"{self.describe_value(rate)}: {{{rate}}}"),
            )
            return (Formula("q = 1 − p", legend),)
        test_number = self._get_test_number(name)
        groups = self._list_groups(test_number)
        wording = _build_test_wording(self._population_label, self._results[:test_number])
        return build_bayes_formulas(wording, groups, 1 if name.startswith("clear_") else 0)

    def list_restatements(self, name: str) -> tuple[str, ...]:
        if not name.startswith(("after_", "clear_")) or name == "clear_0":
            return list_step_restatements(self, name)
        test_number, index = self._get_test_number(name), 1 if name.startswith("clear_") else 0
        results = self._results[:test_number]
        wording = GroupWording(self._population_label, _describe_results(results))
        restatements = list(wording.list_restatements(self._names[index]))
        if test_number > 1:
            restatements.insert(
                0,
                f"It is the same puzzle again, with a new start. After test {test_number - 1}, "
                f"{{after_{test_number - 1}}} of those still in the story are {self._names[0]}. "
                f"Of the ones that {_describe_last_result(results)}, what share are "
                f"{self._names[index]}?",
            )
        if test_number <= self._tree_depth:
            suffix = _get_tree_suffix(test_number)
            restatements.insert(
                0, natural_frequencies.restate_in_counts(self._names, wording, index, suffix)
            )
        return tuple(restatements)

    def _list_groups(self, test_number: int) -> list[GroupValues]:
        likelihoods = _LIKELIHOOD_NAMES[self._results[test_number - 1]]
        return list(map(GroupValues, self._names, _get_prior_names(test_number), likelihoods))

    def _get_test_number(self, name: str) -> int:
        """Return the number of the last test on which the step `name` depends."""
        if name in _JOINT_LIKELIHOOD_NAMES:
            return len(self._results)
        steps = {step.name for step in self.step_graph.get_steps_for(name)}
        for number in range(len(self._results), 1, -1):
            stage_names = (
                f"{make_value_name(prefix, group)}_{number}"
                for prefix in ("product", "count")
                for group in self._names
            )
            if not steps.isdisjoint(stage_names):
                return number
        return 1


def _parse_results(text: str) -> str:
    """Return the results as a string of + and -."""
    text = text.lower().replace("positive", "+").replace("negative", "-")
    results = text.translate(_RESULT_TRANSLATION)
    if not 1 <= len(results) <= MAX_RESULT_COUNT or results.strip("+-"):
        message = f"results must be 1 to {MAX_RESULT_COUNT} signs, such as ++-."
        raise ModelInputError("results", message)
    return results


def _get_likelihoods[N: (Fraction, float)](
    result: str, sensitivity: N, specificity: N
) -> tuple[N, N]:
    return (sensitivity, 1 - specificity) if result == "+" else (1 - sensitivity, specificity)


def _compute_joint_probabilities[N: (Fraction, float)](
    prior: N, results: str, sensitivity: N, specificity: N
) -> tuple[N, N]:
    """Return, for each group, the probability of being in it and getting `results`."""
    first, second = prior, 1 - prior
    for result in results:
        first_likelihood, second_likelihood = _get_likelihoods(result, sensitivity, specificity)
        first, second = first * first_likelihood, second * second_likelihood
    return first, second


def _compute_posteriors(prior: float, results: str, *rates: float) -> list[float]:
    joint = _compute_joint_probabilities(prior, results, *rates)
    return [divide_or_nan(probability, sum(joint)) for probability in joint]


def _get_joint_likelihood_names(results: str) -> tuple[str, ...]:
    """Return the name of each group's likelihood of all of `results`."""
    return _LIKELIHOOD_NAMES[results] if len(results) == 1 else _JOINT_LIKELIHOOD_NAMES


def _describe_last_result(results: str) -> str:
    """Return a verb phrase that completes "How many …?"."""
    phrase = "test positive" if results[-1] == "+" else "test negative"
    if len(results) == 1:
        return phrase
    return f"{phrase} again" if results[-1] == results[-2] else f"then {phrase}"


def _describe_results(results: str) -> str:
    """Return a verb phrase for all of `results`, which completes "How many …?"."""
    words = ["positive" if result == "+" else "negative" for result in results]
    if len(results) > 1 and len(set(results)) == 1:
        return f"test {words[0]} {'twice' if len(results) == 2 else f'{len(results)} times'}"
    return f"test {' and then '.join(words)}" if len(results) <= 3 else f"get the results {results}"


def _build_test_wording(population_label: str, results: str) -> GroupWording:
    """Return the wording for the last test in `results`, among those who take it."""
    if len(results) > 1:
        population_label += f" at test {len(results)}"
    return GroupWording(population_label, _describe_last_result(results))


def _get_prior_names(test_number: int) -> tuple[str, str]:
    first_prior = f"after_{test_number - 1}" if test_number > 1 else "prevalence"
    return first_prior, f"clear_{test_number - 1}"


@lru_cache(maxsize=256)
def _build_step_graph(
    names: tuple[str, ...],
    population_label: str,
    results: str,
    tree_depth: int,
    near_certain_tests: frozenset[int],
) -> StepGraph:
    first, second = names
    positive, negative = (_build_test_wording(population_label, result) for result in "+-")
    steps = [
        _build_error_rate_step("false_alarm", "False-alarm rate", second, positive),
        _build_error_rate_step("miss", "Miss rate", first, negative),
        Step(
            "clear_0",
            f"{second} beforehand",
            subtract(1, "prevalence"),
            reason=COMPLEMENT_REASON,
            description=f"{positive.describe_prior(second)}, before any test",
        ),
    ]
    teaching_steps: list[Step] = []
    for test_number, result in enumerate(results, 1):
        wording = GroupWording(population_label, _describe_results(results[:test_number]))
        steps += _build_product_steps(names, population_label, results[:test_number])
        steps += _build_posterior_steps(names, wording, test_number, divided_index=0)
        if test_number in near_certain_tests:
            teaching_steps += _build_posterior_steps(names, wording, test_number, divided_index=1)
        if test_number > tree_depth:
            continue
        if test_number == 1:
            teaching_steps += natural_frequencies.build_group_steps(
                names, population_label, "prevalence"
            )
        else:
            teaching_steps += _build_scaling_steps(names, population_label, test_number)
        teaching_steps += natural_frequencies.build_evidence_steps(
            names,
            _describe_last_result(results[:test_number]),
            _LIKELIHOOD_NAMES[result],
            steps[-2:],
            wording,
            _get_tree_suffix(test_number),
        )
    if len(results) > 1:
        steps += _build_joint_likelihood_steps(names, population_label, results)
    return StepGraph(steps, teaching_steps)


def _build_joint_likelihood_steps(
    names: Sequence[str], population_label: str, results: str
) -> Iterator[Step]:
    wording = GroupWording(population_label, _describe_results(results))
    for index, name in enumerate(names):
        yield Step(
            _JOINT_LIKELIHOOD_NAMES[index],
            f"Likelihood for {name}",
            multiply(*(_LIKELIHOOD_NAMES[result][index] for result in results)),
            question=f"Of {wording.describe_group(name)}, what share {wording.evidence}?",
            rule="Multiply that group's chances of each result.",
            reason=INDEPENDENCE_REASON,
            description=wording.describe_likelihood(name),
            stage="likelihood",
            hypothesis=name,
        )


def _get_tree_suffix(test_number: int) -> str:
    return f"_{test_number}" if test_number > 1 else ""


def _build_error_rate_step(name: str, label: str, group: str, wording: GroupWording) -> Step:
    rate = _COMPLEMENTED_INPUTS[name]
    return Step(
        name,
        label,
        subtract(1, rate),
        question=f"Of those that are {group}, what share {wording.evidence}?",
        rule=f"The {rate} is how often the test gets that group right. It errs on the rest.",
        reason=f"The story says how often the test is right about {wording.describe_group(group)}, "
        "but this result would be a mistake for them. Right and wrong add up to 1, so we subtract "
        "from 1.",
        description=wording.describe_likelihood(group),
    )


def _build_scaling_steps(
    names: Sequence[str], population_label: str, test_number: int
) -> Iterator[Step]:
    for name in names:
        previous_count = make_value_name("seen", name) + _get_tree_suffix(test_number - 1)
        yield Step(
            make_value_name("count", name) + _get_tree_suffix(test_number),
            f"{name} and tested again, per {{population_{test_number}}} {population_label}",
            multiply(previous_count, f"scale_{test_number}"),
            rule="Only those with the earlier result go on. A larger crowd keeps the counts whole.",
            reason="The earlier result already changed the mix, so the next test starts from those "
            "who got it, not from everyone. Multiplying both groups by the same number changes "
            "no share.",
            description=f"the number of the {{population_{test_number}}} {population_label} that "
            f"are {name} and go on to test {test_number}",
            quantity_type=QuantityType.COUNT,
            stage=f"scale_{test_number}",
        )


def _build_product_steps(
    names: Sequence[str], population_label: str, results: str
) -> Iterator[Step]:
    """Yield the products for the last test in `results`, and their total."""
    result, test_number = results[-1], len(results)
    priors, wording = _get_prior_names(test_number), _build_test_wording(population_label, results)
    products = [f"{make_value_name('product', name)}_{test_number}" for name in names]
    evidence_label = _describe_last_result(result)
    for name, prior, likelihood, product in zip(
        names, priors, _LIKELIHOOD_NAMES[result], products, strict=True
    ):
        yield Step(
            product,
            f"Product for {name}",
            multiply(prior, likelihood),
            question=f"Before test {test_number}, {{{prior}}} are {name}. "
            f"What share of everyone tested are {name} and {evidence_label}?",
            rule="Multiply each group's share by its chance of this result.",
            reason=wording.explain_product(name) if test_number == 1 else _RETEST_REASON,
            description=wording.describe_product(name),
        )
    yield Step(
        f"total_{test_number}",
        f"All that {evidence_label}",
        add(*products),
        question=f"Across both groups, what share {evidence_label}?",
        rule="Both groups can give this result, so add the two products.",
        reason=wording.explain_total(),
        description=wording.describe_total(),
    )


def _build_posterior_steps(
    names: Sequence[str], wording: GroupWording, test_number: int, divided_index: int
) -> Iterator[Step]:
    """Yield the posterior of group `divided_index` by division, then the other by subtraction."""
    total, posteriors = f"total_{test_number}", (f"after_{test_number}", f"clear_{test_number}")
    ordinals = _ORDINALS[test_number - 1] if test_number <= len(_ORDINALS) else ()
    aliases = ((str(test_number), *ordinals), (names[1],))
    name, posterior = names[divided_index], posteriors[divided_index]
    yield Step(
        posterior,
        f"P({name}) after test {test_number}",
        divide(f"{make_value_name('product', name)}_{test_number}", total),
        question=f"Of that {{{total}}}, what share are {name}?",
        rule="The posterior is that group's share of the total.",
        reason=wording.explain_posterior(name),
        description=wording.describe_posterior(name),
        hypothesis=name,
        aliases=aliases[divided_index],
    )
    other_index = 1 - divided_index
    yield Step(
        posteriors[other_index],
        f"P({names[other_index]}) after test {test_number}",
        subtract(1, posterior),
        question=f"If {{{posterior}}} are {name}, what share are {names[other_index]}?",
        rule="The two groups' shares add up to 1.",
        reason=COMPLEMENT_REASON,
        description=wording.describe_posterior(names[other_index]),
        hypothesis=names[other_index],
        aliases=aliases[other_index],
    )
