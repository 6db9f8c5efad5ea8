"""The built-in screening dataset."""

from itertools import combinations

import pytest

from content.datasets.column_rules import ColumnRules
from content.datasets.loader import load_dataset
from content.datasets.screening_generator import generate_csv
from content.files import BUILT_IN_DIRECTORY

SCREENING_PATH = BUILT_IN_DIRECTORY / "screening.csv"
RULES = ColumnRules(extra_columns=["AGE", "condition", "test"])


def test_file_matches_generator():
    assert SCREENING_PATH.read_text() == generate_csv()


def test_dataset_metadata():
    dataset = load_dataset(SCREENING_PATH, RULES, synthetic=True)
    assert (dataset.name, dataset.row_count, dataset.synthetic) == ("screening.csv", 3000, True)
    assert dataset.get_levels("age") == ("under 40", "40-59", "60+")
    assert dataset.get_levels("test") == ("positive", "negative")
    assert dataset.select({}).sum() == 3000


@pytest.mark.parametrize("age", ["under 40", "40-59", "60+"])
def test_answers_are_separated_from_each_other_and_from_misconceptions(age):
    dataset = load_dataset(SCREENING_PATH, RULES)

    def count_rows(**conditions):
        return dataset.select({"age": age, **conditions}).sum()

    total, ill, positives = count_rows(), count_rows(condition="yes"), count_rows(test="positive")
    true_positives = count_rows(condition="yes", test="positive")
    assert true_positives == SCREENING_PATH.read_text().count(f"{age},yes,positive")
    answers = [ill / total, true_positives / positives, true_positives / ill]
    specificity = 1 - (positives - true_positives) / (total - ill)
    wrong_values = [*(1 - answer for answer in answers), specificity]
    if age == "60+":
        wrong_values.append(true_positives / total)
    assert min(abs(first - second) for first, second in combinations(answers, 2)) > 0.02
    assert min(abs(answer - value) for answer in answers for value in wrong_values) > 0.02
