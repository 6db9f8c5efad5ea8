"""Inputs that a model rejects."""

import pytest

from content.errors import ModelInputError
from content.models import build_model_from_user_input
from content.models.tabular.hypotheses import IMPOSSIBLE_EVIDENCE_MESSAGE


def catch_input_error(model_name, inputs):
    with pytest.raises(ModelInputError) as raised:
        build_model_from_user_input(model_name, inputs)
    return raised.value


@pytest.mark.parametrize(
    ("model_name", "inputs", "key"),
    [
        ("discrete", "priors=0.5,0.5 rates=0.1,0.2 times=0", "times"),
        ("discrete", "priors=0.5,0.5 rates=0.1,0.2 names=x,X", "names"),
        ("binomial", "priors=0.5,0.5 rates=0.1,0.2 k=5 n=4", "k"),
        ("binomial", "priors=0.5,0.5 rates=0.1,0.2 k=1.5 n=4", "k"),
        ("test", "prevalence=0.1 sensitivity=0.9 specificity=0.9 results=maybe", "results"),
        ("normal", "prior_mean=1 prior_sd=-3 sigma=1 n=4 mean=2", "prior_sd"),
        ("normal", "prior_mean=1 prior_sd=3 sigma=1 n=0 mean=2", "n"),
        ("beta", "a=0 b=1 k=0 n=2", "a"),
        ("beta", "a=1 b=1 k=1 n=2 k2=1", "n2"),
        ("beta", "a=1 b=1 k=1 n=2 level=100%", "level"),
        ("counts", "true_positives=1", "false_negatives"),
        ("poisson", "k=1", "model"),
    ],
)
def test_invalid_input_key(model_name, inputs, key):
    assert catch_input_error(model_name, inputs).key == key


@pytest.mark.parametrize(
    ("model_name", "inputs", "key", "detail"),
    [
        ("discrete", "priors=0.5,0.6 likelihoods=0.1,0.2", "priors", "1.1"),
        ("discrete", "priors=0.5,0.5 likelihoods=0.1,0.2,0.3", "likelihoods", "3 values"),
        ("discrete", "priors=0.5,0.5 likelihoods=8,4", "likelihoods", "8%"),
        ("normal", "prior_mean=1,874 prior_sd=3 sigma=1 n=4 mean=2", "prior_mean", "1874 or 1.874"),
        ("counts", "counts=0,0,3,4", "counts", "empty"),
        ("counts", "counts=1,2,3", "counts", "four counts"),
        ("counts", "counts=1,2,3,4 true_positives=1", "counts", "not both"),
    ],
)
def test_invalid_input_cause(model_name, inputs, key, detail):
    error = catch_input_error(model_name, inputs)
    assert error.key == key
    assert detail in str(error)


@pytest.mark.parametrize(
    ("model_name", "inputs", "key"),
    [
        ("discrete", "priors=0.5,0.5 likelihoods=0,0", "likelihoods"),
        ("discrete", "priors=1,0 likelihoods=0,1", "likelihoods"),
        ("binomial", "priors=0.5,0.5 rates=0,1 k=1 n=2", "rates"),
        ("test", "prevalence=0 sensitivity=0.9 specificity=1 results=+", "results"),
        ("test", "prevalence=0.1 sensitivity=1 specificity=1 results=+-", "results"),
    ],
)
def test_impossible_evidence(model_name, inputs, key):
    error = catch_input_error(model_name, inputs)
    assert (error.key, str(error)) == (key, IMPOSSIBLE_EVIDENCE_MESSAGE)
