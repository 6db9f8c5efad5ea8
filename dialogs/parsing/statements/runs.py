"""Find each run of tokens that is one calculation, among the prose of a learner's working."""

from collections.abc import Container, Iterator
from dataclasses import replace

from content.grammar.tokens import (
    BASIC_OPERATOR_KINDS,
    OPERAND_END_KINDS,
    OPERAND_START_KINDS,
    Token,
    TokenKind,
    enclose_tokens,
    find_top_level_indexes,
    get_token,
)
from dialogs.parsing.english.working_words import CONJUNCTIONS, EQUATING_VERBS
from dialogs.parsing.odds import convert_odds, split_at_colons

_BINARY_KINDS = BASIC_OPERATOR_KINDS | {TokenKind.POWER, TokenKind.CHOOSE}
# An operand may be a name, which is a WORD token.
_END_KINDS = OPERAND_END_KINDS | {TokenKind.WORD}
_KINDS_AFTER_UNIT = frozenset({TokenKind.PLUS, TokenKind.TIMES, TokenKind.DIVIDE})
_BREAK_WORDS = CONJUNCTIONS | EQUATING_VERBS
_DETERMINERS = frozenset({"the", "those", "these", "every", "all", "a", "total", "of"})
_MAX_UNIT_WORDS = 4


class RunReader:
    """Yields each prose token, and each run as a list. A run's WORD tokens are names."""

    def __init__(
        self, tokens: list[Token], defined_names: Container[str], *, has_odds: bool
    ) -> None:
        self._has_odds = has_odds
        self._tokens = tokens
        self._defined_names = defined_names  # it grows while the runs are consumed
        self._index = 0
        self._has_run = False

    def __iter__(self) -> Iterator[Token | list[Token]]:
        while self._index < len(self._tokens):
            if self._is_run_start():
                yield from _split_run(self._read_run(), has_odds=self._has_odds)
                self._has_run = True
            else:
                yield self._peek()
                self._index += 1

    def _peek(self, offset: int = 0) -> Token:
        return get_token(self._tokens, self._index + offset)

    def _is_run_start(self) -> bool:
        token, following = self._peek(), self._peek(1)
        if token.kind is TokenKind.FUNCTION:
            return following.kind in OPERAND_START_KINDS or following.text in self._defined_names
        if token.kind is TokenKind.MINUS:  # a sign, unless it is a dash after a label
            follows_word = self._peek(-1).kind is TokenKind.WORD
            is_dash = follows_word and (following.has_leading_space or not token.has_leading_space)
            return following.kind in OPERAND_START_KINDS and not is_dash
        if token.kind in _KINDS_AFTER_UNIT:  # it continues from the previous result
            is_preposition = token.text.startswith(("out", "over"))
            return self._has_run and following.kind in OPERAND_START_KINDS and not is_preposition
        if token.kind is TokenKind.WORD:
            return self._is_name_operand()
        return token.kind in OPERAND_START_KINDS

    def _is_name_operand(self) -> bool:
        """Return whether the words at the current index are the first operand of a formula."""
        word_count = self._count_words()
        operator = self._peek(word_count)
        name = self._join_words(word_count)
        if not word_count or name in ("then", "now", "it", "that"):
            return False
        is_defined = name in self._defined_names
        if word_count > 1 and not is_defined:
            return False
        if operator.kind is TokenKind.MINUS:
            return self._peek(-1).kind is TokenKind.RELATION
        if operator.kind is TokenKind.OPEN_BRACKET:
            return is_defined and not operator.has_leading_space
        following = self._peek(word_count + 1)
        has_operand = following.kind in OPERAND_START_KINDS or following.kind is TokenKind.WORD
        return operator.kind in _BINARY_KINDS and has_operand

    def _count_words(self, offset: int = 0) -> int:
        count = 0
        while count <= _MAX_UNIT_WORDS:
            token = self._peek(offset + count)
            if token.kind is not TokenKind.WORD or token.text in _BREAK_WORDS:
                break
            count += 1
        return count

    def _join_words(self, count: int) -> str:
        return " ".join(self._peek(offset).text for offset in range(count))

    def _read_run(self) -> list[Token]:
        run: list[Token] = []
        depth = 0
        while True:
            if run and run[-1].kind in _END_KINDS:
                token = self._read_after_operand(run, depth)
            else:
                token = self._read_operand()
            if token is None:
                return run
            run.append(token)
            depth += token.depth_change

    def _read_operand(self) -> Token | None:
        token = self._peek()
        if token.text == "the" and self._peek(1).kind in OPERAND_START_KINDS:
            self._index += 1
            token = self._peek()
        if word_count := self._count_words():
            if self._peek(word_count).kind is TokenKind.NUMBER:  # "/ the total 64"
                self._index += word_count
                return self._read_operand()
            name = replace(token, text=self._join_words(word_count))
            self._index += word_count
            return name
        if not token.is_arithmetic:
            return None
        self._index += 1
        return token

    def _read_after_operand(self, run: list[Token], depth: int) -> Token | None:
        """Return the next token of `run`, skipping any unit, or None if `run` is complete."""
        if operator := self._read_worded_operator(run):
            return operator
        self._skip_unit(depth)
        token, following = self._peek(), self._peek(1)
        has_operand = following.kind in OPERAND_START_KINDS
        if token.kind is TokenKind.COLON:
            # A label's colon has a space only after it.
            is_part = has_operand and token.has_leading_space == following.has_leading_space
        elif token.text == "!":
            is_part = following.is_arithmetic and (depth > 0 or following.kind in _BINARY_KINDS)
            token = replace(token, kind=TokenKind.FACTORIAL)
        elif token.kind is TokenKind.NUMBER:
            if run[-1].kind is TokenKind.FACTORIAL or (
                run[-1].kind is TokenKind.CLOSE_BRACKET and not token.has_leading_space
            ):
                return Token(TokenKind.TIMES, "*")
            is_part = False
        elif token.kind is TokenKind.WORD:
            if token.text in self._defined_names and not token.has_leading_space:
                return Token(TokenKind.TIMES, "*")
            is_part = False
        elif token.kind in _BINARY_KINDS:
            is_dash = token.kind is TokenKind.MINUS and token.has_leading_space and depth == 0
            is_name = following.kind is TokenKind.WORD and (
                not is_dash or following.text in self._defined_names or run[-1].text == "1"
            )
            is_part = has_operand or is_name or following.kind is TokenKind.MINUS
            if token.text.startswith("out") and self._peek(2).kind is TokenKind.PLUS:
                is_part = False  # "9 out of 10 + 16" is not 9/10 + 16
        else:
            is_part = token.is_arithmetic and (depth > 0 or token.depth_change >= 0)
        if not is_part:
            return None
        self._index += 1
        return token

    def _read_worded_operator(self, run: list[Token]) -> Token | None:
        """Read the "of" in "8% of the 600" or "48 of 64", or the "in" in "3 in 11"."""
        word = self._peek().text
        if word not in ("of", "in"):
            return None
        offset = 1
        while self._peek(offset).text in _DETERMINERS:
            offset += 1
        last, operand = run[-1], self._peek(offset)
        if operand.kind not in OPERAND_START_KINDS:
            return None
        is_count = last.text.isdecimal() and get_token(run, len(run) - 2).text != "/"
        # "27 of 60 + 90" is not 27/60 + 90.
        is_sum = self._peek(offset + 1).kind in (TokenKind.PLUS, TokenKind.MINUS)
        if is_sum if is_count else word == "in":
            return None
        self._index += offset
        return Token(TokenKind.DIVIDE, "/") if is_count else Token(TokenKind.TIMES, "*")

    def _skip_unit(self, depth: int) -> None:
        """Skip the "women" in "48 women + 16" and in "0.6 (women) * 0.08"."""
        is_bracketed = self._peek().kind is TokenKind.PROSE_BRACKET
        word_count = self._count_words(is_bracketed)
        is_closed = self._peek(word_count + 1).kind is TokenKind.PROSE_BRACKET
        if not word_count or (is_bracketed and not is_closed):
            return
        if not self._peek().has_leading_space and self._peek().text in self._defined_names:
            return
        length = word_count + 2 * is_bracketed
        following, operand = self._peek(length), self._peek(length + 1)
        if following.kind is TokenKind.POWER:  # the square of a unit
            self._index += length + 2
        elif (
            (following.kind in _KINDS_AFTER_UNIT and operand.kind is not TokenKind.COLON)
            or (depth > 0 and following.kind is TokenKind.CLOSE_BRACKET)
            or (following.kind is TokenKind.MINUS and operand.kind is TokenKind.NUMBER and depth)
        ):
            self._index += length


def _split_run(run: list[Token], *, has_odds: bool) -> Iterator[Token | list[Token]]:
    """Yield `run` with odds as a division, or its parts if it is a longer ratio or an interval."""
    if _is_interval(run):
        yield from (run[:1], Token(TokenKind.CLAUSE_SEPARATOR, ";"), run[2:])
    elif all(token.kind is not TokenKind.COLON for token in run):
        yield _group_by_spacing(run)
    elif division := convert_odds(run, expects_odds=has_odds):
        yield division
    else:
        for part in split_at_colons(run):
            yield Token(TokenKind.CLAUSE_SEPARATOR, ";")
            yield part
        yield Token(TokenKind.CLAUSE_SEPARATOR, ";")


def _is_interval(run: list[Token]) -> bool:
    """Return whether `run` is a range of probabilities, such as "0.35 - 0.65"."""
    if [token.kind for token in run] != [TokenKind.NUMBER, TokenKind.MINUS, TokenKind.NUMBER]:
        return False
    low, high = run[0].text.removeprefix("0"), run[2].text.removeprefix("0")
    return low[:1] == high[:1] == "." and low < high


def _group_by_spacing(run: list[Token]) -> list[Token]:
    """Read "3/40 ÷ 11/40" and "48 / 48+16" with the only spaced operator as a fraction bar."""
    indexes = [i for i in find_top_level_indexes(run) if run[i].kind in BASIC_OPERATOR_KINDS]
    spaced = [index for index in indexes if run[index].has_leading_space]
    if len(spaced) != 1 or run[bar := spaced[0]].text != "/" or not bar:
        return run
    if all(run[index].kind is TokenKind.TIMES for index in indexes if index > bar):
        return run
    return [*enclose_tokens(run[:bar]), run[bar], *enclose_tokens(run[bar + 1 :])]
