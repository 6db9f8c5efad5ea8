import pytest

from dialogs.questions.numeric import NumericQuestion
from tests.support.lessons import run_cli

# The test makes its key fail to be accepted, which only the simulated learner detects.
UNSOLVABLE_EXERCISE = """
id = "tiny-sd"
story = "The measurements are almost exact."
model = "normal"
given = { prior_mean = 1, prior_sd = 2, sigma = 0.000001, n = 4, mean = 5 }
ask = [{ value = "posterior_sd", prompt = "What is the SD?" }]
"""


def test_check_built_in_lessons():
    result = run_cli("check")
    assert result.exit_code == 0, result.output
    assert "supplier: posterior_good = 0.245, posterior_poor = 0.223" in result.output


@pytest.mark.parametrize("table_name", ["exercise", "practice"])
def test_check_reports_unsolvable_item(lesson_directory, table_name, monkeypatch):
    get_correct_answer = NumericQuestion.get_correct_answer
    monkeypatch.setattr(
        NumericQuestion,
        "get_correct_answer",
        lambda self, view: "0" if view.item.id == "tiny-sd" else get_correct_answer(self, view),
    )
    lesson_directory.add(f"[[{table_name}]]{UNSOLVABLE_EXERCISE}")
    assert lesson_directory.list_errors() == []
    result = run_cli("check", lesson_directory.path)
    assert result.exit_code == 1
    assert f"seeds.toml, {table_name} tiny-sd:" in result.output
    assert "posterior_duds" not in result.output  # an invalid lesson's answers are not listed
