"""Builds the transcript of a user's attempt, by replaying their journal with no name or id."""

import asyncio
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import NamedTuple
from zlib import crc32

import msgspec
from msgspec import UNSET

from bot.replay.anonymizer import LEARNER_NAME, Anonymizer
from bot.replay.fake_bot_api import FakeBotApi
from bot.replay.interpreter import FIRST_USER_ID, TranscriptSyntaxError
from bot.replay.replay import start_interpreter
from bot.replay.stored_rows import format_json, format_stored_row
from bot.replay.turn_overrides import EventFields
from bot.replay.update_factory import ATTACHMENTS
from bot.storage.attempt_history import AttemptHistory
from bot.turn_runner import build_apology
from content.course import Course
from dialogs import machine
from dialogs.events import Event
from dialogs.interaction.attempts import AttemptCode
from dialogs.progress.learner_days import LearnerCalendar
from dialogs.progress.summary import rebuild_progress
from dialogs.responses import join_response_text
from dialogs.state import ChatState
from dialogs.state.journal import EntryKind, JournalEntry
from dialogs.state.records import ActivityRecord
from dialogs.turn import Change, StateReader, TurnResult
from dialogs.uploads import SaveUpload

_GAP_COMMENT = "# A turn about feedback, settings, a class or a group is left out here."
_MISMATCH_COMMENT = "# The learner got a different response to this."
_RECENT_RECORD_COUNT = 20


class AttemptTranscript(NamedTuple):
    """`mismatch_count` is the number of turns whose response is not the one that the user got."""

    text: str
    mismatch_count: int


@dataclass(frozen=True)
class _Setup:
    """What a transcript stores before its first turn."""

    uploads: tuple[SaveUpload, ...]
    has_classes: bool = True
    has_time_zone: bool = True
    record_limit: int | None = None  # of the latest records before the first turn
    has_record_text: bool = True
    fixed_inputs: str = ""


class _Replay(NamedTuple):
    lines: list[str]
    bot_lines: list[str]
    mismatch_count: int
    has_fixed_inputs: bool


def build_attempt_transcript(history: AttemptHistory, course: Course) -> AttemptTranscript:
    """Return the transcript, without the stored data that no response in it depends on."""
    replay = asyncio.run(_TranscriptBuilder(history, course).find_smallest_replay())
    return AttemptTranscript("".join(f"{line}\n" for line in replay.lines), replay.mismatch_count)


class _TranscriptBuilder:
    def __init__(self, history: AttemptHistory, course: Course) -> None:
        self._history = history
        self._course = course
        self._user_course = Course([*course.all_lessons, *history.uploaded_lessons])
        self._anonymizer = Anonymizer(history)
        self._entries = [
            msgspec.json.decode(entry, type=JournalEntry) for entry in history.journal.entries
        ]

    async def find_smallest_replay(self) -> _Replay:
        setup = _Setup(tuple(self._history.uploads))
        best = await self._replay(setup)
        # A learner's own numbers in an assignment derive from their id, so the seed is not enough.
        if inputs := self._entries[0].opened_inputs:
            fixed_setup = replace(setup, fixed_inputs=inputs)
            fixed = await self._try_replay(fixed_setup)
            if fixed and fixed.has_fixed_inputs and fixed.mismatch_count <= best.mismatch_count:
                setup, best = fixed_setup, fixed

        async def try_smaller(smaller: _Setup) -> bool:
            nonlocal setup, best
            replay = await self._try_replay(smaller)
            if not replay or replay.bot_lines != best.bot_lines:
                return False
            setup, best = smaller, replay
            return True

        if setup.uploads and not await try_smaller(replace(setup, uploads=())):
            for file in self._history.uploads:
                others = tuple(each for each in setup.uploads if each is not file)
                await try_smaller(replace(setup, uploads=others))
        if self._history.joined_classes:
            await try_smaller(replace(setup, has_classes=False))
        if self._history.reminder:
            await try_smaller(replace(setup, has_time_zone=False))
        if not await try_smaller(replace(setup, record_limit=0)):
            await try_smaller(replace(setup, record_limit=_RECENT_RECORD_COUNT))
            await try_smaller(replace(setup, has_record_text=False))
        return best

    async def _try_replay(self, setup: _Setup) -> _Replay | None:
        try:
            return await self._replay(setup)
        except TranscriptSyntaxError:  # the exercise rejects `setup.fixed_inputs`
            return None

    async def _replay(self, setup: _Setup) -> _Replay:
        results: list[TurnResult] = []

        def handle_event(course: Course, store: StateReader, event: Event) -> TurnResult:
            results.append(build_apology(event))  # the result if the turn raises
            results[-1] = machine.handle_event(course, store, event)
            return results[-1]

        api, mismatch_count = FakeBotApi(), 0
        lines: list[str] = []
        bot_lines: list[str] = []
        async with start_interpreter(api, self._course, handle_event) as interpreter:
            for entry, directives in zip(self._entries, self._list_directives(setup), strict=True):
                for line in directives:
                    if line.startswith("@"):
                        await interpreter.run_line(line)
                action, result_count = self._format_action(entry, api), len(results)
                response_lines = await interpreter.run_line(action)
                responses = (each for result in results[result_count:] for each in result.responses)
                if crc32(join_response_text(responses).encode()) != entry.checksum:
                    mismatch_count += 1
                    directives.append(_MISMATCH_COMMENT)
                lines += [*directives, action, *response_lines]
                bot_lines += response_lines
        has_fixed_inputs = bool(results) and AttemptCode.INPUTS_FIXED in results[0].codes
        return _Replay(lines, bot_lines, mismatch_count, has_fixed_inputs)

    def _list_directives(self, setup: _Setup) -> Iterator[list[str]]:
        """Yield the lines that precede each entry's action."""
        anonymizer, records = self._anonymizer, self._history.records
        known_indexes: set[int] = set()  # of the records that the replay has stored or omitted
        clock_line = ""
        for index, entry in enumerate(self._entries):
            lines, rows = [""] if index else [], [] if index else self._list_setup_rows(setup)
            if state := msgspec.json.decode(entry.snapshot, type=ChatState | None):
                rows.append(anonymizer.convert_state(state))
                lines += [_GAP_COMMENT] if index else []
            earlier_indexes = self._list_earlier_indexes(entry)
            if new_indexes := [each for each in earlier_indexes if each not in known_indexes]:
                rows.append(self._build_progress([records[each] for each in earlier_indexes]))
                known_indexes.update(new_indexes)
                if setup.record_limit is not None:
                    new_indexes = new_indexes[max(0, len(new_indexes) - setup.record_limit) :]
                for record in (records[each] for each in new_indexes):
                    text = record.text if setup.has_record_text else ""
                    rows.append(
                        anonymizer.convert_record(msgspec.structs.replace(record, text=text))
                    )
            known_indexes.update(self._list_written_indexes(entry))
            lines += map(format_stored_row, rows)
            if setup.fixed_inputs and not index:
                lines.append(f"@inputs {setup.fixed_inputs}")
            time = datetime.fromtimestamp(entry.timestamp, UTC)
            if (line := f"@clock {time:%Y-%m-%d %H:%M:%S}") != clock_line:
                lines.append(clock_line := line)
            yield [*lines, f"@turn {_build_event_fields(entry).format()}"]

    def _list_setup_rows(self, setup: _Setup) -> list[Change]:
        anonymizer = self._anonymizer
        return [
            *map(anonymizer.convert_upload, setup.uploads),
            *(anonymizer.list_class_rows() if setup.has_classes else ()),
            *(anonymizer.list_time_zone_rows() if setup.has_time_zone else ()),
        ]

    def _split_own_indexes(self, entry: JournalEntry) -> tuple[list[int], list[int]]:
        """Return the indexes of the private chat's records before `entry`, and of its others."""
        records = self._history.records
        indexes = [index for index, each in enumerate(records) if each.chat_id == each.user_id]
        earlier_count = len(indexes) - self._history.journal.record_count + entry.record_offset
        return indexes[:earlier_count], indexes[earlier_count:]

    def _list_written_indexes(self, entry: JournalEntry) -> list[int]:
        return self._split_own_indexes(entry)[1][: entry.record_count]

    def _list_earlier_indexes(self, entry: JournalEntry) -> list[int]:
        """Return the indexes of the records that existed before `entry`, with those of rounds."""
        round_indexes = (
            index
            for index, record in enumerate(self._history.records)
            if record.chat_id != record.user_id and record.timestamp < entry.timestamp + 1
        )
        return sorted([*self._split_own_indexes(entry)[0], *round_indexes])

    def _build_progress(self, records: Sequence[ActivityRecord]) -> Change:
        reminder = self._history.reminder
        calendar = LearnerCalendar(reminder.get_utc_offset) if reminder else LearnerCalendar()
        progress = rebuild_progress(self._user_course, self._history.user_id, records, calendar)
        return self._anonymizer.convert_progress(progress)

    def _format_action(self, entry: JournalEntry, api: FakeBotApi) -> str:
        text = self._anonymizer.replace_ids(entry.text)
        match entry.kind:
            case EntryKind.TEXT:
                return _format_text("", text)
            case EntryKind.EDIT:
                return _format_text(" edits", text)
            case EntryKind.PRESS:
                return _format_press(text, api)
            case EntryKind.ATTACHMENT:
                return f"{LEARNER_NAME} sends a {text if text in ATTACHMENTS else 'sticker'}"


def _build_event_fields(entry: JournalEntry) -> EventFields:
    is_unnamed = entry.kind is EntryKind.ATTACHMENT and entry.text not in ATTACHMENTS
    return EventFields(
        entry.seed,
        entry.message_id,
        entry.delay or UNSET,
        entry.reply_to_message_id or UNSET,
        entry.reply_to_token or UNSET,
        entry.text if is_unnamed else UNSET,
    )


def _format_text(verb: str, text: str) -> str:
    """Return a user's line. Text that a plain line would alter, or end, is a JSON string."""
    if text and text.isprintable() and text == text.strip():
        return f"{LEARNER_NAME}{verb}: {text}"
    return f"{LEARNER_NAME} (quoted){verb}: {format_json(text)}"


def _format_press(data: str, api: FakeBotApi) -> str:
    """Name the button by its label if the transcript shows it, and otherwise by its data."""
    for message in reversed(api.list_messages(FIRST_USER_ID, 0)):
        for button in (button for row in message.buttons for button in row):
            label = button["text"]
            is_plain = label.isprintable() and "] [" not in label
            is_match = button.get("callback_data") == data and message.find_button(label) == button
            if is_match and is_plain:
                skip_count = api.find_messages_with_button(FIRST_USER_ID, 0, label).index(message)
                return f"{LEARNER_NAME} taps {'older ' * skip_count}[{label}]"
    return _format_text(" presses", data)
