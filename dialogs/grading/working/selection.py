"""Find the answer in working for a value that is one of its operands, such as the least loss."""

from collections.abc import Sequence

from content.models.steps import Step
from dialogs.grading.working.quantities import Route
from dialogs.grading.working.tracing import Line
from dialogs.parsing.english.working_words import REJECTING_WORDS, extract_terms

_STEM_LENGTH = 4  # "leaving" names "leave"


def find_selected_line(
    route: Route, lines: Sequence[Line], closing_words: Sequence[str]
) -> Line | None:
    """Return the line of the operand that the learner picks, after finding all of them.

    They pick it by name in `closing_words`, by its number, or by repeating its value.
    """
    if not (options := _list_options(route)):
        return None
    option_lines = [next((x for x in lines if _is_value_of(x, step)), None) for step in options]
    if not all(option_lines):
        return None
    stems, last = _extract_stems(" ".join(closing_words)), lines[-1]
    scores = [len(stems & _extract_stems(step.label)) for step in options]
    score = max(scores) if REJECTING_WORDS.isdisjoint(closing_words) else min(scores)
    if scores.count(score) == 1:
        return option_lines[scores.index(score)]
    if last.is_calculation:
        return None
    numbered_name = f"{last.label.rpartition(' ')[2]} {last.term.value:g}"  # "action 2"
    for step, line in zip(options, option_lines, strict=True):
        if last.label and step.label.endswith(f" {numbered_name}"):
            return line
    repeats = [
        line
        for line in lines
        if line not in option_lines and any(_is_value_of(line, step) for step in options)
    ]
    # "40 < 60" repeats each value once, and picks none.
    return last if last in repeats and len(repeats) != len(options) else None


def _list_options(route: Route) -> list[Step]:
    """Return the steps that the asked value is selected from, or none if it is calculated."""
    step = route.paths[0][-1]
    names = step.dependencies
    if not (step.is_distribution_call and len(names) > 1 and route.step_names.issuperset(names)):
        return []
    options = [route.model.steps[name] for name in names]
    is_selection = len({option.quantity_type for option in (step, *options)}) == 1
    return options if is_selection and any(route.values[n] == route.value for n in names) else []


def _extract_stems(text: str) -> set[str]:
    return {term[:_STEM_LENGTH] for term in extract_terms(text)}


def _is_value_of(line: Line, step: Step) -> bool:
    return any(quantity.step is step and quantity.scale == 1 for quantity in line.quantities)
