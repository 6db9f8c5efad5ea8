"""The roster, removing and readmitting a learner, and replacing the link."""

import pytest
from msgspec.structs import replace

from dialogs.actions.class_admin import ConfirmLearnerRemoval, ConfirmLinkReplacement, RemoveLearner
from dialogs.actions.classes import JoinClass
from dialogs.actions.start import ShowInvitation
from dialogs.views.class_notices import ClassNotice


def join(harness, join_code, user_id, name=None):
    user = harness.create_user(user_id)
    user.sender = replace(user.sender, name=name or user.sender.name)
    user.send(f"/start c-{join_code}")
    user.press(JoinClass)
    return user


def list_member_ids(harness, class_code):
    return [member.user_id for member in harness.store.list_members(class_code)]


def test_roster_pages_reach_every_learner(harness, teacher, class_code):
    for user_id in range(100, 124):
        join(harness, class_code, user_id, "<b>" + "é" * 100)
    turns = [teacher.send("/roster"), teacher.press("More ➜"), teacher.press("More ➜")]

    labels = [button.label for turn in turns for button in turn.buttons if button.label[0] == "#"]
    assert sorted(labels) == sorted(f"#{number}" for number in range(1, 26))


@pytest.mark.parametrize("query", ["2", "#2", "ann", "Lee", "Stats ann lee"])
def test_removal_needs_the_button(harness, teacher, class_code, query):
    join(harness, class_code, 2, "Ann Lee")
    join(harness, class_code, 3, "#2")
    teacher.send_all(f"/remove {query}", "yes")
    assert list_member_ids(harness, class_code) == [1, 2, 3]

    teacher.press(ConfirmLearnerRemoval)
    assert list_member_ids(harness, class_code) == [1, 3]
    assert teacher.press(ConfirmLearnerRemoval).codes == [ClassNotice.UNKNOWN_LEARNER]


def test_shared_name_offers_each_learner(harness, teacher, class_code):
    for user_id in (2, 3):
        join(harness, class_code, user_id, "Sam")
    assert [button.label for button in teacher.send("/remove sam").buttons] == ["#2", "#3"]

    teacher.send("3")
    teacher.press(ConfirmLearnerRemoval)
    assert list_member_ids(harness, class_code) == [1, 2]


def test_removed_learner_rejoins_only_after_readmission(harness, teacher, learner, class_code):
    (member,) = harness.store.list_members(class_code)
    member = replace(member, extensions=frozendict(belief=2_000_000_000))
    harness.store.apply(replace(teacher.send("/roster").result, changes=[member]))
    teacher.press(RemoveLearner)
    teacher.press(ConfirmLearnerRemoval)

    assert learner.send(f"/start c-{class_code}").codes == [ClassNotice.REMOVED]
    assert learner.press(JoinClass).codes == [ClassNotice.REMOVED]

    teacher.send("/newlink")
    teacher.press(ConfirmLinkReplacement)
    teacher.send("/readmit member")
    learner.press(ShowInvitation)
    learner.press(JoinClass)
    assert harness.store.list_members(class_code) == [member]


def test_replaced_link_stops_old_links_and_buttons(harness, teacher, class_code):
    visitor = harness.create_user(2)
    for _ in range(2):
        old_code = harness.store.get_classroom(class_code).join_code
        visitor.send(f"/start c-{old_code}")
        teacher.send("/newlink")
        teacher.press(ConfirmLinkReplacement)

        assert visitor.press(JoinClass).codes == [ClassNotice.LINK_REPLACED]
        assert visitor.send(f"/start c-{old_code}").codes == [ClassNotice.LINK_REPLACED]
    assert teacher.press(ConfirmLinkReplacement).codes == [ClassNotice.LINK_ALREADY_REPLACED]

    join(harness, harness.store.get_classroom(class_code).join_code, 2)
    assert list_member_ids(harness, class_code) == [1, 2]


def test_several_classes_ask_which(harness, teacher, class_code):
    teacher.send_all("/class Other", "/remove", "Stats", "Member 1")
    teacher.press(ConfirmLearnerRemoval)

    assert list_member_ids(harness, class_code) == []


@pytest.mark.parametrize(
    "action",
    [
        "manage:{}",
        "roster:{}",
        "remove:{} 1",
        "unenroll:{} 1",
        "readmit:{}",
        "relink:{}",
        "teachers:{} invite",
        "unteach:{} 1",
        "askid:{} id",
        "message:{} hello",
        "broadcast:{} 0",
        "gradebook:{}",
    ],
)
def test_learner_cannot_use_a_teachers_action(harness, learner, class_code, action):
    before = harness.store.get_classroom(class_code)
    turn = learner.send_callback_data("!" + action.format(class_code))

    assert turn.codes in ([ClassNotice.NO_TAUGHT_CLASS], [ClassNotice.NOT_THAT_TEACHER])
    assert len(turn.result.responses) == 1
    assert harness.store.get_classroom(class_code) == before
