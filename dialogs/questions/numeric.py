"""One or several numbers, which the exercise's model computes."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from msgspec.structs import replace

from content.grammar.errors import ParseErrorCode
from content.item import Item
from content.lesson_files.schema import NumericPartSpec
from content.misconceptions import prefer_authored
from content.models.base import MODEL_CACHE_SIZE, Model
from content.number_formatting import Number, round_to_scaled_integer
from content.quantity_types import QuantityType
from content.symbolic import get_symbolic_key
from content.tolerance import get_tolerance
from dialogs.attempts import AttemptView
from dialogs.grading.ambiguous_answers import find_ambiguity
from dialogs.grading.answer_matching import (
    is_mislabelled_result,
    list_count_readings,
    match_values_to_parts,
)
from dialogs.grading.answer_wording import has_other_unit, remove_prompt_noun, rewrite_prompt_echoes
from dialogs.grading.context_words import get_context_words
from dialogs.grading.numeric import (
    NumericGrade,
    convert_percent_to_count,
    to_fraction,
)
from dialogs.grading.parts import PartAnswer, grade_part
from dialogs.grading.plain_answers import is_bare_expression, is_unlabelled_numeral
from dialogs.grading.result import NEAR_MISS_CODES, GradeCode, GradeResult
from dialogs.grading.working.findings import CountMeaning
from dialogs.parsing.english.losses import asks_for_gain, find_loss_amount
from dialogs.parsing.numbers import is_plain_number, is_plain_quantity, parse_answer_numbers
from dialogs.parsing.types import ParsedNumber, ParseFailure
from dialogs.questions.base import PressResult, QuestionType
from dialogs.questions.working_steps import build_step_result, reject_prompted_step
from dialogs.state import AttemptMode
lazy from dialogs.grading.working.ratios import identify_counts
lazy from dialogs.grading.working.review import CheckedStep, review_working
lazy from dialogs.parsing.english.quantity_phrases import remove_repeated_against
lazy from dialogs.parsing.english.working_words import is_problem_statement

_MAX_SUGGESTION_BYTES = 40  # a suggestion must fit in a button's callback data
_MAX_SUGGESTED_PLACES = 8
_COUNTED_CODES = (GradeCode.OUT_OF_RANGE, GradeCode.MISCONCEPTION, GradeCode.INCORRECT)
_MISLABELLED_CODES = (GradeCode.UNMATCHED_LABEL, GradeCode.STEP_REJECTED)
_MAX_FIXED_PLACES = 8  # with more, a small value is written with an exponent


class NumericQuestion(QuestionType):
    """Each part asks for one value. A button's value is a suggested answer."""

    def count_parts(self, item: Item) -> int:
        return len(item.spec.ask)

    def count_hints(self, view: AttemptView) -> int:
        """Count the author's hints, then one for the method and one for each stage."""
        return super().count_hints(view) + 1 + len(view.hint_stages)

    def get_correct_answer(self, view: AttemptView) -> str:
        return format_expected_answer(view, view.numeric_part).replace(",", "")

    def press_option(self, view: AttemptView, value: str) -> PressResult:
        return value

    def grade(self, view: AttemptView, text: str) -> GradeResult:
        if is_plain_number(text):
            return self._grade_message(view, text)
        if has_other_unit(view, text):
            return reject_unparsed(view, ParseFailure(ParseErrorCode.MIXED_UNITS))
        text = rewrite_prompt_echoes(view, text)
        result = self._grade_message(view, text)
        if result.code is not GradeCode.STEP_CONFIRMED and (loss := _find_signed_loss(view, text)):
            return reject_unparsed(view, ParseFailure(ParseErrorCode.UNCONFIRMED, (loss,)))
        # A noun of the prompt describes the answer, even if it is also another value's label.
        if result.code in _MISLABELLED_CODES and (number := remove_prompt_noun(view, text)):
            unlabelled_result = self._grade_message(view, number)
            return unlabelled_result if unlabelled_result.has_answer else result
        return result

    def _grade_message(self, view: AttemptView, text: str) -> GradeResult:
        quantity_type = view.asked_step.quantity_type
        if quantity_type is QuantityType.ODDS:
            text = remove_repeated_against(text, view.numeric_part.prompt)
        if not (is_plain_number(text) or is_plain_quantity(text, quantity_type)):
            if is_problem_statement(text):
                return reject_unparsed(view, ParseFailure(ParseErrorCode.QUESTION))
            if is_bare_expression(text) and (result := self._grade_numbers(view, text)).is_accepted:
                return result
            if not is_unlabelled_numeral(view, text):
                return self._grade_working(view, text) or self._grade_answer_or_step(view, text)
        if view.attempt.prompted_step and not view.attempt.step_name:
            return self._grade_prompted_step(view, text)
        return self._grade_answer_or_step(view, text)

    def grade_step_claim(self, view: AttemptView, text: str) -> GradeResult | None:
        """Grade `text`, which is known to be about a step. Return None if it has no number."""
        return self._grade_working(view, text, is_step_claim=True)

    def _grade_working(
        self, view: AttemptView, text: str, *, is_step_claim: bool = False
    ) -> GradeResult | None:
        if not any(map(str.isdigit, text)):
            return None
        checked = review_working(view, text, is_step_claim=is_step_claim)
        if checked is None:
            return None
        if isinstance(checked, ParseFailure):
            return reject_unparsed(view, checked)
        if isinstance(checked, list):
            if is_mislabelled_result(view, checked[0].part_index, checked[0].label):
                return GradeResult(GradeCode.UNMATCHED_LABEL, view.attempt)
            return self._accept_answers(view, checked)
        return self._build_step_result(view, checked)

    def _grade_answer_or_step(self, view: AttemptView, text: str) -> GradeResult:
        """Grade `text` as an answer, unless it is a lone term whose value is an earlier step's.

        Such a term is a distribution call, or a fraction or a power where odds are asked for.
        """
        result, attempt = self._grade_numbers(view, text), view.attempt
        is_final = attempt.step_name or attempt.mode in (AttemptMode.ROUND, AttemptMode.EXAM)
        if is_final or result.code not in _COUNTED_CODES or len(result.numbers) != 1:
            return result
        number = result.numbers[0]
        if number.decimal_places is not None:
            return result
        if number.expression is None:
            text = f"{float(number.value):.5g}"
        elif view.asked_step.quantity_type is not QuantityType.ODDS:
            return result
        step = review_working(view, text, is_step_claim=True)
        if isinstance(step, CheckedStep) and step.is_right and step.finding.completed_steps:
            return self._build_step_result(view, step)
        return result

    def _build_step_result(self, view: AttemptView, step: CheckedStep) -> GradeResult:
        return build_step_result(view, step)

    def _grade_prompted_step(self, view: AttemptView, text: str) -> GradeResult:
        """Grade a number that follows the tutor's request for a step. It may be the answer."""
        step, result = (
            review_working(view, text, is_step_claim=True),
            self._grade_numbers(view, text),
        )
        if not isinstance(step, CheckedStep):
            return result
        # An answer can round to an input, such as an interval's level.
        if step.is_right and not (step.is_lone_input and result.is_accepted):
            return build_step_result(view, step)
        is_recognized = result.has_answer and result.code is not GradeCode.INCORRECT
        return result if is_recognized else reject_prompted_step(view, step)

    def _grade_numbers(self, view: AttemptView, text: str) -> GradeResult:
        """Grade a message that gives its answers without working."""
        model, parts = view.model, view.item.spec.ask
        quantity_type = model.get_quantity_type(view.numeric_part.value)
        if quantity_type.is_exact and (readings := list_count_readings(view, text)):
            return reject_unparsed(view, ParseFailure(ParseErrorCode.TWO_COUNTS_OR_ONE, readings))
        text = model.expand_answer_notation(text.strip(), [part.value for part in parts])
        numbers = parse_answer_numbers(text, quantity_type, get_context_words(view))
        if isinstance(numbers, ParseFailure):
            return reject_unparsed(view, numbers)
        if ambiguity := find_ambiguity(view, text, numbers):
            return reject_unparsed(view, ambiguity)
        answers = match_values_to_parts(view, numbers)
        if len(numbers) == 1 and answers and answers[0][0] != view.attempt.part_index:
            # An incidental word must not cost a miss, so another part's label can only help.
            answers = [
                pair for pair in answers if grade_part(view, *pair).code is GradeCode.CORRECT
            ]
            # "Mean" may be another part's alias, and also describe the open part, "A's mean".
            open_label_words = set(view.numeric_part.label.lower().split())
            if not answers and open_label_words.issuperset(numbers[0].label.split()):
                answers = [(view.attempt.part_index, numbers[0])]
        if not answers:
            code = GradeCode.TOO_MANY_VALUES if len(numbers) > 1 else GradeCode.UNMATCHED_LABEL
            return GradeResult(code, view.attempt, numbers=numbers)
        return self._accept_answers(view, [PartAnswer(*pair) for pair in answers])

    def _accept_answers(self, view: AttemptView, answers: Sequence[PartAnswer]) -> GradeResult:
        """Accept `answers` in order, and stop at the first one that is not correct."""
        accepted: list[tuple[int, ParsedNumber]] = []
        for answer in answers:
            part_index, number = answer.part_index, answer.number
            grade = answer.grade or grade_part(view, part_index, number)
            if grade.code is not GradeCode.CORRECT:
                result = _build_unaccepted_result(view, answer, grade)
                return replace(result, accepted_parts=tuple(accepted))
            accepted.append((part_index, number))
            completed_parts = (*view.attempt.completed_parts, part_index)
            # Starting before part 0 opens the earliest part that is left.
            before_start = view.with_changes(part_index=-1)
            view = view.with_attempt(self.advance_to_next_part(before_start, completed_parts))
        parts = [view.item.spec.ask[part_index] for part_index, _ in accepted]
        return GradeResult(
            GradeCode.CORRECT,
            view.attempt,
            advances=True,
            part_name=",".join([part.value for part in parts]),
            expected_answer=" ".join([format_expected_answer(view, part) for part in parts]),
            normalized_answer=_normalize_answer(view, parts[0], accepted[0][1]),
            accepted_parts=tuple(accepted),
        )


def _find_signed_loss(view: AttemptView, text: str) -> str | None:
    """Return "-120" for a `text` such as "a loss of £120", if the question asks for a gain."""
    if not (amount := find_loss_amount(text)):
        return None
    step = view.asked_step
    question = step.question if view.attempt.step_name else view.numeric_part.prompt
    is_signed = step.quantity_type in (QuantityType.MONEY, QuantityType.REAL)
    return f"-{amount}" if is_signed and asks_for_gain(f"{step.name} {question}") else None


def format_expected_answer(view: AttemptView, part: NumericPartSpec) -> str:
    if part.symbolic:
        return get_symbolic_key(view.item, part.value).text
    return _format_expected_answer(view.model, part)


def count_significant_digits(model: Model, part: NumericPartSpec) -> int | None:
    """Return how many digits `part` asks for, if its answer is too small to count places for."""
    places = get_tolerance(model, part).places
    if places <= _MAX_FIXED_PLACES:
        return None
    scaled = abs(round_to_scaled_integer(model.get_value(part.value), places))
    return len(str(scaled)) if 0 < scaled < 10 ** (places // 2) else None


def reject_unparsed(view: AttemptView, failure: ParseFailure) -> GradeResult:
    suggestions = (t for t in failure.alternatives if len(t.encode()) <= _MAX_SUGGESTION_BYTES)
    return GradeResult(
        GradeCode.PARSE_FAILURE, view.attempt, parse_failure=failure, suggestions=tuple(suggestions)
    )


def reject_out_of_range(
    view: AttemptView, number: ParsedNumber, quantity_type: QuantityType
) -> GradeResult:
    """Return the result for `number`, and suggest a percent sign if that would put it in range."""
    value, suggestions = to_fraction(number), []
    # It is suggested whatever the expected answer is, so that the suggestion reveals nothing.
    if (
        quantity_type is QuantityType.PROBABILITY
        and 1 < value <= 100
        and not number.is_percent
        and number.decimal_places is not None
    ):
        places = min(number.decimal_places, _MAX_SUGGESTED_PLACES)
        suggestions.append(f"{quantity_type.format_value(value, places)}%")
    return GradeResult(
        GradeCode.OUT_OF_RANGE, view.attempt, numbers=(number,), suggestions=tuple(suggestions)
    )


@lru_cache(maxsize=MODEL_CACHE_SIZE)
def _format_expected_answer(model: Model, part: NumericPartSpec) -> str:
    return _format_answer(model, part, model.get_value(part.value))


def _format_answer(model: Model, part: NumericPartSpec, value: Number) -> str:
    if value and (digit_count := count_significant_digits(model, part)):
        return f"{Fraction(value):.{digit_count - 1}e}"
    quantity_type, places = get_tolerance(model, part)
    return quantity_type.format_value(value, places)


def _normalize_answer(view: AttemptView, part: NumericPartSpec, number: ParsedNumber) -> str:
    number = convert_percent_to_count(number, view.model, part.value)
    return _format_answer(view.model, part, to_fraction(number))


def _build_unaccepted_result(
    view: AttemptView, answer: PartAnswer, grade: NumericGrade
) -> GradeResult:
    """Return the result for an `answer` that is not correct, with its part left open."""
    part_index, number = answer.part_index, answer.number
    if part_index != view.attempt.part_index:
        view = view.move_to_part(part_index)
    attempt, part = view.attempt, view.numeric_part
    count_meanings: tuple[CountMeaning, ...] = ()
    ratio = answer.calculation or number
    is_share = ratio.is_ratio and view.model.get_quantity_type(part.value) is not QuantityType.ODDS
    if grade.code in _COUNTED_CODES and is_share and attempt.mode != AttemptMode.ROUND:
        count_meanings = identify_counts(view.model, part.value, ratio)
    if grade.code is GradeCode.OUT_OF_RANGE:
        result = reject_out_of_range(view, number, view.model.get_quantity_type(part.value))
        return replace(result, count_meanings=count_meanings)
    misconceptions = prefer_authored(grade.misconceptions)
    is_diagnosis = grade.code is GradeCode.MISCONCEPTION
    attempt = replace(
        attempt,
        near_miss_count=attempt.near_miss_count + 1 if grade.code in NEAR_MISS_CODES else 0,
        was_swapped=attempt.was_swapped or grade.code is GradeCode.SWAPPED_PARTS,
        candidate_misconceptions=misconceptions if is_diagnosis else (),
        prompted_step="",
    )
    return GradeResult(
        grade.code,
        attempt,
        part_name=part.value,
        expected_answer=format_expected_answer(view, part),
        misconceptions=misconceptions,
        normalized_answer=_normalize_answer(view, part, number),
        numbers=(number,),
        faults=answer.faults,
        count_meanings=count_meanings,
    )
