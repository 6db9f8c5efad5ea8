"""The texts with which a model answers "why?": reasons, descriptions, formulas, restatements."""

import pytest

from content.models import MODELS
from content.models.formulas import BAYES_LAW, MAX_LINE_LENGTH
from content.templates import find_placeholders, render_template
from tests.content.models.random_problems import iter_typical_problems, list_extreme_problems

pytestmark = pytest.mark.parametrize("model_name", MODELS)


def list_models(model_name):
    typical = [model for _, model in iter_typical_problems(model_name, 15)]
    return typical + list_extreme_problems(model_name)[:15]


def assert_renders_without(model, template, forbidden_names):
    assert render_template(template, model.get_value)
    assert set(find_placeholders(template)).isdisjoint(forbidden_names), template


def test_every_step_has_a_reason_and_a_description_without_results(model_name):
    for model in list_models(model_name):
        for step in (*model.steps.values(), *model.step_graph.direct_steps.values()):
            forbidden_names = (step.name, *model.get_result_names())
            assert_renders_without(model, step.reason, forbidden_names)
            assert_renders_without(model, step.description, forbidden_names)
            assert not step.rule or step.rule not in step.reason


def test_every_given_value_and_dependency_has_a_description(model_name):
    for model in list_models(model_name):
        dependencies = [name for step in model.steps.values() for name in step.dependencies]
        for name in (*model.get_given_values(), *dependencies):
            if name != "times" or model.input_values[name] > 1:
                assert_renders_without(model, model.describe_value(name), [name])


def test_every_step_has_formulas_that_fit_a_phone(model_name):
    for model in list_models(model_name):
        for name in model.steps:
            formulas = model.list_formulas(name)
            assert 1 <= len(formulas) <= 3
            for formula in (*formulas, BAYES_LAW):
                assert max(map(len, formula.text.splitlines())) <= MAX_LINE_LENGTH
                for _, meaning in formula.legend:
                    assert_renders_without(model, meaning, [])


def test_every_step_has_three_restatements_without_its_value(model_name):
    for model in list_models(model_name):
        for name in model.steps:
            restatements = model.list_restatements(name)
            assert len(set(restatements)) == len(restatements) >= 3
            for restatement in restatements:
                assert_renders_without(model, restatement, [name])


def test_term_descriptions_render_without_results(model_name):
    for model in list_models(model_name):
        for template in model.get_term_descriptions().values():
            assert_renders_without(model, template, model.get_result_names())
