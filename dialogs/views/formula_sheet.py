"""A lesson's formula sheet, and what its symbols mean."""

import re
from collections.abc import Sequence
from itertools import groupby

from content.course import Course
from content.lesson import Lesson
from content.models.formulas import BAYES_LAW
from content.templates import find_placeholders, remove_placeholders
from dialogs.actions.learning import ShowFormulas
from dialogs.actions.menus import Menu, ShowPage
from dialogs.html import (
    escape_html,
    format_bold,
    format_code,
    format_italic,
    join_lines,
    join_paragraphs,
    join_sentences,
)
from dialogs.messages import ButtonSpec, Message
from dialogs.tutoring.formula_sheet import SheetEntry, list_sheet_entries
from dialogs.views import buttons
from dialogs.views.lessons import LESSONS_PER_PAGE, render_lesson_picker
from dialogs.views.pagination import Page, select_page
from dialogs.views.solutions import render_model_text

_MAX_PAGE_LINES = 15
_TRAILING_VALUE = re.compile(r": \{[^{}]*\}$")
_OTHER_LESSONS = ButtonSpec("Other lessons", ShowPage(Menu.SHEETS))


def render_sheet_menu(course: Course, page_index: int = 0) -> Message:
    page = select_page(list(course.lessons.values()), Menu.SHEETS, page_index, LESSONS_PER_PAGE)
    return render_lesson_picker("Which lesson's formulas?", page, ShowFormulas)


def select_sheet_page(lesson: Lesson, menu: Menu, page_index: int) -> Page[SheetEntry]:
    """Return several entries for FORMULAS, and one for SYMBOLS."""
    entries = list_sheet_entries(lesson)
    if menu is Menu.SYMBOLS or not entries:
        return select_page(entries, menu, page_index, 1, lesson.id)
    chunks = _split_sheet(lesson)
    (chunk,), _, position, row = select_page(chunks, menu, page_index, 1, lesson.id)
    return Page(chunk, entries.index(chunk[0]), position, row)


def _split_sheet(lesson: Lesson) -> list[list[SheetEntry]]:
    """Return the entries of each page. A model's formulas stay together if they fit one."""
    chunks: list[list[SheetEntry]] = []
    for _, group in groupby(list_sheet_entries(lesson), _get_model_title):
        entries = list(group)
        blocks = [entries] if _fits_page(entries) else [[entry] for entry in entries]
        for block in blocks:
            if chunks and _fits_page([*chunks[-1], *block]):
                chunks[-1] += block
            else:
                chunks.append(block)
    return chunks


def _fits_page(entries: Sequence[SheetEntry]) -> bool:
    heading_line_count = 2 * len({*map(_get_model_title, entries)})
    line_count = sum(len(entry.formula.text.splitlines()) for entry in entries)
    return heading_line_count + line_count <= _MAX_PAGE_LINES


def _get_model_title(entry: SheetEntry) -> str:
    return entry.item.model_class.title


def render_formula_page(lesson: Lesson, page: Page[SheetEntry]) -> Message:
    heading = join_sentences(format_bold(f"Formulas: {lesson.title}"), page.position)
    if not page.entries:
        text = join_paragraphs(heading, "This lesson has no calculations.")
        return Message(text, [[_OTHER_LESSONS, buttons.CONTINUE]])
    groups = (
        join_lines([format_italic(title), *(format_code(each.formula.text) for each in entries)])
        for title, entries in groupby(page.entries, _get_model_title)
    )
    symbols = ShowPage(Menu.SYMBOLS, page.start_index, lesson.id)
    keyboard = [
        page.navigation_row,
        [ButtonSpec("What the symbols mean", symbols)],
        [_OTHER_LESSONS, buttons.CONTINUE],
    ]
    return Message(join_paragraphs(heading, *groups), keyboard)


def render_symbol_page(lesson: Lesson, page: Page[SheetEntry]) -> Message:
    (formula, item), source = page.entries[0], ""
    if formula.text == BAYES_LAW.text:
        formula = BAYES_LAW
    else:
        source = format_italic(f"As in “{item.title}”:")
    legend = (
        f"{format_bold(symbol)}: {_render_meaning(page.entries[0], template)}"
        for symbol, template in formula.legend
    )
    text = join_paragraphs(
        join_sentences(format_bold(f"Symbols: {lesson.title}"), page.position),
        format_code(formula.text),
        join_lines([source, *legend]),
    )
    indexes = (i for i, chunk in enumerate(_split_sheet(lesson)) if page.entries[0] in chunk)
    sheet = ShowPage(Menu.FORMULAS, next(indexes), lesson.id)
    return Message(text, [page.navigation_row, [ButtonSpec("Back to the sheet", sheet)]])


def _render_meaning(entry: SheetEntry, template: str) -> str:
    """Word a legend's `template` with no computed value, which could answer its exercise."""
    template = _TRAILING_VALUE.sub("", template)
    input_values = entry.item.build_model(entry.item.default_inputs).input_values
    if input_values.keys() >= {*find_placeholders(template)}:
        return render_model_text(template, input_values)
    return escape_html(" ".join(remove_placeholders(template).split()))
