import sys
from fractions import Fraction
from importlib import import_module

import pytest
import sympy
from sympy import Rational
from sympy.core.cache import clear_cache
from sympy.printing.printer import Printer

from content.expressions import add, divide, multiply, negate, power, sqrt, subtract
from content.grammar.evaluation import evaluate_expression
from content.grammar.expression_nodes import BinomialPmf
from content.quantity_types import QuantityType
from dialogs.parsing.numbers import parse_numbers
from dialogs.parsing.tokenizer import MAX_BRACKET_DEPTH, MAX_POWER_COUNT, MAX_TOKEN_COUNT

PRIOR, LIKELIHOOD = Rational(3, 5), Rational(2, 25)
EXPECTED_TREES = {
    "0.6": PRIOR,
    "8%": LIKELIHOOD,
    "6 x 10^-1": PRIOR,
    "-0.6": negate(PRIOR),
    "6/8": divide(6, 8),
    "6 out of 8": divide(6, 8),
    "1 - 0.6": subtract(1, PRIOR),
    "3 + 1 - 2": add(3, 1, negate(2)),
    "3 + (1 + 2)": add(3, add(1, 2)),
    "8% * 0.6 * 1": multiply(LIKELIHOOD, PRIOR, 1),
    "2(3)(4)": multiply(2, 3, 4),
    "2*3/4*5": multiply(divide(multiply(2, 3), 4), 5),
    "0.6*0.08/(0.6*0.08 + 1)": divide(
        multiply(PRIOR, LIKELIHOOD), add(multiply(PRIOR, LIKELIHOOD), 1)
    ),
    "(3/4)%": divide(divide(3, 4), 100),
    "2^3^2": power(2, power(3, 2)),
    "6/√4": divide(6, sqrt(4)),
    "e^2": power(sympy.E, 2),
    "exp(0)": sympy.exp(0, evaluate=False),
    "log10(100)": sympy.log(100, 10, evaluate=False),
    "3!/2": divide(sympy.factorial(3, evaluate=False), 2),
    "50 choose 3": sympy.binomial(50, 3, evaluate=False),
    "binom(3, 50, 0.6)": BinomialPmf(3, 50, PRIOR),
}


def parse_single_number(text):
    (number,) = parse_numbers(text, QuantityType.REAL)
    return number


@pytest.mark.parametrize("text", EXPECTED_TREES)
def test_tree_is_unevaluated_and_in_typed_order(text):
    assert parse_single_number(text).expression == EXPECTED_TREES[text]


def test_sympy_neither_queries_nor_prints_a_tree(monkeypatch):
    parse_single_number("1 + 1")  # builds the grammar
    clear_cache()
    assumptions = import_module("sympy.core.assumptions")
    query_assumption, queried_facts = assumptions._ask, set()

    def record_query(fact, node):
        if node.args:
            queried_facts.add(fact)
        return query_assumption(fact, node)

    def print_leaf(printer, node):
        assert not node.args
        return "leaf"

    monkeypatch.setattr(assumptions, "_ask", record_query)
    monkeypatch.setattr(Printer, "doprint", print_leaf)
    for text in EXPECTED_TREES:
        repr(parse_single_number(text))
    assert queried_facts == {"commutative"}


def test_subtree_evaluation():
    numerator, _ = parse_single_number("0.6*0.08/0.064").expression.args
    assert evaluate_expression(numerator) == Fraction("0.048")


def test_inexact_division_rounds_once():
    assert parse_single_number("sqrt(7)/sqrt(7)*1 - 1 + 0").value == 0


@pytest.mark.parametrize(
    "text",
    [
        "-" * (MAX_TOKEN_COUNT - 4) + "1",
        "1^-" * MAX_POWER_COUNT + "1",
        "factorial(" * MAX_BRACKET_DEPTH + "1" + ")!" * MAX_BRACKET_DEPTH,
    ],
    ids=["negations", "powers", "functions"],
)
def test_deepest_tree_is_within_recursion_limit(text):
    clear_cache()
    assert parse_single_number(f"{text}*3").value == 3


def test_long_numerals_do_not_collide_in_hash():
    integers = [1 + multiple * sys.hash_info.modulus for multiple in range(3)]
    trees = [parse_single_number(f"{integer} + 1").expression for integer in integers]
    assert len({hash(tree) for tree in trees}) == len(trees)
    assert [tree.doit() for tree in trees] == [integer + 1 for integer in integers]
