"""A formula in letters, for a step that has none of its own."""

import re
import textwrap
from collections.abc import Collection
from itertools import count
from string import ascii_lowercase

from content.models.base import Model
from content.models.formulas import MAX_LINE_LENGTH, Formula
from content.models.steps import Step
from content.templates import render_template
lazy from content.models.printing import ArithmeticPrinter


def build_step_formula(model: Model, step: Step) -> Formula:
    """Return the expression of `step`, with a letter for each value that it uses."""
    constants = {
        name: render_template(f"{{{name}}}", model.get_value)
        for name in step.dependencies
        if name.startswith("number(")
    }
    letters = _assign_letters([name for name in step.dependencies if name not in constants])
    text = str(ArithmeticPrinter((letters | constants).__getitem__).doprint(step.expression))
    words = re.findall(r"[a-z]+′*", text)
    legend = tuple(
        (letter, model.describe_value(name)) for name, letter in letters.items() if letter in words
    )
    lines = textwrap.wrap(
        f"{step.aliases[0] if step.aliases else 'result'} = {text}",
        MAX_LINE_LENGTH,
        subsequent_indent="  ",
    )
    return Formula("\n".join(lines), tuple(entry for entry in legend if entry[1]))


def _assign_letters(names: Collection[str]) -> dict[str, str]:
    """Return a letter for each of `names`. One such as `posterior_a` keeps its own."""
    names_by_letter = {name.rpartition("_")[2]: name for name in names}
    own = {name: end for end, name in names_by_letter.items() if len(end) == 1 and end.isalpha()}
    candidates = (letter + "′" * primes for primes in count() for letter in ascii_lowercase)
    unused = (letter for letter in candidates if letter not in own.values())
    return {name: own.get(name) or next(unused) for name in names}
