"""Error codes for text that cannot be parsed. `dialogs.views.parse_errors` words them."""

from enum import Enum, auto


class ParseErrorCode(Enum):
    """Why a message has no single numeric value."""

    # The message gives no answer.
    NO_NUMBER = auto()
    QUESTION = auto()  # why is it 0.06?

    # The message has a word that is not understood. The likeliest answer is the one alternative.
    UNCONFIRMED = auto()  # the handout has 0.25

    # The message has more than one meaning.
    RANGE = auto()  # 0.2-0.3, more than 0.5
    MULTIPLE_CANDIDATES = auto()  # 0.3 or 0.4
    NEGATION = auto()  # not 0.75
    ODDS = auto()  # 3:11
    MODIFYING_WORD = auto()  # twice 0.322
    AMBIGUOUS_GROUPING = auto()  # 3 over 3 + 8
    AMBIGUOUS_SIGN = auto()  # - 5
    UNKNOWN_TOTAL = auto()  # a count out of a total that the exercise does not have
    AMBIGUOUS_SEPARATOR = auto()  # 1,874
    AMBIGUOUS_UNIT = auto()  # 45p, where the story has no currency
    MIXED_UNITS = auto()  # 45 min 11 sec
    SPLIT_NUMBER = auto()  # 45, 18
    TWO_COUNTS_OR_ONE = auto()  # 276,582 where the question has two counts

    # The message is malformed.
    TYPO = auto()  # 0.2r5
    UNBALANCED_BRACKETS = auto()
    INVALID_SYNTAX = auto()  # 0.6 * / 2
    UNKNOWN_SYMBOL = auto()  # sin(1)

    # An operation is undefined for its operands.
    DIVISION_BY_ZERO = auto()
    NOT_REAL = auto()  # sqrt(-1)
    NON_POSITIVE_LOGARITHM = auto()
    INVALID_COUNT = auto()  # 2.5!
    COUNT_EXCEEDS_TOTAL = auto()  # 3 choose 50
    INVALID_RATE = auto()  # 3 of 50 at 2
    INVALID_BETA_TERM = auto()  # beta(2, 3) above 2
    NON_POSITIVE_PARAMETER = auto()  # normal(0, -1) above 2
    NEGATIVE_PARAMETER = auto()  # poisson(-1) above 2
    INVALID_QUANTILE = auto()  # normal(0, 1) quantile 95
    REVERSED_BOUNDS = auto()  # normal(0, 1) between 2 and 1
    NOT_FINITE = auto()  # t(1) mean

    # A distribution call is malformed.
    MISSING_QUERY = auto()  # gamma(3, 2)
    WRONG_ARGUMENTS = auto()  # normal(3) above 2
    REPEATED_ARGUMENT = auto()  # pgamma(1, 2, rate=1, scale=1)
    VECTOR_ARGUMENT = auto()  # qnorm(c(0.05, 0.95))

    # A limit is exceeded.
    OVERFLOW = auto()  # a value is too large, or too close to zero
    TOO_LONG = auto()


class ParseError(Exception):
    """Raised while parsing or evaluating. `dialogs.parsing` returns it as a `ParseFailure`."""

    def __init__(self, code: ParseErrorCode, alternatives: tuple[str, ...] = ()) -> None:
        super().__init__(code)
        self.code = code
        self.alternatives = alternatives
