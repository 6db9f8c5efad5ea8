"""From the text of an event, such as `x>0.5` or `column1|row2`, to its subject and its `Event`."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from content.distributions import Operation
from content.errors import ModelInputError
from content.models import families
from content.models.inputs import make_slug
from content.models.queries.events import Bound, Event, Range, Run
from content.models.queries.probabilities import (
    ONE_NAME,
    ZERO_NAME,
    Probability,
    build_range_event,
    list_cells,
)
from content.models.queries.runs import MAX_RUN_LENGTH
from content.models.queries.scope import Scope
from content.models.queries.subjects import (
    Pair,
    Single,
    Subject,
    is_numeric,
    is_trial,
    to_parametric,
)
from content.models.queries.syntax import QUERY_KEY, parse_call, split_comparisons
from content.models.variables import JointVariable, MixtureVariable, Role, TableVariable
from content.number_formatting import Number
from content.suggestions import suggest_name

_MIRRORED = frozendict({"<": ">", "<=": ">=", ">": "<", ">=": "<=", "=": "=", "!=": "!="})
_OFFSET = re.compile(r"([a-z_]+[12]) ?([-+]) ?([^-+]+)")
_NEGATION = re.compile(r"(?:not |[!~¬]) ?(.+)")
_OR, _AND = re.compile(r" or | ?∪ ?"), re.compile(r" and | ?[&∩] ?")
_GIVEN = re.compile(r" ?\| ?| given ")
_DATA_CONDITION = re.compile(r" ?(?:\||given ) ?(?:the )?(?:data|evidence|d|e)$")

type _NamedCells = dict[str, tuple[str, frozenset[int]]]  # by slug: the wording and the indexes


def resolve_event(scope: Scope, text: str, *, is_prior: bool = False) -> Probability:
    """Return the probability of the event `text`. Raises ModelInputError.

    If `is_prior`, the event must be about the unknown, and is taken before the data.
    """
    operands, operators = split_comparisons(
        _DATA_CONDITION.sub("", text) if "(" not in text else text
    )
    if not operators:
        return _resolve_cells(_get_subject(scope, "x", is_prior=is_prior), text)
    if operators in (["="], ["!="]) and _is_hypothesis(scope, *operands):
        negation = "not " if operators == ["!="] else ""
        subject = _get_subject(scope, operands[0], is_prior=is_prior)
        return _resolve_cells(subject, negation + operands[1])
    subject, range_ = _resolve_range(scope, operands, operators)
    if is_prior:
        subject = _to_prior(scope, subject)
    return Probability(subject, _build_event(scope, subject, range_))


def _is_number(scope: Scope, text: str) -> bool:
    return text in scope.input_values or bool(re.match(r"[-\d.]", text))


def _is_hypothesis(scope: Scope, variable_name: str, text: str) -> bool:
    """Return whether `text` names a row of that variable, as opposed to giving its value."""
    single = scope.find_single(variable_name)
    if not (single and make_slug(text) in _name_cells(single)):
        return False
    return not (_is_number(scope, text) and is_numeric(single.variable))


def _get_subject(scope: Scope, name: str, *, is_prior: bool) -> Subject:
    subject = scope.get_subject(name)
    return _to_prior(scope, subject) if is_prior else subject


def _to_prior(scope: Scope, subject: Subject) -> Subject:
    def convert(single: Single) -> Single:
        if single.role is not Role.POSTERIOR:
            message = "A Bayes factor is for a claim about the unknown, as in bayes_factor(x>0.5)."
            raise ModelInputError(QUERY_KEY, message)
        return scope.get_single(Role.PRIOR, single.group_index)

    if isinstance(subject, Single):
        return convert(subject)
    return scope.build_pair(convert(subject.first), convert(subject.second), subject.operation)


def _resolve_range(
    scope: Scope, operands: Sequence[str], operators: Sequence[str]
) -> tuple[Subject, Range]:
    if len(operators) == 2 and {operator[0] for operator in operators} in ({"<"}, {">"}):
        bounds = [
            Bound(scope.add_number(operand), operator.endswith("="))
            for operand, operator in zip(operands[::2], operators, strict=True)
        ]
        low, high = bounds if operators[0][0] == "<" else bounds[::-1]
        if not scope.get_value(low.name) < scope.get_value(high.name):
            raise ModelInputError(QUERY_KEY, "That range is empty. Put the smaller number first.")
        return scope.get_subject(operands[1]), Range(low, high)
    if len(operators) != 1:
        raise ModelInputError(QUERY_KEY, "Write a range as 0.3<=x<=0.6, or a tail as x>0.5.")
    (left, right), operator = operands, operators[0]
    if (call := parse_call(left)) and call.function == "abs" and operator[0] in "<>":
        return _resolve_distance(scope, call.arguments[0], operator, right)
    if _is_number(scope, left) and not scope.find_subject(left):
        left, right, operator = right, left, _MIRRORED[operator]
    subject = scope.get_subject(left)
    offset = _OFFSET.fullmatch(right)
    rival = None if _is_number(scope, right) else scope.find_single(offset[1] if offset else right)
    if not (rival and isinstance(subject, Single)):
        return subject, _build_range(operator, scope.add_number(right))
    margin = scope.add_number(offset[3]) if offset else scope.add_constant(0)
    if offset and offset[2] == "-":
        margin = scope.add_constant(-scope.get_value(margin))
    if operator[0] == "<" and not offset:
        subject, rival, operator = rival, subject, _MIRRORED[operator]
    return scope.build_pair(subject, rival, Operation.DIFFERENCE), _build_range(operator, margin)


def _resolve_distance(scope: Scope, name: str, operator: str, limit: str) -> tuple[Subject, Range]:
    """Resolve an event such as `abs(x1-x2)<0.05`."""
    high, is_outside = scope.add_number(limit), operator[0] == ">"
    if scope.get_value(high) <= 0:
        raise ModelInputError(QUERY_KEY, "A distance must be compared with a number above 0.")
    is_inclusive = operator.endswith("=") != is_outside
    low = Bound(scope.add_constant(-scope.get_value(high)), is_inclusive)
    return scope.get_subject(name), Range(low, Bound(high, is_inclusive), is_outside)


def _build_range(operator: str, name: str) -> Range:
    bound = Bound(name, operator not in ("<", ">"))
    low, high = (None if operator[0] == sign else bound for sign in "<>")
    return Range(low, high, is_negated=operator == "!=")


def _build_event(scope: Scope, subject: Subject, range_: Range) -> Event:
    event = _reword(scope, subject, build_range_event(subject, range_))
    if list_cells(subject):
        values = enumerate(_list_cell_values(scope, subject))
        return replace(event, indexes=tuple(i for i, v in values if _contains(scope, range_, v)))
    if run := _find_run(scope, subject, range_):
        return replace(event, run=run)
    if range_.low and range_.high and not range_.is_point:
        distribution = scope.build_belief().get_distribution(subject)
        is_high = distribution.cdf(float(scope.get_value(range_.low.name))) > 0.9
        return replace(event, uses_upper_tails=is_high)
    return event


def _find_run(scope: Scope, subject: Subject, range_: Range) -> Run | None:
    """Return the run, if `range_` holds only the count 0 or only the number of trials."""
    variable = to_parametric(subject)
    if variable.family is not families.BETA_BINOMIAL:
        return None
    trial_count = round(scope.get_value(variable.parameters[0]))
    if not 2 <= trial_count <= MAX_RUN_LENGTH:
        return None
    counts = [count for count in range(trial_count + 1) if _contains(scope, range_, count)]
    return Run(trial_count, counts != [0]) if counts in ([0], [trial_count]) else None


def _reword(scope: Scope, subject: Subject, event: Event) -> Event:
    """Return `event`, in plainer words if it is one trial's result or one group above another."""
    assert event.range
    low, high = event.range.low, event.range.high
    if isinstance(subject, Pair):
        is_plain = low and not high and low.name == ZERO_NAME and subject.is_difference
        if is_plain and low and subject.first.role == subject.second.role:
            is_tie_counted = low.is_inclusive and to_parametric(subject).family.is_discrete
            relation = "at least as high as" if is_tie_counted else "higher than"
            first, second = to_parametric(subject.first).description, subject.second.group_label
            return replace(event, claim=f"{first} is {relation} for {second}")
        return event
    if not (is_trial(subject) and low and low == high and low.name in (ZERO_NAME, ONE_NAME)):
        return event
    scope.add_constant(1)  # a failure is worked from the chance of a success
    claim = to_parametric(subject).description
    if claim.startswith(("the number", "the count")):
        claim = scope.groups[subject.group_index].namespace.describe("a success next time")
    is_success = (low.name == ONE_NAME) != event.range.is_negated
    return replace(
        event, claim=claim if is_success else f"the opposite of {claim}", is_clause=False
    )


def _list_cell_values(scope: Scope, subject: Subject) -> list[Number]:
    def list_values(single: Single) -> list[Number]:
        to_parametric(single)  # raises if it has no values
        assert isinstance(single.variable, TableVariable)
        return list(map(scope.get_value, single.variable.values))

    if isinstance(subject, Single):
        return list_values(subject)
    pairs = product(list_values(subject.first), list_values(subject.second))
    return [_combine(first, second, subject.operation) for first, second in pairs]


def _combine(first: Number, second: Number, operation: Operation) -> Number:
    if operation is Operation.DIFFERENCE:
        return first - second
    if operation is Operation.ODDS_RATIO:
        first, second = first * (1 - second), second * (1 - first)
    if not (first or second):
        raise ModelInputError(QUERY_KEY, "That ratio can be 0 ÷ 0. Ask about the difference.")
    return first / second if second else math.copysign(math.inf, first)


def _contains(scope: Scope, range_: Range, value: Number) -> bool:
    def is_beyond(bound: Bound | None, direction: int) -> bool:
        if not bound:
            return True
        distance = direction * (value - scope.get_value(bound.name))
        return distance > 0 or (bound.is_inclusive and distance == 0)

    return (is_beyond(range_.low, 1) and is_beyond(range_.high, -1)) != range_.is_negated


def _name_cells(subject: Subject) -> _NamedCells:
    """Return what each hypothesis, row or column may be called. An author's name wins."""
    variable = subject.variable if isinstance(subject, Single) else None
    if isinstance(variable, TableVariable):
        axes = [("h", variable.hypotheses, [{i} for i in range(len(variable.hypotheses))])]
    elif isinstance(variable, JointVariable):
        width = len(variable.columns)
        indexes = range(width * len(variable.rows))
        rows = [set(indexes[start : start + width]) for start in indexes[::width]]
        columns = [set(indexes[start::width]) for start in range(width)]
        axes = [("row", variable.rows, rows), ("column", variable.columns, columns)]
    else:
        return {}
    by_position, by_name = {}, {}
    for prefix, names, cell_sets in axes:
        for number, (name, cells) in enumerate(zip(names, cell_sets, strict=True), start=1):
            entry = f"“{name}”", frozenset(cells)
            by_position[f"{prefix}{number}"] = by_name[make_slug(name)] = entry
    return by_position | by_name


def _resolve_cells(subject: Subject, text: str) -> Probability:
    """Resolve names joined by `or`, `and` and `not`, with an optional condition after `|`."""
    if not (named_cells := _name_cells(subject)):
        variable = subject.variable if isinstance(subject, Single) else None
        example = "next=1" if isinstance(variable, MixtureVariable) else f"{subject.name}>0.5"
        message = f"“{text}” is not an event here. Write a comparison, such as P({example})."
        raise ModelInputError(QUERY_KEY, message)
    assert isinstance(subject, Single)
    asked_text, *conditions = _GIVEN.split(text, maxsplit=1)
    if conditions and make_slug(conditions[0]) not in named_cells and _DATA_CONDITION.search(text):
        conditions = []
    all_indexes = frozenset(range(len(list_cells(subject))))
    claim, indexes = _select_cells(asked_text, named_cells, all_indexes)
    query = f"{subject.name}={'+'.join(map(str, sorted(indexes)))}@"
    event = Event(query, claim, is_clause=False, indexes=tuple(sorted(indexes)))
    if conditions:
        condition, known = _select_cells(conditions[0], named_cells, all_indexes)
        if not known:
            raise ModelInputError(QUERY_KEY, f"{condition} cannot happen, so it cannot be known.")
        event = replace(
            event,
            query=query + "+".join(map(str, sorted(known))),
            claim=f"{claim}, given {condition}",
            indexes=tuple(sorted(indexes & known)),
            condition_indexes=tuple(sorted(known)),
            condition=condition,
            unconditional_indexes=event.indexes or (),
        )
    qualifiers = [f" for {subject.group_label}"] if subject.group_label else []
    qualifiers += [" before the data"] if subject.role is Role.PRIOR else []
    return Probability(subject, replace(event, claim=event.claim + "".join(qualifiers)))


def _select_cells(
    text: str, named_cells: _NamedCells, all_indexes: frozenset[int]
) -> tuple[str, frozenset[int]]:
    negation = _NEGATION.fullmatch(text := text.strip())
    # A name may itself contain "and", "or" or "not". A slug has lost any sign.
    if make_slug(text) in named_cells and not re.match(r"[!~¬]", text):
        return named_cells[make_slug(text)]
    for pattern, word, join in (_OR, "or", frozenset.union), (_AND, "and", frozenset.intersection):
        if len(parts := pattern.split(text)) > 1:
            selections = [_select_cells(part, named_cells, all_indexes) for part in parts]
            claims, cell_sets = zip(*selections, strict=True)
            return f" {word} ".join(claims), join(*cell_sets)
    if negation:
        claim, indexes = _select_cells(negation[1], named_cells, all_indexes)
        return f"not {claim}", all_indexes - indexes
    advice = suggest_name(text, list(named_cells))
    raise ModelInputError(QUERY_KEY, f"This problem has no “{text}”. {advice}")
