import re
from collections import Counter

import pytest
from msgspec.structs import replace

from dialogs.actions import learning
from dialogs.commands import (
    ADMIN_MENU,
    COMMANDS,
    COMMANDS_BY_NAME,
    GROUP_MENU,
    PRIVATE_COMMANDS_BY_NAME,
    PRIVATE_MENU,
)
from dialogs.routing import group_chat, private_chat
from tests.support.dialog_harness import DialogHarness

COMMAND_NAMES_BY_ALIAS = {
    "continue": "next",
    "cancel": "next",
    "stop": "next",
    "step": "steps",
    "calculator": "calc",
    "menu": "lessons",
    "exercises": "exercise",
    "practise": "practice",
    "upload": "uploads",
}


def test_command_names_are_unique():
    assert len(COMMANDS_BY_NAME) == len(COMMANDS)


def test_aliases_are_unique_and_complete():
    aliases = Counter(alias for spec in COMMANDS for alias in spec.aliases)
    assert aliases == Counter(list(COMMAND_NAMES_BY_ALIAS))


def test_no_alias_hides_private_command():
    hidden_specs = [spec for spec in COMMANDS if PRIVATE_COMMANDS_BY_NAME[spec.name] is not spec]
    assert [spec.name for spec in hidden_specs] == ["stop"]
    assert hidden_specs[0].action_type not in private_chat.HANDLERS


@pytest.mark.parametrize(("alias", "name"), COMMAND_NAMES_BY_ALIAS.items())
def test_alias_has_same_result_as_command(course, alias, name):
    def run_command(command):
        learner = DialogHarness(course).create_user()
        turn = learner.send_all("/exercise anxiety", command)
        # The journal has the command as it was typed.
        state = replace(learner.chat_state, journal=None)
        return turn.responses, turn.codes, state, learner.list_records()

    assert run_command(f"/{alias}") == run_command(f"/{name}")


def test_alias_is_ignored_in_group(member):
    assert member.send("/menu").responses == []


@pytest.mark.parametrize(
    ("menu", "handlers", "expected_names"),
    [
        (
            PRIVATE_MENU,
            private_chat.HANDLERS,
            """next hint steps example solution skip calc explain lessons exercise practice review
            exam formulas mistakes progress solve remind class assign report gradebook uploads
            feedback privacy export forget help""",
        ),
        (
            GROUP_MENU,
            group_chat.HANDLERS,
            "round reveal lesson set open catchup next progress leaderboard help",
        ),
        (
            ADMIN_MENU,
            group_chat.HANDLERS,
            """round reveal lesson set open catchup next progress leaderboard help useclass stop
            settings schedule""",
        ),
    ],
    ids=["private", "group", "admin"],
)
def test_menu_lists_handled_commands_within_telegram_limits(menu, handlers, expected_names):
    assert [name for name, _ in menu] == expected_names.split()
    for name, description in menu:
        assert COMMANDS_BY_NAME[name].action_type in handlers
        assert re.fullmatch("[a-z0-9_]{1,32}", name)
        assert 1 <= len(description) <= 256


@pytest.mark.parametrize(
    ("name", "argument", "expected_action"),
    [
        ("lesson", "  belief \n", learning.OpenLesson("belief")),
        ("hint", "please", learning.ShowHint()),
        ("solution", "yes", learning.ShowSolution(is_confirmed=False)),
    ],
)
def test_build_action(name, argument, expected_action):
    assert COMMANDS_BY_NAME[name].build_action(argument) == expected_action
