"""Menus of a ten-lesson course fit one screen, and their pages reach every entry."""

import pytest

from dialogs.actions.learning import OpenLesson, Practice, ShowMastery
from dialogs.actions.menus import Menu, ShowPage
from tests.support.dialog_harness import DAY_SECONDS, GROUP_CHAT_KEY, PHONE_LINE_COUNT
from tests.support.generated_course import GENERATED_SKILLS


@pytest.fixture
def learner(long_harness):
    """A teacher who has met every skill, and has completed the first six lessons."""
    learner = long_harness.create_user()
    for number, lesson in enumerate(long_harness.course.lessons.values(), 1):
        for item in lesson.exercises:
            learner.send_all(f"/exercise {item.id}", "0.999")
            if number <= 6 or item is lesson.exercises[0]:
                learner.solve_item()
    learner.send("/class Stats")
    long_harness.advance_time(9 * DAY_SECONDS)
    return learner


def list_pages(user, menu):
    """Return the turn of each page of `menu`, by pressing the button for the next."""
    turns = [user.send_callback_data(f"!{ShowPage(menu).encode()}")]
    while (action := ShowPage(menu, len(turns))) in turns[-1].actions:
        turns.append(user.press(action))
    return turns


def test_commands_fit_one_screen(learner):
    commands = [
        "/start",
        "/lessons",
        "/progress",
        "/practice x",
        "/explain",
        "/assign",
        "/exercise",
    ]
    turns = {command: learner.send(command) for command in commands}
    turns["mastery"] = learner.press(ShowMastery())
    assert [key for key, turn in turns.items() if len(turn.buttons) > 12] == []
    del turns["mastery"]  # its text is an explanation, which does not grow with the course
    assert [key for key, turn in turns.items() if turn.count_phone_lines() > PHONE_LINE_COUNT] == []


@pytest.mark.parametrize("menu", sorted({*Menu} - {Menu.FORMULAS, Menu.SYMBOLS, Menu.UPLOADS}))
def test_every_page_fits_one_screen(learner, menu):
    turns = list_pages(learner, menu)
    assert len(turns) > 1
    assert max(turn.count_phone_lines() for turn in turns) <= PHONE_LINE_COUNT


@pytest.mark.parametrize(
    ("menu", "action_type"), [(Menu.PRACTICE, Practice), (Menu.MASTERY, ShowMastery)]
)
def test_pages_offer_every_skill_once(learner, menu, action_type):
    actions = [action for turn in list_pages(learner, menu) for action in turn.actions]
    offered = [action for action in actions if isinstance(action, action_type)]
    assert offered == list(map(action_type, GENERATED_SKILLS))


@pytest.mark.parametrize("chat_key", [None, GROUP_CHAT_KEY], ids=["private", "group"])
def test_pages_offer_every_lesson_once(long_harness, chat_key):
    user = long_harness.create_user(1, chat_key)
    assert user.send("/lessons").count_phone_lines() <= PHONE_LINE_COUNT
    actions = [action for turn in list_pages(user, Menu.LESSONS) for action in turn.actions]
    offered_ids = [action.query for action in actions if isinstance(action, OpenLesson)]
    assert offered_ids == list(long_harness.course.lessons)


def test_lesson_menu_opens_at_first_incomplete_lesson(learner):
    assert OpenLesson("lesson-7") in learner.send("/lessons").actions


@pytest.mark.parametrize("page_index", [0, 1])
@pytest.mark.parametrize("number", [2, 7])
def test_typed_number_names_same_lesson_on_every_page(long_harness, page_index, number):
    learner = long_harness.create_user()
    learner.send_callback_data(f"!page:lessons,{page_index}")
    learner.send(str(number))
    assert learner.chat_state.lesson_id == f"lesson-{number}"


@pytest.mark.parametrize(("page_index", "lesson_id"), [(-3, "lesson-1"), (99, "lesson-10")])
def test_page_index_is_clamped(long_harness, page_index, lesson_id):
    turn = long_harness.create_user().send_callback_data(f"!page:lessons,{page_index}")
    assert OpenLesson(lesson_id) in turn.actions
