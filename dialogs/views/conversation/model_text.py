"""A model's own wording, with anything that would show an open answer left out."""

from content.models.steps import Step
from content.number_formatting import Number
from content.templates import find_placeholders
from dialogs.attempts import AttemptView
from dialogs.questions.guided_steps import get_carried_values
from dialogs.tutoring.focus import find_hidden_names, is_answer_secret
from dialogs.views.solutions import render_model_text, render_step


def render_safely(view: AttemptView, template: str) -> str:
    """Return `template` with the item's numbers, or "" if one of them is hidden."""
    if not find_hidden_names(view).isdisjoint(find_placeholders(template)):
        return ""
    return render_model_text(template, _get_values(view))


def describe_value(view: AttemptView, name: str) -> str:
    """Return a noun phrase for the value `name`, without its number."""
    return render_safely(view, view.model.describe_value(name))


def render_reason(view: AttemptView, step: Step) -> str:
    return render_safely(view, step.reason) or render_safely(view, step.rule)


def render_visible_step(view: AttemptView, step: Step) -> str:
    """Return the step's line of working, or "" if it is hidden."""
    if not find_hidden_names(view).isdisjoint((step.name, *step.dependencies)):
        return ""
    return render_step(view.model, step, _get_values(view))


def _get_values(view: AttemptView) -> dict[str, Number]:
    """Return the values as hints and guided steps show them, or else as the solution does."""
    is_working = view.is_numeric and is_answer_secret(view)
    return get_carried_values(view) if is_working else view.model.displayed_values
