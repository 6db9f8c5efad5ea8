"""Uploads through a real `serve` process, which checks each in a process of its own."""

import csv
import io
import json
import sys
from zipfile import ZipFile

import pytest

from bot.authoring import speed_check
from bot.authoring.upload_check import CheckRequest, check_upload
from bot.storage.export import export_json_lines
from bot.telegram.check_process import check_in_process
from content.files import MemoryFile
from dialogs.uploads import (
    MAX_DATASET_BYTES,
    MAX_LESSON_BYTES,
    CheckFailure,
    SaveUpload,
    Upload,
    UploadKind,
)
from tests.support.telegram_user import TelegramUser
from tests.support.uploads import DATASET, build_dataset_lesson_file, build_lesson_file
from tests.support.waiting import wait_until

CHECK_TIMEOUT_SECONDS = 150


async def create_class(telegram, user_id, name, *learners):
    teacher = TelegramUser(telegram, user_id, f"Teacher {user_id}")
    payload = (await teacher.ask(f"/class {name}")).text.partition("start=")[2].split()[0]
    for learner in learners:
        await learner.ask(f"/start {payload}")
        await learner.press_button("Join")
        await learner.read()
    return teacher


async def wait_for_text(user, text):
    await wait_until(lambda: text in user.texts[-1], repr(text), CHECK_TIMEOUT_SECONDS)
    return user.texts[-1]


async def read_document(user, command, suffix):
    message = await user.ask(command)
    while not (message.document and message.document.name.endswith(suffix)):
        message = await user.read()
    return message.document.content


def build_slow_lesson_file():
    """Every variant is unusable, so the check searches thousands for each exercise."""
    values = ", ".join(str(index) for index in range(1, 40))
    exercises = (
        f"""
[[exercise]]
id = "q{index}"
model = "beta"
given = {{ a = {index + 1}, b = 2, k = 30, n = 9000 }}
story = "Beta({{a}}, {{b}}), and {{k}} of {{n}}."
ask = [{{ value = "lower(hdi(x,0.9))", prompt = "Where does it start?", places = 1 }}]
vary = {{ b = [{values}], k = {{ from = 1, to = 200, step = 1 }} }}
"""
        for index in range(30)
    )
    return f'id = "slow"\ntitle = "Slow"\n{"".join(exercises)}'.encode()


async def test_oversized_and_slow_uploads_are_refused_while_another_chat_is_answered(
    serve, telegram, learner
):
    await serve.start("--check-seconds", "4")
    teacher = await create_class(telegram, 1, "Stats")
    teacher.send_document("big.csv", b"a" * (MAX_DATASET_BYTES + 1))
    assert "too large" in (await teacher.read()).text
    update = teacher.update_factory.build_document_update("big.toml", b"#" * (MAX_LESSON_BYTES + 1))
    del update["message"]["document"]["file_size"]
    telegram.push(update)
    await teacher.read()
    assert "too large" in (await teacher.read()).text
    assert telegram.call_counts["download"] == 0

    teacher.send_document("slow.toml", build_slow_lesson_file())
    notice = await teacher.read()
    await learner.ask("/exercise supplier")

    assert (await learner.ask("0.245")).text.startswith("✅")
    assert (await learner.ask("0.223")).photo
    assert teacher.messages[-1] == notice
    assert "took too long" in await wait_for_text(teacher, "Nothing has changed")
    assert not serve.query("select 1 from uploads")


async def test_upload_survives_a_kill_and_keeps_the_chats_order(tutor, telegram, learner):
    teacher = await create_class(telegram, 1, "Stats", learner)
    telegram.inject_fault("download", 502, times=1)
    teacher.send_document("clinic.toml", build_dataset_lesson_file())
    teacher.send_document("clinic.csv", DATASET)
    teacher.send_text("/assign clinic")
    await teacher.read()
    await tutor.restart(kill=True)

    await wait_for_text(learner, "Clinic")
    await learner.ask("/exercise records")
    await learner.ask("/lab")
    await learner.press_button("Get CSV")
    assert (await learner.read()).document.content.count(b"y,p") == 9
    assert (await learner.ask("9/30")).text.startswith("✅")
    archive = ZipFile(io.BytesIO(await read_document(teacher, "/export", ".zip")))
    assert archive.read("clinic.csv") == DATASET
    assert archive.read("clinic.toml") == build_dataset_lesson_file()


async def test_bound_group_is_answered_after_a_restart(tutor, telegram):
    teacher = await create_class(telegram, 1, "Stats")
    teacher.send_document("a.toml", build_lesson_file(title="Clinics"))
    await wait_for_text(teacher, "is live")
    admin = TelegramUser(telegram, 1, chat_id=-5)
    telegram.admins.add((-5, 1))
    await admin.ask("/useclass")
    await tutor.stop()
    admin.send_text("/round q1")
    await tutor.start()

    assert "Clinics" in (await admin.read()).text


async def test_failed_download_is_reported(tutor, telegram):
    teacher = await create_class(telegram, 1, "Stats")
    telegram.inject_fault("download", 404)
    teacher.send_document("a.csv", DATASET)

    await wait_for_text(teacher, "could not be fetched")
    assert not tutor.query("select 1 from uploads")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits memory")
async def test_check_stops_at_memory_limit():
    content = b"ill,test\n" + b"y,p\n" * 30_000_000
    dataset = SaveUpload(Upload(1, UploadKind.DATASET, "clinic.csv", "clinic.csv", 0, ""), content)
    request = CheckRequest(1, MemoryFile("a.toml", build_dataset_lesson_file()), (dataset,), 0)

    check = await check_in_process(60, request, memory_bytes=100_000_000)

    assert check.failure is CheckFailure.OUT_OF_MEMORY


@pytest.mark.parametrize("limit_name", ["MAX_LOAD_SECONDS", "MAX_TURN_SECONDS"])
def test_lesson_over_a_speed_limit_is_refused(course, monkeypatch, limit_name):
    monkeypatch.setattr(speed_check, limit_name, -1)
    request = CheckRequest(1, MemoryFile("a.toml", build_lesson_file()), (), 0)

    check = check_upload(request, course, speed_check.find_slow_parts)

    assert len(check.lessons[0].errors) == 1
    assert not check.files


async def test_two_teachers_with_the_same_ids_get_their_own_gradebooks(
    tutor, telegram, learner, peer
):
    first = await create_class(telegram, 1, "First", learner)
    second = await create_class(telegram, 2, "Second", peer)
    first.send_document("a.toml", build_lesson_file("week1", "Clinics", 0.7, ["q1", "q2"]))
    second.send_document("a.toml", build_lesson_file("week1", "Airports", 0.6, ["q1", "q2"]))
    for teacher in (first, second):
        await wait_for_text(teacher, "is live")
        await teacher.ask("/assign week1")
    await tutor.wait_until_idle()
    await learner.ask("/exercise q1")
    await tutor.restart()

    assert (await learner.ask("0.25")).text.startswith("✅")
    await learner.ask("/exercise q2")
    assert (await learner.ask("0.25")).text.startswith("✅")
    await peer.ask("/exercise q1")
    assert (await peer.ask("0.2")).text.startswith("✅")
    await peer.ask("/exercise q2")
    assert (await peer.ask("0.25")).text.startswith("❌")
    await tutor.restart(kill=True)

    await tutor.wait_until_idle()
    gradebooks = [await read_document(each, "/gradebook", ".csv") for each in (first, second)]
    tables = [list(csv.reader(io.StringIO(each.decode("utf-8-sig")))) for each in gradebooks]
    assert [[(row[2], float(row[3])) for row in table[1:]] for table in tables] == [
        [("Learner", 100)],
        [("Peer", 50)],
    ]
    for users, other_title in (((first, learner), "Airports"), ((second, peer), "Clinics")):
        for user in users:
            await user.ask(f"/lesson {other_title}")
            assert other_title not in repr(user.messages)
    export_json_lines(tutor.database_path, output := io.BytesIO())
    exported_ids = [json.loads(line)["exercise"] for line in output.getvalue().splitlines()]
    assert exported_ids == ["1/week1/q1", "1/week1/q2", "2/week1/q1", "2/week1/q2"]
