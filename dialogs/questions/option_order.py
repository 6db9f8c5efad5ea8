"""The order in which an attempt displays a list of options."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random

from content.lesson_files.schema import Option
from dialogs.parsing.choice_tokens import split_labels
from dialogs.parsing.english.choice_words import CATCH_ALL_OPTION, OPTION_REFERENCE

# Few permutations keep the stored state short and the shuffles cacheable. A seed below this count
# is from 0.1.0, which shuffled every option: the buttons that it sent must keep their meaning.
_PERMUTATION_COUNT = 997


def create_shuffle_seed(random_value: int) -> int:
    """Return the `Attempt.seed` of a new attempt."""
    return _PERMUTATION_COUNT + random_value % _PERMUTATION_COUNT


def shuffle_entries[T](entries: Sequence[T], seed: int, offset: int = 0) -> list[T]:
    """Return `entries` in an order that depends only on `seed`, `offset` and their count."""
    permutation = _get_permutation(len(entries), seed % _PERMUTATION_COUNT + offset)
    return [entries[index] for index in permutation]


def shuffle_options(options: tuple[Option, ...], seed: int, offset: int = 0) -> list[Option]:
    """Shuffle `options`, except where their wording depends on their order."""
    shuffled = shuffle_entries(options, seed, offset)
    if seed < _PERMUTATION_COUNT:
        return shuffled
    if count_references(options):
        return list(options)
    catch_all_options = _find_catch_all_options(options)
    return [*(each for each in shuffled if each not in catch_all_options), *catch_all_options]


@lru_cache(maxsize=512)
def count_references(options: tuple[Option, ...]) -> int:
    """Count the options that refer to others by letter or position, such as "A and C"."""
    return sum(bool(OPTION_REFERENCE.search(text)) for text in _normalize_texts(options))


@lru_cache(maxsize=512)
def _find_catch_all_options(options: tuple[Option, ...]) -> tuple[Option, ...]:
    pairs = zip(options, _normalize_texts(options), strict=True)
    return tuple(option for option, text in pairs if CATCH_ALL_OPTION.search(text))


def _normalize_texts(options: Sequence[Option]) -> list[str]:
    return list(map(" ".join, split_labels(tuple(option.text for option in options))))


@lru_cache(maxsize=512)
def _get_permutation(length: int, seed: int) -> tuple[int, ...]:
    return tuple(Random(seed).sample(range(length), length))
