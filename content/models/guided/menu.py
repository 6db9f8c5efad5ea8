"""The kinds of problem, with what tells each apart for a beginner."""

from content.models import MODELS

_COMMON_HINTS = frozendict(
    discrete="which bag, cause or suspect?",
    test="am I ill, given the result?",
    beta="a share, from k successes in n",
    normal="an average, with a known SD",
    gamma="counts per week or per km",
)
_OTHER_HINTS = frozendict(
    odds="odds and likelihood ratios",
    binomial="a few possible rates, and k of n",
    t="an average, from the data alone",
    counts="true and false positives",
    table="any rows and columns",
    grid="your own prior or likelihood",
)


def list_menu_pages() -> tuple[dict[str, str], dict[str, str]]:
    """Return each model's hint by its name: the commonest models, and then all the others."""
    hints = _OTHER_HINTS | {
        name: model.input_specs[0].question
        for name, model in MODELS.items()
        if name not in _COMMON_HINTS | _OTHER_HINTS
    }
    return dict(_COMMON_HINTS), {name: hint for name, hint in hints.items() if name in MODELS}
