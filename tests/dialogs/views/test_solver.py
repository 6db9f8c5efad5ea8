"""The solver's result on extreme inputs of every model."""

import re

import pytest

from bot.replay.api_validation import check_text
from content.models import MODELS
from dialogs.html import strip_html
from dialogs.responses import MAX_TEXT_LENGTH
from dialogs.views.solver.results import render_solver_result
from tests.content.models.random_problems import list_extreme_problems


@pytest.mark.parametrize("model_name", MODELS)
def test_result_is_finite_and_fits_one_message(model_name):
    models = [model for model in list_extreme_problems(model_name) if not model.labels.names]
    assert len(models) > 50
    for model in models:
        html = render_solver_result(model).full_text
        check_text(html, MAX_TEXT_LENGTH)
        assert not re.search(r"(?i)\b(nan|inf)\b", strip_html(html))
