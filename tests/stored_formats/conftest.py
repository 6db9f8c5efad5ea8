import shutil
from contextlib import closing
from pathlib import Path

import pytest

from bot.storage.state_repository import StateRepository


@pytest.fixture
def released_store(tmp_path):
    """A copy of every-field.db, which 0.1.0 wrote. Never regenerate it: add a migration."""
    copy = shutil.copy(Path(__file__).parents[1] / "data" / "every-field.db", tmp_path)
    with closing(StateRepository(Path(copy), "tutor_bot")) as store:
        yield store
