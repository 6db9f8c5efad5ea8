"""An item as a learner sees it: its story, its open part, and the help that it offers."""

from content.chart_specs import ChartSpec
from dialogs.actions.learning import Continue, OpenVariant, ShowSolution, Skip
from dialogs.attempts import AttemptView
from dialogs.html import format_bold, format_italic, format_table, join_lines, join_paragraphs
from dialogs.messages import ButtonSpec, KeyboardSpec, Message
from dialogs.progress.knowledge_tracing import HelpLevel
from dialogs.questions import get_question_type
from dialogs.state import AttemptMode
from dialogs.views import buttons
from dialogs.views.questions import get_renderer

MASTERY_WARNING = "If you look, these numbers won't count towards mastery."
_DIFFICULTY_SYMBOLS = frozendict({1: "●○○", 2: "●●○", 3: "●●●"})
_MODE_LABELS = frozendict(
    {
        AttemptMode.PRACTICE: "Practice",
        AttemptMode.REVIEW: "Review",
        AttemptMode.MAKEUP: "Fresh problem",
    }
)


def render_story(view: AttemptView) -> str:
    card = view.item.card
    table = format_table(view.model.build_result_table()) if card and card.table else ""
    return join_paragraphs(view.render_html(view.item.spec.story), table)


def build_card_chart(view: AttemptView) -> ChartSpec | None:
    """Return the chart that a card shows with its text, if it has one."""
    card = view.item.card
    if not (card and card.picture):
        return None
    if isinstance(card.picture, str):
        return view.item.build_picture(view.attempt.inputs, card.picture)
    return view.item.build_chart(view.attempt.inputs)


def render_item(view: AttemptView, help_level: HelpLevel) -> Message:
    """Return the heading, the story and the open part."""
    attempt = view.attempt
    opening = join_paragraphs(_render_heading(view), render_story(view))
    if not view.has_question:
        return Message(opening, [[buttons.NEXT]], build_card_chart(view))
    part = render_open_part(view, help_level)
    notes = []
    if attempt.solution_viewed:
        notes.append("<i>You have seen this solution, so it won't count towards mastery.</i>")
    if help_level is HelpLevel.GUIDED and view.is_numeric and not attempt.step_name:
        notes.append(f"💡 {get_renderer(view).render_hint(view, 0)}")
    text = join_paragraphs(opening, part.text, *notes)
    return Message(text, part.keyboard, build_card_chart(view))


def render_open_part(view: AttemptView, help_level: HelpLevel) -> Message:
    """Return the open part or step alone, for a learner who has seen the story."""
    prompt = get_renderer(view).render_prompt(view)
    return prompt.with_keyboard([*prompt.keyboard, *_build_help_keyboard(view, help_level)])


def build_question_keyboard(view: AttemptView, help_level: HelpLevel) -> KeyboardSpec:
    """Return the buttons of the open question, for a message that is not its prompt."""
    keyboard = get_renderer(view).build_resume_keyboard(view)
    return [*keyboard, *_build_help_keyboard(view, help_level)]


def render_latest_hint(view: AttemptView, count: int) -> str:
    """Return the last hint that the attempt has reached, of `count`, or say that there is none."""
    number = view.attempt.hint_count
    if count:
        title = format_bold(f"Hint {number} of {count}." if count > 1 else "Hint.")
        return f"{title} {get_renderer(view).render_hint(view, number - 1)}"
    if view.item.card:
        return "This one is ungraded, so have a guess."
    return "This one has no hints. /explain tells you what a term means."


def render_solution_warning(view: AttemptView) -> Message:
    alternative = "new ones" if view.item.has_variant_solutions else "/practice"
    confirm = ShowSolution(is_confirmed=True)
    return Message(
        f"{MASTERY_WARNING} You can still earn it with {alternative}.",
        [[ButtonSpec("Show it", confirm), buttons.KEEP_TRYING]],
        default_action=confirm,
    )


def render_solution(view: AttemptView) -> Message:
    """Return the worked solution, with the buttons for leaving an exercise."""
    item, attempt = view
    variant = buttons.NEW_NUMBERS
    if not item.has_variant_solutions:
        variant = ButtonSpec("A fresh problem", OpenVariant())
    keyboard = [[buttons.NEXT, variant]]
    if not attempt.is_closed:
        keyboard = [[variant, buttons.SKIP], [ButtonSpec("Answer it anyway", Continue())]]
    text = join_lines([format_bold("Solution"), get_renderer(view).render_solution(view)])
    chart = item.build_chart(attempt.inputs) if view.is_numeric else None
    return Message(text, keyboard, chart, shows_caption=True)


def _render_heading(view: AttemptView) -> str:
    item, attempt = view
    if item.card:
        return ""
    if view.is_own_problem:
        return format_bold(item.title)
    title, exercises = item.title, item.lesson.exercises
    if attempt.mode in _MODE_LABELS:
        title = f"{_MODE_LABELS[attempt.mode]}: {title}"
    elif item in exercises:
        title = f"Exercise {exercises.index(item) + 1} of {len(exercises)}: {title}"
    details = _DIFFICULTY_SYMBOLS[item.spec.difficulty]
    if attempt.mode == AttemptMode.LESSON:
        details = f"{item.spec.kind} · {details}"
        if attempt.is_variant:
            details += " · new numbers"
    return join_lines([format_bold(title), format_italic(details)])


def _build_help_keyboard(view: AttemptView, help_level: HelpLevel) -> KeyboardSpec:
    item, attempt = view
    if item.card:
        return [] if item.card.guess else [[buttons.SKIP]]
    if view.is_own_problem:
        tool = buttons.CALCULATOR if attempt.step_name else buttons.GUIDED_STEPS
        return [[buttons.HINT, tool], [buttons.SOLUTION, ButtonSpec("Back to learning", Skip())]]
    if attempt.step_name:
        return [[buttons.HINT, buttons.SKIP]]
    if help_level is HelpLevel.HINTS_ONLY:
        if view.is_numeric:
            return [[buttons.HINT, buttons.CALCULATOR, buttons.SKIP]]
        return [[buttons.HINT, buttons.SKIP] if len(item.spec.hints) > 1 else [buttons.SKIP]]
    if help_level is HelpLevel.UNAIDED and not attempt.missed_parts:
        return [[buttons.SKIP]]
    is_missed = attempt.part_index in attempt.missed_parts
    if view.is_numeric:
        tool = buttons.SOLUTION if is_missed else buttons.CALCULATOR
        return [[buttons.HINT, buttons.GUIDED_STEPS], [tool, buttons.SKIP]]
    row = [buttons.HINT] if get_question_type(view).count_hints(view) else []
    if is_missed:
        row.append(buttons.SOLUTION)
    return [[*row, buttons.SKIP]]
