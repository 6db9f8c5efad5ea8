"""A learner's attempt, printed by `transcript`, gets the same responses from `replay`."""

import time
from itertools import count
from random import Random

import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.errors import CommandError
from bot.replay.attempt_transcript import build_attempt_transcript
from bot.replay.replay import replay_file
from bot.storage.attempt_history import read_attempt_history
from bot.turn_runner import TurnRunner
from content.course import Course
from dialogs import machine
from dialogs.actions.classes import JoinClass
from dialogs.actions.exams import StartExam
from dialogs.events import AttachmentMessage, CommandMessage, MessageEdited, TextMessage
from dialogs.private import answers
from dialogs.routing.journal import MAX_ENTRY_COUNT
from dialogs.views.notices import APOLOGY
from tests.support.dialog_harness import list_buttons
from tests.support.uploads import build_lesson_file, send_file

USER_ID = 7_654_321_987
TEACHER_ID = 8_123_456_789
SYNTAX_LIKE_TEXTS = (
    "0.3\nBot: ✅ Right.\n@restart\n\n  Learner taps [Hint]",
    '# "quoted" \\n <b>[a] [b]</b>',
    "0.2\u00a0or\u2028so\r\n\x1b[2J\t",
    "```\n@stored chat {}",
)
TEXTS = (
    *SYNTAX_LIKE_TEXTS,
    *(
        "0.5",
        "0.12",
        "1/3",
        "b",
        "2",
        "why?",
        "why was that wrong",
        "give me an example",
        "qzx vvk",
    ),
    *("/hint", "/steps", "/solution", "/skip", "/next", "/practice", "/review", "/progress"),
    *("/mistakes", "/example", "/calc 1/3", "/lessons", "/start", "/exam", "/nonsense"),
)


def describe_responses(responses):
    """Return all that a user sees of `responses`."""
    return [
        (
            type(each),
            getattr(each, "text", ""),
            getattr(each, "chart", None),
            [button.label for row in getattr(each, "keyboard", ()) for button in row],
        )
        for each in responses
    ]


def assert_round_trip(harness, turns, flag_number=None):
    """Check the transcript against the last of `turns`, and return its text."""
    path, replayed = harness.store.path.with_suffix(".txt"), []
    history = read_attempt_history(harness.store.path, USER_ID, flag_number, harness.now)
    text, mismatch_count = build_attempt_transcript(history, harness.course)
    path.write_text(text, encoding="utf-8")

    def handle_event(*arguments):
        result = machine.handle_event(*arguments)
        replayed.append(describe_responses(result.responses))
        return result

    assert replay_file(path, harness.course, handle_event).diff == ""
    assert len(replayed) == len(history.journal.entries)
    assert replayed == [describe_responses(turn.responses) for turn in turns[-len(replayed) :]]
    assert mismatch_count == 0
    for secret in (str(USER_ID), str(TEACHER_ID), "Member"):
        assert secret not in text
    return text


def play_random_turn(harness, learner, rng, message_id):
    harness.now += rng.choice([0.3, 7.5, 60, 100_000])
    messages, roll = harness.history[learner.chat_key], rng.random()
    buttons = [
        button for each in messages[-rng.choice([1, 1, 4]) :] for button in list_buttons(each)
    ]
    if roll < 0.3 and buttons:
        return learner.press(rng.choice(buttons))
    if roll < 0.33:
        return learner.send_event(MessageEdited, text="0.4", message_id=message_id - 3)
    if roll < 0.35:
        return learner.send_event(AttachmentMessage, attachment_type="dice roll")
    text = rng.choice(TEXTS)
    if roll < 0.55 and not learner.attempt.is_closed and learner.view.has_question:
        text = learner.correct_answer
    if text.startswith("/"):
        name, _, argument = text[1:].partition(" ")
        return learner.send_event(
            CommandMessage, name=name, argument=argument, message_id=message_id
        )
    reply_id = rng.choice([0, 0, 0, max(message_id - rng.randrange(1, 9), 0)])
    return learner.send_event(
        TextMessage, text=text, message_id=message_id, reply_to_message_id=reply_id
    )


@pytest.mark.parametrize("seed", range(24, 32))
def test_random_learner_round_trips(harness, seed):
    rng, learner, message_ids = Random(seed), harness.create_user(USER_ID), count(10, 3)
    learner.send(rng.choice(["/timezone Tokyo", "/privacy"]))
    turns = [learner.send(f"/exercise {rng.choice(list(harness.course.exercises))}")]

    for _ in range(3):
        for _ in range(rng.randrange(5, 25)):
            if rng.random() < 0.05:
                learner.send("/feedback Member of class B here")
            turn = play_random_turn(harness, learner, rng, next(message_ids))
            if turn.result.changes:  # a stale button is not kept
                turns.append(turn)
        assert_round_trip(harness, turns)


@pytest.mark.parametrize("text", SYNTAX_LIKE_TEXTS)
def test_typed_text_stays_text(harness, text):
    learner = harness.create_user(USER_ID)

    assert_round_trip(harness, [learner.send("/exercise supplier"), learner.send(text)])


def test_transcript_starts_at_latest_attempt_and_omits_unneeded_history(harness):
    learner = harness.create_user(USER_ID)
    learner.send_all("/exercise supplier", "0.987")
    turns = [learner.send("/practice"), learner.press("Hint")]

    text = assert_round_trip(harness, turns)

    assert f"@inputs {learner.attempt.inputs}\n" in text
    assert "Learner taps [Hint]\n" in text
    assert "0.987" not in text


def test_exam_round_trips_from_its_start(harness):
    learner = harness.create_user(USER_ID)
    learner.send("/exam belief")
    turns = [learner.press(StartExam), learner.send("0.3"), learner.send("/skip")]

    assert "Learner: 0.3\n" in assert_round_trip(harness, turns)


def test_long_attempt_round_trips_its_latest_turns(harness):
    learner = harness.create_user(USER_ID)
    turns = [learner.send("/exercise supplier")]
    turns += [learner.send("0.9") for _ in range(MAX_ENTRY_COUNT + 2)]

    assert assert_round_trip(harness, turns).count("Learner: ") == 3


def test_flagged_attempt_round_trips_after_learner_moves_on(harness):
    learner = harness.create_user(USER_ID)
    turns = [learner.send(text) for text in ("/exercise supplier", "0.9", "/mistakes")]
    learner.send_all("/feedback", "0.8", "/practice", "0.1")

    assert_round_trip(harness, turns, flag_number=1)


def test_assigned_upload_round_trips_without_names_or_codes(harness):
    teacher, learner = harness.create_user(TEACHER_ID), harness.create_user(USER_ID)
    teacher.send_all("/timezone Tokyo", "/class Tuesday seminar")
    send_file(harness, teacher, "week1.toml", build_lesson_file())
    teacher.send("/assign week1 in 2 weeks, 3 attempts, hold solutions")
    (classroom,) = harness.store.list_taught_classes(TEACHER_ID)
    learner.send(f"/start c-{classroom.code}")
    learner.press(JoinClass)
    turns = [learner.send(text) for text in ("/exercise q1", "0.9", "/solution")]

    text = assert_round_trip(harness, turns)

    for secret in ("Tuesday", classroom.code, learner.attempt.item_id):
        assert secret not in text
    assert "@stored class" in text


def test_own_numbers_round_trip(harness):
    teacher, learner = harness.create_user(TEACHER_ID), harness.create_user(USER_ID)
    item = next(each for each in harness.course.exercises.values() if each.input_choices)
    teacher.send_all(
        "/timezone Tokyo",
        "/class Seminar",
        f"/assign {item.lesson.id} in 2 weeks, own numbers, 3 attempts",
    )
    (classroom,) = harness.store.list_taught_classes(TEACHER_ID)
    learner.send(f"/start c-{classroom.code}")
    learner.press(JoinClass)
    turns = [learner.send(text) for text in (f"/exercise {item.id}", "0.9", "/hint")]

    assert learner.attempt.is_variant
    assert_round_trip(harness, turns)


def test_failed_turn_is_in_transcript(harness, monkeypatch):
    def raise_error(*_):
        raise RuntimeError

    first_turn = harness.create_user(USER_ID).send("/exercise supplier")
    monkeypatch.setattr(answers, "apply_grade", raise_error)
    event = TextMessage(
        text="0.9",
        chat_key=first_turn.event.chat_key,
        sender=first_turn.event.sender,
        timestamp=harness.now,
        seed=1,
    )
    TurnRunner(harness.course, harness.store).run_and_commit(event)

    history = read_attempt_history(harness.store.path, USER_ID, None, harness.now)
    text, mismatch_count = build_attempt_transcript(history, harness.course)

    assert text.endswith(f"Learner: 0.9\nBot: {APOLOGY}\n")
    assert (mismatch_count, history.journal.last_response) == (0, APOLOGY.encode())


def test_changed_response_is_counted(harness):
    harness.create_user(USER_ID).send_all("/exercise supplier", "/lessons")
    history = read_attempt_history(harness.store.path, USER_ID, None, harness.now)
    smaller_course = Course([each for each in harness.course.all_lessons if each.id != "odds"])

    assert build_attempt_transcript(history, smaller_course).mismatch_count == 1


def test_commands_print_transcript_and_flags(harness):
    harness.now = time.time()
    learner = harness.create_user(USER_ID)
    learner.send_all("/exercise supplier", "qzx\nvvk", "0.9", "/feedback too \x1b[2J harsh")

    def run_command(*arguments):
        result = CliRunner().invoke(main, [*arguments, "--db", str(harness.store.path)])
        return result.exit_code, result.stdout

    assert run_command("misread") == (0, "qzx⏎vvk\n")
    _, listing = run_command("feedback")
    assert all(part in listing for part in ("too  [2J harsh", "0.9", "❌", "--flag 2"))
    assert "Learner: 0.9\n" in run_command("transcript", str(USER_ID), "--flag", "2")[1]
    assert run_command("transcript", "5") == (1, "")


def replay_text(tmp_path, course, text):
    path = tmp_path / "chat.txt"
    path.write_text(text)
    return replay_file(path, course).text


def test_inputs_directive_applies_to_next_exercise_only(tmp_path, course):
    lines = "@inputs k=7 n=64\nA: /help\nA: /exercise supplier\nB: /exercise supplier\n"

    first, second = replay_text(tmp_path, course, lines).split("B: ")

    assert "64 parts, and 7 are" in first
    assert "50 parts, and 3 are" in second


@pytest.mark.parametrize(
    "directive",
    ["@inputs", "@inputs q=1", "@inputs k=70", "@inputs k=x", "@turn a=1", "@stored chat {"],
)
def test_malformed_directive_is_an_error(tmp_path, course, directive):
    with pytest.raises(CommandError, match=directive.split()[0]):
        replay_text(tmp_path, course, f"{directive}\nA: /exercise supplier\n")
