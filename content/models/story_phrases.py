"""The English phrases with which stories name the models' inputs. `content.stories` reads them."""

import re
from typing import NamedTuple

from content.models.base import Model
from content.models.inputs import parse_inputs


class InputLabel(NamedTuple):
    """A phrase that names the input `name`, or 1 minus it, when it is beside a number."""

    name: str
    pattern: str
    is_complement: bool = False
    is_direct: bool = False  # whether a story states the input itself, never a way to derive it


INPUT_LABELS = (
    InputLabel("prevalence", "prevalence|base rate"),
    InputLabel("sensitivity", "sensitivity|sensitive|true.positive rate|detection rate"),
    InputLabel("sensitivity", "false.negative rate|false.negatives|miss rate", is_complement=True),
    InputLabel("specificity", "specificity|specific|true.negative rate"),
    InputLabel("specificity", "false.(?:positive|alarm)(?: rate|s)", is_complement=True),
    InputLabel("prior_mean", "prior mean"),
    InputLabel("mean", "sample mean"),
    InputLabel("level", "(?:central |equal.tailed |credible |posterior )*interval", is_direct=True),
)

_SIGNS_BY_RESULT = frozendict(positive="+", negative="-")
_RESULT = re.compile(
    r"\b(?:tests|tested|(?:you|i) test|(?:result|test) (?:is|was)|(?:comes|came) back|gets? a)"
    r" (positive|negative)\b"
)
# A sentence with one of these is about a rate or a supposition.
_GENERAL_STATEMENT = re.compile(r"%|\{|\d (?:in|of|out)|\b(?:if|when\w*|who|of|never|not|always)\b")


def is_joint_probability(name: str) -> bool:
    """Return whether the input `name` may be the probability of several observations."""
    return name.startswith("likelihood")


def can_share_number(name: str) -> bool:
    """Return whether one number may state both `name` and another input, as "99% accurate" does."""
    return name != "prevalence"


def find_population_name(model: Model, name: str) -> str | None:
    """Return the input that is the population of the tree count `name`, or None for any other."""
    if name in model.values:
        return None
    inputs = [d for step in model.step_graph.get_steps_for(name) for d in step.dependencies]
    if levels := [int(d.removeprefix("scale_")) for d in inputs if d.startswith("scale_")]:
        return f"population_{max(levels)}"
    return "population" if "population" in inputs else None


def find_contradicted_result(inputs: str, template: str) -> tuple[str, str] | None:
    """Return a phrase and an input's key, if `template` reports only a result that it lacks."""
    if not (results := parse_inputs(inputs).get("results", "").lower()):
        return None
    results = re.sub("[—–−]", "-", results)
    phrases_by_result = {
        match[1]: match[0]
        for sentence in re.split(r"[.!?;]\s", template.casefold().replace("*", ""))
        if not _GENERAL_STATEMENT.search(sentence)
        for match in _RESULT.finditer(sentence)
    }
    if any(word in results or _SIGNS_BY_RESULT[word] in results for word in phrases_by_result):
        return None
    return next(((phrase, "results") for phrase in phrases_by_result.values()), None)
