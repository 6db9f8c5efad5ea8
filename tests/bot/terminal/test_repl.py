import asyncio
import json
import os
import select
import subprocess
import sys

import pytest

from bot.storage.connection import open_read_only
from bot.turn_runner import TERMINAL_USER_ID
from tests.support.lessons import run_cli

CHAT_ARGUMENTS = ["-c", "from bot.cli import main; main()", "chat", "--db", "tutor.db"]
TIMEOUT_SECONDS = 30


@pytest.fixture(autouse=True)
def working_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run_chat(*lines):
    """Pipe `lines`, each text or bytes, to `bayes-tutor chat`, and return its output."""
    stdin = b"\n".join(line if isinstance(line, bytes) else line.encode() for line in lines)
    result = run_cli("chat", "--db", "tutor.db", typed=stdin)
    assert result.exit_code == 0
    return result.output


def load_verdicts(directory):
    """Return the (user id, verdict) of each graded answer, oldest first."""
    with open_read_only(directory / "tutor.db") as database:
        query = "select user_id, verdict from records where verdict not null order by id"
        return database.conn.execute(query).fetchall()


def read_until(descriptor, *markers):
    """Read from `descriptor` until each of `markers` has appeared, in order."""
    output = b""
    for marker in markers:
        while marker not in output:
            assert select.select([descriptor], [], [], TIMEOUT_SECONDS)[0], output
            output += os.read(descriptor, 4096)
        output = output.partition(marker)[2]


def test_chat_starts_without_input_and_resumes():
    assert "[East] [West]" in run_chat()
    assert "600 women" in run_chat("/Exercise anxiety", "", "3/4")
    assert "1 of 4" in run_chat()


def test_chat_resumes_half_done_solver_and_own_problem(tmp_path):
    run_chat("/solve beta", "1", "1", "10")
    assert "Trials (n): 10" in run_chat("3", "The updated belief", "I'll try it first")
    assert "✅" in run_chat("0.33")
    assert load_verdicts(tmp_path) == []


def test_chat_ignores_input_after_quit(tmp_path):
    run_chat("/exercise anxiety", "/quit", "3/4")
    assert load_verdicts(tmp_path) == []


def test_label_presses_button_and_edit_prints_only_changes(tmp_path):
    output = run_chat("/exercise prior-weight", "☐ 2", "[check]")
    assert "[☑ 2]" in output
    assert output.count("Tick all that are true") == 1
    assert load_verdicts(tmp_path) == [(TERMINAL_USER_ID, "wrong")]


def test_callback_answer_printed():
    assert "Tick at least one." in run_chat("/exercise prior-weight", "Check")


def test_number_is_answer_not_button_index(tmp_path):
    run_chat("/exercise anxiety", "0")
    assert load_verdicts(tmp_path) == [(TERMINAL_USER_ID, "wrong")]


def test_export_does_not_overwrite_file(tmp_path):
    existing_path, new_path = tmp_path / "screening.csv", tmp_path / "screening-2.csv"
    existing_path.write_text("original")
    output = run_chat("/exercise screening", "Explore the data", "Get CSV", "/export")
    assert str(new_path) in output
    assert existing_path.read_text() == "original"
    assert len(new_path.read_bytes().splitlines()) == 3001
    assert new_path.stat().st_mode & 0o077 == 0
    assert json.loads((tmp_path / "bayes-tutor-data.json").read_bytes())


def test_control_characters_and_invalid_bytes_sanitized():
    explanation = b"so \x1b]0;title\x07 and \xc2\x9b2J \xff\x00 <b>[red]luck"
    output = run_chat("/exercise manager", explanation, *"abc" * 40)
    assert output.count("<b>[red]luck") == 2  # echoed, then quoted by the tutor
    assert set(output).isdisjoint("\x1b\x07\x9b\0")


def test_overlong_line_not_graded(tmp_path):
    assert "4,096" in run_chat("/exercise anxiety", "0.75" + "0" * 5000)
    assert load_verdicts(tmp_path) == []


def test_closed_stdout_no_traceback():
    read_end, write_end = os.pipe()
    os.close(read_end)
    result = subprocess.run(
        [sys.executable, *CHAT_ARGUMENTS],
        input=b"/help\n",
        stdout=write_end,
        stderr=subprocess.PIPE,
    )
    os.close(write_end)
    assert result.stderr == b""


def test_first_message_imports_no_slow_library():
    command = [sys.executable, "-X", "importtime", *CHAT_ARGUMENTS]
    result = subprocess.run(command, input=b"", capture_output=True, check=True)
    modules = {line.split()[-1] for line in result.stderr.decode().splitlines()}
    assert "dialogs.machine" in modules
    slow_libraries = {"aiohttp", "dateparser", "lark", "matplotlib", "scipy", "sympy", "telegram"}
    assert not {module.partition(".")[0] for module in modules} & slow_libraries


@pytest.mark.parametrize("exit_keys", [b"\x03", b"\x04", b"/quit\r"])
def test_interactive_tab_completion_and_exit(exit_keys):
    controller, terminal = os.openpty()
    with subprocess.Popen(
        [sys.executable, *CHAT_ARGUMENTS],
        stdin=terminal,
        stdout=terminal,
        stderr=subprocess.PIPE,
        env=os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"},
    ) as process:
        try:
            read_until(controller, b"[Equally likely]", b">")
            os.write(controller, b"eq\t")
            read_until(controller, b"likely")
            os.write(controller, b"\r")
            read_until(controller, b"Not quite: it's East.", b">")
            os.write(controller, exit_keys)
            assert (process.wait(TIMEOUT_SECONDS), process.stderr.read()) == (0, b"")
        finally:
            process.kill()
            os.close(controller)
            os.close(terminal)


async def test_chat_shares_database_with_running_server(tutor, learner, tmp_path):
    await learner.ask("/exercise anxiety")
    await asyncio.to_thread(run_chat, "/exercise anxiety", "0.75")
    await learner.ask("3/4")
    assert load_verdicts(tmp_path) == [(TERMINAL_USER_ID, "right"), (learner.id, "right")]
