"""Lessons: their menus, openings, contents and endings."""

from collections.abc import Callable, Iterable
from itertools import batched, dropwhile

from msgspec.structs import replace

from content.course import Course
from content.lesson import Lesson
from dialogs.actions.base import Action
from dialogs.actions.learning import OpenExercise, OpenLesson, RereadCards, ShowContents
from dialogs.actions.menus import Menu
from dialogs.attempts import AttemptView
from dialogs.html import (
    escape_html,
    format_bold,
    format_count,
    format_italic,
    format_list,
    join_lines,
    join_paragraphs,
    join_sentences,
    render_lesson_markup,
    truncate_text,
)
from dialogs.messages import ButtonSpec, KeyboardSpec, Message
from dialogs.progress.lessons import count_solved, find_incomplete_lesson, list_unsolved
from dialogs.questions import get_question_type
from dialogs.state import AttemptMode, Progress
from dialogs.views import buttons
from dialogs.views.pagination import Page, select_page
from dialogs.views.questions import get_renderer

LESSONS_PER_PAGE = 5
_MAX_SHORT_LABEL_LENGTH = 18  # for two buttons in a row


def format_solved_count(lesson: Lesson, progress: Progress) -> str:
    return f"{count_solved(lesson, progress)} of {len(lesson.exercises)}"


def format_lesson_size(lesson: Lesson) -> str:
    size, minutes = format_count(len(lesson.exercises), "exercise"), lesson.metadata.minutes
    if not lesson.exercises:
        size = format_count(len(lesson.cards), "quick question")
    return f"{size}, about {minutes} minutes" if minutes else size


def render_lesson_statuses(lessons: Iterable[Lesson], progress: Progress) -> str:
    """Return one line for each lesson, with its count of solved exercises."""
    lines = []
    for lesson in lessons:
        line = f"{escape_html(lesson.title)}: {format_solved_count(lesson, progress)}"
        lines.append(line if list_unsolved(lesson, progress) else f"{line} ✓")
    return join_lines(lines)


def select_lesson_page(course: Course, progress: Progress, page_index: int | None) -> Page[Lesson]:
    """Return a page of the lesson menu, by default the one with the first incomplete lesson."""
    lessons = list(course.lessons.values())
    if page_index is None:
        lesson = find_incomplete_lesson(course, progress)
        page_index = lessons.index(lesson) // LESSONS_PER_PAGE if lesson else 0
    return select_page(lessons, Menu.LESSONS, page_index, LESSONS_PER_PAGE)


def build_lesson_keyboard(page: Page[Lesson]) -> KeyboardSpec:
    rows = [[ButtonSpec(lesson.title, OpenLesson(lesson.id))] for lesson in page.entries]
    return [*rows, page.navigation_row]


def render_lesson_menu(
    course: Course, progress: Progress, page_index: int | None = None
) -> Message:
    page, entries = select_lesson_page(course, progress, page_index), []
    for number, lesson in enumerate(page.entries, page.start_index + 1):
        status = format_lesson_size(lesson)
        if count_solved(lesson, progress):
            status = f"{format_solved_count(lesson, progress)} done"
        details = " · ".join(filter(None, [lesson.metadata.level, status]))
        entries.append(f"{number}. {format_bold(lesson.title)}\n{format_italic(details)}")
    heading = f"{join_sentences('Choose a lesson', page.position)}:"
    return Message(join_paragraphs(heading, join_lines(entries)), build_lesson_keyboard(page))


def render_lesson_picker(
    question: str, page: Page[Lesson], build_action: Callable[[str], Action]
) -> Message:
    """Ask `question`, with a button for each lesson. `build_action` takes a lesson's id."""
    rows = [[ButtonSpec(lesson.title, build_action(lesson.id))] for lesson in page.entries]
    return Message(join_sentences(question, page.position), [*rows, page.navigation_row])


def render_lesson_opening(lesson: Lesson) -> str:
    about = render_lesson_markup(lesson.render_text(lesson.metadata.about))
    return join_lines([format_bold(lesson.title), about, format_italic(format_lesson_size(lesson))])


def add_warm_up_offer(message: Message, warm_up: Lesson) -> Message:
    offer = (
        f"Rusty on shares and percents? Tap {format_bold(warm_up.title)} for a few easy ones. "
        "I'll bring you back here."
    )
    keyboard = [*message.keyboard, [ButtonSpec(warm_up.title, OpenLesson(warm_up.id))]]
    return replace(message, text=join_paragraphs(message.text, offer), keyboard=keyboard)


def render_lesson_resumption(lesson: Lesson, progress: Progress) -> str:
    return f"{format_bold(lesson.title)}: {format_solved_count(lesson, progress)} done."


def render_outcomes(lesson: Lesson) -> str:
    outcomes = map(lesson.render_text, lesson.metadata.outcomes)
    lines = [f"• {render_lesson_markup(outcome)}" for outcome in outcomes]
    return join_lines(["You can now:", *lines]) if lines else ""


def render_completion_title(lesson: Lesson, progress: Progress) -> str:
    return f"🎓 {format_bold(lesson.title)} is complete: {format_solved_count(lesson, progress)}."


def render_lesson_completion(lesson: Lesson, course: Course, progress: Progress) -> Message:
    keyboard = [[buttons.PRACTICE, buttons.LESSONS]]
    later_lessons = dropwhile(lambda each: each is not lesson, course.lessons.values())
    next_lesson = next((each for each in later_lessons if list_unsolved(each, progress)), None)
    if next_lesson := next_lesson or find_incomplete_lesson(course, progress):
        keyboard.insert(0, [ButtonSpec(f"Next: {next_lesson.title}", OpenLesson(next_lesson.id))])
    text = join_paragraphs(render_completion_title(lesson, progress), render_outcomes(lesson))
    return Message(text, keyboard)


def render_lesson_end(lesson: Lesson, course: Course, progress: Progress) -> Message:
    """Return the message for a lesson in which every exercise is solved or skipped."""
    if skipped := list_unsolved(lesson, progress):
        titles = format_list([escape_html(item.title) for item in skipped])
        message = Message(
            f"That's the end of {render_lesson_resumption(lesson, progress)} "
            f"To complete it, go back to {titles}.",
            [*([ButtonSpec(x.title, OpenExercise(x.id))] for x in skipped), [buttons.LESSONS]],
        )
    else:
        message = render_lesson_completion(lesson, course, progress)
    contents = ButtonSpec("See its contents", ShowContents(lesson.id))
    return message.with_keyboard([*message.keyboard, [contents]])


def render_contents(lesson: Lesson, course: Course, progress: Progress) -> Message:
    lines = []
    for number, item in enumerate(lesson.exercises, 1):
        line = f"{number}. {escape_html(item.title)} ({item.local_id})"
        lines.append(f"{line} ✓" if item.id in progress.solved else line)
    exercise_buttons = [
        ButtonSpec(truncate_text(item.title, _MAX_SHORT_LABEL_LENGTH), OpenExercise(item.id))
        for item in lesson.exercises
    ]
    others = [other for other in course.lessons.values() if other is not lesson]
    start_index = max(min(list(course.lessons).index(lesson.id) - 1, len(others) - 2), 0)
    adjacent_buttons = [
        ButtonSpec(
            f"➜ {truncate_text(other.title, _MAX_SHORT_LABEL_LENGTH)}", ShowContents(other.id)
        )
        for other in others[start_index : start_index + 2]
    ]
    keyboard = [
        *batched(exercise_buttons, 2, strict=False),
        (ButtonSpec("Read the ideas again", RereadCards(lesson.id)),) if lesson.cards else (),
        adjacent_buttons,
    ]
    return Message(join_paragraphs(format_bold(lesson.title), join_lines(lines)), keyboard)


def render_skip_notice(view: AttemptView) -> str:
    if view.attempt.mode == AttemptMode.LESSON:
        return f"Skipped. To come back: /exercise {view.item.local_id}"
    return "Skipped."


def render_welcome_back(
    view: AttemptView | None, lesson: Lesson | None, progress: Progress
) -> Message:
    """Say where the learner stopped: in the open attempt `view`, or else in `lesson`."""
    summary = ""
    if view and not view.item.card:
        summary = f"You were on {format_bold(view.item.title)}."
        if done_count := len(view.attempt.completed_parts):
            part_count = get_question_type(view).count_parts(view.item)
            parts = f"{done_count} of {part_count} {get_renderer(view).part_noun}s"
            summary = f"You were on {format_bold(view.item.title)}, with {parts} done."
    elif lesson:
        solved_count = format_solved_count(lesson, progress)
        summary = f"You were in {format_bold(lesson.title)}, with {solved_count} done."
    return Message(join_sentences("Welcome back.", summary), [[buttons.CONTINUE, buttons.LESSONS]])
