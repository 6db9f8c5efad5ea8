import pytest

from content.errors import ModelInputError
from content.models import MODELS, build_model_from_user_input
from content.models.inputs import parse_inputs
from content.models.own_problems import build_own_model, format_problem
from dialogs.actions.learning import OpenSolver
from dialogs.actions.solver import (
    ChangeProblemQuestion,
    ShowMoreModels,
    ShowProblemResult,
    TryProblem,
)
from dialogs.views.notices import Notice

DEFAULT_RESULT = ("The updated belief", "Show the answer")


def list_input_names(learner):
    return [name for name, _ in learner.chat_state.subdialog.inputs]


def test_guided_inputs_reject_invalid_value_at_once(learner):
    learner.send_all("/solve", "an unknown mean", "38", "-4")
    assert learner.chat_state.subdialog.inputs == (("prior_mean", "38"),)
    turn = learner.send_all("4", "6", "2", "47,2", *DEFAULT_RESULT)
    assert turn.contains_numbers("42.329")
    assert any(message.chart for message in turn.sent_messages)
    assert learner.chat_state.subdialog is None


def test_guided_inputs_accept_words(learner):
    learner.send_all("/solve", "medical test", "1 in 1000", "99 percent", "95%", "positive")
    turn = learner.send_all(*DEFAULT_RESULT)
    assert turn.contains_numbers("0.019435")


@pytest.mark.parametrize(
    ("problem", "expected_text"),
    [
        ("test prevalence=1% sensitivity=90% specificity=95% results=+", MODELS["test"].caution),
        ("binomial rates=0.05,0.051 priors=0.5,0.5 k=200000 n=1000000", "H2 = over 0.999"),
        ("discrete priors=.5,.5 likelihoods=.1,.3 names=<b>,a&b", "<b> = 0.25"),
    ],
)
def test_problem_in_one_line(learner, problem, expected_text):
    assert expected_text in learner.send(f"/solve {problem}").text
    assert learner.chat_state is None or learner.chat_state.subdialog is None


@pytest.mark.parametrize(
    ("model_name", "line", "expected_kept_names"),
    [
        ("discrete", "priors=0.5,0.5 likelihoods=0,0", ["priors"]),
        ("discrete", "priors=0.5,0.3 likelihoods=0.1,0.2", ["likelihoods"]),
        ("beta", "a=1 b=1 k=5 n=3", ["a", "b", "n"]),
        ("beta", "a=1 b=1 k=5 n=30 colour=red size=2", ["a", "b", "k", "n"]),
    ],
)
def test_invalid_input_is_reported_and_dropped(learner, model_name, line, expected_kept_names):
    with pytest.raises(ModelInputError) as error:
        build_model_from_user_input(model_name, parse_inputs(line))
    assert str(error.value) in learner.send(f"/solve {model_name} {line}").text
    assert list_input_names(learner) == expected_kept_names


def test_rejected_input_may_be_sent_again(learner):
    assert learner.send_all("/solve beta a=1 b=1 k=5 n=3", "k=2").contains_numbers("0.6")


def test_long_line_is_rejected_whole(learner):
    learner.send_all("/solve beta a=1", f"b=1 k=1 n=2 {' ' * 1000}level=0.9")
    assert list_input_names(learner) == ["a"]


def test_unknown_model_shows_menu(learner):
    turn = learner.send("/solve zebra")
    assert Notice.UNKNOWN_MODEL in turn.text
    actions = [*turn.actions, *learner.press(ShowMoreModels).actions]
    assert {each.text for each in actions if isinstance(each, OpenSolver)} == set(MODELS)
    assert learner.send("beta a=1 b=1 k=2 n=3").contains_numbers("0.6")


@pytest.mark.parametrize(
    ("command", "text", "expected_readings"),
    [
        ("/solve test", "1 in 10.000", "1/10000 or 1/10"),
        ("/solve test", "about 1 in 2.500 people", "1/2500 or 1/2.5"),
        ("/solve beta a=1 b=1", "1.000 people", "1000 or 1"),
    ],
)
def test_ambiguous_point_among_words_is_asked_again(learner, command, text, expected_readings):
    learner.send(command)
    dialog = learner.chat_state.subdialog
    assert expected_readings in learner.send(text).text
    assert learner.chat_state.subdialog == dialog


def get_line(learner):
    dialog = learner.chat_state.subdialog
    return format_problem(dialog.model_name, dict(dialog.inputs))


@pytest.mark.parametrize(
    ("texts", "expected_line"),
    [
        (
            "beta|A mean and a worth|31%|23|No data yet|A range's chance|between 20 and 40%",
            "beta prior_mean=31% prior_worth=23 ask=P(20%<=x<=40%)",
        ),
        (
            "beta|A flat prior|10|3|A prediction|5|A range's chance|at least three",
            "beta a=1 b=1 n=10 k=3 next=5 ask=P(next>=3)",
        ),
        (
            "beta|1|1|19|3|Two groups|The same prior|12|7|Is group 2 higher?",
            "beta a=1 b=1 n=19 k=3 vs n=12 k=7 ask=P(x2>x1)",
        ),
        ("beta|1|1|10|3|A Bayes factor|x = 0.5", "beta a=1 b=1 n=10 k=3 ask=bayes_factor(x=0.5)"),
        (
            "t|A list of the values|3, 5, 4, 8|An interval|95|Equal tails",
            "t data=3, 5, 4, 8 ask=interval(x,95%)",
        ),
        (
            "normal|900|50|20|4|980|A range's chance|more than 1,000.5",
            "normal prior_mean=900 prior_sd=50 sigma=20 n=4 mean=980 ask=P(x>1000.5)",
        ),
        ("odds|3 to 7|4|Odds|H1", "odds prior=3 to 7 ratios=4 ask=odds(h1)"),
        ("table|1,2;3,4|A chance|row 2|Given column 1", "table cells=1,2;3,4 ask=P(row2|column1)"),
        (
            "discrete|Counts or a ratio|1, 3|.5, .1|A decision|4,4;30,0",
            "discrete weights=1, 3 likelihoods=.5, .1 losses=4,4;30,0 ask=loss(1) ask=loss(2)",
        ),
        (
            "grid|Any value in a range|0 to 1|2x|Successes in trials|5|2|A mean, SD, mode…|median",
            "grid values=0..1 weights=2x likelihood=binomial n=5 k=2 ask=median(x)",
        ),
    ],
)
def test_guided_route_builds_line(learner, texts, expected_line):
    model_name, *replies = texts.split("|")
    turn = learner.send_all(f"/solve {model_name}", *replies)
    assert get_line(learner) == expected_line
    assert list(map(type, turn.actions[:2])) == [TryProblem, ShowProblemResult]
    assert f"/solve {expected_line}" in learner.press(ShowProblemResult).text


@pytest.mark.parametrize(
    ("texts", "expected_line"),
    [
        ("discrete|0.3 and 0.7|0.9 and 0.2", "discrete priors=.3,.7 likelihoods=.9,.2"),
        ("discrete|0,3 and 0,7|90% AND 1/5", "discrete priors=.3,.7 likelihoods=.9,.2"),
        ("t|A list of the values|2, 3 and 5", "t data=2,3,5"),
        ("t|A list of the values|2, 3, and 5", "t data=2,3,5"),
        ("t|A list of the values|2,3,4 & 5", "t data=2,3,4,5"),
        ("t|A list of the values|2 and 1/2", "t data=2,0.5"),
        ("table|1 and 2; 3 and 4", "table cells=1,2;3,4"),
        ("table|1, 2 and 3, 4", "table cells=1,2;3,4"),
        (
            "test|1%|90%|95%|+ and -",
            "test prevalence=1% sensitivity=90% specificity=95% results=+-",
        ),
    ],
)
def test_list_entries_may_be_joined_by_and(learner, texts, expected_line):
    learner.send_all(*f"/solve {texts}".split("|"))
    assert build_own_model(get_line(learner)).values == build_own_model(expected_line).values


def test_ambiguous_comma_before_and_is_rejected(learner):
    learner.send_all("/solve t", "A list of the values", "2,3 and 5")
    assert list_input_names(learner) == []


def test_guided_route_and_attempt_show_no_keys(learner):
    texts = (
        "/solve gamma|A mean and a worth|-3|3|2|17|4|The best amount|For what happens next|1|-3|3|1"
        "|I'll try it first"
    )
    turns = [learner.send(text) for text in texts.split("|")]
    assert learner.attempt.inputs.endswith("shortage_cost=3 surplus_cost=1 ask=best_amount(next)")
    assert [turn.text for turn in turns if "_" in turn.text or "next:" in turn.text] == []


def test_back_undoes_each_reply_once(learner):
    learner.send("/solve beta")
    dialogs = []
    for text in ["A mean and an SD", "0.3", "0.1", "10", "3", "An interval", "90%", "Equal tails"]:
        dialogs.append(learner.chat_state.subdialog)
        learner.send(text)
    for dialog in reversed(dialogs):
        button = learner.find_button("Back")
        learner.press(button)
        assert learner.chat_state.subdialog == dialog
        assert learner.press(button).codes == [Notice.STALE_BUTTON]
    assert OpenSolver("beta") in learner.press("Back").actions


@pytest.mark.parametrize("text", ["above 50", "between 0.6 and 0.4", "zebra", "0.5"])
def test_unusable_range_is_asked_again(learner, text):
    learner.send_all("/solve beta", "1", "1", "10", "3", "A range's chance")
    dialog = learner.chat_state.subdialog
    learner.send(text)
    assert learner.chat_state.subdialog == dialog


def test_other_question_keeps_inputs_of_latest_problem(learner):
    learner.send("/solve beta a=1 b=1 k=1 n=4")
    old_button = learner.find_button(ChangeProblemQuestion)
    learner.send("/solve beta a=2 b=1 k=3 n=10 vs k=5 n=11 ask=mean(x1)")
    assert learner.press(old_button).codes == [Notice.STALE_BUTTON]
    learner.press(ChangeProblemQuestion)
    learner.send_all("Two groups", "The same prior", "Is group 1 higher?")
    assert get_line(learner) == "beta a=2 b=1 k=3 n=10 vs n=11 k=5 ask=P(x1>x2)"


def test_line_without_data_can_be_solved_as_it_is(learner):
    learner.send("/solve beta a=3 b=13")
    assert learner.press(ShowProblemResult).contains_numbers("0.1875")


@pytest.mark.parametrize("text", ["4", "k=4", "vs k=4"])
def test_rejected_input_of_second_group_is_asked_again(learner, text):
    learner.send_all("/solve beta a=1 b=1 k=2 n=9 vs k=30", text)
    inputs = dict(learner.chat_state.latest_problem.inputs)
    assert (inputs["k"], inputs["vs_k"]) == ("2", "4")


def test_invalid_query_keeps_inputs(learner):
    learner.send("/solve beta a=1 b=1 k=3 n=10 ask=zebra(x)")
    assert learner.send("ask=mode(x)").contains_numbers("0.3")
