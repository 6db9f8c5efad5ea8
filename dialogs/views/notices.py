"""The tutor's short fixed texts. Handlers and tests refer to each one by its member name."""

from enum import StrEnum, unique

APOLOGY = "Sorry, something went wrong on my side. Your progress is safe. Send /next to carry on."
SLOW_DOWN = "That's too much at once, so I skipped some of it. Wait a moment, then try again."


class BaseNotice(StrEnum):
    """A whole message or callback answer. It has no markup, so it can be sent as either."""


@unique
class Notice(BaseNotice):
    """The notices of a private chat."""

    STALE_BUTTON = "That one is finished. Send /next to carry on."
    NOTHING_OPEN = "No question is open. Send /next to carry on, or /lessons to choose."
    TELEGRAM_ONLY = "That works on Telegram only. Send /help for what you can do here."
    GROUP_ONLY = "That one is for study groups. Add me to a group, and send /round there."
    PRIVATE_ONLY = "That one works in our private chat. Here, try /round or /lesson."
    REPLY_TO_EARLIER_QUESTION = (
        "That replies to an earlier question, so I didn't mark it. Here is the open one."
    )
    REPLY_OUTSIDE_ROUND = (
        "That replies to another question, so I didn't count it. "
        "Answer the round's open question in a new message."
    )
    SOLVER_HAS_OPEN_ROUND = "That is your group's open question. Ask me again after the reveal."
    EDIT_IGNORED = "I don't mark edits. To change an answer, send it again."

    # Questions
    UNKNOWN_OPTION = "That button does nothing here."
    EMPTY_SELECTION = "Tick at least one."
    INCOMPLETE_ORDER = "Place every step first."
    REPEATED_OPTION = "You have just tried that one."
    STEP_ALREADY_DONE = "That step is done."
    ALREADY_ANSWERED = "You have answered that."
    NO_MISCONCEPTION_CONFIRMED = (
        "Then let's find out where it went astray. Going step by step will show us."
    )
    SEND_NEW_EXPLANATION = "Send your new version."
    EXPLANATION_SAVED = "Saved."
    NO_EXERCISE_TO_VARY = "Open an exercise first, or send /practice for a fresh problem."
    DATASET_MISSING = "That dataset is no longer here."
    NO_SKILL_ESTIMATES = "Solve an exercise first, and I'll have something to update on."
    CHOOSE_SKILL = "Which skill would you like to practise?"

    # Paragraphs that precede another message
    UNKNOWN_LESSON = "I don't have that lesson."
    UNKNOWN_EXERCISE = "I don't have that exercise."
    UNKNOWN_TERM = "I don't know that term."
    UNKNOWN_MODEL = "I don't know that kind of problem."
    QUESTION_CHANGED = "That question has been changed since you opened it. Your progress is safe."
    ANSWERS_ARE_SAVED = (
        "I save your answers, so you can stop at any time. /privacy says who sees them."
    )
    WARM_UP_COMPLETE = "That was the warm-up. To see it again: /lesson warm-up"
    ROUND_CLOSED_LESSON_RESUMED = "This round is closed. Here is where you were."
    PART_NOTED = "Noted."

    # Reminders and data
    REMINDERS_OFF = "Reminders are off. /remind turns them on again."
    INVALID_TIME = "I couldn't read that time. Write it like 19:00 or 7pm."
    DELETION_CANCELLED = "Nothing was erased."
    DELETION_EXPIRED = "Send /forget again to erase your data."
    DELETED = "Erased. If you ever want to begin again, send /start."
