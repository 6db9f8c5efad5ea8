import pytest

from dialogs.parsing.statements.chains import parse_working


def list_values(text):
    """Return the value of each side of each statement."""
    return [
        [pytest.approx(float(side.number.value), rel=1e-3) for side in statement.sides]
        for statement in parse_working(text).statements
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("48+16 = 54\n48/54 = 0.889", [[64, 54], [0.889, 0.889]]),
        ("0.048/0.064 = 48/64 ≈ 0.75 = 75%", [[0.75] * 4]),
        ("3/4 = 0.75 (75%)", [[0.75, 0.75], [0.75]]),
        ("90/2 min = about 45 min", [[45, 45]]),
        ("y = 4, x = 3", [[4], [3]]),
        ("a=2+7=9 b=8+9=17", [[9, 9], [17, 17]]),
        ("0.03 -> 0.322", [[0.03], [0.322]]),
        ("48 women + 16 men = 64 people", [[64, 64]]),
        ("0.6 (women) * 0.08 is 0.048", [[0.048, 0.048]]),
        ("8% of the 600, then 48 of 64", [[48], [0.75]]),
        ("1 - P(A) = 0.4", [[0.4]]),
        ("P(A|B) = P(B|A)P(A)/P(B)\n= 0.048/0.064\n= 0.75", [[0.75, 0.75]]),
        ("w = 0.75\nw*40 + (1-w)*20 = 35", [[0.75], [35, 35]]),
        ("6*8 = 48\ndivide by 64 = 0.75", [[48, 48], [0.75, 0.75]]),
        ("6*8 = 42 oops 48", [[48]]),
        ("3:2 x 2:1 = 3:1", [[3, 3]]),
        ("8 : 3 : 2", [[8], [3], [2]]),
        ("3/40 ÷ 11/40", [[3 / 11]]),
        ("0,048 : 0,064 = 0,75", [[0.75, 0.75]]),
        ("2,760/8,580", [[0.3217]]),
        ("Beta(15+52, 35+78) = Beta(67,113)", [[67, 67], [113, 113]]),
        ("N(45.18, 1.87^2)", [[45.18], [1.87]]),
        ("interval 0.352 - 0.648", [[0.352], [0.648]]),
        ("3 of 50 at 2% = dbinom(3,50,0.02)", [[0.06067, 0.06067]]),
        ("beta(15, 15) quantile 5% = BETA.INV(0.05,15,15)", [[0.352, 0.352]]),
        ("beta(2, 1) above 0.5 = 1 - pbeta(0.5, 2, 1)", [[0.75, 0.75]]),
        ("12!/(5!7!)", [[792]]),
        ("no idea", []),
        ("1\n" * 81, []),
    ],
)
def test_statements(text, expected):
    assert list_values(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("0.1\n\nno number here\n0.2", [1, 4]),
        ("\n🙂\n0.1\r\n0.2", [3, 4]),
        ("1) 0.1\n2) 0.2", [1, 2]),
        ("mean = 45, sd = 2", [1, 1]),
        ("1/2\n= 0.5", [1, 2]),
        ("Beta(1+1, 2)\n= Beta(2, 2)", [1, 1, 2, 2, 2, 2]),
    ],
)
def test_line_numbers(text, expected):
    statements = parse_working(text).statements
    assert [side.line_number for each in statements for side in each.sides] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("P(good) = 0.6*0.08 = 0.048\nL(poor) = 0.04", ["p(good)", "l(poor)"]),
        ("0.6*0.08 = 0.048 good\n0.4*0.04 = 0.016 poor", ["good", "poor"]),
        ("Evidence\n0.048 + 0.016 = 0.064", ["evidence"]),
        ("P(A|B) = P(B|A)P(A)/P(B) = 0.75", ["p(a|b)"]),
        ("48 women and 16 men", ["women", "men"]),
    ],
)
def test_labels(text, expected):
    assert [statement.label for statement in parse_working(text).statements] == expected


@pytest.mark.parametrize("calculation", ["3/0", "9^9^9^9", "(3 + 4"])
def test_unreadable_calculation_is_skipped(calculation):
    working = parse_working(f"1+1 = 2\n{calculation}\n2+2 = 4")
    assert (len(working.statements), working.is_unreadable) == (2, False)
    assert parse_working(f"1+1 = 2\n{calculation}").is_unreadable
