"""What a learner types to move about in an exam."""

import re

_MAX_REQUEST_LENGTH = 40
_FINISH_REQUEST = re.compile(
    r"(?:(?:ok|please|i want to|can i|i['’]?m|i am|all) )*"
    r"(?:finish(?:ed)?|done|submit|hand (?:it )?in|end|stop|cancel|quit|exit|leave|review|answers)"
    r"(?: (?:the|this|my))?(?: (?:exam|test|answers))?(?: (?:now|early|please))*\W*"
)
_BACK_REQUEST = re.compile(
    r"(?:(?:can i|i want to) )?(?:(?:go )?back|undo|previous(?: question| one)?"
    r"|change (?:it|that|(?:my |the )?(?:last |previous )?answer))(?: please)?\W*"
)
_QUESTION_REFERENCE = re.compile(
    r"(?is)(?:(?:go )?(?:back )?to |change |show )?(?:q|question) ?(?P<number>[0-9]{1,2})"
    r"(?:[:.)]?$|[:.)]?\s+(?P<answer>.+))"
)
_AMENDMENT = re.compile(
    r"(?i)^\W*(?:oops|sorry|wait|actually|correction|(?:no\W+)?i meant)\b\W*?\s"
)


def is_finish_request(text: str) -> bool:
    return len(text) <= _MAX_REQUEST_LENGTH and bool(_FINISH_REQUEST.fullmatch(text.casefold()))


def is_back_request(text: str) -> bool:
    return len(text) <= _MAX_REQUEST_LENGTH and bool(_BACK_REQUEST.fullmatch(text.casefold()))


def parse_question_reference(text: str) -> tuple[int, str] | None:
    """Return the question's number in "Q2" or "question 2: 0.4", and any answer after it."""
    match = _QUESTION_REFERENCE.fullmatch(text)
    return (int(match["number"]), match["answer"] or "") if match else None


def parse_amendment(text: str) -> str | None:
    """Return the new answer in "sorry, I meant 0.4", or None if `text` does not open like that."""
    amendment = None
    while match := _AMENDMENT.match(text):
        text = amendment = text[match.end() :]
    return amendment
