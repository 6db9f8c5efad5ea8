"""Finding every key at which a table violates the schema. msgspec reports only the first."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any

import msgspec
from msgspec import inspect

from content.suggestions import suggest_name
from content.validation.diagnostics import Findings, join_keys

# The keys that authors often write under a header of their own, such as [exercise.vary].
_SUBTABLE_KEYS = ("vary", "given", "data", "words", "ask", "formulas")


def find_misplaced_keys(table: dict[str, Any], struct_type: type[msgspec.Struct]) -> Findings:
    """Find keys of `table` that are written below a subtable's header, and so belong to it."""
    fields = struct_type.__struct_fields__
    for name in _SUBTABLE_KEYS:
        subtable = table.get(name)
        if isinstance(subtable, list) and subtable:
            subtable = subtable[-1]
        if not isinstance(subtable, dict) or name not in fields:
            continue
        for key, value in subtable.items():
            if key not in fields or (name, key) == ("ask", "prompt"):
                continue
            is_dataset = isinstance(value, dict) and "file" in value
            if key == "data" and name in ("given", "vary") and not is_dataset:
                continue  # a model's observations
            if _is_authors_name(table, name, key):
                continue
            # A dataset's column may have the name of a key. `vary` gives it a list or a range.
            can_be_column = name == "vary" and "data" in table and key != "ask"
            if not can_be_column or isinstance(value, str):
                yield f"{name}.{key}", f"this key does not belong to {name}. Move it above that."


def _is_authors_name(table: dict[str, Any], subtable_name: str, key: str) -> bool:
    """Return whether `key`, such as `options`, is a number that the table's `formulas` can use."""
    given = table.get("given")
    is_number = isinstance(given, dict) and isinstance(given.get(key), int | Decimal)
    return "formulas" in table and subtable_name in ("given", "vary") and is_number


def find_schema_errors(
    table: object, struct_type: type[msgspec.Struct], extra_keys: Sequence[str] = ()
) -> Findings:
    """Find why `table` is not a `struct_type`. `extra_keys` are also suggested for a typo."""
    return _find_type_errors(table, inspect.type_info(struct_type), "", extra_keys)


def _find_type_errors(
    value: object, expected_type: inspect.Type, key: str, extra_keys: Sequence[str] = ()
) -> Findings:
    match expected_type, value:
        case inspect.UnionType(types=(inspect.BoolType(), inspect.StrType())), str():
            return
        case inspect.UnionType(
            types=(inspect.StrType(), inspect.StructType() as long_form)
        ), dict():
            yield from _find_type_errors(value, long_form, key)
        case inspect.DictType(value_type=inspect.UnionType() as value_type), dict(table):
            for name, entry in table.items():
                yield from _find_type_errors(entry, value_type, join_keys(key, name))
        case inspect.UnionType(types=(non_null_type, *_)), _:
            yield from _find_type_errors(value, non_null_type, key)
        case inspect.StructType(fields=fields), dict(table):
            yield from _find_field_errors(table, fields, key, extra_keys)
        case inspect.VarTupleType(item_type=item_type, min_length=min_length), list(entries):
            if len(entries) < (min_length or 0):
                yield key, f"give at least {min_length}."
            for number, entry in enumerate(entries, start=1):
                yield from _find_type_errors(entry, item_type, f"{key}[{number}]")
        case _ if message := _describe_type_mismatch(value, expected_type):
            yield key, message


def _find_field_errors(
    table: dict[str, Any], fields: Sequence[inspect.Field], key: str, extra_keys: Sequence[str]
) -> Findings:
    field_names = [field.name for field in fields]
    suggestions = set()
    for name in sorted(table.keys() - field_names):
        suggestion = suggest_name(name, [*field_names, *extra_keys])
        suggestions.add(suggestion)
        yield join_keys(key, name), f"unknown key. {suggestion}"
    for field in fields:
        field_key = join_keys(key, field.name)
        if field.name in table:
            yield from _find_type_errors(table[field.name], field.type, field_key)
        # A misspelled key is one error, not an unknown key and a missing one.
        elif field.required and suggest_name(field.name, field_names) not in suggestions:
            yield field_key, "this key is missing. Add it."


def _describe_type_mismatch(value: object, expected_type: inspect.Type) -> str | None:
    """Return how to fix `value`, or None if it is valid. Its contents are not examined."""
    match expected_type:
        case inspect.StrType() if not isinstance(value, str):
            return "make it text in quotes."
        case inspect.StrType(pattern=str()) if not str(value).strip():
            return "it is empty. Write its text."
        case inspect.BoolType() if _try_convert(value, bool) is None:
            return "make it true or false."
        case inspect.IntType(ge=int(minimum), le=int(maximum)):
            number = _try_convert(value, int)
            if number is None or not minimum <= number <= maximum:
                return f"make it a whole number from {minimum} to {maximum}."
        case inspect.IntType() if _try_convert(value, int) is None:
            return "make it a whole number."
        case inspect.LiteralType(values=choices):
            if _try_convert(value, type(choices[0])) not in choices:
                return f"choose from {', '.join(map(str, choices))}."
        case inspect.VarTupleType():
            return "make it a list, between [ and ]."
        case inspect.StructType() | inspect.DictType() if not isinstance(value, dict):
            return "make it keys and values, between { and }."
    return None


def _try_convert[T](value: object, target_type: type[T]) -> T | None:
    try:
        return msgspec.convert(value, target_type, strict=False)
    except msgspec.ValidationError:
        return None
