from contextlib import closing

import pytest

from bot.storage.state_repository import StateRepository
from content.lesson_files.loader import load_course
from tests.support.mock_api import MockTelegram
from tests.support.process import ServeProcess
from tests.support.telegram_user import TelegramUser


@pytest.fixture(scope="session")
def course():
    return load_course()


@pytest.fixture
async def telegram():
    """The mock Bot API. Set `enforces_rate_limits` to have it send 429s."""
    mock = MockTelegram()
    await mock.start()
    yield mock
    await mock.stop()


@pytest.fixture
async def serve(telegram, tmp_path):
    """A `serve` process that the test starts: `await serve.start(*options, rate=0)`."""
    process = ServeProcess(telegram, tmp_path)
    yield process
    if process.is_alive:
        await process.kill()
    log = process.read_log()
    assert "Traceback" not in log
    assert "turn failed" not in log
    assert telegram.token not in log


@pytest.fixture
async def tutor(serve):
    """A running `serve --rate 0`."""
    return await serve.start()


@pytest.fixture
def learner(telegram):
    return TelegramUser(telegram, 7, "Learner")


@pytest.fixture
def peer(telegram):
    return TelegramUser(telegram, 8, "Peer")


@pytest.fixture
def store(tmp_path):
    with closing(StateRepository(tmp_path / "tutor.db", busy_timeout=0)) as repository:
        yield repository
