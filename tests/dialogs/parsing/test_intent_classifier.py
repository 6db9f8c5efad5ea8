"""The intent classifier, its examples and its shipped weights."""

import subprocess
import sys
from collections import Counter
from itertools import groupby, islice
from operator import attrgetter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dialogs.parsing.intent_classifier import TOPICS, IntentModel, classify_message, load_model
from dialogs.parsing.intent_features import extract_features
from dialogs.parsing.intent_training import (
    EXAMPLES_DIRECTORY,
    TRAINING_COMMAND,
    LabelledMessage,
    compute_training_digest,
    load_examples,
    train_model,
)
from dialogs.parsing.intent_types import Intent, Topic
from dialogs.parsing.normalization import MAX_MESSAGE_LENGTH


@pytest.fixture(scope="module")
def examples():
    return load_examples()


def build_constant_model(probabilities):
    """Return a model that gives every message the topic `probabilities`."""
    intercepts = np.log([probabilities.get(topic, 1e-12) for topic in TOPICS])
    return IntentModel({}, np.zeros((1, len(TOPICS)), np.int8), 1.0, intercepts, "")


def test_weights_match_examples_and_features(examples):
    assert load_model().training_digest == compute_training_digest(examples), (
        f"The intent weights are out of date. Run `{TRAINING_COMMAND}`."
    )


def test_training_digest_depends_on_text_and_topic():
    variants = [("hi", Topic.SOCIAL), ("hey", Topic.SOCIAL), ("hi", Topic.HINT)]

    assert len({compute_training_digest([LabelledMessage(*v)]) for v in variants}) == len(variants)


def test_example_files_match_topics():
    assert {path.stem for path in EXAMPLES_DIRECTORY.glob("*.txt")} == set(Topic)
    assert {topic.intent for topic in Topic} == set(Intent)


def test_examples_have_no_duplicates(examples):
    counts = Counter(example.text.lower() for example in examples)

    assert [text for text, count in counts.items() if count > 1] == []


def test_every_example_is_classified_as_its_intent(examples):
    misclassified = [
        (text, topic)
        for text, topic in examples
        if classify_message(text).topic.intent != topic.intent
    ]

    assert misclassified == []


@pytest.mark.parametrize(
    ("text", "expected_topic"),
    [
        ("west i guess? they have more bad ones", Topic.ANSWER),
        ("b because the prior is tiny", Topic.ANSWER),
        ("so far I have 0.064", Topic.STEP),
        ("why do we divide?", Topic.WHY),
        ("where did 0.8 come from?", Topic.WHY),
        ("do i add them?", Topic.METHOD),
        ("which number is the likelihood", Topic.DEFINE),
        ("P(B|A)P(A)/P(B)", Topic.FORMULA_TYPED),
        ("give me 5 mins", Topic.PAUSE),
        ("не понимаю", Topic.LANGUAGE),
    ],
)
def test_classify_message_generalizes_to_unseen_text(text, expected_topic):
    assert classify_message(text).topic == expected_topic


def test_intent_probability_is_sum_over_topics():
    model = build_constant_model(
        {Topic.HINT: 0.4, Topic.COMMAND_SKIP: 0.3, Topic.COMMAND_NEXT: 0.2, Topic.WHY_USE: 0.1}
    )

    result = model.classify_message("text")

    assert result.topic == Topic.COMMAND_SKIP
    assert result.confidence == pytest.approx(0.5)
    assert result.alternatives == (Topic.HINT, Topic.WHY_USE)


def test_confident_classification_has_no_alternatives():
    model = build_constant_model({Topic.HINT: 0.9, Topic.STEPS: 0.1})

    assert model.classify_message("text").alternatives == ()


def test_features_ignore_case_apostrophes_and_numeral_values():
    assert extract_features("Why ISN’T it 0.25?") == extract_features("why isnt it .8?")


def test_features_ignore_middle_of_long_message():
    padding = "word " * 100

    assert extract_features(f"{padding}hint {padding}") == extract_features(padding * 2)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.text(st.characters(), max_size=MAX_MESSAGE_LENGTH))
def test_classify_message_accepts_any_text(text):
    result = classify_message(text)

    intents = [topic.intent for topic in (result.topic, *result.alternatives)]
    assert len(set(intents)) == len(intents) <= 3
    assert 0 < result.confidence <= 1


def test_trained_model_learns_added_example_and_survives_saving(examples, tmp_path):
    subset = [e for _, group in groupby(examples, attrgetter("topic")) for e in islice(group, 3)]
    model = train_model([*subset, LabelledMessage("toodle pip", Topic.PAUSE)])

    model.save_weights(tmp_path / "weights.npz")
    result = load_model(tmp_path / "weights.npz").classify_message("toodle pip!")

    assert result.topic == Topic.PAUSE
    assert result == model.classify_message("toodle pip!")


def test_train_model_rejects_topic_without_examples(examples):
    with pytest.raises(ValueError, match=r"topics pause$"):
        train_model([example for example in examples if example.topic != Topic.PAUSE])


def test_intent_types_do_not_import_numpy():
    code = "import sys, dialogs.parsing.intent_types; sys.exit('numpy' in sys.modules)"

    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
