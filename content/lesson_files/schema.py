"""The schema of a lesson file. docs/authoring.md documents each key.

Field names are the keys in authors' files, so they are fixed.
"""

from contextlib import suppress
from typing import Annotated, Literal

from msgspec import Meta, Struct, ValidationError, convert, structs

from content.models.authored.formula_set import StepSpec
from content.models.inputs import StoryLabels

FORMAT_VERSION = 1
# The keys whose values are case-insensitive identifiers, and are never displayed.
IDENTIFIER_KEYS = frozenset(
    {
        "id",
        "model",
        "example",
        "before",
        "value",
        "after",
        "skills",
        "kind",
        "role",
        "picture",
        "choose",
        "type",
    }
)

type NonBlankText = Annotated[str, Meta(pattern=r"\S")]


class Section(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The base class of every TOML table in a lesson file."""


class Term(Section, frozen=True, kw_only=True):
    """A glossary entry: `[[term]]`."""

    name: NonBlankText
    meaning: NonBlankText
    also: tuple[str, ...] = ()
    compares: tuple[str, ...] = ()  # the names of the terms that it contrasts
    role: str = ""  # its key in `Model.get_term_descriptions`, if that is not `name`


class Problem(Section, frozen=True, kw_only=True):
    """A model with its inputs: `[example.NAME]`, or the same keys in a card or an exercise."""

    model: str = ""
    # Each model validates its own inputs, with more specific messages than a schema could give.
    given: dict[str, object] = {}
    formulas: dict[str, str | StepSpec] = {}
    words: StoryLabels = StoryLabels()


class NumericPartSpec(Section, frozen=True, kw_only=True):
    """One value that a numeric question asks for: an entry of `ask`."""

    value: str
    prompt: NonBlankText
    places: Annotated[int, Meta(ge=0, le=8)] = 3
    label: str = ""
    symbolic: bool = False  # if true, the answer is a formula over the inputs


class MisconceptionSpec(Section, frozen=True, kw_only=True):
    """A wrong `formula` for `value`, and the feedback on it: an entry of `misconceptions`."""

    value: str
    formula: NonBlankText
    reply: NonBlankText
    title: str = ""  # for reports


class Option(Section, frozen=True, kw_only=True):
    """An entry of `options` or `statements`."""

    text: NonBlankText
    right: bool = False
    reply: str = ""
    value: float | str | None = None  # with `choose`: a number, or a value or query of the model


class Choice(Section, frozen=True, kw_only=True):
    """A single-choice question that checks one idea."""

    prompt: NonBlankText
    options: tuple[Option, ...]


class CategorizedStatement(Section, frozen=True, kw_only=True):
    """A statement to assign to a category: an entry of `items`."""

    text: NonBlankText
    category: str
    why: str = ""


class OrderingStep(Section, frozen=True, kw_only=True):
    """A step to put in order: an entry of `steps`."""

    id: str
    text: NonBlankText
    after: tuple[str, ...] = ()
    why: str = ""


class Idea(Section, frozen=True, kw_only=True):
    """One idea that a written explanation should contain, with several questions about it."""

    questions: Annotated[tuple[Choice, ...], Meta(min_length=2)]


class DatasetSpec(Section, frozen=True, kw_only=True):
    """The CSV file and the conditions that an exercise counts from: `[exercise.data]`."""

    file: NonBlankText
    hypothesis: dict[str, object]
    evidence: dict[str, object]
    where: dict[str, object] = {}
    synthetic: bool = False
    weight: object = None  # the name of a column of frequencies, or false
    missing: tuple[object, ...] | None = None  # None for the usual markers
    values: dict[str, object] = {}  # for each column, a list of the values that are real
    columns: tuple[NonBlankText, ...] = ()


class ItemSpec(Problem, frozen=True, kw_only=True):
    """The keys that cards and exercises share."""

    id: str
    example: str = ""
    prompt: str = ""
    ask: tuple[NumericPartSpec, ...] = ()
    misconceptions: tuple[MisconceptionSpec, ...] = ()
    options: tuple[Option, ...] = ()
    choose: Literal["least", "greatest"] | None = None  # the correct option, by its `value`
    closing: str = ""
    hints: tuple[NonBlankText, ...] = ()
    check_story: bool = True  # if false, the text's numbers are not compared with `given`


class Card(ItemSpec, frozen=True, kw_only=True):
    """A teaching card: `[[card]]`."""

    text: NonBlankText
    before: str = ""
    at_end: bool = False  # if true, the card follows the last exercise
    picture: bool | str = False  # a string selects one of `Model.build_pictures`
    table: bool = False
    guess: bool = False  # if true, any option continues the lesson, with its reply and no grade

    def __post_init__(self) -> None:
        # Like every boolean key, `picture` may be written in quotes.
        if isinstance(self.picture, str):
            with suppress(ValidationError):
                structs.force_setattr(self, "picture", convert(self.picture, bool, strict=False))


class Exercise(ItemSpec, frozen=True, kw_only=True):
    """A graded exercise: `[[exercise]]` or `[[practice]]`."""

    story: NonBlankText
    title: str = ""
    kind: Literal["guided", "practice", "application", "interpretation"] = "practice"
    difficulty: Literal[1, 2, 3] = 1
    skills: tuple[str, ...] = ()
    vary: dict[str, object] = {}
    data: DatasetSpec | None = None
    statements: tuple[Option, ...] = ()
    categories: tuple[NonBlankText, ...] = ()
    items: tuple[CategorizedStatement, ...] = ()
    steps: tuple[OrderingStep, ...] = ()
    ideas: tuple[Idea, ...] = ()
    model_answer: str = ""


class LessonMetadata(Section, frozen=True, kw_only=True):
    """The top-level keys of a lesson file."""

    id: str
    title: NonBlankText
    format: int = FORMAT_VERSION
    level: str = ""
    minutes: Annotated[int, Meta(ge=0, le=1000)] = 0
    position: int = 1000
    about: str = ""
    outcomes: tuple[str, ...] = ()
