"""Each model's own worked solution, with and without one alteration."""

import math
import re
from fractions import Fraction
from random import Random

import pytest

from content.misconceptions import ARITHMETIC
from content.number_formatting import format_number
from content.variants.generator import generate_variant
from dialogs.html import strip_html
from dialogs.parsing.statements.chains import parse_working
from dialogs.views.solutions import render_working
from tests.dialogs.grading.working.corpus import get_outcome, grade_text, open_item

NUMERAL = re.compile(r"(?<![\w.,])\d+(?:,\d{3})*(?:\.\d+)?")
SEED_COUNT = 2  # 0 gives each exercise its default numbers, and any other a variant
MAX_ALTERED_LINES = 2  # of each solution
OPERATORS = "+−×÷"
MIN_RELATIVE_CHANGE = 0.05  # a smaller change of a line's value may be taken for rounding


def iter_solutions(course, seed):
    """Yield a view of each numeric part, its solution's lines, and a generator of choices."""
    for item in course.items.values():
        if not item.spec.ask or item.card:
            continue
        rng = Random(f"{seed} {item.id}")  # a new lesson must not change another's cases
        inputs = generate_variant(item, rng) if seed and item.input_choices else item.default_inputs
        view = open_item(item, inputs)
        for part_index, part in enumerate(item.spec.ask):
            part_view = view.move_to_part(part_index, completed_parts=tuple(range(part_index)))
            yield part_view, strip_html(render_working(view.model, [part.value])).split("\n"), rng


def evaluate(calculation):
    """Return the value of `calculation`, or None if it is prose, such as "peak of the table"."""
    working = parse_working(calculation)
    if working.words or len(working.statements) != 1:
        return None
    return float(working.statements[0].sides[0].number.value)


def alter(equation, rng):
    """Return `equation` with one numeral or one operator changed."""
    spans = [match.span() for match in NUMERAL.finditer(equation)]
    spans += [match.span() for match in re.finditer(f"(?<= )[{OPERATORS}](?= )", equation)]
    start, end = rng.choice(spans)
    if (old := equation[start:end]) in OPERATORS:
        new = rng.choice(OPERATORS.replace(old, ""))
    else:
        new = format_number(Fraction(old.replace(",", "")) * rng.choice([3, 4, 7, 10]) + 1).replace(
            ",", ""
        )
    return equation[:start] + new + equation[end:]


def is_rounded(calculation, numeral):
    """Return whether `numeral` is within one unit in its last place of `calculation`."""
    return abs(evaluate(calculation) - evaluate(numeral)) < 10 ** -len(numeral.partition(".")[2])


def is_different(first, second):
    return None not in (first, second) and abs(first - second) > MIN_RELATIVE_CHANGE * abs(second)


@pytest.mark.parametrize("seed", range(SEED_COUNT))
def test_solution_is_right_in_any_order(course, seed):
    for view, lines, rng in iter_solutions(course, seed):
        for ordered in (lines, lines[::-1], rng.sample(lines, len(lines))):
            assert grade_text(view, "\n".join(ordered)).is_accepted, (view.item.id, ordered)


@pytest.mark.parametrize("seed", range(SEED_COUNT))
def test_altered_line_is_found(course, seed):
    checked_count = 0
    for view, lines, rng in iter_solutions(course, seed):
        for index, line in rng.sample([*enumerate(lines)], min(len(lines), MAX_ALTERED_LINES)):
            label, _, equation = line.rpartition(": ")
            altered = alter(equation, rng)
            left, _, right = altered.partition(" = ")
            if (
                right
                and is_different(evaluate(left), evaluate(right))
                and not is_rounded(left, right)
            ):
                text = "\n".join([*lines[:index], f"{label}: {altered}", *lines[index + 1 :]])
                result = grade_text(view, text)
                assert result.error_line == index + 1, (view.item.id, text)
                assert not result.is_accepted
                checked_count += 1
    assert checked_count > 200


def carry_error(view, wrong_index, calculation, value):
    """Return the solution with `calculation` = `value` as one line, and later lines to match.

    If `value` is outside the domain of a later step, the solution ends before that step.
    """
    model, lines = view.model, []
    steps = model.step_graph.get_steps_for(view.numeric_part.value)
    values = dict(model.displayed_values) | {steps[wrong_index].name: Fraction(f"{value:.4g}")}
    for index, step in enumerate(steps):
        left = calculation if index == wrong_index else model.format_expression(step, values)
        if index > wrong_index:
            if not math.isfinite(result := float(step.evaluate(values))):
                return "\n".join(lines), None
            values[step.name] = Fraction(f"{result:.5g}")
        lines.append(f"{left} = {format_number(values[step.name])}")
    return "\n".join(lines), float(values[steps[-1].name])


def iter_calculations(course, seed):
    """Yield a view of each numeric part, with the index and left side of one of its lines."""
    for view, lines, rng in iter_solutions(course, seed):
        index = rng.randrange(len(lines))
        left, _, right = lines[index].rpartition(": ")[2].partition(" = ")
        if right and evaluate(right) and evaluate(left):
            yield view, index, left, rng


def grade_carried_miscalculations(course, seed):
    for view, index, left, rng in iter_calculations(course, seed):
        text, _ = carry_error(view, index, left, evaluate(left) * rng.uniform(0.6, 0.9))
        yield text, index + 1, grade_text(view, text)


def grade_carried_method_errors(course, seed):
    for view, index, left, rng in iter_calculations(course, seed):
        altered = alter(left, rng)
        value = evaluate(altered)
        if is_different(value, evaluate(left)) and value > 0:
            text, answer = carry_error(view, index, altered, value)
            if is_different(answer, float(view.model.get_value(view.numeric_part.value))):
                yield text, index + 1, grade_text(view, text)


@pytest.mark.parametrize("seed", range(SEED_COUNT))
def test_carried_miscalculation_is_arithmetic(course, seed):
    graded = list(grade_carried_miscalculations(course, seed))
    assert len(graded) > 40
    for text, line_number, result in graded:
        assert (get_outcome(result), result.error_line) == ("retry", line_number), text
        assert result.misconceptions == (ARITHMETIC,)


def test_carried_wrong_number_or_operator_is_method(course):
    # A true equation with a wrong value is missed if that value is another step's by chance.
    matches = [
        (get_outcome(result), result.error_line) == ("wrong", line_number)
        for seed in range(SEED_COUNT)
        for _, line_number, result in grade_carried_method_errors(course, seed)
    ]
    assert len(matches) > 150
    assert sum(matches) >= 0.95 * len(matches)
