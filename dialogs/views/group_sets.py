"""A set's messages. The group sees no solution, and nobody sees a verdict before the reveal."""

from collections.abc import Container, Mapping, Sequence
from itertools import batched

from content.course import Course
from content.lesson import Lesson
from dialogs.actions.groups import (
    ChooseSetLength,
    EndSet,
    SetEnding,
    ShowCatchUp,
    ShowRoundSolution,
    StartSet,
)
from dialogs.actions.learning import RereadCards
from dialogs.actions.start import (
    CATCH_UP_LINK_PREFIX,
    SET_LINK_PREFIX,
    AnswerRoundPrivately,
    ShowSet,
)
from dialogs.attempts import AttemptView
from dialogs.html import (
    escape_html,
    format_bold,
    format_count,
    format_italic,
    join_lines,
    join_paragraphs,
    truncate_text,
)
from dialogs.messages import ButtonSpec, DeepLink, Message
from dialogs.progress.lessons import list_unsolved
from dialogs.questions.rounds import SubmissionResult, select_round_part
from dialogs.questions.set_results import (
    QuestionResults,
    count_part_answers,
    find_most_missed_part,
    select_discussion_question,
)
from dialogs.state import Progress, Round
from dialogs.views import buttons
from dialogs.views.attempts import render_story
from dialogs.views.questions import get_renderer
from dialogs.views.round_message import build_round_button, describe_closing_time
from dialogs.views.round_results import (
    UNLISTED_NOTE,
    render_answer_distribution,
    render_common_misconceptions,
)

_MAX_LESSON_BUTTONS = 8
_BUTTONS_PER_ROW = 6
_BAR_LENGTH = 5
_MAX_TITLE_LENGTH = 22
_LENGTHS_BY_LABEL = frozendict({"1 day": "1d", "3 days": "3d", "1 week": "7d"})

type Questions = Sequence[tuple[Round, AttemptView]]


def render_lesson_choice(course: Course, progress: Progress) -> Message:
    """Offer the lessons that the group has not finished first."""
    lessons = sorted(course.lessons.values(), key=lambda each: not list_unsolved(each, progress))
    text = "Which lesson? Each of you answers it in private, in your own time."
    if len(lessons) > _MAX_LESSON_BUTTONS:
        text += " For another in /lessons, type /set and its title."
    keyboard = [
        [ButtonSpec(lesson.title, ChooseSetLength(lesson.id), is_persistent=True)]
        for lesson in lessons[:_MAX_LESSON_BUTTONS]
    ]
    return Message(text, keyboard)


def render_length_choice(lesson: Lesson) -> Message:
    row = [
        ButtonSpec(label, StartSet(f"{lesson.id} {length}"), is_persistent=True)
        for label, length in _LENGTHS_BY_LABEL.items()
    ]
    example = f"<code>/set {lesson.local_id} friday 6pm London</code>"
    text = f"How long should {format_bold(lesson.title)} stay open?"
    return Message(join_paragraphs(text, f"You can also type {example}"), [row])


def render_card(
    first: Round, lesson: Lesson | None, started_count: int, finished_count: int
) -> Message:
    """Return the set's message in the group. `lesson` is None if it has been removed."""
    title = _render_title(first, lesson)
    counts = f"Started: {started_count} · Finished: {finished_count}"
    if first.revealed_at is not None:
        status = format_italic("Stopped." if first.is_stopped else "Closed.")
        return Message(join_lines([title, status, counts]))
    instructions = (
        f"{format_count(first.set_size, 'question')}. Answer in private, whenever suits you. "
        "Then we'll see the results here, with no names."
    )
    text = join_paragraphs(
        join_lines([title, instructions]), join_lines([describe_closing_time(first), counts])
    )
    link = ButtonSpec("Answer in private", DeepLink(SET_LINK_PREFIX + first.code))
    return Message(
        text, [[link], [build_round_button("End early", EndSet(first.code, SetEnding.ASK))]]
    )


def render_ending_prompt(first: Round) -> Message:
    reveal, stop, cancel = (
        build_round_button(label, EndSet(first.code, ending))
        for label, ending in (
            ("Reveal now", SetEnding.REVEAL),
            ("Discard the answers", SetEnding.STOP),
            ("Keep it open", SetEnding.CANCEL),
        )
    )
    text = f"End set {first.number} early? Nobody can answer after that."
    return Message(text, [[reveal, cancel], [stop]])


def render_overview(
    first: Round, questions: Questions, answered_codes: Container[str], *, has_lesson: bool
) -> Message:
    """List an open set's questions. `has_lesson` is whether the member can open its lesson."""
    lesson = questions[0][1].item.lesson
    lines = [
        f"{_render_label(round_, view)}{' · locked' if round_.code in answered_codes else ''}"
        for round_, view in questions
    ]
    pending = [round_ for round_, _ in questions if round_.code not in answered_codes]
    advice, row = "All in. Your results come at the reveal. Tap a question to change it.", []
    if pending:
        advice = "You can stop at any time: /open brings you back."
        label = "Start" if len(pending) == len(questions) else "Carry on"
        row.append(ButtonSpec(label, AnswerRoundPrivately(pending[0].code), is_persistent=True))
    if pending and has_lesson and any(item.card for item in lesson.items):
        row.append(ButtonSpec("Read the lesson", RereadCards(lesson.id), is_persistent=True))
    numbers = (
        ButtonSpec(f"Q{round_.set_index + 1}", AnswerRoundPrivately(round_.code), True)
        for round_, _ in questions
    )
    text = join_paragraphs(
        join_lines([_render_title(first, lesson), *lines]),
        join_lines([advice, describe_closing_time(first)]),
    )
    rows = batched(numbers, _BUTTONS_PER_ROW, strict=False)
    return Message(text, [row, *rows, [buttons.BACK_TO_LESSON]])


def render_private_nudge(first: Round, pending_count: int) -> Message:
    text = f"⏰ You have {format_count(pending_count, 'question')} left in your group's set."
    button = ButtonSpec("Finish the set", ShowSet(first.code), is_persistent=True)
    return Message(join_lines([text, describe_closing_time(first)]), [[button]])


def render_reveal(first: Round, questions: Sequence[QuestionResults], member_count: int) -> Message:
    title = format_bold(f"Set {first.number}: the results")
    if not questions:
        return Message(join_lines([title, "Its lesson has been changed, so it can't be marked."]))
    if not member_count:
        return Message(join_lines([title, "Nobody answered."]))
    has_results = any(question.shown for question in questions)
    has_hidden = any(question.answer_count and not question.shown for question in questions)
    lines = [
        title,
        f"{format_count(member_count, 'member')} answered.{' Right:' if has_results else ''}",
        *(map(_render_spread_row, questions) if has_results else ()),
        UNLISTED_NOTE if has_hidden else "",
        _describe_changed_questions(first, len(questions)),
    ]
    question = select_discussion_question(questions)
    text = join_paragraphs(
        join_lines(lines),
        render_common_misconceptions(
            [result for each in questions for result in each.shown],
            [each.view.item for each in questions],
        ),
        _render_discussion(question) if question else "",
    )
    results = ButtonSpec("My results", DeepLink(SET_LINK_PREFIX + first.code))
    catch_up = ButtonSpec("I missed it", DeepLink(CATCH_UP_LINK_PREFIX + first.code))
    return Message(text, [[results, catch_up]])


def render_own_results(
    first: Round, questions: Questions, results_by_code: Mapping[str, SubmissionResult]
) -> Message:
    """Return one member's results. Only an answered question has a button for its solution."""
    title = _render_title(first, questions[0][1].item.lesson)
    if not results_by_code:
        text = "This set closed before you answered. You can still do its lesson by yourself."
        button = ButtonSpec("Catch up", ShowCatchUp(first.code), is_persistent=True)
        return Message(join_lines([title, text]), [[button]])
    correct_count = sum(result.is_correct for result in results_by_code.values())
    lines = [
        f"{_render_label(round_, view)} · {_describe_result(results_by_code.get(round_.code))}"
        for round_, view in questions
    ]
    text = join_paragraphs(
        join_lines([title, f"You had {correct_count} of {len(questions)} right."]),
        join_lines([*lines, _describe_changed_questions(first, len(questions))]),
        "Tap a question for its solution.",
    )
    numbers = (
        ButtonSpec(f"Q{round_.set_index + 1}", ShowRoundSolution(round_.code), True)
        for round_, _ in questions
        if round_.code in results_by_code
    )
    rows = batched(numbers, _BUTTONS_PER_ROW, strict=False)
    return Message(text, [*rows, [buttons.make_persistent(buttons.BACK_TO_LESSON)]])


def build_results_button(set_code: str) -> ButtonSpec:
    return ButtonSpec("My results", ShowSet(set_code), is_persistent=True)


def _render_title(first: Round, lesson: Lesson | None) -> str:
    return format_bold(f"Set {first.number}: {lesson.title}" if lesson else f"Set {first.number}")


def _render_label(round_: Round, view: AttemptView) -> str:
    title = truncate_text(view.item.title, _MAX_TITLE_LENGTH)
    return f"{round_.set_index + 1}. {escape_html(title)}"


def _describe_changed_questions(first: Round, unchanged_count: int) -> str:
    if changed_count := first.set_size - unchanged_count:
        return f"I left out {format_count(changed_count, 'question')} that the author changed."
    return ""


def _describe_result(result: SubmissionResult | None) -> str:
    if not result:
        return "no answer"
    if result.is_correct:
        return "right ✓"
    if not result.missed_indexes:
        return "unfinished"
    return "close" if result.is_near_miss else "wrong"


def _render_spread_row(question: QuestionResults) -> str:
    label = f"Q{question.round.set_index + 1}"
    if not (answer_count := len(question.shown)):
        return f"{label} {'too few answers' if question.answer_count else 'no answers'}"
    filled_length = round(_BAR_LENGTH * question.correct_count / answer_count)
    bar = ("▇" * filled_length).ljust(_BAR_LENGTH, "▁")
    return f"{label} {bar} {question.correct_count} of {answer_count}"


def _render_discussion(question: QuestionResults) -> str:
    part_index = find_most_missed_part(question)
    view = select_round_part(question.view, part_index)
    heading = format_bold(f"Most worth discussing: Q{question.round.set_index + 1}")
    problem = join_paragraphs(render_story(view), get_renderer(view).render_prompt(view).text)
    return join_lines(
        [
            heading,
            f"<blockquote expandable>{problem}</blockquote>",
            render_answer_distribution(count_part_answers(question, part_index)),
            "How did you each get yours?",
        ]
    )
