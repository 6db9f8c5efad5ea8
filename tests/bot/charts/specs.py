"""Chart specifications that the chart tests share."""

import math
from operator import mul

from hypothesis import strategies as st
from msgspec import structs

from content.chart_specs import (
    AreaChartSpec,
    BarChartSpec,
    DistributionChartSpec,
    FrequencyTreeSpec,
    PlotSpec,
    SequenceChartSpec,
    TreeBranch,
    TreeLevel,
    ValueBarsSpec,
)
from content.distributions import (
    BetaBinomialDistribution,
    BetaDistribution,
    BinomialDistribution,
    FiniteDistribution,
    GammaDistribution,
    NormalDistribution,
    PoissonDistribution,
    StudentTDistribution,
)
from content.plots import sample_distribution, sample_on_common_range

LONG_NAME = "a supplier who has been delivering late for most of the last two years"


def build_tree_spec(population_label, evidence_label, *branches):
    branches = tuple(TreeBranch(*branch) for branch in branches)
    return FrequencyTreeSpec(population_label, evidence_label, branches, "")


def build_beta_spec(a, b, success_count, failure_count, shaded_interval=None):
    likelihood = BetaDistribution(success_count + 1, failure_count + 1)
    posterior = BetaDistribution(a + success_count, b + failure_count)
    prior = BetaDistribution(a, b)
    return DistributionChartSpec("rate", prior, likelihood, posterior, "", shaded_interval)


def build_normal_spec(prior_mean, prior_sd, sample_mean, standard_error):
    weight = prior_sd**2 / (prior_sd**2 + standard_error**2)
    posterior_mean = prior_mean + weight * (sample_mean - prior_mean)
    return DistributionChartSpec(
        LONG_NAME,
        prior=NormalDistribution(prior_mean, prior_sd),
        likelihood=NormalDistribution(sample_mean, standard_error),
        posterior=NormalDistribution(posterior_mean, standard_error * weight**0.5),
        caption="",
        shaded_interval=(sample_mean, math.inf),
    )


def add_rates(tree):
    return structs.replace(tree, rate_levels=(TreeLevel.GROUPS, TreeLevel.LEAVES))


def build_table_spec(names, priors, likelihoods):
    products = tuple(map(mul, priors, likelihoods))
    posteriors = tuple(product / sum(products) for product in products)
    return BarChartSpec(names, priors, posteriors, "", likelihoods, products)


def build_sequence_spec(names, priors, likelihoods, update_count, label="After test"):
    rows = [priors]
    for _ in range(update_count):
        rows.append(build_table_spec(names, rows[-1], likelihoods).posteriors)
    labels = ("Start", *(f"{label} {index + 1}" for index in range(update_count)))
    return SequenceChartSpec(names, labels, tuple(rows), "")


def build_plot_spec(*distributions, prior=None, label="After", **options):
    entries = [(f"{label} {index + 1}", each) for index, each in enumerate(distributions)]
    series = sample_on_common_range(entries, [("Prior", prior)] if prior else [])
    return PlotSpec("value", series, "", **options)


def build_curves_spec(prior, likelihood, posterior, shaded_interval=None):
    return DistributionChartSpec("value", prior, likelihood, posterior, "", shaded_interval)


LONG_NAMES = tuple(f"{LONG_NAME} {index}" for index in range(12))
TREE_SPEC = build_tree_spec("people", "test positive", ("ill", 300, 276), ("well", 9700, 582))
BAR_SPEC = BarChartSpec(("good", "poor"), (0.75, 0.25), (0.4, 0.6), "")
MODEL_SPECS = {
    "tree": TREE_SPEC,
    "tree_long_names_huge_counts": build_tree_spec(
        LONG_NAME, LONG_NAME, (LONG_NAME * 9, 10**9, 888_888_888), ("W" * 90, 10**9, 0)
    ),
    "tree_non_latin_zero_counts": build_tree_spec(
        "人", "מבחן", ("病人" * 20, 5, 0), ("здоровые 🙂 🦊", 0, 0)
    ),
    "bars": BAR_SPEC,
    "bars_twelve_long_names": BarChartSpec(
        tuple(f"{LONG_NAME} {index}" for index in range(12)), (1 / 12,) * 12, (1, *[0] * 11), ""
    ),
    "beta_interval": build_beta_spec(2, 98, 38, 1962, (0.0144, 0.0242)),
    "beta_u_shaped": build_beta_spec(0.5, 0.5, 0, 3, (0, 0.1)),
    "beta_uniform": build_beta_spec(1, 1, 0, 0),
    "beta_narrow": build_beta_spec(1, 1, 300_000, 700_000),
    "beta_spike_at_one": build_beta_spec(0.01, 0.01, 1_000_000, 0),
    "normal": build_normal_spec(42, 3, 50, 4.5),
    "normal_wide_prior": build_normal_spec(42, 3, 50, 0.003),
    "normal_far_apart": build_normal_spec(-1e12, 1e-6, 1e12, 1e-3),
    "gamma": build_curves_spec(
        GammaDistribution(3, 1), GammaDistribution(12, 2), GammaDistribution(14, 3), (6, math.inf)
    ),
    "gamma_vague_prior": build_curves_spec(
        GammaDistribution(0.001, 0.001), GammaDistribution(1, 2), GammaDistribution(0.001, 2.001)
    ),
    "gamma_improper_prior": build_curves_spec(
        GammaDistribution(0.5, 0), GammaDistribution(8, 2), GammaDistribution(7.5, 2)
    ),
    "student_t_without_moments": build_curves_spec(
        StudentTDistribution(2, 0, 9),
        StudentTDistribution(5, 8, 2),
        StudentTDistribution(1, 7, 2),
        (1, 9),
    ),
    "tree_rates": add_rates(TREE_SPEC),
    "tree_rates_hidden_leaves": structs.replace(
        add_rates(TREE_SPEC), hidden_levels=(TreeLevel.LEAVES, TreeLevel.RESULT)
    ),
    "tree_extreme_rates": add_rates(
        build_tree_spec("people", "test positive", ("ill", 7, 3), ("well", 10**9 - 7, 1234))
    ),
    "tree_rates_empty_group": add_rates(build_tree_spec("a", "b", ("c", 100, 5), ("d", 0, 0))),
    "table": build_table_spec(("good", "fair", "poor"), (0.5, 0.3, 0.2), (0.0607, 0.21987, 0.1386)),
    "table_densities": build_table_spec(
        ("病人", "b", "c", "d"),
        (1e-9, 0.5, 0.5 - 1e-9, 0),
        (123456789.0, 3.2e-250, 0.00012345, 2.5),
    ),
    "table_twelve_long_names": build_table_spec(
        LONG_NAMES, (1 / 12,) * 12, tuple(0.3**index for index in range(12))
    ),
    "area": AreaChartSpec(("West", "East"), (0.6, 0.4), (0.5, 0.25), "", 0),
    "area_question": AreaChartSpec(("ill", "well"), (0.03, 0.97), (0.92, 0.06), "", None),
    "area_three": AreaChartSpec(("A", "B", "C"), (1 / 3,) * 3, (0.5, 0, 1), "", 2),
    "area_extreme": AreaChartSpec(
        LONG_NAMES[:6],
        (1e-9, 0.2, 0.2, 0.2, 0.2, 0.2 - 1e-9),
        (1, 1e-9, 0.99999, 0.95, 0.12345, 0.5),
        "",
        0,
    ),
    "sequence": build_sequence_spec(("ill", "well"), (0.01, 0.99), (0.9, 0.05), 3),
    "sequence_four": build_sequence_spec(tuple("abcd"), (0.25,) * 4, (0.9, 0.5, 0.011, 0.7), 2),
    "sequence_long": build_sequence_spec(("ill", "well"), (1e-9, 1 - 1e-9), (0.9, 0.3), 30),
    "sequence_twelve_long_names": build_sequence_spec(
        LONG_NAMES, (1 / 12,) * 12, tuple(0.8**index for index in range(12)), 2, LONG_NAME
    ),
    "values": ValueBarsSpec(
        ("insure", "wait"), (120, 340), ("$120", "$340"), "", 0, "Expected loss"
    ),
    "values_negative": ValueBarsSpec(
        (LONG_NAME, "b", "c", "d"),
        (-5e8, 0, 1e-9, 9e8),
        ("−500,000,000", "0", "1e-9", LONG_NAME),
        "",
    ),
    "values_zero": ValueBarsSpec(("a", "b"), (0, 0), ("0", "0"), ""),
    "plot_tail": build_plot_spec(
        BetaDistribution(13, 9),
        prior=BetaDistribution(3, 3),
        shaded_intervals=((0.5, 1),),
        markers=(("mean", 13 / 22),),
    ),
    "plot_two_posteriors": build_plot_spec(BetaDistribution(31, 71), BetaDistribution(45, 57)),
    "plot_batches": build_plot_spec(
        BetaDistribution(9, 5),
        BetaDistribution(20, 14),
        prior=BetaDistribution(1, 1),
        shaded_intervals=((0.45, 0.72),),
    ),
    "plot_close_markers": build_plot_spec(
        NormalDistribution(0.14, 0.07),
        shaded_intervals=((-9, 0), (0.28, 9)),
        markers=(("mean", 0.14), ("median", 0.141), (LONG_NAME, 0), ("limit", 1e9)),
    ),
    "plot_narrow": build_plot_spec(
        BetaDistribution(3e8, 7e8), prior=BetaDistribution(0.5, 0.5), markers=(("mean", 0.3),)
    ),
    "plot_wide_reference": PlotSpec(
        LONG_NAME,
        (
            sample_distribution("Prior", NormalDistribution(0, 1000), is_reference=True),
            sample_distribution("Posterior", NormalDistribution(50, 2)),
        ),
        "",
        shaded_intervals=((900, 1000),),
    ),
    "plot_far_apart": build_plot_spec(NormalDistribution(0, 1e-3), NormalDistribution(500, 1e-3)),
    "plot_heavy_tail": build_plot_spec(StudentTDistribution(1, 5, 2), shaded_intervals=((9, 1e9),)),
    "plot_unbounded": build_plot_spec(GammaDistribution(0.5, 2), prior=GammaDistribution(0.5, 1)),
    "plot_six_curves": build_plot_spec(
        *(BetaDistribution(3 * count, 2 * count) for count in range(1, 7)), label=LONG_NAME
    ),
    "plot_few_bars": build_plot_spec(BinomialDistribution(4, 0.3), shaded_intervals=((3, 4),)),
    "plot_predictive_bars": build_plot_spec(
        BetaBinomialDistribution(20, 13, 9),
        shaded_intervals=((15, 20),),
        markers=(("mean", 11.818),),
    ),
    "plot_two_bar_series": build_plot_spec(
        BetaBinomialDistribution(10, 13, 9), prior=BetaBinomialDistribution(10, 2, 2)
    ),
    "plot_many_bars": build_plot_spec(PoissonDistribution(50), prior=PoissonDistribution(45)),
    "plot_counts_as_curve": build_plot_spec(
        BinomialDistribution(10**6, 0.3), shaded_intervals=((300_500, 10**6),)
    ),
    "plot_uneven_values": build_plot_spec(
        FiniteDistribution([4, 6, 8, 12, 20], [1e-9, 0.39, 0.29, 0.2, 0.12]),
        shaded_intervals=((6, 6),),
    ),
    "plot_one_value": build_plot_spec(FiniteDistribution([3], [1]), markers=(("mean", 3),)),
}

_positive_floats = st.floats(-2, 6).map(lambda exponent: 10**exponent)
_means = st.floats(-1e9, 1e9)
_counts = st.integers(0, 500_000)
_distributions = st.one_of(
    st.builds(BetaDistribution, _positive_floats, _positive_floats),
    st.builds(GammaDistribution, _positive_floats, _positive_floats),
    st.builds(StudentTDistribution, st.integers(1, 50), _means, _positive_floats),
    st.builds(PoissonDistribution, _positive_floats),
    st.builds(BinomialDistribution, st.integers(0, 100), st.floats(0, 1)),
)


@st.composite
def _build_plot_specs(draw):
    *others, last = draw(st.lists(_distributions, min_size=1, max_size=3))
    values = sorted(map(last.ppf, draw(st.lists(st.floats(0.001, 0.999), min_size=2, max_size=4))))
    return build_plot_spec(
        *others,
        last,
        prior=draw(st.none() | _distributions),
        shaded_intervals=((values[0], values[1]),),
        markers=tuple(("quantile", value) for value in values[1:]),
    )


plot_specs = _build_plot_specs()
distribution_specs = st.one_of(
    st.builds(build_beta_spec, _positive_floats, _positive_floats, _counts, _counts),
    st.builds(build_normal_spec, _means, _positive_floats, _means, _positive_floats),
)
