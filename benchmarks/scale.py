"""Measures large databases and a long run: uv run python -m benchmarks.scale"""

import argparse
import asyncio
import statistics
import subprocess
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.load_generator import LoadGenerator
from benchmarks.measurement import (
    TABLE_HEADER,
    TUTOR_EXECUTABLE,
    Measurement,
    build_serve_command,
    compute_cpu_ratios,
    compute_medians,
    format_row,
    measure_scenario,
    read_megabytes,
    run_bot,
)
from benchmarks.scenarios import generate_mixed_inputs
from bot.storage.serialization import RECORD_COLUMNS, save_record, to_json
from bot.storage.state_repository import StateRepository
from content.lesson_files.loader import load_course
from tests.support.dialog_harness import DialogHarness

CHAT_COUNT = 500
ANSWER_COUNT = 5_000_000
# The number of learners among whom each database's answers are divided. "empty" is the baseline.
LEARNER_COUNTS = {"empty": 0, "100,000 learners": 100_000, "10,000 answers each": CHAT_COUNT}
_NUMBERS = "with recursive numbers(n) as (select 1 union all select n + 1 from numbers limit ?)"


def build_database(path: Path, learner_count: int) -> None:
    """Fill `path` with copies of one learner who has done every exercise and much practice."""
    course = load_course()
    learner = DialogHarness(course).create_user()
    for command in [*(f"/exercise {name}" for name in course.exercises), *["/practice"] * 60]:
        learner.send(command)
        learner.send("0.123")
        learner.solve_item()
    with closing(StateRepository(path)) as store, store.transaction():
        execute = store.connection.execute
        execute("pragma cache_size = -500000")
        for record in learner.list_records("answer")[:100]:
            save_record(store.connection, record)
        # Multiplying by a prime scatters each learner's records through the table.
        user_id = f"1 + (n * 100 + id) * 7919 % {learner_count}"
        values = [user_id if name in ("chat_id", "user_id") else name for name in RECORD_COLUMNS]
        execute(
            f"{_NUMBERS} insert into records ({', '.join(RECORD_COLUMNS)})"
            f" select {', '.join(values)} from numbers cross join records where id <= 100",
            (ANSWER_COUNT // 100 - 1,),
        )
        execute(
            f"{_NUMBERS} insert into rooms select n, 0, json_set(?, '$.place[0]', n) from numbers",
            (learner_count, to_json(learner.chat_state)),
        )
        execute(
            f"{_NUMBERS} insert into progress select n, json_set(?, '$.owner', n) from numbers",
            (learner_count, to_json(learner.progress)),
        )


async def measure_database(directory: Path, learner_count: int, seed: int) -> Measurement:
    load = LoadGenerator()
    load.next_update_id += seed * 10**6  # or the bot would skip them as already processed
    filename = f"{learner_count}.db" if learner_count else f"empty-{seed}.db"
    stride = max(learner_count // CHAT_COUNT, 1)
    async with run_bot(build_serve_command(directory / filename), load) as pid:
        load.add_learners(range(1, CHAT_COUNT * stride + 1, stride), generate_mixed_inputs, seed)
        return await measure_scenario(load, pid, generate_mixed_inputs, 12, warm_up_seconds=8)


async def compare_databases(directory: Path, run_count: int) -> None:
    """Run the bots concurrently, because the machine's speed drifts by more than they differ."""
    runs = [
        await asyncio.gather(
            *(measure_database(directory, count, seed) for count in LEARNER_COUNTS.values())
        )
        for seed in range(run_count)
    ]
    results = dict(zip(LEARNER_COUNTS, zip(*runs, strict=True), strict=True))
    print(f"{ANSWER_COUNT:,} stored answers, {CHAT_COUNT} chats\n{TABLE_HEADER}")
    for name, measurements in results.items():
        ratio = statistics.median(compute_cpu_ratios(measurements, results["empty"]))
        print(f"{format_row(name, compute_medians(measurements))}   {ratio:.2f} × empty")


async def run_soak_test(directory: Path, minutes: int) -> None:
    """Print resident memory twice a minute, under the load of 1,000 chats."""
    load = LoadGenerator()
    async with run_bot(build_serve_command(directory / "soak.db"), load) as pid:
        load.add_learners(range(1, 1001), generate_mixed_inputs, 0)
        for _ in range(2 * minutes):
            await asyncio.sleep(30)
            load.response_times[generate_mixed_inputs].clear()
            print(f"after {load.answered_count:,} turns: {read_megabytes(pid, 'VmRSS'):.1f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--minutes", type=int, default=4, help="the length of the long run")
    options = parser.parse_args()
    with TemporaryDirectory() as directory_name:
        directory = Path(directory_name)
        for learner_count in filter(None, LEARNER_COUNTS.values()):
            build_database(directory / f"{learner_count}.db", learner_count)
        started_at = time.perf_counter()
        export_command = [TUTOR_EXECUTABLE, "export", "--db", directory / "100000.db"]
        subprocess.run(export_command, stdout=subprocess.DEVNULL, check=True)
        print(f"export of {ANSWER_COUNT:,} answers: {time.perf_counter() - started_at:.1f} s")
        asyncio.run(compare_databases(directory, options.runs))
        asyncio.run(run_soak_test(directory, options.minutes))


if __name__ == "__main__":
    main()
