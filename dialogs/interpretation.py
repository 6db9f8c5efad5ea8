"""Deciding what a typed message is: an answer to the open question, or something else.

The question's own parser goes first, so a plain answer never reaches the intent classifier. No
decision here depends on whether an answer is correct.
"""

import re
from typing import NamedTuple

from content.course import Course
from dialogs.attempts import AttemptView
from dialogs.glossary import find_requested_term, find_term
from dialogs.grading.answer_wording import has_other_unit, is_story_quantity, rewrite_prompt_echoes
from dialogs.grading.result import GradeCode, GradeResult
from dialogs.parsing.english.question_words import COMPARISON
from dialogs.parsing.formula_answers import resembles_formula
from dialogs.parsing.intent_types import Classification, Intent, Topic
from dialogs.parsing.mentions import list_mentioned_numbers
from dialogs.parsing.numbers import is_plain_quantity
from dialogs.parsing.reasons import remove_reason
from dialogs.questions import get_question_type
from dialogs.questions.numeric import NumericQuestion
lazy from dialogs.parsing.intent_classifier import classify_message

_WORD = re.compile(r"[^\W\d_]{2}")
_DIGIT = re.compile(r"\d")
_MAX_TERM_LENGTH = 60
_MAX_PLAIN_CHOICE_WORDS = 2
_MAX_QUESTION_LENGTH = 100  # longer prose is an explanation, unless it ends in a question mark
_MIN_OVERRIDE_CONFIDENCE = 0.85
_MIN_REMARK_WORDS = 4
# "Is it 0.75?" and "idk, 0.75" resemble these, and are answers.
_STEP_LIKE_INTENTS = frozenset({Intent.ANSWER, Intent.STEP, Intent.CHECK, Intent.FORMULA})
_ANSWER_LIKE_INTENTS = _STEP_LIKE_INTENTS | {Intent.HINT, Intent.SOLUTION}
# Beside /solve, /remind or /timezone, these may be the value that was asked for.
_INPUT_LIKE_INTENTS = frozenset(
    {Intent.ANSWER, Intent.STEP, Intent.FORMULA, Intent.PROBLEM, Intent.LANGUAGE, Intent.UNKNOWN}
)
# Prose on an unfamiliar subject resembles these.
_REMARK_INTENTS = frozenset({Intent.SOCIAL, Intent.UNKNOWN, Intent.LANGUAGE, Intent.PROBLEM})
_UNGRADED_TEXT_CODES = (GradeCode.TEXT_SAVED, GradeCode.TEXT_TOO_SHORT, GradeCode.TEXT_TOO_LONG)


class Interpretation(NamedTuple):
    """A message's topic, the other topics to offer if that is uncertain, and its grade."""

    topic: Topic
    alternatives: tuple[Topic, ...] = ()
    # Set if a question is open. It is applied only if `is_for_question`.
    result: GradeResult | None = None

    @property
    def is_for_question(self) -> bool:
        return self.result is not None and self.topic in (Topic.ANSWER, Topic.STEP)


def interpret_message(course: Course, view: AttemptView | None, text: str) -> Interpretation:
    """Interpret `text`, which names no button. `view` is the open question, if there is one."""
    result = get_question_type(view).grade(view, text) if view else None
    if view and result and _is_plain_answer(view, text, result):
        return _interpret_as_answer(result)
    if find_requested_term(course, text):
        return Interpretation(Topic.DEFINE)
    is_graded = result is not None and (result.has_answer or result.is_step)
    is_short_phrase = len(text) <= _MAX_TERM_LENGTH and not _DIGIT.search(text)
    if not is_graded and is_short_phrase and find_term(course, text):
        return Interpretation(Topic.DEFINE)
    if view and result and (interpretation := _interpret_by_progress(view, text, result)):
        return interpretation
    classification = classify_message(text)
    if view is None or result is None:
        return Interpretation(classification.topic, classification.alternatives)
    if result.code in _UNGRADED_TEXT_CODES:
        return _interpret_prose(text, result, classification)
    if is_graded:
        return _interpret_graded(view, text, result, classification)
    return _interpret_ungraded(view, text, result, classification)


def find_interruption(course: Course, text: str) -> Topic | None:
    """Return the topic of `text` if it is clearly not the value that a subdialog is asking for."""
    if find_requested_term(course, text):
        return Topic.DEFINE
    if _DIGIT.search(text) or not _WORD.search(text):
        return None
    classification = classify_message(text)
    is_certain = classification.confidence >= _MIN_OVERRIDE_CONFIDENCE
    topic = classification.topic
    return topic if is_certain and topic.intent not in _INPUT_LIKE_INTENTS else None


def grade_as_topic(view: AttemptView, text: str, topic: Topic) -> GradeResult:
    """Grade `text`, which is known to be an answer or a step."""
    question = get_question_type(view)
    result = question.grade(view, text)
    if topic is Topic.STEP and not result.is_step and isinstance(question, NumericQuestion):
        claim = question.grade_step_claim(view, text)
        # A label that fits no step is better reported as a wrong label.
        is_mislabelled = result.code is GradeCode.UNMATCHED_LABEL
        if claim and not (is_mislabelled and claim.code is GradeCode.STEP_REJECTED):
            return claim
        return result
    if not (result.has_answer or result.is_step) and (answer := remove_reason(text)):
        shortened_result = question.grade(view, answer)
        return shortened_result if shortened_result.has_answer else result
    return result


def _is_plain_answer(view: AttemptView, text: str, result: GradeResult) -> bool:
    if result.code in _UNGRADED_TEXT_CODES:
        return False
    if view.is_numeric:
        return _is_plain_numeric_answer(view, text, result)
    if view.is_symbolic:
        return result.has_answer or resembles_formula(text)
    is_short = len(text.split()) <= _MAX_PLAIN_CHOICE_WORDS or not _WORD.search(text)
    return result.has_answer and (is_short or text == result.normalized_answer)


def _is_plain_numeric_answer(view: AttemptView, text: str, result: GradeResult) -> bool:
    if _is_wordless_number(text) or is_plain_quantity(text, view.asked_step.quantity_type):
        return True
    if is_story_quantity(view, text) and (result.has_answer or has_other_unit(view, text)):
        return True
    return _is_wordless_number(rewrite_prompt_echoes(view, text))


def _is_wordless_number(text: str) -> bool:
    return bool(_DIGIT.search(text)) and not _WORD.search(text)


def _interpret_as_answer(
    result: GradeResult, alternatives: tuple[Topic, ...] = ()
) -> Interpretation:
    return Interpretation(Topic.STEP if result.is_step else Topic.ANSWER, alternatives, result)


def _interpret_by_progress(
    view: AttemptView, text: str, result: GradeResult
) -> Interpretation | None:
    """Recognize a sentence about the requested step, a solved part or the answer's size."""
    if not view.is_numeric or result.is_accepted:
        return None
    is_prompted = view.attempt.prompted_step and not view.attempt.step_name
    if is_prompted and result.has_answer and not result.faults:
        claim = grade_as_topic(view, text, Topic.STEP)
        if claim.code is GradeCode.STEP_CONFIRMED:
            return _interpret_as_answer(claim)
    if "=" in text or len(text.split()) < _MIN_REMARK_WORDS:
        return None
    numbers = list_mentioned_numbers(text)
    solved_values = [view.model.get_value(part.value) for part in view.solved_parts]
    is_about_size = COMPARISON.search(text.lower())
    if is_about_size and numbers and any(map(numbers[0].matches, solved_values)):
        return Interpretation(Topic.WHY)
    if (
        is_about_size
        and not (result.has_answer or result.is_step)
        and text.lower().startswith("is ")
    ):
        return Interpretation(Topic.CHECK_CLOSE)
    return None


def _interpret_prose(
    text: str, result: GradeResult, classification: Classification
) -> Interpretation:
    """Any few words would be saved as a written explanation, so only the classifier can tell."""
    topic = classification.topic
    if topic.intent in (Intent.ANSWER, Intent.STEP):
        return _interpret_as_answer(result)
    alternatives = classification.alternatives
    if result.code is GradeCode.TEXT_TOO_LONG and topic is not Topic.PROBLEM:
        return _interpret_as_answer(result)
    if not result.has_answer:
        return Interpretation(topic, alternatives, result)
    is_long, is_remark = len(text) > _MAX_QUESTION_LENGTH, topic.intent in _REMARK_INTENTS
    if "?" not in text and (
        is_long or Topic.ANSWER in alternatives or (is_remark and alternatives)
    ):
        return _interpret_as_answer(result)
    if is_long and not (text.endswith("?") or topic is Topic.PROBLEM):
        return _interpret_as_answer(result)
    if alternatives or is_long:
        alternatives = tuple(dict.fromkeys((Topic.ANSWER, *alternatives)))[:2]
    return Interpretation(topic, alternatives, result)


def _interpret_graded(
    view: AttemptView, text: str, result: GradeResult, classification: Classification
) -> Interpretation:
    """The question accepts `text`, so it is graded unless the classifier rules an answer out."""
    topic = classification.topic
    is_certain = classification.confidence >= _MIN_OVERRIDE_CONFIDENCE
    may_be_answer = not {Topic.ANSWER, Topic.STEP}.isdisjoint(classification.alternatives)
    is_in_words = topic.intent in _REMARK_INTENTS and not _DIGIT.search(text) and not is_certain
    if "=" in text or may_be_answer or is_in_words:
        return _interpret_as_answer(result)
    if topic is Topic.STEP and is_certain and not view.attempt.step_name:
        # "Female: 0.75" resembles a step, so only the model can say that it is one.
        claim = grade_as_topic(view, text, topic)
        return _interpret_as_answer(claim if claim.code is GradeCode.STEP_CONFIRMED else result)
    if topic.intent in (_STEP_LIKE_INTENTS if result.is_step else _ANSWER_LIKE_INTENTS):
        return _interpret_as_answer(result)
    if result.is_step and is_certain:  # a question may quote a step's value
        return Interpretation(topic, (), result)
    return Interpretation(topic, (Topic.STEP if result.is_step else Topic.ANSWER,), result)


def _interpret_ungraded(
    view: AttemptView, text: str, result: GradeResult, classification: Classification
) -> Interpretation:
    topic, alternatives = classification.topic, classification.alternatives
    if topic in (Topic.ANSWER, Topic.STEP):
        # Only a confident classifier lets part of a message be graded.
        regraded = grade_as_topic(view, text, topic)
        if not alternatives or regraded.code is GradeCode.STEP_CONFIRMED:
            result = regraded
        is_graded = result.has_answer or result.is_step
        others = tuple(each for each in alternatives if each not in (Topic.ANSWER, Topic.STEP))
        return _interpret_as_answer(result, () if is_graded else others)
    return Interpretation(topic, alternatives, result)
