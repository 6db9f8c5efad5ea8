"""Formulas over named variables, such as `x^2(1 - x)`, parsed by the bounded grammar."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, pairwise

lazy import sympy

from content.errors import ContentError
from content.expressions import Expression
from content.grammar.errors import ParseError
from content.grammar.tokens import Token, TokenKind, get_token
lazy from content.grammar.array_evaluation import FloatArray, SignedLogarithm, evaluate_on_arrays
lazy from content.grammar.evaluation import evaluate_expression
lazy from content.grammar.expression_nodes import create_number_node
lazy from content.grammar.parser import Terminal, build_expression_tree

MAX_FORMULA_LENGTH = 300
MAX_BRACKET_DEPTH = 10
MAX_OPERATION_COUNT = 60
_MAX_NUMERAL_LENGTH = 40
_MAX_NUMERAL_EXPONENT = 200

_FUNCTION_NAMES = (
    *("exp", "log", "ln", "log2", "log10", "sqrt"),
    *("abs", "min", "max", "choose", "factorial", "floor", "ceil", "round"),
)
_CONSTANT_NAMES = ("pi", "e")
_OPERATOR_KINDS = frozendict(
    {
        "+": TokenKind.PLUS,
        "-": TokenKind.MINUS,
        "*": TokenKind.TIMES,
        "/": TokenKind.DIVIDE,
        "^": TokenKind.POWER,
        "**": TokenKind.POWER,
        "%": TokenKind.PERCENT,
        "!": TokenKind.FACTORIAL,
        "(": TokenKind.OPEN_BRACKET,
        ")": TokenKind.CLOSE_BRACKET,
        ",": TokenKind.ARGUMENT_SEPARATOR,
    }
)
_PLAIN_CHARACTERS = str.maketrans(
    dict(zip("×·÷−–[]⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "**/--()0123456789-", strict=True)) | {"π": " pi ", "√": " sqrt"}
)
_SUPERSCRIPT = re.compile(r"[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+")
_TOKEN = re.compile(
    r"(?P<numeral>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE](?P<exponent>[-+]?[0-9]+))?)"
    r"|(?P<name>[^\W\d]\w*)|\*\*|\S"
)
_SPACE_BETWEEN_OPERANDS = re.compile(r"(?<=[\w.])\s+(?=[\w.])")


class FormulaError(ContentError):
    """A formula is malformed, or exceeds a limit. The message is for the person who wrote it."""


class UnknownNameError(FormulaError):
    """A formula has the word `name`, which is no variable, constant or function."""

    def __init__(self, name: str, variable_names: Sequence[str]) -> None:
        known_names = ", ".join([*variable_names, *_CONSTANT_NAMES, *_FUNCTION_NAMES])
        super().__init__(f"I don't know “{name}”. A formula can use {known_names}.")
        self.name = name


@dataclass(frozen=True)
class ParsedFormula:
    """A formula and its unevaluated tree, to which the rules of `expression_nodes` apply."""

    template: str  # the formula with each variable as `({name})`, for `str.format`
    tree: Expression = field(compare=False, repr=False)
    variable_names: tuple[str, ...] = field(compare=False)  # those that it uses, in order
    numerals: tuple[float, ...] = field(compare=False)
    operation_count: int = field(compare=False)

    def evaluate(self, variables: Mapping[str, Fraction]) -> Fraction:
        """Return the value, exactly where it is a short fraction. Raises ParseError."""
        return evaluate_expression(self.tree, variables)

    def evaluate_logarithm(self, variables: Mapping[str, FloatArray]) -> SignedLogarithm:
        """Return the value for each element of `variables`, or nan where it is undefined."""
        return evaluate_on_arrays(self.tree, variables)


def parse_formula(text: str, variable_names: Collection[str]) -> ParsedFormula:
    """Parse `text`, which may use `variable_names`. Raises FormulaError."""
    if len(text) > MAX_FORMULA_LENGTH:
        raise FormulaError(f"A formula can have up to {MAX_FORMULA_LENGTH} characters.")
    return _parse_formula(text, tuple(variable_names))


def is_reserved_name(name: str) -> bool:
    return name in _FUNCTION_NAMES or name in _CONSTANT_NAMES


def remove_formula_spaces(text: str) -> str:
    """Return `text` as one word with the same meaning. Raises FormulaError."""
    if re.search(r"[\d.]\s+[\d.]", text):
        raise FormulaError("Two numbers have only a space between them. Remove it, or put * there.")
    return "".join(_SPACE_BETWEEN_OPERANDS.sub("*", text).split())


@lru_cache(maxsize=128)
def _parse_formula(text: str, variable_names: tuple[str, ...]) -> ParsedFormula:
    tokens = list(_tokenize(text, variable_names))
    _validate_brackets(tokens)
    _reject_ambiguous_products(tokens)
    try:
        tree = build_expression_tree(list(map(_to_terminal, tokens)))
    except ParseError:
        raise FormulaError(
            "I can't read that formula. Check that each sign has something on both sides, and "
            "that each function has the right number of values. After /, put a product in brackets."
        ) from None
    operation_count = _count_operations(tree)
    if operation_count > MAX_OPERATION_COUNT:
        raise FormulaError(f"A formula can have up to {MAX_OPERATION_COUNT} operations.")
    used_names = [token.text for token in tokens if token.kind is TokenKind.VARIABLE]
    return ParsedFormula(
        "".join(f"({{{t.text}}})" if t.kind is TokenKind.VARIABLE else t.text for t in tokens),
        tree,
        tuple(dict.fromkeys(used_names)),
        tuple(float(token.text) for token in tokens if token.kind is TokenKind.NUMBER),
        operation_count,
    )


def _tokenize(text: str, variable_names: Sequence[str]) -> Iterator[Token]:
    for match in _TOKEN.finditer(_SUPERSCRIPT.sub(r"^(\g<0>)", text).translate(_PLAIN_CHARACTERS)):
        if match["numeral"]:
            exponent = abs(int(match["exponent"] or 0))
            if len(match[0]) > _MAX_NUMERAL_LENGTH or exponent > _MAX_NUMERAL_EXPONENT:
                raise FormulaError("A number in that formula is too long, too big or too small.")
            yield Token(TokenKind.NUMBER, match[0])
        elif match["name"]:
            yield _resolve_name(match[0], variable_names)
        elif match[0] in _OPERATOR_KINDS:
            yield Token(_OPERATOR_KINDS[match[0]], match[0])
        else:
            raise FormulaError(f"A formula can't have “{match[0]}”. Use + - * / ^ and brackets.")


def _resolve_name(name: str, variable_names: Sequence[str]) -> Token:
    """Return the token of `name`, in any letter case. A variable hides a constant or a function."""
    for spelling in name, name.lower():
        if spelling in variable_names:
            return Token(TokenKind.VARIABLE, spelling)
    if name.lower() in _FUNCTION_NAMES:
        return Token(TokenKind.FUNCTION, name.lower())
    if name.lower() in _CONSTANT_NAMES:
        return Token(TokenKind.CONSTANT, name.lower())
    if name == "C":  # as a solution prints it
        return Token(TokenKind.FUNCTION, "choose")
    raise UnknownNameError(name[:30], variable_names)


def _validate_brackets(tokens: Sequence[Token]) -> None:
    depths = list(accumulate((token.depth_change for token in tokens), initial=0))
    if min(depths) < 0 or depths[-1]:
        raise FormulaError("A bracket in that formula has no partner.")
    if max(depths) > MAX_BRACKET_DEPTH:
        raise FormulaError(f"A formula can have brackets up to {MAX_BRACKET_DEPTH} deep.")
    for index, token in enumerate(tokens):
        if token.kind is TokenKind.FUNCTION and get_token(tokens, index + 1).depth_change != 1:
            raise FormulaError(f"{token.text} needs brackets: {token.text}(…).")
        if token.kind is TokenKind.ARGUMENT_SEPARATOR and not depths[index]:
            raise FormulaError("In a formula, write 0.5 for 0,5 and 2500 for 2,500.")


def _reject_ambiguous_products(tokens: Sequence[Token]) -> None:
    """Raise FormulaError for `1/2x` and `e^-2x`, on whose meanings people disagree."""
    for index, (left, right) in enumerate(pairwise(tokens)):
        if left.kind is not TokenKind.NUMBER or right.kind is not TokenKind.VARIABLE:
            continue
        unsigned = [token for token in tokens[:index] if token.kind is not TokenKind.MINUS]
        if unsigned and unsigned[-1].kind in (TokenKind.DIVIDE, TokenKind.POWER):
            operator, number, name = unsigned[-1].text, left.text, right.text
            raise FormulaError(
                f"{operator}{number}{name} could mean two things. "
                f"Write {operator}({number}{name}) or {operator}{number}*{name}."
            )


def _to_terminal(token: Token) -> Terminal:
    match token.kind:
        case TokenKind.NUMBER:
            return TokenKind.NUMBER, create_number_node(Fraction(token.text))
        case TokenKind.CONSTANT:  # like a variable, it may follow a factor with no sign
            return TokenKind.VARIABLE, sympy.pi if token.text == "pi" else sympy.E
        case TokenKind.VARIABLE:
            return TokenKind.VARIABLE, sympy.Symbol(token.text)
    return token.kind, token.text


def _count_operations(node: Expression) -> int:
    own_count = max(len(node.args) - 1, 1) if node.args else 0
    return own_count + sum(map(_count_operations, node.args))
