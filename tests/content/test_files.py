"""A lesson cannot read a file outside its directory."""

import pytest

FILE_NAME = "synthetic-seeds.csv"


@pytest.mark.parametrize("name", [FILE_NAME, FILE_NAME.upper(), "../outside.csv", "{absolute}"])
def test_dataset_outside_directory(sample, tmp_path, name):
    outside_path = sample.dataset.rename(tmp_path / "outside.csv")
    sample.dataset.symlink_to(outside_path)
    sample.edit(FILE_NAME, name.format(absolute=outside_path.as_posix()))
    sample.assert_single_error("exercise weighed-seeds", "data.file")


def test_lesson_linked_outside_directory(sample, tmp_path):
    sample.lesson.symlink_to(sample.lesson.rename(tmp_path / "outside.toml"))
    sample.assert_single_error("", "", "outside")
