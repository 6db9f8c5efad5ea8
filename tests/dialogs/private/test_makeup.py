"""Guessing and elimination rarely pass a question in words, and knowing always does."""

from contextlib import closing
from itertools import combinations, permutations
from random import Random

import pytest

from content.item import QuestionKind
from content.lesson_files.loader import load_course
from dialogs.actions.learning import ShowSolution
from dialogs.grading.result import GradeCode
from dialogs.messages import OPTION_LETTERS
from dialogs.questions import get_question_type
from dialogs.questions.guessing import estimate_guess_chance, get_miss_limit
from dialogs.state import AttemptMode
from dialogs.views.makeup import MakeupNotice
from tests.support.dialog_harness import DialogHarness
from tests.support.lessons import LessonDirectory

EXERCISE_IDS = ["ingredients", "interval-claims", "manager", "workflow", "prior-weight"]
EXPLANATION = "A small sample can be unlucky."
LEARNER_COUNT = 40
MAX_TURN_COUNT = 50
LONE_SORT = """
id = "lone"
title = "One exercise"

[[exercise]]
id = "lone-sort"
story = "Sort the seeds."
categories = ["floats", "sinks"]
items = [{ text = "A dud", category = "floats" }, { text = "A good one", category = "sinks" }]
"""


def list_answers(view):
    """Return every possible answer to the open part of a question in words."""
    question, spec = get_question_type(view), view.item.spec
    match view.item.question_type:
        case QuestionKind.FREE_TEXT if question.is_awaiting_text(view):
            return [EXPLANATION]
        case QuestionKind.ORDERING:
            return list(map(" ".join, permutations(OPTION_LETTERS[: len(spec.steps)])))
        case QuestionKind.MULTIPLE_SELECT:
            numbers = [str(index + 1) for index in range(len(spec.statements))]
            sizes = range(1, len(numbers) + 1)
            return [" ".join(each) for size in sizes for each in combinations(numbers, size)]
    return question.list_labels(view)


class Guesser:
    """Answers at random. If `has_memory`, it uses all the feedback that it has had."""

    def __init__(self, user, seed, *, has_memory):
        self._user, self._rng, self._has_memory = user, Random(seed), has_memory
        self._candidates = {}

    def send_guess(self):
        view = self._user.view
        question, key = get_question_type(view), self._get_part_key(view)
        answers = self._candidates.get(key) or list_answers(view)
        answer = self._rng.choice(answers)
        result = question.grade(view, answer)
        self._user.send(answer)
        if self._has_memory:
            self._candidates[key] = self._filter_candidates(view, answers, answer, result)

    def _get_part_key(self, view):
        question = get_question_type(view)
        match view.item.question_type:
            case QuestionKind.CATEGORIZATION:
                return question.get_statement(view)
            case QuestionKind.FREE_TEXT if view.attempt.part_index:
                return question.get_choice(view)
        return view.item.id, view.attempt.seed

    def _filter_candidates(self, view, answers, answer, result):
        if result.is_accepted:
            return [answer]
        if view.item.question_type is QuestionKind.ORDERING:
            step, dependency = (OPTION_LETTERS[index] for index in result.option_indexes)
            return [each for each in answers if each.index(dependency) < each.index(step)]
        if view.item.question_type is QuestionKind.MULTIPLE_SELECT:
            is_near = len(result.option_indexes) == 1
            distances = {each: len({*each.split()} ^ {*answer.split()}) for each in answers}
            return [each for each, size in distances.items() if size and (size == 1) == is_near]
        return [each for each in answers if each != answer]


def send_wrong_answer(user):
    view = user.view
    grade = get_question_type(view).grade
    answer = next(each for each in list_answers(view) if grade(view, each).is_miss)
    assert GradeCode.INCORRECT in user.send(answer).codes


def open_with_misses(user, item_id, miss_count):
    user.send(f"/exercise {item_id}")
    if user.view.item.question_type is QuestionKind.FREE_TEXT:
        user.send(EXPLANATION)
    for _ in range(miss_count):
        send_wrong_answer(user)


def answer_every_part(user):
    """Answer the open attempt correctly until it ends, and return the last turn."""
    while True:
        view = user.view
        result = get_question_type(view).grade(view, user.correct_answer)
        turn = user.send(user.correct_answer)
        if get_question_type(view).is_complete(view.with_attempt(result.attempt)):
            return turn


@pytest.mark.parametrize("has_memory", [False, True], ids=["blind", "eliminator"])
@pytest.mark.parametrize("item_id", EXERCISE_IDS)
def test_guesser_rarely_passes(harness, item_id, has_memory):
    pass_count = 0
    for user_id in range(1, LEARNER_COUNT + 1):
        user = harness.create_user(user_id)
        guesser = Guesser(user, user_id, has_memory=has_memory)
        user.send(f"/exercise {item_id}")
        for _ in range(MAX_TURN_COUNT):
            if user.view.is_numeric:  # there is nothing to guess among, so start again
                user.send(f"/exercise {item_id}")
            guesser.send_guess()
            if item_id in user.progress.solved:
                pass_count += 1
                break
    assert pass_count <= 0.15 * LEARNER_COUNT


def test_knower_passes_every_limited_exercise_within_its_limit(harness):
    items = [item for item in harness.course.exercises.values() if get_miss_limit(item) is not None]
    assert {item.id for item in items} >= {*EXERCISE_IDS}
    for user_id, item in enumerate(items, 1):
        for offset, miss_count in [(0, 0), (len(items), get_miss_limit(item))]:
            user = harness.create_user(user_id + offset)
            open_with_misses(user, item.id, miss_count)
            answer_every_part(user)
            assert user.progress.solved == {item.id}


def test_learner_over_limit_passes_by_makeup_problem(harness):
    items = [item for item in harness.course.exercises.values() if get_miss_limit(item) is not None]
    for user_id, item in enumerate(items, 1):
        user = harness.create_user(user_id)
        open_with_misses(user, item.id, get_miss_limit(item) + 1)
        answer_every_part(user)
        assert (user.attempt.mode, user.progress.solved) == (AttemptMode.MAKEUP, set()), item.id
        answer_every_part(user)
        assert (user.progress.solved, user.progress.solved_after_solution) == ({item.id}, set())
        assert not user.chat_state.miss_counts
        user.send("/next")
        assert (user.attempt.mode, user.view.item.lesson) == (AttemptMode.LESSON, item.lesson)


def test_new_attempt_keeps_miss_count(learner):
    open_with_misses(learner, "interval-claims", 1)
    learner.send("/exercise interval-claims")
    answer_every_part(learner)
    assert learner.progress.solved == set()


def test_makeup_problem_does_not_count_after_its_solution(learner):
    open_with_misses(learner, "interval-claims", 1)
    answer_every_part(learner)
    learner.send_all("/solution", "yes")
    answer_every_part(learner)
    assert learner.progress.solved == set()
    learner.send("/again")
    answer_every_part(learner)
    assert learner.progress.solved == {"interval-claims"}


def test_skipping_makeup_problem_skips_exercise(learner):
    open_with_misses(learner, "interval-claims", 1)
    answer_every_part(learner)
    learner.send("/skip")
    assert learner.progress.skipped == {"interval-claims"}
    assert learner.attempt.mode == AttemptMode.LESSON


def test_practice_over_limit_is_not_solved(learner):
    open_with_misses(learner, "name-spam", 3)
    assert MakeupNotice.NOT_SOLVED in answer_every_part(learner).codes
    assert learner.attempt.is_closed


def test_exercise_with_no_makeup_problem_is_completed_after_solution(tmp_path):
    LessonDirectory(tmp_path)
    (tmp_path / "lone.toml").write_text(LONE_SORT, "utf-8")
    harness = DialogHarness(load_course(tmp_path))
    with closing(harness.store):
        user = harness.create_user()
        open_with_misses(user, "lone-sort", 1)
        assert MakeupNotice.NO_FRESH_PROBLEM in answer_every_part(user).codes
        user.press(ShowSolution())
        user.send_all("yes", "/next")
        answer_every_part(user)
        assert user.progress.solved_after_solution == {"lone-sort"}


@pytest.mark.parametrize(
    ("item_id", "miss_count", "expected_chance", "expected_limit"),
    [
        ("ingredients", 2, (1 + 6 + 21) / 3**6, 2),
        ("interval-claims", 1, (1 + 5) / 2**5, 0),
        ("manager", 1, (1 + 3 * 2 / 9) / 3**3, 1),
        ("workflow", 0, 2 / 720, 2),
        ("prior-weight", 0, 1 / 63, 2),
    ],
)
def test_guess_chance_and_miss_limit(course, item_id, miss_count, expected_chance, expected_limit):
    item = course.items[item_id]
    assert estimate_guess_chance(item, miss_count) == pytest.approx(expected_chance)
    assert get_miss_limit(item) == expected_limit
