"""The responses to a document that a teacher sends."""

from collections.abc import Sequence

from content.item import Item
from content.scoped_ids import build_scoped_id
from dialogs.actions.classes import AssignLesson, ShowClasses
from dialogs.actions.learning import OpenExercise, OpenLesson
from dialogs.actions.uploads import ManageUploads, UploadOperation
from dialogs.html import (
    escape_html,
    format_bold,
    format_code,
    format_count,
    format_list,
    join_lines,
    join_paragraphs,
    truncate_text,
)
from dialogs.messages import ButtonSpec, Message
from dialogs.uploads import (
    BYTES_PER_MEGABYTE,
    CheckFailure,
    LessonFindings,
    Upload,
    UploadCheck,
    UploadKind,
    get_max_size,
    get_upload_kind,
)
from dialogs.views.upload_notices import UploadNotice

STARTER = ButtonSpec("Get a starter file", ManageUploads(UploadOperation.STARTER), True)
LIST = ButtonSpec("My files", ManageUploads(), is_persistent=True)

_MAX_FINDING_COUNT = 8
_MAX_ANSWER_LINE_COUNT = 40
_MAX_LINE_LENGTH = 400
_SIMPLIFY = "Use fewer exercises, fewer values in vary, or a smaller dataset."
_FAILURE_REASONS = frozendict(
    {
        CheckFailure.DOWNLOAD_FAILED: "could not be fetched from Telegram. Send it again.",
        CheckFailure.BUSY: "was not checked, as many others are waiting. Send it again soon.",
        CheckFailure.TIMEOUT: f"took too long to check. {_SIMPLIFY}",
        CheckFailure.OUT_OF_MEMORY: f"needs too much memory. {_SIMPLIFY}",
        CheckFailure.CRASHED: "could not be checked. Show it to whoever runs this bot.",
    }
)


def format_size(byte_count: int) -> str:
    if byte_count >= BYTES_PER_MEGABYTE:
        return f"{round(byte_count / BYTES_PER_MEGABYTE, 1):g} MB"
    return f"{-(-byte_count // 1000)} KB"


def build_lesson_buttons(upload: Upload) -> list[ButtonSpec]:
    """Return the buttons of a live lesson. One that has only practice cannot be assigned."""
    if not upload.exercise_ids:
        item_id = build_scoped_id(upload.owner_id, upload.name, upload.practice_ids[0])
        return [ButtonSpec("Try it", OpenExercise(item_id), is_persistent=True)]
    lesson_id = build_scoped_id(upload.owner_id, upload.name)
    return [
        ButtonSpec("Try it", OpenLesson(lesson_id), is_persistent=True),
        ButtonSpec("Assign it", AssignLesson(lesson_id), is_persistent=True),
    ]


def render_check_start(file_name: str) -> Message:
    return Message(f"{UploadNotice.CHECKING} {format_code(file_name)}…")


def render_permission_refusal(refusal: UploadNotice, user_id: int) -> Message:
    if refusal is UploadNotice.NOT_PERMITTED:
        return Message(f"{refusal} They will need your id, {format_code(str(user_id))}.")
    if refusal is UploadNotice.NO_CLASS:
        return Message(refusal, [[ButtonSpec("Create a class", ShowClasses("My class"))]])
    return Message(refusal)


def render_failure(file_name: str, failure: CheckFailure) -> Message:
    if failure is CheckFailure.TOO_LARGE:
        is_lesson = get_upload_kind(file_name) is UploadKind.LESSON
        advice = "Split the lesson." if is_lesson else "Keep only the columns that you use."
        reason = f"is too large: the limit is {format_size(get_max_size(file_name))}. {advice}"
    else:
        reason = _FAILURE_REASONS[failure]
    return Message(join_paragraphs(f"{format_code(file_name)} {reason}", "Nothing has changed."))


def render_rejection(file_name: str, check: UploadCheck) -> Message:
    errors = [*check.errors, *(error for lesson in check.lessons for error in lesson.errors)]
    heading, advice = f"has {format_count(len(errors), 'fault')}", ""
    if check.lessons and get_upload_kind(file_name) is UploadKind.DATASET:
        heading = "would break a live lesson"
        advice = "To change both files, give the dataset a new name."
    return Message(
        join_paragraphs(
            f"{format_code(file_name)} {heading}:",
            _format_findings(errors),
            UploadNotice.HAS_FAULTS,
            advice,
        )
    )


def render_unused_dataset(file_name: str) -> Message:
    key = format_code(f'file = "{file_name}"')
    return Message(
        f"{format_code(file_name)} {UploadNotice.SAVED}. Now send a lesson that has {key}.",
        [[LIST]],
    )


def render_findings(
    sent_file_name: str, findings: LessonFindings, changed_items: Sequence[Item]
) -> Message:
    """Report on one lesson, once the file `sent_file_name` has been stored."""
    upload, name, saved = findings.upload, format_code(findings.file_name), ""
    if get_upload_kind(sent_file_name) is UploadKind.DATASET:
        saved = f"{format_code(sent_file_name)} {UploadNotice.SAVED}."
    if not upload:
        heading = f"{name} is not live, as it has {format_count(len(findings.errors), 'fault')}:"
        advice = "Fix either file, and send that one again."
        return Message(join_paragraphs(saved, heading, _format_findings(findings.errors), advice))
    if upload.kind is UploadKind.WAITING_LESSON:
        missing = format_list([format_code(each[:80]) for each in findings.missing_files])
        return Message(join_paragraphs(saved, f"{name} is not live yet. Now send {missing}."))
    answers = findings.answers[:_MAX_ANSWER_LINE_COUNT]
    omitted_count = len(findings.answers) - len(answers)
    text = join_paragraphs(
        saved,
        f"{format_bold(upload.title)} ({upload.name}) has no faults, and is live for your classes.",
        join_lines(
            [
                format_bold("Answers"),
                *(escape_html(truncate_text(line, _MAX_LINE_LENGTH)) for line in answers),
                f"And {format_count(omitted_count, 'more line')}." if omitted_count else "",
            ]
        ),
        _format_findings(findings.warnings),
        _describe_changes(changed_items),
    )
    return Message(text, [build_lesson_buttons(upload)])


def _format_findings(findings: Sequence[str]) -> str:
    lines = [
        f"• {escape_html(truncate_text(finding, _MAX_LINE_LENGTH))}"
        for finding in findings[:_MAX_FINDING_COUNT]
    ]
    if omitted_count := len(findings) - len(lines):
        lines.append(f"And {omitted_count} more.")
    return join_lines(lines)


def _describe_changes(items: Sequence[Item]) -> str:
    if not items:
        return ""
    return (
        f"This changes or removes {format_list([item.local_id for item in items])}. "
        "A changed problem must be solved again. Sending the old file restores the old grades."
    )
