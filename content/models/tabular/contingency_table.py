"""A two-by-two table of counts, in which the prior, the posterior and each rate is a proportion."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from content.chart_specs import ChartSpec, FrequencyTreeSpec, TreeBranch, TreeLevel
from content.errors import ModelInputError
from content.expressions import add, divide
from content.models.base import MisconceptionValue, Model, divide_or_nan
from content.models.formulas import Formula
from content.models.inputs import InputReader, InputSpec, StoryLabels, parse_inputs
from content.models.question_charts import build_question_caption, hide_tree_levels, is_power_of_ten
from content.models.restatements import list_step_restatements
from content.models.steps import Step, StepGraph
from content.models.tabular.group_wording import negate_phrase
from content.models.tabular.hypotheses import (
    DEFAULT_GROUP_NAMES,
    build_update_table,
    compute_posterior,
    enumerate_update_misconceptions,
    enumerate_wrong_posteriors,
    get_asked_places,
    get_hypothesis_names,
    omit_near_values,
)
from content.models.tabular.natural_frequencies import build_tree_chart
from content.models.variables import Role, TableVariable, Variable, WrongVariable
from content.number_formatting import Number
from content.quantity_types import QuantityType
from content.tables import Table, build_count_table


class _Proportion(NamedTuple):
    """A proportion, as the names of cells or margins."""

    numerator: str
    denominator: str
    confused_denominator: str  # the margin that learners most often divide by instead
    aliases: tuple[str, ...] = ()


_CELLS = ("true_positives", "false_negatives", "false_positives", "true_negatives")
_CELLS_BY_MARGIN = frozendict(
    has=_CELLS[:2], lacks=_CELLS[2:], positives=_CELLS[::2], negatives=_CELLS[1::2], everyone=_CELLS
)
_PROPORTIONS = frozendict(
    prior=_Proportion("has", "everyone", "lacks", ("prevalence",)),
    posterior=_Proportion("true_positives", "positives", "has", ("ppv",)),
    posterior_if_negative=_Proportion("false_negatives", "negatives", "has"),
    sensitivity=_Proportion("true_positives", "has", "positives"),
    specificity=_Proportion("true_negatives", "lacks", "negatives"),
    false_alarm=_Proportion("false_positives", "lacks", "positives"),
    other_prior=_Proportion("lacks", "everyone", "has"),
    other_posterior=_Proportion("false_positives", "positives", "lacks"),
)
_PRIOR_NAMES = ("prior", "other_prior")
_LIKELIHOOD_NAMES = ("sensitivity", "false_alarm")
_POSTERIOR_NAMES = ("posterior", "other_posterior")
# Variants are chosen to keep these away from the answer. Any other is omitted where it is near.
_MAIN_MISCONCEPTIONS = frozenset(
    {
        "complement",
        "evidence-only",
        "odds",
        "only-the-flagged",
        "out-of-everyone",
        "prior-only",
        "wrong-group",
    }
)
# The ids that two misconceptions about Bayes' rule have when the numbers are a table's counts.
_TABLE_MISCONCEPTIONS = frozendict(
    {"likelihood-only": "wrong-group", "not-rescaled": "out-of-everyone"}
)


class ContingencyTableModel(Model):
    """Reads conditional proportions from a table, which a lesson may count from a dataset."""

    name = "counts"
    title = "A table of counts"
    default_skill = "counts"
    application = (
        "This is how a new medical test is judged: try it on people whose true state is known, "
        "and count. Spam filters and weather warnings are scored with the same table."
    )
    input_specs = (
        InputSpec(
            "counts",
            "Give four counts: true positives, false negatives, false positives, true negatives.",
            "42, 5, 24, 341",
            is_list=True,
            is_count=True,
        ),
    )
    # A lesson may name the cells, to vary each one. `group` is the index of the dataset filter
    # that produced the counts.
    optional_input_specs = (*map(InputSpec, _CELLS), InputSpec("group"))

    @staticmethod
    def build_dataset_inputs(counts: Sequence[int], group_index: int) -> dict[str, str]:
        """Return the inputs for `counts`, which lists the four cells row by row."""
        return {"counts": ",".join(map(str, counts)), "group": str(group_index)}

    @staticmethod
    def get_group_index(inputs: str) -> int:
        """Return the `group_index` that was passed to `build_dataset_inputs`."""
        return int(parse_inputs(inputs)["group"])

    @staticmethod
    def get_row_labels(labels: StoryLabels) -> tuple[str, ...]:
        return get_hypothesis_names(labels, 2, DEFAULT_GROUP_NAMES)

    @staticmethod
    def get_column_labels(labels: StoryLabels) -> tuple[str, ...]:
        return labels.columns or ("Test +", "Test −")

    def read_inputs(self, reader: InputReader) -> dict[str, Number]:
        self.hypothesis_names = self._names = self.get_row_labels(self.labels)
        self._population_label = self.labels.things or "people"
        self._evidence_label = self.labels.evidence or "test positive"
        if not any(cell in reader for cell in _CELLS):
            self._counts = reader.read_counts("counts")
        elif "counts" in reader:
            message = "Give either counts or the four cells by name, not both."
            raise ModelInputError("counts", message)
        else:
            self._counts = tuple(map(reader.read_count, _CELLS))
        if len(self._counts) != len(_CELLS):
            raise ModelInputError("counts", self.input_specs[0].question)
        if len(self.labels.columns) not in (0, 2):
            message = "columns needs 2 headings: the evidence, and its absence."
            raise ModelInputError("columns", message)
        values: dict[str, Number] = dict(zip(_CELLS, map(Fraction, self._counts), strict=True))
        if not all(any(values[cell] for cell in cells) for cells in _CELLS_BY_MARGIN.values()):
            message = "A row or column of the table is empty, so it has no shares."
            raise ModelInputError("counts", message)
        return values

    def build_step_graph(self) -> StepGraph:
        return _build_step_graph(self._names, self._population_label, self._evidence_label)

    def enumerate_misconceptions(self, name: str) -> Iterator[MisconceptionValue]:
        if name not in _PROPORTIONS:
            return
        values, proportion = self.float_values, _PROPORTIONS[name]
        numerator, denominator = values[proportion.numerator], values[proportion.denominator]
        places = get_asked_places(self._asked_values, name)
        if name.startswith("posterior"):
            wrong_values = self._list_posterior_misconceptions(proportion.denominator, places)
        else:
            wrong_values = [
                ("complement", 1 - numerator / denominator),
                ("upside-down", divide_or_nan(denominator, numerator)),
            ]
            if name == "prior":
                wrong_values += [
                    ("evidence-only", values["positives"] / denominator),
                    ("only-the-flagged", values["true_positives"] / denominator),
                ]
            elif name not in _PRIOR_NAMES:
                wrong_values += [
                    ("odds", divide_or_nan(numerator, denominator - numerator)),
                    ("wrong-group", numerator / values[proportion.confused_denominator]),
                    ("out-of-everyone", numerator / values["everyone"]),
                ]
        yield from (entry for entry in wrong_values if entry[0] in _MAIN_MISCONCEPTIONS)
        others = (entry for entry in wrong_values if entry[0] not in _MAIN_MISCONCEPTIONS)
        yield from omit_near_values(others, values[name], places)

    def _list_posterior_misconceptions(self, column: str, places: int) -> list[MisconceptionValue]:
        """Return wrong values for the first row's share of the margin `column`."""
        values, rows = self.float_values, ("has", "lacks")
        priors = [values[row] / values["everyone"] for row in rows]
        cells = zip(rows, _CELLS_BY_MARGIN[column], strict=True)
        likelihoods = [values[cell] / values[row] for row, cell in cells]
        wrong_values = enumerate_update_misconceptions(priors, likelihoods, 0, places)
        return [
            *((_TABLE_MISCONCEPTIONS.get(name, name), value) for name, value in wrong_values),
            ("wrong-evidence", compute_posterior(priors, [1 - each for each in likelihoods], 0)),
        ]

    def get_variable(self, role: Role) -> Variable:
        if role is Role.PRIOR:
            return TableVariable(self._names, _PRIOR_NAMES)
        if role is Role.POSTERIOR:
            return TableVariable(self._names, _POSTERIOR_NAMES, likelihoods=_LIKELIHOOD_NAMES)
        return super().get_variable(role)

    def enumerate_wrong_variables(self, role: Role) -> Iterator[WrongVariable]:
        if role is not Role.POSTERIOR:
            return
        priors = [self.float_values[name] for name in _PRIOR_NAMES]
        likelihoods = [self.float_values[name] for name in _LIKELIHOOD_NAMES]
        for misconception, posteriors in enumerate_wrong_posteriors(priors, likelihoods):
            yield WrongVariable(
                _TABLE_MISCONCEPTIONS.get(misconception, misconception),
                dict(zip(_POSTERIOR_NAMES, posteriors, strict=True)),
            )

    def get_result_names(self) -> tuple[str, ...]:
        return "prior", "posterior", "sensitivity", "specificity"

    def to_json(self) -> dict[str, object]:
        posterior = self.float_values["posterior"]
        names = (name for name in _PROPORTIONS if not name.startswith("other_"))
        proportions = {name: self.float_values[name] for name in names}
        return proportions | {"posterior": [posterior, 1 - posterior]}

    def build_input_table(self) -> Table:
        rows = self._counts[:2], self._counts[2:]
        return build_count_table(self._names, self.get_column_labels(self.labels), rows)

    def build_result_table(self) -> Table:
        prior, posterior = self.values["prior"], self.values["posterior"]
        return build_update_table(self._names, (prior, 1 - prior), (posterior, 1 - posterior))

    def build_chart(self, name: str) -> ChartSpec:
        return self._build_tree("positives")

    def build_question_chart(self, name: str, hidden_names: Collection[str]) -> ChartSpec:
        levels = {self._find_tree_level(hidden_name) for hidden_name in (name, *hidden_names)}
        is_about_negatives = name.startswith(("negatives", "posterior_if_negative", "specificity"))
        return hide_tree_levels(
            self._build_tree("negatives" if is_about_negatives else "positives"),
            sorted(levels - {TreeLevel.RESULT}),
            build_question_caption(self, name),
        )

    def _build_tree(self, column: str) -> FrequencyTreeSpec:
        """Return the tree whose evidence is the margin `column`."""
        rows = zip(self._names, ("has", "lacks"), _CELLS_BY_MARGIN[column], strict=True)
        first, second = (
            TreeBranch(name, int(self.values[row]), int(self.values[cell]))
            for name, row, cell in rows
        )
        evidence_label = _build_margin_phrases(self._names, self._evidence_label)[column]
        return build_tree_chart(self._population_label, evidence_label, first, second)

    def _find_tree_level(self, name: str) -> TreeLevel:
        """Return the level of the tree whose counts show the digits of the value `name`."""
        if proportion := _PROPORTIONS.get(name.removesuffix("_count")):
            if name in _PROPORTIONS and not is_power_of_ten(
                int(self.values[proportion.denominator])
            ):
                return TreeLevel.RESULT
            name = proportion.numerator
        if name == "everyone":
            return TreeLevel.POPULATION
        if name in ("has", "lacks"):
            return TreeLevel.GROUPS
        return TreeLevel.LEAVES if name in _CELLS else TreeLevel.RESULT

    def get_term_descriptions(self) -> dict[str, str]:
        first, second = self._names
        evidence = self._evidence_label
        sensitivity = f"among those that are {first}, the share that {evidence}"
        cells = self.describe_inputs()
        return {
            "hypothesis": f"{first} or {second}",
            "evidence": f"being one of the {self._population_label} that {evidence}",
            "conditional probability": "a share of one row or one column of the table, such as "
            f"{self.describe_value('posterior')}",
            "complement": f"the shares that are {first} and that are {second} add up to 1",
            "odds": f"{{true_positives}} {first} to {{false_positives}} {second}, among those that "
            f"{evidence}",
            "likelihood ratio": f"{sensitivity}, divided by the same for those that are {second}",
            "false alarm": f"{cells['false_positives']}: {{false_positives}}",
            "false negative": f"{cells['false_negatives']}: {{false_negatives}}",
            "prior": f"the share of all the {self._population_label} that are {first}",
            "posterior": f"among those that {evidence}, the share that are {first}",
            "likelihood": sensitivity,
            "sensitivity": sensitivity,
            "specificity": f"among those that are {second}, the share that "
            f"{negate_phrase(evidence)}",
        }

    def describe_method(self) -> str:
        return "Every share is one count divided by another. First ask: out of which group?"

    def describe_inputs(self) -> dict[str, str]:
        phrases = _build_margin_phrases(self._names, self._evidence_label)
        population = self._population_label
        cells = product(("has", "lacks"), ("positives", "negatives"))
        return {
            cell: f"the number of {population} that {phrases[row]} and {phrases[column]}"
            for cell, (row, column) in zip(_CELLS, cells, strict=True)
        }

    def list_formulas(self, name: str) -> tuple[Formula, ...]:
        if name in _CELLS_BY_MARGIN:
            cells = dict(zip("abcd", _CELLS_BY_MARGIN[name], strict=False))
            legend = [
                (symbol, f"{self.describe_value(cell)}: {{{cell}}}")
                for symbol, cell in cells.items()
            ]
            return (Formula(f"group = {' + '.join(cells)}", tuple(legend)),)
        name = name.removesuffix("_count")
        legend = [
            ("share", self.describe_value(name)),
            ("part", self.describe_value(f"{name}_count")),
            ("group", self.describe_value(_PROPORTIONS[name].denominator)),
        ]
        return (Formula("share = part ÷ group", tuple(legend)),)

    def list_restatements(self, name: str) -> tuple[str, ...]:
        if name not in _PROPORTIONS:
            return list_step_restatements(self, name)
        phrases = _build_margin_phrases(self._names, self._evidence_label)
        denominator, phrase = _PROPORTIONS[name].denominator, phrases[_get_selecting_margin(name)]
        group = _describe_margin(denominator, self._population_label, phrases)
        cover = (
            "Use the whole table" if denominator == "everyone" else "Cover the rest of the table"
        )
        return (
            f"Count {group}. How many of them {phrase}? Give it as “… out of …”.",
            f"{cover}, and look at {group}. What share of them {phrase}?",
            f"Write each of {group} on a slip of paper, and put the slips in a hat. Draw one. "
            f"How likely is it to be one of those that {phrase}?",
        )


def _build_margin_phrases(names: Sequence[str], evidence_label: str) -> dict[str, str]:
    """Return, for each margin, a verb phrase that completes "How many …?"."""
    return {
        "has": f"are {names[0]}",
        "lacks": f"are {names[1]}",
        "positives": evidence_label,
        "negatives": negate_phrase(evidence_label),
        "everyone": "are there in all",
    }


def _describe_margin(margin: str, population_label: str, phrases: Mapping[str, str]) -> str:
    if margin == "everyone":
        return f"all the {population_label}"
    return f"the {population_label} that {phrases[margin]}"


def _get_selecting_margin(name: str) -> str:
    """Return the margin that selects the numerator of proportion `name` from its denominator."""
    numerator, denominator, *_ = _PROPORTIONS[name]
    return next(
        margin
        for margin, cells in _CELLS_BY_MARGIN.items()
        if margin == numerator or (numerator in cells and margin != denominator)
    )


@lru_cache(maxsize=256)
def _build_step_graph(
    names: tuple[str, ...], population_label: str, evidence_label: str
) -> StepGraph:
    phrases = _build_margin_phrases(names, evidence_label)
    steps = [
        _build_margin_step(margin, population_label, phrase) for margin, phrase in phrases.items()
    ]
    for name in _PROPORTIONS:
        steps += _build_proportion_steps(name, population_label, phrases, names[0])
    return StepGraph(steps)


def _build_margin_step(margin: str, population_label: str, phrase: str) -> Step:
    if margin == "everyone":
        label, rule = f"All {population_label}", "Add up the whole table."
        description = f"the number of {population_label} in the whole table"
        reason = (
            "You know nothing yet that narrows things down, so the share is out of everyone. "
            "Each one is in exactly one cell, so we add all four."
        )
    else:
        label, rule = f"All that {phrase}", f"Find how many {population_label} {phrase}."
        description = f"the number of {population_label} that {phrase}"
        reason = (
            f"The question is only about the {population_label} that {phrase}, so the share is out "
            "of them. They are split over two cells of the table, so we add both."
        )
    return Step(
        margin,
        label,
        add(*_CELLS_BY_MARGIN[margin]),
        question=f"First the group to divide by. How many {population_label} {phrase}?",
        rule=rule,
        reason=reason,
        description=description,
        quantity_type=QuantityType.COUNT,
    )


def _build_proportion_steps(
    name: str, population_label: str, phrases: Mapping[str, str], hypothesis: str
) -> Iterator[Step]:
    numerator, denominator, _, aliases = _PROPORTIONS[name]
    phrase = phrases[_get_selecting_margin(name)]
    group = _describe_margin(denominator, population_label, phrases)
    yield Step(
        f"{name}_count",
        f"Of those, how many {phrase}",
        add(*_CELLS_BY_MARGIN.get(numerator, (numerator,))),
        question=f"Of those {{{denominator}}}, how many {phrase}?",
        rule=f"Within that group, count those that {phrase}.",
        reason="The top of a share has to be a part of its bottom. "
        f"So we count only among {group}.",
        description=f"the number that {phrase}, among {group}",
        quantity_type=QuantityType.COUNT,
    )
    yield Step(
        name,
        name.replace("_", " "),
        divide(f"{name}_count", denominator),
        question=f"So what share of the {{{denominator}}} {phrase}?",
        rule="Divide the count by the size of its group.",
        reason="A count means little until you know what it is out of. "
        f"We divide by {group}, because the question is about them.",
        description=f"the share that {phrase}, among {group}",
        hypothesis=hypothesis if _get_selecting_margin(name) == "has" else "",
        aliases=(name, *aliases),
    )
