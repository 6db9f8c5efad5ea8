"""Wording for parse errors."""

from content.grammar.errors import ParseErrorCode
from dialogs.parsing.datetimes import DateError, DateErrorCode
from dialogs.parsing.types import ParseFailure

# No message quotes the learner's text, except for the values that UNCONFIRMED offers.
_PARSE_ERROR_MESSAGES = frozendict(
    {
        ParseErrorCode.NO_NUMBER: "I couldn't find a number in that.",
        ParseErrorCode.QUESTION: "That reads as a question, so I haven't taken it as an answer.",
        ParseErrorCode.UNCONFIRMED: "I didn't follow all of that. Grade {} as your answer?",
        ParseErrorCode.RANGE: "That looks like a range or a limit. Send one value.",
        ParseErrorCode.MULTIPLE_CANDIDATES: (
            "I see several numbers and can't tell which one is your answer."
        ),
        ParseErrorCode.NEGATION: "That rules a value out. Send the value that you think it is.",
        ParseErrorCode.ODDS: "That could be odds or a ratio. Send a decimal or a fraction.",
        ParseErrorCode.MODIFYING_WORD: (
            "A word there may change the number. Send just the value or the calculation."
        ),
        ParseErrorCode.AMBIGUOUS_GROUPING: (
            "That calculation can be read in two ways. Add brackets."
        ),
        ParseErrorCode.AMBIGUOUS_SIGN: "I can't tell whether that is a dash or a minus sign.",
        ParseErrorCode.MIXED_UNITS: "I don't convert units. Send one number in the unit asked for.",
        ParseErrorCode.AMBIGUOUS_UNIT: "Which is that, in the units of the question?",
        ParseErrorCode.SPLIT_NUMBER: "I can't tell whether that is one number or two.",
        ParseErrorCode.UNKNOWN_TOTAL: (
            "That total isn't in this problem. Count within the group that I asked about."
        ),
        ParseErrorCode.AMBIGUOUS_SEPARATOR: (
            "That separator could mark decimals or thousands. Write 1.25, or 1250."
        ),
        ParseErrorCode.TYPO: "There seems to be a typo in the number.",
        ParseErrorCode.UNBALANCED_BRACKETS: "The brackets don't pair up.",
        ParseErrorCode.INVALID_SYNTAX: (
            "I couldn't follow that calculation. A number, sign or bracket may be missing."
        ),
        ParseErrorCode.UNKNOWN_SYMBOL: "That holds a name or a symbol that I can't calculate with.",
        ParseErrorCode.DIVISION_BY_ZERO: "That divides by zero.",
        ParseErrorCode.NOT_REAL: "A negative number has no such root or power.",
        ParseErrorCode.NON_POSITIVE_LOGARITHM: "A logarithm needs a number above zero.",
        ParseErrorCode.INVALID_COUNT: "Counts must be whole numbers, zero or more.",
        ParseErrorCode.COUNT_EXCEEDS_TOTAL: (
            "The count can't be larger than the total that it is out of."
        ),
        ParseErrorCode.INVALID_RATE: "A rate must be from 0 to 1, or from 0% to 100%.",
        ParseErrorCode.OVERFLOW: "A number there is too large or too small for me to work with.",
        ParseErrorCode.TOO_LONG: "That is too long for me to work out. Send it in smaller pieces.",
        ParseErrorCode.TWO_COUNTS_OR_ONE: "Is that two numbers, or one?",
        ParseErrorCode.INVALID_BETA_TERM: (
            "A beta curve needs a and b above 0, then a value from 0 to 1."
        ),
        ParseErrorCode.NON_POSITIVE_PARAMETER: "The value of {names} must be above 0.",
        ParseErrorCode.NEGATIVE_PARAMETER: "The {names} of a count can't be negative.",
        ParseErrorCode.INVALID_QUANTILE: "A quantile needs a share from 0 to 1, or 0% to 100%.",
        ParseErrorCode.REVERSED_BOUNDS: "Put the lower limit first, then the higher one.",
        ParseErrorCode.NOT_FINITE: "For that distribution, the value is infinite or undefined.",
        ParseErrorCode.MISSING_QUERY: (
            "After the brackets, say what to find: above 0.5, quantile 0.9 or mean, for example."
        ),
        ParseErrorCode.WRONG_ARGUMENTS: "Its brackets need these values, in order: {names}.",
        ParseErrorCode.REPEATED_ARGUMENT: "One of the values in the brackets is given twice.",
        ParseErrorCode.VECTOR_ARGUMENT: "I take one value at a time, not a list in c(…).",
    }
)


def describe_parse_failure(failure: ParseFailure) -> str:
    """Return one or two plain-text sentences that tell the learner what was unclear."""
    message = _PARSE_ERROR_MESSAGES[failure.code]
    return message.format("".join(failure.alternatives), names=", ".join(failure.parameter_names))


def describe_date_error(error: DateError) -> str:
    """Return plain text that tells the teacher why a due date was rejected."""
    match error.code:
        case DateErrorCode.UNRECOGNIZED:
            (example,) = error.dates
            formats = f"friday, {example.day} {example:%B} or {example}"
            return f"I couldn't read that date. Write it like {formats}."
        case DateErrorCode.AMBIGUOUS_DAY_AND_MONTH:
            return "That date could mean two things. Name the month, as in 3 April."
        case DateErrorCode.AMBIGUOUS_WEEK:
            earlier, later = (f"{candidate.day} {candidate:%B}" for candidate in error.dates)
            return f"That could be {earlier} or {later}. Send it again with the date."
        case DateErrorCode.WEEKDAY_MISMATCH:
            return f"{error.dates[0]} is a {error.dates[0]:%A}. Which day do you mean?"
        case DateErrorCode.IN_THE_PAST:
            return f"{error.dates[0]} is in the past."
        case DateErrorCode.TOO_FAR_AHEAD:
            return f"{error.dates[0]} is over two years away."
