import pytest

from dialogs.actions.learning import Continue, OpenVariant, ShowSolution
from dialogs.state import Outcome
from dialogs.state.records import ActivityKind
from dialogs.views.notices import Notice

CONFIRM = ShowSolution(is_confirmed=True)


def test_solution_viewed_first_forfeits_mastery_until_variant(learner):
    warning = learner.send_all("/exercise supplier", "/solution")
    assert warning.actions == [CONFIRM, Continue()]
    assert "0.24" not in warning.text
    assert learner.press(CONFIRM).contains_numbers("0.245")

    learner.send_all("/exercise anxiety", "/exercise supplier")
    assert learner.attempt.solution_viewed
    learner.solve_item()
    assert (learner.progress.skills, learner.progress.solved_after_solution) == ({}, {"supplier"})

    learner.press(OpenVariant)
    learner.solve_item()
    assert learner.progress.skills["many-way"].outcome == Outcome.CORRECT
    assert learner.progress.solved_after_solution == set()


def test_declining_or_viewing_after_solving_is_free(learner):
    learner.send_all("/exercise anxiety", "/solution")
    learner.press(Continue)
    assert learner.send_all("0.75", "/solution").contains_numbers(48, 64)
    assert learner.list_records(ActivityKind.SOLUTION_VIEWED) == []
    assert learner.progress.skills["two-way"].outcome == Outcome.CORRECT


def test_solution_view_ends_guided_steps_and_is_recorded_once(learner):
    turn = learner.send_all("/exercise anxiety", "/steps", "/solution", "yes", "/solution")
    assert turn.contains_numbers(48, 64)
    assert learner.attempt.step_name == ""
    assert len(learner.list_records(ActivityKind.SOLUTION_VIEWED)) == 1


def test_card_solution_needs_no_confirmation(learner):
    assert learner.send_all("/start", "east", "/solution").contains_numbers("0.33")
    assert learner.list_records(ActivityKind.SOLUTION_VIEWED) == []


@pytest.mark.parametrize("command", ["/solution", "/hint", "/steps"])
def test_help_command_without_question(learner, command):
    assert learner.send(command).codes == [Notice.NOTHING_OPEN]
