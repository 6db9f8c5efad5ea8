from contextlib import closing

import pytest

from bot.storage.state_repository import StateRepository
from tests.support.dialog_harness import DialogHarness


@pytest.fixture
def harness(course, tmp_path):
    """A harness whose database is a file, which the commands can read."""
    with closing(StateRepository(tmp_path / "tutor.db", "tutor_bot")) as store:
        store.disable_sync()
        yield DialogHarness(course, store=store)
