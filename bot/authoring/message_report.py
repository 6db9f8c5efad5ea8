"""What `read --exercise` prints: how a message is understood at an exercise's first question."""

from content.course import Course
from content.item import Item
from dialogs.actions.base import Action
from dialogs.attempts import AttemptView
from dialogs.commands import PRIVATE_COMMANDS_BY_NAME
from dialogs.interpretation import Interpretation, interpret_message
from dialogs.parsing.intent_types import Intent, Topic
from dialogs.parsing.intents import parse_typed_action
from dialogs.private.conversation import ACTIONS_BY_TOPIC
from dialogs.questions.option_order import create_shuffle_seed
from dialogs.state import Attempt

EMPTY_REPORT: dict[str, object] = {
    "intent": None,
    "alternatives": (),
    "verdict": None,
    "misconceptions": (),
    "error_line": None,
}
_TOPICS_BY_VERB = {action.verb: topic for topic, action in ACTIONS_BY_TOPIC.items()} | {
    "explain": Topic.DEFINE
}


def describe_message(course: Course, item: Item, text: str) -> dict[str, object]:
    attempt = Attempt(item.id, item.fingerprint, item.default_inputs, create_shuffle_seed(0))
    view = AttemptView(item, attempt)
    if action := _parse_action(text):
        interpretation = Interpretation(_TOPICS_BY_VERB.get(action.verb, Topic.COMMAND_HELP))
    else:
        interpretation = interpret_message(course, view if view.has_question else None, text)
    intent = interpretation.topic.intent
    result = interpretation.result if interpretation.is_for_question else None
    return {
        "intent": intent,
        "alternatives": [topic.intent for topic in interpretation.alternatives],
        "verdict": result.verdict if result and intent is Intent.ANSWER else None,
        "misconceptions": result.misconceptions if result else (),
        "error_line": result.error_line if result else None,
    }


def _parse_action(text: str) -> Action | None:
    name = text.partition(" ")[0].lower()
    if name.startswith("/") and (spec := PRIVATE_COMMANDS_BY_NAME.get(name[1:])):
        return spec.build_action()
    return parse_typed_action(text, ())
