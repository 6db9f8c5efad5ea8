"""What a group may see of a set's results, and which question it should discuss."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from dialogs.attempts import AttemptView
from dialogs.questions.round_secrecy import MIN_SECRET_ANSWERS, select_group_results
from dialogs.questions.rounds import SubmissionResult, has_lesson_solution
from dialogs.state import Round


class QuestionResults(NamedTuple):
    """One question of a set. `shown` is empty if its answers are too few to stay secret."""

    round: Round
    view: AttemptView
    shown: Sequence[SubmissionResult]
    answer_count: int

    @property
    def correct_count(self) -> int:
        return sum(result.is_correct for result in self.shown)

    @property
    def wrong_count(self) -> int:
        """The members with an error that is more than rounding."""
        return sum(bool(each.missed_indexes) and not each.is_near_miss for each in self.shown)


def summarize_question(
    view: AttemptView, round_: Round, results: Sequence[SubmissionResult]
) -> QuestionResults:
    shown = select_group_results(view, round_, results).counted
    return QuestionResults(round_, view, shown, len(results))


def select_discussion_question(questions: Sequence[QuestionResults]) -> QuestionResults | None:
    """Return the question with most pairs of one right and one wrong member, then most errors."""
    return max(
        (question for question in questions if question.wrong_count),
        key=lambda each: (each.correct_count * each.wrong_count, each.wrong_count),
        default=None,
    )


def find_most_missed_part(question: QuestionResults) -> int:
    misses = Counter(index for result in question.shown for index in result.missed_indexes)
    return min(misses, key=lambda index: (-misses[index], index))


def count_part_answers(question: QuestionResults, part_index: int) -> Counter[str]:
    """Count the answers to one part, unless that would expose a member or a lesson's answer."""
    answers = [
        result.grades[part_index].normalized_answer
        for result in question.shown
        if part_index < len(result.grades)
    ]
    is_hidden = len(answers) < MIN_SECRET_ANSWERS or has_lesson_solution(question.view)
    return Counter(() if is_hidden else answers)
