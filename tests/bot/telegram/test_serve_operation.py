"""Starting, monitoring and backing up a real `serve` process."""

import asyncio
import json
import os
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.telegram.client import INVALID_TOKEN_MESSAGE
from tests.support.process import ServeProcess
from tests.support.rows import read_database_bytes
from tests.support.telegram_user import TelegramUser
from tests.support.waiting import wait_until


def run_command(*arguments):
    return CliRunner().invoke(main, [str(argument) for argument in arguments])


async def get_startup_error(serve, *options, **environment):
    """Assert that `serve` exits with status 1 and one line of output, and return that line."""
    serve.spawn(*options, **environment)
    assert await serve.wait_for_exit() == 1
    [line] = serve.read_log().splitlines()
    return line


async def test_installed_command_serves_if_token_is_set(telegram, learner, tmp_path):
    environment = os.environ | {
        "TELEGRAM_BOT_TOKEN": telegram.token,
        "BAYES_TUTOR_API_URL": telegram.url,
        "BAYES_TUTOR_DB": str(tmp_path / "new" / "tutor.db"),
    }
    process = await asyncio.create_subprocess_exec(
        Path(sys.executable).with_name("bayes-tutor"),
        env=environment,
        stderr=asyncio.subprocess.PIPE,
    )
    try:
        await learner.ask("/start")
        await wait_until(lambda: len(telegram.menus) == 3)
    finally:
        process.terminate()
        await process.communicate()
    assert process.returncode == 0
    assert {path.stat().st_mode & 0o077 for path in (tmp_path / "new").iterdir()} == {0}


@pytest.mark.parametrize(
    ("token", "expected_text"),
    [
        ("", "Set TELEGRAM_BOT_TOKEN"),
        ("a token", "not a token"),
        ("1:wrong", INVALID_TOKEN_MESSAGE),
    ],
)
async def test_invalid_token(serve, token, expected_text):
    line = await get_startup_error(serve, TELEGRAM_BOT_TOKEN=token)
    assert expected_text in line
    assert "1:wrong" not in line


async def test_unreachable_api(serve, telegram):
    telegram.inject_fault("*", "disconnect")
    assert telegram.url in await get_startup_error(serve)
    assert telegram.call_counts == {"getMe": 3}


async def test_second_instance_is_rejected(tutor, telegram, tmp_path, learner):
    assert "already serving" in await get_startup_error(ServeProcess(telegram, tmp_path, "second"))
    await learner.ask("/start")
    assert tutor.is_alive


async def test_unwritable_database(serve, tmp_path):
    (tmp_path / "file").touch()
    serve.database_path = tmp_path / "file" / "tutor.db"
    assert "Cannot write to the database" in await get_startup_error(serve)


async def test_newer_database_is_rejected_unchanged(serve, store):
    store.connection.execute(
        "insert into _sqlite_migrations (migration_set, name) values ('bayes-tutor', 'future')"
    )
    store.close()
    before = serve.database_path.read_bytes()
    assert "newer Bayes Tutor" in await get_startup_error(serve)
    assert read_database_bytes(serve.database_path) == before


async def test_health_follows_last_successful_poll(serve, telegram, learner):
    def is_healthy(max_age):
        return (
            run_command("health", "--db", serve.database_path, "--max-age", max_age).exit_code == 0
        )

    assert not is_healthy(90)
    await serve.start()
    await wait_until(lambda: is_healthy(90))
    outage = telegram.inject_fault("getUpdates", 502)
    learner.send_text("/start")  # ends the long poll, if one began before the outage
    await wait_until(lambda: not is_healthy(1))
    outage.disable()
    await wait_until(lambda: is_healthy(1))
    await serve.stop()
    assert not is_healthy(90)


async def test_export_and_backup_while_serving(tutor, telegram, learner, tmp_path):
    await learner.ask("/exercise supplier")
    await learner.ask("0.245")
    await tutor.wait_until_idle()
    [line] = run_command("export", "--db", tutor.database_path).stdout.splitlines()
    expected = {"user_id": 7, "exercise": "supplier", "text": "0.245", "verdict": "right"}
    assert expected.items() <= json.loads(line).items()

    backup_path = tmp_path / "backup.db"
    assert run_command("backup", "--db", tutor.database_path, backup_path).exit_code == 0
    assert backup_path.stat().st_mode & 0o777 == 0o600
    await learner.ask("/exercise anxiety")
    await tutor.kill()

    for path in tmp_path.glob("tutor.db*"):
        path.unlink()
    backup_path.copy(tutor.database_path)
    await tutor.start()
    assert (await learner.ask("0.223")).text.startswith("✅")


async def test_user_data_is_exported_and_then_erased(tutor, telegram, peer):
    user_id, name, answer_text = 7_123_456_789, "Zebedee", "0.2718281828"
    private, member = (
        TelegramUser(telegram, user_id, name),
        TelegramUser(telegram, user_id, name, chat_id=-5),
    )
    await peer.ask("/exercise supplier")
    await peer.ask("0.245")
    await private.ask("/exercise supplier")
    await private.ask(answer_text)
    await private.ask("/class Stats")
    for _ in range(2):
        card = await member.ask("/round supplier")
        await member.ask("0.5", reply_to=card)
        await member.ask("/reveal")
    await member.ask("/lesson updating")
    private.send_text("/export")
    [export] = await wait_until(lambda: [sent for sent in private.messages if sent.document])
    assert answer_text in [
        record["text"] for record in json.loads(export.document.content)["records"]
    ]

    byte_strings = [name.encode(), answer_text.encode(), str(user_id).encode(), user_id.to_bytes(6)]
    assert all(value in read_database_bytes(tutor.database_path) for value in byte_strings)
    await private.ask("/forget")
    await private.press_button("Erase everything")
    await tutor.wait_until_idle()
    await wait_until(
        lambda: not any(value in read_database_bytes(tutor.database_path) for value in byte_strings)
    )
    await tutor.wait_for_log("vacuumed the database")
    assert (await peer.ask("0.223")).text.startswith("✅")
    assert tutor.list_graded_answers(peer.id)[:1] == [("0.245", "right")]
    assert answer_text not in tutor.read_log()
    assert tutor.query("pragma integrity_check") == [("ok",)]
