"""/mistakes, and practice on one of them."""

from content.variants.generator import get_possible_misconceptions
from dialogs.actions.learning import PracticeMistake, ShowMistakes
from dialogs.context import TurnContext
from dialogs.private.attempts import open_item
from dialogs.private.practice import open_practice_item, select_item
from dialogs.progress.mistakes import Mistake, list_mistakes
from dialogs.state import AttemptMode
from dialogs.views.mistakes import render_mistakes

_MAX_SEARCHED_RECORDS = 1000


def show_mistakes(context: TurnContext, _: ShowMistakes) -> None:
    context.responses.send(render_mistakes(context.course, _load_mistakes(context)))


def practice_mistake(context: TurnContext, action: PracticeMistake) -> None:
    """Open a problem that can diagnose the misconception, on the skill of its last occurrence."""
    misconception, course = action.misconception, context.course
    skills = (each.skill for each in _load_mistakes(context) if each.misconception == misconception)
    skill = next(skills, "")
    for items in (course.practice_items_by_skill.get(skill, ()), course.practice_items):
        if diagnostic_items := [
            i for i in items if misconception in get_possible_misconceptions(i)
        ]:
            item = select_item(context, diagnostic_items)
            open_item(
                context,
                item,
                AttemptMode.PRACTICE,
                prefers_variant=True,
                target_misconception=misconception,
            )
            return
    open_practice_item(context, skill)  # no problem targets a miscalculation


def _load_mistakes(context: TurnContext) -> list[Mistake]:
    records = context.store.list_recent_records(context.user_id, _MAX_SEARCHED_RECORDS)
    return list_mistakes(context.course, reversed(records))
