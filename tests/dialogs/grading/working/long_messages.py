"""Working that is expensive to check. Tests check the results, and the benchmark times them."""

from itertools import product

from dialogs.parsing.normalization import MAX_MESSAGE_LENGTH
from tests.dialogs.parsing.worst_case_messages import (
    generate_large_tree_messages,
    generate_number_word_messages,
    generate_repetitive_messages,
)

_SUPPLIER = """L(good) = C(50,3)*0.02^3*0.98^47 = 0.0607
L(average) = C(50,3)*0.05^3*0.95^47 = 0.2199
L(poor) = C(50,3)*0.1^3*0.9^47 = 0.1386
good: 0.5*0.0607 = 0.03035
average: 0.3*0.2199 = 0.06597
poor: 0.2*0.1386 = 0.02772
total = 0.03035 + 0.06597 + 0.02772 = 0.12404
P(good|data) = 0.03035/0.12404 = 0.245
P(average|data) = 0.06597/0.12404 = 0.532
P(poor|data) = 0.02772/0.12404 = 0.223"""
_SECOND_TEST = """Say there are 10,000 people
ill = 10000*0.03 = 300
healthy = 10000 - 300 = 9700
false alarm rate = 1 - 0.92 = 0.08
true positives = 300*0.92 = 276
false positives = 9700*0.08 = 776
positives = 276 + 776 = 1052
after one test: 276/1052 = 0.262
0.262*0.92 + 0.738*0.08 = 0.3
after two: 0.241/0.3 = 0.803"""

# By exercise and description.
TEN_LINES = {
    ("supplier", "right"): _SUPPLIER,
    ("supplier", "miscalculated"): _SUPPLIER.replace("= 0.06597\n", "= 0.6597\n"),
    ("second-test", "wrong method"): _SECOND_TEST,
}

# Each is repeated with a different number.
_LINE_TEMPLATES = (
    *("{}\n", "0.{} ", "{0}*0.92 = 1.{0}\n", "0.{0}/(0.{0}+0.06) = 0.9{0}\n", "{}*0.5+", "0.{}*"),
    *("{0}/7 = 0.{0} = ", "x{0} = {0}+1\n", "total = total*total+{}\n", "Beta({}, 3+4) = "),
    *("qbeta(0.05, {0}, 15) = 0.{0}\n", "C({0},3)*0.02^3*0.98^{0} = 0.{0}\n", "{}:", "({}+0.2)/"),
    *("{} women and ", "(0.5*0.{0}+0.3*0.{0}+0.2*{0})*", "p(a{}) = 0.03\n", "* 0.{} = 1\n"),
)


def generate_long_messages():
    """Yield messages at and just within each limit of the parser."""
    for template, count in product(_LINE_TEMPLATES, (19, 26, 38, 58, 76, 120, 240, 1000)):
        lines = "".join(map(template.format, range(101, 101 + count)))
        yield f"0.5*0.3 = 1\n{lines[: MAX_MESSAGE_LENGTH - 20]}1 = 0.3"
    yield from generate_repetitive_messages()
    for message in (*generate_large_tree_messages(), *generate_number_word_messages()):
        yield f"0.5*0.03 = {message}"[:MAX_MESSAGE_LENGTH]
