"""Turning the pages of a private chat's menus."""

from dialogs.actions import classes, exams, learning
from dialogs.actions.menus import Menu, ShowPage
from dialogs.classes.upload_management import build_upload_list
from dialogs.context import TurnContext
from dialogs.interaction.prompts import expect_argument
from dialogs.private.formulas import build_sheet_page
from dialogs.private.hints import build_term_list
from dialogs.views.assignments import render_assign_usage
from dialogs.views.exams.offers import render_exam_menu
from dialogs.views.formula_sheet import render_sheet_menu
from dialogs.views.lessons import render_lesson_menu
from dialogs.views.progress import render_mastery_menu, render_practice_menu, render_skill_list


def show_page(context: TurnContext, action: ShowPage) -> None:
    """Replace the menu with another of its pages. An entry's name can still be typed."""
    course, index = context.course, action.page_index
    match action.menu:
        case Menu.LESSONS:
            message = render_lesson_menu(course, context.get_progress(), index)
            expect_argument(context, learning.OpenLesson)
        case Menu.ASSIGN:
            message = render_assign_usage(course, index)
            expect_argument(context, classes.AssignLesson)
        case Menu.UPLOADS:
            message = build_upload_list(context, index)
        case Menu.SKILLS:
            due_skills = context.recorder.list_due_skills()
            message = render_skill_list(context.get_progress(), due_skills, index)
        case Menu.MASTERY:
            message = render_mastery_menu(context.get_progress(), index)
        case Menu.PRACTICE:
            message = render_practice_menu(course, index)
            expect_argument(context, learning.Practice)
        case Menu.TERMS:
            message = build_term_list(context, index)
            expect_argument(context, learning.ExplainTerm)
        case Menu.EXAMS:
            message = render_exam_menu(course, index)
            expect_argument(context, exams.OfferExam)
        case Menu.SHEETS:
            message = render_sheet_menu(course, index)
            expect_argument(context, learning.ShowFormulas)
        case Menu.FORMULAS | Menu.SYMBOLS:
            message = build_sheet_page(context, action)
    context.responses.edit_or_send(message)
