"""The English words and phrases with which a learner selects from a list of choices."""

import re
from string import ascii_lowercase

from dialogs.parsing.english.lexicon import split_words

MAX_CHOICE_COUNT = 40

_CARDINALS = "one two three four five six seven eight nine ten"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"
_SHORT_ORDINALS = "1st 2nd 3rd 4th 5th 6th 7th 8th 9th 10th"

NUMERALS_BY_CARDINAL = frozendict((word, str(n)) for n, word in enumerate(_CARDINALS.split(), 1))
NUMERALS_BY_WORD = frozendict(
    (word, str(number))
    for words in (_CARDINALS, _ORDINALS, _SHORT_ORDINALS)
    for number, word in enumerate(words.split(), 1)
)
INDEXES_BY_POSITION_WORD = frozendict(
    {letter: index for index, letter in enumerate(ascii_lowercase)}
    | {str(index + 1): index for index in range(MAX_CHOICE_COUNT)}
    | {word: int(numeral) - 1 for word, numeral in NUMERALS_BY_WORD.items()},
    top=0,
)
# With one of these, a number or a letter is a position.
POSITION_NOUNS = split_words("option choice letter")
LAST_POSITION_WORDS = split_words("last bottom")

CHOICE_FILLERS = split_words("""
    i i'm im i'd id i'll think guess reckon believe say pick choose go going with would will it it's
    its is are be that that's thats this the my answer ans option options choice number numbers
    letter statement statements ok okay so um hmm well please pls thanks lol of for to
""")
# These are filler only if no option contains them.
QUALIFIERS = split_words("maybe probably definitely surely must should only just both")
ARTICLES = split_words("a an")
CONNECTIVES = split_words("no not never and or than")  # alone, they identify no option
SYNONYMS = frozendict(
    yeah="yes", yep="yes", yup="yes", y="yes", nope="no", nah="no", n="no", t="true", f="false"
)

CHOICE_NEGATIONS = split_words("not no never neither nor none nothing without except")
CONTRACTED_NEGATION = re.compile(
    r"\b(?:(is|are|was|were|do|does|did|has|have|would|should|could|wo)n'?t|(can)(?:not|'?t))\b"
)
# Without one of these, the rest of an option says something else.
MODIFIERS = split_words("""
    less fewer more below under above over least most
    fail fails false wrong rarely seldom hardly barely unlikely impossible
""")
# These reject or hedge a choice, so they are never corrected as typos of a label's word.
REJECTION_WORDS = CHOICE_NEGATIONS | split_words("or idk dunno vs but doubt wrong false")
RETRACTION_WORDS = split_words("wait actually or but though sorry meant instead unless")
NEGATING_PREFIXES = ("a", "an", "ab", "de", "dis", "il", "im", "in", "ir", "mis", "non", "un")
CONTRASTING_PREFIXES = (
    ("inc", "dec"),
    ("inc", "exc"),
    ("int", "ext"),
    ("min", "max"),
    ("hyper", "hypo"),
    ("inter", "intra"),
    ("micro", "macro"),
)

POSITIVE_SYMBOLS = "✅✔✓☑👍🟢"
NEGATIVE_SYMBOLS = "❌❎✗✘☒☐🚫⛔👎🔴"
TRUTH_VALUES_BY_WORD = frozendict(
    dict.fromkeys(split_words("yes y true t right correct +"), True)
    | dict.fromkeys(split_words("no n false f wrong incorrect x - *"), False)
)
MARK_CONNECTIVES = split_words("is are and but only")
GROUP_MARK = re.compile(r"\bare (?:false|wrong|incorrect)|(?:false|wrong|incorrect|no) *:")

# Before one of these, "a" is an article and not the first choice.
WORDS_AFTER_ARTICLE = split_words("guess number letter choice maybe")
# With one of these, "one" is a pronoun and not the first choice.
DEMONSTRATIVES = split_words("this that the")

UNCERTAINTY_PREFIX = re.compile(r"^(?:(?:i'?m )?not sure|idk|dunno|i don'?t know),? (?:but|maybe) ")
QUESTION = re.compile(
    r"\b(?:what|whats|why|how|which|who|where|explain|define|meaning|mean\?|help|hint)(?!\w)"
    r"(?! about)|^(?:does|do|can|is (?!it|that)|are)\b"
)
REASON_SUFFIX = re.compile(r",? (?:because|since|cos|cuz)\b.*", re.DOTALL)
CHOICE_SEPARATOR = re.compile(r"[,;\n&+→]|-*>|=>|\b(?:and|then|before|followed by)\b| - ")
ALL_CHOICES = re.compile(
    r"(?:all|everything|every one)(?: of them| of these| of the above| apply| \d\d?)?"
    r"(?:,? (?:but|except(?: for)?|apart from|other than|besides)(?: not)? (?P<excluded>.+))?[.!]*"
)
LATE_HEDGE = re.compile(r"\b(?:\d+|[a-h])\b.{0,20}\b(?:maybe|probably)\b")  # "1 3 and maybe 4"
CHOICE_RANGE = re.compile(r"(\d\d?|[a-z])(?:-| ?to ?| through )(\d\d?|[a-z])")

# These two match an option's tokens, joined by spaces.
CATCH_ALL_OPTION = re.compile(
    r"^(?:all|none|both|neither|either|any|other|something else)"
    r"(?: of(?: them| those| the \w+s)| two| three| four| equally)?"
    r"(?: (?:is|are) (?:true|false|correct|right|wrong|equal|the same))?$"
    r"|\b(?:of|all|both) (?:the above|these)\b|^(?:all|none|both|neither)(?: of)? above$"
)
_MARKER = r"(?:[a-j]|[1-9])"
OPTION_REFERENCE = re.compile(
    rf"^(?:(?:both|only|either|neither|all but|all except) )?{_MARKER}"
    rf"(?: (?:and|or|nor|&|but not|and not|not) {_MARKER}| [a-j])+"
    r"(?: only| both)?(?: (?:is|are)(?: both)? (?:true|false|correct|right|wrong))?$"
    rf"|\b(?:option|answer|choice|statement)s? {_MARKER}\b|\bsame as [a-j]$"
    r"|\b(?:first|second|third|last|previous|preceding|next|following|above)"
    r"(?: two| three)? (?:option|answer|choice|statement)s?\b"
    r"|\b(?:option|answer|choice|statement)s? (?:above|below)\b|\bthe (?:former|latter)\b"
    r"|\b(?:first|last) (?:two|three)$"
    r"|\b(?:two|three) (?:above|below)$|\bof the (?:below|following)$"
)
