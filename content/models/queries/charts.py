"""The picture of a question's subject, with its answer marked or shaded."""

from collections.abc import Sequence

from content.chart_specs import PlotSpec, ValueBarsSpec
from content.distributions import Distribution, NormalDistribution
from content.models.base import Model
from content.models.queries.beliefs import Belief
from content.models.queries.question import Question, render_caption
from content.models.queries.subjects import Pair, Single, Subject, to_parametric
from content.models.variables import MixtureVariable, Role
from content.plots import Range, sample_on_common_range
from content.templates import render_template

_MAX_BAR_COUNT = 12
_SHADING_PREFIX = "Shaded: "
_SERIES_LABELS_BY_ROLE = frozendict(
    {
        Role.POSTERIOR: "Your belief",
        Role.PRIOR: "Prior",
        Role.NEXT: "Prediction",
        Role.PRIOR_NEXT: "Prior's prediction",
    }
)


def build_plot(
    question: Question,
    belief: Belief,
    model: Model,
    *,
    shaded: Sequence[Range] = (),
    marker: str = "",
    caption: str = "",
) -> PlotSpec:
    """Plot the subject of `question`. `marker` labels a line at the answer.

    `caption` is a template, which by default states the answer.
    """
    subject = question.subject
    caption = caption or f"{question.description} is {{{question.name}}}."
    distribution = belief.get_distribution(subject)
    # Each point of another pair's curve takes a quadrature, and the two groups say more.
    if isinstance(subject, Pair) and not isinstance(distribution, NormalDistribution):
        return _plot_groups(subject, belief, model, caption.removeprefix(_SHADING_PREFIX))
    label = "Difference" if isinstance(subject, Pair) else _SERIES_LABELS_BY_ROLE[subject.role]
    series = sample_on_common_range([(label, distribution)], _list_references(subject, belief))
    low, high = series[-1].x[0], series[-1].x[-1]
    intervals = [(max(start, low), min(end, high)) for start, end in shaded]
    return PlotSpec(
        _get_axis_label(subject, model),
        series,
        render_caption(caption, model),
        tuple((start, end) for start, end in intervals if start <= end),
        ((marker, float(model.get_value(question.name))),) if marker else (),
    )


def build_mixture_chart(
    question: Question, parts: Sequence[Question], belief: Belief, model: Model
) -> ValueBarsSpec | None:
    """Compare the probability `question` with `parts`, which ask it under each hypothesis."""
    assert isinstance(question.subject, Single)
    mixture = question.subject.variable
    assert isinstance(mixture, MixtureVariable)
    if len(parts) > _MAX_BAR_COUNT:
        return None
    weights = mixture.weights
    labels = [
        f"If {hypothesis} ({render_template(f'{{{name}:0%}}', model.get_value)} likely)"
        for hypothesis, name in zip(weights.hypotheses, weights.probabilities, strict=True)
    ]
    questions = (*parts, question)
    return ValueBarsSpec(
        (*labels, "Overall"),
        tuple(each.compute(belief) for each in questions),
        tuple(render_template(f"{{{each.name}:%}}", model.get_value) for each in questions),
        render_caption(f"{question.description} is a weighted average.", model),
        highlighted_index=len(parts),
        title="What each explanation predicts",
    )


def _plot_groups(pair: Pair, belief: Belief, model: Model, caption: str) -> PlotSpec:
    singles = sorted((pair.first, pair.second), key=lambda single: single.group_index)
    series = sample_on_common_range(
        [
            (render_caption(each.group_label, model), belief.get_distribution(each))
            for each in singles
        ]
    )
    axis_label = _get_axis_label(singles[0], model).removesuffix(f" for {singles[0].group_label}")
    return PlotSpec(axis_label, series, render_caption(caption, model))


def _list_references(subject: Subject, belief: Belief) -> list[tuple[str, Distribution]]:
    """Return the prior of a posterior, if it is proper and the data changed it."""
    if not (isinstance(subject, Single) and subject.prior):
        return []
    prior = Single("prior", subject.prior, Role.PRIOR, subject.group_index)
    before, after = belief.get_distribution(prior), belief.get_distribution(subject)
    is_changed = (before.mean(), before.var()) != (after.mean(), after.var())
    return [("Prior", before)] if is_changed else []


def _get_axis_label(subject: Subject, model: Model) -> str:
    description = render_template(to_parametric(subject).description, model.get_value)
    return description.removeprefix("the ")
