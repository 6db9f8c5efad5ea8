"""Match the positional and named arguments of a distribution call to its parameters."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from content.grammar.errors import ParseError, ParseErrorCode
from content.quantity_types import QuantityType
from dialogs.parsing.distribution_families import FAMILY_SPECS, Domain, Parameter
from dialogs.parsing.types import (
    DistributionFamily,
    DistributionTerm,
    ParameterError,
    Query,
    Variable,
)

type Evaluator = Callable[[str, QuantityType], float]

_NAMED_ARGUMENT = re.compile(r"([a-z][a-z\d.]*) ?= ?(.*)", re.DOTALL)
_BOOLEANS = frozendict(true=True, t=True, false=False, f=False)
_SPACED_PAIR = re.compile(r"[\d.]+ [\d.]+")
_THOUSANDS = re.compile(r"(?<![\d.])[1-9]\d{0,2}(?:,\d{3})+(?![\d.])")
_LEADING_ZERO = re.compile(r",0\d")

_R_FIRST_PARAMETERS = frozendict(
    d=Parameter(("x",), Domain.REAL),
    p=Parameter(("q",), Domain.REAL),
    q=Parameter(("p",), Domain.PROBABILITY),
)
# R's other name for the second parameter, and how to convert it, given the first parameter.
_ALTERNATIVES: frozendict[DistributionFamily, tuple[str, Callable[[float, float], float]]] = (
    frozendict(
        {
            DistributionFamily.GAMMA: ("scale", lambda _, scale: 1 / scale),
            DistributionFamily.NEGATIVE_BINOMIAL: ("mu", lambda size, mu: size / (size + mu)),
        }
    )
)


class _Arguments(NamedTuple):
    positional: list[str]
    named: dict[str, str]


def parse_variable(family: DistributionFamily, text: str, evaluate: Evaluator) -> Variable:
    """Parse the `text` in the brackets of a head such as "gamma(3, 2)"."""
    parameters = FAMILY_SPECS[family].parameters
    arguments = _split_arguments(text, len(parameters))
    if family is DistributionFamily.STUDENT_T and len(arguments.positional) == 1:
        required = parameters
    else:  # a default would hide a forgotten SD or rate
        required = tuple(parameter._replace(default=None) for parameter in parameters)
    return Variable(family, _bind_arguments(family, required, arguments, evaluate))


def parse_r_call(
    prefix: str, family: DistributionFamily, text: str, evaluate: Evaluator
) -> DistributionTerm:
    """Parse the `text` in the brackets of an R function, whose `prefix` is d, p or q."""
    parameters = FAMILY_SPECS[family].parameters
    # R's t has no centre or scale: its next argument is the non-centrality.
    accepted = parameters[:1] if family is DistributionFamily.STUDENT_T else parameters
    flags = {"log": False} if prefix == "d" else {"lower.tail": True, "log.p": False}
    arguments = _split_arguments(text, 1 + len(accepted))
    _pop_flags(arguments, flags)
    first = _R_FIRST_PARAMETERS[prefix]
    argument, *values = _bind_arguments(family, (first, *accepted), arguments, evaluate)
    values += [parameter.default or 0 for parameter in parameters[len(accepted) :]]
    if prefix == "d":
        query = Query.DENSITY
    elif prefix == "p":
        query = Query.AT_MOST if flags["lower.tail"] else Query.ABOVE
    else:
        query = Query.QUANTILE if flags["lower.tail"] else Query.UPPER_QUANTILE
    is_log = flags.get("log", False) or flags.get("log.p", False)
    return DistributionTerm(Variable(family, tuple(values)), query, (argument,), is_log=is_log)


def _split_arguments(text: str, max_count: int) -> _Arguments:
    """Split `text` at its commas, unless some of them can only be inside a numeral."""
    parts = _split_outside_brackets(text, ";" if ";" in text else ",")
    value_count = sum(part.rpartition("=")[2].strip() not in _BOOLEANS for part in parts)
    is_overfull = value_count > max_count and (", " in text or _THOUSANDS.search(text))
    if ";" not in text and (is_overfull or _LEADING_ZERO.search(text)):
        parts = _split_outside_brackets(text, ", ")
    if _SPACED_PAIR.fullmatch(text.strip()) and max_count == 2:
        parts = text.split()
    arguments = _Arguments([], {})
    for part in parts if text.strip() else ():
        if match := _NAMED_ARGUMENT.fullmatch(part):
            if match[1] in arguments.named:
                raise ParseError(ParseErrorCode.REPEATED_ARGUMENT)
            arguments.named[match[1]] = match[2]
        else:
            arguments.positional.append(part)
    return arguments


def _split_outside_brackets(text: str, separator: str) -> list[str]:
    parts: list[str] = []
    depth = 0
    for piece in text.split(separator):
        if depth:
            parts[-1] += separator + piece
        else:
            parts.append(piece)
        depth += piece.count("(") - piece.count(")")
    return [part.strip() for part in parts]


def _pop_flags(arguments: _Arguments, flags: dict[str, bool]) -> None:
    """Move the logical arguments into `flags`. As in R, a name may be abbreviated."""
    unset_flags = list(flags)
    for name, value in list(arguments.named.items()):
        matches = [flag for flag in unset_flags if flag.startswith(name)]
        if len(matches) == 1 and value in _BOOLEANS:
            flags[matches[0]] = _BOOLEANS[arguments.named.pop(name)]
            unset_flags.remove(matches[0])
    values = [value for value in arguments.positional if value in _BOOLEANS]
    for flag, value in zip(unset_flags, values, strict=False):
        flags[flag] = _BOOLEANS[value]
        arguments.positional.remove(value)


def _bind_arguments(
    family: DistributionFamily,
    parameters: Sequence[Parameter],
    arguments: _Arguments,
    evaluate: Evaluator,
) -> tuple[float, ...]:
    """Return the value of each parameter. Named arguments are matched first, as in R."""
    signature = tuple(parameter.names[0] for parameter in parameters)
    alternative_name, convert = _ALTERNATIVES.get(family, ("", None))
    texts: dict[int, str] = {}
    for name, text in arguments.named.items():
        indexes = [index for index, parameter in enumerate(parameters) if name in parameter.names]
        if name == alternative_name:
            indexes = [len(parameters) - 1]
        if not indexes:
            raise ParameterError(ParseErrorCode.WRONG_ARGUMENTS, signature)
        if indexes[0] in texts:
            raise ParseError(ParseErrorCode.REPEATED_ARGUMENT)
        texts[indexes[0]] = text
    free_indexes = [index for index in range(len(parameters)) if index not in texts]
    if len(arguments.positional) > len(free_indexes):
        raise ParameterError(ParseErrorCode.WRONG_ARGUMENTS, signature)
    texts.update(zip(free_indexes, arguments.positional, strict=False))
    values = []
    for index, parameter in enumerate(parameters):
        if texts.get(index):
            values.append(evaluate_argument(texts[index], parameter.domain, evaluate))
        elif index in texts or parameter.default is None:
            raise ParameterError(ParseErrorCode.WRONG_ARGUMENTS, signature)
        else:
            values.append(parameter.default)
    if convert and alternative_name in arguments.named:
        for name, value in (signature[-2], values[-2]), (alternative_name, values[-1]):
            if value <= 0:
                raise ParameterError(ParseErrorCode.NON_POSITIVE_PARAMETER, (name,))
        values[-1] = convert(values[-2], values[-1])
    return tuple(values)


def evaluate_argument(text: str, domain: Domain, evaluate: Evaluator) -> float:
    """Evaluate `text`, using `domain` to tell a decimal comma from a thousands separator."""
    if text.startswith("c("):
        raise ParseError(ParseErrorCode.VECTOR_ARGUMENT)
    if domain is Domain.PROBABILITY:
        return evaluate(text, QuantityType.PROBABILITY)
    is_count = domain is Domain.COUNT or (text.endswith("00") and _THOUSANDS.fullmatch(text))
    return evaluate(text, QuantityType.COUNT if is_count else QuantityType.REAL)
