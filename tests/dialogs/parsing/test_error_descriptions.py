from datetime import date

import pytest

from content.grammar.errors import ParseErrorCode
from dialogs.parsing.calculator import evaluate_calculator_input
from dialogs.parsing.datetimes import DateError, parse_due_date
from dialogs.parsing.types import ParseFailure
from dialogs.views.calculator import describe_calculation
from dialogs.views.parse_errors import (
    describe_date_error,
    describe_parse_failure,
)


def test_each_parse_error_code_has_its_own_description():
    descriptions = {describe_parse_failure(ParseFailure(code)) for code in ParseErrorCode}
    assert len(descriptions) == len(ParseErrorCode)


@pytest.mark.parametrize(
    ("text", "expected_values"),
    [
        ("soon", ["17 March", "2027-03-17"]),
        ("3/4", ["3 April"]),
        ("next friday", ["5 March", "12 March"]),
        ("friday 20 March", ["2027-03-20", "Saturday"]),
        ("2027-03-01", ["2027-03-01"]),
        ("1 May 2031", ["2031-05-01"]),
    ],
)
def test_date_error_description_includes_dates(text, expected_values):
    with pytest.raises(DateError) as error_info:
        parse_due_date(text, date(2027, 3, 3))
    description = describe_date_error(error_info.value)
    assert all(value in description for value in expected_values)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("up to 3 of 5000 at 0.02", "P(at most 3 of 5,000 at 2%)"),
        ("beta(2, 5) < 0.5", "The share of Beta(2, 5) below 0.5"),
        ("beta(2, 5) > 0.5", "The share of Beta(2, 5) above 0.5"),
        ("beta(2, 5) quantile 5%", "The 0.05 quantile of Beta(2, 5)"),
        ("2*log(10)", "2*ln(10)"),
        ("1 + 1", ""),
    ],
)
def test_calculation_description(text, expected):
    assert describe_calculation(evaluate_calculator_input(text)) == expected
