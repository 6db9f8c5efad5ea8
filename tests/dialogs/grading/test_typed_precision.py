import pytest

from dialogs.attempts import create_own_attempt
from dialogs.questions.own_answers import grade_whole_answer

CHANCE = "test prevalence=1% sensitivity=90% specificity=95% results=+"  # 0.153846
MEAN = "normal prior_mean=100 prior_sd=15 sigma=10 n=1 mean=130"  # 120.769
INTERVAL = f"{MEAN} ask=interval(x,0.9)"  # 107.083 to 134.455
SIGNED_INTERVAL = "normal prior_mean=0 prior_sd=3 sigma=2 n=4 mean=-1 ask=hdi(x,0.95)"
RATE_INTERVAL = "beta a=1 b=1 k=3 n=10 ask=interval(x,0.9)"  # 0.13508 to 0.56437
CASES = [
    (CHANCE, "right", "0.15|15%|0.1538|0.153846153846|2/13|0.009/0.0585 = 0.15"),
    (CHANCE, "retry", "0|1|0.2|0.1539|15|0.009/0.0585 = 0.25|zebra"),
    (CHANCE, "wrong", "0.9|0.009|0.17|0.846"),
    ("beta a=3 b=97 ask=mean(x)", "right", "0.03|3%"),
    ("beta a=3 b=97 ask=mean(x)", "retry", "0|1|0.0"),
    ("beta a=1 b=7 ask=mean(x)", "right", "0.12|0.13"),
    ("beta a=2 b=98 k=38 n=2000 vs k=38 ask=P(x1>x2)", "right", "0.5"),
    (MEAN, "right", "121|120.8|120.769"),
    (MEAN, "retry", "120|120.7"),
    (MEAN, "wrong", "130|115|100|125"),
    ("odds prior=1:9 ratios=4 ask=odds(h1)", "right", "4:9|0.44|9 to 4 against"),
    ("odds prior=1:3 ratios=83451 ask=odds(h1)", "right", "27817|27800|2.78e4"),
    (INTERVAL, "right", "107 to 134|107,134|[107, 134]|(107.1,134.5)|107..134"),
    (INTERVAL, "retry", "107.1|134.5|134.5 to 107.1"),
    (INTERVAL, "wrong", "107 to 140|104.5 to 137.1"),
    (SIGNED_INTERVAL, "right", "[-2.76,0.96]|-2.76,0.96|-0.9 ± 1.859"),
    (RATE_INTERVAL, "right", "13.5-56.4%|between 0.14 and 0.56|0.135,0.564"),
]


@pytest.mark.parametrize(
    ("line", "expected_verdict", "answer"),
    [(line, verdict, answer) for line, verdict, answers in CASES for answer in answers.split("|")],
)
def test_verdict(line, expected_verdict, answer):
    result, _ = grade_whole_answer(create_own_attempt(f"{line} answer={answer}"), answer)
    assert result.verdict == expected_verdict
