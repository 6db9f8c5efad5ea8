"""Recognize the two counts of an incorrect "X out of Y"."""

from content.models.base import Model
from dialogs.grading.working.findings import CountMeaning
from dialogs.grading.working.quantities import Role, get_route
from dialogs.grading.working.terms import Interval, Operator, build_term
from dialogs.parsing.types import ParsedNumber

_UNNAMED_ROLES = (Role.ASKED, Role.FRAGMENT)


def identify_counts(model: Model, name: str, number: ParsedNumber) -> tuple[CountMeaning, ...]:
    """Return each count in the ratio `number` that `model` knows, except its value `name`."""
    if number.expression is None:
        return ()
    term = build_term(number.expression)
    if term.operator is not Operator.DIVIDE:
        return ()
    values = list(dict.fromkeys(operand.value for operand in term.operands))
    index = get_route(model, name).build_index(values)
    counts = []
    for value in values:
        quantities = index.find(Interval(value, value)) if value > 1 else []
        quantities.sort(key=lambda quantity: (quantity.scale != 1, quantity.role is not Role.INPUT))
        meanings = (q.to_meaning(model) for q in quantities if q.role not in _UNNAMED_ROLES)
        if meaning := next((meaning for meaning in meanings if meaning.description), None):
            counts.append(CountMeaning(value, meaning))
    return tuple(counts)
