"""Loading a lesson directory."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from content.errors import ContentError
from content.lesson_files.loader import load_course
from tests.support.lessons import LessonDirectory, run_cli

TOML_VALUE = re.compile(r'(?<== )(?:"[^"\n]+"|[\w.]+|\[[^\[\]{}]*\]|\{[^{}]*\})|\b0\.\d+')
REPLACEMENT_VALUES = [
    *('""', '" "', "0", "1", "-1", "0.5", "1e30", "nan", "true", "[]", "{}", "[[]]", "[{}]"),
    *('["a"]', '"{"', '"<b>&"', "2027-01-01", "{ a = 1 }", '"1"', '"Skip"', '"/start"'),
]


def convert_to_uppercase(pattern, text):
    return re.sub(pattern, lambda match: match[0].upper(), text)


ENCODERS = {
    "byte order mark": lambda text: text.encode("utf-8-sig"),
    "cp1252": lambda text: text.encode("cp1252"),
    "utf-16 with crlf": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "quoted priors": lambda text: text.replace("[0.2, 0.8]", '["20 %", "4/5"]').encode(),
    "quoted choices": lambda text: text.replace("[0.15, 0.25, 0.35]", '["0,15", "25%"]').encode(),
    "percent range": lambda text: text.replace(
        "[0.6, 0.75, 0.8]", '{from="60%", to="80%", step="5%"}'
    ).encode(),
    "quoted integer": lambda text: text.replace("places = 3", 'places = "3"').encode(),
    "uppercase keys": lambda text: convert_to_uppercase(
        r"\w+ =|\[\[?[a-z.]+\]|\{\w+", text
    ).encode(),
    "uppercase identifiers": lambda text: convert_to_uppercase(
        r'(?<=id = )"\S+"|"discrete"|"posterior\w*"|"synthetic-seeds.csv"|"pea"', text
    ).encode(),
}


@pytest.mark.parametrize("encoder_name", ENCODERS)
def test_equivalent_files_give_same_lesson(sample, encoder_name):
    sample.edit("Will it grow?", "Café “seeds” – 2 × 3")
    expected = run_cli("check", sample.path)
    original = sample.lesson.read_bytes()
    sample.lesson.unlink()
    content = ENCODERS[encoder_name](original.decode())
    (sample.path / "Seeds.TOML.txt").write_bytes(content)
    assert content != original
    assert (expected.exit_code, run_cli("check", sample.path).output) == (0, expected.output)


@pytest.mark.parametrize(
    ("old", "new"), [("format = 1", "format = one"), ("[0.2, 0.8]", "[0.2, 0.7]")]
)
def test_load_course_raises_for_error(sample, old, new):
    sample.edit(old, new)
    with pytest.raises(ContentError) as raised:
        load_course(sample.path)
    assert [str(raised.value)] == list(map(str, sample.list_errors()))


def test_load_course_counts_further_errors(sample):
    sample.edit("places = 3", "a = 1, b = 2, c = 3")
    with pytest.raises(ContentError, match=r"^seeds\.toml, .* ask\[1\]\.a: .* 2 more"):
        load_course(sample.path)


def test_hidden_files_are_ignored(sample):
    for name in (".seeds.toml", "~$seeds.toml"):
        (sample.path / name).write_text("invalid")
    assert sample.list_errors() == []


def test_directory_without_lessons(tmp_path):
    for path in (tmp_path, tmp_path / "missing"):
        with pytest.raises(ContentError, match=re.escape(str(path))):
            load_course(path)


@settings(derandomize=True, max_examples=120, deadline=None)
@given(st.integers(0, 10**6), st.sampled_from(REPLACEMENT_VALUES))
def test_any_value_is_rejected_or_gives_completable_lesson(tmp_path_factory, index, value):
    sample = LessonDirectory(tmp_path_factory.mktemp("lessons"))
    text = sample.lesson.read_text("utf-8")
    matches = list(TOML_VALUE.finditer(text))
    start, end = matches[index % len(matches)].span()
    sample.lesson.write_text(text[:start] + value + text[end:], "utf-8")
    try:
        course = load_course(sample.path)
    except ContentError:
        return
    [lesson] = [lesson for lesson in course.all_lessons if lesson.path == sample.lesson]
    assert "is complete" in run_cli("preview", lesson.id, "--lessons", sample.path).output
