"""Measures single features on Telegram and the command line: uv run python -m benchmarks.paths"""

import asyncio
import os
import pty
import statistics
import subprocess
import time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.load_generator import LoadGenerator
from benchmarks.measurement import (
    ENVIRONMENT,
    TABLE_HEADER,
    TUTOR_EXECUTABLE,
    build_serve_command,
    format_row,
    measure_scenario,
    run_bot,
)
from benchmarks.scenarios import (
    Scenario,
    generate_keypad_inputs,
    generate_mixed_inputs,
    generate_practice_inputs,
    generate_solver_inputs,
    generate_text_only_inputs,
)
from tests.support.telegram_user import TelegramUser

RUN_COUNT = 7
MEASUREMENT_SECONDS = 5
TRANSCRIPT_PATHS = sorted(Path(__file__).parent.parent.glob("tests/transcripts/*.txt"))
# Each row's label, scenario and number of learners.
SCENARIOS = [
    ("the main load", generate_mixed_inputs, 250),
    ("/practice", generate_practice_inputs, 250),
    ("keypad presses", generate_keypad_inputs, 250),
    ("/solve, with its chart", generate_solver_inputs, 20),
]
_ENABLE_BRACKETED_PASTE = b"\x1b[?2004h"  # prompt-toolkit writes this when it shows a prompt


async def print_scenario_row(
    database_path: Path, label: str, scenario: Scenario, learner_count: int
) -> None:
    load = LoadGenerator()
    async with run_bot(build_serve_command(database_path), load) as pid:
        round_message = None
        if scenario is generate_keypad_inputs:
            round_message = await TelegramUser(load, 1, chat_id=-100).ask("/round anxiety")
        load.add_learners(range(1, learner_count + 1), scenario, 0, round_message)
        print(format_row(label, await measure_scenario(load, pid, scenario, MEASUREMENT_SECONDS)))


async def print_chart_interference(database_path: Path) -> None:
    """Print the response time of text, before and while other chats wait for new charts."""
    load = LoadGenerator(latency=0.05)
    async with run_bot(build_serve_command(database_path), load) as pid:
        load.add_learners(range(1, 21), generate_text_only_inputs, 0)
        alone = await measure_scenario(load, pid, generate_text_only_inputs, MEASUREMENT_SECONDS)
        load.add_learners(range(100, 400), generate_solver_inputs, 0)
        busy = await measure_scenario(load, pid, generate_text_only_inputs, MEASUREMENT_SECONDS)
    print(
        "\nText responses at 50 ms of latency, alone and while 300 chats wait for new charts:"
        f" p50 {alone.p50_ms:.0f} and {busy.p50_ms:.0f} ms ({busy.p50_ms / alone.p50_ms:.2f} ×),"
        f" p99 {alone.p99_ms:.0f} and {busy.p99_ms:.0f} ms; peak {busy.peak_megabytes:.0f} MB\n"
    )


def measure_first_prompt(database_path: Path) -> float:
    """Return the seconds from starting `chat` in a pseudo-terminal until its first prompt."""
    controller, terminal = pty.openpty()
    started_at = time.perf_counter()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), terminal)
    command = [TUTOR_EXECUTABLE, "chat", "--db", database_path]
    with subprocess.Popen(command, env=ENVIRONMENT | {"TERM": "xterm"}, **streams) as process:
        output = b""
        while _ENABLE_BRACKETED_PASTE not in output:
            output += os.read(controller, 65536)
        duration = time.perf_counter() - started_at
        process.kill()
    os.close(controller)
    os.close(terminal)
    return duration


def measure_command(*arguments: object, stdin: str = "") -> float:
    """Return the seconds that `bayes-tutor` takes to run with `arguments`."""
    started_at = time.perf_counter()
    command = [TUTOR_EXECUTABLE, *map(str, arguments)]
    subprocess.run(command, input=stdin.encode(), capture_output=True, env=ENVIRONMENT, check=True)
    return time.perf_counter() - started_at


def print_command_times(directory: Path) -> None:
    solve_arguments = ["binomial", "rates=5%,5.1%", "priors=0.5,0.5", "k=50500", "n=1000000"]
    chat_input = "/exercise anxiety\n0.048\n/hint\n3/4\n" * 250
    measurements = {
        "the terminal's first prompt": partial(measure_first_prompt, directory / "prompt.db"),
        "chat, 1,000 piped lines": partial(
            measure_command, "chat", "--db", directory / "chat.db", stdin=chat_input
        ),
        "solve, n of a million": partial(measure_command, "solve", *solve_arguments),
        "check, the built-in lessons": partial(measure_command, "check"),
        f"replay, {len(TRANSCRIPT_PATHS)} transcripts": partial(
            measure_command, "replay", *TRANSCRIPT_PATHS
        ),
    }
    for label, measure in measurements.items():
        print(f"{label:32}{statistics.median(measure() for _ in range(RUN_COUNT)):6.2f} s")


def main() -> None:
    with TemporaryDirectory() as directory_name:
        directory = Path(directory_name)
        print(TABLE_HEADER)
        for index, row in enumerate(SCENARIOS):
            asyncio.run(print_scenario_row(directory / f"{index}.db", *row))
        asyncio.run(print_chart_interference(directory / "charts.db"))
        print_command_times(directory)


if __name__ == "__main__":
    main()
