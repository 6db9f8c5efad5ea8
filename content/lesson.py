"""A lesson: the contents of one lesson file, with its items in teaching order."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from content.errors import ContentError, ModelInputError
from content.files import MemoryFile, SourceDirectory
from content.item import Item, build_example_model, get_placeholder_value
from content.lesson_files import schema
from content.number_formatting import Number
from content.scoped_ids import build_scoped_id
from content.suggestions import suggest_name
from content.templates import render_template


class LessonOwner(NamedTuple):
    """The teacher who uploaded a lesson, and the only files that it can name."""

    user_id: int
    datasets: list[MemoryFile]


class Lesson:
    """`items` holds each exercise, preceded by its cards, and then the closing cards.

    Here and in `Item`, `id` is unique, and is what is stored and put in buttons. `local_id` is the
    author's, which people see and type. They differ in an upload, and for each of `scoped_ids`.
    """

    def __init__(
        self,
        metadata: schema.LessonMetadata,
        path: Path,
        examples: Mapping[str, schema.Problem],
        terms: Sequence[schema.Term],
        cards: Sequence[schema.Card],
        exercises: Sequence[schema.Exercise],
        practice: Sequence[schema.Exercise],
        owner: LessonOwner | None = None,
        scoped_ids: Collection[str] = (),
    ) -> None:
        self.metadata = metadata
        self.owner = owner
        self.owner_id = owner.user_id if owner else 0
        self.scoped_ids = frozenset(scoped_ids)
        self.local_id = metadata.id
        self.id = build_scoped_id(self.owner_id, metadata.id) if owner else metadata.id
        self.title = metadata.title
        self.path = path
        self.directory: SourceDirectory = owner.datasets if owner else path.parent
        self.examples = examples
        self.terms = terms
        self.terms_by_name = {
            name.casefold(): term for term in terms for name in (*term.also, term.name)
        }
        self.cards = [Item(card, self) for card in cards]
        self.exercises = [Item(exercise, self) for exercise in exercises]
        self.practice = [Item(exercise, self) for exercise in practice]
        self.items: list[Item] = []
        for exercise in self.exercises:
            self.items += [
                item
                for item, card in zip(self.cards, cards, strict=True)
                if not card.at_end and (card.before or exercises[0].id) == exercise.local_id
            ]
            self.items.append(exercise)
        self.items += [
            item
            for item, card in zip(self.cards, cards, strict=True)
            if card.at_end or not exercises
        ]

    def get_exercise_id(self, local_id: str) -> str:
        """Return the stored id of the exercise that the author calls `local_id`."""
        if self.owner or local_id in self.scoped_ids:
            return build_scoped_id(self.owner_id, self.local_id, local_id)
        return local_id

    def with_scoped_ids(self, scoped_ids: Collection[str]) -> Lesson:
        if self.scoped_ids == frozenset(scoped_ids):
            return self
        return Lesson(
            self.metadata,
            self.path,
            self.examples,
            self.terms,
            [item.card for item in self.cards if item.card],
            [item.spec for item in self.exercises],
            [item.spec for item in self.practice],
            self.owner,
            scoped_ids,
        )

    def get_example_value(self, name: str) -> Number:
        """Return a value such as `peach.total`, which is `total` in the example `peach`."""
        example_id, _, value_name = name.partition(".")
        if (example := self.examples.get(example_id)) is None:
            known_names = [f"{other_id}.{value_name or '…'}" for other_id in self.examples]
            advice = suggest_name(name, known_names)
            raise ContentError(f"{{{name}}} is not a known placeholder. {advice}")
        try:
            model = build_example_model(example)
        except ModelInputError:
            message = f"{{{name}}} needs the example {example_id}. Fix that example."
            raise ContentError(message) from None
        return get_placeholder_value(model, value_name)

    def render_text(self, template: str) -> str:
        return render_template(template, self.get_example_value)
