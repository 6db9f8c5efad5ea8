"""The calculator's instructions and results, with how it interpreted its input."""

from fractions import Fraction

from content.number_formatting import UNDERFLOW, Figure, format_number
from dialogs.html import escape_html, format_code, join_lines, join_paragraphs, join_sentences
from dialogs.parsing.types import (
    BinomialTerm,
    Calculation,
    DistributionFamily,
    DistributionTerm,
    NaturalLogExpression,
    ParseFailure,
    Query,
    Variable,
)
from dialogs.views.parse_errors import describe_parse_failure

INSTRUCTIONS = """\
Start a message with /calc, or just calc. It never counts as an answer.

<code>calc 0.5 x 0.3 / 0.45</code>
<code>calc sqrt(1/0.2)</code>
<code>calc 2 of 9 at 30%</code>
<code>calc beta(3, 7) above 0.5</code>
<code>calc normal(8, 2) quantile 0.9</code>

Also gamma, poisson, t, and R's names, such as pbinom."""

_SIGNIFICANT_DIGITS = 6

# Each parameter that has more than one convention is named.
_VARIABLE_TEMPLATES = frozendict(
    {
        DistributionFamily.BETA: "Beta({}, {})",
        DistributionFamily.GAMMA: "Gamma(shape {}, rate {})",
        DistributionFamily.NORMAL: "Normal(mean {}, SD {})",
        DistributionFamily.STUDENT_T: "t(df {}, centre {}, scale {})",
        DistributionFamily.EXPONENTIAL: "Exponential(rate {})",
        DistributionFamily.UNIFORM: "Uniform({} to {})",
        DistributionFamily.BINOMIAL: "Binomial(n {}, p {})",
        DistributionFamily.POISSON: "Poisson(mean {})",
        DistributionFamily.BETA_BINOMIAL: "Beta-binomial(n {}, a {}, b {})",
        DistributionFamily.NEGATIVE_BINOMIAL: "Negative binomial(size {}, p {})",
        DistributionFamily.GAMMA_POISSON: "Gamma-Poisson(shape {}, rate {}, exposure {})",
    }
)
_COUNT_FAMILIES = frozenset(
    {
        DistributionFamily.BINOMIAL,
        DistributionFamily.POISSON,
        DistributionFamily.BETA_BINOMIAL,
        DistributionFamily.NEGATIVE_BINOMIAL,
        DistributionFamily.GAMMA_POISSON,
    }
)
_COUNT_PHRASES = frozendict(
    {
        Query.EXACTLY: "exactly {}",
        Query.DENSITY: "exactly {}",
        Query.AT_MOST: "at most {}",
        Query.AT_LEAST: "at least {}",
        Query.BELOW: "fewer than {}",
        Query.ABOVE: "more than {}",
        Query.BETWEEN: "{} to {} inclusive",
    }
)
_TERM_TEMPLATES = frozendict(
    {
        Query.EXACTLY: "The share of {variable} at exactly {}",
        Query.AT_MOST: "The share of {variable} below {}",
        Query.BELOW: "The share of {variable} below {}",
        Query.AT_LEAST: "The share of {variable} above {}",
        Query.ABOVE: "The share of {variable} above {}",
        Query.BETWEEN: "The share of {variable} between {} and {}",
        Query.DENSITY: "The density of {variable} at {}",
        Query.QUANTILE: "The {} quantile of {variable}",
        Query.UPPER_QUANTILE: "The upper {} quantile of {variable}",
        Query.MEAN: "The mean of {variable}",
        Query.SD: "The SD of {variable}",
    }
)
# The relation between two variables: without a margin, and with one.
_RELATIONS = frozendict(
    {
        Query.ABOVE: ("is above {other}", "is above {other} by more than {}"),
        Query.BELOW: ("is below {other}", "is below {other} by more than {}"),
        Query.AT_LEAST: ("is at least {other}", "is above {other} by at least {}"),
        Query.AT_MOST: ("is at most {other}", "is below {other} by at least {}"),
        Query.EXACTLY: ("equals {other}", "is above {other} by exactly {}"),
    }
)


def render_calculation(result: Calculation | ParseFailure, *, resembles_answer: bool) -> str:
    if isinstance(result, ParseFailure):
        return escape_html(f"I couldn't work that out. {describe_parse_failure(result)}")
    value = _format_result(Fraction(result.value.p, result.value.q))
    return join_paragraphs(
        join_sentences(escape_html(describe_calculation(result)), "=", format_code(value)),
        "To answer, send the number itself." if resembles_answer else "",
    )


def describe_calculation(calculation: Calculation) -> str:
    """Return plain text that states what was calculated, or "" for ordinary arithmetic."""
    match calculation.description:
        case BinomialTerm(comparison, successes, trials, rate):
            phrase = _COUNT_PHRASES[comparison].format(f"{successes:,}")
            return f"P({phrase} of {trials:,} at {rate * 100:.10g}%)"
        case DistributionTerm() as term:
            return _describe_term(term)
        case NaturalLogExpression(text):
            return text
        case tuple() as calls:
            lines = (
                f"{_describe_term(call.term)} = {_format_result(call.value)}" for call in calls
            )
            return join_paragraphs(join_lines(dict.fromkeys(lines)), "The whole calculation")
        case None:
            return ""


def _format_result(value: Fraction) -> str:
    # A tail whose complement underflowed is shown as a bound.
    return format_number(Figure(value) if value == 1 - UNDERFLOW else value, _SIGNIFICANT_DIGITS)


def _format_argument(value: float) -> str:
    return f"{value:.10g}".replace("-", "−", count=int(value < 0))


def _describe_variable(variable: Variable) -> str:
    return _VARIABLE_TEMPLATES[variable.family].format(*map(_format_argument, variable.parameters))


def _describe_term(term: DistributionTerm) -> str:
    variable = _describe_variable(term.variable)
    arguments = [_format_argument(value) for value in term.arguments]
    if term.other:
        relation = _RELATIONS[term.query][len(arguments)]
        other = _describe_variable(term.other)
        return f"The chance that {variable} {relation.format(*arguments, other=other)}"
    if term.is_log and term.query in {Query.QUANTILE, Query.UPPER_QUANTILE}:
        return _TERM_TEMPLATES[term.query].format(f"exp({arguments[0]})", variable=variable)
    if term.variable.family in _COUNT_FAMILIES and term.query in _COUNT_PHRASES:
        text = f"P({_COUNT_PHRASES[term.query].format(*arguments)}) for {variable}"
    else:
        text = _TERM_TEMPLATES[term.query].format(*arguments, variable=variable)
    return f"The natural log of {text.replace('The', 'the')}" if term.is_log else text
