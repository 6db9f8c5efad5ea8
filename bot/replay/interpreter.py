"""Executes the lines of a transcript. docs/transcripts.md describes their syntax."""

import re
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime

import msgspec

from bot.replay.api_objects import Json, SentMessage
from bot.replay.fake_bot_api import FakeBotApi, MessageChanged
from bot.replay.harness import ReplayHarness
from bot.replay.stored_rows import parse_stored_row
from bot.replay.transcript_writer import format_bot_lines, format_events
from bot.replay.turn_overrides import EventFields
from bot.replay.update_factory import ATTACHMENTS, UpdateFactory
from dialogs.events import ChatKey

FIRST_USER_ID = 101
FIRST_GROUP_ID = -501
FIRST_TOPIC_ID = 7001
SUPERGROUP_ID_OFFSET = -1_000_000_000_000

_ACTION = re.compile(
    r"(?P<name>\w+)(?: \((?P<modifier>in private|anonymously|quoted)\))?"
    r"(?P<verb>(?: [a-z]+)*)(?::\s?(?P<text>.*)| \[(?P<labels>.+)\])?",
    re.DOTALL,
)
_DURATION = re.compile(r"(\d+(?:\.\d+)?) ?(second|minute|hour|day|week)s?")
_SECONDS_PER_UNIT = {"second": 1, "minute": 60, "hour": 3600, "day": 86_400, "week": 604_800}
_START_LINK = re.compile(r"https://t\.me/\w+\?start=([\w-]+)")


class TranscriptSyntaxError(Exception):
    """A line cannot be executed. The message is for the transcript's author."""


class TranscriptInterpreter:
    """Holds a transcript's users, groups and current chat, and converts its lines to updates."""

    def __init__(self, api: FakeBotApi, harness: ReplayHarness) -> None:
        self._api = api
        self._harness = harness
        self._user_ids: dict[str, int] = {}
        self._group_ids: dict[str, int] = {}
        self._topic_ids: dict[str, int] = {}
        self._group_key: ChatKey | None = None  # if None, each user acts in their private chat
        self._active_chat_key = ChatKey(0)  # the bot's lines name every other chat
        self._last_text_updates: dict[tuple[int, int], Json] = {}  # by (user id, chat id)
        self._last_link_payload: str | None = None

    async def run_line(self, line: str) -> list[str]:
        """Execute a directive or a user's action, and return the bot's resulting lines."""
        if line.startswith("@"):
            name, _, argument = line[1:].partition(" ")
            await self._run_directive(name, argument.strip())
        elif action := _ACTION.fullmatch(line):
            user = self._create_update_factory(action["name"], action["modifier"])
            self._active_chat_key = ChatKey(user.chat_id, user.topic_id)
            text = action["text"]
            if action["modifier"] == "quoted":
                text = _parse_quoted_text(text or "")
            await self._run_action(user, action["verb"].split(), text, action["labels"])
            self._harness.overrides.event_fields = None
        else:
            raise TranscriptSyntaxError("This is not a known kind of line. Start prose with #.")
        if error := self._harness.overrides.inputs_error:
            raise TranscriptSyntaxError(f"@inputs does not fit the exercise opened here: {error}")
        return self._pop_bot_lines()

    def _pop_bot_lines(self) -> list[str]:
        events = self._api.events
        for event in events:
            if isinstance(event, MessageChanged) and (payload := _find_link_payload(event.after)):
                self._last_link_payload = payload
        lines = format_events(events, self._active_chat_key, self._get_chat_name)
        events.clear()
        for rejection in self._harness.pop_rejections():
            lines += format_bot_lines(["refused by Telegram"], [rejection])
        return lines

    async def _run_action(
        self, user: UpdateFactory, verb: list[str], text: str | None, labels: str | None
    ) -> None:
        deliver = self._harness.deliver
        match verb, text, labels:
            case [] | ["replies"], str(text), None:
                self._api.blocked_chat_ids.discard(user.user_id)
                update = user.build_text_update(
                    text, self._get_reply_target(user) if verb else None
                )
                self._last_text_updates[user.user_id, user.chat_id] = update
                await deliver(update)
            case ["edits"], str(text), None:
                original = self._last_text_updates.get((user.user_id, user.chat_id))
                if original is None and self._harness.overrides.event_fields:
                    original = user.build_text_update(text)  # it precedes the transcript
                if original is None:
                    raise TranscriptSyntaxError(f"{user.name} has written nothing here to edit.")
                await deliver(user.build_edit_update(original, text))
            case ["taps", *modifiers], None, str(labels) if set(modifiers) <= {"older"}:
                for label in labels.split("] ["):
                    await self._press_button(user, label, skip_count=len(modifiers))
            case ["presses"], str(data), None:
                message = self._api.add_earlier_message(user.chat_id, user.topic_id)
                await deliver(user.build_button_press_update(message, data))
            case ["sends", "a", *words], None, None if " ".join(words) in ATTACHMENTS:
                await deliver(user.build_attachment_update(" ".join(words)))
            case ["sends", "the", "file"], str(text), None:
                name, _, content = text.partition("\n")
                await deliver(
                    user.build_document_update(name.strip(), self._get_file(name.strip(), content))
                )
            case ["opens", "the", "link"], None, None:
                if self._last_link_payload is None:
                    raise TranscriptSyntaxError("The bot has shown no link yet.")
                await self._open_start_link(user, self._last_link_payload)
            case ["adds" | "unblocks", "the", "bot"], None, None:
                await deliver(*user.build_bot_added_updates())
            case ["removes" | "blocks", "the", "bot"], None, None:
                await deliver(user.build_bot_removed_update())
            case ["upgrades", "the", "group"], None, None if user.chat_id < 0:
                new_chat_id = SUPERGROUP_ID_OFFSET + user.chat_id
                self._group_ids[self._get_chat_name(ChatKey(user.chat_id))] = new_chat_id
                self._group_key = self._active_chat_key = ChatKey(new_chat_id)
                await deliver(*user.build_migration_updates(new_chat_id))
            case _:
                raise TranscriptSyntaxError(
                    "This is not something that a person can do. Start prose with #."
                )

    def _get_file(self, name: str, content: str) -> bytes:
        """Return `content` or, if it is empty, the latest file of that name that the bot sent."""
        if content:
            return f"{content}\n".encode()
        for messages in self._api.messages.values():
            for message in reversed(messages.values()):
                if message.document and message.document.name == name:
                    return message.document.content
        raise TranscriptSyntaxError(f"Write the lines of {name} below this one, indented.")

    async def _press_button(self, user: UpdateFactory, label: str, skip_count: int) -> None:
        """Press `label` on the newest message that has it, after skipping `skip_count` of those."""
        # A supergroup still shows the messages from before its migration.
        old_chat_ids = [
            old_id
            for old_id, new_id in self._api.migrated_chat_ids.items()
            if new_id == user.chat_id
        ]
        messages = [
            message
            for chat_id in (user.chat_id, *old_chat_ids)
            for message in self._api.find_messages_with_button(chat_id, user.topic_id, label)
        ]
        if len(messages) <= skip_count or not (button := messages[skip_count].find_button(label)):
            modifiers = "older " * skip_count
            raise TranscriptSyntaxError(f"{user.name} sees no {modifiers}button [{label}].")
        if "url" in button:
            await self._open_start_link(user, button["url"].partition("=")[2])
        else:
            await self._harness.deliver(
                user.build_button_press_update(messages[skip_count], button["callback_data"])
            )

    async def _open_start_link(self, user: UpdateFactory, payload: str) -> None:
        await self._harness.deliver(user.with_private_chat().build_text_update(f"/start {payload}"))

    def _get_reply_target(self, user: UpdateFactory) -> SentMessage:
        """Return the bot's newest message that has buttons, or else its newest message."""
        messages = self._api.list_messages(user.chat_id, user.topic_id)
        if not messages:
            raise TranscriptSyntaxError("The bot has written nothing here to reply to.")
        return ([message for message in messages if message.buttons] or messages)[-1]

    async def _run_directive(self, name: str, argument: str) -> None:
        harness = self._harness
        match name:
            case "wait" if argument and not _DURATION.sub("", argument).strip():
                await harness.advance_clock(harness.get_time() + _parse_duration(argument))
            case "clock":
                await harness.advance_clock(_parse_timestamp(argument))
            case "seed" if argument.isdecimal():
                harness.set_seed(int(argument))
            case "inputs" if "=" in argument:
                harness.overrides.fixed_inputs = argument
            case "turn":
                harness.overrides.event_fields = _parse_argument(name, EventFields.parse, argument)
            case "stored":
                harness.save_row(_parse_argument(name, parse_stored_row, argument))
            case "restart":
                await harness.stop()
                await harness.start()
            case "redeliver":
                await harness.redeliver()
            case "private":
                self._group_key = None
            case "group" if argument:
                self._enter_group(argument)
            case "admin" if argument and self._group_key:
                self._api.admins.add((self._group_key.chat_id, self._register_user(argument)))
            case "reactions" if argument and self._group_key:
                allowed_emoji = set(argument.split()) - {"off"}
                self._api.allowed_reactions[self._group_key.chat_id] = allowed_emoji
            case _:
                raise TranscriptSyntaxError(
                    "The directives are @clock TIME, @wait 5 minutes, @seed N, @inputs k=3 n=50,"
                    " @turn, @stored, @restart, @redeliver, @private, @group NAME and, after it,"
                    " @admin NAME and @reactions off."
                )

    def _enter_group(self, argument: str) -> None:
        """Make "GROUP" or "GROUP / TOPIC" the current chat, giving a new name the next id."""
        group_name, _, topic_name = (part.strip() for part in argument.partition("/"))
        chat_id = self._group_ids.setdefault(group_name, FIRST_GROUP_ID - len(self._group_ids))
        topic_id = 0
        if topic_name:
            topic_id = self._topic_ids.setdefault(topic_name, FIRST_TOPIC_ID + len(self._topic_ids))
        self._group_key = self._active_chat_key = ChatKey(chat_id, topic_id)

    def _create_update_factory(self, name: str, modifier: str | None) -> UpdateFactory:
        user_id = self._register_user(name)
        factory = UpdateFactory(self._api, self._harness.get_time, user_id, name, user_id)
        if self._group_key is None or modifier == "in private":
            return factory
        chat_id, topic_id = self._group_key
        is_anonymous = modifier == "anonymously"
        return replace(factory, chat_id=chat_id, topic_id=topic_id, is_anonymous=is_anonymous)

    def _register_user(self, name: str) -> int:
        """Return the id of the user called `name`, giving a new name the next id."""
        return self._user_ids.setdefault(name, FIRST_USER_ID + len(self._user_ids))

    def _get_chat_name(self, chat_key: ChatKey) -> str:
        named_ids = (*self._user_ids.items(), *self._group_ids.items(), *self._topic_ids.items())
        names = {named_id: name for name, named_id in named_ids}
        chat_name = names.get(chat_key.chat_id, str(chat_key.chat_id))
        return f"{chat_name} / {names[chat_key.topic_id]}" if chat_key.topic_id else chat_name


def _find_link_payload(message: SentMessage) -> str | None:
    """Return the `start` payload of the first link in the text or buttons of `message`."""
    urls = [button.get("url", "") for row in message.buttons for button in row]
    link = _START_LINK.search(" ".join([message.html, *urls]))
    return link[1] if link else None


def _parse_argument[T](name: str, parse: Callable[[str], T], argument: str) -> T:
    try:
        return parse(argument)
    except ValueError as error:
        raise TranscriptSyntaxError(f"@{name} is malformed: {error}.") from None


def _parse_quoted_text(text: str) -> str:
    try:
        return msgspec.json.decode(text, type=str)
    except ValueError:
        raise TranscriptSyntaxError('Write quoted text as a JSON string, like "a\\nb".') from None


def _parse_duration(text: str) -> float:
    return sum(float(count) * _SECONDS_PER_UNIT[unit] for count, unit in _DURATION.findall(text))


def _parse_timestamp(text: str) -> float:
    """Return the Unix time of an ISO date and time, which is in UTC by default."""
    try:
        parsed = datetime.fromisoformat(text)
    except ValueError:
        raise TranscriptSyntaxError("Write the time like 2027-03-01 18:30.") from None
    return parsed.replace(tzinfo=parsed.tzinfo or UTC).timestamp()
