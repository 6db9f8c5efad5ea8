"""A lesson taken by a whole group: cards to read, and a round for each question."""

from msgspec.structs import replace

from content.lesson import Lesson
from dialogs.actions.base import Action
from dialogs.actions.groups import ContinueAfterRound
from dialogs.actions.learning import Continue, OpenLesson
from dialogs.actions.menus import ShowPage
from dialogs.attempts import AttemptView
from dialogs.context import TurnContext
from dialogs.groups.lookup import load_settings
from dialogs.groups.notices import send_throttled_notice
from dialogs.groups.permissions import get_starter_id, require_admin
from dialogs.groups.rounds import create_round_attempt, post_round, require_no_open_round
from dialogs.lookup import find_by_name
from dialogs.progress.lessons import list_unsolved
from dialogs.questions.rounds import get_round_parts, has_later_parts
from dialogs.state import GroupLessonState
from dialogs.views import groups as group_views
from dialogs.views.group_notices import GroupNotice
from dialogs.views.lessons import render_lesson_opening


def list_lessons(context: TurnContext, _: Action) -> None:
    menu = group_views.render_lesson_menu(context.course, context.get_progress())
    send_throttled_notice(context, menu)


def show_lesson_page(context: TurnContext, action: ShowPage) -> None:
    menu = group_views.render_lesson_menu(context.course, context.get_progress(), action.page_index)
    context.responses.edit_or_send(menu)


def open_lesson(context: TurnContext, action: OpenLesson) -> None:
    state = context.state.group_lesson
    if not (lesson := find_by_name(action.query, context.course.lessons)):
        list_lessons(context, action)
    elif state and state.lesson_id == lesson.id:
        continue_lesson(context, Continue())
    elif require_no_open_round(context) and (
        not state
        or state.lesson_id not in context.course.lessons
        or require_admin(context, GroupNotice.LESSON_IN_PROGRESS, starter_id=state.starter_id)
    ):
        _start_lesson(context, lesson)


def continue_after_round(context: TurnContext, action: ContinueAfterRound) -> None:
    state, round_ = context.state.group_lesson, context.store.get_round(action.round_code)
    if state and round_ and round_.attempt == state.attempt:
        continue_lesson(context, Continue())
    else:
        context.responses.answer_callback(GroupNotice.LESSON_MOVED_ON)


def continue_lesson(context: TurnContext, action: Continue) -> None:
    if not require_no_open_round(context):
        return
    state = context.state.group_lesson
    if not state or not (lesson := context.course.lessons.get(state.lesson_id)):
        list_lessons(context, action)
        return
    view = context.resolve_attempt(state.attempt)
    if not view or view.item not in lesson.items:  # the lesson has been edited since
        _start_lesson(context, lesson)
    elif has_later_parts(view):
        _post_attempt(context, view.move_to_part(get_round_parts(view).stop), state.starter_id)
    else:
        _post_item(context, lesson, lesson.items.index(view.item) + 1, state.starter_id)


def _start_lesson(context: TurnContext, lesson: Lesson) -> None:
    """Begin at the cards before the first exercise that the group has not solved."""
    unsolved, item_index = list_unsolved(lesson, context.get_progress()), 0
    if unsolved and (exercise_index := lesson.exercises.index(unsolved[0])):
        item_index = lesson.items.index(lesson.exercises[exercise_index - 1]) + 1
    _post_item(context, lesson, item_index, get_starter_id(context), render_lesson_opening(lesson))


def _post_item(
    context: TurnContext, lesson: Lesson, item_index: int, starter_id: int, preamble: str = ""
) -> None:
    """Post the item at `item_index`, or end the lesson if that is past its end."""
    if item_index < len(lesson.items):
        view = create_round_attempt(context, lesson.items[item_index])
        _post_attempt(context, view, starter_id, preamble)
        return
    settings = load_settings(context)
    totals = dict(settings.lesson_totals)
    lesson_total = totals.pop(lesson.id, None)
    context.add_change(replace(settings, lesson_totals=frozendict(totals)))
    context.chat.rotate_keyboard_token(group_lesson=None)
    progress, render = context.get_progress(), group_views.render_lesson_completion
    if not lesson_total or list_unsolved(lesson, progress):
        render = group_views.render_incomplete_lesson
    context.responses.send(render(lesson, progress, lesson_total))


def _post_attempt(
    context: TurnContext, view: AttemptView, starter_id: int, preamble: str = ""
) -> None:
    state = GroupLessonState(view.item.lesson.id, starter_id, view.attempt)
    context.chat.rotate_keyboard_token(group_lesson=state)
    if view.has_question:
        post_round(context, view, starter_id, in_lesson=True, preamble=preamble)
    else:
        context.responses.send(group_views.render_reading_card(view).with_preamble(preamble))
