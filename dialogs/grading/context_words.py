"""The words of an open exercise, which a learner may use as labels and units."""

import re
from functools import lru_cache

from content.item import Item
from content.models.base import MODEL_CACHE_SIZE
from dialogs.attempts import AttemptView
from dialogs.parsing.english.lexicon import INPUT_NAMES

_WORD = re.compile(r"[^\W\d_]+")


def get_context_words(view: AttemptView) -> frozenset[str]:
    """Return the lower-case words of the story, prompts and labels of a numeric question.

    The name of an input, such as "total", is included only if the question asks for that value.
    The parser drops a value with such a label when it accompanies a result.
    """
    return _collect_words(view.item, view.attempt.inputs, view.attempt.step_name)


@lru_cache(maxsize=MODEL_CACHE_SIZE)
def _collect_words(item: Item, inputs: str, step_name: str) -> frozenset[str]:
    model = item.build_model(inputs)
    texts = [item.title, item.spec.story, item.spec.prompt, *model.hypothesis_names]
    texts += item.get_row_filter(inputs).values()
    for part in item.spec.ask:
        texts += [part.prompt, part.label]
    for step in model.steps.values():
        texts += [step.label, step.question, *step.aliases]
    asked_texts = [part.label for part in item.spec.ask]
    for name in filter(None, (step_name, *(part.value for part in item.spec.ask))):
        asked_texts += [name, model.steps[name].label, *model.steps[name].aliases]
    return _merge_words(tuple(texts), tuple(asked_texts))


@lru_cache(maxsize=512)  # the variants of an exercise mostly have the same texts
def _merge_words(texts: tuple[str, ...], asked_texts: tuple[str, ...]) -> frozenset[str]:
    return (_find_words(texts) - INPUT_NAMES) | _find_words(asked_texts)


def _find_words(texts: tuple[str, ...]) -> frozenset[str]:
    return frozenset(_WORD.findall(" ".join(texts).lower()))
