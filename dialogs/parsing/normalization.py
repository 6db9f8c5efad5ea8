"""Rewrite Unicode variants, chat formatting and LaTeX as plain lower-case text."""

import re
import unicodedata
from functools import lru_cache

from content.grammar.errors import ParseError, ParseErrorCode

MAX_MESSAGE_LENGTH = 4096

_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_SUBSCRIPTS = "₀₁₂₃₄₅₆₇₈₉"
_SUPERSCRIPT_FRACTION = re.compile(f"([{_SUPERSCRIPTS}]{{1,9}})[⁄/]([{_SUBSCRIPTS}]+)")
_SUPERSCRIPT_EXPONENT = re.compile(f"⁻?[{_SUPERSCRIPTS}]+")
_SYMBOL_REPLACEMENTS = frozendict(
    (variant, replacement)
    for replacement, variants in {
        "-": "−–‐‑‒➖",
        " - ": "—―",
        "+": "➕",
        "*": "×✕✖⨯∗⋅∙",
        "·": "•・",
        "/": "÷⁄∕➗",
        ".": "٫。",
        ",": "٬،、",
        ";": "؛",
        "%": "٪",
        "?": "؟",
        "'": "’‘ʼ´",
        " ": "“”„«»¿¡",
        "=": "≈≃≅≒🟰",
        "→": "⇒⟶⟹➡➔➜",
        "<": "≤⩽",
        ">": "≥⩾",
        "|": "∣",
        "\n": "\u2028\u2029",
        " so ": "∴",
        " not ": "≠",
        " wrong ": "❌❎🚫👎",
    }.items()
    for variant in variants
)

_REPEATING_DIGITS = re.compile(r"(?:\d[\u0305\u0307]\d{0,9}?)++")
_DASH_AS_SIGN = re.compile(r"(?<![\d%)])[—―](?=[.,]?\d)")
# The one character that interrupts "0.2q73", "3/1#1" or ".😀75".
_CHARACTER_IN_NUMBER = re.compile(
    r"(?:\d[.,/٫]?|(?<![^\s=])\.)([^\s\d.,/])(?=[.,/٫]?\d)(?<!['_](?=000))"
)
_DECORATION_IN_WORD = re.compile(r"(?<=[a-z])[\"`$\u2600-\u2793\U0001f300-\U0001faff](?=[a-z])")
_IGNORED_CHARACTERS = frozenset("abdfghijklmnopqrstuvwyz #@_'\"`$?\\")
# l.87 and 0.xx
_LETTER_AS_DIGIT = re.compile(r"(?<![\w'.])(?:[lI|][.,]?\d|\d{1,9}\.(?:x+|[b-hj-z])(?![\w')]))")

_BRACED = r"\{((?:[^{}]|\{[^{}]*+\})*+)\}"
_LATEX_REPLACEMENTS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\\(?:left|right|displaystyle)\b|\\[()\[\]!]", ""),
        (r"(?<=\d)\{,\}(?=\d)", ","),
        (r"\\[,;: ]|\\q?quad", " "),
        (r"\\(?:text\w{0,2}|math\w{2}|boxed)" + _BRACED, r" \1 "),
        (r"\\(?:overline|bar|dot)\{(\d+)\}", r"\1 recurring "),
        (r"(?<![\d.,^])(\d+) ?\\[dt]?frac(?:\{(\d+)\}\{(\d+)\}|(\d)(\d))", r"(\1+\2\4/\3\5)"),
        (r"\\[dt]?frac\{(\d+)\}\{(\d+)\}(?!\^)", r"(\1/\2)"),
        (r"\\[dt]?frac(\d)(\d)", r"(\1/\2)"),
        # Each pass replaces one level of nested fractions.
        *[(r"\\[dt]?frac" + _BRACED + " ?" + _BRACED, r"((\1)/(\2))")] * 3,
        (r"\\binom" + _BRACED * 2, r"c(\1, \2)"),
        (r"\\(?:times|cdot)", "*"),
        (r"\\div", "/"),
        (r"\\(?:approx|simeq)", "="),
        (r"\\pm", "±"),
        (r"\\mid", "|"),
        (r"\\(?=%|sqrt|exp|ln|log|mu|sigma|pi|choose)", ""),
    )
]

# Each pattern is tried only on text that contains one of its trigger characters.
_TYPING_REPLACEMENTS = [
    (frozenset(triggers), re.compile(pattern), replacement)
    for triggers, pattern, replacement in (
        # Markdown emphasis
        (
            "*",
            r"(?<![\w)\]%*!])(?<![\d)\]%] )(\*{1,2})(?=[\w.(])([^*\n]{1,80}?)\1(?![\w.(*]\d?)",
            r" \2 ",
        ),
        ("*", r"^(\*{1,2})([^*]+)\1\.$", r"\2"),
        ("'", r"(?<!\w)'([^'\n]{1,80})'(?!\w)", r" \1 "),  # quotation marks
        ("~", r"~~[^~\n]{1,80}~~", " "),  # struck out
        ("'", r"(?<=[a-z]s)'(?!\w)", ""),  # Bayes' rule
        ("h", r"(?:-|(?<=\d))ish\b", ""),
        # Emoticons
        (":;=", r"(?<![^\s\d%])[:;]['-]?(?:\)+|\(+|[/dp|])(?!\S)|(?<!\S)=\)+(?!\S)", " "),
        ("ツ", r"\\_?\(ツ\)_?/", " "),
        ("^<_", r"(?<!\S)(?:\^_?\^|<3|[-t;o>]_+[-t;o<])(?!\S)(?<!^<3)", " "),
        ("_", r"(?<!\w)_++([^_\n]{1,80})_++(?!\w)", r" \1 "),  # also emphasis
        # Numerals
        ("o", r"(?<![\w.])o(?=[.,] ?\d)|(?<=\b[0o][.,])o(?=\d)", "0"),  # o.245
        (
            "0",
            r"(?<![\d.,])0(?: ?\. | \.|(?: ?, | ,)"
            r"(?!(?:[^()\n]|\([^()\n]{0,40}\)){0,60}\)))(?=\d++(?![.,]\d|/))",
            "0.",
        ),  # 0. 245, but not beta(0, 3)
        ("(", r"(?<=\d[.,])\((\d+)\)", r"\1 recurring "),  # 0.(27)
        ("х", r"(?<=[\d)%])( ?)х(?= ?[\d(.])", r"\1x"),  # a Cyrillic letter as a times sign
        (".", r"^(\d\d+)\. (?=\d+ ?(?:%|[a-z]*)$)", r"\1."),  # 24. 5%
        ("^", r"(\bn ?\([^()]{1,40})\^2 ?\)", r"\1)"),  # N(mean, sd²)
        ("·", r"(?<![\d.,])0·(?=\d++(?![.,]\d))", "0."),  # 0·245
        ("%", r"(?<!\S)(?<![\d)] )%(\d[\d.,]*+)", r"\1%"),  # %24
        ("_'", r"(?<=\d)['_](?=000\b)", ""),  # 10'000
    )
]
_DECORATIONS_TO_SPACES = str.maketrans(dict.fromkeys('"`$\t\r\v\f', " "))
_REPEATED_SPACES = re.compile(r"  +")
_MAX_EXPANSION_LENGTH = 3  # NFKC expands one character to as many as 18


@lru_cache(maxsize=256)
def _normalize_character(character: str) -> str:
    if character.isascii():
        return character
    if character in _SYMBOL_REPLACEMENTS:
        return _SYMBOL_REPLACEMENTS[character]
    category = unicodedata.category(character)
    if category == "Nd":  # a digit in any script
        return str(unicodedata.decimal(character))
    if category in {"Cf", "Mn", "Me"}:  # invisible and combining marks
        return ""
    if category in {"So", "Sk", "Sc", "Zs"}:  # emoji, currency symbols and spaces
        return " "
    expansion = unicodedata.normalize("NFKC", character)
    if category == "No" and character not in _SUBSCRIPTS:
        # Without a separator, 1⅞ would become 17/8 and ①0.3 would become 10.3.
        return " " + expansion.replace("⁄", "/") if "⁄" in expansion else f" {expansion}) "
    return expansion if len(expansion) <= _MAX_EXPANSION_LENGTH else character


def normalize_characters(text: str) -> str:
    """Return `text` in lower case, with ASCII digits and operators, and no emoji or marks."""
    if not text.isascii():
        text = "".join(map(_normalize_character, text))
    return text.lower()


def _validate_numerals(text: str) -> None:
    """Raise ParseError if a character interrupts a number, or replaces its first digit."""
    for character in _CHARACTER_IN_NUMBER.findall(text):
        if normalize_characters(character) in _IGNORED_CHARACTERS:
            raise ParseError(ParseErrorCode.TYPO)
    if _LETTER_AS_DIGIT.search(text):
        raise ParseError(ParseErrorCode.TYPO)


def normalize_text(text: str) -> str:
    """Return `text` with normalized characters and single spaces, and no formatting or LaTeX.

    Line breaks are kept, and the result is not stripped. Raises ParseError if `text` is longer
    than `MAX_MESSAGE_LENGTH`.
    """
    if len(text) > MAX_MESSAGE_LENGTH:
        raise ParseError(ParseErrorCode.TOO_LONG)
    _validate_numerals(text)
    text = _DECORATION_IN_WORD.sub("", text)
    if not text.isascii():
        text = _REPEATING_DIGITS.sub(r"\g<0> recurring ", _DASH_AS_SIGN.sub("-", text))
        text = _SUPERSCRIPT_FRACTION.sub(
            lambda match: f" {unicodedata.normalize('NFKC', match[0])}", text
        )
        text = _SUPERSCRIPT_EXPONENT.sub(
            lambda match: f"^{unicodedata.normalize('NFKC', match[0])} ", text
        )
    text = normalize_characters(text)
    if "\\" in text:
        for pattern, replacement in _LATEX_REPLACEMENTS:
            text = pattern.sub(replacement, text)
    text = _REPEATED_SPACES.sub(" ", text.translate(_DECORATIONS_TO_SPACES))
    characters = set(text)
    for triggers, pattern, replacement in _TYPING_REPLACEMENTS:
        if not triggers.isdisjoint(characters):
            text = pattern.sub(replacement, text)
    return _REPEATED_SPACES.sub(" ", text)
