"""Own numbers, attempt limits and held solutions, as a learner meets them."""

import pytest

from dialogs.actions.assignments import OptionName, SetAssignmentOption
from dialogs.actions.classes import CreateAssignment, JoinClass
from dialogs.actions.groups import ConfirmRoundSolution, ShowRoundSolution
from dialogs.actions.learning import ShowSolution, StartGuidedSteps
from dialogs.grading.result import GradeCode
from dialogs.state import AttemptMode
from dialogs.state.groups import get_set_round_code
from dialogs.state.records import ActivityKind, Verdict
from dialogs.tutoring import examples
from dialogs.views.assignment_rules import RuleNotice
from dialogs.views.assignments import AssignmentNotice
from dialogs.views.conversation.small_talk import ConversationNotice
from tests.support.dialog_harness import DAY_SECONDS, GROUP_CHAT_KEY

pytestmark = pytest.mark.usefixtures("class_code")
WRONG_ANSWERS = ("0.987", "0.986", "0.985")


def get_options(harness, class_code):
    (each,) = harness.store.get_classroom(class_code).assignments
    return each.has_own_numbers, each.attempt_limit, each.holds_solutions, each.due_date


def join_class(harness, user_id, class_code):
    user = harness.create_user(user_id)
    user.send(f"/start c-{class_code}")
    user.press(JoinClass)
    return user


@pytest.mark.parametrize(
    ("messages", "expected"),
    [
        (["friday 5pm, own numbers, 3 attempts, hold solutions"], (True, 3, True, "2027-03-05")),
        (["3 attempts 20 March"], (False, 3, False, "2027-03-20")),
        (["March 20 attempts 2"], (False, 2, False, "2027-03-20")),
        (["friday with one try and no solutions"], (False, 1, True, "2027-03-05")),
        (["Own Numbers"], (True, 0, False, None)),
        (["hold", "friday"], (False, 0, True, "2027-03-05")),
        (["hold friday at 5", "5pm"], (False, 0, True, "2027-03-05")),
        (["2 tries 3/4", "3 April"], (False, 2, False, "2027-04-03")),
        (["hold friday", "/assign belief monday"], (False, 0, True, "2027-03-08")),
        (["hold friday", "/assign belief no deadline"], (False, 0, True, "2027-03-05")),
        (["hold friday", "/assign belief no deadline, show solutions"], (False, 0, False, None)),
        (["hold friday", "/assign belief hold off"], (False, 0, False, "2027-03-05")),
        (["2 attempts each friday 9pm"], (False, 2, False, "2027-03-05")),
        (["hold 3/4", "/assign belief friday"], (False, 0, False, "2027-03-05")),
    ],
)
def test_assign_reads_options(harness, teacher, class_code, messages, expected):
    teacher.send_all(f"/assign belief {messages[0]}", *messages[1:])

    assert get_options(harness, class_code) == expected


@pytest.mark.parametrize("text", ["0 attempts", "99 attempts"])
def test_assign_rejects_invalid_attempt_limit(harness, teacher, class_code, text):
    turn = teacher.send(f"/assign belief friday {text}")

    assert turn.codes == [AssignmentNotice.INVALID_ATTEMPT_LIMIT]
    assert not harness.store.get_classroom(class_code).assignments


def test_options_survive_choice_of_class(harness, teacher, class_code):
    teacher.send_all("/class Other", "/assign belief friday hold")
    teacher.press(CreateAssignment)

    assert get_options(harness, class_code) == (False, 0, True, "2027-03-05")


def test_option_buttons_change_assignment_only_for_its_teacher(
    harness, teacher, learner, class_code
):
    teacher.send("/assign belief friday")
    key = teacher.press(SetAssignmentOption).actions[0].key
    teacher.press(SetAssignmentOption(key, OptionName.ATTEMPTS, 2))
    learner.press(teacher.find_button(SetAssignmentOption(key, OptionName.ATTEMPTS, 0)))

    assert get_options(harness, class_code) == (False, 2, False, "2027-03-05")


def test_own_numbers_differ_between_learners_and_never_change(harness, teacher, class_code):
    teacher.send("/assign belief own numbers")
    inputs = set()
    for user_id in range(20, 26):
        user = join_class(harness, user_id, class_code)
        user.send("/exercise anxiety")
        first = user.attempt.inputs
        user.send_all("/exercise ballot", "/exercise anxiety")
        assert user.attempt.inputs == first != user.view.item.default_inputs
        user.solve_item()
        assert "anxiety" in user.progress.solved
        inputs.add(first)

    assert len(inputs) >= 5


def test_own_numbers_have_one_first_outcome(teacher, learner):
    teacher.send("/assign belief own numbers")
    learner.send_all("/exercise anxiety", WRONG_ANSWERS[0])
    for _ in range(9):  # more variants than `Progress` remembers
        learner.send_all("/exercise supplier", "new numbers", WRONG_ANSWERS[0])
    learner.send("/exercise anxiety")
    learner.solve_item()

    records = [each for each in learner.list_records() if each.item_id == "anxiety"]
    assert [each.verdict for each in records if each.is_first_outcome] == [Verdict.WRONG]


@pytest.mark.parametrize(
    "restart", [["/exercise anxiety"], ["/exercise anxiety", "new numbers"], ["/next"]]
)
def test_attempt_limit_survives_restart_until_deadline(harness, teacher, learner, restart):
    teacher.send("/assign belief friday 2 attempts")
    learner.send_all("/exercise anxiety", WRONG_ANSWERS[0], "hello", "7", *restart)

    assert RuleNotice.NO_ATTEMPTS_LEFT in learner.send(WRONG_ANSWERS[1]).codes
    assert RuleNotice.NO_ATTEMPTS_LEFT in learner.send("/exercise anxiety").codes
    assert GradeCode.CORRECT not in learner.send(learner.correct_answer).codes
    learner.send("/next")
    assert learner.attempt.item_id != "anxiety"

    harness.advance_time(3 * DAY_SECONDS)
    learner.send("/exercise anxiety")
    assert learner.send(learner.correct_answer).codes == [GradeCode.CORRECT]


def test_attempt_limit_ignores_earlier_misses(harness, teacher, learner):
    learner.send_all("/exercise anxiety", *WRONG_ANSWERS)
    harness.advance_time(60)
    teacher.send("/assign belief friday 1 attempt")

    assert learner.send(learner.correct_answer).codes == [GradeCode.CORRECT]


def test_lowered_attempt_limit_closes_open_attempt(teacher, learner):
    teacher.send("/assign belief friday 5 attempts")
    learner.send_all("/exercise anxiety", *WRONG_ANSWERS)
    teacher.send("/assign belief 2 attempts")

    assert learner.send(learner.correct_answer).codes == [RuleNotice.NO_ATTEMPTS_LEFT]


@pytest.mark.parametrize("options", ["hold", "hold, own numbers"])
@pytest.mark.parametrize("text", ["/solution", "/steps", "show me the answer", "solve"])
def test_hold_refuses_request(teacher, learner, options, text):
    teacher.send(f"/assign belief friday {options}")
    turn = learner.send("/exercise anxiety")
    assert StartGuidedSteps() not in turn.actions
    if text == "solve":
        text = f"/solve discrete {learner.attempt.inputs}"
        learner.send("/exercise ballot")

    assert RuleNotice.SOLUTION_HELD in learner.send(text).codes
    assert not learner.list_records(ActivityKind.SOLUTION_VIEWED, ActivityKind.HELP)


def test_hold_refuses_confirmation_from_before_assignment(teacher, learner):
    learner.send_all("/exercise anxiety", "/solution")
    teacher.send("/assign belief friday hold")

    assert learner.press(ShowSolution(is_confirmed=True)).codes == [RuleNotice.SOLUTION_HELD]


@pytest.mark.parametrize("item_id", ["supplier", "second-test", "delivery", "screening"])
def test_no_help_shows_held_answer(teacher, learner, item_id):
    teacher.send("/assign updating friday hold, own numbers")
    learner.send(f"/exercise {item_id}")
    answer = learner.correct_answer
    requests = [*["/hint"] * 6, *["I don't get it"] * 6, "why?", "how do I do it?", "/example"]

    for text in (*requests, "draw it", *WRONG_ANSWERS, "why is that wrong?", "/skip", "/solution"):
        assert not learner.send(text).contains_numbers(answer), text


def test_hold_withholds_last_hint_of_question_in_words(teacher, learner):
    teacher.send("/assign updating friday hold")
    learner.send("/exercise ingredients")
    last_hint = learner.view.render_plain(learner.view.item.spec.hints[-1])

    turns = [learner.send(text) for text in ("/hint", "/hint", *["say it another way"] * 4)]

    assert turns[1].codes == [RuleNotice.HINTS_HELD]
    assert not any(last_hint in turn.text for turn in turns)


def test_new_numbers_are_only_practice_while_held(teacher, learner):
    teacher.send("/assign belief friday hold")
    learner.send_all("/exercise anxiety", "new numbers")
    assert learner.attempt.mode == AttemptMode.PRACTICE
    learner.solve_item()

    assert "anxiety" not in learner.progress.solved


def test_solution_seen_before_hold_can_be_earned_with_new_numbers(teacher, learner):
    learner.send_all("/exercise anxiety", "/solution", "yes")
    teacher.send("/assign belief friday hold")

    turn = learner.send_all("/exercise anxiety", "new numbers", "/solution")
    learner.solve_item()

    assert turn.codes == [RuleNotice.SOLUTION_HELD]
    assert "anxiety" in learner.progress.solved - learner.progress.solved_after_solution


def test_example_never_has_held_numbers(monkeypatch, teacher, learner):
    teacher.send("/assign belief friday hold, own numbers")
    learner.send("/exercise anxiety")
    held = learner.view
    learner.send("/exercise ballot")
    monkeypatch.setattr(examples, "_iter_similar_items", lambda *_: iter([held.item]))
    monkeypatch.setattr(examples, "generate_variant", lambda *_: held.attempt.inputs)

    assert learner.send("/example").codes == [ConversationNotice.NO_EXAMPLE]


def test_set_omits_held_exercises(harness, teacher, learner):
    teacher.send("/assign updating friday hold")
    member = harness.create_user(learner.sender.id, GROUP_CHAT_KEY, is_admin=True)
    member.send("/set updating 2 days")

    code = member.chat_state.set_code
    codes = [get_set_round_code(code, i) for i in range(harness.store.get_round(code).set_size)]
    assert all(harness.store.get_round(each).attempt.is_variant for each in codes)


def test_hold_ends_when_solved_or_at_own_deadline(harness, teacher, learner):
    teacher.send_all("/assign belief friday hold", "/extend belief 2 days for Member 1")
    learner.send("/exercise anxiety")
    learner.solve_item()
    assert not learner.send("/solution").codes

    harness.advance_time(3 * DAY_SECONDS)
    assert learner.send_all("/exercise ballot", "/solution").codes == [RuleNotice.SOLUTION_HELD]
    harness.advance_time(2 * DAY_SECONDS)
    assert ShowSolution(is_confirmed=True) in learner.send("/solution").actions


def test_leaving_class_keeps_rules_until_deadline(harness, teacher, learner):
    teacher.send("/assign belief friday hold, own numbers")
    learner.send("/exercise anxiety")
    inputs = learner.attempt.inputs

    turn = learner.send_all("/leave", "/exercise anxiety", "/solution")

    assert (turn.codes, learner.attempt.inputs) == ([RuleNotice.SOLUTION_HELD], inputs)
    harness.advance_time(3 * DAY_SECONDS)
    assert not learner.send("/solution").codes


def test_round_does_not_reveal_held_solution(harness, teacher, learner):
    teacher.send("/assign updating friday hold")
    member = harness.create_user(learner.sender.id, GROUP_CHAT_KEY)
    assert RuleNotice.ROUND_HELD in member.send("/round ingredients").codes

    outsider = harness.create_user(99, GROUP_CHAT_KEY)
    outsider.send_all("/round ingredients", "/reveal")
    turn = learner.send_callback_data(f"!{ShowRoundSolution(outsider.round.code).encode()}")

    assert turn.codes == [RuleNotice.SOLUTION_HELD]


def test_group_lesson_passes_over_held_exercises(harness, teacher, learner):
    teacher.send("/assign updating friday hold")
    member = harness.create_user(learner.sender.id, GROUP_CHAT_KEY, is_admin=True)
    member.send("/lesson updating")
    for _ in range(100):
        if not member.chat_state.group_lesson:
            break
        if member.chat_state.round_code and member.round.revealed_at is None:
            assert member.view.item.card or member.attempt.is_variant
            member.send("/reveal")
        harness.advance_time(120)
        member.send("/next")

    assert member.chat_state.group_lesson is None


def test_learner_in_no_class_causes_no_class_query(harness, teacher):
    teacher.send("/assign belief friday hold, 2 attempts")
    outsider, statements = harness.create_user(99), []
    harness.store.connection.set_trace_callback(statements.append)

    outsider.send_all("/start", "/exercise anxiety", WRONG_ANSWERS[0], "/hint", "/solution")

    assert statements
    assert not [each for each in statements if "classrooms" in each or "memberships" in each]


def test_hint_title_counts_only_available_hints(teacher, learner):
    teacher.send("/assign belief friday hold")
    learner.send("/exercise anxiety")
    count = len(learner.view.item.spec.hints) + 1

    turns = [learner.send("/hint") for _ in range(count + 1)]

    assert turns[-2].text.startswith(f"Hint {count} of {count}." if count > 1 else "Hint.")
    assert turns[-1].codes == [RuleNotice.HINTS_HELD]


@pytest.mark.parametrize("options", ["friday", "own numbers"])
@pytest.mark.parametrize("command", ["/solution", "/solve discrete {}"])
def test_solution_warning_names_score(teacher, learner, options, command):
    teacher.send(f"/assign belief {options}")
    learner.send("/exercise anxiety")

    assert RuleNotice.SCORE_AT_RISK in learner.send(command.format(learner.attempt.inputs)).codes


def test_solution_warning_omits_score_if_unassigned_or_earned(teacher, learner):
    teacher.send("/assign belief friday")
    assert not learner.send_all("/exercise supplier", "/solution").codes
    learner.send("/exercise anxiety")
    learner.solve_item()

    assert not learner.send_all("/exercise anxiety", "/solution").codes


def test_round_solution_of_assigned_exercise_needs_confirmation(harness, teacher, learner):
    teacher.send("/assign updating friday")
    outsider = harness.create_user(99, GROUP_CHAT_KEY)
    outsider.send_all("/round ingredients", "/reveal")

    turn = learner.send_callback_data(f"!{ShowRoundSolution(outsider.round.code).encode()}")

    assert turn.codes == [RuleNotice.SCORE_AT_RISK]
    assert not learner.list_records(ActivityKind.SOLUTION_VIEWED)
    learner.press(ConfirmRoundSolution)
    assert learner.list_records(ActivityKind.SOLUTION_VIEWED)
