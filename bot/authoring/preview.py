"""`bayes-tutor preview`: the real dialog with every answer correct, and then the answer key."""

from collections.abc import Iterable

from bot.authoring.answer_key import render_answer_key
from bot.authoring.simulated_learner import Exchange, SimulatedLearner, simulate_learner
from bot.errors import CommandError
from bot.terminal.output import ConsoleWriter
from bot.terminal.repl import print_responses
from content.course import Course
from content.item import Item
from dialogs.lookup import list_by_local_id


def run_preview(course: Course, name: str, uses_variant: bool, seed: int | None) -> None:
    """Preview the exercise or the lesson `name`. A `seed` implies `uses_variant`."""
    name, writer = name.strip().lower(), ConsoleWriter()
    uses_variant = uses_variant or seed is not None
    with simulate_learner(course, seed if uses_variant else 0) as learner:
        items = list_by_local_id(name, (item for item in course.items.values() if not item.card))
        if len(items) > 1:
            names = ", ".join(item.qualified_id for item in items)
            raise CommandError(f"Several lessons have {name}. Name one of {names}.")
        if items:
            _preview_exercise(writer, learner, items[0], uses_variant)
        elif name not in course.lessons:
            raise CommandError(
                f"There is no exercise or lesson {name[:40]!r}. `bayes-tutor check` lists their "
                "ids. For your own, add --lessons DIR."
            )
        elif uses_variant:
            raise CommandError("Fresh numbers are for one exercise. Name one, not the lesson.")
        else:
            _print_exchanges(writer, learner, learner.complete_lesson(course.lessons[name]))


def _preview_exercise(
    writer: ConsoleWriter, learner: SimulatedLearner, item: Item, uses_variant: bool
) -> None:
    if uses_variant and not item.input_choices:
        raise CommandError(
            f"{item.local_id} has no fresh numbers. Give it a vary, or leave that out."
        )
    opening = learner.send(f"/exercise {item.qualified_id}")
    if uses_variant and not learner.get_latest_attempt().attempt.is_variant:
        opening = learner.send("/again")
    view = learner.get_latest_attempt()
    print_responses(writer, learner.session, opening.responses)
    _print_exchanges(writer, learner, learner.answer_open_item())
    writer.write_line("── For the teacher ──\n", "dim")
    writer.write_message(render_answer_key(view))


def _print_exchanges(
    writer: ConsoleWriter, learner: SimulatedLearner, exchanges: Iterable[Exchange]
) -> None:
    for line, responses in exchanges:
        writer.write_line(f"> {line}\n", "bold")
        print_responses(writer, learner.session, responses)
