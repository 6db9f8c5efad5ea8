"""Setting work: what its teacher and its class are told."""

from collections.abc import Sequence
from enum import unique

from msgspec.structs import replace

from content.course import Course
from content.item import Item
from content.lesson import Lesson
from content.scoped_ids import remove_scope
from dialogs.actions.assignments import (
    ChooseExtension,
    OpenAssignedExam,
    OptionName,
    SetAssignmentOption,
)
from dialogs.actions.base import Action
from dialogs.actions.classes import AssignLesson, CreateAssignment, ShowClasses
from dialogs.actions.learning import OpenLesson
from dialogs.actions.menus import Menu
from dialogs.html import (
    escape_html,
    format_bold,
    format_code,
    format_count,
    format_italic,
    format_list,
    join_lines,
    join_paragraphs,
    join_sentences,
)
from dialogs.messages import ButtonSpec, Message
from dialogs.parsing.assignment_options import MAX_ATTEMPT_LIMIT
from dialogs.state import Assignment, Classroom
from dialogs.state.classes import ExamPhase
from dialogs.views.dates import format_deadline
from dialogs.views.lessons import LESSONS_PER_PAGE, format_lesson_size
from dialogs.views.notices import BaseNotice
from dialogs.views.pagination import select_page

EXAM_TITLES = frozendict({ExamPhase.BEFORE: "First exam", ExamPhase.AFTER: "Second exam"})
OPTION_HELP = (
    "I couldn't read that, so nothing changed. The options are <code>own numbers</code>, "
    "<code>3 attempts</code> and <code>hold solutions</code>."
)
_OFFERED_ATTEMPT_LIMITS = (1, 2, 3, 5, 0)
_MAX_NAMED_LESSONS = 2


@unique
class AssignmentNotice(BaseNotice):
    """Why work was not set, or an option not changed."""

    INVALID_ATTEMPT_LIMIT = f"The limit is from 1 to {MAX_ATTEMPT_LIMIT} attempts. Nothing changed."
    NEEDS_DEADLINE = "Held solutions and limited attempts last until a deadline, so they need one."
    EXAM_HAS_NO_OPTIONS = (
        "An exam takes no options: it always has fresh numbers, one try and no help."
    )
    EXAM_NEEDS_LESSON = (
        "What shall the exam cover? No lessons are set yet, so name one after "
        "<code>/assign exam before</code>, or add <code>all</code>."
    )
    EXAM_SCOPE_DIFFERS = (
        "This class's exam covers other lessons, and both must cover the same. To start again, "
        "withdraw each with <code>/assign exam before off</code> and "
        "<code>/assign exam after off</code>."
    )
    FIRST_EXAM_NOT_TAKEN = (
        "Nobody has taken the first exam yet, and setting the second would close it. "
        "Set the second when you have taught the lessons."
    )
    FIRST_EXAM_CLOSED = (
        "The first exam is closed while the second is set. "
        "<code>/assign exam after off</code> withdraws the second, and keeps its results."
    )


def get_work_title(course: Course, work_id: str) -> str:
    """Return the title of a lesson of `course`, or of an `ExamPhase`."""
    if work_id in ExamPhase:
        return EXAM_TITLES[ExamPhase(work_id)]
    return course.lessons[work_id].title if work_id in course.lessons else remove_scope(work_id)


def get_work_name(course: Course, work_id: str) -> str:
    """Return what a teacher types for it."""
    return work_id.replace(".", " ") if work_id in ExamPhase else course.lessons[work_id].local_id


def build_start_action(classroom: Classroom, assignment: Assignment) -> Action:
    if assignment.lesson_id in ExamPhase:
        return OpenAssignedExam(classroom.compute_assignment_key(assignment))
    return OpenLesson(assignment.lesson_id)


def describe_assignment(course: Course, assignment: Assignment) -> str:
    title = get_work_title(course, assignment.lesson_id)
    return escape_html(title) + _format_due_suffix(assignment)


def describe_exam_scope(course: Course, exam: Assignment) -> str:
    titles = [x.title for x in course.lessons.values() if x.id in exam.exam_lesson_ids]
    if not titles or len(titles) > _MAX_NAMED_LESSONS:
        return format_count(len(exam.exam_lesson_ids), "lesson")
    return escape_html(format_list(titles))


def render_assign_usage(course: Course, page_index: int = 0) -> Message:
    example_id = min(lesson.local_id for lesson in course.lessons.values())
    page = select_page(list(course.lessons.values()), Menu.ASSIGN, page_index, LESSONS_PER_PAGE)
    usage = [
        f"Name a lesson, and perhaps a deadline: {format_code(f'/assign {example_id} friday 5pm')}",
        f"To withdraw one: {format_code(f'/assign {example_id} off')}",
    ]
    lines = (
        f"{format_code(lesson.local_id)}: {escape_html(lesson.title)}" for lesson in page.entries
    )
    keyboard = [page.navigation_row, [ButtonSpec("Exams, before and after", AssignLesson("exam"))]]
    return Message(join_paragraphs(join_lines(usage), join_lines(lines)), keyboard)


def render_exam_usage(course: Course) -> Message:
    example_id = min(lesson.local_id for lesson in course.lessons.values())
    text = join_paragraphs(
        "Set one exam before you teach, and one after. /report then shows the change by skill.",
        join_lines(
            format_code(f"/assign exam {ending}")
            for ending in (f"before {example_id} friday", "after in 2 weeks")
        ),
        "With no lesson named, it covers those that you have set.",
    )
    row = [
        ButtonSpec("Set the first", AssignLesson("exam before")),
        ButtonSpec("Set the second", AssignLesson("exam after")),
    ]
    return Message(text, [row])


def render_announcement(
    course: Course, classroom: Classroom, assignment: Assignment, *, is_new: bool
) -> Message:
    """Return the message that each member of `classroom` gets."""
    heading = "New work" if is_new else "Changed work"
    if lesson := course.lessons.get(assignment.lesson_id):
        size = format_lesson_size(lesson)
    else:
        size = "It shows what you know so far."
    lines = [
        f"📌 {heading} for {escape_html(classroom.name)}: {_format_work(course, assignment)}.",
        format_italic(size),
        _describe_options(assignment),
    ]
    start = ButtonSpec("Start", build_start_action(classroom, assignment), is_persistent=True)
    return Message(join_lines(lines), [[start]])


def render_confirmation(
    course: Course,
    classroom: Classroom,
    assignment: Assignment,
    previous: Assignment | None,
    member_count: int,
) -> Message:
    """`previous` is the assignment that `assignment` replaces, if any."""
    audience = join_sentences(
        _describe_deadline_change(previous, assignment) if previous else "",
        _describe_recipients(member_count),
        "Anyone who joins later will see it.",
    )
    if lesson := course.lessons.get(assignment.lesson_id):
        details = join_sentences(_describe_options(assignment), _describe_fixed(lesson, assignment))
    else:
        details = _describe_exam(course, classroom, assignment)
    row = _build_change_row(classroom, assignment)
    title = f"Set for {escape_html(classroom.name)}: {_format_work(course, assignment)}."
    return Message(join_paragraphs(join_lines([title, audience]), details), [row])


def render_options(classroom: Classroom, lesson: Lesson, assignment: Assignment) -> Message:
    key, limit = classroom.compute_assignment_key(assignment), assignment.attempt_limit

    def build_button(label: str, option: OptionName, value: int) -> ButtonSpec:
        return ButtonSpec(label, SetAssignmentOption(key, option, value), is_persistent=True)

    def build_toggle(label: str, option: OptionName, is_on: bool) -> ButtonSpec:
        return build_button(f"{'☑' if is_on else '☐'} {label}", option, int(not is_on))

    text = join_paragraphs(
        f"Options for {format_bold(lesson.title)}, in {escape_html(classroom.name)}",
        _describe_options(assignment)
        or "Shared numbers, unlimited attempts, solutions on request.",
        _describe_fixed(lesson, assignment),
        "The last row is the number of attempts at each exercise. Changes apply at once.",
    )
    limit_row = [
        build_button(f"{'☑ ' if each == limit else ''}{each or 'Any'}", OptionName.ATTEMPTS, each)
        for each in _OFFERED_ATTEMPT_LIMITS
    ]
    keyboard = [
        [build_toggle("Own numbers", OptionName.OWN_NUMBERS, assignment.has_own_numbers)],
        [build_toggle("Hold solutions", OptionName.HOLD, assignment.holds_solutions)],
        limit_row,
    ]
    return Message(text, keyboard)


def render_deadline_request(lesson: Lesson, action: CreateAssignment) -> Message:
    advice = "When is it due?"
    if action.removes_deadline:
        command = f"/assign {lesson.local_id} no deadline, show solutions, unlimited attempts"
        advice = f"To remove them too, send {format_code(command)}"
    return Message(join_sentences(AssignmentNotice.NEEDS_DEADLINE, advice))


def render_reassignment_warning(
    lesson: Lesson, changed_items: Sequence[Item], action: CreateAssignment, *, is_past_due: bool
) -> Message:
    """Ask before `changed_items`, which are new or are other problems, become required."""
    text = join_paragraphs(
        f"Since you set {format_bold(lesson.title)}, these have been added or changed:",
        join_lines(f"• {escape_html(item.title)}" for item in changed_items),
        join_sentences(
            "If you set it again, learners who had finished must solve these too.",
            "Its deadline has passed, so they will be late." if is_past_due else "",
            "That can't be undone.",
        ),
    )
    confirm = ButtonSpec("Set it again", replace(action, is_confirmed=True))
    return Message(text, [[confirm, ButtonSpec("Leave it as set", ShowClasses())]])


def render_unchanged_deadline(
    course: Course, classroom: Classroom, assignment: Assignment
) -> Message:
    command = format_code(f"/assign {get_work_name(course, assignment.lesson_id)} no deadline")
    text = f"It is due {format_deadline(assignment)}. To remove that, send {command}"
    return Message(text, [_build_change_row(classroom, assignment)])


def render_withdrawal(
    course: Course, classroom: Classroom, work_id: str, recipient_count: int = 0
) -> Message:
    """Say that the work is withdrawn. The teacher's copy gives `recipient_count`."""
    title = format_bold(get_work_title(course, work_id))
    text = f"{title} is no longer set for {escape_html(classroom.name)}."
    return Message(join_sentences(text, _describe_recipients(recipient_count)))


def _build_change_row(classroom: Classroom, assignment: Assignment) -> list[ButtonSpec]:
    key, row = classroom.compute_assignment_key(assignment), []
    if assignment.lesson_id not in ExamPhase:
        row.append(ButtonSpec("Options", SetAssignmentOption(key), is_persistent=True))
    if assignment.due_date:
        row.append(ButtonSpec("Extend", ChooseExtension(key), is_persistent=True))
    return row


def _format_work(course: Course, assignment: Assignment) -> str:
    title = get_work_title(course, assignment.lesson_id)
    return format_bold(title) + _format_due_suffix(assignment)


def _format_due_suffix(assignment: Assignment) -> str:
    return f", due {format_deadline(assignment)}" if assignment.due_date else ""


def _describe_options(assignment: Assignment) -> str:
    limit = assignment.attempt_limit
    return join_sentences(
        "Each learner has their own numbers." if assignment.has_own_numbers else "",
        f"Each exercise allows {format_count(limit, 'attempt')}." if limit else "",
        "Solutions are held until the deadline." if assignment.holds_solutions else "",
    )


def _describe_fixed(lesson: Lesson, assignment: Assignment) -> str:
    """Say how many exercises are the same for everyone, although the numbers are to differ."""
    fixed_count = sum(not item.input_choices for item in lesson.exercises)
    if not (assignment.has_own_numbers and fixed_count):
        return ""
    return f"Exercises with no numbers to vary: {fixed_count} of {len(lesson.exercises)}."


def _describe_exam(course: Course, classroom: Classroom, exam: Assignment) -> str:
    skills = format_count(len(exam.exam_skills), "skill")
    if exam.lesson_id == ExamPhase.BEFORE:
        advice = f"When you have taught them, send {format_code('/assign exam after')}"
    elif classroom.get_assignment(ExamPhase.BEFORE):
        advice = "The first exam is now closed. /report shows the change."
    else:
        advice = "With no first exam, /report shows scores and no change."
    return f"It covers {skills} from {describe_exam_scope(course, exam)}. {advice}"


def _describe_deadline_change(previous: Assignment, assignment: Assignment) -> str:
    if not previous.due_date:
        return ""
    if previous.due == assignment.due:
        return "The deadline stays."
    change = "It was due" if assignment.due_date else "It is no longer due"
    return f"{change} {format_deadline(previous)}."


def _describe_recipients(count: int) -> str:
    return f"I'm telling {format_count(count, 'learner')}." if count else ""
