"""The English phrases that the calculator accepts, as patterns on normalized text."""

import re

from dialogs.parsing.types import DistributionFamily, Query

# The words and punctuation around a calculation: "what is 2+2?"
QUESTION_AFFIXES = re.compile(
    r"^(?:what'?s |what is |calculate |= ?)"
    r"| to \d\d? ?(?:d\.?p\.?|s\.?f\.?|decimal places)$|(?<![ =?.])[ =?.]++$"
)

_COUNT = r"-?\d[\d,.]{0,20}(?: \d{3}){0,3}(?:e\d\d?|\^\d\d?)?"
_PROBABILITY = r"[\d.,/e-]{1,30} ?(?:%|per ?cent)?"

# "at most 3 of 50 at 2%", "3 or more defects out of 50 with p = 0.02"
BINOMIAL_PHRASE = re.compile(
    r"(?:(?:p|probability|chance)(?: of | ?\())?"
    r"(?P<prefix>exactly|at most|at least|up to|(?:no )?more than|fewer than|less than|[<>]=?)? ?"
    rf"(?P<successes>{_COUNT})(?: or (?P<suffix>more|fewer|less))?(?P<noun> [a-z]+)??"
    rf" (?:out of|of|in) (?P<trials>{_COUNT})(?P<trial_noun> [a-z]+)??,? ?"
    r"(?:at|with|@|given|when|if|(?=p ?=)) ?(?:a )?(?:(?:rate|p|probability|chance)"
    rf"(?: of| is| ?=)? ?)?(?P<rate>-?{_PROBABILITY})(?: rate| chance| each)?\)?"
)
# "binom(3, 50, 0.02)"
BINOMIAL_CALL = re.compile(
    r"binom(?:ial)? ?\( ?(?P<successes>-?[\d.]+) ?[,;] ?(?P<trials>[\d.e^]+) ?[,;] ?"
    r"(?P<rate>[-\d.,/e]+ ?%?) ?\)"
)

FAMILIES_BY_HEAD = frozendict(
    beta=DistributionFamily.BETA,
    gamma=DistributionFamily.GAMMA,
    normal=DistributionFamily.NORMAL,
    t=DistributionFamily.STUDENT_T,
    binomial=DistributionFamily.BINOMIAL,
    poisson=DistributionFamily.POISSON,
    betabinomial=DistributionFamily.BETA_BINOMIAL,
    gammapoisson=DistributionFamily.GAMMA_POISSON,
)
FAMILIES_BY_R_SUFFIX = frozendict(
    beta=DistributionFamily.BETA,
    gamma=DistributionFamily.GAMMA,
    norm=DistributionFamily.NORMAL,
    t=DistributionFamily.STUDENT_T,
    exp=DistributionFamily.EXPONENTIAL,
    unif=DistributionFamily.UNIFORM,
    binom=DistributionFamily.BINOMIAL,
    pois=DistributionFamily.POISSON,
    betabinom=DistributionFamily.BETA_BINOMIAL,
    bbinom=DistributionFamily.BETA_BINOMIAL,
    nbinom=DistributionFamily.NEGATIVE_BINOMIAL,
)
QUERIES_BY_PHRASE = frozendict(
    (phrase, query)
    for query, phrases in {
        Query.EXACTLY: ("exactly",),
        # "fewer", "less" and "more" are the `suffix` group of BINOMIAL_PHRASE.
        Query.AT_MOST: ("at most", "up to", "no more than", "<=", "fewer", "less"),
        Query.AT_LEAST: ("at least", ">=", "more"),
        Query.BELOW: ("below", "under", "fewer than", "less than", "<"),
        Query.ABOVE: ("above", "over", "more than", ">"),
        Query.BETWEEN: ("between",),
        Query.DENSITY: ("density at", "density"),
        Query.QUANTILE: ("quantile at", "quantile"),
        Query.MEAN: ("mean",),
        Query.SD: ("sd",),
    }.items()
    for phrase in phrases
)

# A head or one of R's functions, with its opening bracket: "gamma(", "qnorm("
CALL_START = re.compile(
    r"(?<![a-wyz_.'])(?<![a-z]x)"
    rf"(?:(?P<head>beta[- ]binomial|gamma[- ]poisson|{'|'.join(FAMILIES_BY_HEAD)})"
    rf"|(?P<prefix>[dpq])(?P<suffix>{'|'.join(FAMILIES_BY_R_SUFFIX)})) ?\("
)
# "p(normal(0, 1) > 2)"
CALL_IN_PROBABILITY = re.compile(rf"p ?(?P<call>\({CALL_START.pattern}.*\))")
# What follows a head. In "beta(3, 7) mean 0.3", the word is a label.
QUERY_PHRASE = re.compile(
    r",? ?(?P<phrase>(?:mean|sd)(?= ?(?:$|[-+*/^·)=,;\n]|x ))"
    r"|(?:exactly|at most|at least|up to|(?:no )?more than|(?:fewer|less) than|below|under|above"
    r"|over|between|(?:density|quantile)(?: at)?)(?![a-z])|[<>]=?) ?"
)
RANGE_WORD = re.compile(r" ?(?:and|to) ?")
MARGIN_WORD = re.compile(r" by ?")

_ARGUMENTS = r"(?:[^()=\n]|\([^()\n]{0,60}\)){0,120}"
# The calls in working that `statements.notation` rewrites, so that their arguments are checked.
GRAMMAR_CALL = re.compile(
    rf"(?:[pq]beta|dbinom)\({_ARGUMENTS}(?<![a-z])\)"
    rf"|pbeta\({_ARGUMENTS}lower[\w.]* ?= ?f\w*\)"
    rf"|beta ?\({_ARGUMENTS}\),? ?(?:quantile (?:at )?|above|over|below|under|[<>]=?)"
    r" ?(?:\d{0,12}[.,])?\d++(?: ?%)?+(?![.,]\d|e| ?[-+*/^] ?[\d.(])"
    rf"|(?:beta|normal) ?\({_ARGUMENTS}\),? ?(?:mean|sd) ?="
)
