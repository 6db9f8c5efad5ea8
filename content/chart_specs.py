"""Chart specifications. Models build them, the outbox stores them, and `bot.charts` draws them."""

from enum import StrEnum

from msgspec import Struct, field

from content.distributions import ContinuousDistribution

MAX_AREA_STRIP_COUNT = 6


class TreeLevel(StrEnum):
    """A row of a natural frequency tree."""

    POPULATION = "population"
    GROUPS = "groups"
    LEAVES = "leaves"
    RESULT = "result"


class TreeBranch(Struct, frozen=True):
    """One group of a natural frequency tree."""

    name: str  # "ill"
    count: int
    evidence_count: int = field(name="seen")  # the members that show the evidence


class FrequencyTreeSpec(Struct, frozen=True, tag="Tree"):
    """A population split into two groups, and each group by whether it shows the evidence."""

    population_label: str = field(name="things")  # "people"
    evidence_label: str = field(name="evidence")  # "test positive"
    branches: tuple[TreeBranch, TreeBranch]
    caption: str
    # A hidden result is omitted. Any other hidden level shows "?" for its counts.
    hidden_levels: tuple[TreeLevel, ...] = ()
    # The edges into these levels show each count as a percentage of its parent's.
    rate_levels: tuple[TreeLevel, ...] = ()


class BarChartSpec(Struct, frozen=True, tag="Bars"):
    """The prior and the posterior of each hypothesis, and optionally the columns between them."""

    names: tuple[str, ...]
    priors: tuple[float, ...]
    posteriors: tuple[float, ...]
    caption: str
    likelihoods: tuple[float, ...] = ()  # probabilities or densities
    products: tuple[float, ...] = ()  # as many as `likelihoods`


class AreaChartSpec(Struct, frozen=True, tag="Area"):
    """A unit square with a strip as wide as each prior, shaded up to its likelihood."""

    names: tuple[str, ...]
    priors: tuple[float, ...]
    likelihoods: tuple[float, ...]
    caption: str
    # The hypothesis whose posterior is shown. None hides the products and their total too.
    result_index: int | None


class LikelihoodChartSpec(Struct, frozen=True, tag="Likelihoods"):
    """The prior and the likelihood of each hypothesis. None is a hidden value."""

    names: tuple[str, ...]
    priors: tuple[float | None, ...]
    likelihoods: tuple[float | None, ...]
    caption: str


class DistributionChartSpec(Struct, frozen=True, tag="Curves"):
    """The prior, the normalized likelihood and the posterior of one parameter."""

    axis_label: str = field(name="axis")  # "mean delivery time, minutes"
    prior: ContinuousDistribution
    likelihood: ContinuousDistribution
    posterior: ContinuousDistribution
    caption: str
    shaded_interval: tuple[float, float] | None = field(default=None, name="shaded")


class PriorAndDataChartSpec(Struct, frozen=True, tag="PriorAndData"):
    """A `DistributionChartSpec` whose posterior is still to be found."""

    axis_label: str
    prior: ContinuousDistribution
    likelihood: ContinuousDistribution
    caption: str


class Series(Struct, frozen=True):
    """Points of one distribution, in ascending order of `x`. `content.plots` samples them."""

    label: str
    x: tuple[float, ...]
    y: tuple[float, ...]
    is_discrete: bool  # drawn as bars, and otherwise as a curve
    is_reference: bool = False  # drawn faint, and cropped if it is far wider than the others


class PlotSpec(Struct, frozen=True, tag="Plot"):
    """One or more distributions above a shared axis."""

    axis_label: str
    series: tuple[Series, ...]
    caption: str
    # Closed, finite intervals of the last series.
    shaded_intervals: tuple[tuple[float, float], ...] = ()
    # Vertical lines, as (label, x). The chart adds the value of x to the label.
    markers: tuple[tuple[str, float], ...] = ()
    title: str = ""


class ValueBarsSpec(Struct, frozen=True, tag="ValueBars"):
    """A labelled bar for each of `values`, which may be negative."""

    labels: tuple[str, ...]
    values: tuple[float, ...]
    value_texts: tuple[str, ...]
    caption: str
    highlighted_index: int | None = None
    title: str = ""


class SequenceChartSpec(Struct, frozen=True, tag="Sequence"):
    """The probability of each hypothesis at each stage of a sequence of updates."""

    names: tuple[str, ...]
    stage_labels: tuple[str, ...]
    probabilities: tuple[tuple[float, ...], ...]  # a row for each stage
    caption: str


type CurveChartSpec = DistributionChartSpec | PriorAndDataChartSpec
type ChartSpec = (
    FrequencyTreeSpec
    | BarChartSpec
    | AreaChartSpec
    | LikelihoodChartSpec
    | DistributionChartSpec
    | PriorAndDataChartSpec
    | PlotSpec
    | ValueBarsSpec
    | SequenceChartSpec
)
