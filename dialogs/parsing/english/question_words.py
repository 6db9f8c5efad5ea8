"""The words that say what a learner's question is about."""

import re

from content.operations import Operation

OPERATION_PATTERNS = frozendict(
    (operation, re.compile(pattern))
    for operation, pattern in {
        Operation.ROOT: r"square.?root|\bsqrt|√|\broot",
        Operation.POWER: r"\bsquar\w*\b(?!.?root)|\bpower|\bcub(?:e|ing)|exponent|\^|²",
        Operation.DIVIDE: r"\bd[ie]vi[ds]|denominator|\bbottom\b|rescal|normali[sz]|÷|\w ?/ ?\w",
        Operation.MULTIPLY: r"\bmult?i?pl|\btimes\b|\bproduct|×|\*|\d ?x ?\d",
        Operation.SUBTRACT: r"\bsubs?tra|minus\b|\btake (?:\w+ )?(?:away|from)|complement|1 ?[-−]",
        Operation.ADD: r"\badd(?:s|ed|ing|ition)?\b|\bplus\b|\bsum(?:ming|med)?\b|\d ?\+ ?\d",
    }.items()
)
# "Why isn't it 8%?" proposes an answer, and "where is 8% from?" does not.
PROPOSED_ANSWER = re.compile(
    r"\b(?:isn.?t|is it|it is|it.?s|not|can.?t it|shouldn.?t|wouldn.?t|instead|wrong|answer)\b"
)
# "Why so low?" and "is it bigger than 60%?" are about the size of a result.
COMPARISON = re.compile(
    r"\b(?:higher|lower|bigger|smaller|larger|closer|nearer|more|less|above|below)\b.*\b(?:than|to)\b"
    r"|\b(?:so|too|really|very|quite|that) (?:low|high|small|big|large|little)\b|\bonly \d"
)
QUESTION_OPENING = re.compile(
    r"(?:(?:but|and|so|wait|um+|ok|sorry)\W+)*"
    r"(?:why|where|which|what|how|is (?:it|that|this)|do i|should i)\b"
)
DERIVATION = re.compile(r"\bderiv|\bprove|\bproof|\b(?:formula|method|this|it) works?\b")
CONTRAST = re.compile(r"\bvs?\b|versus|differ|\bor\b|\band\b|same|compar")
# "What does conjugate mean?" is not about the mean.
MEAN_AS_VERB = re.compile(r"\b((?:does|do|did|dose|u|you)\b.*?)\bmeans?\b")
# Glossary names that a question often uses without asking about them.
EVERYDAY_TERM_NAMES = frozenset(
    """% ^ average belief chance choose curve data decimal evidence figures flat fraction given
    percent percentage places probability proportion round rounded share square sum total
    update""".split()  # noqa: SIM905
) | {"out of"}
STOP_WORDS = frozenset(
    """a about again also and any are bit both but can come comes could did does doing dont each
    even for from get got has have here how instead into isnt its just let make matter matters need
    not now number one only our out part really should step that the their them then there these
    they thing this those use used using want was way were what whats when where which who why will
    with work works would you your""".split()  # noqa: SIM905
)

# What introduces the reason in "west, because they have more bad ones".
REASON_SEPARATOR = re.compile(
    r"[\s,]+(?:because|becuase|becasue|cause|'cause|cos|coz|cuz|bc|b/c|since|as|seeing as)\b"
    r"|\?+\s+(?=\w)|(?<=[^\d\s])[,.!;:]\s+(?=[^\W\d])|(?<=\d)[,.!;]\s+(?=[^\W\d]{2})|\s[-–—(]+\s?(?=[^\W\d])",
    re.IGNORECASE,
)
# What introduces the answer in "they have more bad ones, so west".
CONCLUSION_SEPARATOR = re.compile(
    r".*\b(?:so|therefore|hence|thus)\b,?\s+", re.IGNORECASE | re.DOTALL
)
# After an answer, any of these may withdraw it or offer another.
RETRACTION = re.compile(
    r"^\W*(?:or|no|nope|not|and|but|then|maybe|perhaps|probably|rather|unless|why|how|what)\b"
    r"|\b(?:actually|wait|i meant?|scratch that|never ?mind|or (?:maybe|is it)|is wrong)\b",
    re.IGNORECASE,
)

BAYES_WORDS = frozendict(
    {
        "posterior": "p(h|e)",
        "likelihood": "p(e|h)",
        "prior": "p(h)",
        "marginal likelihood": "p(e)",
        "total probability": "p(e)",
        "evidence": "p(e)",
        "marginal": "p(e)",
        "total": "p(e)",
    }
)
OPERATOR_WORDS = frozendict(
    {
        "is proportional to": "∝",
        "proportional to": "∝",
        "divided by": "/",
        "multiplied by": "*",
        "over": "/",
        "times": "*",
        "equals": "=",
        "given": "|",
        "the": "",
    }
)
