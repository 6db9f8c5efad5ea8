"""A learner's id and label in reports do not depend on what other learners do."""

import pytest
from msgspec.structs import replace

from dialogs.actions.account import ConfirmDeletion
from dialogs.actions.classes import JoinClass
from dialogs.classes.roster import get_learner_id, get_name, get_name_suffix, number_members
from dialogs.state import Membership
from tests.support.rows import save_changes


@pytest.fixture
def join(harness, class_code):
    def join_class(user_id, name):
        user = harness.create_user(user_id)
        user.sender = replace(user.sender, name=name)
        user.send(f"/start c-{class_code}")
        user.press(JoinClass)
        return user

    return join_class


@pytest.fixture
def get_roster(harness, class_code):
    def get_ids_and_labels():
        store = harness.store
        _, members = number_members(store.get_classroom(class_code), store.list_members(class_code))
        return {
            member.user_id: (get_learner_id(member), get_name(member) + get_name_suffix(member))
            for member in members
        }

    return get_ids_and_labels


@pytest.mark.parametrize("is_released_format", [False, True])
@pytest.mark.parametrize("leaver_id", [21, 22])
def test_rejoining_keeps_ids_and_labels(
    harness, class_code, join, get_roster, leaver_id, is_released_format
):
    for user_id in (21, 22):
        if is_released_format:
            save_changes(harness.store, Membership(class_code, user_id, "Sam"))
        else:
            join(user_id, "Sam")
    roster = get_roster()
    assert [roster[21][1], roster[22][1]] == ["Sam", "Sam (2)"]
    harness.create_user(leaver_id).send("/leave")
    assert get_roster().items() < roster.items()
    join(23, "Sam")
    join(leaver_id, "Sam")
    assert get_roster().items() > roster.items()
    assert get_roster()[23][1] == "Sam (3)"
    assert len({learner_id for learner_id, _ in get_roster().values()}) == 4


def test_renaming_keeps_id_and_other_labels(join, get_roster):
    first, _ = join(21, "Sam"), join(22, "Sam")
    roster = get_roster()
    first.send("/leave")
    join(21, "Samuel")
    assert get_roster() == roster | {21: (roster[21][0], "Samuel")}
    first.send("/leave")
    join(21, "Sam")
    assert get_roster() == roster


def test_forgotten_learners_id_is_not_reused(join, get_roster):
    first, _ = join(21, "Sam"), join(22, "Sam")
    roster = get_roster()
    first.send("/forget")
    first.press(ConfirmDeletion)
    join(23, "Kim")
    assert get_roster()[22] == roster[22]
    assert get_roster()[23][0] not in {learner_id for learner_id, _ in roster.values()}


def test_name_that_looks_like_label_gets_own_label(join, get_roster):
    for user_id, name in enumerate(["Sam (2)", "Sam", " Sam "], 21):
        join(user_id, name)
    assert [label for _, label in get_roster().values()][1:] == ["Sam (2)", "Sam", "Sam (3)"]
