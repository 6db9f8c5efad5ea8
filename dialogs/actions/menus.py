"""The action that shows one page of a long menu."""

from enum import StrEnum, auto

from dialogs.actions.base import Action


class Menu(StrEnum):
    """A list that grows with the course. Buttons hold the values, so they are fixed."""

    LESSONS = auto()
    ASSIGN = auto()
    SKILLS = auto()
    MASTERY = auto()
    PRACTICE = auto()
    TERMS = auto()
    EXAMS = auto()
    SHEETS = auto()  # the lessons that have a formula sheet
    FORMULAS = auto()
    SYMBOLS = auto()
    UPLOADS = auto()


class ShowPage(Action, frozen=True):
    """Show the page `page_index` of `menu`, or the nearest page if there is no such page."""

    verb = "page"
    menu: Menu
    page_index: int = 0
    lesson_id: str = ""  # for FORMULAS and SYMBOLS

    @classmethod
    def from_argument(cls, argument: str) -> Action:
        menu, page_index, *lesson_id = argument.split(",", 2)
        return cls(Menu(menu), int(page_index), *lesson_id)

    def encode_argument(self) -> str:
        position = f"{self.menu},{self.page_index}"
        return f"{position},{self.lesson_id}" if self.lesson_id else position
