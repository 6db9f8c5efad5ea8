"""Renders a chart specification as a PNG image, with matplotlib.

The imports are lazy so that a process can pass `render_png` to a worker without loading matplotlib.
"""

import io
from threading import Lock

lazy import matplotlib.style
lazy from matplotlib.figure import Figure

from bot.charts.rate_chart_spec import RateChartSpec
from bot.charts.style import RC_PARAMS
from content.chart_specs import (
    AreaChartSpec,
    BarChartSpec,
    ChartSpec,
    DistributionChartSpec,
    FrequencyTreeSpec,
    LikelihoodChartSpec,
    PlotSpec,
    PriorAndDataChartSpec,
    SequenceChartSpec,
    ValueBarsSpec,
)
lazy from bot.charts.area_chart import draw_area_chart
lazy from bot.charts.bar_chart import draw_bar_chart, draw_rate_chart, draw_value_bars
lazy from bot.charts.distribution_chart import draw_distribution_chart
lazy from bot.charts.frequency_tree import draw_frequency_tree
lazy from bot.charts.plot_chart import draw_plot
lazy from bot.charts.sequence_chart import draw_sequence_chart
lazy from bot.charts.table_chart import draw_table_chart

type RenderableSpec = ChartSpec | RateChartSpec

_MATPLOTLIB_LOCK = Lock()  # `rcParams` is shared by every thread


def render_png(spec: RenderableSpec) -> bytes:
    """Render `spec`, without its caption, as an opaque PNG. This function is thread-safe."""
    buffer = io.BytesIO()
    # `after_reset` discards the settings of the user's matplotlibrc.
    with _MATPLOTLIB_LOCK, matplotlib.style.context(RC_PARAMS, after_reset=True):
        _draw_chart(spec).savefig(buffer, format="png", pil_kwargs={"compress_level": 3})
    return buffer.getvalue()


def _draw_chart(spec: RenderableSpec) -> Figure:
    match spec:
        case FrequencyTreeSpec():
            return draw_frequency_tree(spec)
        case BarChartSpec() if spec.likelihoods:
            return draw_table_chart(spec)
        case BarChartSpec() | LikelihoodChartSpec():
            return draw_bar_chart(spec)
        case DistributionChartSpec() | PriorAndDataChartSpec():
            return draw_distribution_chart(spec)
        case RateChartSpec():
            return draw_rate_chart(spec)
        case AreaChartSpec():
            return draw_area_chart(spec)
        case PlotSpec():
            return draw_plot(spec)
        case ValueBarsSpec():
            return draw_value_bars(spec)
        case SequenceChartSpec():
            return draw_sequence_chart(spec)
