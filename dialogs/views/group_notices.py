"""The short fixed texts about study groups."""

from enum import unique

from dialogs.views.notices import BaseNotice


@unique
class GroupNotice(BaseNotice):
    """A notice about a round or a group's settings."""

    # Rounds
    STALE_GROUP_BUTTON = "That one is finished."
    ROUND_CLOSED = "This round is closed."
    ROUND_ALREADY_OPEN = "A round is open: /open shows it. Its starter or an admin can /reveal."
    NOTHING_OPEN = "Nothing is open. /round starts a round, and /set a whole lesson."
    NOTHING_OPEN_IN_GROUPS = "Nothing is open in the groups that you have played in."
    ONLY_SCHEDULED_ROUND = (
        "Only the scheduled round is open. /open shows it, with an admin's Reveal button."
    )
    CLOSING_SOON = "⏰ Closing soon."
    NO_OPEN_ROUND = "No round is open. /round starts one."
    GROUP_RATE_LIMITED = "Telegram lets me post only so often here. Try again in a minute."
    EARLIER_ROUND = "That button is from an earlier round. Send /round."
    LESSON_PAUSED = "The lesson is between questions. /next carries on."
    LESSON_MOVED_ON = "The lesson has moved on from there."
    REVOTE_OFFER = (
        "The group is split. “Discuss, vote again” shows the spread without the answer. "
        "Or tap Reveal once more."
    )
    REVOTE_ALREADY_OPEN = "The second vote is already open."
    TOO_FEW_ANSWERS = "Wait for at least two answers."
    ROUND_STOPPED = "Stopped, and nothing was counted. /round or /lesson starts again."
    LESSON_STILL_OPEN = "Stopped, and nothing was counted. /next carries on with the lesson."
    ROUND_EXERCISE_CHANGED = (
        "That round's exercise has been changed, so it can't be marked. Try a new /round."
    )
    NO_DIGITS = "Key in your answer first, then tap Lock in."
    NOTHING_LOCKED = "You have no answer locked in."
    NOT_REVEALED = "Results come at the reveal."
    NO_SUBMISSION = "You didn't lock an answer in this round."
    EARLIER_ANSWERS_STAND = (
        "Noted. Your earlier answers stand until you have sent every part again."
    )
    NO_HINTS = "This one has no hints."
    UNAVAILABLE_DURING_ROUND = (
        "You are answering a round. Until its reveal, you have /hint and /calc."
    )

    # Sets
    SET_ALREADY_OPEN = "A set is open already: /open shows it."
    NO_OPEN_SET = "No set is open. /set starts one."
    SET_POSTED = "The set is below."
    SET_CLOSED = "That set is closed."
    SET_STOPPED = "The set is stopped, and nothing was counted."
    SET_CONTINUES = "The set stays open."
    SET_IS_STARTER_ONLY = "Only the set's starter or an admin can end it."
    NO_SET_QUESTIONS = "That lesson has nothing that I can mark as a set. /lesson takes it live."
    UNKNOWN_LESSON = "I don't have that lesson."
    INVALID_SET_LENGTH = "A set stays open from 10 minutes to 14 days."
    UNCLEAR_CLOSING_TIME = "I couldn't read when it should close. Try 3 days, or friday 6pm London."
    TIME_NEEDS_ZONE = "Whose clock is that? Give a time and a city, as in 6pm London."
    NOTHING_COVERED = "This group hasn't covered a lesson yet, so you have missed none."
    LINK_EXPIRED = "That link is too old. Send /catchup in the group for a new one."

    # Public replies
    COUNTED_REPLY = "Counted. Everyone can read replies, though: the buttons keep it secret."
    LATE_REPLY = "Not counted: that round is closed."
    LATE_EDIT = "That round is closed, so your edit changes nothing."
    ANONYMOUS_REPLY = "Not counted: I can't tell who sent that. The buttons work for everyone."
    REMARK_REPLY = "That may be just a remark."
    UNCLEAR_NUMBER_REPLY = "I can't tell whether that is an answer."
    UNCLEAR_OPTION_REPLY = "I can't tell which option you mean. Tap it instead."
    PRIVATE_ONLY_REPLY = "This one takes answers only in private."

    # Group administration
    LESSON_IN_PROGRESS = (
        "A lesson is under way, and /next carries on. Only its starter or an admin can switch."
    )
    STARTER_OR_ADMIN_ONLY = "Only the round's starter or an admin can do that."
    STOP_IS_ADMIN_ONLY = "Only its starter or an admin can stop that."
    SETTINGS_ARE_ADMIN_ONLY = "Only an admin can change the settings."
    INVALID_SCHEDULE = (
        "I couldn't read that, so nothing changed. "
        "Try /schedule daily 6pm London, or /schedule monday 9am Berlin, or /schedule off."
    )
    AMBIGUOUS_SCHEDULE_TIME = "Is that in the morning or the evening? Add am or pm."
    SCHEDULE_STOPPED = (
        "Nobody has answered lately, so I've stopped the scheduled round. "
        "An admin can restart it with /schedule."
    )
    RESET_IS_ADMIN_ONLY = "Only an admin can reset the leaderboard."
    LEADERBOARD_RESET = "The leaderboard is reset. Everyone starts from 0."
    RESET_CANCELLED = "The leaderboard stays as it is."
    LEADERBOARD_OFF = "An admin has turned the leaderboard off here."
    NO_SCORES = "Nobody has scored yet. /round starts a round."
