"""The Bayes table: a prior, a likelihood, a product and a posterior for each hypothesis."""

from abc import abstractmethod
from collections.abc import Collection, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import chain
from string import digits

from content.chart_specs import BarChartSpec, ChartSpec
from content.errors import ModelInputError
from content.expressions import add, divide, multiply, subtract, to_expression
from content.models.alternative_steps import build_table_alternatives
from content.models.base import MisconceptionValue, Model, build_unknown_override_error
from content.models.formulas import Formula
from content.models.inputs import InputSpec, make_slug, make_value_name
from content.models.lesson_inputs import parse_decimal
from content.models.question_charts import build_likelihood_chart
from content.models.restatements import list_step_restatements
from content.models.steps import Step
from content.models.tabular.group_wording import (
    GroupValues,
    GroupWording,
    build_bayes_formulas,
    describe_group_terms,
)
from content.models.tabular.hypotheses import (
    build_bar_chart,
    build_prior_chart,
    build_prior_table,
    build_update_table,
    enumerate_update_misconceptions,
    enumerate_wrong_posteriors,
    get_asked_places,
    get_hypothesis_names,
)
from content.models.tabular.pictures import build_group_pictures
from content.models.variables import MixtureVariable, Role, TableVariable, Variable, WrongVariable
from content.number_formatting import Number
from content.quantity_types import QuantityType
from content.tables import Table

# A lesson's `vary` can name one entry of a list: `rate_poor` is the entry of `rates` for "poor".
_COLUMNS_BY_KEY = frozendict(
    priors="prior",
    weights="weight",
    likelihoods="likelihood",
    densities="likelihood",
    rates="rate",
    values="value",
    next="next",
)


class BayesTableModel(Model):
    """A model whose values are the cells of a Bayes table, named as in `posterior_poor`."""

    default_skill = "many-way"
    probability_prefixes = ("prior", "likelihood", "rate", "next_")

    wording: GroupWording  # set by `read_inputs`
    has_data = True  # if not, the posteriors copy the priors, and there are no other columns
    value_column = ""  # the column of the number that each hypothesis stands for, if there is one
    value_type = QuantityType.REAL
    unknown_description = "the unknown"

    @abstractmethod
    def enumerate_wrong_likelihoods(self, index: int) -> Iterator[tuple[str, list[float]]]:
        """Yield the likelihood column under each misconception, when row `index` is asked for."""

    def set_hypothesis_names(self, count: int) -> None:
        self.hypothesis_names = get_hypothesis_names(self.labels, count)
        self.prior_names = tuple(self.get_cell_names("prior"))

    def get_cell_names(self, column: str) -> list[str]:
        return [make_value_name(column, name) for name in self.hypothesis_names]

    def get_column(self, column: str) -> list[Number]:
        return [self.values[name] for name in self.get_cell_names(column)]

    def get_float_column(self, column: str) -> list[float]:
        return [self.float_values[name] for name in self.get_cell_names(column)]

    def build_cells[T](self, column: str, values: Sequence[T]) -> dict[str, T]:
        return dict(zip(self.get_cell_names(column), values, strict=True))

    def build_column_template(self, column: str, format_spec: str = "") -> str:
        """Return a template that lists each hypothesis with its cell in `column`."""
        cells = zip(self.hypothesis_names, self.get_cell_names(column), strict=True)
        return ", ".join(f"{name} {{{cell}{format_spec}}}" for name, cell in cells)

    def enumerate_misconceptions(self, name: str) -> Iterator[MisconceptionValue]:
        if not self.has_data:
            return
        priors, likelihoods = self.get_float_column("prior"), self.get_float_column("likelihood")
        column = name.partition("_")[0]
        if name == "total":
            yield "unweighted-total", sum(likelihoods)
        if column not in ("likelihood", "product", "posterior"):
            return
        index = self.get_cell_names(column).index(name)
        if column == "product":
            yield "added", priors[index] + likelihoods[index]
            return
        if column == "posterior":
            places = get_asked_places(self._asked_values, name)
            yield from enumerate_update_misconceptions(priors, likelihoods, index, places)
        for misconception, wrong_likelihoods in self.enumerate_wrong_likelihoods(index):
            substitutions = self.build_cells("likelihood", wrong_likelihoods)
            yield misconception, self.evaluate_with_substitutions(name, substitutions)

    def get_variable(self, role: Role) -> Variable:
        if role in (Role.POSTERIOR, Role.PRIOR):
            return self.build_table_variable(role)
        weights = self.build_table_variable(Role.POSTERIOR if role is Role.NEXT else Role.PRIOR)
        return self.build_prediction(weights) or super().get_variable(role)

    def build_table_variable(self, role: Role) -> TableVariable:
        """Return the hypotheses before the data if `role` is PRIOR, and otherwise after them."""
        is_prior = role is Role.PRIOR or not self.has_data
        return TableVariable(
            self.hypothesis_names,
            tuple(self.get_cell_names("prior" if is_prior else "posterior")),
            values=tuple(self.get_cell_names(self.value_column)) if self.value_column else (),
            likelihoods=() if is_prior else tuple(self.get_cell_names("likelihood")),
            description=self.labels.unknown or self.unknown_description,
            quantity_type=self.value_type,
        )

    def build_prediction(self, weights: TableVariable) -> MixtureVariable | None:
        """Return the future observation, averaged over `weights`, if this model has one."""
        return None

    def enumerate_wrong_variables(self, role: Role) -> Iterator[WrongVariable]:
        if role is not Role.POSTERIOR or not self.has_data:
            return
        priors, likelihoods = self.get_float_column("prior"), self.get_float_column("likelihood")
        wrong_posteriors = dict(enumerate_wrong_posteriors(priors, likelihoods))
        # A summary rescales the likelihoods, which then equal prior-ignored: the likelier cause.
        wrong_posteriors["likelihood-only"] = wrong_posteriors.pop("likelihood-only")
        for misconception, posteriors in wrong_posteriors.items():
            yield WrongVariable(misconception, self.build_cells("posterior", posteriors))
        wrong_columns = dict.fromkeys(
            (misconception, tuple(column))
            for index in range(len(priors))
            for misconception, column in self.enumerate_wrong_likelihoods(index)
        )
        for misconception, column in wrong_columns:
            yield WrongVariable(misconception, self.build_cells("likelihood", column))

    def get_result_names(self) -> tuple[str, ...]:
        return tuple(self.get_cell_names("posterior"))

    def to_json(self) -> dict[str, object]:
        if not self.has_data:
            priors = self.get_float_column("prior")
            return {"names": self.hypothesis_names, "prior": priors, "posterior": priors}
        columns = ("prior", "likelihood", "product", "posterior")
        return {
            "names": self.hypothesis_names,
            **{column: self.get_float_column(column) for column in columns},
            "total": self.float_values["total"],
        }

    def build_result_table(self) -> Table:
        priors, posteriors = self.get_column("prior"), self.get_column("posterior")
        if not self.has_data:
            return build_prior_table(self.hypothesis_names, priors)
        return build_update_table(self.hypothesis_names, priors, posteriors)

    def build_default_chart(self) -> ChartSpec:
        return self.build_chart("total")  # a value of no one hypothesis

    def build_chart(self, name: str) -> ChartSpec:
        if not self.has_data:
            return build_prior_chart(self.hypothesis_names, self.get_column("prior"))
        return self._build_bars(name)

    def build_pictures(self, name: str, hidden_names: Collection[str]) -> dict[str, ChartSpec]:
        if not self.has_data:
            return {} if hidden_names else {"bars": self.build_chart(name)}
        return super().build_pictures(name, hidden_names) | build_group_pictures(
            self, name, hidden_names, self.list_groups(), self._build_bars(name)
        )

    def get_chart_likelihoods(self) -> list[Number]:
        """Return the likelihoods that a chart shows: all of them, or none."""
        return self.get_column("likelihood")

    def _build_bars(self, name: str) -> BarChartSpec:
        result_names = self.get_result_names()
        index = result_names.index(name) if name in result_names else None
        priors, posteriors = self.get_column("prior"), self.get_column("posterior")
        likelihoods = self.get_chart_likelihoods()
        return build_bar_chart(self.hypothesis_names, priors, posteriors, index, likelihoods)

    def build_question_chart(self, name: str, hidden_names: Collection[str]) -> ChartSpec | None:
        if not self.has_data or not self.get_chart_likelihoods():
            return None
        return build_likelihood_chart(self, name, self.list_groups(), {name, *hidden_names})

    def list_alternative_steps(self) -> tuple[Step, ...]:
        return build_table_alternatives(self.hypothesis_names) if self.has_data else ()

    def get_term_descriptions(self) -> dict[str, str]:
        terms = {
            "prior": f"the starting shares: {self.build_column_template('prior')}",
            "hypothesis": f"one of these: {', '.join(self.hypothesis_names)}",
        }
        if not self.has_data:
            return terms
        terms |= {
            "posterior": "each hypothesis's share once the evidence is in",
            "evidence": "what the story says was seen. Its chance is the total of the products",
        }
        return describe_group_terms(self.wording, self.list_groups()) | terms

    def describe_method(self) -> str:
        if not self.has_data:
            return "Start from how likely each possibility is."
        return (
            "For each hypothesis, multiply its prior by the chance that it gives this evidence. "
            "Then see what share of the total the one you want holds."
        )

    def describe_inputs(self) -> dict[str, str]:
        names, wording = self.hypothesis_names, self.wording
        priors = self.build_cells("prior", list(map(wording.describe_prior, names)))
        return priors | self.build_cells(
            "likelihood", list(map(wording.describe_likelihood, names))
        )

    def list_formulas(self, name: str) -> tuple[Formula, ...]:
        if not self.has_data:
            return (Formula("Σ P(H) = 1", (("P(H)", "the chance of each possibility in turn"),)),)
        return build_bayes_formulas(self.wording, self.list_groups(), self.get_row_index(name))

    def list_restatements(self, name: str) -> tuple[str, ...]:
        if name not in self.get_result_names() or not self.has_data:
            return list_step_restatements(self, name)
        return self.wording.list_restatements(self.hypothesis_names[self.get_row_index(name)])

    def list_groups(self) -> list[GroupValues]:
        priors, likelihoods = self.get_cell_names("prior"), self.get_cell_names("likelihood")
        return list(map(GroupValues, self.hypothesis_names, priors, likelihoods, strict=True))

    def get_row_index(self, name: str) -> int:
        """Return the index of the hypothesis of the value `name`, or 0 if it has none."""
        cell_names = self.get_cell_names(name.partition("_")[0])
        return cell_names.index(name) if name in cell_names else 0

    def get_given_columns(self) -> dict[str, tuple[str, ...]]:
        """Return, for each list among the inputs, the column that each of its rows fills."""
        return {
            key: (column,)
            for key, column in _COLUMNS_BY_KEY.items()
            if key in self.inputs and self.get_cell_names(column)[0] in self.input_values
        }

    def get_given_values(self) -> dict[str, Number]:
        columns = chain.from_iterable(self.get_given_columns().values())
        names = chain.from_iterable(map(self.get_cell_names, columns))
        return {name: self.input_values[name] for name in names} | super().get_given_values()

    def _serialize_given_values(self, values: Mapping[str, Fraction]) -> dict[str, str]:
        given = {name: Fraction(value) for name, value in self.get_given_values().items()}
        given |= values
        unchanged = [name for name in self.prior_names if name not in values]
        if len(unchanged) == 1:
            given[unchanged[0]] += 1 - sum(given[name] for name in self.prior_names)
        total = sum(given[name] for name in self.prior_names) or 1
        given |= {name: given[name] / total for name in self.prior_names}
        lists = {
            key: ";".join(
                ",".join(str(given.pop(name)) for name in self.get_cell_names(column))
                for column in columns
            )
            for key, columns in self.get_given_columns().items()
        }
        return super()._serialize_given_values(given) | lists

    @classmethod
    def get_input_spec(cls, key: str) -> InputSpec:
        column, _, row = key.partition("_")
        if row and column.rstrip(digits) in _COLUMNS_BY_KEY.values():
            return InputSpec(key, is_list_entry=True)
        return super().get_input_spec(key)

    @classmethod
    def apply_overrides(
        cls, inputs: Mapping[str, str], overrides: Mapping[str, str], names: Sequence[str]
    ) -> dict[str, str]:
        count = inputs.get("priors", inputs.get("weights", "")).count(",") + 1
        slugs = [make_slug(name) for name in names] or [f"h{i + 1}" for i in range(count)]
        result = dict(inputs)
        for key, value in overrides.items():
            if key in result:
                result[key] = value
            else:
                _override_list_entry(result, key, value, slugs)
        return result


def list_row_columns(column: str, row_count: int) -> tuple[str, ...]:
    """Return the columns that `row_count` rows of one input fill, as in `likelihood2`."""
    if row_count == 1:
        return (column,)
    return tuple(f"{column}{number}" for number in range(1, row_count + 1))


def _override_list_entry(inputs: dict[str, str], key: str, value: str, slugs: list[str]) -> None:
    """Set the list entry that `key` names. If it is a prior, the last prior takes the rest."""
    positions = {
        f"{row_column}_{slug}": (list_key, row_index, index)
        for list_key, column in _COLUMNS_BY_KEY.items()
        if list_key in inputs
        for rows in [inputs[list_key].split(";")]
        for row_index, row_column in enumerate(list_row_columns(column, len(rows)))
        if rows[row_index].count(",") + 1 == len(slugs) > 1
        for index, slug in enumerate(slugs)
    }
    if key not in positions:
        raise build_unknown_override_error(key, [*inputs, *positions])
    list_key, row_index, index = positions[key]
    rows = inputs[list_key].split(";")
    entries = rows[row_index].split(",")
    entries[index] = value
    if list_key == "priors":
        if index == len(slugs) - 1:
            message = "The last prior is whatever the others leave. Vary another one."
            raise ModelInputError(key, message)
        priors = [prior for prior in map(parse_decimal, entries[:-1]) if prior is not None]
        if len(priors) < len(slugs) - 1:
            raise ModelInputError(key, "To vary one prior, write the priors as decimals.")
        entries[-1] = f"{1 - sum(priors):f}"
    rows[row_index] = ",".join(entries)
    inputs[list_key] = ";".join(rows)


def build_remainder_steps(
    names: Sequence[str], wording: GroupWording, index: int | None
) -> list[Step]:
    """Return the teaching step for the result of `find_near_certainty`, if that is not None."""
    if index is None:
        return []
    name = names[index]
    others = [make_value_name("posterior", other) for other in names if other != name]
    step = Step(
        make_value_name("posterior", name),
        f"Posterior for {name}",
        subtract(1, add(*others)),
        question=f"What share is left for “{name}”?",
        rule="The posteriors add up to 1.",
        reason="Exactly one of them is true, so this one gets whatever the others leave. "
        "This close to 1, subtracting needs far fewer digits than dividing.",
        description=wording.describe_posterior(name),
        hypothesis=name,
        aliases=(name,),
    )
    return [step]


def build_unchanged_steps(names: Sequence[str], wording: GroupWording) -> Iterator[Step]:
    """Yield the posteriors of a problem with no data."""
    for name in names:
        yield Step(
            make_value_name("posterior", name),
            f"Chance of {name}",
            to_expression(make_value_name("prior", name)),
            question=f"How likely is “{name}”?",
            rule="With no evidence, each chance stays as it began.",
            reason="Only evidence changes a belief, and nothing has been seen yet.",
            description=wording.describe_prior(name),
            hypothesis=name,
            aliases=(name,),
        )


def build_table_steps(
    names: Sequence[str], wording: GroupWording, *, has_densities: bool = False
) -> Iterator[Step]:
    """Yield the steps from the priors and likelihoods of `names` to their posteriors."""
    quantity_type = QuantityType.REAL if has_densities else QuantityType.PROBABILITY
    products = [make_value_name("product", name) for name in names]
    for name, product in zip(names, products, strict=True):
        prior, likelihood = make_value_name("prior", name), make_value_name("likelihood", name)
        prompt = f"What is the chance of both “{name}” and this evidence?"
        if has_densities:
            prompt = "What is their product?"
        yield Step(
            product,
            f"Product for {name}",
            multiply(prior, likelihood),
            question=f"For “{name}”, the prior is {{{prior}}} and the likelihood is "
            f"{{{likelihood}}}. {prompt}",
            rule="Multiply each likelihood by its prior.",
            reason=wording.explain_product(name),
            description=wording.describe_product(name),
            quantity_type=quantity_type,
            stage="product",
            hypothesis=name,
        )
    placeholders = ", ".join(f"{{{product}}}" for product in products)
    prompt = "What is their total?" if has_densities else "How likely is the evidence overall?"
    yield Step(
        "total",
        "Total",
        add(*products),
        question=f"The products are {placeholders}. {prompt}",
        rule="The evidence can come about under any hypothesis, so add up the products.",
        reason=wording.explain_total(),
        description=wording.describe_total(),
        quantity_type=quantity_type,
        aliases=("total", "evidence"),
    )
    for name, product in zip(names, products, strict=True):
        yield Step(
            make_value_name("posterior", name),
            f"Posterior for {name}",
            divide(product, "total"),
            question=f"The product for “{name}” is {{{product}}} and the total is {{total}}. "
            "What share of the total is that?",
            rule="A posterior is that hypothesis's share of the total.",
            reason=wording.explain_posterior(name),
            description=wording.describe_posterior(name),
            hypothesis=name,
            aliases=(name,),
        )
