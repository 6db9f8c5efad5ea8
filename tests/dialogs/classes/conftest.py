from datetime import UTC, datetime

import pytest

from dialogs.actions.classes import JoinClass


@pytest.fixture
def teacher(harness):
    """User 10, in Berlin on Wednesday 3 March 2027."""
    harness.now = datetime(2027, 3, 3, 9, tzinfo=UTC).timestamp()
    teacher = harness.create_user(10)
    teacher.send("/timezone Berlin")
    return teacher


@pytest.fixture
def class_code(harness, teacher, learner):
    """The code of the class Stats, which `teacher` teaches and `learner` has joined."""
    teacher.send("/class Stats")
    (classroom,) = harness.store.list_taught_classes(teacher.sender.id)
    learner.send(f"/start c-{classroom.code}")
    learner.press(JoinClass)
    return classroom.code
