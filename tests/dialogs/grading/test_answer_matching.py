import pytest

from dialogs.actions.learning import PressOption, ShowHint
from dialogs.grading.result import GradeCode
from dialogs.views.notices import Notice


@pytest.mark.parametrize(
    ("part", "text"),
    [
        ("supplier", "0.245, 0.223"),
        ("supplier", "poor 0.223 good 0.245"),
        ("supplier", "good 0.245, average 0.532, poor 0.223"),
        ("supplier 2", "0.245 and 0.223"),
        ("delivery", "sd=1.87, mean=45.18"),
        ("delivery", "45.18 ± 1.87"),
        ("second-test", "test 1: 32.2%, test 2: 87.9%"),
        ("newsletter", "Beta(67, 113)"),
        ("newsletter", "b=113 a=67"),
        ("newsletter", "67, 113"),
        ("honest-range", "0.352 to 0.648"),
        ("honest-range", "between 35.2% and 64.8%"),
    ],
)
def test_one_message_answers_all_parts(learner, answer_part, part, text):
    assert answer_part(part, text).codes == [GradeCode.CORRECT]
    assert learner.attempt.is_closed


@pytest.mark.parametrize(
    ("part", "text", "expected_code", "expected_completed_parts"),
    [
        ("supplier", "P(poor) = 0.223", GradeCode.CORRECT, (1,)),
        ("supplier", "P(poor | 3 good) = 0.223", GradeCode.CORRECT, (1,)),
        ("supplier", "good 0.245 average 0.532", GradeCode.CORRECT, (0,)),
        ("supplier", "0.245, 0.9", GradeCode.INCORRECT, (0,)),
        ("supplier", "0.9, 0.223", GradeCode.INCORRECT, ()),
        ("supplier", "poor 0.245", GradeCode.UNMATCHED_LABEL, ()),
        ("supplier", "P(average) = 0.245", GradeCode.UNMATCHED_LABEL, ()),
        ("supplier", "good 0.245, P(good) = 0.223", GradeCode.TOO_MANY_VALUES, ()),
        ("supplier 2", "good 0.223", GradeCode.UNMATCHED_LABEL, (0,)),
        ("anxiety", "P(man|anxiety) = 0.25", GradeCode.UNMATCHED_LABEL, ()),
        ("anxiety", "P(not woman) = 0.75", GradeCode.UNMATCHED_LABEL, ()),
        ("fans", "P(Packers) = 0.231", GradeCode.UNMATCHED_LABEL, ()),
        ("anxiety", "0.6, 0.75, 0.25", GradeCode.TOO_MANY_VALUES, ()),
    ],
)
def test_values_match_parts_by_label_or_position(
    learner, answer_part, part, text, expected_code, expected_completed_parts
):
    assert answer_part(part, text).codes == [expected_code]
    assert learner.attempt.completed_parts == expected_completed_parts


@pytest.mark.parametrize(("first", "second"), [("0.245, 0.9", "0.223"), ("poor 0.223", "0.245")])
def test_remaining_part_completes_exercise(learner, first, second):
    learner.send_all("/exercise supplier", first, second)
    assert learner.progress.solved == {"supplier"}


def test_two_counts_or_one_offers_both_readings(learner):
    turn = learner.send_all("/exercise newsletter", "113", "67 113")
    assert turn.codes == [GradeCode.PARSE_FAILURE]
    assert turn.actions[:2] == [PressOption("67; 113"), PressOption("67113")]
    learner.press(PressOption("67; 113"))
    assert (learner.attempt.is_closed, learner.attempt.missed_parts) == (True, ())


def test_wrong_labelled_value_opens_its_own_part(learner):
    turn = learner.send_all("/exercise screening", "prevalence 0.149, sensitivity 0.5")
    assert turn.codes == [GradeCode.INCORRECT]
    assert (learner.attempt.completed_parts, learner.attempt.part_index) == ((0,), 2)


def test_miss_is_charged_to_the_wrong_part_of_several(learner):
    learner.send_all("/exercise supplier", "0.245, 0.9")
    assert (learner.attempt.completed_parts, learner.attempt.missed_parts) == ((0,), (1,))


def test_buttons_of_accepted_part_become_stale_when_next_is_wrong(learner):
    learner.send("/exercise supplier")
    hint_button = learner.find_button(ShowHint)
    learner.send("0.245, 0.9")
    assert learner.press(hint_button).codes == [Notice.STALE_BUTTON]
