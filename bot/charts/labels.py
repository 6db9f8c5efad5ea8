"""Chart labels. A chart's PNG and text forms share them."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from operator import mul
from typing import NamedTuple

from msgspec import structs

from content.chart_specs import (
    AreaChartSpec,
    BarChartSpec,
    CurveChartSpec,
    DistributionChartSpec,
    FrequencyTreeSpec,
    LikelihoodChartSpec,
    SequenceChartSpec,
    TreeBranch,
    TreeLevel,
)
from content.distributions import CurveDistribution
from content.number_formatting import (
    Figure,
    choose_decimal_places,
    format_fixed,
    format_number,
    format_percent,
    format_probability,
    from_float_probability,
    get_magnitude,
    round_significant,
    round_to_exponent,
)

NO_EVIDENCE_LABEL = "the rest"
HIDDEN_VALUE_LABEL = "?"
NO_BREAK_SPACE = "\u00a0"
AREA_WIDTH_LABEL = "Width: share at the start"
AREA_HEIGHT_LABEL = "Height: chance of the evidence"
MAX_SEQUENCE_NAME_COUNT = 6
MAX_STAGE_COUNT = 21

_SD_DIGITS = 3
_VALUE_DIGITS = 3


class Curve(NamedTuple):
    """One distribution of a chart, with its name and a summary of its location and spread."""

    name: str
    summary: str
    distribution: CurveDistribution | None  # None if it is hidden


class BarSeries(NamedTuple):
    """One bar for each hypothesis: its formatted value, and its length as a fraction."""

    name: str
    labels: list[str]
    lengths: list[float]


def list_bar_series(spec: BarChartSpec | LikelihoodChartSpec) -> tuple[BarSeries, BarSeries]:
    if isinstance(spec, BarChartSpec):
        values = (*spec.priors, *spec.posteriors)
        return (
            _build_bar_series("before", spec.priors, values),
            _build_bar_series("after", spec.posteriors, values),
        )
    # Likelihoods can all be far smaller than the priors, so each series has its own scale.
    return (
        _build_bar_series("start", spec.priors, spec.priors),
        _build_bar_series("fit", spec.likelihoods, spec.likelihoods, format_share),
    )


def _build_bar_series(
    name: str,
    values: Sequence[float | None],
    scale_values: Sequence[float | None],
    format_label: Callable[[float], str] = format_probability,
) -> BarSeries:
    max_value = max(value or 0 for value in scale_values) or 1
    labels = [HIDDEN_VALUE_LABEL if value is None else format_label(value) for value in values]
    return BarSeries(name, labels, [(value or 0) / max_value for value in values])


def list_table_columns(spec: BarChartSpec) -> list[BarSeries]:
    """Return the prior, likelihood, product and posterior columns of `spec`."""
    priors, posteriors = list_bar_series(spec)
    likelihoods = _build_bar_series("likelihood", spec.likelihoods, spec.likelihoods, format_value)
    return [
        priors._replace(labels=list(map(format_share, spec.priors))),
        likelihoods,
        # The products are drawn at the scale that shows them to be the posteriors in proportion.
        BarSeries("product", list(map(format_value, spec.products)), posteriors.lengths),
        posteriors._replace(labels=list(map(format_share, spec.posteriors))),
    ]


def describe_table_total(spec: BarChartSpec) -> str:
    total = format_value(_sum_products(spec.products, spec.likelihoods))
    return f"After = product ÷ total. Total:{NO_BREAK_SPACE}{total}"


def format_value(value: float) -> str:
    """Format a probability or a density to three significant digits, in at most 10 characters."""
    if 0 < value < 1e-300:
        return "<1e-300"
    if 0.9999 < value < 1:
        return ">0.9999"
    if not value or 1e-4 <= value < 1e6:
        return format_number(value, _VALUE_DIGITS)
    rounded = round_significant(Figure(value, scale=math.inf), _VALUE_DIGITS)
    mantissa, exponent = f"{float(rounded):.2e}".split("e")
    return f"{mantissa.rstrip('0').rstrip('.')}e{int(exponent)}"


def format_share(probability: float) -> str:
    """Format `probability` to three decimal places, unless that would hide its size."""
    is_ordinary = not probability or 0.001 <= probability <= 1
    return format_probability(probability) if is_ordinary else format_value(probability)


def format_area_product(spec: AreaChartSpec, index: int) -> str:
    """Format one strip's area: "0.6 wide × 0.08 high = 0.048"."""
    width, height = format_value(spec.priors[index]), format_value(spec.likelihoods[index])
    if spec.result_index is None:
        result = f"={NO_BREAK_SPACE}{HIDDEN_VALUE_LABEL}"
    else:
        result = _format_result(_list_areas(spec)[index], math.prod, width, height)
    return f"{width} wide × {height} high {result}"


def format_area_sum(spec: AreaChartSpec) -> str:
    """Format the shaded area: "0.048 + 0.016 = 0.064"."""
    areas = _list_areas(spec)
    terms = list(map(format_value, areas))
    return (
        f"{' + '.join(terms)} {_format_result(_sum_products(areas, spec.likelihoods), sum, *terms)}"
    )


def format_area_ratio(spec: AreaChartSpec, index: int) -> str:
    """Format one strip's fraction of the shaded area: "0.048 ÷ 0.064 = 0.75"."""
    areas = _list_areas(spec)
    total = _sum_products(areas, spec.likelihoods)
    operands = format_value(areas[index]), format_value(total)
    share = areas[index] / total
    if sum(map(bool, areas)) > 1:  # the quotient may have been rounded to 1
        share = min(share, math.nextafter(1, 0))
    result = _format_result(share, lambda pair: pair[0] / pair[1], *operands)
    return f"{' ÷ '.join(operands)} {result}"


def _list_areas(spec: AreaChartSpec) -> list[float]:
    return list(map(mul, spec.priors, spec.likelihoods, strict=True))


def _sum_products(products: Sequence[float], likelihoods: Sequence[float]) -> float:
    """Return the total. As floats, the priors may not add up to exactly 1."""
    return likelihoods[0] if len(set(likelihoods)) == 1 else math.fsum(products)


def _format_result(
    value: float, operation: Callable[[list[Fraction]], Fraction | int], *operands: str
) -> str:
    """Return `value` after its relation: "=" only if the equation is exact as printed."""
    text = format_value(value)
    if text.startswith(("<", ">")):
        return f"{text[0]}{NO_BREAK_SPACE}{text[1:]}"
    has_bound = any(operand.startswith(("<", ">")) for operand in operands)
    is_exact = not has_bound and operation(list(map(Fraction, operands))) == Fraction(text)
    return f"{'=' if is_exact else '≈'}{NO_BREAK_SPACE}{text}"


def shorten_sequence(spec: SequenceChartSpec) -> SequenceChartSpec:
    """Merge the least probable hypotheses and drop middle stages, to fit the two limits."""
    names, labels, rows = spec.names, spec.stage_labels, spec.probabilities
    if len(names) > MAX_SEQUENCE_NAME_COUNT:
        ranking = sorted(
            range(len(names)), key=lambda i: rows[-1][i] + max(row[i] for row in rows), reverse=True
        )
        kept, merged = (
            sorted(ranking[: MAX_SEQUENCE_NAME_COUNT - 1]),
            ranking[MAX_SEQUENCE_NAME_COUNT - 1 :],
        )
        names = (*(names[i] for i in kept), f"the other {len(merged)}")
        rows = tuple((*(row[i] for i in kept), sum(row[i] for i in merged)) for row in rows)
    if (skipped_count := len(rows) - MAX_STAGE_COUNT) > 0:
        last_label = f"{labels[-1]} (skipping {skipped_count} before it)"
        labels, rows = (
            (*labels[: MAX_STAGE_COUNT - 1], last_label),
            (*rows[: MAX_STAGE_COUNT - 1], rows[-1]),
        )
    return structs.replace(spec, names=names, stage_labels=labels, probabilities=rows)


def format_group_rate(tree: FrequencyTreeSpec, branch: TreeBranch) -> str:
    """Return the label of the edge to `branch`, which is empty if the rate is not shown."""
    size = sum(each.count for each in tree.branches)
    is_shown = size and TreeLevel.GROUPS in tree.rate_levels
    return format_percent(Fraction(branch.count, size)) if is_shown else ""


def format_leaf_rates(tree: FrequencyTreeSpec, branch: TreeBranch) -> tuple[str, str]:
    """Return the labels of the edges from `branch`: to the evidence, and to the rest."""
    if not branch.count or TreeLevel.LEAVES not in tree.rate_levels:
        return "", ""
    rate = Fraction(branch.evidence_count, branch.count)
    return format_percent(rate), format_percent(1 - rate)


def format_tree_count(tree: FrequencyTreeSpec, level: TreeLevel, count: int) -> str:
    return HIDDEN_VALUE_LABEL if level in tree.hidden_levels else f"{count:,}"


def format_rate(correct_count: int, total_count: int) -> str:
    """Format a success rate as "75% (3/4)"."""
    if not total_count:
        return "no answers"
    percent = format_percent(Fraction(correct_count, total_count), 0)
    return f"{percent} ({correct_count:,}/{total_count:,})"


def format_evidence_sum(tree: FrequencyTreeSpec) -> str:
    """Format the total count that shows the evidence: "276 + 582 = 858"."""
    first, second = (branch.evidence_count for branch in tree.branches)
    return f"{first:,} + {second:,} = {first + second:,}"


def format_evidence_ratio(tree: FrequencyTreeSpec) -> str:
    """Format the first branch's fraction of the evidence count: "276 of 858 ≈ 0.322"."""
    count = tree.branches[0].evidence_count
    total = count + tree.branches[1].evidence_count
    if not total:
        return "0 of 0: no share"
    probability = format_probability(Fraction(count, total))
    if probability.startswith(("<", ">")):
        relation, probability = probability[0], probability[1:]
    else:
        relation = "=" if count * 1000 % total == 0 else "≈"
    return f"{count:,} of {total:,} {relation}{NO_BREAK_SPACE}{probability}"


def list_curves(spec: CurveChartSpec) -> list[Curve]:
    """Return the prior, the likelihood and the posterior, in display order."""
    posterior = spec.posterior if isinstance(spec, DistributionChartSpec) else None
    return [
        Curve("Prior", _describe_moments(spec.prior), spec.prior),
        # A likelihood is not a probability distribution, so it has a mode but no mean.
        Curve("Likelihood", _describe_mode(spec.likelihood), spec.likelihood),
        Curve(
            "Posterior",
            _describe_moments(posterior) if posterior else HIDDEN_VALUE_LABEL,
            posterior,
        ),
    ]


def describe_interval(interval: tuple[float, float], distribution: CurveDistribution) -> str:
    """Describe `interval` as a tail if it extends to exactly one end of the support."""
    low, high = interval
    support_low, support_high = distribution.support()
    if low > support_low and high >= support_high:
        return f"above {_format_location(low, distribution)}"
    if low <= support_low and high < support_high:
        return f"below {_format_location(high, distribution)}"
    return f"{_format_location(low, distribution)} to {_format_location(high, distribution)}"


def format_tick(index: int, step: Fraction) -> str:
    """Format `index` × `step`, with as many decimal places as the other multiples of `step`."""
    value = Figure(index * step)
    if 1e-7 < abs(value) < 1e10 and step >= 1e-12:
        return format_fixed(value, max(-get_magnitude(step), 0))
    return format_number(value)


def wrap_text(text: str, max_width: float, measure_width: Callable[[str], float]) -> list[str]:
    """Split `text` into lines of at most `max_width`, at spaces or inside an overlong word."""
    lines = [""]
    for word in filter(None, text.replace("\n", " ").replace("\t", " ").split(" ")):
        extended_line = f"{lines[-1]} {word}".lstrip()
        if measure_width(extended_line) <= max_width:
            lines[-1] = extended_line
        elif measure_width(word) <= max_width:
            lines.append(word)
        else:
            if lines[-1]:
                lines.append("")
            for character in word:
                if measure_width(lines[-1] + character) > max_width:
                    lines.append("")
                lines[-1] += character
    return lines


def _describe_moments(distribution: CurveDistribution) -> str:
    if distribution.is_uniform():
        return "flat"
    if not distribution.is_valid():
        return "vague"
    if not math.isfinite(distribution.std()):
        return _describe_mode(distribution)
    mean, sd = _format_location(distribution.mean(), distribution), distribution.std()
    return f"mean {mean}, SD {format_number(Figure(sd, scale=math.inf), _SD_DIGITS)}"


def _describe_mode(distribution: CurveDistribution) -> str:
    if distribution.is_uniform():
        return "flat"
    if not distribution.is_valid():
        return "no peak"
    return f"peak at {_format_location(distribution.mode(), distribution)}"


def _format_location(location: float, distribution: CurveDistribution) -> str:
    """Format `location` down to the last displayed digit of the SD, without trailing zeros."""
    if not math.isfinite(spread := distribution.std()):
        spread = distribution.ppf(0.75) - distribution.ppf(0.25) or 1
    places = max(_SD_DIGITS - 1 - get_magnitude(Figure(spread)), 0)
    if distribution.support() != (0, 1):
        return format_number(round_to_exponent(location, -places))
    probability = from_float_probability(location)
    return format_number(
        round_to_exponent(probability, -choose_decimal_places(probability, places))
    )
