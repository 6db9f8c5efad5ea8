"""A round's results. The group sees counts, and only a member sees their own result."""

from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest

from content.item import Item
from content.misconceptions import load_misconceptions
from dialogs.actions.groups import (
    ContinueAfterRound,
    ShowOwnResult,
    ShowRoundSolution,
    StartNextRound,
)
from dialogs.actions.start import SOLUTION_LINK_PREFIX
from dialogs.attempts import AttemptView
from dialogs.grading.result import GradeCode
from dialogs.html import (
    count_utf16_units,
    escape_html,
    format_bold,
    format_count,
    join_lines,
    join_paragraphs,
    strip_html,
    truncate_text,
)
from dialogs.messages import ButtonSpec, DeepLink, Message
from dialogs.questions.round_secrecy import MIN_SECRET_ANSWERS, GroupResults
from dialogs.questions.rounds import (
    SubmissionResult,
    count_answers,
    get_round_parts,
    has_later_parts,
    has_lesson_solution,
    requires_private_chat,
    select_round_part,
)
from dialogs.responses import MAX_CAPTION_LENGTH
from dialogs.state import Round, RoundSubmission
from dialogs.state.records import Verdict
from dialogs.views import buttons
from dialogs.views.group_notices import GroupNotice
from dialogs.views.misconceptions import get_method, render_authored_reply
from dialogs.views.questions import get_renderer
from dialogs.views.questions.numeric import render_answer, render_synthetic_notice
from dialogs.views.round_message import build_round_button
from dialogs.views.solutions import render_working

UNLISTED_NOTE = f"With under {MIN_SECRET_ANSWERS} secret answers, I don't show them."
_PRIVATE_SOLUTION_NOTE = (
    "This is a course exercise, so its solution opens in private, where it counts as seen."
)
_HIDDEN_CHANGE_NOTE = "Just one secret vote changed. To keep it secret, I leave that change out:"
_MAX_DISTRIBUTION_ROWS = 5
_MAX_BAR_LENGTH = 8
_MAX_ANSWER_LENGTH = 30
_MAX_MISCONCEPTION_ROWS = 3
_MAX_CANDIDATES = 2
_PARAGRAPH_BREAKS_LENGTH = len("\n\n") * 2


def render_reveal(
    view: AttemptView, round_: Round, shown: GroupResults, unlocked_count: int
) -> Message:
    """Return the answer, the working and the group's results.

    `unlocked_count` is the number of members whose latest keypad digits did not count.
    """
    summary = _render_summary(view, shown)
    if unlocked_count:
        members = format_count(unlocked_count, "member")
        summary = join_paragraphs(summary, f"{members} left digits that I couldn't count.")
    row = [build_round_button("My result", ShowOwnResult(round_.code)), _build_next_button(round_)]
    if has_lesson_solution(view):  # Telegram does not say who has read a message
        title = format_bold(f"Round {round_.number}: the results")
        link = ButtonSpec("See the solution", DeepLink(SOLUTION_LINK_PREFIX + round_.code))
        return Message(join_paragraphs(title, summary, _PRIVATE_SOLUTION_NOTE), [[link], row])
    return render_solution(view, round_, summary).with_keyboard([row])


def render_solution(view: AttemptView, round_: Round, summary: str = "") -> Message:
    """Return the answer and the working, followed by `summary`."""
    name = f"Question {round_.set_index + 1}" if round_.set_code else f"Round {round_.number}"
    title, chart = format_bold(f"{name}: the answer"), None
    if view.is_numeric:
        part_indexes = get_round_parts(view)
        parts = [view.item.spec.ask[index] for index in part_indexes]
        answers = (render_answer(view, part) for part in parts)
        title = join_lines([title, *answers, render_synthetic_notice(view)])
        # The working is shortened so that the reveal is one message, with its chart.
        used_length = count_utf16_units(title + summary) + _PARAGRAPH_BREAKS_LENGTH
        names = [part.value for part in parts if not part.symbolic]
        solution = render_working(view.model, names, MAX_CAPTION_LENGTH - used_length)
        if not (round_.in_lesson and has_later_parts(view)):  # a chart would reveal those parts
            chart = view.item.build_chart(view.attempt.inputs, part_indexes[-1])
    else:
        solution = get_renderer(view).render_solution(view)
    return Message(join_paragraphs(title, solution, summary), chart=chart)


def render_first_vote(shown: GroupResults) -> str:
    note = UNLISTED_NOTE if shown.hidden_count else ""
    distribution = render_answer_distribution(count_answers(shown.counted))
    return join_lines([format_bold("First vote"), distribution, note])


def describe_own_result(view: AttemptView, result: SubmissionResult) -> str:
    """Return plain text with the verdict first, because a callback answer may be truncated."""
    answers, has_several_parts = result.submission.answers, len(result.grades) > 1
    digits = result.submission.digits
    unused_note = f" (your later {digits} did not count)" if digits else ""
    if result.is_correct and has_several_parts:
        return "✅ You had it."
    if result.is_correct:
        return f"✅ You had it: {answers[0]}{unused_note}"
    if not result.missed_indexes:
        return "Time ran out before you finished, but nothing that you sent was wrong."
    index = result.missed_indexes[0]
    grade = result.grades[index]
    answer = answers[index] if view.is_numeric else grade.normalized_answer
    answer = truncate_text(answer, _MAX_ANSWER_LENGTH).rstrip(".") + unused_note
    echo = f"On part {index + 1} you said {answer}." if has_several_parts else f"You said {answer}."
    if grade.is_near_miss:
        return f"🤔 {echo} Close: a few more figures would have done it."
    if grade.code is GradeCode.MISCALCULATION:
        return f"🤔 Line {grade.error_line} of your working has a miscalculation. {echo}"
    if reply := render_authored_reply(view, grade.misconceptions):
        return f"❌ {echo} {strip_html(reply)}"
    if grade.misconceptions:
        methods = ", or if you ".join(map(get_method, grade.misconceptions[:_MAX_CANDIDATES]))
        text = f"❌ {echo} That is what you get if you {methods}."
        if len(grade.misconceptions) == 1:
            text += f" {load_misconceptions()[grade.misconceptions[0]].follow_up_question}"
        return text
    if view.is_numeric:
        return f"❌ {echo} Compare it with the working."
    view = select_round_part(view, get_round_parts(view)[index])
    return f"❌ {echo} {strip_html(get_renderer(view).render_feedback(view, grade).text)}"


def describe_missing_answer(submission: RoundSubmission | None) -> str:
    """Return plain text for a member who has no answer in a revealed round."""
    if submission and submission.digits:
        return f"You keyed in {submission.digits}, which I couldn't count as an answer."
    if submission and submission.decline_reason:
        return f"Your reply was not counted. {submission.decline_reason}"
    return GroupNotice.NO_SUBMISSION


def render_private_result(view: AttemptView, round_: Round, result: SubmissionResult) -> Message:
    """Return the message for a member who answered in their private chat."""
    title = format_bold(f"Round {round_.number} is revealed.")
    text = join_lines([title, escape_html(describe_own_result(view, result))])
    row = [buttons.BACK_TO_LESSON]
    if has_lesson_solution(view):
        row.insert(0, ButtonSpec("See the solution", ShowRoundSolution(round_.code)))
    return Message(text, [[*map(buttons.make_persistent, row)]])


def _build_next_button(round_: Round) -> ButtonSpec:
    if round_.in_lesson:
        return build_round_button("Continue", ContinueAfterRound(round_.code))
    return build_round_button("Next round", StartNextRound(round_.code))


def _render_summary(view: AttemptView, shown: GroupResults) -> str:
    lines = [_HIDDEN_CHANGE_NOTE if shown.hides_change else "", _describe_correct_count(shown)]
    if shown.counted and shown.shows_vote_change and not has_lesson_solution(view):
        lines.append(_describe_vote_change(shown.counted))
    if requires_private_chat(view):
        lines.append(_describe_part_counts(shown.counted))
    elif not has_lesson_solution(view):  # with the count, it would identify the correct answer
        lines.append(render_answer_distribution(count_answers(shown.counted)))
    if shown.hidden_count:
        lines.append(f"{UNLISTED_NOTE} Tap My result.")
    return join_paragraphs(
        join_lines(lines), render_common_misconceptions(shown.counted, [view.item])
    )


def _describe_correct_count(shown: GroupResults) -> str:
    if not (results := shown.counted):
        return "" if shown.hidden_count else "Nobody answered."
    correct_count = sum(result.is_correct for result in results)
    total = f"{len(results)} who replied" if shown.hidden_count else len(results)
    if near_count := sum(result.is_near_miss for result in results):
        return f"{correct_count} of {total} had it, and {near_count} came close."
    return f"{correct_count} of {total} had it."


def _describe_vote_change(results: Sequence[SubmissionResult]) -> str:
    first_votes = [result.was_correct for result in results if result.was_correct is not None]
    gained_count = sum(result.is_correct and result.was_correct is False for result in results)
    lost_count = sum(not result.is_correct and result.was_correct is True for result in results)
    return (
        f"Before talking: {sum(first_votes)} of {len(first_votes)}. "
        f"{gained_count} moved to the right answer, and {lost_count} away."
    )


def _describe_part_counts(results: Sequence[SubmissionResult]) -> str:
    """Say how many members had each graded part, if there are several."""
    columns = zip_longest(*(result.grades for result in results))
    verdicts_by_part = ([grade.verdict for grade in column if grade] for column in columns)
    counts = [verdicts.count(Verdict.RIGHT) for verdicts in verdicts_by_part if verdicts[0]]
    return f"Right on each part: {', '.join(map(str, counts))}." if len(counts) > 1 else ""


def _rank_by_count[K: (str, tuple[str, ...])](counts: Counter[K]) -> list[tuple[K, int]]:
    # Ties are ordered by key, because the order of arrival could show who gave which answer.
    return sorted(counts.items(), key=lambda entry: (-entry[1], entry[0]))


def render_answer_distribution(counts: Counter[str]) -> str:
    if not (ranked := _rank_by_count(counts)):
        return ""
    rows = ranked[:_MAX_DISTRIBUTION_ROWS]
    if other_count := sum(count for _, count in ranked[_MAX_DISTRIBUTION_ROWS:]):
        rows.append(("others", other_count))
    scale = min(1, _MAX_BAR_LENGTH / max(count for _, count in rows))
    bars = [
        f"{'▇' * max(round(count * scale), 1)} {count} × "
        f"{escape_html(truncate_text(answer, _MAX_ANSWER_LENGTH))}"
        for answer, count in rows
    ]
    return join_lines(bars)


def render_common_misconceptions(results: Sequence[SubmissionResult], items: Sequence[Item]) -> str:
    """`items` are those that `results` answer."""
    owners = {name: item for item in items for name in item.misconception_specs}
    counts = Counter(
        grade.misconceptions[:_MAX_CANDIDATES]
        for result in results
        for grade in result.grades
        if grade.misconceptions
    )

    def join_methods(candidates: Sequence[str]) -> str:
        return ", or ".join(get_method(name, owners.get(name)) for name in candidates)

    lines = [
        f"{count} × {escape_html(join_methods(candidates))}"
        for candidates, count in _rank_by_count(counts)[:_MAX_MISCONCEPTION_ROWS]
    ]
    return join_lines([format_bold("Traps to talk over"), *lines]) if lines else ""
