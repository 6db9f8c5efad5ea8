"""The inputs of simulated learners.

A scenario is a generator that yields inputs, and is sent the text of each response. An input is
text to type, or a button's label in square brackets.
"""

import re
from collections.abc import Callable, Generator
from random import Random

type Inputs = Generator[str, str]
type Scenario = Callable[[Random], Inputs]


def format_probability(rng: Random, value: float) -> str:
    """Format `value` in a randomly chosen one of the ways that people type a probability."""
    forms = [f"{value:.3f}"] * 4 + [
        f"{value:.4f}"[1:],
        f"{value:.1%}",
        f"{value:.3f}".replace(".", ","),
    ]
    return rng.choice([*forms, f"I think it's {value:.3f}?", f"about {value:.1%}"])


def _extract_numbers(text: str, pattern: str, defaults: list[float]) -> list[float]:
    """Return the numbers in `text`, or `defaults` if it has too few, as from an echo bot."""
    numbers = [float(number) for number in re.findall(pattern, text)]
    return numbers[: len(defaults)] if len(numbers) >= len(defaults) else defaults


def _solve_supplier(rng: Random) -> Inputs:
    yield "/exercise supplier"
    yield rng.choice(["0.030", "0.061", "0.145", "0.06", format_probability(rng, rng.random())])
    yield rng.choice(["[Hint]", "/calc 3 of 50 at 2%", "what's a likelihood?"])
    yield rng.choice([format_probability(rng, 0.244615), "0.030335/0.12401"])
    yield rng.choice(["0.22", "0.231", "0.028", "idk"])
    yield format_probability(rng, 0.223474)


def _solve_second_test(rng: Random) -> Inputs:
    yield "/exercise second-test"
    yield rng.choice(["92%", "32.2", "0.315"])
    yield "[Step by step]"
    # `yield from` a tuple would fail, because a tuple's iterator has no `send`.
    yield from (
        step for step in ("1 - 0.94", "300", "9,700", "300 x 0.92", "582", "858", "276/858")
    )
    yield format_probability(rng, 0.879103)


def _solve_anxiety(rng: Random) -> Inputs:
    yield "/exercise anxiety"
    yield rng.choice(["3/4", "75%", "three quarters", "0.048/0.064 = 0.75"])
    for _ in range(2):
        story = yield "[New numbers]"
        women, men, if_woman, if_man = _extract_numbers(story, r"(\d+)%", [60, 40, 8, 4])
        joint, other_joint = women * if_woman / 1e4, men * if_man / 1e4
        yield format_probability(rng, rng.choice([joint, women / 100, 0.1 * rng.random()]))
        yield rng.choice(
            [
                format_probability(rng, joint / (joint + other_joint)),
                f"{joint:g}/({joint:g}+{other_joint:g})",
            ]
        )


def _solve_delivery(rng: Random) -> Inputs:
    yield "/exercise delivery"
    yield "45.18 ± 1.87"
    story = yield "[New numbers]"
    pattern = r"(?:with mean|SD|You time|average) (\d+(?:\.\d+)?)"
    prior_mean, prior_sd, sigma, n, mean = _extract_numbers(story, pattern, [38, 4, 6, 8, 47.2])
    prior_precision, data_precision = 1 / prior_sd**2, n / sigma**2
    yield f"{rng.choice([mean, mean + 1 + rng.random()]):.2f}"
    precision = prior_precision + data_precision
    yield f"{(prior_precision * prior_mean + data_precision * mean) / precision:.2f} min"
    yield f"{precision**-0.5:.2f}"


def _browse_commands(rng: Random) -> Inputs:
    yield "/progress"
    yield "/practice two-way"
    yield format_probability(rng, rng.random())
    yield "/hint"
    yield "/exercise ingredients"
    yield rng.choice(["prior", "b", "postrior"])


_MIXED_SCENARIOS = (
    _solve_supplier,
    _solve_second_test,
    _solve_anxiety,
    _solve_delivery,
    _browse_commands,
)


def generate_mixed_inputs(rng: Random) -> Inputs:
    """Yield the main load: answers, button presses and commands, on default inputs and variants."""
    while True:
        yield from rng.choice(_MIXED_SCENARIOS)(rng)


def generate_practice_inputs(rng: Random) -> Inputs:
    while True:
        yield "/practice " + rng.choice(
            ["discrete", "binomial", "test", "normal", "beta", "counts"]
        )


def generate_solver_inputs(rng: Random) -> Inputs:
    """Yield commands whose responses each have a chart that is not yet cached."""
    while True:
        a, b, n = rng.randint(1, 50), rng.randint(1, 50), rng.randint(20, 10**6)
        yield rng.choice(
            [
                f"/solve beta a={a} b={b} k={n // 3} n={n}",
                f"/solve test prevalence={a}% sensitivity={b}% specificity={n % 99}% results=+",
                f"/solve binomial rates={a}%,{b + 0.5}% priors=0.5,0.5 k={n // 4} n={n}",
                f"/solve normal prior_mean={a} prior_sd={b} sigma=9 n={n % 99 + 1} mean=50",
            ]
        )


def generate_keypad_inputs(rng: Random) -> Inputs:
    while True:
        yield from (f"[{key}]" for key in (*f".{rng.randrange(1000):03}", "Lock in"))


def generate_text_only_inputs(rng: Random) -> Inputs:
    """Yield inputs whose responses have no chart."""
    while True:
        yield from (text for text in ("/exercise supplier", format_probability(rng, 0.9), "/hint"))
