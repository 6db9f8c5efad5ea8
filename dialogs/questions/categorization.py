"""Assigning statements to categories, one statement at a time."""

from collections.abc import Sequence

from content.item import Item
from content.lesson_files.schema import CategorizedStatement, Option
from dialogs.attempts import AttemptView
from dialogs.questions.option_order import shuffle_entries
from dialogs.questions.single_choice import SingleChoiceQuestion


class CategorizationQuestion(SingleChoiceQuestion):
    """Each part is one statement, and its options are the categories."""

    def count_parts(self, item: Item) -> int:
        return len(item.spec.items)

    def list_statements(self, view: AttemptView) -> list[CategorizedStatement]:
        """Return the statements in the order that they are asked."""
        return shuffle_entries(view.item.spec.items, view.attempt.seed)

    def get_statement(self, view: AttemptView) -> CategorizedStatement:
        return self.list_statements(view)[view.attempt.part_index]

    def get_options(self, view: AttemptView) -> Sequence[Option]:
        correct_category = self.get_statement(view).category
        return [
            Option(text=category, right=category == correct_category)
            for category in view.item.spec.categories
        ]
