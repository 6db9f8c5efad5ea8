"""Joining the steps of one or two updates with those of their questions."""

from dataclasses import replace
from functools import lru_cache

from content.expressions import to_expression
from content.models.queries.question import Question
from content.models.steps import Step, StepGraph
from content.quantity_types import QuantityType


@lru_cache(maxsize=256)
def join_step_graphs(
    graphs: tuple[StepGraph, ...],
    questions: tuple[Question, ...],
    copies: tuple[tuple[str, str, str], ...],
) -> StepGraph:
    """`copies` has each copy's name, the name of its value, and an input's description."""
    direct = {name: step for graph in graphs for name, step in graph.direct_steps.items()}
    teaching = {name: step for graph in graphs for name, step in graph.teaching_steps.items()}
    for question in questions:
        direct |= {s.name: s for s in question.iter_own_steps() if s.name not in direct}
    questions_by_name = {question.name: question for question in questions}
    for copy_name, name, description in copies:
        for steps in direct, teaching:
            if step := steps.get(name):
                prompt = step.question or f"What is {step.description}?"
                steps[copy_name] = replace(step, name=copy_name, question=prompt, stage="")
        if copy_name not in direct:
            asked = questions_by_name.get(name)
            direct[copy_name] = _build_input_step(copy_name, name, description, asked)
    return StepGraph(direct.values(), teaching.values())


def _build_input_step(
    name: str, input_name: str, description: str, question: Question | None
) -> Step:
    """Return a step for a query whose answer is an input."""
    description = question.description if question else description or f"the value {input_name}"
    return Step(
        name,
        description.removeprefix("the "),
        to_expression(input_name),
        question=f"What is {description}?",
        rule="The problem states this itself.",
        reason="Nothing has changed it, so there is nothing to work out.",
        description=description,
        quantity_type=question.quantity_type if question else QuantityType.REAL,
    )
