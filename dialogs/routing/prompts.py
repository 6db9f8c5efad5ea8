"""Text typed directly after a command's list or question.

It goes to that command if it names something that the command offers. Otherwise the resolver
returns None, and the text goes on to the open question.
"""

import re
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from content.skills import SKILLS
from dialogs.actions import account, classes, exams, learning, start, uploads
from dialogs.actions.assignments import ChooseExtension
from dialogs.actions.base import Action
from dialogs.classes.assign_command import resolve_assign_prompt
from dialogs.classes.extensions import resolve_extension_prompt
from dialogs.classes.lookup import find_classes
from dialogs.classes.naming import is_new_class_name
from dialogs.context import TurnContext
from dialogs.glossary import find_term
from dialogs.interaction.prompts import expect_argument, is_answer
from dialogs.interaction.time_zones import list_time_zones
from dialogs.lookup import (
    find_by_name,
    find_by_number,
    find_closest_id,
    find_lesson,
    list_by_local_id,
)
from dialogs.parsing.intents import match_navigation_button, parse_yes_or_no
from dialogs.private import hints, practice
from dialogs.routing import class_admin
from dialogs.routing.typed_ids import ID_CHOICE_VERB, resolve_id_choice
from dialogs.state import Prompt
from dialogs.views.notices import Notice

# Takes `Prompt.argument` and the text.
type Resolver = Callable[[TurnContext, str, str], Action | None]

# "lesson 2", "#2", "2)" and "exercise supplier"
_LIST_ENTRY = re.compile(r"(?is)(?:(?:lesson|exercise|number) |#)?(?P<name>.*?)\)?")


def resolve_prompt(context: TurnContext, prompt: Prompt, text: str) -> Action | None:
    resolver = _RESOLVERS.get(prompt.verb)
    return resolver(context, prompt.argument, text) if resolver and text else None


def explain_term(context: TurnContext, action: learning.ExplainTerm) -> None:
    hints.explain_term(context, action)
    if not find_term(context.course, action.term):
        expect_argument(context, learning.ExplainTerm)


def handle_practice(context: TurnContext, action: learning.Practice) -> None:
    practice.handle_practice(context, action)
    if Notice.CHOOSE_SKILL in context.responses.codes:
        expect_argument(context, learning.Practice)


def _build_lesson_resolver(build_action: Callable[[str], Action]) -> Resolver:
    def resolve_lesson(context: TurnContext, _: str, text: str) -> Action | None:
        lesson = find_lesson(context.course, _strip_list_words(text))
        return build_action(lesson.id) if lesson else _match_partial_label(context, text)

    return resolve_lesson


def _resolve_exercise(context: TurnContext, lesson_id: str, text: str) -> Action | None:
    course, name = context.course, _strip_list_words(text)
    listed = course.lessons[lesson_id].exercises if lesson_id in course.lessons else []
    items = {item_id: item for item_id, item in course.items.items() if not item.card}
    item = find_by_number(name, listed) or next(iter(list_by_local_id(name, listed)), None)
    if item := item or find_by_name(name, items):
        return learning.OpenExercise(item.id)
    if lesson := find_by_name(name, course.lessons):
        return learning.ShowContents(lesson.id)
    return _match_partial_label(context, text)


def _resolve_topic(context: TurnContext, _: str, text: str) -> Action | None:
    titles = {topic: SKILLS.get(topic, topic) for topic in context.course.practice_items_by_topic}
    topic = text.lower() if text.lower() in titles else find_closest_id(text, titles)
    return learning.Practice(topic) if topic else _match_partial_label(context, text)


def _resolve_term(context: TurnContext, _: str, text: str) -> Action | None:
    name = re.sub(r"(?i)^(?:a|an|the) ", "", text)
    return learning.ExplainTerm(name) if find_term(context.course, name) else None


def _resolve_time_zone(context: TurnContext, _: str, text: str) -> Action | None:
    is_zone = list_time_zones(context, text) and not is_answer(context, text)
    return account.SetTimeZone(text) if is_zone else None


def _resolve_class_list(context: TurnContext, offered_name: str, text: str) -> Action | None:
    store, user_id = context.store, context.user_id
    offer_class = partial(classes.ShowClasses, needs_confirmation=True)
    if offered_name:
        return _build_confirmation_resolver(offer_class)(context, offered_name, text)
    if find_classes(store.list_taught_classes(user_id), text):
        return classes.ShowClasses(text)
    if find_classes(store.list_joined_classes(user_id), text):
        return classes.ShowClasses()
    return offer_class(text) if is_new_class_name(context, text) else None


def _resolve_new_name(context: TurnContext, class_code: str, text: str) -> Action | None:
    return classes.RenameClass(class_code, text) if is_new_class_name(context, text) else None


def _resolve_report(context: TurnContext, _: str, text: str) -> Action | None:
    taught = context.store.list_taught_classes(context.user_id)
    return classes.SendReport(text) if find_classes(taught, text) else None


def _resolve_gradebook(context: TurnContext, argument: str, text: str) -> Action | None:
    matches = find_classes(context.store.list_taught_classes(context.user_id), text)
    return classes.SendGradebook(f"{text} {argument}".strip()) if matches else None


def _resolve_leave(context: TurnContext, _: str, text: str) -> Action | None:
    joined = context.store.list_joined_classes(context.user_id)
    return classes.LeaveClass(text) if find_classes(joined, text) else None


def _resolve_assigned_class(context: TurnContext, argument: str, text: str) -> Action | None:
    action = classes.AssignmentChange.from_argument(argument)
    if isinstance(action, classes.AssignmentChange) and action.query:  # it awaits confirmation
        return _build_confirmation_resolver(lambda _: action)(context, argument, text)
    matches = find_classes(context.store.list_taught_classes(context.user_id), text)
    return replace(action, query=matches[0].code) if matches else None


def _build_confirmation_resolver(build_action: Callable[[str], Action]) -> Resolver:
    """Return a resolver that keeps "yes" and "no" from the open question.

    Only a button confirms, so "yes" repeats the action that showed it.
    """

    def resolve_confirmation(_: TurnContext, argument: str, text: str) -> Action | None:
        if (is_yes := parse_yes_or_no(text)) is None:
            return None
        return build_action(argument) if is_yes else learning.Continue()

    return resolve_confirmation


def _match_partial_label(context: TurnContext, text: str) -> Action | None:
    if is_answer(context, text):
        return None
    return match_navigation_button(text, context.state.offered_buttons)


def _strip_list_words(text: str) -> str:
    match = _LIST_ENTRY.fullmatch(text)
    return match["name"] if match else text


_RESOLVERS: frozendict[str, Resolver] = frozendict(
    {
        learning.OpenLesson.verb: _build_lesson_resolver(learning.OpenLesson),
        learning.ShowFormulas.verb: _build_lesson_resolver(learning.ShowFormulas),
        exams.OfferExam.verb: _build_lesson_resolver(exams.OfferExam),
        ID_CHOICE_VERB: resolve_id_choice,
        learning.OpenExercise.verb: _resolve_exercise,
        learning.Practice.verb: _resolve_topic,
        learning.ExplainTerm.verb: _resolve_term,
        account.SetTimeZone.verb: _resolve_time_zone,
        **class_admin.RESOLVERS,
        classes.ShowClasses.verb: _resolve_class_list,
        classes.RenameClass.verb: _resolve_new_name,
        classes.SendReport.verb: _resolve_report,
        classes.SendGradebook.verb: _resolve_gradebook,
        classes.LeaveClass.verb: _resolve_leave,
        classes.AssignLesson.verb: resolve_assign_prompt,
        ChooseExtension.verb: resolve_extension_prompt,
        classes.AssignmentChange.verb: _resolve_assigned_class,
        classes.CloseClass.verb: _build_confirmation_resolver(classes.CloseClass),
        uploads.ConfirmUploadDeletion.verb: _build_confirmation_resolver(
            partial(uploads.ManageUploads, uploads.UploadOperation.DELETE)
        ),
        start.ShowInvitation.verb: _build_confirmation_resolver(start.Start.from_argument),
        account.RequestDeletion.verb: _build_confirmation_resolver(
            account.RequestDeletion.from_argument
        ),
    }
)
