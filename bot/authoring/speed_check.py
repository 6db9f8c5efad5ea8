"""Measures what a valid lesson would cost the server, which handles every chat on one thread."""

import math
import time
from collections.abc import Iterator

from bot.authoring.simulated_learner import simulate_learner
from content import slow_work
from content.course import Course
from content.item import Item
from content.lesson import Lesson
from content.lesson_files.uploads import LessonSource, load_uploaded_lesson
from content.models import build_model
from content.validation.diagnostics import Diagnostic
from dialogs.actions import learning
from dialogs.actions.conversation import ShowExample
from dialogs.actions.exams import OfferExam

# In CPU time, which depends little on the machine's load.
MAX_LOAD_SECONDS = 3.0
MAX_TURN_SECONDS = 0.25
_EXAM_TURN_FACTOR = 4  # starting an exam draws every question

# What a learner may send at an open exercise.
_WRONG_ANSWER = "0.4321"
_VARIANT_COMMAND = f"/{learning.OpenVariant.verb}"
_EXERCISE_LINES = (
    f"/{learning.ShowHint.verb}",
    _WRONG_ANSWER,
    f"/{learning.StartGuidedSteps.verb}",
    f"/{ShowExample.verb}",
    f"/{learning.OpenDataLab.verb}",
    f"/{learning.ShowSolution.verb}",
    _VARIANT_COMMAND,
    _WRONG_ANSWER,
    _VARIANT_COMMAND,
    _VARIANT_COMMAND,
)
_SLOW_TURN_MESSAGE = (
    "this is too slow to work out while a learner waits. Use a smaller problem, fewer parts, "
    "or values in vary that are more often usable."
)


def find_slow_parts(course: Course, source: LessonSource) -> list[Diagnostic]:
    """Return an error if loading the lesson, or one turn in it, exceeds its limit."""
    # The first run includes imports that the server has already done.
    return list(_measure_lesson(course, source)) and list(_measure_lesson(course, source))


def _measure_lesson(course: Course, source: LessonSource) -> Iterator[Diagnostic]:
    start_time = _clear_caches()
    lesson = load_uploaded_lesson(source)
    if time.process_time() - start_time > MAX_LOAD_SECONDS:
        message = "the lesson is too slow to load. Use fewer exercises, or a smaller dataset."
        yield Diagnostic(lesson.path, "", "", message)
        return
    start_time = _clear_caches()
    for item, max_seconds in _run_turns(Course([*course.all_lessons, lesson]), lesson):
        if time.process_time() - start_time > max_seconds:
            error = Diagnostic(lesson.path, "", "", _SLOW_TURN_MESSAGE)
            yield Diagnostic.from_item(item, "", _SLOW_TURN_MESSAGE) if item else error
            return
        start_time = _clear_caches()


def _run_turns(course: Course, lesson: Lesson) -> Iterator[tuple[Item | None, float]]:
    """Run one turn at a time, and yield the item that it was about, and its time limit."""
    with simulate_learner(course) as learner:
        yield None, math.inf  # that created the database
        if lesson.exercises:
            for _ in learner.complete_lesson(lesson):
                yield learner.get_latest_attempt().item, MAX_TURN_SECONDS
        for item in (*lesson.exercises, *lesson.practice):
            for line in (f"/{learning.OpenExercise.verb} {item.id}", *_EXERCISE_LINES):
                learner.send(line)
                yield item, MAX_TURN_SECONDS
        for line in (
            f"/{learning.ShowFormulas.verb} {lesson.id}",
            f"/{OfferExam.verb} {lesson.id}",
            "yes",
        ):
            learner.send(line)
            yield None, MAX_TURN_SECONDS * _EXAM_TURN_FACTOR


def _clear_caches() -> float:
    """Drop the results that a busy server would have evicted, and return the CPU time."""
    build_model.cache_clear()
    slow_work.clear_results()
    return time.process_time()
