"""Telling a new class's name from other text, directly after /class."""

import re

from content.item import QuestionKind
from content.quantity_types import QuantityType
from dialogs.classes.lookup import MAX_CLASS_NAME_LENGTH
from dialogs.context import TurnContext
from dialogs.interaction.prompts import is_answer
from dialogs.interpretation import find_interruption
from dialogs.parsing.intent_types import Intent
from dialogs.parsing.intents import is_small_talk
from dialogs.parsing.numbers import parse_numbers
from dialogs.parsing.types import ParseFailure

# A probability, a number with a unit, a calculation, a question or a second line.
_NOT_IN_NAME = re.compile(r"(?<![\w.])0?[.,]\d|(?<!\d)\d{1,2} ?/ ?\d|^-?[\d.,]+ [a-z]|[%=?\n]")
# "Stats 101", "Year 12" and "Class B" are names, though each ends in a possible answer.
_NUMBERED_NAME = re.compile(
    r"(?i)(?:class|year|grade|group|section|period|form|room|set|block|cohort|team|course|lab"
    r"|seminar|tutorial|stat\w*|math\w*|bayes\w*|spring|summer|autumn|fall|winter) \w+"
)
# "Monday group" and "Exam practice" resemble these.
_NAME_LIKE_INTENTS = (Intent.SOCIAL, Intent.COMMAND, Intent.PAUSE)
_WORD = re.compile(r"[^\W\d_]")


def is_new_class_name(context: TurnContext, text: str) -> bool:
    """Return whether `text` could be a name, and is neither an answer nor a remark."""
    if len(text) > MAX_CLASS_NAME_LENGTH or _NOT_IN_NAME.search(text) or not _WORD.search(text):
        return False
    topic = find_interruption(context.course, text)
    if is_small_talk(text) or (topic and topic.intent not in _NAME_LIKE_INTENTS):
        return False
    if _NUMBERED_NAME.fullmatch(text):
        return True
    if not isinstance(parse_numbers(text, QuantityType.REAL), ParseFailure):
        return False
    view = context.get_open_question()
    if view and view.item.question_type is QuestionKind.FREE_TEXT and not view.attempt.part_index:
        return not text.endswith(".")  # any few words would be accepted as an explanation
    return not is_answer(context, text)
