"""Splitting a long menu into pages that each fit a phone's screen."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from dialogs.actions.base import Action
from dialogs.actions.menus import Menu, ShowPage
from dialogs.messages import ButtonSpec


class Page[T](NamedTuple):
    """Some consecutive entries of a menu, and the buttons for the adjacent pages."""

    entries: Sequence[T]
    start_index: int
    position: str  # such as "(2 of 3)"; empty if there is one page
    navigation_row: list[ButtonSpec]


def select_page[T](
    entries: Sequence[T], menu: Menu, page_index: int, page_size: int, lesson_id: str = ""
) -> Page[T]:
    return build_page(
        entries, page_index, page_size, lambda index: ShowPage(menu, index, lesson_id)
    )


def build_page[T](
    entries: Sequence[T], page_index: int, page_size: int, build_action: Callable[[int], Action]
) -> Page[T]:
    """Return one page of `entries`. `page_index` is clamped, because it is untrusted input."""
    page_count = max(math.ceil(len(entries) / page_size), 1)
    page_index = min(max(page_index, 0), page_count - 1)
    row = []
    if page_index > 0:
        row.append(ButtonSpec("Previous", build_action(page_index - 1)))
    if page_index < page_count - 1:
        row.append(ButtonSpec("More ➜", build_action(page_index + 1)))
    start_index = page_index * page_size
    position = f"({page_index + 1} of {page_count})" if page_count > 1 else ""
    return Page(entries[start_index : start_index + page_size], start_index, position, row)
