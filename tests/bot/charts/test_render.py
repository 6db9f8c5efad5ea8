import io
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations
from unittest import mock

import matplotlib
import numpy as np
import pytest
from hypothesis import given, settings
from matplotlib.figure import Figure
from PIL import Image, ImageColor

from bot.charts import style
from bot.charts.bar_chart import MAX_RATE_ROW_COUNT
from bot.charts.rate_chart_spec import RateChartRow, RateChartSpec
from bot.charts.render import render_png
from content.chart_specs import BarChartSpec
from content.distributions import BinomialDistribution
from tests.bot.charts.specs import (
    LONG_NAME,
    MODEL_SPECS,
    TREE_SPEC,
    build_beta_spec,
    build_plot_spec,
    distribution_specs,
    plot_specs,
)

# matplotlib warns about each missing glyph, and names the character.
pytestmark = pytest.mark.filterwarnings("error::UserWarning")


def build_rate_spec(row_count):
    rows = (RateChartRow(f"{LONG_NAME} {index}", index % 7, index) for index in range(row_count))
    return RateChartSpec(LONG_NAME, tuple(rows))


SPECS = MODEL_SPECS | {"rates": build_rate_spec(9), "rates_empty": build_rate_spec(0)}


def render_pixels(spec):
    image = Image.open(io.BytesIO(render_png(spec)), formats=["PNG"])
    return np.asarray(image.convert("RGBA"))


def render_with_text_extents(spec):
    """Return the chart's pixels, and each text with the bounding box that matplotlib drew it in."""
    extents, savefig = [], Figure.savefig

    def save_and_measure(figure, *arguments, **options):
        savefig(figure, *arguments, **options)
        texts = (text for axes in figure.axes for text in axes.texts if text.get_text())
        extents.extend((text.get_text(), text.get_window_extent()) for text in texts)

    with mock.patch.object(Figure, "savefig", save_and_measure):
        return render_pixels(spec), extents


def count_max_pixels_per_row(spec, color):
    matches = render_pixels(spec) == ImageColor.getcolor(color, "RGBA")
    return matches.all(axis=2).sum(axis=1).max()


def assert_valid_layout(spec):
    pixels, extents = render_with_text_extents(spec)
    height, width, _ = pixels.shape
    assert width == style.IMAGE_WIDTH
    assert pixels[:, :, 3].min() == 255
    for border in pixels[:5], pixels[-5:], pixels[:, :5], pixels[:, -5:]:
        assert border.min() == 255
    assert len(extents) >= 2
    for text, box in extents:
        assert min(box.x0, box.y0, width - box.x1, height - box.y1) > 4, text
    for (text, box), (other_text, other_box) in combinations(extents, 2):
        # A box includes the line spacing, so adjacent boxes may touch.
        assert not box.padded(-1).overlaps(other_box), (text, other_text)


@pytest.mark.parametrize("name", SPECS)
def test_render_png_opaque_without_clipping_or_overlap(name):
    assert_valid_layout(SPECS[name])


@settings(derandomize=True, max_examples=100, deadline=None)
@given(distribution_specs | plot_specs)
def test_render_png_generated_distributions(spec):
    assert_valid_layout(spec)


def test_render_png_thread_safe():
    specs = [SPECS[name] for name in ("tree", "bars", "beta_interval", "rates")]
    expected = list(map(render_png, specs))
    with ThreadPoolExecutor(4) as executor:
        assert list(executor.map(render_png, specs * 3)) == expected * 3


def test_render_png_ignores_user_rc_params():
    expected = render_png(TREE_SPEC)
    user_params = {
        "figure.facecolor": "black",
        "font.family": "serif",
        "savefig.bbox": "tight",
        "savefig.dpi": 300,
        "text.usetex": True,
    }
    with matplotlib.rc_context(user_params):
        assert render_png(TREE_SPEC) == expected
        assert matplotlib.rcParams["savefig.dpi"] == 300


def test_render_png_does_not_parse_mathtext():
    names = (r"$\undefined$", "$x$", "x")
    _, extents = render_with_text_extents(BarChartSpec(names, (0.2,) * 3, (0.2,) * 3, ""))
    boxes = dict(extents)
    assert boxes.keys() >= set(names)
    assert boxes["$x$"].width > 2.5 * boxes["x"].width


def test_render_png_shaded_interval():
    shaded, unshaded = build_beta_spec(1, 1, 5, 5, (0.25, 0.75)), build_beta_spec(1, 1, 5, 5)
    assert count_max_pixels_per_row(shaded, style.MEDIUM_BLUE) == pytest.approx(330, abs=3)
    assert count_max_pixels_per_row(unshaded, style.MEDIUM_BLUE) < 5  # antialiased edges


def test_area_chart_pixels_proportional_to_products():
    pixels = render_pixels(MODEL_SPECS["area"])
    first, second = (
        (pixels == ImageColor.getcolor(color, "RGBA")).all(axis=2).sum()
        for color in (style.BLUE, style.LIGHT_ORANGE)
    )
    assert first / second == pytest.approx(3, rel=0.08)  # the edges differ in color


def test_plot_shades_only_bars_inside_interval():
    def count_light_pixels(low, high):
        spec = build_plot_spec(BinomialDistribution(4, 0.5), shaded_intervals=((low, high),))
        return (
            (render_pixels(spec) == ImageColor.getcolor(style.LIGHT_BLUE, "RGBA")).all(axis=2).sum()
        )

    # The probabilities are 1, 4, 6, 4 and 1 sixteenths.
    assert count_light_pixels(0, 1) / count_light_pixels(0, 2) == pytest.approx(11 / 5, rel=0.05)


def test_rate_bar_length_proportional_to_rate():
    def measure_bar(correct_count):
        spec = RateChartSpec("First tries", (RateChartRow("supplier", correct_count, 80),))
        return count_max_pixels_per_row(spec, style.BLUE)

    assert measure_bar(0) == 0
    assert measure_bar(20) > 50
    assert measure_bar(60) == pytest.approx(3 * measure_bar(20), abs=3)


def test_rate_chart_row_limit():
    pixels, extents = render_with_text_extents(build_rate_spec(200))
    assert len(extents) == 1 + 2 * MAX_RATE_ROW_COUNT
    assert extents[0][0].endswith(" 200)")
    assert len(pixels) < 2600


@pytest.mark.parametrize("name", ["tree", "bars", "normal", "rates"])
def test_spec_picklable_and_hashable(name):
    assert {pickle.loads(pickle.dumps(SPECS[name]))} == {SPECS[name]}


def test_import_does_not_load_matplotlib():
    code = (
        "import sys, bot.charts.render, bot.charts.text_chart, bot.reports.telegram_report;"
        "sys.exit('matplotlib' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
