import pytest

from dialogs.actions.registry import GROUP_ACTION_TYPES
from dialogs.commands import ADMIN_MENU, COMMANDS_BY_NAME
from dialogs.events import BotAdded, ButtonPress, ChatKey, CommandMessage, MessageEdited
from dialogs.machine import handle_event, requires_admin_check
from dialogs.messages import DeepLink
from dialogs.routing.group_chat import HANDLERS
from dialogs.views.notices import Notice
from tests.support.dialog_harness import GROUP_CHAT_KEY, START_TIMESTAMP

GROUP_COMMANDS = {"start", "lessons", *dict(ADMIN_MENU)}


class SpySender:
    """A sender that records whether `is_admin` has been read."""

    id = 7
    name = "Spy"
    is_anonymous = False
    was_admin_read = False

    @property
    def is_admin(self):
        self.was_admin_read = True
        return False


def create_event(event_type, chat_key=GROUP_CHAT_KEY, **fields):
    sender = SpySender()
    return event_type(chat_key=chat_key, sender=sender, timestamp=START_TIMESTAMP, seed=0, **fields)


def test_every_decodable_action_has_handler():
    assert set(GROUP_ACTION_TYPES.values()) <= set(HANDLERS)


def test_every_command_is_handled_or_refused(harness):
    turns = {
        name: harness.create_user(1, ChatKey(-number)).send(f"/{name}")
        for number, name in enumerate(COMMANDS_BY_NAME, 1)
    }
    refused = {name for name, turn in turns.items() if turn.codes == [Notice.PRIVATE_ONLY]}
    assert [name for name, turn in turns.items() if not turn.sent_messages] == []
    assert set(turns) - refused == GROUP_COMMANDS
    assert {action for name in refused for action in turns[name].actions} == {DeepLink("start")}


@pytest.mark.parametrize("payload", ["r-code", "c-code"])
def test_deep_link_payload_gets_welcome(member, payload):
    turn = member.send(f"/start {payload}")
    assert (turn.codes, len(turn.sent_messages)) == ([], 1)


def test_welcome_is_one_message(member):
    assert len(member.send_event(BotAdded).responses) == 1


def test_conversation_gets_no_response(member):
    member.send("/round anxiety")
    assert member.send("0.5").responses == []
    assert member.reply_to_round("good one lol").responses == []
    assert member.send_event(MessageEdited).responses == []
    assert member.submission is None


def test_unknown_command_is_answered_only_if_addressed(member):
    assert member.send("/weather").responses == []
    assert "/round" in member.send_event(CommandMessage, name="weather", is_addressed=True).text


def test_requires_admin_check_matches_reads_of_is_admin(harness, starter):
    starter.send_all("/lesson belief", "/reveal")
    lesson_events = {
        "/lesson rates": create_event(CommandMessage, name="lesson", argument="rates"),
        "lesson button": create_event(
            ButtonPress, data=f"{starter.chat_state.keyboard_token}:lesson:rates"
        ),
    }
    for event in lesson_events.values():
        handle_event(harness.course, harness.store, event)
        assert (requires_admin_check(event), event.sender.was_admin_read) == (True, True)
    starter.send("/round anxiety")
    events = {
        f"/{name} {argument}".strip(): create_event(CommandMessage, name=name, argument=argument)
        for name in {*COMMANDS_BY_NAME, "weather"} - {"lesson"}
        for argument in ("", "off")
    } | {
        f"!{verb}": create_event(ButtonPress, data=f"!{verb}:{starter.round.code},0", message_id=1)
        for verb in {*GROUP_ACTION_TYPES, "unknown"} - {"lesson"}
    }
    checked = {name for name, event in events.items() if requires_admin_check(event)}
    for event in events.values():
        handle_event(harness.course, harness.store, event)  # not applied, so the round stays open

    assert {name for name, event in events.items() if event.sender.was_admin_read} == checked
    assert checked == {
        *("/reveal", "/stop", "/settings"),
        *("/reveal off", "/stop off", "/settings off", "/leaderboard off"),
        *("/schedule", "/schedule off", "/useclass", "/useclass off"),
        *("!reveal", "!revote", "!settings", "!schedule", "!reset"),
    }


def test_private_chat_never_needs_is_admin(harness):
    for name in COMMANDS_BY_NAME:
        event = create_event(CommandMessage, ChatKey(SpySender.id), name=name, argument="off")
        handle_event(harness.course, harness.store, event)
        assert not requires_admin_check(event)
        assert not event.sender.was_admin_read
