"""The commands for learners: `chat`, `read` and `solve`."""

import json
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import click
lazy import msgspec

from bot.cli.options import add_db_option, add_lessons_option, build_option
from bot.errors import CommandError
lazy from bot.authoring.message_report import EMPTY_REPORT, describe_message
lazy from bot.charts.render import render_png
lazy from bot.logging_config import configure_logging
lazy from bot.terminal.input import read_stdin_lines
lazy from bot.terminal.output import ConsoleWriter
lazy from bot.terminal.repl import run_chat
lazy from bot.terminal.solver import describe_grade, render_grade
lazy from content import models
lazy from content.lesson_files.loader import load_course
lazy from content.models.own_problems import format_problem
lazy from content.models.queries.inputs import ANSWER_KEY, parse_request
lazy from dialogs.parsing.numbers import parse_numbers, parse_offer
lazy from dialogs.parsing.types import QUANTITY_TYPES_BY_NAME, ParseFailure
lazy from dialogs.views.parse_errors import describe_parse_failure
lazy from dialogs.views.solver.results import render_solver_result

_PACKAGE_PREFIXES = ("bot.", "content.", "dialogs.")


@click.command("chat")
@add_db_option
@add_lessons_option
def chat(db: Path, lessons: Path | None) -> None:
    """Learn in this terminal, with no account.

    It also reads piped lines, and ends at the end of its input.

    Example: bayes-tutor chat
    """
    with _import_lazily():
        configure_logging()
        run_chat(load_course(lessons), db)


@contextmanager
def _import_lazily() -> Iterator[None]:
    """Load each of the project's modules on first use, since the first prompt needs few of them."""
    sys.set_lazy_imports_filter(lambda importer, *_: (importer or "").startswith(_PACKAGE_PREFIXES))
    sys.set_lazy_imports("all")
    try:
        yield
    finally:
        sys.set_lazy_imports("normal")
        sys.set_lazy_imports_filter(None)


@click.command("read")
@build_option(
    "--ask",
    "quantity_type_name",
    type=click.Choice(["probability", "number", "count", "odds", "money"], case_sensitive=False),
    default="probability",
    help="What the question wants.",
)
@build_option("--exercise", "item_id", help="Show how this exercise understands each message.")
@add_lessons_option
def read(quantity_type_name: str, item_id: str | None, lessons: Path | None) -> None:
    """Show how replies are read.

    Takes one JSON string a line, and prints one JSON object for each.

    Example: echo '"three in four"' | bayes-tutor read --ask probability
    """
    if item_id:
        course = load_course(lessons)
        if not (item := course.items.get(item_id.strip().lower())):
            raise CommandError(
                f"There is no exercise {item_id[:40]!r}. `bayes-tutor check` lists their ids. "
                "For your own, add --lessons DIR."
            )
        describe, empty_fields = partial(describe_message, course, item), EMPTY_REPORT
    else:
        describe, empty_fields = partial(_describe_numbers, quantity_type_name), {"values": None}
    for line in read_stdin_lines():
        try:
            fields = describe(msgspec.json.decode(line, type=str).strip())
        except msgspec.DecodeError:
            fields = {**empty_fields, "why": 'This line is not a JSON string, such as "0.75".'}
        click.echo(json.dumps(fields))


def _describe_numbers(quantity_type_name: str, text: str) -> dict[str, object]:
    """Parse `text` as an answer, and return the object that `read` prints."""
    quantity_type = QUANTITY_TYPES_BY_NAME[quantity_type_name]
    result = parse_numbers(text, quantity_type)
    if not isinstance(result, ParseFailure):
        return {"values": [float(number.value) for number in result]}
    offered = [float(number.value) for number in parse_offer(result, quantity_type)]
    confirmation = {"confirm": offered} if offered else {}
    return {"values": None, **confirmation, "why": describe_parse_failure(result)}


class _SolveCommand(click.Command):
    """A command whose help lists the registered models, which are imported only for that."""

    def format_help_text(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        super().format_help_text(ctx, formatter)
        rows = [
            (name, " ".join(spec.name for spec in model_class.input_specs))
            for name, model_class in models.MODELS.items()
        ]
        with formatter.indentation():
            formatter.write_paragraph()
            formatter.write_dl(rows)
            formatter.write_paragraph()
            formatter.write_text(f"Example: bayes-tutor solve {models.format_example_inputs()}")


# Unknown options pass through, so that the -3 of `mean = -3` is a value.
@click.command("solve", cls=_SolveCommand, context_settings={"ignore_unknown_options": True})
@click.argument("model_name", metavar="MODEL")
@click.argument(
    "inputs", nargs=-1, metavar="KEY=VALUE... [vs KEY=VALUE...] [ask=QUERY]... [answer=TEXT]"
)
@build_option("--json", "as_json", is_flag=True, help="Print the results as one JSON object.")
@build_option(
    "--picture",
    "png_path",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also draw the picture into this .png file.",
)
def solve(model_name: str, inputs: tuple[str, ...], as_json: bool, png_path: Path | None) -> None:
    """Work your own problem: the table, the working and the picture.

    Values may be decimals, fractions or percents. Lists take commas. Quote a question,
    as in "ask=P(x>0.5)". answer=0.25 checks your own answer.
    """
    for argument in (model_name, *inputs):
        if re.match(r"--[a-z]", argument):
            raise click.NoSuchOption(argument)
    if png_path and png_path.suffix.lower() != ".png":
        raise CommandError("The picture is a PNG: give --picture a name that ends in .png.")
    request = parse_request(" ".join(inputs))
    model = models.build_model_from_user_input(model_name, request)
    answer = request.get(ANSWER_KEY)
    line = format_problem(model.name, request)
    if png_path:
        try:
            png_path.write_bytes(render_png(model.build_default_chart()))
        except OSError as error:
            raise CommandError(f"Cannot write {png_path}: {error.strerror}.") from error
    if as_json:
        grade_fields = {} if answer is None else describe_grade(line, answer)
        click.echo(json.dumps(model.to_json() | grade_fields))
        return
    writer, result = ConsoleWriter(), render_solver_result(model)
    if answer is not None:
        writer.write_message(render_grade(line, answer))
    writer.write_message(result.full_text, chart=result.chart)
