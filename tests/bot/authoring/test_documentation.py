"""docs/authoring.md and docs/models.md agree with the commands and the schema."""

import re
import textwrap
from pathlib import Path

from content.lesson_files import schema
from content.models import MODELS
from content.models.inputs import StoryLabels
from content.skills import SKILLS
from tests.support.lessons import run_cli

DOCS_DIRECTORY = Path(__file__).parents[3] / "docs"
GUIDE = "".join(
    (DOCS_DIRECTORY / name).read_text("utf-8") for name in ("authoring.md", "models.md")
)


def test_guide_shows_real_error_line(lesson_directory):
    lesson_directory.edit("[0.2, 0.8]", "[0.2, 0.7]")
    result = run_cli("check", lesson_directory.path)
    assert result.exit_code == 1
    assert result.output.splitlines()[0] in GUIDE.splitlines()


def test_guide_shows_real_dataset_report(lesson_directory):
    (excerpt,) = re.findall(r"```text\n(synthetic-seeds.*?)```", GUIDE, re.DOTALL)
    assert textwrap.indent(excerpt, "    ") in run_cli("check", lesson_directory.path).output


def test_guide_example_is_valid_and_can_be_previewed(tmp_path):
    (example,) = re.findall(r"```toml\n(.*?)```", GUIDE, re.DOTALL)
    (tmp_path / "alarms.toml").write_text(example, "utf-8")
    result = run_cli("check", tmp_path)
    assert result.exit_code == 0
    assert "warning" not in result.output
    assert f"posterior_thefts = {18 / 38:.3f}" in result.output
    assert f"gives {18 / 38:.3f}" in GUIDE

    assert "6 of 6." in run_cli("preview", "alarms", "--lessons", tmp_path).output
    item_ids = re.findall(r'id = "(alarm-\w+)"', example)
    exit_codes = [run_cli("preview", each, "--lessons", tmp_path).exit_code for each in item_ids]
    assert exit_codes == [0] * 6


def test_guide_names_every_key():
    structs = [each for each in vars(schema).values() if hasattr(each, "__struct_fields__")]
    names = {name for struct in (StoryLabels, *structs) for name in struct.__struct_fields__}
    names |= {*SKILLS, *MODELS}
    names |= {spec.name for model in MODELS.values() for spec in model.input_specs}
    names |= {name for model in MODELS.values() for name in model.list_input_names()} - {"group"}
    pages = GUIDE + (DOCS_DIRECTORY / "formulas.md").read_text("utf-8")
    assert [name for name in names if not re.search(f"`{name}[` ]", pages)] == []
