"""A class's assigned exams as text, in Telegram's HTML, and as a CSV."""

import math
from collections.abc import Iterator, Sequence
from statistics import fmean

from bot.reports.exam_change import (
    MIN_PAIRS_FOR_INTERVAL,
    ExamResults,
    PairedChange,
    compute_change,
    list_score_pairs,
)
from bot.reports.model import Report
from content.skills import SKILLS
from dialogs.html import (
    escape_html,
    format_bold,
    format_count,
    format_italic,
    join_lines,
    join_paragraphs,
    join_sentences,
)
from dialogs.state.classes import ExamPhase
from dialogs.views.assignments import EXAM_TITLES

_SMALL_CLASS_PAIR_COUNT = 20


def format_exams(report: Report) -> str:
    """Format who took each exam, and the change or else the scores. "" if no exam is set."""
    if not (exams := report.exams):
        return ""
    counts = join_lines(
        f"{EXAM_TITLES[phase]}: {len(exam.results_by_user_id)} of {len(report.learners)} took it."
        for phase, exam in exams.items()
    )
    heading = join_lines([format_bold("Exams"), counts])
    pairs, skills = list_score_pairs(exams), next(iter(exams.values())).assignment.exam_skills
    if not (overall := compute_change(pairs, skills)):
        return join_paragraphs(heading, *(_format_scores(*entry) for entry in exams.items()))
    changes = {"All skills": overall} | {
        _get_skill_title(skill): change
        for skill in skills
        if (change := compute_change(pairs, [skill]))
    }
    return join_paragraphs(
        heading,
        f"The change, in percentage points, for the {format_count(overall.pair_count, 'learner')} "
        "who took both:",
        *(_format_change(title, each, overall.pair_count) for title, each in changes.items()),
        _format_dropouts(report, overall.pair_count),
        format_italic(_describe_uncertainty(overall.pair_count)),
    )


def iter_exam_rows(report: Report) -> Iterator[Sequence[object]]:
    """Yield a header, and then a row for each learner and skill that an exam asked."""
    yield "learner_id", "name", "exam", "skill", "points", "questions"
    for learner in report.learners:
        for phase, exam in report.exams.items():
            result = exam.results_by_user_id.get(learner.user_id)
            for skill, score in sorted(result.scores.items()) if result else ():
                yield learner.learner_id, learner.label, phase.name.lower(), skill, *score


def _format_scores(phase: ExamPhase, exam: ExamResults) -> str:
    lines = []
    for skill in exam.assignment.exam_skills:
        results = exam.results_by_user_id.values()
        if shares := [each.scores[skill].share for each in results if skill in each.scores]:
            lines.append(f"{escape_html(_get_skill_title(skill))}: {fmean(shares):.0%}")
    return join_lines([format_bold(f"{EXAM_TITLES[phase]}, mean score"), *lines]) if lines else ""


def _format_change(title: str, change: PairedChange, total_pair_count: int) -> str:
    # The difference of the rounded scores, so that the line is true as shown.
    before, after = round(100 * change.before), round(100 * change.after)
    text = f"{before}% → {after}%: {_format_points(after - before)}"
    if interval := change.interval:
        lower, upper = math.floor(100 * interval.lower), math.ceil(100 * interval.upper)
        verdict = "a rise" if lower > 0 else "a fall" if upper < 0 else "unclear"
        text += f" ({_format_points(lower)} to {_format_points(upper)}), {verdict}"
    if change.pair_count < total_pair_count:
        text += f", from {format_count(change.pair_count, 'learner')}"
    return join_lines([format_bold(title), text])


def _format_dropouts(report: Report, pair_count: int) -> str:
    user_ids = {user_id for exam in report.exams.values() for user_id in exam.results_by_user_id}
    if not (count := len(user_ids) - pair_count):
        return ""
    return f"Left out: {format_count(count, 'learner')} with one exam only, who may differ."


def _describe_uncertainty(pair_count: int) -> str:
    if pair_count < MIN_PAIRS_FOR_INTERVAL:
        return (
            f"With fewer than {MIN_PAIRS_FOR_INTERVAL} learners, chance alone could give any of "
            "these changes, so I give no interval."
        )
    return join_sentences(
        "Brackets are 95% intervals. Unclear means that no change is also plausible.",
        "A class this small shows only large changes."
        if pair_count < _SMALL_CLASS_PAIR_COUNT
        else "",
        "With no control group, a change does not show its cause.",
    )


def _format_points(points: int) -> str:
    return f"{points:+}".replace("-", "−") if points else "0"


def _get_skill_title(skill: str) -> str:
    return SKILLS.get(skill, skill)
