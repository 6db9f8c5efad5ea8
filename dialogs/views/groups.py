"""A group's lessons, leaderboard, settings and refusals."""

from collections.abc import Container, Sequence

from content.course import Course
from content.lesson import Lesson
from dialogs.actions.groups import ChangeSchedule, ChangeSettings, ResetLeaderboard
from dialogs.actions.learning import OpenLesson
from dialogs.attempts import AttemptView
from dialogs.html import (
    escape_html,
    format_bold,
    format_count,
    format_list,
    join_lines,
    join_paragraphs,
    join_sentences,
)
from dialogs.messages import ButtonSpec, DeepLink, Message
from dialogs.progress.lessons import list_unsolved
from dialogs.questions.rounds import CORRECT_POINTS, NEAR_MISS_POINTS
from dialogs.state import GroupSettings, Progress, Score
from dialogs.state.groups import MAX_UNANSWERED_ROUNDS, RoundSchedule
from dialogs.views import buttons
from dialogs.views.attempts import build_card_chart, render_story
from dialogs.views.dates import format_duration, format_reader_time
from dialogs.views.lessons import (
    build_lesson_keyboard,
    render_completion_title,
    render_lesson_statuses,
    render_outcomes,
    select_lesson_page,
)
from dialogs.views.notices import Notice

ADMIN_CHECK_FAILED = "I couldn't check whether you are an admin."
_MAX_LISTED_EXERCISES = 12
_SUGGESTED_MINUTES = (1, 2, 5, 10)
_SCHEDULE_USAGE = """For another time, type
<code>/schedule daily 6pm London</code>
<code>/schedule monday 9am Berlin</code>"""
_SETTINGS_USAGE = "<code>/settings 90s</code> or <code>/settings leaderboard off</code>"


def render_private_only() -> Message:
    return Message(Notice.PRIVATE_ONLY, [[ButtonSpec("Open the private chat", DeepLink("start"))]])


def describe_time_until_reveal(seconds: int) -> str:
    return f"It opens by itself in {format_duration(seconds)}."


def render_unknown_exercise(course: Course) -> Message:
    ids = ", ".join([item.local_id for item in course.exercises.values()][:_MAX_LISTED_EXERCISES])
    return Message(
        f"I don't have that exercise. Send /round alone, or with one such as: {ids}. "
        "In our private chat, /exercise lists the rest."
    )


def render_lesson_menu(
    course: Course, progress: Progress, page_index: int | None = None
) -> Message:
    page = select_lesson_page(course, progress, page_index)
    heading = join_sentences(format_bold("This group's lessons"), page.position)
    text = join_lines([heading, render_lesson_statuses(page.entries, progress)])
    return Message(text, build_lesson_keyboard(page))


def render_reading_card(view: AttemptView) -> Message:
    """Return a card that asks nothing."""
    return Message(render_story(view), [[buttons.CONTINUE]], build_card_chart(view))


def render_lesson_completion(
    lesson: Lesson, progress: Progress, totals: tuple[int, int] | None
) -> Message:
    lines = [render_completion_title(lesson, progress), _describe_total(totals)]
    return Message(join_paragraphs(join_lines(lines), render_outcomes(lesson)))


def render_incomplete_lesson(
    lesson: Lesson, progress: Progress, totals: tuple[int, int] | None
) -> Message:
    """Return the end of a lesson in which nobody answered one exercise or more."""
    title = f"That's the end of {format_bold(lesson.title)}."
    if not totals:
        return Message(
            f"{title} Nobody answered.", [[ButtonSpec("Try again", OpenLesson(lesson.id))]]
        )
    titles = format_list([escape_html(item.title) for item in list_unsolved(lesson, progress)])
    lines = [title, _describe_total(totals), f"Still to answer: {titles}."]
    return Message(join_lines(lines), [[ButtonSpec("Go back to them", OpenLesson(lesson.id))]])


def render_leaderboard(scores: Sequence[Score], hidden_user_ids: Container[int]) -> Message:
    lines = [format_bold("Leaderboard")]
    for score in scores:
        rank = 1 + sum(other.points > score.points for other in scores)
        name = "A member" if score.user_id in hidden_user_ids else escape_html(score.name)
        lines.append(f"{rank}. {name}: {format_count(score.points, 'point')}")
    lines.append(f"<i>{CORRECT_POINTS} for a right answer, {NEAR_MISS_POINTS} for a close one.</i>")
    return Message(join_lines(lines))


def render_settings(settings: GroupSettings) -> Message:
    state, other_state = ("on", "off") if settings.shows_leaderboard else ("off", "on")
    lines = [
        format_bold("Settings"),
        f"Round length: {format_duration(settings.round_seconds)}",
        f"Leaderboard: {state}",
    ]
    duration_buttons = [
        ButtonSpec(f"{minutes} min", ChangeSettings(f"{minutes}m"), is_persistent=True)
        for minutes in _SUGGESTED_MINUTES
    ]
    toggle = ButtonSpec(
        f"Turn the leaderboard {other_state}", ChangeSettings(other_state), is_persistent=True
    )
    text = join_paragraphs(join_lines(lines), f"You can also type {_SETTINGS_USAGE}")
    reset = ButtonSpec("Reset the leaderboard", ResetLeaderboard(), is_persistent=True)
    schedule = ButtonSpec("Daily or weekly round", ChangeSchedule(), is_persistent=True)
    return Message(text, [duration_buttons, [toggle], [reset], [schedule]])


def render_reset_warning(now: float) -> Message:
    confirm = ButtonSpec("Reset", ResetLeaderboard(str(int(now))), is_persistent=True)
    cancel = ButtonSpec("Keep the scores", ResetLeaderboard("cancel"), is_persistent=True)
    text = "Set everyone's points to 0? This cannot be undone. Nobody's own progress changes."
    return Message(text, [[confirm, cancel]])


def render_schedule(schedule: RoundSchedule | None, next_at: float = 0) -> Message:
    """Return the chat's schedule. `next_at` is the Unix time of its next round."""
    choices = {"Daily": "daily", "Weekly": "weekly"}
    if schedule:
        period = "day" if schedule.weekday is None else "week"
        status = (
            f"I'll post a round every {period}. The next is {format_reader_time(next_at)}. "
            f"I stop after {MAX_UNANSWERED_ROUNDS} in a row that nobody answers."
        )
        choices["Turn it off"] = "off"
    else:
        status = "No round is scheduled. I can post one daily or weekly, at this time of day."
    row = [ButtonSpec(label, ChangeSchedule(text), True) for label, text in choices.items()]
    return Message(join_paragraphs(status, _SCHEDULE_USAGE), [row])


def render_invalid_setting() -> Message:
    return Message(f"I couldn't read that, so nothing changed. Try {_SETTINGS_USAGE}")


def render_duration_limits(min_seconds: int, max_seconds: int) -> Message:
    return Message(f"A round lasts from {min_seconds} seconds to {max_seconds // 3600} hours.")


def _describe_total(totals: tuple[int, int] | None) -> str:
    correct_count, answer_count = totals or (0, 0)
    if not answer_count:
        return ""
    return f"Together you got {correct_count} of {answer_count} answers right."
