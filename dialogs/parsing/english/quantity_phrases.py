"""Rewrite the ways of writing odds and money as numerals, with a colon between the sides of odds.

They apply only if such a quantity is asked for: "3 to 7" is no probability, and "45p" no length.
"""

import re
from decimal import Decimal

from content.grammar.errors import ParseError, ParseErrorCode
from dialogs.parsing.normalization import MAX_MESSAGE_LENGTH

type _Rewrites = tuple[tuple[re.Pattern[str], str], ...]

_NUMERAL = r"(?<![\w.,])(?:\d{1,15}(?:[.,]\d{1,15}){0,4}|\.\d{1,15})(?![.,]?\d)"
_SIDE = rf"(?:{_NUMERAL}(?: ?%|/\d{{1,9}})?|\([^()\n]{{1,40}}\))"
_END = r"(?= ?(?:$|[\n.,;!?)=]|(?:so|and|which|or|i|maybe|because|right)\b))"
_AGAINST = rf",? \(?(?:odds )?against(?: it(?: happening)?)?(?:(?<=\(against)\))?{_END}"
_COMPARED = r"(?:likely|probable|common|often|frequent(?:ly)?|strong|well|high)"
_COMPARISON_END = r"(?: (?:as|than) (?:not|otherwise|[a-z' -]{1,40}(?=[.!?]*$)))?"
_PRECISION = r" ?(?:d\.? ?p|s\.? ?f|dec|places|sig|digits)"
_TIMES = r"(?: ?[x*]| times|[ -]?fold)"


def _compile_rewrites(*rewrites: tuple[str, str]) -> _Rewrites:
    return tuple((re.compile(pattern), replacement) for pattern, replacement in rewrites)


_ODDS_REWRITES = _compile_rewrites(
    ("∶", ":"),
    (r"(?<=\d )to one\b|(?<=\d-)to-one\b", "to 1"),
    (r"\bone(?=[ -]to[ -])", "1"),
    (r"\b(?:evens|even (?:odds|money)|equally likely|just as likely)\b|^as likely as not\b", "1:1"),
    (r"^(?:it'?s |they'?re )?even(?=[.!?]*$)|(?<![\d.,])50[-/]50(?![.,]?\d)", "1:1"),
    (rf"\btwice(?= as {_COMPARED}\b|[.!?]*$)", "2 times"),
    (rf"({_SIDE}){_TIMES} (?:less {_COMPARED}|rarer|lower)\b{_COMPARISON_END}", r"1:\1"),
    (
        rf"({_SIDE}){_TIMES}? as {_COMPARED}\b{_COMPARISON_END}"
        rf"|({_SIDE}){_TIMES} (?:more {_COMPARED}|likelier|higher|greater)\b{_COMPARISON_END}",
        r"\1\2",
    ),
    (rf"({_SIDE}){_TIMES}(?= ?(?:$|[,;!?]|\.(?!\d)))", r"\1"),
    (r"^[x*] ?(?=[\d.,]+$)", ""),
    (rf"({_SIDE}) for,? (?:to |and |vs |: )?({_SIDE}) against\b", r"\1:\2"),
    (
        rf"(?<!from )(?<!add )({_SIDE})[ -]to[ -]({_SIDE})(?!{_PRECISION})",
        r"\1:\2",
    ),
    (
        r"(?<![\d.,/:-])(\d{1,9})[-/](\d{1,9})(?= against\b)"
        r"|(?<![\d.,/:-])(\d{1,9})-(\d{1,9})(?= on\b)",
        r"\1\3:\2\4",
    ),
    (rf"({_SIDE}) ?: ?({_SIDE}){_AGAINST}", r"\2:\1"),
    (
        rf"\bodds against(?: it)?(?: is| are| of| ?[:=])? ?({_SIDE}) ?: ?({_SIDE}){_END}",
        r"odds \2:\1",
    ),
    (rf"^({_NUMERAL}){_AGAINST}", r"1:\1"),
    (r"(?<=[\d%)]),? in favou?r of\b", " for"),
    (rf"(?<=[\d%)]),? (?:in favou?r|(?:odds[ -])?on|for){_END}", ""),
)
_HYPHENATED_ODDS = re.compile(r"([1-9]\d{0,8}) ?- ?([1-9]\d{0,8})")
_ODDS_WORD = re.compile(r"\bodds\b")
_AGAINST_WORD = re.compile(r",? against\b", re.IGNORECASE)
_QUESTION_FOR_ODDS_AGAINST = re.compile(r"\b(?:odds|factor|ratio)\W{1,3}against\b", re.IGNORECASE)

_SIGNS = "$£€¥₹₩₽₺₪₦₱₫฿"
_CODES = "gbp|usd|eur|aud|cad|nzd|chf|inr|jpy|rs"
_MAJOR_UNIT = r"(?:pounds?|quid|dollars?|bucks?|euros?)"
_MINOR_UNIT = r"(?:pence|penny|pennies|cents?|[pc¢])(?![\w(])(?! ?[(\d])"
# These apply to the text as typed, because normalization replaces a currency sign with a space.
_MONEY_REWRITES = _compile_rewrites(
    (
        rf"(?i)(?:[{_SIGNS}](\d{{1,9}})|(?<![\d.,])(\d{{1,9}}) {_MAJOR_UNIT}),? (?:and )?"
        rf"(\d\d) ?{_MINOR_UNIT}",
        r"\1\2.\3",
    ),
    (rf"(?i)(?<![\d.,])(\d{{1,9}}) {_MAJOR_UNIT} (\d\d)(?=[.!?]*$)", r"\1.\2"),
    (rf"(?i)([{_SIGNS}]\d{{1,9}}\.\d\d)p\b", r"\1"),
    (
        rf"(?i)(?:\b(?:us|nz|hk|[acrs])(?=\$))?[{_SIGNS}] ?(?=[-−\d.])"
        rf"|\b(?:{_CODES})\.? ?(?=[-−]?\d)",
        "",
    ),
    (r"(?i)(?<=\d) ?(?:k|grand)\b", " thousand"),
    (r"(?i)(?<=\d) ?(?:m|mn|mil)\b", " million"),
    (r"(?i)(?<=\d) ?bn\b", " billion"),
    (r"(?i)^(?:it'?s |it is )?(?:worth )?nothing(?=[.!]*$)", "0"),
)
_MINOR_AMOUNT = re.compile(
    rf"(?<![\w.,^/])(\d{{1,9}}(?:\.\d{{1,9}})?) ?{_MINOR_UNIT}", re.IGNORECASE
)
_CURRENCY = re.compile(rf"[{_SIGNS}]|\b(?:{_MAJOR_UNIT}|{_CODES})\b", re.IGNORECASE)


def rewrite_odds(text: str) -> str:
    """Return normalized `text` with "7 to 3 against" as "3:7", and "4 times as likely" as "4"."""
    return _apply_rewrites(_ODDS_REWRITES, text)


def rewrite_odds_answer(text: str) -> str:
    """Rewrite normalized `text`, which answers a question for odds.

    Raises ParseError for "3-1", which may be odds or a subtraction.
    """
    text = rewrite_odds(text)
    if match := _HYPHENATED_ODDS.fullmatch(text):
        raise ParseError(ParseErrorCode.UNCONFIRMED, (f"{match[1]}:{match[2]}",))
    # Elsewhere the word shows that a value is not the answer. Here it names the answer.
    return _ODDS_WORD.sub("chance", text)


def remove_repeated_against(text: str, prompt: str) -> str:
    """Remove "against" from the answer `text` if `prompt` itself asks for the odds against."""
    return _AGAINST_WORD.sub("", text) if _QUESTION_FOR_ODDS_AGAINST.search(prompt) else text


def rewrite_money(text: str) -> str:
    """Return `text`, as typed, with "-£8" as "-8", "45p" as "0.45" and "1.2m" as "1.2 million"."""
    if len(text) > MAX_MESSAGE_LENGTH:
        raise ParseError(ParseErrorCode.TOO_LONG)
    return rewrite_minor_amounts(_apply_rewrites(_MONEY_REWRITES, text))


def rewrite_minor_amounts(text: str) -> str:
    return _MINOR_AMOUNT.sub(lambda match: f"{Decimal(match[1]).scaleb(-2):f}", text)


def find_minor_amount(text: str) -> str | None:
    """Return the numeral of the first amount in pence or cents in `text`."""
    match = _MINOR_AMOUNT.search(text)
    return match[1] if match else None


def mentions_currency(text: str) -> bool:
    return _CURRENCY.search(text) is not None


def _apply_rewrites(rewrites: _Rewrites, text: str) -> str:
    for pattern, replacement in rewrites:
        text = pattern.sub(replacement, text)
    return text
