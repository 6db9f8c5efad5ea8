"""The `formula` model: its values, types, printing and variants."""

from fractions import Fraction
from random import Random

import pytest

from content.errors import ModelInputError
from content.grammar.formulas import parse_formula
from content.models import build_model_from_user_input
from content.models.authored.formula_set import FormulaSet
from content.models.authored.model import FormulaModel
from content.models.inputs import StoryLabels
from content.quantity_types import QuantityType
from content.variants.generator import generate_variant
from tests.support.formula_lesson import build_lesson, load_lesson

INPUTS = {"p": "0.2", "q": "0.5", "k": "3", "n": "1000", "third": "1/3", "shift": "-2"}


def build_model(inputs=INPUTS, **formulas):
    return FormulaModel(inputs, StoryLabels(), formula_set=FormulaSet(formulas, INPUTS))


@pytest.mark.parametrize(
    ("text", "expected_value"),
    [
        ("ceil(ln(8)/ln(2))", 3),
        ("floor(ln(1000)/ln(10))", 3),
        ("floor(0.3/0.1)", 3),
        ("ceil(2.01)", 3),
        ("floor(-2.5)", -3),
        ("round(2.5)", 3),
        ("round(-2.5)", -3),
    ],
)
def test_rounding_functions_agree_on_scalars_and_arrays(text, expected_value):
    formula = parse_formula(text, ())
    assert formula.evaluate({}) == expected_value
    sign, logarithm = formula.evaluate_logarithm({})
    assert sign * 2.718281828459045**logarithm == pytest.approx(expected_value)


@pytest.mark.parametrize(
    ("name", "text", "expected_type"),
    [
        ("result", "p*q/(p*q + 1 - p)", QuantityType.PROBABILITY),
        ("result", "k/n", QuantityType.PROBABILITY),
        ("total", "p + q/2", QuantityType.PROBABILITY),
        ("result", "p/q", QuantityType.REAL),
        ("posterior_mean", "k*p", QuantityType.REAL),
        ("posterior_alpha", "k + p", QuantityType.REAL),
        ("posterior_a", "k + 1", QuantityType.COUNT),
        ("total", "k + p", QuantityType.REAL),
        ("posterior_sd", "p*q", QuantityType.REAL),
        ("bayes_factor", "p/q", QuantityType.ODDS),
        ("log_odds", "ln(q/p)", QuantityType.REAL),
        ("result", "n - k", QuantityType.COUNT),
        ("result", "ceil(k/p)", QuantityType.COUNT),
        ("result", "k - n", QuantityType.REAL),
    ],
)
def test_default_type(name, text, expected_type):
    assert build_model(**{name: text}).get_quantity_type(name) is expected_type


def test_inferred_count_is_real_in_fractional_variant():
    model = build_model(INPUTS | {"k": "2.5"}, result="n - k")
    assert model.get_quantity_type("result") is QuantityType.REAL


@pytest.mark.parametrize(
    "text",
    [
        *("p^(k - 1)", "p^-k", "-p^2", "(-p)^2", "2^third", "third^k", "shift^2", "p^shift"),
        *("p/(q/k)", "p/q/k", "p - (q - k)", "p - -q", "p*-q", "p/-q", "1/third", "k - shift"),
        *("exp(-p*k)", "log2(n)", "log10(n)", "sqrt(p*q)", "pi*e", "(k + 1)!", "choose(n, k)"),
        *("2^max(k, n/500)", "abs(shift)", "round(n*third)", "12.5%*n", "2^3^2", "(2^3)^2", "k!^2"),
    ],
)
def test_printed_step_has_same_value(text):
    model = build_model(result=text)
    printed = model.format_expression(model.steps["result"], model.input_values)
    value = parse_formula(printed.replace("1,000", "1000"), ()).evaluate({})
    assert value == pytest.approx(model.get_value("result")), printed


def test_values_are_exact():
    assert build_model(a="third*p", b="a/q").get_value("b") == Fraction(2, 15)


def test_solve_does_not_offer_model():
    with pytest.raises(ModelInputError):
        build_model_from_user_input("formula", "p=0.5")


def test_variants_avoid_authored_misconception(tmp_path):
    lesson = build_lesson(
        formulas='{ posterior = "1/m" }',
        vary="{ m = [2, 2.01, 5, 8] }",
        misconceptions='[{ value = "posterior", formula = "1/2", reply = "No." }]',
    )
    item, rng = load_lesson(tmp_path, lesson).items["q"], Random(0)
    assert {generate_variant(item, rng) for _ in range(30)} == {"p=0.6 m=5", "p=0.6 m=8"}


def test_only_edit_of_formula_changes_fingerprint_and_signature(tmp_path):
    def get_hashes(entry):
        item = load_lesson(tmp_path, build_lesson(formulas=f"{{ posterior = {entry} }}")).items["q"]
        return {item.fingerprint, item.signature}

    hashes = get_hashes('"p/m"')
    assert get_hashes('{ formula = "p / m", label = "Share" }') == hashes
    assert get_hashes('"p/m^2"').isdisjoint(hashes)
