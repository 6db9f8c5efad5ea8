"""Normal observations whose mean and SD are both unknown, under the reference prior 1/σ²."""

import math
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from content.distributions import StudentTDistribution
from content.errors import ModelInputError
from content.models import families
from content.models.alternative_steps import build_t_alternatives
from content.models.base import MisconceptionValue
from content.models.conjugate import student_t_steps
from content.models.conjugate.base import ConjugateModel, read_future_count
from content.models.conjugate.elicitation.normal import NormalPrior
from content.models.conjugate.normal_wording import describe_future
from content.models.conjugate.steps import quote_input
from content.models.data_lists import MEAN_FORMULA, describe_sample, read_entries, summarize_sample
from content.models.formulas import Formula
from content.models.inputs import InputReader, InputSpec
from content.models.restatements import list_step_restatements
from content.models.steps import Step, StepGraph
from content.models.variables import DataPrediction, ParametricVariable, Role, WrongVariable
from content.number_formatting import Figure, Number, format_number
from content.quantity_types import QuantityType
from content.tables import Table

_SAMPLE_SD = Formula(
    "s = √(S ÷ (n − 1))",
    (("s", "the data's SD"), ("S", "the sum of the squared gaps from the average")),
)
_POSTERIOR_SD = Formula(
    "SD = scale × √(df ÷ (df − 2))", (("SD", "how unsure you still are of the mean"),)
)


class StudentTModel(ConjugateModel):
    """Estimates a mean with a t distribution, whose spread comes from the data themselves."""

    name = "t"
    title = "A mean with an unknown SD"
    default_skill = "normal"
    application = (
        "A lab uses this when it has only a few measurements, and no earlier figure for their "
        "spread. Its ranges are the same as those of the classical t method."
    )
    default_axis_label = "the mean"
    input_specs = (
        InputSpec("n", "How many observations are there?", "6", alternative="data", is_count=True),
        InputSpec("mean", "What is their average?", "50", alternative="data"),
        InputSpec("sd", "What is their SD, found with n − 1?", "4", alternative="data"),
    )
    optional_input_specs = (
        InputSpec(
            "data",
            "What are the observations?",
            "44,58,47,51",
            conflicts=("n", "mean", "sd"),
            is_list=True,
        ),
        InputSpec(
            "next",
            "How many future observations does the predicted average cover?",
            "1",
            is_count=True,
        ),
    )
    derived_input_names = ("squares",)

    prior = NormalPrior(is_proper=False)
    has_data = True

    def read_inputs(self, reader: InputReader) -> dict[str, Number]:
        self._parameter = self.describe_parameter("the true mean")
        values: dict[str, Number]
        if "data" in reader:
            values = _read_data(reader)
        else:
            values = {"n": Fraction(reader.read_count("n")), "mean": reader.read_number("mean")}
            values["sd"] = reader.read_positive("sd")
            if values["n"] < 2:
                raise ModelInputError("n", "n must be at least 2: one observation shows no spread.")
        if "next" in reader:
            values["next"] = read_future_count(reader)
        return values

    def build_step_graph(self) -> StepGraph:
        df = min(int(self.input_values["n"]) - 1, student_t_steps.MIN_DF_FOR_SD)
        return student_t_steps.build_step_graph(self._parameter, frozenset(self.input_values), df)

    def get_variable(self, role: Role) -> ParametricVariable:
        if role in (Role.PRIOR, Role.PRIOR_NEXT):
            self.require_proper_prior()
        variable = ParametricVariable(
            families.STUDENT_T,
            ("df", "mean", "standard_error"),
            self._parameter,
            QuantityType.REAL,
            mean_name="posterior_mean" if "posterior_mean" in self.steps else "",
        )
        if role is Role.POSTERIOR:
            return replace(variable, sd_name="posterior_sd" if "posterior_sd" in self.steps else "")
        is_average = self.input_values.get("next", 1) > 1
        future = self.labels.future or describe_future(is_average=is_average)
        step = student_t_steps.build_prediction_step(future, is_average=is_average)
        return replace(
            variable, parameters=("df", "mean", step.name), description=future, steps=(step,)
        )

    def enumerate_wrong_variables(self, role: Role) -> Iterator[WrongVariable]:
        variable, values = self.get_variable(role), self.float_values
        sd, n, standard_error = values["sd"], values["n"], values["standard_error"]
        normal = replace(
            variable,
            family=families.NORMAL,
            parameters=variable.parameters[1:],
            sd_name=variable.parameters[2],
        )
        yield WrongVariable("normal-for-t", variable=normal)
        if role is Role.POSTERIOR:
            yield WrongVariable("n-for-df", {"df": n, "sd": sd})
            if "sd" in self.steps:
                yield WrongVariable("n-for-df", {"sd": sd * math.sqrt((n - 1) / n)})
            yield WrongVariable("n-forgotten", {"standard_error": sd})
            yield WrongVariable("root-forgotten", {"standard_error": sd / n})
            return
        noise = sd / math.sqrt(values.get("next", 1))
        yield WrongVariable("plug-in", {"next_scale": noise})
        yield WrongVariable("mean-for-individual", {"next_scale": standard_error})
        yield WrongVariable("sds-added", {"next_scale": noise + standard_error})

    def get_data_prediction(self, point_name: str) -> DataPrediction | None:
        self.require_proper_prior()
        return None

    def enumerate_misconceptions(self, name: str) -> Iterator[MisconceptionValue]:
        wrong_posteriors = self.enumerate_wrong_variables(Role.POSTERIOR)
        yield from self.enumerate_substituted_values(name, wrong_posteriors)
        if name == "posterior_sd":
            yield "normal-for-t", self.float_values["standard_error"]
        if name in ("sd", "standard_error", "posterior_sd"):
            yield "variance-as-sd", self.float_values[name] ** 2

    def get_result_names(self) -> tuple[str, ...]:
        names = ("posterior_mean", "posterior_sd", "standard_error", "df")
        return tuple(name for name in names if name in self.steps)

    def to_json(self) -> dict[str, object]:
        values = self.float_values
        return {
            "mean": values.get("posterior_mean"),
            "sd": values.get("posterior_sd"),
            "df": values["df"],
            "location": values["mean"],
            "scale": values["standard_error"],
        }

    def build_result_table(self) -> Table:
        scale, df = (
            format_number(self.values["standard_error"], 3),
            format_number(self.values["df"]),
        )
        return [("", "Centre", "Scale", "df"), ("After", self._format_centre(), scale, df)]

    def describe_estimate(self) -> str:
        return f"from a vague start, the data put the estimate at {self._format_centre()}"

    def _format_centre(self) -> str:
        return format_number(Figure(self.values["mean"], scale=self.values["standard_error"]), 4)

    def build_distribution(self, stage: str) -> StudentTDistribution:
        values = self.float_values
        return StudentTDistribution(values["df"], values["mean"], values["standard_error"])

    def build_likelihood_curve(self) -> StudentTDistribution:
        return self.build_distribution("posterior")

    def list_alternative_steps(self) -> tuple[Step, ...]:
        return build_t_alternatives()

    def describe_convention(self) -> str:
        return (
            "The data's SD uses n − 1. The prior is the vague reference one, so the posterior is "
            "a t curve. Its scale is less than its SD."
        )

    def get_term_descriptions(self) -> dict[str, str]:
        return {
            "prior": "vague: it favours no mean, and no size of SD",
            "posterior": "a t curve: like a bell curve, but with thicker tails",
            "evidence": "the {n} observations",
            "independent": "no observation's error affects another's",
            "sd": "how much single observations vary. It is estimated from these {n}",
            "parameter": self._parameter,
        }

    def describe_method(self) -> str:
        return (
            "The SD is estimated from the data, so use a t curve with n − 1 degrees of freedom. "
            "It is centred on their average. For the mean, its scale is SD ÷ √n."
        )

    def describe_inputs(self) -> dict[str, str]:
        return describe_sample(self.input_values) | {
            "sd": "how much the observations vary, as an SD",
            "squares": "the sum of the squared gaps from the average",
            "next": "the number of future observations",
        }

    def list_update_formulas(self, name: str) -> tuple[Formula, ...]:
        if name in ("mean", "squares", "sd"):
            return (MEAN_FORMULA,) if name == "mean" else (MEAN_FORMULA, _SAMPLE_SD)
        curve = Formula(
            "centre = x̄\nscale = s ÷ √n\ndf = n − 1",
            (
                ("x̄", quote_input("the average of the data", "mean", self.input_values)),
                ("s", quote_input("the data's SD", "sd", self.input_values)),
                ("n", "the number of observations: {n}"),
                ("df", "the degrees of freedom. Fewer make the tails thicker"),
            ),
        )
        return (curve, _POSTERIOR_SD) if name == "posterior_sd" else (curve,)

    def list_restatements(self, name: str) -> tuple[str, ...]:
        return list_step_restatements(self, name)


def _read_data(reader: InputReader) -> dict[str, Number]:
    entries = read_entries(reader, "data", InputReader.read_number)
    if len(set(entries)) < 2:
        message = "data needs at least two different values, or it shows no spread."
        raise ModelInputError("data", message)
    values = summarize_sample(entries)
    if "data_total" in values:
        mean = values["data_total"] / len(entries)
        values["squares"] = sum(((entry - mean) ** 2 for entry in entries), Fraction())
    return values
