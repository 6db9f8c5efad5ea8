import pytest

from dialogs.actions.learning import OpenDataLab, SendDataset
from dialogs.grading.result import GradeCode
from dialogs.html import strip_html
from dialogs.responses import DatasetExport, EditMessage, SendExport
from dialogs.state.records import ActivityKind
from dialogs.views.notices import Notice
from dialogs.views.questions.numeric import SYNTHETIC_NOTICE
from tests.support.dialog_harness import MAX_ID_LENGTH


def test_exploring_leaves_attempt_unchanged(learner):
    assert strip_html(SYNTHETIC_NOTICE) in learner.send("/exercise screening").text
    attempt = learner.attempt
    assert learner.press(OpenDataLab()).contains_numbers(805, "3,000")

    turn = learner.press(OpenDataLab("screening", "013", "0"))  # filter by a positive test
    assert turn.contains_numbers(153, "3,000")
    assert isinstance(turn.responses[-1], EditMessage)
    assert "positive" in learner.press(OpenDataLab("screening", "013", "rows")).text
    assert OpenDataLab("screening", "010", "0") in learner.send("age 60+").actions
    learner.press(OpenDataLab("screening", "010", "0"))
    assert "under 40" in learner.press(OpenDataLab("screening", "010", "1")).text
    export = learner.press(SendDataset).responses[-1]

    assert export == SendExport(learner.chat_key, DatasetExport("screening"))
    assert (learner.attempt, learner.list_records(ActivityKind.ANSWER)) == (attempt, [])
    assert learner.send("120/805").codes == [GradeCode.CORRECT]


def test_lab_starts_with_filter_of_open_variant(learner):
    learner.send_all("/exercise screening", "/again")
    counts = learner.attempt.inputs.split()[0].removeprefix("counts=").split(",")
    assert learner.send("/lab").contains_numbers(f"{sum(map(int, counts)):,}", "3,000")


@pytest.mark.parametrize("filters", ["0", "zzz", "ccc", "0000000"])
def test_invalid_filter_selects_all_rows(learner, filters):
    turn = learner.send_callback_data(f"!lab:screening,{filters},99")
    assert turn.contains_numbers("3,000", "3,000")


@pytest.mark.parametrize("item_id", ["anxiety", "removed"])
def test_download_without_dataset(learner, item_id):
    assert learner.send_callback_data(f"!csv:{item_id}").codes == [Notice.DATASET_MISSING]


def test_lab_of_exercise_with_longest_id(harness, learner, extended_course):
    harness.course, item_id = extended_course, "e" * MAX_ID_LENGTH
    assert SendDataset(item_id) in learner.send_all(f"/exercise {item_id}", "/lab").actions
