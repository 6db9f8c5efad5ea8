"""Signatures, which tell an edited exercise from a different problem under the same id.

A numeric exercise's signature is `EXACT`, which hashes what decides the answer. Any other question
is also defined by its wording, and has `EXACT:TEXT:WORDS:CORRECTED`:

    TEXT       a SimHash of the wording, few of whose bits change when a typo is corrected
    WORDS      a hash of its decisive words, which a typo in another word leaves unchanged
    CORRECTED  the same after correcting typos, which a typo in a decisive word leaves unchanged

Records store signatures, so the hashed bytes must never change.
"""

import hashlib
import operator
from collections.abc import Iterator

import msgspec

from content.decisive_words import list_decisive_words
from content.lesson_files.schema import Exercise

_TEXT_HASH_BITS = 128
# A typo in a short question changes about 10 bits, and an unrelated question about 50.
_MAX_DIFFERING_BITS = 30
_NGRAM_LENGTH = 3
_PROSE_ROLES = ("story", "prompt", "category")


def compute_signature(spec: Exercise, model_name: str, default_inputs: str) -> str:
    """Return the signature of `spec`. The order of its entries makes no difference."""
    entries = sorted(_iter_entries(spec), key=lambda entry: entry[1].casefold())
    exact_hash = _compute_hash(
        [
            model_name.lower(),
            sorted(default_inputs.split()),
            sorted(part.value for part in spec.ask),
            [role for role, _ in entries if role not in _PROSE_ROLES],
            [len(spec.items), len(spec.steps), len(spec.ideas)],
        ]
    )
    if spec.ask:
        return exact_hash
    word_hashes = (
        _compute_hash(
            sorted(
                (role, list_decisive_words(text, corrects_typos=corrects_typos))
                for role, text in entries
            )
        )
        for corrects_typos in (False, True)
    )
    text_hash = _compute_simhash(text for _, text in entries)
    return ":".join([exact_hash, f"{text_hash:x}", *word_hashes])


def is_same_problem(signature: str, other_signature: str) -> bool:
    """Return whether the two signatures differ at most by a small edit to the wording."""
    if signature == other_signature:
        return True
    fields, other_fields = signature.split(":"), other_signature.split(":")
    if fields[0] != other_fields[0] or min(len(fields), len(other_fields)) == 1:
        return False
    differing_bits = int(fields[1], 16) ^ int(other_fields[1], 16)
    has_same_words = any(map(operator.eq, fields[2:], other_fields[2:]))
    return has_same_words and differing_bits.bit_count() <= _MAX_DIFFERING_BITS


def _iter_entries(spec: Exercise) -> Iterator[tuple[str, str]]:
    """Yield each text that a learner answers from, after its role in the correct answer."""
    if not spec.ask:
        yield from (("story", spec.story), ("prompt", spec.prompt))
    choices = [choice for idea in spec.ideas for choice in idea.questions]
    yield from (("prompt", choice.prompt) for choice in choices)
    for options in (spec.options, spec.statements, *(choice.options for choice in choices)):
        for option in options:
            role = "right" if option.right else "wrong"
            yield f"{spec.choose} {option.value}" if spec.choose else role, option.text
    categories = sorted(spec.categories, key=str.casefold)
    for statement in spec.items:
        yield f"in {_find_index(categories, statement.category)}", statement.text
    yield from (("category", category) for category in categories)
    step_ids = [step.id for step in sorted(spec.steps, key=lambda step: step.text.casefold())]
    for step in spec.steps:
        yield f"after {sorted(_find_index(step_ids, each) for each in step.after)}", step.text


def _find_index(names: list[str], name: str) -> int:
    return names.index(name) if name in names else -1  # validation reports an unknown name


def _compute_hash(value: object) -> str:
    return hashlib.blake2s(msgspec.json.encode(value), digest_size=4).hexdigest()


def _compute_simhash(texts: Iterator[str]) -> int:
    """Return a hash whose bits are each the majority among the hashes of the texts' n-grams."""
    ngrams = {
        text[index : index + _NGRAM_LENGTH]
        for text in (" ".join(text.casefold().split()) for text in texts)
        for index in range(len(text))
    }
    digests = (
        hashlib.blake2s(ngram.encode(), digest_size=_TEXT_HASH_BITS // 8).digest()
        for ngram in ngrams
    )
    bits = "".join(f"{int.from_bytes(digest):0{_TEXT_HASH_BITS}b}" for digest in digests)
    return sum(
        1 << index
        for index in range(_TEXT_HASH_BITS)
        if 2 * bits[index::_TEXT_HASH_BITS].count("1") > len(ngrams)
    )
