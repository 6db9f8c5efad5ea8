"""Help, and the responses to input that the tutor cannot use."""

from dialogs.commands import ADMIN_MENU

HELP_IN_TERMINAL = """\
<b>Answering</b>
Choose a button or type. <code>0.25</code>, <code>25%</code>, <code>1/4</code> and \
<code>0.5 x 0.5</code> all work.

<b>When stuck</b>
Ask me why, or send your working.
/hint · /steps · /example
/solution · /skip
/explain a term · /calc a sum

<b>Finding the way</b>
/next · /lessons · /progress
/exercise to jump to one

<b>Going further</b>
/practice fresh problems
/review what is due
/solve your own problem

<b>Before an exam</b>
/exam · /formulas · /mistakes

<b>Your data</b>
/privacy · /export · /forget"""

HELP_ON_TELEGRAM = f"""\
{HELP_IN_TERMINAL}

<b>Also</b>
/remind for a daily nudge
/timezone to say where you are
/feedback if I got it wrong
Groups: add me and send /round
Teachers: /class · /assign · /report"""

GROUP_WELCOME = """\
Hi! I run Bayesian reasoning rounds.

/round posts a question. Answer in secret, on its keypad or in private with me. Then I reveal the \
answer and the traps, with no names.

/lesson takes you through a whole lesson together, and /set lets each of you do one in your own \
time. /open brings back what is open, and /catchup shows what you missed.

/leaderboard shows the top few. Admins have /settings, /schedule and /stop."""


def render_unknown_command(closest_name: str | None) -> str:
    advice = f"Did you mean /{closest_name}?" if closest_name else "/help lists the ones I do."
    return f"I don't know that command. {advice}"


def render_unknown_group_command() -> str:
    names = ", ".join(f"/{name}" for name, _ in ADMIN_MENU)
    return f"I don't know that command. Here I know {names}."


def render_unsupported_attachment(attachment_type: str) -> str:
    article = "an" if attachment_type.startswith(tuple("aeiou")) else "a"
    return f"I can't read {article} {attachment_type}, only text and taps. Nothing was counted."
