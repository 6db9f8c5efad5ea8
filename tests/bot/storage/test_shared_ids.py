"""Two lessons of one directory that both have the exercise `q1`."""

import io
import json

from bot.storage.export import export_json_lines
from bot.storage.shared_ids import store_scopes
from content.lesson_files.loader import load_course
from dialogs.grading.result import GradeCode
from tests.support.dialog_harness import DialogHarness
from tests.support.uploads import build_lesson_file


def start_learner(store, directory):
    return DialogHarness(store_scopes(store, load_course(directory)), store=store).create_user()


def test_each_exercise_keeps_its_records_as_lessons_come_and_go(store, tmp_path):
    (tmp_path / "b.toml").write_bytes(build_lesson_file("week1"))
    start_learner(store, tmp_path).send_all("/exercise q1", "0.25")
    store.connection.execute("update records set problem = ''")  # as 0.1.0 stored them
    (tmp_path / "a.toml").write_bytes(build_lesson_file("week0", "Week 0", 0.6))

    learner = start_learner(store, tmp_path)
    assert len(learner.send("/exercise q1").buttons) == 2
    learner.send("/exercise week1/q1")
    assert learner.attempt.item_id == "q1"
    assert learner.send_all("/exercise week0/q1", "0.2").codes == [GradeCode.CORRECT]
    scoped_id = learner.attempt.item_id
    assert learner.progress.solved == {"q1", scoped_id}

    (tmp_path / "b.toml").unlink()
    learner = start_learner(store, tmp_path)
    learner.send("/exercise q1")
    assert learner.attempt.item_id == scoped_id
    export_json_lines(store.path, output := io.BytesIO())
    exported_ids = [json.loads(line)["exercise"] for line in output.getvalue().splitlines()]
    assert exported_ids == ["q1", "week0/q1"]
