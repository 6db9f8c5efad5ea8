"""A course of ten lessons and 25 skills, which does not depend on the built-in lessons."""

from content.course import CARD_ONLY_LESSON_IDS, Course
from content.files import BUILT_IN_DIRECTORY
from content.lesson_files.loader import load_lesson_directory

LESSON_COUNT = 10
GENERATED_SKILLS = {f"skill-{index}": f"A generated skill {index}" for index in range(25)}

_LESSON = """
id = "lesson-{index}"
title = "A generated lesson {index}"
level = "going further"
minutes = 25
position = {index}
"""
_PROBLEM = """
[[{table}]]
id = "{id}"
title = "The problem {id}"
skills = ["{skill}"]
model = "discrete"
given = {{ priors = [0.2, 0.8], likelihoods = [0.7, 0.1] }}
words = {{ names = ["duds", "good"], things = "seeds", evidence = "float" }}
story = "{{prior_duds:%}} are duds. {{likelihood_duds:%}} of duds float, and 10% of the others."
ask = [{{ value = "posterior_duds", prompt = "A seed floats. How likely is a dud?" }}]
vary = {{ prior_duds = [0.15, 0.25, 0.35, 0.45], likelihood_duds = [0.6, 0.75, 0.8] }}
"""


def write_lesson_files(directory):
    """Write the lessons. Each of their skills has an exercise and two practice problems."""
    for index in range(1, LESSON_COUNT + 1):
        problems = [
            _PROBLEM.format(table=table, id=f"{prefix}-{skill}", skill=skill)
            for skill in list(GENERATED_SKILLS)[index - 1 :: LESSON_COUNT]
            for table, prefix in [("exercise", "e"), ("practice", "p"), ("practice", "q")]
        ]
        text = _LESSON.format(index=index) + "".join(problems)
        (directory / f"lesson-{index}.toml").write_text(text, "utf-8")


def load_generated_course(directory):
    """Return the card-only lessons and those in `directory`. SKILLS needs GENERATED_SKILLS."""
    errors = []
    built_in = load_lesson_directory(BUILT_IN_DIRECTORY, errors)
    lessons = load_lesson_directory(directory, errors)
    assert errors == []
    return Course([*lessons, *(lesson for lesson in built_in if lesson.id in CARD_ONLY_LESSON_IDS)])
