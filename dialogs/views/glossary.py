"""Definitions of glossary terms."""

from content.course import Course
from content.lesson_files.schema import Term
from dialogs.actions.menus import Menu
from dialogs.attempts import AttemptView
from dialogs.glossary import TermMatch
from dialogs.html import escape_html, format_bold, join_paragraphs, join_sentences
from dialogs.messages import Message
from dialogs.views.pagination import select_page
from dialogs.views.solutions import render_model_text

_TERMS_PER_PAGE = 25


def render_definition(term: Term, view: AttemptView | None) -> str:
    """Define `term`, and say what it stands for in `view`, if its model describes it."""
    if view and isinstance(term, TermMatch):
        term = term.resolve(view.item.lesson)
    definition = f"{format_bold(term.name[0].upper() + term.name[1:])}: {escape_html(term.meaning)}"
    if not view or not view.item.problem.model:
        return definition
    model = view.model
    if template := model.get_term_descriptions().get(term.role or term.name.lower()):
        description = render_model_text(template, model.displayed_values)
        return join_paragraphs(definition, f"Here: {description}.")
    return definition


def render_term_list(course: Course, page_index: int = 0) -> Message:
    """Return one page of the terms, in alphabetical order."""
    names = sorted(
        {term.name for term in course.terms.values() if not term.compares}, key=str.casefold
    )
    page = select_page(names, Menu.TERMS, page_index, _TERMS_PER_PAGE)
    heading = join_sentences("I can explain", page.position)
    text = join_paragraphs(
        "Send /explain and a term: /explain prior",
        escape_html(f"{heading}: {', '.join(page.entries)}."),
    )
    return Message(text, [page.navigation_row])
