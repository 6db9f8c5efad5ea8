"""An editable copy of the sample lesson, and an in-process runner for the command line."""

from click.testing import CliRunner

from bot.authoring.scaffold import create_sample_lesson
from bot.cli import main
from content.lesson_files.loader import check_lesson_directory


def run_cli(*arguments, typed=None):
    """Run `bayes-tutor` with `typed` as standard input, and assert that no turn raised."""
    result = CliRunner().invoke(main, [*map(str, arguments)], input=typed, catch_exceptions=False)
    assert "turn failed" not in result.output
    assert "Sorry, something went wrong" not in result.output
    return result


class LessonDirectory:
    """A directory with the sample lesson. `lesson` and `dataset` are the paths of its files."""

    def __init__(self, path):
        self.path = path
        self.lesson, self.dataset = create_sample_lesson(path)

    def edit(self, old, new):
        """Replace the first occurrence of `old` in the lesson file."""
        text = self.lesson.read_text("utf-8")
        assert old in text
        self.lesson.write_text(text.replace(old, new, 1), "utf-8")

    def add(self, text):
        """Append `text` to the lesson file."""
        self.lesson.write_text(f"{self.lesson.read_text('utf-8')}\n{text}\n", "utf-8")

    def list_errors(self):
        _, diagnostics = check_lesson_directory(self.path)
        return [diagnostic for diagnostic in diagnostics if diagnostic.is_error]

    def assert_single_error(self, section, key, detail=""):
        """Assert that the only error is at `section` and `key`, and that it contains `detail`."""
        errors = self.list_errors()
        assert [(error.section, error.key) for error in errors] == [(section, key)], errors
        assert errors[0].path == self.lesson
        assert detail in errors[0].message, errors
