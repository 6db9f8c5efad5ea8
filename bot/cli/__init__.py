"""The `bayes-tutor` command.

Each module defines related subcommands. Imports are lazy, so that one loads only what it uses.
"""

import os
from typing import Any

import click

from bot.cli import authoring, database, maintenance, replay, report, serve, tutor
from bot.cli.options import TOKEN_VARIABLE
from bot.errors import CommandError
lazy from content.errors import ContentError


class _OneLineErrorGroup(click.Group):
    """A command group that reports each expected error in one line."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (CommandError, ContentError) as error:
            raise click.ClickException(str(error)) from error
        except click.UsageError as error:
            error.ctx = None  # without a context, click omits the usage text
            raise


@click.group(
    cls=_OneLineErrorGroup,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="bayes-tutor")
@click.pass_context
def main(ctx: click.Context) -> None:
    """Teach Bayesian reasoning by conversation, on Telegram or in the terminal.

    With no command: `serve` if TELEGRAM_BOT_TOKEN is set, otherwise `chat`.
    """
    if ctx.invoked_subcommand is not None:
        return
    if os.environ.get(TOKEN_VARIABLE, "").strip():
        name, reason = "serve", "is set, so running `serve`: the Telegram bot"
    else:
        name, reason = "chat", "is not set, so running `chat`: the tutor in this terminal"
    click.echo(f"{TOKEN_VARIABLE} {reason}.", err=True)
    command = main.commands[name]
    with command.make_context(name, [], parent=ctx) as command_context:
        command.invoke(command_context)


for _command in (
    tutor.chat,
    tutor.read,
    tutor.solve,
    authoring.new,
    authoring.check,
    authoring.preview,
    serve.serve,
    serve.health,
    replay.replay,
    maintenance.feedback,
    maintenance.misread,
    maintenance.transcript,
    database.export,
    database.backup,
    report.report,
):
    main.add_command(_command)
