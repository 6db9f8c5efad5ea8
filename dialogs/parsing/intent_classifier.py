"""Classify a typed message with the linear model that `intent_training` fits."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from dialogs.parsing.intent_features import FeatureGroup, extract_features
from dialogs.parsing.intent_types import Classification, Intent, Topic

WEIGHTS_PATH = Path(__file__).parent / "english" / "intent_weights.npz"
TOPICS = tuple(Topic)

_MIN_CONFIDENCE = 0.8
_MIN_ALTERNATIVE_PROBABILITY = 0.01
_MAX_ALTERNATIVE_COUNT = 2
_INTENT_INDICES = np.array([list(Intent).index(topic.intent) for topic in TOPICS])


def index_features(
    groups: list[FeatureGroup], vocabulary: dict[str, int]
) -> list[tuple[list[int], float]]:
    """Return the indices in `vocabulary` of each group's known features, with their value."""
    return [
        ([index for index in map(vocabulary.get, names) if index is not None], value)
        for names, value in groups
    ]


_DIGIT = re.compile(r"\d")


@dataclass(frozen=True)
class IntentModel:
    """A linear model, with a row of `weights` for each feature and a column for each topic."""

    vocabulary: dict[str, int]
    weights: NDArray[np.int8]
    weight_scale: float
    intercepts: NDArray[np.float64]
    training_digest: str

    def classify_message(self, text: str) -> Classification:
        scores = self.intercepts.copy()
        for indices, value in index_features(extract_features(text), self.vocabulary):
            scores += self.weights.take(indices, axis=0).sum(axis=0) * (value * self.weight_scale)
        probabilities = np.exp(scores - scores.max())
        return _select_topics(probabilities / probabilities.sum())

    def save_weights(self, path: Path) -> None:
        np.savez_compressed(
            path,
            allow_pickle=False,
            # No feature contains a newline. An array of strings would pad each to the longest.
            features=np.frombuffer("\n".join(self.vocabulary).encode(), np.uint8),
            weights=self.weights,
            weight_scale=self.weight_scale,
            intercepts=self.intercepts,
            training_digest=self.training_digest,
        )


@cache
def load_model(path: Path = WEIGHTS_PATH) -> IntentModel:
    with np.load(path, allow_pickle=False) as arrays:
        features = arrays["features"].tobytes().decode().split("\n")
        return IntentModel(
            vocabulary={feature: index for index, feature in enumerate(features)},
            weights=arrays["weights"],
            weight_scale=float(arrays["weight_scale"]),
            intercepts=arrays["intercepts"],
            training_digest=str(arrays["training_digest"]),
        )


def classify_message(text: str) -> Classification:
    """Classify `text` with the shipped weights, which the first call loads."""
    return _classify_pattern(_DIGIT.sub("0", text))


@lru_cache(maxsize=512)  # no feature depends on a digit, so "about 0.3" and "about 0.4" share one
def _classify_pattern(text: str) -> Classification:
    return load_model().classify_message(text)


def _select_topics(topic_probabilities: NDArray[np.float64]) -> Classification:
    """Rank intents by the sum over their topics, and represent each by its best topic."""
    probabilities = np.bincount(_INTENT_INDICES, topic_probabilities)
    best, *others = np.argsort(-probabilities, kind="stable")[: 1 + _MAX_ALTERNATIVE_COUNT]

    def get_best_topic(intent_index: np.intp) -> Topic:
        return TOPICS[np.where(intent_index == _INTENT_INDICES, topic_probabilities, -1).argmax()]

    confidence = min(float(probabilities[best]), 1.0)
    alternatives = tuple(
        get_best_topic(index)
        for index in others
        if confidence < _MIN_CONFIDENCE and probabilities[index] >= _MIN_ALTERNATIVE_PROBABILITY
    )
    return Classification(get_best_topic(best), alternatives, confidence)
