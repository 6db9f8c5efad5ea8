"""An amount whose sign is given in words, such as "a loss of £120"."""

import re

from dialogs.parsing.english.lexicon import DENIALS, split_words

_LOSS_WORDS = split_words("loss losses lose loses losing lost deficit debt owe down")
_COST_WORDS = _LOSS_WORDS | split_words("cost costs")
_GAIN_WORDS = split_words(
    "profit profits gain gains return win winnings payoff net earn earnings value change balance"
)
_WORD = re.compile(r"[a-z']+")
_LONE_AMOUNT = re.compile(
    r"[a-z' £$€]{0,40}(\d{1,9}(?:,\d{3}){0,3}(?:\.\d{1,6})?)[a-z' £$€.!]{0,30}"
)
_SIGN_OR_SCALE_WORDS = split_words(
    "minus negative k m hundred thousand million billion p pence cents"
)


def find_loss_amount(text: str) -> str | None:
    """Return the only number in `text` if it is unsigned, and the words call it a loss."""
    if not (match := _LONE_AMOUNT.fullmatch(text.strip().lower())):
        return None
    words = {*_WORD.findall(match[0])}
    is_loss = words & _LOSS_WORDS and not words & (DENIALS | _SIGN_OR_SCALE_WORDS)
    return match[1].replace(",", "") if is_loss else None


def asks_for_gain(question: str) -> bool:
    """Return whether a loss would be a negative answer to `question`."""
    words = {*_WORD.findall(question.lower())}
    return bool(words & _GAIN_WORDS) and not words & _COST_WORDS
