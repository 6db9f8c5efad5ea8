"""From the text of a query to the questions that answer it."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from content.errors import ModelInputError
from content.grammar.formulas import FormulaError, parse_formula
from content.models.families import STUDENT_T
from content.models.queries.decision_resolver import (
    DECISION_RESOLVERS,
    find_forecast_chance,
    list_decision_queries,
)
from content.models.queries.event_resolver import resolve_event
from content.models.queries.expectations import Density, FormulaMean
from content.models.queries.moments import Mean, StandardDeviation, Variance
from content.models.queries.odds import BayesFactor, Odds, PointFactor
from content.models.queries.probabilities import Probability
from content.models.queries.quantiles import IntervalEnd, Median, Mode, Quantile
from content.models.queries.question import Question
from content.models.queries.scope import Scope
from content.models.queries.subjects import Subject, is_numeric, is_trial, to_parametric
from content.models.queries.syntax import QUERY_KEY, QueryCall, normalize_query, parse_call
from content.models.variables import DataPrediction, ParametricVariable, Role
from content.suggestions import suggest_name

_DEFAULT_LEVEL = "0.9"
_VARIABLE_NAMES = tuple(f"{role}{group}" for role in Role for group in ("", 1, 2))
_BOUND_QUERIES = (
    (["level"], "interval(x,level)"),
    (["threshold"], "p(x>threshold)"),
    (["low", "high"], "p(low<=x<=high)"),
)

type _Resolver = Callable[[Scope, QueryCall], Sequence[Question]]


def resolve_query(scope: Scope, text: str) -> Sequence[Question]:
    """Return the question that `text` asks, or both ends of an interval. Raises ModelInputError."""
    if not (call := parse_call(normalize_query(text))):
        message = f"I can't read “{text}”. Write a question such as mean(x) or P(x>0.5)."
        raise ModelInputError(QUERY_KEY, message)
    if call.function not in _RESOLVERS:
        advice = suggest_name(call.function, list(_RESOLVERS))
        raise ModelInputError(QUERY_KEY, f"There is no question called {call.function}. {advice}")
    return _RESOLVERS[call.function](scope, call)


def list_default_questions(scope: Scope) -> list[Question]:
    """Return what the inputs imply if nothing is asked: a comparison, a tail or a prediction."""
    inputs = scope.input_values
    texts = []
    if len(scope.groups) > 1:
        is_comparable = is_numeric(scope.get_single(Role.POSTERIOR).variable)
        texts = (
            ["mean(x1)", "mean(x2)", "mean(x2-x1)", "p(x2>x1)"]
            if is_comparable
            else ["p(x1=h1)", "p(x2=h1)"]
        )
    elif any(name.partition("_")[0] == Role.NEXT for name in inputs):
        future = scope.get_single(Role.NEXT)
        texts = ["p(next=1)"] if is_trial(future) else ["mean(next)", "sd(next)"]
        if isinstance(future.variable, ParametricVariable) and future.variable.family is STUDENT_T:
            texts = ["median(next)", "interval(next)"]  # its mean and SD may not exist
    if len(scope.groups) == 1 and is_numeric(scope.get_single(Role.POSTERIOR).variable):
        bounds = inputs.keys() - scope.groups[0].update.input_values.keys()
        texts += [text for names, text in _BOUND_QUERIES if bounds.issuperset(names)]
    texts += list_decision_queries(scope)
    return [question for text in texts for question in resolve_query(scope, text)]


def _require_arguments(call: QueryCall, counts: Sequence[int], example: str) -> None:
    if len(call.arguments) not in counts or not all(call.arguments):
        message = f"Write it as {call.function}({example}), with points in any decimals."
        raise ModelInputError(QUERY_KEY, message)


def _get_numeric_subject(scope: Scope, call: QueryCall) -> Subject:
    subject = scope.get_subject(call.arguments[0])
    to_parametric(subject)  # raises if it does not take numbers
    return subject


def _resolve_summary(question_type: Callable[[Subject], Question]) -> _Resolver:
    def resolve(scope: Scope, call: QueryCall) -> list[Question]:
        _require_arguments(call, [1], "x")
        return [question_type(_get_numeric_subject(scope, call))]

    return resolve


def _resolve_mean(scope: Scope, call: QueryCall) -> list[Question]:
    _require_arguments(call, [1], "x")
    text = call.arguments[0]
    if text.isidentifier() or scope.find_subject(text):
        return [Mean(_get_numeric_subject(scope, call))]
    try:
        formula = parse_formula(text, _VARIABLE_NAMES)
    except FormulaError as error:
        raise ModelInputError(QUERY_KEY, str(error)) from None
    if len(formula.variable_names) != 1:
        raise ModelInputError(QUERY_KEY, "Use one variable in the formula, as in mean(1/x).")
    subject = scope.get_subject(formula.variable_names[0])
    to_parametric(subject)  # raises if it does not take numbers
    return [FormulaMean(subject, formula, text)]


def _resolve_density(scope: Scope, call: QueryCall) -> list[Question]:
    _require_arguments(call, [2], "x,0.5")
    subject = _get_numeric_subject(scope, call)
    if to_parametric(subject).family.is_discrete:
        message = f"Only a curve has a density. Ask P({subject.name}={call.arguments[1]})."
        raise ModelInputError(QUERY_KEY, message)
    return [Density(subject, scope.add_number(call.arguments[1]))]


def _resolve_median(scope: Scope, call: QueryCall) -> list[Question]:
    _require_arguments(call, [1], "x")
    return [Median(_get_numeric_subject(scope, call), scope.add_constant(Fraction(1, 2)))]


def _resolve_quantile(scope: Scope, call: QueryCall) -> list[Question]:
    _require_arguments(call, [2], "x,0.9")
    return [Quantile(_get_numeric_subject(scope, call), scope.add_share(call.arguments[1]))]


def _resolve_interval(scope: Scope, call: QueryCall) -> list[Question]:
    _require_arguments(call, [1, 2], "x,0.9")
    subject = _get_numeric_subject(scope, call)
    default_level = "level" if "level" in scope.input_values else _DEFAULT_LEVEL
    level = scope.add_share((*call.arguments, default_level)[1])
    is_shortest = call.function == "hdi"
    return [IntervalEnd(subject, level, is_upper, is_shortest) for is_upper in (False, True)]


def _resolve_end(scope: Scope, call: QueryCall) -> list[Question]:
    _require_arguments(call, [1], "interval(x,0.9)")
    interval = parse_call(call.arguments[0])
    if not (interval and interval.function in ("interval", "hdi")):
        raise ModelInputError(QUERY_KEY, f"Write it as {call.function}(interval(x,0.9)).")
    return [_resolve_interval(scope, interval)[call.function == "upper"]]


def _is_point_of_curve(chance: Probability) -> bool:
    range_ = chance.event.range
    return bool(range_ and range_.is_point and not to_parametric(chance.subject).family.is_discrete)


def _resolve_chance(scope: Scope, text: str, *, is_prior: bool = False) -> Probability:
    chance = resolve_event(scope, text, is_prior=is_prior)
    if _is_point_of_curve(chance):
        message = (
            "On a curve, any one exact value has a chance of 0. Ask about a range, as in "
            f"P(0.4<{chance.subject.name}<0.6)."
        )
        raise ModelInputError(QUERY_KEY, message)
    return chance


def _resolve_probability(scope: Scope, call: QueryCall) -> list[Question]:
    _require_arguments(call, [1], "x>0.5")
    text = call.arguments[0]
    return [find_forecast_chance(scope, text) or _resolve_chance(scope, text)]


def _build_odds(scope: Scope, call: QueryCall, *, is_prior: bool = False) -> Odds:
    _require_arguments(call, [1, 2], "h1")
    chance, *rivals = (_resolve_chance(scope, text, is_prior=is_prior) for text in call.arguments)
    if any(rival.subject != chance.subject for rival in rivals):
        raise ModelInputError(QUERY_KEY, "Both claims must be about the same variable.")
    return Odds(chance.subject, chance, *rivals)


def _resolve_bayes_factor(scope: Scope, call: QueryCall) -> list[Question]:
    _require_arguments(call, [1, 2], "h1")
    before = resolve_event(scope, call.arguments[0], is_prior=True)
    if len(call.arguments) > 1 or not _is_point_of_curve(before):
        after = _build_odds(scope, call)
        return [BayesFactor(after.subject, after, _build_odds(scope, call, is_prior=True))]
    event = (chance := resolve_event(scope, call.arguments[0])).event
    assert event.range
    point = event.range.bounds[0].name
    lower, upper = scope.build_belief().get_distribution(before.subject).support()
    if not lower <= scope.get_value(point) <= upper:
        raise ModelInputError(QUERY_KEY, "That value is outside the range that the prior allows.")
    prediction = _get_data_prediction(scope, point)
    return [PointFactor(chance.subject, event, point, before.subject, prediction)]


def _get_data_prediction(scope: Scope, point: str) -> DataPrediction | None:
    # With two groups, the densities give the same factor, and need no renaming.
    if len(scope.groups) > 1:
        return None
    return scope.groups[0].update.get_data_prediction(point)


_RESOLVERS: frozendict[str, _Resolver] = frozendict(
    mean=_resolve_mean,
    density=_resolve_density,
    sd=_resolve_summary(StandardDeviation),
    variance=_resolve_summary(Variance),
    mode=_resolve_summary(Mode),
    median=_resolve_median,
    quantile=_resolve_quantile,
    interval=_resolve_interval,
    hdi=_resolve_interval,
    lower=_resolve_end,
    upper=_resolve_end,
    p=_resolve_probability,
    odds=lambda scope, call: [_build_odds(scope, call)],
    bayes_factor=_resolve_bayes_factor,
    **DECISION_RESOLVERS,
)
