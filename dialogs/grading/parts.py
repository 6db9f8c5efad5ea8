"""Grading one number as the answer to one part of an open exercise."""

import re
from typing import NamedTuple

from content.lesson_files.schema import NumericPartSpec
from content.number_parsing import parse_numeral
from dialogs.attempts import AttemptView
from dialogs.grading.numeric import (
    NumericGrade,
    convert_percent_to_count,
    grade_number,
    to_fraction,
)
from dialogs.grading.result import GradeCode
from dialogs.grading.typed_precision import regrade_at_typed_precision
from dialogs.grading.working.findings import Fault
from dialogs.parsing.types import ParsedNumber
from dialogs.state import AttemptMode

_STORY_NUMERAL = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?%?")


class PartAnswer(NamedTuple):
    """The number that a message gives for one part. The other fields come from its working."""

    part_index: int
    number: ParsedNumber
    grade: NumericGrade | None = None
    faults: tuple[Fault, ...] = ()
    calculation: ParsedNumber | None = None  # the one that gave an incorrect `number`
    label: str = ""


def grade_part(view: AttemptView, part_index: int, number: ParsedNumber) -> NumericGrade:
    attempt, parts = view.attempt, view.item.spec.ask
    other_indexes = [
        index for index in range(len(parts)) if index != part_index and not parts[index].symbolic
    ]
    accepted_parts = [parts[index] for index in other_indexes if index in attempt.completed_parts]
    later_parts = []
    # A swap is forgiven once for each part. A round asks for one part, so it has no swaps.
    if not attempt.was_swapped and attempt.mode != AttemptMode.ROUND:
        later_parts = [parts[i] for i in other_indexes if i not in attempt.completed_parts]
    part = parts[part_index]
    number = convert_percent_to_count(number, view.model, part.value)
    grade = grade_number(number, view.model, part, later_parts, accepted_parts)
    if view.is_own_problem:
        grade = regrade_at_typed_precision(grade, number, view.model, part, later_parts)
    # A story may also quote numbers that are not the model's inputs.
    if grade.code is GradeCode.ROUNDING_ERROR and _is_in_story(view, part, number):
        return NumericGrade(GradeCode.INCORRECT)
    return grade


def _is_in_story(view: AttemptView, part: NumericPartSpec, number: ParsedNumber) -> bool:
    text = f"{view.render_plain(view.item.spec.story)} {view.render_plain(part.prompt)}"
    numerals = filter(None, map(parse_numeral, _STORY_NUMERAL.findall(text)))
    return any(numeral.to_fraction() == to_fraction(number) for numeral in numerals)
