"""Inputs that list observations, such as `data=5,2,7`, and the names of their entries."""

from collections.abc import Callable, Collection, Mapping, Sequence
from fractions import Fraction

from content.errors import ModelInputError
from content.expressions import add, divide
from content.models.formulas import Formula
from content.models.input_numbers import split_list
from content.models.inputs import MAX_LIST_LENGTH, InputReader
from content.models.steps import Step
from content.number_formatting import Number
from content.quantity_types import QuantityType

# The entries of a longer list get no names, because a step could not print them all.
MAX_NAMED_ENTRY_COUNT = 12
MEAN_FORMULA = Formula(
    "x̄ = (x₁ + x₂ + …) ÷ n", (("x̄", "the average"), ("n", "the number of observations: {n}"))
)

type EntryReader = Callable[[InputReader, str], Fraction | int]


def read_entry(key: str, text: str, read: EntryReader) -> Fraction:
    """Parse `text`, which is one part of the input `key`, with a method of InputReader."""
    return Fraction(read(InputReader({key: text}, [key]), key))


def read_entries(reader: InputReader, key: str, read: EntryReader) -> list[Fraction]:
    texts = split_list(key, reader.read_text(key))
    if len(texts) > MAX_LIST_LENGTH:
        message = f"{key} can have up to {MAX_LIST_LENGTH:,} values. Give their summary instead."
        raise ModelInputError(key, message)
    if not all(texts):
        raise ModelInputError(key, f"{key} has an empty entry. Put one number between commas.")
    return [read_entry(key, text, read) for text in texts]


def name_entries(key: str, entries: Sequence[Fraction]) -> dict[str, Number]:
    """Return `entries` as input values: `key` if there is one, or else `key_1`, `key_2`..."""
    if len(entries) == 1:
        return {key: entries[0]}
    if len(entries) > MAX_NAMED_ENTRY_COUNT:
        return {}
    return {f"{key}_{number}": entry for number, entry in enumerate(entries, 1)}


def list_entry_names(key: str, values: Collection[str]) -> tuple[str, ...]:
    """Return the names among `values` that `name_entries` gave to the list `key`."""
    names = (key, *(f"{key}_{number}" for number in range(1, MAX_NAMED_ENTRY_COUNT + 1)))
    return tuple(name for name in names if name in values)


def describe_entries(key: str, values: Mapping[str, Number], template: str) -> dict[str, str]:
    """Return `template` for each entry of the list `key`, formatted with the entry's number."""
    names = list_entry_names(key, values)
    return {name: template.format(number) for number, name in enumerate(names, 1)}


def summarize_sample(entries: Sequence[Fraction]) -> dict[str, Number]:
    """Return the input values of `data`, from which `build_mean_step` computes the average."""
    values = name_entries("data", entries) or {"data_total": sum(entries, Fraction())}
    return values | {"n": Fraction(len(entries))}


def describe_sample(values: Mapping[str, Number]) -> dict[str, str]:
    return describe_entries("data", values, "observation number {}") | {
        "data_total": "the sum of the observations",
        "n": "the number of observations",
        "mean": "the average of the observations",
    }


def build_mean_step(entry_names: Sequence[str]) -> Step:
    """Return the step `mean`, from the entries or, if they have no names, from their total."""
    return Step(
        "mean",
        "Data's average",
        divide(add(*entry_names or ["data_total"]), "n"),
        question="What is the average of the {n} observations?",
        rule="Add the observations, and divide by how many there are.",
        reason="Each observation is as likely to be too high as too low, so their average is the "
        "best that the data alone can say.",
        description="the average of the observations",
        quantity_type=QuantityType.REAL,
    )
