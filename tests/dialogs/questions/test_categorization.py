import pytest

from dialogs.grading.result import GradeCode

CATEGORIES_BY_STATEMENT = {
    "Earlier banners": "prior",
    "The chance of 38": "likelihood",
    "A 90% interval": "posterior",
    "The binomial formula": "likelihood",
    "P(θ > 2%)": "posterior",
    "A Beta(2, 98)": "prior",
}


def find_category(turn):
    return next(name for start, name in CATEGORIES_BY_STATEMENT.items() if start in turn.text)


@pytest.mark.parametrize("texts", ["a b c", "1 2 3", "Prior liklihood postrior"])
def test_typed_categories_solve_exercise(learner, texts):
    texts_by_category = dict(zip(["prior", "likelihood", "posterior"], texts.split(), strict=True))
    turn = learner.send("/exercise ingredients")
    for _ in CATEGORIES_BY_STATEMENT:
        turn = learner.send(texts_by_category[find_category(turn)])
        assert turn.codes == [GradeCode.CORRECT]
    assert learner.progress.solved == {"ingredients"}


def test_pressed_categories_solve_exercise(learner):
    turn = learner.send("/exercise ingredients")
    for _ in CATEGORIES_BY_STATEMENT:
        turn = learner.press(find_category(turn))
        assert turn.codes == [GradeCode.CORRECT]
    assert learner.progress.solved == {"ingredients"}
