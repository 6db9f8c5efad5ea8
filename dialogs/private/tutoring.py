"""Answering a learner's question about the current item. A response that helps counts as help."""

from content.models.steps import Step
from dialogs.actions.conversation import ShowExample
from dialogs.attempts import AttemptView
from dialogs.context import TurnContext
from dialogs.glossary import find_asked_terms, find_mentioned_terms
from dialogs.html import join_paragraphs
from dialogs.interaction.interruptions import send_with_resume_keyboard
from dialogs.messages import Message
from dialogs.parsing.english.question_words import COMPARISON, DERIVATION, PROPOSED_ANSWER
from dialogs.parsing.intent_types import Topic
from dialogs.parsing.intents import parse_definition_request
from dialogs.parsing.mentions import (
    extract_keywords,
    list_mentioned_numbers,
    list_mentioned_operations,
)
from dialogs.private.hints import show_next_hint
from dialogs.private.rephrasing import send_example, send_help
from dialogs.private.solver.own_attempt import get_last_own_answer
from dialogs.questions import get_question_type
from dialogs.state import Attempt
from dialogs.state.records import ActivityKind, ActivityRecord, Verdict
from dialogs.tutoring.focus import find_discussed_step, find_next_step, has_model, is_answer_secret
from dialogs.tutoring.formula_check import check_formula
from dialogs.tutoring.number_origins import find_step_using, trace_number
from dialogs.tutoring.step_lookup import MoveCode, find_mentioned_step, judge_proposed_move
from dialogs.views.conversation import reasons
from dialogs.views.conversation.definitions import render_definitions
from dialogs.views.conversation.examples import render_question_chart
from dialogs.views.conversation.formulas import render_formulas
from dialogs.views.conversation.grade_review import render_grade_review
from dialogs.views.conversation.small_talk import ConversationNotice
from dialogs.views.questions import get_renderer

_MAX_TRACED_NUMBERS = 2
_MAX_SEARCHED_RECORDS = 40
_MAX_RECORDS_SINCE_CARD = 4


def show_example(context: TurnContext, _: ShowExample) -> None:
    if not send_example(context):
        send_with_resume_keyboard(context, ConversationNotice.NO_EXAMPLE)


def explain_why(context: TurnContext, view: AttemptView, text: str) -> None:
    """Give the reason for the number, step or idea that `text` asks about."""
    if reply := _find_previous_option_reply(context, view, text):
        send_with_resume_keyboard(context, reply)
    elif view.is_numeric and COMPARISON.search(text.lower()):
        send_help(context, view, Message(reasons.render_size_of_result(view)))
    elif explanation := _explain_number(view, text) or _explain_step(context, view, text):
        send_help(context, view, Message(explanation))
    elif (record := _find_last_answer(context, view)) and record.verdict != Verdict.RIGHT:
        review_grade(context, view, Topic.CHECK)
    elif view.is_numeric:
        send_help(
            context, view, Message(reasons.render_step_reason(view, find_discussed_step(view)))
        )
    elif view.has_question and not is_answer_secret(view):
        send_with_resume_keyboard(context, get_renderer(view).render_solution(view))
    elif has_model(view) and not view.has_question:
        send_with_resume_keyboard(context, reasons.render_derivation(view))
    else:
        _send_hint_or_notice(context, view)


def explain_method(context: TurnContext, view: AttemptView, text: str) -> None:
    """Say whether the move that `text` proposes is the next one, or else what is."""
    terms = find_asked_terms(context.course, text, includes_basic_terms=False)
    move = judge_proposed_move(view, text) if view.is_numeric else None
    view = prompt_next_step(
        context, view, move.step if move and move.code is MoveCode.VALID else None
    )
    if move:
        send_help(context, view, Message(reasons.render_move(view, move)))
    elif view.is_numeric and (explanation := _explain_number(view, text)):
        send_help(
            context, view, Message(join_paragraphs(explanation, reasons.render_next_step(view)))
        )
    elif view.is_numeric:
        definitions = render_definitions(terms[:1], view, text)
        method = reasons.render_next_step(view) if terms else reasons.render_method(view)
        send_help(context, view, Message(join_paragraphs(definitions, method)))
    elif terms:
        send_with_resume_keyboard(context, render_definitions(terms, view, text))
    else:
        _send_hint_or_notice(context, view)


def prompt_next_step(
    context: TurnContext, view: AttemptView, step: Step | None = None
) -> AttemptView:
    """Expect the next number to be `step`, which the response asks for. It defaults to the next."""
    if not view.is_numeric or view.attempt.step_name or not is_answer_secret(view):
        return view
    name = (step or find_next_step(view)).name
    is_intermediate = name != view.numeric_part.value and name in view.model.steps
    view = view.with_changes(prompted_step=name if is_intermediate else "")
    context.chat.update(attempt=view.attempt)
    return view


def review_grade(context: TurnContext, view: AttemptView, topic: Topic) -> None:
    """Say how the last answer was read and graded, and how to test it."""
    if not (record := _find_last_answer(context, view)):
        is_guess = topic is Topic.CHECK_CLOSE and is_answer_secret(view)
        notices = ConversationNotice
        send_with_resume_keyboard(
            context, notices.CLOSENESS_IS_SECRET if is_guess else notices.NO_ANSWER_YET
        )
        return
    result, feedback = None, ""
    if record.verdict != Verdict.RIGHT and is_answer_secret(view):
        result = get_question_type(view).grade(view, record.text)
        # If the question has moved on, the same text is now an answer to something else.
        if (result.verdict, result.part_name) == (record.verdict, record.part):
            feedback = get_renderer(view).render_feedback(view, result).text
        else:
            result = None
    if record.verdict != Verdict.RIGHT:
        view = prompt_next_step(context, view)
    send_with_resume_keyboard(context, render_grade_review(view, topic, record, result, feedback))


def show_chart(context: TurnContext, view: AttemptView, _: str) -> None:
    if message := render_question_chart(view):
        send_help(context, view, message)
    else:
        send_with_resume_keyboard(context, ConversationNotice.NO_CHART)


def define_terms(context: TurnContext, view: AttemptView | None, text: str) -> None:
    if terms := find_asked_terms(context.course, text):
        send_with_resume_keyboard(context, render_definitions(terms, view, text))
    elif view and (explanation := _explain_number(view, text) or _describe_symbol(view, text)):
        send_help(context, view, Message(explanation))
    else:
        send_with_resume_keyboard(context, ConversationNotice.UNKNOWN_TERM)


def show_formulas(context: TurnContext, view: AttemptView | None, typed_formula: str = "") -> None:
    """Show the item's formulas, after checking `typed_formula` if there is one."""
    if view and is_answer_secret(view) and asks_for_formula(view):
        send_with_resume_keyboard(context, ConversationNotice.FORMULA_IS_ANSWER)
        return
    code = check_formula(typed_formula) if typed_formula else None
    if code:
        context.responses.codes.append(code)
    send_help(context, view, Message(render_formulas(view, code)))


def _explain_number(view: AttemptView, text: str) -> str:
    """Return the origin of the numbers in `text`, unless it asks about an operation on them."""
    numbers, operations = list_mentioned_numbers(text), list_mentioned_operations(text)
    is_fraction = len(numbers) == 1 and numbers[0].decimal_places is None
    is_proposed_fraction = is_fraction and PROPOSED_ANSWER.search(text.lower())
    if view.is_numeric and operations and not (is_proposed_fraction and len(operations) == 1):
        return ""
    origins = [trace_number(view, number) for number in numbers]
    unknown_origins = origins[:1] if view.is_numeric else []
    origins = [origin for origin in origins if origin.is_known] or unknown_origins
    traced = origins[:_MAX_TRACED_NUMBERS]
    if view.is_numeric and traced and PROPOSED_ANSWER.search(text.lower()):
        if len(traced) == 1:
            return reasons.render_proposed_answer(view, traced[0])
        if all(origin.name for origin in traced):  # "why 0.322 and not 3%?"
            return reasons.render_choice_of_number(view, traced, find_step_using(view, traced))
    return join_paragraphs(*(reasons.render_origin(view, origin) for origin in traced))


def _explain_step(context: TurnContext, view: AttemptView, text: str) -> str:
    """Return the reason for the step that `text` is about, or else the idea that it names."""
    terms = find_mentioned_terms(context.course, text, includes_basic_terms=False)
    # The steps of a question in words would answer it.
    if view.is_numeric or (has_model(view) and not is_answer_secret(view)):
        if not list_mentioned_operations(text) and DERIVATION.search(text.lower()):
            return reasons.render_derivation(view)
        if step := find_mentioned_step(view, text, is_strict=bool(terms)):
            return reasons.render_step_reason(view, step)
    return render_definitions(terms[:1], view, text)


def _describe_symbol(view: AttemptView, text: str) -> str:
    """Return what the model's own name for a value, such as "b", stands for."""
    name = parse_definition_request(text)
    steps = view.model.steps.values() if name and has_model(view) else ()
    step = next((step for step in steps if name in step.aliases), None)
    return reasons.render_symbol(view, name, step) if name and step else ""


def _find_previous_option_reply(context: TurnContext, view: AttemptView, text: str) -> str:
    """Return the author's reply to an option that `text` names, of a card that has just closed."""
    records = context.store.list_recent_records(context.user_id, _MAX_RECORDS_SINCE_CARD)
    record = next((each for each in records if each.kind == ActivityKind.CARD_READ), None)
    item = context.course.items.get(record.item_id) if record else None
    if not (record and item and item.card) or item is view.item:
        return ""
    previous = AttemptView(item, Attempt(item.id, item.fingerprint, item.default_inputs))
    words = extract_keywords(text) | {number.text for number in list_mentioned_numbers(text)}
    for option in item.spec.options:
        label = previous.render_plain(option.text)
        label_words = extract_keywords(label) | {
            each.text for each in list_mentioned_numbers(label)
        }
        if option.reply and label_words and label_words <= words:
            return previous.render_html(option.reply)
    return ""


def _send_hint_or_notice(context: TurnContext, view: AttemptView) -> None:
    if context.get_open_question() and get_question_type(view).count_hints(view):
        show_next_hint(context, view)
    elif is_answer_secret(view):
        send_with_resume_keyboard(context, ConversationNotice.REASON_IS_ANSWER)
    else:
        send_with_resume_keyboard(context, ConversationNotice.ASK_ABOUT_EXERCISE)


def _find_last_answer(context: TurnContext, view: AttemptView) -> ActivityRecord | None:
    if view.is_own_problem:
        return get_last_own_answer(context)
    attempt = view.attempt
    for record in context.store.list_recent_records(context.user_id, _MAX_SEARCHED_RECORDS):
        is_about_attempt = (record.item_id, record.inputs) == (attempt.item_id, attempt.inputs)
        if record.verdict and is_about_attempt and record.chat_id == context.chat_key.chat_id:
            return record
    return None


def asks_for_formula(view: AttemptView) -> bool:
    spec = view.item.spec
    return view.is_symbolic or any(
        "P(" in entry.text for entry in (*spec.options, *spec.statements)
    )
