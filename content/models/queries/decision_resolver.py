"""From the text of a query about a decision to its question."""

from collections.abc import Callable, Sequence
from operator import mul

from content.errors import ModelInputError
from content.models.inputs import make_slug
from content.models.queries.amounts import CRITICAL_SHARE, BestAmount, CriticalShare
from content.models.queries.decisions import BestAction, BreakEven, ExpectedLoss, LeastLoss, Regret
from content.models.queries.forecasts import ForecastPosterior, Signal, SignalChance
from content.models.queries.information import InformationValue, InformedLoss
from content.models.queries.question import Question
from content.models.queries.scope import Scope
from content.models.queries.stakes import COST_DESCRIPTIONS, FORECAST_KEY, LOSSES_KEY, Stakes
from content.models.queries.subjects import Single, Subject, to_parametric
from content.models.queries.syntax import QUERY_KEY, QueryCall
from content.models.variables import Role, TableVariable
from content.number_formatting import format_number, is_close
from content.tables import Table

type _Resolver = Callable[[Scope, QueryCall], Sequence[Question]]

_MAX_TABLE_COLUMN_COUNT = 3  # more would not fit a phone
_SIGNALS = frozendict(
    warning=Signal.WARNING, all_clear=Signal.ALL_CLEAR, no_warning=Signal.ALL_CLEAR
)


def list_decision_queries(scope: Scope) -> list[str]:
    """Return the queries that a decision's inputs imply if nothing is asked."""
    stakes = scope.stakes
    queries = [f"loss({number})" for number in range(1, len(stakes.actions) + 1)]
    if stakes.warnings and stakes.losses:
        queries.append("forecast_value")
    elif stakes.warnings:
        queries += [f"p(h1|{signal})" for signal in Signal]
    if len(scope.groups) == 1 and not COST_DESCRIPTIONS.keys().isdisjoint(scope.input_values):
        queries += [CRITICAL_SHARE, "best_amount"]
    return queries


def describe_best_action(scope: Scope) -> str:
    """Return a sentence that names the action with the least expected loss, if there are losses."""
    if not scope.stakes.losses:
        return ""
    *others, last = (scope.stakes.actions[index] for index in _find_best_actions(scope, None))
    if others:
        return f"It is a tie between {', '.join(others)} and {last}."
    return f"Best choice{' without the forecast' if scope.stakes.warnings else ''}: {last}."


def build_loss_table(scope: Scope) -> Table | None:
    """Return each action's loss in each case, if the problem has losses and no data."""
    stakes = scope.stakes
    if not stakes.losses or len(stakes.hypotheses) > _MAX_TABLE_COLUMN_COUNT:
        return None
    table = scope.groups[0].get_variable(Role.POSTERIOR)
    if table != scope.get_single(Role.POSTERIOR).prior:
        return None
    rows = (
        (action.strip("“”"), *(format_number(scope.get_value(name)) for name in row))
        for action, row in zip(stakes.actions, stakes.losses, strict=True)
    )
    return [("Loss", *stakes.hypotheses), *rows]


def find_forecast_chance(scope: Scope, text: str) -> Question | None:
    """Return the probability of the event `text`, if it is `warning` or like `h1|warning`."""
    hypothesis, _, condition = text.rpartition("|")
    if not (scope.stakes.warnings and (signal := _SIGNALS.get(make_slug(condition)))):
        return None
    subject, stakes = scope.get_single(Role.POSTERIOR), scope.stakes
    if not hypothesis:
        return SignalChance(subject, stakes, signal)
    return ForecastPosterior(subject, stakes, signal, _find_hypothesis(stakes, hypothesis))


def _get_decision(scope: Scope) -> tuple[Single, Stakes]:
    if not scope.stakes.losses:
        message = "That question needs losses: a row for each action, as in losses=40,40;300,0."
        raise ModelInputError(LOSSES_KEY, message)
    return scope.get_single(Role.POSTERIOR), scope.stakes


def _get_argument(call: QueryCall) -> str:
    """Return the only argument of `call`, or "" if it has none."""
    if len(call.arguments) > 1:
        raise ModelInputError(QUERY_KEY, f"{call.function} takes one thing in its brackets.")
    return "".join(call.arguments)


def _reject_argument(call: QueryCall) -> None:
    if _get_argument(call):
        raise ModelInputError(QUERY_KEY, f"Write just {call.function}, with no brackets.")


def _require_forecast(scope: Scope) -> None:
    if not scope.stakes.warnings:
        message = "That question needs forecast: each hypothesis's chance of a warning."
        raise ModelInputError(FORECAST_KEY, message)


def _find_signal(scope: Scope, text: str) -> Signal | None:
    if not text:
        return None
    if make_slug(text) not in _SIGNALS:
        raise ModelInputError(QUERY_KEY, f"“{text}” is not a result. Use warning or all_clear.")
    _require_forecast(scope)
    return _SIGNALS[make_slug(text)]


def _find_hypothesis(stakes: Stakes, text: str) -> int:
    indexes = {f"h{index + 1}": index for index in range(len(stakes.slugs))}
    indexes |= {slug: index for index, slug in enumerate(stakes.slugs)}
    if (slug := make_slug(text)) not in indexes:
        message = f"“{text}” is not a hypothesis. Use {', '.join(stakes.slugs)}."
        raise ModelInputError(QUERY_KEY, message)
    return indexes[slug]


def _find_action(stakes: Stakes, text: str) -> int:
    indexes = {make_slug(action): index for index, action in enumerate(stakes.actions)}
    indexes |= {str(index + 1): index for index in range(len(stakes.actions))}
    if (slug := make_slug(text)) not in indexes:
        message = (
            f"Write loss(1) to loss({len(stakes.actions)}), with the action's row of losses or its "
            "name in the brackets."
        )
        raise ModelInputError(QUERY_KEY, message)
    return indexes[slug]


def _find_best_actions(scope: Scope, signal: Signal | None) -> list[int]:
    """Return the index of each action whose expected loss after `signal` is the least."""
    subject, stakes = _get_decision(scope)
    assert isinstance(subject.variable, TableVariable)
    weights = list(map(scope.get_value, subject.variable.probabilities))
    if signal:
        chances = map(scope.get_value, stakes.warnings)
        likelihoods = (p if signal is Signal.WARNING else 1 - p for p in chances)
        weights = [weight * p for weight, p in zip(weights, likelihoods, strict=True)]
    losses = [sum(map(mul, weights, map(scope.get_value, row))) for row in stakes.losses]
    return [index for index, loss in enumerate(losses) if is_close(loss, min(losses))]


def _resolve_loss(scope: Scope, call: QueryCall) -> list[Question]:
    subject, stakes = _get_decision(scope)
    action, _, condition = _get_argument(call).partition("|")
    signal = _find_signal(scope, condition)
    return [ExpectedLoss(subject, stakes, signal, _find_action(stakes, action))]


def _resolve_least_loss(scope: Scope, call: QueryCall) -> list[Question]:
    return [LeastLoss(*_get_decision(scope), _find_signal(scope, _get_argument(call)))]


def _resolve_best_action(scope: Scope, call: QueryCall) -> list[Question]:
    signal = _find_signal(scope, _get_argument(call))
    if len(_find_best_actions(scope, signal)) > 1:
        message = "No one action is best, because their expected losses tie. Ask for least_loss."
        raise ModelInputError(QUERY_KEY, message)
    return [BestAction(*_get_decision(scope), signal)]


def _build_regret(scope: Scope, index: int) -> Regret:
    subject, stakes = _get_decision(scope)
    if len(stakes.actions) != 2:
        raise ModelInputError(QUERY_KEY, "That question is for exactly two actions.")
    first, second = (scope.get_value(row[index]) for row in stakes.losses)
    return Regret(subject, stakes, index, int(second < first))


def _resolve_regret(scope: Scope, call: QueryCall) -> list[Question]:
    _, stakes = _get_decision(scope)
    return [_build_regret(scope, _find_hypothesis(stakes, _get_argument(call) or "h1"))]


def _resolve_break_even(scope: Scope, call: QueryCall) -> list[Question]:
    subject, stakes = _get_decision(scope)
    if len(stakes.actions) != 2 or len(stakes.hypotheses) != 2:
        raise ModelInputError(QUERY_KEY, "break_even is for two actions and two hypotheses.")
    first, second = (
        scope.get_value(one) - scope.get_value(other)
        for one, other in zip(*stakes.losses, strict=True)
    )
    if first * second >= 0:
        action = stakes.actions[first + second > 0]
        message = f"There is no break-even chance, because {action} is never the worse choice."
        raise ModelInputError(QUERY_KEY, message)
    miss = _build_regret(scope, _find_hypothesis(stakes, _get_argument(call) or "h1"))
    return [BreakEven(subject, stakes, miss)]


def _resolve_information(
    question_type: type[InformedLoss | InformationValue], *, is_perfect: bool
) -> _Resolver:
    def resolve(scope: Scope, call: QueryCall) -> list[Question]:
        _reject_argument(call)
        subject, stakes = _get_decision(scope)
        if not is_perfect:
            _require_forecast(scope)
        return [question_type(subject, stakes, is_perfect)]

    return resolve


def _get_amount_subject(scope: Scope, text: str) -> Subject:
    """Return the variable `text`. The default is `next` if that is an input, and otherwise `x`."""
    for key, description in COST_DESCRIPTIONS.items():
        if key not in scope.input_values:
            raise ModelInputError(key, f"That question needs {key}: {description}.")
    has_next = Role.NEXT in scope.input_values and Role.NEXT in scope.groups[0].update.inputs
    return scope.get_subject(text or (Role.NEXT if has_next else Role.POSTERIOR))


def _resolve_critical_share(scope: Scope, call: QueryCall) -> list[Question]:
    _reject_argument(call)
    return [CriticalShare(_get_amount_subject(scope, "x1"))]


def _resolve_best_amount(scope: Scope, call: QueryCall) -> list[Question]:
    subject = _get_amount_subject(scope, _get_argument(call))
    to_parametric(subject)  # raises if it does not take numbers
    return [BestAmount(subject, CRITICAL_SHARE)]


DECISION_RESOLVERS: frozendict[str, _Resolver] = frozendict(
    loss=_resolve_loss,
    least_loss=_resolve_least_loss,
    best_action=_resolve_best_action,
    regret=_resolve_regret,
    break_even=_resolve_break_even,
    informed_loss=_resolve_information(InformedLoss, is_perfect=True),
    information_value=_resolve_information(InformationValue, is_perfect=True),
    forecast_loss=_resolve_information(InformedLoss, is_perfect=False),
    forecast_value=_resolve_information(InformationValue, is_perfect=False),
    critical_share=_resolve_critical_share,
    best_amount=_resolve_best_amount,
)
