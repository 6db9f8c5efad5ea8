"""A learner's own problem as an exercise, so that it has hints, steps and grading."""

import math
from functools import cached_property, lru_cache
from pathlib import Path
from typing import override
from zlib import crc32

from content.item import Item
from content.lesson import Lesson
from content.lesson_files import schema
from content.models import build_model_from_user_input, get_model_class
from content.models.base import Model
from content.models.input_labels import list_labelled_inputs
from content.models.inputs import parse_inputs
from content.models.own_problems import (
    build_own_model,
    list_asked_names,
    parse_problem,
)
from content.models.queries.inputs import ANSWER_KEY
from content.tolerance import get_margin

OWN_ITEM_ID = "/solve"  # no lesson can use it

_TITLE = "Your own problem"
_SIGNIFICANT_DIGITS = 3
_MIN_PLACES, _MAX_PLACES = 2, 8
_LESSON = Lesson(schema.LessonMetadata(id=OWN_ITEM_ID, title=_TITLE), Path(), {}, (), (), (), ())


class OwnItem(Item):
    """Asks for each `ask` of `line`, or only the first if `line` has an `answer`.

    With no `ask`, it asks for the model's first result.
    """

    def __init__(self, line: str) -> None:
        self._line, model = line, build_own_model(line)
        self._model = model
        _, inputs = parse_problem(line)
        asked = list_asked_names(model)[: 1 if ANSWER_KEY in inputs else None]
        names = [name for each in asked for name in each] or model.get_result_names()[:1]
        given = (f"{label}: `{text}`" for label, text in list_labelled_inputs(model.name, inputs))
        story = "\n".join([model.title, *given])
        spec = schema.Exercise(
            id=OWN_ITEM_ID,
            title=_TITLE,
            story=story.replace("{", "{{").replace("}", "}}"),
            model=model.name,
            words=model.labels,
            ask=tuple(_build_part(model, name) for name in dict.fromkeys(names)),
            skills=(get_model_class(model.name).get_default_skill(inputs),),
        )
        super().__init__(spec, _LESSON)

    @override
    def build_model(self, inputs: str) -> Model:
        """Return the problem of its own line, or that problem with other serialized `inputs`."""
        if inputs == self._line:
            return self._model
        model_name, own_inputs = parse_problem(self._line)
        return build_model_from_user_input(model_name, own_inputs | parse_inputs(inputs))

    @cached_property
    @override
    def fingerprint(self) -> str:
        # An attempt stores the names of steps, which a later release may change.
        return f"{crc32(' '.join(self._model.steps).encode()):x}"


@lru_cache(maxsize=256)
def build_own_item(line: str) -> OwnItem:
    """Raises ModelInputError."""
    return OwnItem(line)


def _build_part(model: Model, name: str) -> schema.NumericPartSpec:
    step = model.steps[name]
    scale = get_margin(model.get_value(name), step.quantity_type) or 1
    places = _SIGNIFICANT_DIGITS - 1 - math.floor(math.log10(float(scale) or 1))
    prompt = f"What is {step.description}?"
    return schema.NumericPartSpec(
        value=name, prompt=prompt, places=min(max(places, _MIN_PLACES), _MAX_PLACES)
    )
