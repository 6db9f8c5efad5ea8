"""Routing in a private chat, which is in one of four states:

    idle       no attempt is open: before the first, or after one is solved or skipped
    asking     a card or an exercise is open, at one of its parts or at one guided step
    exam       an exam is open on top of either, and `routing.exams` decides what is allowed
    subdialog  /solve, /remind, /timezone, an edit or a group's round is open on top of any

Typed text that names no action goes to the first of these that takes it: the command that has just
prompted for an argument, the subdialog, and the open question. A question or a remark goes to
`private.conversation` instead. Any action may come in any state, and its `subdialog_policy` says
whether the subdialog stays open.
"""

from dialogs.actions import account, classes, exams, groups, learning, start, uploads
from dialogs.actions import assignments as assignment_actions
from dialogs.actions import conversation as conversation_actions
from dialogs.actions import solver as solver_actions
from dialogs.actions.base import Action, SubdialogPolicy, decode_callback_data
from dialogs.actions.menus import ShowPage
from dialogs.actions.registry import PRIVATE_ACTION_TYPES
from dialogs.classes import (
    assign_command,
    assignment_options,
    assignments,
    due_work,
    extensions,
    management,
    membership,
    upload_intake,
    upload_management,
)
from dialogs.commands import PRIVATE_COMMANDS_BY_NAME, PRIVATE_MENU
from dialogs.context import TurnContext
from dialogs.events import (
    AttachmentMessage,
    BotBlocked,
    ButtonPress,
    CommandMessage,
    MessageEdited,
    TextMessage,
    TimerFired,
    UploadChecked,
)
from dialogs.glossary import find_requested_term
from dialogs.groups import catch_up, open_cards, private_answers, private_sets, solution_views
from dialogs.interaction.interruptions import close_round_dialog, send_with_resume_keyboard
from dialogs.interaction.prompts import is_answer
from dialogs.interaction.time_zones import list_time_zones
from dialogs.interpretation import find_interruption, interpret_message
from dialogs.messages import Message
from dialogs.parsing.choices import find_fuzzy_match
from dialogs.parsing.intent_types import Intent, Topic
from dialogs.parsing.intents import is_question, match_navigation_button, parse_typed_action
from dialogs.private import (
    answers,
    calculator,
    conversation,
    data_lab,
    explanations,
    feedback,
    formulas,
    hints,
    mistakes,
    navigation,
    practice,
    privacy,
    progress,
    reminders,
    replies,
    solutions,
    tutoring,
)
from dialogs.private.exams import assigned as assigned_exams
from dialogs.private.exams import navigation as exam_navigation
from dialogs.private.exams import results as exam_results
from dialogs.private.solver import dialog as solver
from dialogs.private.solver import results as solver_results
from dialogs.routing import class_admin, journal, menus, own_problems, prompts, time_zones
from dialogs.routing import exams as exam_routing
from dialogs.routing.handlers import HandlerTable
from dialogs.routing.typed_ids import resolve_typed_id
from dialogs.state import (
    ExplanationEditDialog,
    PrivateRoundDialog,
    Prompt,
    ReminderDialog,
    SolverDialog,
    TimeZoneDialog,
)
from dialogs.views import help as help_views
from dialogs.views.notices import Notice


def _show_help(context: TurnContext, _: learning.ShowHelp) -> None:
    text = help_views.HELP_ON_TELEGRAM if context.is_on_telegram else help_views.HELP_IN_TERMINAL
    context.responses.send(Message(text))


def _start_course(context: TurnContext, action: start.Start) -> None:
    due_work.show_due_work(context)
    navigation.start_course(context, action)


def _choose_topic(context: TurnContext, action: conversation_actions.ChooseTopic) -> None:
    if requested_action := conversation.choose_topic(context, action):
        _dispatch_action(context, requested_action)


_LOCAL_HANDLERS: HandlerTable = frozendict(
    {
        start.Start: _start_course,
        start.AnswerRoundPrivately: private_answers.start_answering,
        start.ShowSet: private_sets.show_set,
        groups.ConfirmRoundSolution: solution_views.show_solution,
        groups.ShowRoundSolution: solution_views.show_solution,
        groups.ShowOpenCards: open_cards.list_open_cards,
        groups.ShowCatchUp: catch_up.show_catch_up,
        start.ShowInvitation: membership.show_invitation,
        learning.ShowHelp: _show_help,
        learning.Continue: navigation.continue_course,
        learning.Skip: navigation.skip_item,
        learning.ListLessons: navigation.list_lessons,
        learning.OpenLesson: navigation.open_lesson,
        learning.ShowContents: navigation.show_contents,
        learning.RereadCards: navigation.reread_cards,
        learning.OpenExercise: navigation.open_exercise,
        learning.OpenVariant: navigation.open_variant,
        learning.PressOption: answers.handle_option_press,
        learning.EditExplanation: explanations.start_editing,
        learning.ShowHint: hints.show_hint,
        learning.StartGuidedSteps: hints.start_guided_steps,
        learning.CompleteStep: hints.complete_step,
        learning.ConfirmMisconception: hints.confirm_misconception,
        learning.ExplainTerm: prompts.explain_term,
        learning.ShowSolution: solutions.show_solution,
        learning.Calculate: calculator.handle_calculate,
        learning.OpenDataLab: data_lab.open_data_lab,
        learning.SendDataset: data_lab.send_dataset,
        learning.OpenSolver: solver.open_solver,
        learning.ConfirmSolver: solver_results.confirm_solver,
        learning.Practice: prompts.handle_practice,
        learning.Review: practice.handle_review,
        learning.ShowProgress: progress.show_progress,
        learning.ShowMastery: progress.show_mastery,
        learning.ShowFormulas: formulas.show_formula_sheet,
        learning.ShowMistakes: mistakes.show_mistakes,
        learning.PracticeMistake: mistakes.practice_mistake,
        exams.OfferExam: assigned_exams.offer_exam,
        exams.StartExam: exam_navigation.start_exam,
        exams.OpenExamQuestion: exam_routing.reject_outside_exam,
        exams.ListExamAnswers: exam_routing.reject_outside_exam,
        exams.FinishExam: exam_routing.reject_outside_exam,
        exams.ShowExamResult: exam_results.show_result,
        exams.ConfirmExamSolution: exam_results.show_solution,
        exams.ShowExamSolution: exam_results.show_solution,
        ShowPage: menus.show_page,
        conversation_actions.ShowExample: tutoring.show_example,
        conversation_actions.ChooseTopic: _choose_topic,
        conversation_actions.ChangeDifficulty: practice.change_difficulty,
        solver_actions.PickSolverNumber: solver.pick_number,
        solver_actions.PickSolverOption: solver.pick_option,
        solver_actions.UndoSolverReply: solver.undo_reply,
        solver_actions.ShowMoreModels: solver.show_more_models,
        solver_actions.ChangeProblemQuestion: solver.change_question,
        solver_actions.TryProblem: solver_results.handle_problem_action,
        solver_actions.ShowProblemResult: solver_results.handle_problem_action,
        account.SetReminder: reminders.set_reminder,
        account.SetTimeZone: time_zones.set_time_zone,
        account.ChooseTimeZone: time_zones.choose_time_zone,
        account.SendFeedback: feedback.send_feedback,
        account.ShowPrivacy: privacy.show_privacy,
        account.ExportUserData: privacy.export_user_data,
        account.RequestDeletion: privacy.request_deletion,
        account.ConfirmDeletion: privacy.confirm_deletion,
        account.CancelDeletion: privacy.cancel_deletion,
        uploads.ManageUploads: upload_management.manage_uploads,
        uploads.ConfirmUploadDeletion: upload_management.confirm_deletion,
        classes.ShowClasses: management.show_classes,
        classes.RenameClass: management.rename_class,
        classes.CloseClass: management.close_class,
        classes.SendReport: management.send_report,
        classes.SendGradebook: management.send_gradebook,
        classes.JoinClass: membership.join_class,
        classes.LeaveClass: membership.leave_class,
        classes.AssignLesson: assign_command.assign_lesson,
        assignment_actions.SetAssignmentOption: assignment_options.set_option,
        assignment_actions.ExtendDeadline: extensions.extend_deadline,
        assignment_actions.ChooseExtension: extensions.choose_extension,
        assignment_actions.OpenAssignedExam: assigned_exams.open_assigned_exam,
        classes.CreateAssignment: assignments.create_assignment,
        classes.DeleteAssignment: assignments.delete_assignment,
    }
)
HANDLERS: HandlerTable = frozendict({**_LOCAL_HANDLERS, **class_admin.HANDLERS})

# While a round is being answered, these are about the round. The first two are allowed, and
# in a set so is Skip.
_ROUND_ACTIONS = (
    learning.PressOption,
    learning.ShowHint,
    learning.StartGuidedSteps,
    learning.ShowSolution,
    learning.OpenSolver,
    learning.Skip,
    learning.ShowFormulas,
    conversation_actions.ShowExample,
)
_MAX_INTERRUPTION_LENGTH = 40  # of a message that is not taken as a new written explanation
# A first message with one of these starts the course.
_OPENING_INTENTS = (Intent.SOCIAL, Intent.UNKNOWN, Intent.ANSWER, Intent.STEP, Intent.HINT)


def route_private_event(context: TurnContext) -> None:
    previous_state = context.state
    _route_event(context)
    subdialog = context.state.subdialog
    if isinstance(subdialog, PrivateRoundDialog):  # so that /solve knows it after the dialog
        context.chat.update(private_round_code=subdialog.round_code)
    replies.track_messages(context, previous_state)
    journal.record_turn(context, previous_state)


def _route_event(context: TurnContext) -> None:
    event = context.event
    if context.state.unanswered_reminder_count and not isinstance(event, TimerFired):
        context.chat.update(unanswered_reminder_count=0)
    match event:
        case TextMessage():
            _route_text(context, event.text.strip(), event.reply_to_message_id)
        case ButtonPress():
            token = context.state.keyboard_token
            if action := decode_callback_data(event.data, token, PRIVATE_ACTION_TYPES):
                _dispatch_action(context, action)
            else:
                context.responses.answer_callback(Notice.STALE_BUTTON)
        case CommandMessage():
            _route_command(context, event)
        case AttachmentMessage():
            upload_intake.handle_attachment(context, event)
        case UploadChecked():
            upload_intake.handle_checked_upload(context, event)
        case MessageEdited() if exam := context.state.exam:
            exam_routing.route_edit(context, exam, event)
        case MessageEdited():
            send_with_resume_keyboard(context, Notice.EDIT_IGNORED)
        case BotBlocked():
            reminders.disable_reminder(context)
        case TimerFired() if event.key.startswith(due_work.DUE_TIMER_PREFIX):
            due_work.send_reminder(context, event.key)
        case TimerFired():
            reminders.handle_reminder_timer(context)


def _route_command(context: TurnContext, event: CommandMessage) -> None:
    if not (spec := PRIVATE_COMMANDS_BY_NAME.get(event.name)):
        names = [name for name, _ in PRIVATE_MENU]
        index = find_fuzzy_match(event.name, names)
        text = help_views.render_unknown_command(None if index is None else names[index])
        send_with_resume_keyboard(context, text)
    elif spec.requires_telegram and not context.is_on_telegram:
        context.responses.send_notice(Notice.TELEGRAM_ONLY)
    elif action := resolve_typed_id(context, spec.build_action(event.argument)):
        _dispatch_action(context, action)


def _dispatch_action(context: TurnContext, action: Action) -> None:
    context.action = action
    _take_prompt(context)
    conversation.end_discussion(context)
    if own_problems.try_resume_dialog(context, action):
        return
    subdialog, policy = context.state.subdialog, action.subdialog_policy
    if isinstance(subdialog, PrivateRoundDialog):
        if isinstance(action, _ROUND_ACTIONS) and _dispatch_to_round(context, subdialog, action):
            return
        if isinstance(action, _ROUND_ACTIONS) or policy is SubdialogPolicy.CLOSE:
            close_round_dialog(context)
    elif subdialog and policy is not SubdialogPolicy.KEEP:
        context.chat.update(subdialog=None)
    exam, handler = context.state.exam, HANDLERS.get(type(action))
    if handler is None:
        context.responses.send_notice(Notice.GROUP_ONLY)
    elif exam and type(action) in exam_routing.EXAM_HANDLERS:
        exam_routing.dispatch_action(context, exam, action)
    elif exam and not exam_routing.is_unrelated(action):
        exam_navigation.refuse_help(context)
    elif not own_problems.try_dispatch(context, action):
        handler(context, action)


def _dispatch_to_round(context: TurnContext, dialog: PrivateRoundDialog, action: Action) -> bool:
    """Apply `action` to the round. Return False if it has closed and the lesson should get it."""
    match private_answers.find_dialog_round(context, dialog), action:
        case None, learning.PressOption():  # the round's option must not answer the lesson
            private_answers.report_closed_round(context)
        case None, _:
            return False
        case found, learning.PressOption() if found:
            private_answers.handle_option_press(context, dialog, found, action)
        case found, learning.ShowHint() if found:
            private_answers.show_hint(context, found)
        case found, learning.Skip() if found and found.round.set_code:
            private_sets.ask_next_question(context, found.round)
        case _:
            private_answers.reject_during_round(context)
    return True


def _take_prompt(context: TurnContext) -> Prompt | None:
    """Remove the chat's prompt, and return it."""
    if prompt := context.state.prompt:
        context.chat.update(prompt=None)
    return prompt


def _route_text(context: TurnContext, text: str, reply_to_message_id: int) -> None:
    action = parse_typed_action(text, context.state.offered_buttons)
    # On a later page of the lesson menu, a lesson's number is not its button's position.
    if (prompt := _take_prompt(context)) and (not action or text.isdecimal()):
        action = prompts.resolve_prompt(context, prompt, text) or action
    if action:
        _dispatch_action(context, action)
        return
    if context.state.subdialog and _is_answer_past_subdialog(context, text, reply_to_message_id):
        context.chat.update(subdialog=None)
    if reply_to_message_id and replies.decline_misdirected_reply(
        context, text, reply_to_message_id
    ):
        return
    if (exam := context.state.exam) and not context.state.subdialog:
        action = exam_routing.route_text(context, exam, text, reply_to_message_id)
    elif not context.state.subdialog:
        action = _route_text_without_subdialog(context, text)
    elif topic := _find_subdialog_interruption(context, text):
        action = conversation.handle_topic(context, topic, text)
    else:
        _route_text_to_subdialog(context, text)
    if action:
        _dispatch_action(context, action)


def _find_subdialog_interruption(context: TurnContext, text: str) -> Topic | None:
    """Return the topic of `text` if it is a question or a remark, and not the subdialog's input."""
    match context.state.subdialog:
        case PrivateRoundDialog() as dialog:
            if view := context.resolve_attempt(dialog.attempt):
                meaning = interpret_message(context.course, view, text)
                return None if meaning.is_for_question or meaning.alternatives else meaning.topic
        case SolverDialog() as dialog if solver.is_worded_reply(dialog, text):
            return None
        case SolverDialog() if is_question(text):
            return Topic.DEFINE if find_requested_term(context.course, text) else Topic.METHOD
        case ReminderDialog() as dialog if reminders.is_dialog_input(context, dialog, text):
            return None
        case TimeZoneDialog() if list_time_zones(context, text):
            return None
        case ExplanationEditDialog() if len(text) > _MAX_INTERRUPTION_LENGTH:
            return None
    return find_interruption(context.course, text)


def _route_text_to_subdialog(context: TurnContext, text: str) -> None:
    match context.state.subdialog:
        case PrivateRoundDialog() as dialog:
            if found := private_answers.find_dialog_round(context, dialog):
                private_answers.handle_text(context, dialog, found, text)
            else:
                close_round_dialog(context)
                answers.handle_late_round_answer(context, text)
        case SolverDialog() as dialog:
            solver.handle_text(context, dialog, text)
        case ReminderDialog() as dialog:
            reminders.handle_text(context, dialog, text)
        case TimeZoneDialog() as dialog:
            time_zones.handle_text(context, dialog, text)
        case ExplanationEditDialog():
            explanations.handle_text(context, text)


def _is_answer_past_subdialog(context: TurnContext, text: str, reply_to_message_id: int) -> bool:
    """Return whether `text` is meant for the lesson, although a subdialog is open."""
    match context.state.subdialog:
        case SolverDialog(awaits_confirmation=True) as dialog:
            return own_problems.is_warning_declined(context, dialog, text, reply_to_message_id)
        case SolverDialog() as dialog:
            is_dialog_input = solver.is_dialog_input(dialog, text)
        case ReminderDialog() as dialog:
            is_dialog_input = reminders.is_dialog_input(context, dialog, text)
        case TimeZoneDialog():
            is_dialog_input = bool(list_time_zones(context, text))
        case _:
            return False
    is_reply = replies.is_reply_to_open_question(context, reply_to_message_id)
    return (is_reply or not is_dialog_input) and is_answer(context, text)


def _route_text_without_subdialog(context: TurnContext, text: str) -> Action | None:
    """Respond to `text`, or return the action that it asks for."""
    if context.state.exam_review and (
        solution := exam_results.find_requested_solution(context, text)
    ):
        return solution
    attempt, view = context.state.attempt, context.get_open_question()
    if view and answers.try_calculate(context, view, text):
        return None
    if not view:
        if attempt and not attempt.is_closed and not context.get_latest_attempt():
            navigation.recover_from_lesson_change(context)
            return None
        asks_for_term = find_requested_term(context.course, text)
        if not asks_for_term and (
            action := match_navigation_button(text, context.state.offered_buttons)
        ):
            return action
    meaning = interpret_message(context.course, context.get_open_question(), text)
    if not attempt and (meaning.alternatives or meaning.topic.intent in _OPENING_INTENTS):
        return start.Start()
    return conversation.handle_message(context, text, meaning)
