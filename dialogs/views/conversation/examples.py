"""A worked example, and the open question in other words."""

from collections.abc import Iterator

from content.course import Course
from content.templates import find_placeholders
from dialogs.attempts import AttemptView
from dialogs.glossary import find_mentioned_terms
from dialogs.html import format_bold, format_italic, join_lines, join_paragraphs
from dialogs.messages import Message
from dialogs.tutoring.focus import (
    find_discussed_step,
    find_hidden_names,
    get_target_name,
    has_model,
    list_hinted_steps,
)
from dialogs.views.conversation.model_text import render_reason, render_safely
from dialogs.views.glossary import render_definition
from dialogs.views.questions import get_renderer
from dialogs.views.questions.numeric import render_input_table

_RESTATEMENTS_BEFORE_CHART = 2


def render_example(example: AttemptView) -> str:
    prompts = (example.render_html(part.prompt) for part in example.item.spec.ask)
    return join_paragraphs(
        format_bold("An example, with other numbers"),
        example.render_html(example.item.spec.story),
        render_input_table(example),
        join_lines(prompts),
        get_renderer(example).render_solution(example),
    )


def render_question_chart(view: AttemptView) -> Message | None:
    """Return the item's chart without its open answers, or None if it has none."""
    if not has_model(view):
        return None
    name, hidden_names = get_target_name(view), find_hidden_names(view)
    model = view.model
    chart = (
        model.build_question_chart(name, hidden_names) if hidden_names else model.build_chart(name)
    )
    return Message(format_italic(chart.caption), chart=chart) if chart else None


def iter_rephrasings(course: Course, view: AttemptView, max_hint_count: int) -> Iterator[Message]:
    """Yield each other way of putting the open item, the most helpful first."""
    if view.attempt.step_name or list_hinted_steps(view):
        yield Message(render_reason(view, find_discussed_step(view)))
    restatements: list[str] = []
    if view.is_numeric:
        model = view.model
        # One that quotes computed values does some of the work, so it comes after the others.
        templates = sorted(
            model.list_restatements(get_target_name(view)),
            key=lambda template: not model.input_values.keys() >= {*find_placeholders(template)},
        )
        restatements = [render_safely(view, template) for template in templates]
    yield from map(Message, restatements[:_RESTATEMENTS_BEFORE_CHART])
    if chart := render_question_chart(view):
        yield chart
    yield from map(Message, restatements[_RESTATEMENTS_BEFORE_CHART:])
    spec = view.item.spec
    if not view.is_numeric:
        yield from (
            Message(view.render_html(hint))
            for hint in spec.hints[view.attempt.hint_count : max_hint_count]
        )
    text = " ".join((view.render_plain(spec.story), spec.prompt, *spec.categories))
    for term in find_mentioned_terms(course, text, allows_typos=False):
        yield Message(f"One word in it may be new. {render_definition(term, view)}")
