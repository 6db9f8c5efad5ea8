"""Whether a public reply to a round counts. Nothing here depends on correctness."""

from collections import defaultdict
from collections.abc import Sequence

from content.grammar.errors import ParseErrorCode
from dialogs.attempts import AttemptView
from dialogs.grading.result import GradeResult
from dialogs.html import escape_html, join_lines, join_sentences, strip_html
from dialogs.responses import ReplyStatus
from dialogs.views.group_notices import GroupNotice
from dialogs.views.questions.numeric import describe_unusable_answer

# Telegram allows a bot only some emoji. These two resemble no verdict.
COUNTED_EMOJI = "✍"
DECLINED_EMOJI = "🤷"


def render_reply_statuses(statuses: Sequence[ReplyStatus]) -> str:
    """Return a line for each outcome, with the names of the members who had it."""
    names_by_line: list[tuple[str, list[str]]] = []
    line_indexes_by_name: defaultdict[str, int] = defaultdict(int)
    for status in statuses:
        name, text = escape_html(status.sender_name), f"{status.emoji} {status.text}"
        # A member's latest outcome must be their last line.
        indexes = range(line_indexes_by_name[name], len(names_by_line))
        index = next((i for i in indexes if names_by_line[i][0] == text), len(names_by_line))
        if index == len(names_by_line):
            names_by_line.append((text, []))
        line_indexes_by_name[name] = index
        names_by_line[index][1].append(name)
    return join_lines(f"{', '.join(dict.fromkeys(names))}: {text}" for text, names in names_by_line)


def describe_changed_reply(normalized_answer: str) -> str:
    return f"Your answer is now {escape_html(normalized_answer)}, in place of your earlier one."


def describe_decline_reason(view: AttemptView, result: GradeResult) -> str:
    """Say in plain text why `result` was not counted."""
    if result.has_answer:
        return GroupNotice.REMARK_REPLY
    if result.parse_failure and result.parse_failure.code is ParseErrorCode.UNCONFIRMED:
        return GroupNotice.UNCLEAR_NUMBER_REPLY  # a private chat's wording asks for a button
    if view.is_numeric:
        return strip_html(describe_unusable_answer(view, result))
    return GroupNotice.UNCLEAR_OPTION_REPLY


def describe_suggestion(suggestion: str) -> str:
    return f"To answer {suggestion}, tap Lock in." if suggestion else ""


def render_declined_reply(reason: str, suggestion: str, *, has_earlier_answer: bool) -> str:
    earlier = "Your earlier answer stands." if has_earlier_answer else ""
    return escape_html(
        join_sentences("Not counted.", reason, earlier, describe_suggestion(suggestion))
    )
