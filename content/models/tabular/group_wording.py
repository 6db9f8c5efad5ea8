"""The wording that every model with a finite set of hypotheses shares.

It uses no technical term, because the course's first question already shows it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from content.models.formulas import BAYES_LAW, Formula

COMPLEMENT_REASON = (
    "A thing either happens or it doesn't, so those two chances add up to 1. "
    "Subtract the one you know from 1, and what is left is the other."
)
INDEPENDENCE_REASON = (
    "The results are independent: within one group, one tells you nothing about the next. "
    "So each keeps the same share of those still left, and for a share of a share we multiply."
)


_NEGATIVE_WORDS = frozenset({"no", "not", "never", "without", "don't", "aren't"})


def negate_phrase(verb_phrase: str) -> str:
    verb, _, rest = verb_phrase.partition(" ")
    return f"{verb} not {rest}" if verb in ("are", "were") else f"do not {verb_phrase}"


class GroupValues(NamedTuple):
    """A hypothesis, and the names of its prior and likelihood among a model's values."""

    name: str
    prior: str
    likelihood: str


@dataclass(frozen=True)
class GroupWording:
    """Templates for an update whose hypotheses are groups within a population."""

    population: str  # "voters"
    evidence: str  # "vote for B"

    def describe_group(self, name: str) -> str:
        is_noun_phrase = name.casefold().endswith(self.population.casefold())
        return f"the {name}" if is_noun_phrase else f"the {self.population} that are {name}"

    def describe_prior(self, name: str) -> str:
        return f"the share of all the {self.population} that are {name}"

    def describe_likelihood(self, name: str) -> str:
        return f"the share that {self.evidence}, among {self.describe_group(name)}"

    def describe_opposite_likelihood(self, name: str) -> str:
        group = self.describe_group(name)
        if _NEGATIVE_WORDS.isdisjoint(self.evidence.split()):
            return f"the share that {negate_phrase(self.evidence)}, among {group}"
        return f"the chance of the opposite of what was seen, for {group}"

    def describe_product(self, name: str) -> str:
        return f"{self.describe_prior(name)} and {self.evidence}"

    def describe_total(self) -> str:
        return f"the share of all the {self.population} that {self.evidence}"

    def describe_posterior(self, name: str) -> str:
        return f"the share that are {name}, among the {self.population} that {self.evidence}"

    def explain_product(self, name: str) -> str:
        return (
            f"Only some {self.population} are {name}, and only some of those {self.evidence}. "
            "That is a share of a share, so we multiply. "
            "It is how a big group gets to count for more than a small one."
        )

    def explain_total(self) -> str:
        return (
            f"The {self.population} that {self.evidence} can come from any group, and you don't "
            "know which. None is in two groups, so adding counts each of them once."
        )

    def explain_posterior(self, name: str) -> str:
        return (
            f"You know this is one of the {self.population} that {self.evidence}, so the others "
            f"no longer matter. We divide to see what share of that smaller crowd are {name}."
        )

    def list_restatements(self, name: str) -> tuple[str, ...]:
        """Return restatements of the posterior of `name` that need no numbers."""
        return (
            f"Look only at the {self.population} that {self.evidence}. Ignore the rest. "
            f"What share of them are {name}?",
            f"Write each of the {self.population} on a slip of paper. Put the ones that "
            f"{self.evidence} in a hat, and throw the rest away. Draw one slip. "
            f"How likely is it to say “{name}”?",
            "It is like a sieve. The groups go in at different sizes, and a different share of "
            f"each gets through: those that {self.evidence}. "
            f"How much of what got through is “{name}”?",
        )


@dataclass(frozen=True)
class ExplanationWording(GroupWording):
    """Templates for hypotheses that are rival explanations of `evidence`, a noun phrase."""

    def describe_prior(self, name: str) -> str:
        return f"the chance of “{name}” at the start"

    def describe_likelihood(self, name: str) -> str:
        return f"the chance of {self.evidence} if “{name}” is true"

    def describe_product(self, name: str) -> str:
        return f"the chance that “{name}” is true and you also see {self.evidence}"

    def describe_total(self) -> str:
        return f"the overall chance of {self.evidence}, whichever explanation is true"

    def describe_posterior(self, name: str) -> str:
        return f"the chance of “{name}” now that you have seen {self.evidence}"

    def explain_product(self, name: str) -> str:
        return (
            f"Two things must both happen: “{name}” is true, and it then gives what you saw. "
            "That is a share of a share, so we multiply. "
            "It stops a far-fetched explanation from winning just because it fits."
        )

    def explain_total(self) -> str:
        return (
            "Any of the explanations could have given what you saw. "
            "Only one of them is true, so adding counts each way once."
        )

    def explain_posterior(self, name: str) -> str:
        return (
            "What you saw did happen, so the ways it could happen are all that is left. "
            f"We divide by their total to see how much of it belongs to “{name}”. "
            "That makes the answers add up to 1."
        )

    def list_restatements(self, name: str) -> tuple[str, ...]:
        return (
            "Imagine this story happening a million times. Keep only the times when you see "
            f"{self.evidence}. In what share of those is “{name}” true?",
            f"You saw {self.evidence}. How much should you believe “{name}” now?",
            "It is like a detective with a few suspects. Each began more or less suspicious, and "
            "the clue fits each more or less well. Weigh both things. "
            f"How much of the suspicion now falls on “{name}”?",
        )


@dataclass(frozen=True)
class DensityWording(ExplanationWording):
    """Templates for a measurement, whose likelihoods are heights of curves and not chances."""

    def describe_likelihood(self, name: str) -> str:
        return f"the height of the curve for “{name}” at {self.evidence}"

    def describe_product(self, name: str) -> str:
        return f"that height for “{name}”, weighted by its chance at the start"

    def describe_total(self) -> str:
        return "the sum of all the weighted heights"

    def explain_product(self, name: str) -> str:
        return (
            "A higher curve gives more measurements near this one, so a height works like a "
            f"chance. We multiply, so that “{name}” counts only as far as it was believed."
        )


def build_bayes_formulas(
    wording: GroupWording, groups: Sequence[GroupValues], index: int
) -> tuple[Formula, Formula]:
    """Return Bayes' law for `groups[index]`, and the formula of its denominator."""
    name, prior, likelihood = groups[index]
    law = Formula(
        BAYES_LAW.text,
        (
            ("P(H)", f"{wording.describe_prior(name)}: {{{prior}}}"),
            ("P(E|H)", f"{wording.describe_likelihood(name)}: {{{likelihood}}}"),
            ("P(E)", wording.describe_total()),
            ("P(H|E)", wording.describe_posterior(name)),
        ),
    )
    if len(groups) > 2:
        names = ", ".join(group.name for group in groups)
        legend = (("Hᵢ", f"each of these in turn: {names}"), ("Σ", "add up one term for each"))
        return law, Formula("P(E) = Σ P(Hᵢ) × P(E|Hᵢ)", legend)
    name, prior, likelihood = groups[1 - index]
    return law, Formula(
        "P(E) = P(H) × P(E|H)\n  + P(not H) × P(E|not H)",
        (
            ("P(not H)", f"{wording.describe_prior(name)}: {{{prior}}}"),
            ("P(E|not H)", f"{wording.describe_likelihood(name)}: {{{likelihood}}}"),
        ),
    )


def describe_group_terms(wording: GroupWording, groups: Sequence[GroupValues]) -> dict[str, str]:
    """Return the `Model.get_term_descriptions` that apply to any update of `groups`."""
    first, second, *others = groups
    terms = {
        "conditional probability": f"one is {wording.describe_likelihood(first.name)}. Turned "
        f"round, it becomes a different one: {wording.describe_posterior(first.name)}",
        "complement": f"“{first.name}” starts at {{{first.prior}}}, so “not {first.name}” starts "
        f"at 1 − {{{first.prior}}}",
        "product": f"one for each possibility, such as {wording.describe_product(first.name)}",
        "rescale": f"divide each product by {wording.describe_total()}",
        "likelihood ratio": f"{wording.describe_likelihood(first.name)}, divided by the same for "
        f"“{second.name}”",
    }
    rest = f"“not {first.name}”" if others else f"“{second.name}”"
    odds = f"{{{first.prior}}} to (1 − {{{first.prior}}})"
    terms["odds"] = f"“{first.name}” against {rest} starts at {odds}"
    if not others:
        terms["odds form"] = (
            f"start from {odds}, and multiply each side by its own chance of what was seen. "
            "Then divide the side you want by the sum of both"
        )
    return terms
