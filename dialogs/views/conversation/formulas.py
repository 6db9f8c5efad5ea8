"""A formula in symbols, with what each symbol stands for in the open item."""

from content.models.formulas import BAYES_LAW, Formula
from dialogs.attempts import AttemptView
from dialogs.html import escape_html, format_bold, format_code, join_lines, join_paragraphs
from dialogs.tutoring.focus import get_target_name, has_model
from dialogs.tutoring.formula_check import FormulaCode
from dialogs.views.conversation.model_text import render_safely

_VERDICTS = frozendict(
    {
        FormulaCode.CORRECT: "Yes, that formula is right.",
        FormulaCode.MISSING_DIVISION: "Nearly. That gives the chance of both things together. "
        "It still has to be divided by the overall chance of the evidence.",
        FormulaCode.INCORRECT: "No, that formula doesn't hold. Compare it with this:",
        FormulaCode.UNREADABLE: "I can't check that one symbol by symbol. Compare it with this:",
    }
)


def render_formulas(view: AttemptView | None, code: FormulaCode | None = None) -> str:
    """Show the formulas for the open part, after the verdict `code` on one that was typed."""
    formulas = view.model.list_formulas(get_target_name(view)) if view and has_model(view) else ()
    paragraphs = [_render_formula(view, formula) for formula in formulas[: 1 if code else None]]
    return join_paragraphs(
        _VERDICTS[code] if code else "", *(paragraphs or [_render_formula(None, BAYES_LAW)])
    )


def _render_formula(view: AttemptView | None, formula: Formula) -> str:
    meanings = (
        (symbol, render_safely(view, template) if view else escape_html(template))
        for symbol, template in formula.legend
    )
    legend = (f"{format_bold(symbol)}: {meaning}" for symbol, meaning in meanings if meaning)
    return join_lines([format_code(formula.text), *legend])
