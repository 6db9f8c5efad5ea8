"""Rewrite the notations of written working in the forms that the grammar reads."""

import re
from functools import partial

BETA_LABELS = ("alpha", "beta")
SPREAD_LABEL = "sd variance"  # N(m, v) may have either

_NUMERAL = r"(?:\d{0,12}[.,])?\d{1,12} ?%?"
_AMOUNT = r"-?\d[\d,]{0,15}(?<!,)(?:\.\d{1,12})?"
_ARGUMENT = r"(?:[^(),;\n]|\([^()\n]{1,60}\)){1,80}"
_PAIR = rf" ?\(({_ARGUMENT})[,;]({_ARGUMENT})\)"
_TRIPLE = rf" ?\(({_ARGUMENT}),({_ARGUMENT}),({_ARGUMENT})"
_BETA = r"\b(?:beta|be|b|β)"
_NORMAL = r"\b(?:normal|norm|n)"
_GAMMA = r"\b(?:gamma|ga|γ)"
_COUNT = r" ?[1-9]\d{0,8}"
_RATE = r" ?0?\.\d{1,12}"


def _order_binomial(match: re.Match[str]) -> str:
    count, total = sorted((int(match[1]), int(match[2])))
    return f"binom({count}; {total}; {match[3]})"


# Each pattern is tried only on text that contains one of its triggers.
_REWRITES = [
    (triggers.split("|"), re.compile(pattern), replacement)
    for triggers, pattern, replacement in (
        (
            "\n",
            r"(?m)^ ?(?:(?:line |step )?\d\d?[.):](?= [^\n]*\w)|\(?(?:[a-e]|i{1,3})\)(?= )"
            r"|\(\d\)(?= [\w(])|[*·>](?= )|-(?= ))",
            " ",
        ),
        ("beta|β", rf"{_BETA}{_PAIR},? ?quantile (?:at )?({_NUMERAL})", r" qbeta(\3; \1; \2) "),
        (
            "beta|β",
            rf"{_BETA}{_PAIR},? ?(?:above|over|>=?) ?({_NUMERAL})",
            r" (1 - pbeta(\3; \1; \2)) ",
        ),
        ("beta|β", rf"{_BETA}{_PAIR},? ?(?:below|under|<=?) ?({_NUMERAL})", r" pbeta(\3; \1; \2) "),
        ("stats.", r"\b(?:scipy\.)?stats\.", ""),
        ("beta", r"\bbeta\.?(?:inv|ppf)\b", "qbeta"),
        (
            "beta",
            rf"\bbeta\.sf{_TRIPLE}\)|\bpbeta{_TRIPLE}, ?lower[\w.]* ?= ?f\w*\)",
            r"(1 - pbeta(\1\4; \2\5; \3\6))",
        ),
        ("beta", rf"\bbeta\.?(?:dist|cdf){_TRIPLE}(?:, ?(?:true|1))?\)", r"pbeta(\1; \2; \3)"),
        (
            "binom",
            rf"\b(?:dbinom|binom\.?(?:pmf|dist)){_TRIPLE}(?:, ?(?:false|0))?\)",
            r"binom(\1; \2; \3)",
        ),
        (
            "qbeta",
            rf"\bqbeta\((?:c\(|[(\[])({_RATE}),({_RATE})[)\]],({_ARGUMENT}),({_ARGUMENT})\)"
            rf" ?= ?[(\[]?({_RATE}),? ({_RATE})[)\]]?",
            r"qbeta(\1; \3; \4) = \5; qbeta(\2; \3; \4) = \6",
        ),
        # Only one order of these arguments is valid, so any is accepted.
        ("beta", rf"\b([pq]beta)\(({_COUNT})[,;] ?({_COUNT})[,;] ?({_RATE})\)", r"\1(\4; \2; \3)"),
        ("binom", rf"\bbinom\(({_COUNT})[,;] ?({_COUNT})[,;] ?({_RATE})\)", _order_binomial),
        ("^", r"\((\d{1,9}) (\d{1,9})\) ?\*? ?(?=[\d.]{1,20}\^)", r"c(\1; \2) * "),
        ("^", r"(\^\d{1,9}) (?=\d?\.\d{1,12}\^)", r"\1 * "),
        ("binom", rf"\bbinompdf{_TRIPLE}\)", r"binom(\3; \1; \2)"),
        (
            " at |@",
            rf"\b(\d{{1,9}}) (?:out of|of|in) (\d{{1,9}}) ?(?:at|@) ?(\d/\d{{1,3}}|{_NUMERAL})",
            r"binom(\1; \2; \3) ",
        ),
        (
            "least|lowe|smalle|min",
            rf"\b(?<!position of the )(?:least|lowe(?:r|st)|smalle(?:r|st)|min(?:imum)?) of "
            rf"((?:{_AMOUNT}, ){{0,4}}{_AMOUNT}) and ({_AMOUNT})(?= ?(?:=|is )|$|\n)",
            lambda match: f"min({match[1].replace(', ', '; ')}; {match[2]})",
        ),
        ("divid", rf"\bdivid(?:e|ed|ing) ({_NUMERAL})(?: [a-z]+)? by (?:the )?", r"\1 / "),
        ("divid", r"\bdivid(?:e|ing) (?:it |that |this )?by (?:the )?", "/ "),
        ("multipl", rf"\bmultipl(?:y|ied|ying) ({_NUMERAL}) (?:by|and|with) ", r"\1 * "),
        ("multipl", r"\bmultiply(?:ing)? (?:it |that |this )?by ", "* "),
        ("add", rf"\badd(?:ed|ing)? ({_NUMERAL}) (?:and|to) (?=[\d.])", r"\1 + "),
    )
]
# Each notation, with a label for each parameter.
_DISTRIBUTIONS = [
    (re.compile(rf"{name}{_PAIR}(?: ?\n? ?= ?{name}{_PAIR})*"), labels)
    for name, labels in (
        (_BETA, BETA_LABELS),
        (_GAMMA, BETA_LABELS),
        (_NORMAL, ("mean", SPREAD_LABEL)),
    )
]
_PARAMETERS = re.compile(_PAIR)
# A letter and a digit. "x2", "c3" and "e5" may be parts of a calculation.
_SHORT_NAME = r"(?![xXcCeE])[A-Za-z]\d(?![.,]?\d|[^\W\d²])"
_SHORT_NAMES = re.compile(rf"(?<![^\W\d]){_SHORT_NAME}")
_EVIDENT_NAMES = re.compile(rf"\b{_SHORT_NAME}(?= ?=)|(?<=\d/){_SHORT_NAME}")
# In working that has "1 - p", "10p" is a product and not an amount.
_COMPLEMENT_OF_P = re.compile(r"\b1 ?[-−] ?p\b")
_P_AFTER_COEFFICIENT = re.compile(r"(?<=\d)p(?![\w(])")
# "Half" in a label or in a comparison is no operand.
_HALF_IN_PROSE = re.compile(
    r"(?i)\bhalf(?=[ -](?:of )?(?:the )?(?:range|width|interval)\b)"
    r"|(?:(?<=under )|(?<=than )|(?<=past )|(?<=below )|(?<=above ))half\b"
)


def protect_names(text: str) -> str:
    """Respell the names in raw `text` that normalization would take for typos or for numbers.

    It rejects "1/s0", "0.5L1" and "10p", and reads the "half" of "half width" as 1/2.
    """
    # A quotation mark becomes a space, and "4 : 0.18" would be odds.
    text = _HALF_IN_PROSE.sub("halved", text).replace("”:", ":")
    if _COMPLEMENT_OF_P.search(text):
        text = _P_AFTER_COEFFICIENT.sub("*p", text)
    if not (names := set(_EVIDENT_NAMES.findall(text))):
        return text
    return _SHORT_NAMES.sub(lambda name: "_".join(name[0]) if name[0] in names else name[0], text)


def rewrite_notation(text: str) -> str:
    """Rewrite the list markers, calls and worded operations in normalized `text`."""
    for triggers, pattern, replacement in _REWRITES:
        if any(trigger in text for trigger in triggers):
            text = pattern.sub(replacement, text)
    return text


def expand_distributions(text: str) -> str:
    """Rewrite "Beta(4 + 27, 96)" as one labelled statement for each parameter."""
    for pattern, labels in _DISTRIBUTIONS:
        text = pattern.sub(partial(_list_parameters, labels=labels), text)
    return text


def is_distribution_last(text: str) -> bool:
    """Return whether the last numbers in `text` are the parameters of a distribution."""
    ends = (match.end() for pattern, _ in _DISTRIBUTIONS for match in pattern.finditer(text))
    end = max(ends, default=0)
    return end > 0 and not any(map(str.isdigit, text[end:]))


def _list_parameters(match: re.Match[str], labels: tuple[str, str]) -> str:
    """Return a chain of equations for each parameter. A new line repeats the side before it."""
    lines: list[str] = []
    pairs: list[tuple[str, str]] = []
    for line in match[0].split("\n"):
        pairs = pairs[-1:] + _PARAMETERS.findall(line)
        chains = (" = ".join(sides) for sides in zip(labels, *pairs, strict=True))
        lines.append(f"; {'; '.join(chains)};")
    return "\n".join(lines)
