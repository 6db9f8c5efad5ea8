"""The natural frequency tree: a population, its two groups, and each group's evidence count."""

from collections.abc import Sequence
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from bot.charts import style
from bot.charts.labels import (
    NO_EVIDENCE_LABEL,
    format_evidence_ratio,
    format_evidence_sum,
    format_group_rate,
    format_leaf_rates,
    format_tree_count,
)
from bot.charts.layout import create_figure
from bot.charts.text_fitting import TextBlock, fit_text, replace_missing_glyphs
from content.chart_specs import FrequencyTreeSpec, TreeLevel

_CENTER_X = style.IMAGE_WIDTH / 2
_PADDING = 12
_LEVEL_GAP = 44
_LABELLED_LEVEL_GAP = 76
_MAX_RATE_WIDTH = 126
_GROUP_WIDTH = 320
_LEAF_WIDTH = 164
_LEAF_PITCH = 176
_COUNT_FONT_SIZE = 36
_RATIO_FONT_SIZE = 40


class NodeStyle(NamedTuple):
    """The colors and the border of a node."""

    face_color: str
    edge_color: str
    text_color: str
    edge_width: int


_GROUP_STYLE = NodeStyle(style.LIGHT_GRAY, style.GRAY, style.BLACK, 2)
_NO_EVIDENCE_STYLE = NodeStyle(style.WHITE, style.GRAY, style.DARK_GRAY, 2)
_FIRST_EVIDENCE_STYLE = NodeStyle(style.BLUE, style.BLUE, style.WHITE, 2)
_SECOND_EVIDENCE_STYLE = NodeStyle(style.LIGHT_ORANGE, style.ORANGE, style.BLACK, 4)
_RESULT_STYLE = NodeStyle(style.WHITE, style.BLACK, style.BLACK, 3)


class Node(NamedTuple):
    """A box centered on `x` that holds a vertical stack of text blocks."""

    x: float
    width: int
    blocks: Sequence[TextBlock]
    style: NodeStyle

    @property
    def height(self) -> float:
        return sum(block.height for block in self.blocks) + 2 * _PADDING


def draw_frequency_tree(tree: FrequencyTreeSpec) -> Figure:
    """Draw the population, the groups, the leaves and, unless it is hidden, the result."""
    levels = _build_levels(tree)
    heights = [max(node.height for node in level) for level in levels]
    gaps = [
        _LABELLED_LEVEL_GAP if level in tree.rate_levels else _LEVEL_GAP
        for level in (TreeLevel.GROUPS, TreeLevel.LEAVES, TreeLevel.RESULT)
    ]
    tops = [sum(heights[:depth]) + sum(gaps[:depth]) for depth in range(len(levels))]
    figure, axes = create_figure("Count who shows the evidence", tops[-1] + heights[-1])

    def draw_edge(
        depth: int, parent_x: float, child_x: float, rate: str = "", *, highlighted: bool
    ) -> None:
        color, width = (style.BLACK, 4) if highlighted else (style.DARK_GRAY, 2)
        ys = tops[depth] - gaps[depth - 1], tops[depth]
        if rate:
            parent_x = (parent_x + child_x) / 2  # spreads the edges, so that their labels fit
            _draw_rate(axes, rate, (parent_x + child_x) / 2, sum(ys) / 2, color)
        axes.plot((parent_x, child_x), ys, color=color, lw=width, solid_capstyle="round", zorder=0)

    _, groups, leaves, *result = levels
    for group, branch in zip(groups, tree.branches, strict=True):
        draw_edge(1, _CENTER_X, group.x, format_group_rate(tree, branch), highlighted=False)
    first_rates, second_rates = (format_leaf_rates(tree, branch) for branch in tree.branches)
    leaf_rates = *first_rates[::-1], *second_rates
    for index, leaf in enumerate(leaves):
        shows_evidence = leaf.style != _NO_EVIDENCE_STYLE
        draw_edge(2, groups[index // 2].x, leaf.x, leaf_rates[index], highlighted=shows_evidence)
        if shows_evidence and result:
            draw_edge(3, leaf.x, (leaf.x + _CENTER_X) / 2, highlighted=True)
    for level, top, height in zip(levels, tops, heights, strict=True):
        for node in level:
            _draw_node(axes, node, top, height)
    return figure


def _draw_rate(axes: Axes, rate: str, x: float, y: float, color: str) -> None:
    """Write `rate` over the middle of an edge, unless it has too many digits to fit."""
    block = fit_text(rate, _MAX_RATE_WIDTH, style.SMALL_FONT_SIZE)
    if block.lines == [rate]:
        background = {"fc": style.WHITE, "lw": 0, "pad": 2}
        block.draw(axes, x, y - block.height / 2, ha="center", color=color, bbox=background)


def _draw_node(axes: Axes, node: Node, top: float, height: float) -> None:
    face_color, edge_color, text_color, edge_width = node.style
    corner = node.x - node.width / 2, top
    axes.add_artist(
        Rectangle(corner, node.width, height, fc=face_color, ec=edge_color, lw=edge_width)
    )
    y = top + _PADDING
    for block in node.blocks:
        block.draw(axes, node.x, y, ha="center", color=text_color)
        y += block.height


def _build_levels(tree: FrequencyTreeSpec) -> list[list[Node]]:
    first, second = tree.branches
    first_name = replace_missing_glyphs(first.name, "first group")
    second_name = replace_missing_glyphs(second.name, "second group")
    population_label = replace_missing_glyphs(tree.population_label, "in all")
    evidence_label = replace_missing_glyphs(tree.evidence_label, "show the evidence")
    root = [(first.count + second.count, population_label, _GROUP_STYLE)]
    groups = [(first.count, first_name, _GROUP_STYLE), (second.count, second_name, _GROUP_STYLE)]
    # The two leaves that show the evidence are adjacent, above their sum.
    leaves = [
        (first.count - first.evidence_count, NO_EVIDENCE_LABEL, _NO_EVIDENCE_STYLE),
        (first.evidence_count, evidence_label, _FIRST_EVIDENCE_STYLE),
        (second.evidence_count, evidence_label, _SECOND_EVIDENCE_STYLE),
        (second.count - second.evidence_count, NO_EVIDENCE_LABEL, _NO_EVIDENCE_STYLE),
    ]
    levels = [
        _build_level(tree, TreeLevel.POPULATION, root, _GROUP_WIDTH, pitch=0),
        _build_level(tree, TreeLevel.GROUPS, groups, _GROUP_WIDTH, pitch=2 * _LEAF_PITCH),
        _build_level(tree, TreeLevel.LEAVES, leaves, _LEAF_WIDTH, pitch=_LEAF_PITCH),
    ]
    if TreeLevel.RESULT in tree.hidden_levels:
        return levels
    text_width = style.CONTENT_WIDTH - 40
    result = [
        fit_text(f"{format_evidence_sum(tree)} {evidence_label}", text_width, max_lines=3),
        fit_text(f"“{first_name}” among them:", text_width, max_lines=3),
        fit_text(format_evidence_ratio(tree), text_width, _RATIO_FONT_SIZE, bold=True),
    ]
    return [*levels, [Node(_CENTER_X, style.CONTENT_WIDTH, result, _RESULT_STYLE)]]


def _build_level(
    tree: FrequencyTreeSpec,
    level: TreeLevel,
    entries: Sequence[tuple[int, str, NodeStyle]],
    node_width: int,
    *,
    pitch: int,
) -> list[Node]:
    """Build a node for each (count, label, style), with centers `pitch` pixels apart."""
    text_width = node_width - 16
    counts = [format_tree_count(tree, level, count) for count, _, _ in entries]
    font_size = min(
        fit_text(count, text_width, _COUNT_FONT_SIZE, bold=True).font_size for count in counts
    )
    bold = font_size > style.MIN_FONT_SIZE  # the longest counts fit only in the regular weight
    nodes = []
    for index, (_, label, node_style) in enumerate(entries):
        x = _CENTER_X + (index - (len(entries) - 1) / 2) * pitch
        count_block = fit_text(counts[index], text_width, font_size, max_lines=3, bold=bold)
        label_block = fit_text(label, text_width, max_lines=5)
        nodes.append(Node(x, node_width, [count_block, label_block], node_style))
    return nodes
