"""Builds the update JSON that Telegram would send for a user's actions."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import count

from bot.replay.api_objects import (
    BOT_USER,
    Json,
    SentMessage,
    build_chat_json,
    build_chat_member_json,
    build_file_json,
    build_message_json,
    build_user_json,
)
from bot.replay.fake_bot_api import FakeBotApi

ANONYMOUS_ADMIN = {"id": 1087968824, "is_bot": True, "first_name": "Group"}
_IMAGE = build_file_json("image", width=512, height=512)
# The name of each attachment in a transcript, and its field in a message.
ATTACHMENTS: dict[str, Json] = {
    "sticker": {"sticker": _IMAGE | {"type": "regular", "is_animated": False, "is_video": False}},
    "photo": {"photo": [_IMAGE]},
    "voice note": {"voice": build_file_json("voice", duration=1)},
    "file": {"document": build_file_json("document")},
}

_callback_query_ids = count(1)


@dataclass(frozen=True)
class UpdateFactory:
    """Builds the updates of one user in one chat, without an `update_id`.

    Each method also changes the state of `api` as the user's action would.
    """

    api: FakeBotApi
    clock: Callable[[], float]
    user_id: int
    name: str
    chat_id: int
    topic_id: int = 0
    is_anonymous: bool = False

    def with_private_chat(self) -> UpdateFactory:
        return replace(self, chat_id=self.user_id, topic_id=0, is_anonymous=False)

    def build_text_update(
        self, text: str, reply_to: SentMessage | None = None, **fields: object
    ) -> Json:
        """Build a text message or a command. `fields` are added to the message."""
        if command := re.match(r"/[\w@]+", text):
            entity = {"type": "bot_command", "offset": 0, "length": command.end()}
            fields.setdefault("entities", [entity])
        if reply_to is not None:
            fields["reply_to_message"] = reply_to.to_json()
        return self.build_message_update(text=text, **fields)

    def build_attachment_update(self, attachment_name: str) -> Json:
        return self.build_message_update(**ATTACHMENTS[attachment_name])

    def build_document_update(self, file_name: str, content: bytes) -> Json:
        file_id = f"document{len(self.api.documents)}"
        self.api.documents[file_id] = content
        document = build_file_json(file_id, file_name=file_name, file_size=len(content))
        return self.build_message_update(document=document)

    def build_edit_update(self, original_update: Json, text: str) -> Json:
        changes = {"text": text, "edit_date": int(self.clock())}
        return {"edited_message": original_update["message"] | changes}

    def build_message_update(self, **fields: object) -> Json:
        """Build a new message that has `fields`."""
        message = self._build_message(self.api.allocate_message_id(self.chat_id))
        if self.is_anonymous:
            self.api.anonymous_admins.add((self.chat_id, self.user_id))
            message |= {"from": ANONYMOUS_ADMIN, "sender_chat": build_chat_json(self.chat_id)}
        if self.topic_id:
            self.api.topics.add((self.chat_id, self.topic_id))
            # In a topic, a message that is not a reply refers to the topic's first message.
            message["reply_to_message"] = self._build_message(self.topic_id)
        return {"message": message | fields}

    def build_button_press_update(self, message: SentMessage, callback_data: str) -> Json:
        """Build the callback query for a button of `message`."""
        if self.is_anonymous:  # a press still carries the real account
            self.api.anonymous_admins.add((self.chat_id, self.user_id))
        query_id = str(next(_callback_query_ids))
        self.api.pending_callback_queries[query_id] = self.user_id
        query = {
            "id": query_id,
            "from": self._build_user(),
            "message": message.to_json(),
            "chat_instance": str(message.chat_id),
            "data": callback_data,
        }
        return {"callback_query": query}

    def build_bot_added_updates(self) -> list[Json]:
        """Build the updates for adding the bot to a group, or for unblocking it in private."""
        self.api.blocked_chat_ids.discard(self.chat_id)
        updates = [self._build_membership_update("left", "member")]
        if self.chat_id < 0:
            updates.append(self.build_message_update(new_chat_members=[BOT_USER]))
        return updates

    def build_bot_removed_update(self) -> Json:
        """Build the update for removing the bot from a group, or for blocking it in private."""
        self.api.blocked_chat_ids.add(self.chat_id)
        return self._build_membership_update("member", "kicked")

    def build_migration_updates(self, new_chat_id: int) -> list[Json]:
        """Build the old and new chats' service messages for an upgrade to a supergroup."""
        api = self.api
        api.migrated_chat_ids[self.chat_id] = new_chat_id
        for admins in (api.admins, api.anonymous_admins):
            admins |= {(new_chat_id, user) for chat, user in admins if chat == self.chat_id}
        new_chat_factory = replace(self, chat_id=new_chat_id)
        return [
            self.build_message_update(migrate_to_chat_id=new_chat_id),
            new_chat_factory.build_message_update(migrate_from_chat_id=self.chat_id),
        ]

    def _build_membership_update(self, old_status: str, new_status: str) -> Json:
        change = {
            "chat": build_chat_json(self.chat_id),
            "from": self._build_user(),
            "date": int(self.clock()),
            "old_chat_member": build_chat_member_json(BOT_USER, old_status),
            "new_chat_member": build_chat_member_json(BOT_USER, new_status),
        }
        return {"my_chat_member": change}

    def _build_user(self) -> Json:
        return build_user_json(self.user_id, self.name)

    def _build_message(self, message_id: int) -> Json:
        date, user = int(self.clock()), self._build_user()
        return build_message_json(self.chat_id, self.topic_id, message_id, date, user)
