"""The families of distributions that updates give, with the closed forms that are taught."""

from content import distributions
from content.expressions import add, divide, multiply, power, subtract, to_expression
from content.models.variables import ClosedForm, Family

NORMAL = Family(
    "normal", distributions.NormalDistribution, "normal({}, {})", symbols=("mean", "SD")
)
STUDENT_T = Family(
    "t",
    distributions.StudentTDistribution,
    "t({}, {}, {})",
    symbols=("df", "centre", "scale"),
)
BETA = Family(
    "beta",
    distributions.BetaDistribution,
    "beta({}, {})",
    symbols=("a", "b"),
    mean=ClosedForm(
        lambda a, b: divide(a, add(a, b)),
        "The mean of a beta curve is its successes' share of all its trials.",
        "A rate is successes out of trials, so we divide.",
    ),
    variance=ClosedForm(
        lambda a, b: divide(multiply(a, b), multiply(power(add(a, b), 2), add(a, b, 1))),
        "The variance of a beta curve is a × b ÷ ((a + b)² × (a + b + 1)).",
        "More trials make you surer, so we divide by them.",
    ),
)
GAMMA = Family(
    "gamma",
    distributions.GammaDistribution,
    "gamma({}, {})",
    symbols=("shape", "rate"),
    mean=ClosedForm(
        divide,
        "The mean of a gamma curve is shape ÷ rate.",
        "The shape counts events and the rate counts exposure, so dividing gives events per unit.",
    ),
    variance=ClosedForm(
        lambda shape, rate: divide(shape, power(rate, 2)),
        "The variance of a gamma curve is shape ÷ rate².",
        "More exposure makes you surer, so we divide by it once more than for the mean.",
    ),
)
# One trial, whose only parameter is its chance of success.
BERNOULLI = Family(
    "bernoulli",
    lambda p: distributions.BinomialDistribution(1, p),
    "binomial(1, {})",
    is_discrete=True,
    mean=ClosedForm(
        to_expression,
        "One try counts 1 if it happens, so its mean is its chance.",
        "Over many tries, the share that count 1 is that chance.",
    ),
)
BINOMIAL = Family(
    "binomial",
    lambda n, p: distributions.BinomialDistribution(round(n), p),
    "binomial({}, {})",
    symbols=("n", "p"),
    is_discrete=True,
    mean=ClosedForm(
        multiply,
        "Multiply the number of tries by the chance on each.",
        "Each try adds its chance to the count that you expect.",
    ),
    variance=ClosedForm(
        lambda n, p: multiply(n, p, subtract(1, p)),
        "The variance of a count is tries × chance × (1 − chance).",
        "At a known rate the tries are independent, so their variances add.",
    ),
)
POISSON = Family(
    "poisson",
    distributions.PoissonDistribution,
    "poisson({})",
    symbols=("mean",),
    is_discrete=True,
    mean=ClosedForm(
        to_expression,
        "The mean of a Poisson count is its expected count.",
        "That one number is all that a Poisson distribution has.",
    ),
    variance=ClosedForm(
        to_expression,
        "The variance of a Poisson count equals its mean.",
        "Events come independently, so each adds as much to the variance as to the mean.",
    ),
)
# The parameters are the number of future trials, a and b.
BETA_BINOMIAL = Family(
    "beta_binomial",
    lambda n, a, b: distributions.BetaBinomialDistribution(round(n), a, b),
    "betabinomial({}, {}, {})",
    symbols=("n", "a", "b"),
    definition="betabinomial(n, a, b) counts successes in n tries at a Beta(a, b) rate: "
    "P(k) = C(n,k) × B(a+k, b+n−k) ÷ B(a, b).",
    is_discrete=True,
    mean=ClosedForm(
        lambda n, a, b: multiply(n, divide(a, add(a, b))),
        "Multiply the number of future tries by the mean rate, a ÷ (a + b).",
        "Whatever the rate is, you expect that share of the tries. So use the mean rate.",
    ),
)
# The parameters are the gamma's shape and rate, and the future exposure.
GAMMA_POISSON = Family(
    "gamma_poisson",
    lambda shape, rate, exposure: distributions.NegativeBinomialDistribution(
        shape, rate / (rate + exposure)
    ),
    "gammapoisson({}, {}, {})",
    symbols=("shape", "rate", "t"),
    definition="gammapoisson(shape, rate, t) is the negative binomial with size = shape and "
    "prob = rate ÷ (rate + t).",
    is_discrete=True,
    mean=ClosedForm(
        lambda shape, rate, exposure: multiply(exposure, divide(shape, rate)),
        "Multiply the future exposure by the mean, shape ÷ rate.",
        "Twice the exposure brings twice the events, on average.",
    ),
)
