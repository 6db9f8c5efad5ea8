"""The course: every loaded lesson, indexed by what the tutor looks up."""

from collections.abc import Callable, Iterable, Sequence

from content.item import Item
from content.lesson import Lesson
from content.misconceptions import Misconception, get_owner_id, load_misconceptions
from content.models import MODELS
from content.skills import SKILLS
lazy from content.datasets.dataset import Dataset

OPENING_LESSON_ID = "opening"
WARM_UP_LESSON_ID = "opening-warm-up"
# The built-in lessons that consist of cards alone.
CARD_ONLY_LESSON_IDS = (OPENING_LESSON_ID, WARM_UP_LESSON_ID)


class Course:
    """`lessons` holds those that have exercises. The others are in no menu or report."""

    def __init__(self, all_lessons: Sequence[Lesson]) -> None:
        ordered = sorted(
            all_lessons, key=lambda lesson: (lesson.metadata.position, lesson.local_id)
        )
        self.all_lessons = ordered
        self.has_scoped_ids = any(lesson.owner or lesson.scoped_ids for lesson in ordered)
        self.lessons = {lesson.id: lesson for lesson in ordered if lesson.exercises}
        self.exercises = {item.id: item for lesson in ordered for item in lesson.exercises}
        practice = {item.id: item for lesson in ordered for item in lesson.practice}
        cards = {item.id: item for lesson in ordered for item in lesson.cards}
        self.items = self.exercises | practice | cards
        self.opening = next(lesson for lesson in ordered if lesson.id == OPENING_LESSON_ID)
        self.warm_up = next(lesson for lesson in ordered if lesson.id == WARM_UP_LESSON_ID)
        self.terms = {
            name: term
            for lesson in reversed(ordered)  # the earliest definition takes precedence
            for name, term in lesson.terms_by_name.items()
        }
        self.practice_items = [item for item in self.exercises.values() if item.spec.vary]
        self.practice_items += practice.values()
        self.practice_items_by_skill = self._group_practice_items(SKILLS, lambda item: item.skills)
        by_model = self._group_practice_items(MODELS, lambda item: [item.problem.model])
        self.practice_items_by_topic = by_model | self.practice_items_by_skill

    def find_misconception(self, misconception: str) -> Misconception | None:
        """Return the wording of a stored id, or None if it is no longer defined."""
        item = self.items.get(get_owner_id(misconception))
        return (item.find_misconception if item else load_misconceptions().get)(misconception)

    def get_dataset(self, item_id: str) -> Dataset | None:
        item = self.items.get(item_id)
        return item.cross_tabulation.dataset if item and item.cross_tabulation else None

    def _group_practice_items(
        self, keys: Iterable[str], get_keys: Callable[[Item], Sequence[str]]
    ) -> dict[str, list[Item]]:
        """Return the non-empty groups, in the order of `keys`."""
        groups = {
            key: [item for item in self.practice_items if key in get_keys(item)] for key in keys
        }
        return {key: items for key, items in groups.items() if items}
