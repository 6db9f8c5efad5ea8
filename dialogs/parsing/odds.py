"""Rewrite odds, whose sides a colon separates, as a division."""

from dataclasses import replace
from itertools import pairwise

from content.grammar.tokens import (
    BASIC_OPERATOR_KINDS,
    OPERAND_END_KINDS,
    OPERAND_START_KINDS,
    Token,
    TokenKind,
    enclose_tokens,
    find_top_level_indexes,
    get_kinds,
    get_token,
)


def split_at_colons(run: list[Token]) -> list[list[Token]]:
    """Split `run` at each colon outside brackets. A colon inside brackets becomes a division."""
    indexes = [i for i in find_top_level_indexes(run) if run[i].kind is TokenKind.COLON]
    tokens = [replace(t, kind=TokenKind.DIVIDE) if t.kind is TokenKind.COLON else t for t in run]
    return [tokens[start + 1 : end] for start, end in pairwise([-1, *indexes, len(run)])]


def convert_odds(run: list[Token], *, expects_odds: bool = True) -> list[Token] | None:
    """Return `run` with its odds as divisions, or None if it is a longer ratio such as 1:2:3.

    Unless `expects_odds`, a colon may be a division sign, and binds as one: "38 + 9:2" is 42.5.
    """
    parts = split_at_colons(run)
    colons = [run[i] for i in find_top_level_indexes(run) if run[i].kind is TokenKind.COLON]
    bars = [replace(colon, kind=TokenKind.DIVIDE) for colon in colons]
    match parts:
        case [whole]:
            return whole
        case [left, right] if not expects_odds:
            is_product = TokenKind.TIMES in get_kinds(left)  # a*b : c*d
            return [*left, *bars, *(enclose_tokens(right) if is_product else right)]
        case [left, right]:
            left_kinds, right_kinds = _get_operator_kinds(left), _get_operator_kinds(right)
            if not left_kinds and TokenKind.TIMES in right_kinds:  # a:b * c
                return [*left, *bars, *right]
            if left_kinds & {TokenKind.PLUS, TokenKind.MINUS}:
                left = enclose_tokens(left)
            return [*left, *bars, *(enclose_tokens(right) if right_kinds else right)]
        case [[first], [_, _, *_], *_, [_]]:  # a:b * c:d, or a:b / c:d
            tokens = [first]
            for bar, part in zip(bars, parts[1:], strict=True):
                if expects_odds and get_token(tokens, len(tokens) - 2).kind is TokenKind.DIVIDE:
                    tokens += [*enclose_tokens([tokens.pop(), bar, *part[:1]]), *part[1:]]
                else:
                    tokens += [bar, *part]
            return tokens
    return None


def join_odds(tokens: list[Token]) -> None:
    """Rewrite in place each calculation in an answer that has odds in it."""
    runs: list[list[Token]] = []
    is_open = False
    for index, token in enumerate(tokens):
        previous, following = get_token(tokens, index - 1), get_token(tokens, index + 1)
        is_part = token.is_arithmetic or (
            token.kind is TokenKind.COLON
            and previous.kind in OPERAND_END_KINDS
            and following.kind in OPERAND_START_KINDS
        )
        is_next_value = (
            previous.kind in OPERAND_END_KINDS
            and token.kind in OPERAND_START_KINDS
            and token.has_leading_space
        )
        if not (is_part and is_open) or is_next_value:
            runs.append([])
        runs[-1].append(token)
        is_open = is_part
    tokens[:] = [token for run in runs for token in _convert_answer_run(run)]


def _convert_answer_run(run: list[Token]) -> list[Token]:
    if len(run) < 3 or all(token.kind is not TokenKind.COLON for token in run):
        return run
    is_decimal = run[0].kind is TokenKind.NUMBER and not run[0].text.isdecimal()
    if is_decimal and [token.text for token in run[1:]] == [":", "1"]:
        return run[:1]  # "0.18:1" is graded at the places typed
    # A bracket around a remark has its partner in another run: "(odds 3:1)".
    depth = sum(token.depth_change for token in run)
    start, end = max(depth, 0), len(run) + min(depth, 0)
    return [*run[:start], *(convert_odds(run[start:end]) or run[start:end]), *run[end:]]


def _get_operator_kinds(tokens: list[Token]) -> set[TokenKind]:
    return {tokens[index].kind for index in find_top_level_indexes(tokens)} & BASIC_OPERATOR_KINDS
