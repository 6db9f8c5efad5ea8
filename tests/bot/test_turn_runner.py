import logging

import pytest

from bot.errors import CommandError
from bot.logging_config import RedactingFormatter
from bot.turn_runner import TERMINAL_USER_ID, TurnRunner
from dialogs.events import ChatKey, Sender, TextMessage
from dialogs.responses import SendMessage
from dialogs.state import Progress
from dialogs.turn import TurnResult
from dialogs.views.notices import APOLOGY
from tests.support.rows import build_answer_record


def build_event(text, user_id=TERMINAL_USER_ID):
    return TextMessage(
        chat_key=ChatKey(user_id), sender=Sender(user_id), timestamp=1, seed=1, text=text
    )


def handle_event(course, reader, event):
    if event.text.startswith("raise"):
        raise ValueError(event.text)
    user_id = 2**70 if event.text == "overflow" else event.sender.id
    changes = [Progress(event.sender.id), build_answer_record(user_id, event.text)]
    return TurnResult(changes, [SendMessage(event.chat_key, "ok")])


@pytest.mark.parametrize("failing_text", ["raise", "overflow", "\ud800"])
def test_failed_turn_is_rolled_back_alone_with_apology(store, failing_text):
    runner = TurnRunner(None, store, handle_event)
    with store.transaction():
        texts = [
            runner.run(
                build_event(text, user_id), "update 1", lambda result: result.responses[0].text
            )
            for user_id, text in enumerate(["a", failing_text, "b"], 1)
        ]
    assert texts == ["ok", APOLOGY, "ok"]
    assert [bool(store.get_progress(user_id)) for user_id in (1, 2, 3)] == [True, False, True]


def test_storage_failure_propagates(store):
    store.connection.execute("pragma max_page_count = 1")
    with pytest.raises(CommandError, match="full"):
        TurnRunner(None, store, handle_event).run_and_commit(build_event("x" * 100_000))
    assert store.get_progress(TERMINAL_USER_ID) is None


def test_failure_log_has_frames_but_no_text_or_secret(store, caplog):
    text = "raise my private thought"
    TurnRunner(None, store, handle_event).run_and_commit(build_event(text))
    logging.getLogger("aiohttp.server").error("bad request %s", text)
    logging.getLogger("bot.test").warning("calling /bot123:secret/getMe")
    log = "\n".join(map(RedactingFormatter("123:secret").format, caplog.records))
    assert all(
        part in log for part in ("turn failed", "in handle_event", "ValueError", "aiohttp.server")
    )
    assert "private thought" not in log
    assert "123:secret" not in log
