"""Progress: lessons and skills at a glance, one skill's estimate, and what is due for review."""

from collections.abc import Iterable, Sequence

from content.course import Course
from content.number_formatting import format_fixed, format_number, format_percent
from content.skills import SKILLS
from dialogs.actions.learning import ListLessons, Practice, ShowMastery
from dialogs.actions.menus import Menu, ShowPage
from dialogs.html import (
    escape_html,
    format_bold,
    format_code,
    format_count,
    join_lines,
    join_paragraphs,
    join_sentences,
)
from dialogs.messages import ButtonSpec, Message
from dialogs.progress.knowledge_tracing import (
    MASTERY_THRESHOLD,
    MasteryStatus,
    get_likelihoods,
    get_mastery_status,
    list_estimated_skills,
)
from dialogs.progress.lessons import is_started, list_unsolved
from dialogs.state import Outcome, Progress, SkillEstimate
from dialogs.views import buttons
from dialogs.views.lessons import render_lesson_statuses
from dialogs.views.notices import Notice
from dialogs.views.pagination import select_page

_BAR_LENGTH = 5
_MAX_LISTED_LESSONS = 3
_MAX_LISTED_SKILLS = 5
_MAX_OTHER_SKILL_BUTTONS = 3
_SKILLS_PER_PAGE = 9
_EXPLAIN_ESTIMATE = ButtonSpec("How do you know?", ShowMastery())
_STATUS_SUFFIXES = frozendict(
    {
        MasteryStatus.LEARNING: "",
        MasteryStatus.NEEDS_ANOTHER_STORY: " · try another story",
        MasteryStatus.NEEDS_LATER_DAY: " · confirm another day",
        MasteryStatus.MASTERED: " · mastered",
    }
)
_OUTCOME_PHRASES = frozendict(
    {
        Outcome.CORRECT: "got one right at the first try",
        Outcome.INCORRECT: "missed one at the first try",
    }
)


def render_skill_line(skill: str, estimate: SkillEstimate) -> str:
    """Return the skill's name after a bar, which is full only if the skill is mastered."""
    filled_count = _BAR_LENGTH
    if get_mastery_status(estimate) is not MasteryStatus.MASTERED:
        filled_count = min(round(estimate.mastery * _BAR_LENGTH), _BAR_LENGTH - 1)
    return f"{('▰' * filled_count).ljust(_BAR_LENGTH, '▱')} {escape_html(SKILLS[skill])}"


def render_progress(course: Course, progress: Progress, due_skills: Sequence[str]) -> Message:
    """Summarize the course. A list that is too long is cut to what needs attention."""
    lessons, skills = list(course.lessons.values()), list_estimated_skills(progress)
    lesson_heading, skill_heading = format_bold("Lessons"), format_bold("Skills")
    detail_buttons = []
    if len(lessons) > _MAX_LISTED_LESSONS:
        incomplete = [lesson for lesson in lessons if list_unsolved(lesson, progress)]
        lesson_heading += f": {len(lessons) - len(incomplete)} of {len(lessons)} complete"
        started = [lesson for lesson in incomplete if is_started(lesson, progress)]
        lessons = started[:_MAX_LISTED_LESSONS] or incomplete[:1]
        detail_buttons.append(ButtonSpec("All lessons", ListLessons()))
    if len(skills) > _MAX_LISTED_SKILLS:
        statuses = [get_mastery_status(progress.skills[skill]) for skill in skills]
        skill_heading += f": {statuses.count(MasteryStatus.MASTERED)} of {len(skills)} mastered"
        skill_heading += f", {len(due_skills)} due" if due_skills else ""
        skills.sort(key=lambda skill: (skill not in due_skills, progress.skills[skill].mastery))
        skills = skills[:_MAX_LISTED_SKILLS]
        detail_buttons.append(ButtonSpec("All skills", ShowPage(Menu.SKILLS)))
    lesson_lines = [lesson_heading, render_lesson_statuses(lessons, progress)]
    if count := len(progress.solved_after_solution):
        exercises = format_count(count, "exercise")
        lesson_lines.append(f"<i>{exercises} solved only after the solution.</i>")
    keyboard = [[buttons.CONTINUE, buttons.REVIEW if due_skills else buttons.PRACTICE]]
    keyboard.append(detail_buttons)
    if skills:
        keyboard.append([_EXPLAIN_ESTIMATE])
    skill_lines = _render_skill_statuses(skills, progress, due_skills)
    text = join_paragraphs(
        join_lines(lesson_lines),
        join_lines([skill_heading, skill_lines or "These fill in as you solve exercises."]),
    )
    return Message(text, keyboard)


def render_skill_list(progress: Progress, due_skills: Sequence[str], page_index: int) -> Message:
    page = select_page(list_estimated_skills(progress), Menu.SKILLS, page_index, _SKILLS_PER_PAGE)
    heading = join_sentences(format_bold("Skills"), page.position)
    text = join_lines([heading, _render_skill_statuses(page.entries, progress, due_skills)])
    return Message(text, [page.navigation_row, [buttons.CONTINUE, _EXPLAIN_ESTIMATE]])


def _render_skill_statuses(
    skills: Iterable[str], progress: Progress, due_skills: Sequence[str]
) -> str:
    lines = []
    for skill in skills:
        estimate = progress.skills[skill]
        suffix = " · due" if skill in due_skills else _STATUS_SUFFIXES[get_mastery_status(estimate)]
        lines.append(render_skill_line(skill, estimate) + suffix)
    return join_lines(lines)


def render_mastery(skill: str, estimate: SkillEstimate, other_skills: Iterable[str]) -> Message:
    """Show the latest update of `estimate` as one more use of Bayes' rule."""
    prior = min(max(round(estimate.prior_mastery, 2), 0.01), 0.99)
    likelihood, other_likelihood = get_likelihoods(estimate.outcome)
    product = round(prior * likelihood, 4)
    other_product = round((1 - prior) * other_likelihood, 4)
    total = product + other_product
    working = [
        f"Have it: {_format_product(prior, likelihood, product)}",
        f"Not yet: {_format_product(1 - prior, other_likelihood, other_product)}",
        f"Total: {format_number(total)}",
        f"{format_number(product)} ÷ {format_number(total)} = {format_fixed(product / total, 2)}",
    ]
    evidence = "You solved one with help, which is free: it counts neither for nor against."
    if estimate.outcome in _OUTCOME_PHRASES:
        evidence = (
            f"You {_OUTCOME_PHRASES[estimate.outcome]}. That happens {format_percent(likelihood)} "
            f"of the time with the skill, and {format_percent(other_likelihood)} without."
        )
    text = join_paragraphs(
        f"{format_bold(SKILLS[skill])}: you are a Bayesian update too.",
        f"<b>Prior.</b> Allowing for forgetting, I put the chance that you had it at {prior}.",
        f"<b>Evidence.</b> {evidence}",
        join_lines(["<b>Posterior.</b>", *map(format_code, working)]),
        f"Each problem also teaches, so I now say <b>{format_fixed(estimate.mastery, 2)}</b>. "
        f"Mastered is {MASTERY_THRESHOLD}, once you have also got it right without help "
        "in two stories and on two days.",
    )
    keyboard = [[ButtonSpec(SKILLS[other], ShowMastery(other))] for other in other_skills]
    if len(keyboard) > _MAX_OTHER_SKILL_BUTTONS:
        keyboard = [[ButtonSpec("Another skill", ShowPage(Menu.MASTERY))]]
    keyboard.append([ButtonSpec("Practise it", Practice(skill)), buttons.CONTINUE])
    return Message(text, keyboard)


def render_mastery_menu(progress: Progress, page_index: int) -> Message:
    page = select_page(list_estimated_skills(progress), Menu.MASTERY, page_index, _SKILLS_PER_PAGE)
    keyboard = [[ButtonSpec(SKILLS[skill], ShowMastery(skill))] for skill in page.entries]
    return Message("Which skill shall I explain?", [*keyboard, page.navigation_row])


def render_practice_menu(course: Course, page_index: int = 0) -> Message:
    skills = list(course.practice_items_by_skill)
    page = select_page(skills, Menu.PRACTICE, page_index, _SKILLS_PER_PAGE)
    keyboard = [[ButtonSpec(SKILLS[skill], Practice(skill))] for skill in page.entries]
    return Message(Notice.CHOOSE_SKILL, [*keyboard, page.navigation_row])


def render_review_opening(due_skills: Sequence[str]) -> str:
    first = SKILLS[due_skills[0]].lower()
    if len(due_skills) > 1:
        return f"Due: {first}, and {len(due_skills) - 1} more."
    return f"Due: {first}."


def render_nothing_due(day_count: int | None) -> Message:
    """`day_count` is the days until the next review, or None if no skill has been met."""
    text = "Nothing to review yet. Solve an exercise, and I'll bring its skill back in a few days."
    if day_count is not None:
        when = "tomorrow" if day_count == 1 else f"in {format_count(day_count, 'day')}"
        text = f"Nothing is due. Your next review is {when}."
    return Message(text, [[buttons.PRACTICE, buttons.LESSONS]])


def _format_product(prior: float, likelihood: float, product: float) -> str:
    return f"{format_number(prior)} × {format_number(likelihood)} = {format_number(product)}"
