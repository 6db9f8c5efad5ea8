"""The change by skill between a class's two exams, paired by learner."""

import math
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

lazy from scipy.special import stdtrit

from bot.storage.report_queries import ReportReader
from dialogs.events import ChatKey
from dialogs.progress.exams import ExamResult, SkillScore, list_exam_results
from dialogs.state import Assignment, Classroom, Membership
from dialogs.state.classes import ExamPhase

MIN_PAIRS_FOR_INTERVAL = 5
_UPPER_QUANTILE = 0.975


class Interval(NamedTuple):
    """A 95% confidence interval for a mean change."""

    lower: float
    upper: float


class PairedChange(NamedTuple):
    """The mean shares of the points, over the learners who have a score in both exams."""

    pair_count: int
    before: float
    after: float
    interval: Interval | None  # None with fewer than MIN_PAIRS_FOR_INTERVAL pairs


class ExamResults(NamedTuple):
    """One assigned exam, and the result of each member who has finished it."""

    assignment: Assignment
    results_by_user_id: Mapping[int, ExamResult]


type ClassExams = Mapping[ExamPhase, ExamResults]
type ScorePair = tuple[Mapping[str, SkillScore], Mapping[str, SkillScore]]


def load_class_exams(
    reader: ReportReader, classroom: Classroom, members: Sequence[Membership]
) -> ClassExams:
    """Load the results of the exams that `classroom` has set. Members' own exams are left out."""
    results: dict[str, dict[int, ExamResult]] = {exam.lesson_id: {} for exam in classroom.exams}
    for member in members if classroom.exams else ():
        state = reader.get_chat_state(ChatKey(member.user_id))
        if not (state and state.assigned_exams):
            continue
        finished = {x.number: x for x in list_exam_results(reader.iter_records(member.user_id))}
        for exam in classroom.exams:
            number = state.assigned_exams.get(classroom.compute_assignment_key(exam))
            if number in finished:
                results[exam.lesson_id][member.user_id] = finished[number]
    return {
        phase: ExamResults(assignment, results[phase])
        for phase in ExamPhase
        if (assignment := classroom.get_assignment(phase))
    }


def list_score_pairs(exams: ClassExams) -> list[ScorePair]:
    """Return the scores of each learner who finished the first exam and then the second."""
    if len(exams) < len(ExamPhase):
        return []
    second_results = exams[ExamPhase.AFTER].results_by_user_id
    return [
        (first.scores, second.scores)
        for user_id, first in exams[ExamPhase.BEFORE].results_by_user_id.items()
        if (second := second_results.get(user_id)) and second.number > first.number
    ]


def compute_change(pairs: Sequence[ScorePair], skills: Sequence[str]) -> PairedChange | None:
    """Compare each learner's mean share over those of `skills` that both their exams asked."""
    shares = [
        (fmean(first[each].share for each in shared), fmean(second[each].share for each in shared))
        for first, second in pairs
        if (shared := [skill for skill in skills if skill in first and skill in second])
    ]
    if not shares:
        return None
    return PairedChange(
        len(shares),
        fmean(before for before, _ in shares),
        fmean(after for _, after in shares),
        compute_interval([after - before for before, after in shares]),
    )


def compute_interval(differences: Sequence[float]) -> Interval | None:
    """Return a paired t interval for the mean of `differences`, which are from -1 to 1.

    A skill has few questions, so a small class often has equal differences, and the plain interval
    has no width. So this one adds half a pair at each of -1 and 1, and one pair at 0.
    """
    if (pair_count := len(differences)) < MIN_PAIRS_FOR_INTERVAL:
        return None
    weight = pair_count + 2
    mean = math.fsum(differences) / weight
    variance = (math.fsum(each**2 for each in differences) + 1) / weight - mean**2
    margin = float(stdtrit(pair_count - 1, _UPPER_QUANTILE)) * math.sqrt(variance / weight)
    return Interval(max(mean - margin, -1), min(mean + margin, 1))
