"""Reading and grading the answers to an exam."""

from collections.abc import Mapping

from content.item import Item, QuestionKind
from content.templates import find_placeholders
from dialogs.attempts import AttemptView
from dialogs.grading.result import GradeResult
from dialogs.questions import get_question_type
from dialogs.state import AttemptMode
from dialogs.state.exams import ExamAnswer, ExamMark
from dialogs.state.records import Verdict

MAX_QUESTION_COUNT = 12


def is_examinable(item: Item) -> bool:
    """Return whether `item` needs no feedback between its parts, and quotes none of its answers."""
    spec = item.spec
    placeholders = find_placeholders(" ".join([spec.story, *(part.prompt for part in spec.ask)]))
    quotes_answer = any(part.value in placeholders for part in spec.ask)
    return item.question_type is not QuestionKind.FREE_TEXT and not quotes_answer


def to_blind_view(view: AttemptView) -> AttemptView:
    """Return `view` under a round's rules, by which reading an answer reveals nothing about it."""
    return view.with_changes(mode=AttemptMode.ROUND)


def count_parts(view: AttemptView) -> int:
    return get_question_type(view).count_parts(view.item)


def grade_answers(view: AttemptView, answers: Mapping[int, ExamAnswer]) -> dict[int, GradeResult]:
    """Return the grade of each answered part, in order of part index."""
    grades = {}
    for part_index, answer in sorted(answers.items()):
        part = to_blind_view(view).move_to_part(part_index).with_changes(selection=answer.selection)
        if (grade := get_question_type(part).grade(part, answer.text)).has_answer:
            grades[part_index] = grade
    return grades


def compute_mark(grades: Mapping[int, GradeResult], part_count: int) -> ExamMark:
    """Give half a mark if every fault is a near miss, or if all parts but one are correct."""
    verdicts = [grade.verdict for grade in grades.values()]
    if not verdicts:
        return ExamMark.UNANSWERED
    correct_count = verdicts.count(Verdict.RIGHT)
    if correct_count == part_count:
        return ExamMark.FULL
    has_only_near_misses = len(verdicts) == part_count and Verdict.WRONG not in verdicts
    return (
        ExamMark.HALF
        if has_only_near_misses or 0 < correct_count == part_count - 1
        else ExamMark.ZERO
    )
