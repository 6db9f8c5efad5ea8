import pytest

from dialogs.html import TABLE_WIDTH, format_table, render_lesson_markup, strip_html, truncate_text


@pytest.mark.parametrize(
    ("text", "expected_html"),
    [
        ("a **b** `c`", "a <b>b</b> <code>c</code>"),
        ("```\n1 < 2\n3\n```", "<pre>1 &lt; 2\n3</pre>"),
        ("<i>a</i> & **b", "&lt;i&gt;a&lt;/i&gt; &amp; **b"),
    ],
)
def test_render_lesson_markup(text, expected_html):
    assert render_lesson_markup(text) == expected_html


@pytest.mark.parametrize(
    ("text", "expected"), [("abcd", "abcd"), ("abcde", "abc…"), ("ab de", "ab…")]
)
def test_truncate_text(text, expected):
    assert truncate_text(text, 4) == expected


def test_format_table_aligns_and_escapes_cells():
    assert format_table([["a<", "1"], ["b", "200"]]) == "<pre>a&lt;    1\nb   200</pre>"


def test_format_table_truncates_labels_to_fit():
    lines = strip_html(format_table([["x" * 50, "0.125"], ["y", "1"]])).splitlines()
    assert [len(line) for line in lines] == [TABLE_WIDTH, TABLE_WIDTH]
    assert lines[0].endswith("… 0.125")
