"""Reading a grid's values, weights, likelihood and data."""

import math
import re
from collections.abc import Callable
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from content.errors import ModelInputError
from content.grammar.formulas import FormulaError, parse_formula
from content.models.conjugate.gamma_data import read_event_data
from content.models.data_lists import name_entries, read_entries
from content.models.grid import factors
from content.models.grid.factors import FLAT, VARIABLE_NAME, Factor
from content.models.grid.update import MAX_OPERATION_TOTAL, Grid
from content.models.grid.values import GridValues, ValueInterval, ValueList, ValueSteps
from content.models.input_numbers import list_readings
from content.models.inputs import RANGE_SEPARATOR, InputReader, InputSpec, is_formula
from content.number_formatting import Number, format_number

MAX_POINT_COUNT = 100_001  # 0..1 in steps of 0.00001
MAX_FUTURE_TRIALS = 1000
_MIN_RELATIVE_GAP = Fraction(1, 10**12)  # nearer values cannot be told apart as floats

_INFINITY = re.compile(r"(?i)([-−+]?)\s*(?:inf|infinity|∞)")

INPUT_SPECS = (
    InputSpec(
        "values",
        "What values could the unknown take? Give a list, or a range such as 0..1.",
        "0.25, 0.5, 0.75",
        is_list=True,
        accepts_formula=True,
    ),
    InputSpec(
        "likelihood",
        "How do the data depend on it? Say binomial, poisson, exponential, uniform or normal, or "
        "give a formula in x.",
        "x^2 (1 - x)",
        is_list=True,
        accepts_formula=True,
    ),
)
OPTIONAL_INPUT_SPECS = (
    InputSpec("step", "How far apart are the values in the range?", "0.01"),
    InputSpec(
        "weights",
        "How likely was each value beforehand? Give a list at any scale, or a formula in x.",
        "1, 2, 1",
        is_list=True,
        accepts_formula=True,
    ),
    InputSpec("n", "How many trials or observations were there?", "10", is_count=True),
    InputSpec("k", "In how many of the trials did it happen?", "7", is_count=True),
    InputSpec(
        "data",
        "What numbers did you observe?",
        "7, 16",
        conflicts=("n", "k", "mean", "events"),
        is_list=True,
    ),
    InputSpec("events", "How many events did you see?", "5", is_count=True, is_list=True),
    InputSpec("exposure", "In how much exposure, such as weeks or km?", "2", is_list=True),
    InputSpec("mean", "What was the average of the observations?", "17.2"),
    InputSpec("sigma", "What is the SD of a single observation?", "4"),
    InputSpec("next", "For how many future trials, or how much exposure, shall I predict?", "1"),
)
_LIKELIHOOD_KEYS = ("n", "k", "data", "events", "exposure", "mean", "sigma", "next")


class GridInputs(NamedTuple):
    grid: Grid
    observation_model: Factor  # the likelihood. Without data, `grid` has FLAT in its place.
    input_values: dict[str, Number]  # the data, and `next`


def read_grid_inputs(reader: InputReader) -> GridInputs:
    """Raises ModelInputError."""
    values = _read_values(reader)
    text = reader.read_text("weights").lower() if "weights" in reader else "flat"
    weights = FLAT if text in ("flat", "uniform") else _read_factor(reader, "weights", values)
    name = reader.read_text("likelihood").lower() if "likelihood" in reader else ""
    input_values: dict[str, Number] = {}
    if name in _READERS_BY_NAME:
        keys, read_likelihood = _READERS_BY_NAME[name]
        _reject_other_keys(reader, keys, f"likelihood={name} takes {', '.join(keys)}.")
        observation_model, input_values = read_likelihood(reader, values)
        _validate_domain(name, observation_model, values)
        statistics = observation_model.get_statistics()
        has_data = bool(statistics.get("n") or statistics.get("exposure"))
        input_values |= statistics if has_data else {}
        input_values["next"] = _read_next(reader, observation_model)
    else:
        observation_model = _read_factor(reader, "likelihood", values) if name else FLAT
        _reject_other_keys(reader, (), f"Give likelihood as one of {_LIKELIHOOD_NAMES}.")
        has_data = bool(name)
    grid = Grid(values, weights, observation_model if has_data else FLAT)
    _validate_cost(grid)
    return GridInputs(grid, observation_model, input_values)


def _read_values(reader: InputReader) -> GridValues:
    ends = RANGE_SEPARATOR.split(reader.read_text("values").strip("[]() "))
    if len(ends) == 1:
        return _read_value_list(reader)
    if len(ends) > 2:
        raise ModelInputError("values", "Write a range as its two ends, such as 0..1.")
    lower, upper = map(_parse_end, ends)
    if not lower < upper:
        raise ModelInputError("values", "A range needs its lower end first, as in 0..1.")
    if "step" not in reader:
        return ValueInterval(lower, upper)
    if not (isinstance(lower, Fraction) and isinstance(upper, Fraction)):
        raise ModelInputError("step", "With a step, give the range two ends, as in 1..10000.")
    step = reader.read_positive("step")
    count = (upper - lower) // step + 1
    if count == 1:
        raise ModelInputError("step", "step is wider than the whole range. Give a smaller one.")
    if count > MAX_POINT_COUNT:
        message = (
            f"That makes {format_number(Fraction(count))} values, and the limit is "
            f"{MAX_POINT_COUNT:,}. Use a bigger step, or none for a continuous range."
        )
        raise ModelInputError("step", message)
    if step < _MIN_RELATIVE_GAP * max(abs(lower), abs(upper)):
        raise ModelInputError("step", "step is too small to tell values of that size apart.")
    return ValueSteps(lower, step, count)


def _parse_end(text: str) -> Fraction | float:
    if match := _INFINITY.fullmatch(text):
        return math.inf if match[1] in ("", "+") else -math.inf
    if not list_readings(text):
        raise ModelInputError("values", "Each end of a range must be a number, as in 0..1.")
    return InputReader({"values": text}, ["values"]).read_number("values")


def _read_value_list(reader: InputReader) -> ValueList:
    if re.search(r"\d\s*(?:[-–:]|to)\s*\d", reader.read_text("values").replace(" -", ",")):
        raise ModelInputError("values", "Write a range with two dots, such as 0..1.")
    entries = reader.read_numbers("values")
    if "step" in reader:
        raise ModelInputError("step", "step goes with a range, such as values=0..1, not a list.")
    for lower, upper in pairwise(sorted(entries)):
        if upper - lower <= _MIN_RELATIVE_GAP * abs(upper):
            raise ModelInputError("values", f"values has {format_number(upper)} twice. Keep one.")
    return ValueList(entries)


def _read_factor(reader: InputReader, key: str, values: GridValues) -> Factor:
    text = reader.read_text(key)
    if key == "likelihood" and text.isalpha() and len(text) > 1:
        message = f"likelihood must be one of {_LIKELIHOOD_NAMES}, a formula in x, or a list."
        raise ModelInputError(key, message)
    if is_formula(text):
        try:
            return factors.Typed(parse_formula(text, [VARIABLE_NAME]))
        except FormulaError as error:
            raise ModelInputError(key, f"In {key}: {error}") from None
    if key == "weights" and list_readings(text) and "," not in text and " " not in text:
        reader.read_positive(key)
        return FLAT
    if isinstance(values, ValueInterval):
        message = f"With a continuous range, {key} must be a formula in x. For a list, give a step."
        raise ModelInputError(key, message)
    entries = reader.read_numbers(key, len(values))
    if min(entries) < 0 or (key == "weights" and not any(entries)):
        raise ModelInputError(key, f"{key} cannot be negative, and at least one must be above 0.")
    return factors.Listed(entries)


def _reject_other_keys(reader: InputReader, keys: tuple[str, ...], advice: str) -> None:
    for key in _LIKELIHOOD_KEYS:
        if key in reader and key not in keys:
            # If the likelihood is only missing, /solve keeps `key` and asks for it.
            error_key = key if "likelihood" in reader else "likelihood"
            raise ModelInputError(error_key, f"{key} has no use here. {advice}")


def _validate_domain(name: str, likelihood: Factor, values: GridValues) -> None:
    (lower, upper), (least, greatest) = values.get_bounds(), likelihood.domain
    if lower < least or upper > greatest:
        allowed = "from 0 to 1" if greatest == 1 else "0 or more"
        raise ModelInputError("values", f"With likelihood={name}, values must be {allowed}.")
    if 0 < greatest - upper < _MIN_RELATIVE_GAP:
        raise ModelInputError("values", "A rate that near 1 cannot be told apart from 1.")


def _validate_cost(grid: Grid) -> None:
    if isinstance(grid.values, ValueInterval):
        return
    if len(grid.values) > (limit := MAX_OPERATION_TOTAL // max(grid.operation_count, 1)):
        message = (
            f"With formulas this long, the limit is {limit:,} "
            "values. Use a bigger step, or none for a continuous range."
        )
        raise ModelInputError("step", message)


def _read_next(reader: InputReader, likelihood: Factor) -> Fraction:
    if "next" not in reader:
        return Fraction(1)
    if isinstance(likelihood, factors.Poisson):
        return reader.read_positive("next")
    count = reader.read_count("next")
    if count != 1 and isinstance(likelihood, factors.Exponential | factors.Uniform):
        raise ModelInputError("next", "With this likelihood, next is one observation: give 1.")
    if not 1 <= count <= MAX_FUTURE_TRIALS:
        raise ModelInputError("next", f"next must be from 1 to {MAX_FUTURE_TRIALS:,}.")
    return Fraction(count)


type _Likelihood = tuple[Factor, dict[str, Number]]


def _read_binomial(reader: InputReader, _: GridValues) -> _Likelihood:
    if "k" not in reader and "n" not in reader:
        return factors.Binomial(), {}
    k, n = map(Fraction, reader.read_successes_and_trials("k", "n"))
    return factors.Binomial(k, n), {"k": k, "n": n, "misses": n - k}


def _read_poisson(reader: InputReader, _: GridValues) -> _Likelihood:
    if not (data := read_event_data(reader)):
        return factors.Poisson(), {}
    likelihood = factors.Poisson(sum(data.counts, Fraction()), sum(data.exposures, Fraction()))
    return likelihood, name_entries("data", data.counts) if "data" in reader else {}


def _read_exponential(reader: InputReader, _: GridValues) -> _Likelihood:
    data = read_entries(reader, "data", InputReader.read_non_negative) if "data" in reader else []
    likelihood = factors.Exponential(Fraction(len(data)), sum(data, Fraction()))
    return likelihood, name_entries("data", data)


def _read_uniform(reader: InputReader, values: GridValues) -> _Likelihood:
    data = read_entries(reader, "data", InputReader.read_non_negative) if "data" in reader else []
    is_discrete = values.has_only_integers() and all(x.is_integer() and x > 0 for x in data)
    likelihood = factors.Uniform(Fraction(len(data)), max(data, default=0), is_discrete)
    return likelihood, name_entries("data", data)


def _read_normal(reader: InputReader, _: GridValues) -> _Likelihood:
    sigma = reader.read_positive("sigma")
    values: dict[str, Number] = {"sigma": sigma}
    if "data" in reader:
        data = read_entries(reader, "data", InputReader.read_number)
        likelihood = factors.Normal(Fraction(len(data)), sum(data, Fraction()) / len(data), sigma)
        return likelihood, values | name_entries("data", data)
    if "n" not in reader and "mean" not in reader:
        return factors.Normal(sigma=sigma), values
    n, mean = Fraction(reader.read_count("n")), reader.read_number("mean")
    return factors.Normal(n, mean, sigma), values


_READERS_BY_NAME: frozendict[
    str, tuple[tuple[str, ...], Callable[[InputReader, GridValues], _Likelihood]]
] = frozendict(
    binomial=(("k", "n", "next"), _read_binomial),
    poisson=(("data", "events", "exposure", "next"), _read_poisson),
    exponential=(("data", "next"), _read_exponential),
    uniform=(("data", "next"), _read_uniform),
    normal=(("sigma", "data", "n", "mean", "next"), _read_normal),
)
_LIKELIHOOD_NAMES = ", ".join(_READERS_BY_NAME)
