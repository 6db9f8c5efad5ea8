"""What a transcript's directives change about the turns that follow them."""

import shlex

import msgspec
from msgspec import UNSET, Struct, UnsetType, field
from msgspec.structs import asdict, replace

from bot.turn_runner import EventHandler
from content.course import Course
from content.errors import ModelInputError
from dialogs.events import Event, TimerFired
from dialogs.interaction.attempts import AttemptCode
from dialogs.responses import EditMessage
from dialogs.turn import StateReader, TurnResult


class EventFields(Struct, frozen=True, forbid_unknown_fields=True):
    """The arguments of @turn. Each but `delay` replaces the event's field of the same name."""

    seed: int | UnsetType = UNSET
    message_id: int | UnsetType = field(default=UNSET, name="message")
    delay: float | UnsetType = UNSET  # the seconds from `sent_at` until the turn
    reply_to_message_id: int | UnsetType = field(default=UNSET, name="reply")
    reply_to_token: str | UnsetType = field(default=UNSET, name="token")
    attachment_type: str | UnsetType = field(default=UNSET, name="attachment")

    @classmethod
    def parse(cls, argument: str) -> EventFields:
        """Parse `key=value` pairs. Raises ValueError."""
        pairs = (pair.partition("=") for pair in shlex.split(argument))
        return msgspec.convert({key: value for key, _, value in pairs}, cls, strict=False)

    def format(self) -> str:
        pairs = msgspec.to_builtins(self).items()
        return " ".join(f"{key}={shlex.quote(str(value))}" for key, value in pairs)

    def apply(self, event: Event) -> Event:
        changes = {
            name: value
            for name, value in asdict(self).items()
            if value is not UNSET and hasattr(event, name)
        }
        if self.delay is not UNSET:
            changes["sent_at"] = event.timestamp - self.delay
        return replace(event, **changes)


class TurnOverrides:
    """Wraps an `EventHandler`, and alters each event before passing it on."""

    def __init__(self, handle_event: EventHandler) -> None:
        self._handle_event = handle_event
        self.event_fields: EventFields | None = None  # until the end of a user's next action
        self.fixed_inputs = ""  # until an exercise is opened
        self.inputs_error = ""  # why that exercise rejected them

    def handle_event(self, course: Course, store: StateReader, event: Event) -> TurnResult:
        if self.event_fields is None or isinstance(event, TimerFired):
            return self._run_with_inputs(course, store, event)
        altered = self.event_fields.apply(event)
        result = self._run_with_inputs(course, store, altered)
        # The fake API knows a pressed message only by the id that it gave it.
        responses = [
            replace(each, target=event.message_id)
            if isinstance(each, EditMessage) and each.target == altered.message_id
            else each
            for each in result.responses
        ]
        return replace(result, responses=responses)

    def _run_with_inputs(self, course: Course, store: StateReader, event: Event) -> TurnResult:
        if not self.fixed_inputs:
            return self._handle_event(course, store, event)
        try:
            event = replace(event, fixed_inputs=self.fixed_inputs)
            result = self._handle_event(course, store, event)
        except ModelInputError as error:
            self.inputs_error = str(error)
            return TurnResult()
        if AttemptCode.INPUTS_FIXED in result.codes:
            self.fixed_inputs = ""
        return result
