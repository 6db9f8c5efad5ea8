"""The inputs that each model asks for, and the other ways in which a problem may state them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from content.models import MODELS
from content.models.guided.prompts import MissingReplyError, ReplyReader


class Option(NamedTuple):
    label: str
    entries: Sequence[Entry] = ()
    inputs: Mapping[str, str] = frozendict()  # that choosing it sets


class Choice(NamedTuple):
    """Without a `question`, the first option's first key is asked for, above the other options."""

    name: str
    options: Sequence[Option]
    question: str = ""


class Reworded(NamedTuple):
    """An input whose question is narrower here than its model's own."""

    key: str
    question: str
    example: str


type Entry = str | Reworded | Choice  # a `str` is an input's key


class Form(NamedTuple):
    prior: Sequence[Entry]
    data: Sequence[Entry] = ()
    other_data_keys: Sequence[str] = ()  # only a typed line gives these


def _offer(name: str, default: Sequence[Entry], *alternatives: Option) -> Choice:
    return Choice(f"{name}-form", (Option("", default), *alternatives))


_NO_DATA = Option("No data yet")
_MEAN_AND_WORTH = Option("A mean and a worth", ("prior_mean", "prior_worth"))
_MEAN_AND_SD = Option("A mean and an SD", ("prior_mean", "prior_sd"))
_PERCENTILES = Option("Two percentiles", ("prior_quantiles",))
_OBSERVATIONS = Option("A list of the values", ("data",))
_NOISE = _offer("noise", ["sigma"], Option("Its variance", ("variance",)))
_TRIALS = _offer("data", ["n", "k"], _NO_DATA)
_FLAT_PRIOR = Option("A flat prior")
_GRID_LIST = Reworded("values", "Which values could it take?", "0.25, 0.5, 0.75")
_GRID_CURVE = _offer(
    "prior",
    [Reworded("weights", "What is the prior, as a formula in x?", "x (1 - x)")],
    _FLAT_PRIOR,
)
_GRID_RANGE = Reworded("values", "From where to where? Put two dots between the ends.", "0..1")
_GRID_FORMULA = Reworded("likelihood", "How likely are the data, as a formula in x?", "x^2 (1 - x)")
_GRID_VALUES = Choice(
    "values-form",
    (
        Option("A list of values", (_GRID_LIST, _offer("prior", ["weights"], _FLAT_PRIOR))),
        Option("A range, in steps", (_GRID_RANGE, "step", _GRID_CURVE)),
        Option("Any value in a range", (_GRID_RANGE, _GRID_CURVE)),
    ),
    "Call the unknown x. What values could it take?",
)
_GRID_LIKELIHOOD = Choice(
    "likelihood-form",
    (
        Option("Successes in trials", ("n", "k"), {"likelihood": "binomial"}),
        Option("Counts of events", ("events", "exposure"), {"likelihood": "poisson"}),
        Option("Waiting times", ("data",), {"likelihood": "exponential"}),
        Option("Numbers up to x", ("data",), {"likelihood": "uniform"}),
        Option("Measurements of x", ("sigma", "data"), {"likelihood": "normal"}),
        Option("A formula in x", (_GRID_FORMULA,)),
        _NO_DATA,
    ),
    "What kind of data do you have?",
)

_FORMS = frozendict(
    discrete=Form(
        [_offer("prior", ["priors"], Option("Counts or a ratio", ("weights",)))],
        [
            _offer(
                "data",
                ["likelihoods"],
                Option("A repeated outcome", ("rates", "times")),
                Option("Density heights", ("densities",)),
            )
        ],
    ),
    binomial=Form(["rates", "priors"], ["n", "k"]),
    odds=Form(
        ["prior"],
        [
            _offer(
                "data",
                ["ratios"],
                Option("A clue's two chances", ("likelihoods",)),
                Option("A chance to reach", ("target",)),
                _NO_DATA,
            )
        ],
    ),
    beta=Form(
        [
            _offer(
                "prior",
                ["a", "b"],
                Option("A flat prior", inputs={"a": "1", "b": "1"}),
                _MEAN_AND_WORTH,
                _MEAN_AND_SD,
                _PERCENTILES,
            )
        ],
        [_TRIALS],
        ("n2", "k2"),
    ),
    normal=Form(
        [
            _offer(
                "prior",
                [
                    "prior_mean",
                    _offer(
                        "spread",
                        ["prior_sd"],
                        Option("A variance", ("prior_variance",)),
                        Option("A worth", ("prior_worth",)),
                    ),
                ],
                _FLAT_PRIOR,
                _PERCENTILES,
            )
        ],
        [_NOISE, _offer("data", ["n", "mean"], _OBSERVATIONS, _NO_DATA)],
    ),
    t=Form([], [_offer("data", ["n", "mean", "sd"], _OBSERVATIONS)]),
    gamma=Form(
        [
            _offer(
                "prior",
                ["shape", _offer("scale", ["rate"], Option("A scale", ("scale",)))],
                _MEAN_AND_WORTH,
                _MEAN_AND_SD,
                _PERCENTILES,
            )
        ],
        [
            _offer(
                "data",
                ["events", "exposure"],
                Option("A list of counts", ("data",)),
                Option("Waiting times", ("waits",)),
                _NO_DATA,
            )
        ],
        ("survivors",),
    ),
    grid=Form([_GRID_VALUES], [_GRID_LIKELIHOOD], ("mean",)),
)
# These choose the kind of data, so neither a prediction nor a second group asks for them.
FORM_ONLY_KEYS = ("likelihood",)


def get_form(model_name: str) -> Form:
    """Return the model's form, which by default has its required inputs and no alternatives."""
    return _FORMS.get(model_name) or Form([spec.name for spec in MODELS[model_name].input_specs])


def read_entries(reader: ReplyReader, entries: Sequence[Entry]) -> None:
    """Add the inputs of `entries` to `reader`. Raises MissingReplyError."""
    for entry in entries:
        if isinstance(entry, str):
            reader.read_input(entry)
        elif isinstance(entry, Reworded):
            reader.read_input(*entry)
        else:
            option = _read_choice(reader, entry)
            reader.inputs |= option.inputs
            read_entries(reader, option.entries)


def _read_choice(reader: ReplyReader, choice: Choice) -> Option:
    options = {option.label: option for option in choice.options if option.label}
    if choice.question or reader.replies.get(choice.name) in options:
        return reader.select(choice.name, choice.question, options)
    default = choice.options[0]
    if next(iter_keys(default.entries)) not in reader.replies:
        try:
            read_entries(reader, default.entries)
        except MissingReplyError as missing:
            prompt = replace(missing.prompt, choice_name=choice.name, options=tuple(options))
            raise MissingReplyError(prompt) from None
    return default


def iter_keys(entries: Sequence[Entry]) -> Iterator[str]:
    """Yield every key that `entries` can ask for."""
    for entry in entries:
        if isinstance(entry, str):
            yield entry
        elif isinstance(entry, Reworded):
            yield entry.key
        else:
            for option in entry.options:
                yield from iter_keys(option.entries)


def list_group_keys(entries: Sequence[Entry], inputs: Mapping[str, str]) -> list[str]:
    """Return the keys of `entries` that `inputs` has, and that a second group can change."""
    keys = dict.fromkeys(iter_keys(entries))
    return [key for key in keys if key in inputs and key not in FORM_ONLY_KEYS]
