"""The results that a correct method gives when some of its steps are rounded early."""

from collections.abc import Sequence
from functools import lru_cache

lazy import numpy as np
lazy from numpy.typing import NDArray

from content.models.base import MODEL_CACHE_SIZE, Model
from content.models.steps import Step

# Steps beyond this many share a bit of the subset mask, which bounds the number of subsets.
_MAX_MASK_BITS = 10
# Each way to round: a digit count, and whether it counts significant digits or decimal places.
_ROUNDING_MODES = ((2, False), (3, False), (2, True), (3, True), (1, True))


@lru_cache(maxsize=MODEL_CACHE_SIZE)
def enumerate_rounded_results(model: Model, name: str, decimal_places: int) -> frozenset[int]:
    """Return each such result for the value `name`, multiplied by 10 ** `decimal_places`."""
    graph = model.step_graph
    paths = {graph.get_direct_steps_for(name), graph.get_steps_for(name)}
    with np.errstate(all="ignore"):
        results = np.concatenate([_evaluate_all_roundings(model, steps) for steps in paths])
        scaled_results = _round_half_up(results * 10.0**decimal_places)
    return frozenset(map(int, np.unique(scaled_results[np.isfinite(scaled_results)])))


def _round_half_up(values: NDArray[np.float64]) -> NDArray[np.float64]:
    """Round as by hand, even where a float falls just short of a half."""
    return np.round(values * (1 + 1e-9))


def _evaluate_all_roundings(model: Model, steps: Sequence[Step]) -> NDArray[np.float64]:
    """Evaluate `steps` on arrays: a row for each rounding mode, a column for each step subset."""
    inexact_steps = [step for step in steps if not step.quantity_type.is_exact]
    mask_bits = min(len(inexact_steps) - 1, _MAX_MASK_BITS)
    if mask_bits < 1:
        return np.empty(0)
    subset_masks = np.arange(2**mask_bits)
    digit_counts, is_significant = np.array(_ROUNDING_MODES).T[:, :, np.newaxis]
    arrays: dict[str, NDArray[np.float64]] = {}
    for index, step in enumerate(inexact_steps):
        if step.is_distribution_call and not step.expression.definition.accepts_arrays:
            value = np.float64(model.get_value(step.name))
        else:
            unrounded = {name: float(model.get_value(name)) for name in step.dependencies}
            value = np.float64(1) * step.evaluate(unrounded | arrays)
        if step is steps[-1]:
            break
        scale = 10.0 ** (digit_counts - is_significant * (np.floor(np.log10(np.abs(value))) + 1))
        rounded = _round_half_up(value * scale) / scale
        is_rounded = (subset_masks >> index % mask_bits) & 1
        # Only a value that can itself be an answer is carried forward at one digit.
        is_rounded = is_rounded & ((digit_counts > 1) | bool(step.aliases))
        arrays[step.name] = np.where(is_rounded & (np.abs(rounded) > 0), rounded, value)
    return np.ravel(value)
