"""Select the answers among the numbers in a message.

Each stage drops the spans that the wording shows are not answers: the early sides of an equation,
numbers that are quoted or denied, values that were corrected, and intermediate results. What
remains is graded only if it is one value or a plain list, and every other token is accounted for.
"""

from itertools import pairwise
from typing import NamedTuple

from content.grammar.errors import ParseError, ParseErrorCode
from content.grammar.tokens import Token, TokenKind, get_texts
from content.quantity_types import QuantityType
from dialogs.parsing.english import lexicon
from dialogs.parsing.english.accounting import find_unaccounted_tokens
from dialogs.parsing.english.labels import assign_labels
from dialogs.parsing.english.vocabulary import FILLERS, NOUNS, RESULT_NAMES, UNITS
from dialogs.parsing.english.worded_working import is_worded_working
from dialogs.parsing.equation_chains import (
    merge_chains,
    validate_adjacent_spans,
    validate_not_range,
)
from dialogs.parsing.number_spans import NumberSpan, split_restatement
from dialogs.parsing.prose import get_naming_words, is_negated_label

MAX_ANSWER_COUNT = 12

_LIST_SEPARATORS = UNITS | lexicon.APPROXIMATIONS | {*",;&|:-*·\n", "", "and", "then"}
# Directly beside a value, one of these words shows that the value is not worth offering.
_ERROR_CODES_BY_WORDS = frozendict(
    {
        lexicon.LIMITS | {"<", ">", "<=", ">=", "=<"}: ParseErrorCode.RANGE,
        lexicon.DENIALS - {"no"} | {"!=", "=/="}: ParseErrorCode.NEGATION,
        lexicon.MODIFIERS: ParseErrorCode.MODIFYING_WORD,
    }
)


class Selection(NamedTuple):
    """The likeliest answers of a message, labelled and in order."""

    answers: list[NumberSpan]
    is_certain: bool


_MAX_LISTED_INPUTS = 2  # a longer list of them is working, whose result is its last value


def select_answers(spans: list[NumberSpan], context_words: frozenset[str]) -> Selection:
    """Select the answers among `spans`, which this modifies.

    Raises ParseError if the message asks about, denies or limits its value, or has rival values.
    """
    spans = [part for span in spans for part in split_restatement(span)]
    is_working = is_worded_working(spans)
    for left, right in pairwise(spans[-2:] if is_working else spans):
        validate_adjacent_spans(left, right)
    if is_working:  # words such as "odds" and "dividing" are then about the operands
        *words, link = spans[-1].prose_before
        spans[-1].prose_before = [t for t in words if t.text not in lexicon.MODIFIERS] + [link]
    merged = spans[-1:] if is_working else merge_chains(spans)
    if any(lexicon.QUESTION_WORDS & get_texts(span.clause_before) for span in merged):
        raise ParseError(ParseErrorCode.QUESTION)
    asserted = _drop_quoted_numbers(merged)
    assign_labels(asserted or merged)
    candidates = [span for span in asserted or merged if not _is_denied(span)]
    if not candidates:
        raise ParseError(ParseErrorCode.NEGATION)
    candidates = _drop_intermediate_results(
        _apply_corrections(_drop_reasons(candidates)), context_words
    )
    answers, is_certain = _drop_inputs(candidates, context_words)
    if not _is_answer_list(answers):
        claimed = [span for span in answers if lexicon.CLAIMS & get_texts(span.clause_before)]
        claimed += [span for span in candidates[-1:] if span.label == "total"]
        plausible = [span for span in answers if span.quantity_type.contains(span.expression.value)]
        unlabelled = [span for span in plausible if not span.label and not span.clause_after]
        answers, is_certain = (claimed or unlabelled or plausible or answers)[-1:], False
    unaccounted = find_unaccounted_tokens(spans, answers, context_words)
    for span in answers:
        validate_not_range(span)
        _validate_unqualified(span, unaccounted)
    return Selection(answers, is_certain and bool(asserted) and not unaccounted)


def _is_sole_decimal(span: NumberSpan) -> bool:
    is_number = len(span.tokens) <= 2 and not span.is_integer
    return is_number and span.is_first and span.is_last and not span.clause_after


def _is_quoted(span: NumberSpan) -> bool:
    """Return whether the number is only mentioned in passing, as in "after 2 positive tests"."""
    before, following = span.clause_before, span.clause_after[:1]
    if lexicon.SOURCES & get_texts(before):
        return True
    if span.equated_tokens:
        return False
    if get_texts(following) & lexicon.QUALITY_WORDS and span.tokens[-1].kind is TokenKind.PERCENT:
        return True
    if get_texts(before[-1:]) == {"the"} and span.quantity_type is not QuantityType.COUNT:
        return True
    match [token.text for token in before if token.text not in lexicon.ARTICLES]:
        case [*_, noun, "of"] if noun in RESULT_NAMES or noun in lexicon.QUANTITY_NAMES:
            return False
        case ["i", *_, "at"] if span.is_integer and not span.is_precise:  # a time of day
            return True
        case [*_, noun, "at"] if noun not in FILLERS and noun not in RESULT_NAMES:
            return not (noun in NOUNS and span.is_precise and _is_sole_decimal(span))
        case [*words, "with"] if _is_sole_decimal(span) and (words or len(span.prose_before) > 1):
            # "Supplier A, with 0.64" is an answer, but "stuck with 0.64" is not.
            names = get_naming_words(span.prose_before)[-1:]
            return not names or names[0] not in NOUNS
        case [*_, word] if word in lexicon.PREPOSITIONS:
            return get_texts(following).isdisjoint(RESULT_NAMES)
    precedes_noun = bool(get_naming_words(following) or get_texts(following) & {*UNITS, "right"})
    return precedes_noun and span.is_integer and span.quantity_type is QuantityType.PROBABILITY


def _drop_quoted_numbers(spans: list[NumberSpan]) -> list[NumberSpan]:
    """Drop each quoted number, and merge its prose into that of the adjacent spans."""
    kept: list[NumberSpan] = []
    pending_prose: list[Token] = []
    for span, is_quoted in [(span, _is_quoted(span)) for span in spans]:
        if is_quoted:
            # A count stays as a word, so that "after 2 tests: 0.879" keeps its label.
            word = Token(TokenKind.WORD, span.tokens[0].text if span.is_integer else "this")
            prose = [t for t in span.prose_before if t.text not in {"previously", "said"}]
            pending_prose += [*prose, word]
            if kept:
                kept[-1].prose_after = pending_prose + span.prose_after
                kept[-1].is_last = span.is_last
        else:
            span.prose_before = pending_prose + span.prose_before
            pending_prose = []
            kept.append(span)
    return kept


def _is_denied(span: NumberSpan) -> bool:
    """Return whether a negation closely precedes the number, as in "I don't think it's 0.3"."""
    clause = span.clause_before[-4:]
    return any(
        token.text in lexicon.NEGATIONS and not is_negated_label(clause, index)
        for index, token in enumerate(clause)
    )


def _drop_reasons(spans: list[NumberSpan]) -> list[NumberSpan]:
    """Drop what follows "because", up to a conclusion."""
    kept: list[NumberSpan] = []
    in_reason = False
    for span in spans:
        for token in span.prose_before:
            if token.text == "because":
                in_reason = True
            elif token.text in lexicon.CONCLUSIONS or (not kept and token.text in lexicon.CLAIMS):
                in_reason = False
        if not in_reason:
            kept.append(span)
    return kept or spans


def _apply_corrections(spans: list[NumberSpan]) -> list[NumberSpan]:
    """Replace the values before the last correction ("no wait") by the values after it."""
    for index in reversed(range(1, len(spans))):
        if lexicon.CORRECTIONS.isdisjoint(get_texts(spans[index].prose_before)):
            continue
        originals, replacements = spans[:index], spans[index:]
        labels = {span.label for span in replacements if span.is_list_member}
        if labels and all(span.is_list_member for span in originals):
            return [span for span in originals if span.label not in labels] + replacements
        is_yes_no_pair = get_texts(spans[index - 1].clause_before) & {"yes"}  # yes 0.8 no 0.2
        if is_yes_no_pair or len(_apply_corrections(originals)) != len(replacements):
            raise ParseError(ParseErrorCode.MULTIPLE_CANDIDATES)
        for original, span in zip(originals[-len(replacements) :], replacements, strict=True):
            span.label = span.label or original.label
        return replacements
    return spans


def _is_result_of(span: NumberSpan, earlier: list[NumberSpan]) -> bool:
    """Return whether `span` is a conclusion, or a calculation that uses a value in `earlier`."""
    words = get_texts(span.prose_before)
    if words & {"or", "other"}:
        return False
    is_remark = span.label and not earlier[-1].label and not earlier[-1].ends_with_operator
    if is_remark and earlier[-1].expression.value + span.expression.value == 1:
        return False  # 0.32, so 68% are healthy
    has_operation = not lexicon.MODIFIERS.isdisjoint(words | get_texts(earlier[0].clause_before))
    if words & lexicon.CONCLUSIONS or span.is_step or (has_operation and words & lexicon.CLAIMS):
        return True
    calculation = span.equated_tokens or span.tokens
    operands = {token.text.lstrip("0") for token in calculation if token.kind is TokenKind.NUMBER}
    return len(calculation) > 2 and any(
        not other.is_compound and other.tokens[0].text.lstrip("0") in operands for other in earlier
    )


def _drop_intermediate_results(
    spans: list[NumberSpan], context_words: frozenset[str]
) -> list[NumberSpan]:
    """Drop what precedes the last result, except for other answers such as a mean before an SD."""
    indexes = (
        index for index in range(1, len(spans)) if _is_result_of(spans[index], spans[:index])
    )
    start_index = max(indexes, default=0)
    results = spans[start_index:]
    labels = {span.label for span in results}
    return [
        span
        for span in spans[:start_index]
        if span.label not in labels
        and (
            (span.is_list_member and results[-1].is_list_member) or span.input_names & context_words
        )
    ] + results


def _drop_inputs(spans: list[NumberSpan], context_words: frozenset[str]) -> Selection:
    """Drop the values that are labelled as inputs, unless the question asks for those inputs."""
    results = [span for span in spans if not span.input_names or span.input_names & context_words]
    if not context_words and [span.label for span in spans] == ["mean", "variance"]:
        return Selection(spans, True)  # after a mean, a variance is a second result
    if not results:
        # "The prior is 0.03" repeats the problem, but "total 0.19" may answer it.
        is_remark = any(
            (span.input_names & lexicon.GIVEN_NAMES or span.label.startswith("false"))
            and (context_words or get_texts(span.all_tokens) & {"the", "is", "?"})
            for span in spans
        )
        is_working = (
            len(spans) > _MAX_LISTED_INPUTS and not spans[-1].input_names & lexicon.GIVEN_NAMES
        )
        return Selection(spans[-1:] if is_working else spans, not is_remark)
    are_named_as_results = all(
        not span.label or RESULT_NAMES & set(span.label.replace("(", " ").split())
        for span in results
    )
    asks_for_input = not lexicon.INPUT_NAMES.isdisjoint(context_words)
    return Selection(results, results == spans or (are_named_as_results and not asks_for_input))


def _validate_unqualified(span: NumberSpan, unaccounted: list[Token]) -> None:
    """Raise ParseError if an unaccounted word beside `span` limits, denies or changes it."""
    before = [token for token in span.clause_before if token.text not in {*lexicon.ARTICLES, "of"}]
    after = [token for token in span.prose_after if token.text not in {"or", "at", "is", ","}]
    words = get_texts(token for token in before[-1:] + after[:1] if token in unaccounted)
    for qualifiers, code in _ERROR_CODES_BY_WORDS.items():
        if words & qualifiers:
            raise ParseError(code)


def _is_answer_list(spans: list[NumberSpan]) -> bool:
    """Return whether the spans are one answer or a list. Raises ParseError if they are rivals."""
    labels = [span.label for span in spans if span.label]
    are_all_labelled = len(labels) == len(spans)
    # Comparing initials makes "min" and "minutes" one unit.
    units = {unit[0] for span in spans for unit in get_texts(span.clause_after[:1]) & UNITS}
    if len(units) > 1 and not are_all_labelled:
        raise ParseError(ParseErrorCode.MIXED_UNITS)
    is_list = len(set(labels)) == len(labels)
    for left, right in pairwise(spans):
        words = get_texts(right.prose_before) - set(left.label.split())
        if words & {"or", "vs"} or len(spans) > MAX_ANSWER_COUNT:
            raise ParseError(ParseErrorCode.MULTIPLE_CANDIDATES)
        # Beside the posterior, a value with an unfamiliar label is probably an input.
        is_list &= right.label != "posterior" or bool(left.input_names) or left.is_list_member
        if not are_all_labelled:
            is_list &= left.prose_after == right.prose_before
            is_list &= all(span.is_list_member or not span.label for span in (left, right))
            words -= {"=", "."} if right.equated_tokens else set()
            is_list &= right.is_list_member or words <= _LIST_SEPARATORS
            is_list &= lexicon.HEDGES.isdisjoint(get_texts(right.prose_after))
        if left.quantity_type is QuantityType.COUNT:
            is_list &= left.expression.is_percent == right.expression.is_percent
        if left.quantity_type is QuantityType.PROBABILITY:
            is_list &= len({s.is_integer and s.expression.value > 1 for s in (left, right)}) == 1
    return is_list
