"""An attempt paired with its item, which is what question types and views operate on."""

from functools import lru_cache
from typing import Any, NamedTuple

from msgspec.structs import replace

from content.item import Item, QuestionKind
from content.lesson_files.schema import NumericPartSpec
from content.models.base import MODEL_CACHE_SIZE, Model
from content.models.steps import Step, group_by_stage
from content.own_item import build_own_item
from dialogs.html import render_lesson_markup, strip_html
from dialogs.state import Attempt, AttemptMode

_INITIAL_PART_STATE: frozendict[str, Any] = frozendict(
    hint_count=0,
    near_miss_count=0,
    was_swapped=False,
    selection=(),
    last_pressed_answer="",
    candidate_misconceptions=(),
    step_name="",
    step_miss_count=0,
    prompted_step="",
)


class AttemptView(NamedTuple):
    """An immutable pair. Each method that changes the attempt returns a new view."""

    item: Item
    attempt: Attempt

    @property
    def has_question(self) -> bool:
        """False for a card that is only read."""
        return self.item.question_type is not QuestionKind.NONE

    @property
    def is_numeric(self) -> bool:
        """Whether the open part asks for a number."""
        return self.item.question_type is QuestionKind.NUMERIC and not self.is_symbolic

    @property
    def is_symbolic(self) -> bool:
        """Whether the open part asks for a formula."""
        return self.item.has_symbolic_part and self.numeric_part.symbolic

    @property
    def solved_parts(self) -> list[NumericPartSpec]:
        """The completed parts of `ask` whose numbers the learner has found."""
        parts = self.item.spec.ask
        return [parts[i] for i in self.attempt.completed_parts if parts and not parts[i].symbolic]

    @property
    def is_own_problem(self) -> bool:
        return self.attempt.mode == AttemptMode.OWN

    @property
    def counts_towards_lesson(self) -> bool:
        return self.attempt.mode == AttemptMode.LESSON and self.item in self.item.lesson.exercises

    @property
    def model(self) -> Model:
        return self.item.build_model(self.attempt.inputs)

    @property
    def numeric_part(self) -> NumericPartSpec:
        """The open part of a numeric question."""
        return self.item.spec.ask[self.attempt.part_index]

    @property
    def asked_step(self) -> Step:
        """The open guided step of a numeric question, or else the step of its open part."""
        name = self.attempt.step_name or self.numeric_part.value
        model = self.model
        return model.step_graph.direct_steps[name] if self.starting_parts else model.steps[name]

    @property
    def part_steps(self) -> tuple[Step, ...]:
        """The steps that lead to the open part, from its `starting_parts` if it has any."""
        graph, name = self.model.step_graph, self.numeric_part.value
        return (
            graph.get_direct_steps_for(name) if self.starting_parts else graph.get_steps_for(name)
        )

    @property
    def earlier_step_names(self) -> frozenset[str]:
        """The names of the steps that earlier parts have already covered."""
        graph, steps = self.model.step_graph, self.part_steps
        get_steps = graph.get_direct_steps_for if self.starting_parts else graph.get_steps_for
        names, step_names = set(self.attempt.earlier_steps), {step.name for step in steps}
        for part in self.solved_parts:
            if part.value in step_names:
                names.update(step.name for step in get_steps(part.value))
        return frozenset(names - {steps[-1].name})

    @property
    def hint_stages(self) -> list[list[Step]]:
        """The stages of the open part that are new. Each is one hint."""
        earlier_names = self.earlier_step_names
        return group_by_stage(step for step in self.part_steps if step.name not in earlier_names)

    @property
    def starting_parts(self) -> list[NumericPartSpec]:
        """The solved parts that the open part's direct steps use, and its taught steps bypass."""
        attempt = self.attempt
        if not attempt.completed_parts:
            return []
        graph, name = self.model.step_graph, self.numeric_part.value
        direct_names = {step.name for step in graph.get_direct_steps_for(name)}
        taught_names = {step.name for step in graph.get_steps_for(name)}
        parts = [part for part in self.solved_parts if part.value in direct_names - taught_names]
        # A learner who is partway through the taught steps stays on them.
        earlier_names = {step.name for part in parts for step in graph.get_steps_for(part.value)}
        started_names = {attempt.step_name, *attempt.completed_steps} - earlier_names
        is_started = not started_names.isdisjoint(taught_names - direct_names)
        return [] if is_started or attempt.step_name in earlier_names else parts

    def render_html(self, template: str) -> str:
        """Return one of the item's texts, with this attempt's numbers in its placeholders."""
        return _render_html(self.item, template, self.attempt.inputs) if template else ""

    def render_plain(self, template: str) -> str:
        return strip_html(self.render_html(template))

    def with_attempt(self, attempt: Attempt) -> AttemptView:
        return AttemptView(self.item, attempt)

    def with_changes(self, **changes: Any) -> AttemptView:
        return AttemptView(self.item, replace(self.attempt, **changes))

    def move_to_part(self, part_index: int, **changes: Any) -> AttemptView:
        """Open the part `part_index`, and reset the state that belongs to one part."""
        return self.with_changes(
            **_INITIAL_PART_STATE,
            part_index=part_index,
            earlier_steps=self.attempt.completed_steps,
            **changes,
        )


def create_own_attempt(line: str) -> AttemptView:
    """Return a new attempt at the problem of /solve `line`. Raises ModelInputError."""
    item = build_own_item(line)
    return AttemptView(item, Attempt(item.id, item.fingerprint, line, mode=AttemptMode.OWN))


@lru_cache(maxsize=MODEL_CACHE_SIZE)
def _render_html(item: Item, template: str, inputs: str) -> str:
    return render_lesson_markup(item.render_text(template, inputs))
