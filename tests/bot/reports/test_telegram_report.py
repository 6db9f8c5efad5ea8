from xml.etree import ElementTree

import pytest

from bot.charts.rate_chart_spec import RateChartRow
from bot.export_messages import DocumentPart, ImagePart, TextPart
from bot.reports.csv_report import build_csv
from bot.reports.model import compute_first_attempt_rates
from bot.reports.telegram_report import build_rate_chart_spec
from dialogs.html import count_utf16_units
from dialogs.turn import DeleteClassroom, DeleteMembership, DeleteUser


def test_report_messages(harness):
    harness.create_class("belief", name="Stats 101", A=11)
    harness.record_incorrect(11, "fans", "odds", is_first_outcome=True)
    messages = harness.build_messages()
    assert list(map(type, messages)) == [TextPart, ImagePart, TextPart, DocumentPart]
    assert messages[-1].name == "report-stats-101-2027-03-01.csv"
    assert messages[-1].content == build_csv([harness.load_report()])
    assert messages[-1].content.startswith(b"\xef\xbb\xbf")


def test_rate_chart_spec_in_lesson_order(harness, course):
    harness.create_class("belief", A=11, B=12)
    harness.record_incorrect(11, "fans", is_first_outcome=True)
    harness.record_solved(12, "fans", "anxiety", is_first_outcome=True)
    assert build_rate_chart_spec(compute_first_attempt_rates(harness.load_report())).rows == (
        RateChartRow(course.exercises["anxiety"].title, 1, 1),
        RateChartRow(course.exercises["fans"].title, 1, 2),
    )


@pytest.mark.parametrize("change", [DeleteMembership("code", 12), DeleteUser(12)])
def test_former_member_absent_from_report(harness, change):
    harness.create_class("belief", "updating", A=11)
    harness.record_solved(11, "fans", is_first_outcome=True)
    expected = harness.build_messages()
    harness.add_members({12: "B"})
    harness.record_incorrect(12, "fans", "odds", is_first_outcome=True)
    harness.record(12, "written", "manager", text="some words")
    assert harness.build_messages() != expected
    harness.save(change)
    assert harness.build_messages() == expected


def test_large_class_within_telegram_limits_and_complete_in_csv(harness, course):
    user_ids, explanation = range(11, 211), "<😀&>" * 375
    harness.create_class(*course.lessons, due_date="2027-03-01", name="<&>" + "😀" * 37)
    harness.add_members(dict.fromkeys(user_ids, "<&" + "😀" * 126))
    records = []
    for user_id in user_ids[20:]:
        harness.now += 1000
        records.append(harness.build_record(user_id, "written", "manager", text=explanation))
        for item_id in course.exercises:
            incorrect = harness.build_record(
                user_id, "answer", item_id, verdict="wrong", is_first_outcome=True
            )
            records += [incorrect, incorrect]
            if user_id % 2:
                records.append(
                    harness.build_record(user_id, "solved", item_id, part="x", solution_viewed=True)
                )
    harness.save(*records)

    messages = harness.build_messages()
    for message in messages:
        html, limit = (
            (message.html, 4096) if isinstance(message, TextPart) else (message.caption, 1024)
        )
        assert 0 < count_utf16_units(html) <= limit
        assert {tag.tag for tag in ElementTree.fromstring(f"<p>{html}</p>")} <= {"b", "i"}
    # The progress section is split, into about one message for each lesson.
    assert 1 < list(map(type, messages)).index(ImagePart) <= len(course.lessons) + 2
    rows = harness.read_csv_rows()
    assert len(rows) == len(user_ids) * len(course.exercises)
    assert sum(explanation in row.values() for row in rows.values()) == 180


def test_no_members_or_lessons_or_class_gives_one_text_message(harness):
    harness.create_class()
    [no_members] = harness.build_messages()
    harness.add_members({11: "A"})
    [no_lessons] = harness.build_messages()
    harness.save(DeleteClassroom("code"))
    [no_class] = harness.build_messages()
    assert "/class" in no_members.html
    assert "/assign" in no_lessons.html
    assert "closed" in no_class.html
