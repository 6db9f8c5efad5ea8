import json
import random

from bot.storage.connection import open_read_only
from bot.storage.inbox import InboxRepository, IncomingUpdate
from bot.storage.outbox import OutboxRepository
from bot.storage.sent_messages import SentMessageRepository
from bot.storage.user_data import export_user_data
from dialogs.events import ChatKey
from dialogs.responses import SendMessage
from dialogs.state import (
    ChatState,
    Classroom,
    GroupLessonState,
    GroupSettings,
    Membership,
    Progress,
    Reminder,
    RoundSubmission,
    Score,
)
from dialogs.state.classes import CoTeacher, RemovedLearner
from dialogs.state.journal import Flag, FlagKind
from dialogs.turn import DeleteUser, Timer
from tests.support.rows import (
    ATTEMPT,
    build_answer_record,
    build_round,
    read_database_bytes,
    save_changes,
)

USER_ID, USER_NAME, GROUP_ID = 7_000_000_007, "Adalovelace", -11
OTHER_ID, OTHER_NAME, OTHER_GROUP_ID = 8_000_000_008, "Bodhisattva", -12
SHARED_GROUP_ID = -50


def save_user_rows(store, user_id, name, group_id):
    """Put `user_id` or `name` in every table that can hold one."""
    save_changes(
        store,
        ChatState(ChatKey(user_id), keyboard_token=name),
        ChatState(ChatKey(group_id), group_lesson=GroupLessonState("belief", user_id, ATTEMPT)),
        Progress(user_id),
        build_round(f"round{group_id}", group_id, starter_id=user_id),
        RoundSubmission("shared", user_id, name),
        Score(SHARED_GROUP_ID, user_id, name, 1),
        Classroom(f"class{group_id}", user_id, name, "Stats"),
        Membership(f"class{group_id}", 99, "Pupil"),
        Membership("shared", user_id, name, student_id=name),
        Classroom(
            f"other{group_id}",
            99,
            "Owner",
            "Stats",
            co_teachers=(CoTeacher(user_id, name, 1),),
            removed_learners=(RemovedLearner(user_id, 1, name),),
        ),
        GroupSettings(group_id, binder_id=user_id),
        Reminder(user_id),
        Flag(user_id, FlagKind.FEEDBACK, 1, name),
        build_answer_record(user_id, name),
        build_answer_record(user_id, name, chat_id=SHARED_GROUP_ID),
        timers=[Timer(ChatKey(user_id), "remind", 5)],
    )
    outbox = OutboxRepository(store)
    with store.transaction():
        update = IncomingUpdate(1, callback_query_id=name)
        InboxRepository(store).defer_update(SHARED_GROUP_ID, user_id, update)
        outbox.add_entry(SendMessage(ChatKey(user_id), name), 1)
        mention = SendMessage(ChatKey(SHARED_GROUP_ID), name, mentioned_user_ids=(1, user_id))
        outbox.add_entry(mention, 1)
        SentMessageRepository(store).save_message_id(ChatKey(user_id), "key", 1, 1)


def test_export_has_only_own_rows(store):
    save_user_rows(store, USER_ID, USER_NAME, GROUP_ID)
    save_user_rows(store, OTHER_ID, OTHER_NAME, OTHER_GROUP_ID)

    export = export_user_data(store.path, USER_ID).decode()
    assert {key for key, rows in json.loads(export).items() if not rows} == {"uploads"}
    assert len(json.loads(export)["records"]) == 2
    assert [text for text in (OTHER_NAME, str(OTHER_ID), "Pupil") if text in export] == []


def test_delete_user_erases_only_own_bytes(store):
    save_user_rows(store, USER_ID, USER_NAME, GROUP_ID)
    save_user_rows(store, OTHER_ID, OTHER_NAME, OTHER_GROUP_ID)
    other_export = export_user_data(store.path, OTHER_ID)
    save_changes(store, DeleteUser(USER_ID))

    content = read_database_bytes(store.path)
    for value in (USER_NAME.encode(), str(USER_ID).encode(), USER_ID.to_bytes(6)):
        assert value not in content
    assert OTHER_ID.to_bytes(6) in content
    assert export_user_data(store.path, OTHER_ID) == other_export
    assert store.get_round(f"round{GROUP_ID}").starter_id == 0
    assert store.get_chat_state(ChatKey(GROUP_ID)).group_lesson.starter_id == 0
    assert store.list_members(f"class{GROUP_ID}") == []


def test_vacuum_erases_copies_of_moved_rows(store):
    rng, user_ids = random.Random(1), range(USER_ID, USER_ID + 400)
    for _ in range(60):  # rows that change size move between pages
        rows = []
        for user_id in rng.sample(user_ids, 100):
            text = f"<{user_id}>" * rng.randint(1, 40)
            rows += [
                ChatState(ChatKey(user_id), keyboard_token=text),
                Score(-5, user_id, text),
                build_answer_record(user_id, text),
            ]
        save_changes(store, *rows)
    deleted_ids = user_ids[::4]
    for user_id in deleted_ids:
        save_changes(store, DeleteUser(user_id))
    store.vacuum_if_requested()

    content = read_database_bytes(store.path)
    assert [user_id for user_id in deleted_ids if b"<%d>" % user_id in content] == []
    assert [user_id for user_id in deleted_ids if user_id.to_bytes(6) in content] == []
    assert store.get_vacuum_request() is None


def test_reader_postpones_checkpoint_to_next_commit(store):
    save_user_rows(store, USER_ID, USER_NAME, GROUP_ID)
    with open_read_only(store.path):
        save_changes(store, DeleteUser(USER_ID))
        assert USER_NAME.encode() in read_database_bytes(store.path)
    save_changes(store, Progress(OTHER_ID))

    assert USER_NAME.encode() not in read_database_bytes(store.path)
