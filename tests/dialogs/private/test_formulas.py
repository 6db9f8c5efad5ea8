import pytest

from dialogs.actions.learning import ShowFormulas
from dialogs.actions.menus import Menu, ShowPage
from dialogs.parsing.intent_types import Topic
from dialogs.tutoring.formula_sheet import list_sheet_entries
from dialogs.views.group_notices import GroupNotice
from tests.support.dialog_harness import PHONE_LINE_COUNT


def list_pages(user, menu, lesson_id):
    turns = [user.send_callback_data(f"!{ShowPage(menu, 0, lesson_id).encode()}")]
    while (action := ShowPage(menu, len(turns), lesson_id)) in turns[-1].actions:
        turns.append(user.press(action))
    return turns


@pytest.mark.parametrize("menu", [Menu.FORMULAS, Menu.SYMBOLS])
def test_pages_show_every_formula_and_fit_screen(course, learner, menu):
    for lesson in course.lessons.values():
        turns = list_pages(learner, menu, lesson.id)
        text = "\n".join(turn.text for turn in turns)
        for item in lesson.exercises:
            for part in item.spec.ask:
                formulas = item.build_model(item.default_inputs).list_formulas(part.value)
                assert all(formula.text in text for formula in formulas)
        assert "{" not in text
        assert max(turn.count_phone_lines() for turn in turns) <= PHONE_LINE_COUNT, lesson.id


def test_sheet_has_no_repeated_formula(course):
    texts = [entry.formula.text for entry in list_sheet_entries(course.lessons["belief"])]
    assert len(texts) == len(set(texts)) > 1


@pytest.mark.parametrize(("query", "expects_help"), [("", True), ("rates", False)])
def test_sheet_is_help_only_if_it_has_open_exercises_formula(learner, query, expects_help):
    learner.send_all("/exercise anxiety", f"/formulas {query}")
    assert learner.attempt.used_help is expects_help


def test_unknown_lesson_offers_choice(learner):
    assert ShowFormulas("rates") in learner.send("/formulas nonsense").actions
    assert ShowPage(Menu.SYMBOLS, 0, "rates") in learner.send("rates").actions


def test_sheet_is_refused_during_round(starter):
    starter.send("/round anxiety")
    assert starter.follow_link().send("/formulas").codes == [GroupNotice.UNAVAILABLE_DURING_ROUND]


def test_request_in_words_shows_named_lessons_sheet(learner):
    turn = learner.send_all("/exercise anxiety", "formula sheet for rates")
    assert turn.codes == [Topic.FORMULA_SHEET]
    assert ShowPage(Menu.SYMBOLS, 0, "rates") in turn.actions
