"""Replays every transcript, and every `chat` block in the documentation."""

from pathlib import Path

import pytest

from bot.replay.replay import replay_file

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
TRANSCRIPT_PATHS = sorted(ROOT.glob("tests/transcripts/*.txt")) + [
    page for page in PAGES if "\n```chat\n" in page.read_text(encoding="utf-8")
]


@pytest.mark.parametrize("path", TRANSCRIPT_PATHS, ids=lambda path: path.name)
def test_replay_matches_transcript(path, course, caplog):
    result = replay_file(path, course)
    if result.diff:
        pytest.fail(f"{result.diff}\nTo accept: bayes-tutor replay --update {path}", pytrace=False)
    assert "refused by Telegram)" not in result.text
    assert not caplog.records, "a turn, a chart or an export failed"
