import pytest
from msgspec.structs import replace

from content.item import Item
from dialogs.grading.result import GradeCode, GradeResult
from dialogs.questions.exams import compute_mark, is_examinable
from dialogs.state import Attempt
from dialogs.state.exams import ExamMark

RIGHT, CLOSE, WRONG = GradeCode.CORRECT, GradeCode.ROUNDING_ERROR, GradeCode.INCORRECT


@pytest.mark.parametrize(
    ("codes", "part_count", "expected_mark"),
    [
        ([], 1, ExamMark.UNANSWERED),
        ([RIGHT, RIGHT], 2, ExamMark.FULL),
        ([CLOSE], 1, ExamMark.HALF),
        ([RIGHT], 2, ExamMark.HALF),
        ([RIGHT, WRONG, RIGHT], 3, ExamMark.HALF),
        ([RIGHT, WRONG, WRONG], 3, ExamMark.ZERO),
        ([CLOSE], 2, ExamMark.ZERO),
        ([WRONG], 1, ExamMark.ZERO),
    ],
)
def test_compute_mark(codes, part_count, expected_mark):
    grades = {index: GradeResult(code, Attempt("", "")) for index, code in enumerate(codes)}
    assert compute_mark(grades, part_count) == expected_mark


def test_item_that_quotes_earlier_answer_is_not_examinable(course):
    item = course.items["supplier"]
    first, second = item.spec.ask
    parts = first, replace(second, prompt=f"The first was {{{first.value}}}. And this?")
    assert is_examinable(item)
    assert not is_examinable(Item(replace(item.spec, ask=parts), item.lesson))
