import pytest

from dialogs.actions.learning import CompleteStep
from dialogs.grading.result import GradeCode
from dialogs.questions.guided_steps import get_carried_values
from dialogs.state.records import ActivityKind, Verdict
from dialogs.views.notices import Notice
from tests.support.dialog_harness import DialogHarness


def format_step_expression(view):
    return view.model.format_expression(view.asked_step, get_carried_values(view))


def assert_all_correct(learner, *texts):
    for text in texts:
        assert learner.send(text).codes == [GradeCode.CORRECT], text


@pytest.mark.parametrize("seed", range(3))
def test_hinted_expressions_solve_every_exercise(course, seed):
    learner = DialogHarness(course, seed).create_user()
    for item in course.items.values():
        if not item.spec.ask or item.card:
            continue
        learner.send(f"/exercise {item.id}")
        if seed and item.input_choices:
            learner.send("/again")
        while not learner.attempt.is_closed:
            if not learner.attempt.step_name:
                learner.send("/steps")
            expression = format_step_expression(learner.view)
            assert learner.send("/hint").text.endswith(expression)
            view = learner.view
            if view.asked_step.is_distribution_call and "(" not in expression:
                # A call that is printed in words, such as a minimum, is not the calculator's.
                expression = f"{float(view.model.get_value(view.asked_step.name)):f}"
            assert learner.send(expression).codes == [GradeCode.CORRECT], (item.id, expression)


def test_natural_frequency_tree_has_whole_counts(learner):
    assert learner.send_all("/exercise second-test", "/steps", "6%").contains_numbers("10,000")
    assert_all_correct(learner, "300", "9,700", "276", "582", "858", "276/858")
    assert learner.attempt.completed_parts == (0,)


@pytest.mark.parametrize(
    "first_part", [["0.322"], ["/steps", "6%", "300", "9700", "276", "582", "858", "276/858"]]
)
def test_later_part_starts_from_solved_part(learner, first_part):
    assert learner.send_all("/exercise second-test", *first_part, "/steps").contains_numbers(
        "0.322"
    )
    assert_all_correct(learner, "0.322 x 0.92", "0.678", "0.0407", "0.3369", "0.879")
    assert learner.attempt.is_closed


def test_later_part_stays_on_taught_steps_once_started(learner):
    learner.send_all("/exercise second-test", "0.322")
    view = learner.view.with_changes(step_name="seen_ill_2")
    assert view.part_steps == view.model.step_graph.get_steps_for("after_2")


def test_false_equation_is_not_accepted_as_step(learner):
    turn = learner.send_all("/exercise anxiety", "/steps", "1000 x 0.06 = 600")
    assert turn.codes == [GradeCode.STEP_REJECTED]
    assert learner.attempt.step_name == "count_women"


def test_later_step_is_confirmed_and_skipped(learner):
    turn = learner.send_all("/exercise anxiety", "/steps", "1000*0.6 = 600\n1000-600 = 400")
    assert turn.codes == [GradeCode.STEP_CONFIRMED]
    assert learner.attempt.step_name == "seen_women"


def test_later_steps_use_learner_values(learner):
    assert "0.0606" in learner.send_all("/exercise supplier", "/steps", "0.061").text
    assert learner.attempt.learner_values == (("likelihood_good", "61/1000"),)
    assert_all_correct(learner, "0.5 x 0.061", "0.12")
    assert learner.send("0.3").codes == [GradeCode.INCORRECT]
    turn = learner.send("0.254")
    assert turn.codes == [GradeCode.FOLLOWS_FROM_OWN_VALUES]
    assert turn.contains_numbers("0.245")
    assert learner.attempt.completed_parts == (0,)


def test_final_answer_is_accepted_at_any_step(learner):
    learner.send_all("/exercise anxiety", "/steps", "0.75")
    assert learner.progress.solved == {"anxiety"}


@pytest.mark.parametrize(
    ("text", "expected_code", "expected_verdict"),
    [
        ("500", GradeCode.INCORRECT, Verdict.WRONG),
        ("600, 400", GradeCode.TOO_MANY_VALUES, Verdict.RETRY),
        ("6/0", GradeCode.PARSE_FAILURE, Verdict.RETRY),
    ],
)
def test_unaccepted_step_is_not_a_miss(learner, text, expected_code, expected_verdict):
    assert learner.send_all("/exercise anxiety", "/steps", text).codes == [expected_code]
    record = learner.list_records()[-1]
    assert (record.kind, record.verdict) == (ActivityKind.STEP, expected_verdict)
    assert (learner.attempt.step_name, learner.attempt.missed_parts) == ("count_women", ())
    assert learner.progress.skills == {}


def test_second_wrong_step_shows_its_expression(learner):
    learner.send_all("/exercise anxiety", "/steps")
    expression = format_step_expression(learner.view)
    assert expression not in learner.send("500").text
    assert expression in learner.send("501").text


def test_wrong_step_records_one_misconception(learner):
    learner.send_all("/exercise delivery", "/steps", "0.25")
    assert learner.list_records(ActivityKind.STEP)[0].misconceptions == ("sd-for-variance",)


def test_step_number_counts_up_in_later_part(learner):
    assert learner.send_all("/exercise second-test", "0.322", "/steps").contains_numbers(1, 5)
    learner.press(CompleteStep(1))
    assert learner.press(CompleteStep(2)).contains_numbers(3, 5)


def test_repeated_complete_step_press_is_rejected(learner):
    learner.send_all("/exercise anxiety", "/steps")
    assert learner.press(CompleteStep(1)).contains_numbers(600)
    assert learner.press(CompleteStep(1)).codes == [Notice.STEP_ALREADY_DONE]
    assert learner.attempt.step_name == "count_men"


def test_last_step_is_left_to_learner(learner):
    assert CompleteStep(1) not in learner.send_all("/exercise newsletter", "/steps").actions
    assert learner.send_callback_data("!work:1").codes == [Notice.STEP_ALREADY_DONE]


@pytest.mark.parametrize("texts", [("7", "/hint"), ("/hint", "7"), ("7", "9")])
def test_rule_is_given_once_by_miss_and_hint(learner, texts):
    learner.send_all("/exercise anxiety", "/steps")
    rule = learner.view.asked_step.rule
    assert [rule in learner.send(text).text for text in texts] == [True, False]
