"""Matching a story's numbers to a model's given values, to find those that it misstates.

A story need not state a value directly, and may hold numbers that are not inputs. So a typed
number is blamed only if no given value accounts for it, and it is either the nearest to a value
that the story does not otherwise give, or looks like a mistyped form of one. Only a mistyped form
of a value that cannot be derived is certain.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from content.models.base import Model
from content.models.story_phrases import can_share_number, is_joint_probability
from content.number_formatting import Number, get_magnitude
from content.stories.derivations import is_derivable_probability, is_derivable_size
from content.stories.typed_numbers import StoryNumber, TypedNumbers

_MAX_SIZE_RATIO = 100  # a number further from a count or a measurement is about something else


class Placeholder(NamedTuple):
    """One placeholder of a story, with its value as shown and before rounding."""

    text: str
    name: str
    shown_value: Fraction
    exact_value: Number
    is_before_percent_sign: bool = False  # "{rate}%" shows 0.02 as 0.02%


class Misstatement(NamedTuple):
    """The `value` that a reader takes from `source` for the model's value `name`."""

    name: str
    value: Fraction
    source: Placeholder | StoryNumber
    is_certain: bool = True  # False if a correct story could plausibly contain `source`


class MisstatementFinder:
    """Compares one problem with the numbers of its story."""

    def __init__(
        self, model: Model, placeholders: Sequence[Placeholder], typed_numbers: TypedNumbers
    ) -> None:
        self._model = model
        self._placeholders = placeholders
        self._typed_numbers = typed_numbers
        self._given = {name: Fraction(value) for name, value in model.get_given_values().items()}
        self._unused_numbers = list(typed_numbers.numerals)

    def find_misstatements(
        self, default_values: Mapping[str, Number], *, is_stated_elsewhere: bool
    ) -> Iterator[Misstatement]:
        """Yield at most one for each given value. Call it only once.

        `default_values` are the given values that the story was written for. If
        `is_stated_elsewhere`, the story may leave out any value.
        """
        placeholders = {name: self._find_placeholder(name) for name in self._given}
        names = [n for n in self._given if not self._is_shown_exactly(n, placeholders[n])]
        names = [name for name in names if not self._use_number(name, is_complement=False)]
        for name in [name for name in names if not placeholders[name]]:
            if number := self._use_negated_number(name):
                names.remove(name)
                yield Misstatement(name, -self._given[name], number, is_certain=False)
        unshown_priors = [n for n in names if n in self._model.prior_names and not placeholders[n]]
        # The other priors determine the last one.
        remainder_name = unshown_priors[0] if len(unshown_priors) == 1 else None
        names = [
            name
            for name in names
            if name == remainder_name or not self._use_number(name, is_complement=True)
        ]
        missing_names = []
        for name in names:
            if placeholder := placeholders[name]:
                # Typed numbers cannot give a value that varies.
                is_typed = self._given[name] == default_values[name] and (
                    self._is_implied(name) or self._is_derivable(name)
                )
                yield placeholder._replace(is_certain=not is_typed)
            elif name == remainder_name:
                stale = [n for n in self._unused_numbers if n.value == default_values[name]]
                yield from self._blame_nearest(name, stale, is_certain=True)
            elif self._is_implied(name):
                continue
            elif similar := self._list_similar_numbers(name, default_values[name]):
                yield from self._blame_similar(name, similar, default_values[name])
            elif not (is_stated_elsewhere or self._is_derivable(name)):
                missing_names.append(name)
        blamable_names = [n for n in missing_names if self._has_enough_numbers(n, missing_names)]
        for name in missing_names:
            if rounded_result := self._find_rounded_result(name):
                yield from rounded_result
            elif name in blamable_names:
                numbers = self._list_unexplained_numbers(name)
                yield from self._blame_nearest(name, numbers, is_certain=False)

    def _blame_similar(
        self, name: str, numbers: Sequence[StoryNumber], default_value: Number
    ) -> list[Misstatement]:
        """Blame one of `numbers`, unless they restate the value `name` or help to derive it."""
        value = self._given[name]
        if value != default_value:
            return self._blame_nearest(name, numbers, is_certain=True)
        shifted = [number for number in numbers if _has_same_digits(number.value, value)]
        if not self._is_derivable(name, shifted, [number.value for number in shifted]):
            # A whole number is near a measurement too often to be evidence.
            is_certain = self._is_probability(name) or not any(
                n.value.is_integer() for n in numbers
            )
            return self._blame_nearest(name, numbers, is_certain=is_certain)
        factors = self._typed_numbers.factors
        is_scaled = any(max(n.value / value, value / n.value) in factors for n in shifted)
        if shifted and not is_scaled and self._is_derivable(name, shifted):
            return self._blame_nearest(name, shifted, is_certain=False)
        return []

    def _is_implied(self, name: str) -> bool:
        return self._has_reading(name, self._typed_numbers.implied_values)

    def _has_enough_numbers(self, name: str, missing_names: Sequence[str]) -> bool:
        """Return whether the story has a number for each missing value of the same kind as `name`.

        If not, it continues an earlier story, and its numbers may be about anything.
        """
        names = {n for n in missing_names if self._is_probability(n) == self._is_probability(name)}
        has_remainder = len(names.intersection(self._model.prior_names)) > 1
        return len(self._list_candidates(name)) >= len(names) - has_remainder

    def _is_probability(self, name: str) -> bool:
        return self._model.is_probability_input(name)

    def _has_reading(self, name: str, readings: Iterable[Number]) -> bool:
        value = self._given[name]
        forms = (value, 1 - value) if self._is_probability(name) else (abs(value),)
        return any(reading in forms for reading in readings)

    def _find_placeholder(self, name: str) -> Misstatement | None:
        """Return the most precise placeholder that shows the value `name` or its complement."""
        value = self._given[name]
        readings = [
            Misstatement(name, p.shown_value, p) for p in self._placeholders if p.name == name
        ]
        for placeholder in self._placeholders:
            if placeholder.name in self._given:
                continue
            if placeholder.exact_value == value:
                readings.append(Misstatement(name, placeholder.shown_value, placeholder))
            elif self._is_probability(name) and placeholder.exact_value == 1 - value:
                readings.append(Misstatement(name, 1 - placeholder.shown_value, placeholder))
        return min(readings, key=lambda reading: abs(reading.value - value), default=None)

    def _is_shown_exactly(self, name: str, reading: Misstatement | None) -> bool:
        return reading is not None and reading.value == self._given[name]

    def _use_number(self, name: str, *, is_complement: bool) -> bool:
        """Assign an unused typed number to the value `name`. Return whether there is one."""
        if is_complement and not self._is_probability(name):
            return False
        value = 1 - self._given[name] if is_complement else abs(self._given[name])
        for number in self._unused_numbers:
            if value in number.readings and not self._has_opposite_sign(name, number):
                self._unused_numbers.remove(number)
                return True
        return False

    def _has_opposite_sign(self, name: str, number: StoryNumber) -> bool:
        value = self._given[name]
        if self._is_probability(name) or not value:
            return False
        if value > 0:
            return number.is_negative
        return not (number.is_negative or self._typed_numbers.has_negative_direction)

    def _use_negated_number(self, name: str) -> StoryNumber | None:
        """Assign an unused typed number that is the value `name` but for its sign."""
        for number in self._unused_numbers:
            if number.value == abs(self._given[name]) and self._has_opposite_sign(name, number):
                self._unused_numbers.remove(number)
                return number
        return None

    def _list_candidates(self, name: str) -> list[StoryNumber]:
        is_probability = self._is_probability(name)
        return [
            number
            for number in self._unused_numbers
            if (number.is_proportion if is_probability else "%" not in number.text)
        ]

    def _list_similar_numbers(self, name: str, default_value: Number) -> list[StoryNumber]:
        """Return those that are the value rounded, with its point moved, or before it varied."""
        value = abs(self._given[name])
        if not self._is_probability(name):
            return [n for n in self._list_candidates(name) if abs(n.value - value) <= n.tolerance]
        return [
            number
            for number in self._list_candidates(name)
            if min(abs(number.value - value), abs(1 - number.value - value)) <= number.tolerance
            or _has_same_digits(number.value, value)
            or number.value == default_value
        ]

    def _is_derivable(
        self,
        name: str,
        excluded_numbers: Sequence[StoryNumber] = (),
        extra_terms: Sequence[Fraction] = (),
    ) -> bool:
        """Return whether a reader can compute the value `name` from the story's other numbers."""
        story, value = self._typed_numbers, abs(self._given[name])
        is_probability = self._is_probability(name)
        numerals = [number for number in story.numerals if number not in excluded_numbers]
        shown = [
            reading
            for number in numerals
            for reading in dict.fromkeys(number.readings)
            # The 5 of "5%" is not a count.
            if not (is_probability and reading == 100 * number.value)
        ]
        shown += extra_terms
        shown += (abs(p.shown_value) for p in self._placeholders if p.name not in self._given)
        # "Two tests" is too common to be read as a probability of 1/2.
        if value != Fraction(1, 2) or story.word_counts != {2} or name in self._model.prior_names:
            shown += sorted(story.word_counts)
        if self._has_reading(name, shown) and (can_share_number(name) or not excluded_numbers):
            return True
        other_names = [other for other in self._given if other != name]
        other_rates = {self._given[other] for other in other_names if self._is_probability(other)}
        sizes = [
            abs(self._given[other]) for other in other_names if not self._is_probability(other)
        ]
        if not is_probability:
            return is_derivable_size(value, set(shown) - other_rates, sizes, story)
        if story.has_random_choice and value * len(self._model.prior_names) == 1:
            return True
        # Any two rates combine in many ways, so leave out those that state other inputs.
        unused_values = {number.value for number in self._unused_numbers}
        is_joint = is_joint_probability(name)
        terms = [
            term
            for term in shown
            if term in unused_values or story.factors or other_rates.isdisjoint((term, 1 - term))
        ]
        return is_derivable_probability(value, [*terms, *sizes], story, is_joint=is_joint)

    def _find_rounded_result(self, name: str) -> list[Misstatement]:
        """Return a rounded placeholder that is computed from the value `name`, and replaces it."""
        graph, value = self._model.step_graph, self._given[name]
        exact_values = [p.exact_value for p in self._placeholders]
        for placeholder in self._placeholders:
            if (
                placeholder.shown_value == placeholder.exact_value
                or placeholder.name in self._given
            ):
                continue
            # A count may be shown as a share of a total.
            if (total := value / placeholder.exact_value) in exact_values and value.is_integer():
                return [
                    Misstatement(
                        name, Fraction(round(total * placeholder.shown_value)), placeholder
                    )
                ]
            if any(
                name in step.dependencies for step in graph.get_direct_steps_for(placeholder.name)
            ):
                return [Misstatement(placeholder.name, placeholder.shown_value, placeholder)]
        return []

    def _list_unexplained_numbers(self, name: str) -> list[StoryNumber]:
        """Return those that could stand for the value `name`, and quote no computed value."""
        value = abs(self._given[name])
        results = [
            Fraction(result)
            for result_name, result in self._model.values.items()
            if not result_name.startswith(self._model.auxiliary_prefixes)
            if not any(self._has_reading(other, [result]) for other in self._given)
        ]
        return [
            number
            for number in self._list_candidates(name)
            if not any(abs(number.value - result) <= number.tolerance / 10 for result in results)
            if self._is_probability(name)
            or not value
            or 1 / _MAX_SIZE_RATIO < number.value / value < _MAX_SIZE_RATIO
        ]

    def _blame_nearest(
        self, name: str, numbers: Sequence[StoryNumber], *, is_certain: bool
    ) -> list[Misstatement]:
        if not numbers:
            return []
        value = self._given[name]
        number = min(numbers, key=lambda n: abs(n.value - abs(value)) / (n.value + abs(value)))
        self._unused_numbers.remove(number)
        stated_value = -number.value if value < 0 else number.value
        if self._is_probability(name) and abs(1 - number.value - value) <= number.tolerance:
            stated_value = 1 - number.value
        return [Misstatement(name, stated_value, number, is_certain)]


def _has_same_digits(first: Fraction, second: Fraction) -> bool:
    """Return whether the two differ by a power of 10."""
    if not (first and second) or first == second:
        return False
    return first / second == Fraction(10) ** get_magnitude(first / second)
