"""Validating that every template renders, and that the result fits in a Telegram message."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import asdict

from content.errors import ContentError
from content.item import Item
from content.lesson import Lesson
from content.lesson_files import schema
from content.validation.diagnostics import Findings, join_keys

# In UTF-16 code units. Telegram allows 4,096; the rest is for feedback, tables and headings.
MAX_BODY_LENGTH = 2500
MAX_FIELD_LENGTH = 600
MAX_LABEL_LENGTH = 60

_BODY_KEYS = ("story", "text")
_NON_TEMPLATE_KEYS = schema.IDENTIFIER_KEYS | {"title", "categories", "category", "formula"}
_CHECKBOX_NUMBER = re.compile(r"(?:[1-9]|10)[.!?)]*")

type _Renderer = Callable[[str], str]


def validate_lesson_text(lesson: Lesson) -> Findings:
    """Find errors in the texts of `lesson` that belong to no item."""
    metadata, render = lesson.metadata, lesson.render_text
    yield from _validate_label("title", metadata.title)
    yield from _validate_label("level", metadata.level)
    yield from _validate_template("about", metadata.about, render, MAX_FIELD_LENGTH)
    errors: list[tuple[str, str]] = []
    for outcome in metadata.outcomes:
        errors += _validate_template("outcomes", outcome, render, MAX_FIELD_LENGTH)
    all_outcomes = "\n".join(metadata.outcomes)
    yield from errors or _validate_template("outcomes", all_outcomes, render, MAX_BODY_LENGTH)
    for term in lesson.terms:
        section = f"term {term.name[:MAX_LABEL_LENGTH]}"
        yield from _validate_length(f"{section}, name", term.name, MAX_LABEL_LENGTH)
        yield from _validate_length(f"{section}, meaning", term.meaning, MAX_FIELD_LENGTH)


def validate_item_text(item: Item, inputs: str) -> Findings:
    """Find errors in the texts of `item` when they are rendered with `inputs`."""
    render = partial(item.render_text, inputs=inputs)
    errors = list(_validate_label("title", item.spec.title))
    for category in item.spec.categories:
        errors += _validate_label("categories", category)
    for key, template in _iter_templates(item.source, ""):
        max_length = MAX_BODY_LENGTH if key in _BODY_KEYS else MAX_FIELD_LENGTH
        errors += _validate_template(key, template, render, max_length)
    if errors:
        yield from errors
    else:
        yield from _validate_lists(item.spec, render)


def is_plain_line(text: str) -> bool:
    """Return whether `text` has no line break, and no brace that could start a placeholder."""
    return set(text).isdisjoint("{}\n")


def _validate_length(key: str, text: str, max_length: int, subject: str = "it") -> Findings:
    if (length := len(text.encode("utf-16-le")) // 2) > max_length:
        advice = f"Cut it to {max_length:,}."
        yield key, f"at {length:,} characters {subject} is too long for Telegram. {advice}"


def _validate_label(key: str, text: str) -> Findings:
    yield from _validate_length(key, text, MAX_LABEL_LENGTH)
    if text.isspace() or not is_plain_line(text):
        yield key, "write it on one line, with no placeholders."


def _validate_template(key: str, template: str, render: _Renderer, max_length: int) -> Findings:
    try:
        text = render(template)
    except ContentError as error:
        yield key, str(error)
    else:
        yield from _validate_length(key, text, max_length)


def _iter_templates(value: object, key: str) -> Iterator[tuple[str, str]]:
    """Yield the key and the text of each template within `value`."""
    if isinstance(value, str):
        if value and key.rpartition(".")[2] not in _NON_TEMPLATE_KEYS:
            yield key, value
    elif isinstance(value, tuple):
        for entry in value:
            yield from _iter_templates(entry, key)
    elif isinstance(value, schema.Section) and not isinstance(value, schema.DatasetSpec):
        for name, entry in asdict(value).items():
            yield from _iter_templates(entry, join_keys(key, name))


def _validate_lists(spec: schema.Exercise, render: _Renderer) -> Findings:
    """Check that each list's entries are distinct, and fit in one message with the story."""
    for key, prompt, templates in _iter_lists(spec):
        texts = list(map(render, templates))
        plain_texts = [text.replace("**", "").replace("`", "").strip().casefold() for text in texts]
        if len(set(plain_texts) - {""}) < len(plain_texts):
            yield key, "two entries read the same, or one is blank. Reword it."
        if key == "statements" and any(map(_CHECKBOX_NUMBER.fullmatch, plain_texts)):
            yield key, "a bare number would be taken for a box's number. Add a word to it."
        if texts:
            body = "".join([render(spec.story), render(prompt), *texts])
            yield from _validate_length(key, body, MAX_BODY_LENGTH, "this list, with its story,")


def _iter_lists(spec: schema.Exercise) -> Iterator[tuple[str, str, list[str]]]:
    """Yield the key, the prompt and the entry templates of each list that a learner sees."""
    for key in ("options", "statements", "steps", "items"):
        yield key, spec.prompt, [entry.text for entry in getattr(spec, key)]
    yield "categories", spec.prompt, list(spec.categories)
    for idea in spec.ideas:
        for question in idea.questions:
            yield "ideas", question.prompt, [option.text for option in question.options]
