"""Each common TOML mistake is reported with its line number and its own hint."""

import pytest

from content.errors import ContentError
from content.lesson_files.toml_errors import parse_toml, reject_decimal_commas


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("id = 'again'", "twice"),
        ("model = “discrete”", "straight quotes"),
        ('model = "discrete”', "straight quotes"),
        ('model = "discrete', "Close the quotes"),
        ("model = discrete", 'in "quotes"'),
        ("right = True", "true or false"),
        (r'story = "\sigma"', "backslash"),
        ("priors = [20%, 80%]", '"5%"'),
        ("priors = [1/5, 4/5]", '"1/3"'),
        ("priors = [.2, .8]", "0 before"),
        ("priors = [0,2; 0,8]", "decimal point"),
    ],
)
def test_syntax_error_hint(line, hint):
    with pytest.raises(ContentError, match=r"^line 2\b") as raised:
        parse_toml(f"id = 'seeds'\n{line}\ntitle = 'Seeds'\n")
    assert hint in str(raised.value)


@pytest.mark.parametrize(
    "value", ["1e99999999999999999999", "[" * 2000 + "]" * 2000], ids=["exponent", "nesting"]
)
def test_oversized_value(value):
    with pytest.raises(ContentError):
        parse_toml(f"priors = {value}")


@pytest.mark.parametrize("value", ["[0,2, 0,8]", "[0,2,0,8]", "[44,5, 45,5]"])
def test_decimal_commas_in_list(value):
    with pytest.raises(ContentError, match=r"^line 3\b") as raised:
        reject_decimal_commas(f'story = """two\nlines"""\npriors = {value}')
    assert value in str(raised.value)


@pytest.mark.parametrize("value", ["[42,5,24,341]", "[42, 5]", '"[0,2, 0,8]"', "1 # [0,2, 0,8]"])
def test_unambiguous_commas(value):
    reject_decimal_commas(f"counts = {value}")
