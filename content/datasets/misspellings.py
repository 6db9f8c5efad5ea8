"""Detecting a value that may be another spelling of the one that a condition selects."""

import re
from collections.abc import Iterator

lazy from rapidfuzz.distance import OSA

from content.datasets.cell_values import FALSE_WORDS, TRUE_WORDS, is_genotype, make_comparison_key
from content.datasets.column import Column
from content.datasets.column_rules import ColumnRules
from content.datasets.missing_values import LabelSet

_MAX_CATEGORY_COUNT = 200  # a column with more distinct text values is free text
_MIN_COMMON_TO_RARE_RATIO = 3  # how much more frequent a value is than its misspelling
_MAX_ABBREVIATION_LENGTH = 3
_MAX_SYMBOL_LENGTH = 4
# Shorter words that differ only in their first letter are usually real, as "mother" and "other".
_MIN_LENGTH_FOR_INITIAL_TYPO = 6
_SHORT_WORD = re.compile(r"\b\w\w?\b")
_ANNOTATION = re.compile(r"[?*!†]+$|\(.*\)$|^[~'\"]|['\",;]$")
_COMPOUND_SUFFIX = re.compile(r"\W.*|east|west")  # as in "good enough" or "northeast"
_NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_DIGITS_BY_WORD = {word: str(digit) for digit, word in enumerate(_NUMBER_WORDS)} | {
    "o": "0",
    "l": "1",
}
_SYNONYM_SETS = (TRUE_WORDS | {"1"}, FALSE_WORDS | {"0"})
_ENGLISH_BOOLEANS = frozenset({"yes", "no", "true", "false", "positive", "negative", "pos", "neg"})
_INFORMAL_BOOLEANS = frozenset({"yeah", "nope"})
_GRADE = re.compile(r"\d\+|\++|-+")  # of a test that is read in degrees, such as "2+" or "++"
_QUALIFIED_NUMBER = re.compile(r"(?:about|around|approx\.?|ca\.?) ?([\d.]+)|([\d.]+) ?[a-z]+")


def find_misspelling(column: Column, rules: ColumnRules) -> str | None:
    """Return an error message about a spelling that may put rows on the wrong side, or None."""
    if len(column.value_codes) - column.number_count > _MAX_CATEGORY_COUNT:
        return None
    declared_values = LabelSet(rules.list_declared_values(column.name))
    selected_codes = {
        code
        for condition in rules.list_conditions(column.name)
        if not column.is_comparison(condition)
        for code in column.find_matching_codes(condition)
    }
    for candidate_code, other_code in _iter_candidate_pairs(column, selected_codes):
        candidate, other = column.get_label(candidate_code), column.get_label(other_code)
        if candidate not in declared_values:
            return (
                f"{column.format_location(candidate_code)}: “{candidate[:60]}” in column "
                f"“{column.name}” may be another spelling of “{other[:60]}”. If so, correct it. "
                f"If it is a real value, write {rules.format_values_key(column.name, [candidate])}."
            )
    for code in sorted(selected_codes):
        spellings = [column.get_label(code), *column.source.other_spellings.get(code, ())]
        differs_in_case = len(spellings) > 1 and len(set(map(str.casefold, spellings))) == 1
        # Merging "T" and "t" would leave nothing to split by.
        is_only_value = len(column.value_codes) == 1 and rules.is_split_column(column.name)
        has_symbol = not column.is_boolean and any(map(_is_cased_symbol, spellings))
        if differs_in_case and (is_only_value or has_symbol):
            return (
                f"{column.format_location(code)}: “{spellings[0]}” and “{spellings[1]}” in column "
                f"“{column.name}” differ only in letter case. If they are one value, spell them "
                f"alike. If not, write {rules.format_values_key(column.name, spellings)}."
            )
    return None


def _is_cased_symbol(label: str) -> bool:
    """Return whether `label` is a genotype, or is short with irregular capitals, as "mW" is."""
    if is_genotype(label):
        return True
    is_short_word = label.isalpha() and len(label) <= _MAX_SYMBOL_LENGTH
    return is_short_word and label not in (label.lower(), label.upper(), label.capitalize())


def _iter_candidate_pairs(column: Column, selected_codes: set[int]) -> Iterator[tuple[int, int]]:
    """Yield the codes of a possible misspelling and of its original, one of which is selected."""
    row_counts = column.count_rows_by_code()
    for selected in sorted(selected_codes):
        first_code = column.number_count if selected < column.number_count else 0
        for other in range(first_code, column.missing_code):
            if other == selected or other < column.number_count > _MAX_CATEGORY_COUNT:
                continue
            rare, common = sorted((other, selected), key=row_counts.__getitem__)
            is_rare = row_counts[rare] <= max(1, row_counts[common] / _MIN_COMMON_TO_RARE_RATIO)
            keys = {code: make_comparison_key(column.get_label(code)) for code in (other, selected)}
            if keys[other] == keys[selected]:
                continue  # the column is case-sensitive
            if _is_synonym(keys[other], keys[selected], column):
                yield other, selected
            elif is_rare and _is_typo(keys[rare], keys[common]):
                yield rare, common


def _is_synonym(key: str, selected_key: str, column: Column) -> bool:
    """Return whether `key` may be a deliberate notation for `selected_key`, at any frequency."""
    if _ANNOTATION.sub("", key) == selected_key or _DIGITS_BY_WORD.get(key) == selected_key:
        return True
    if (match := _QUALIFIED_NUMBER.fullmatch(key)) and selected_key in match.groups():
        return True
    if synonyms := next((words for words in _SYNONYM_SETS if selected_key in words), None):
        if column.is_boolean:
            return _resembles_boolean(key, synonyms)
        # "n" and "1" can be ordinary categories in any other column.
        return len(selected_key) > 1 and key.isalpha() and key in synonyms
    shorter, longer = sorted((key, selected_key), key=len)
    is_initial = len(shorter) == 1 and longer.isalpha() and longer.startswith(shorter)
    return is_initial and len(longer) > _MAX_ABBREVIATION_LENGTH


def _resembles_boolean(key: str, synonyms: frozenset[str]) -> bool:
    """Return whether `key`, in a column of yes and no, may mean the same as `synonyms`."""
    if any(key in words for words in _SYNONYM_SETS) or _GRADE.fullmatch(key):
        return False
    english_words = synonyms & _ENGLISH_BOOLEANS
    return (
        len(key) <= _MAX_ABBREVIATION_LENGTH  # "yse", "x" or a check mark
        or key in _INFORMAL_BOOLEANS
        or not english_words.isdisjoint(re.findall(r"\w+", key))  # "weakly positive"
        or any(OSA.distance(key, word) == 1 for word in english_words)
    )


def _is_typo(rare: str, common: str) -> bool:
    """Return whether the key `rare` is a truncation of `common`, or one edit away from it."""
    numbers = re.findall(r"\d+", rare)
    if numbers != re.findall(r"\d+", common):
        return False
    if numbers and not re.search(r"[^\W\d]", rare + common):
        return rare in common or common in rare  # "60" misspells "60+", but "<60" does not
    # "shop A" and "shop B", or two blood groups, differ intentionally.
    if _SHORT_WORD.findall(rare) != _SHORT_WORD.findall(common):
        return False
    if common.startswith(rare):
        return not _COMPOUND_SUFFIX.fullmatch(common.removeprefix(rare))
    shorter, longer = sorted((rare, common), key=len)
    if len(longer) <= _MAX_ABBREVIATION_LENGTH or OSA.distance(rare, common) > 1:
        return False
    if rare[0] == common[0] or sorted(rare) == sorted(common):
        return True
    return len(shorter) >= _MIN_LENGTH_FOR_INITIAL_TYPO and longer != f"a{shorter}"  # "atypical"
