import pytest

from tests.support.lessons import LessonDirectory


@pytest.fixture
def sample(tmp_path):
    """An editable copy of the sample lesson."""
    return LessonDirectory(tmp_path / "lessons")
