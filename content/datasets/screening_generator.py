"""Generating the built-in screening dataset, which is synthetic and describes no real person.

python -m content.datasets.screening_generator > content/lessons/screening.csv
"""

import random
import sys

SEED = 705
ROW_COUNT = 3000
SENSITIVITY = 0.82
SPECIFICITY = 0.94
AGE_PROPORTIONS = frozendict({"under 40": 0.38, "40-59": 0.34, "60+": 0.28})
PREVALENCE_BY_AGE = frozendict({"under 40": 0.025, "40-59": 0.09, "60+": 0.13})


def generate_csv(seed: int = SEED) -> str:
    """Return the dataset as CSV text."""
    rng = random.Random(seed)
    lines = ["age,condition,test"]
    for age in rng.choices(list(AGE_PROPORTIONS), list(AGE_PROPORTIONS.values()), k=ROW_COUNT):
        has_condition = rng.random() < PREVALENCE_BY_AGE[age]
        is_positive = rng.random() < (SENSITIVITY if has_condition else 1 - SPECIFICITY)
        condition = "yes" if has_condition else "no"
        result = "positive" if is_positive else "negative"
        lines.append(f"{age},{condition},{result}")
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    sys.stdout.buffer.write(generate_csv().encode())
