"""Compares `serve` with three other bots on one mock Bot API: uv run python -m benchmarks.serve"""

import argparse
import asyncio
import statistics
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.load_generator import LoadGenerator
from benchmarks.measurement import (
    TABLE_HEADER,
    Measurement,
    build_serve_command,
    compute_cpu_ratios,
    compute_medians,
    format_row,
    measure_scenario,
    run_bot,
)
from benchmarks.scenarios import generate_mixed_inputs

PEERS_DIRECTORY = Path(__file__).with_name("peers")
TUTOR_NAME = "Bayes Tutor"
# The tutor's CPU time for an update must be below these fractions of each peer's.
TARGET_RATIOS = {"aiogram echo": 1, "python-telegram-bot echo": 0.5, "obvious tutor": 0.25}


def install_aiogram(directory: Path) -> str:
    """Create an environment with aiogram, whose pydantic has no 3.15 build. Return its Python."""
    subprocess.run(["uv", "venv", "-q", "--no-project", "-p", "3.14", directory], check=True)
    install = ["uv", "pip", "install", "-q", "--no-config", "--compile-bytecode", "-p", directory]
    subprocess.run([*install, "aiogram"], check=True)
    return str(directory / "bin" / "python")


def build_commands(aiogram_python: str, data_directory: Path) -> dict[str, list[str]]:
    def build_peer_command(python: str, script_name: str, *arguments: str) -> list[str]:
        return [python, str(PEERS_DIRECTORY / script_name), "{url}", *arguments]

    return {
        TUTOR_NAME: build_serve_command(data_directory / "tutor.db"),
        "aiogram echo": build_peer_command(aiogram_python, "aiogram_echo.py"),
        "python-telegram-bot echo": build_peer_command(sys.executable, "ptb_echo.py"),
        "obvious tutor": build_peer_command(
            sys.executable, "obvious_tutor.py", str(data_directory / "obvious.db")
        ),
    }


async def compare_bots(aiogram_python: str, latency: float, options: argparse.Namespace) -> None:
    runs: defaultdict[str, list[Measurement]] = defaultdict(list)
    for seed in range(options.runs):  # interleaved, so that other load affects every bot alike
        with TemporaryDirectory() as directory:
            for name, command in build_commands(aiogram_python, Path(directory)).items():
                load = LoadGenerator(latency, is_echo="echo" in name)
                async with run_bot(command, load) as pid:
                    load.add_learners(range(1, options.chats + 1), generate_mixed_inputs, seed)
                    runs[name].append(
                        await measure_scenario(load, pid, generate_mixed_inputs, options.seconds)
                    )
                if name == TUTOR_NAME:
                    input_counts = load.input_counts
    input_mix = ", ".join(
        f"{count / input_counts.total():.0%} {kind}" for kind, count in input_counts.items()
    )
    print(f"\n{options.chats:,} chats, {latency * 1000:.0f} ms of latency ({input_mix})")
    print_results(runs)


def print_results(runs: dict[str, list[Measurement]]) -> None:
    print(TABLE_HEADER)
    for name, measurements in runs.items():
        print(format_row(name, compute_medians(measurements)))
    for name, target in TARGET_RATIOS.items():
        ratios = compute_cpu_ratios(runs[TUTOR_NAME], runs[name])
        ratio = statistics.median(ratios)
        print(
            f"CPU against {name}: {ratio:.3f} ({min(ratios):.3f} to {max(ratios):.3f});"
            f" target {target:.3f}, {'met' if ratio < target else 'missed'}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--chats", type=int, default=1000)
    parser.add_argument("--seconds", type=float, default=6)
    options = parser.parse_args()
    with TemporaryDirectory() as directory:
        aiogram_python = install_aiogram(Path(directory))
        for latency in (0, 0.05):
            asyncio.run(compare_bots(aiogram_python, latency, options))


if __name__ == "__main__":
    main()
