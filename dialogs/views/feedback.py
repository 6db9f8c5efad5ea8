"""The parts of a response to an answer that every question type shares."""

from functools import lru_cache

from content.chart_specs import ChartSpec, FrequencyTreeSpec
from content.course import Course
from content.item import Item, QuestionKind
from content.models.base import Model
from content.models.own_problems import is_table_relevant
from dialogs.actions.base import Action
from dialogs.actions.learning import EditExplanation, ShowSolution
from dialogs.attempts import AttemptView
from dialogs.grading.result import GradeResult
from dialogs.html import (
    escape_html,
    format_bold,
    format_table,
    join_lines,
    join_paragraphs,
    join_sentences,
)
from dialogs.messages import ButtonSpec, KeyboardSpec, Message
from dialogs.progress.lessons import list_pending_items
from dialogs.state import Progress
from dialogs.state.records import Verdict
from dialogs.views import buttons
from dialogs.views.lessons import (
    format_solved_count,
    render_completion_title,
    render_lesson_completion,
)
from dialogs.views.progress import render_skill_line
from dialogs.views.questions import get_renderer

VERDICT_SYMBOLS = frozendict({Verdict.RIGHT: "✅", Verdict.WRONG: "❌", Verdict.RETRY: "🤔"})
GUIDED_STEPS_OFFER = "This one is tricky. Tap <b>Step by step</b> and we'll do it together."
_SOLVED = "<b>Solved.</b>"


def add_verdict_symbol(text: str, result: GradeResult) -> str:
    return f"{VERDICT_SYMBOLS[result.verdict]} {text}" if result.verdict else text


def render_retry_message(
    text: str, feedback_keyboard: KeyboardSpec, question_keyboard: KeyboardSpec
) -> Message:
    """Return feedback on a part that stays open. A lone button of its own is the default."""
    actions = [button.action for row in feedback_keyboard for button in row]
    default_action = actions[0] if len(actions) == 1 and isinstance(actions[0], Action) else None
    other_rows = [row for row in question_keyboard if row not in feedback_keyboard]
    return Message(text, [*feedback_keyboard, *other_rows], default_action=default_action)


def render_late_correction(view: AttemptView) -> str:
    prompt = get_renderer(view).render_prompt(view)
    return f"Your earlier answer already counts. {prompt.text}"


def render_solved_exercise(
    view: AttemptView,
    solved: AttemptView,
    course: Course,
    progress: Progress,
    *,
    completes_lesson: bool,
) -> Message:
    """Return what follows the last correct answer. `progress` already includes it.

    `solved` is `view` or, if that is a makeup problem, the exercise that it decides.
    """
    item, attempt = view
    other_buttons = [buttons.NEW_NUMBERS] if item.has_variant_solutions else []
    if item.question_type is QuestionKind.FREE_TEXT:
        other_buttons.append(ButtonSpec("Rewrite mine", EditExplanation()))
    keyboard = [[buttons.NEXT, *other_buttons]]
    chart, summary = None, ""
    if view.is_numeric and attempt.is_variant:
        # No other learner shares a variant's chart, so it is drawn only on request.
        keyboard.append([ButtonSpec("Picture and working", ShowSolution())])
        summary = _render_result_table(view.model)
    elif view.is_numeric:
        chart, summary = _build_default_summary(item)
    if completes_lesson and list_pending_items(solved.item.lesson, progress):
        title = render_completion_title(solved.item.lesson, progress)
        status = join_sentences(title, "Tap <b>Next</b> for its closing ideas.")
    elif completes_lesson:
        completion = render_lesson_completion(solved.item.lesson, course, progress)
        status, keyboard = completion.text, [*map(list, completion.keyboard), other_buttons]
    elif solved.counts_towards_lesson:
        solved_count = format_solved_count(solved.item.lesson, progress)
        status = _SOLVED if solved is view else f"{format_bold(solved.item.title)} is solved."
        status = join_sentences(status, f"{solved_count} done.")
    else:
        skills = (skill for skill in item.skills if skill in progress.skills)
        lines = join_lines(render_skill_line(skill, progress.skills[skill]) for skill in skills)
        status = join_paragraphs(_SOLVED, lines)
    if attempt.solution_viewed:
        status += "\nYou had seen the solution, so mastery will need a fresh problem."
    closing = get_renderer(view).render_closing(view)
    return Message(join_paragraphs(summary, closing, status), keyboard, chart)


@lru_cache(maxsize=1024)
def _build_default_summary(item: Item) -> tuple[ChartSpec, str]:
    """Return the chart of the default inputs, and the text that accompanies it."""
    chart = item.build_chart(item.default_inputs)
    if isinstance(chart, FrequencyTreeSpec):
        return chart, escape_html(chart.caption)
    return chart, _render_result_table(item.build_model(item.default_inputs))


def _render_result_table(model: Model) -> str:
    return format_table(model.build_result_table()) if is_table_relevant(model) else ""
