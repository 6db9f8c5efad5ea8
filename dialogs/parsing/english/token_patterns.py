"""The regular expression for each kind of token, with the English words for each operator."""

from content.grammar.parser import FUNCTION_BUILDERS
from content.grammar.tokens import TokenKind

_NOT_AN_OPERAND = r"(?![.,]?\d| 0\d\d\b| ?[%/*^+]| (?:per|pct|in \d|out of|over|x ?\d|times))"
# Each of these may also label a count, so "line 3" is a name only beside another number.
_NUMBERED_NOUN = (
    "(?:patient|person|line|plant|shift|site|lab|ward|clinic|hospital|sensor|scanner|batch|drawer"
    "|deck|dice|spinner|player|student|suspect|witness|vendor|farm|store|shop|server|bus|oven|chest"
    "|freezer|printer|driver|candidate|scenario|class|type|crate|basket|bin|room|region|station)"
    " ?#?[1-9]"
)
_FUNCTION_NAMES = "|".join(sorted({name for name, _ in FUNCTION_BUILDERS}))

# The first pattern that matches wins. No pattern may contain a capturing group.
TOKEN_PATTERNS = (
    (
        TokenKind.PROBABILITY_NAME,
        r"p(?:r|rob)? ?[(\[](?![\d. ]*[)\]])(?:[^()\[\]\n]|\([^()\n]{0,40}\)){1,80}[)\]]",
    ),
    (
        TokenKind.PRECISION,
        r"(?:(?:to|at|with) )?\d\d? ?(?:d\.? ?p\b\.?|s\.? ?f\b\.?|dps|decimals?(?: places?)?"
        r"|places|digits|sig(?:nificant|\.)? ?(?:fig(?:ure)?s?|digits)\b)",
    ),
    (
        TokenKind.PART_LABEL,
        r"(?:(?<!the )(?<!first )(?<!second )(?<!positive )(?:test|part|step|option|group"
        r"|urn|machine|box|bag|bowl|jar|coin|die|door|factory|team|model|route|case|state"
        r"|hypothesis|supplier|round|answer(?= \d:)) ?#?[1-9]"
        r"|(?:q|question|ex|exercise|problem|page|lesson|chapter|level|attempt|next"
        r"|(?<!the )number) ?#?\d\d?|#\d(?=:| \d*\.)"
        rf"|(?:(?<=for )|(?<=from )){_NUMBERED_NOUN}"
        rf"|(?<!per )(?<!the )(?<!a )(?<!each ){_NUMBERED_NOUN}(?=:| ?=| [^\d\n,;]{{0,60}}\d))"
        + _NOT_AN_OPERAND,
    ),
    (TokenKind.IGNORED, r"(?<=[a-z]{2})(?<!pi)\^2\b"),  # the square of a unit
    (TokenKind.PART_LABEL, r"(?<!\d)[ms](?= ?=)"),  # a mean or an SD, not a unit
    (TokenKind.ORDINAL, r"(?:1st|2nd|3rd|\d\d?th)\b"),
    (
        TokenKind.NUMBER,
        r"(?:[1-9]\d{0,2}(?: \d{3})+(?:[.,]\d+)?(?![.,]?\d)"
        r"|(?:(?<![\w.,)%])[.,]|(?<=[a-z])\.(?!\d+[.,]\d))?"
        r"\d+(?:[.,]+\d+)*)(?: ?e[-+]?\d+(?![.,]\d))?",
    ),
    (TokenKind.PLUS_MINUS, r"±|\+ ?/? ?-(?= ?[\d.])|plus (?:or )?minus\b|give or take\b"),
    (TokenKind.INEQUALITY, r"!=|=/=|[<>]=?|=<"),
    (TokenKind.RELATION, r"[-=]{1,2}>|→|~?==?~?|(?<![\w.,])~|(?<![a-z])~(?= |0[.,])"),
    (TokenKind.POWER, r"\^|\*\*|(?:raised )?to the power(?: of)?\b|to the(?= \d+\b)"),
    (TokenKind.TIMES, r"[*·]|(?:times(?! out of| in \d|\W*$)|multiplied by)\b|x(?![a-z_])"),
    (
        TokenKind.DIVIDE,
        r"/|(?:divided by|div by|over|out ?of|outta)\b"
        r"|(?<=\d )(?:upon|by|de cada|de|sur|su|von|из)(?= \d+\b(?![.,]\d))|(?<=[\d)] )upon\b",
    ),
    (TokenKind.PLUS, r"\+|plus\b"),
    (TokenKind.MINUS, r"-|minus\b"),
    (
        TokenKind.PERCENT,
        r"%(?:age)?|(?:p[er]{1,2}[ -]?[cs]e?nt(?:age)?s?"
        r"|pro ?[cz]ent|por ci?ento|pour ?cent|процент(?:а|ов)?|pct|pc)\b",
    ),
    (TokenKind.CHOOSE, r"(?:(?<=\d)|(?<=\d ))(?:choose|ncr|c)(?= ?\d)"),
    (
        TokenKind.FUNCTION,
        r"√|(?:the )?(?:square ?root|sq root|sqrt|root)(?: of)?(?![a-z])"
        rf"|(?:{_FUNCTION_NAMES})(?= ?[(\[{{])|(?:ln|log|exp)(?= [\d.])",
    ),
    (TokenKind.CONSTANT, r"e(?= ?(?:\^|\*\*))|pi\b|π"),
    (TokenKind.OPEN_BRACKET, r"[(\[{]"),
    (TokenKind.CLOSE_BRACKET, r"[)\]}]"),
    (
        TokenKind.WORD,
        r"i\.e\.?|s\.d\.?|(?:std|st|approx|neg)\.(?!\d)|[a-zα-ορ-ω]_?\d(?![.,]?\d)"
        r"|[^\W\d_]+(?:['_-][^\W\d_]+|/(?=[a-z]{1,3}\b)[a-z]+)*",
    ),
    (TokenKind.SENTENCE_END, r"\.{2,}|[.!\n]|\?(?!\w)"),
    (TokenKind.CLAUSE_SEPARATOR, r"[,;]|(?<= )[&|](?= )"),
    (TokenKind.COLON, r":"),
    (TokenKind.IGNORED, r"(?<!\S)@\w*bot\b"),
    (TokenKind.UNKNOWN_SYMBOL, r"\S"),
)

WORDS_BY_ORDINAL = frozendict({"1st": "first", "2nd": "second", "3rd": "third"})
EXPONENTS_BY_WORD = frozendict(squared="2", cubed="3")


def get_function_name(text: str) -> str:
    """Return the grammar's name for the function token `text`: "the root of" is "sqrt"."""
    return "sqrt" if text == "√" or "root" in text or "sqrt" in text else text
