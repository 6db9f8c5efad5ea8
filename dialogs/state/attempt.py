"""The state of one attempt at an item."""

from enum import StrEnum

from msgspec import field

from dialogs.state.base import StoredStruct


class AttemptMode(StrEnum):
    """Why an item was opened, which decides what follows it."""

    LESSON = "lesson"
    REREAD = "reread"
    PRACTICE = "practice"
    REVIEW = "review"
    ROUND = "round"
    MAKEUP = "makeup"  # it decides an exercise that had too many misses
    EXAM = "exam"
    OWN = "own"  # the learner's own problem, whose one-line form is `Attempt.inputs`


class Attempt(StoredStruct, frozen=True):
    """One try at a card or an exercise. A part is one asked value, statement or idea."""

    item_id: str = field(name="item")
    fingerprint: str = field(name="shape")  # `Item.fingerprint` when the attempt began
    inputs: str = ""
    seed: int = 0  # fixes the order of shuffled options
    mode: AttemptMode = AttemptMode.LESSON
    is_variant: bool = field(default=False, name="fresh")
    # Solved or skipped. The attempt is kept so that its chart and solution can be shown.
    is_closed: bool = field(default=False, name="closed")
    part_index: int = field(default=0, name="part")
    completed_parts: tuple[int, ...] = field(default=(), name="done")
    missed_parts: tuple[int, ...] = field(default=(), name="missed")  # one for each wrong answer
    signature: str = field(default="", name="problem")  # `Item.signature` when the attempt began
    original_item_id: str = field(default="", name="original")  # the exercise that MAKEUP decides
    group_id: int = 0  # of a round on an uploaded item, which a member may not otherwise see
    is_in_set: bool = False  # a round that asks every part, and only in private

    # These last for the whole attempt.
    # One for each correct answer to a missed part that did not yet complete it.
    recovered_parts: tuple[int, ...] = field(default=(), name="recovered")
    has_first_outcome: bool = field(default=False, name="judged")
    used_help: bool = field(default=False, name="helped")
    solution_viewed: bool = field(default=False, name="spoiled")
    explanation: str = field(default="", name="written")
    completed_steps: tuple[str, ...] = field(default=(), name="stepped")
    earlier_steps: tuple[str, ...] = field(default=(), name="behind")  # done for earlier parts
    # (step name, fraction) for each accepted step whose value differs from the tutor's.
    learner_values: tuple[tuple[str, str], ...] = field(default=(), name="own")
    # Of the explanations and examples that have been sent, so that the next one is new.
    shown_checksums: tuple[int, ...] = field(default=(), name="shown")

    # These are reset for each part.
    hint_count: int = field(default=0, name="hints")
    near_miss_count: int = field(default=0, name="near_misses")
    was_swapped: bool = field(default=False, name="swapped")
    selection: tuple[int, ...] = field(default=(), name="picks")  # ticked or ordered so far
    last_pressed_answer: str = field(default="", name="last_tap")
    # The misconceptions that all give the last answer.
    candidate_misconceptions: tuple[str, ...] = field(default=(), name="suspects")
    step_name: str = field(default="", name="step")  # the guided step being asked, if any
    step_miss_count: int = field(default=0, name="step_misses")
    prompted_step: str = ""  # what the tutor asked for, after a step that the learner volunteered

    # The calculator has just been opened, so a bare expression is not an answer.
    is_calculator_open: bool = field(default=False, name="calculating")
