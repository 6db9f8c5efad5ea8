from dataclasses import replace

import pytest

from bot.replay.api_objects import BOT_USER, SentMessage, build_chat_member_json
from bot.replay.fake_bot_api import FakeBotApi
from bot.replay.update_factory import ATTACHMENTS, UpdateFactory
from bot.storage.inbox import IncomingUpdate
from bot.telegram.update_parser import UpdateParser
from dialogs.events import (
    AttachmentMessage,
    BotAdded,
    BotBlocked,
    ButtonPress,
    ChatKey,
    CommandMessage,
    MessageEdited,
    Sender,
)

LEARNER = UpdateFactory(FakeBotApi(), lambda: 1, 7, "Learner", 7)
MEMBER = replace(LEARNER, chat_id=-5)
CARD = SentMessage(-5, 0, message_id=12, date=1, html="<b>card</b>")
# python-telegram-bot cannot decode this, because it lacks required fields.
INCOMPLETE_POLL = {"poll": {"id": "1"}}


def parse_update(update):
    parser = UpdateParser(BOT_USER["id"], BOT_USER["username"], lambda: 1.0, lambda: 1)
    return parser.parse({"update_id": 1} | update)


def parse_event(update):
    return parse_update(update).event


@pytest.mark.parametrize(
    ("text", "name", "argument", "is_addressed"),
    [
        ("/Round", "round", "", False),
        ("/round@Tutor_Bot  supplier ", "round", "supplier", True),
        ("/calc\n(1+2)/3", "calc", "(1+2)/3", False),
    ],
)
def test_command(text, name, argument, is_addressed):
    event = parse_event(MEMBER.build_text_update(text))

    assert isinstance(event, CommandMessage)
    assert (event.name, event.argument, event.is_addressed) == (name, argument, is_addressed)


def test_slash_inside_text_is_not_command():
    entities = [{"type": "bot_command", "offset": 5, "length": 2}]

    assert parse_event(LEARNER.build_text_update("(1+2)/3", entities=entities)).text == "(1+2)/3"


def test_markdown_markers_are_restored():
    entities = [{"type": "bold", "offset": 1, "length": 5}]

    assert (
        parse_event(LEARNER.build_text_update("23 + 42", entities=entities)).text == "2**3 + 4**2"
    )


@pytest.mark.parametrize(
    "update",
    [
        MEMBER.build_text_update("just talking"),
        MEMBER.build_text_update("/round@other_bot"),
        MEMBER.build_text_update("/round", **{"from": BOT_USER | {"id": 9}}),
        MEMBER.build_text_update("/round", is_automatic_forward=True),
        MEMBER.build_attachment_update("sticker"),
        MEMBER.build_edit_update(MEMBER.build_text_update("/help"), "/round"),
        MEMBER.build_message_update(new_chat_members=[{"id": 9}]),
        LEARNER.build_message_update(pinned_message={}),
        {"channel_post": LEARNER.build_text_update("hello")["message"]},
    ],
)
def test_irrelevant_update_is_dropped_silently(update, caplog):
    assert parse_update(update) == IncomingUpdate(1)
    assert caplog.records == []


@pytest.mark.parametrize(
    "update",
    [
        {"message": {"chat": "secret", "text": "secret"}},
        {"message": {"chat": {"id": 2**70}, "text": "secret"}},
        {"callback_query": "secret"},
        LEARNER.build_text_update("secret \ud800"),
        LEARNER.build_message_update(text=["secret"]),
        LEARNER.build_text_update(
            "secret", entities=[{"type": "bold", "offset": "a", "length": None}]
        ),
        MEMBER.build_text_update("/reveal secret", **{"from": {"id": 2**70}}),
        MEMBER.build_text_update("/reveal secret", **{"from": {"id": "7"}}),
        MEMBER.build_text_update("secret", reply_to_message={"message_id": 2**70}),
        MEMBER.build_message_update(migrate_to_chat_id="secret"),
        MEMBER.build_button_press_update(CARD, ["secret"]),
    ],
)
def test_malformed_update_is_logged_without_text(update, caplog):
    assert parse_update(update) == IncomingUpdate(1)
    assert [(record.args, record.exc_info) for record in caplog.records] == [((1,), None)]
    assert "secret" not in caplog.text


def test_private_edit():
    update = LEARNER.build_edit_update(LEARNER.build_text_update("1"), "2")

    event = parse_event(update)
    assert (type(event), event.text) == (MessageEdited, "2")


@pytest.mark.parametrize(
    ("parent", "text", "expected_text"),
    [(CARD, "2", "2"), (None, "2", None), (CARD, "/stop", None)],
)
def test_group_edit_must_be_reply_and_no_command(parent, text, expected_text):
    event = parse_event(MEMBER.build_edit_update(MEMBER.build_text_update("1", parent), text))

    assert (event and event.text) == expected_text


def test_caption_of_group_reply_is_text():
    update = MEMBER.build_attachment_update("photo")
    update["message"] |= {"caption": "0.5", "reply_to_message": CARD.to_json()}

    assert parse_event(update).text == "0.5"


def test_bot_added_and_removed():
    updates = [*MEMBER.build_bot_added_updates(), LEARNER.build_bot_removed_update()]

    assert [type(parse_event(update)) for update in updates] == [BotAdded, BotAdded, BotBlocked]


@pytest.mark.parametrize(("is_member", "expected_type"), [(True, BotAdded), (False, BotBlocked)])
def test_restricted_bot_follows_is_member(is_member, expected_type):
    update = MEMBER.build_bot_added_updates()[0]
    member = build_chat_member_json(BOT_USER, "restricted") | {"is_member": is_member}
    update["my_chat_member"]["new_chat_member"] = member

    assert type(parse_event(update)) is expected_type


@pytest.mark.parametrize(
    ("fields", "expected_type"),
    [
        *((fields, name) for name, fields in ATTACHMENTS.items()),
        (INCOMPLETE_POLL, "poll"),
        ({"rich_message": {}}, "formatted message"),
    ],
)
def test_attachment(fields, expected_type):
    event = parse_event(LEARNER.build_message_update(**fields))

    assert (type(event), event.attachment_type) == (AttachmentMessage, expected_type)


def test_undecodable_parent_does_not_change_reply():
    entities = [{"type": "bold", "offset": 1, "length": 5}]
    update = replace(MEMBER, topic_id=40).build_text_update("23 + 42", CARD, entities=entities)
    expected = parse_update(update)
    update["message"]["reply_to_message"] |= INCOMPLETE_POLL

    assert parse_update(update) == expected
    assert (expected.event.text, expected.reply_to_message_id) == ("2**3 + 4**2", CARD.message_id)


def test_undecodable_message_does_not_change_button_press():
    update = MEMBER.build_button_press_update(CARD, "go")
    expected = parse_update(update)
    update["callback_query"]["message"] |= INCOMPLETE_POLL
    del update["callback_query"]["chat_instance"]

    assert parse_update(update) == expected
    assert (type(expected.event), expected.event.data) == (ButtonPress, "go")


def test_sender_with_empty_name():
    assert parse_event(replace(LEARNER, name="").build_text_update("0.5")).sender == Sender(7, "")


def test_message_with_only_chat_and_text():
    event = parse_event({"message": {"chat": {"id": 7}, "text": "0.5"}})

    assert (event.text, event.sender) == ("0.5", Sender(7))


@pytest.mark.parametrize(
    ("fields", "expected_topic_id"),
    [
        ({"message_thread_id": 40, "is_topic_message": True}, 40),
        ({"message_thread_id": 40}, 0),
        ({"message_thread_id": 1, "is_topic_message": True}, 0),
    ],
)
def test_chat_key_has_only_forum_topics(fields, expected_topic_id):
    assert parse_event(MEMBER.build_text_update("/round", **fields)).chat_key == ChatKey(
        -5, expected_topic_id
    )


def test_posting_as_group_is_anonymous_admin():
    sender = parse_event(replace(MEMBER, is_anonymous=True).build_text_update("/reveal")).sender

    assert (sender.is_admin, sender.is_anonymous) == (True, True)


def test_posting_as_channel_is_not_admin():
    fields = {
        "from": {"id": 136817688, "is_bot": True, "first_name": "Channel"},
        "sender_chat": {"id": -77, "type": "channel", "title": "News"},
    }

    sender = parse_event(MEMBER.build_text_update("/reveal", **fields)).sender
    assert sender == Sender(136817688, "News", is_admin=False, is_anonymous=True)


@pytest.mark.parametrize(
    ("buttons", "expected_token"),
    [
        ([], ""),
        ([{"callback_data": "!lesson:belief"}, {"url": "https://t.me/tutor_bot"}], ""),
        ([{"callback_data": "!lesson:belief"}, {"callback_data": "8a1:hint"}], "8a1"),
    ],
)
def test_reply_has_keyboard_token_of_parent(buttons, expected_token):
    update = LEARNER.build_text_update("0.5", CARD)
    markup = {"inline_keyboard": [[{"text": "Go"} | button for button in buttons]]}
    update["message"]["reply_to_message"]["reply_markup"] = markup

    assert parse_event(update).reply_to_token == expected_token
