import json

import pytest

from content.models import MODELS
from tests.support.lessons import run_cli

DIAGNOSTIC_TEST = "test prevalence=1% sensitivity=9/10 specificity=0.95"


@pytest.mark.parametrize(
    ("problem", "expected"),
    [
        (
            "discrete priors=0.33,0.33,0.33 likelihoods=1/2,25%,.25",
            {"posterior": [0.5, 0.25, 0.25]},
        ),
        ("binomial rates=0.5,1 priors=0.5,0.5 k=2 n=2", {"posterior": [0.2, 0.8]}),
        ("binomial rates=0.1,0.9 priors=0.3,0.7 k=500000 n=1000000", {"posterior": [0.3, 0.7]}),
        (f"{DIAGNOSTIC_TEST} results=-+", {"posterior": [900 / 47925, 47025 / 47925]}),
        (f"{DIAGNOSTIC_TEST} results = -+", {"posterior": [900 / 47925, 47025 / 47925]}),
        ("Normal prior_mean=-3 prior_sd=1 sigma=2 n=4 mean= -5", {"mean": -4, "sd": 0.5**0.5}),
        ("beta a=1 b=1 k=1 n=2", {"mean": 0.5, "sd": 0.05**0.5}),
    ],
)
def test_solve_json(problem, expected):
    result = json.loads(run_cli("solve", *problem.split(), "--json").output)
    for key, value in expected.items():
        assert result[key] == pytest.approx(value)


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["answer=0.33"], {"verdict": "right", "misconceptions": []}),
        (
            ["ask=posterior_b", "ask=mean(x)", "answer=8"],
            {"verdict": "right", "answers": [8, 1 / 3]},
        ),
        (
            ["ask=posterior_b", "answer=11"],
            {"verdict": "wrong", "misconceptions": ["trials-as-failures"]},
        ),
        (["ask=interval(x,0.9)", "answer=0.135"], {"verdict": "retry"}),
        (["answer="], {"verdict": "retry"}),
    ],
)
def test_solve_json_grades_answer(arguments, expected):
    output = run_cli("solve", "beta", "a=1", "b=1", "k=3", "n=10", *arguments, "--json").output
    assert json.loads(output).items() >= expected.items()


def test_solve_prints_verdict_before_solution():
    output = run_cli("solve", *DIAGNOSTIC_TEST.split(), "results=+", "answer=0.9").output
    assert output.startswith("❌")
    assert "0.15385" in output


def test_solve_prints_solution_and_writes_png(tmp_path):
    output = run_cli(
        "solve", *DIAGNOSTIC_TEST.split(), "results=+", "--picture", tmp_path / "tree.png"
    ).output
    assert "not medical advice" in output
    assert "├─" in output
    assert (tmp_path / "tree.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("problem", "expected"),
    [
        ("poisson k=1", "no such model"),
        ("beta a=1 b=1 k=3 n=2", "k cannot be above n"),
        ("beta a=1 b=1 k=3", "n is missing"),
        ("beta 1 1", "key=value"),
        ("discrete priors=0.5,0.5 likelihoods=0,0", "probability zero"),
        ("normal prior_mean=0 prior_sd=-1 sigma=1 n=1 mean=0", "prior_sd must be above 0"),
        (f"{DIAGNOSTIC_TEST} results=+ --jsn", "--jsn"),
        (f"{DIAGNOSTIC_TEST} results=+ --picture tutor.db", ".png"),
        (f"{DIAGNOSTIC_TEST} results=+ --picture missing/chart.png", "Cannot write"),
    ],
)
def test_solve_invalid_input_is_one_line(problem, expected):
    result = run_cli("solve", *problem.split())
    [line] = result.output.splitlines()
    assert result.exit_code != 0
    assert expected in line


def test_solve_help_lists_every_model_and_valid_example():
    help_text = run_cli("solve", "--help").output
    lines = [line.split() for line in help_text.splitlines()]
    for name, model_class in MODELS.items():
        assert [name, *(spec.name for spec in model_class.input_specs)] in lines
    example = help_text.partition("Example: bayes-tutor")[2].partition("\n\n")[0]
    assert json.loads(run_cli(*example.split(), "--json").output)


def test_read_offered_value():
    row = json.loads(run_cli("read", typed='"the handout has 0.25"').output)
    assert (row["values"], row["confirm"]) == (None, [0.25])


def test_read_one_result_per_line():
    stdin = b'\xef\xbb\xbf"three in four"\r\n0.5\n\n\xff\n"idk"\n"0.2 and 30%"'
    rows = [json.loads(line) for line in run_cli("read", typed=stdin).output.splitlines()]
    assert [row["values"] for row in rows] == [[0.75], None, None, None, None, [0.2, 0.3]]
    assert all(row["why"] for row in rows[1:5])


@pytest.mark.parametrize(("quantity_type", "expected"), [("count", [1250]), ("number", None)])
def test_read_comma_depends_on_quantity_type(quantity_type, expected):
    output = run_cli("read", "--ask", quantity_type, typed='"1,250"').output
    assert json.loads(output)["values"] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("why do we divide?", ("why", None, [], None)),
        ("/hint", ("hint", None, [], None)),
        ("skip", ("command", None, [], None)),
        ("3/4", ("answer", "right", [], None)),
        ("8%", ("answer", "wrong", ["likelihood-only"], None)),
        ("so far I have 0.064", ("step", None, [], None)),
        (
            "0.6*0.08 = 0.048\n0.4*0.04 = 0.16\n0.048/0.208 = 0.231",
            ("answer", "retry", ["arithmetic"], 2),
        ),
    ],
)
def test_read_exercise(text, expected):
    output = json.loads(run_cli("read", "--exercise", "Anxiety", typed=json.dumps(text)).stdout)
    fields = ("intent", "verdict", "misconceptions", "error_line")
    assert (tuple(output[field] for field in fields), output["alternatives"]) == (expected, [])


def test_read_exercise_reports_bad_input():
    assert run_cli("read", "--exercise", "missing", typed="").exit_code == 1
    output = json.loads(run_cli("read", "--exercise", "anxiety", typed="0.75").stdout)
    assert (output["intent"], "why" in output) == (None, True)


@pytest.mark.parametrize(
    ("quantity_type", "text", "expected_value"),
    [("odds", '"4 to 1 against"', 0.25), ("money", '"45p"', 0.45)],
)
def test_read_takes_odds_and_money(quantity_type, text, expected_value):
    output = run_cli("read", "--ask", quantity_type, typed=text).output

    assert json.loads(output) == {"values": [expected_value]}
