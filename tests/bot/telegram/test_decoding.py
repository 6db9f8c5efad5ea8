import pytest
from telegram import Update

from bot.replay.fake_bot_api import FakeBotApi
from bot.replay.update_factory import UpdateFactory
from bot.telegram.decoding import decode_json, decode_update, is_message_needed, normalize_result

LEARNER = UpdateFactory(FakeBotApi(), lambda: 1_800_000_000, 7, "Learner", 7)


@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"entities": [{"type": "bold", "offset": 0, "length": 3}]},
        {"entities": None},
        {"date": 0},
        {"message_thread_id": 5, "is_topic_message": True},
    ],
)
def test_decode_update_agrees_with_library(fields):
    data = {"update_id": 1, "message": LEARNER.build_text_update("0.3")["message"] | fields}

    assert decode_update(data).to_dict() == Update.de_json(data).to_dict()


@pytest.mark.parametrize(
    ("payload", "expected"),
    [
        (b'["\\ud83d\\ude00"]', ["😀"]),
        (b'["\\ud83d", "next"]', ["\ud83d", "next"]),
        (b'["\xff", "next"]', ["\ufffd", "next"]),
    ],
)
def test_decode_json_tolerates_invalid_unicode(payload, expected):
    assert decode_json(payload) == expected


def test_decode_json_rejects_html():
    with pytest.raises(ValueError):
        decode_json(b"<html>Error</html>")


@pytest.mark.parametrize("content", [{"text": "0.3"}, {"photo": []}])
def test_sent_message_is_kept_only_if_needed(content):
    message = {"message_id": 1} | content

    assert normalize_result(message) == message
    with is_message_needed.set(False):
        assert normalize_result(message) is True
