import re
import tomllib

import msgspec
import pytest

from content.datasets.cross_tabulation import CrossTabulation
from content.errors import ModelInputError
from content.lesson_files.schema import DatasetSpec

SUGGESTED_KEY = re.compile(r'write (weight = (?:false|".*?")|missing = \[.*?\]|values = \{.*?\})')


class DatasetFile:
    """A CSV file, counted under the keys of `[exercise.data]`, which are given as TOML."""

    def __init__(self, directory):
        self._directory = directory

    def write(self, text):
        (self._directory / "data.csv").write_text(text, "utf-8")

    def count_cells(self, *keys):
        table = {"file": "data.csv"} | tomllib.loads("\n".join(keys))
        spec = msgspec.convert(table, DatasetSpec)
        return CrossTabulation(spec, {}, self._directory).count_cells(0)

    def get_error(self, *keys):
        with pytest.raises(ModelInputError) as raised:
            self.count_cells(*keys)
        return str(raised.value)

    def list_suggested_keys(self, *keys):
        """Return the TOML lines that the error message tells the author to write."""
        return SUGGESTED_KEY.findall(self.get_error(*keys))


@pytest.fixture
def dataset_file(tmp_path):
    return DatasetFile(tmp_path)
