"""What is stored about a user, and the confirmation before it is deleted."""

from dialogs.actions.account import CancelDeletion, ConfirmDeletion
from dialogs.html import join_sentences
from dialogs.messages import ButtonSpec, Message
from dialogs.state.journal import RETENTION_DAYS
from dialogs.views.notices import BaseNotice

PRIVACY_ON_TELEGRAM = f"""\
<b>What I keep</b>
Your Telegram id, your answers as you typed them, the help you used, when, your exams and their \
marks, and where you are in the lessons. \
Your name, if you join or teach a class or play a group round. Your reminder time and time zone, \
if you give them. The lessons and datasets that you upload, until you delete them. A student id \
or email that you give a class. Your extensions, and that you were removed from a class. \
A draft of a message to your class.

<b>For {RETENTION_DAYS} days, to fix my mistakes</b>
Your messages and taps on your latest question, and my last reply. A copy of those if you send \
/feedback, with your comment. Messages that I did not understand, or had to ask about.

<b>Who sees it</b>
Whoever runs this bot can read all of it, and Telegram carries the messages. Your teachers see \
your results, written explanations and student id, only while you are in their class. A group \
sees answers as counts, and the names of its top scorers. Only your classes, and groups that you \
share them with, see your lessons.

<b>Your choice</b>
/export sends you a copy. /forget erases it all, except from backups made before then."""

PRIVACY_IN_TERMINAL = """\
Your answers as you typed them, the help you used, when, your exams and their marks, and where \
you are in the lessons are kept in one file on this computer. Nothing is sent anywhere.

/export gives you a copy. /forget erases it all."""


class FeedbackNotice(BaseNotice):
    """The responses to /feedback."""

    FLAGGED = (
        "Thanks. I flagged my last message for whoever runs this bot. "
        "To say what was wrong, send /feedback and then your comment, in one message."
    )
    FLAGGED_WITH_COMMENT = (
        "Thanks. I flagged my last message, with your comment, for whoever runs this bot."
    )
    NOTHING_TO_FLAG = "I have no message to flag yet. Send /feedback after one that looks wrong."


def render_deletion_warning(*, is_teacher: bool, has_uploads: bool) -> Message:
    text = join_sentences(
        "Erase your answers, progress, exams, group scores, class places and reminders?",
        "The classes that you made will close." if is_teacher else "",
        "Your uploaded lessons and datasets will be deleted." if has_uploads else "",
        "This cannot be undone. /export gives you a copy first.",
    )
    confirm = ButtonSpec("Erase everything", ConfirmDeletion())
    return Message(text, [[confirm, ButtonSpec("Keep my data", CancelDeletion())]])
