"""Reading the text of /assign: the work, its options and its deadline."""

from typing import NamedTuple

from msgspec.structs import replace

from content.course import Course
from content.lesson import Lesson
from content.scoped_ids import remove_scope
from dialogs.actions.classes import AssignLesson, CreateAssignment, DeleteAssignment
from dialogs.actions.exams import WHOLE_COURSE
from dialogs.classes.assignments import create_assignment, delete_assignment, get_time_zone
from dialogs.context import TurnContext
from dialogs.html import escape_html
from dialogs.interaction.interruptions import close_round_dialog
from dialogs.interaction.prompts import expect_argument, is_answer
from dialogs.lookup import find_by_name, list_by_local_id
from dialogs.messages import Message
from dialogs.parsing.assignment_options import (
    INVALID_ATTEMPT_LIMIT,
    extract_options,
    resembles_option,
    split_exam,
)
from dialogs.parsing.datetimes import DateError, DateErrorCode
from dialogs.parsing.deadlines import TimeError, parse_deadline
from dialogs.parsing.english.date_words import NO_DEADLINE
from dialogs.state import Reminder, TimeZoneDialog
from dialogs.state.classes import AssignmentOptions, ExamPhase
from dialogs.state.time_zones import TimeZone, to_local_time
from dialogs.views.assignments import (
    OPTION_HELP,
    AssignmentNotice,
    render_assign_usage,
    render_exam_usage,
)
from dialogs.views.class_notices import ClassNotice
from dialogs.views.dates import describe_time_error
from dialogs.views.notices import Notice
from dialogs.views.parse_errors import describe_date_error
from dialogs.views.time_zones import ZONE_NEEDED_FOR_DEADLINE, render_time_zone_prompt

WITHDRAW_WORD = "off"
_MAX_TITLE_WORDS = 20
_ZONE_INDEPENDENT_ERRORS = DateErrorCode.UNRECOGNIZED, DateErrorCode.AMBIGUOUS_DAY_AND_MONTH
_DATE_SEPARATOR = "|"  # in a prompt's argument


class _Request(NamedTuple):
    """The parts of an /assign."""

    options: AssignmentOptions
    prefix: str  # the command without its deadline, which a corrected deadline follows
    date_text: str


def assign_lesson(
    context: TurnContext, action: AssignLesson, time_zone: TimeZone | None = None
) -> None:
    """Parse the text of /assign, and create or delete the assignment that it describes.

    `time_zone` is the teacher's zone if it was saved in this turn, and so is not yet in the store.
    """
    if not context.store.list_taught_classes(context.user_id):
        context.responses.send_notice(ClassNotice.NO_TAUGHT_CLASS)
        return
    if missing_id := _find_missing_lesson(context, action.text):
        delete_assignment(context, DeleteAssignment("", missing_id))
        return
    if not (request := _parse_request(context, action.text)):
        if split_exam(action.text):
            context.responses.send(render_exam_usage(context.course))
            return
        usage = render_assign_usage(context.course)
        context.responses.send(usage.with_preamble(Notice.UNKNOWN_LESSON if action.text else ""))
        expect_argument(context, AssignLesson)
        return
    options, _, date_text = request
    work_id = options.lesson_id
    if options.attempt_limit == INVALID_ATTEMPT_LIMIT:
        context.responses.send_notice(AssignmentNotice.INVALID_ATTEMPT_LIMIT)
        return
    context.chat.update(
        assignment_options=None if options == AssignmentOptions(work_id) else options
    )
    if date_text.casefold() == WITHDRAW_WORD:
        delete_assignment(context, DeleteAssignment("", work_id))
    elif NO_DEADLINE.fullmatch(date_text):
        create_assignment(context, CreateAssignment("", work_id, removes_deadline=True))
    elif date_text:
        zone = get_time_zone(context) if time_zone is None else time_zone
        _assign_with_deadline(context, request, zone)
    else:
        create_assignment(context, CreateAssignment("", work_id))


def _find_missing_lesson(context: TurnContext, text: str) -> str | None:
    """Return the id of an assigned lesson that has been deleted, if `text` withdraws it."""
    classrooms = context.store.list_taught_classes(context.user_id)
    work_ids = (each.lesson_id for classroom in classrooms for each in classroom.assignments)
    missing_ids = (id_ for id_ in work_ids if id_ not in context.course.lessons)
    words = text.casefold().split()
    return next((id_ for id_ in missing_ids if words == [remove_scope(id_), WITHDRAW_WORD]), None)


def resolve_assign_prompt(context: TurnContext, argument: str, text: str) -> AssignLesson | None:
    """Return the /assign that `text` completes. `argument` is empty, or a prefix and any date."""
    if not any(map(str.isalpha, text)) and ":" not in text and is_answer(context, text):
        return None
    prefix, _, date_text = argument.partition(_DATE_SEPARATOR)
    for start in dict.fromkeys([f"{prefix} {date_text}".strip(), prefix, ""]):
        request = _parse_request(context, command_text := f"{start} {text}".strip())
        if request and is_recognized_deadline(context, request.date_text):
            return AssignLesson(command_text)
    names_work = _parse_request(context, text) is not None
    return AssignLesson(text) if names_work and not is_answer(context, text) else None


def split_work(course: Course, text: str) -> tuple[str, str]:
    """Return the id of the lesson or the `ExamPhase` that starts `text`, or "", and the rest."""
    phase, rest = split_exam(text) or (None, "")
    if phase:
        return phase.value, rest
    is_exam = split_exam(text) and not list_by_local_id("exam", course.lessons.values())
    lesson, rest = _split_lesson(course, text, allows_typos=not is_exam)
    return (lesson.id, rest) if lesson else ("", text)


def _parse_request(context: TurnContext, text: str) -> _Request | None:
    work_id, rest = split_work(context.course, text)
    if not work_id:
        return None
    options, option_words, rest = extract_options(work_id, rest)
    query = ""
    if work_id in ExamPhase and not is_recognized_deadline(context, rest):
        first_word, _, other_words = rest.partition(" ")
        if first_word.strip(",").casefold() == WHOLE_COURSE:
            query, rest = WHOLE_COURSE, other_words
        elif (found := _split_lesson(context.course, rest))[0]:
            query, rest = found[0].id, found[1]
    prefix = " ".join(filter(None, [work_id, query, option_words]))
    return _Request(replace(options, exam_query=query), prefix, rest)


def _assign_with_deadline(
    context: TurnContext, request: _Request, time_zone: TimeZone | None
) -> None:
    """Assign the work, or else ask for the teacher's zone or for a clearer deadline."""
    try:
        due, named_zone = parse_deadline(request.date_text, context.sent_at, time_zone or 0)
    except (DateError, TimeError) as error:
        if time_zone is None and error.code not in _ZONE_INDEPENDENT_ERRORS:
            _ask_for_time_zone(context, request)
        elif isinstance(error, TimeError):
            context.responses.send(Message(describe_time_error(error)))
            argument = f"{request.prefix}{_DATE_SEPARATOR}{error.due.date()}"
            expect_argument(context, AssignLesson, argument)
        else:
            is_option = error.code is DateErrorCode.UNRECOGNIZED and resembles_option(
                request.date_text
            )
            text = OPTION_HELP if is_option else escape_html(describe_date_error(error))
            context.responses.send(Message(text))
            expect_argument(context, AssignLesson, request.prefix)
        return
    if time_zone is None:
        if named_zone is None:
            _ask_for_time_zone(context, request)
            return
        time_zone = named_zone
        context.add_change(Reminder(context.user_id, time_zone=time_zone))
    due = to_local_time(due.timestamp(), time_zone).replace(second=0, microsecond=0)
    action = CreateAssignment("", request.options.lesson_id, due.date(), due.time())
    create_assignment(context, action, time_zone)


def _ask_for_time_zone(context: TurnContext, request: _Request) -> None:
    close_round_dialog(context)
    context.chat.update(subdialog=TimeZoneDialog(f"{request.prefix} {request.date_text}"))
    context.responses.send(render_time_zone_prompt(ZONE_NEEDED_FOR_DEADLINE))


def is_recognized_deadline(context: TurnContext, text: str) -> bool:
    """Return whether `text` can follow a lesson's name, even if it needs clarifying."""
    if text.casefold() in ("", WITHDRAW_WORD) or NO_DEADLINE.fullmatch(text):
        return True
    try:
        parse_deadline(text, context.sent_at, 0)
    except (DateError, TimeError) as error:
        return error.code is not DateErrorCode.UNRECOGNIZED
    return True


def _split_lesson(
    course: Course, text: str, *, allows_typos: bool = True
) -> tuple[Lesson | None, str]:
    """Try each split of `text`, since a title can have several words. Exact names come first."""
    words, lessons = text.split(), course.lessons
    splits = [
        (" ".join(words[:count]).strip(",:"), " ".join(words[count:]))
        for count in range(1, min(len(words), _MAX_TITLE_WORDS) + 1)
    ]
    lessons_by_name = {
        name.casefold(): lesson for lesson in lessons.values() for name in (lesson.title, lesson.id)
    }
    for name, rest in reversed(splits):
        if lesson := lessons_by_name.get(name.casefold()):
            return lesson, rest
    for name, rest in splits if allows_typos else ():
        if lesson := find_by_name(name, lessons):
            return lesson, rest
    return None, ""
