"""The solver's menu and prompts."""

from collections.abc import Mapping, Sequence
from itertools import batched

from content.models import MODELS, format_example_inputs
from content.models.guided.menu import list_menu_pages
from content.models.guided.prompts import Prompt
from content.models.input_labels import list_labelled_inputs
from content.models.own_problems import (
    build_own_model,
    list_answers,
    list_asked_names,
    parse_problem,
)
from dialogs.actions import solver as actions
from dialogs.actions.learning import OpenSolver
from dialogs.html import (
    escape_html,
    format_bold,
    format_code,
    format_italic,
    join_lines,
    join_paragraphs,
    truncate_text,
)
from dialogs.messages import ButtonSpec, KeyboardSpec, Message
from dialogs.views import buttons
from dialogs.views.notices import BaseNotice
from dialogs.views.solver.results import compute_checksum

_MAX_LIST_LENGTH = 300
_NUMBERS_PER_ROW = 4
_MAX_HALF_ROW_LABEL_LENGTH = 19


class SolverNotice(BaseNotice):
    PICK_OPTION = "Tap one of the buttons."
    UNREADABLE_RANGE = "I couldn't read that as a range. Say it as in the example."
    QUESTION_HELP = "Look at what your problem's last sentence asks for. Back undoes any choice."
    RESUMED = "Welcome back. You were entering a problem of your own."


def render_model_menu(page_index: int, *, shows_syntax: bool = True) -> Message:
    hints = list_menu_pages()[page_index]
    lines = (f"{format_bold(MODELS[name].title)}: {escape_html(hints[name])}" for name in hints)
    example = format_code(f"/solve {format_example_inputs()}")
    text = join_paragraphs(
        "What kind of problem is it?",
        join_lines(lines),
        f"Or send it in one line:\n{example}" if shows_syntax else "",
    )
    other_page = ButtonSpec("More kinds", actions.ShowMoreModels())
    if page_index:
        other_page = ButtonSpec("Back", actions.UndoSolverReply())
    rows = _arrange_buttons([ButtonSpec(MODELS[name].title, OpenSolver(name)) for name in hints])
    return Message(text, [*rows, [other_page, buttons.CANCEL]])


def render_model_guide() -> Message:
    """Return every model, with its first input to tell it apart."""
    lines = (
        f"{format_bold(model.title)}: {escape_html(model.input_specs[0].question)}"
        for model in MODELS.values()
    )
    text = join_paragraphs("Pick the kind whose first question your problem answers.", *lines)
    rows = _arrange_buttons(
        [ButtonSpec(model.title, OpenSolver(name)) for name, model in MODELS.items()]
    )
    return Message(text, [*rows, [buttons.CANCEL]])


def _arrange_buttons(row_buttons: Sequence[ButtonSpec]) -> list[list[ButtonSpec]]:
    """Put two buttons in a row wherever a phone shows both labels whole."""
    rows: list[list[ButtonSpec]] = []
    for button in row_buttons:
        pair = [*rows[-1], button] if rows else []
        if len(pair) == 2 and all(len(each.label) <= _MAX_HALF_ROW_LABEL_LENGTH for each in pair):
            rows[-1] = pair
        else:
            rows.append([button])
    return rows


def render_prompt(
    model_name: str,
    inputs: Mapping[str, str],
    prompt: Prompt | None,
    numbers: Sequence[str],
    picked_numbers: Sequence[str],
) -> Message:
    """Ask `prompt` or, if nothing is missing, for the input that was rejected.

    `numbers` are those of a pasted problem, and `picked_numbers` the open list's entries so far.
    """
    if prompt is None:
        return Message("Send that input again, as key=value.")
    question = escape_html(prompt.question)
    question = f"{format_bold(prompt.label)}: {question}" if prompt.label else question
    guidance = f"For example: {format_code(prompt.example)}" if prompt.example else ""
    rows = _build_number_rows(prompt, prompt.suggestions)
    if numbers and prompt.label and any(map(str.isdigit, prompt.example)):
        guidance, rows = _render_number_picker(prompt, numbers, picked_numbers)
    options = [
        ButtonSpec(label, actions.PickSolverOption(prompt.choice_name, index))
        for index, label in enumerate(prompt.options)
    ]
    text = join_paragraphs(
        _render_summary(model_name, inputs),
        join_lines([question, guidance]),
        "Or tap what you have instead." if options and prompt.example else "",
    )
    return Message(text, [*rows, *_arrange_buttons(options)])


def _render_summary(model_name: str, inputs: Mapping[str, str]) -> str:
    entries = list_labelled_inputs(model_name, inputs)
    return join_lines(format_italic(f"{label}: {text}") for label, text in entries)


def _build_number_rows(prompt: Prompt, numbers: Sequence[str]) -> list[list[ButtonSpec]]:
    row = [ButtonSpec(each, actions.PickSolverNumber(prompt.name, each)) for each in numbers]
    return [list(each) for each in batched(row, _NUMBERS_PER_ROW, strict=False)]


def _render_number_picker(
    prompt: Prompt, numbers: Sequence[str], picked_numbers: Sequence[str]
) -> tuple[str, list[list[ButtonSpec]]]:
    rows = _build_number_rows(prompt, numbers)
    if picked_numbers:
        picked = format_code(truncate_text(", ".join(picked_numbers), _MAX_LIST_LENGTH))
        rows.append([ButtonSpec("That's all", actions.PickSolverNumber(prompt.name))])
        return f"So far: {picked}. Tap or type the next one.", rows
    if prompt.is_list:
        return "Tap them one by one, or type the list.", rows
    return "Tap it, or type it.", rows


def build_guided_keyboard(last_reply_name: str, *, can_go_back: bool = True) -> KeyboardSpec:
    back = ButtonSpec("Back", actions.UndoSolverReply(last_reply_name))
    return [[back, buttons.CANCEL] if can_go_back else [buttons.CANCEL]]


def build_line_keyboard(model_name: str, valid_line: str) -> KeyboardSpec:
    """Return the buttons for completing a line. `valid_line` is empty if it can't be solved yet."""
    keyboard = [[ButtonSpec("Start again", OpenSolver(model_name)), buttons.CANCEL]]
    if valid_line:
        show = actions.ShowProblemResult(compute_checksum(valid_line))
        keyboard.insert(0, [ButtonSpec("Solve without it", show)])
    return keyboard


def render_offer(line: str, last_reply_name: str) -> Message:
    """Say what will be found, and offer an attempt before the result."""
    model, checksum = build_own_model(line), compute_checksum(line)
    labels = [answer.label for answer in list_answers(model)] if list_asked_names(model) else []
    text = join_paragraphs(
        _render_summary(*parse_problem(line)),
        join_lines(f"To find: {format_bold(label)}" for label in labels),
        "Would you like to try it yourself? I'll give hints, and check your working.",
    )
    row = [
        ButtonSpec("I'll try it first", actions.TryProblem(checksum)),
        ButtonSpec("Show the answer", actions.ShowProblemResult(checksum)),
    ]
    keyboard = [row, *build_guided_keyboard(last_reply_name)]
    return Message(text, keyboard, default_action=actions.TryProblem(checksum))


def render_length_error(max_length: int) -> str:
    return f"That is over {max_length:,} characters, more than a problem needs."
