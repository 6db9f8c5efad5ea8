from contextlib import closing

import pytest

from content.lesson_files.loader import load_course
from content.skills import SKILLS
from tests.support.dialog_harness import GROUP_CHAT_KEY, MAX_ID_LENGTH, DialogHarness
from tests.support.generated_course import (
    GENERATED_SKILLS,
    load_generated_course,
    write_lesson_files,
)
from tests.support.lessons import LessonDirectory

EXTRA_ITEMS = """
[[card]]
id = "reading"
text = "This card asks nothing."

[[exercise]]
id = "no-hints"
story = "A seed sinks."
prompt = "Which is likelier?"
options = [{ text = "good", right = true }, { text = "dud" }]

[[practice]]
id = "authored-hint"
model = "discrete"
given = { priors = [0.2, 0.8], likelihoods = [0.7, 0.1] }
words = { names = ["duds", "good"] }
story = "A seed floats."
ask = [{ value = "posterior_duds", prompt = "How likely is a dud?" }]
hints = ["Count the floating seeds."]

[[practice]]
id = "long-steps"
skills = ["ingredients"]
story = "You have a packet of seeds."
prompt = "Order the steps."
steps = [
  { id = "test", text = "Drop every seed in the packet into a bowl of water" },
  { id = "discard", text = "Discard those that float", after = ["test"] },
  { id = "plant", text = "Plant the rest", after = ["discard"] },
]
"""


@pytest.fixture(scope="session")
def extended_course(tmp_path_factory):
    """The built-in lessons, and the lesson `seeds` with cases that they lack.

    Those are EXTRA_ITEMS, and an exercise whose id has the maximum length.
    """
    directory = LessonDirectory(tmp_path_factory.mktemp("lessons"))
    directory.edit('"weighed-seeds"', f'"{"e" * MAX_ID_LENGTH}"')
    directory.add(EXTRA_ITEMS)
    return load_course(directory.path)


@pytest.fixture
def harness(course):
    harness = DialogHarness(course)
    with closing(harness.store):
        yield harness


@pytest.fixture
def long_harness(tmp_path, monkeypatch):
    """A harness for the generated course, whose files are in `tmp_path`."""
    for skill, title in GENERATED_SKILLS.items():
        monkeypatch.setitem(SKILLS, skill, title)
    write_lesson_files(tmp_path)
    harness = DialogHarness(load_generated_course(tmp_path))
    with closing(harness.store):
        yield harness


@pytest.fixture
def learner(harness):
    """User 1, in their private chat."""
    return harness.create_user()


@pytest.fixture
def members(harness):
    """Users 1 to 5, in the group."""
    return [harness.create_user(user_id, GROUP_CHAT_KEY) for user_id in range(1, 6)]


@pytest.fixture
def starter(members):
    """User 1, in the group."""
    return members[0]


@pytest.fixture
def member(members):
    """User 2, in the group."""
    return members[1]


@pytest.fixture
def admin(harness):
    return harness.create_user(9, GROUP_CHAT_KEY, is_admin=True)
