"""A transcript matches however an editor saved it."""

import pytest

from bot.errors import CommandError
from bot.replay.replay import replay_file
from dialogs.responses import SendMessage
from dialogs.turn import TurnResult

TRANSCRIPT = "# Café\nLearner: two\n     lines\nBot: two\n     lines\n\n@wait 5 minutes\n"
VARIANTS = {
    "trailing spaces": lambda text: text.replace("\n", "  \n").encode(),
    "trailing tabs": lambda text: text.replace("\n", "\t\n").encode(),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0").encode(),
    "no final newline": lambda text: text.rstrip().encode(),
    "windows": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "powershell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "ansi": lambda text: text.encode("cp1252"),
}


def echo_text(course, reader, event):
    return TurnResult(responses=[SendMessage(event.chat_key, event.text)])


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize(("name", "template"), [("a.txt", "{}"), ("a.md", "Hi\n```chat\n{}```\n")])
def test_variant_matches_only_while_output_does(tmp_path, course, variant, name, template):
    path, text = tmp_path / name, template.format(TRANSCRIPT)
    path.write_bytes(VARIANTS[variant](text))
    assert replay_file(path, course, echo_text).diff == ""
    path.write_bytes(VARIANTS[variant](text.replace("Bot: two", "Bot: three")))
    assert "\n-Bot: three\n+Bot: two\n" in replay_file(path, course, echo_text).diff


def test_empty_file_does_not_match(tmp_path, course):
    path = tmp_path / "chat.txt"
    path.touch()
    with pytest.raises(CommandError, match="empty"):
        replay_file(path, course)


def test_no_break_space_in_message_reaches_bot(tmp_path, course):
    path = tmp_path / "chat.txt"
    path.write_text("Learner: 1\u00a0234\n", "utf-8")
    assert replay_file(path, course, echo_text).text.endswith("Bot: 1\u00a0234\n")
