"""Definitions that a question asks for. Prerequisite arithmetic is shown on the story's numbers."""

from collections.abc import Sequence

from content.lesson_files.schema import Term
from content.number_formatting import format_fixed, format_number
from dialogs.attempts import AttemptView
from dialogs.html import format_code, join_paragraphs
from dialogs.parsing.mentions import MentionedNumber, list_mentioned_numbers
from dialogs.views.glossary import render_definition

_DEFAULT_PLACES = 3
_ROUNDING_EXAMPLE = 2 / 3


def render_definitions(terms: Sequence[Term], view: AttemptView | None, question: str) -> str:
    """Define `terms`, with an example from the numbers in `question` or else in the story."""
    story = view.render_plain(view.item.spec.story) if view else ""
    numbers = [*list_mentioned_numbers(question), *list_mentioned_numbers(story)]
    return join_paragraphs(
        *(
            paragraph
            for term in terms
            for paragraph in (render_definition(term, view), _render_example(term, view, numbers))
        )
    )


def _render_example(
    term: Term, view: AttemptView | None, numbers: Sequence[MentionedNumber]
) -> str:
    shares = [number for number in numbers if 0 < number.value < 1]
    match term.role or term.name:
        case "percent" if shares:
            value = shares[0].value
            percent = format_number(value * 100)
            return format_code(f"{percent}% = {percent} ÷ 100 = {format_number(value)}")
        case "fraction" if shares:
            value = shares[0].value
            top, bottom = value.numerator, value.denominator
            return format_code(f"{top} out of {bottom} = {top} ÷ {bottom} = {format_number(value)}")
        case "decimal places":
            places = view.numeric_part.places if view and view.is_numeric else _DEFAULT_PLACES
            rounded = format_fixed(_ROUNDING_EXAMPLE, places or _DEFAULT_PLACES)
            return f"So {format_code('2 ÷ 3 = 0.66666…')} is written {format_code(rounded)}."
    return ""
