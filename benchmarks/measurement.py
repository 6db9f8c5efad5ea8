"""Runs a bot as a separate process under load, and measures it and its children with /proc."""

import asyncio
import os
import re
import statistics
import subprocess
import sys
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import NamedTuple

from benchmarks.load_generator import LoadGenerator
from benchmarks.scenarios import Scenario
from tests.support.procfs import list_child_pids, read_stat_fields
from tests.support.waiting import wait_until

TUTOR_EXECUTABLE = str(Path(sys.executable).with_name("bayes-tutor"))
# An installed program has cached bytecode, so the measured processes may write it.
ENVIRONMENT = {key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}
TABLE_HEADER = f"{'':28}{'CPU ms':>8}{'per s':>8}{'p50 ms':>9}{'p99 ms':>9}{'peak MB':>9}"


class Measurement(NamedTuple):
    """The results of one run. CPU time and memory include child processes."""

    cpu_ms_per_update: float
    updates_per_second: float
    p50_ms: float
    p99_ms: float
    peak_megabytes: float


def build_serve_command(database_path: Path) -> list[str]:
    """Return the command for `run_bot`, which replaces "{url}"."""
    options = ["--rate", "0", "--db", str(database_path), "--api-url", "{url}"]
    return [TUTOR_EXECUTABLE, "serve", *options]


def read_cpu_seconds(pid: int) -> float:
    """Return the user and system time of a process and its children, running or exited."""
    tick_count = sum(
        int(ticks)
        for process_id in (pid, *list_child_pids(pid))
        for ticks in read_stat_fields(process_id)[11:15]  # utime, stime, cutime and cstime
    )
    return tick_count / os.sysconf("SC_CLK_TCK")


def read_megabytes(pid: int, field: str = "VmHWM") -> float:
    """Return the sum of a memory `field` over a process and its children: by default, peak RSS."""
    kibibytes = sum(
        int(re.search(rf"{field}:\s+(\d+)", Path(f"/proc/{process_id}/status").read_text())[1])
        for process_id in (pid, *list_child_pids(pid))
    )
    return kibibytes * 1024 / 1e6


@asynccontextmanager
async def run_bot(command: Sequence[str], load: LoadGenerator) -> AsyncIterator[int]:
    """Run `command` against `load`, and yield its process id once it is polling and idle."""
    await load.start()
    arguments = [argument.replace("{url}", load.url) for argument in command]
    environment = ENVIRONMENT | {"TELEGRAM_BOT_TOKEN": load.token}
    process = subprocess.Popen(arguments, env=environment, stderr=subprocess.DEVNULL)
    try:
        await wait_until(
            lambda: load.call_counts["getUpdates"] or process.poll() is not None, "a poll", 60
        )
        if process.poll() is not None:
            raise SystemExit(f"{command[0]} exited with status {process.returncode}")
        await _wait_until_idle(process.pid)
        yield process.pid
    finally:
        process.kill()
        process.wait()
        await load.stop()


async def _wait_until_idle(pid: int) -> None:
    """Wait for the end of startup, which a worker process continues after the first poll."""
    while True:
        cpu_seconds = read_cpu_seconds(pid)
        await asyncio.sleep(0.5)
        if read_cpu_seconds(pid) - cpu_seconds < 0.025:
            return


async def measure_scenario(
    load: LoadGenerator, pid: int, scenario: Scenario, seconds: float, warm_up_seconds: float = 3
) -> Measurement:
    """Measure for `seconds`. The response times are those of the learners in `scenario`."""
    await asyncio.sleep(warm_up_seconds)
    load.response_times[scenario].clear()
    start_cpu, start_count = read_cpu_seconds(pid), load.answered_count
    started_at = time.perf_counter()
    await asyncio.sleep(seconds)
    duration = time.perf_counter() - started_at
    cpu_seconds = read_cpu_seconds(pid) - start_cpu
    update_count = load.answered_count - start_count
    percentiles = statistics.quantiles(load.response_times[scenario], n=100)
    return Measurement(
        cpu_ms_per_update=1000 * cpu_seconds / update_count,
        updates_per_second=update_count / duration,
        p50_ms=1000 * percentiles[49],
        p99_ms=1000 * percentiles[98],
        peak_megabytes=read_megabytes(pid),
    )


def compute_medians(measurements: Sequence[Measurement]) -> Measurement:
    return Measurement(*map(statistics.median, zip(*measurements, strict=True)))


def compute_cpu_ratios(
    measurements: Sequence[Measurement], baselines: Sequence[Measurement]
) -> list[float]:
    """Return each run's CPU time for an update, divided by that of the same run's baseline."""
    return [
        measurement.cpu_ms_per_update / baseline.cpu_ms_per_update
        for measurement, baseline in zip(measurements, baselines, strict=True)
    ]


def format_row(name: str, measurement: Measurement) -> str:
    cpu, rate, p50, p99, peak = measurement
    return f"{name:28}{cpu:8.3f}{rate:8.0f}{p50:9.1f}{p99:9.1f}{peak:9.0f}"
