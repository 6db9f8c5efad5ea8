"""The questions that fit an update, and the query that each leads to.

Each function that takes a `ReplyReader` returns the value of `ask`, or "" for the default results.
"""

import re
from collections.abc import Callable, Mapping
from functools import partial

from content.errors import ModelInputError
from content.models.base import Model
from content.models.guided.forms import FORM_ONLY_KEYS, get_form, iter_keys, list_group_keys
from content.models.guided.prompts import Prompt, ReplyReader
from content.models.input_numbers import list_readings, select_reading
from content.models.inputs import InputReader
from content.models.own_problems import build_own_model, format_problem
from content.models.queries.inputs import MAX_QUERY_COUNT, SECOND_GROUP_PREFIX
from content.models.queries.stakes import COST_DESCRIPTIONS, LOSSES_KEY
from content.models.queries.subjects import Single, is_numeric, is_trial
from content.models.queries.syntax import QUERY_KEY, split_comparisons
from content.models.variables import JointVariable, Role, TableVariable
from content.quantity_types import QuantityType
from content.templates import render_template

_SUMMARIES = frozendict(
    Mean="mean", Median="median", Mode="mode", SD="sd", Variance="variance", Percentile="quantile"
)
_RANGE_EXAMPLES = frozendict(
    {
        QuantityType.PROBABILITY: "above 0.5, or between 40% and 60%",
        QuantityType.COUNT: "at least 3, or exactly 2",
    }
)
_LEVEL = Prompt(
    "interval-level",
    "How much of the chance should the interval hold?",
    example="90%",
    suggestions=("50%", "80%", "90%", "95%"),
)
_SHARE = Prompt(
    "quantile-share",
    "What share of the chance should lie below the value?",
    example="90%",
    suggestions=("5%", "25%", "75%", "95%"),
)
_PLAIN_NUMBER = re.compile(r"-?[\d./]+%?")

type _Questions = dict[str, Callable[[], str]]  # by the label of each one's button


def read_query(reader: ReplyReader, update: Model) -> str:
    """Ask what the learner wants to know. Raises MissingReplyError and ModelInputError."""
    return reader.select("question", "What do you want to know?", _list_all(reader, update))()


def _list_all(reader: ReplyReader, update: Model) -> _Questions:
    variable = update.get_variable(Role.POSTERIOR)
    if isinstance(variable, JointVariable):
        return {"A chance": partial(_read_cell_chance, reader, variable), "The totals": str}
    form = get_form(update.name)
    has_data = not form.data or not reader.inputs.keys().isdisjoint(iter_keys(form.data))
    questions: _Questions = {"The updated belief" if has_data else "The belief so far": str}
    if isinstance(variable, TableVariable):
        read_claim: Callable[[], str] = partial(_read_hypothesis, reader, variable)
        questions["One chance"] = lambda: f"P({read_claim()})"
    if is_numeric(variable):
        subject = _Subject(reader, update, Role.POSTERIOR)
        questions |= subject.list_questions()
        if not isinstance(variable, TableVariable):
            read_claim = subject.read_range
    questions["Odds"] = lambda: f"odds({read_claim()})"
    if has_data and _find_missing_key(update, Role.PRIOR) == "":
        questions["A Bayes factor"] = lambda: f"bayes_factor({read_claim()})"
    if _can_predict(update):
        questions["A prediction"] = partial(_read_prediction, reader, update)
    if isinstance(variable, TableVariable):
        questions["A decision"] = partial(_read_decision, reader, len(variable.hypotheses))
        return questions
    if list_group_keys(form.data, reader.inputs):
        questions["Two groups"] = partial(_read_comparison, reader, update)
    return questions | {"The best amount": partial(_read_amount, reader, update)}


def _find_missing_key(update: Model, role: Role) -> str:
    """Return the key of the error that the variable `role` raises, or "" if `update` has it."""
    try:
        update.get_variable(role)
    except ModelInputError as error:
        return error.key
    return ""


def _can_predict(update: Model) -> bool:
    """Return whether `update` has a future observation, or would with one more input."""
    key = _find_missing_key(update, Role.NEXT)
    is_askable = key in update.list_input_names() and key not in (*update.inputs, *FORM_ONLY_KEYS)
    return not key or is_askable


class _Subject:
    """A variable that takes numbers. `name` is what a query calls it."""

    def __init__(
        self, reader: ReplyReader, update: Model, role: Role, name: str = "", description: str = ""
    ) -> None:
        self._reader, self._name = reader, name or role.value
        variable = update.get_variable(role)
        assert not isinstance(variable, JointVariable)
        self._description = description or render_template(variable.description, update.get_value)
        typed = getattr(variable, "components", [variable])[0]
        self._quantity_type: QuantityType = typed.quantity_type

    def list_questions(self) -> _Questions:
        return {
            "A mean, SD, mode…": self._read_summary,
            "A range's chance": lambda: f"P({self.read_range()})",
            "An interval": self._read_interval,
        }

    def _read_summary(self) -> str:
        function = self._reader.select("summary", f"Which, for {self._description}?", _SUMMARIES)
        share = f",{_read_share(self._reader, _SHARE)}" if function == "quantile" else ""
        return f"{function}({self._name}{share})"

    def _read_interval(self) -> str:
        level = _read_share(self._reader, _LEVEL)
        question = "Which kind? Most courses mean the one with equal tails."
        kinds = {"Equal tails": "interval", "Shortest (HDI)": "hdi"}
        return f"{self._reader.select('interval-kind', question, kinds)}({self._name},{level})"

    def read_range(self) -> str:
        example = _RANGE_EXAMPLES.get(self._quantity_type, "above 5, or between 2 and 4")
        question = f"Which values of {self._description} do you mean?"
        text = self._reader.read_text(Prompt("range", question, example=example, is_range=True))
        operands, operators = split_comparisons(text)
        operands = [self._name if each == "x" else self._read_bound(each) for each in operands]
        return "".join(map(str.__add__, operands, [*operators, ""]))

    def _read_bound(self, text: str) -> str:
        if self._quantity_type is QuantityType.PROBABILITY:
            # A difference of rates may be negative.
            InputReader({"That": text.lstrip("-−")}, ["That"]).read_probability("That")
        return _normalize_number(text)


def _normalize_number(text: str) -> str:
    """Return the number `text` with no space or comma, which a query would split it at."""
    number = select_reading("That", text, QuantityType.REAL)
    return text if _PLAIN_NUMBER.fullmatch(text) else number.to_plain_text().replace(" ", "")


def _read_share(reader: ReplyReader, prompt: Prompt) -> str:
    text = reader.read_text(prompt)
    if not (list_readings(text) and 0 < (share := list_readings(text)[0].to_fraction()) < 100):
        raise ModelInputError(prompt.name, "Give a share above 0 and below 100%, such as 90%.")
    if share >= 1 and "%" in text:
        raise ModelInputError(prompt.name, "Give a share below 100%, such as 90%.")
    return _normalize_number(text if share < 1 else f"{text}%")


def _read_hypothesis(reader: ReplyReader, variable: TableVariable) -> str:
    claims = {name: f"h{number}" for number, name in enumerate(variable.hypotheses, 1)}
    return reader.select("claim", "For which one? They are in the order you gave.", claims)


def _read_cell_chance(reader: ReplyReader, variable: JointVariable) -> str:
    rows = {name: f"row{number}" for number, name in enumerate(variable.rows, 1)}
    columns = {name: f"column{number}" for number, name in enumerate(variable.columns, 1)}
    claim = reader.select("claim", "The chance of which row or column?", rows | columns)
    conditions = {"Nothing else": ""}
    for name, other in (columns if claim in rows.values() else rows).items():
        conditions |= {f"Given {name}": f"|{other}", f"And {name}": f" and {other}"}
    question = "Is something given, or must something else happen too?"
    return f"P({claim}{reader.select('condition', question, conditions)})"


def _read_future(reader: ReplyReader, update: Model) -> Model:
    """Read the inputs of a prediction, and return `update` with them."""
    for key in dict.fromkeys([_find_missing_key(update, Role.NEXT), Role.NEXT.value]):
        if key in update.list_input_names():
            reader.read_input(key)
    return type(update)(_select_own_inputs(update, reader.inputs), update.labels)


def _select_own_inputs(update: Model, inputs: Mapping[str, str]) -> dict[str, str]:
    return {key: text for key, text in inputs.items() if key in update.list_input_names()}


def _read_prediction(reader: ReplyReader, update: Model) -> str:
    update = _read_future(reader, update)
    if is_trial(Single(Role.NEXT, update.get_variable(Role.NEXT), Role.NEXT, 0)):
        return "P(next=1)"
    questions = _Subject(reader, update, Role.NEXT).list_questions()
    return reader.select("prediction", "What do you want to predict?", questions)()


def _read_comparison(reader: ReplyReader, update: Model) -> str:
    form = get_form(update.name)
    keys = list_group_keys([*form.data, *form.other_data_keys], reader.inputs)
    if prior_keys := list_group_keys(form.prior, reader.inputs):
        priors = {"The same prior": [], "Its own prior": prior_keys}
        question = "Your numbers so far are group 1. Which prior does group 2 have?"
        keys = [*reader.select("second-prior", question, priors), *keys]
    for key in keys:
        reader.read_input(SECOND_GROUP_PREFIX + key)
    # Any query checks that the second group's inputs agree with each other.
    build_own_model(format_problem(update.name, reader.inputs | {QUERY_KEY: "median(x2)"}))
    difference = _Subject(reader, update, Role.POSTERIOR, "x2-x1", "group 2 minus group 1")
    questions: _Questions = {
        "Is group 1 higher?": lambda: "P(x1>x2)",
        "Is group 2 higher?": lambda: "P(x2>x1)",
        "Their difference": lambda: reader.select(
            "difference", "What about group 2 minus group 1?", difference.list_questions()
        )(),
    }
    return reader.select("comparison", "What do you want to compare?", questions)()


def _read_decision(reader: ReplyReader, hypothesis_count: int) -> str:
    question = (
        f"What would each action cost you? Give {hypothesis_count} costs for it, one under each "
        "explanation, and put ; between the actions."
    )
    rows = ["40"] * hypothesis_count, ["300", *["0"] * (hypothesis_count - 1)]
    reader.read_input(LOSSES_KEY, question, "; ".join(map(", ".join, rows)))
    action_count = len(InputReader(reader.inputs, reader.inputs).read_rows(LOSSES_KEY))
    losses = [f"loss({number})" for number in range(1, action_count + 1)]
    return ";".join(losses) if action_count <= MAX_QUERY_COUNT else "least_loss"


def _read_amount(reader: ReplyReader, update: Model) -> str:
    variable = Role.POSTERIOR
    if _can_predict(update):
        roles = {"For what happens next": Role.NEXT, "To guess the unknown": Role.POSTERIOR}
        question = (
            "What is the amount for? It may have to cover what happens next, like stock for "
            "tomorrow's sales. Or it may be your one guess at the unknown rate or mean."
        )
        variable = reader.select("amount", question, roles)
    if variable is Role.NEXT:
        _read_future(reader, update)
    for key in COST_DESCRIPTIONS:
        reader.read_input(key)
    return f"best_amount({variable})"
