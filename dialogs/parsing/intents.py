"""Typed text that names a button, a command or a term exactly, and so needs no classifier."""

import re
from collections.abc import Sequence

from dialogs.actions.base import Action, decode_action
from dialogs.actions.learning import (
    Calculate,
    ConfirmMisconception,
    Continue,
    ListLessons,
    OpenExercise,
    OpenLesson,
    Practice,
)
from dialogs.actions.registry import PRIVATE_ACTION_TYPES
from dialogs.commands import COMMANDS_BY_KEYWORD
from dialogs.messages import DEFAULT_ACTION_LABEL, OPTION_LETTERS
from dialogs.parsing.choices import parse_choice
from dialogs.parsing.english.question_words import QUESTION_OPENING

type OfferedButtons = Sequence[tuple[str, str]]  # as in `ChatState.offered_buttons`

_MAX_REQUEST_LENGTH = 80
_MAX_QUESTION_LENGTH = 120
_MAX_POSITION_LENGTH = len("option a")
_MIN_LABEL_LETTERS = 4

_CALCULATION_REQUEST = re.compile(r"calc(?:ulate)?\b:?(.*\d.*)", re.IGNORECASE | re.DOTALL)
_AFFIRMATIVES = frozenset({"yes", "y", "yep", "yeah", "yes please", "ok", "okay", "sure"})
_NEGATIVES = frozenset({"no", "n", "nope", "nah", "no thanks"})
_SMALL_TALK = re.compile(
    r"(?:(?:ok|okay|thanks?|thank you|thx|ty|cheers|great|good|cool|nice|got it|i see|done|oops"
    r"|sorry|never ?mind|back|hi|hello|hey|bye|hm+)\b\W*){1,4}"
)

_DEFINITION_REQUEST = re.compile(
    r"(?:(?:sorry|wait|um+|but|so|and|ok|please|pls|can you|could you|remind me|tell me)\W+)*"
    r"(?:(?:what|wat|wht|whats|what['’]s|wats)(?: (?:is|are|does|do|was))?"
    r"(?: you mean by| meant by)?"
    r"|define|explain|meaning of|definition of|i don['’]?t (?:know|get|understand)(?: what)?)"
    r" (?:(?:a|an|the|is|are) )*(.+?)"
    r"(?: (?:mean|means|is|are|here|again|exactly|please|in this \w+))*[\s?.!]*"
)

# The verbs of buttons that are shown with a numbered or lettered list.
_LISTED_VERBS = (OpenLesson.verb, OpenExercise.verb, ConfirmMisconception.verb)
_NAVIGATION_VERBS = (ListLessons.verb, OpenLesson.verb, OpenExercise.verb, Practice.verb)


def parse_typed_action(text: str, offered_buttons: OfferedButtons) -> Action | None:
    """Return the action that `text` names exactly, whatever question is open."""
    if len(text) <= _MAX_REQUEST_LENGTH:
        label = _normalize_label(text)
        if label in _AFFIRMATIVES:
            label = DEFAULT_ACTION_LABEL
        for offered_label, encoded in offered_buttons:
            if label == _normalize_label(offered_label):
                return decode_action(encoded, PRIVATE_ACTION_TYPES)
        if spec := COMMANDS_BY_KEYWORD.get(label.rstrip("?")):
            return spec.build_action()
        if action := _match_list_position(label, offered_buttons):
            return action
    match = _CALCULATION_REQUEST.fullmatch(text)
    return Calculate(match[1].strip()) if match else None


def match_navigation_button(text: str, offered_buttons: OfferedButtons) -> Action | None:
    """Return the navigation action that `text` roughly names. Consent is never matched roughly."""
    start = text[:_MAX_REQUEST_LENGTH]
    if _normalize_label(start) in {*_AFFIRMATIVES, "go"}:
        return Continue()
    buttons = [button for button in offered_buttons if _get_verb(button[1]) in _NAVIGATION_VERBS]
    if not buttons or sum(map(str.isalpha, start)) < _MIN_LABEL_LETTERS:
        return None
    index = parse_choice(text, [label for label, _ in buttons])
    return None if index is None else decode_action(buttons[index][1], PRIVATE_ACTION_TYPES)


def parse_definition_request(text: str) -> str | None:
    """Return the phrase whose meaning `text` asks for."""
    if len(text) > _MAX_QUESTION_LENGTH:
        return None
    match = _DEFINITION_REQUEST.fullmatch(text.casefold())
    return match[1] if match else None


def parse_yes_or_no(text: str) -> bool | None:
    label = _normalize_label(text)
    return label in _AFFIRMATIVES if label in _AFFIRMATIVES | _NEGATIVES else None


def is_small_talk(text: str) -> bool:
    return parse_yes_or_no(text) is not None or bool(_SMALL_TALK.fullmatch(text.casefold()))


def is_question(text: str) -> bool:
    """Return whether `text` opens as a question does. "0.3?" and "maybe 0.3?" do not."""
    return bool(QUESTION_OPENING.match(text.casefold()))


def is_correction(text: str) -> bool:
    """Return whether `text` amends an earlier message, as "I meant 0.4" does."""
    return "meant" in text.lower()


def _normalize_label(label: str) -> str:
    return label.casefold().replace("−", "-").strip(" .![]●➜")


def _get_verb(encoded_action: str) -> str:
    return encoded_action.partition(":")[0]


def _match_list_position(label: str, offered_buttons: OfferedButtons) -> Action | None:
    """Return the entry that "2" or "b)" selects, directly after a list has been shown."""
    verb = _get_verb(offered_buttons[0][1]) if offered_buttons else ""
    if verb not in _LISTED_VERBS or len(label) > _MAX_POSITION_LENGTH:
        return None
    entries = [encoded for _, encoded in offered_buttons if encoded.startswith(f"{verb}:")]
    index = None
    if label in map(str, range(1, len(entries) + 1)):
        index = int(label) - 1
    elif verb == ConfirmMisconception.verb and not any(map(str.isdigit, label)):
        index = parse_choice(label, OPTION_LETTERS[: len(entries)])
    return None if index is None else decode_action(entries[index], PRIVATE_ACTION_TYPES)
