"""Choosing the digits of a worked solution, in which each line uses the printed values above it."""

from collections.abc import Mapping
from fractions import Fraction

from content.models.steps import StepGraph
from content.number_formatting import Number, choose_exponent, is_bound, round_to_exponent

# How far an intermediate value may drift from the exact one, in units of its usual last digit.
_MAX_DRIFT_UNITS = 5
# Each refinement adds a digit. Inputs from 1e-30 to 1e15 need about half as many.
_MAX_REFINEMENT_COUNT = 250


def choose_exponents(
    graph: StepGraph, exact_values: Mapping[str, Number], result_places: Mapping[str, int]
) -> dict[str, int]:
    """Return the exponent of the last digit to print for each instructional step.

    Each value in `result_places` then comes out as its exact value, correctly rounded to at least
    that many decimal places. Earlier steps get more digits only where that needs them.
    """
    steps = graph.instructional_steps
    exponents = {name: choose_exponent(exact_values[name]) for name in steps}
    for name, places in result_places.items():
        if places:
            exponents[name] = min(exponents[name], -places)
    usual_exponents = dict(exponents)

    def find_inaccurate_step() -> str | None:
        values = dict(exact_values)
        for name, step in steps.items():
            exact = exact_values[name]
            value = values[name] = round_to_exponent(step.evaluate(values), exponents[name])
            if value == exact or (is_bound(exact) and is_bound(value)):
                continue
            if name in result_places:
                if value != round_to_exponent(exact, exponents[name]):
                    return name
            elif step.question:
                drift_units = (value - exact) / Fraction(10) ** usual_exponents[name]
                if not -_MAX_DRIFT_UNITS <= drift_units <= _MAX_DRIFT_UNITS:
                    return name
        return None

    # An asked result with two digits to spare gives one up, which often keeps the rest short.
    spare_names = {
        name for name, places in result_places.items() if 0 < places < -exponents[name] - 1
    }
    for _ in range(_MAX_REFINEMENT_COUNT):
        if (inaccurate_name := find_inaccurate_step()) is None:
            break
        units = exact_values[inaccurate_name] / Fraction(10) ** exponents[inaccurate_name]
        if units % 1 == Fraction(1, 2):  # rounded operands may always fall just short of a half
            exponents[inaccurate_name] -= 1
        elif inaccurate_name in spare_names:
            exponents[inaccurate_name] += 1
        else:
            for earlier_step in graph.get_steps_for(inaccurate_name)[:-1]:
                exponents[earlier_step.name] -= 1
                spare_names.discard(earlier_step.name)
        spare_names.discard(inaccurate_name)
    return exponents
