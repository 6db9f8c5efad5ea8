"""Escaping cells that a spreadsheet could run as formulas."""

import pytest

from content.datasets.csv_writer import convert_data_cell, encode_csv, escape_formula


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("-3", "-3"),
        ("+1.5e3", "1.5E+3"),
        ("-3+A1", "'-3+A1"),
        ("-5%", "'-5%"),
        ("\t=A1", "'\t=A1"),
        ("60+", "60+"),
    ],
)
def test_only_plain_number_keeps_leading_sign(cell, expected):
    assert encode_csv([[convert_data_cell(cell)]]).decode("utf-8-sig") == f"{expected}\r\n"


def test_formula_after_semicolon_is_escaped():
    assert escape_formula("x;=1+1; y") == "x;'=1+1; y"
