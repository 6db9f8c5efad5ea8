"""An answer to the open question: grade it, record it, and respond."""

from msgspec.structs import replace

from dialogs.actions.learning import PressOption
from dialogs.attempts import AttemptView
from dialogs.context import TurnContext
from dialogs.grading.result import GradeCode, GradeResult
from dialogs.html import join_paragraphs
from dialogs.interaction.assignment_rules import count_attempts_left
from dialogs.interaction.interruptions import build_resume_keyboard, get_help_level, reject_action
from dialogs.interaction.options import press_option
from dialogs.messages import KeyboardSpec, Message
from dialogs.parsing.intents import is_correction
from dialogs.private.assigned_exercises import close_exhausted
from dialogs.private.attempts import close_attempt, show_attempt, show_open_part
from dialogs.private.calculator import is_calculation, send_calculation
from dialogs.private.hints import offer_automatic_help
from dialogs.private.makeup import continue_unsolved, get_original_attempt
from dialogs.private.miss_limits import exceeds_miss_limit, record_miss, reset_miss_count
from dialogs.private.navigation import complete_card
from dialogs.private.solver.own_attempt import complete_own_attempt, remember_answer
from dialogs.private.warm_up import offer_warm_up
from dialogs.progress.lessons import list_unsolved
from dialogs.questions import get_question_type
from dialogs.questions.base import MISSES_BEFORE_HELP
from dialogs.state.records import ActivityKind, Verdict
from dialogs.views import buttons
from dialogs.views.assignment_rules import describe_attempts_left
from dialogs.views.attempts import render_item
from dialogs.views.feedback import (
    add_verdict_symbol,
    render_late_correction,
    render_retry_message,
    render_solved_exercise,
)
from dialogs.views.group_notices import GroupNotice
from dialogs.views.notices import Notice
from dialogs.views.questions import get_renderer


def try_calculate(context: TurnContext, view: AttemptView, text: str) -> bool:
    """Evaluate `text` if it is a calculation and the calculator has just been opened."""
    if not view.attempt.is_calculator_open:
        return False
    context.chat.update(attempt=view.with_changes(is_calculator_open=False).attempt)
    if is_for_calculator := is_calculation(text):
        send_calculation(context, text, resembles_answer=True)
    return is_for_calculator


def handle_typed_answer(
    context: TurnContext,
    view: AttemptView,
    text: str,
    result: GradeResult,
    other_buttons: KeyboardSpec = (),
) -> None:
    """Apply `result`, which is the grade of `text`. `other_buttons` follow the feedback's own."""
    attempt = view.attempt
    is_new_part = attempt.completed_parts and attempt.part_index not in attempt.missed_parts
    is_unchanged = (
        not result.is_accepted and result.attempt.completed_parts == attempt.completed_parts
    )
    if is_new_part and is_unchanged and is_correction(text):
        result = GradeResult(GradeCode.LATE_CORRECTION, attempt)
        feedback = Message(render_late_correction(view))
    else:
        feedback = get_renderer(view).render_feedback(view, result)
    feedback = feedback.with_keyboard([*feedback.keyboard, *other_buttons])
    apply_grade(context, view, text, result, feedback)


def handle_option_press(context: TurnContext, action: PressOption) -> None:
    if not (view := context.get_open_question()):
        reject_action(context, Notice.STALE_BUTTON)
        return

    def show_selection(changed: AttemptView) -> None:
        context.chat.update(attempt=changed.attempt)
        context.responses.edit_or_send(render_item(changed, get_help_level(context, changed)))

    if (answer := press_option(context, view, action.value, show_selection)) is None:
        return
    if answer == view.attempt.last_pressed_answer:
        reject_action(context, Notice.REPEATED_OPTION)
        return
    view = view.with_changes(last_pressed_answer=answer)
    apply_grade(context, view, answer, get_question_type(view).grade(view, answer))


def handle_late_round_answer(context: TurnContext, text: str) -> None:
    """Handle text sent after a round closed. It may be for either, so it never costs a miss."""
    if not (view := context.get_open_question()):
        context.responses.send_notice(GroupNotice.ROUND_CLOSED, [[buttons.BACK_TO_LESSON]])
    elif (result := get_question_type(view).grade(view, text)).verdict == Verdict.RIGHT:
        apply_grade(context, view, text, result)
    else:
        show_attempt(context, view, Notice.ROUND_CLOSED_LESSON_RESUMED)


def apply_grade(
    context: TurnContext,
    graded: AttemptView,
    text: str,
    result: GradeResult,
    feedback: Message | None = None,
) -> None:
    """Record `result`, move the attempt on, and respond. `graded` is the attempt before `text`."""
    attempts_left, limit = count_attempts_left(context, graded) or (0, None)
    if limit and not attempts_left:  # the limit was lowered while the attempt was open
        close_exhausted(context, graded, limit, "")
        return
    context.responses.codes.append(result.code)
    feedback = feedback or get_renderer(graded).render_feedback(graded, result)
    view, part_index = graded.with_attempt(result.attempt), graded.attempt.part_index
    if view.item.card and view.item.card.guess and result.has_answer:
        complete_card(context, view, feedback.text)
        return
    if graded.attempt.step_name and not result.has_answer:
        result = replace(result, kind=ActivityKind.STEP)
    is_complete = get_question_type(view).is_complete(view)
    view = context.recorder.record_answer(view, text, result, solves_item=is_complete)
    if view.is_own_problem:
        remember_answer(context, text, result)
    feedback_text = add_verdict_symbol(feedback.text, result)
    if result.is_miss:
        record_miss(context, view)
        # One message can answer several parts. The missed one is left open, unless it advances.
        missed_index = part_index if result.advances else view.attempt.part_index
        view = view.with_changes(missed_parts=(*view.attempt.missed_parts, missed_index))
        if limit and attempts_left == 1:
            close_exhausted(context, view, limit, feedback_text)
            return
        if view.attempt.missed_parts.count(missed_index) == MISSES_BEFORE_HELP:
            view, offer = offer_automatic_help(context, view, missed_index)
            feedback_text = join_paragraphs(feedback_text, offer)
        if limit:
            feedback_text = join_paragraphs(
                feedback_text, describe_attempts_left(attempts_left - 1)
            )
    if is_complete:
        _complete_item(context, view, feedback_text)
        return
    if result.advances or view.attempt.part_index != part_index:
        context.chat.rotate_keyboard_token(attempt=view.attempt)
    else:
        context.chat.update(attempt=view.attempt)
    if result.advances:
        show_open_part(context, view, feedback_text)
    else:
        keyboard = build_resume_keyboard(context)
        message = render_retry_message(feedback_text, feedback.keyboard, keyboard)
        if result.is_miss and len(view.attempt.missed_parts) >= MISSES_BEFORE_HELP:
            message = offer_warm_up(context, view, message)
        context.responses.send(message)


def _complete_item(context: TurnContext, view: AttemptView, feedback_text: str) -> None:
    item = view.item
    if view.is_own_problem:
        complete_own_attempt(context, view, feedback_text)
        return
    if item.card:
        closing = get_renderer(view).render_closing(view)
        complete_card(context, view, join_paragraphs(feedback_text, closing))
        return
    original = get_original_attempt(context, view)
    if exceeds_miss_limit(context, view) or (original and view.attempt.solution_viewed):
        closing = get_renderer(view).render_closing(view)
        continue_unsolved(context, view, join_paragraphs(feedback_text, closing))
        return
    if original:
        context.recorder.record_solved(view, "")
    solved = original or view
    counts, lesson = solved.counts_towards_lesson, solved.item.lesson
    completes_lesson = counts and list_unsolved(lesson, context.get_progress()) == [solved.item]
    context.recorder.record_solved(solved, lesson.id if counts else "")
    reset_miss_count(context, solved.item)
    close_attempt(context, view)
    message = render_solved_exercise(
        view, solved, context.course, context.get_progress(), completes_lesson=completes_lesson
    )
    context.responses.send(message.with_preamble(feedback_text))
