"""The formulas that a lesson's problems use."""

from functools import lru_cache
from typing import NamedTuple

from content.item import Item
from content.lesson import Lesson
from content.models.formulas import Formula


class SheetEntry(NamedTuple):
    """A formula, and the first problem that uses it. The legend is in that problem's words."""

    formula: Formula
    item: Item


@lru_cache(maxsize=128)
def list_sheet_entries(lesson: Lesson) -> tuple[SheetEntry, ...]:
    """Return each distinct formula of `lesson`, grouped by model, in teaching order."""
    entries: dict[str, SheetEntry] = {}
    for item in (*lesson.exercises, *lesson.practice):
        if item.has_symbolic_part:
            continue  # its formulas are its answer
        for formula in list_item_formulas(item, item.default_inputs):
            entries.setdefault(formula.text, SheetEntry(formula, item))
    lines = {text: frozenset(text.splitlines()) for text in entries}
    # One formula can be a part of a longer one.
    entries = {t: e for t, e in entries.items() if not any(lines[t] < o for o in lines.values())}
    model_names = [entry.item.problem.model for entry in entries.values()]
    return tuple(sorted(entries.values(), key=lambda e: model_names.index(e.item.problem.model)))


def list_item_formulas(item: Item, inputs: str) -> list[Formula]:
    """Return the formulas of each value that `item` asks for."""
    names = (part.value for part in item.spec.ask)
    return [formula for name in names for formula in item.build_model(inputs).list_formulas(name)]
