"""Restatements of an intermediate step, derived from its description and its expression."""

lazy import sympy

from content.expressions import Expression
from content.models.base import Model


def list_step_restatements(model: Model, name: str) -> tuple[str, ...]:
    """Return `Model.list_restatements` for a step that has no wording of its own."""
    step = model.steps[name]
    sources = "\n".join(f"• {model.describe_value(other)}" for other in step.dependencies)
    return (
        f"Forget the rest for now. All you need is {step.description}.",
        f"This step uses nothing but:\n{sources}",
        _get_analogy(step.expression),
    )


def _get_analogy(expression: Expression) -> str:
    if isinstance(expression, sympy.Add):
        if any(term.could_extract_minus_sign() for term in expression.args):
            return "Think of a cake with one piece gone. You know the piece. How much is left?"
        return "Think of separate piles of coins, pushed into one. How big is the new pile?"
    if isinstance(expression, sympy.Pow):
        return "Think of tossing a coin again and again. How likely is the same side every time?"
    if isinstance(expression, sympy.Mul):
        if any(factor.is_Pow and factor.exp.is_negative for factor in expression.args):
            return "Think of a test score: so many marks, out of how many? Make that one number."
        return "Think of a sale where you pay only a share of the price. How much do you pay?"
    return "Think of looking it up in a list. The work is done: you only have to find the entry."
