"""A learner's own mistakes, with what to do about each."""

from collections.abc import Sequence

from content.course import Course
from content.misconceptions import get_owner_id
from content.skills import SKILLS
from dialogs.actions.base import Action
from dialogs.actions.learning import Practice, PracticeMistake
from dialogs.html import escape_html, format_bold, format_count, join_lines, join_paragraphs
from dialogs.messages import ButtonSpec, Message
from dialogs.progress.mistakes import Mistake
from dialogs.views import buttons

_MAX_LISTED_MISTAKES = 3
_NO_MISTAKES = "I have no mistakes of yours to go over. When you make one, I'll keep it here."


def render_mistakes(course: Course, mistakes: Sequence[Mistake]) -> Message:
    """List the first few of `mistakes` that can be worded."""
    mistakes = [
        each
        for each in mistakes
        if course.find_misconception(each.misconception) or each.skill in SKILLS
    ]
    if not mistakes:
        return Message(_NO_MISTAKES, [[buttons.CONTINUE, buttons.PRACTICE]])
    paragraphs, keyboard = ["Your commonest mistakes:"], []
    for number, (misconception, skill, count) in enumerate(mistakes[:_MAX_LISTED_MISTAKES], 1):
        action: Action
        owner = course.items.get(get_owner_id(misconception))
        entry = course.find_misconception(misconception)
        if entry and owner:  # its method, and its default title, are in the author's notation
            title = owner.misconception_specs[misconception].title.strip() or owner.title
            action = PracticeMistake(misconception)
            advice = f"You made this slip in “{owner.title}”. {entry.follow_up_question}".rstrip()
        elif entry:
            title, action = entry.title, PracticeMistake(misconception)
            advice = f"You {entry.method}. {entry.follow_up_question}"
        else:
            title, action = SKILLS[skill], Practice(skill)
            advice = "Missed at the first try. Next time, start from a hint or go step by step."
        heading = f"{format_bold(f'{number}. {title}')} ({format_count(count, 'problem')})"
        paragraphs.append(join_lines([heading, escape_html(advice)]))
        if owner is None or owner in course.practice_items:  # no other problem can diagnose it
            keyboard.append([ButtonSpec(f"Practise: {title}", action)])
    return Message(join_paragraphs(*paragraphs), [*keyboard, [buttons.CONTINUE]])
