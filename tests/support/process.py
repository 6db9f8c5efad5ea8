"""Runs a real `bayes-tutor serve` process against the mock Bot API."""

import multiprocessing
import sqlite3
from contextlib import closing

from tests.support.waiting import wait_until

# Only the fork server needs this module, which is slow to import.
lazy from tests.support.serve_preload import run_command

_FORK_SERVER = multiprocessing.get_context("forkserver")
_FORK_SERVER.set_forkserver_preload(["tests.support.serve_preload"])
_STARTED_MESSAGE = "serving as"


def _run_child(*arguments):
    run_command(*arguments)


class ServeProcess:
    """A restartable server whose database and log are in `directory`."""

    def __init__(self, telegram, directory, log_name="serve"):
        self.database_path = directory / "tutor.db"
        self._telegram = telegram
        self._log_path = directory / f"{log_name}.log"
        self._process = None
        self._last_arguments = None

    @property
    def pid(self):
        return self._process.pid

    @property
    def is_alive(self):
        return self._process is not None and self._process.is_alive()

    def read_log(self):
        return self._log_path.read_text() if self._log_path.exists() else ""

    def spawn(self, *options, rate=0, **environment):
        """Start the process without waiting. `rate=None` keeps the default rate limits."""
        self._last_arguments = options, rate, environment
        arguments = ["serve", "--db", str(self.database_path), "--api-url", self._telegram.url]
        arguments += options
        if rate is not None:
            arguments += ["--rate", str(rate)]
        environment = {"TELEGRAM_BOT_TOKEN": self._telegram.token} | environment
        child_arguments = (arguments, environment, self._log_path)
        self._process = _FORK_SERVER.Process(target=_run_child, args=child_arguments)
        self._process.start()

    async def start(self, *options, **settings):
        """Start the process with the arguments of `spawn`, and wait until it is serving."""
        start_count = self.read_log().count(_STARTED_MESSAGE)
        self.spawn(*options, **settings)
        await wait_until(
            lambda: self.read_log().count(_STARTED_MESSAGE) > start_count or not self.is_alive,
            "the server to start",
        )
        assert self.is_alive, self.read_log()
        return self

    async def wait_for_exit(self):
        """Return the exit code."""
        await wait_until(lambda: not self.is_alive, "the server to exit")
        return self._process.exitcode

    async def wait_for_log(self, text):
        await wait_until(lambda: text in self.read_log(), f"{text!r} in the log")

    async def stop(self):
        """Send SIGTERM, and return the exit code."""
        self._process.terminate()
        return await self.wait_for_exit()

    async def kill(self):
        self._process.kill()
        await self.wait_for_exit()

    async def restart(self, *, kill=False):
        await (self.kill() if kill else self.stop())
        options, rate, environment = self._last_arguments
        await self.start(*options, rate=rate, **environment)

    def query(self, sql, *values):
        uri = f"{self.database_path.as_uri()}?mode=ro"
        with closing(sqlite3.connect(uri, uri=True)) as connection:
            return connection.execute(sql, values).fetchall()

    def list_graded_answers(self, user_id):
        """Return the text and verdict of each of the user's graded answers, oldest first."""
        sql = "select text, verdict from records where user_id = ? and verdict not null order by id"
        return self.query(sql, user_id)

    async def wait_until_idle(self):
        """Wait until every update is confirmed and processed, and every response is sent."""
        sql = "select 1 from outbox union all select 1 from inbox"
        await wait_until(
            lambda: not self._telegram.unconfirmed_updates and not self.query(sql), "empty queues"
        )
