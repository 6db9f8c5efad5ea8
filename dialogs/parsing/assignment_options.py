"""The words of /assign and /extend, other than a lesson's name and a date."""

import re

from dialogs.parsing.durations import parse_duration
from dialogs.state.classes import Assignment, AssignmentOptions, ExamPhase

_NUMBER_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_COUNT = rf"\d{{1,9}}|{'|'.join(_NUMBER_WORDS)}"
_ATTEMPTS = r"(?:attempts?|tries|try)"
_OWN_NUMBERS = re.compile(
    r"(?i)\b(?:(?P<off>(?:the )?same|no own)|(?:their )?own|different|individual|random) numbers\b"
)
_HOLD = re.compile(
    r"(?i)\b(?:(?P<off>(?:no|don'?t) hold|(?:show|release)(?= (?:the )?solution))|hold|hide"
    r"|no(?= solution))(?: (?:the )?solutions?)?(?: until the deadline)?\b"
)
_UNLIMITED = re.compile(rf"(?i)\b(?:unlimited {_ATTEMPTS}|no (?:attempt )?limit)\b")
# In "3 attempts 20 March", the second number is a day.
_ATTEMPT_COUNTS = (
    re.compile(rf"(?i)\b{_ATTEMPTS}(?: ?[=:] ?| (?=\w+ *(?:,|$)))(?P<count>{_COUNT})\b"),
    re.compile(rf"(?i)(?:\b(?:max|at most|up to) )?(?<![\w./:-])(?P<count>{_COUNT}) {_ATTEMPTS}\b"),
)
_OPTION_STEM = re.compile(r"(?i)\b(?:own|numb|attem|tries|limit|hold|hide|solu)")
_CONNECTIVES = re.compile(r"(?i)[,;]|\b(?:and|with|each|per exercise)\b")
_EXAM = re.compile(
    r"(?i)/?exam(?:[ .-](?:(?P<before>before|pre)|(?P<after>after|post)))?(?:[ ,:]+(?:on )?|$)"
)
_EXTENSION = re.compile(
    rf"(?i)(?:by |for |\+ ?)?(?P<count>{_COUNT}|an?) ?(?:more |extra )?(?P<unit>[a-z]+)"
)

INVALID_ATTEMPT_LIMIT = -1
MAX_ATTEMPT_LIMIT = 20


def extract_options(lesson_id: str, text: str) -> tuple[AssignmentOptions, str, str]:
    """Return the options in `text`, their words, and the rest of `text`."""
    words = []

    def take_match(pattern: re.Pattern[str]) -> re.Match[str] | None:
        nonlocal text
        if match := pattern.search(text):
            words.append(match[0])
            text = f"{text[: match.start()]},{text[match.end() :]}"
        return match

    own_numbers, hold = take_match(_OWN_NUMBERS), take_match(_HOLD)
    attempt_limit = 0 if take_match(_UNLIMITED) else None
    if match := next(filter(None, map(take_match, _ATTEMPT_COUNTS)), None):
        count = _parse_count(match["count"])
        attempt_limit = count if 0 < count <= MAX_ATTEMPT_LIMIT else INVALID_ATTEMPT_LIMIT
    options = AssignmentOptions(
        lesson_id,
        not own_numbers["off"] if own_numbers else None,
        attempt_limit,
        not hold["off"] if hold else None,
    )
    rest = " ".join(_CONNECTIVES.sub(" ", text).split()) if words else text
    if words and rest.casefold() == "off":  # "hold off" must not withdraw the assignment
        options = AssignmentOptions(
            lesson_id,
            False if own_numbers else None,
            None if attempt_limit is None else 0,
            False if hold else None,
        )
        rest = ""
    return options, "".join(f" {each}," for each in words).strip(), rest


def resembles_option(text: str) -> bool:
    return bool(_OPTION_STEM.search(text))


def format_options(assignment: Assignment) -> str:
    """Return the words from which `extract_options` reads the options that are on."""
    words = [
        "own numbers," if assignment.has_own_numbers else "",
        f"{assignment.attempt_limit} attempts," if assignment.attempt_limit else "",
        "hold," if assignment.holds_solutions else "",
    ]
    return " ".join(filter(None, words))


def split_exam(text: str) -> tuple[ExamPhase | None, str] | None:
    """If `text` starts with "exam", return the phase that it names, if any, and the rest."""
    if not (match := _EXAM.match(text)):
        return None
    phase = ExamPhase.BEFORE if match["before"] else ExamPhase.AFTER if match["after"] else None
    return phase, text[match.end() :]


def parse_extension_seconds(text: str) -> int | None:
    """Return the seconds in a phrase such as "by 2 days", or None."""
    if not (match := _EXTENSION.fullmatch(text)):
        return None
    return parse_duration(f"{_parse_count(match['count'])} {match['unit']}", default_unit="d")


def _parse_count(text: str) -> int:
    if text.isdecimal():
        return int(text)
    return _NUMBER_WORDS.index(text.lower()) if text.lower() in _NUMBER_WORDS else 1
