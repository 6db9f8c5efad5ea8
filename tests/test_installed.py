"""The built wheel, unpacked away from the checkout, contains every file that the commands need."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

from hatchling.build import build_wheel

ENTRY_POINT_CODE = "import sys, bot.cli; print(bot.cli.__file__); bot.cli.main(sys.argv[1:])"


def test_wheel_runs_lesson_and_commands(tmp_path, monkeypatch):
    monkeypatch.chdir(Path(__file__).parent.parent)
    install_directory = tmp_path / "installed"
    with zipfile.ZipFile(tmp_path / build_wheel(str(tmp_path))) as wheel:
        wheel.extractall(install_directory)

    def run_command(*arguments, stdin=""):
        output = subprocess.run(
            [sys.executable, "-c", ENTRY_POINT_CODE, *arguments],
            input=stdin,
            cwd=tmp_path,
            env=os.environ | {"PYTHONPATH": str(install_directory)},
            capture_output=True,
            encoding="utf-8",
            check=True,
        ).stdout
        assert output.startswith(str(install_directory))
        return output

    answers = (
        "/exercise anxiety|8%|0.75|/exercise ballot|3/11|/exercise fans|3/13|"
        "/exercise guessers|25/317|/exercise screening"
    )
    output = run_command("chat", "--db", "tutor.db", stdin=answers.replace("|", "\n"))
    assert "That is what you get" in output
    assert "is complete: 4 of 4" in output
    assert "Synthetic data" in output
    run_command("new", "lessons")
    run_command("check", "lessons")
    run_command("solve", "beta", "a=2", "b=98", "k=38", "n=2000", "--picture", "chart.png")
    assert (tmp_path / "chart.png").read_bytes().startswith(b"\x89PNG")
