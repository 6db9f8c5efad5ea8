from bot.storage.chat_migration import ChatMigrationRepository
from bot.storage.outbox import OutboxRepository
from bot.storage.sent_messages import SentMessageRepository
from bot.storage.serialization import iter_records
from dialogs.events import ChatKey
from dialogs.responses import EditMessage, SendMessage
from dialogs.state import ChatState, GroupSettings, Progress, Score
from dialogs.turn import Timer
from tests.support.rows import build_answer_record, build_round, save_changes

OLD_ID, NEW_ID = -5, -1005
OLD_KEY, NEW_KEY = ChatKey(OLD_ID), ChatKey(NEW_ID)


def migrate_repeatedly(store):
    migrations = ChatMigrationRepository(store)
    with store.transaction():
        for _ in range(3):
            migrations.migrate_chat_id(OLD_ID, NEW_ID)
    assert [migrations.get_current_chat_id(chat_id) for chat_id in (OLD_ID, NEW_ID)] == [NEW_ID] * 2


def test_migration_moves_state_once(store):
    save_changes(
        store,
        ChatState(OLD_KEY, round_code="r"),
        build_round("r", OLD_ID),
        GroupSettings(OLD_ID, round_seconds=60),
        Progress(OLD_ID, solved=frozenset({"supplier"})),
        Score(OLD_ID, 7, "Learner", 3),
        Score(OLD_ID, 8, "Peer", 1),
        build_answer_record(7, chat_id=OLD_ID),
        build_answer_record(OLD_ID, kind="group"),
        # These were written under the new id before the migration was reported.
        ChatState(NEW_KEY),
        Score(NEW_ID, 7, "Learner", 1),
        timers=[Timer(OLD_KEY, "close", 9)],
    )
    migrate_repeatedly(store)

    assert store.get_chat_state(NEW_KEY) == ChatState(NEW_KEY, round_code="r")
    assert store.get_round("r").chat_key == store.get_next_due_timer(9).chat_key == NEW_KEY
    assert store.get_group_settings(NEW_ID) == GroupSettings(NEW_ID, round_seconds=60)
    assert store.get_progress(NEW_ID) == Progress(NEW_ID, solved=frozenset({"supplier"}))
    expected_scores = [Score(NEW_ID, 7, "Learner", 4), Score(NEW_ID, 8, "Peer", 1)]
    assert store.list_top_scores(NEW_ID, 5) == expected_scores
    for owner_id in (7, NEW_ID):
        assert [record.chat_id for record in iter_records(store.connection, owner_id)] == [NEW_ID]
    assert store.get_chat_state(OLD_KEY) is store.get_group_settings(OLD_ID) is None
    assert store.list_top_scores(OLD_ID, 5) == []


def test_migration_keeps_sends_and_replies_but_not_edits(store):
    outbox, sent_messages = OutboxRepository(store), SentMessageRepository(store)
    outbox.add_entry(SendMessage(OLD_KEY, "card"), 1)
    outbox.add_entry(EditMessage(OLD_KEY, "card", "counter"), 1)
    sent_messages.save_message_id(OLD_KEY, "card", 12, 1)
    migrate_repeatedly(store)

    assert [entry.response for entry in outbox.list_entries()] == [SendMessage(NEW_KEY, "card")]
    assert sent_messages.get_message_key(NEW_ID, 12) == "card"
    assert sent_messages.get_message_id(NEW_KEY, "card") is None
