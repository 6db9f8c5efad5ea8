"""A real `serve` process resumes the work that release 0.1.0 left in its database."""

import json
import shutil
import sqlite3
import time
from collections import defaultdict
from contextlib import closing
from pathlib import Path

from bot.replay.fake_bot_api import MessageChanged
from dialogs.views.notices import APOLOGY

FIXTURE_PATH = Path(__file__).parents[2] / "data" / "every-field.db"
SETTINGS_CHAT_ID, ADMIN_ID = -300, 30
EXPORT_CHAT_ID = 90


def copy_fixture(database_path):
    """Copy the fixture, and return its queued messages as JSON, for each chat and topic."""
    shutil.copy(FIXTURE_PATH, database_path)
    queued_messages = defaultdict(list)
    with closing(sqlite3.connect(database_path)) as connection, connection:
        # Whatever today's date, no response must have expired and no timer be due.
        connection.execute("update outbox set at = ?", [time.time()])
        connection.execute("update wakes set at = ?", [time.time() + 3600])
        query = "select body from outbox where body ->> 'type' = 'Send' order by id"
        for (body,) in connection.execute(query):
            message = json.loads(body)
            queued_messages[tuple(message["place"])].append(message)
    return queued_messages


async def test_queued_responses_and_deferred_updates_are_processed(serve, telegram):
    queued_messages = copy_fixture(serve.database_path)
    telegram.topics.update(queued_messages)
    telegram.admins.add((SETTINGS_CHAT_ID, ADMIN_ID))
    await serve.start()
    await serve.wait_until_idle()

    assert len(queued_messages) == 23
    for chat_key, messages in queued_messages.items():
        expected = [
            (message["text"], "figure" in message, len(message.get("buttons", ())))
            for message in messages
        ]
        # The first version of each message, before any queued edit.
        delivered = [
            (event.after.html, bool(event.after.photo), len(event.after.buttons))
            for event in telegram.events
            if isinstance(event, MessageChanged)
            and event.before is None
            and (event.after.chat_id, event.after.topic_id) == chat_key
        ]
        assert delivered[: len(expected)] == expected, chat_key
    exports = telegram.list_messages(EXPORT_CHAT_ID, 0)
    filenames = [message.document.name for message in exports if message.document]
    assert [Path(filename).suffix for filename in filenames] == [".csv", ".json"]
    # The third export is the report on a class that has no valid assignment, which is only text.
    assert [message.text == APOLOGY for message in exports] == [False, False, False]
    query = "select body ->> 'seconds' from groups where chat = ?"
    assert serve.query(query, SETTINGS_CHAT_ID) == [(90,)]
