import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.errors import CommandError
from bot.replay.replay import replay_file
from dialogs.events import ButtonPress, ChatKey, CommandMessage, TextMessage, TimerFired
from dialogs.responses import Button, CallbackAnswer, EditMessage, SendMessage
from dialogs.turn import Timer, TurnResult


def handle_event(course, reader, event):
    """Respond with a description of `event`, or with the test response that a command names."""
    chat_key = event.chat_key
    match event:
        case CommandMessage(name="card", argument=number):
            buttons = ((Button("Go", number), Button("Private", "code", is_link=True)),)
            card = SendMessage(
                chat_key, f"<b>Card</b> {number}\n\n1 &lt; 2", buttons, message_key=number
            )
            return TurnResult(
                responses=[card], timers=[Timer(chat_key, number, event.timestamp + 90)]
            )
        case CommandMessage(name="bad"):
            return TurnResult(responses=[SendMessage(chat_key, "1 < 2")])
        case ButtonPress():
            return TurnResult(
                responses=[
                    CallbackAnswer(event.data),
                    SendMessage(ChatKey(event.sender.id), "psst"),
                ]
            )
        case TimerFired():
            return TurnResult(
                responses=[
                    EditMessage(chat_key, event.key, f"closed at {event.timestamp % 3600:.0f}")
                ]
            )
        case TextMessage():
            return TurnResult(
                responses=[SendMessage(chat_key, f"{event.text} to {event.reply_to_key}")]
            )
    details = getattr(event, "argument", "") or getattr(event, "attachment_type", "")
    return TurnResult(
        responses=[
            SendMessage(chat_key, f"{type(event).__name__} {details} {event.sender.is_admin}")
        ]
    )


TRANSCRIPT = """\
# Prose stays.

Learner: two
     lines
Bot: two
     lines to None
@redeliver
Learner edits: three
Bot: MessageEdited  False
Learner sends a voice note
Bot: AttachmentMessage voice note False

@group Club / Homework
@admin Peer
Learner: /card 1
Bot: Card 1

     1 < 2
     [Go] [Private]
@wait 1 minute
Learner: /card 2
Bot: Card 2

     1 < 2
     [Go] [Private]
Peer taps older [Go]
Bot (toast to Peer): 1
Bot (to Peer): psst
Peer taps [Private]
Bot (to Peer): CommandMessage code False
Learner opens the link
Bot (to Learner): CommandMessage code False
Peer: chatter
@restart
Peer replies: 0.5
Bot: 0.5 to 2
Peer: /reveal
Bot: CommandMessage  True
@clock 2027-03-01 10:00
Bot (edits): closed at 90
Bot (edits): closed at 150
Learner (in private): /bad
Bot: 1 < 2
Bot (refused by Telegram): Bad Request: can't parse entities: unsupported '<'
"""


def test_replay_covers_every_line_type(tmp_path, course):
    path = tmp_path / "chat.txt"
    path.write_text(TRANSCRIPT.replace("Bot: 0.5 to 2\n", ""), newline="\r\n")
    result = replay_file(path, course, handle_event)
    assert result.text == TRANSCRIPT
    assert "\n+Bot: 0.5 to 2\n" in result.diff


def test_markdown_changes_only_chat_blocks(tmp_path, course):
    page = "# Title\n\n```sh\nBot: no\n```\n\n```chat\nLearner: hi\n{}```\nEnd"
    path = tmp_path / "page.md"
    path.write_text(page.format(""))
    assert replay_file(path, course, handle_event).text == page.format("Bot: hi to None\n")


@pytest.mark.parametrize(
    "line",
    ["Learner taps [Nothing]", "Some prose.", "Learner dances", "@wait a while", "@clock soon"],
)
def test_syntax_error_has_line_number(tmp_path, course, line):
    path = tmp_path / "chat.txt"
    path.write_text(f"Learner: hi\nBot: a\n\n     b\n\n{line}\n")
    with pytest.raises(CommandError, match=r"chat\.txt:6: "):
        replay_file(path, course, handle_event)


def test_command_fails_until_updated(tmp_path):
    path = tmp_path / "chat.txt"
    path.write_text("Learner: /exercise supplier\nLearner: 0.245\nLearner: /practice\n")
    runs = [
        CliRunner().invoke(main, ["replay", *options, str(path)])
        for options in ([], ["--update"], [])
    ]
    assert [run.exit_code for run in runs] == [1, 0, 0]
    assert "+Bot: ✅" in runs[0].stdout
