"""Responding to a typed message by its topic."""

from collections.abc import Callable

from dialogs.actions import account, learning
from dialogs.actions.base import Action
from dialogs.actions.conversation import ChangeDifficulty, ChooseTopic, ShowExample
from dialogs.actions.exams import OfferExam
from dialogs.attempts import AttemptView
from dialogs.context import TurnContext
from dialogs.grading.result import GradeResult
from dialogs.html import join_sentences
from dialogs.interaction.interruptions import (
    build_resume_keyboard,
    reject_action,
    send_with_resume_keyboard,
)
from dialogs.interpretation import Interpretation, grade_as_topic
from dialogs.lookup import find_mentioned_lesson, find_mentioned_topic
from dialogs.messages import KeyboardSpec, Message
from dialogs.parsing.intent_types import Intent, Topic
from dialogs.private import answers, tutoring
from dialogs.private.attempts import get_current_attempt, show_attempt
from dialogs.private.exams import navigation as exam_navigation
from dialogs.private.exams.results import find_requested_solution, get_reviewed_question
from dialogs.private.rephrasing import send_rephrasing
from dialogs.private.solver import dialog as solver
from dialogs.private.solver.own_attempt import get_solved_problem
from dialogs.state import PrivateRoundDialog, SolverDialog
from dialogs.views import buttons
from dialogs.views.conversation import small_talk
from dialogs.views.conversation.reasons import render_application
from dialogs.views.conversation.small_talk import ConversationNotice
from dialogs.views.exams.notices import ExamNotice
from dialogs.views.group_notices import GroupNotice
from dialogs.views.notices import BaseNotice, Notice
from dialogs.views.questions import get_renderer

_MAX_STORED_TEXT_LENGTH = 1500

ACTIONS_BY_TOPIC: frozendict[Topic, Action] = frozendict(
    {
        Topic.HINT: learning.ShowHint(),
        Topic.STEPS: learning.StartGuidedSteps(),
        Topic.EXAMPLE: ShowExample(),
        Topic.SOLUTION: learning.ShowSolution(),
        Topic.PROBLEM_OFFER: learning.OpenSolver(),
        Topic.COMMAND_NEXT: learning.Continue(),
        Topic.COMMAND_SKIP: learning.Skip(),
        Topic.COMMAND_AGAIN: learning.OpenVariant(),
        Topic.COMMAND_EASIER: ChangeDifficulty(ChangeDifficulty.EASIER),
        Topic.COMMAND_HARDER: ChangeDifficulty(ChangeDifficulty.HARDER),
        Topic.COMMAND_REVIEW: learning.Review(),
        Topic.COMMAND_PROGRESS: learning.ShowProgress(),
        Topic.COMMAND_MISTAKES: learning.ShowMistakes(),
        Topic.COMMAND_LESSONS: learning.ListLessons(),
        Topic.COMMAND_CALC: learning.Calculate(),
        Topic.COMMAND_LAB: learning.OpenDataLab(),
        Topic.COMMAND_REMIND: account.SetReminder(),
        Topic.COMMAND_PRIVACY: account.ShowPrivacy(),
        Topic.COMMAND_HELP: learning.ShowHelp(),
    }
)
_NOTICES_BY_TOPIC = frozendict(
    {
        Topic.ANSWER: Notice.NOTHING_OPEN,
        Topic.STEP: Notice.NOTHING_OPEN,
        Topic.PAUSE: ConversationNotice.PAUSE,
        Topic.LANGUAGE: ConversationNotice.ENGLISH_ONLY,
        Topic.UNKNOWN: ConversationNotice.UNKNOWN,
    }
)
_SOCIAL_NOTICES: frozendict[Topic, BaseNotice] = frozendict(
    {
        Topic.SOCIAL: ConversationNotice.ACKNOWLEDGEMENT,
        Topic.SOCIAL_THANKS: ConversationNotice.THANKS,
        Topic.SOCIAL_GREETING: ConversationNotice.GREETING,
    }
)
# Each takes the id of the lesson that the message mentions, if any.
_LESSON_ACTIONS_BY_TOPIC: frozendict[Topic, Callable[[str], Action]] = frozendict(
    {Topic.COMMAND_EXAM: OfferExam, Topic.FORMULA_SHEET: learning.ShowFormulas}
)
_EXAM_NOTICES: frozendict[Topic, BaseNotice] = _SOCIAL_NOTICES | {
    Topic.PAUSE: ConversationNotice.PAUSE,
    Topic.LANGUAGE: ConversationNotice.ENGLISH_ONLY,
    Topic.DISCOURAGED: ExamNotice.ENCOURAGEMENT,
    Topic.UNKNOWN: ExamNotice.NOT_UNDERSTOOD,
}
# These need an item to be about.
_ITEM_HANDLERS: frozendict[Intent, Callable[[TurnContext, AttemptView, str], None]] = frozendict(
    {
        Intent.WHY: tutoring.explain_why,
        Intent.METHOD: tutoring.explain_method,
        Intent.PICTURE: tutoring.show_chart,
        Intent.REPHRASE: lambda context, view, _: send_rephrasing(context, view),
    }
)
# A round has only its hints, and these ask for something like one.
_ROUND_HINT_INTENTS = (Intent.METHOD, Intent.REPHRASE, Intent.DISCOURAGED)
_ROUND_REJECTED_INTENTS = (*_ITEM_HANDLERS, Intent.CHECK, Intent.FORMULA, Intent.PROBLEM)
_SOLVER_HELP_INTENTS = (*_ITEM_HANDLERS, Intent.CHECK, Intent.HINT, Intent.DISCOURAGED)
_SOLVED_PROBLEM_INTENTS = (Intent.WHY, Intent.PICTURE, Intent.FORMULA, Intent.DEFINE)
_EXAM_SOLUTION_INTENTS = (Intent.CHECK, Intent.SOLUTION, Intent.METHOD, Intent.STEPS)
# With these, a number in the message may have been meant as an answer after all.
_REMARK_INTENTS = (Intent.SOCIAL, Intent.UNKNOWN, Intent.LANGUAGE, Intent.CHECK)


def handle_message(
    context: TurnContext, text: str, interpretation: Interpretation
) -> Action | None:
    """Respond to `text`, or return the action that it asks for."""
    topic, alternatives, result = interpretation
    if context.state.unclear_text:
        context.chat.update(unclear_text="")
    view = context.get_open_question()
    if view and interpretation.is_for_question and context.state.exam_review:
        end_discussion(context)  # it may be another try at the exam's question
        context.responses.codes.append(ExamNotice.ALREADY_FINISHED)
        show_attempt(context, view, ExamNotice.ALREADY_FINISHED)
        return None
    if view and result and interpretation.is_for_question:
        keyboard = _offer_topics(context, text, alternatives)
        end_discussion(context)
        answers.handle_typed_answer(context, view, text, result, keyboard)
        return None
    suggestions = _build_suggestion_keyboard(context, text, result)
    if alternatives:
        topics = [
            each for each in (topic, *alternatives) if not (each is Topic.ANSWER and suggestions)
        ]
        keyboard = [*suggestions, *_offer_topics(context, text, tuple(topics))]
        context.responses.send_notice(ConversationNotice.UNSURE, keyboard)
        return None
    return handle_topic(
        context, topic, text, suggestions if topic.intent in _REMARK_INTENTS else ()
    )


def end_discussion(context: TurnContext) -> None:
    """Stop taking questions to be about /solve's result or an exam's solution."""
    if context.state.solved_problem or context.state.exam_review:
        context.chat.update(solved_problem=None, exam_review=None)


def choose_topic(context: TurnContext, action: ChooseTopic) -> Action | None:
    """Respond to the last unclear message, now that the learner has given its topic."""
    text, view = context.state.unclear_text, context.get_open_question()
    if not text or action.topic not in Topic:
        reject_action(context, Notice.STALE_BUTTON)
        return None
    topic = Topic(action.topic)
    if view and topic in (Topic.ANSWER, Topic.STEP):
        context.chat.update(unclear_text="")  # a second press must not be a second miss
        answers.handle_typed_answer(context, view, text, grade_as_topic(view, text, topic))
        return None
    return handle_topic(context, topic, text)


def handle_topic(
    context: TurnContext, topic: Topic, text: str, suggestions: KeyboardSpec = ()
) -> Action | None:
    """Respond to `text`, which is not an answer, or return the action that it asks for."""
    context.responses.codes.append(topic)
    view, intent = get_current_attempt(context), topic.intent
    if isinstance(context.state.subdialog, PrivateRoundDialog):
        if intent in _ROUND_HINT_INTENTS:
            return learning.ShowHint()
        if intent in _ROUND_REJECTED_INTENTS:
            notice = GroupNotice.UNAVAILABLE_DURING_ROUND
            context.responses.send_notice(notice, [[buttons.BACK_TO_LESSON]])
            return None
    if topic in _LESSON_ACTIONS_BY_TOPIC:
        lesson = find_mentioned_lesson(context.course, text)
        return _LESSON_ACTIONS_BY_TOPIC[topic](lesson.id if lesson else "")
    if context.state.exam and intent is not Intent.COMMAND:
        exam_notice = _EXAM_NOTICES.get(topic, ExamNotice.NO_HELP)
        context.responses.send_notice(exam_notice, exam_navigation.build_resume_keyboard(context))
        return None
    subdialog = context.state.subdialog
    if isinstance(subdialog, SolverDialog):
        if intent in _SOLVER_HELP_INTENTS:
            solver.explain_open_input(context, subdialog)
            return None
        view = None  # a term or a formula is about the learner's own problem
    elif intent in _SOLVED_PROBLEM_INTENTS:
        view = get_solved_problem(context) or get_reviewed_question(context) or view
    elif intent in _EXAM_SOLUTION_INTENTS and (solution := find_requested_solution(context)):
        return solution
    if topic in ACTIONS_BY_TOPIC:
        return ACTIONS_BY_TOPIC[topic]
    if topic is Topic.COMMAND_PRACTICE:
        return learning.Practice(find_mentioned_topic(context.course, text))
    keyboard = [*suggestions, *build_resume_keyboard(context)]
    if notice_text := _NOTICES_BY_TOPIC.get(topic) or _render_remark(context, topic, view):
        context.responses.send(Message(notice_text, keyboard))
    elif topic is Topic.PROBLEM:
        solver.offer_solver(context, text)
    elif topic is Topic.DEFINE:
        tutoring.define_terms(context, view, text)
    elif intent is Intent.FORMULA:
        tutoring.show_formulas(context, view, text if topic is Topic.FORMULA_TYPED else "")
    elif view is None:
        send_with_resume_keyboard(context, ConversationNotice.ASK_ABOUT_EXERCISE)
    elif topic is Topic.REPHRASE_REPEAT and not view.attempt.is_closed:
        show_attempt(context, view)
    elif intent is Intent.CHECK:
        tutoring.review_grade(context, view, topic)
    else:
        _ITEM_HANDLERS[intent](context, view, text)
    return None


def _render_remark(context: TurnContext, topic: Topic, current: AttemptView | None) -> str:
    """Return the response to a topic that changes nothing, or "" for any other."""
    view = context.get_open_question()
    if topic in _SOCIAL_NOTICES:
        is_waiting = bool(view or context.state.subdialog)
        way_forward = small_talk.render_way_forward(has_open_question=is_waiting)
        return join_sentences(_SOCIAL_NOTICES[topic], way_forward)
    if topic is Topic.DISCOURAGED:
        if view:
            tutoring.prompt_next_step(context, view)
        return small_talk.render_encouragement(view, len(context.get_progress().solved))
    return render_application(current) if topic is Topic.WHY_USE else ""


def _offer_topics(context: TurnContext, text: str, topics: tuple[Topic, ...]) -> KeyboardSpec:
    """Return a button for each of `topics`, and keep `text` for when one is pressed."""
    if topics:
        context.chat.update(unclear_text=text if len(text) <= _MAX_STORED_TEXT_LENGTH else "…")
    return small_talk.build_topic_keyboard(topics)


def _build_suggestion_keyboard(
    context: TurnContext, text: str, result: GradeResult | None
) -> KeyboardSpec:
    """Return the buttons that grade `text` after all, if it holds a possible answer."""
    view = context.get_open_question()
    if not (view and result):
        return ()
    if result.has_answer:  # a written explanation that resembles a remark
        return _offer_topics(context, text, (Topic.ANSWER,))
    return get_renderer(view).render_feedback(view, result).keyboard if result.suggestions else ()
