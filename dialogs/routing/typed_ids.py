"""Resolving the id after a command, which several lessons or exercises may have.

Handlers take a stored id first, as buttons carry it. A person types the author's id instead.
"""

import re
from collections.abc import Sequence

from content.item import Item
from content.lesson import Lesson
from dialogs.actions import assignments, classes, exams, groups, learning
from dialogs.actions.base import Action, decode_action
from dialogs.actions.registry import PRIVATE_ACTION_TYPES
from dialogs.context import TurnContext
from dialogs.courses import list_user_classes
from dialogs.groups.notices import send_throttled_notice
from dialogs.lookup import find_by_number, list_by_local_id
from dialogs.state import Prompt
from dialogs.views.typed_ids import render_group_id_choice, render_id_choice

ID_CHOICE_VERB = "which"  # of the `Prompt` that follows the question

_LESSON_ACTIONS = (learning.OpenLesson, learning.ShowFormulas, exams.OfferExam)
_EXERCISE_ACTIONS = (learning.OpenExercise, groups.StartRound)
# Their text starts with a lesson, after any `_EXAM_PREFIX`, and may go on with a date.
_SENTENCE_ACTIONS = (classes.AssignLesson, assignments.ExtendDeadline, groups.StartSet)
_EXAM_PREFIX = re.compile(r"(?i)(?:exam (?:before|after) )?")


def resolve_typed_id(context: TurnContext, action: Action) -> Action | None:
    """Return the command `action` with a stored id. If it is ambiguous, ask and return None."""
    course = context.course
    if not course.has_scoped_ids:
        return action
    matches: Sequence[Item | Lesson] = ()
    if isinstance(action, _SENTENCE_ACTIONS):
        return action.from_argument(_resolve_leading_lesson(context, action.text))
    if isinstance(action, _LESSON_ACTIONS):
        matches = list_by_local_id(action.encode_argument(), course.lessons.values())
    elif isinstance(action, _EXERCISE_ACTIONS):
        exercises = (item for item in course.items.values() if not item.card)
        matches = list_by_local_id(action.encode_argument(), exercises)
    if len(matches) <= 1:
        return action.from_argument(matches[0].id) if matches else action
    if context.chat_key.is_group:
        send_throttled_notice(context, render_group_id_choice(matches, action.verb))
        return None
    classrooms = list_user_classes(context.store, context.user_id)
    class_names = {
        each: classroom.name for classroom in classrooms for each in classroom.teacher_ids
    }
    context.responses.send(
        render_id_choice(matches, type(action), class_names), mentioned_user_ids=tuple(class_names)
    )
    context.chat.update(prompt=Prompt(ID_CHOICE_VERB))
    return None


def resolve_id_choice(context: TurnContext, _: str, text: str) -> Action | None:
    """Return the action of the choice numbered `text`, so that the open question never gets it."""
    encoded = find_by_number(text, (each for _, each in context.state.offered_buttons))
    return decode_action(encoded, PRIVATE_ACTION_TYPES) if encoded else None


def _resolve_leading_lesson(context: TurnContext, text: str) -> str:
    """Prefer the sender's own lesson, and then a co-teacher's, to a built-in one with its id."""
    argument, lessons = _EXAM_PREFIX.sub("", text, count=1), context.course.lessons.values()
    titles = tuple(each.title.casefold() for each in lessons if " " in each.title)
    if argument.casefold().startswith(titles):
        return text
    name, _, rest = argument.partition(" ")
    matches = list_by_local_id(name.strip(",:"), lessons)
    taught = context.store.list_taught_classes(context.user_id)
    owner_ids = [context.user_id, *(each for classroom in taught for each in classroom.teacher_ids)]
    if context.chat_key.is_group:
        owner_ids += (each.owner_id for each in matches)
    preferred = (each for owner_id in owner_ids for each in matches if each.owner_id == owner_id)
    lesson = next(preferred, None)
    return f"{text.removesuffix(argument)}{lesson.id} {rest}".strip() if lesson else text
