"""Measure the intent classifier's cross-validated accuracy, its confusions and its speed.

Run with `uv run python -m benchmarks.intents`. The examples are model-labelled and have one
author, so messages from other writers may score lower.
"""

import statistics
import timeit
from collections import Counter
from collections.abc import Sequence
from functools import partial

from sklearn.model_selection import StratifiedKFold

from dialogs.parsing.intent_classifier import load_model
from dialogs.parsing.intent_training import LabelledMessage, load_examples, train_model
from dialogs.parsing.intent_types import Classification, Intent
from dialogs.parsing.normalization import MAX_MESSAGE_LENGTH
from tests.dialogs.parsing.worst_case_messages import generate_repetitive_messages

type Prediction = tuple[LabelledMessage, Classification]

FOLD_COUNT = 5
CONFUSION_COUNT = 12
REPEAT_COUNT = 5


def cross_validate(examples: Sequence[LabelledMessage]) -> list[Prediction]:
    """Classify each example with a model that was trained without it."""
    folds = StratifiedKFold(FOLD_COUNT, shuffle=True, random_state=0)
    predictions = []
    for training_indices, test_indices in folds.split(examples, [e.topic for e in examples]):
        model = train_model([examples[index] for index in training_indices])
        predictions += [
            (examples[index], model.classify_message(examples[index].text))
            for index in test_indices
        ]
    return predictions


def format_accuracy(name: str, predictions: Sequence[Prediction]) -> str:
    outcomes = [
        (
            result.topic == example.topic,
            result.topic.intent == example.topic.intent,
            example.topic.intent in {t.intent for t in (result.topic, *result.alternatives)},
            bool(result.alternatives),
        )
        for example, result in predictions
    ]
    rates = (f"{statistics.mean(column):.1%}" for column in zip(*outcomes, strict=True))
    return f"| {name} | {len(predictions)} | {' | '.join(rates)} |"


def print_accuracy(predictions: Sequence[Prediction]) -> None:
    print("| Intent | Messages | Topic correct | Intent correct | Correct or offered | Unsure |")
    print("|---|---|---|---|---|---|")
    for intent in Intent:
        print(format_accuracy(intent, [p for p in predictions if p[0].topic.intent == intent]))
    print(format_accuracy("All", predictions))


def print_confusions(predictions: Sequence[Prediction]) -> None:
    confusions = Counter(
        (example.topic.intent, result.topic.intent)
        for example, result in predictions
        if example.topic.intent != result.topic.intent
    )
    print("\n| Expected | Predicted | Messages |\n|---|---|---|")
    for (expected, predicted), count in confusions.most_common(CONFUSION_COUNT):
        print(f"| {expected} | {predicted} | {count} |")


def measure_milliseconds(text: str) -> float:
    classify_uncached = partial(load_model().classify_message, text)
    return 1000 * min(timeit.repeat(classify_uncached, number=1, repeat=REPEAT_COUNT))


def print_timings(examples: Sequence[LabelledMessage]) -> None:
    print(f"\nLoading the weights: {1000 * timeit.timeit(load_model, number=1):.0f} ms")
    texts = [example.text for example in examples]
    corpus = " ".join(texts)
    long_texts = [
        *generate_repetitive_messages(),
        *(corpus[i : i + MAX_MESSAGE_LENGTH] for i in range(0, len(corpus), MAX_MESSAGE_LENGTH)),
    ]
    for name, messages in (("Examples", texts), ("Messages of maximum length", long_texts)):
        times = [measure_milliseconds(text) for text in messages]
        print(f"{name}: median {statistics.median(times):.2f} ms, maximum {max(times):.2f} ms")


def main() -> None:
    examples = load_examples()
    predictions = cross_validate(examples)
    print_accuracy(predictions)
    print_confusions(predictions)
    print_timings(examples)


if __name__ == "__main__":
    main()
