"""Collecting a problem: through the guided route, or in a line that may lack some inputs."""

import re
from collections.abc import Mapping
from contextlib import suppress

from msgspec.structs import replace

from content.errors import ModelInputError
from content.models import MODELS, get_input_spec
from content.models.guided.menu import list_menu_pages
from content.models.guided.prompts import Prompt, build_input_prompt
from content.models.guided.route import (
    RejectedReplyError,
    RoutePosition,
    follow_route,
    has_question,
    list_missing_keys,
    split_request,
    validate_input,
)
from content.models.own_problems import build_own_model, format_problem, is_known_key, parse_problem
from content.models.queries.inputs import ANSWER_KEY, SECOND_GROUP_PREFIX, parse_request
from dialogs.actions import solver as actions
from dialogs.actions.learning import OpenSolver
from dialogs.context import TurnContext
from dialogs.html import escape_html
from dialogs.interaction.interruptions import reject_action
from dialogs.messages import Message
from dialogs.parsing.choices import find_fuzzy_match, parse_choice
from dialogs.parsing.mentions import MAX_MENTION_COUNT, list_mentioned_numbers
from dialogs.private.solver import results
from dialogs.private.solver.typed_values import read_typed_value
from dialogs.state import SolverDialog
from dialogs.views.conversation.small_talk import ConversationNotice
from dialogs.views.notices import Notice
from dialogs.views.solver import prompts as views
from dialogs.views.solver.prompts import SolverNotice

_MAX_LINE_LENGTH = 1000
_MAX_OFFERED_NUMBER_LENGTH = 24  # it must fit in a button's callback data
_MODEL_NAMES = tuple(MODELS)


def open_solver(context: TurnContext, action: OpenSolver) -> None:
    # A line break is kept, because it separates the lines of an answer's working.
    name, line, *_ = (*action.text.split(maxsplit=1), "", "")
    if name and (index := find_fuzzy_match(name, _MODEL_NAMES)) is not None:
        if line:
            _add_line(context, SolverDialog(_MODEL_NAMES[index]), line)
        else:
            _continue_dialog(context, SolverDialog(_MODEL_NAMES[index], is_guided=True))
        return
    context.chat.update(subdialog=SolverDialog(), problem_numbers=())
    menu = views.render_model_menu(0)
    context.responses.send(menu.with_preamble(Notice.UNKNOWN_MODEL if name else ""))


def offer_solver(context: TurnContext, problem_text: str) -> None:
    """Open /solve with the numbers of a pasted problem as buttons. It guesses no roles."""
    mentions = [
        *list_mentioned_numbers(problem_text),
        *list_mentioned_numbers(problem_text, splits_fractions=True),
    ]
    texts = (each.text for each in mentions if len(each.text) <= _MAX_OFFERED_NUMBER_LENGTH)
    numbers = tuple(dict.fromkeys(texts))[:MAX_MENTION_COUNT]
    context.chat.update(problem_numbers=numbers)
    _show_menu(context, 0, ConversationNotice.PASTED_PROBLEM)


def show_more_models(context: TurnContext, _: actions.ShowMoreModels) -> None:
    if isinstance(context.state.subdialog, SolverDialog):
        _show_menu(context, 1)
    else:
        reject_action(context, Notice.STALE_BUTTON)


def _show_menu(context: TurnContext, page_index: int, preamble: str = "") -> None:
    context.chat.update(subdialog=SolverDialog(menu_page_index=page_index))
    menu = views.render_model_menu(page_index, shows_syntax=False)
    context.responses.send(menu.with_preamble(preamble))


def explain_open_input(context: TurnContext, dialog: SolverDialog) -> None:
    """Respond to a question about what /solve is asking for, and ask again."""
    if dialog.model_name not in MODELS:
        context.responses.send(views.render_model_guide())
    elif (prompt := _find_prompt(dialog)) and prompt.label:
        repeat_prompt(context, dialog, ConversationNotice.SOLVER_INPUT_HELP)
    else:
        repeat_prompt(context, dialog, SolverNotice.QUESTION_HELP if prompt else "")


def repeat_prompt(context: TurnContext, dialog: SolverDialog, preamble: str = "") -> None:
    if dialog.awaits_confirmation:
        results.repeat_warning(context, dialog)
    elif dialog.is_guided:
        _continue_dialog(context, dialog, preamble)
    else:
        _ask_for_input(context, dialog, preamble)


def change_question(context: TurnContext, action: actions.ChangeProblemQuestion) -> None:
    if not (line := results.find_problem(context, action)):
        reject_action(context, Notice.STALE_BUTTON)
        return
    model_name, inputs = parse_problem(line)
    kept_inputs, replies = split_request(model_name, inputs)
    dialog = SolverDialog(
        model_name,
        is_guided=True,
        kept_inputs=tuple(kept_inputs.items()),
        replies=tuple(replies.items()),
    )
    _continue_dialog(context, dialog)


def pick_number(context: TurnContext, action: actions.PickSolverNumber) -> None:
    """Give a number to the open prompt. A list collects them until the action has none."""
    dialog = context.state.subdialog
    prompt = _find_prompt(dialog) if isinstance(dialog, SolverDialog) else None
    if not (isinstance(dialog, SolverDialog) and prompt and prompt.name == action.input_name):
        reject_action(context, Notice.STALE_BUTTON)
    elif prompt.is_list and action.number:
        picked = (*dialog.picked_numbers, action.number)[:MAX_MENTION_COUNT]
        dialog = replace(dialog, picked_numbers=picked)
        context.chat.update(subdialog=dialog)
        context.responses.edit_or_send(_render_prompt(context, dialog, prompt))
    else:
        value = action.number or ", ".join(dialog.picked_numbers)
        handle_text(context, replace(dialog, picked_numbers=()), value)


def pick_option(context: TurnContext, action: actions.PickSolverOption) -> None:
    dialog = context.state.subdialog
    if (
        isinstance(dialog, SolverDialog)
        and (prompt := _find_prompt(dialog))
        and prompt.choice_name == action.choice_name
        and action.index in range(len(prompt.options))
    ):
        _add_reply(context, dialog, prompt.choice_name, prompt.options[action.index])
    else:
        reject_action(context, Notice.STALE_BUTTON)


def undo_reply(context: TurnContext, action: actions.UndoSolverReply) -> None:
    dialog = context.state.subdialog
    if not isinstance(dialog, SolverDialog) or action.name != _get_last_reply_name(dialog):
        reject_action(context, Notice.STALE_BUTTON)
    elif action.name:
        _continue_dialog(context, _remove_reply(dialog, action.name))
    else:
        _show_menu(context, 0)


def handle_text(context: TurnContext, dialog: SolverDialog, text: str) -> None:
    """Take a model's name, a line of inputs, or the reply to the open prompt."""
    if dialog.awaits_confirmation:
        results.repeat_warning(context, dialog)
        return
    if dialog.model_name not in MODELS:
        open_solver(context, OpenSolver(_find_model_name(dialog, text) or text))
        return
    if len(text) > _MAX_LINE_LENGTH:
        repeat_prompt(context, dialog, views.render_length_error(_MAX_LINE_LENGTH))
        return
    prompt = _find_prompt(dialog)
    if prompt and (reply := _read_reply(prompt, text)):
        name, value = reply
        if dialog.picked_numbers and name == prompt.name:  # one entry may have to be worked out
            pick_number(context, actions.PickSolverNumber(name, value))
        else:
            _add_reply(context, dialog, name, value)
    elif _has_inputs(dialog, text) or not (prompt or dialog.is_guided):
        _add_line(context, dialog, text)
    elif prompt:
        notice = SolverNotice.UNREADABLE_RANGE if prompt.is_range else SolverNotice.PICK_OPTION
        repeat_prompt(context, dialog, notice)
    elif any(map(str.isdigit, text)):  # an answer, at the offer to try it first
        _add_line(context, dialog, f"{ANSWER_KEY}={text}")
    else:
        repeat_prompt(context, dialog, SolverNotice.PICK_OPTION)


def is_dialog_input(dialog: SolverDialog, text: str) -> bool:
    """Return whether `text` is what `dialog` asks for. Once it has a model, any value is."""
    if dialog.model_name in MODELS or _find_model_name(dialog, text):
        return True
    return find_fuzzy_match(text.partition(" ")[0], _MODEL_NAMES) is not None


def is_worded_reply(dialog: SolverDialog, text: str) -> bool:
    """Return whether `text` names a model, an option or a range, and so is not a remark."""
    if dialog.model_name not in MODELS:
        return is_dialog_input(dialog, text)
    prompt = _find_prompt(dialog)
    return bool(prompt and (prompt.is_range or not prompt.example) and _read_reply(prompt, text))


def _has_inputs(dialog: SolverDialog, text: str) -> bool:
    keys = re.findall(r"([\w-]+)\s*=", text.lower())
    return any(is_known_key(dialog.model_name, key.replace("-", "_")) for key in keys[:1])


def _find_model_name(dialog: SolverDialog, text: str) -> str | None:
    """Return the model that `text` selects by title, position or name, unless it has inputs."""
    if "=" in text:
        return None
    names = list(dict.fromkeys([*list_menu_pages()[dialog.menu_page_index], *MODELS]))
    if text.lower() in names:  # a name of one letter is not a position
        return text.lower()
    if (index := parse_choice(text, [MODELS[name].title for name in names])) is not None:
        return names[index]
    return next((name for name in MODELS if name in text.lower().split()), None)


def _read_reply(prompt: Prompt, text: str) -> tuple[str, str] | None:
    """Return the name and the value of the reply that `text` gives to `prompt`, if any."""
    key, separator, value = text.partition("=")
    names = prompt.name, prompt.name.removeprefix(SECOND_GROUP_PREFIX)
    if separator and key.strip().lower() in names and "=" not in value:
        text = value.strip()
    if "=" in text and not prompt.is_range:
        return None
    # Beside a typed value, "2" or "a" is not an option's position.
    is_option = prompt.options and (not prompt.example or re.fullmatch(r"\D{4,}", text))
    if is_option and (index := parse_choice(text, prompt.options)) is not None:
        return prompt.choice_name, prompt.options[index]
    typed_value = read_typed_value(prompt, text) if prompt.example else None
    return (prompt.name, typed_value) if typed_value else None


def _follow(dialog: SolverDialog) -> RoutePosition:
    return follow_route(dialog.model_name, dict(dialog.replies), dict(dialog.kept_inputs))


def _find_position(dialog: SolverDialog) -> RoutePosition | None:
    """Return the position of a guided dialog, unless a later release rejects its replies."""
    with suppress(RejectedReplyError, ModelInputError):
        return _follow(dialog) if dialog.is_guided and dialog.model_name in MODELS else None
    return None


def _find_prompt(dialog: SolverDialog) -> Prompt | None:
    if dialog.is_guided or dialog.model_name not in MODELS:
        return position.prompt if (position := _find_position(dialog)) else None
    inputs = dict(dialog.inputs)
    keys = list_missing_keys(dialog.model_name, inputs)
    if dialog.rejected_key.startswith(SECOND_GROUP_PREFIX):  # or it would be inherited
        keys = [*keys, dialog.rejected_key]
    if not keys and (error := _find_error(dialog.model_name, inputs)) and error.key not in inputs:
        keys = [error.key] if get_input_spec(dialog.model_name, error.key).question else []
    return build_input_prompt(dialog.model_name, keys[0]) if keys else None


def _find_error(model_name: str, inputs: Mapping[str, str]) -> ModelInputError | None:
    try:
        build_own_model(format_problem(model_name, inputs))
    except ModelInputError as error:
        return error
    return None


def _get_last_reply_name(dialog: SolverDialog) -> str:
    position = _find_position(dialog)
    return position.used_names[-1] if position and position.used_names else ""


def _remove_reply(dialog: SolverDialog, name: str) -> SolverDialog:
    return replace(dialog, replies=tuple(reply for reply in dialog.replies if reply[0] != name))


def _add_reply(context: TurnContext, dialog: SolverDialog, name: str, value: str) -> None:
    if dialog.is_guided:
        _continue_dialog(context, replace(dialog, replies=(*dialog.replies, (name, value))))
        return
    try:
        validate_input(dialog.model_name, dict(dialog.inputs) | {name: value}, name)
    except ModelInputError as error:
        _ask_for_input(context, dialog, escape_html(str(error)))
    else:
        _add_line(context, dialog, f"{name}={value}")


def _continue_dialog(context: TurnContext, dialog: SolverDialog, preamble: str = "") -> None:
    """Send what follows the replies of a guided `dialog`. An invalid one is asked for again."""
    try:
        position = _follow(dialog)
    except RejectedReplyError as error:
        preamble = preamble or escape_html(str(error))
        _continue_dialog(context, _remove_reply(dialog, error.name), preamble)
        return
    except ModelInputError as error:
        _continue_dialog(context, replace(dialog, kept_inputs=()), escape_html(str(error)))
        return
    inputs = tuple(position.inputs.items())
    dialog = replace(dialog, inputs=inputs, picked_numbers=(), awaits_confirmation=False)
    context.chat.update(subdialog=dialog)
    if position.prompt:
        message = _render_prompt(context, dialog, position.prompt)
    else:
        line = format_problem(dialog.model_name, position.inputs)
        message = views.render_offer(line, _get_last_reply_name(dialog))
    context.responses.send(message.with_preamble(preamble))


def _add_line(context: TurnContext, dialog: SolverDialog, line: str) -> None:
    """Add the inputs in `line`, then show the result or ask for what is missing or invalid."""
    if len(line) > _MAX_LINE_LENGTH:
        repeat_prompt(context, dialog, views.render_length_error(_MAX_LINE_LENGTH))
        return
    try:
        inputs = dict(dialog.inputs) | parse_request(line)
    except ModelInputError as line_error:
        repeat_prompt(context, dialog, escape_html(str(line_error)))
        return
    model_name = dialog.model_name
    error = _find_error(model_name, inputs)
    # Every unknown key is dropped now, or each would be reported in turn.
    kept = {
        key: value
        for key, value in inputs.items()
        if is_known_key(model_name, key) and not (error and key == error.key)
    }
    is_askable = error and get_input_spec(model_name, error.key).question
    rejected_key = error.key if error and is_askable else ""
    dialog = SolverDialog(model_name, tuple(kept.items()), rejected_key=rejected_key)
    if error:
        # An input that is only missing is asked for, with no error message.
        is_missing = error.key in list_missing_keys(model_name, inputs)
        _ask_for_input(context, dialog, "" if is_missing else escape_html(str(error)))
    elif not has_question(inputs) and _find_prompt(dialog):
        _ask_for_input(context, dialog, "")  # a model is also valid without its data
    else:
        results.solve_problem(context, dialog)


def _ask_for_input(context: TurnContext, dialog: SolverDialog, preamble: str) -> None:
    dialog = SolverDialog(dialog.model_name, dialog.inputs, rejected_key=dialog.rejected_key)
    context.chat.update(subdialog=dialog)
    message = _render_prompt(context, dialog, _find_prompt(dialog))
    context.responses.send(message.with_preamble(preamble))


def _render_prompt(context: TurnContext, dialog: SolverDialog, prompt: Prompt | None) -> Message:
    inputs, numbers = dict(dialog.inputs), context.state.problem_numbers
    if dialog.is_guided:
        name = _get_last_reply_name(dialog)
        keyboard = views.build_guided_keyboard(
            name, can_go_back=bool(name or not dialog.kept_inputs)
        )
    else:
        is_valid = not _find_error(dialog.model_name, inputs)
        line = format_problem(dialog.model_name, inputs) if is_valid else ""
        keyboard = views.build_line_keyboard(dialog.model_name, line)
    message = views.render_prompt(dialog.model_name, inputs, prompt, numbers, dialog.picked_numbers)
    return message.with_keyboard([*message.keyboard, *keyboard])
