"""Fit the intent classifier: `uv run python -m dialogs.parsing.intent_training`.

The examples are in english/intent_examples, in one file for each `Topic`. To correct a
misclassified message, add it to its topic's file, run this module and commit the weights.
"""

import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import softmax
lazy from sklearn.naive_bayes import MultinomialNB
lazy from sklearn.svm import LinearSVC

from dialogs.parsing.intent_classifier import TOPICS, WEIGHTS_PATH, IntentModel, index_features
from dialogs.parsing.intent_features import FeatureGroup, extract_features
from dialogs.parsing.intent_types import Topic

EXAMPLES_DIRECTORY = Path(__file__).parent / "english" / "intent_examples"
TRAINING_COMMAND = "uv run python -m dialogs.parsing.intent_training"

_SVM_COST = 0.4
_NAIVE_BAYES_SMOOTHING = 0.01
# Chosen by cross-validation, so that the softmax of the weighted sum is calibrated.
_SVM_WEIGHT = 3.8
_NAIVE_BAYES_WEIGHT = 0.09
_MIN_EXAMPLE_PROBABILITY = 0.6
_MAX_FIT_COUNT = 5


class LabelledMessage(NamedTuple):
    text: str
    topic: Topic


def load_examples(directory: Path = EXAMPLES_DIRECTORY) -> list[LabelledMessage]:
    """Read `<topic>.txt` for every topic: one message a line, with ⏎ for a line break."""
    return [
        LabelledMessage(line.replace("⏎", "\n"), topic)
        for topic in TOPICS
        for line in (directory / f"{topic}.txt").read_text("utf-8").splitlines()
        if line.strip()
    ]


def compute_training_digest(examples: Sequence[LabelledMessage]) -> str:
    """Hash the features, labels and hyperparameters, which together determine the weights."""
    rows = [(extract_features(text), topic.value) for text, topic in examples]
    hyperparameters = (
        _SVM_COST,
        _NAIVE_BAYES_SMOOTHING,
        _SVM_WEIGHT,
        _NAIVE_BAYES_WEIGHT,
        _MIN_EXAMPLE_PROBABILITY,
        _MAX_FIT_COUNT,
    )
    return hashlib.sha256(ascii((rows, hyperparameters)).encode()).hexdigest()


def train_model(examples: Sequence[LabelledMessage]) -> IntentModel:
    """Fit a model to `examples`, which must include every topic."""
    if missing_topics := set(TOPICS) - {example.topic for example in examples}:
        raise ValueError(
            f"`examples` has no message for topics {', '.join(sorted(missing_topics))}"
        )
    rows = [extract_features(example.text) for example in examples]
    features = sorted({feature for groups in rows for group in groups for feature in group.names})
    vocabulary = {feature: index for index, feature in enumerate(features)}
    matrix = _build_matrix(rows, vocabulary)
    labels = np.array([TOPICS.index(example.topic) for example in examples])

    # Misclassified examples get more weight, so that one added line corrects its own message.
    sample_weights = np.ones(len(examples))
    for _ in range(_MAX_FIT_COUNT):
        weights, intercepts = _fit_weights(matrix, labels, sample_weights)
        probabilities = softmax(matrix @ weights + intercepts, axis=1)
        is_underfitted = probabilities[np.arange(len(labels)), labels] < _MIN_EXAMPLE_PROBABILITY
        if not is_underfitted.any():
            break
        sample_weights[is_underfitted] *= 2

    weight_scale = float(np.abs(weights).max()) / np.iinfo(np.int8).max
    return IntentModel(
        vocabulary=vocabulary,
        weights=np.rint(weights / weight_scale).astype(np.int8, order="C"),
        weight_scale=weight_scale,
        intercepts=intercepts,
        training_digest=compute_training_digest(examples),
    )


def _fit_weights(
    matrix: csr_array, labels: NDArray[np.int64], sample_weights: NDArray[np.float64]
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Return the weights and intercepts of a sum of two linear models, which outperforms either."""
    svm = LinearSVC(C=_SVM_COST, random_state=0).fit(matrix, labels, sample_weights)
    naive_bayes = MultinomialNB(alpha=_NAIVE_BAYES_SMOOTHING).fit(matrix, labels)
    weights = (_SVM_WEIGHT * svm.coef_ + _NAIVE_BAYES_WEIGHT * naive_bayes.feature_log_prob_).T
    # The softmax ignores a constant in each row, and centred rows quantize more precisely.
    return weights - np.median(weights, axis=1, keepdims=True), _SVM_WEIGHT * svm.intercept_


def _build_matrix(rows: Sequence[list[FeatureGroup]], vocabulary: dict[str, int]) -> csr_array:
    entries = [
        (value, row_index, column_index)
        for row_index, groups in enumerate(rows)
        for indices, value in index_features(groups, vocabulary)
        for column_index in indices
    ]
    values, row_indices, column_indices = zip(*entries, strict=True)
    # LinearSVC accepts only 32-bit indices.
    coordinates = np.array([row_indices, column_indices], dtype=np.int32)
    return csr_array((values, coordinates), shape=(len(rows), len(vocabulary)))


def main() -> None:
    examples = load_examples()
    model = train_model(examples)
    model.save_weights(WEIGHTS_PATH)
    print(f"Wrote {WEIGHTS_PATH}: {len(examples)} examples, {len(model.vocabulary)} features.")
    for text, topic in examples:
        if (predicted := model.classify_message(text).topic) != topic:
            print(f"{text!r} is in {topic}.txt but is classified as {predicted}.")


if __name__ == "__main__":
    main()
