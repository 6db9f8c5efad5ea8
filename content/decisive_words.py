"""The words that decide a question's answer: negations, directions, quantities and numbers.

Signatures hash what this module returns, and records store signatures. So a change to a word list
makes every exercise that has that word a different problem.
"""

import re
from functools import lru_cache

lazy from rapidfuzz import process
lazy from rapidfuzz.distance import OSA


def _parse_words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_WORDS = _parse_words(
    """
    not no never none nor neither nothing nobody without except unless false true wrong right
    correct incorrect valid invalid likely unlikely possible impossible probable improbable
    dependent independent symmetric asymmetric equal unequal certain uncertain changed unchanged
    known unknown biased unbiased fair unfair informative uninformative same different
    positive positives negative negatives high higher highest low lower lowest upper
    more most less least fewer fewest greater greatest big bigger biggest large larger largest
    small smaller smallest wide wider widest narrow narrower narrowest long longer short shorter
    strong stronger strongest weak weaker weakest better best worse worst likelier likeliest
    near nearer close closer far further farther rare rarer common commoner
    increase increases increased increasing decrease decreases decreased decreasing
    rise rises raise raises fall falls lowers drop drops grow grows shrink shrinks
    widen widens narrows up down above below over under left before after earlier later
    inside outside towards away against maximum minimum first second third last
    success successes failure failures heads tails pass passes fail fails win wins lose loses
    present absent sick ill healthy guilty innocent accept reject
    all always every some sometimes only both must many few
    prior priors posterior posteriors likelihood likelihoods sensitivity specificity
    mean median mode variance plus minus sum product add multiply divide
    zero one two three four five six seven eight nine ten eleven twelve twenty thirty forty fifty
    hundred thousand million half halves quarter twice double doubles
    """
)
# Ordinary words that are one letter from a decisive word, and so are no typo of it.
_LOOKALIKES = _parse_words(
    """
    now note lot got hot on or so to do go know ever once done gone rest fine live line wall
    call will well then them our your tree came name case cause might night light power fever word
    """
)
_SORTED_WORDS = sorted(_WORDS)
_MIN_JOINED_LENGTH = 4  # of a decisive word that is recognized with a space missing beside it
_NEGATING_PREFIX = re.compile(
    r"(?:un(?!der|i[fovqt]|til)|non|irr|dis(?=agr|pro|fav|con)|imp(?=rop|rec|lau|erf)"
    r"|in(?=cons|conc|comp|suff|acc|adeq|sens|freq|sig|eff|exa|fin))[a-z]{4}"
)
_CONTRACTION = re.compile(r"n['’]t\b|(?<=can)not\b|\bnon-")
# A placeholder, a numeral, an operator or a word. A hyphen is an operator only before a digit.
_TOKEN = re.compile(
    r"(?P<symbol>\{[^{}]*\}|\d*[.,]?\d+|(?<!\w)-(?=[\d.])|[%<>≤≥≠=¬+−×÷|/^]|(?<=\()[a-z](?=[|)])"
    r"|(?<=\|)[a-z](?=\)))|[^\W\d_]+"
)


def list_decisive_words(text: str, *, corrects_typos: bool) -> list[str]:
    """Return the decisive words and symbols of `text`, in order.

    If `corrects_typos`, a word that is one edit from a decisive word counts as that word.
    """
    words = []
    for match in _TOKEN.finditer(_CONTRACTION.sub(" not ", text.casefold())):
        token = match[0]
        if match["symbol"] or token in _WORDS:
            words.append(token)
        elif corrects_typos and (word := _correct_typo(token)):
            words.append(word)
        elif _NEGATING_PREFIX.match(token):
            words.append("not")
    return [word.removesuffix("s") for word in words]  # singular and plural are one word


@lru_cache(maxsize=4096)
def _correct_typo(word: str) -> str | None:
    if word in _LOOKALIKES:
        return None
    match = process.extractOne(word, _SORTED_WORDS, scorer=OSA.distance, score_cutoff=1)
    if match:
        return match[0]
    if _NEGATING_PREFIX.match(word):
        return None
    long_words = (each for each in _SORTED_WORDS if len(each) >= _MIN_JOINED_LENGTH)
    joined_words = (each for each in long_words if word.startswith(each) or word.endswith(each))
    return max(joined_words, key=len, default=None)
