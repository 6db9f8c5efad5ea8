"""Tracing a number that a learner mentions to the story, to a step or to a misconception."""

import re
from collections.abc import Sequence, Set
from fractions import Fraction
from operator import attrgetter
from typing import NamedTuple

from content.models.steps import Step
from content.number_formatting import PERCENT_BASE, format_number
from content.templates import find_placeholders
from dialogs.attempts import AttemptView
from dialogs.grading.working.findings import Meaning
from dialogs.parsing.mentions import MentionedNumber, list_mentioned_numbers
from dialogs.questions.guided_steps import get_carried_values
from dialogs.tutoring.focus import find_hidden_names, get_target_name, has_model, list_target_steps
lazy from dialogs.grading.working.quantities import Role, get_route

_SENTENCE_END = re.compile(r"(?<=[.?!])\s+|\n+")


class NumberOrigin(NamedTuple):
    """Everything that is known about one number. An open answer has no origin of its own."""

    number: MentionedNumber
    sentence: str = ""  # of the story, if it shows the number
    input_name: str = ""
    step: Step | None = None
    misconceptions: tuple[str, ...] = ()  # that give it as the value asked for
    meaning: Meaning | None = None  # if it is only part of a step, or a step of another route

    @property
    def name(self) -> str:
        """The model's name for the number, if it has one."""
        return self.input_name or (self.step.name if self.step else "")

    @property
    def is_known(self) -> bool:
        return bool(self.sentence or self.name or self.misconceptions or self.meaning)


def trace_number(view: AttemptView, number: MentionedNumber) -> NumberOrigin:
    """Return the origin of `number`, or else of a percentage or a fraction with its digits."""
    origin = _trace_exactly(view, number)
    if origin.is_known or number.decimal_places is None or number.text.endswith("%"):
        return origin
    readings = (
        MentionedNumber(f"{number.text}%", number.value / PERCENT_BASE, number.decimal_places + 2),
        *_list_fractions(view, number),
    )
    origins = (_trace_exactly(view, reading) for reading in readings)
    return next((other for other in origins if other.is_known), origin)


def find_step_using(view: AttemptView, origins: Sequence[NumberOrigin]) -> Step | None:
    """Return the open part's last step that has one of `origins` as an operand."""
    names = {origin.name for origin in origins}
    steps = reversed(list_target_steps(view))
    return next((step for step in steps if not names.isdisjoint(step.dependencies)), None)


def _trace_exactly(view: AttemptView, number: MentionedNumber) -> NumberOrigin:
    sentence = _find_sentence(view, number)
    if not has_model(view):
        return NumberOrigin(number, sentence)
    model, hidden_names = view.model, find_hidden_names(view)
    graph = model.step_graph
    shown_values = get_carried_values(view) if view.is_numeric else model.displayed_values
    target_steps = list_target_steps(view)
    # The same value can occur twice, so those on the way to the open part come first.
    used_names = [name for step in target_steps for name in (*step.dependencies, step.name)]
    steps = graph.direct_steps | graph.instructional_steps
    # To name an unused value that rounds to an open answer would suggest that the answer is wrong.
    is_hidden = any(number.matches(model.get_value(name)) for name in hidden_names)
    other_names = () if is_hidden else (*model.input_values, *steps)
    names = [
        name
        for name in dict.fromkeys((*used_names, *other_names))
        if name not in hidden_names
        and (number.matches(model.get_value(name)) or number.matches(shown_values[name]))
    ]
    wrong_values = model.get_misconceptions(get_target_name(view)) if view.is_numeric else ()
    is_used = any(name in used_names for name in names)
    needs_meaning = view.is_numeric and not (sentence or is_used or is_hidden)
    meaning = _find_meaning(view, number, hidden_names) if needs_meaning else None
    return NumberOrigin(
        number,
        sentence,
        next((name for name in names if name not in steps and model.describe_value(name)), ""),
        next((steps[name] for name in names if name in steps), None),
        tuple(dict.fromkeys(name for name, value in wrong_values if number.matches(value))),
        None if names and meaning and meaning.is_partial else meaning,
    )


def _find_meaning(
    view: AttemptView, number: MentionedNumber, hidden_names: Set[str]
) -> Meaning | None:
    """Return what `number` is, if working for the open part can pass through it."""
    model = view.model
    quantities = [
        quantity
        for quantity in get_route(model, get_target_name(view)).index.quantities
        if quantity.role in (Role.ALTERNATIVE, Role.FRAGMENT) and number.matches(quantity.value)
    ]
    meanings = (each.to_meaning(model) for each in sorted(quantities, key=attrgetter("role")))
    # A description may quote a value, which must not be an open answer.
    return next(
        (m for m in meanings if hidden_names.isdisjoint(find_placeholders(m.description))), None
    )


def _list_fractions(view: AttemptView, number: MentionedNumber) -> list[MentionedNumber]:
    """Return the inputs that are displayed as a fraction with `number` as its denominator."""
    values = view.model.input_values.values() if has_model(view) else ()
    return [
        MentionedNumber(text, Fraction(value), None)
        for value in values
        if (text := format_number(value)).endswith(f"/{number.text}")
    ]


def _find_sentence(view: AttemptView, number: MentionedNumber) -> str:
    spec = view.item.spec
    texts = (spec.story, spec.prompt, *(option.text for option in spec.options))
    for sentence in _SENTENCE_END.split(view.render_plain("\n".join(texts))):
        for splits_fractions in (False, True):
            mentions = list_mentioned_numbers(sentence, splits_fractions=splits_fractions)
            if any(mention.value == number.value for mention in mentions):
                return sentence
    return ""
