"""The inputs of a decision: the loss of each action, a forecast, and the costs of an amount."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import TYPE_CHECKING

from content.errors import ModelInputError
from content.models.inputs import InputReader, InputSpec, make_slug
from content.models.variables import Role, TableVariable
from content.number_formatting import Number

if TYPE_CHECKING:
    from content.models.queries.groups import Group

LOSSES_KEY, FORECAST_KEY, ACTIONS_KEY = "losses", "forecast", "actions"
SHORTAGE_KEY, SURPLUS_KEY = "shortage_cost", "surplus_cost"
COST_DESCRIPTIONS = frozendict(
    {SHORTAGE_KEY: "the cost of one too few", SURPLUS_KEY: "the cost of one too many"}
)
DECISION_SPECS = (
    InputSpec(
        LOSSES_KEY,
        "What does each action cost under each explanation? Put ; between the actions.",
        "40, 40; 300, 0",
        is_list=True,
        has_rows=True,
    ),
    InputSpec(
        FORECAST_KEY,
        "Under each explanation, how likely is the forecast to give a warning?",
        "80%, 20%",
        is_list=True,
    ),
    InputSpec(SHORTAGE_KEY, "What does it cost to have one too few?", "3"),
    InputSpec(SURPLUS_KEY, "What does it cost to have one too many?", "1"),
)
# The inputs that have an entry for each hypothesis.
STAKES_KEYS = (LOSSES_KEY, FORECAST_KEY)

_CURRENCY_SIGN = re.compile("[$£€¥₹]")
_ENTRY_NAME = re.compile(r"(?:loss\d+|warning)_\w+")


@dataclass(frozen=True)
class Stakes:
    """The names of a decision's values. `losses` and `warnings` are empty if they are not given."""

    hypotheses: tuple[str, ...] = ()
    slugs: tuple[str, ...] = ()  # a unique one for each hypothesis
    actions: tuple[str, ...] = ()  # as a sentence names them: “cover them”, or action 1
    losses: tuple[tuple[str, ...], ...] = ()  # a row for each action: `loss2_frost`
    warnings: tuple[str, ...] = ()  # each hypothesis's chance of a warning: `warning_frost`
    zero_losses: frozenset[str] = frozenset()  # an expected loss has no term for these

    def iter_entries(self) -> Iterator[tuple[str, str]]:
        """Yield the name and the description of each value."""
        for action, row in zip(self.actions, self.losses, strict=True):
            for hypothesis, name in zip(self.hypotheses, row, strict=True):
                yield name, f"the loss of {action} in the “{hypothesis}” case"
        for hypothesis, name in zip(self.hypotheses, self.warnings, strict=False):
            yield name, f"the chance of a warning in the “{hypothesis}” case"

    def replace_entries(
        self, inputs: Mapping[str, str], entries: Mapping[str, str]
    ) -> dict[str, str]:
        """Return a lesson's `inputs` with each value that `entries` names replaced."""
        result = dict(inputs)
        for key, rows in (LOSSES_KEY, self.losses), (FORECAST_KEY, (self.warnings,)):
            if key in inputs:
                texts = (line.split(",") for line in inputs[key].split(";"))
                result[key] = ";".join(
                    ",".join(map(entries.get, names, row))
                    for names, row in zip(rows, texts, strict=False)
                )
        return result


def is_stakes_entry(name: str) -> bool:
    """Return whether `name` has the form of one of `Stakes.iter_entries`."""
    return _ENTRY_NAME.fullmatch(name) is not None


def strip_currency(inputs: Mapping[str, str]) -> dict[str, str]:
    """Return `inputs` with no currency sign in any amount of money."""
    return {
        key: _CURRENCY_SIGN.sub("", text) if key in (LOSSES_KEY, *COST_DESCRIPTIONS) else text
        for key, text in inputs.items()
    }


def read_stakes(
    inputs: Mapping[str, str], groups: Sequence[Group], action_names: tuple[str, ...]
) -> tuple[Stakes, dict[str, Number]]:
    """Read the STAKES_KEYS of `inputs`, and return their values too. Raises ModelInputError."""
    if not (key := next((key for key in STAKES_KEYS if key in inputs), "")):
        return Stakes(), {}
    if len(groups) > 1:
        raise ModelInputError(key, f"{key} is for one group, so it can't go with vs.")
    if not isinstance(table := groups[0].get_variable(Role.POSTERIOR), TableVariable):
        message = (
            f"{key} needs a short list of hypotheses, as discrete has. For an amount, give "
            f"{SHORTAGE_KEY} and {SURPLUS_KEY}."
        )
        raise ModelInputError(key, message)
    reader, count = InputReader(strip_currency(inputs), list(inputs)), len(table.hypotheses)
    slugs = tuple(map(make_slug, table.hypotheses))
    if len(set(slugs) - {""}) < count:
        slugs = tuple(f"h{number}" for number in range(1, count + 1))
    rows = reader.read_rows(LOSSES_KEY, count) if LOSSES_KEY in reader else ()
    if len(rows) == 1:
        message = "losses needs a row for each of 2 or more actions, with ; between the rows."
        raise ModelInputError(LOSSES_KEY, message)
    distinct_count = len(set(map(make_slug, action_names)) - {""})
    if rows and action_names and not len(rows) == len(action_names) == distinct_count:
        message = f"actions needs {len(rows)} different names, one for each row of losses."
        raise ModelInputError(ACTIONS_KEY, message)
    numbers = range(1, len(rows) + 1)
    actions = (f"“{action_names[n - 1]}”" if action_names else f"action {n}" for n in numbers)
    chances = reader.read_probabilities(FORECAST_KEY, count) if FORECAST_KEY in reader else ()
    losses = tuple(tuple(f"loss{number}_{slug}" for slug in slugs) for number in numbers)
    values: dict[str, Number] = dict(zip(chain(*losses), chain(*rows), strict=True))
    stakes = Stakes(
        table.hypotheses,
        slugs,
        tuple(actions),
        losses,
        tuple(f"warning_{slug}" for slug in slugs) if chances else (),
        frozenset(name for name, loss in values.items() if not loss),
    )
    return stakes, values | dict(zip(stakes.warnings, chances, strict=True))
