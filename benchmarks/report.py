"""Measures the time to build a class report, and its effect on other chats' response times.

Run with `uv run python -m benchmarks.report`. The class's records are synthetic, and interleaved
with other users' records, as in a real term. The report is timed alone, and is then requested
repeatedly from a real `serve` process while other chats answer questions.
"""

import asyncio
import random
import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import chain
from pathlib import Path

import click

from bot.replay.fake_bot_api import CallbackAnswered, MessageChanged
from bot.replay.update_factory import UpdateFactory
from bot.reports.telegram_report import build_class_report_messages
from bot.storage.serialization import RECORD_COLUMNS, save_record, save_row
from bot.storage.state_repository import StateRepository
from content.course import Course
from content.lesson_files.loader import load_course
from content.misconceptions import load_misconceptions
from dialogs.state import Assignment, Classroom, Membership
from dialogs.state.records import ActivityRecord
from tests.support.mock_api import MockTelegram
from tests.support.process import ServeProcess

CLASS_CODE = "benchmark"
TEACHER_ID = 1
FIRST_LEARNER_ID = 1000
CHATTING_USER_IDS = range(100, 110)  # these send answers while reports are built
FIRST_NON_MEMBER_ID = 1_000_000
NON_MEMBER_COUNT = 100_000
REPEAT_COUNT = 5
PHASE_SECONDS = 2


def generate_class_records(
    course: Course, learner_count: int, answer_count: int
) -> Iterator[ActivityRecord]:
    """Yield attempts that have up to three wrong answers, and of which 60% end in success."""
    rng = random.Random(0)
    items, misconception_ids = list(course.exercises.values()), list(load_misconceptions())
    while answer_count > 0:
        user_id, item = FIRST_LEARNER_ID + rng.randrange(learner_count), rng.choice(items)
        incorrect_count, is_solved = rng.randrange(4), rng.random() < 0.6
        build_record = partial(
            ActivityRecord,
            time.time(),
            user_id,
            user_id,
            item_id=item.id,
            inputs=item.default_inputs,
            expected_answer="0.245",
            skills=item.skills,
            signature=item.signature,
        )
        yield build_record("opened", part="lesson")
        if item.spec.ideas:
            yield build_record("written", text="A small sample can mislead. " * 6)
        for index in range(incorrect_count):
            yield build_record(
                "answer",
                verdict="wrong",
                misconceptions=tuple(rng.sample(misconception_ids, rng.choice([0, 0, 1, 1, 2]))),
                text=f"{rng.random():.3f}",
                is_first_outcome=index == 0,
            )
        answer_count -= incorrect_count
        if is_solved:
            yield build_record("answer", verdict="right", text="0.245")
            yield build_record("solved", part=item.lesson.id, is_first_outcome=not incorrect_count)
            answer_count -= 1


def create_database(
    path: Path, course: Course, learner_count: int, records: list[ActivityRecord], copy_count: int
) -> None:
    """Store the class and its `records`, each followed by `copy_count` copies for non-members."""
    non_member_id = f"{FIRST_NON_MEMBER_ID} + (id + n * 7919) % {NON_MEMBER_COUNT}"
    values = (non_member_id if name in ("chat_id", "user_id") else name for name in RECORD_COLUMNS)
    copy_sql = (
        "with recursive copies(n) as"
        f" (select 1 union all select n + 1 from copies limit {copy_count})"
        f" insert into records ({', '.join(RECORD_COLUMNS)})"
        f" select {', '.join(values)} from records, copies where id = ?"
    )
    assignments = tuple(Assignment(lesson_id, "2030-01-01") for lesson_id in course.lessons)
    with closing(StateRepository(path)) as store:
        connection = store.connection
        connection.execute("pragma cache_size = -200000")
        with store.transaction():
            save_row(connection, Classroom(CLASS_CODE, TEACHER_ID, "Teacher", "Stats", assignments))
            for index in range(learner_count):
                user_id = FIRST_LEARNER_ID + index
                save_row(connection, Membership(CLASS_CODE, user_id, f"Learner {index}"))
            for record in records:
                save_record(connection, record)
                (record_id,) = connection.execute("select last_insert_rowid()").fetchone()
                connection.execute(copy_sql, (record_id,))


def measure_report_times(database_path: Path, course: Course) -> list[float]:
    """Return the seconds that each of REPEAT_COUNT builds of the report takes."""
    durations = []
    for _ in range(REPEAT_COUNT):
        start = time.perf_counter()
        build_class_report_messages(database_path, course, CLASS_CODE, time.time())
        durations.append(time.perf_counter() - start)
    return durations


class TimedTelegram(MockTelegram):
    """A fake Bot API that resolves a future when a response arrives, so timing needs no polling."""

    def __init__(self) -> None:
        super().__init__()
        self._response_futures: dict[int, asyncio.Future[None]] = {}

    def record_event(self, event: MessageChanged | CallbackAnswered) -> None:
        # A report is complete at its last message, the CSV.
        if isinstance(event, MessageChanged) and (
            event.after.chat_id != TEACHER_ID or event.after.document
        ):
            self._response_futures.pop(event.after.chat_id).set_result(None)

    async def measure_response_time(self, user_id: int, text: str) -> float:
        """Send `text` as `user_id`, and return the seconds until the response arrives."""
        future = self._response_futures[user_id] = asyncio.get_running_loop().create_future()
        start = time.perf_counter()
        self.push(
            UpdateFactory(self, time.time, user_id, "Someone", user_id).build_text_update(text)
        )
        await asyncio.wait_for(future, 60)
        return time.perf_counter() - start


async def send_answers_until(telegram: TimedTelegram, user_id: int, deadline: float) -> list[float]:
    """Send wrong answers at random intervals, and return their response times."""
    durations = []
    while time.perf_counter() < deadline:
        await asyncio.sleep(random.uniform(0.02, 0.08))
        answer = f"{random.uniform(0.5, 0.9):.3f}"
        durations.append(await telegram.measure_response_time(user_id, answer))
    return durations


async def measure_response_times(directory: Path) -> tuple[list[float], list[float], list[float]]:
    """Return the response times of answers without reports, of answers with them, and of /report.

    The two phases alternate, so that both run under the same machine load.
    """
    telegram = TimedTelegram()
    await telegram.start()
    server = await ServeProcess(telegram, directory).start()
    baseline_times, loaded_times, report_times = [], [], []
    try:
        for _ in range(REPEAT_COUNT):
            for with_reports, answer_times in (False, baseline_times), (True, loaded_times):
                for user_id in CHATTING_USER_IDS:
                    await telegram.measure_response_time(user_id, "/exercise supplier")
                deadline = time.perf_counter() + PHASE_SECONDS
                chats = asyncio.gather(
                    *(send_answers_until(telegram, id_, deadline) for id_ in CHATTING_USER_IDS)
                )
                while with_reports and time.perf_counter() < deadline:
                    report_times.append(await telegram.measure_response_time(TEACHER_ID, "/report"))
                answer_times.extend(chain.from_iterable(await chats))
    finally:
        await server.stop()
        await telegram.stop()
    return baseline_times, loaded_times, report_times


def print_percentiles(label: str, durations: list[float]) -> None:
    """Print one table row: the sample count, and then p50, p99 and the maximum in milliseconds."""
    percentiles = statistics.quantiles(durations, n=100, method="inclusive")
    values = percentiles[49], percentiles[98], max(durations)
    print(f"{label:<18}{len(durations):>9,}{''.join(f'{value * 1000:>9.1f}' for value in values)}")


@click.command()
@click.option("--learners", "learner_count", default=500)
@click.option("--answers", "answer_count", default=100_000)
@click.option(
    "--others",
    "other_record_count",
    default=3_000_000,
    help="The approximate number of non-members' records.",
)
def main(learner_count: int, answer_count: int, other_record_count: int) -> None:
    course = load_course()
    records = list(generate_class_records(course, learner_count, answer_count))
    max_copy_count = other_record_count // len(records)
    for copy_count in sorted({0, max_copy_count}):
        with tempfile.TemporaryDirectory() as directory:
            database_path = Path(directory, "tutor.db")
            create_database(database_path, course, learner_count, records, copy_count)
            durations = measure_report_times(database_path, course)
            print(
                f"{learner_count:,} learners, {answer_count:,} answers ({len(records):,} records),"
                f" among {copy_count * len(records):,} others: first {durations[0]:.2f} s,"
                f" median {statistics.median(durations):.2f} s, max {max(durations):.2f} s"
            )
            if copy_count == max_copy_count:
                response_times = asyncio.run(measure_response_times(Path(directory)))
    baseline_times, loaded_times, report_times = response_times
    print(f"\n{'Response time, ms':<18}{'count':>9}{'p50':>9}{'p99':>9}{'max':>9}")
    print_percentiles("no report", baseline_times)
    print_percentiles("during reports", loaded_times)
    print_percentiles("/report itself", report_times)
    ratio = statistics.median(loaded_times) / statistics.median(baseline_times)
    print(f"\nDuring reports, the median response takes {ratio:.2f} times as long.")


if __name__ == "__main__":
    main()
