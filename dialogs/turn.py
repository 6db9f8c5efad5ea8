"""What `machine.handle_event` may read, and what it returns."""

from collections.abc import Iterable, Iterator, Sequence
from enum import Enum
from typing import Protocol

from msgspec import Struct

from content.lesson import Lesson
from dialogs.events import ChatKey
from dialogs.responses import Response
from dialogs.state import (
    ChatState,
    Classroom,
    GroupSettings,
    Membership,
    Progress,
    Reminder,
    Round,
    RoundSubmission,
    Score,
)
from dialogs.state.journal import Flag
from dialogs.state.records import ActivityRecord
from dialogs.uploads import SaveUpload, Upload, UploadKind, UploadPolicy


class StateReader(Protocol):
    """Read-only access to the stored state. A turn loads only what it asks for."""

    @property
    def bot_username(self) -> str | None:
        """None in the terminal, where there are no links, groups, classes or reminders."""

    def get_chat_state(self, chat_key: ChatKey, /) -> ChatState | None: ...

    def get_progress(self, owner_id: int, /) -> Progress | None: ...

    def iter_records(self, owner_id: int, /) -> Iterator[ActivityRecord]:
        """Yield the activity records of a user or a group, oldest first."""

    def list_recent_records(self, user_id: int, limit: int, /) -> Sequence[ActivityRecord]:
        """Return the user's latest records, newest first."""

    def list_item_records(self, user_id: int, item_id: str, /) -> Sequence[ActivityRecord]:
        """Return the user's records about one item, oldest first."""

    def list_viewed_solutions(self, user_id: int, item_id: str, inputs: str, /) -> Sequence[str]:
        """Return the signature of each of the user's solution views with this id and `inputs`."""

    def get_round(self, round_code: str, /) -> Round | None: ...

    def list_open_rounds(self, user_id: int, /) -> Sequence[Round]:
        """Return the unrevealed rounds of the groups in which the user has played."""

    def get_submission(self, round_code: str, user_id: int, /) -> RoundSubmission | None: ...

    def list_submissions(self, round_code: str, /) -> Sequence[RoundSubmission]: ...

    def get_group_settings(self, chat_id: int, /) -> GroupSettings | None: ...

    def get_score(self, chat_id: int, user_id: int, /) -> Score | None: ...

    def list_top_scores(self, chat_id: int, limit: int, /) -> Sequence[Score]:
        """Return the highest scores above zero, in descending order."""

    def get_classroom(self, class_code: str, /) -> Classroom | None: ...

    def list_taught_classes(self, teacher_id: int, /) -> Sequence[Classroom]:
        """Return the classes in order of creation."""

    def list_joined_classes(self, user_id: int, /) -> Sequence[Classroom]:
        """Return the classes in the order that the user joined them."""

    def list_members(self, class_code: str, /) -> Sequence[Membership]: ...

    def get_membership(self, class_code: str, user_id: int, /) -> Membership | None: ...

    def may_be_in_class(self, user_id: int, /) -> bool:
        """Return False only if the user neither teaches nor has joined one. It costs no query."""

    def get_reminder(self, user_id: int, /) -> Reminder | None: ...

    def list_bound_groups(self, class_code: str, /) -> Sequence[GroupSettings]: ...

    @property
    def upload_policy(self) -> UploadPolicy: ...

    def count_upload_bytes(self) -> int:
        """Return the size of all teachers' files."""

    def has_uploads(self) -> bool:
        """Return False only if nobody has uploaded a file. It costs no query."""

    def may_see_uploads(self, user_id: int, /) -> bool:
        """Return False only if the user can see no uploaded lesson. It costs no query."""

    def list_uploads(self, owner_id: int, /) -> Sequence[Upload]: ...

    def list_uploaded_lessons(self, owner_ids: Iterable[int], /) -> Sequence[Lesson]: ...


class DeleteMembership(Struct, frozen=True):
    """Remove a learner from a class."""

    class_code: str
    user_id: int


class DeleteClassroom(Struct, frozen=True):
    """Delete a class and its memberships. Learners keep their own records."""

    class_code: str


class DeleteScores(Struct, frozen=True):
    """Delete every member's points in one group."""

    chat_id: int


class DeleteUser(Struct, frozen=True):
    """Delete a user's data from every table. The turn's own responses are still sent."""

    user_id: int


class DeleteUpload(Struct, frozen=True):
    """Delete a file. Learners keep their own records."""

    owner_id: int
    kind: UploadKind
    name: str


type Row = (
    ChatState
    | Progress
    | Round
    | RoundSubmission
    | GroupSettings
    | Score
    | Classroom
    | Membership
    | Reminder
)
type Change = (
    Row
    | ActivityRecord
    | Flag
    | DeleteMembership
    | DeleteClassroom
    | DeleteScores
    | DeleteUser
    | SaveUpload
    | DeleteUpload
)


class Timer(Struct, frozen=True):
    """Requests a `TimerFired` event, replacing any timer with the same `chat_key` and `key`."""

    chat_key: ChatKey
    key: str
    due_at: float | None  # None cancels


class TurnResult(Struct, frozen=True):
    """The effects of one event, which the caller commits in one transaction."""

    changes: Sequence[Change] = ()  # applied in order; a row replaces the one with its identity
    responses: Sequence[Response] = ()
    timers: Sequence[Timer] = ()
    # The `GradeCode` and `Notice` values behind the responses, so that no caller reads wording.
    codes: Sequence[Enum] = ()
