"""Formulas in symbols, each with a legend that ties its symbols to a story."""

from typing import NamedTuple

MAX_LINE_LENGTH = 32  # of `Formula.text`, in a phone's monospaced font


class Formula(NamedTuple):
    """`legend` pairs each symbol of `text` with a template of what it stands for."""

    text: str
    legend: tuple[tuple[str, str], ...]


BAYES_LAW = Formula(
    "P(H|E) = P(H) × P(E|H) ÷ P(E)",
    (
        ("H", "one possible explanation"),
        ("E", "what you saw"),
        ("P(H)", "the chance of H before you saw E"),
        ("P(E|H)", "the chance of E if H is true"),
        ("P(E)", "the chance of E overall"),
        ("P(H|E)", "the chance of H now that you have seen E"),
    ),
)
