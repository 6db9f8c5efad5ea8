"""Variants of the built-in exercises: plentiful, correct and separated from misconceptions."""

from itertools import cycle, islice
from random import Random

import pytest

from content.lesson_files.loader import load_course
from content.models import MODELS
from content.models.inputs import make_slug, parse_inputs
from content.number_formatting import format_number
from content.templates import find_placeholders
from content.variants.generator import (
    build_variant,
    count_variants,
    generate_variant,
    is_usable_variant,
)
from dialogs.html import TABLE_WIDTH, format_table, strip_html
from tests.content.variants.reference_decisions import solve_decision, solve_testing
from tests.content.variants.reference_predictions import solve_comparison, solve_prediction
from tests.content.variants.reference_solutions import SOLVERS_BY_MODEL

# These lessons ask queries of several models. Each function is as in SOLVERS_BY_MODEL.
SOLVERS_BY_LESSON = {
    "prediction": solve_prediction,
    "comparing": solve_comparison,
    "testing": solve_testing,
    "decisions": solve_decision,
}
VARIANTS_PER_MODEL = 300
VARIED_ITEMS = [item for item in load_course().practice_items if item.input_choices]
parametrize_items = pytest.mark.parametrize("item", VARIED_ITEMS, ids=lambda item: item.id)


def sample_variants(item, sample_size):
    variant_count = count_variants(item)
    indexes = Random(item.id).sample(range(variant_count), min(variant_count, sample_size))
    return [build_variant(item, index) for index in indexes]


@pytest.mark.parametrize("model_name", MODELS)
def test_answers_are_correct_and_ten_units_from_misconceptions(model_name):
    rng, distinct_inputs = Random(model_name), set()
    items = [item for item in VARIED_ITEMS if item.problem.model == model_name and item.spec.ask]
    for item in islice(cycle(items), VARIANTS_PER_MODEL):
        inputs = generate_variant(item, rng)
        assert inputs != item.default_inputs
        distinct_inputs.add(inputs)
        model = item.build_model(inputs)
        solve = SOLVERS_BY_LESSON.get(item.lesson.id.removeprefix("practice-"))
        solve = solve or SOLVERS_BY_MODEL[model_name]
        solution = solve(parse_inputs(inputs), item.problem.words.names)
        for part in item.spec.ask:
            expected = float(solution[part.value])
            assert float(model.get_value(part.value)) == pytest.approx(
                expected, rel=1e-9, abs=1e-12
            )
            if model.get_quantity_type(part.value).is_exact:
                continue  # a count is graded with no tolerance
            for misconception, value in model.get_misconceptions(part.value):
                distance = abs(value - round(expected, part.places)) * 10**part.places
                assert distance >= 10 - 1e-9, (item.id, misconception, inputs)
    assert len(distinct_inputs) > VARIANTS_PER_MODEL / 2


@parametrize_items
def test_at_least_a_third_of_variants_are_usable(item):
    variants = sample_variants(item, 90)
    assert sum(is_usable_variant(item, inputs) for inputs in variants) >= len(variants) / 3


def test_dataset_variants_use_every_other_group(course):
    item = course.items["screening"]
    variants = {generate_variant(item, Random(seed)) for seed in range(10)}
    assert {item.get_row_filter(inputs)["age"] for inputs in variants} == {"under 40", "40-59"}


# A table of counts or of cells is shown with the question, so its story need not state it.
@pytest.mark.parametrize(
    "item",
    [item for item in VARIED_ITEMS if item.problem.model not in ("counts", "table")],
    ids=lambda item: item.id,
)
def test_story_shows_every_varied_input(item):
    texts = (item.spec.story, *(part.prompt for part in item.spec.ask))
    placeholders = set(find_placeholders(" ".join(texts)))
    slugs = list(map(make_slug, item.problem.words.names))
    for key, choices in item.input_choices.items():
        expected = {key}
        if key in ("priors", "values", "weights") and key not in placeholders:
            expected = {f"{key[:-1]}_{slug}" for slug in slugs}
            if key == "weights" and expected.isdisjoint(placeholders):  # they add up to 1
                expected = {f"prior_{slug}" for slug in slugs[:-1]}
        elif key == "losses":  # a cost that is the same in every case is stated once
            expected = {f"loss{number}_{slugs[0]}" for number in (1, 2)}
        elif key == "prior_interval":
            expected = {"prior_low", "prior_high"}
        elif "," in choices[0]:
            expected = {f"{key}_{index + 1}" for index in range(choices[0].count(",") + 1)}
        assert expected <= placeholders


@parametrize_items
def test_variant_display(item):
    """Plurals agree with their numbers, tables fit a phone, and counts are integers."""
    variants = [inputs for inputs in sample_variants(item, 15) if is_usable_variant(item, inputs)]
    assert variants
    for inputs in variants:
        model = item.build_model(inputs)
        text = item.render_text(f"{item.spec.story} {item.spec.closing}", inputs)
        assert not any(f" 1 {plural}" in text for plural in ("are", "clicks", "sixes", "times"))
        for table in filter(None, [model.build_result_table(), model.build_input_table()]):
            table_text = strip_html(format_table(table))
            assert "…" not in table_text
            assert max(map(len, table_text.splitlines())) <= TABLE_WIDTH
        for part in item.spec.ask:
            for step in model.step_graph.get_steps_for(part.value):
                if step.quantity_type.is_exact:
                    assert "." not in format_number(model.displayed_values[step.name])


@parametrize_items
def test_steps_do_not_reveal_later_part(item):
    step_graph = item.build_model(item.default_inputs).step_graph
    asked_names = [part.value for part in item.spec.ask]
    for index, name in enumerate(asked_names):
        step_names = {step.name for step in step_graph.get_steps_for(name)}
        assert step_names.isdisjoint(asked_names[index + 1 :])


def test_same_seed_gives_same_variant_unless_excluded(course):
    item = course.items["spam"]
    inputs = generate_variant(item, Random(1))
    assert generate_variant(item, Random(1)) == inputs
    assert generate_variant(item, Random(1), excluded_inputs=inputs) != inputs


def test_target_misconception_has_fewer_collisions(course):
    item, target = course.items["weld-scan"], "likelihood-only"

    def has_collision(inputs):
        misconceptions = item.build_model(inputs).get_misconceptions("after_1")
        target_value = dict(misconceptions)[target]
        others = (value for name, value in misconceptions if name != target)
        return any(abs(value - target_value) < 0.002 for value in others)

    def count_collisions(targets):
        variants = (generate_variant(item, Random(seed), targets) for seed in range(150))
        return sum(map(has_collision, variants))

    assert count_collisions([target]) * 3 < count_collisions([])
