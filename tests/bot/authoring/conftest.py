import pytest

from tests.support.lessons import LessonDirectory


@pytest.fixture
def lesson_directory(tmp_path):
    return LessonDirectory(tmp_path / "lessons")
