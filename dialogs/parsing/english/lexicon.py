"""The English words that decide which numbers in a message are answers.

`vocabulary` has already replaced each phrase by one word, so "no wait" is "nope" here.
"""


def split_words(text: str) -> frozenset[str]:
    """Return the set of whitespace-separated words in `text`."""
    return frozenset(text.split())


# Words that change what a message says about a value. No context makes one of them a label.
NEGATIONS = split_words("""
    not isn't isnt can't cant cannot don't dont doesn't doesnt didn't didnt won't wont wouldn't
    wouldnt shouldn't shouldnt couldn't couldnt wasn't wasnt ain't aint never neither nor except
    doubt nowhere hasn't hasnt hadn't hadnt weren't werent mustn't mustnt
""")
DENIALS = NEGATIONS | split_words("no nope wrong incorrect impossible aren't arent without")
QUESTION_WORDS = split_words("why how what what's whats where where's explain does")
LIMITS = split_words("""
    than least most over under above below between beyond exceeds max maximum minimum within tops
    more less fewer higher greater bigger smaller
""")
MODIFIERS = split_words("""
    twice double doubled triple tripled halved halve square cube inverse reciprocal complement
    opposite odds against multiply multiplied multiplying divide divided dividing add added adding
    subtract subtracted subtracting times plus minus neg squared cubed power root log dozen pair
    hundred thousand million billion trillion lakh crore mille permille percent dot comma half
    halves quarter thirds fifth tenth hundredth thousandth increase decrease off
""")
SOURCES = split_words("""
    said says told tells states stated shows claims thinks book textbook handout hint example
    lecture video previous reckons believes insists suggests mentions mentioned claimed
""")
# A story in another language would otherwise supply these as labels.
FOREIGN_QUALIFIERS = split_words("""
    nicht kein keine pas ne não nao nie niet не нет nahi değil bukan tidak qué pourquoi warum perché
    почему menos moins meno weniger más mais mehr больше меньше минус
""")
RESERVED_WORDS = FOREIGN_QUALIFIERS | DENIALS | QUESTION_WORDS | LIMITS | MODIFIERS | SOURCES

FIRST_PERSON = split_words("i i'm im i'd i've ive i'll me my we us you your")
ARTICLES = split_words("a an the my our your those these all only just both that about roughly")
APPROXIMATIONS = split_words("about roughly approx approximately around nearly almost")
HEDGES = split_words("perhaps possibly probably either could might")
# A number after one of these is quoted from the problem, or from an earlier attempt.
PREPOSITIONS = split_words(
    "after with given from of among by for in on using across previously despite"
)
# After a percentage, these show that it describes the problem or the writer.
QUALITY_WORDS = split_words("accurate accuracy sensitive specific reliable sure certain confident")
CONCLUSIONS = split_words("so therefore hence thus answer ans giving leaving finally overall now")
# These present the next number as the writer's answer.
CLAIMS = split_words("get got getting gives comes becomes it's its that's thats answer ans")
CORRECTIONS = split_words("sorry nope")
# With only fillers around them, these equate two numbers: "3/11, which is 0.273".
EQUATING_WORDS = APPROXIMATIONS | split_words("""
    is equals equal gives makes that's thats ie aka rounded comes get got means leaves
""")
CLAUSE_BREAKS = split_words("because and but then so or while whereas")
# After a value, each of these begins a remark: "0.3 if I did it right".
REMARK_STARTS = split_words(
    "which if unless according despite when using based given took i'm same"
)
RATIO_WORDS = frozenset({"in", "of", "per", "out of"})

# After one of these and "of", a number is its value: "a standard error of 0.6".
QUANTITY_NAMES = split_words("""
    answer total variance error factor ratio value count precision spread temperature cost time wait
    figure delay gain return distance duration depth price volume weight height length score result
    fraction percentage speed profit payoff sum width
""")
# Fillers that label a value if the other values of a list have labels: "faulty: 40, ok: 1960".
FILLER_LABELS = split_words("ok okay normal correct right perfect well yes x a")

# Labels of the numbers that a problem gives, and of any other input to an answer.
GIVEN_NAMES = split_words("prior priors sensitivity specificity prevalence base accuracy sens spec")
INPUT_NAMES = GIVEN_NAMES | split_words("""
    likelihood likelihoods rate variance var precision numerator denominator total sum evidence
    product n sample se weight joint marginal unnormalised unnormalized normaliser normalizer
""")
# Labels of answers that are given together.
LIST_MEMBER_NAMES = split_words(
    "mean mu μ average avg sd std stdev sigma σ deviation first second third test both"
)
