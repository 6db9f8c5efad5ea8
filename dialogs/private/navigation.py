"""Moving through the course: starting, continuing, skipping, and the menus."""

from content.item import Item
from content.lesson import Lesson
from dialogs.actions import learning
from dialogs.actions.start import Start
from dialogs.attempts import AttemptView
from dialogs.context import TurnContext
from dialogs.html import join_paragraphs
from dialogs.interaction.assignment_rules import get_rules
from dialogs.interaction.interruptions import reject_action
from dialogs.interaction.prompts import expect_argument
from dialogs.lookup import find_by_name, find_by_number, find_lesson, list_by_local_id
from dialogs.private import practice
from dialogs.private.attempts import activate_attempt, close_attempt, open_item, show_attempt
from dialogs.private.makeup import get_original_attempt
from dialogs.private.solver.own_attempt import has_own_attempt, leave_own_attempt
from dialogs.private.warm_up import open_warm_up, restore_interrupted_attempt
from dialogs.progress.lessons import find_resume_index, is_started, list_pending_items
from dialogs.state import AttemptMode
from dialogs.state.records import ActivityKind
from dialogs.views import lessons as lesson_views
from dialogs.views.assignment_rules import RuleNotice
from dialogs.views.notices import Notice


def start_course(context: TurnContext, _: Start) -> None:
    view, state, course = context.get_open_attempt(), context.state, context.course
    if state.attempt is None and not state.lesson_id:
        open_item(context, course.opening.items[0])
    elif view and view.item.lesson in (course.opening, course.warm_up):
        show_attempt(context, view)
    else:
        lesson, progress = course.lessons.get(state.lesson_id), context.get_progress()
        context.responses.send(lesson_views.render_welcome_back(view, lesson, progress))


def continue_course(context: TurnContext, _: learning.Continue) -> None:
    view = context.get_latest_attempt()
    if context.state.attempt is None:
        start_course(context, Start())
    elif view is None:
        recover_from_lesson_change(context)
    elif view.attempt.is_closed:
        _advance_to_next_item(context, view)
    elif view.has_question:
        show_attempt(context, view)
    else:
        complete_card(context, view)


def recover_from_lesson_change(context: TurnContext) -> None:
    """Continue after the item of the learner's attempt has been edited or removed."""
    if has_own_attempt(context):
        return_from_own_problem(context, Notice.QUESTION_CHANGED)
        return
    attempt, course = context.state.attempt, context.course
    preamble = ""
    if attempt and not attempt.is_closed:
        preamble = Notice.QUESTION_CHANGED
        item = course.items.get(attempt.item_id)
        if item and _is_lesson_card(item, attempt.mode):
            _resume_lesson(
                context, item.lesson, find_resume_index(item, context.get_progress()), preamble
            )
            return
        if item:
            open_item(
                context,
                item,
                attempt.mode,
                prefers_variant=attempt.is_variant,
                preamble=preamble,
                original_item_id=attempt.original_item_id,
            )
            return
    if lesson := course.lessons.get(context.state.lesson_id):
        _resume_lesson(context, lesson, 0, preamble)
    else:
        context.chat.rotate_keyboard_token(attempt=None, lesson_id=next(iter(course.lessons)))
        _send_lesson_menu(context, preamble)


def return_from_own_problem(context: TurnContext, preamble: str = "") -> None:
    leave_own_attempt(context)
    if view := context.get_open_attempt():
        show_attempt(context, view, preamble)
    else:
        continue_course(context, learning.Continue())


def complete_card(context: TurnContext, view: AttemptView, preamble: str = "") -> None:
    context.recorder.record_activity(ActivityKind.CARD_READ, view)
    close_attempt(context, view)
    _advance_to_next_item(context, view, preamble)


def skip_item(context: TurnContext, _: learning.Skip) -> None:
    if not (view := context.get_open_attempt()):
        continue_course(context, learning.Continue())
    elif view.item.card:
        complete_card(context, view)
    else:
        skipped = get_original_attempt(context, view) or view
        if skipped.attempt.mode == AttemptMode.LESSON:
            context.recorder.record_activity(ActivityKind.SKIPPED, skipped)
        close_attempt(context, view)
        _advance_to_next_item(context, view, lesson_views.render_skip_notice(skipped))


def list_lessons(context: TurnContext, _: learning.ListLessons) -> None:
    _send_lesson_menu(context)


def open_lesson(context: TurnContext, action: learning.OpenLesson) -> None:
    query, view = action.query, context.get_open_attempt()
    if not (lesson := find_lesson(context.course, query)):
        warm_up = context.course.warm_up
        if find_by_name(query, {warm_up.id: warm_up}):
            open_warm_up(context)
        else:
            _send_lesson_menu(context, Notice.UNKNOWN_LESSON if query else "")
        return
    if view and view.item.lesson is lesson and view.attempt.mode == AttemptMode.LESSON:
        show_attempt(context, view)
        return
    progress, item_ids = context.get_progress(), [item.id for item in lesson.items]
    if not is_started(lesson, progress):
        preamble = lesson_views.render_lesson_opening(lesson)
    elif list_pending_items(lesson, progress):
        preamble = lesson_views.render_lesson_resumption(lesson, progress)
    else:
        preamble = ""
    suspended_ids = {attempt.item_id for attempt in context.state.suspended_attempts}
    indexes = (index for index, item_id in enumerate(item_ids) if item_id in suspended_ids)
    _resume_lesson(context, lesson, next(indexes, 0), preamble)


def show_contents(context: TurnContext, action: learning.ShowContents) -> None:
    lesson = context.course.lessons.get(action.lesson_id) or get_current_lesson(context)
    _send_contents(context, lesson)


def reread_cards(context: TurnContext, action: learning.RereadCards) -> None:
    lesson = context.course.lessons.get(action.lesson_id)
    if lesson and (card := _find_next_card(lesson, 0)):
        open_item(context, card, AttemptMode.REREAD)
    else:
        _send_lesson_menu(context)


def open_exercise(context: TurnContext, action: learning.OpenExercise) -> None:
    course, query, lesson = context.course, action.query, get_current_lesson(context)
    exercises = (item for item in course.items.values() if not item.card)
    item = course.items.get(query.lower())
    if not item or item.card:
        item = next(iter(list_by_local_id(query, exercises)), None)
    if item and item in item.lesson.practice:
        open_item(context, item, AttemptMode.PRACTICE, prefers_variant=True)
    elif item := find_by_number(query, lesson.exercises) or find_by_name(query, course.exercises):
        open_item(context, item)
    else:
        _send_contents(context, lesson, Notice.UNKNOWN_EXERCISE if query else "")


def open_variant(context: TurnContext, _: learning.OpenVariant) -> None:
    """Repeat the latest exercise with other inputs or, if it has none, practise its skill."""
    view = context.get_latest_attempt()
    if view and view.item.has_variant_solutions:
        mode, original_id = view.attempt.mode, view.attempt.original_item_id
        rules, preamble = get_rules(context, view.item), ""
        if rules and rules.hold and view.counts_towards_lesson and not view.attempt.solution_viewed:
            mode, preamble = AttemptMode.PRACTICE, RuleNotice.NUMBERS_FIXED
        open_item(
            context,
            view.item,
            mode,
            prefers_variant=True,
            preamble=preamble,
            original_item_id=original_id,
        )
    elif view and not view.item.card:
        practice.open_practice_item(context, next(iter(view.item.skills), ""))
    else:
        reject_action(context, Notice.NO_EXERCISE_TO_VARY)


def _advance_to_next_item(context: TurnContext, view: AttemptView, preamble: str = "") -> None:
    """Open whatever follows the closed attempt `view`, in its mode."""
    item = context.course.items.get(view.attempt.original_item_id, view.item)
    lesson, mode = item.lesson, view.attempt.mode
    next_index = lesson.items.index(item) + 1 if item in lesson.items else 0
    is_reading = mode == AttemptMode.REREAD or not lesson.exercises
    if mode == AttemptMode.REVIEW:
        practice.open_review_item(context, preamble)
    elif mode == AttemptMode.PRACTICE or item in lesson.practice:
        practice.open_practice_item(context, preamble=preamble)
    elif is_reading and (card := _find_next_card(lesson, next_index)):
        open_item(context, card, mode, preamble=preamble)
    elif lesson is context.course.warm_up:
        _leave_warm_up(context, join_paragraphs(preamble, Notice.WARM_UP_COMPLETE))
    elif not lesson.exercises:
        _send_lesson_menu(context, join_paragraphs(preamble, Notice.ANSWERS_ARE_SAVED))
    elif _is_lesson_card(item, mode):
        _resume_lesson(context, lesson, find_resume_index(item, context.get_progress()), preamble)
    else:
        _resume_lesson(context, lesson, 0 if mode == AttemptMode.REREAD else next_index, preamble)


def _leave_warm_up(context: TurnContext, preamble: str) -> None:
    """Return to the interrupted attempt or, if that is closed, open the item after it."""
    restore_interrupted_attempt(context)
    view = context.get_latest_attempt()
    if view and view.attempt.is_closed:
        _advance_to_next_item(context, view, preamble)
    elif view:
        activate_attempt(context, view, preamble)
    elif context.state.attempt:
        recover_from_lesson_change(context)
    else:
        open_item(context, context.course.opening.items[0], preamble=preamble)


def _is_lesson_card(item: Item, mode: AttemptMode) -> bool:
    """Return whether `item` is a card that was opened on the way through a lesson's exercises."""
    return bool(item.card and item.lesson.exercises) and mode == AttemptMode.LESSON


def _resume_lesson(context: TurnContext, lesson: Lesson, start_index: int, preamble: str) -> None:
    """Open the first pending item from `start_index`, wrapping around, or end the lesson."""
    progress = context.get_progress()
    if not (pending := list_pending_items(lesson, progress)):
        message = lesson_views.render_lesson_end(lesson, context.course, progress)
        context.responses.send(message.with_preamble(preamble))
        return
    item = next((item for item in pending if lesson.items.index(item) >= start_index), pending[0])
    suspended = (each for each in context.state.suspended_attempts if each.item_id == item.id)
    if view := context.resolve_attempt(next(suspended, None)):
        activate_attempt(context, view, preamble)
    else:
        open_item(context, item, preamble=preamble)


def _find_next_card(lesson: Lesson, start_index: int) -> Item | None:
    return next((item for item in lesson.items[start_index:] if item.card), None)


def get_current_lesson(context: TurnContext) -> Lesson:
    lessons = context.course.lessons
    return lessons.get(context.state.lesson_id) or next(iter(lessons.values()))


def _send_lesson_menu(context: TurnContext, preamble: str = "") -> None:
    message = lesson_views.render_lesson_menu(context.course, context.get_progress())
    context.responses.send(message.with_preamble(preamble))
    expect_argument(context, learning.OpenLesson)


def _send_contents(context: TurnContext, lesson: Lesson, preamble: str = "") -> None:
    message = lesson_views.render_contents(lesson, context.course, context.get_progress())
    context.responses.send(message.with_preamble(preamble))
    expect_argument(context, learning.OpenExercise, lesson.id)
