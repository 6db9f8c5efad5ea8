"""The charts of a finite set of hypotheses that a card can select with `picture`."""

from collections.abc import Collection, Sequence

from content.chart_specs import MAX_AREA_STRIP_COUNT, AreaChartSpec, BarChartSpec, ChartSpec
from content.models.base import Model
from content.models.question_charts import build_likelihood_chart, build_question_caption
from content.models.tabular.group_wording import GroupValues

_MIN_AREA = 1e-300  # the chart multiplies floats
_AREA_CAPTION = (
    "Each strip is as wide as its share at the start, and shaded up to its chance of giving the "
    "evidence."
)


def build_group_pictures(
    model: Model,
    name: str,
    hidden_names: Collection[str],
    groups: Sequence[GroupValues],
    bars: BarChartSpec,
) -> dict[str, ChartSpec]:
    """Return the result of `Model.build_pictures` for `groups`, whose full chart is `bars`."""
    if not bars.likelihoods:
        return {} if hidden_names else {"bars": bars}
    pictures: dict[str, ChartSpec] = {
        "bars": build_likelihood_chart(model, name, groups, hidden_names) if hidden_names else bars
    }
    side_names = {side for group in groups for side in (group.prior, group.likelihood)}
    if (
        len(groups) > MAX_AREA_STRIP_COUNT
        or max(bars.likelihoods) > 1
        or any(0 < product < _MIN_AREA for product in bars.products)
        or not side_names.isdisjoint(hidden_names)
    ):
        return pictures
    if hidden_names:
        caption, index = f"{_AREA_CAPTION} {build_question_caption(model, name)}", None
    else:
        caption, index = _AREA_CAPTION, model.get_result_names().index(name)
    area = AreaChartSpec(bars.names, bars.priors, bars.likelihoods, caption, index)
    return pictures | {"area": area}
