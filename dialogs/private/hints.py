"""Help that costs nothing: hints, guided steps, definitions and confirmed misconceptions."""

from content.misconceptions import load_misconceptions
from dialogs.actions.learning import (
    CompleteStep,
    ConfirmMisconception,
    ExplainTerm,
    ShowHint,
    StartGuidedSteps,
)
from dialogs.attempts import AttemptView
from dialogs.context import TurnContext
from dialogs.glossary import find_asked_terms
from dialogs.html import join_lines
from dialogs.interaction.assignment_rules import count_available_hints, find_hold
from dialogs.interaction.interruptions import (
    build_resume_keyboard,
    get_help_level,
    reject_action,
    send_with_resume_keyboard,
)
from dialogs.messages import Message
from dialogs.private.assigned_exercises import refuse_if_held
from dialogs.private.attempts import get_current_attempt, show_open_part
from dialogs.private.rephrasing import send_rephrasing
from dialogs.progress.knowledge_tracing import HelpLevel
from dialogs.questions import get_question_type, guided_steps
from dialogs.questions.base import MISSES_BEFORE_HELP
from dialogs.state.records import ActivityKind, HelpKind
from dialogs.views.assignment_rules import RuleNotice
from dialogs.views.attempts import render_latest_hint
from dialogs.views.conversation.definitions import render_definitions
from dialogs.views.conversation.small_talk import ConversationNotice
from dialogs.views.feedback import GUIDED_STEPS_OFFER
from dialogs.views.glossary import render_term_list
from dialogs.views.misconceptions import render_misconception
from dialogs.views.notices import Notice
from dialogs.views.questions.guided_steps import render_open_step, render_tutor_steps


def advance_hint(view: AttemptView) -> AttemptView:
    """Move to the next hint, or stay at the last. A question with no hints is unchanged."""
    if count := get_question_type(view).count_hints(view):
        return view.with_changes(hint_count=min(view.attempt.hint_count + 1, count), used_help=True)
    return view


def offer_automatic_help(
    context: TurnContext, view: AttemptView, missed_part_index: int
) -> tuple[AttemptView, str]:
    """Return the attempt and the text, if any, that follow repeated misses on one part."""
    if find_hold(context, view):
        return view, ""
    if view.is_numeric and not (view.attempt.step_name or view.item.card):
        return view, GUIDED_STEPS_OFFER
    if view.attempt.part_index == missed_part_index and get_question_type(view).count_hints(view):
        view = advance_hint(view)
        return view, render_latest_hint(view, count_available_hints(context, view))
    return view, ""


def show_hint(context: TurnContext, _: ShowHint) -> None:
    if not (view := context.get_open_question()):
        reject_action(context, Notice.NOTHING_OPEN)
        return
    show_next_hint(context, view)


def show_next_hint(context: TurnContext, view: AttemptView) -> None:
    """Send the next hint or, if all have been shown, something else that is new."""
    attempt, hint_count = view.attempt, get_question_type(view).count_hints(view)
    if view.is_numeric and not attempt.hint_count and _is_first_hint_on_screen(context, view):
        view = advance_hint(view)
    available_count = count_available_hints(context, view)
    if available_count <= view.attempt.hint_count and find_hold(context, view):
        context.responses.send_notice(RuleNotice.HINTS_HELD, build_resume_keyboard(context))
        return
    if 0 < hint_count <= view.attempt.hint_count:
        context.responses.codes.append(ConversationNotice.NO_MORE_HINTS)
        send_rephrasing(context, view, ConversationNotice.NO_MORE_HINTS)
        return
    view = advance_hint(view)
    context.recorder.record_help(view, HelpKind.HINT)
    context.chat.update(attempt=view.attempt)
    send_with_resume_keyboard(context, render_latest_hint(view, available_count))


def _is_first_hint_on_screen(context: TurnContext, view: AttemptView) -> bool:
    """Return whether the question, or the feedback on a guided step, has included it."""
    if view.attempt.step_name:
        return view.attempt.step_miss_count >= MISSES_BEFORE_HELP
    return not view.attempt.completed_parts and get_help_level(context, view) is HelpLevel.GUIDED


def start_guided_steps(context: TurnContext, _: StartGuidedSteps) -> None:
    """Ask the open part step by step. Other question types have only hints."""
    view = context.get_open_question()
    if not view or not view.is_numeric:
        show_hint(context, ShowHint())
        return
    if refuse_if_held(context, view):
        return
    view, tutor_steps = guided_steps.advance_to_next_step(view)
    context.recorder.record_help(view, HelpKind.GUIDED_STEPS)
    context.chat.update(attempt=view.attempt)
    show_open_part(context, view, render_tutor_steps(view, tutor_steps))


def complete_step(context: TurnContext, action: CompleteStep) -> None:
    """Do the open step for the learner. The last step is always theirs."""
    view = context.get_open_question()
    if (
        not view
        or not view.attempt.step_name
        or guided_steps.is_last_step(view)
        or guided_steps.get_step_number(view) != action.step_number
    ):
        reject_action(context, Notice.STEP_ALREADY_DONE)
        return
    if refuse_if_held(context, view):
        return
    working = render_open_step(view)
    view, tutor_steps = guided_steps.complete_step(view)
    context.chat.update(attempt=view.attempt)
    show_open_part(context, view, join_lines([working, render_tutor_steps(view, tutor_steps)]))


def confirm_misconception(context: TurnContext, action: ConfirmMisconception) -> None:
    """Record which of the attempt's candidate misconceptions the learner selected."""
    view, misconception = context.get_open_attempt(), action.misconception
    if not view or not view.attempt.candidate_misconceptions:
        reject_action(context, Notice.ALREADY_ANSWERED)
        return
    text: str = Notice.NO_MISCONCEPTION_CONFIRMED
    is_candidate = misconception in view.attempt.candidate_misconceptions
    if is_candidate and misconception in load_misconceptions():
        context.recorder.record_activity(
            ActivityKind.MISCONCEPTION_CONFIRMED, view, misconceptions=(misconception,)
        )
        text = render_misconception(view, misconception)
    context.chat.update(attempt=view.with_changes(candidate_misconceptions=()).attempt)
    send_with_resume_keyboard(context, text)


def explain_term(context: TurnContext, action: ExplainTerm) -> None:
    if terms := find_asked_terms(context.course, f"what is {action.term}"):
        text = render_definitions(terms, get_current_attempt(context), action.term)
        send_with_resume_keyboard(context, text)
    else:
        preamble = Notice.UNKNOWN_TERM if action.term else ""
        context.responses.send(build_term_list(context).with_preamble(preamble))


def build_term_list(context: TurnContext, page_index: int = 0) -> Message:
    message = render_term_list(context.course, page_index)
    return message.with_keyboard([*message.keyboard, *build_resume_keyboard(context)])
