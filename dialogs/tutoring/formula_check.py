"""Checking Bayes' rule, or another identity about two events, that is typed in symbols or words.

Each P(…) is replaced by its value under one fixed joint distribution, and the calculator's bounded
grammar evaluates the rest.
"""

import re
from enum import Enum, auto
from fractions import Fraction

from dialogs.parsing.calculator import evaluate_calculator_input
from dialogs.parsing.english.question_words import BAYES_WORDS, OPERATOR_WORDS
from dialogs.parsing.types import ParseFailure

_MAX_FORMULA_LENGTH = 300
# Unequal and dependent, so that no false identity holds by accident.
_JOINT_WEIGHTS = frozendict(
    {(True, True): 7, (True, False): 13, (False, True): 29, (False, False): 53}
)
_WORDS = BAYES_WORDS | OPERATOR_WORDS
_WORD = re.compile(rf"\b(?:{'|'.join(sorted(_WORDS, key=len, reverse=True))})\b")
_PROBABILITY = re.compile(r"(?:pr?|prob) ?[(\[]([^()\[\]]+)[)\]]")
_FORMULA = re.compile(r"[(\[ ]*(?:pr?|prob) ?[(\[].*[)\]]", re.DOTALL)
_EVENT = re.compile(r"(¬|~|!|not |no |non-?)? ?([\w ]+?|\+|-)('|’|\^c|ᶜ)?")
_CONJUNCTION = re.compile(r"∩|&|,|\band\b")

type _Conditions = list[tuple[str, bool]]  # each event's name, and whether it occurs


class FormulaCode(Enum):
    """The result of checking a typed formula."""

    CORRECT = auto()
    MISSING_DIVISION = auto()  # it gives the joint probability
    INCORRECT = auto()
    UNREADABLE = auto()


def check_formula(text: str) -> FormulaCode:
    """Check an equation's two sides against each other, and a lone side against P(A|B)."""
    symbols = _WORD.sub(lambda match: _WORDS[match[0]], text[:_MAX_FORMULA_LENGTH].lower())
    if not (match := _FORMULA.search(symbols)):
        return FormulaCode.UNREADABLE
    formula, evaluator = match[0].replace("∣", "|"), _Evaluator()
    try:
        values = [evaluator.evaluate_side(side) for side in re.split("[=∝]", formula)]
    except ValueError:
        return FormulaCode.UNREADABLE
    if len(evaluator.event_names) != 2 or len(_PROBABILITY.findall(formula)) < 2:
        return FormulaCode.UNREADABLE
    first, second = ((name, True) for name in evaluator.event_names)
    joint = evaluator.compute_probability([first, second])
    conditionals = {joint / evaluator.compute_probability([each]) for each in (first, second)}
    if len(set(values)) == 1 and (len(values) > 1 or values[0] in conditionals):
        return FormulaCode.CORRECT
    if values[-1] == joint and conditionals.issuperset(values[:-1]):
        return FormulaCode.CORRECT if "∝" in formula else FormulaCode.MISSING_DIVISION
    return FormulaCode.INCORRECT


class _Evaluator:
    """Assigns the fixed distribution's two events to names, in order of appearance."""

    def __init__(self) -> None:
        self.event_names: list[str] = []

    def evaluate_side(self, side: str) -> Fraction:
        """Raises ValueError if `side` is malformed, or names a third event."""
        result = evaluate_calculator_input(_PROBABILITY.sub(self._replace_probability, side))
        if isinstance(result, ParseFailure):
            raise ValueError(f"side cannot be evaluated: {result.code}")
        return Fraction(result.value.p, result.value.q)

    def compute_probability(self, conditions: _Conditions) -> Fraction:
        weights = (
            weight
            for outcome, weight in _JOINT_WEIGHTS.items()
            if all(outcome[self.event_names.index(name)] == occurs for name, occurs in conditions)
        )
        return Fraction(sum(weights), sum(_JOINT_WEIGHTS.values()))

    def _replace_probability(self, match: re.Match[str]) -> str:
        events_text, _, given_text = match[1].partition("|")
        events, given = self._parse_events(events_text), self._parse_events(given_text)
        if not (given_probability := self.compute_probability(given)):
            raise ValueError("the condition is contradictory")
        return f"({self.compute_probability(events + given) / given_probability})"

    def _parse_events(self, text: str) -> _Conditions:
        conditions = []
        for event in filter(None, map(str.strip, _CONJUNCTION.split(text))):
            if not (match := _EVENT.fullmatch(event)):
                raise ValueError("an event is malformed")
            # A negative test result is the complement of a positive one.
            name = "+" if match[2] == "-" else match[2]
            if name not in self.event_names:
                self.event_names.append(name)
            if len(self.event_names) > 2:
                raise ValueError("there are more than two events")
            conditions.append((name, not (match[1] or match[3] or match[2] == "-")))
        return conditions
