"""Choosing an exam, and its rules."""

from collections.abc import Sequence

from content.course import Course
from content.lesson import Lesson
from dialogs.actions.assignments import OpenAssignedExam
from dialogs.actions.exams import WHOLE_COURSE, OfferExam, ShowExamResult, StartExam
from dialogs.actions.learning import Continue
from dialogs.actions.menus import Menu, ShowPage
from dialogs.html import (
    escape_html,
    format_bold,
    format_count,
    format_list,
    join_lines,
    join_paragraphs,
)
from dialogs.messages import ButtonSpec, Message
from dialogs.progress.assignments import WorkStatus
from dialogs.state.exams import Exam
from dialogs.views.assignments import describe_exam_scope, get_work_title
from dialogs.views.lessons import LESSONS_PER_PAGE, render_lesson_picker
from dialogs.views.pagination import select_page

_MAX_NAMED_LESSONS = 2
_RULES = """\
• No hints, lessons or marks until you finish. The calculator works.
• You can skip, change an answer or finish early.
• Your answers count towards your progress."""


def render_exam_menu(course: Course, page_index: int = 0) -> Message:
    page = select_page(list(course.lessons.values()), Menu.EXAMS, page_index, LESSONS_PER_PAGE)
    menu = render_lesson_picker("What shall I test you on?", page, OfferExam)
    whole_course = ButtonSpec("The whole course", OfferExam(WHOLE_COURSE))
    return menu.with_keyboard([*menu.keyboard, [whole_course]])


def render_exam_offer(
    lessons: Sequence[Lesson], question_count: int, query: str, previous: Exam | None
) -> Message:
    """Give the rules. `query` is the `OfferExam.query` that named `lessons`."""
    scope = format_list([lesson.title for lesson in lessons])
    if len(lessons) > _MAX_NAMED_LESSONS:
        scope = "the whole course" if query else f"the {len(lessons)} lessons you have started"
    size = f"{format_count(question_count, 'question')} on fresh numbers, with no time limit."
    if query:  # what was typed may be too long for a button
        query = lessons[0].id if len(lessons) == 1 else WHOLE_COURSE
    other_buttons = [ButtonSpec("Choose a lesson", ShowPage(Menu.EXAMS))]
    if previous:
        other_buttons.append(ButtonSpec("My last result", ShowExamResult(previous.number)))
    start = StartExam(query)
    return Message(
        join_paragraphs(join_lines([format_bold(f"Exam: {scope}"), size]), _RULES),
        [[ButtonSpec("Start", start), ButtonSpec("Not now", Continue())], other_buttons],
        default_action=start,
    )


def render_assigned_offer(course: Course, status: WorkStatus, question_count: int) -> Message:
    title = format_bold(get_work_title(course, status.assignment.lesson_id))
    scope = describe_exam_scope(course, status.assignment)
    lines = [
        f"{title}, for {escape_html(status.classroom.name)}",
        f"{format_count(question_count, 'question')} on {scope}, with no time limit.",
    ]
    rules = join_lines([_RULES, "• You take it once, and your teacher sees your marks."])
    start = OpenAssignedExam(status.key, is_confirmed=True)
    keyboard = [
        [ButtonSpec("Start", start), ButtonSpec("Not now", Continue())],
        [ButtonSpec("A practice exam instead", ShowPage(Menu.EXAMS))],
    ]
    return Message(join_paragraphs(join_lines(lines), rules), keyboard, default_action=start)
