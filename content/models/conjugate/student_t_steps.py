"""The steps of the t model."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from content.expressions import add, divide, multiply, power, sqrt, subtract, to_expression
from content.models.conjugate.steps import MEAN_ALIASES, SD_ALIASES
from content.models.data_lists import build_mean_step, list_entry_names
from content.models.steps import Step, StepGraph
from content.quantity_types import QuantityType

# A t distribution has a mean from 2 degrees of freedom, and a finite SD from 3.
_MIN_DF_FOR_MEAN = 2
MIN_DF_FOR_SD = 3


@lru_cache(maxsize=256)
def build_step_graph(parameter: str, input_names: frozenset[str], df: int) -> StepGraph:
    """`df` only selects the moments that exist, so the caller caps it at MIN_DF_FOR_SD."""
    steps = [
        Step(
            "df",
            "Degrees of freedom",
            subtract("n", 1),
            question="There are {n} observations. How many degrees of freedom is that?",
            rule="The degrees of freedom are one fewer than the observations.",
            reason="One observation alone shows no spread. Each further one adds a piece of "
            "evidence about it.",
            description="how much evidence you have about the spread (the degrees of freedom)",
            quantity_type=QuantityType.COUNT,
            aliases=("df", "dof", "degrees"),
        )
    ]
    if "sd" not in input_names:
        steps += _build_sample_steps(list_entry_names("data", input_names))
    return StepGraph([*steps, *_build_posterior_steps(parameter, df)])


@lru_cache(maxsize=256)
def build_prediction_step(future: str, *, is_average: bool) -> Step:
    """Return the scale of one future observation, or of the average of `next` of them."""
    share, share_text = (divide(1, "next"), "1/{next}") if is_average else (1, "1")
    return Step(
        "next_scale",
        "Prediction's scale",
        multiply("sd", sqrt(add(share, divide(1, "n")))),
        question=f"A prediction's scale is SD × √({share_text} + 1/n). "
        "With SD {sd} and {n} observations, what is it?",
        rule="Add the future data's own variance to the mean's, then take the square root.",
        reason="A prediction can miss in two ways: the mean may not be where you think, and "
        "observations scatter around it. Those two variances add.",
        description=f"the width of the t curve for {future} (its scale)",
        quantity_type=QuantityType.POSITIVE,
        aliases=("scale",),
    )


def _build_sample_steps(entry_names: Sequence[str]) -> Iterator[Step]:
    yield build_mean_step(entry_names)
    if entry_names:  # otherwise `squares` is an input value
        yield Step(
            "squares",
            "Squared gaps, added up",
            add(*(power(subtract(name, "mean"), 2) for name in entry_names)),
            question="Square each observation's gap from {mean}. What do the squares add up to?",
            rule="Subtract the average from each observation, square each gap, and add.",
            reason="Gaps above and below the average would cancel. Squaring makes each one count.",
            description="the sum of the squared gaps from the average",
            quantity_type=QuantityType.POSITIVE,
        )
    yield Step(
        "sd",
        "Data's SD",
        sqrt(divide("squares", "df")),
        question="The squared gaps add up to {squares}. What is the data's SD?",
        rule="Divide the squared gaps by n − 1, then take the square root.",
        reason="The data sit nearer their own average than the true mean. Dividing by one fewer "
        "than their number makes up for that.",
        description="how much the observations vary, as an SD",
        quantity_type=QuantityType.POSITIVE,
        aliases=("s",),
    )


def _build_posterior_steps(parameter: str, df: int) -> Iterator[Step]:
    yield Step(
        "standard_error",
        "Standard error",
        divide("sd", sqrt("n")),
        question="The data's SD is {sd}, and there are {n} observations. What is SD ÷ √n?",
        rule="Divide the data's SD by √n.",
        reason="Errors partly cancel in an average: four times the observations halve its spread.",
        description=f"the width of the t curve for {parameter} (the standard error)",
        quantity_type=QuantityType.POSITIVE,
        aliases=("se", "standard error", "scale"),
    )
    if df >= _MIN_DF_FOR_MEAN:
        yield Step(
            "posterior_mean",
            "Posterior mean",
            to_expression("mean"),
            question="The prior is vague, and the data average {mean}. What is the posterior mean?",
            rule="With a vague prior, the posterior is centred on the data's average.",
            reason="A vague prior favours no value, so the data get all of the weight.",
            description=f"your best estimate of {parameter} after the data",
            quantity_type=QuantityType.REAL,
            aliases=MEAN_ALIASES,
            sd_name="standard_error",
        )
    if df >= MIN_DF_FOR_SD:
        yield Step(
            "posterior_sd",
            "Posterior SD",
            multiply("standard_error", sqrt(divide("df", subtract("df", 2)))),
            question="A t curve's SD is scale × √(df ÷ (df − 2)). With scale {standard_error} "
            "and {df} degrees of freedom, what is it?",
            rule="Multiply the scale by √(df ÷ (df − 2)).",
            reason="You are unsure of the spread as well as of the mean. That thickens the "
            "curve's tails, so its SD is more than its scale.",
            description=f"how unsure you still are of {parameter}, as an SD",
            quantity_type=QuantityType.POSITIVE,
            aliases=SD_ALIASES,
        )
