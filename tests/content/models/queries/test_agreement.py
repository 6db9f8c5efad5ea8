"""Every question on every update agrees with enumeration or numerical integration."""

from random import Random

import numpy as np
import pytest

from content.models import build_model_from_user_input
from tests.content.models.queries.brute_force import GENERATORS, tabulate_weights

PROBLEM_COUNT = 3

pytestmark = pytest.mark.parametrize("generate", GENERATORS, ids=lambda each: each.__name__)


def solve_query(line, query):
    model_name, _, inputs = line.partition(" ")
    return build_model_from_user_input(model_name, f"{inputs} ask={query}").to_json()["answers"][0]


def list_problems(generate):
    rng = Random(generate.__name__)
    return [generate(rng) for _ in range(PROBLEM_COUNT)]


def iter_variables(generate):
    for problem in list_problems(generate):
        for name, table in problem.variables.items():
            yield problem.line, name, table


def approximate_value(expected, table, sd_share=2e-3):
    return pytest.approx(
        expected, abs=(1e-7 if table.is_discrete else sd_share) * table.compute_sd()
    )


def approximate_chance(expected, table):
    return pytest.approx(expected, abs=2e-5 if table.is_discrete else 5e-4)


def to_odds(chance):
    return chance / (1 - chance)


def test_moments(generate):
    for line, name, table in iter_variables(generate):
        mean, sd = table.compute_mean(), table.compute_sd()
        assert solve_query(line, f"mean({name})") == pytest.approx(mean, abs=1e-3 * sd), line
        assert solve_query(line, f"sd({name})") == pytest.approx(sd, rel=1e-3), line
        assert solve_query(line, f"variance({name})") == pytest.approx(sd**2, rel=2e-3), line


def test_formula_means_and_densities(generate):
    for line, name, table in iter_variables(generate):
        expected = table.masses @ np.sqrt(1 + abs(table.values - 0.4))
        assert solve_query(line, f"mean(sqrt(1+abs({name}-0.4)))") == pytest.approx(
            expected, rel=1e-4
        )
        if not table.is_discrete:
            point = round(table.compute_mean(), 3)
            density = np.interp(point, table.values, table.masses) / np.diff(table.values)[0]
            assert solve_query(line, f"density({name},{point})") == pytest.approx(density, rel=2e-3)


def test_quantiles(generate):
    for line, name, table in iter_variables(generate):
        expected = [table.compute_quantile(share) for share in (0.1, 0.9, 0.5, 0.31)]
        actual = [
            *solve_query(line, f"interval({name},80%)"),
            solve_query(line, f"median({name})"),
            solve_query(line, f"quantile({name},0.31)"),
        ]
        assert actual == approximate_value(expected, table), (line, name)


def test_mode_has_the_greatest_mass(generate):
    for line, name, table in iter_variables(generate):
        mass = np.interp(solve_query(line, f"mode({name})"), table.values, table.masses)
        assert mass == pytest.approx(table.masses.max(), rel=1e-3), (line, name)


def test_hdi_is_shortest(generate):
    for line, name, table in iter_variables(generate):
        lower, upper = solve_query(line, f"hdi({name},0.8)")
        starts = table.masses.cumsum() - table.masses + 1e-9
        widths = [
            table.compute_quantile(start + 0.8 - 1e-9) - table.compute_quantile(start)
            for start in (starts if table.is_discrete else np.linspace(0, 0.2, 201))
            if start < 0.2 + 2e-9
        ]
        assert upper - lower == approximate_value(min(widths), table, 5e-3), (line, name)
        assert table.compute_at_most(upper) - table.compute_at_most(lower - 1e-9) > 0.799


def test_probabilities(generate):
    for line, name, table in iter_variables(generate):
        low, high = (round(table.compute_quantile(share), 3) for share in (0.3, 0.8))
        at_most_low, at_most_high = table.compute_at_most(low), table.compute_at_most(high)
        below_low, below_high = (table.compute_at_most(x - 1e-9) for x in (low, high))
        expected = {
            f"{name}<={low}": at_most_low,
            f"{name}<{low}": below_low,
            f"{name}>{high}": 1 - at_most_high,
            f"{high}<={name}": 1 - below_high,
        }
        if low < high:
            expected[f"{low}<={name}<={high}"] = at_most_high - below_low
            expected[f"{high}>{name}>{low}"] = below_high - at_most_low
        if table.is_discrete:
            expected[f"{name}={low}"] = at_most_low - below_low
            expected[f"{name}!={low}"] = 1 - at_most_low + below_low
        for event, chance in expected.items():
            assert solve_query(line, f"P({event})") == approximate_chance(chance, table), (
                line,
                event,
            )


def test_odds_and_bayes_factors(generate):
    for line, variables, compute_likelihood in list_problems(generate):
        posterior, prior = variables["x"], variables.get("prior")
        bound = round(posterior.compute_mean(), 6)
        odds = to_odds(posterior.compute_at_most(bound))
        assert solve_query(line, f"odds(x<{bound})") == pytest.approx(odds, rel=2e-3), line
        if prior:
            factor = odds / to_odds(prior.compute_at_most(bound))
            assert solve_query(line, f"bayes_factor(x<{bound})") == pytest.approx(
                factor, rel=4e-3
            ), line
        if compute_likelihood:
            factor = compute_likelihood(bound) / (compute_likelihood(prior.values) @ prior.masses)
            assert solve_query(line, f"bayes_factor(x={bound})") == pytest.approx(factor, rel=1e-4)
            assert solve_query(line, f"bayes_factor(x!={bound})") == pytest.approx(
                1 / factor, rel=1e-4
            )


@pytest.mark.parametrize("name", ["x", "next"])
def test_comparisons(generate, name):
    first_problem, second_problem, _ = list_problems(generate)
    line = f"{first_problem.line} vs {second_problem.line.partition(' ')[2]}"
    first, second = first_problem.variables[name], second_problem.variables[name]
    margin = round(second.compute_mean() - first.compute_mean(), 2) + 0.003

    def compute_chance_above(margin):
        return 1 - first.masses @ [second.compute_at_most(x + margin) for x in first.values]

    for event, bound in (f"{name}2>{name}1", 0), (f"{name}2-{name}1>{margin}", margin):
        assert solve_query(line, f"P({event})") == approximate_chance(
            compute_chance_above(bound), first
        )
    sd = np.hypot(first.compute_sd(), second.compute_sd())
    assert solve_query(line, f"sd({name}1-{name}2)") == pytest.approx(sd, rel=1e-3)
    median = solve_query(line, f"median({name}2-{name}1)")
    if first.is_discrete:
        differences = np.subtract.outer(second.values, first.values).ravel()
        masses = np.outer(second.masses, first.masses).ravel()
        table = tabulate_weights(differences, masses, is_discrete=True)
        assert median == pytest.approx(table.compute_quantile(0.5), abs=1e-9)
    else:
        assert compute_chance_above(median) == pytest.approx(0.5, abs=1e-3)
