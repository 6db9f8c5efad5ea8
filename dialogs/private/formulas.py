"""/formulas. A page that has a formula of the open exercise counts as help on it."""

from dialogs.actions.learning import ShowFormulas
from dialogs.actions.menus import Menu, ShowPage
from dialogs.context import TurnContext
from dialogs.interaction.interruptions import build_resume_keyboard
from dialogs.interaction.prompts import expect_argument
from dialogs.lookup import find_lesson
from dialogs.messages import Message
from dialogs.private.navigation import get_current_lesson
from dialogs.private.rephrasing import record_explanation
from dialogs.private.tutoring import asks_for_formula
from dialogs.tutoring.focus import is_answer_secret
from dialogs.tutoring.formula_sheet import list_item_formulas
from dialogs.views import formula_sheet as sheet_views
from dialogs.views.conversation.small_talk import ConversationNotice
from dialogs.views.notices import Notice


def show_formula_sheet(context: TurnContext, action: ShowFormulas) -> None:
    query = action.query
    if lesson := find_lesson(context.course, query) if query else get_current_lesson(context):
        context.responses.send(build_sheet_page(context, ShowPage(Menu.FORMULAS, 0, lesson.id)))
    else:
        menu = sheet_views.render_sheet_menu(context.course)
        context.responses.send(menu.with_preamble(Notice.UNKNOWN_LESSON))
        expect_argument(context, ShowFormulas)


def build_sheet_page(context: TurnContext, action: ShowPage) -> Message:
    """Return a page of FORMULAS or SYMBOLS, and record any help that it gives."""
    if not (lesson := context.course.lessons.get(action.lesson_id)):
        return sheet_views.render_sheet_menu(context.course).with_preamble(Notice.UNKNOWN_LESSON)
    page = sheet_views.select_sheet_page(lesson, action.menu, action.page_index)
    if (view := context.get_open_question()) and is_answer_secret(view):
        if asks_for_formula(view):
            return Message(ConversationNotice.FORMULA_IS_ANSWER, build_resume_keyboard(context))
        own_texts = {each.text for each in list_item_formulas(view.item, view.attempt.inputs)}
        if any(entry.formula.text in own_texts for entry in page.entries):
            record_explanation(context, view)
    if action.menu is Menu.SYMBOLS and page.entries:
        return sheet_views.render_symbol_page(lesson, page)
    return sheet_views.render_formula_page(lesson, page)
