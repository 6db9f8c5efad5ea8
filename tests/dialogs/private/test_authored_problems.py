"""Answering the examples of docs/formulas.md, symbolic parts and authors' misconceptions."""

import pytest

from dialogs.actions.groups import ShowOwnResult
from dialogs.actions.learning import PracticeMistake
from dialogs.grading.result import GradeCode
from dialogs.questions.exams import to_blind_view
from dialogs.questions.rounds import grade_round_answer
from dialogs.tutoring.formula_sheet import list_sheet_entries
from dialogs.views.conversation.small_talk import ConversationNotice
from dialogs.views.exams.notices import ExamNotice
from tests.support.dialog_harness import GROUP_CHAT_KEY, DialogHarness
from tests.support.formula_lesson import MANUAL_LESSON, build_lesson, check_lesson, load_lesson
from tests.support.lessons import run_cli

MONTY_REPLY = "The closed doors are not alike."
MANUAL_ANSWERS = {
    "monty": ["2/3"],
    "positives": ["3"],
    "draws": ["0.875", "0.563"],
    "coin-factor": ["6.41", "1.60"],
    "map": ["0.615"],
    "guessing": ["mp/(mp + 1 - p)", "6/7"],
    "above-half": ["0.887"],
}


@pytest.fixture(scope="module")
def manual_course(tmp_path_factory):
    return load_lesson(tmp_path_factory.mktemp("lessons"), MANUAL_LESSON)


def open_exercise(course, exercise_id="q"):
    learner = DialogHarness(course).create_user()
    learner.send(f"/exercise {exercise_id}")
    return learner


def test_manual_lesson_has_no_findings(tmp_path):
    assert check_lesson(tmp_path, MANUAL_LESSON) == []
    for exercise_id in MANUAL_ANSWERS:
        assert run_cli("preview", exercise_id, "--lessons", tmp_path).exit_code == 0


@pytest.mark.parametrize(("exercise_id", "answers"), MANUAL_ANSWERS.items())
def test_manual_example_accepts_known_answers(manual_course, exercise_id, answers):
    learner = open_exercise(manual_course, exercise_id)
    assert [learner.send(text).codes for text in answers] == [[GradeCode.CORRECT]] * len(answers)
    assert learner.attempt.is_closed


@pytest.mark.parametrize("exercise_id", ["monty", "positives", "draws"])
def test_variant_can_be_solved_by_guided_steps(manual_course, exercise_id):
    learner = open_exercise(manual_course, exercise_id)
    learner.send_all(*MANUAL_ANSWERS[exercise_id])
    learner.press("New numbers")
    assert learner.attempt.is_variant
    while not learner.attempt.is_closed:
        if not learner.attempt.step_name:
            learner.send("/steps")
        view = learner.view
        turn = learner.send(f"{float(view.model.get_value(view.asked_step.name)):.6g}")
        assert turn.codes == [GradeCode.CORRECT]


def test_working_is_checked(manual_course):
    learner = open_exercise(manual_course, "draws")
    assert learner.send("21/45 = 0.4667").codes == [GradeCode.STEP_CONFIRMED]
    assert learner.send("3/45 = 0.0767").codes == [GradeCode.STEP_REJECTED]


@pytest.mark.parametrize(
    ("exercise_id", "answers", "expected_reply"),
    [
        ("monty", ["1/2"], MONTY_REPLY),
        ("monty", ["50%"], MONTY_REPLY),
        ("coin-factor", ["6.41", "0.2*6.41 = 1.28"], "Turn 0.2 into odds first."),
        ("above-half", ["0.113"], "Which tail is that?"),
        ("guessing", ["mp/(mp + 1)"], "Who has to guess?"),
    ],
)
def test_authored_misconception_is_only_diagnosis(
    manual_course, exercise_id, answers, expected_reply
):
    learner = open_exercise(manual_course, exercise_id)
    turn = learner.send_all(*answers)
    assert turn.codes == [GradeCode.MISCONCEPTION]
    assert expected_reply in turn.text
    assert learner.list_records()[-1].misconceptions == (*learner.view.item.misconception_specs,)


def test_misconception_about_update_is_recognized_in_query(tmp_path):
    lesson = build_lesson(
        model='"beta"',
        formulas=None,
        given="{ a = 1, b = 1, k = 7, n = 10 }",
        story='"{a} {b} {k} {n}"',
        ask='[{ value = "mean(x)", prompt = "Mean?" }]',
        misconceptions='[{ value = "posterior_b", formula = "b + n", reply = "Count failures." }]',
    )
    assert "Count failures." in open_exercise(load_lesson(tmp_path, lesson)).send("8/19").text


def test_mistakes_lists_and_practises_authored_misconception(manual_course):
    learner = open_exercise(manual_course, "monty")
    assert MONTY_REPLY in learner.send_all("1/2", "/mistakes").text
    learner.press(PracticeMistake)
    assert (learner.attempt.item_id, learner.attempt.is_variant) == ("monty", True)


@pytest.mark.parametrize(
    ("text", "expected_code"),
    [
        ("p/(p+(1-p)/m)", GradeCode.CORRECT),
        ("P(K|C) = Mp / [1 + (m − 1)p]", GradeCode.CORRECT),
        ("I think it's 1/(1 + (1-p)/(m p)).", GradeCode.CORRECT),
        ("p/(p+(1-p)/m) = 0.857", GradeCode.CORRECT),
        ("sqrt(p²)/(p+(1-p)/m)", GradeCode.CORRECT),
        ("p/(p+(1-p)/4)", GradeCode.INCORRECT),
        ("p/(p+(1-p)/m) + 1e-9", GradeCode.INCORRECT),
        ("p", GradeCode.INCORRECT),
        ("total = p + (1-p)/m", GradeCode.STEP_FORMULA),
        ("6/7", GradeCode.NUMBER_FOR_FORMULA),
        ("p/total", GradeCode.UNKNOWN_NAME),
        ("p/(p+q/m)", GradeCode.UNKNOWN_NAME),
        ("p/(p+", GradeCode.MALFORMED_FORMULA),
        ("p/mp", GradeCode.MALFORMED_FORMULA),
        ("p+" * 500 + "p", GradeCode.MALFORMED_FORMULA),
        ("p*9^9^9", GradeCode.UNDEFINED_FORMULA),
        ("p*factorial(10^9)", GradeCode.UNDEFINED_FORMULA),
        ("p/(m-m)", GradeCode.UNDEFINED_FORMULA),
    ],
)
def test_symbolic_answer_code(manual_course, text, expected_code):
    learner = open_exercise(manual_course, "guessing")
    assert learner.send(text).codes == [expected_code]
    assert bool(learner.attempt.missed_parts) == (expected_code is GradeCode.INCORRECT)


@pytest.mark.parametrize(
    ("formula", "text", "expected_code"),
    [
        ("choose(n, k)*p^k", "p^k * n!/(k!(n-k)!)", GradeCode.CORRECT),
        ("1 - p^n", "1 - p^(n + 1)", GradeCode.INCORRECT),
        ("(a + k)/(a + b + n)", "(b + k)/(a + b + n)", GradeCode.INCORRECT),
        ("max(p, q)", "q", GradeCode.INCORRECT),
        ("ln(p/q)", "ln(p) - ln(q)", GradeCode.CORRECT),
    ],
)
def test_equivalence_does_not_depend_on_given_values(tmp_path, formula, text, expected_code):
    lesson = build_lesson(
        given="{ p = 0.1, q = 0.9, a = 1, b = 1, k = 3, n = 100 }",
        formulas=f'{{ result = "{formula}" }}',
        story='"Derive it."',
        ask='[{ value = "result", symbolic = true, prompt = "Go." }]',
    )
    assert open_exercise(load_lesson(tmp_path, lesson)).send(text).codes == [expected_code]


@pytest.mark.parametrize("text", ["0.857", "0.6/0.7 = 0.857", "posterior = 0.6/0.7 = 0.857"])
def test_number_never_answers_later_symbolic_part(tmp_path, text):
    numeric = '{ value = "posterior", prompt = "Find it." }'
    symbolic = '{ value = "posterior", symbolic = true, prompt = "Derive it." }'
    learner = open_exercise(load_lesson(tmp_path, build_lesson(ask=f"[{numeric}, {symbolic}]")))
    assert learner.send(text).codes == [GradeCode.CORRECT]
    assert learner.attempt.completed_parts == (0,)


def test_formula_is_withheld_during_symbolic_part(manual_course):
    learner = open_exercise(manual_course, "guessing")
    assert ConversationNotice.FORMULA_IS_ANSWER in learner.send("what is the formula?").codes
    assert "posterior =" not in learner.send("/formulas").text


def test_formula_sheet_omits_symbolic_exercise(manual_course):
    texts = [entry.formula.text for entry in list_sheet_entries(manual_course.lessons["sheet"])]
    assert "stay = 1 ÷ doors" in texts
    assert "posterior = p ÷ total" not in texts


@pytest.mark.parametrize(
    ("text", "expected_code"),
    [("total = p + (1-p)/m", GradeCode.INCORRECT), ("1/2", GradeCode.NUMBER_FOR_FORMULA)],
)
def test_retry_in_round_reveals_nothing(tmp_path, text, expected_code):
    lesson = build_lesson(
        ask='[{ value = "posterior", symbolic = true, prompt = "Derive it." }]',
        misconceptions='[{ value = "posterior", formula = "1/2", reply = "No." }]',
    )
    view = to_blind_view(open_exercise(load_lesson(tmp_path, lesson)).view)
    assert grade_round_answer(view, text).code is expected_code


def test_group_reveal_counts_authored_misconception(manual_course):
    harness = DialogHarness(manual_course)
    members = [harness.create_user(user_id, GROUP_CHAT_KEY) for user_id in range(1, 5)]
    members[0].send("/round monty")
    wrong_value = 1 / (members[0].view.model.get_value("doors") - 1)
    for member in members:
        member.submit_digits(f"{wrong_value:.3f}")
    assert "4 × use 1/(doors - 1) for switch" in harness.advance_time(3600)[-1].text
    assert MONTY_REPLY in members[0].press(ShowOwnResult).text


def open_bet(directory, name, formula):
    lesson = build_lesson(
        given="{ p = 0.2, gain = 1000, loss = 400 }",
        formulas=f'{{ {name} = {{ formula = "{formula}", type = "money" }} }}',
        story='"You gain £{gain} with probability {p}, and otherwise lose £{loss}."',
        ask=f'[{{ value = "{name}", prompt = "Expected {name}?" }}]',
    )
    return open_exercise(load_lesson(directory, lesson))


@pytest.mark.parametrize("text", ["a loss of £120", "120 loss", "I lose £120", "£120 down"])
def test_loss_is_offered_as_negative_profit(tmp_path, text):
    learner = open_bet(tmp_path, "profit", "p*gain - (1 - p)*loss")
    learner.send(text)
    assert learner.press("-120").codes == [GradeCode.CORRECT]


def test_loss_keeps_sign_if_cost_is_asked(tmp_path):
    turn = open_bet(tmp_path, "cost", "(1 - p)*loss - p*gain").send("a loss of £120")
    assert "My answer is 120" in [button.label for button in turn.buttons]


def test_example_is_variant_of_same_exercise(manual_course):
    text = open_exercise(manual_course, "monty").send("/example").text
    assert any(f"one of {count} doors" in text for count in (4, 5, 6))


@pytest.mark.parametrize(
    "keys",
    [
        {},
        {"vary": "{ m = [5, 8] }"},
        {
            "vary": "{ m = [5, 8, 10], p = [0.2, 0.3] }",
            "ask": '[{ value = "posterior", symbolic = true, prompt = "Derive it." }]',
        },
    ],
)
def test_no_example_without_usable_variants(tmp_path, keys):
    learner = open_exercise(load_lesson(tmp_path, build_lesson(**keys)))
    assert learner.send("/example").codes == [ConversationNotice.NO_EXAMPLE]


def test_exam_refusal_names_missing_skills(tmp_path):
    course = load_lesson(tmp_path, build_lesson(vary="{ m = [5, 8] }"))
    teacher = DialogHarness(course).create_user()
    assert ExamNotice.NO_SKILLS in teacher.send("/exam own").text
    turn = teacher.send_all("/class Stats", "/assign exam before own")
    assert turn.codes == [ExamNotice.NO_SKILLS]


def test_mistakes_fills_reply_and_omits_answer_and_formula(tmp_path):
    reply = "There are {m} options. Divide by {total}."
    lesson = build_lesson(
        ask='[{ value = "total", prompt = "Total?" }, { value = "posterior", prompt = "Then?" }]',
        misconceptions=f'[{{ value = "posterior", formula = "p/m", reply = "{reply}" }}]',
    )
    text = open_exercise(load_lesson(tmp_path, lesson)).send_all("0.7", "0.15", "/mistakes").text
    assert "There are 4 options." in text
    assert not any(hidden in text for hidden in ("0.7", "Divide", "p/m"))
