"""An open round, and the responses to a submission. Nothing here depends on correctness."""

import re

from dialogs.actions import groups
from dialogs.actions.learning import PressOption
from dialogs.actions.start import ROUND_LINK_PREFIX, AnswerRoundPrivately, ShowSet
from dialogs.attempts import AttemptView
from dialogs.grading.result import GradeCode, GradeResult
from dialogs.html import (
    escape_html,
    format_bold,
    format_italic,
    join_lines,
    join_paragraphs,
    join_sentences,
    strip_html,
    truncate_text,
)
from dialogs.messages import ButtonSpec, DeepLink, KeyboardSpec, Message
from dialogs.questions import get_question_type
from dialogs.questions.rounds import grade_round_answer, has_lesson_solution, requires_private_chat
from dialogs.state import Round, RoundSubmission
from dialogs.views import buttons
from dialogs.views.attempts import render_story
from dialogs.views.dates import format_duration, format_reader_time
from dialogs.views.feedback import add_verdict_symbol
from dialogs.views.group_notices import GroupNotice
from dialogs.views.questions import get_renderer
from dialogs.views.questions.numeric import describe_unusable_answer
from dialogs.views.reply_statuses import describe_decline_reason, describe_suggestion

_MAX_OPTION_ECHO_LENGTH = 120
_MAX_ANSWER_ECHO_LENGTH = 60
_BARE_POINT = re.compile(r"(?<!\d)\.(?=\d)")
_SOLUTION_WARNING = (
    "This is a course exercise: a miss counts as seeing its solution, "
    "so as homework it would score 0."
)
_MIN_SECONDS_FOR_CLOSING_TIME = 30 * 60  # a shorter round states its length instead
_DISCUSSION_PROMPT = (
    "Find someone who disagrees, and convince each other. A vote you don't change stands."
)


def render_round(view: AttemptView, round_: Round, answer_count: int = 0) -> Message:
    """Return the round's message. It has no buttons once the round is closed."""
    title = f"Round {round_.number}"
    if round_.vote_number > 1:
        title += ": vote again"
    elif round_.is_scheduled:
        title += " · scheduled"
    elif round_.in_lesson and not view.item.card:
        title += f" · {view.item.title}"
    summary = round_.first_vote_summary
    text = join_paragraphs(
        join_lines([format_bold(title), render_story(view)]),
        "" if requires_private_chat(view) else get_renderer(view).render_prompt(view).text,
        join_paragraphs(summary, _DISCUSSION_PROMPT) if summary else "",
        join_lines([_render_status(view, round_), f"Answers in: {answer_count}"]),
    )
    return Message(text, _build_keyboard(view, round_) if round_.revealed_at is None else ())


def describe_closing_time(round_: Round) -> str:
    return f"Closes {format_reader_time(round_.closes_at)}."


def build_round_button(label: str, action: groups.RoundAction) -> ButtonSpec:
    return ButtonSpec(label, action, is_persistent=True)


def describe_digits(submission: RoundSubmission, replaces_answer: bool) -> str:
    digits = submission.digits
    if replaces_answer:
        return f"Yours: {digits}, in place of your earlier answer"
    if digits and submission.answers:
        return f"Yours: {digits} (so far, your earlier answer stands)"
    return f"Yours: {digits or 'nothing yet'}"


def describe_locked_answer(answer: str, replaced_answer: str | None) -> str:
    if replaced_answer is not None:
        answer, replaced_answer = map(_shorten_answer, (answer, replaced_answer))
        return f"Locked: {answer}, in place of {replaced_answer}."
    answer = truncate_text(answer, _MAX_OPTION_ECHO_LENGTH)
    return f"Locked: {answer}. You can change it until the reveal."


def describe_locked_digits(digits: str, replaced_answer: str | None) -> str:
    return describe_locked_answer(_BARE_POINT.sub("0.", digits), replaced_answer)


def describe_own_answer(
    view: AttemptView, submission: RoundSubmission, replaces_answer: bool
) -> str:
    """Return plain text with the member's locked answer, and why their last reply was declined."""
    text: str = GroupNotice.NOTHING_LOCKED
    if len(submission.answers) > 1:
        text = f"Locked: {len(submission.answers)} parts."
    elif submission.answers:
        answer = grade_round_answer(view, submission.answers[0]).normalized_answer
        text = f"Locked: {_shorten_answer(answer or submission.answers[0])}."
    if replaces_answer:
        return f"{text} Keyed in since, and it will count instead: {submission.digits}"
    if submission.decline_reason:
        reason = f"Your last reply was not counted. {submission.decline_reason}"
        return join_sentences(text, reason, describe_suggestion(submission.suggestion))
    return join_sentences(text, f"Keyed in: {submission.digits}") if submission.digits else text


def describe_unchanged_answer(answer: str) -> str:
    return f"Locked: {answer}. To change it, key in another."


def describe_rejected_digits(view: AttemptView, digits: str, result: GradeResult) -> str:
    reason = strip_html(describe_unusable_answer(view, result))
    advice = "For 40%, key in .40" if result.suggestions else "Key it in again."
    return f"Not locked: {digits}. {reason} {advice}"


def render_private_prompt(
    view: AttemptView, round_: Round, seconds_left: int | None = None
) -> Message:
    """Return the round's open part for a private chat, with the story before the first part."""
    prompt = get_renderer(view).render_prompt(view)
    opening = deadline = ""
    if not view.attempt.completed_parts:
        title = f"Round {round_.number}, in private"
        if round_.set_code:
            title = f"Question {round_.set_index + 1} of {round_.set_size} · {view.item.title}"
        needs_warning = round_.set_code and has_lesson_solution(view)
        warning = format_italic(_SOLUTION_WARNING) if needs_warning else ""
        opening = join_lines([format_bold(title), warning, render_story(view)])
    if seconds_left is not None and seconds_left >= _MIN_SECONDS_FOR_CLOSING_TIME:
        deadline = describe_closing_time(round_)
    elif seconds_left is not None:
        deadline = f"<i>The round closes in {format_duration(seconds_left)} at the latest.</i>"
    tools = [buttons.HINT] if get_question_type(view).count_hints(view) else []
    if view.is_numeric:
        tools.append(buttons.CALCULATOR)
    exits = [buttons.BACK_TO_LESSON]
    if round_.set_code:
        exits = [buttons.SKIP, ButtonSpec("All questions", ShowSet(round_.set_code), True)]
    keyboard = [*prompt.keyboard, tools, exits]
    return Message(join_paragraphs(opening, prompt.text, deadline), keyboard)


def render_private_retry(view: AttemptView, result: GradeResult) -> Message:
    """Say why a private message gave no answer to the round."""
    feedback = Message("Send the whole order in one message.")
    if result.code is not GradeCode.INCOMPLETE_ORDER:
        feedback = get_renderer(view).render_feedback(view, result)
    return Message(add_verdict_symbol(feedback.text, result), feedback.keyboard)


def render_declined_edit(view: AttemptView, result: GradeResult) -> Message:
    reason = "I can't read that."
    if view.is_numeric:
        reason = escape_html(describe_decline_reason(view, result))
    return Message(add_verdict_symbol(f"{reason} Your earlier answer stands.", result))


def describe_private_answer(
    round_: Round, normalized_answer: str | None, replaced_answer: str | None
) -> str:
    """Confirm a private submission. `normalized_answer` is None if it has several parts."""
    text = f"Locked for round {round_.number}"
    if round_.set_code:
        text = f"Locked for question {round_.set_index + 1}"
    if normalized_answer is not None:
        text += f": {escape_html(_shorten_answer(normalized_answer))}"
    if replaced_answer is not None:
        text += f", in place of {escape_html(_shorten_answer(replaced_answer))}"
    return f"{text}."


def render_private_confirmation(round_: Round, confirmation: str) -> Message:
    change = ButtonSpec("Change my answer", AnswerRoundPrivately(round_.code))
    text = f"{confirmation} The result comes at the reveal."
    return Message(text, [[change, buttons.BACK_TO_LESSON]])


def describe_edit(round_: Round, part_number: int | None, normalized_answer: str) -> str:
    """Confirm an edit. `part_number` is None if a set's question has only one part."""
    names = (
        f"question {round_.set_index + 1}" if round_.set_code else "",
        f"part {part_number}" if part_number else "",
    )
    name = ", ".join(filter(None, names)).capitalize()
    return f"{name} is now {escape_html(_shorten_answer(normalized_answer))}."


def _shorten_answer(answer: str) -> str:
    return truncate_text(answer, _MAX_ANSWER_ECHO_LENGTH).rstrip(".")


def _render_status(view: AttemptView, round_: Round) -> str:
    if round_.revealed_at is not None:
        return format_italic("Stopped." if round_.is_stopped else "Closed.")
    if requires_private_chat(view):
        instructions = "Answer in private. We'll see the results here, together."
    elif view.is_numeric:
        instructions = "Don't type it here: use the keypad. Only you see your digits."
    else:
        instructions = "Tap your answer. Nobody sees it."
    instructions = join_sentences(
        instructions, _SOLUTION_WARNING if has_lesson_solution(view) else ""
    )
    if round_.duration_seconds >= _MIN_SECONDS_FOR_CLOSING_TIME:
        return join_lines([format_italic(instructions), describe_closing_time(round_)])
    return format_italic(f"{instructions} Time: {format_duration(round_.duration_seconds)}.")


def _build_keyboard(view: AttemptView, round_: Round) -> KeyboardSpec:
    code = round_.code
    private_link = ButtonSpec("Answer in private", DeepLink(ROUND_LINK_PREFIX + code))
    controls = [build_round_button("Reveal", groups.RequestReveal(code))]
    own_answer = build_round_button("My answer", groups.ShowOwnAnswer(code))
    if requires_private_chat(view):
        return [[private_link, own_answer], controls]
    if round_.vote_number == 1:
        controls.insert(0, build_round_button("Discuss, vote again", groups.StartRevote(code)))
    if not view.is_numeric:
        option_rows = [
            [
                build_round_button(label, groups.SubmitOption(code, action.value))
                for label, action, _ in row
                if isinstance(action, PressOption)
            ]
            for row in get_renderer(view).render_prompt(view).keyboard
        ]
        return [*option_rows, [own_answer], controls]
    keys = [build_round_button(k, groups.PressKeypadKey(code, k)) for k in groups.KEYPAD_KEYS]
    *symbols, backspace, minus = keys[10:]
    if view.asked_step.quantity_type.contains(-1):
        symbols.insert(0, minus)
    submit = build_round_button("Lock in", groups.SubmitDigits(code))
    hint = build_round_button("Hint", groups.ShowRoundHint(code))
    return [
        keys[:5],
        keys[5:10],
        [*symbols, backspace, submit],
        [own_answer, hint],
        [private_link],
        controls,
    ]
