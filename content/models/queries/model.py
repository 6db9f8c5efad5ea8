"""One or two updates and the questions about them, joined into one `Model`."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Self

from content.chart_specs import ChartSpec
from content.distributions import SupportTooLargeError
from content.errors import ModelInputError
from content.models.answer_notation import expand_interval_notation
from content.models.base import AskedValues, MisconceptionValue, Model
from content.models.formulas import Formula
from content.models.inputs import InputReader, StoryLabels
from content.models.queries.beliefs import (
    Belief,
)
from content.models.queries.decision_resolver import build_loss_table, describe_best_action
from content.models.queries.diagnosis import append_distinct, list_question_misconceptions
from content.models.queries.groups import Group, Namespace
from content.models.queries.inputs import (
    SECOND_GROUP_PREFIX,
    list_question_specs,
    read_question_inputs,
    split_groups,
)
from content.models.queries.question import Question
from content.models.queries.resolver import list_default_questions, resolve_query
from content.models.queries.scope import Scope
from content.models.queries.stakes import COST_DESCRIPTIONS, read_stakes
from content.models.queries.step_formulas import build_step_formula
from content.models.queries.step_graph import join_step_graphs
from content.models.queries.subjects import list_singles
from content.models.queries.syntax import QUERY_KEY, is_query
from content.models.restatements import list_step_restatements
from content.models.steps import Step, StepGraph
from content.models.tabular.hypotheses import omit_near_values
from content.models.variables import ParametricVariable
from content.number_formatting import Figure, Number
from content.slow_work import WorkLimitError, compute_once
from content.suggestions import suggest_name
from content.tables import Table
from content.templates import render_template

_DEFAULT_GROUP_LABELS = ("group 1", "group 2")
_MAX_RESULT = 1e290


class QueryModel(Model):
    """Answers queries about an update. It hands each value of the update's own back to it.

    A lesson's queries are in `asked_values`, and each is also the name of its step. `queries` are
    a person's own, and `answer_names` has the one or two values that answer each of them.
    """

    def __init__(
        self,
        model_class: type[Model],
        inputs: Mapping[str, str],
        labels: StoryLabels,
        asked_values: AskedValues = (),
        queries: Sequence[str] = (),
    ) -> None:
        self._model_class, self._queries = model_class, queries
        question_keys = {spec.name for spec in list_question_specs(model_class)}
        self._question_inputs = {key: text for key, text in inputs.items() if key in question_keys}
        update_inputs = {key: text for key, text in inputs.items() if key not in question_keys}
        self.groups = _build_groups(model_class, update_inputs, labels, asked_values)
        self._copy_attributes()
        self.labels, self.inputs, self._asked_values = labels, inputs, asked_values
        self._misconceptions = {}
        self.stakes, question_values = read_stakes(inputs, self.groups, labels.actions)
        question_values |= read_question_inputs(self._question_inputs)
        self.input_values = {name: Figure(value) for name, value in question_values.items()}
        for update, namespace in self.groups:
            self.input_values |= {namespace.rename(n): v for n, v in update.input_values.items()}
        self._scope = scope = Scope(self.groups, dict(self.input_values), self.stakes)
        self._questions: dict[str, Question] = {}  # by the name of each one's step
        self._copies: dict[str, str] = {}  # a lesson's spelling of a query, and the value it names
        try:
            self._resolve(scope)
            self.input_values |= scope.constants
            self._belief = scope.build_belief()
            self._belief.add_steps(self.step_graph.direct_steps)
            self._check_results()
        except SupportTooLargeError:
            message = "That count can take too many values for me to list. Use a smaller one."
            raise ModelInputError(QUERY_KEY, message) from None

    @property
    def has_queries(self) -> bool:
        return bool(self._queries) or any(is_query(name) for name, _ in self._asked_values)

    def _copy_attributes(self) -> None:
        update = self.groups[0].update
        self.name, self.title, self.application = update.name, update.title, update.application
        self.caution = update.caution
        self.prior_names = update.prior_names if len(self.groups) == 1 else ()
        namespaces = [group.namespace for group in self.groups]
        self.auxiliary_prefixes = tuple(
            name for each in namespaces for name in each.rename_all(update.auxiliary_prefixes)
        )

    def _resolve(self, scope: Scope) -> None:
        asked_names = [name for name, _ in self._asked_values]
        for text in filter(self._is_question, asked_names):
            question, *others = resolve_query(scope, text)
            if others:
                message = f"An interval has two ends. Write lower({text}) or upper({text})."
                raise ModelInputError(QUERY_KEY, message)
            self._add_question(question)
            if text != question.name:
                self._copies[text] = question.name
        self.answer_names = [self._resolve_own_query(scope, text) for text in self._queries]
        names = asked_names or [name for names in self.answer_names for name in names]
        if not names:
            own_results = self.groups[0].update.get_result_names() if len(self.groups) == 1 else ()
            questions = list_default_questions(scope)
            names = [self._wrap_input(self._add_question(each)) for each in questions]
            # A result that only copies an input adds nothing beside a question's.
            steps = self.groups[0].update.steps
            names[:0] = [n for n in own_results if not (names and steps[n].expression.is_Symbol)]
        self._result_names = tuple(dict.fromkeys(names))

    def _resolve_own_query(self, scope: Scope, text: str) -> tuple[str, ...]:
        if self._is_question(text) or not text.replace("_", "").isalnum():
            return tuple(map(self._wrap_input, map(self._add_question, resolve_query(scope, text))))
        name = text.lower()
        if name in self.input_values:
            return (self._wrap_input(name),)
        if not self._find_group(name):
            names = [step for group in self.groups for step in group.get_step_graph().direct_steps]
            advice = suggest_name(name, ["mean(x)", "P(x>0.5)", *names])
            raise ModelInputError(QUERY_KEY, f"There is no value called {name[:40]}. {advice}")
        return (name,)

    def _wrap_input(self, name: str) -> str:
        """Return the name of a step whose value is `name`, because an input has no step."""
        if name not in self.input_values:
            return name
        self._copies[f"value({name})"] = name
        return f"value({name})"

    def _is_question(self, text: str) -> bool:
        # An author's formula may have the name of a question that needs no brackets.
        return is_query(text) and not any(g.find_own_name(text.lower()) for g in self.groups)

    def _add_question(self, question: Question) -> str:
        question = _intern_question(question)
        for each in question.iter_questions():
            self._questions.setdefault(each.name, each)
        return question.name

    def _check_results(self) -> None:
        """Raise ModelInputError if a question has no finite answer."""
        values = dict(self.input_values)
        for group in self.groups:
            values |= {group.namespace.rename(n): v for n, v in group.update.values.items()}
        for name, question in self._questions.items():
            is_finite = False
            with suppress(ZeroDivisionError, OverflowError):
                for step in self.step_graph.get_direct_steps_for(name):
                    if step.name not in values:
                        values[step.name] = step.evaluate(values)
                    if not _is_in_range(values[step.name]) and not self._find_group(step.name):
                        break
                else:
                    is_finite = True
            if not is_finite:
                subject = render_template(question.description, self.input_values.__getitem__)
                message = f"I can't give {subject}: {question.describe_undefined_result()}."
                raise ModelInputError(QUERY_KEY, message)

    def _find_group(self, name: str) -> tuple[Group, str] | None:
        """Return the group that has the value `name`, and its own name for it."""
        name = self._copies.get(name, name)
        for group in reversed(self.groups):
            if own_name := group.find_own_name(name):
                return group, own_name
        return None

    def _find_question(self, name: str) -> Question | None:
        return self._questions.get(self._copies.get(name, name))

    def read_inputs(self, reader: InputReader) -> dict[str, Number]:
        return self.input_values

    def build_step_graph(self) -> StepGraph:
        descriptions = self.describe_inputs()
        copies = tuple(
            (copy, name, descriptions.get(name, "")) for copy, name in self._copies.items()
        )
        graphs = tuple(group.get_step_graph() for group in self.groups)
        return join_step_graphs(graphs, tuple(self._questions.values()), copies)

    def enumerate_misconceptions(self, name: str) -> Iterator[MisconceptionValue]:
        found, question = self._find_group(name), self._find_question(name)
        candidates: list[MisconceptionValue] = []
        if found and found[1] in found[0].update.steps:
            candidates += found[0].update.get_misconceptions(found[1])
        if not question:
            yield from candidates
            return
        required, optional = list_question_misconceptions(question, self._belief, self.groups)
        if (places := dict(self._asked_values).get(name)) is not None:
            optional = list(omit_near_values(optional, float(self.get_value(name)), places))
        yield from append_distinct(candidates, required + optional)

    def get_result_names(self) -> tuple[str, ...]:
        return self._result_names

    def to_json(self) -> dict[str, object]:
        first, *others = (group.update.to_json() for group in self.groups)
        result = first | ({"vs": others[0]} if others else {})
        answers = [[float(self.get_value(name)) for name in names] for names in self.answer_names]
        return result | {"answers": [each[0] if len(each) == 1 else each for each in answers]}

    def build_result_table(self) -> Table:
        if len(self.groups) == 1:
            # Without data there is no update to show.
            return build_loss_table(self._scope) or self.groups[0].update.build_result_table()
        table = []
        for update, namespace in self.groups:
            (_, *header), *rows = update.build_result_table()
            table += [(namespace.label[:1].upper() + namespace.label[1:], *header), *rows]
        width = max(map(len, table))
        return [(*row, *[""] * (width - len(row))) for row in table]

    @cached_property
    def _chart_belief(self) -> Belief:
        # Computed in floats, a posterior could divide by a total that underflowed.
        return self._belief.substitute(self.float_values)

    def build_chart(self, name: str) -> ChartSpec:
        found, question = self._find_group(name), self._find_question(name)
        is_update_result = found and found[1] in found[0].update.get_result_names()
        if question and not (is_update_result and len(self.groups) == 1):
            with suppress(SupportTooLargeError):
                if chart := question.build_chart(self._chart_belief, self):
                    return chart
        if found and found[1] in found[0].update.steps:
            return found[0].update.build_chart(found[1])
        return self.groups[0].update.build_default_chart()

    def build_default_chart(self) -> ChartSpec:
        names = self._result_names
        return self.build_chart(names[0] if self._queries else names[-1])

    def build_question_chart(self, name: str, hidden_names: Collection[str]) -> ChartSpec | None:
        hidden_names = {self._copies.get(each, each) for each in hidden_names}
        if (found := self._find_group(name)) and len(self.groups) == 1:
            group, own_name = found
            is_step = own_name in group.update.steps
            own_names = set(filter(group.find_own_name, hidden_names))
            return group.update.build_question_chart(own_name, own_names) if is_step else None
        path = self.step_graph.get_direct_steps_for(name)[:-1]
        if (question := self._find_question(name)) and hidden_names.isdisjoint(
            s.name for s in path
        ):
            return question.build_question_chart(self._chart_belief, self)
        return None

    def build_pictures(self, name: str, hidden_names: Collection[str]) -> dict[str, ChartSpec]:
        update = self.groups[0].update
        hidden_names = [self._copies.get(each, each) for each in hidden_names]
        name = self._copies.get(name, name)
        if name not in update.get_result_names():
            name = update.get_result_names()[0]
        # The update has no value for a question, whose answer its results could give away.
        own_names = [each if self.groups[0].find_own_name(each) else name for each in hidden_names]
        return update.build_pictures(name, own_names)

    def get_term_descriptions(self) -> dict[str, str]:
        # With two groups, a description of one would mislead.
        return self.groups[0].update.get_term_descriptions() if len(self.groups) == 1 else {}

    def describe_method(self) -> str:
        return self.groups[0].update.describe_method()

    def describe_method_for(self, name: str) -> str:
        found, question = self._find_group(name), self._find_question(name)
        if found and not (question and found[1] in found[0].update.input_values):
            group, own_name = found
            return group.namespace.rename_template(group.update.describe_method_for(own_name))
        if not question:
            return self.steps[name].rule or f"Find {self.describe_value(name)}."
        has_update = any(
            step.name.removeprefix(SECOND_GROUP_PREFIX).startswith(("posterior_", "product_"))
            and len(step.dependencies) > 1
            for step in self.step_graph.get_direct_steps_for(name)
        )
        first = "First update your belief with the data. " if has_update else ""
        return first + question.describe_method()

    def describe_inputs(self) -> dict[str, str]:
        descriptions = dict.fromkeys(self.input_values, "a number in the question")
        descriptions |= COST_DESCRIPTIONS | dict(self.stakes.iter_entries())
        for update, namespace in self.groups:
            own_descriptions = update.describe_inputs()
            for name in update.input_values:
                description = namespace.describe(own_descriptions.get(name, ""))
                descriptions[namespace.rename(name)] = description
        return descriptions

    def describe_conclusion(self) -> str:
        lines = [
            f"{namespace.label}: {line}" if namespace.label else line
            for update, namespace in self.groups
            if (line := update.describe_conclusion())
        ]
        return "\n".join(filter(None, [describe_best_action(self._scope), *lines]))

    def describe_convention(self) -> str:
        subjects = (each.subject for each in self._questions.values())
        definitions = (
            single.variable.family.definition
            for subject in subjects
            for single in list_singles(subject)
            if isinstance(single.variable, ParametricVariable)
        )
        sentences = dict.fromkeys((self.groups[0].update.describe_convention(), *definitions))
        return " ".join(filter(None, sentences))

    def list_formulas(self, name: str) -> tuple[Formula, ...]:
        if (found := self._find_group(name)) and found[1] in found[0].update.steps:
            group, own_name = found
            return tuple(map(group.namespace.rename_formula, group.update.list_formulas(own_name)))
        question = self._find_question(name)
        path = self.step_graph.get_direct_steps_for(self._copies.get(name, name))
        formulas = question.list_subject_formulas([s.name for s in path]) if question else ()
        if question and question.existing_name and formulas:
            return formulas
        own_formula = question and not question.existing_name and question.derivation.formula
        return *formulas, own_formula or build_step_formula(self, self.steps[name])

    def list_restatements(self, name: str) -> tuple[str, ...]:
        if (found := self._find_group(name)) and found[1] in found[0].update.steps:
            group, own_name = found
            restatements = group.update.list_restatements(own_name)
            return tuple(map(group.namespace.rename_template, restatements))
        plain, *others = list_step_restatements(self, name)
        question = self._find_question(name)
        return (*question.list_restatements(), plain) if question else (plain, *others)

    def list_alternative_steps(self) -> Sequence[Step]:
        steps = [
            step
            for update, namespace in self.groups
            for step in namespace.rename_steps(update.list_alternative_steps())
        ]
        return steps + [
            s for each in self._questions.values() for s in each.list_alternative_steps()
        ]

    def build_input_table(self) -> Table | None:
        return self.groups[0].update.build_input_table() if len(self.groups) == 1 else None

    def expand_answer_notation(self, text: str, asked_names: Collection[str]) -> str:
        if {name.partition("(")[0] for name in asked_names} >= {"lower", "upper"}:
            return expand_interval_notation(text)
        return self.groups[0].update.expand_answer_notation(text, asked_names)

    def get_given_values(self) -> dict[str, Number]:
        values = {
            key: self.input_values[key] for key in self._question_inputs if key in self.input_values
        }
        # A story need not mention a loss of 0.
        entries = dict(self.stakes.iter_entries())
        values |= {name: self.input_values[name] for name in entries if self.input_values[name]}
        for update, namespace in self.groups:
            given = update.get_given_values()
            # What the second group inherits is stated once.
            values |= {
                namespace.rename(name): value
                for name, value in given.items()
                if not namespace.prefix
                or namespace.rename(name) in self.inputs
                or values.get(name) != value
            }
        return values

    def is_probability_input(self, name: str) -> bool:
        found = self._find_group(name)
        if found:
            return found[0].update.is_probability_input(found[1])
        return name == "level" or name in self.stakes.warnings

    def replace_given_values(self, values: Mapping[str, Fraction]) -> Self:
        texts = {name: str(value) for name, value in values.items()}
        inputs = self.stakes.replace_entries(self.inputs, texts)
        inputs |= {name: text for name, text in texts.items() if name in self._question_inputs}
        for group in self.groups:
            changes = {
                found[1]: value
                for name, value in values.items()
                if (found := self._find_group(name)) and found[0] is group
            }
            if changes:
                changed = group.update.replace_given_values(changes).inputs
                inputs |= {
                    group.namespace.rename(key): text
                    for key, text in changed.items()
                    if text != group.update.inputs.get(key)
                }
        return type(self)(self._model_class, inputs, self.labels, self._asked_values, self._queries)

    def is_count_input(self, name: str) -> bool:
        found = self._find_group(name)
        return bool(found and found[0].update.is_count_input(found[1]))


def solve_own_problem(
    model_class: type[Model], inputs: Mapping[str, str], labels: StoryLabels, queries: Sequence[str]
) -> QueryModel:
    """Return a person's problem, within the limits of `slow_work`. Raises ModelInputError."""
    try:
        return compute_once(_solve, model_class, tuple(inputs.items()), labels, tuple(queries))
    except WorkLimitError:
        message = (
            "That needs more computing than I allow for one problem. Ask fewer questions at once, "
            "or ask for a median or a central interval."
        )
        raise ModelInputError(QUERY_KEY, message) from None


def _solve(
    model_class: type[Model],
    inputs: tuple[tuple[str, str], ...],
    labels: StoryLabels,
    queries: tuple[str, ...],
) -> QueryModel:
    model = QueryModel(model_class, dict(inputs), labels, queries=queries)
    if len(model.groups) > 1:
        _ = model.displayed_values  # this repeats each quadrature on rounded parameters
    return model


def _is_in_range(value: Number) -> bool:
    return -_MAX_RESULT < value < _MAX_RESULT


def _build_groups(
    model_class: type[Model], inputs: Mapping[str, str], labels: StoryLabels, asked: AskedValues
) -> list[Group]:
    first, *others = split_groups(model_class, inputs)
    own_values = tuple(entry for entry in asked if not is_query(entry[0]))
    update = model_class(first, labels, own_values)
    if not others:
        return [Group(update, Namespace())]
    group_labels = labels.groups or _DEFAULT_GROUP_LABELS
    if len(set(group_labels)) != 2 or len(group_labels) != 2:
        raise ModelInputError("groups", "groups needs 2 different names.")
    try:
        second = model_class(others[0], labels)
    except ModelInputError as error:
        raise ModelInputError(SECOND_GROUP_PREFIX + error.key, f"After vs: {error}") from None
    namespaces = map(Namespace, ("", SECOND_GROUP_PREFIX), group_labels)
    return list(map(Group, (update, second), namespaces))


@lru_cache(maxsize=1024)
def _intern_question(question: Question) -> Question:
    """Return the first equal question, whose derivation is already built."""
    return question
