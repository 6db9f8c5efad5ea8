import pytest

from dialogs.questions.numeric import format_expected_answer
from dialogs.views.questions import get_renderer
from tests.dialogs.grading.working.corpus import (
    get_outcome,
    grade_text,
    load_workings,
    open_exercise,
)
from tests.dialogs.grading.working.long_messages import generate_long_messages

WORKINGS = load_workings()
MIN_FOUND_LINE_SHARE = 0.95


@pytest.fixture(scope="module")
def results(course):
    return [(each, grade_text(each.open_exercise(course), each.text)) for each in WORKINGS]


def test_outcomes(results):
    assert [each.text for each, result in results if get_outcome(result) != each.outcome] == []


def test_first_wrong_lines(results):
    matches = [result.error_line == each.error_line for each, result in results if each.error_line]
    assert sum(matches) >= MIN_FOUND_LINE_SHARE * len(matches)
    assert not any(result.error_line for each, result in results if not each.error_line)


def test_misconceptions(results):
    labelled = [
        (each, r) for each, r in results if each.misconception and get_outcome(r) == each.outcome
    ]
    assert [each.text for each, r in labelled if each.misconception not in r.misconceptions] == []


def test_feedback_never_adds_expected_answer(course, results):
    for working, result in results:
        view = working.open_exercise(course)
        text = get_renderer(view).render_feedback(view, result).text
        open_view = view.with_attempt(result.attempt)
        answer = format_expected_answer(open_view, open_view.numeric_part)
        assert result.is_accepted or answer not in text or answer in working.text


def test_long_messages_are_graded_or_declined(course):
    view = open_exercise(course, "second-test")
    for text in list(generate_long_messages())[::7]:
        result = grade_text(view, text)
        assert not result.is_accepted
        assert get_renderer(view).render_feedback(view, result).text
