"""A short run of future trials is worked one trial at a time."""

import pytest
from scipy import stats

from content.models import build_model_from_user_input
from content.models.queries.inputs import parse_request


def list_step_values(line):
    model = build_model_from_user_input("beta", parse_request(line))
    steps = model.step_graph.get_steps_for(model.get_result_names()[0])
    return [float(model.get_value(step.name)) for step in steps]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("a=3 b=2 next=2 ask=P(next=2)", [3 / 5, 4 / 6, 0.4]),
        ("a=3 b=2 next=2 ask=P(next>1)", [3 / 5, 4 / 6, 0.4]),
        ("a=3 b=2 next=3 ask=P(next=0)", [2 / 5, 3 / 6, 4 / 7, 4 / 35]),
        ("a=1 b=1 k=2 n=3 next=2 ask=P(next=2)", [3 / 5, 4 / 6, 0.4]),
    ],
)
def test_run_multiplies_trial_chances(line, expected):
    assert list_step_values(line)[-len(expected) :] == pytest.approx(expected)


@pytest.mark.parametrize(("trial_count", "count"), [(2, 1), (5, 5)])
def test_mixed_or_long_sequence_is_one_call(trial_count, count):
    values = list_step_values(f"a=3 b=2 next={trial_count} ask=P(next={count})")
    assert values == pytest.approx([stats.betabinom.pmf(count, trial_count, 3, 2)])
