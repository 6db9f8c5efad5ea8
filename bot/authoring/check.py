"""`bayes-tutor check`: validate lessons, take them as a learner, and list their answers."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from bot.authoring.answer_key import format_answer_summary
from bot.authoring.dataset_report import describe_dataset_counts
from bot.authoring.simulated_learner import UnsolvableExerciseError, simulate_learner
from bot.terminal.output import ConsoleWriter
from content.course import Course
from content.lesson import Lesson
from content.lesson_files.loader import check_lesson_directory, is_built_in, load_built_in_lessons
from content.validation.diagnostics import Diagnostic
from dialogs.html import format_count


def run_check(lesson_directory: Path | None) -> bool:
    """Print the findings, and return whether the lessons may be served."""
    lessons, diagnostics = check_lesson_directory(lesson_directory)
    if not any(diagnostic.is_error for diagnostic in diagnostics):
        course_lessons = list(lessons)
        if not is_built_in(lesson_directory):
            course_lessons += load_built_in_lessons(lessons)
        course = Course(course_lessons)
        for lesson in lessons:
            diagnostics += simulate_lesson(course, lesson)
    invalid_paths = {diagnostic.path for diagnostic in diagnostics if diagnostic.is_error}
    writer = ConsoleWriter()
    for lesson in lessons:
        if lesson.path not in invalid_paths:
            _print_answers(writer, lesson)
    for diagnostic in sorted(diagnostics, key=lambda diagnostic: diagnostic.is_error):
        writer.write_line(str(diagnostic), "red" if diagnostic.is_error else "yellow")
    for lesson in lessons:
        if lesson.path in invalid_paths:
            _print_provisional_counts(writer, lesson)
    _print_summary(writer, diagnostics)
    return not invalid_paths


def simulate_lesson(course: Course, lesson: Lesson) -> Iterator[Diagnostic]:
    """Yield an error if a learner who knows every answer cannot reach the end of `lesson`."""
    try:
        with simulate_learner(course) as learner:
            if lesson.exercises:
                list(learner.complete_lesson(lesson))
            for item in lesson.practice:
                learner.send(f"/exercise {item.qualified_id}")
                list(learner.answer_open_item())
    except UnsolvableExerciseError as error:
        yield Diagnostic.from_item(error.item, "", str(error))


def list_answer_lines(lesson: Lesson) -> list[str]:
    """Return each exercise's answer, followed by what it counts from its dataset."""
    lines = []
    for item in (*lesson.exercises, *lesson.practice):
        lines.append(f"{item.local_id}: {format_answer_summary(item)}")
        lines += (f"  {line}" for line in describe_dataset_counts(item))
    return lines


def _print_answers(writer: ConsoleWriter, lesson: Lesson) -> None:
    if lines := list_answer_lines(lesson):
        writer.write_line(f"{lesson.title} ({lesson.local_id})", "bold")
        for line in lines:
            writer.write_line(f"  {line}")
        writer.write_line()


def _print_provisional_counts(writer: ConsoleWriter, lesson: Lesson) -> None:
    """Print what an invalid lesson would count, which helps its author to resolve an ambiguity."""
    for item in (*lesson.exercises, *lesson.practice):
        if lines := describe_dataset_counts(item):
            writer.write_line(f"As {lesson.path.name} stands, {item.local_id} would count:", "dim")
            for line in lines:
                writer.write_line(f"  {line}")


def _print_summary(writer: ConsoleWriter, diagnostics: Sequence[Diagnostic]) -> None:
    error_count = sum(diagnostic.is_error for diagnostic in diagnostics)
    summary = format_count(error_count, "fault") if error_count else "No faults"
    if warning_count := len(diagnostics) - error_count:
        summary += f", {format_count(warning_count, 'warning')}"
    writer.write_line(f"{summary}.", "bold")
