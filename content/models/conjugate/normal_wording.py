"""The wording of the normal model. `inputs` is its `input_values`."""

from collections.abc import Mapping

from content.models.conjugate.elicitation.prior import INPUT_DESCRIPTIONS
from content.models.conjugate.steps import quote_input
from content.models.data_lists import MEAN_FORMULA, describe_sample
from content.models.formulas import Formula
from content.number_formatting import Number

_WEIGHT = Formula("w = D ÷ (A + D)", (("w", "the data's weight"),))
_SD = Formula("new SD = √(1 ÷ (A + D))", (("A + D", "the total precision"),))
_SIGMA = Formula("σ = √variance", (("σ", "the SD of one observation"),))
_NO_DATA = Formula("posterior = prior", (("posterior", "your belief now, with no data yet"),))


def describe_future(*, is_average: bool) -> str:
    return "the average of the future observations" if is_average else "the next observation"


def build_prediction_formula(*, is_average: bool) -> Formula:
    legend = (("s", "the SD of your belief about the mean"), ("σ", "the SD of one observation"))
    if is_average:
        size = "m", "the number of future observations"
        return Formula("prediction's SD =\n  √(s² + σ² ÷ m)", (*legend, size))
    return Formula("prediction's SD = √(s² + σ²)", legend)


def describe_method(inputs: Mapping[str, Number], *, is_flat: bool) -> str:
    if is_flat:
        return (
            "With a flat prior the data decide alone. The posterior is centred on their average, "
            "and it narrows with the square root of their number."
        )
    if "n" not in inputs:
        return (
            "A bell curve is fixed by its centre and its SD. Measure each distance from the "
            "centre, in SDs."
        )
    return (
        "Work in precisions (1 ÷ variance). They add up, and each side pulls the mean "
        "in proportion to its precision."
    )


def describe_inputs(parameter: str, inputs: Mapping[str, Number]) -> dict[str, str]:
    return {
        **INPUT_DESCRIPTIONS,
        **describe_sample(inputs),
        "prior_mean": f"your guess at {parameter} before the data",
        "prior_worth": "the number of observations that your first guess is worth",
        "sigma": "how much single observations vary, as an SD",
        "variance": "how much single observations vary, as a variance",
        "next": "the number of future observations",
    }


def describe_terms(inputs: Mapping[str, Number], *, is_flat: bool) -> dict[str, str]:
    terms = {
        "prior": "flat: no value is favoured" if is_flat else "a bell curve for the true mean",
        "independent": "no observation's error affects another's, so their precisions add",
        "conjugate": "a bell-curve prior and bell-curve data give a bell-curve posterior, so "
        "you only need its mean and SD",
    }
    if not inputs.keys() >= {"prior_mean", "prior_sd", "sigma", "mean"}:
        return terms  # the rest would quote a value that the learner has to compute
    return terms | {
        "prior": "a bell curve with mean {prior_mean} and SD {prior_sd}",
        "likelihood": "what {n} observations, each with SD {sigma}, say: they average {mean}",
        "posterior": "the bell curve that blends the prior with the data",
        "evidence": "{n} observations that average {mean}",
        "precision": "1 ÷ {prior_sd}² for the prior, and {n} ÷ {sigma}² for the data",
        "sd": "{prior_sd} for the prior, and {sigma} for a single observation",
        "variance": "{prior_sd}² for the prior, and {sigma}² for a single observation",
        "mean": "{prior_mean} for the prior, and {mean} for the data. The posterior's lies "
        "between them",
        "weight": "the data's precision as a share of the total precision",
    }


def list_formulas(name: str, inputs: Mapping[str, Number], *, is_flat: bool) -> tuple[Formula, ...]:
    if name == "sigma":
        return (_SIGMA,)
    if name == "mean":
        return (MEAN_FORMULA,)
    if "n" not in inputs:
        return (_NO_DATA,)
    average = ("x̄", quote_input("the average of the data", "mean", inputs))
    data_legend = (
        ("n", "the number of observations: {n}"),
        ("σ", quote_input("the SD of one observation", "sigma", inputs)),
    )
    if is_flat:
        return (Formula("new mean = x̄\nnew SD = σ ÷ √n", (average, *data_legend)),)
    precisions = Formula(
        "A = 1 ÷ τ²\nD = n ÷ σ²",
        (
            ("A", "the prior's precision"),
            ("τ", quote_input("the prior's SD", "prior_sd", inputs)),
            ("D", "the data's precision"),
            *data_legend,
        ),
    )
    match name:
        case "prior_precision" | "data_precision":
            return (precisions,)
        case "weight":
            return precisions, _WEIGHT
        case "precision" | "posterior_sd":
            return precisions, _SD
    prior_mean = ("m", quote_input("the prior's mean", "prior_mean", inputs))
    return precisions, _WEIGHT, Formula("new mean = w × x̄ + (1 − w) × m", (average, prior_mean))


def list_restatements(name: str, parameter: str) -> tuple[str, ...]:
    """Return the restatements of the value `name`, or none if it has no wording of its own."""
    match name:
        case "posterior_mean":
            return (
                f"You guessed {{prior_mean}} for {parameter}. The data say {{mean}}. Your new "
                "guess lies between the two, nearer the one you can trust more. Where?",
                "Two friends give you advice. One says {prior_mean}, and the other says {mean}. "
                "Listen to each as much as they deserve: that is their precision. "
                "What number do you settle on?",
                "Picture a seesaw, with the prior sitting at {prior_mean} and the data at {mean}. "
                "Each is as heavy as its precision. Where does it balance?",
            )
        case "posterior_sd":
            return (
                f"You were unsure of {parameter} by about {{prior_sd}} either way. "
                "The data make you surer. By how much either way are you unsure now?",
                "You hold two lots of information: the prior, and the data. Put them together. "
                "How much doubt is left, as an SD?",
                "Think of a blurry photo that gets sharper with each observation. "
                "Precision is the sharpness, and SD is the blur. How much blur is left?",
            )
        case "weight":
            return (
                "Your old guess and the data both get a say. How big is the data's share?",
                "Your estimate moves from {prior_mean} towards {mean}. "
                "What share of the way does it go?",
                "Think of a vote in which the prior and the data each hold as many votes as "
                "their precision. What share of the votes do the data hold?",
            )
        case "prior_precision":
            return (
                "Your first guess could be off by about {prior_sd}. Turn that into a score for "
                "how sure it is: 1 over its square.",
                "How much information does the prior hold? A wide curve holds little, and a "
                "narrow one holds a lot.",
                "Think of a photo. SD is its blur, and precision is its sharpness. "
                "How sharp is the prior?",
            )
        case "data_precision":
            return (
                "One observation is worth 1 ÷ {sigma}². You have {n}. What are they all worth?",
                "How much information do the data hold? More observations give more, and noisy "
                "ones give less.",
                "Think of a jar. Each observation drops in the same small coin of information. "
                "How much is in the jar at the end?",
            )
    return ()
