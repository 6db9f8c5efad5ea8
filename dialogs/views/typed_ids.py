"""Asking which of several lessons or exercises with one id was meant."""

from collections.abc import Mapping, Sequence

from content.item import Item
from content.lesson import Lesson
from dialogs.actions.base import Action
from dialogs.html import escape_html, format_code, join_lines, truncate_text
from dialogs.messages import ButtonSpec, Message

_MAX_CHOICE_COUNT = 10
_MAX_TITLE_LENGTH = 28


def render_id_choice(
    matches: Sequence[Item | Lesson], action_type: type[Action], class_names: Mapping[int, str]
) -> Message:
    """`class_names` has a class of each teacher, by their id."""
    lines, rows = [f"There is more than one {format_code(matches[0].local_id)}. Which one?"], []
    for number, entry in enumerate(matches[:_MAX_CHOICE_COUNT], 1):
        lesson = entry.lesson if isinstance(entry, Item) else entry
        label = f"{number}. {truncate_text(lesson.title, _MAX_TITLE_LENGTH)}"
        class_name = class_names.get(lesson.owner_id)
        lines.append(escape_html(f"{label} ({class_name})" if class_name else label))
        rows.append([ButtonSpec(label, action_type.from_argument(entry.id))])
    if len(matches) > _MAX_CHOICE_COUNT and isinstance(last := matches[-1], Item):
        command = format_code(f"/{action_type.verb} {last.qualified_id}")
        lines.append(f"For another, add its lesson, as in {command}.")
    return Message(join_lines(lines), rows)


def render_group_id_choice(matches: Sequence[Item | Lesson], verb: str) -> Message:
    """List a command for each of `matches`, because a group's buttons cannot start a round."""
    names = [each.qualified_id if isinstance(each, Item) else each.local_id for each in matches]
    lines = [f"There is more than one {format_code(matches[0].local_id)}. Send one of these:"]
    for name, entry in zip(names[:_MAX_CHOICE_COUNT], matches, strict=False):
        command = format_code(f"/{verb} {name if names.count(name) == 1 else entry.id}")
        lines.append(f"{command} ({escape_html(truncate_text(entry.title, _MAX_TITLE_LENGTH))})")
    return Message(join_lines(lines))
