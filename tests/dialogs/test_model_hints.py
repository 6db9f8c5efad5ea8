"""The hints that are derived from a model's steps."""

import re
from itertools import pairwise

import pytest

from content.models import MODELS
from content.models.steps import group_by_stage
from dialogs.views.solutions import render_model_hint
from tests.content.models.random_problems import iter_typical_problems


def split_sentences(hint):
    return set(re.split(r"(?<=[.?!]) |\n+", hint))


@pytest.mark.parametrize("model_name", MODELS)
def test_consecutive_hints_share_no_sentence(model_name):
    for inputs, model in iter_typical_problems(model_name, 12):
        for name in model.steps:
            stages = group_by_stage(model.step_graph.get_steps_for(name))
            hints = [
                render_model_hint(model, stages, model.displayed_values, index)
                for index in range(len(stages) + 1)
            ]
            assert all(hints), (inputs, name)
            for previous, hint in pairwise(hints):
                assert split_sentences(previous).isdisjoint(split_sentences(hint)), (inputs, name)
