"""docs/cli.md and `--help` cover every command and option."""

import re
from pathlib import Path

import click
import pytest

from bot.cli import main
from tests.support.lessons import run_cli

PAGE = (Path(__file__).parents[3] / "docs" / "cli.md").read_text("utf-8")
INTRODUCTION, *_names_and_sections = re.split(r"^## (\w+)\n", PAGE, flags=re.MULTILINE)
SECTIONS = dict(zip(_names_and_sections[::2], _names_and_sections[1::2], strict=True))


def test_sections_match_commands():
    assert SECTIONS.keys() == main.commands.keys()


@pytest.mark.parametrize("name", main.commands)
def test_command_has_example_and_documented_options(name):
    command, section = main.commands[name], SECTIONS[name]
    assert f"bayes-tutor {name}" in run_cli(name, "--help").output.partition("Example:")[2]
    options = {param.opts[0]: param for param in command.params if isinstance(param, click.Option)}
    assert set(re.findall(r"--[a-z][a-z-]+", section)) == options.keys()
    for flag, option in options.items():
        assert option.help
        assert re.search(rf"\| `{flag}\b[^|]*\| `{option.envvar}` \| \S", INTRODUCTION + section)
