import pytest

from dialogs.html import count_utf16_units
from dialogs.views.solutions import render_working


@pytest.mark.parametrize("max_length", range(150, 260, 11))
def test_render_working_drops_middle_lines_to_fit(course, max_length):
    item = course.items["supplier"]
    model = item.build_model(item.default_inputs)
    all_lines = render_working(model, ["posterior_good"]).splitlines()
    working = render_working(model, ["posterior_good"], max_length)
    lines = working.splitlines()
    assert count_utf16_units(working) <= max_length
    assert (lines[0], lines[-1]) == (all_lines[0], all_lines[-1])
    assert lines.count("…") == 1
