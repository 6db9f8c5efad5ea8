"""/solve on the inputs of an unsolved exercise is a view of its solution."""

from random import Random

import pytest

from content.models import LABEL_KEYS
from content.models.inputs import parse_inputs
from content.models.own_problems import format_problem
from dialogs.actions.exams import StartExam
from dialogs.actions.learning import ConfirmSolver, Continue, OpenVariant
from dialogs.actions.solver import ChangeProblemQuestion, TryProblem
from dialogs.grading.result import GradeCode
from dialogs.state import AttemptMode, Outcome
from dialogs.state.records import ActivityKind
from dialogs.views.notices import Notice

SOLVE_SUPPLIER = "/solve binomial rates=2%,5%,10% priors=0.5,0.3,0.2 k=3 n=50"


@pytest.fixture(
    params=[["0.245"], ["0.245", "/exercise anxiety"], ["/skip"]],
    ids=["open", "suspended", "skipped"],
)
def warning(request, learner):
    """The response to SOLVE_SUPPLIER, with `supplier` in each state that it protects."""
    return learner.send_all("/exercise supplier", *request.param, SOLVE_SUPPLIER)


def format_command(item):
    """Return the /solve of the exercise's numbers and questions, with its names."""
    words, inputs = item.problem.words, parse_inputs(item.default_inputs)
    inputs |= {key: ",".join(labels) for key in LABEL_KEYS if (labels := getattr(words, key))}
    inputs["ask"] = ";".join(part.value for part in item.spec.ask)
    return f"/solve {format_problem(item.problem.model, inputs)}"


def list_solution_views(learner):
    records = learner.list_records(ActivityKind.SOLUTION_VIEWED)
    return [(record.item_id, record.is_first_outcome) for record in records]


def test_warning_reveals_and_records_nothing(learner, warning):
    assert warning.actions == [ConfirmSolver(), Continue()]
    assert not any(map(str.isdigit, warning.text))
    assert not any(message.chart for message in warning.sent_messages)
    assert list_solution_views(learner) == []


@pytest.mark.usefixtures("warning")
def test_confirming_records_one_view_and_forfeits_mastery(learner):
    assert "0.2446" in learner.press(ConfirmSolver).text
    assert learner.press(ConfirmSolver).codes == [Notice.STALE_BUTTON]
    assert learner.attempt.solution_viewed == (learner.attempt.item_id == "supplier")
    assert learner.chat_state.suspended_attempts == ()
    assert "0.2446" in learner.send(SOLVE_SUPPLIER).text
    assert list_solution_views(learner) == [("supplier", True)]

    learner.send_all("/exercise anxiety", "/exercise supplier")
    learner.solve_item()
    assert (learner.progress.skills, learner.progress.solved_after_solution) == ({}, {"supplier"})

    learner.press(OpenVariant)
    learner.solve_item()
    assert learner.progress.skills["many-way"].outcome == Outcome.CORRECT
    assert learner.progress.solved_after_solution == set()


@pytest.mark.usefixtures("warning")
def test_declining_is_free(learner):
    state = learner.chat_state
    learner.press(Continue)
    assert learner.press(ConfirmSolver).codes == [Notice.STALE_BUTTON]
    assert learner.attempt == state.attempt
    assert learner.chat_state.suspended_attempts == state.suspended_attempts
    learner.send("/exercise supplier")
    learner.solve_item()
    assert list_solution_views(learner) == []
    assert learner.progress.skills["many-way"].outcome == Outcome.CORRECT


def test_answer_after_warning_is_graded(learner):
    turn = learner.send_all("/exercise supplier", SOLVE_SUPPLIER, "0.245")
    assert (turn.codes, learner.chat_state.subdialog) == ([GradeCode.CORRECT], None)


@pytest.mark.parametrize("text", ["0.3", "0.75", "a half", "0.2 * 3 = 0.6", "is it 0.3?"])
@pytest.mark.parametrize(
    "command",
    [
        SOLVE_SUPPLIER,
        f"{SOLVE_SUPPLIER} answer=0.3",
        "/solve discrete priors=0.6,0.4 likelihoods=0.08,0.04 ask=odds(h1) answer=2",
    ],
)
def test_answer_during_warning_is_not_graded_against_lesson(learner, command, text):
    learner.send_all("/exercise anxiety", command)
    attempt, dialog, records = learner.attempt, learner.chat_state.subdialog, learner.list_records()
    assert learner.send(text).actions == [ConfirmSolver(), Continue()]
    assert (learner.attempt, learner.chat_state.subdialog) == (attempt, dialog)
    assert learner.list_records() == records


@pytest.mark.parametrize("item_id", ["spam-bar", "repair-days", "cable-flaws"])
@pytest.mark.parametrize(
    "problem",
    [
        "discrete priors=0.3,0.7 likelihoods=90%,20% losses=1,1;0.5,0 ask=loss(1) ask=loss(2)",
        "table cells=1,2;3,4 ask=P(row1|column2)",
    ],
)
def test_common_answer_and_inputs_get_no_warning(learner, item_id, problem):
    turn = learner.send_all(f"/exercise {item_id}", f"/solve {problem}")
    assert ChangeProblemQuestion in map(type, turn.actions)


def test_confirmed_result_offers_variant_of_open_exercise(learner):
    assert OpenVariant() in learner.send_all("/exercise supplier", SOLVE_SUPPLIER, "yes").actions


def test_view_after_miss_is_not_first_outcome(learner):
    learner.send_all("/exercise supplier", "0.9", "/skip", SOLVE_SUPPLIER, "yes")
    assert list_solution_views(learner) == [("supplier", False)]


def test_skipped_and_reopened_exercise_is_recorded_once(learner):
    learner.send_all("/exercise supplier", "/skip", "/exercise supplier", SOLVE_SUPPLIER, "yes")
    assert list_solution_views(learner) == [("supplier", True)]
    assert learner.attempt.solution_viewed


@pytest.mark.parametrize("command", ["/help", "/skip"])
@pytest.mark.parametrize(
    ("item_id", "problem", "expected_value"),
    [
        ("supplier", "binomial n=50 k=3 priors=.2,.3,.5 rates=.1,.05,.02", "0.2446"),
        ("anxiety", "discrete priors=0.6,0.4 likelihoods=0.08,0.0401", "0.7495"),
        ("anxiety", "test prevalence=60% sensitivity=8% specificity=96% results=+", "0.75"),
    ],
    ids=["reordered", "perturbed", "other-model"],
)
def test_disguised_problem_is_detected(learner, command, item_id, problem, expected_value):
    assert (
        ConfirmSolver()
        in learner.send_all(f"/exercise {item_id}", command, f"/solve {problem}").actions
    )
    assert expected_value in learner.send("yes").text
    learner.send(f"/exercise {item_id}")
    learner.solve_item()
    assert learner.progress.skills == {}


@pytest.mark.parametrize(
    ("texts", "problem"),
    [
        (["/exercise anxiety"], "discrete priors=0.5,0.5 likelihoods=0.1,0.2"),
        (["/exercise anxiety"], "test prevalence=50% sensitivity=75% specificity=75% results=+"),
        (["/exercise anxiety"], "discrete priors=0.6,0.4 likelihoods=0.08,0.05"),
        (["/exercise anxiety"], "discrete priors=0.08,0.92 likelihoods=0.6,0.0174"),
        (["/exercise anxiety", "0.75"], "discrete priors=0.6,0.4 likelihoods=0.08,0.04"),
        (["/start", "east"], "discrete priors=0.8,0.2 likelihoods=0.2,0.4"),
    ],
    ids=["unrelated", "same-answer", "other-answer", "half-shared", "solved", "card"],
)
def test_problem_that_reveals_nothing_is_solved_at_once(learner, texts, problem):
    turn = learner.send_all(*texts, f"/solve {problem}")
    assert any(message.chart for message in turn.sent_messages)
    assert list_solution_views(learner) == []


@pytest.mark.parametrize("texts", [[], ["/exercise supplier"]], ids=["unseen", "open"])
@pytest.mark.parametrize(
    "command",
    [
        f"{SOLVE_SUPPLIER} answer=0.3",
        f"{SOLVE_SUPPLIER} ask=odds(h1) ask=P(x>0.0123) ask=P(x<0.0789)",
        f"{SOLVE_SUPPLIER} next=17 ask=mean(next)",
        f"{SOLVE_SUPPLIER} losses=11,12,13;14,15,16",
        "/solve binomial rates=2%,5%,10% priors=0.5,0.3,0.2 k=9 n=77 vs k=3 n=50",
    ],
)
def test_answer_query_and_second_group_get_warning(learner, texts, command):
    turn = learner.send_all(*texts, command)
    assert (turn.actions, turn.codes) == ([ConfirmSolver(), Continue()], [])


def test_confirmed_answer_is_graded_and_is_solution_view(learner):
    turn = learner.send_all("/exercise supplier", f"{SOLVE_SUPPLIER} answer=0.24", "yes")
    assert turn.codes == [GradeCode.CORRECT]
    assert list_solution_views(learner) == [("supplier", True)]
    assert (learner.attempt.solution_viewed, learner.attempt.completed_parts) == (True, ())


def test_trying_guided_problem_needs_confirmation(learner):
    learner.send_all("/exercise anxiety", "/solve discrete", "60%, 40%", "8%, 4%", "Odds", "H1")
    assert learner.press(TryProblem).actions == [ConfirmSolver(), Continue()]
    learner.press(ConfirmSolver)
    assert learner.attempt.mode == AttemptMode.OWN
    assert list_solution_views(learner) == [("anxiety", True)]


def test_interrupted_exercise_stays_protected(learner):
    learner.send_all("/exercise anxiety", "/solve beta a=1 b=1 k=2 n=9 answer=0.9")
    turn = learner.send("/solve discrete priors=0.6,0.4 likelihoods=0.08,0.0401")
    assert ConfirmSolver() in turn.actions


def test_any_query_on_update_of_open_query_exercise_gets_warning(learner):
    learner.send("/exercise market-stall")
    problem = f"/solve beta {learner.attempt.inputs} ask=median(next)"
    assert ConfirmSolver() in learner.send(problem).actions


def test_solver_buttons_are_refused_during_exam(learner):
    learner.send_all("/exercise anxiety", "0.75", "/solve beta a=1 b=1 k=2 n=9")
    button = learner.find_button(ChangeProblemQuestion)
    learner.send("/exam belief")
    learner.press(StartExam)
    for turn in learner.press(button), learner.send("/solve beta a=1 b=1 k=2 n=9 answer=0.27"):
        assert GradeCode.CORRECT not in turn.codes
        assert learner.chat_state.subdialog is None


def test_skipped_exercise_of_removed_lesson_is_ignored(course, harness, learner, extended_course):
    harness.course = extended_course
    learner.send_all("/exercise floating-seed", "/skip")
    harness.course = course
    assert "0.636" in learner.send("/solve discrete priors=0.2,0.8 likelihoods=0.7,0.1").text


@pytest.mark.parametrize(
    ("item_id", "problem"),
    [
        ("supplier", SOLVE_SUPPLIER),
        ("supplier", "/solve binomial n=50 k=3 priors=.2,.3,.5 rates=.1,.05,.02"),
        ("anxiety", "/solve test prevalence=60% sensitivity=8% specificity=96% results=+"),
    ],
    ids=["same", "reordered", "other-model"],
)
def test_unopened_exercise_needs_confirmation_and_is_recorded(learner, item_id, problem):
    assert learner.send(problem).actions == [ConfirmSolver(), Continue()]
    assert list_solution_views(learner) == []
    learner.press(ConfirmSolver)
    assert list_solution_views(learner) == [(item_id, True)]
    assert ConfirmSolver() not in learner.send(problem).actions
    learner.send(f"/exercise {item_id}")
    learner.solve_item()
    assert (learner.progress.skills, learner.progress.solved_after_solution) == ({}, {item_id})


def test_every_unopened_numeric_exercise_is_detected(course, learner):
    items = [item for item in course.exercises.values() if item.spec.ask and not item.spec.data]
    turns = {item.id: learner.send(format_command(item)) for item in items}
    assert [item_id for item_id, turn in turns.items() if ConfirmSolver() not in turn.actions] == []


def test_unrelated_round_number_problems_get_no_warning(course, learner):
    exercises = (item for item in course.exercises.values() if item.problem.model)
    models = (item.build_model(item.default_inputs) for item in exercises)
    exercise_inputs = [set(map(float, model.input_values.values())) for model in models]
    rng, values = Random(1), [0.01, 0.05, 0.1, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.8, 0.9, 0.95]
    warned_problems = []
    for _ in range(150):
        prior, first, second = rng.choices(values, k=3)
        problem = f"/solve discrete priors={prior},{1 - prior:.2f} likelihoods={first},{second}"
        is_exercise = any({prior, first, second} <= inputs for inputs in exercise_inputs)
        if not is_exercise and ConfirmSolver() in learner.send(problem).actions:
            warned_problems.append(problem)
    assert warned_problems == []


def test_round_opened_in_private_is_refused_until_reveal(starter):
    starter.send("/round supplier")
    learner = starter.follow_link()
    problem = f"/solve binomial {starter.attempt.inputs}"
    assert learner.send_all("/next", problem).codes == [Notice.SOLVER_HAS_OPEN_ROUND]
    assert learner.send(f"{problem} ask=odds(h1) answer=0.3").codes == [
        Notice.SOLVER_HAS_OPEN_ROUND
    ]
    assert learner.send("/solve beta a=1 b=1 k=2 n=9").codes == []
    starter.send("/reveal")
    assert Notice.SOLVER_HAS_OPEN_ROUND not in learner.send(problem).codes


def test_open_round_is_refused_only_to_known_players(harness, members):
    members[0].send("/round anxiety")
    members[1].submit_digits(".5")
    members[0].send_all("/reveal", "/round supplier")
    members[2].submit_digits(".5")
    problem = f"/solve binomial {members[0].attempt.inputs}"
    codes = [harness.create_user(member.sender.id).send(problem).codes for member in members[:4]]
    assert codes == [*[[Notice.SOLVER_HAS_OPEN_ROUND]] * 3, []]
