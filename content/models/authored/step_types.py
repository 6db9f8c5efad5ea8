"""The `QuantityType` of each step whose author declares none."""

from collections.abc import Collection, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import islice

lazy import sympy

from content.expressions import Expression
from content.models.authored.formula_set import FormulaSet
from content.quantity_types import QuantityType
lazy from content.grammar.expression_nodes import Ceiling, Floor, Maximum, Minimum, Nearest

_SAMPLE_SIZE = 16
_ODDS_WORDS = frozenset({"odds", "ratio", "factor", "bf", "lr"})
_REAL_WORDS = frozenset(
    {"log", "sd", "se", "var", "variance", "precision", "density", "loss", "cost", "z"}
)
_ESTIMATE_WORDS = frozenset({"mean", "mode", "median", "map", "estimate", "expected"})
_PROBABILITY_WORDS = frozenset({"p", "prob", "probability", "chance", "prior", "posterior"})
# These name a probability only if the value is one: a total can be a sum of costs or of densities.
_AMBIGUOUS_WORDS = frozenset({"total", "evidence", "joint"})
_UNBOUNDED_WORDS = frozenset(
    {"alpha", "beta", "shape", "rate", "scale", "mu", "sigma", "tau", "weight", "strength", "size"}
    | {"n", "count", "percent", "difference", "diff", "change", "logit", "unnormalized"}
)


@lru_cache(maxsize=512)
def infer_step_types(formula_set: FormulaSet) -> dict[str, QuantityType]:
    """Return the type of each step, from the default inputs. Raises ModelInputError."""
    values = formula_set.evaluate(formula_set.default_values)
    samples = list(islice(formula_set.iter_sample_values(keeps_bounds=True), _SAMPLE_SIZE))
    whole_names = {name for name, v in formula_set.default_values.items() if v.is_integer()}
    types = {}
    for name, spec in formula_set.specs.items():
        if _is_whole(formula_set.formulas[name].tree, whole_names):
            whole_names.add(name)
        step_values = [values[name], *(sample[name] for sample in samples)]
        types[name] = (
            QuantityType[spec.type.upper()]
            if spec.type
            else _infer_type(name, step_values, is_whole=name in whole_names)
        )
    return types


def _infer_type(name: str, values: Sequence[Fraction], *, is_whole: bool) -> QuantityType:
    """`values` has the step's default value, and then its value at each sample point."""
    words, default_value = {word.rstrip("0123456789") for word in name.split("_")}, values[0]
    other_words = _REAL_WORDS | _ODDS_WORDS | _ESTIMATE_WORDS | _UNBOUNDED_WORDS
    if words & _PROBABILITY_WORDS and not (words & other_words or is_whole):
        return QuantityType.PROBABILITY  # even if out of range, so that the model reports it
    if default_value < 0 or words & _REAL_WORDS:
        return QuantityType.REAL
    if words & _ODDS_WORDS and not is_whole:
        return QuantityType.ODDS
    is_named_probability = (
        words & (_PROBABILITY_WORDS | _AMBIGUOUS_WORDS) and not words & _ESTIMATE_WORDS
    )
    if all(0 <= value <= 1 for value in values) or (
        is_named_probability and default_value <= 1 and not is_whole
    ):
        return QuantityType.PROBABILITY
    return QuantityType.COUNT if is_whole else QuantityType.REAL


def _is_whole(node: Expression, whole_names: Collection[str]) -> bool:
    """Return whether `node` is an integer whenever each of `whole_names` is."""
    if isinstance(node, sympy.Symbol):
        return node.name in whole_names
    if isinstance(
        node, sympy.Integer | Floor | Ceiling | Nearest | sympy.binomial | sympy.factorial
    ):
        return True
    is_closed = isinstance(node, sympy.Add | sympy.Mul | Minimum | Maximum)
    return is_closed and all(_is_whole(argument, whole_names) for argument in node.args)
