"""A report as text, in Telegram's HTML. No element spans a line break."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from bot.reports.model import (
    ExerciseState,
    FirstAttemptRate,
    Learner,
    LessonReport,
    LessonState,
    LessonStatus,
    MisconceptionCount,
    Report,
)
from content.item import Item
from content.number_formatting import format_percent
from dialogs.html import (
    escape_html,
    format_bold,
    format_count,
    format_italic,
    format_list,
    join_lines,
    join_paragraphs,
    truncate_text,
)
from dialogs.views.dates import format_deadline

RATES_TITLE = "Right at the first try"

_MAX_EXERCISE_TITLE_LENGTH = 40
_MAX_LESSON_ID_LENGTH = 40
_MAX_LESSON_TITLE_LENGTH = 80


@dataclass(frozen=True, kw_only=True)
class ReportLimits:
    """How much of each list or text a report shows."""

    max_name_count: int
    max_name_length: int
    max_lesson_count: int
    max_entry_count: int  # of a lesson's stuck exercises, of misconceptions and of explanations
    max_rate_count: int
    max_explanation_length: int


class ReportFormatter:
    """Formats the sections of a report. A section with no content is an empty string.

    A truncated list ends with the number omitted and `overflow_hint`, such as "in the CSV".
    """

    def __init__(self, limits: ReportLimits, overflow_hint: str) -> None:
        self._limits = limits
        self._overflow_hint = overflow_hint

    def format_progress(self, report: Report, now: float) -> str:
        """Format a title line, and then the progress in each of the last lessons."""
        lines = [f"{format_bold(report.title)}: {format_count(len(report.learners), 'learner')}"]
        if report.missing_lesson_ids:
            lesson_ids = [
                escape_html(truncate_text(lesson_id, _MAX_LESSON_ID_LENGTH))
                for lesson_id in report.missing_lesson_ids
            ]
            lines.append(f"Set, but no longer among my lessons: {self._join_names(lesson_ids)}.")
        if not report.lessons:
            lines.append("Nobody has started a lesson yet.")
        elif not report.has_assignments:
            lines.append("No work is set, so these are the lessons that someone has started.")
        shown = report.lessons[-self._limits.max_lesson_count :]
        return join_paragraphs(
            join_lines(lines),
            *(self._format_lesson(lesson_report, now) for lesson_report in shown),
            self._format_overflow(len(report.lessons) - len(shown), "earlier lesson"),
        )

    def format_rates(self, rates: Sequence[FirstAttemptRate]) -> str:
        """Format the lowest first-attempt rates."""
        if not rates:
            return ""
        shown = sorted(
            rates, key=lambda rate: (rate.correct_count / rate.learner_count, -rate.learner_count)
        )[: self._limits.max_rate_count]
        lines = [
            f"{escape_html(_truncate_title(item))}: {correct_count:,} of {learner_count:,} "
            f"({format_percent(Fraction(correct_count, learner_count), 0)})"
            for item, correct_count, learner_count in shown
        ]
        order = f"the {len(shown)} lowest" if len(shown) < len(rates) else "lowest first"
        return join_lines([f"{format_bold(RATES_TITLE)}, {order}", *lines])

    def format_misconceptions(self, report: Report) -> str:
        """Format the most common misconceptions, each with a question for the teacher to ask."""
        counts = report.count_misconceptions()
        shown = counts[: self._limits.max_entry_count]
        notes = [self._format_overflow(len(counts) - len(shown), "more slip")]
        if ambiguous_count := report.count_ambiguous_answers():
            answers = format_count(ambiguous_count, "answer")
            notes.append(format_italic(f"Not counted: {answers} that several slips would give."))
        body = join_paragraphs(*map(_format_misconception, shown), join_lines(notes))
        return join_paragraphs(format_bold("Commonest slips"), body) if body else ""

    def format_explanations(self, report: Report) -> str:
        """Format the most recent written explanations, grouped by exercise."""
        explained = [each for each in report.iter_activity() if each.statistics.explanation]
        if not explained:
            return ""
        explained.sort(key=lambda each: each.statistics.explained_at or 0, reverse=True)
        shown = explained[: self._limits.max_entry_count]
        lines_by_item = {item: [format_italic(_truncate_title(item))] for item, _, _ in shown}
        for item, learner, statistics in shown:
            text = " ".join((statistics.explanation or "").split())
            html = escape_html(truncate_text(text, self._limits.max_explanation_length))
            lines_by_item[item].append(f"<b>{self._format_name(learner)}</b>: {html}")
        return join_paragraphs(
            f"{format_bold('Written explanations')} (not graded)",
            *map(join_lines, lines_by_item.values()),
            self._format_overflow(len(explained) - len(shown), "more explanation"),
        )

    def _format_lesson(self, report: LessonReport, now: float) -> str:
        on_time = report.list_statuses(LessonState.FINISHED)
        late = report.list_statuses(LessonState.FINISHED_LATE)
        in_progress = report.list_statuses(LessonState.IN_PROGRESS)
        heading = format_bold(truncate_text(report.lesson.title, _MAX_LESSON_TITLE_LENGTH))
        summary = f"{len(on_time) + len(late):,} of {len(report.statuses):,} finished"
        if deadline := format_deadline(report.assignment):
            is_past = now >= report.assignment.late_at
            heading += f", was due {deadline}" if is_past else f", due {deadline}"
            if on_time or late:
                summary += f", {len(on_time):,} on time"
        exercise_count = len(report.exercises)
        names_by_label = {
            "✅ Finished": self._format_names(on_time),
            "🕓 Finished late": self._format_names(late),
            "✏️ Under way": [
                f"{self._format_name(status.learner)} ({status.solved_count}/{exercise_count})"
                for status in sorted(in_progress, key=lambda status: status.solved_count)
            ],
            "💤 Not started": self._format_names(report.list_statuses(LessonState.NOT_STARTED)),
            "⏳ Extended": [
                self._format_name(learner)
                for learner in report.learners
                if learner.apply_extension(report.assignment) is not report.assignment
            ],
            "👀 Solved only after the solution": [
                f"{self._format_name(status.learner)} ({format_count(count, 'exercise')})"
                for status in report.statuses
                if (count := status.solved_after_solution_count)
            ],
        }
        lines = [
            f"{label}: {self._join_names(names)}"
            for label, names in names_by_label.items()
            if names
        ]
        lines += self._format_stuck_learners(report), self._format_lesson_changes(report)
        return join_lines([heading, f"{summary}.", *lines])

    def _format_lesson_changes(self, report: LessonReport) -> str:
        lines = []
        if titles := [escape_html(_truncate_title(item)) for item in report.added_exercises]:
            lines.append(f"Not counted, as added after it was set: {self._join_names(titles)}.")
        if titles := [escape_html(_truncate_title(item)) for item in report.replaced_exercises]:
            names = self._join_names(titles)
            lines.append(f"Now a different problem, so its earlier answers are left out: {names}.")
        if count := report.removed_exercise_count:
            lines.append(f"No longer required, as removed: {format_count(count, 'exercise')}.")
        return join_lines(lines)

    def _format_stuck_learners(self, report: LessonReport) -> str:
        """Format a line for each of the exercises with the most stuck learners."""
        stuck = {item: report.list_stuck_learners(item) for item in report.lesson.exercises}
        items = sorted((item for item in stuck if stuck[item]), key=lambda item: -len(stuck[item]))
        lines = []
        for item in items[: self._limits.max_entry_count]:
            names = [
                f"{self._format_name(learner)} ({_format_stuck_reason(learner, item)})"
                for learner in stuck[item]
            ]
            title = format_bold(_truncate_title(item))
            lines.append(f"🧱 Stuck on {title}: {self._join_names(names)}")
        return join_lines([*lines, self._format_overflow(len(items) - len(lines), "more exercise")])

    def _format_name(self, learner: Learner) -> str:
        name = truncate_text(learner.name, self._limits.max_name_length)
        return escape_html(name) + learner.name_suffix

    def _format_names(self, statuses: Sequence[LessonStatus]) -> list[str]:
        return [self._format_name(status.learner) for status in statuses]

    def _join_names(self, names: Sequence[str]) -> str:
        shown = list(names[: self._limits.max_name_count])
        if omitted_count := len(names) - len(shown):
            shown.append(f"{omitted_count:,} more {self._overflow_hint}")
        return format_list(shown)

    def _format_overflow(self, omitted_count: int, noun: str) -> str:
        if not omitted_count:
            return ""
        return format_italic(f"And {format_count(omitted_count, noun)} {self._overflow_hint}.")


def get_misconception_title(misconception_id: str, item: Item) -> str:
    """Return the misconception's title, or its id if it is no longer defined."""
    misconception = item.find_misconception(misconception_id)
    return misconception.title if misconception else misconception_id


def _format_misconception(count: MisconceptionCount) -> str:
    item, *other_items = count.items
    summary = (
        f"{format_bold(get_misconception_title(count.misconception_id, item))}: "
        f"{format_count(count.learner_count, 'learner')}, "
        f"{format_count(count.answer_count, 'answer')}, in “{escape_html(_truncate_title(item))}”"
    )
    if other_items:
        summary += f" and {format_count(len(other_items), 'other exercise')}"
    misconception = item.find_misconception(count.misconception_id)
    if misconception is None:
        return summary
    method, question = misconception.method, misconception.follow_up_question
    advice = [f"Say: {format_italic(question)}"] if question else []
    return join_lines([summary, f"They {escape_html(method)}.", *advice])


def _format_stuck_reason(learner: Learner, item: Item) -> str:
    if learner.get_exercise_state(item) is ExerciseState.SKIPPED:
        return "skipped"
    return f"{learner.get_statistics(item).unresolved_incorrect_count:,} misses"


def _truncate_title(item: Item) -> str:
    return truncate_text(item.title, _MAX_EXERCISE_TITLE_LENGTH)
