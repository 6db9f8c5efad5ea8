"""The summary of a learner's or a group's activity."""

from enum import StrEnum

from msgspec import field

from dialogs.state.base import StoredStruct


class Outcome(StrEnum):
    """The first outcome of a problem, as knowledge tracing observes it."""

    CORRECT = "right"
    INCORRECT = "wrong"
    CORRECT_WITH_HELP = "helped"


class SkillEstimate(StoredStruct, frozen=True, array_like=True):
    """The estimate of one skill. It is stored as an array, so the field order is fixed."""

    mastery: float  # the probability that the learner has the skill
    prior_mastery: float  # the same before `outcome`, allowing for forgetting
    outcome: Outcome
    # The skill's FSRS memory state.
    stability: float
    difficulty: float
    reviewed_at: float
    due_at: float
    # The evidence that mastery also requires, from correct first outcomes without help.
    solved_item_ids: tuple[str, ...] = ()  # only as many as are required
    first_solved_at: float | None = None
    is_solved_on_later_day: bool = False


class Progress(StoredStruct, frozen=True):
    """A fold of one owner's activity records, by `progress.summary.apply_record`.

    It is a cache, which `ProgressRecorder` rebuilds from the records whenever it is outdated.
    """

    owner_id: int = field(name="owner")  # a user id or a group's chat id

    # Sets of exercise ids.
    solved: frozenset[str] = frozenset()
    solved_after_solution: frozenset[str] = field(default=frozenset(), name="unearned")
    skipped: frozenset[str] = frozenset()
    # Those whose default inputs have a first outcome, and those that have had only help so far.
    with_first_outcome: frozenset[str] = field(default=frozenset(), name="judged")
    with_help: frozenset[str] = field(default=frozenset(), name="helped")

    # Checksums of the latest variants that have a first outcome.
    recent_variants: tuple[int, ...] = field(default=(), name="recent")
    read_cards: frozenset[str] = field(default=frozenset(), name="read")
    skills: frozendict[str, SkillEstimate] = frozendict()
    recent_misconceptions: tuple[str, ...] = field(default=(), name="slips")  # oldest first

    # What the fold depended on: `summary.RULES_VERSION`, and each exercise's `Item.signature`.
    rules_version: int = field(default=1, name="rules")
    signatures: frozendict[str, str] = field(default=frozendict(), name="problems")
