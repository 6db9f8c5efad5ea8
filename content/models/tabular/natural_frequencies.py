"""The natural frequency tree: a two-way update in whole counts instead of probabilities."""

import math
from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction

from content.chart_specs import FrequencyTreeSpec, TreeBranch, TreeLevel
from content.expressions import add, divide, multiply, subtract
from content.models.base import Model
from content.models.inputs import MAX_COUNT, make_value_name
from content.models.question_charts import build_question_caption, hide_tree_levels, is_power_of_ten
from content.models.steps import Step
from content.models.tabular.group_wording import GroupWording
from content.number_formatting import Number
from content.quantity_types import QuantityType

MIN_POPULATION_SIZE = 100
_LATER_LEVEL_REASON = "The errors are independent, so an earlier result does not change the rate."
_LEAF_SHARE_PREFIXES = ("product_", "miss", "false_alarm")


def describe_method(population_label: str, evidence_label: str) -> str:
    return (
        f"Picture {{population}} {population_label}. Split them into the two groups, count how "
        f"many in each {evidence_label}, and then look only at those."
    )


def describe_population(population_label: str) -> str:
    return f"the number of {population_label} that we picture, chosen to keep every count whole"


def restate_in_counts(
    names: Sequence[str], wording: GroupWording, index: int, suffix: str = ""
) -> str:
    """Return a template that asks for the posterior of `names[index]` in the tree's counts."""
    first, second = (f"{{{make_value_name('seen', name)}{suffix}}} are {name}" for name in names)
    return (
        f"Picture {{population{suffix}}} {wording.population}. Of the ones that "
        f"{wording.evidence}, {first} and {second}. What share of them are {names[index]}?"
    )


def choose_population_size(
    proportions: Sequence[Fraction], multiple_of: int = MIN_POPULATION_SIZE
) -> int | None:
    """Return the smallest round size of which each proportion is a whole count.

    Returns None if that is above MAX_COUNT.
    """
    divisor = math.lcm(*(proportion.denominator for proportion in proportions), multiple_of)
    non_decimal_factor = divisor // math.gcd(divisor, MAX_COUNT)
    sizes = (non_decimal_factor * 10**exponent for exponent in range(2, 10))
    return next((size for size in sizes if size % divisor == 0 and size <= MAX_COUNT), None)


def build_group_steps(names: Sequence[str], population_label: str, prior: str) -> Iterator[Step]:
    """Yield the steps that split the population. `prior` names the first group's proportion."""
    first, second = names
    yield Step(
        make_value_name("count", first),
        first,
        multiply("population", prior),
        question=f"Picture {{population}} {population_label}. How many are {first}?",
        rule=f"Start with the size of one group: take its share of all the {population_label}.",
        reason="Whole counts are easier to think about than shares, and a crowd of any size gives "
        "the same answer. Taking a share of a crowd means multiplying.",
        description=f"the number of the {{population}} {population_label} that are {first}",
        quantity_type=QuantityType.COUNT,
    )
    yield Step(
        make_value_name("count", second),
        second,
        subtract("population", make_value_name("count", first)),
        question=f"How many of the {{population}} are {second}?",
        rule="All the rest are in the other group.",
        reason=f"Each of the {population_label} is in one group or the other, never both. "
        "So subtracting one group from the crowd leaves the other.",
        description=f"the number of the {{population}} {population_label} that are {second}",
        quantity_type=QuantityType.COUNT,
    )


def build_evidence_steps(
    names: Sequence[str],
    evidence_label: str,
    likelihoods: Sequence[str],
    posterior_steps: Sequence[Step],
    wording: GroupWording,
    suffix: str = "",
) -> Iterator[Step]:
    """Yield the steps that count the evidence in each group, and replace `posterior_steps`.

    `evidence_label` is this level's evidence, and `wording` covers every level so far.
    `suffix` ends each new step's name, to distinguish the levels of a deeper tree.
    """
    counts = [make_value_name("seen", name) + suffix for name in names]
    total = f"seen{suffix}"
    subject = f"the number of the {{population{suffix}}} {wording.population}"
    for name, count, likelihood in zip(names, counts, likelihoods, strict=True):
        group_size = make_value_name("count", name) + suffix
        yield Step(
            count,
            f"{name}, and {evidence_label}",
            multiply(group_size, likelihood),
            question=f"Of the {{{group_size}}} that are {name}, how many {evidence_label}?",
            rule=f"Within each group, take the share that {evidence_label}.",
            reason=f"This rate is only about {wording.describe_group(name)}, so we multiply it by "
            "their number, not by the whole crowd. "
            + (
                _LATER_LEVEL_REASON if suffix else "A small rate in a big group can still be a lot."
            ),
            description=f"{subject} that are {name} and {wording.evidence}",
            quantity_type=QuantityType.COUNT,
        )
    yield Step(
        total,
        f"All that {evidence_label}",
        add(*counts),
        question=f"Across both groups, how many {evidence_label}?",
        rule="Add the counts from the two groups.",
        reason=wording.explain_total(),
        description=f"{subject} that {wording.evidence}",
        quantity_type=QuantityType.COUNT,
    )
    for name, count, posterior_step in zip(names, counts, posterior_steps, strict=True):
        yield Step(
            posterior_step.name,
            posterior_step.label,
            divide(count, total),
            question=f"Of the {{{total}}} that {evidence_label}, what share are {name}?",
            rule=f"Among those that {evidence_label}, find the share that are {name}.",
            reason=wording.explain_posterior(name),
            description=posterior_step.description,
            hypothesis=posterior_step.hypothesis,
            aliases=posterior_step.aliases,
        )


def build_chart_from_steps(
    model: Model, names: Sequence[str], population_label: str, evidence_label: str, suffix: str = ""
) -> FrequencyTreeSpec:
    """Return the tree of the steps from this module whose names end in `suffix`."""
    first, second = (
        TreeBranch(
            name,
            count=int(model.get_value(make_value_name("count", name) + suffix)),
            evidence_count=int(model.get_value(make_value_name("seen", name) + suffix)),
        )
        for name in names
    )
    return build_tree_chart(population_label, evidence_label, first, second)


def build_question_tree(
    model: Model,
    name: str,
    tree: FrequencyTreeSpec,
    hidden_names: Collection[str],
    suffix: str = "",
) -> FrequencyTreeSpec:
    """Hide each level of `tree` that gives away one of `hidden_names`, and each level below it.

    `tree` is from `build_chart_from_steps` with the same `suffix`.
    """

    def is_hidden(prefix: str) -> bool:
        """Return whether a value named by `prefix` and a group is hidden, or depends on one."""
        value_names = (make_value_name(prefix, branch.name) + suffix for branch in tree.branches)
        return any(
            step.name in hidden_names
            for value_name in value_names
            for step in model.step_graph.get_steps_for(value_name)
        )

    # A share of the population has the digits of its count, and a rate is one division away.
    is_leaf_share_hidden = any(other.startswith(_LEAF_SHARE_PREFIXES) for other in hidden_names)
    evidence_count = sum(branch.evidence_count for branch in tree.branches)
    levels: tuple[TreeLevel, ...] = ()
    if is_hidden("count") or "clear_0" in hidden_names:
        levels = TreeLevel.GROUPS, TreeLevel.LEAVES
    elif is_hidden("seen") or is_power_of_ten(evidence_count) or is_leaf_share_hidden:
        levels = (TreeLevel.LEAVES,)
    caption = build_question_caption(model, name)
    return hide_tree_levels(tree, levels, caption, _find_rate_levels(model, tree, hidden_names))


def _find_rate_levels(
    model: Model, tree: FrequencyTreeSpec, hidden_names: Collection[str]
) -> tuple[TreeLevel, ...]:
    """Return the levels of `tree` at which no rate has the digits of one of `hidden_names`."""
    size = sum(branch.count for branch in tree.branches)
    rates_by_level = {
        TreeLevel.GROUPS: [Fraction(tree.branches[0].count, size)],
        TreeLevel.LEAVES: [
            Fraction(branch.evidence_count, branch.count)
            for branch in tree.branches
            if branch.count
        ],
    }
    hidden_digits = {_get_digits(model.get_value(name)) for name in hidden_names}
    return tuple(
        level
        for level, rates in rates_by_level.items()
        if hidden_digits.isdisjoint(_get_digits(end) for rate in rates for end in (rate, 1 - rate))
    )


def _get_digits(value: Number) -> str:
    """Return the three leading digits of `value`, which 0.27, 27% and 2,700 have in common."""
    return f"{float(value):.2e}".partition("e")[0]


def build_tree_chart(
    population_label: str, evidence_label: str, first: TreeBranch, second: TreeBranch
) -> FrequencyTreeSpec:
    caption = (
        f"Of {first.count + second.count:,} {population_label}, "
        f"{first.evidence_count + second.evidence_count:,} {evidence_label}: "
        f"{first.evidence_count:,} {first.name} and {second.evidence_count:,} {second.name}."
    )
    return FrequencyTreeSpec(
        population_label,
        evidence_label,
        (first, second),
        caption,
        rate_levels=(TreeLevel.GROUPS, TreeLevel.LEAVES),
    )
