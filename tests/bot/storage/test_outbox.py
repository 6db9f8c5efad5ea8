from bot.storage.outbox import OutboxRepository
from dialogs.events import ChatKey
from dialogs.responses import SendMessage


def test_list_entries_skips_undecodable_row(store, caplog):
    outbox = OutboxRepository(store)
    broken, intact = (outbox.add_entry(SendMessage(ChatKey(1), text), 0) for text in ("xyz", "b"))
    statement = "update outbox set body = json_set(body, '$.type', 'Other') where id = ?"
    store.connection.execute(statement, (broken.id,))
    assert outbox.list_entries() == [intact]
    assert [record.levelname for record in caplog.records] == ["ERROR"]
    assert "xyz" not in caplog.text
