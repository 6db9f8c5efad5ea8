"""Charts of a problem that is still open: they omit every hidden value."""

from collections.abc import Collection, Iterable, Sequence

from msgspec import structs

from content.chart_specs import FrequencyTreeSpec, LikelihoodChartSpec, TreeLevel
from content.models.base import Model
from content.models.tabular.group_wording import GroupValues
from content.models.tabular.hypotheses import to_chart_value
from content.templates import render_template


def build_question_caption(model: Model, name: str) -> str:
    return f"To find: {render_template(model.describe_value(name), model.get_value)}."


def is_power_of_ten(count: int) -> bool:
    """Return whether a share of `count` has the same digits as its numerator."""
    return str(count).rstrip("0") == "1"


def hide_tree_levels(
    tree: FrequencyTreeSpec,
    levels: Iterable[TreeLevel],
    caption: str,
    rate_levels: tuple[TreeLevel, ...] = (),
) -> FrequencyTreeSpec:
    """Return `tree` with no result, no counts at `levels`, and rates only at `rate_levels`."""
    return structs.replace(
        tree, caption=caption, hidden_levels=(*levels, TreeLevel.RESULT), rate_levels=rate_levels
    )


def build_likelihood_chart(
    model: Model, name: str, groups: Sequence[GroupValues], hidden_names: Collection[str]
) -> LikelihoodChartSpec:
    """Return the bars of `groups`, for the problem of finding `name`."""

    def get_bar(value_name: str) -> float | None:
        if value_name in hidden_names:
            return None
        return to_chart_value(model.get_value(value_name))

    priors = [get_bar(group.prior) for group in groups]
    return LikelihoodChartSpec(
        tuple(group.name for group in groups),
        # The priors add up to 1, so the visible ones would give away a hidden one.
        tuple(None if None in priors else prior for prior in priors),
        tuple(get_bar(group.likelihood) for group in groups),
        "“Start” is how likely each was before. “Fit” is its chance of giving what you saw. "
        + build_question_caption(model, name),
    )
