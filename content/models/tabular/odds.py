"""Two hypotheses, updated in odds form: prior odds times a likelihood ratio for each clue."""

import math
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import accumulate
from operator import mul

from msgspec.structs import replace

from content.chart_specs import ChartSpec, ValueBarsSpec
from content.errors import ModelInputError
from content.models.base import (
    MisconceptionValue,
    Model,
    build_unknown_override_error,
    divide_or_nan,
)
from content.models.formulas import Formula
from content.models.inputs import InputReader, InputSpec, StoryLabels, make_value_name
from content.models.question_charts import build_question_caption
from content.models.restatements import list_step_restatements
from content.models.steps import Step, StepGraph
from content.models.tabular import odds_wording
from content.models.tabular.hypotheses import (
    build_sequence_chart,
    build_update_table,
    get_asked_places,
    get_hypothesis_names,
    omit_near_values,
)
from content.models.tabular.odds_inputs import parse_odds, parse_ratios, read_prior_probability
from content.models.tabular.odds_steps import OddsShape, build_odds_alternatives, build_odds_graph
from content.models.variables import Role, TableVariable, Variable, WrongVariable
from content.number_formatting import (
    Number,
    format_number,
    format_percent,
    format_probability,
    is_close,
)
from content.tables import Table

MAX_COPY_COUNT = 10
_MAX_COMBINED_RATIO = 10**100
_SIDE_NAMES = ("prior_for", "prior_against")
_POSTERIOR_NAMES = ("posterior", "posterior_other")
_RATIO_KEY = re.compile(r"ratio(?:_(\d\d?))?")
_CERTAINTY_MESSAGE = "{} must be above 0 and below 1: no evidence moves you to or from certainty."


class OddsModel(Model):
    """Without clues, it converts between a probability and odds, or finds the ratio to a target."""

    name = "odds"
    title = "Odds and clues"
    application = (
        "A forensic scientist reports a likelihood ratio, and leaves the prior odds to the court. "
        "A doctor multiplies the odds of an illness by the ratio of each new finding."
    )
    default_skill = "clues"
    input_specs = (
        InputSpec(
            "prior",
            "How likely was the claim beforehand, as a chance or as odds?",
            "1:9",
            alternative="likelihoods",
        ),
        InputSpec(
            "ratios",
            "What is each clue's likelihood ratio?",
            "4, 0.5",
            is_list=True,
            alternative="likelihoods",
            conflicts=("likelihoods", "target"),
        ),
    )
    optional_input_specs = (
        InputSpec(
            "likelihoods",
            "How likely is the clue if the claim is true, and if it is false?",
            "80%, 10%",
            is_list=True,
            conflicts=("target",),
        ),
        InputSpec("opposite", "Was the clue absent?", "yes"),
        InputSpec("copies", "How many more reports only repeat the last clue?", "1", is_count=True),
        InputSpec("target", "What chance does the evidence bring the claim to?", "90%"),
    )

    @classmethod
    def get_default_skill(cls, inputs: Mapping[str, str]) -> str:
        return cls.default_skill if "prior" in inputs and len(inputs) > 1 else "odds"

    def read_inputs(self, reader: InputReader) -> dict[str, Number]:
        self.hypothesis_names = _get_names(self.labels)
        self._shape = OddsShape(self.hypothesis_names)
        values = self._read_clues(reader)
        # Likelihoods alone have a ratio to find.
        if "prior" in reader or "likelihoods" not in reader:
            values = self._read_prior(reader) | values
        if "target" in reader:
            values["target"] = reader.read_probability("target")
            if values["target"] in (0, 1):
                raise ModelInputError("target", _CERTAINTY_MESSAGE.format("target"))
            self._shape = self._shape._replace(has_target=True)
        if "copies" in reader:
            values["copies"] = Fraction(reader.read_count("copies"))
            if not self._shape.has_clues or values["copies"] > MAX_COPY_COUNT:
                message = f"copies needs a clue to repeat, and can be up to {MAX_COPY_COUNT}."
                raise ModelInputError("copies", message)
        return values

    def _read_prior(self, reader: InputReader) -> dict[str, Number]:
        values: dict[str, Number] = {}
        if not (sides := parse_odds(reader.read_text("prior"))):
            values["prior"] = prior = read_prior_probability(reader)
            sides = Fraction(prior.numerator), Fraction(prior.denominator - prior.numerator)
        if not all(sides):
            raise ModelInputError("prior", _CERTAINTY_MESSAGE.format("prior"))
        self._shape = self._shape._replace(prior_name="prior" if values else "prior_for")
        return values | dict(zip(_SIDE_NAMES, sides, strict=True))

    def _read_clues(self, reader: InputReader) -> dict[str, Number]:
        (is_absent,) = reader.read_flags("opposite", 1)
        if "likelihoods" in reader:
            _, second = likelihoods = reader.read_probabilities("likelihoods", 2)
            if second == 0 or (is_absent and second == 1):
                message = (
                    "One result is impossible if the claim is false, so its likelihood ratio is "
                    "infinite. Use the discrete model for that."
                )
                raise ModelInputError("likelihoods", message)
            self._shape = self._shape._replace(
                has_likelihoods=True, has_absence_ratio=second < 1, is_absent=is_absent
            )
            return dict(zip(self._shape.likelihood_names, likelihoods, strict=True))
        if is_absent:
            message = (
                "opposite needs likelihoods: a clue's ratio does not give that of its absence."
            )
            raise ModelInputError("opposite", message)
        if "ratios" not in reader:
            return {}
        ratios = parse_ratios(reader.read_text("ratios"))
        for product in filter(None, accumulate(ratios, mul)):
            if max(product, 1 / product) > _MAX_COMBINED_RATIO:
                raise ModelInputError("ratios", "Together, ratios must be from 1e-100 to 1e100.")
        self._shape = self._shape._replace(clue_count=len(ratios))
        return {"ratio_1": ratios[0], **dict(zip(self._shape.ratio_names, ratios, strict=True))}

    def build_step_graph(self) -> StepGraph:
        return build_odds_graph(self._shape)

    def list_alternative_steps(self) -> Sequence[Step]:
        return build_odds_alternatives(self._shape)

    def get_result_names(self) -> tuple[str, ...]:
        shape = self._shape
        if shape.has_update:
            return "posterior", "posterior_odds"
        if shape.has_target:
            return ("needed_ratio",)
        if shape.has_likelihoods:
            names = ("ratio", "absence_ratio") if shape.has_absence_ratio else ("ratio",)
            return names[::-1] if shape.is_absent else names
        return ("prior_odds",) if shape.prior_name == "prior" else ("prior", "prior_odds")

    def get_variable(self, role: Role) -> Variable:
        if role not in (Role.PRIOR, Role.POSTERIOR):
            return super().get_variable(role)
        if not self._shape.prior_name:
            raise ModelInputError("prior", "That question needs prior. Without it, ask for ratio.")
        if role is Role.PRIOR or not self._shape.has_update:
            names, odds_name, factor_name = ("prior", "prior_other"), "prior_odds", ""
        else:
            names, odds_name, factor_name = (
                _POSTERIOR_NAMES,
                "posterior_odds",
                self._shape.factor_name,
            )
        return TableVariable(
            self.hypothesis_names, names, odds_name=odds_name, factor_name=factor_name
        )

    def enumerate_wrong_variables(self, role: Role) -> Iterator[WrongVariable]:
        if role is not Role.POSTERIOR or not self._shape.has_update:
            return
        factor_name, values = self._shape.factor_name, self.float_values
        yield WrongVariable("prior-only", {"posterior_odds": values["prior_odds"]})
        yield WrongVariable("prior-ignored", {"prior_odds": 1.0})
        product = values["prior"] * values[factor_name]
        yield WrongVariable(
            "ratio-times-probability",
            {"posterior_odds": product, "posterior": product, "posterior_other": 1 - product},
        )
        for misconception, factor in self._enumerate_wrong_factors(factor_name):
            yield WrongVariable(misconception, {factor_name: factor})

    def _enumerate_wrong_factors(self, name: str) -> Iterator[MisconceptionValue]:
        """Yield the likelihood ratio `name` under each misconception that an update carries on."""
        values, shape = self.float_values, self._shape
        ratios = [values[each] for each in shape.ratio_names] or [values[name]]
        if copy_count := values.get("copies"):
            yield (
                "evidence-counted-twice",
                math.prod([values[name], *ratios[-1:] * int(copy_count)]),
            )
        if len(ratios) > 1:
            yield "ratios-added", sum(ratios)
            yield "last-result-only", ratios[-1]
            if max(ratios) > 1:
                yield "counter-evidence-dropped", math.prod(max(ratio, 1) for ratio in ratios)
        if name == "absence_ratio":
            yield "reciprocal-for-absence", divide_or_nan(1, values["ratio"])
            yield "wrong-evidence", values["ratio"]
        elif shape.has_absence_ratio:
            first, second = (values[each] for each in shape.likelihood_names)
            yield "specificity-as-false-alarm", divide_or_nan(first, 1 - second)

    def enumerate_misconceptions(self, name: str) -> Iterator[MisconceptionValue]:
        values = self.float_values
        value = values[name]
        if name.startswith("posterior"):
            for misconception, substitutions, _ in self.enumerate_wrong_variables(Role.POSTERIOR):
                yield misconception, self.evaluate_with_substitutions(name, substitutions)
        if name.endswith("_odds"):
            yield "share-for-odds", value / (1 + value)
        elif name in ("ratio", "absence_ratio"):
            yield from self._enumerate_ratio_errors(name)
        elif name == "needed_ratio":
            yield "probabilities-divided", values["target"] / values["prior"]
            yield "prior-ignored", values["target_odds"]
            yield "posterior-odds-as-factor", values["target_odds"]
        else:
            yield "complement", 1 - value
            yield "odds", divide_or_nan(value, 1 - value)
        if name.endswith(("_odds", "ratio")):
            yield "odds-inverted", divide_or_nan(1, value)
        if name == "posterior_odds":
            yield "ratio-added-to-odds", values["prior_odds"] + values[self._shape.factor_name]
        if name == "posterior":
            places = get_asked_places(self._asked_values, name)
            yield from omit_near_values(self._enumerate_rare_errors(), value, places)

    def _enumerate_ratio_errors(self, name: str) -> Iterator[MisconceptionValue]:
        wrong_factors = list(self._enumerate_wrong_factors(name))
        yield from wrong_factors
        if self._shape.has_likelihoods:
            first, second = self._get_observed_likelihoods(is_absent=name == "absence_ratio")
            yield "likelihoods-subtracted", first - second
            yield "rival-left-out", first
            share = divide_or_nan(first, first + second)
            if not any(is_close(share, factor) for _, factor in wrong_factors):
                yield "share-for-odds", share

    def _enumerate_rare_errors(self) -> Iterator[MisconceptionValue]:
        """Yield wrong posteriors that are not worth making a variant unusable for."""
        values, shape = self.float_values, self._shape
        odds, factor = values["prior_odds"], values[shape.factor_name]
        for misconception, substitutions in (
            ("share-for-odds", {"prior_odds": values["prior"]}),
            ("priors-swapped", {"prior_odds": 1 / odds}),
            ("odds-inverted", {shape.factor_name: divide_or_nan(1, factor)}),
        ):
            yield misconception, self.evaluate_with_substitutions("posterior", substitutions)
        if shape.has_likelihoods:
            first, second = self._get_observed_likelihoods(is_absent=shape.is_absent)
            yield "false-alarm-complement", 1 - second
            yield "likelihood-only", first
            yield "not-rescaled", values["prior"] * first
        elif shape.clue_count == 1 and factor > 1:
            yield "false-alarm-complement", 1 - 1 / factor

    def _get_observed_likelihoods(self, *, is_absent: bool) -> list[float]:
        likelihoods = (self.input_values[name] for name in self._shape.likelihood_names)
        return [float(1 - likelihood if is_absent else likelihood) for likelihood in likelihoods]

    def to_json(self) -> dict[str, object]:
        values, shape = self.float_values, self._shape
        result: dict[str, object] = {"names": self.hypothesis_names}
        for column in ("prior", "posterior"):
            if column in values:
                result[column] = [values[column], values[f"{column}_other"]]
        if shape.clue_count:
            result["ratios"] = [values[name] for name in shape.ratio_names]
        return result | {name: values[name] for name in values if name.endswith(("_odds", "ratio"))}

    def build_result_table(self) -> Table:
        stages, names = list(self._list_stages().values()), self.hypothesis_names
        if len(stages) > 1:
            return build_update_table(names, stages[0], stages[-1])
        if stages:
            return [("", "Chance"), *zip(names, map(format_probability, stages[0]), strict=True)]
        likelihoods = (self.input_values[name] for name in self._shape.likelihood_names)
        rows = zip(names, likelihoods, strict=True)
        return [
            ("", "Clue", "No clue"),
            *(
                (name, format_probability(each), format_probability(1 - each))
                for name, each in rows
            ),
        ]

    def _list_stages(self) -> dict[str, tuple[Number, Number]]:
        """Return the two probabilities at the start and after each clue, if there is a prior."""
        shape, values = self._shape, self.values
        if not shape.prior_name:
            return {}
        factor_names = shape.ratio_names or ([shape.factor_name] if shape.has_clues else [])
        factors = [
            values[name] for name in (["needed_ratio"] if shape.has_target else factor_names)
        ]
        labels = [f"Odds × {format_number(factor, 3)}" for factor in factors]
        if len(labels) > 1:
            labels = [f"Clue {number}: {label.lower()}" for number, label in enumerate(labels, 1)]
        stages = zip(
            ("Start", *labels), accumulate(factors, mul, initial=values["prior_odds"]), strict=True
        )
        return {label: (odds / (1 + odds), 1 / (1 + odds)) for label, odds in stages}

    def build_chart(self, name: str) -> ChartSpec:
        is_about_clue = self._shape.has_likelihoods and name.endswith("ratio")
        if not is_about_clue and len(stages := self._list_stages()) > 1:
            return build_sequence_chart(self.hypothesis_names, stages, int(name.endswith("_other")))
        return self._build_input_bars(name)

    def build_question_chart(self, name: str, hidden_names: Collection[str]) -> ChartSpec | None:
        bars = self._build_input_bars(name)
        return replace(bars, caption=f"{bars.caption} {build_question_caption(self, name)}")

    def _build_input_bars(self, name: str) -> ValueBarsSpec:
        """Return the two given numbers whose ratio leads to the value `name`."""
        shape = self._shape
        if shape.has_likelihoods and (name.endswith("ratio") or not shape.prior_name):
            values = [self.input_values[each] for each in shape.likelihood_names]
            title, caption = "Chance of the clue", "The likelihood ratio compares two chances."
            if name == "absence_ratio":
                values, title = [1 - value for value in values], "Chance of no clue"
            texts = map(format_percent, values)
        else:
            caption = "Odds compare one bar with the other. A probability compares it with both."
            title = "At the start" if shape.has_clues or shape.has_target else "For and against"
            if shape.prior_name == "prior":
                values = [self.input_values["prior"], 1 - self.input_values["prior"]]
                texts = map(format_percent, values)
            else:
                values = [self.input_values[each] for each in _SIDE_NAMES]
                texts = map(format_number, values)
        lengths = tuple(map(float, values))
        return ValueBarsSpec(self.hypothesis_names, lengths, tuple(texts), caption, 0, title)

    def get_term_descriptions(self) -> dict[str, str]:
        claim, rival = self.hypothesis_names
        terms = {
            "hypothesis": f"one of these: {claim}, {rival}",
            "odds": f"the chance of “{claim}” divided by the chance of “{rival}”",
            "likelihood ratio": f"how many times as often the evidence appears with “{claim}” as "
            f"with “{rival}”",
        }
        if self._shape.has_update:
            terms["prior"] = f"the chance of “{claim}” before the evidence: {{prior:%}}"
            terms["posterior"] = f"the chance of “{claim}” once the evidence is in"
        if self._shape.clue_count > 1:
            terms["independent"] = (
                "whether or not the claim is true, one clue tells you nothing about another"
            )
        return terms

    def describe_method(self) -> str:
        shape = self._shape
        if shape.has_target:
            return "Write both chances as odds. Then see what the odds were multiplied by."
        if not shape.has_clues:
            return (
                "Odds compare the side for with the side against. A probability compares the side "
                "for with both sides together."
            )
        if not shape.has_update:
            return "Find the chance of what was seen under each side. Divide one by the other."
        method = (
            "Write the prior as odds, and multiply by each clue's likelihood ratio. Then turn the "
            "odds back into a chance."
        )
        if self.input_values.get("copies"):
            return f"{method} A copy of a clue adds nothing, so count that clue once."
        return method

    def describe_inputs(self) -> dict[str, str]:
        (claim, rival), shape = self.hypothesis_names, self._shape
        descriptions = {
            "prior": f"the chance of “{claim}” at the start",
            "prior_for": f"the side of the starting odds that is for “{claim}”",
            "prior_against": f"the side of the starting odds that is against “{claim}”",
            "ratio": "the clue's likelihood ratio",
            "target": f"the chance of “{claim}” after the evidence",
            "copies": "the number of reports that only repeat a clue",
        }
        for name, hypothesis in zip(shape.likelihood_names, (claim, rival), strict=True):
            descriptions[name] = f"the chance of the clue with “{hypothesis}”"
        for number in range(1, shape.clue_count + 1):
            clue = f"clue {number}" if shape.clue_count > 1 else "the evidence"
            descriptions[f"ratio_{number}"] = f"the likelihood ratio of {clue}"
        return {name: text for name, text in descriptions.items() if name in self.input_values}

    def list_formulas(self, name: str) -> tuple[Formula, ...]:
        if name == "ratio" and self._shape.clue_count:
            return (odds_wording.COMBINED_RATIO,)
        if name == "prior_odds" and self._shape.prior_name == "prior_for":
            return (odds_wording.SIDES_TO_ODDS,)
        return odds_wording.FORMULAS_BY_STEP[name]

    def list_restatements(self, name: str) -> tuple[str, ...]:
        if name == "ratio" and self._shape.clue_count:
            return odds_wording.COMBINED_RATIO_RESTATEMENTS
        return odds_wording.RESTATEMENTS_BY_STEP.get(name) or list_step_restatements(self, name)

    def is_probability_input(self, name: str) -> bool:
        return name in ("prior", "target") or name.startswith("likelihood_")

    def list_identifying_inputs(self) -> list[Number]:
        given = self.get_given_values()
        prior = [self.values["prior"]] if self._shape.prior_name else []
        return prior + [given[name] for name in given if not name.startswith("prior")]

    def get_given_values(self) -> dict[str, Number]:
        shape = self._shape
        names = [*shape.ratio_names, *shape.likelihood_names, "target"]
        names[:0] = _SIDE_NAMES if shape.prior_name == "prior_for" else ["prior"]
        return {name: self.input_values[name] for name in names if name in self.input_values}

    def _serialize_given_values(self, values: Mapping[str, Fraction]) -> dict[str, str]:
        overrides = {name: str(Fraction(value)) for name, value in values.items()}
        return self.apply_overrides(self.inputs, overrides, self.hypothesis_names)

    @classmethod
    def get_input_spec(cls, key: str) -> InputSpec:
        if key in _SIDE_NAMES or key.startswith("likelihood_") or _RATIO_KEY.fullmatch(key):
            return InputSpec(key, is_list_entry=True)
        return super().get_input_spec(key)

    @classmethod
    def apply_overrides(
        cls, inputs: Mapping[str, str], overrides: Mapping[str, str], names: Sequence[str]
    ) -> dict[str, str]:
        result = dict(inputs)
        # A whole list is replaced before any of its entries.
        for key, value in sorted(overrides.items(), key=lambda pair: pair[0] not in inputs):
            if key in inputs:
                result[key] = value
                continue
            lists = _list_entries(result, _get_names(StoryLabels(tuple(names))))
            key = "ratio_1" if key == "ratio" and len(lists.get("ratios", ())) == 1 else key
            list_key = next((each for each in lists if key in lists[each]), None)
            if list_key is None:
                entry_keys = [entry_key for entries in lists.values() for entry_key in entries]
                raise build_unknown_override_error(key, [*inputs, *entry_keys])
            separator = ":" if list_key == "prior" else ","
            result[list_key] = separator.join((lists[list_key] | {key: value}).values())
        return result


def _get_names(labels: StoryLabels) -> tuple[str, ...]:
    """Return the claim and its rival. A lone name is the claim."""
    if len(labels.names) == 1:
        labels = replace(labels, names=(labels.names[0], f"not {labels.names[0]}"))
    return get_hypothesis_names(labels, 2)


def _list_entries(inputs: Mapping[str, str], names: Sequence[str]) -> dict[str, dict[str, str]]:
    """Return, for each input that has several numbers, the text of each by its value's name."""
    lists = {}
    if sides := parse_odds(inputs.get("prior", "")):
        lists["prior"] = dict(zip(_SIDE_NAMES, map(str, sides), strict=True))
    if "ratios" in inputs:
        ratios = enumerate(parse_ratios(inputs["ratios"]), 1)
        lists["ratios"] = {f"ratio_{number}": str(ratio) for number, ratio in ratios}
    if "likelihoods" in inputs:
        reader = InputReader(inputs, inputs.keys())
        pairs = zip(names, reader.read_probabilities("likelihoods", 2), strict=True)
        lists["likelihoods"] = {make_value_name("likelihood", n): str(each) for n, each in pairs}
    return lists
