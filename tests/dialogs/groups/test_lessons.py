import pytest

from dialogs.actions.groups import ContinueAfterRound, StartRevote, SubmitOption
from dialogs.actions.learning import Continue, OpenLesson
from dialogs.questions.rounds import get_round_parts, requires_private_chat
from dialogs.views.feedback import VERDICT_SYMBOLS
from dialogs.views.group_notices import GroupNotice
from tests.support.dialog_harness import GROUP_CHAT_KEY, get_correct_answer


def submit_correct_answers(member):
    view = member.view
    if not requires_private_chat(view):
        member.reply_to_round(member.correct_answer)
        return
    private_user = member.follow_link()
    for index in get_round_parts(view):
        turn = private_user.send(get_correct_answer(view.move_to_part(index)))
        assert not any(symbol in turn.text for symbol in VERDICT_SYMBOLS.values())


def advance_to_item(admin, item_id, *, is_answered=False):
    while admin.attempt.item_id != item_id:
        if is_answered:
            submit_correct_answers(admin)
        admin.send_all("/reveal", "/next")


@pytest.mark.parametrize("lesson_id", ["belief", "updating", "rates"])
def test_whole_lesson(course, harness, starter, member, lesson_id):
    starter.send(f"/lesson {lesson_id}")
    round_count = public_count = 0
    while starter.chat_state.group_lesson:
        round_count += 1
        submit_correct_answers(member)
        public_count += bool(member.submission.reply_message_id)
        starter.send("/reveal")
        assert harness.get_points_by_user() == {2: 2 * round_count}
        button = member.find_button(ContinueAfterRound)
        turn = member.press(button)
        assert member.press(button).codes == [GroupNotice.LESSON_MOVED_ON]

    lesson = course.lessons[lesson_id]
    # Each asked value is a round, but a dataset's values share one.
    assert round_count == sum(
        1 if each.spec.data else len(each.spec.ask) or 1 for each in lesson.items
    )
    assert turn.contains_numbers(public_count, public_count)  # a lone secret answer is left out
    group_progress = harness.store.get_progress(GROUP_CHAT_KEY.chat_id)
    assert group_progress.solved == {item.id for item in lesson.exercises}
    assert harness.store.get_group_settings(GROUP_CHAT_KEY.chat_id).lesson_totals == {}
    assert member.progress.solved == set()
    assert member.progress.skills


def test_stopped_lesson_resumes_at_first_unsolved_exercise(admin, member):
    admin.send("/lesson belief")
    advance_to_item(admin, "ballot", is_answered=True)
    admin.send("/stop")
    assert admin.chat_state.group_lesson is None
    assert admin.send("/progress").contains_numbers(1, 4)
    member.press(OpenLesson("belief"))
    assert member.attempt.item_id == "belief/notation"  # the first card before "ballot"


def test_earlier_part_shows_no_chart_and_solves_nothing(harness, admin):
    admin.send("/lesson updating")
    advance_to_item(admin, "supplier")
    inputs = admin.attempt.inputs
    assert admin.send("/reveal").sent_messages[0].chart is None
    assert harness.store.get_progress(GROUP_CHAT_KEY.chat_id) is None
    admin.send("/lesson updating")
    assert (admin.attempt.inputs, admin.attempt.part_index) == (inputs, 1)
    assert admin.send("/reveal").sent_messages[0].chart


@pytest.mark.parametrize("command", ["/next", "/lesson belief", "/lesson rates"])
def test_lesson_does_not_advance_during_round(starter, member, command):
    starter.send("/lesson belief")
    assert member.send(command).codes == [GroupNotice.ROUND_ALREADY_OPEN]


def test_lesson_starter_controls_every_round(starter, member):
    starter.send_all("/lesson belief", "/reveal")
    member.send("/next")
    assert member.round.starter_id == 1


@pytest.mark.parametrize("command", ["/next", "/lesson", "/lesson zzz"])
def test_menu_is_shown_without_lesson(course, member, command):
    assert member.send(command).actions[:5] == list(map(OpenLesson, course.lessons))[:5]


def test_reading_card_advances_once(harness, starter, extended_course):
    harness.course = extended_course
    assert starter.send_all("/lesson seeds", "/reveal", "/next").actions == [Continue()]
    starter.press(Continue)
    assert starter.attempt.item_id == "floating-seed"
    assert starter.press(Continue).codes == [GroupNotice.STALE_GROUP_BUTTON]


def test_card_chart_is_sent_only_with_first_vote(harness, admin, member):
    admin.send("/lesson belief")
    advance_to_item(admin, "belief/peach")
    assert harness.list_sent_messages()[-2].chart
    admin.press(SubmitOption)
    member.press(SubmitOption)
    (message,) = admin.press(StartRevote).sent_messages
    assert message.chart is None


@pytest.mark.parametrize("answered_item_ids", [set(), {"anxiety"}])
def test_unanswered_exercises_leave_lesson_incomplete(harness, starter, answered_item_ids):
    starter.send("/lesson belief")
    while starter.chat_state.group_lesson:
        if starter.attempt.item_id in answered_item_ids:
            submit_correct_answers(starter)
        turn = starter.send_all("/reveal", "/next")
    assert turn.actions == [OpenLesson("belief")]
    progress = harness.store.get_progress(GROUP_CHAT_KEY.chat_id)
    assert (progress.solved if progress else set()) == answered_item_ids


def test_member_cannot_replace_or_stop_lesson(starter, member):
    starter.send_all("/lesson belief", "/reveal", "/lessons")
    state = starter.chat_state.group_lesson
    assert member.press(OpenLesson("rates")).codes == [GroupNotice.LESSON_IN_PROGRESS]
    assert member.send("/lesson rates").codes == [GroupNotice.LESSON_IN_PROGRESS]
    assert member.send("/stop").codes == [GroupNotice.STOP_IS_ADMIN_ONLY]
    assert member.send_all("/round", "/stop").codes == [GroupNotice.LESSON_STILL_OPEN]
    assert starter.chat_state.group_lesson == state


@pytest.mark.parametrize("role", ["starter", "admin"])
def test_starter_or_admin_replaces_and_stops_lesson(request, starter, role):
    user = request.getfixturevalue(role)
    starter.send_all("/lesson belief", "/reveal", "/lessons")
    user.press(OpenLesson("rates"))
    assert user.chat_state.group_lesson.lesson_id == "rates"
    user.send_all("/reveal", "/stop")
    assert user.chat_state.group_lesson is None
