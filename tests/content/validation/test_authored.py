"""What `check` says about `formulas`, symbolic parts and a lesson's own misconceptions."""

import pytest

from tests.support.formula_lesson import build_lesson, check_lesson

SYMBOLIC = '[{ value = "posterior", symbolic = true, prompt = "Derive it." }]'
BETA = {
    "model": '"beta"',
    "formulas": None,
    "given": "{ a = 2, b = 3, k = 7, n = 10 }",
    "story": '"{a} {b} {k} {n}"',
    "ask": '[{ value = "posterior_mean", prompt = "Mean?" }]',
}
DOUBLING_STEPS = ", ".join(f's{i + 1} = "s{i}/(s{i} + p)"' for i in range(18))


def with_posterior(entry):
    return {"formulas": f"{{ posterior = {entry} }}"}


def with_misconceptions(*formulas, value="posterior", reply="No."):
    entries = (f'{{ value = "{value}", formula = "{f}", reply = "{reply}" }}' for f in formulas)
    return {"misconceptions": f"[{', '.join(entries)}]"}


@pytest.mark.parametrize(
    ("keys", "expected_key", "expected_detail"),
    [
        ({"formulas": None}, "formulas", "missing"),
        ({"formulas": '"p/m"'}, "formulas", "keys and values"),
        ({"model": None}, "model", "missing"),
        ({"model": '"formulas"'}, "model", "use formula"),
        (BETA | with_posterior('"k/n"'), "formulas", "only with"),
        (with_posterior("0.5"), "formulas.posterior", "quotes"),
        (with_posterior('""'), "formulas.posterior", "empty"),
        (with_posterior('"p/(m"'), "formulas.posterior", "bracket"),
        (with_posterior('"p/mm"'), "formulas.posterior", "Did you mean m?"),
        (with_posterior("\"__import__('os')\""), "formulas.posterior", "not an input"),
        (with_posterior('"zzz"'), "formulas.posterior", "Choose from p, m."),
        (with_posterior('"posterio/2"'), "formulas.posterior", "Choose from p, m."),
        (with_posterior('"m/p"'), "formulas.posterior", "posterior is 6.6"),
        (with_posterior('"p - m"'), "formulas.posterior", 'type = "real"'),
        ({"varies": "{ m = [5] }"}, "varies", "Did you mean vary?"),
        ({"given": "{ p = 0.6, m = 4, M = 5 }"}, "given.m", "letter case"),
        (with_posterior('"posterior/2"'), "formulas.posterior", "itself"),
        (with_posterior('"p/(m - 4)"'), "formulas.posterior", "divides by 0"),
        (with_posterior('"9^9^9"'), "formulas.posterior", "too large"),
        (with_posterior('"factorial(10^9)"'), "formulas.posterior", "too large"),
        (with_posterior('"ceil(9^9^7)"'), "formulas.posterior", "too large"),
        (with_posterior('"choose(m, p)"'), "formulas.posterior", "whole numbers"),
        (with_posterior('{ formula = "m", type = "probability" }'), "formulas.posterior", "is 4"),
        (with_posterior('{ formula = "p", type = "count" }'), "formulas.posterior", "is 0.6"),
        (with_posterior('{ formula = "p", type = "x" }'), "formulas.posterior.type", "choose"),
        (with_posterior('{ formula = "p", lable = "x" }'), "formulas.posterior.lable", "label"),
        (with_posterior('{ formula = "p", label = "{p}" }'), "formulas.posterior.label", "braces"),
        ({"formulas": '{ posterior = "p/t", t = "m" }'}, "formulas.posterior", "before"),
        ({"formulas": '{ m = "2", posterior = "p" }'}, "formulas.m", "also in given"),
        ({"formulas": '{ "a b" = "2", posterior = "p" }'}, "formulas.a b", "letters"),
        ({"given": "{ p = [0.1, 0.2], m = 4 }"}, "given.p", "one ordinary number"),
        ({"given": '{ p = "many", m = 4 }'}, "given.p", ""),
        ({"vary": "{ m = [5, 0] }"}, "vary.m", "divides by 0"),
        ({"vary": "{ total = [0.5] }"}, "vary.total", "not in given"),
        (with_posterior('"p/m^m^m"') | {"vary": "{ m = [9] }"}, "vary.m", "too large"),
        ({"story": '"{p} {m} {mean(x)}"'}, "story", "no queries"),
        ({"ask": '[{ value = "mean(x)", prompt = "?" }]'}, "ask.value", "cannot be asked"),
        (BETA | {"ask": SYMBOLIC.replace("posterior", "posterior_a")}, "ask.symbolic", "needs"),
        (with_posterior('"2/3"') | {"ask": SYMBOLIC}, "ask.symbolic", "no input"),
        (
            {"formulas": f'{{ s0 = "m", {DOUBLING_STEPS}, posterior = "s18" }}', "ask": SYMBOLIC},
            "ask.symbolic",
            "too long",
        ),
        (with_misconceptions("p", value="posteror"), "misconceptions[1].value", "posterior?"),
        (with_misconceptions("q"), "misconceptions[1].formula", "not an input"),
        (with_misconceptions("9^9^9"), "misconceptions[1].formula", "too large"),
        (with_misconceptions("6/7"), "misconceptions[1].formula", "right"),
        (with_misconceptions("p", "p"), "misconceptions[2].formula", "same"),
        (with_misconceptions("p", "0.6"), "misconceptions[2].formula", "earlier"),
        (with_misconceptions("p", reply="{posterior}"), "misconceptions[1].reply", "away"),
        (with_misconceptions("p", reply="{nope}"), "misconceptions.reply", "placeholder"),
        (with_misconceptions("p", reply=""), "misconceptions[1].reply", "empty"),
        (
            with_misconceptions("m*p/(m*p + 1 - p)") | {"ask": SYMBOLIC},
            "misconceptions[1].formula",
            "equivalent",
        ),
    ],
)
def test_check_names_faulty_key(tmp_path, keys, expected_key, expected_detail):
    (error,) = check_lesson(tmp_path, build_lesson(**keys))
    assert (error.is_error, error.key) == (True, expected_key)
    assert expected_detail in error.message


@pytest.mark.parametrize("name", ["options", "level", "next", "losses", "vs_k", "data", "e", "max"])
def test_input_may_have_name_of_another_key(tmp_path, name):
    lesson = build_lesson(
        given=f"{{ {name} = 4 }}",
        formulas=f'{{ posterior = "1/{name}" }}',
        story=f'"There are {{{name}}}."',
        vary=f"{{ {name} = [5, 8] }}",
    )
    assert check_lesson(tmp_path, lesson) == []


def test_misconception_near_answer_is_warning(tmp_path):
    (warning,) = check_lesson(tmp_path, build_lesson(**with_misconceptions("0.86")))
    assert not warning.is_error
    assert "0.86" in warning.message


def test_story_number_is_compared_with_given(tmp_path):
    (error,) = check_lesson(tmp_path, build_lesson(story='"It is {p}% for {m} options."'))
    assert error.key == "story"


def test_declared_type_allows_posterior_above_one(tmp_path):
    lesson = build_lesson(**with_posterior('{ formula = "m/p", type = "real" }'))
    assert check_lesson(tmp_path, lesson) == []
