"""The Bayes table as bars: a row for each hypothesis, and a column for each stage of the update."""

from matplotlib.figure import Figure

from bot.charts import style
from bot.charts.labels import describe_table_total, list_table_columns
from bot.charts.layout import create_figure
from bot.charts.legend import FILLS, Fill, draw_box, list_drawable_names
from bot.charts.text_fitting import fit_text
from content.chart_specs import BarChartSpec

_COLUMN_WIDTH = 138
_COLUMN_PITCH = (style.CONTENT_WIDTH - _COLUMN_WIDTH) / 3
_HEADER_HEIGHT = 40
_BAR_HEIGHT = 26
_CELL_HEIGHT = 72
_ROW_PADDING = 8
_COLUMN_FILLS = FILLS[1], FILLS[2], Fill(style.LIGHT_BLUE, style.BLUE), FILLS[0]
_OPERATORS = "", "×", "=", "→"


def draw_table_chart(spec: BarChartSpec) -> Figure:
    """Draw the prior, the likelihood, the product and the posterior of each hypothesis."""
    names = [
        fit_text(name, style.CONTENT_WIDTH, max_lines=2, bold=True)
        for name in list_drawable_names(spec.names)
    ]
    footer = fit_text(describe_table_total(spec), style.CONTENT_WIDTH, style.SMALL_FONT_SIZE)
    rows_height = sum(name.height + _CELL_HEIGHT + _ROW_PADDING for name in names)
    height = _HEADER_HEIGHT + rows_height + _ROW_PADDING + footer.height
    figure, axes = create_figure("Belief before and after the evidence", height)
    columns = list_table_columns(spec)
    lefts = [style.MARGIN + index * _COLUMN_PITCH for index in range(len(columns))]
    for column, left, operator in zip(columns, lefts, _OPERATORS, strict=True):
        axes.text(left, 0, column.name.capitalize(), va="top")
        operator_x = left - (_COLUMN_PITCH - _COLUMN_WIDTH) / 2
        axes.text(operator_x, 0, operator, va="top", ha="center", color=style.DARK_GRAY)

    top: float = _HEADER_HEIGHT
    row_tops = [top]
    for index, name in enumerate(names):
        name.draw(axes, style.MARGIN, top + _ROW_PADDING)
        bar_top = top + _ROW_PADDING + name.height + 4
        for column, left, fill in zip(columns, lefts, _COLUMN_FILLS, strict=True):
            draw_box(axes, left, bar_top, column.lengths[index] * _COLUMN_WIDTH, _BAR_HEIGHT, fill)
            label = fit_text(column.labels[index], _COLUMN_WIDTH + 12, style.SMALL_FONT_SIZE)
            label.draw(axes, left, bar_top + _BAR_HEIGHT + 6)
        top += name.height + _CELL_HEIGHT + _ROW_PADDING
        row_tops.append(top)
    axes.hlines(row_tops, style.MARGIN, style.IMAGE_WIDTH - style.MARGIN, style.GRAY)
    footer.draw(axes, style.MARGIN, top + _ROW_PADDING + 4, color=style.DARK_GRAY)
    return figure
