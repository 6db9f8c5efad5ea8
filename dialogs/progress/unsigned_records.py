"""Telling whether a record of 0.1.0, which has no signature, is about an item's current problem."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

lazy from rapidfuzz import fuzz

from content.decisive_words import list_decisive_words
from content.item import Item, QuestionKind
from dialogs.html import render_lesson_markup, strip_html
from dialogs.state.records import ActivityKind

_MIN_LABEL_SIMILARITY = 75  # out of 100; a typo in a word of four letters keeps this much
_ANSWER_KINDS = (ActivityKind.ANSWER, ActivityKind.CARD_ANSWER)


class UnsignedRecord(NamedTuple):
    """A row's id, and those fields of its `ActivityRecord` that show which problem was asked."""

    row_id: int
    user_id: int
    chat_id: int
    kind: str
    part: str
    inputs: str
    is_variant: bool
    expected_answer: str


def find_replaced_records(item: Item, records: Iterable[UnsignedRecord]) -> set[int]:
    """Return the row ids of those `records`, oldest first, that are about another problem.

    An attempt is judged by its answers. One with no answer is about another problem if it began
    before an answer that is.
    """
    attempts = _split_attempts(records)
    evidence = [[_matches_item(item, record) for record in attempt] for attempt in attempts]
    last_mismatch_id = max(
        (
            record.row_id
            for attempt, matches in zip(attempts, evidence, strict=True)
            for record, is_match in zip(attempt, matches, strict=True)
            if is_match is False
        ),
        default=0,
    )
    return {
        record.row_id
        for attempt, matches in zip(attempts, evidence, strict=True)
        if False in matches or (True not in matches and attempt[0].row_id < last_mismatch_id)
        for record in attempt
    }


def _split_attempts(records: Iterable[UnsignedRecord]) -> list[list[UnsignedRecord]]:
    attempts: list[list[UnsignedRecord]] = []
    open_attempts: dict[tuple[int, int, str], list[UnsignedRecord]] = {}
    for record in records:
        key = record.user_id, record.chat_id, record.inputs
        if record.kind == ActivityKind.OPENED or key not in open_attempts:
            open_attempts[key] = []
            attempts.append(open_attempts[key])
        open_attempts[key].append(record)
    return attempts


def _matches_item(item: Item, record: UnsignedRecord) -> bool | None:
    """Return whether `record` agrees with `item`, or None if it cannot tell."""
    if not item.is_problem_of("", record.inputs, is_variant=record.is_variant):
        return False
    if record.kind not in _ANSWER_KINDS or not record.expected_answer:
        return None
    spec, entries = item.spec, record.expected_answer.split()
    match item.question_type:
        case QuestionKind.NUMERIC:
            if not {part.value for part in spec.ask}.issuperset(record.part.split(",")):
                return False
            return None if record.is_variant else True
        case QuestionKind.MULTIPLE_SELECT:  # the statements' positions, which are shuffled
            correct_count = sum(statement.right for statement in spec.statements)
            return len(entries) == correct_count and all(map(str.isdecimal, entries))
        case QuestionKind.ORDERING:  # the steps' letters, likewise
            return len(entries) == len(spec.steps) and all(map(str.isalpha, entries))
        case _:
            return _matches_correct_label(item, record.expected_answer)


@lru_cache(maxsize=1024)
def _matches_correct_label(item: Item, expected_answer: str) -> bool | None:
    spec = item.spec
    choices = (choice for idea in spec.ideas for choice in idea.questions)
    options = [*spec.options, *(option for choice in choices for option in choice.options)]
    correct_texts = [*spec.categories, *(option.text for option in options if option.right)]
    correct_labels = list(map(_render_label, correct_texts))
    if expected_answer in correct_labels:
        return True
    if expected_answer in (_render_label(option.text) for option in options):
        return False
    if any(_is_same_wording(expected_answer, label) for label in correct_labels):
        return True
    # 0.1.0 may have printed a placeholder's value with other digits.
    return None if any("{" in text for text in correct_texts) else False


def _render_label(text: str) -> str:
    return strip_html(render_lesson_markup(text))


def _is_same_wording(text: str, other_text: str) -> bool:
    has_same_words = any(
        list_decisive_words(text, corrects_typos=corrects_typos)
        == list_decisive_words(other_text, corrects_typos=corrects_typos)
        for corrects_typos in (False, True)
    )
    similarity = fuzz.token_set_ratio(text.casefold(), other_text.casefold())
    return has_same_words and similarity >= _MIN_LABEL_SIMILARITY
