"""Draws the horizontal axis that curves and plots share, and the notes below it."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

from matplotlib.axes import Axes

from bot.charts import style
from bot.charts.axis_range import Tick
from bot.charts.text_fitting import fit_text, measure_text_width, replace_missing_glyphs

PLOT_LEFT = style.MARGIN + 6
PLOT_WIDTH = style.IMAGE_WIDTH - 2 * PLOT_LEFT

_TICK_LABELS_HEIGHT = 50
_MIN_TICK_LABEL_GAP = 20
_MIN_EDGE_GAP = 8


class AxisFooter:
    """The ticks, the axis label, and any notes on shading and cropping."""

    def __init__(
        self,
        ticks: Sequence[Tick],
        axis_label: str,
        shading_description: str,
        cropped_names: Sequence[str],
    ) -> None:
        self._ticks = ticks
        self._tick_xs = [to_x(tick.position) for tick in ticks]
        axis_label = replace_missing_glyphs(axis_label, "value")
        self._notes = [(fit_text(axis_label, style.CONTENT_WIDTH, max_lines=3), style.BLACK)]
        if shading_description:
            note = f"Darker part: {shading_description}"
            self._notes.append((fit_text(note, style.CONTENT_WIDTH, max_lines=2), style.BLUE))
        if cropped_names:
            note = f"Zoomed in: only part of {' and '.join(cropped_names)} shows."
            block = fit_text(note, style.CONTENT_WIDTH, style.SMALL_FONT_SIZE, max_lines=2)
            self._notes.append((block, style.DARK_GRAY))
        self.height = _TICK_LABELS_HEIGHT + sum(block.height + 4 for block, _ in self._notes)

    def draw_grid(self, axes: Axes, baseline: float, height: float) -> None:
        """Draw a panel's baseline, and a line of `height` above each tick."""
        axes.vlines(self._tick_xs, baseline - height, baseline, style.GRAY, zorder=0)
        axes.plot((to_x(0), to_x(1)), (baseline, baseline), color=style.DARK_GRAY)

    def draw(self, axes: Axes, axis_y: float) -> None:
        axes.vlines(self._tick_xs, axis_y, axis_y + 10, style.DARK_GRAY)
        for tick in self._ticks:
            axes.text(_get_label_span(tick)[0], axis_y + 16, tick.label, va="top")
        y = axis_y + _TICK_LABELS_HEIGHT
        for block, color in self._notes:
            block.draw(axes, style.IMAGE_WIDTH / 2, y, ha="center", color=color)
            y += block.height + 4


def choose_ticks(list_ticks: Callable[[int], list[Tick]], max_count: int = 7) -> list[Tick]:
    """Return the largest result of `list_ticks(count)` whose labels are well apart."""
    for count in range(max_count, 0, -1):
        ticks = list_ticks(count)
        if are_spans_apart(map(_get_label_span, ticks), _MIN_TICK_LABEL_GAP):
            break
    return ticks


def are_spans_apart(spans: Iterable[tuple[float, float]], min_gap: float) -> bool:
    return all(left - right > min_gap for (_, right), (left, _) in pairwise(spans))


def _get_label_span(tick: Tick) -> tuple[float, float]:
    """Return the left and right x of the label: centered on `tick`, but inside the image."""
    return center_span(to_x(tick.position), measure_text_width(tick.label, style.SMALL_FONT_SIZE))


def center_span(x: float, width: float) -> tuple[float, float]:
    left = min(max(x - width / 2, _MIN_EDGE_GAP), style.IMAGE_WIDTH - _MIN_EDGE_GAP - width)
    return left, left + width


def to_x(position: float) -> float:
    return PLOT_LEFT + position * PLOT_WIDTH
