"""The options that the built-in lessons mark as right are those that the models confirm."""

import pytest

from content.models import build_model_from_user_input
from content.models.inputs import parse_inputs


def is_between(value, first, second):
    return min(first, second) < value < max(first, second)


def is_nearer(value, first, second):
    """Return whether `value` is nearer to `first` than to `second`."""
    return abs(value - first) < abs(value - second)


def compare_to_largest(get, column):
    """Return, for each supplier, whether its value in `column` is the largest."""
    values = [get(f"{column}_{supplier}") for supplier in ("good", "average", "poor")]
    return [value == max(values) for value in values]


def compare_values(value, other):
    return [value < other, value == other, value > other]


def build_modified_model(item, **overrides):
    inputs = parse_inputs(item.default_inputs) | overrides
    return build_model_from_user_input(item.problem.model, inputs)


# For each item, a function that returns whether each option is true, in the file's order.
# `get` returns the value of a placeholder.
CLAIMS = {
    "opening/guess": lambda get, _: [
        get("posterior_east_peaches") > 0.5,
        get("posterior_west_peaches") > 0.5,
        get("posterior_east_peaches") == 0.5,
    ],
    "belief/peach": lambda get, _: [
        get("posterior_west_peaches") > 0.5,
        get("posterior_west_peaches") < 0.5,
    ],
    "belief/umbrella": lambda get, _: [
        get("rain.posterior_rainy") == 1,
        get("rain.posterior_rainy") > get("rain.prior_rainy"),
        get("rain.posterior_rainy") == get("rain.prior_rainy"),
    ],
    "belief/total": lambda get, _: [
        get(f"never_dry.{name}_rainy") == get("never_dry.posterior_rainy")
        for name in ("product", "likelihood", "posterior")
    ],
    "belief/repeated": lambda get, _: [
        value == get("darts_thrice.likelihood_regulars")
        for value in (
            get("rate_regulars"),
            3 * get("rate_regulars"),
            get("likelihood_regulars") * get("rate_regulars"),
        )
    ],
    "belief/extraordinary": lambda get, _: [get("posterior") > 0.5, get("posterior") < 0.5],
    "belief/strong-evidence": lambda get, _: [
        get("mind_twice.posterior") > 0.5,
        get("mind_twice.posterior") < 0.5 < get("mind_thrice.posterior_reader"),
        get("false_alarm") == get("sensitivity"),
    ],
    "updating/symbols": lambda get, _: [
        changes
        == (
            get("slow.posterior_mean") != get("posterior_mean"),
            get("slow.posterior_sd") != get("posterior_sd"),
        )
        for changes in ((True, False), (False, True), (True, True))
    ],
    "updating/likelihoods": lambda get, _: compare_to_largest(get, "likelihood"),
    "updating/precision": lambda get, _: compare_values(get("weight"), 0.5),
    "updating/blend": lambda get, _: compare_values(get("many.weight"), get("weight")),
    "prior-weight": lambda get, item: [
        all(
            is_between(
                build_modified_model(item, n=n).get_value("posterior_mean"),
                get("prior_mean"),
                get("mean"),
            )
            for n in ("1", "100", "1000000000")
        ),
        get("many.weight") == 1,
        get("weight") < 0.5,
        get("many.posterior_sd") > get("posterior_sd"),
        is_between(get("vague.posterior_mean"), get("posterior_mean"), get("mean")),
        get("weight") == get("many.weight") == 0.5,
    ],
    "rates/imagined": lambda get, _: [
        get("firm.prior_mean") > get("prior_mean"),
        get("firm.prior_mean") == get("prior_mean") and get("firm.prior_sd") < get("prior_sd"),
        get("firm.prior_sd") > get("prior_sd"),
    ],
    "rates/pooling": lambda get, item: [
        build_modified_model(item, k="0", n=str(get(views))).get_value("weight") == 0.5
        for views in ("a", "prior_worth", "n")
    ],
    "rates/next": lambda get, _: [
        get("unlucky.posterior_mean") == 0,
        get("unlucky.posterior_mean") == get("a") / (get("prior_worth") + get("unlucky.n")),
        get("unlucky.posterior_mean") == get("prior_mean"),
    ],
    "rates/interval": lambda get, _: compare_values(
        get("wider.upper") - get("wider.lower"), get("upper") - get("lower")
    )[::2],
    "rates/tail": lambda get, _: [get("above") == 0, 0 < get("above") < 0.5, get("above") > 0.5],
    "rates/batches": lambda get, _: [
        all(get(name) == get(f"banner.{name}") for name in ("posterior_a", "posterior_b")),
        get("posterior_mean") != get("banner.posterior_mean"),
        get("posterior_sd") > get("banner.posterior_sd"),
    ],
    "rates/sensitivity": lambda get, _: compare_values(
        abs(get("sceptic_later.posterior_mean") - get("open_later.posterior_mean")),
        abs(get("posterior_mean") - get("open.posterior_mean")),
    )[::2],
    "two-priors": lambda get, item: [
        get("weight") > 0.5,
        get("posterior_mean") == get("heavy.posterior_mean"),
        is_nearer(get("heavy.posterior_mean"), get("heavy.prior_mean"), get("observed")),
        get("posterior_mean") > get("observed"),
        all(
            abs(
                build_modified_model(item, k="3e5", n="1e6", **prior).get_value("posterior_mean")
                - 0.3
            )
            < 1e-3
            for prior in ({}, {"a": str(get("heavy.a")), "b": str(get("heavy.b"))})
        ),
    ],
    "coin-doubts": lambda get, _: [
        get("weight") == 0,
        0 < get("weight") < 0.25 and get("observed") > get("prior_mean"),
        get("weight") == 0.5,
        get("weight") > 0.75,
    ],
    "surprising-poll": lambda get, item: [
        get("weight") > 0.5,
        get("posterior_mean") == get("observed"),
        is_nearer(get("posterior_mean"), get("observed"), get("prior_mean")),
        build_modified_model(item, a=str(10 * get("a")), b=str(10 * get("b"))).get_value(
            "posterior_mean"
        )
        == get("posterior_mean"),
    ],
    "break-even": lambda _, item: [
        build_modified_model(
            item, n=item.render_text(option.text, item.default_inputs).split()[0]
        ).get_value("weight")
        == 0.5
        for option in item.spec.options
    ],
    "rare-fault": lambda get, _: [
        get("after_1") > 0.9,
        0.3 < get("after_1") < 0.7,
        get("after_1") < 0.3,
    ],
}


@pytest.mark.parametrize("item_id", CLAIMS)
def test_right_options_match_model(course, item_id):
    item = course.items[item_id]

    def get_value(name):
        if "." in name:
            return item.lesson.get_example_value(name)
        return item.build_model(item.default_inputs).get_value(name)

    right_flags = [option.right for option in item.spec.options or item.spec.statements]
    assert CLAIMS[item_id](get_value, item) == right_flags


def test_supplier_explanation_claims(course):
    get = course.lessons["updating"].get_example_value
    assert 0 < get("parts.likelihood_average") < 0.5
    assert get("parts.posterior_poor") < get("equal.posterior_poor")
    assert get("more.posterior_poor") > 0.99
    assert get("more.observed") == get("parts.observed") == get("parts.rate_poor")


def test_mind_reading_examples_describe_one_population(course):
    get = course.lessons["belief"].get_example_value
    assert get("mind_twice.prior") == get("mind.prior") == get("mind_thrice.prior_reader")
    assert get("mind_twice.false_alarm") == get("mind.false_alarm") ** 2
    assert get("mind_thrice.likelihood_guesser") == get("mind.false_alarm") ** 3
