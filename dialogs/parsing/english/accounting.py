"""Find the tokens of a message that are not a value, a label, a unit or known filler.

The words beside an answer must be fillers, labels or units. Other clauses may hold any known word.
An unknown word is accepted only where the syntax makes it a label, as in "the chance of X is".
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from content.grammar.tokens import OPERAND_END_KINDS, Token, TokenKind, get_texts
from content.quantity_types import QuantityType
from dialogs.parsing.english import lexicon
from dialogs.parsing.english.vocabulary import (
    CONNECTIVES,
    DIGRESSIONS,
    FILLERS,
    GENERAL_WORDS,
    KNOWN_WORDS,
    NOUNS,
    RESERVED_FORMS,
    RESULT_NAMES,
    STORY_VERBS,
    THIRD_PARTIES,
    TOPICS,
    UNITS,
    is_counted_noun,
    is_unknown_plural,
)
from dialogs.parsing.number_spans import NumberSpan
from dialogs.parsing.prose import get_naming_words, is_negated_label, split_clauses
from dialogs.parsing.types import is_measurement

_SYMBOL_KINDS = frozenset({TokenKind.UNKNOWN_SYMBOL, TokenKind.INEQUALITY})
_CHECKED_KINDS = _SYMBOL_KINDS | {TokenKind.WORD, TokenKind.FORMULA_OPERATOR}
_CLAIMS = lexicon.CLAIMS | lexicon.split_words(
    "= → say guess maybe probably sorry yields equals leaves produces lol haha anyway"
)
_REMARK_STARTS = lexicon.REMARK_STARTS | lexicon.split_words(
    "( maybe lol haha bro tbh thanks after once"
)
# These may end a clause before the value: "I forgot to divide, 0.3".
_REACTIONS = lexicon.split_words(
    "nope wrong divide divided multiply multiplied add added subtract root"
)
_NON_INITIAL_WORDS = (UNITS - NOUNS - FILLERS) | {"nope"}  # each refers to an earlier number
_LINKING_CONNECTIVES = lexicon.split_words("with him them he's hes she's shes they're theyre")
_NON_FINAL_WORDS = (CONNECTIVES - _LINKING_CONNECTIVES) | lexicon.split_words(
    "i'm im am don't dont"
)
_NON_LABEL_WORDS = RESERVED_FORMS | FILLERS | CONNECTIVES | UNITS | TOPICS
_LINKS = lexicon.split_words("is it's be = : ~ → -")  # between a label and its value
_COMPLEMENT_STARTS = lexicon.split_words("that of for it it's its he he's she she's they the a")
_RESULT_WORDS = RESULT_NAMES | lexicon.split_words("answer result first second total")
_ANSWER_WORDS = _RESULT_WORDS | lexicon.split_words("maybe it it's its say guess get probably")
_OWN_NAMES = (
    _RESULT_WORDS
    | lexicon.INPUT_NAMES
    | lexicon.split_words("belief count number prediction new updated working")
)
_OTHER_SOURCES = THIRD_PARTIES | lexicon.SOURCES
_WRITER_WORDS = lexicon.FIRST_PERSON | lexicon.split_words("ago today yesterday tomorrow tonight")
_QUESTION_PADDING = lexicon.split_words("ok sorry um hmm the those these all")
_PREDICATE_STARTS = lexicon.split_words("are were will would get")
_AUXILIARIES = lexicon.split_words("am was have been just only already")
_SUBJECTS = lexicon.split_words("i i'm im i'd i've ive we")
_JOINERS = str.maketrans("_/", "--")
_SYMBOL_NAME = re.compile(r"[abchmpα-ω]_?\d|\d+")  # or a count that was quoted
_MAX_OPEN_LABEL_LENGTH = 4
_MAX_SMALL_TALK_COUNT = 5


def find_unaccounted_tokens(
    spans: Sequence[NumberSpan], answers: Sequence[NumberSpan], context_words: frozenset[str]
) -> list[Token]:
    """Return the tokens that prevent grading `answers`, which were selected from `spans`."""
    nouns = context_words - _NON_LABEL_WORDS
    open_labels = {token.text for span in answers for token in _find_open_labels(span, answers)}
    accepted = nouns | (open_labels - _NON_LABEL_WORDS)
    unaccounted = [
        token
        for span in spans
        for token in span.all_tokens
        if token.kind in _SYMBOL_KINDS
        or (
            token.text == "negative"
            and not token.is_arithmetic
            and is_measurement(span.quantity_type)
        )
        or (token.kind is TokenKind.WORD and not _is_known(token.text, accepted))
        or not all(word in nouns or is_counted_noun(word) for word in token.skipped_words)
    ]
    for span in spans:
        is_incomplete = span.tokens[-1].kind not in OPERAND_END_KINDS
        if is_incomplete and not get_naming_words(span.prose_after[:1]):
            unaccounted += span.tokens[-1:]
    for span in answers:
        has_other_numbers = len(spans) > len(answers) + bool(span.equated_tokens)
        unaccounted += (token for token in span.tokens if token.is_guess)
        is_idiom = _is_figure_of_speech(span, has_other_numbers=has_other_numbers)
        if is_idiom or _is_story_question(span):
            unaccounted += span.tokens
        unaccounted += _find_attributions(span, nouns)
        unaccounted += _check_words_before(span, accepted)
        unaccounted += _check_words_after(span, accepted)
    return unaccounted


def _is_figure_of_speech(span: NumberSpan, *, has_other_numbers: bool) -> bool:
    """Return whether a probability is more likely a count or an intensifier, as in "yes 100%"."""
    if [token.text for token in span.tokens] == ["24", "/", "7"]:
        return not span.equated_tokens
    if span.quantity_type is not QuantityType.PROBABILITY or span.is_compound:
        return False
    words = {token.text for token in span.all_tokens if token.kind is TokenKind.WORD}
    if span.expression.is_percent and "battery" in words:
        return words.isdisjoint(RESULT_NAMES)
    if span.is_integer:
        return has_other_numbers or (bool(words) and span.expression.value > 100)
    return bool(words) and span.expression.value == 1 and words.isdisjoint(_ANSWER_WORDS)


def _is_story_question(span: NumberSpan) -> bool:
    """Return whether the message asks about a number in the story: "3% have the disease right?"."""
    if not (span.is_first and span.is_last) or span.equated_tokens:
        return False
    before, after = ([token.text for token in c] for c in (span.clause_before, span.prose_after))
    names = set(get_naming_words(span.clause_before + span.clause_after)) - _RESULT_WORDS
    opening = [word for word in before if word not in _QUESTION_PADDING]
    is_inverted = opening in (["is"], ["are"], ["was"], ["do"], ["did"])
    if is_inverted and (span.clause_before == span.prose_before or "?" in after):
        names |= {"mean", "sd"}.intersection(after)
        return bool(names or opening != ["is"] or {"in", "per", "for"}.intersection(after[:1]))
    is_statement = names or after[:1] in (["have"], ["has"])
    if "?" not in after or not is_statement or _RESULT_WORDS.intersection(before + after):
        return False
    has_tag = after[after.index("?") - 1] in {"right", "correct", "yeah", "yes", "maybe"}
    if span.quantity_type is QuantityType.PROBABILITY:
        is_round = (span.expression.decimal_places or 3) <= 2
        return is_round and (has_tag or after[0] in {"have", "has", "are", "of"})
    return has_tag and not span.is_precise and _ANSWER_WORDS.isdisjoint(before)


def _find_attributions(span: NumberSpan, labels: frozenset[str]) -> Iterator[Token]:
    """Yield each token that makes the value somebody else's, or a fact of the writer's life."""
    clause = span.clause_before
    for index, token in enumerate(clause):
        rest = [later.text for later in clause[index + 1 :] if later.text not in _AUXILIARIES]
        following = rest[0] if rest else ""
        if token.text in THIRD_PARTIES and token.text not in labels | CONNECTIVES:
            # A phrase such as "ended up with" has become "i get", whoever its subject is.
            if following == "i" or _SUBJECTS.isdisjoint(rest):
                yield token
        elif token.text in {"my", "our"}:
            is_own = (
                following in FILLERS or following in DIGRESSIONS or _OWN_NAMES.intersection(rest)
            )
            if not is_own and _SUBJECTS.isdisjoint(rest):
                yield token
        elif token.text in _SUBJECTS:
            is_about_writer = (following in NOUNS and token.text != "we") or clause[-1].text in {
                "was",
                "were",
            }
            if is_about_writer and _CLAIMS.isdisjoint(rest):
                yield token
    for token, noun in pairwise(span.clause_after):
        if token.text in {"my", "our"} and noun.text in NOUNS and noun.text not in _OWN_NAMES:
            yield token
    for remark in split_clauses(span.prose_after):
        if "i" not in get_texts(remark) and get_texts(remark) & {
            "according",
            "per",
            "from",
            "says",
        }:
            yield from (token for token in remark if token.text in _OTHER_SOURCES)


def _is_known(word: str, labels: frozenset[str]) -> bool:
    return word in KNOWN_WORDS or _is_label(word, labels)


def _is_label(word: str, labels: frozenset[str]) -> bool:
    """Return whether `word` is a noun, a possessive or compound of nouns, or a name such as h1."""
    if word in NOUNS or word in labels or _SYMBOL_NAME.fullmatch(word):
        return True
    parts = word.removesuffix("'s").removeprefix("non-").translate(_JOINERS).split("-")
    return parts != [word] and all(part in UNITS or _is_label(part, labels) for part in parts)


def _find_open_labels(span: NumberSpan, answers: Sequence[NumberSpan]) -> Iterator[Token]:
    """Yield the tokens whose position makes them a label or a unit of `span`, whatever they are."""
    before, after = span.clause_before, span.clause_after
    words = [token.text for token in before]
    link_index = max((index for index, word in enumerate(words) if word in _LINKS), default=0)
    for index, word in enumerate(words[:link_index]):
        if word in RESULT_NAMES and words[index + 1] in _COMPLEMENT_STARTS:
            yield from before[index:link_index]  # the chance that it came from West is 0.75
        elif word == "the" and index == link_index - 3 and words[index + 2] in RESULT_NAMES:
            yield before[index + 1]  # the relapse probability is 0.75
    is_short = len(before) <= _MAX_OPEN_LABEL_LENGTH
    for clause in split_clauses(span.prose_before)[:-1]:
        if get_texts(clause[:1]) == {"given"}:
            yield from clause  # given that the alarm rang, 0.75
    starts_clause = span.is_first or before != span.prose_before
    # `merge_chains` appends "=" to the words before an equation, whether or not they are a label.
    typed_words = words[:-1] if span.equated_tokens and words[-1:] == ["="] else words
    if is_short and starts_clause and typed_words[-1:] in ([":"], ["="]):
        yield from before  # West: 0.75
    if span.quantity_type is QuantityType.PROBABILITY:
        if words[-2:-1] == ["with"] and words[-1] in RESULT_NAMES:
            yield from before
        # With a decimal comma, the words may be another language's "between" and "and".
        is_listed = len(answers) > 1 and is_short and "," not in span.tokens[0].text
        if is_listed and round(sum(answer.expression.value for answer in answers), 2) == 1:
            yield from before + after[:2]  # Ann 0.75, Bob 0.25
        if len(after) > 2 and after[0].text in RESULT_NAMES and after[1].text in _COMPLEMENT_STARTS:
            yield from after  # a 75% chance that it came from West
    if after and after[0].text == "for" and len(after) <= _MAX_OPEN_LABEL_LENGTH:
        yield from after
    has_unit = span.quantity_type is not QuantityType.PROBABILITY and len(span.tokens) == 1
    may_continue = get_texts(span.prose_after) & {"k", "m", "one"}  # the rest of a numeral
    if span.is_last and (has_unit or span.is_worded_ratio) and not may_continue:
        # A small count of abstract things is small talk: "3 attempts".
        is_small = span.is_integer and span.expression.value <= _MAX_SMALL_TALK_COUNT
        plurals = (token for token in after[:2] if is_unknown_plural(token.text))
        yield from (token for token in plurals if not (is_small and token.text in GENERAL_WORDS))
        yield from (unit for previous, unit in pairwise(after) if previous.text == "per")


def _check_clause(
    span: NumberSpan, clause: Sequence[Token], labels: frozenset[str]
) -> Iterator[Token]:
    """Yield each token of `clause` that is not a filler, or part of a label or unit of `span`."""
    is_count = span.quantity_type is QuantityType.COUNT or span.is_worded_ratio
    for index, token in enumerate(clause):
        word = token.text
        if token.kind in _CHECKED_KINDS and not (
            word in FILLERS
            or word in CONNECTIVES
            or _is_label(word, labels)
            or is_negated_label(clause, index)
            or (word in DIGRESSIONS and span.is_precise)
            or (word in UNITS and (is_count or span.quantity_type is not QuantityType.PROBABILITY))
            or (word == "times" and is_count and clause[index:] == [token])
            or (word == "percent" and span.expression.is_percent)
        ):
            yield token


def _starts_claim(span: NumberSpan, clause: Sequence[Token], index: int) -> bool:
    """Return whether the token at `index` presents `span`, as "I get" and "the posterior" do."""
    word = clause[index].text
    if word in RESULT_NAMES and index > 0 and clause[index - 1].text in {"the", "my"}:
        return span.is_precise
    return word in _CLAIMS


def _check_words_before(span: NumberSpan, labels: frozenset[str]) -> Iterator[Token]:
    *remarks, clause = split_clauses(span.prose_before)
    # What precedes "I get" or "=" describes the working, and not the value.
    claim_index = max(
        (index for index in range(len(clause)) if _starts_claim(span, clause, index)), default=0
    )
    working, claim = clause[:claim_index], clause[claim_index:]
    for remark in (*(remarks if span.is_first else remarks[1:]), working):
        if remark and remark[-1].text in RESERVED_FORMS and remark[-1].text not in _REACTIONS:
            yield remark[-1]
        yield from (token for token in remark if token.text in lexicon.QUESTION_WORDS)
    for index, token in enumerate(working):
        is_denial = token.text in lexicon.NEGATIONS and not is_negated_label(working, index)
        if is_denial or token.text == "odds":
            yield token
    if claim and claim[0].text in {"get", "got", "say", "guess"} and get_naming_words(working[-1:]):
        yield claim[0]  # somebody else got it
    # A sentence about the story may have any ordinary word, except as the value's verb or label.
    is_story = _WRITER_WORDS.isdisjoint(get_texts(claim)) and get_texts(claim) & NOUNS
    inner_words = get_texts(claim[:-1]) & GENERAL_WORDS if is_story else set()
    for token in _check_clause(span, claim, labels):
        if token.text != "nope" and token.text not in inner_words:
            yield token
    if (
        remarks
        and get_texts(span.prose_before[1:][-len(clause) - 1 :]) & {"or"}
        and not claim_index
    ):
        yield from (token for token in span.prose_before if token.text == "or")
    match [token for token in clause if token.text not in lexicon.ARTICLES]:
        case [*_, last] if span.is_first and (last.text in _NON_INITIAL_WORDS):
            yield last
        case [*_, last] if get_texts(span.clause_after[:1]).isdisjoint(RESULT_NAMES):
            # After "the", a story's word is likely a verb: "the test catches 92%".
            is_story_word = last.text in labels and last.text not in NOUNS
            if span.quantity_type is QuantityType.PROBABILITY and last.text in STORY_VERBS:
                is_story_word = len(claim) > 2
            is_verb = is_story_word and get_texts(claim) & {"the", "it"}
            if is_verb or last.text in _NON_FINAL_WORDS:
                yield last


def _describes_story(span: NumberSpan, clause: Sequence[Token]) -> bool:
    """Return whether `clause` says what `span` counts, as in "500 customers will cancel"."""
    words = [token.text for token in clause]
    if not (_WRITER_WORDS.isdisjoint(words) and THIRD_PARTIES.isdisjoint(words)):
        return False
    if span.quantity_type is QuantityType.COUNT:
        return bool(words) and (
            words[0] in _PREDICATE_STARTS or (words[0] in NOUNS and words[0] not in UNITS)
        )
    is_share = span.quantity_type is QuantityType.PROBABILITY and span.is_precise
    return is_share and words[:1] == ["of"] and not NOUNS.isdisjoint(words[1:3])


def _check_words_after(span: NumberSpan, labels: frozenset[str]) -> Iterator[Token]:
    prose = list(takewhile(lambda token: token.text != "because", span.prose_after))
    if not span.is_last:  # in "0.3 not 0.4" and "0.3 no 0.4", the word belongs to the next number
        prose = prose[:-2] + [token for token in prose[-2:] if token.text not in {"not", "nope"}]
    clause, *remarks = split_clauses(prose)
    adjacent = list(takewhile(lambda token: token.text not in _REMARK_STARTS, clause))
    is_story = _describes_story(span, adjacent)
    yield from (
        token
        for token in _check_clause(span, adjacent, labels)
        if not is_story or token.text in RESERVED_FORMS
    )
    if _is_operand_or_subject(span, clause):
        yield clause[0]
    if span.is_last:
        yield from (token for token in prose if token.text == "or")
    else:
        remarks = remarks[:-1]  # the last clause belongs to the next number
    for remark in (clause[len(adjacent) :], *remarks):
        is_about_writer = not lexicon.FIRST_PERSON.isdisjoint(get_texts(remark))
        for index, token in enumerate(remark):
            is_harmless = is_about_writer and token.text not in lexicon.MODIFIERS | {"nope"}
            # "The prior doesn't matter" is about the prior.
            subjects = (get_texts(remark[:index]) & NOUNS) - _RESULT_WORDS
            is_harmless |= bool(subjects) and token.text in lexicon.NEGATIONS
            if token.text in RESERVED_FORMS and not (
                is_harmless or is_negated_label(remark, index)
            ):
                yield token


def _is_operand_or_subject(span: NumberSpan, clause: Sequence[Token]) -> bool:
    """Return whether `clause`, which follows `span`, uses known words as more than a label."""
    match [token.text for token in clause]:
        case ["lower" | "low" | "high" | "short" | "respectively", *_]:
            return span.is_first and span.is_last
        case ["in" | "by" | "from" | "per" | "of" | "on" | "into" | "onto", word, *_] if (
            word == "this" or word.isdecimal()
        ):
            return True  # a quoted number may be a second operand
        case ["in" | "on", word, *_] if span.expression.is_percent and word != "total":
            return not get_texts(span.clause_before).isdisjoint({"got", "get"})  # a mark at school
        case ["failed" | "fails"]:
            return bool(span.expression.decimal_places) and not span.expression.is_percent
        case ["don't" | "dont"]:
            return span.quantity_type is not QuantityType.COUNT
        case ["sec" | "secs" | "min" | "mins", *_]:  # a request for time
            return span.quantity_type is QuantityType.COUNT
        case ["m" | "b", *rest]:  # millions or billions
            return span.quantity_type is QuantityType.COUNT and rest[:1] not in (["="], [":"])
        case ["is" | "as", "the", *rest] | ["the", *rest]:  # 0.06 is the false positive rate
            return _RESULT_WORDS.isdisjoint(rest)
        case ["is", word, *_] if span.quantity_type is QuantityType.COUNT and word in NOUNS:
            return bool(span.expression.value != 1)  # only 1 is defective
        case ["is" | "was" as verb, *rest] if span.is_first and span.is_last:  # 0.75 is bad
            return verb == "was" or (
                bool(get_naming_words(clause)) and _RESULT_WORDS.isdisjoint(rest)
            )
        case ["of", "that" | "it" | "the", *rest]:  # a third of the prior
            return not rest or rest[0] in lexicon.INPUT_NAMES
        case ["to", "the", *_] | ["am" | "out" | "up", *_] | ["of", "my" | "our", *_]:
            return True
        case [name, "i" | "i'm" | "im" | "we", *_]:  # a 0% chance I'm solving this
            return name in RESULT_NAMES
        case ["right" | "correct" | "true" | "done", *_] if (
            len(clause) == 1 or not span.is_integer
        ):  # I got 80% right
            is_score = not get_texts(span.clause_before).isdisjoint({"got", "get"})
            return (is_score or span.expression.value == 1) and "?" not in get_texts(
                span.prose_after
            )
    return False
