"""Splitting a `ClassCommand` into its class and its argument, and asking for confirmation."""

from collections.abc import Sequence
from functools import partial

from dialogs.actions.class_admin import ClassCommand
from dialogs.classes.lookup import MAX_CLASS_NAME_LENGTH, find_classes
from dialogs.classes.management import select_taught_class
from dialogs.context import TurnContext
from dialogs.interaction.interruptions import reject_action
from dialogs.messages import Message
from dialogs.state import Classroom, Prompt
from dialogs.views.class_notices import ClassNotice

CONFIRMATION_VERB = "confirm"  # of a `Prompt` whose argument is the encoded action that asked


def split_command(classes: Sequence[Classroom], text: str) -> tuple[str, str]:
    """Return the longest prefix of `text` that names one of `classes`, and the rest."""
    words = text.split()
    for count in range(min(len(words), MAX_CLASS_NAME_LENGTH), 0, -1):
        query = " ".join(words[:count])
        if find_classes(classes, query):
            return query, " ".join(words[count:])
    return "", " ".join(words)


def resolve_command(
    context: TurnContext, action: ClassCommand, keywords: Sequence[str] = ()
) -> tuple[Classroom, str] | None:
    """Return the taught class and the argument of `action`. Otherwise respond, and return None.

    A menu of classes keeps the argument only if it is in `keywords`, since a button is small.
    """
    taught = context.store.list_taught_classes(context.user_id)
    query, argument = split_command(
        () if action.text.casefold() in keywords else taught, action.text
    )
    keyword = argument.casefold() if argument.casefold() in keywords else ""
    build_action = partial(type(action).for_class, argument=keyword)
    classroom = select_taught_class(context, query, build_action)
    return (classroom, argument) if classroom else None


def resolve_class(context: TurnContext, action: ClassCommand) -> Classroom | None:
    """Do the same for a command that takes no argument."""
    return select_taught_class(context, action.text, type(action).for_class)


def resolve_button(context: TurnContext, action: ClassCommand) -> tuple[Classroom, str] | None:
    """Do the same for an action that only a button carries, which must have the class's code."""
    code, _, argument = action.text.partition(" ")
    classroom = context.store.get_classroom(code)
    if classroom and context.user_id in classroom.teacher_ids:
        return classroom, argument
    reject_action(context, ClassNotice.NOT_THAT_TEACHER)
    return None


def ask_for_confirmation(
    context: TurnContext, question: Message, action: ClassCommand, *mentioned_user_ids: int
) -> None:
    """Send `question`. Only its button confirms, so a typed "yes" repeats `action`."""
    context.responses.send(question, mentioned_user_ids=mentioned_user_ids)
    context.chat.update(prompt=Prompt(CONFIRMATION_VERB, action.encode()))
