"""Finding the step that a question is about, and judging a proposed next move."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from content.models.steps import Step
from content.operations import Operation, list_operations
from dialogs.attempts import AttemptView
from dialogs.parsing.mentions import (
    MentionedNumber,
    extract_keywords,
    list_mentioned_numbers,
    list_mentioned_operations,
)
from dialogs.tutoring.focus import (
    find_discussed_step,
    find_hidden_names,
    find_next_step,
    list_target_steps,
)

# How much each kind of match between a question and a step counts.
_MAIN_OPERATION_SCORE = 6
_OPERATION_SCORE = 4
_FRACTION_SCORE = 4
_OPERAND_WORD_SCORE = 4  # for a word in the label of every operand
_LABEL_WORD_SCORE = 2
_NUMBER_SCORE = 2
_REASON_WORD_SCORE = 1


class MoveCode(Enum):
    """How a proposed operation relates to the solution."""

    NEXT = auto()
    VALID = auto()  # the numbers and operation of some step, on either route
    LATER = auto()
    EARLIER = auto()
    WRONG_NUMBERS = auto()
    UNUSED = auto()


class ProposedMove(NamedTuple):
    """`step` is the one that has the operation, or the next one if none has."""

    code: MoveCode
    operation: Operation
    step: Step


def find_mentioned_step(view: AttemptView, text: str, *, is_strict: bool) -> Step | None:
    """Return the step whose operations, words and numbers best match `text`, if any does.

    If `is_strict`, one word in common with a step's reason is not enough.
    """
    # "Why multiply and not add?" is about multiplying.
    operations = list_mentioned_operations(text.partition(" not ")[0]) or list_mentioned_operations(
        text
    )
    keywords = extract_keywords(text)
    numbers = list_mentioned_numbers(text, splits_fractions=True)
    fractions = [each for each in list_mentioned_numbers(text) if each.decimal_places is None]
    discussed_step = find_discussed_step(view)
    hidden_names = find_hidden_names(view)

    def compute_score(step: Step) -> int:
        step_operations = list_operations(step.expression)
        names = [name for name in (*step.dependencies, step.name) if name not in hidden_names]
        label_words = extract_keywords(" ".join((step.label, *step.aliases)))
        score = _LABEL_WORD_SCORE * len(keywords & label_words)
        score += _REASON_WORD_SCORE * len(keywords & extract_keywords(f"{step.rule} {step.reason}"))
        score += _NUMBER_SCORE * _count_matches(view, numbers, names)
        if step.name not in hidden_names:  # "why 1/7?"
            score += _FRACTION_SCORE * _count_matches(view, fractions, [step.name])
        if operations and len(step.dependencies) > 1:  # "why divide the odds?"
            operands = (view.model.steps.get(name) for name in step.dependencies)
            words = (extract_keywords(operand.label if operand else "") for operand in operands)
            score += _OPERAND_WORD_SCORE * len(keywords.intersection(*words))
        for operation in operations:
            if operation in step_operations:
                is_main = operation is step_operations[0]
                score += _MAIN_OPERATION_SCORE if is_main else _OPERATION_SCORE
        return score

    # Of equal scores, `max` keeps the first: the step on screen, and then the open part's. Of
    # those, a step that every route needs comes first, and then the latest.
    direct_names = view.model.step_graph.direct_steps
    target_steps = sorted(list_target_steps(view), key=lambda step: step.name in direct_names)[::-1]
    attempt = view.attempt
    is_discussing = attempt.step_name or attempt.prompted_step or attempt.hint_count
    shown_steps = [discussed_step] if is_discussing else []
    steps = view.model.steps
    shown_steps += [steps[name] for name in reversed(attempt.completed_steps) if name in steps]
    part_steps = (view.model.step_graph.get_steps_for(part.value) for part in view.item.spec.ask)
    candidates = [*shown_steps, *target_steps, *(step for steps in part_steps for step in steps)]
    best_step = max((step for step in candidates if step.reason), key=compute_score, default=None)
    min_score = _LABEL_WORD_SCORE if is_strict else _REASON_WORD_SCORE
    return best_step if best_step and compute_score(best_step) >= min_score else None


def judge_proposed_move(view: AttemptView, text: str) -> ProposedMove | None:
    """Judge the operation that `text` proposes. Of several, as in "add or multiply?", the best."""
    numbers = list_mentioned_numbers(text, splits_fractions=True)
    moves = [_judge_operation(view, each, numbers) for each in list_mentioned_operations(text)]
    return min(moves, key=lambda move: move.code.value, default=None)


def _judge_operation(
    view: AttemptView, operation: Operation, numbers: Sequence[MentionedNumber]
) -> ProposedMove:
    next_step, steps = find_next_step(view), list_target_steps(view)
    if len(numbers) > 1:
        hidden_names = find_hidden_names(view)
        direct_steps = view.model.step_graph.get_direct_steps_for(steps[-1].name)
        for step in (*steps, *direct_steps):
            names = [name for name in step.dependencies if name not in hidden_names]
            if operation in list_operations(step.expression) and _has_operands(
                view, numbers, names
            ):
                return ProposedMove(MoveCode.VALID, operation, step)
        return ProposedMove(MoveCode.WRONG_NUMBERS, operation, next_step)
    if next_step not in steps:  # the learner is working in shares, not counts
        steps = view.model.step_graph.get_direct_steps_for(steps[-1].name)
    position = steps.index(next_step) if next_step in steps else 0
    for code, candidates in (
        (MoveCode.NEXT, steps[position : position + 1]),
        (MoveCode.LATER, steps[position + 1 :]),
        (MoveCode.EARLIER, steps[:position][::-1]),
    ):
        for step in candidates:
            if operation in list_operations(step.expression):
                return ProposedMove(code, operation, step)
    return ProposedMove(MoveCode.UNUSED, operation, next_step)


def _has_operands(
    view: AttemptView, numbers: Sequence[MentionedNumber], names: Sequence[str]
) -> bool:
    """Return whether `numbers` are the values `names`. A 1 may be a step's own constant."""
    operands = [number for number in numbers if number.value != 1]
    return _count_matches(view, operands, names) == len(operands)


def _count_matches(
    view: AttemptView, numbers: Sequence[MentionedNumber], names: Sequence[str]
) -> int:
    values = [view.model.get_value(name) for name in names]
    return sum(any(map(number.matches, values)) for number in numbers)
