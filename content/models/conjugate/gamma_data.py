"""The data of the gamma model: events and their exposure, from counts or from waiting times."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from content.errors import ModelInputError
from content.models.data_lists import describe_entries, name_entries, read_entries
from content.models.inputs import InputReader
from content.number_formatting import Number

DATA_KEYS = ("events", "data", "exposure", "waits", "survivors")


class EventTerms(NamedTuple):
    """The names of the input values that add up to the events, and to the exposure."""

    events: tuple[str, ...]
    exposure: tuple[str, ...]
    has_waits: bool = False

    @property
    def total_events(self) -> str:
        return self.events[0] if len(self.events) == 1 else "total_events"

    @property
    def total_exposure(self) -> str:
        return self.exposure[0] if len(self.exposure) == 1 else "total_exposure"


class EventData(NamedTuple):
    """A count and an exposure for each batch. A wait is a batch of 1, and a survivor one of 0."""

    counts: Sequence[Fraction]
    exposures: Sequence[Fraction]
    terms: EventTerms
    input_values: dict[str, Number]


def read_event_data(reader: InputReader) -> EventData | None:
    """Return None if `reader` has none of DATA_KEYS."""
    if "waits" in reader or "survivors" in reader:
        return _read_waits(reader)
    if not any(key in reader for key in DATA_KEYS):
        return None
    key = "data" if "data" in reader else "events"
    counts = read_entries(reader, key, InputReader.read_count)
    if key == "data" and "exposure" not in reader:
        return _build_data(counts, [Fraction(1)] * len(counts), name_entries(key, counts), {})
    exposures = read_entries(reader, "exposure", InputReader.read_positive)
    if len(exposures) != len(counts):
        message = (
            f"Give one exposure for each count: {key} has {len(counts)}, and exposure has "
            f"{len(exposures)}. A comma separates values, so write 2500 for 2,500."
        )
        raise ModelInputError("exposure", message)
    named_counts, named_exposures = name_entries(key, counts), name_entries("exposure", exposures)
    return _build_data(counts, exposures, named_counts, named_exposures)


def _read_waits(reader: InputReader) -> EventData:
    waits, survivors = (
        read_entries(reader, key, InputReader.read_positive) if key in reader else []
        for key in ("waits", "survivors")
    )
    counts = [Fraction(1)] * len(waits) + [Fraction(0)] * len(survivors)
    times = name_entries("waits", waits) | name_entries("survivors", survivors)
    named_times = times if len(times) == len(counts) else {}
    return _build_data(counts, waits + survivors, {}, named_times, has_waits=True)


def _build_data(
    counts: Sequence[Fraction],
    exposures: Sequence[Fraction],
    named_counts: dict[str, Number],
    named_exposures: dict[str, Number],
    *,
    has_waits: bool = False,
) -> EventData:
    """Where the entries have no names, their total is an input value in their place."""
    named_counts = named_counts or {"total_events": sum(counts, Fraction())}
    named_exposures = named_exposures or {"total_exposure": sum(exposures, Fraction())}
    terms = EventTerms(tuple(named_counts), tuple(named_exposures), has_waits)
    return EventData(counts, exposures, terms, named_counts | named_exposures)


def describe_event_data(values: Mapping[str, Number]) -> dict[str, str]:
    return {
        **describe_entries("events", values, "the number of events in batch {}"),
        **describe_entries("data", values, "the number of events in batch {}"),
        **describe_entries("exposure", values, "the exposure of batch {}"),
        **describe_entries("waits", values, "the wait for event {}"),
        **describe_entries("survivors", values, "how long survivor {} has gone with no event"),
        "events": "the number of real events",
        "exposure": "the real exposure: how long, or how much, you watched",
        "total_events": "the number of real events",
        "total_exposure": "the real exposure: how long, or how much, you watched in all",
    }
