"""Recognize, cheaply, the common messages that the working checker would add nothing to."""

import re

from dialogs.attempts import AttemptView
from dialogs.grading.context_words import get_context_words
from dialogs.parsing.numbers import parse_answer_numbers
from dialogs.parsing.types import ParseFailure
lazy from dialogs.parsing.english.working_words import is_unfinished

_ONE_NUMERAL = re.compile(r"[A-Za-z'’, ]*\d+(?:[.,]\d+)?[A-Za-z'’,.%?! ]*")
# The parser of answers skips these, but they may name a step.
_SUM_WORD = re.compile(r"overall|altogether|combined", re.IGNORECASE)
_BARE_EXPRESSION = re.compile(r"(?:C\(|[\d.,%()^*/+±x×÷−\- ⁰¹²³⁴⁵⁶⁷⁸⁹])+")


def is_unlabelled_numeral(view: AttemptView, text: str) -> bool:
    """Return whether `text` is one numeral whose words name nothing, as in "about 24%"."""
    if not _ONE_NUMERAL.fullmatch(text) or _SUM_WORD.search(text) or is_unfinished(text.lower()):
        return False
    quantity_type = view.model.get_quantity_type(view.numeric_part.value)
    numbers = parse_answer_numbers(text.strip(), quantity_type, get_context_words(view))
    return not isinstance(numbers, ParseFailure) and not any(number.label for number in numbers)


def is_bare_expression(text: str) -> bool:
    """Return whether `text` has no word, line break or "=", so that it claims only its value."""
    return _BARE_EXPRESSION.fullmatch(text) is not None
