"""Which values each section shows, and in what order."""

import re

from bot.reports.model import compute_first_attempt_rates
from bot.reports.text_report import ReportFormatter, ReportLimits
from content.misconceptions import load_misconceptions
from dialogs.html import strip_html

FORMATTER = ReportFormatter(
    ReportLimits(
        max_name_count=2,
        max_name_length=10,
        max_lesson_count=2,
        max_entry_count=2,
        max_rate_count=2,
        max_explanation_length=30,
    ),
    overflow_hint="OMITTED",
)


def find_numbers(text):
    return [int(digits) for digits in re.findall(r"\d+", text)]


def test_progress_lists_each_learner_by_state(harness, course):
    exercise_ids = [item.id for item in course.lessons["belief"].exercises]
    harness.create_class("old-lesson", "belief", due_date="2027-03-01", A=1, B=2, C=3, D=4, E=5)
    harness.record_solved(1, *exercise_ids)
    harness.record_solved(3, "anxiety", solution_viewed=True)
    harness.record(3, "skipped", "fans")
    for _ in range(3):
        harness.record_incorrect(5, "fans")
    harness.now += 3 * 86_400
    harness.record_solved(2, *exercise_ids)

    text = strip_html(FORMATTER.format_progress(harness.load_report(), harness.now))
    _, missing, _, heading, summary, *lists = text.splitlines()
    assert "old-lesson" in missing
    assert heading.endswith("was due Monday 1 March 2027 at 23:59 UTC−12")
    assert find_numbers(summary) == [2, 5, 1]
    assert [(line[0], line.rpartition(": ")[2]) for line in lists] == [
        ("✅", "A"),
        ("🕓", "B"),
        ("✏", "E (0/4) and C (1/4)"),
        ("💤", "D"),
        ("👀", "C (1 exercise)"),
        ("🧱", "E (3 misses) and C (skipped)"),
    ]


def test_progress_counts_omitted_names_and_lessons(harness, course):
    harness.create_class(*course.lessons, A=1, B=2, C=3, D=4, E=5)
    lines = FORMATTER.format_progress(harness.load_report(), harness.now).splitlines()
    omitted_counts = [find_numbers(line) for line in lines if "OMITTED" in line]
    assert omitted_counts == [[3], [3], [len(course.lessons) - 2]]


def test_rates_lowest_first(harness):
    harness.create_class("belief", A=1, B=2)
    harness.record_solved(1, "anxiety", "ballot", is_first_outcome=True)
    harness.record_incorrect(2, "ballot", is_first_outcome=True)
    harness.record_incorrect(2, "fans", is_first_outcome=True)
    _, *lines = FORMATTER.format_rates(compute_first_attempt_rates(harness.load_report())).split(
        "\n"
    )
    assert list(map(find_numbers, lines)) == [[0, 1, 0], [1, 2, 50]]


def test_misconceptions_include_follow_up_question(harness):
    harness.create_class("belief", A=1)
    harness.record_incorrect(1, "fans", "odds")
    harness.record_incorrect(1, "fans", "removed-id")
    for _ in range(3):
        harness.record_incorrect(1, "fans", "odds", "complement")

    text = strip_html(FORMATTER.format_misconceptions(harness.load_report()))
    _, known, removed, ambiguous = text.split("\n\n")
    odds = load_misconceptions()["odds"]
    for expected in odds.title, odds.method, odds.follow_up_question:
        assert expected in known
    assert removed.startswith("removed-id")
    assert find_numbers(ambiguous) == [3]


def test_explanations_newest_first_and_escaped(harness):
    harness.create_class("updating", A=1, B=2, C=3)
    for user_id, text in (1, "oldest"), (2, "x" * 50), (3, "4 < 40 & <b>so</b>\non"):
        harness.now += 1
        harness.record(user_id, "written", "manager", text=text)

    text = strip_html(FORMATTER.format_explanations(harness.load_report()))
    _, explanations, overflow = text.split("\n\n")
    assert explanations.splitlines()[1:] == ["C: 4 < 40 & <b>so</b> on", f"B: {'x' * 29}…"]
    assert find_numbers(overflow) == [1]
