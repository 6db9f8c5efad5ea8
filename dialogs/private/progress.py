"""/progress, and the explanation of one skill's estimate."""

from content.skills import SKILLS
from dialogs.actions.learning import ShowMastery, ShowProgress
from dialogs.context import TurnContext
from dialogs.interaction.interruptions import reject_action
from dialogs.views.notices import Notice
from dialogs.views.progress import render_mastery, render_progress


def show_progress(context: TurnContext, _: ShowProgress) -> None:
    due_skills = context.recorder.list_due_skills()
    context.responses.send(render_progress(context.course, context.get_progress(), due_skills))


def show_mastery(context: TurnContext, action: ShowMastery) -> None:
    estimates = context.get_progress().skills
    if not (skills := [skill for skill in estimates if skill in SKILLS]):
        reject_action(context, Notice.NO_SKILL_ESTIMATES)
        return
    skill = action.skill
    if skill not in skills:
        skill = max(skills, key=lambda other: estimates[other].reviewed_at)
    skills.remove(skill)
    context.responses.send(render_mastery(skill, estimates[skill], skills))
