"""A learner who knows every answer, run against the real dialog and an in-memory database."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from typing import NamedTuple

from bot.storage.state_repository import StateRepository
from bot.terminal.session import TERMINAL_CHAT_KEY, TerminalSession
from content.course import Course
from content.errors import ContentError
from content.item import Item
from content.lesson import Lesson
from dialogs.actions.learning import PressOption
from dialogs.attempts import AttemptView
from dialogs.questions import get_question_type
from dialogs.responses import Response
from dialogs.views import buttons
from dialogs.views.questions import get_renderer


class Exchange(NamedTuple):
    """One line of input, and the tutor's responses to it."""

    line: str
    responses: Sequence[Response]


class UnsolvableExerciseError(ContentError):
    """The tutor did not accept the answer that it expects for `item`."""

    def __init__(self, item: Item, answer: str) -> None:
        super().__init__(
            f"the tutor does not accept its own answer, “{answer[:60]}”. "
            "Make the options easier to tell apart, or the numbers less extreme."
        )
        self.item = item


class SimulatedLearner:
    """Sends lines to `session`, as a learner in the terminal would."""

    def __init__(self, session: TerminalSession, store: StateRepository) -> None:
        self.session = session
        self._course = session.course
        self._store = store

    def get_latest_attempt(self) -> AttemptView:
        state = self._store.get_chat_state(TERMINAL_CHAT_KEY)
        assert state and state.attempt, "no item has been opened"
        return AttemptView(self._course.items[state.attempt.item_id], state.attempt)

    def send(self, line: str) -> Exchange:
        return Exchange(line, self.session.send(line))

    def answer_open_item(self) -> Iterator[Exchange]:
        """Answer every part of the open item. Raises UnsolvableExerciseError."""
        view = self.get_latest_attempt()
        item = view.item
        while view.item is item and not view.attempt.is_closed:
            answer, completed_parts = _choose_input(view), view.attempt.completed_parts
            yield self.send(answer)
            view = self.get_latest_attempt()
            is_still_open = view.item is item and not view.attempt.is_closed
            if is_still_open and view.attempt.completed_parts == completed_parts:
                raise UnsolvableExerciseError(item, answer)

    def complete_lesson(self, lesson: Lesson) -> Iterator[Exchange]:
        yield self.send(f"/lesson {lesson.id}")
        for item in lesson.items:
            yield from self.answer_open_item()
            if not item.card and item is not lesson.items[-1]:
                yield self.send(buttons.NEXT.label)


@contextmanager
def simulate_learner(course: Course, seed: int | None = 0) -> Iterator[SimulatedLearner]:
    with closing(StateRepository(None)) as store:
        yield SimulatedLearner(TerminalSession(course, store, seed), store)


def _choose_input(view: AttemptView) -> str:
    """Return the label of the button that gives the correct answer, or else the answer itself."""
    if not view.has_question:
        return buttons.NEXT.label
    question = get_question_type(view)
    answer = question.get_correct_answer(view)
    labels = (
        label
        for row in get_renderer(view).render_prompt(view).keyboard
        for label, action, _ in row
        if isinstance(action, PressOption) and question.press_option(view, action.value) == answer
    )
    return next(labels, answer)
