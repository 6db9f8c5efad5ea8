"""Grading the submissions to a group's round."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from content.grammar.errors import ParseErrorCode
from content.item import QuestionKind
from content.quantity_types import QuantityType
from dialogs.attempts import AttemptView
from dialogs.grading.result import GradeResult
from dialogs.questions import get_question_type
from dialogs.questions.single_choice import SingleChoiceQuestion
from dialogs.state import RoundSubmission

CORRECT_POINTS = 2
NEAR_MISS_POINTS = 1
_CONSENSUS_SHARE = 0.7
_NUMBERLESS_CODES = (ParseErrorCode.NO_NUMBER, ParseErrorCode.QUESTION)
_MAX_EXAMINED_WORDS = 30
_WORD = re.compile(r"\w+")
_LONG_WORD = re.compile(r"\w{5,}")
_AGREEMENT = re.compile(r"\W*\+ ?1\W*")


class SubmissionResult(NamedTuple):
    """One member's graded submission."""

    submission: RoundSubmission
    grades: list[GradeResult]  # one for each answered part
    is_correct: bool
    was_correct: bool | None  # in the first vote; None if the member did not answer in it

    @property
    def missed_indexes(self) -> list[int]:
        return [index for index, grade in enumerate(self.grades) if not grade.is_accepted]

    @property
    def is_near_miss(self) -> bool:
        indexes = self.missed_indexes
        return bool(indexes) and all(self.grades[index].is_near_miss for index in indexes)

    @property
    def points(self) -> int:
        if self.is_correct:
            return CORRECT_POINTS
        return NEAR_MISS_POINTS if self.is_near_miss else 0


def requires_private_chat(view: AttemptView) -> bool:
    """Return whether the question needs more than a shared keypad or option buttons."""
    has_shared_buttons = view.is_numeric or view.item.question_type is QuestionKind.SINGLE_CHOICE
    return (
        not has_shared_buttons
        or bool(view.item.spec.data)
        or view.item.has_symbolic_part
        or view.attempt.is_in_set
    )


def has_lesson_solution(view: AttemptView) -> bool:
    """Return whether the round's solution also answers the exercise in a member's own lesson."""
    item = view.item
    return not item.card and item.is_same_solution(view.attempt.inputs, item.default_inputs)


def get_round_parts(view: AttemptView) -> range:
    """Return the indexes of the parts that one round asks for."""
    if requires_private_chat(view):
        return range(get_question_type(view).count_parts(view.item))
    return range(view.attempt.part_index, view.attempt.part_index + 1)


def has_later_parts(view: AttemptView) -> bool:
    """Return whether the item has parts after those of this round."""
    if not view.has_question:
        return False
    return get_round_parts(view).stop < get_question_type(view).count_parts(view.item)


def select_round_part(view: AttemptView, part_index: int) -> AttemptView:
    """Open `part_index` as if the parts before it were complete."""
    return view.move_to_part(part_index, completed_parts=tuple(range(part_index)))


def grade_round_answer(view: AttemptView, text: str) -> GradeResult:
    """Grade the open part. Before the reveal, use only what does not depend on correctness."""
    return _grade_part(view, view.attempt.part_index, text)


def resembles_answer(view: AttemptView, text: str, result: GradeResult) -> bool:
    """Return whether `text`, whose grade is `result`, holds a number or names an option."""
    if result.has_answer or result.suggestions or any(map(str.isnumeric, text)):
        return True
    if view.is_numeric and not (
        result.parse_failure and result.parse_failure.code in _NUMBERLESS_CODES
    ):
        return True
    words = _WORD.findall(text.casefold())[:_MAX_EXAMINED_WORDS]
    if isinstance(question_type := get_question_type(view), SingleChoiceQuestion):
        labels = " ".join(question_type.list_labels(view)).casefold()
        if not set(_LONG_WORD.findall(labels)).isdisjoint(words):
            return True
        return any(grade_round_answer(view, word).has_answer for word in words)
    return False


def is_remark(view: AttemptView, text: str, result: GradeResult) -> bool:
    """Return whether an answer such as "+1", "10/10" or "100%" is more likely to be a remark."""
    if not view.is_numeric:
        return text != result.normalized_answer and bool(_AGREEMENT.fullmatch(text))
    value = (result.numbers[0] if result.numbers else result.accepted_parts[0][1]).value
    if view.asked_step.quantity_type is QuantityType.PROBABILITY:
        return value in (0, 1)
    return bool(value == 1) and not {"+", "/", "%"}.isdisjoint(text)


def grade_submissions(
    view: AttemptView, submissions: Iterable[RoundSubmission]
) -> list[SubmissionResult]:
    """Grade each of `submissions` that has a locked answer."""
    part_indexes = get_round_parts(view)

    @cache  # many members give the same answers
    def grade_answers(answers: tuple[str, ...]) -> tuple[list[GradeResult], bool]:
        pairs = zip(part_indexes, answers, strict=False)
        grades = [_grade_part(view, part_index, text) for part_index, text in pairs]
        is_complete = len(answers) == len(part_indexes)
        return grades, is_complete and all(grade.is_accepted for grade in grades)

    results = []
    for submission in submissions:
        if submission.vote_number:
            is_first_vote = submission.vote_number == 1
            first_answers = submission.answers if is_first_vote else submission.first_vote_answers
            was_correct = grade_answers(first_answers)[1] if first_answers else None
            grades, is_correct = grade_answers(submission.answers)
            results.append(SubmissionResult(submission, grades, is_correct, was_correct))
    return results


def count_answers(results: Sequence[SubmissionResult]) -> Counter[str]:
    """Count the normalized answers to the round's first part."""
    return Counter(result.grades[0].normalized_answer for result in results)


def is_split(results: Sequence[SubmissionResult]) -> bool:
    """Return whether the members disagree, which reveals nothing about the expected answer."""
    return bool(results) and max(count_answers(results).values()) < _CONSENSUS_SHARE * len(results)


def _grade_part(view: AttemptView, part_index: int, text: str) -> GradeResult:
    view = select_round_part(view, part_index)
    return get_question_type(view).grade(view, text)
