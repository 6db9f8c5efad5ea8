"""The state of study groups and their rounds."""

from typing import NamedTuple

from msgspec import field

from dialogs.events import ChatKey
from dialogs.state.attempt import Attempt
from dialogs.state.base import StoredStruct
from dialogs.state.time_zones import TimeZone

MAX_UNANSWERED_ROUNDS = 3  # after which a schedule ends


class Round(StoredStruct, frozen=True):
    """One question that a group answers in secret, in one vote or two."""

    code: str  # random, and unique across groups
    chat_key: ChatKey = field(name="place")
    attempt: Attempt = field(name="question")
    number: int
    duration_seconds: int = field(name="seconds")  # of each vote
    closes_at: float = 0
    starter_id: int = field(default=0, name="starter")
    in_lesson: bool = False
    vote_number: int = field(default=1, name="vote")
    first_vote_summary: str = field(default="", name="first_spread")  # shown in the second vote
    # When the message's answer counter was last edited, or will be next.
    counter_refresh_at: float = field(default=0, name="recount_at")
    revote_offered: bool = False
    # Whether a status has been sent as text for a counted reply or, once closed, a late one.
    reply_notice_sent: bool = field(default=False, name="noticed")
    decline_notice_sent: bool = False  # the same for a declined reply
    # The checksum of each public reply's text, by message id.
    reply_checksums: frozendict[int, int] = frozendict()
    revealed_at: float | None = None  # also set when it is stopped
    is_stopped: bool = field(default=False, name="stopped")
    is_scheduled: bool = False  # it is open beside the chat's own round, and does not block one
    repost_count: int = 0  # how many further copies of its message have been posted
    reposted_at: float = 0
    # A set is one round for each exercise. The first has the set's code, message and timers.
    set_code: str = ""
    set_index: int = 0
    set_size: int = 0


def get_set_round_code(set_code: str, set_index: int) -> str:
    return f"{set_code}-{set_index}" if set_index else set_code


class RoundSchedule(StoredStruct, frozen=True):
    """When a chat's daily or weekly round is posted."""

    minute_of_day: int
    time_zone: TimeZone
    weekday: int | None = None  # 0 is Monday; None if it is daily
    unanswered_count: int = 0  # consecutive scheduled rounds that nobody answered
    unchecked_round_code: str = ""  # the latest round, which `unanswered_count` does not include


class TypedMessage(NamedTuple):
    """A private message that was sent as an answer, and that may be edited."""

    message_id: int
    answer_index: int
    checksum: int  # of its text


class RoundSubmission(StoredStruct, frozen=True):
    """One member's keypad digits and answers in one round."""

    round_code: str = field(name="round")
    user_id: int = field(name="user")
    name: str = ""
    digits: str = ""
    answers: tuple[str, ...] = ()  # as given, one for each part
    vote_number: int = field(default=0, name="vote")  # in which `answers` were locked; 0 if none
    # Set if the second vote replaced them.
    first_vote_answers: tuple[str, ...] = field(default=(), name="earlier")
    first_vote_reply_id: int = 0  # their `reply_message_id`
    used_help: bool = field(default=False, name="helped")
    in_private: bool = False
    private_messages: tuple[TypedMessage, ...] = ()
    reply_message_id: int = 0  # of the public reply that gave `answers`; 0 if they are secret
    # Why the latest public reply was not counted, and an answer that Lock in would confirm.
    decline_reason: str = ""
    suggestion: str = ""


class GroupSettings(StoredStruct, frozen=True):
    """The settings and totals that all of a group's topics share."""

    chat_id: int = field(name="chat")
    round_count: int = field(default=0, name="rounds")
    set_count: int = 0
    round_seconds: int = field(default=300, name="seconds")
    shows_leaderboard: bool = field(default=True, name="leaderboard")
    is_bot_removed: bool = field(default=False, name="absent")
    # (correct answers, all answers) that reveals have shown, for each lesson in progress.
    lesson_totals: frozendict[str, tuple[int, int]] = field(default=frozendict(), name="totals")
    class_code: str = ""  # of the class whose uploaded lessons the group can see
    binder_id: int = field(default=0, name="binder")  # the teacher who last set `class_code`


class Score(StoredStruct, frozen=True):
    """One member's points in one group."""

    chat_id: int = field(name="chat")
    user_id: int = field(name="user")
    name: str
    points: int = 0
