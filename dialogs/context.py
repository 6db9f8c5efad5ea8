"""The context of one turn: what a handler can read, and where it puts its effects."""

from functools import cached_property
from random import Random

from content.course import Course
from content.errors import ModelInputError
from content.own_item import build_own_item
from dialogs.actions.base import Action
from dialogs.attempts import AttemptView
from dialogs.chat_state_editor import ChatStateEditor
from dialogs.courses import build_class_course, build_group_course, build_user_course
from dialogs.events import Event
from dialogs.progress.recorder import ProgressRecorder
from dialogs.response_builder import ResponseBuilder
from dialogs.state import Attempt, AttemptMode, ChatState, Classroom, Progress
from dialogs.turn import Change, StateReader, Timer, TurnResult

_CODE_ALPHABET = "abcdefghijkmnpqrstuvwxyz23456789"  # without the lookalikes l, o, 0 and 1


class TurnContext:
    """Every handler's first argument. Nothing is stored or sent until `build_result`.

    `course` includes the uploaded lessons that this chat can see.
    """

    def __init__(self, course: Course, store: StateReader, event: Event) -> None:
        self._base_course = course
        self.store = store
        self.event = event
        self.chat_key = chat_key = event.chat_key
        self.now = event.timestamp
        # Records use this, so that work sent before a deadline is not made late by downtime.
        self.sent_at = min(event.sent_at or self.now, self.now)
        # A timer has no sender, but a private chat still belongs to one user.
        self.user_id = event.sender.id or (0 if chat_key.is_group else chat_key.chat_id)
        if chat_key.is_group:
            self.course = build_group_course(course, store, chat_key.chat_id)
        else:
            self.course = build_user_course(course, store, self.user_id)
        self.chat = ChatStateEditor(store.get_chat_state(chat_key) or ChatState(chat_key), event)
        self.responses = ResponseBuilder(event, self.chat)
        self.action: Action | None = None  # the latest that a private chat dispatched
        self._recorders: dict[int, ProgressRecorder] = {}
        self._changes: list[Change] = []
        self._timers: list[Timer] = []

    @property
    def state(self) -> ChatState:
        return self.chat.state

    @property
    def is_on_telegram(self) -> bool:
        return bool(self.store.bot_username)

    @cached_property
    def rng(self) -> Random:
        """The turn's generator. Transcripts depend on the order in which it is drawn from."""
        return Random(self.event.seed)

    @property
    def recorder(self) -> ProgressRecorder:
        """The recorder of the user in a private chat, and of the group itself in a group."""
        return self.get_recorder(self.chat_key.chat_id if self.chat_key.is_group else self.user_id)

    def get_class_course(self, classroom: Classroom) -> Course:
        """Return the course that every member of `classroom` can see."""
        return build_class_course(self._base_course, self.store, classroom)

    def get_group_course(self, chat_id: int) -> Course:
        return build_group_course(self._base_course, self.store, chat_id)

    def add_class_lessons(self, classroom: Classroom) -> None:
        """Extend `course` with the lessons of a class that the user joins in this turn."""
        self.course = build_user_course(self._base_course, self.store, self.user_id, [classroom])

    def get_recorder(self, owner_id: int) -> ProgressRecorder:
        if owner_id not in self._recorders:
            self._recorders[owner_id] = ProgressRecorder(
                self.course, self.store, self.chat_key.chat_id, owner_id, self.sent_at
            )
        return self._recorders[owner_id]

    def get_progress(self) -> Progress:
        return self.recorder.get_progress()

    def count_own_records(self) -> int:
        """Return the number of the user's activity records that this turn has added so far."""
        recorder = self._recorders.get(self.user_id)
        return recorder.count_records() if recorder else 0

    def resolve_attempt(self, attempt: Attempt | None) -> AttemptView | None:
        """Pair `attempt` with its item. Return None if the item has been removed or changed."""
        if attempt and attempt.mode == AttemptMode.OWN:
            return _resolve_own_attempt(attempt)
        item = self.course.items.get(attempt.item_id) if attempt else None
        if attempt and attempt.group_id and not item:
            item = self.get_group_course(attempt.group_id).items.get(attempt.item_id)
        if not (attempt and item and item.fingerprint == attempt.fingerprint):
            return None
        if not item.is_problem_of(attempt.signature, attempt.inputs, is_variant=attempt.is_variant):
            return None
        return AttemptView(item, attempt)

    def get_latest_attempt(self) -> AttemptView | None:
        """Return the private chat's attempt, even if it is closed. An open exam hides it."""
        return None if self.state.exam else self.resolve_attempt(self.state.attempt)

    def get_exam_attempt(self) -> AttemptView | None:
        """Return the question that an open exam is asking."""
        exam = self.state.exam
        if not exam or exam.question_index is None:
            return None
        return self.resolve_attempt(exam.questions[exam.question_index].attempt)

    def get_open_attempt(self) -> AttemptView | None:
        view = self.get_latest_attempt()
        return view if view and not view.attempt.is_closed else None

    def get_open_question(self) -> AttemptView | None:
        """Return the open attempt, unless it is a card that asks nothing."""
        view = self.get_open_attempt()
        return view if view and view.has_question else None

    def generate_code(self, length: int) -> str:
        return "".join(self.rng.choices(_CODE_ALPHABET, k=length))

    def add_change(self, change: Change) -> None:
        """Save a row, or delete one. `store` does not reflect it until the next turn."""
        self._changes.append(change)

    def set_timer(self, timer: Timer) -> None:
        self._timers.append(timer)

    def build_result(self) -> TurnResult:
        changes = self._changes.copy()
        for recorder in self._recorders.values():
            changes += recorder.list_changes()
        if self.chat.is_changed:
            changes.append(self.state)
        responses = self.responses
        return TurnResult(changes, responses.build_responses(), self._timers, responses.codes)


def _resolve_own_attempt(attempt: Attempt) -> AttemptView | None:
    try:
        item = build_own_item(attempt.inputs)
    except ModelInputError:  # a later release has stricter limits
        return None
    return AttemptView(item, attempt) if item.fingerprint == attempt.fingerprint else None
