import pytest

from dialogs.actions import learning
from dialogs.actions.classes import AssignmentChange
from dialogs.actions.registry import PRIVATE_ACTION_TYPES
from dialogs.commands import PRIVATE_COMMANDS_BY_NAME
from dialogs.events import AttachmentMessage, BotAdded, MessageEdited
from dialogs.grading.result import GradeCode
from dialogs.parsing.intent_types import Topic
from dialogs.routing.private_chat import HANDLERS
from dialogs.state.records import ActivityKind
from dialogs.views.notices import Notice

GROUP_ONLY_COMMANDS = {
    "round",
    "reveal",
    "leaderboard",
    "settings",
    "set",
    "catchup",
    "schedule",
    "useclass",
}
TELEGRAM_ONLY_COMMANDS = {
    "askid",
    "assign",
    "class",
    "extend",
    "feedback",
    "gradebook",
    "leave",
    "manage",
    "message",
    "myid",
    "newlink",
    "readmit",
    "remind",
    "remove",
    "report",
    "roster",
    "teachers",
    "timezone",
    "upload",
    "uploads",
}


def test_every_decodable_action_has_handler():
    action_types = {*PRIVATE_ACTION_TYPES.values(), *AssignmentChange.__subclasses__()}
    assert action_types - set(HANDLERS) == {AssignmentChange}  # it decodes to its subclasses


@pytest.mark.parametrize(
    ("bot_username", "expected_telegram_only"),
    [("tutor_bot", set()), (None, TELEGRAM_ONLY_COMMANDS)],
    ids=["telegram", "terminal"],
)
def test_every_command_is_handled_or_refused(harness, bot_username, expected_telegram_only):
    harness.store.bot_username = bot_username
    turns = {
        name: harness.create_user(user_id).send(f"/{name}")
        for user_id, name in enumerate(PRIVATE_COMMANDS_BY_NAME, 1)
    }

    def find_commands(notice):
        return {name for name, turn in turns.items() if notice in turn.codes}

    assert [name for name, turn in turns.items() if not turn.responses] == []
    assert find_commands(Notice.GROUP_ONLY) == GROUP_ONLY_COMMANDS
    assert find_commands(Notice.TELEGRAM_ONLY) == expected_telegram_only


def test_help_lists_telegram_commands_only_on_telegram(harness, learner):
    assert "/remind" in learner.send("/help").text
    harness.store.bot_username = None
    assert "/remind" not in learner.send("/help").text


def test_unknown_command_suggests_closest(learner):
    assert "/hint" in learner.send("/hnit").text
    assert "/help" in learner.send("/zzzzzz").text


def test_first_text_starts_course(learner):
    learner.send("hello")
    assert learner.attempt.item_id == "opening/guess"


def test_stale_button_changes_nothing(learner):
    learner.send("/exercise anxiety")
    skip_button = learner.find_button(learning.Skip)
    learner.send("/exercise fans")
    turn = learner.press(skip_button)
    assert (turn.codes, turn.result.changes) == ([Notice.STALE_BUTTON], [])


@pytest.mark.parametrize(
    ("event_type", "fields"),
    [
        (AttachmentMessage, {"attachment_type": "sticker"}),
        (AttachmentMessage, {"attachment_type": "photo"}),
        (MessageEdited, {}),
    ],
)
def test_non_text_event_leaves_attempt_unchanged(learner, event_type, fields):
    learner.send("/exercise anxiety")
    attempt = learner.attempt
    assert learning.ShowHint() in learner.send_event(event_type, **fields).actions
    assert (learner.attempt, learner.list_records(ActivityKind.ANSWER)) == (attempt, [])


def test_group_event_is_ignored(learner):
    assert learner.send_event(BotAdded).responses == []


@pytest.mark.parametrize("command", ["/help", "/privacy", "/explain prior", "/calc 1+1", "/lab"])
def test_reference_command_keeps_subdialog(learner, command):
    learner.send_all("/solve beta a=1", command)
    assert learner.chat_state.subdialog.inputs == (("a", "1"),)


@pytest.mark.parametrize("command", ["/cancel", "/hint", "/progress", "/lessons"])
def test_other_command_closes_subdialog(learner, command):
    learner.send_all("/exercise anxiety", "/solve beta a=1", command)
    assert learner.chat_state.subdialog is None
    assert learner.send("0.75").codes == [GradeCode.CORRECT]


def test_subdialog_receives_text_instead_of_attempt(learner):
    learner.send_all("/exercise anxiety", "/solve beta", "0.75")
    assert learner.chat_state.subdialog.inputs == (("a", "0.75"),)
    assert learner.list_records(ActivityKind.ANSWER) == []


def test_text_while_idle(course, learner):
    learner.send_all("/exercise anxiety", "0.75")
    assert course.terms["prior"].meaning in learner.send("what is a prior?").text
    assert learner.send("0.5").codes == [Topic.ANSWER, Notice.NOTHING_OPEN]
    learner.send("ok")
    assert not learner.attempt.is_closed


def test_approximate_label_while_idle_selects_lesson(learner):
    learner.send_all("/lessons", "estimating a rat")
    assert learner.chat_state.lesson_id == "rates"
