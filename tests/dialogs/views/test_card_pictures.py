from contextlib import closing

import pytest

from content.chart_specs import AreaChartSpec, BarChartSpec, FrequencyTreeSpec, LikelihoodChartSpec
from content.lesson_files.loader import load_course
from tests.support.dialog_harness import DialogHarness
from tests.support.lessons import LessonDirectory

FIRST_CARD = '[[card]]\nid = "float-test"'
PROBLEM = "model = 'discrete'\ngiven = { priors = [0.6, 0.4], likelihoods = [0.5, 0.2] }"
ASK = "ask = [{ value = 'total', prompt = 'How much in all?' }]"


def get_card_charts(tmp_path, keys):
    """Return the charts that are sent when a lesson starts with a card that has `keys`."""
    directory = LessonDirectory(tmp_path / "lessons")
    card = f"[[card]]\nid = 'added'\ntext = 'Look.'\ncheck_story = false\n{PROBLEM}\n{keys}"
    directory.edit(FIRST_CARD, f"{card}\n{FIRST_CARD}")
    harness = DialogHarness(load_course(directory.path))
    with closing(harness.store):
        turn = harness.create_user().send("/lesson seeds")
    return [message.chart for message in turn.sent_messages if message.chart]


@pytest.mark.parametrize(
    ("keys", "expected_types"),
    [
        ("picture = true", [FrequencyTreeSpec]),
        ("picture = 'true'", [FrequencyTreeSpec]),
        ("picture = 'false'", []),
        ("picture = 'tree'", [FrequencyTreeSpec]),
        ("picture = 'Area'", [AreaChartSpec]),
        ("picture = 'bars'", [BarChartSpec]),
        (f"picture = 'bars'\n{ASK}", [LikelihoodChartSpec]),
    ],
)
def test_card_sends_selected_picture(tmp_path, keys, expected_types):
    assert list(map(type, get_card_charts(tmp_path, keys))) == expected_types


def test_area_of_card_with_question_omits_results(tmp_path):
    (chart,) = get_card_charts(tmp_path, f"picture = 'area'\n{ASK}")
    assert chart.result_index is None
