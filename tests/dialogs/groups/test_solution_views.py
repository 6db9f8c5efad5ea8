import pytest

from bot.storage.report_queries import ReportReader
from dialogs.actions.groups import ShowOwnResult, SubmitOption
from dialogs.state.records import ActivityKind
from dialogs.views.group_notices import GroupNotice


def count_solution_views(user):
    return len(user.list_records(ActivityKind.SOLUTION_VIEWED))


@pytest.mark.parametrize(
    "commands", [[], ["/exercise workflow"], ["/exercise workflow", "/exercise anxiety"]]
)
def test_member_who_opens_solution_cannot_earn_exercise(learner, starter, commands):
    for command in commands:
        learner.send(command)
    starter.send_all("/round workflow", "/reveal")
    starter.follow_link()
    if commands[-1:] != ["/exercise workflow"]:
        learner.send("/exercise workflow")
    learner.solve_item()
    assert learner.progress.solved_after_solution == {"workflow"}
    assert not learner.progress.skills


def test_reveal_of_unvaried_exercise_names_no_answer(members):
    starter = members[0]
    starter.send("/round which-way-round")
    answer = starter.correct_answer
    for member in members:
        member.reply_to_round(answer)
    (reveal,) = starter.send("/reveal").sent_messages
    assert answer[:20] not in reveal.text
    assert reveal.chart is None
    assert list(map(count_solution_views, members)) == [0] * 5


def test_only_members_who_open_it_without_earning_it_have_viewed_solution(members):
    starter, correct, incorrect, watcher, reader = members
    turn = starter.send("/round which-way-round")
    correct.reply_to_round(correct.correct_answer)
    for action in turn.actions:
        if isinstance(action, SubmitOption):
            incorrect.press(action)
            if incorrect.submission.answers != correct.submission.answers:
                break
    starter.send("/reveal")
    for member in (correct, incorrect, watcher, watcher):
        member.follow_link()
    reader.press(ShowOwnResult)
    assert list(map(count_solution_views, members)) == [0, 0, 1, 1, 0]
    assert [record.is_first_outcome for record in incorrect.list_records()] == [True, False]


@pytest.mark.parametrize(
    ("commands", "expected_codes"),
    [
        (("/round anxiety", "/reveal"), []),
        (("/round workflow", "/stop"), [GroupNotice.ROUND_CLOSED]),
        (("/round workflow",), [GroupNotice.NOT_REVEALED]),
    ],
)
def test_variant_or_unrevealed_round_records_no_view(learner, starter, commands, expected_codes):
    starter.send_all(*commands)
    assert learner.send(f"/start w-{starter.round.code}").codes == expected_codes
    assert count_solution_views(starter) == 0


def test_solved_exercise_stays_earned(learner, starter):
    learner.send("/exercise workflow")
    learner.solve_item()
    starter.send_all("/round workflow", "/reveal")
    starter.follow_link()
    assert count_solution_views(starter) == 0


def test_topic_prefers_exercises_with_variants(course, starter):
    for topic, items in course.practice_items_by_topic.items():
        if topic not in course.items and any(item.input_choices for item in items):
            for _ in range(3):
                starter.send_all(f"/round {topic}", "/stop")
                assert starter.attempt.is_variant, topic


def test_report_says_that_solution_of_missed_round_was_seen(harness, learner, starter):
    starter.send("/round workflow")
    starter.follow_link().send(" ".join(starter.correct_answer.replace(",", " ").split()[::-1]))
    starter.send("/reveal")
    learner.send("/exercise workflow")
    learner.solve_item()
    statistics = ReportReader(harness.store.connection).load_exercise_statistics(1, [])["workflow"]
    assert (statistics.solved_without_solution, statistics.solution_viewed) == (False, True)
    assert (statistics.first_outcome, statistics.incorrect_count) == (None, 0)
