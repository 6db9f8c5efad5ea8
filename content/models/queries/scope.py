"""What the names in a query stand for: variables, and numbers."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from fractions import Fraction

from content.distributions import Operation
from content.errors import ModelInputError
from content.models.input_numbers import list_readings
from content.models.inputs import InputReader
from content.models.queries.beliefs import Belief
from content.models.queries.groups import Group
from content.models.queries.stakes import Stakes
from content.models.queries.subjects import Pair, Single, Subject, to_parametric
from content.models.queries.syntax import QUERY_KEY
from content.models.variables import Role
from content.number_formatting import Figure, Number
from content.quantity_types import QuantityType

_SINGLE = re.compile(rf"(posterior|{'|'.join(sorted(Role, key=len, reverse=True))})([12]?)")
_PAIR = re.compile(r"(\w+)([-/])(\w+)")
_ODDS_RATIO = re.compile(r"odds\((\w+)\)/odds\((\w+)\)")


class Scope:
    """Resolves names for one problem. `constants` collects the numbers that its queries contain."""

    def __init__(
        self, groups: Sequence[Group], input_values: Mapping[str, Number], stakes: Stakes
    ) -> None:
        self.stakes = stakes
        self.groups = groups
        self.input_values = input_values
        self.constants: dict[str, Number] = {}

    def find_subject(self, text: str) -> Subject | None:
        """Return the variable called `text`, or None if it has no variable's form.

        Raises ModelInputError if the problem does not have it.
        """
        text = text.replace(" ", "")
        if text.startswith("(") and text.endswith(")"):
            text = text[1:-1]
        if match := _ODDS_RATIO.fullmatch(text):
            names, operation = match.groups(), Operation.ODDS_RATIO
        elif match := _PAIR.fullmatch(text):
            names = match[1], match[3]
            operation = Operation.DIFFERENCE if match[2] == "-" else Operation.RATIO
        else:
            return self.find_single(text)
        first, second = map(self.find_single, names)
        return self.build_pair(first, second, operation) if first and second else None

    def get_subject(self, text: str) -> Subject:
        if subject := self.find_subject(text):
            return subject
        choices = "x1, x2, x2-x1 or next1" if len(self.groups) > 1 else "x, prior or next"
        raise ModelInputError(QUERY_KEY, f"“{text}” is not a variable. Use {choices}.")

    def find_single(self, text: str) -> Single | None:
        if not (match := _SINGLE.fullmatch(text)):
            return None
        role = Role.POSTERIOR if match[1] == "posterior" else Role(match[1])
        if len(self.groups) > 1 and not match[2]:
            message = f"There are two groups, so write {role}1 or {role}2."
            raise ModelInputError(QUERY_KEY, message)
        if match[2] == "2" and len(self.groups) == 1:
            message = f"{text} needs a second group. Add vs and its inputs, as in vs k=3 n=10."
            raise ModelInputError(QUERY_KEY, message)
        return self.get_single(role, int(match[2] or 1) - 1)

    def get_single(self, role: Role, group_index: int = 0) -> Single:
        group, prior = self.groups[group_index], None
        if role is Role.POSTERIOR:
            with suppress(ModelInputError):  # an improper prior
                prior = group.get_variable(Role.PRIOR)
        return Single(
            f"{role}{group_index + 1 if len(self.groups) > 1 else ''}",
            group.get_variable(role),
            role,
            group_index,
            group_label=group.namespace.label,
            prior=prior,
        )

    def build_pair(self, first: Single, second: Single, operation: Operation) -> Pair:
        if first.group_index == second.group_index:
            message = "Only two independent groups can be compared, as in x2-x1. Use vs for one."
            raise ModelInputError(QUERY_KEY, message)
        variables = [to_parametric(first), to_parametric(second)]
        if operation is Operation.ODDS_RATIO and not all(
            self._is_probability(each) for each in (first, second)
        ):
            raise ModelInputError(QUERY_KEY, "Only a rate from 0 to 1 has odds.")
        labels = [first.group_label, second.group_label]
        if first.role != second.role:
            labels = [variable.description for variable in variables]
        description = {
            Operation.DIFFERENCE: "the difference ({} − {})",
            Operation.RATIO: "the ratio ({} ÷ {})",
            Operation.ODDS_RATIO: "the odds ratio ({} ÷ {})",
        }[operation].format(*labels)
        if first.role == second.role and first.role is not Role.POSTERIOR:
            adjective = "prior" if first.role is Role.PRIOR else "predicted"
            description = description.replace("the ", f"the {adjective} ", 1)
        return Pair(first, second, operation, description)

    def _is_probability(self, single: Single) -> bool:
        if to_parametric(single).quantity_type is QuantityType.PROBABILITY:
            return True
        lower, upper = self.build_belief().get_distribution(single).support()
        return 0 <= lower <= upper <= 1

    def add_number(self, text: str) -> str:
        """Return the name of the number or the input `text`. Raises ModelInputError."""
        if (text := text.strip()) in self.input_values:
            return text
        if not list_readings(text):
            message = f"“{text}” is not a number, a variable or an input of this problem."
            raise ModelInputError(QUERY_KEY, message)
        return self.add_constant(InputReader({QUERY_KEY: text}, [QUERY_KEY]).read_number(QUERY_KEY))

    def add_constant(self, value: Number) -> str:
        name = f"number({Fraction(value)})"
        self.constants[name] = Figure(value)
        return name

    def add_share(self, text: str) -> str:
        """Return the name of a number that must be strictly between 0 and 1."""
        name = self.add_number(text)
        if not 0 < self.get_value(name) < 1:
            message = f"“{text}” must be a share between 0 and 1, such as 0.9 or 90%."
            raise ModelInputError(QUERY_KEY, message)
        return name

    def get_value(self, name: str) -> Number:
        """Return the exact value of a constant, an input, or an update's step."""
        for values in self.constants, self.input_values:
            if name in values:
                return values[name]
        for group in reversed(self.groups):
            if own_name := group.find_own_name(name):
                return group.update.get_value(own_name)
        raise KeyError(name)

    def build_belief(self) -> Belief:
        values = {**self.input_values, **self.constants}
        graphs = [group.get_step_graph() for group in self.groups]
        belief = Belief(
            {name: float(value) for name, value in values.items()},
            {name: step for graph in graphs for name, step in graph.direct_steps.items()},
        )
        for update, namespace in self.groups:
            belief.cache_values({namespace.rename(n): v for n, v in update.float_values.items()})
        return belief
