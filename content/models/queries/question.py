"""The interface of a question: one value, with its step, its misconceptions and its chart."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

lazy import sympy

from content.chart_specs import ChartSpec
from content.expressions import Expression
from content.models.base import MisconceptionValue, Model
from content.models.formulas import Formula
from content.models.queries.beliefs import Belief
from content.models.queries.subjects import Pair, Subject, iter_variable_steps, list_singles
from content.models.steps import Step
from content.models.variables import ParametricVariable
from content.quantity_types import QuantityType
from content.templates import render_template


class Derivation(NamedTuple):
    """How a question's value follows from others. `rule` and `reason` are as in `Step`."""

    expression: Expression
    rule: str
    reason: str
    parts: tuple[Question, ...] = ()  # the questions whose values the expression uses
    steps: tuple[Step, ...] = ()  # any other steps that it uses
    template: str = ""  # a call for the learner to fill in, such as "beta(…, …) above …"
    formula: Formula | None = None  # by default, the expression in letters


@dataclass(frozen=True)
class Question(ABC):
    """One value that can be asked about `subject`.

    A question holds names and no numbers, so problems of one shape share its steps.
    """

    subject: Subject

    @property
    @abstractmethod
    def query(self) -> str:
        """The canonical text of the question, which is also the name of its step."""

    @property
    @abstractmethod
    def description(self) -> str:
        """A noun phrase that starts with "the". It may have placeholders for inputs."""

    @property
    @abstractmethod
    def quantity_type(self) -> QuantityType: ...

    @abstractmethod
    def derive(self) -> Derivation: ...

    @abstractmethod
    def compute(self, belief: Belief) -> float:
        """Return the answer under `belief`, whose distributions may be a misconception's."""

    @abstractmethod
    def describe_method(self) -> str:
        """Return the first hint, given the distribution of `subject`."""

    @abstractmethod
    def list_restatements(self) -> tuple[str, ...]:
        """Return two other ways to put the question, for a beginner."""

    @property
    def existing_name(self) -> str:
        """The name of an update's value that answers the question, if there is one."""
        return ""

    @property
    def name(self) -> str:
        return self.existing_name or self.query

    @property
    def label(self) -> str:
        """The start of its line in a solution."""
        return self.description.removeprefix("the ")

    @property
    def aliases(self) -> tuple[str, ...]:
        return ()

    @property
    def sd_name(self) -> str:
        """For an estimate, the value that is its SD, if there is one."""
        return ""

    def describe_undefined_result(self) -> str:
        """Return why the question can have no finite answer. It completes "..., because"."""
        return "these numbers are too extreme to compute it"

    def enumerate_misconceptions(self, belief: Belief) -> Iterator[MisconceptionValue]:
        """Yield the answer under each misconception that a variant must be clear of."""
        yield from ()

    def enumerate_optional_misconceptions(self, belief: Belief) -> Iterator[MisconceptionValue]:
        """Yield those that often give nearly the right answer, and are then not diagnosed."""
        yield from ()

    def ignores_misconception(self, misconception: str) -> bool:
        """Return whether a wrong distribution with this id is no way to get the question wrong."""
        return False

    def list_subject_formulas(self, step_names: Collection[str]) -> tuple[Formula, ...]:
        """Return the formulas for the parameters of `subject` that are among `step_names`."""
        formulas = [
            variable.formula
            for single in list_singles(self.subject)
            if isinstance(variable := single.variable, ParametricVariable)
            and variable.formula
            and variable.steps[-1].name in step_names
        ]
        if isinstance(self.subject, Pair):
            *parts, _ = self.iter_questions()
            formulas += filter(None, (p.derivation.formula for p in parts if not p.existing_name))
        return tuple(dict.fromkeys(formulas))

    def list_alternative_steps(self) -> tuple[Step, ...]:
        return ()

    def build_chart(self, belief: Belief, model: Model) -> ChartSpec | None:
        """Return the chart of the answer, or None if the update's own chart shows it."""
        return None

    def build_question_chart(self, belief: Belief, model: Model) -> ChartSpec | None:
        """Return a chart that shows the distribution of `subject`, but not the answer."""
        return None

    @cached_property
    def derivation(self) -> Derivation:
        return self.derive()

    def iter_questions(self) -> Iterator[Question]:
        """Yield the questions that this one uses, and then itself."""
        if not self.existing_name:
            for part in self.derivation.parts:
                yield from part.iter_questions()
        yield self

    def iter_own_steps(self) -> Iterator[Step]:
        """Yield the steps that this question adds to the update's, other than its parts'."""
        singles = list_singles(self.subject)
        for single in singles:
            yield from iter_variable_steps(single.variable)
        if self.existing_name:
            return
        derivation, hypothesis = self.derivation, singles[0].hypothesis
        yield from derivation.steps
        prompt = f"What is {self.description}?"
        if derivation.template:
            prompt += f" Fill in “{derivation.template}” and I'll work it out."
        yield Step(
            self.query,
            self.label,
            derivation.expression,
            # There is nothing to ask about a value that is only copied.
            question=""
            if hypothesis and isinstance(derivation.expression, sympy.Symbol)
            else prompt,
            rule=derivation.rule,
            reason=derivation.reason,
            description=self.description,
            quantity_type=self.quantity_type,
            stage=self.query.replace(self.subject.name, "") if hypothesis else "",
            hypothesis=hypothesis,
            aliases=self.aliases,
            sd_name=self.sd_name,
        )


def render_caption(template: str, model: Model) -> str:
    """Return `template` with the values of `model`, and with a capital letter."""
    text = render_template(template, model.get_value)
    return text[:1].upper() + text[1:]
