"""A problem's inputs in plain words, for a learner who has not met their keys."""

import re
from collections.abc import Mapping

from content.models.queries.inputs import ANSWER_KEY, SECOND_GROUP_PREFIX
from content.models.queries.syntax import QUERY_KEY

_MAX_VALUE_LENGTH = 120
_COMPOUND_KEY = re.compile(r"\b[a-z]+(?:_[a-z]+)+\b(?!=)")

# Any other key is its own label, with spaces for underscores. A symbol that formulas use is kept.
_LABELS = frozendict(
    a="prior successes (a)",
    b="prior failures (b)",
    n="observations (n)",
    k="successes (k)",
    n2="trials in batch 2",
    k2="successes in batch 2",
    mean="sample mean",
    sd="sample SD",
    sigma="SD of one observation",
    variance="variance of one observation",
    data="observed values",
    next="future observations",
    level="interval level",
    weights="prior weights",
    densities="density heights",
    times="times in a row",
    ratios="likelihood ratios",
    target="chance to reach",
    cells="table",
    shape="prior shape",
    rate="prior rate",
    scale="prior scale",
    waits="waiting times",
    survivors="times with no event",
    prior_sd="prior SD",
    prior_worth="prior's worth",
    prior_quantiles="prior percentiles",
    shortage_cost="cost of one too few",
    surplus_cost="cost of one too many",
)
_TRIAL_LABELS = frozendict(n="trials (n)", next="future trials")
_LABELS_BY_MODEL: Mapping[str, Mapping[str, str]] = frozendict(
    beta=_TRIAL_LABELS,
    binomial=_TRIAL_LABELS,
    discrete={"next": "chances of the future event", "rates": "chances on one occasion"},
    gamma={"next": "future exposure", "data": "counts"},
    grid={"next": "future trials or exposure", "values": "possible values"},
)


def get_input_label(model_name: str, key: str) -> str:
    """Return the capitalized label of `key`, which may be a second group's."""
    own_key = key.removeprefix(SECOND_GROUP_PREFIX)
    label = _get_phrase(model_name, own_key)
    return label[:1].upper() + label[1:] if own_key == key else f"Group 2's {label}"


def _get_phrase(model_name: str, key: str) -> str:
    own_label = _LABELS_BY_MODEL.get(model_name, {}).get(key)
    return own_label or _LABELS.get(key) or key.replace("_", " ")


def list_labelled_inputs(model_name: str, inputs: Mapping[str, str]) -> list[tuple[str, str]]:
    """Return the label and the text of each given input, less the end of a long list."""
    return [
        (get_input_label(model_name, key), _shorten(text))
        for key, text in inputs.items()
        if key not in (QUERY_KEY, ANSWER_KEY)
    ]


def replace_keys_with_labels(model_name: str, key: str, message: str) -> str:
    """Return `message`, an error about `key`, with labels for a leading or a compound key."""
    if message.startswith(f"{key} "):
        message = get_input_label(model_name, key) + message.removeprefix(key)
    return _COMPOUND_KEY.sub(lambda match: _get_phrase(model_name, match[0]), message)


def _shorten(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= _MAX_VALUE_LENGTH else f"{text[:_MAX_VALUE_LENGTH]}…"
