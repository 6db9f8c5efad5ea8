"""The value that each misconception gives, and the catalogue that describes them."""

import pytest

from content.misconceptions import ARITHMETIC, load_misconceptions
from content.models import build_model, build_model_from_user_input
from content.models.inputs import StoryLabels
from tests.content.models.queries.test_query_misconceptions import QUERY_CASES

TEST_INPUTS = "prevalence=0.03 sensitivity=0.92 specificity=0.94 results="
BINOMIAL_INPUTS = "names=good,average,poor priors=0.5,0.3,0.2 rates=0.02,0.05,0.1 k=3 n=50"
NORMAL_INPUTS = "prior_mean=38 prior_sd=4 sigma=6 n=8 mean=47.2"
BETA_INPUTS = "a=2 b=8 k=7 n=20"
COUNTS_INPUTS = "counts=42,5,24,341"

# For each model, inputs and value name: the correct value, then each misconception and its value.
EXPECTED_VALUES = {
    ("discrete", "weights=1,1 likelihoods=0.75,0.5;0.25,0.5", "posterior_h1"): (
        "0.4286 last-result-only 0.3333 no-update 0.6 likelihoods-added 0.5"
    ),
    ("discrete", "priors=.06,.94 losses=45,45;500,0", "loss(2)"): (
        "30 worst-case 500 likeliest-state-only 0 probabilities-swapped 470 other-action 45 "
        "losses-averaged 250"
    ),
    ("discrete", "priors=.2,.8 losses=40,40;300,0 ask=break_even", "break_even"): (
        "0.1333 costs-ignored 0.5 costs-swapped 0.8667 odds 0.1538 other-loss-kept 0.1176"
    ),
    ("discrete", "priors=.2,.8 losses=40,40;300,0 ask=information_value", "information_value"): (
        "32 remaining-loss-for-value 8 wrong-baseline 52 whole-loss 40"
    ),
    ("discrete", "priors=.3,.7 losses=50,50;200,0 forecast=.8,.2", "forecast_loss"): (
        "31 forecast-unused 50 forecast-as-perfect 15"
    ),
    ("odds", "prior=0.2 ratios=3,5,0.4 copies=1", "posterior_odds"): """1.5
        ratios-added 2.1  counter-evidence-dropped 3.75  evidence-counted-twice 0.6
        ratio-times-probability 1.2  ratio-added-to-odds 6.25  share-for-odds 0.6
        odds-inverted 0.667""",
    ("odds", "likelihoods=0.8,0.1", "absence_ratio"): "0.222 reciprocal-for-absence 0.125",
    ("odds", "prior=0.25 target=0.9", "needed_ratio"): (
        "27 probabilities-divided 3.6 posterior-odds-as-factor 9"
    ),
    ("test", TEST_INPUTS + "+", "after_1"): """0.322
        likelihood-only 0.920  not-rescaled 0.028  prior-only 0.030  likelihoods-subtracted 0.860
        false-alarm-complement 0.940  prior-ignored 0.939  evidence-only 0.086
        prior-over-total 0.350  specificity-as-false-alarm 0.029  rival-not-weighted 0.315
        odds 0.474  complement 0.678  sensitivity-for-specificity 0.262  rates-swapped 0.267
        percent-misplaced 0.868  rival-likelihood-dropped 0.028  hypothesis-left-out 1.000
        rival-likelihood-only 0.060  prior-over-rival 0.515  added 0.950  prior-subtracted 0.890
        upside-down 3.109""",
    ("test", TEST_INPUTS + "-", "after_1"): """0.0026
        likelihood-only 0.080  not-rescaled 0.0024  complement 0.9974  wrong-evidence 0.322
        sensitivity-for-specificity 0.0027""",
    ("test", TEST_INPUTS + "++", "after_2"): """0.879
        no-update 0.322  posteriors-multiplied 0.103  at-least-one 0.540  likelihood-only 0.846
        old-total-reused 3.449  power-for-one 0.304  posteriors-added 0.643  old-rival-kept 0.836
        not-rescaled 0.296  not-rescaled 0.025  prior-ignored 0.996  evidence-only 0.337
        specificity-as-false-alarm 0.317  rates-swapped 0.810""",
    ("test", TEST_INPUTS + "+-", "after_2"): "0.039  results-cancel 0.030  last-result-only 0.0026",
    ("binomial", BINOMIAL_INPUTS, "posterior_poor"): """0.223
        likelihood-only 0.139  not-rescaled 0.028  prior-ignored 0.331  prior-only 0.200
        hypothesis-left-out 0.477  unweighted-total 0.066  added 0.239  rate-as-likelihood 0.444
        misses-ignored 0.828  at-least-k 0.501  at-most-k 0.065  wrong-exponent 0.192
        other-hypothesis 0.532  one-minus-a-rival 0.755  observed-rate 0.060""",
    ("binomial", BINOMIAL_INPUTS, "likelihood_poor"): "0.139  orders-not-counted 0.0000071",
    ("discrete", "priors=0.6,0.4 likelihoods=0.08,0.04", "posterior_h1"): """0.750
        priors-swapped 0.571""",
    ("discrete", "priors=.8,.1,.1 rates=.75,.25,.5 opposite=yes", "posterior_h2"): """0.231
        opposite-missed 0.037  opposite-for-one 0.103  hypothesis-left-out 0.273""",
    ("discrete", "priors=.2,.6,.2 rates=.5,.8,1 times=2", "posterior_h1"): """0.079
        seen-once 0.128  multiplied-for-power 0.128  power-for-one 0.068""",
    ("normal", NORMAL_INPUTS, "posterior_mean"): """45.18
        sd-for-variance 45.75  weights-from-sds 44.01  n-forgotten 40.83  n-rooted 43.12
        n-squared 46.89  weights-swapped 40.02  plain-average 42.60  data-only 47.20
        prior-only 38.00  sds-swapped 46.72""",
    ("normal", NORMAL_INPUTS, "posterior_sd"): """1.87
        n-forgotten 3.33  data-only 2.12  prior-only 4.00  variance-as-sd 3.51
        precision-as-sd 0.28  variances-added 4.53  sd-of-one-more 6.29""",
    ("beta", BETA_INPUTS, "posterior_mean"): """0.300
        data-only 0.350  prior-only 0.200  plain-average 0.275  trials-as-failures 0.243
        outcomes-swapped 0.500  mode-for-mean 0.286  odds 0.429""",
    ("beta", BETA_INPUTS, "posterior_sd"): """0.082
        variance-as-sd 0.007  plus-one-dropped 0.084  data-only 0.107""",
    ("beta", BETA_INPUTS + " k2=9 n2=10", "posterior_mean"): """0.450
        no-update 0.300  last-result-only 0.550  prior-counted-twice 0.400""",
    # Beta(2, 1) has the CDF x², so these are √0.05 and √0.1.
    ("beta", "a=1 b=1 k=1 n=1", "lower"): "0.224  tails-not-split 0.316",
    ("beta", "prior_mean=0.3 prior_worth=20", "b"): "14  trials-as-failures 20  outcomes-swapped 6",
    ("beta", "prior_mode=0.3 prior_worth=22", "a"): "7.0  peak-as-mean 6.6",
    ("beta", "prior_mean=0.2 prior_sd=0.08", "prior_worth"): """24
        plus-one-dropped 25  sd-for-variance 1""",
    ("normal", "prior_interval=400,600 level=0.95", "prior_sd"): """51.0213
        full-width-for-half 102.043  tails-not-split 60.7957  half-width-as-sd 100""",
    ("normal", "prior_mean=75 prior_variance=36 variance=16 n=1 mean=85", "posterior_mean"): """
        81.923  variance-squared 83.351""",
    ("gamma", "shape=4 rate=2 data=5,2,7", "posterior_mean"): """3.6
        data-only 4.66667  plain-average 3.33333  average-for-total 1.73333  rate-as-scale 90
        exposure-ignored 9  events-and-exposure-swapped 0.4375  mode-for-mean 3.4""",
    ("gamma", "shape=3 rate=2 events=2,4 exposure=0.5,3.5", "posterior_mean"): """1.5
        batches-for-exposure 2.25  rates-averaged 2.57143""",
    ("gamma", "shape=2 rate=4 waits=1,2 survivors=3", "posterior_mean"): """0.4
        survivor-dropped 0.571429  survivor-counted 0.5  wait-for-rate 2.5""",
    ("t", "n=9 mean=5 sd=6", "posterior_sd"): """2.309
        normal-for-t 2.000  n-for-df 2.268  n-forgotten 6.928  root-forgotten 0.770""",
    ("counts", COUNTS_INPUTS, "prior"): "0.114  only-the-flagged 0.102  evidence-only 0.160",
    ("counts", COUNTS_INPUTS, "posterior"): """0.636
        wrong-group 0.894  out-of-everyone 0.102  prior-over-total 0.712  hypothesis-left-out 1.000
        rival-likelihood-only 0.066  prior-over-rival 1.958  added 1.008  prior-subtracted 0.780
        missed-cases-in-total 0.592  upside-down 1.571  wrong-evidence 0.014""",
    ("counts", COUNTS_INPUTS, "posterior_if_negative"): """0.014
        wrong-group 0.106  out-of-everyone 0.012  wrong-evidence 0.636""",
}


def is_equal_when_rounded(value, expected_text):
    decimal_places = len(expected_text.partition(".")[2])
    return f"{float(value):.{decimal_places}f}" == expected_text


@pytest.mark.parametrize("case", EXPECTED_VALUES, ids=" ".join)
def test_misconception_values(case):
    model_name, inputs, value_name = case
    model = build_model_from_user_input(model_name, inputs)
    correct_text, *tokens = EXPECTED_VALUES[case].split()
    assert is_equal_when_rounded(model.get_value(value_name), correct_text)
    actual = model.get_misconceptions(value_name)
    for misconception, expected_text in zip(tokens[::2], tokens[1::2], strict=True):
        values = [value for name, value in actual if name == misconception]
        assert any(is_equal_when_rounded(value, expected_text) for value in values), misconception


def test_catalogue_matches_yielded_and_tested_misconceptions():
    models = [build_model_from_user_input(name, inputs) for name, inputs, _ in EXPECTED_VALUES]
    models += [build_model_from_user_input(*line.split(" ", 1)) for line, _ in QUERY_CASES]
    yielded = {
        misconception
        for model in models
        for value_name in model.steps
        for misconception, _ in model.get_misconceptions(value_name)
    }
    tested = {name for text in EXPECTED_VALUES.values() for name in text.split()[1::2]}
    tested.update(*(values for _, values in QUERY_CASES))
    assert yielded == load_misconceptions().keys() - {ARITHMETIC} == tested


@pytest.mark.parametrize(
    ("model_name", "inputs", "value_name", "misconception"),
    [
        ("discrete", "priors=0.5,0.5 likelihoods=0.9,0.2", "posterior_h1", "prior-ignored"),
        ("binomial", BINOMIAL_INPUTS, "posterior_poor", "orders-not-counted"),
        ("normal", NORMAL_INPUTS, "posterior_sd", "weights-swapped"),
    ],
)
def test_misconception_with_correct_value_is_omitted(model_name, inputs, value_name, misconception):
    model = build_model_from_user_input(model_name, inputs)
    assert misconception not in dict(model.get_misconceptions(value_name))


@pytest.mark.parametrize(
    ("model_name", "inputs", "value_name"),
    [
        ("binomial", "priors=0.3,0.7 rates=0.65,0.2 k=1 n=1", "posterior_h1"),
        ("test", "prevalence=0.3 sensitivity=0.65 specificity=0.8 results=+", "after_1"),
        ("counts", "counts=195,105,140,560", "posterior"),
    ],
)
def test_two_way_models_share_misconception_values(model_name, inputs, value_name):
    discrete = build_model_from_user_input("discrete", "priors=0.3,0.7 likelihoods=0.65,0.2")
    actual = build_model_from_user_input(model_name, inputs).get_misconceptions(value_name)
    for misconception, expected in discrete.get_misconceptions("posterior_h1"):
        if (model_name, misconception) == ("binomial", "wrong-evidence"):
            continue  # a count has no single opposite
        matches = [name for name, value in actual if value == pytest.approx(expected)]
        assert matches, misconception
        assert model_name != "counts" or len(matches) == 1


@pytest.mark.parametrize(("places", "is_listed"), [(2, False), (3, False), (4, True)])
def test_optional_misconception_is_omitted_near_the_answer(places, is_listed):
    # The answer is 0.3217, and this misconception gives 0.3129.
    model = build_model("test", TEST_INPUTS + "+", StoryLabels(), (("after_1", places),))
    assert ("missed-cases-in-total" in dict(model.get_misconceptions("after_1"))) is is_listed


def test_catalogue_titles_are_unique():
    titles = [misconception.title for misconception in load_misconceptions().values()]
    assert len(set(titles)) == len(titles)


def test_catalogue_punctuation():
    for misconception in load_misconceptions().values():
        assert misconception.follow_up_question.endswith("?")
        assert not misconception.method.endswith(".")
