"""The keys that describe a prior, and the interface that each family's elicitation implements."""

import math
import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import ClassVar

from content.errors import ModelInputError
from content.expressions import Expression, power, to_expression
from content.models.data_lists import EntryReader, read_entries, read_entry
from content.models.formulas import Formula
from content.models.input_numbers import split_list
from content.models.inputs import InputReader, InputSpec
from content.models.steps import Step
from content.models.variables import WrongVariable
from content.number_formatting import Number

SUMMARY_KEYS = ("prior_mean", "prior_mode", "prior_sd", "prior_variance", "prior_worth")
QUANTILE_KEYS = ("prior_quantiles", "prior_interval")
PRIOR_KEYS = SUMMARY_KEYS + QUANTILE_KEYS
# The text of each list input, as a format string over the names of its values.
LIST_FORMATS = frozendict(
    prior_quantiles="{prior_share_1}:{prior_quantile_1},{prior_share_2}:{prior_quantile_2}",
    prior_interval="{prior_low},{prior_high}",
)
INPUT_DESCRIPTIONS = frozendict(
    prior_mode="the value that you thought most likely before the data (the prior's peak)",
    prior_sd="how far off your first guess could easily be, as an SD",
    prior_variance="how unsure your first guess was, as a variance",
    prior_share_1="the share of your prior belief that lies below the lower value",
    prior_share_2="the share of your prior belief that lies below the higher value",
    prior_quantile_1="the lower of the two values that describe your prior",
    prior_quantile_2="the higher of the two values that describe your prior",
    prior_low="the lower end of the range that you believed in before the data",
    prior_high="the upper end of the range that you believed in before the data",
    level="the share of your belief that the interval holds",
    low_share="the share of the curve below the interval: half of what it leaves out",
    high_share="the share of the curve below the interval's upper end",
)
LEVEL_SPEC = InputSpec("level", "How much of your belief should the interval hold?", "90%")

_MIN_SHARE = Fraction(1, 10**6)
_MIN_SHARE_GAP = Fraction(1, 1000)
_MIN_PARAMETER, _MAX_PARAMETER = 1e-30, 1e15


@dataclass(frozen=True)
class Prior(ABC):
    """How a prior was stated. It holds no numbers, so problems of one shape share its steps."""

    parameter_names: ClassVar[tuple[str, str]]

    keys: frozenset[str] = frozenset()  # the names of its input values
    is_proper: bool = True

    @property
    def steps(self) -> Mapping[str, Step]:
        """The steps from the inputs to `parameter_names`, in dependency order."""
        return _build_steps(self)

    @property
    def quantile_names(self) -> tuple[str, ...]:
        """A share, its quantile, a larger share and its quantile, if the prior was so stated."""
        if "prior_low" in self.keys:
            return "low_share", "prior_low", "high_share", "prior_high"
        if "prior_share_1" in self.keys:
            return "prior_share_1", "prior_quantile_1", "prior_share_2", "prior_quantile_2"
        return ()

    @property
    def has_spread(self) -> bool:
        return not self.keys.isdisjoint(("prior_sd", "prior_variance"))

    @abstractmethod
    def iter_steps(self) -> Iterator[Step]: ...

    @abstractmethod
    def get_formula(self) -> Formula:
        """Return the formula of `steps`, if there are any."""

    @abstractmethod
    def enumerate_wrong_priors(self, values: Mapping[str, float]) -> Iterator[WrongVariable]:
        """Yield the substitutions of each misconception about `steps`."""

    def build_variance_expression(self) -> Expression:
        return power("prior_sd", 2) if "prior_sd" in self.keys else to_expression("prior_variance")

    def check_parameters(self, key: str, inputs: Mapping[str, Number]) -> None:
        """Raise ModelInputError for `key` if a step's value is beyond the limits of an input."""
        values = dict(inputs)
        for name, step in self.steps.items():
            value = values[name] = step.evaluate(values)
            is_too_small = not step.quantity_type.contains(0) and value < _MIN_PARAMETER
            if math.isnan(value) or is_too_small or abs(value) > _MAX_PARAMETER:
                message = (
                    "A prior that fits those figures would be too narrow or too lopsided to "
                    f"compute. Check {key}."
                )
                raise ModelInputError(key, message)


@lru_cache(maxsize=128)
def _build_steps(prior: Prior) -> dict[str, Step]:
    return {step.name: step for step in prior.iter_steps()}


def build_prior_specs(examples: Mapping[str, str], worth_unit: str) -> dict[str, InputSpec]:
    """Return the spec of each of PRIOR_KEYS. `examples` has a value for each."""
    specs = (
        InputSpec("prior_mean", "What was your best guess beforehand, as a mean?"),
        InputSpec("prior_mode", "Which value did you think the most likely beforehand?"),
        InputSpec("prior_sd", "How unsure was that guess, as an SD?"),
        InputSpec(
            "prior_variance", "How unsure was that guess, as a variance?", conflicts=("prior_sd",)
        ),
        InputSpec("prior_worth", f"How many {worth_unit} is that guess worth?"),
        InputSpec(
            "prior_quantiles",
            "Give two points of your prior, each as share:value. That share of your belief lies "
            "below that value.",
            conflicts=SUMMARY_KEYS,
            is_list=True,
        ),
        InputSpec(
            "prior_interval",
            "Between which two values did you expect it to lie?",
            conflicts=(*SUMMARY_KEYS, "prior_quantiles"),
            is_list=True,
        ),
    )
    return {spec.name: replace(spec, example=examples[spec.name]) for spec in specs}


def list_given_keys(reader: InputReader) -> list[str]:
    return [key for key in PRIOR_KEYS if key in reader]


def read_level(reader: InputReader) -> dict[str, Number]:
    level = reader.read_probability("level")
    if level in (0, 1):
        raise ModelInputError("level", "level must be between 0 and 1, such as 90%.")
    return split_level(level)


def split_level(level: Fraction) -> dict[str, Number]:
    """Return `level`, and the shares of a distribution below the ends of that central interval."""
    return {"level": level, "low_share": (1 - level) / 2, "high_share": (1 + level) / 2}


def read_description(reader: InputReader, read_location: EntryReader) -> dict[str, Number]:
    """Read two of SUMMARY_KEYS, or one of QUANTILE_KEYS.

    `read_location` reads a value of the unknown. At least one of PRIOR_KEYS must be given.
    """
    if "prior_quantiles" in reader:
        return _read_quantiles(reader, read_location)
    if "prior_interval" in reader:
        return _read_interval(reader, read_location)
    keys = list_given_keys(reader)
    if len(keys) > 2:
        message = f"Two figures fix a prior, but you gave {', '.join(keys)}. Keep two."
        raise ModelInputError(keys[-1], message)
    if len(keys) == 1:
        is_location = keys[0] in ("prior_mean", "prior_mode")
        missing = ("prior_sd", "prior_worth") if is_location else ("prior_mean", "prior_mode")
        message = f"{missing[0]} is missing. A prior needs it, or {missing[1]}, beside {keys[0]}."
        raise ModelInputError(missing[0], message)
    return {
        key: Fraction(read_location(reader, key))
        if key in ("prior_mean", "prior_mode")
        else reader.read_positive(key)
        for key in keys
    }


def get_variance(values: Mapping[str, Number]) -> Number:
    return values["prior_sd"] ** 2 if "prior_sd" in values else values["prior_variance"]


def _read_quantiles(reader: InputReader, read_location: EntryReader) -> dict[str, Number]:
    key = "prior_quantiles"
    pairs = [
        text.split(":") for text in split_list(key, re.sub(" ?: ?", ":", reader.read_text(key)))
    ]
    if [len(pair) for pair in pairs] != [2, 2] or not all(map(all, pairs)):
        message = f"{key} needs two pairs of share:value, such as 0.5:0.55,0.9:0.8."
        raise ModelInputError(key, message)
    (low_share, low), (high_share, high) = sorted(
        (read_entry(key, share, InputReader.read_probability), read_entry(key, text, read_location))
        for share, text in pairs
    )
    _check_shares(key, low_share, high_share)
    if low >= high:
        raise ModelInputError(key, f"In {key}, the larger share must have the larger value.")
    return {
        "prior_share_1": low_share,
        "prior_quantile_1": low,
        "prior_share_2": high_share,
        "prior_quantile_2": high,
    }


def _read_interval(reader: InputReader, read_location: EntryReader) -> dict[str, Number]:
    key = "prior_interval"
    ends = read_entries(reader, key, read_location)
    if len(ends) != 2 or ends[0] >= ends[1]:
        raise ModelInputError(key, f"{key} needs two values: the lower end, then the upper end.")
    if "level" not in reader:
        message = f"level is missing. Say how sure you are of {key}, such as level=95%."
        raise ModelInputError("level", message)
    shares = read_level(reader)
    _check_shares("level", shares["low_share"], shares["high_share"])
    return {"prior_low": ends[0], "prior_high": ends[1]} | shares


def _check_shares(key: str, low_share: Number, high_share: Number) -> None:
    if min(low_share, 1 - high_share) < _MIN_SHARE or high_share - low_share < _MIN_SHARE_GAP:
        message = (
            f"{key} must leave at least 0.1% of your belief between its two values, and at least "
            "0.0001% on each side of them."
        )
        raise ModelInputError(key, message)
