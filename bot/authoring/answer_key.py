"""An exercise's expected answers, hints and misconceptions, for its author."""

from content.computed_choice import resolve_options
from content.item import Item, QuestionKind
from content.number_formatting import format_number
from dialogs.attempts import AttemptView
from dialogs.html import (
    escape_html,
    format_bold,
    format_code,
    join_lines,
    join_paragraphs,
    truncate_text,
)
from dialogs.questions import get_question_type
from dialogs.questions.numeric import format_expected_answer
from dialogs.state import Attempt
from dialogs.views.misconceptions import get_method
from dialogs.views.questions import get_renderer

_MAX_EXCERPT_LENGTH = 40


def format_answer_summary(item: Item) -> str:
    """Return the expected answers for the default inputs, as one line of plain text."""
    view, spec = (
        AttemptView(item, Attempt(item.id, item.fingerprint, item.default_inputs)),
        item.spec,
    )
    match item.question_type:
        case QuestionKind.NUMERIC:
            answers = (f"{part.value} = {format_expected_answer(view, part)}" for part in spec.ask)
            return ", ".join(answers)
        case QuestionKind.CATEGORIZATION:
            return ", ".join(statement.category for statement in spec.items)
        case QuestionKind.ORDERING:
            steps = (step for step in spec.steps if step.after)
            return "; ".join(f"{step.id} after {', '.join(step.after)}" for step in steps)
    idea_options = (option for idea in spec.ideas for option in idea.questions[0].options)
    options = (*resolve_options(item, item.default_inputs), *spec.statements, *idea_options)
    texts = (" ".join(view.render_plain(option.text).split()) for option in options if option.right)
    return "; ".join(f"“{truncate_text(text, _MAX_EXCERPT_LENGTH)}”" for text in texts)


def render_answer_key(view: AttemptView) -> str:
    """Return the solution, hints, misconceptions and placeholders of a newly opened attempt."""
    solution = get_renderer(view).render_solution(view)
    sections = [_render_section("Keys and steps" if view.is_numeric else "Key", [solution])]
    if not view.item.spec.ask:
        sections.append(_render_section("Hints", _list_hints(view)))
    for index, part in enumerate(view.item.spec.ask):
        misconceptions = [
            f"{'' if part.symbolic else format_code(format_number(value))} {name}: "
            f"{escape_html(get_method(name, view.item))}".lstrip()
            for name, value in view.model.get_misconceptions(part.value)
        ]
        sections += [
            _render_section(f"Hints for {part.value}", _list_hints(view.move_to_part(index))),
            _render_section(f"Slips for {part.value}", misconceptions),
        ]
    if view.item.problem.model:
        values = view.model.displayed_values | view.model.values
        entries = (f"{{{name}}} {format_number(value)}" for name, value in values.items())
        sections.append(_render_section("Placeholders", [escape_html(", ".join(entries))]))
    return join_paragraphs(*sections)


def _render_section(title: str, lines: list[str]) -> str:
    return join_lines([format_bold(title), *lines]) if lines else ""


def _list_hints(view: AttemptView) -> list[str]:
    indexes = range(get_question_type(view).count_hints(view))
    hints = (get_renderer(view).render_hint(view, index).replace("\n\n", "\n") for index in indexes)
    return [f"{number}. {hint}" for number, hint in enumerate(hints, 1)]
