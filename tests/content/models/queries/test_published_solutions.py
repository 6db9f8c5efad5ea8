"""Figures that open courses publish. Each case names its GitHub repository and file."""

import json
from pathlib import Path

import pytest

from content.models import build_model_from_user_input

DATA_PATH = Path(__file__).parents[3] / "data" / "published-solutions.jsonl"
CASES = [json.loads(line) for line in DATA_PATH.read_text("utf-8").splitlines()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["line"])
def test_answer_matches_published_figure(case):
    model_name, _, inputs = case["line"].partition(" ")
    (answer,) = build_model_from_user_input(model_name, inputs).to_json()["answers"]
    # For an interval, the published figure is one of its ends.
    values = answer if isinstance(answer, list) else [answer]
    assert pytest.approx(case["expected"], abs=case["tolerance"]) in values
