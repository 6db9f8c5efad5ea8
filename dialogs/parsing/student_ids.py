"""Reading a student id or an email address from a learner's message."""

import re
import unicodedata

from dialogs.state.classes import StudentIdKind

MAX_STUDENT_ID_LENGTH = 100

# Each starts with a letter or a digit, so a spreadsheet cannot read it as a formula.
_EMAIL = re.compile(r"[^\W_][\w.+'-]*@[^\W_][\w-]*(?:\.[\w-]+)+")
_ID = re.compile(r"[^\W_][\w./-]*")
# A probability or a decimal is an answer to an exercise.
_NUMERIC_ANSWER = re.compile(r"\d{1,3}\.\d+|\d{1,3}/\d{1,3}")


def parse_student_id(text: str, kind: StudentIdKind) -> str | None:
    """Return the one id in `text`, as in "my id is s1234". An email is valid for either `kind`."""
    words = [word.strip('.,!:#<>()"') for word in unicodedata.normalize("NFKC", text).split()]
    if len(words) > 1:
        # "AB 1234" could be one id, so other words are dropped only from a sentence.
        is_sentence = words[-2].casefold() in ("is", "id", "email", "number", "it's", "it’s", "its")
        if not is_sentence or not re.search(r"[\d@]", words[-1]):
            return None
    if not words or len(word := words[-1]) > MAX_STUDENT_ID_LENGTH:
        return None
    if _EMAIL.fullmatch(word):
        return word.lower()  # phones capitalize the first letter, and Moodle may compare case
    is_id = _ID.fullmatch(word) and not _NUMERIC_ANSWER.fullmatch(word) and text.strip()[0] != "."
    return word if is_id and kind is StudentIdKind.ID else None
