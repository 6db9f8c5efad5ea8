"""A step's sympy expression is the single source of its value and its dependencies."""

import re
from fractions import Fraction

import pytest
import sympy

from content.expressions import add, divide, multiply, subtract
from content.models import MODELS, build_model_from_user_input, steps
from content.models.steps import Step, StepGraph
from tests.content.models.random_problems import iter_typical_problems

UNSAFE_NAMES = ["lambda", "os.system", "больной", "__import__('os')"]


def iter_model_steps(model_name):
    """Yield each direct and instructional step of random problems, with its model."""
    for _, model in iter_typical_problems(model_name, 15):
        for step in dict.fromkeys([*model.step_graph.direct_steps.values(), *model.steps.values()]):
            yield model, step


def substitute_values(expression, values):
    rationals = {
        sympy.Symbol(name): sympy.Rational(*value.as_integer_ratio())
        for name, value in values.items()
    }
    return expression.xreplace(rationals).doit()


@pytest.fixture
def lambdify_calls(monkeypatch):
    """The parameters and the expression of each call to `sympy.lambdify`."""
    calls, lambdify = [], sympy.lambdify

    def record_call(parameters, expression, **options):
        calls.append((parameters, expression))
        return lambdify(parameters, expression, **options)

    monkeypatch.setattr(sympy, "lambdify", record_call)
    steps._compile_expression.cache_clear()
    return calls


def assert_only_generated_symbols(lambdify_calls):
    assert lambdify_calls
    for parameters, expression in lambdify_calls:
        for symbol in {*parameters, *expression.free_symbols}:
            assert re.fullmatch(r"x\d+", symbol.name)


@pytest.mark.parametrize("model_name", MODELS)
def test_evaluate_matches_sympy(model_name):
    for model, step in iter_model_steps(model_name):
        if step.is_distribution_call:
            continue  # sympy would call the same implementation
        values = {name: model.get_value(name) for name in step.dependencies}
        expected, actual = substitute_values(step.expression, values), step.evaluate(values)
        if isinstance(actual, Fraction):
            assert actual == Fraction(expected.p, expected.q), step.name
        else:
            assert actual == pytest.approx(float(expected.evalf()), rel=1e-12, abs=0), step.name


def test_binomial_function_matches_its_printed_expansion():
    calls = [(m, step) for m, step in iter_model_steps("binomial") if step.is_distribution_call]
    assert calls
    for model, step in calls:
        expansion = step.expression.definition.notation(*step.expression.args)
        expected = float(substitute_values(expansion, model.input_values))
        assert step.evaluate(model.input_values) == pytest.approx(expected, rel=1e-10, abs=0)


@pytest.mark.parametrize("model_name", MODELS)
def test_dependencies_are_free_symbols(model_name):
    for _, step in iter_model_steps(model_name):
        expected = sorted(symbol.name for symbol in step.expression.free_symbols)
        assert sorted(step.dependencies) == expected


def test_dependencies_in_authored_order():
    step = Step("result", "Result", divide(multiply("z", subtract(1, "a")), add("m", "z")))
    assert step.dependencies == ("z", "a", "m")


def test_step_graph_prefers_teaching_steps():
    direct_steps = [Step("unused", "", add("a", 1)), Step("result", "", multiply("a", "b"))]
    teaching_steps = [Step("result", "", divide("count", 100)), Step("count", "", add("a", "b"))]
    graph = StepGraph(direct_steps, teaching_steps)
    assert graph.get_steps_for("result") == (teaching_steps[1], teaching_steps[0])
    assert graph.get_direct_steps_for("result") == (direct_steps[1],)


@pytest.mark.parametrize("name", UNSAFE_NAMES)
def test_symbol_name_never_reaches_lambdify(lambdify_calls, name):
    step = Step("result", "Result", subtract(name, "other"))
    assert step.evaluate({name: Fraction(5), "other": Fraction(2)}) == 3
    assert_only_generated_symbols(lambdify_calls)


@pytest.mark.parametrize("name", UNSAFE_NAMES)
@pytest.mark.parametrize(
    ("model_name", "inputs"),
    [
        ("discrete", "priors=0.2,0.8 rates=0.7,0.1 opposite=yes"),
        ("binomial", "priors=0.2,0.8 rates=0.7,0.1 k=3 n=5"),
        ("test", "prevalence=0.1 sensitivity=0.9 specificity=0.8 results=+-"),
    ],
)
def test_hypothesis_name_never_reaches_lambdify(lambdify_calls, model_name, inputs, name):
    named = build_model_from_user_input(model_name, f"{inputs} names={name},other")
    named_values = list(named.displayed_values.values())
    assert_only_generated_symbols(lambdify_calls)
    unnamed = build_model_from_user_input(model_name, inputs)
    assert named_values == list(unnamed.displayed_values.values())
