import pytest
from telegram import ChatMember, ChatMemberAdministrator, Message, Update

from bot.replay.api_objects import Upload
from bot.replay.api_validation import BotApiError, check_keyboard, check_text
from bot.replay.fake_bot_api import FakeBotApi
from bot.replay.update_factory import ATTACHMENTS, UpdateFactory

SEND_PARAMETERS = {"chat_id": 7, "parse_mode": "HTML"}


@pytest.mark.parametrize(
    "html", ["a < b", "a & b", "<b>open", "<sub>2</sub>", "<b><i>x</b></i>", " "]
)
def test_invalid_html_is_rejected(html):
    with pytest.raises(BotApiError):
        check_text(html, 4096)


def test_text_length_is_counted_after_parsing():
    check_text("<b>" + "&lt;" * 4096 + "</b>", 4096)
    with pytest.raises(BotApiError, match="too long"):
        check_text("x" * 4097, 4096)


def test_callback_data_length_is_counted_in_bytes():
    check_keyboard([[{"text": "a", "callback_data": "é" * 32}]])
    with pytest.raises(BotApiError, match="BUTTON_DATA_INVALID"):
        check_keyboard([[{"text": "a", "callback_data": "é" * 33}]])


def test_sent_message_echoes_text_entities_and_keyboard():
    markup = {"inline_keyboard": [[{"text": "Go", "callback_data": "go"}]]}
    parameters = {"text": "😀 <b>1 &lt; <i>2</i></b>", "reply_markup": markup}

    message = Message.de_json(FakeBotApi().call("sendMessage", SEND_PARAMETERS | parameters))
    entities = [(entity.type, text) for entity, text in message.parse_entities().items()]
    assert (message.text, entities) == ("😀 1 < 2", [("bold", "1 < 2"), ("italic", "2")])
    assert message.reply_markup.to_dict() == markup


def test_sent_photo_has_reusable_file_id():
    api, photo = FakeBotApi(), Upload("chart.png", b"png")

    message = Message.de_json(api.call("sendPhoto", SEND_PARAMETERS | {"photo": photo}))
    api.call("sendPhoto", SEND_PARAMETERS | {"photo": message.photo[-1].file_id})
    assert [sent.photo for sent in api.list_messages(7, 0)] == [photo, photo]


def test_admin_decodes_without_defaults():
    api = FakeBotApi()
    api.admins.add((-5, 7))

    member = ChatMember.de_json(api.call("getChatMember", {"chat_id": -5, "user_id": 7}))
    assert (type(member), member.user.id) == (ChatMemberAdministrator, 7)


def test_generated_updates_decode_without_fallback():
    api = FakeBotApi()
    api.call("sendMessage", SEND_PARAMETERS | {"chat_id": -5, "text": "<b>card</b>"})
    [card] = api.list_messages(-5, 0)
    factory = UpdateFactory(api, lambda: 1, 7, "Member", -5, topic_id=40, is_anonymous=True)
    updates = [
        factory.build_text_update("0.5", card),
        factory.build_edit_update(factory.build_text_update("/help"), "/round"),
        factory.build_button_press_update(card, "go"),
        *map(factory.build_attachment_update, ATTACHMENTS),
        *factory.build_bot_added_updates(),
        factory.build_bot_removed_update(),
        *factory.build_migration_updates(-1005),
    ]

    decoded_updates = [Update.de_json({"update_id": 1} | update) for update in updates]
    assert {update.effective_chat.id for update in decoded_updates} == {-5, -1005}


@pytest.mark.parametrize(
    ("message_id", "emojis", "expected_error"),
    [
        (1, ["✅"], "REACTION_INVALID"),
        (1, ["👍", "👎"], "REACTIONS_TOO_MANY"),
        (1, ["✍"], "isn't available"),
        (2, ["👍"], "not found"),
    ],
)
def test_invalid_reaction_is_rejected(message_id, emojis, expected_error):
    api = FakeBotApi()
    api.allocate_message_id(-5)
    api.allowed_reactions[-5] = {"👍", "👎"}
    reaction = [{"type": "emoji", "emoji": emoji} for emoji in emojis]
    with pytest.raises(BotApiError, match=expected_error):
        api.call(
            "setMessageReaction", {"chat_id": -5, "message_id": message_id, "reaction": reaction}
        )
