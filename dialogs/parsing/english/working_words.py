"""The English words that give the statements of a learner's working their roles."""

import re
from collections.abc import Iterable, Set

from dialogs.parsing.english.lexicon import DENIALS, split_words
from dialogs.parsing.english.vocabulary import CONNECTIVES, FILLERS, NOUNS, UNITS

# Each of these ends a label or a unit: "48 women and 16 men".
CONJUNCTIONS = split_words("and but then so or while whereas because since therefore thus hence")
# Between a calculation and a number, these say that the two are equal.
EQUATING_VERBS = split_words("is equals equal gives giving makes that's thats get got comes leaves")
# Words that name no quantity.
FUNCTION_WORDS = (CONJUNCTIONS | EQUATING_VERBS) | split_words("""
    the an my our i i'm im i've ive we you it it's its that this there these those them which are
    was were be do did does have has had to of for in on at as by with from out up about approx
    approximately roughly around just only now also think guess ok okay um hmm well would will
    should must me right correct dp work worked found find calculated came be
""")
# These withdraw the statement before them.
RETRACTIONS = split_words("oops whoops wait sorry nope actually")
# The retractions that can also be a problem's own words, as in "the loss if you wait".
AMBIGUOUS_RETRACTIONS = split_words("wait")
# After one of these, a number can be part of a label: "chance of exactly 2 = 0.251".
BOUND_WORDS = split_words("above below under exactly least most than at to holds")
# In a conclusion, these reject the option that it names: "so don't wait", "waiting costs more".
REJECTING_WORDS = DENIALS | split_words(
    "avoid worse worst more higher highest bigger greater dearer costlier expensive"
)
ANSWER_WORDS = split_words("answer ans result")
# With nothing else in a label but the asked hypothesis, these name the asked value.
RESULT_WORDS = split_words("posterior post probability prob chance p final updated new")
# Names of intermediate values in any model.
STEP_WORDS = split_words("total product likelihood prior sample observed")

_SYNONYMS = frozendict(
    (synonym, term)
    for term, synonyms in {
        "total": "denominator denom bottom sum marginal normaliser normalizer altogether overall",
        "product": "numerator num top joint unnormalised unnormalized",
        "likelihood": "l lik like likelyhood liklihood",
        "variance": "var",
        "precision": "prec",
        "posterior": "baye",  # "Bayes", once its final s is removed
    }.items()
    for synonym in synonyms.split()
)
_WORD = re.compile(r"[^\W\d_]+(?:'[a-z]+)?")

# The learner says that the working is unfinished.
_UNFINISHED_PHRASE = re.compile(
    r"\b(?:so far|sofar|(?:first|next|my|this) step|to (?:start|begin)|start(?:ed|ing)? (?:with|by)"
    r"|on (?:the right )?track|(?:now|then) what|what(?:'?s| is)? (?:next|now)|stuck"
    r"|what (?:do|should) i do|where (?:do i go|next)|(?:got|get) (?:as far as|up to))\b"
)
# A request to check the working, which is not a question about something else.
_CHECK_PHRASE = re.compile(
    r"\b(?:(?:where|what) (?:did|have|am) i (?:go|do|get|gone|done|going|doing) wrong"
    r"|(?:what|where)(?:'?s| is) (?:wrong|(?:the|my) (?:mistake|error))"
    r"|(?:can|could) (?:you|u) check|check (?:my|this)|(?:does|do) (?:this|that|it) look)\b"
)
# A question about a calculation, or someone else's calculation.
_DIGRESSION_PHRASE = re.compile(
    r"\b(?:why|how (?:come|do|does|did|is|can|to|would)|where(?:'?s| is| does| did| do)"
    r"|what(?:'?s| is| does| are| if| would)|which (?:one|number)|explain"
    r"|(?:do|should|shall) (?:i|we)|(?:can|could) (?:i|you|u)"
    r"|(?:friend|teacher|book|textbook|handout|notes|hint|you|he|she|they)"
    r" (?:said|says?|got|has|had|wrote|did|gets|used?))\b"
)
# The instruction that ends a pasted problem, or the source that opens one with several numbers.
_TASK_PHRASE = re.compile(
    r"(?i)[.,\n] ?(?:find|calculate|compute|determine|work out) "
    r"(?:the [a-z ]{1,99}|p ?\([^=\n]{1,99})[.?]?$"
    r"|^(?:my|the|our) (?:homework|worksheet|textbook|book|assignment) (?:says|asks)"
    r"(?!.*(?:=|\bso\b|\bbut\b))(?=\D*+\d[^a-z]*+[a-z]\D*+\d)"
)
_DENIED_VALUE = re.compile(r"\b(?:not|isn'?t|no es|never|can'?t be)(?: equal to)? [\d.(]")
_PLAIN_WORDS = FUNCTION_WORDS.union(
    *(FILLERS, CONNECTIVES, NOUNS, UNITS, _SYNONYMS),
    split_words("far sofar start started starting begin track stuck"),
    split_words("what what's whats where can you u check wrong"),
)
# Each of these makes a number something other than the writer's claim.
_UNCERTAINTY_WORDS = (DENIALS - {"wrong"}) | {"or"}


def is_unfinished(text: str) -> bool:
    return _UNFINISHED_PHRASE.search(text) is not None


def is_problem_statement(text: str) -> bool:
    return _TASK_PHRASE.search(text.rstrip()) is not None


def is_digression(text: str, *, is_short: bool) -> bool:
    """Return whether normalized `text` asks about its numbers, or quotes or denies them.

    If it is not `is_short`, a denial is taken as part of a label, as in "not wearing a logo".
    """
    text = _UNFINISHED_PHRASE.sub("", _CHECK_PHRASE.sub("", text))
    return bool(_DIGRESSION_PHRASE.search(text) or (is_short and _DENIED_VALUE.search(text)))


def is_plain_prose(words: Iterable[str], context_words: Set[str], terms: Set[str]) -> bool:
    """Return whether each of `words` is filler, a name, or from the exercise or its `terms`."""
    return all(
        word not in _UNCERTAINTY_WORDS
        and (
            word in _PLAIN_WORDS
            or word in context_words
            or not word.isalpha()
            or _normalize_term(word) in terms
        )
        for word in words
    )


def extract_terms(text: str) -> frozenset[str]:
    """Return the words of `text` that can name a quantity, each in one standard form."""
    words = (word for word in _WORD.findall(text.lower()) if word not in FUNCTION_WORDS)
    return frozenset(map(_normalize_term, words))


def remove_articles(label: str) -> str:
    """Drop the "a" of "is a woman", but keep the name in "new a is" and "usual a voter"."""
    words = label.split()
    triples = zip(["", *words], words, [*words[1:], ""], strict=False)
    return " ".join(
        word
        for before, word, after in triples
        if word != "a"
        or not after
        or after in FUNCTION_WORDS
        or (before and before not in FUNCTION_WORDS)
    )


def _normalize_term(word: str) -> str:
    word = word.removesuffix("'s")
    if len(word) > 3 and not word.endswith("ss"):
        word = word.removesuffix("s")
    return _SYNONYMS.get(word, word).replace("man", "men")
