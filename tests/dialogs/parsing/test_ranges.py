import pytest

from content.models.guided.prompts import Prompt
from dialogs.private.solver.typed_values import read_typed_value


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("above 0.5", "x>0.5"),
        ("The true rate is more than a half.", "x>0.5"),
        ("at least 3", "x>=3"),
        ("3 or more", "x>=3"),
        ("3+", "x>=3"),
        ("no more than two", "x<=2"),
        ("not less than 2", "x>=2"),
        ("fewer than 4 sales", "x<4"),
        ("less than or equal to 4", "x<=4"),
        ("under −1.5", "x<-1.5"),
        ("between 40% and 60%", "40%<=x<=60%"),
        ("40-60%", "40%<=x<=60%"),
        ("from -2 to -1", "-2<=x<=-1"),
        ("0.3 < p ≤ 0.6", "0.3<x<=0.6"),
        ("≥ 3", "x>=3"),
        ("exactly 2", "x=2"),
        ("none", "x=0"),
        ("1e-3", "x=1e-3"),
        ("not 0.5", "x!=0.5"),
        ("above 2 or below 1", None),
        ("above 2 and below 5", None),
        ("not between 1 and 2", None),
        ("within 5 of it", None),
        ("what is a range?", None),
    ],
)
def test_range_in_words(text, expected):
    assert read_typed_value(Prompt("range", "", is_range=True), text) == expected
