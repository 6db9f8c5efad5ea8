"""The value that each of the questions' misconceptions gives, worked out by hand or with scipy."""

import pytest
from scipy import stats

from content.models import build_model_from_user_input

DAYS = "discrete priors=0.4,0.3,0.2,0.1 values=1,2,3,10"
SEEDS = "discrete priors=0.6,0.4 likelihoods=0.1,0.7 next=0.9,0.3 ask=P(next=1)"
COMMUTE = "normal prior_mean=30 prior_sd=3 sigma=4"
POSTERS = "beta a=1 b=1 k=6 n=38 vs k=13 n=48"
YIELDS = "normal prior_mean=10 prior_sd=5 vs prior_mean=16 prior_sd=12"
KILNS = "discrete priors=0.6,0.4 values=0.1,0.3 vs priors=0.7,0.3 values=0.2,0.4"
SALES = "beta a=2 b=18 next=20"

QUERY_CASES = [
    (f"{DAYS} ask=mean(x)", {"mode-for-mean": 1, "median-for-mean": 2, "values-averaged": 4}),
    (f"{DAYS} ask=median(x)", {"mean-for-median": 2.6, "mode-for-median": 1}),
    (f"{DAYS} ask=mode(x)", {"mean-for-mode": 2.6, "median-for-mode": 2}),
    (f"{DAYS} ask=variance(x)", {"sd-as-variance": 6.64**0.5}),
    (f"{COMMUTE} ask=quantile(x,0.9)", {"other-tail": stats.norm.ppf(0.1, 30, 3)}),
    (f"{COMMUTE} ask=upper(interval(x,0.9))", {"tails-not-split": stats.norm.ppf(0.9, 30, 3)}),
    ("beta a=2 b=9 ask=lower(hdi(x,0.9))", {"central-for-shortest": stats.beta.ppf(0.05, 2, 9)}),
    (
        f"{SALES} ask=P(next>=9)",
        {
            "exact-for-tail": stats.betabinom.pmf(9, 20, 2, 18),
            "boundary-miscounted": stats.betabinom.sf(9, 20, 2, 18),
            "plug-in": stats.binom.sf(8, 20, 0.1),
        },
    ),
    (
        f"{SALES} k=9 n=20 ask=P(prior_next>=9)",
        {"data-used-twice": stats.betabinom.sf(8, 20, 11, 29)},
    ),
    ("beta a=105 b=97 ask=P(0.45<x<0.55)", {"one-end-only": stats.beta.cdf(0.55, 105, 97)}),
    ("table cells=10,20;30,40 ask=P(column1|row2)", {"condition-reversed": 30 / 40}),
    (
        "grid values=10,20,40 likelihood=uniform data=7,16 ask=P(x=20)",
        {"impossible-hypothesis-kept": 4 / 21, "only-ruled-out": 0.5},
    ),
    # A wrong posterior is recognized in a tail, and in a prediction.
    ("beta a=1 b=1 k=3 n=10 ask=P(x<0.2)", {"trials-as-failures": stats.beta.cdf(0.2, 4, 11)}),
    ("beta a=1 b=1 k=3 n=10 next=30 ask=mean(next)", {"trials-as-failures": 8, "no-update": 15}),
    ("discrete priors=0.2,0.8 ask=odds(h1)", {"share-for-odds": 0.2, "odds-inverted": 4}),
    (
        "discrete priors=0.25,0.75 likelihoods=0.81,0.03 ask=bayes_factor(h1)",
        {"probabilities-divided": 3.6, "posterior-odds-as-factor": 9, "posterior-for-factor": 0.9},
    ),
    (
        "beta a=1 b=1 k=6 n=6 ask=bayes_factor(x!=0.5)",
        {"best-fit-for-average": 64, "plug-in": 64 * (7 / 8) ** 6, "rival-left-out": 1 / 7},
    ),
    (
        "beta a=1 b=1 k=2 n=4 ask=bayes_factor(x=0.5)",
        {"orders-not-counted": 5 / 16, "zero-count-left-out": 1.5, "rival-left-out": 0.375},
    ),
    (
        "discrete priors=0.5,0.5 rates=0.8,0.5 times=4 ask=bayes_factor(h1)",
        {"seen-once": 1.6, "multiplied-for-power": 6.4},
    ),
    (
        "normal prior_mean=0 prior_sd=2 sigma=1 n=1 mean=2 ask=bayes_factor(x!=0)",
        {"noise-left-out": stats.norm.pdf(2, 0, 2) / stats.norm.pdf(2)},
    ),
    (
        SEEDS,
        {
            "best-hypothesis-only": 0.3,
            "predictions-averaged": 0.6,
            "posterior-for-prediction": 6 / 34,
        },
    ),
    (f"{COMMUTE} ask=sd(next)", {"mean-for-individual": 3, "plug-in": 4, "sds-added": 7}),
    (f"{POSTERS} ask=mean(x2-x1)", {"groups-swapped": -0.105, "ratio-for-difference": 1.6}),
    (f"{POSTERS} ask=mean(x2/x1)", {"ratio-of-means": 1.6}),
    (
        f"{POSTERS} ask=P(x2>x1)",
        {"rival-as-known": stats.beta.sf(0.175, 14, 36), "share-of-means": 0.28 / 0.455},
    ),
    (f"{YIELDS} ask=sd(x1-x2)", {"sds-subtracted": 7, "variances-subtracted": 119**0.5}),
    (f"{YIELDS} ask=P(x2-x1>3)", {"margin-ignored": stats.norm.sf(0, 6, 13)}),
    (f"{KILNS} ask=P(x2>x1)", {"matched-pairs-only": 0.54, "means-compared": 1}),
]


@pytest.mark.parametrize(("line", "expected_values"), QUERY_CASES)
def test_misconception_values(line, expected_values):
    model = build_model_from_user_input(*line.split(" ", 1))
    misconceptions = model.get_misconceptions(model.get_result_names()[0])
    for misconception, expected in expected_values.items():
        assert (misconception, pytest.approx(expected, rel=1e-6)) in misconceptions
