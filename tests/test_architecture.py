"""Architecture rules about string literals, which import-linter cannot see."""

import ast
import re
from pathlib import Path

from content.misconceptions import ARITHMETIC, load_misconceptions
from content.models import MODELS

ROOT = Path(__file__).parents[1]
SQL_STATEMENT = re.compile(
    r"(?i)(select .* from|insert (or \w+ )?into|update .* set|delete from|pragma|savepoint) "
)
# These files use a model's name in another sense: a skill, a distribution, a font weight, a type
# of answer or a cell that means "true".
HOMONYM_PATHS = (
    "bot/charts/",
    "bot/cli/tutor.py",
    "content/datasets/cell_values.py",
    "content/grammar/",
    "content/skills.py",
    "dialogs/parsing/",
)


def find_literals(is_match, excluded_paths):
    """Return (path, literal) for each matching string in the source outside `excluded_paths`."""
    found = []
    for package in ("bot", "content", "dialogs"):
        for file in ROOT.glob(f"{package}/**/*.py"):
            path = file.relative_to(ROOT).as_posix()
            if not path.startswith(excluded_paths):
                nodes = ast.walk(ast.parse(file.read_text("utf-8")))
                values = (node.value for node in nodes if isinstance(node, ast.Constant))
                found += [(path, v) for v in values if isinstance(v, str) and is_match(v)]
    return found


def test_only_models_name_models_steps_or_misconceptions(course):
    models = [
        item.build_model(item.default_inputs) for item in course.items.values() if item.spec.ask
    ]
    # A one-word step name, such as "total", is also an ordinary word.
    step_names = {name for model in models for name in model.steps if "_" in name}
    names = {*MODELS, *step_names, *load_misconceptions()} - {ARITHMETIC}

    assert find_literals(names.__contains__, ("content/models/", *HOMONYM_PATHS)) == []
    assert len(find_literals(names.__contains__, HOMONYM_PATHS)) > len(load_misconceptions())


def test_only_storage_holds_sql():
    assert find_literals(SQL_STATEMENT.match, ("bot/storage/",)) == []
    assert find_literals(SQL_STATEMENT.match, ())
