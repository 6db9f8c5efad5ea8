"""The handlers of the actions on a class's people and settings, and of text after their prompts."""

from collections.abc import Callable
from functools import partial

from dialogs.actions import class_admin as actions
from dialogs.actions.base import Action, decode_action
from dialogs.actions.registry import PRIVATE_ACTION_TYPES
from dialogs.actions.start import ShowTeacherInvitation
from dialogs.classes import broadcasts, co_teachers, learners, settings, student_ids
from dialogs.classes.commands import CONFIRMATION_VERB
from dialogs.classes.lookup import find_classes
from dialogs.context import TurnContext
from dialogs.parsing.intents import parse_yes_or_no
from dialogs.routing.handlers import HandlerTable

HANDLERS: HandlerTable = frozendict(
    {
        actions.ManageClass: settings.show_settings,
        actions.ReplaceLink: settings.request_link_replacement,
        actions.ConfirmLinkReplacement: settings.replace_link,
        actions.ShowRoster: learners.show_roster,
        actions.RemoveLearner: learners.request_removal,
        actions.ConfirmLearnerRemoval: learners.remove_learner,
        actions.ReadmitLearner: learners.readmit_learner,
        actions.ManageTeachers: co_teachers.manage_teachers,
        ShowTeacherInvitation: co_teachers.show_invitation,
        actions.AcceptTeaching: co_teachers.accept_invitation,
        actions.ConfirmTeacherRemoval: co_teachers.remove_teacher,
        actions.RequestStudentIds: student_ids.request_student_ids,
        actions.SetStudentId: student_ids.set_student_id,
        actions.ComposeMessage: broadcasts.compose_message,
        actions.PreviewMessage: broadcasts.preview_message,
        actions.ConfirmMessage: broadcasts.send_message,
        actions.DiscardMessage: broadcasts.discard_message,
    }
)


def _resolve_command(
    action_type: type[actions.ClassCommand], context: TurnContext, argument: str, text: str
) -> Action | None:
    """`argument` is a class's code if the class is chosen, and otherwise the command's argument."""
    taught = context.store.list_taught_classes(context.user_id)
    classroom = next((each for each in taught if each.code == argument), None)
    if not classroom:
        matches = find_classes(taught, text)
        return action_type.for_class(matches[0].code, argument) if len(matches) == 1 else None
    if action_type is actions.RemoveLearner and not learners.find_entries(
        learners.list_entries(context, classroom), text
    ):
        return None
    return action_type.for_class(classroom.code, text)


def _resolve_confirmation(_: TurnContext, encoded_action: str, text: str) -> Action | None:
    if (is_yes := parse_yes_or_no(text)) is None:
        return None
    action = decode_action(encoded_action, PRIVATE_ACTION_TYPES)
    if is_yes or not isinstance(action, actions.ClassCommand):
        return action
    if isinstance(action, actions.PreviewMessage):
        return actions.DiscardMessage()
    return actions.ManageClass(action.text.partition(" ")[0])


RESOLVERS: frozendict[str, Callable[[TurnContext, str, str], Action | None]] = frozendict(
    {
        **{each.verb: partial(_resolve_command, each) for each in actions.CLASS_COMMAND_TYPES},
        actions.SetStudentId.verb: student_ids.resolve_id_prompt,
        CONFIRMATION_VERB: _resolve_confirmation,
    }
)
