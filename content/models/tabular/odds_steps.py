"""The steps of the odds form of Bayes' law, and their wording."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from content.expressions import Expression, Operand, add, divide, multiply, subtract
from content.models.inputs import make_value_name
from content.models.steps import Step, StepGraph
from content.quantity_types import QuantityType

_TO_ODDS_RULE = "Odds are the chance for, divided by the chance against."
_TO_ODDS_REASON = (
    "Evidence multiplies odds, and not probabilities. The chance against is what is left of 1."
)
_RATIO_ALIASES = ("lr", "ratio", "factor", "bf")


class OddsShape(NamedTuple):
    """Everything about a problem, other than its numbers, that decides its steps."""

    names: tuple[str, ...]
    prior_name: str = ""  # the input that gives the prior: "prior", "prior_for" or none
    clue_count: int = 0  # of the given ratios
    has_likelihoods: bool = False
    has_absence_ratio: bool = False
    is_absent: bool = False  # the clue of the likelihoods was not seen
    has_target: bool = False

    @property
    def has_clues(self) -> bool:
        return self.has_likelihoods or self.clue_count > 0

    @property
    def has_update(self) -> bool:
        return self.has_clues and bool(self.prior_name)

    @property
    def factor_name(self) -> str:
        """The value that multiplies the prior odds."""
        return "absence_ratio" if self.is_absent else "ratio"

    @property
    def likelihood_names(self) -> list[str]:
        return [make_value_name("likelihood", name) for name in self.names]

    @property
    def ratio_names(self) -> list[str]:
        if self.clue_count == 1:
            return ["ratio"]
        return [f"ratio_{number}" for number in range(1, self.clue_count + 1)]


@lru_cache(maxsize=256)
def build_odds_graph(shape: OddsShape) -> StepGraph:
    steps = [*_iter_prior_steps(shape), *_iter_ratio_steps(shape)]
    if shape.has_update:
        steps += _iter_posterior_steps(shape)
    if shape.has_target:
        steps += _iter_target_steps(shape.names[0])
    return StepGraph(steps)


def _convert_to_odds(probability: str) -> Expression:
    return divide(probability, subtract(1, probability))


def _iter_prior_steps(shape: OddsShape) -> Iterator[Step]:
    if not shape.prior_name:
        return
    claim, rival = shape.names
    is_updated = shape.has_clues or shape.has_target
    label, timing = ("Prior odds", " before the evidence") if is_updated else ("Odds", "")
    expression = _convert_to_odds("prior")
    question = f"The chance of “{claim}” is {{prior:%}}. What are its odds{timing}?"
    rule, reason = _TO_ODDS_RULE, _TO_ODDS_REASON
    if not is_updated:
        reason = (
            "A probability is out of the whole. Odds leave the whole out, and compare its parts."
        )
    if shape.prior_name == "prior_for":
        expression = divide("prior_for", "prior_against")
        sides = f"The odds of “{claim}” are {{prior_for}} to {{prior_against}}."
        question = f"{sides} What is that as one number?"
        rule = "As one number, odds are the side for, divided by the side against."
        reason = "Only the relative size of the two sides matters, and one number is easy to use."
        yield Step(
            "prior",
            f"Chance of “{claim}” at the start" if is_updated else f"Chance of “{claim}”",
            divide("prior_for", add("prior_for", "prior_against")),
            question=f"{sides} What share of the whole is on its side?",
            rule="Add the two sides to get the whole. Divide the side for by the whole.",
            reason="Odds compare one side with the other. A probability compares it with both.",
            description=f"the chance of “{claim}”{timing}",
            hypothesis=claim,
            aliases=("prior",) if is_updated else ("probability", "chance"),
        )
    yield Step(
        "prior_odds",
        label,
        expression,
        question=question,
        rule=rule,
        reason=reason,
        description=f"the odds of “{claim}”{timing}",
        quantity_type=QuantityType.ODDS,
        hypothesis=claim,
        aliases=("prior",) if is_updated else ("odds",),
    )
    yield Step(
        "prior_other",
        f"Chance of “{rival}” at the start" if is_updated else f"Chance of “{rival}”",
        subtract(1, "prior"),
        question=f"What chance is left for “{rival}”{timing}?",
        rule="The two chances add up to 1.",
        reason="Exactly one of the two is true, so one gets whatever the other leaves.",
        description=f"the chance of “{rival}”{timing}",
        hypothesis=rival,
    )


def _iter_ratio_steps(shape: OddsShape) -> Iterator[Step]:
    claim, rival = shape.names
    first, second = shape.likelihood_names
    chances = f"{{{first}:%}} for “{claim}”, and {{{second}:%}} for “{rival}”"
    if shape.has_likelihoods:
        yield Step(
            "ratio",
            "Likelihood ratio",
            divide(first, second),
            question=f"The chance of the clue is {chances}. What is its likelihood ratio?",
            rule="Divide the clue's chance if the claim is true by its chance if it is false.",
            reason="A clue tells you something only if one side produces it more often than the "
            "other. Dividing says how many times as often.",
            description=f"the likelihood ratio of the clue, for “{claim}”",
            quantity_type=QuantityType.ODDS,
            aliases=("lr", "factor", "bf"),
        )
    if shape.has_absence_ratio:
        yield Step(
            "absence_ratio",
            "Likelihood ratio of no clue",
            divide(subtract(1, first), subtract(1, second)),
            question=f"The chance of the clue is {chances}. What is the likelihood ratio of its "
            "absence?",
            rule="Take each chance from 1, to get the chances of no clue. Then divide as usual.",
            reason="A missing clue is evidence too. What you saw is “no clue”, so we compare how "
            "often each side gives that.",
            description=f"the likelihood ratio of the clue's absence, for “{claim}”",
            quantity_type=QuantityType.ODDS,
            aliases=("absence", "absent", "missing"),
        )
    if shape.clue_count > 1:
        ratios = ", ".join(f"{{{name}}}" for name in shape.ratio_names)
        yield Step(
            "ratio",
            "Combined ratio",
            multiply(*shape.ratio_names),
            question=f"The clues' ratios are {ratios}. What is the ratio of them all together?",
            rule="Multiply the ratios of independent clues, including any below 1.",
            reason="Each clue multiplies the odds that the one before it left. So together they "
            "act as one clue.",
            description="the likelihood ratio of all the clues together",
            quantity_type=QuantityType.ODDS,
            aliases=(*_RATIO_ALIASES, "combined"),
        )


def _iter_posterior_steps(shape: OddsShape) -> Iterator[Step]:
    (claim, rival), factor = shape.names, shape.factor_name
    yield Step(
        "posterior_odds",
        "Posterior odds",
        multiply("prior_odds", factor),
        question=f"The odds were {{prior_odds}}, and the likelihood ratio is {{{factor}}}. What "
        "are the odds now?",
        rule="Multiply the prior odds by the likelihood ratio.",
        reason="Each side keeps only its cases that match the evidence. The ratio says how many "
        "times as big a share the claim keeps, so the odds change by that factor.",
        description=f"the odds of “{claim}” after the evidence",
        quantity_type=QuantityType.ODDS,
        hypothesis=claim,
        aliases=("odds",),
    )
    for name, hypothesis, side in (
        ("posterior", claim, "posterior_odds"),
        ("posterior_other", rival, 1),
    ):
        yield Step(
            name,
            f"Chance of “{hypothesis}” now",
            divide(side, add(1, "posterior_odds")),
            question=f"The odds of “{claim}” are now {{posterior_odds}} to 1. What is the chance "
            f"of “{hypothesis}”?",
            rule="Add the two sides of the odds to get the whole. Divide this side by the whole.",
            reason="Odds compare one side with the other. A probability compares it with both.",
            description=f"the chance of “{hypothesis}” after the evidence",
            hypothesis=hypothesis,
            aliases=(hypothesis, "probability", "chance"),
        )


def _iter_target_steps(claim: str) -> Iterator[Step]:
    yield Step(
        "target_odds",
        "Posterior odds",
        _convert_to_odds("target"),
        question="After the evidence, the chance is {target:%}. What are the odds then?",
        rule="Turn the later chance into odds in the same way.",
        reason=_TO_ODDS_REASON,
        description=f"the odds of “{claim}” after the evidence",
        quantity_type=QuantityType.ODDS,
        hypothesis=claim,
        aliases=("target", "posterior"),
    )
    yield Step(
        "needed_ratio",
        "Likelihood ratio",
        divide("target_odds", "prior_odds"),
        question="The odds go from {prior_odds} to {target_odds}. What are they multiplied by?",
        rule="Divide the odds after by the odds before.",
        reason="The odds before, times the ratio, give the odds after. Dividing undoes that.",
        description="the likelihood ratio that moves the odds that far",
        quantity_type=QuantityType.ODDS,
        aliases=_RATIO_ALIASES,
    )


@lru_cache(maxsize=256)
def build_odds_alternatives(shape: OddsShape) -> tuple[Step, ...]:
    """Return the update on the two sides of the odds, one clue at a time, and as a Bayes table."""
    if not shape.has_update:
        return ()
    (claim, rival), steps = shape.names, []

    def add_step(name: str, description: str, expression: Expression) -> str:
        steps.append(
            Step(
                name,
                description,
                expression,
                description=description,
                quantity_type=QuantityType.REAL,
            )
        )
        return name

    side = add_step(
        "side_for",
        f"the side for “{claim}” after the evidence",
        multiply("prior_for", shape.factor_name),
    )
    add_step("both_sides", "the two sides of the odds together", add(side, "prior_against"))
    odds = "prior_odds"
    for number, ratio in enumerate(shape.ratio_names[:-1], 1):
        odds = add_step(f"odds_{number}", f"the odds after clue {number}", multiply(odds, ratio))
        add_step(f"after_{number}", f"the chance after clue {number}", divide(odds, add(1, odds)))
    prior = "prior"
    if shape.prior_name != prior:
        share = divide("prior_for", add("prior_for", "prior_against"))
        prior = add_step("prior_share", f"the chance of “{claim}” before the evidence", share)
    rest = add_step("rest", f"the chance of “{rival}” before the evidence", subtract(1, prior))
    likelihoods: list[Operand] = [shape.factor_name, 1]  # only their ratio matters
    if shape.has_likelihoods:
        likelihoods = [subtract(1, n) if shape.is_absent else n for n in shape.likelihood_names]
    products = [
        add_step(f"product_{index}", f"the product for “{name}”", multiply(weight, likelihood))
        for index, (name, weight, likelihood) in enumerate(
            zip(shape.names, (prior, rest), likelihoods, strict=True)
        )
    ]
    add_step("total", "the total of the products", add(*products))
    return tuple(steps)
