"""A part whose answer is a formula over the exercise's inputs."""

from msgspec.structs import replace

from content.grammar.formulas import FormulaError, UnknownNameError
from content.item import Item
from content.symbolic import (
    MIN_POINT_COUNT,
    SymbolicKey,
    are_equivalent,
    count_defined,
    get_symbolic_key,
)
from dialogs.attempts import AttemptView
from dialogs.grading.result import GradeCode, GradeResult
from dialogs.parsing.formula_answers import parse_formula_answer
from dialogs.questions.base import PressRejection, PressResult, QuestionType
from dialogs.state import AttemptMode


class SymbolicQuestion(QuestionType):
    """Any equivalent formula is correct. The exercise's other parts may be numeric."""

    def get_key(self, view: AttemptView) -> SymbolicKey:
        return get_symbolic_key(view.item, view.numeric_part.value)

    def count_parts(self, item: Item) -> int:
        return len(item.spec.ask)

    def count_hints(self, view: AttemptView) -> int:
        """Count the author's hints, then one for the method and one for each earlier step."""
        return super().count_hints(view) + len(self.get_key(view).list_equations())

    def get_correct_answer(self, view: AttemptView) -> str:
        return self.get_key(view).text

    def press_option(self, view: AttemptView, value: str) -> PressResult:
        return PressRejection.UNKNOWN_OPTION

    def grade(self, view: AttemptView, text: str) -> GradeResult:
        key, attempt = self.get_key(view), view.attempt
        try:
            answer, formula = parse_formula_answer(text, key.variable_names)
        except FormulaError as error:
            is_name = isinstance(error, UnknownNameError)
            code = GradeCode.UNKNOWN_NAME if is_name else GradeCode.MALFORMED_FORMULA
            return GradeResult(code, attempt, formula_error=error)
        # A retry in a round or an exam must not depend on the expected answer.
        is_blind = attempt.mode in (AttemptMode.ROUND, AttemptMode.EXAM)
        if is_blind and not formula.variable_names:
            return GradeResult(GradeCode.NUMBER_FOR_FORMULA, attempt)
        values = key.sample_formula(formula)
        result = GradeResult(
            GradeCode.INCORRECT,
            attempt,
            part_name=view.numeric_part.value,
            expected_answer=key.text,
            normalized_answer=answer,
        )
        if are_equivalent(values, key.expected_values):
            attempt = self.accept_part(view)
            return replace(result, code=GradeCode.CORRECT, attempt=attempt, advances=True)
        for misconception, wrong_values in key.wrong_values.items():
            if are_equivalent(values, wrong_values):
                code = GradeCode.MISCONCEPTION
                return replace(result, code=code, misconceptions=(misconception,))
        if not formula.variable_names:
            return GradeResult(GradeCode.NUMBER_FOR_FORMULA, attempt)
        if "=" in text and not is_blind and key.is_earlier_step(values):
            return GradeResult(GradeCode.STEP_FORMULA, attempt)
        if count_defined(values) < MIN_POINT_COUNT:
            return GradeResult(GradeCode.UNDEFINED_FORMULA, attempt)
        return result
