import pytest

from content.grammar.errors import ParseError, ParseErrorCode
from dialogs.parsing.english.number_words import replace_number_words


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("two hundred and seventy-six", "276"),
        ("a hundred thousand", "100000"),
        ("two thousand seven hundred and sixty", "2760"),
        ("twenty one hundred", "2100"),
        ("fourty two", "42"),
        ("zero five", "5"),
        ("nought point two four five", "0.245"),
        ("point oh twenty-five", "0.025"),
        ("forty five point twenty 05", "45.2005"),
        ("three quarters", "3/4"),
        ("a sixtieth", "1/60"),
        ("five twelfths", "5/12"),
        ("two and a half", "2 1/2"),
        ("2.5k", "2500"),
        ("the first one", "the first one"),
    ],
)
def test_number_words(text, expected):
    assert replace_number_words(text) == expected


@pytest.mark.parametrize(
    "text",
    ["two three", "twenty zero", "two hundred three hundred", "one thousand twenty hundred"],
)
def test_adjacent_numbers_are_not_combined(text):
    with pytest.raises(ParseError) as error_info:
        replace_number_words(text)
    assert error_info.value.code is ParseErrorCode.SPLIT_NUMBER
