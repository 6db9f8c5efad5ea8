"""The chance that a few future trials all give one result, worked one trial at a time."""

from content.expressions import add, divide, multiply
from content.models.formulas import Formula
from content.models.queries.events import Run
from content.models.queries.question import Derivation
from content.models.steps import Step
from content.models.variables import ParametricVariable
from content.quantity_types import QuantityType

_ORDINALS = ("first", "second", "third", "fourth")
MAX_RUN_LENGTH = len(_ORDINALS)  # a longer run is a call to the calculator


def derive_run(run: Run, variable: ParametricVariable, query: str) -> Derivation:
    """Multiply each trial's chance, given the earlier ones. `variable` is a beta-binomial."""
    steps = tuple(_build_trial_step(run, variable, query, index) for index in range(run.length))
    letter = "a" if run.is_success else "b"
    return Derivation(
        multiply(*(step.name for step in steps)),
        "Multiply the chances of the tries, one after another.",
        "Every try has to go this way. Each chance already allows for the tries before it, so "
        "they multiply.",
        steps=steps,
        formula=Formula(
            f"{letter} ÷ (a + b)\n  × ({letter} + 1) ÷ (a + b + 1)"
            + ("\n  × …" if run.length > 2 else ""),
            (("a", "successes so far, real and imagined"), ("b", "failures so far, likewise")),
        ),
    )


def _build_trial_step(run: Run, variable: ParametricVariable, query: str, index: int) -> Step:
    _, a, b = variable.parameters
    count, letter, result = (a, "a", "success") if run.is_success else (b, "b", "failure")
    trial = f"{result} on the {_ORDINALS[index]} try"
    belief = f"Beta({{{a}:plain}}, {{{b}:plain}})"
    if not index:
        return Step(
            f"trial({query},{index})",
            trial.capitalize(),
            divide(count, add(a, b)),
            question=f"Your belief is {belief}. How likely is a {trial}?",
            rule=f"For one try, the chance of a {result} is {letter} ÷ (a + b).",
            reason="One try's chance is the average over every rate, which is the curve's mean.",
            description=f"the chance of a {trial}",
            quantity_type=QuantityType.PROBABILITY,
            aliases=(_ORDINALS[index],),
        )
    earlier = f"that {result}" if index == 1 else f"a {result} on every earlier try"
    return Step(
        f"trial({query},{index})",
        f"Then a {trial}",
        divide(add(count, index), add(a, b, index)),
        question=f"Update {belief} with {earlier}. How likely is a {trial} now?",
        rule=f"Each {result} adds 1 to {letter}. Then take {letter} ÷ (a + b) again.",
        reason=f"The tries share one unknown rate. So each {result} is evidence about that rate, "
        "and makes another one likelier.",
        description=f"the chance of a {trial}, after {earlier}",
        quantity_type=QuantityType.PROBABILITY,
        aliases=(_ORDINALS[index],),
    )
