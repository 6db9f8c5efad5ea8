"""The results that the parsers return."""

from enum import Enum, auto
from fractions import Fraction

from msgspec import Struct
lazy from sympy import Expr, Rational

from content.grammar.errors import ParseError, ParseErrorCode
from content.quantity_types import QuantityType

# msgspec evaluates each field's annotation at import; the aliases keep that from loading sympy.
type ExactValue = Rational
type ExpressionTree = Expr

# The values of `read --ask`, which the reply corpus also uses.
QUANTITY_TYPES_BY_NAME = frozendict(
    probability=QuantityType.PROBABILITY,
    number=QuantityType.REAL,
    count=QuantityType.COUNT,
    odds=QuantityType.ODDS,
    money=QuantityType.MONEY,
)


def is_measurement(quantity_type: QuantityType) -> bool:
    """Return whether a value of this type may be written with a sign, a spread or as "1 1/2"."""
    return quantity_type not in (QuantityType.PROBABILITY, QuantityType.COUNT)


class ParsedNumber(Struct, frozen=True):
    """A value that a message gives, and how it was written."""

    value: ExactValue  # an irrational result is rounded to 30 significant digits
    # Of a single numeral: "27%" has 2, "45" has 0, "7.9e-2" has 3. None for anything else.
    decimal_places: int | None
    is_percent: bool = False  # written with % or "percent"
    is_expression: bool = False  # a calculation other than one integer over another
    label: str = ""  # the words that name it, in lower case: "sd", "good", "test 2", "p(poor)"
    # The unevaluated tree of `value`; `expression_nodes` says what may be done with it. None for a
    # calculator term from `parse_answer_numbers`.
    expression: ExpressionTree | None = None

    @property
    def is_ratio(self) -> bool:
        """Whether it is one integer over another."""
        return self.decimal_places is None and not self.is_expression

    def __repr__(self) -> str:
        # The tree is omitted, because sympy evaluates an expression's terms in order to print it.
        names = (name for name in self.__struct_fields__ if name != "expression")
        return f"ParsedNumber({', '.join(f'{name}={getattr(self, name)!r}' for name in names)})"


class ParameterError(ParseError):
    """An error in a distribution call, about the parameters in `parameter_names`."""

    def __init__(self, code: ParseErrorCode, parameter_names: tuple[str, ...]) -> None:
        super().__init__(code)
        self.parameter_names = parameter_names


class ParseFailure(Struct, frozen=True):
    """The result for text that has no single numeric value."""

    code: ParseErrorCode
    alternatives: tuple[str, ...] = ()  # the possible meanings, each as unambiguous text
    parameter_names: tuple[str, ...] = ()  # as in `ParameterError`

    @classmethod
    def from_error(cls, error: ParseError) -> ParseFailure:
        names = error.parameter_names if isinstance(error, ParameterError) else ()
        return cls(error.code, error.alternatives, names)


class Query(Enum):
    """What a term computes from its distribution."""

    EXACTLY = auto()
    AT_MOST = auto()
    AT_LEAST = auto()
    BELOW = auto()
    ABOVE = auto()
    BETWEEN = auto()  # includes both bounds
    DENSITY = auto()  # of a count, its probability
    QUANTILE = auto()
    UPPER_QUANTILE = auto()  # the value with the given probability above it
    MEAN = auto()
    SD = auto()

    @property
    def is_comparison(self) -> bool:
        """Whether it compares the variable with one value, or with another variable."""
        return self in {Query.EXACTLY, Query.AT_MOST, Query.AT_LEAST, Query.BELOW, Query.ABOVE}


class BinomialTerm(Struct, frozen=True):
    """A binomial probability, such as "at most 3 of 50 at 2%"."""

    comparison: Query
    successes: int
    trials: int
    rate: float


class DistributionFamily(Enum):
    """A family that the calculator knows. `distribution_families` has its parameters."""

    BETA = auto()
    GAMMA = auto()
    NORMAL = auto()
    STUDENT_T = auto()
    EXPONENTIAL = auto()
    UNIFORM = auto()
    BINOMIAL = auto()
    POISSON = auto()
    BETA_BINOMIAL = auto()
    NEGATIVE_BINOMIAL = auto()
    GAMMA_POISSON = auto()


class Variable(Struct, frozen=True):
    """A random variable, such as "gamma(3, 2)"."""

    family: DistributionFamily
    parameters: tuple[float, ...]


class DistributionTerm(Struct, frozen=True):
    """A probability or a summary of a variable, such as "beta(2, 5) above 0.5"."""

    variable: Variable
    query: Query
    arguments: tuple[float, ...]
    # What `variable` is compared with. The argument, if there is one, is then the margin.
    other: Variable | None = None
    is_log: bool = False  # whether its probability or density is a natural logarithm


class EvaluatedTerm(Struct, frozen=True):
    term: DistributionTerm
    value: Fraction


class NaturalLogExpression(Struct, frozen=True):
    """A calculation that contains "log", which many calculators take to base 10."""

    text: str  # the normalized input, with each "log" replaced by "ln"


class Calculation(Struct, frozen=True):
    """The calculator's result."""

    value: ExactValue
    # How the input was interpreted. None for ordinary arithmetic, and a tuple for the calls in a
    # longer calculation.
    description: (
        BinomialTerm | DistributionTerm | NaturalLogExpression | tuple[EvaluatedTerm, ...] | None
    ) = None
