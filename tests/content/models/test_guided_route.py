"""Random walks through each model's guided route, with the prompts' own examples."""

from random import Random

import pytest

from content.models import MODELS
from content.models.guided.route import RejectedReplyError, follow_route
from content.models.own_problems import build_own_model, format_problem, parse_problem

WALK_COUNT = 25


def walk_route(model_name, rng):
    """Return the complete request, after checking that each input rejects a word at once."""
    replies = {}
    while prompt := (position := follow_route(model_name, replies, {})).prompt:
        if prompt.label:
            with pytest.raises(RejectedReplyError) as error:
                follow_route(model_name, replies | {prompt.name: "zebra"}, {})
            assert error.value.name == prompt.name
        if prompt.options and (not prompt.example or rng.random() < 0.4):
            replies[prompt.choice_name] = rng.choice(prompt.options)
        else:
            replies[prompt.name] = "x>0.3" if prompt.is_range else prompt.example
    return position.inputs


@pytest.mark.parametrize("model_name", MODELS)
def test_route_ends_in_line_that_solves(model_name):
    rng, lines, rejected_count = Random(0), set(), 0
    for _ in range(WALK_COUNT):
        try:
            inputs = walk_route(model_name, rng)
        except RejectedReplyError:  # examples of different inputs may contradict each other
            rejected_count += 1
            continue
        line = format_problem(model_name, inputs)
        assert parse_problem(line) == (model_name, inputs)
        assert build_own_model(line).get_result_names()
        lines.add(line)
    assert len(lines) > 4
    assert rejected_count <= WALK_COUNT / 4


@pytest.mark.parametrize(
    ("model_name", "inputs", "present", "absent"),
    [
        ("t", {"data": "1,2,4,8"}, "A prediction", "A Bayes factor"),
        ("beta", {"a": "2", "b": "3"}, "An interval", "Two groups"),
        ("odds", {"prior": "1:9", "ratios": "4"}, "A decision", "An interval"),
        ("grid", {"values": "0..1", "likelihood": "x"}, "A Bayes factor", "A prediction"),
    ],
)
def test_only_fitting_questions_are_offered(model_name, inputs, present, absent):
    options = follow_route(model_name, {}, inputs).prompt.options
    assert present in options
    assert absent not in options
