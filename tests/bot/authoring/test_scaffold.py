from tests.support.lessons import run_cli


def test_new_creates_valid_sample_with_correct_answers(tmp_path):
    output_directory = tmp_path / "a" / "b"
    assert run_cli("new", output_directory).exit_code == 0
    lines = (output_directory / "synthetic-seeds.csv").read_text().split()
    rows = (line.split(",") for line in lines)
    light_peas = [dud for crop, dud, grams in rows if crop == "pea" and float(grams) < 0.3]

    result = run_cli("check", output_directory)
    assert result.exit_code == 0
    assert "warning" not in result.output
    assert f"floating-seed: posterior_duds = {14 / 22:.3f}" in result.output
    assert f"posterior = {light_peas.count('yes') / len(light_peas):.3f}" in result.output


def test_new_writes_nothing_if_one_file_exists(lesson_directory):
    lesson_directory.lesson.unlink()
    lesson_directory.dataset.write_text("mine")
    result = run_cli("new", lesson_directory.path)
    assert result.exit_code == 1
    assert lesson_directory.dataset.name in result.output
    assert [path.read_text() for path in lesson_directory.path.iterdir()] == ["mine"]


def test_new_reports_unwritable_directory(tmp_path):
    (tmp_path / "file").touch()
    result = run_cli("new", tmp_path / "file" / "lessons")
    assert (result.exit_code, len(result.output.splitlines())) == (1, 1)
