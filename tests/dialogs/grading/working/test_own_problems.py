"""Working for the updates and queries of /solve that no lesson asks."""

import pytest

from dialogs.attempts import create_own_attempt
from tests.dialogs.grading.working.corpus import grade_text
from tests.dialogs.grading.working.test_askable_values import render_solution

TABLE = "discrete priors=0.4,0.3,0.2,0.1 values=1,2,3,10"
LOSSES = "discrete priors=0.2,0.8 losses=40,40;300,0"
PROBLEMS = (
    "table cells=0.11,0.2,0.02;0.06,0.35,0.07;0.17,0.01,0.01 ask=P(column1|row3)",
    *(f"{TABLE} ask={query}" for query in ("variance(x)", "sd(x)", "quantile(x,0.8)", "P(x>2)")),
    *(f"{LOSSES} ask={query}" for query in ("least_loss", "best_action", "break_even")),
    "beta a=2 b=3 k=7 n=10 ask=lower(hdi(x,0.9))",
    "beta a=2 b=3 k=7 n=10 ask=mode(x)",
    "beta a=2 b=3 k=7 n=10 ask=odds(x>0.5)",
    "beta a=2 b=3 k=7 n=10 next=8 ask=P(2<=next<=5)",
    "beta a=2 b=3 k=7 n=10 next=8 ask=sd(next)",
    "beta a=1 b=1 k=7 n=10 vs k=3 n=12 ask=P(x1-x2>0.1)",
    "beta a=1 b=1 k=7 n=10 vs k=3 n=12 ask=median(x1-x2)",
    "gamma shape=3 rate=2 events=9 exposure=4 ask=upper(interval(x,0.9))",
    "gamma shape=3 rate=2 events=9 exposure=4 ask=bayes_factor(x>2)",
    "normal prior_mean=-5 prior_sd=2 sigma=3 n=4 mean=-8 ask=quantile(x,0.1)",
    "normal prior_mean=-5 prior_sd=2 sigma=3 n=4 mean=-8 ask=P(next<-9)",
    "t n=9 mean=20 sd=3 ask=P(x>21)",
    "grid values=1,2,3 likelihood=poisson data=4 ask=P(next=2)",
)


@pytest.mark.parametrize("line", PROBLEMS)
def test_solution_is_accepted_unless_it_has_false_line(line):
    view = create_own_attempt(line)
    solution = render_solution(view)
    assert grade_text(view, solution).is_accepted
    assert grade_text(view, f"{solution}\n731 × 977 = 5").error_line == solution.count("\n") + 2
