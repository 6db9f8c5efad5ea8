"""What a member has missed in a group, and what is still open there."""

from collections.abc import Sequence

from content.lesson import Lesson
from dialogs.actions.learning import OpenLesson
from dialogs.actions.start import CATCH_UP_LINK_PREFIX, AnswerRoundPrivately, ShowSet
from dialogs.attempts import AttemptView
from dialogs.html import escape_html, format_bold, format_count, join_lines, join_paragraphs
from dialogs.messages import ButtonSpec, DeepLink, Message
from dialogs.progress.lessons import list_unsolved
from dialogs.state import Progress, Round
from dialogs.views import buttons
from dialogs.views.group_notices import GroupNotice
from dialogs.views.round_message import describe_closing_time

_MAX_LISTED_LESSONS = 8
_MAX_LESSON_BUTTONS = 3
_MAX_OPEN_CARDS = 6


def render_catch_up_offer(
    lessons: Sequence[Lesson], latest: Round | None, has_open_card: bool
) -> Message:
    """Return the message for the group. `latest` is its latest stored round, if any."""
    open_note = "Something is open now: /open shows it." if has_open_card else ""
    if not lessons:
        return Message(join_paragraphs(GroupNotice.NOTHING_COVERED, open_note))
    titles = _limit_lines([f"• {escape_html(lesson.title)}" for lesson in lessons])
    text = join_lines([format_bold("This group has covered"), *titles])
    link = DeepLink(CATCH_UP_LINK_PREFIX + latest.code if latest else "start")
    return Message(join_paragraphs(text, open_note), [[ButtonSpec("Catch up in private", link)]])


def render_catch_up(
    lessons: Sequence[Lesson], progress: Progress, open_cards: Sequence[tuple[Round, AttemptView]]
) -> Message:
    """Return the group's `lessons` that the member has not finished, and the open cards."""
    pending = {lesson.id: len(list_unsolved(lesson, progress)) for lesson in lessons}
    lessons = [lesson for lesson in lessons if pending[lesson.id]]
    lines = [
        f"• {escape_html(lesson.title)}: {format_count(pending[lesson.id], 'exercise')} to go"
        for lesson in lessons
    ]
    text = "You have done every lesson that your group has covered."
    if lines:
        text = join_lines([format_bold("To catch up with your group"), *_limit_lines(lines)])
    keyboard: list[Sequence[ButtonSpec]] = [
        [ButtonSpec(lesson.title, OpenLesson(lesson.id), is_persistent=True)]
        for lesson in lessons[:_MAX_LESSON_BUTTONS]
    ]
    if open_cards:
        cards = render_open_cards(open_cards)
        text, keyboard = join_paragraphs(text, cards.text), [*keyboard, *cards.keyboard]
    return Message(text, keyboard or [[buttons.BACK_TO_LESSON]])


def render_open_cards(cards: Sequence[tuple[Round, AttemptView]]) -> Message:
    lines, keyboard = [format_bold("Open now")], []
    for round_, view in sorted(cards, key=lambda card: card[0].closes_at)[:_MAX_OPEN_CARDS]:
        button = ButtonSpec(f"Round {round_.number}", AnswerRoundPrivately(round_.code), True)
        if round_.set_code:
            label = f"Set {round_.number}: {view.item.lesson.title}"
            button = ButtonSpec(label, ShowSet(round_.set_code), True)
        lines.append(f"{escape_html(button.label)}. {describe_closing_time(round_)}")
        keyboard.append([button])
    return Message(join_lines(lines), keyboard)


def _limit_lines(lines: list[str]) -> list[str]:
    hidden_count = len(lines) - _MAX_LISTED_LESSONS
    return [*lines[:_MAX_LISTED_LESSONS], f"and {hidden_count} more" if hidden_count > 0 else ""]
