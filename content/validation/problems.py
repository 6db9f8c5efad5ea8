"""Validating the `model`, `given` and `words` keys of an example or an item."""

from msgspec.structs import asdict

from content.errors import ModelInputError
from content.item import Item, build_example_model
from content.lesson_files import schema
from content.models import DATASET_MODEL, MAX_NAME_LENGTH, get_lesson_model_class
from content.models.authored.formula_set import FORMULAS_KEY, FormulaInputError
from content.models.authored.model import FormulaModel
from content.models.inputs import StoryLabels
from content.models.queries.syntax import QUERY_KEY
from content.validation.diagnostics import Findings
from content.validation.text import MAX_LABEL_LENGTH, is_plain_line


def validate_problem(problem: schema.Problem, item: Item | None = None) -> Findings:
    """Yield the first error in `problem`, which is an example if `item` is None."""
    if label_error := next(_validate_labels(problem.words), None):
        yield label_error
        return
    try:
        if get_lesson_model_class(problem.model) is not FormulaModel and problem.formulas:
            yield FORMULAS_KEY, f'this is used only with model = "{FormulaModel.name}". Remove it.'
            return
        if item:
            item.build_model(item.default_inputs)
        else:
            build_example_model(problem)
    except ModelInputError as error:
        if error.key == QUERY_KEY and not problem.formulas:
            yield "options.value" if item and item.spec.choose else "ask.value", str(error)
            return
        yield _convert_input_error(error, problem, has_dataset=bool(item and item.spec.data))


def _validate_labels(labels: StoryLabels) -> Findings:
    for name, value in asdict(labels).items():
        key, is_list = f"words.{name}", isinstance(value, tuple)
        texts, max_length = (value, MAX_NAME_LENGTH) if is_list else ([value], MAX_LABEL_LENGTH)
        if not all(len(text) <= max_length and is_plain_line(text) for text in texts):
            yield key, f"use at most {max_length} characters, on one line, with no braces."
        elif is_list and not all(map(str.strip, texts)):
            yield key, "one of these is empty. Write its text."


def _convert_input_error(
    error: ModelInputError, problem: schema.Problem, *, has_dataset: bool
) -> tuple[str, str]:
    """Return the lesson key that caused `error`, and the message for it."""
    if isinstance(error, FormulaInputError) or error.key == FORMULAS_KEY:
        return error.key, str(error)
    if error.key in StoryLabels.__struct_fields__ and error.key not in problem.given:
        return f"words.{error.key}", str(error)
    if has_dataset and error.key in DATASET_MODEL.list_input_names():
        return "data", f"{error} Choose a group that has rows of every kind."
    if has_dataset or error.key == "model":
        return error.key, str(error)
    return f"given.{error.key}", str(error)
