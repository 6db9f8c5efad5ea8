"""Comparing an exercise with figures that were worked out independently."""

import pytest


def assert_figures(item, name, expected, expected_wrong_values):
    """Check the asked value `name` of `item`, and what each listed misconception makes of it."""
    model = item.build_model(item.default_inputs)
    assert name in [part.value for part in item.spec.ask]
    assert model.get_value(name) == pytest.approx(expected, rel=1e-5)
    for misconception, value in expected_wrong_values.items():
        assert (misconception, pytest.approx(value, rel=1e-5)) in model.get_misconceptions(name)
