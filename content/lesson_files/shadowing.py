"""Keeping an author's ids when a later release adds a built-in lesson or exercise with one of them.

The author's learners have records under those ids, so it is the built-in one that is renamed.
"""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from content.item import Item
from content.lesson import Lesson
from content.lesson_files import schema
from content.validation.diagnostics import Diagnostic, Severity

_SUFFIX = "-built-in"
_MAX_ID_LENGTH = 32
# No lesson file could use these ids of 0.1.0, so every record under them is the built-in one's.
_RESERVED_LESSON_IDS = frozenset(
    [
        "belief",
        "opening",
        "practice-beta",
        "practice-binomial",
        "practice-counts",
        "practice-discrete",
        "practice-ideas",
        "practice-normal",
        "practice-test",
        "rates",
        "updating",
    ]
)
_RESERVED_ITEM_IDS = frozenset(
    [
        "all-clear",
        "anxiety",
        "apples",
        "ballot",
        "banknote",
        "battery",
        "beat-the-target",
        "bent-coin",
        "bold-banner",
        "break-even",
        "button-colour",
        "clear-morning",
        "coin-doubts",
        "delivery",
        "fans",
        "filter-log",
        "forecasts",
        "free-throws",
        "freezer",
        "guessers",
        "honest-range",
        "house-rents",
        "ingredients",
        "inspection",
        "interval-claims",
        "late-trains",
        "loaded-die",
        "manager",
        "missing-piece",
        "mixed-results",
        "name-clinic",
        "name-scales",
        "name-spam",
        "new-cafe",
        "new-checkout",
        "newsletter",
        "next-visitor",
        "no-bites",
        "no-faults",
        "on-time",
        "prior-weight",
        "quiet-line",
        "rainfall",
        "rare-fault",
        "screening",
        "second-test",
        "seed-packet",
        "sniffer-dog",
        "spam",
        "supplier",
        "surprising-poll",
        "three-lines",
        "true-of-likelihoods",
        "two-days",
        "two-negatives",
        "two-priors",
        "two-trays",
        "weld-scan",
        "which-way-round",
        "who-gains",
        "witness",
        "workflow",
        "yesterdays-answer",
    ]
)


def rename_shadowed_ids(built_in: Sequence[Lesson], custom: Sequence[Lesson]) -> list[Lesson]:
    """Return the `built_in` lessons, with another id for each one that `custom` uses."""
    lesson_ids, item_ids = _list_claimed_ids(custom)

    def rename_exercise(item: Item) -> schema.Exercise:
        if item.id not in item_ids:
            return item.spec
        return replace(item.spec, id=_add_suffix(item.id), title=item.title)

    def rename_lesson(lesson: Lesson) -> Lesson:
        metadata = lesson.metadata
        return Lesson(
            replace(metadata, id=_add_suffix(lesson.id)) if lesson.id in lesson_ids else metadata,
            lesson.path,
            lesson.examples,
            lesson.terms,
            [
                replace(card, before=_add_suffix(card.before)) if card.before in item_ids else card
                for item in lesson.cards
                if (card := item.card)
            ],
            list(map(rename_exercise, lesson.exercises)),
            list(map(rename_exercise, lesson.practice)),
        )

    return list(map(rename_lesson, built_in))


def find_shadowing_ids(
    built_in: Sequence[Lesson], custom: Sequence[Lesson]
) -> Iterator[Diagnostic]:
    """Yield a warning for each id of `custom` that renames a built-in lesson or exercise."""
    lesson_ids, item_ids = _list_claimed_ids(built_in)
    for lesson in custom:
        if lesson.id in lesson_ids:
            yield Diagnostic(lesson.path, "", "id", _format_warning(lesson.id), Severity.WARNING)
        for item in (*lesson.exercises, *lesson.practice):
            if item.local_id in item_ids:
                warning = _format_warning(item.local_id)
                yield Diagnostic.from_item(item, "id", warning, Severity.WARNING)


def _list_claimed_ids(lessons: Sequence[Lesson]) -> tuple[set[str], set[str]]:
    """Return the ids of `lessons`, and of their exercises, that are not reserved."""
    item_ids = {
        item.local_id for lesson in lessons for item in (*lesson.exercises, *lesson.practice)
    }
    return {lesson.id for lesson in lessons} - _RESERVED_LESSON_IDS, item_ids - _RESERVED_ITEM_IDS


def _add_suffix(identifier: str) -> str:
    return identifier[: _MAX_ID_LENGTH - len(_SUFFIX)] + _SUFFIX


def _format_warning(identifier: str) -> str:
    return (
        f"the built-in {identifier} becomes {_add_suffix(identifier)} while you use this id. "
        "Keep it if learners have used yours. Otherwise choose another."
    )
