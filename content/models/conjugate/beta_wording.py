"""The wording of the beta model. `inputs` is its `input_values`."""

from collections.abc import Mapping

from content.models.conjugate.elicitation.beta import (
    A_DESCRIPTION,
    B_DESCRIPTION,
    WORTH_DESCRIPTION,
)
from content.models.conjugate.elicitation.prior import INPUT_DESCRIPTIONS
from content.models.conjugate.steps import quote_input
from content.models.formulas import Formula
from content.number_formatting import Number, format_number

_MEAN = Formula("mean = A ÷ (A + B)", (("A + B", "all the trials, real and imagined"),))
_SD = Formula(
    "SD = √(mean × (1 − mean)\n  ÷ (A + B + 1))", (("SD", "how unsure you still are of the rate"),)
)
_DENSITY = Formula(
    "height ∝ p^(A−1) × (1−p)^(B−1)",
    (
        ("p", "one possible value of the rate"),
        ("height", "how high the new curve is at p. A chance is an area under it"),
        ("∝", "equal, once the whole area is made 1"),
    ),
)
_INTERVAL = Formula(
    "area below lower = (1 − L) ÷ 2\narea below upper = (1 + L) ÷ 2",
    (("L", "the share of the area that the interval holds: {level}"),),
)
_TAIL = Formula("P(p > t) = area to right of t", (("t", "the rate to beat: {threshold}"),))


def describe_method(inputs: Mapping[str, Number]) -> str:
    if "a" not in inputs:
        method = (
            "Read the prior as an imagined record of trials. Find how many trials it is worth, "
            "and split them into successes, a, and failures, b."
        )
        return f"{method} Then add the real counts." if "k" in inputs else method
    if "k" not in inputs:
        return "Read the prior as a record of {a} successes and {b} failures. Work from those."
    return (
        "Think of two jars, for successes and failures. The prior starts them at {a} and {b}. "
        "Add the real counts, and read everything off the result."
    )


def describe_inputs(parameter: str, inputs: Mapping[str, Number]) -> dict[str, str]:
    batch = " in the first batch" if "k2" in inputs else ""
    return {
        **INPUT_DESCRIPTIONS,
        "a": A_DESCRIPTION,
        "b": B_DESCRIPTION,
        "prior_mean": f"your guess at {parameter} before the data",
        "prior_worth": WORTH_DESCRIPTION,
        "k": f"the number of real successes{batch}",
        "n": f"the number of real trials{batch}",
        "k2": "the number of real successes in the second batch",
        "n2": "the number of real trials in the second batch",
        "observed": "the share of the real trials that were successes",
        "next": "the number of future trials",
        "threshold": f"the value that {parameter} has to beat",
    }


def describe_terms(parameter: str, k: int, n: int, inputs: Mapping[str, Number]) -> dict[str, str]:
    """Return what each term means here. `k` and `n` are totals over the batches."""
    prior = "a beta curve, like an earlier record of a successes and b failures"
    if "a" in inputs:
        worth = "{prior_worth}" if inputs["a"] and inputs["b"] and n else "{a} + {b}"
        prior = f"Beta({{a:plain}}, {{b:plain}}), like an earlier record of {{a}} in {worth}"
    tail = "the area under the posterior curve beyond a chosen rate"
    if "threshold" in inputs:
        tail = "the area under the posterior curve to the right of {threshold}"
    terms = {
        "independent": "at a given rate, no trial changes the chances of another",
        "complement": "the chance of a failure, 1 − rate",
        "mean": "the successes' share of all the trials, real and imagined",
        "sd": f"how unsure you are of {parameter}: the square root of the variance",
        "variance": "mean × (1 − mean) ÷ (trials + 1), counting real and imagined trials",
        "conjugate": "a beta prior gives a beta posterior, so you only need to add counts",
        "credible interval": "the range that holds the middle {level:%} of the posterior for "
        f"{parameter}",
        "quantile": "the {level:%} interval ends at the rates with {low_share:%} and "
        "{high_share:%} of the posterior below them",
        "tail probability": tail,
        "prior": prior,
        "beta": f"the prior, {prior}",
    }
    if "k" not in inputs:
        return terms
    count = f"{format_number(k)} in {format_number(n)}"
    return terms | {
        "trial": f"each one of the {format_number(n)} chances of a success",
        "likelihood": f"the chance of exactly {count}, at each possible rate",
        "evidence": f"the count of successes, {count}",
        "posterior": "the beta curve with the real counts added to the imagined ones",
        "weight": "the real trials' share of all the trials, real and imagined",
    }


def list_formulas(name: str, inputs: Mapping[str, Number]) -> tuple[Formula, ...]:
    prior = Formula(
        "mean = a ÷ (a + b)\nSD = √(mean × (1 − mean)\n  ÷ (a + b + 1))",
        (
            ("a", quote_input("the imagined successes", "a", inputs)),
            ("b", quote_input("the imagined failures", "b", inputs)),
        ),
    )
    if "k" not in inputs:
        return {"lower": (_INTERVAL,), "upper": (_INTERVAL,), "above": (_TAIL,)}.get(name, (prior,))
    successes, trials = ("{k} + {k2}", "{n} + {n2}") if "k2" in inputs else ("{k}", "{n}")
    update = Formula(
        "A = a + k\nB = b + (n − k)",
        (
            ("A, B", "the new a and b, after the data"),
            *prior.legend,
            ("k", f"the real successes: {successes}"),
            ("n", f"the real trials: {trials}"),
        ),
    )
    match name:
        case "prior_mean" | "prior_worth" | "prior_sd":
            return (prior,)
        case "posterior_a" | "posterior_b":
            return (update,)
        case "weight":
            return update, Formula("w = n ÷ (A + B)", (("w", "the data's weight"), *_MEAN.legend))
        case "posterior_sd":
            return update, _MEAN, _SD
        case "lower" | "upper":
            return update, _DENSITY, _INTERVAL
        case "above":
            return update, _DENSITY, _TAIL
    return update, _MEAN


def list_restatements(name: str, parameter: str, inputs: Mapping[str, Number]) -> tuple[str, ...]:
    """Return the restatements of the value `name`, or none if it has no wording of its own."""
    if "k" not in inputs or "a" not in inputs:
        return ()
    data = "{k} out of {n}, and then {k2} out of {n2}" if "k2" in inputs else "{k} out of {n}"
    record = f"Pretend you had already seen {{a}} yeses and {{b}} noes. Then you really get {data}."
    jars = (
        "Picture a jar with {a} green beads and {b} red ones. Drop in a green bead for each real "
        "success, and a red one for each real failure."
    )
    sand = "Picture the new curve as a heap of sand, spread along the rates from 0 to 1."
    match name:
        case "posterior_a" | "posterior_b":
            word, colour, result = (
                ("yeses", "green", "wins") if name == "posterior_a" else ("noes", "red", "losses")
            )
            return (
                f"{record} How many {word} is that in all?",
                f"{jars} How many {colour} beads are there now?",
                "Think of a team's record of wins and losses. The prior is last season, and the "
                f"data are this season. How many {result} are there over both?",
            )
        case "posterior_mean":
            return (
                f"{record} What share of the whole lot are yeses?",
                f"Put what you believed together with what you saw. What is your best single "
                f"guess at {parameter} now?",
                f"{jars} Draw one bead. How likely is it to be green?",
            )
        case "weight":
            return (
                f"{record} What share of the whole lot really happened?",
                "Your old belief and the data both get a say. How big is the data's share?",
                "Think of a vote in which every trial, real or imagined, has one vote. "
                "What share of the votes do the real trials hold?",
            )
        case "posterior_sd":
            return (
                f"{record} By about how much could the share of yeses be off the true rate?",
                f"How unsure are you of {parameter} now, as an SD?",
                f"{sand} More trials make a narrower heap. How far does a typical grain lie from "
                "the middle?",
            )
        case "lower" | "upper":
            side, end = ("below", "left") if name == "lower" else ("above", "right")
            return (
                f"You want a range that is {{level:%}} sure to hold {parameter}. "
                f"What is its {name} end?",
                "Line up a thousand rates drawn from the new curve, smallest first. Keep the "
                f"middle {{level:%}}. {side.capitalize()} which rate do you stop keeping them?",
                f"{sand} Sweep the same amount off each end, until {{level:%}} is left. "
                f"Where is the {end} edge?",
            )
        case "above":
            return (
                f"After the data, how sure are you that {parameter} is above {{threshold:%}}?",
                "Draw a thousand rates from the new curve. What share of them beat {threshold:%}?",
                f"{sand} Stand a card in it at {{threshold}}. "
                "What share of the sand is to the right of the card?",
            )
    return ()
