"""Numbers in typed inputs and in lesson files. The expected values are model-labelled."""

import re
from decimal import Decimal
from fractions import Fraction
from random import Random

import pytest

from content.errors import ModelInputError
from content.models import build_model_from_user_input
from content.models.inputs import InputReader, InputSpec, parse_inputs, reject_mixed_notation
from content.models.lesson_inputs import serialize_input
from content.variants.input_ranges import expand_choices

SCALAR = InputSpec("x")
COUNT = InputSpec("x", is_count=True)
LIST = InputSpec("x", is_list=True)
COUNT_LIST = InputSpec("x", is_list=True, is_count=True)
SPECS_BY_METHOD = {"read_probability": SCALAR, "read_number": SCALAR, "read_count": COUNT}


def read_typed(method_name, text, *arguments):
    return getattr(InputReader({"x": text}, ["x"]), method_name)("x", *arguments)


def read_from_lesson(method_name, text):
    serialized = serialize_input(SPECS_BY_METHOD[method_name], text)
    assert len(serialized.split()) == 1
    return read_typed(method_name, serialized)


@pytest.mark.parametrize("read_input", [read_typed, read_from_lesson])
@pytest.mark.parametrize(
    ("method_name", "expected", "texts"),
    [
        ("read_probability", "1/10000", ["1/10,000", "1 in 10,000", "1 / 10 000", "1/10'000"]),
        ("read_probability", "1/10000", ["0,0001", "0,01 %", "1e-4", "1 out of 10\u00a0000"]),
        ("read_probability", "1/100000", ["1/1,00,000", "1 per 100,000", "١/١٠٠٬٠٠٠"]),
        ("read_probability", "1/1000000", ["1/1.000.000", "1/1,000,000"]),
        ("read_probability", "3/2500", ["3/2,500", "1.5/1,250", "1,5/1.250"]),
        ("read_probability", "276/1234", ["276/1,234", "276 in 1,234"]),
        ("read_probability", "1000/1333", ["1/1.333"]),
        ("read_probability", "0.015", ["1,500%", "1.500%", "１．５％", "1,5\u202f%"]),
        ("read_number", "-14.4", ["−14,4", "–14.4", "- 14.4"]),
        ("read_number", "1234.5", ["1,234.5", "1.234,5", "1 234,5"]),
        ("read_number", "47.25", ["47.250", "47,25"]),
        ("read_count", "1000", ["1,000", "1 000", "1\u00a0000", "1e3", "१०००", "1,000.0"]),
        ("read_count", "1500000", ["1.5 million", "1,5 Million", "1500 thousand"]),
        ("read_probability", "1/1000000", ["1 in a million", "1 in 1 million"]),
        ("read_count", "2000000", ["2.000.000", "20,00,000"]),
    ],
)
def test_scalar_value(read_input, method_name, expected, texts):
    values = {text: read_input(method_name, text) for text in texts}
    assert values == dict.fromkeys(texts, Fraction(expected))


@pytest.mark.parametrize("read_input", [read_typed, read_from_lesson])
@pytest.mark.parametrize(
    ("method_name", "text", "expected_readings"),
    [
        ("read_count", "1.000", ("1000", "1")),
        ("read_count", "12.000", ("12000", "12")),
        ("read_number", "1,874", ("1874", "1.874")),
        ("read_number", "−1,500", ("-1500", "-1.5")),
        ("read_probability", "1/10.000", ("1/10000", "1/10")),
        ("read_probability", "1 in 2.500", ("1/2500", "1/2.5")),
        ("read_probability", "1/1,333", ("1/1333", "1/1.333")),
        ("read_probability", "3/3.125", ("3/3125", "3/3.1250")),
    ],
)
def test_ambiguous_scalar_names_two_usable_readings(
    read_input, method_name, text, expected_readings
):
    with pytest.raises(ModelInputError) as raised:
        read_input(method_name, text)
    assert " or ".join(expected_readings) in str(raised.value)
    assert len({read_input(method_name, reading) for reading in expected_readings}) == 2


@pytest.mark.parametrize("read_input", [read_typed, read_from_lesson])
@pytest.mark.parametrize(
    "text", ["4 5", "1 1/2", "0. 5", "1,2,3", "10²", "1½", "1/0", "1/2/3", "1:9", "5%/10%", "in"]
)
def test_malformed_scalar_is_rejected(read_input, text):
    with pytest.raises(ModelInputError):
        read_input("read_number", text)


@pytest.mark.parametrize(
    ("expected", "texts"),
    [
        ("0.5 0.3 0.2", ["0.5,0.3,0.2", "0,5; 0,3; 0,2", "0,5 0,3 0,2", "0,5, 0,3, 0,2"]),
        ("0.5 0.3 0.2", ["0.5,0.3, 0.2", "[50 %, 30 % , 1 / 5]", "0.5，0.3，0.2"]),
        ("0.0001 0.9999", ["1/10,000 9999/10,000", "1 in 10,000, 9,999 in 10,000"]),
        ("0 1", ["0,1"]),
    ],
)
def test_list_values(expected, texts):
    values = tuple(map(Fraction, expected.split()))
    for text in texts:
        assert read_typed("read_probabilities", text, len(values)) == values
        assert read_typed("read_probabilities", serialize_input(LIST, text), len(values)) == values


@pytest.mark.parametrize(
    ("model_name", "inputs"),
    [
        ("discrete", "priors=1/10,000,9999/10,000 likelihoods=0.9,0.1"),
        ("discrete", "priors=1/3,1/3,1/3 likelihoods=1/10,000,0.5"),
        ("discrete", "priors=0.5,0.5 likelihoods=1/2,500,0.1"),
        ("discrete", "priors=0.5,0.5 likelihoods=0,01"),
        ("discrete", "priors=0,5,0,5 likelihoods=0.1,0.2"),
        ("discrete", "priors=0.5,0.5 likelihoods=0,5,0,2"),
        ("counts", "counts=1,000,30,40"),
        ("counts", "counts=1 000 30 40"),
    ],
)
def test_number_cut_by_list_separator_is_explained(model_name, inputs):
    with pytest.raises(ModelInputError, match="In a list") as raised:
        build_model_from_user_input(model_name, inputs)
    assert "%" not in str(raised.value)


def test_spaced_counts_keep_their_thousands():
    assert read_typed("read_counts", "1,000 2,500 30 40") == (1000, 2500, 30, 40)
    with pytest.raises(ModelInputError, match="1000 or 1"):
        read_typed("read_counts", "1.000,20,30,40")


def test_percent_advice_covers_every_value():
    with pytest.raises(ModelInputError) as raised:
        read_typed("read_probabilities", "25,1", 2)
    assert re.findall(r"\d+%", str(raised.value)) == ["25%", "1%"]


@pytest.mark.parametrize("text", ["150%", "3/2", "101", "-5"])
def test_percent_sign_is_not_advised_where_it_cannot_help(text):
    with pytest.raises(ModelInputError) as raised:
        read_typed("read_probability", text)
    assert "sign" not in str(raised.value)


@pytest.mark.parametrize(
    ("spec", "value", "expected"),
    [
        (SCALAR, "0,03", "0,03"),
        (SCALAR, "−18", "−18"),
        (SCALAR, "1 / 6", "1/6"),
        (SCALAR, "5 %", "5%"),
        (SCALAR, "1,000", "1,000"),
        (SCALAR, Decimal("1.000"), "1.000"),
        (COUNT, "1,000", "1000"),
        (COUNT, "10 000", "10000"),
        (LIST, ["0,5", ".50", "1,500 %"], "0.5,.50,1.500%"),
        (LIST, "0,5; 0,5", "0.5,0.5"),
        (LIST, ["positive", "-"], "positive,-"),
        (LIST, "+ + -", "+,+,-"),
        (LIST, [True, False], "true,false"),
        (COUNT_LIST, ["1,200", 30], "1200,30"),
    ],
)
def test_released_serialization_is_unchanged(spec, value, expected):
    assert serialize_input(spec, value) == expected


def test_lesson_list_entries_keep_their_thousands():
    assert serialize_input(LIST, ["1/10,000", "3 in 2,500"]) == "1/10000,3/2500"


def test_range_accepts_decimal_commas_and_rejects_ambiguous_ones():
    entry = {"from": "−0,5", "to": "0,5", "step": "0,5"}
    assert expand_choices(SCALAR, entry) == (Decimal("-0.5"), 0, Decimal("0.5"))
    with pytest.raises(ModelInputError, match="1000 or 1"):
        expand_choices(SCALAR, {"from": "1,000", "to": 2000, "step": 500})


def test_grouped_fraction_is_read_correctly_or_rejected():
    rng, accepted_count = Random(0), 0
    for _ in range(500):
        denominator = rng.randint(1, 999) * 10 ** rng.randint(2, 5)
        numerator = rng.randint(1, 10 ** rng.randint(0, 2))
        text = f"{numerator:,}{rng.choice(['/', ' in '])}{denominator:,}"
        try:
            value = read_typed("read_probability", text.replace(",", rng.choice(",. '\u00a0")))
        except ModelInputError:
            continue
        accepted_count += 1
        assert value == Fraction(numerator, denominator), text
    assert accepted_count > 400


def test_percent_advice_names_an_earlier_input_with_no_sign():
    with pytest.raises(ModelInputError, match="prevalence is 100%"):
        build_model_from_user_input("test", "prevalence=1 sensitivity=99 specificity=95 results=+")


def test_percent_advice_for_one_value_names_only_that_value():
    with pytest.raises(ModelInputError) as raised:
        read_typed("read_probability", "95")
    assert re.findall(r"\d+%", str(raised.value)) == ["95%"]


@pytest.mark.parametrize(
    ("line", "expected_key", "expected_readings"),
    [
        ("rates=1,2%", "rates", "1% or 100%"),
        ("rates=5 %; 1; 2", "rates", "1% or 100%"),
        ("prior_mean=1.200 mean=1.250,5", "prior_mean", "1200 or 1.2"),
        ("sigma=0,5 mean=-1.874", "mean", "-1874 or -1.8740"),
    ],
)
def test_mixed_notation_names_both_readings(line, expected_key, expected_readings):
    with pytest.raises(ModelInputError, match=expected_readings) as raised:
        reject_mixed_notation(parse_inputs(line), ["rates"])
    assert raised.value.key == expected_key


@pytest.mark.parametrize(
    "line",
    [
        "rates=1,0.25",
        "rates=100%,0.25,0",
        "rates=0,1 mean=1.200",
        "mean=1.200 n=1,000,000",
        "mean=1.8740 prior_mean=0.125 sigma=0,5",
    ],
)
def test_consistent_notation_is_accepted(line):
    assert reject_mixed_notation(parse_inputs(line), ["rates"]) is None


@pytest.mark.parametrize(
    ("model_name", "inputs"),
    [
        ("binomial", "rates=1,2% priors=50%,50% k=2 n=100"),
        ("normal", "prior_mean=1.200 prior_sd=100 sigma=200 n=4 mean=1.250,5"),
    ],
)
def test_user_input_with_mixed_notation_is_rejected(model_name, inputs):
    with pytest.raises(ModelInputError, match="two things"):
        build_model_from_user_input(model_name, inputs)
