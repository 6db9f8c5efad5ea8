from dialogs.actions.classes import JoinClass, LeaveClass
from dialogs.actions.learning import OpenLesson
from dialogs.classes.management import MAX_CLASSES
from dialogs.views.class_notices import ClassNotice


def list_member_ids(harness, class_code):
    return [member.user_id for member in harness.store.list_members(class_code)]


def create_class(harness, teacher_id, name):
    """Return the code of a new teacher's class."""
    harness.create_user(teacher_id).send(f"/class {name}")
    return harness.store.list_taught_classes(teacher_id)[0].code


def join_class(learner, class_code):
    learner.send(f"/start c-{class_code}")
    return learner.press(JoinClass(class_code))


def test_invitation_needs_explicit_consent(harness, class_code):
    learner = harness.create_user(3)
    (invitation,) = learner.send(f"/start c-{class_code}").sent_messages
    assert invitation.mentioned_user_ids == (10,)
    learner.send("yes")
    assert list_member_ids(harness, class_code) == [1]


def test_later_member_sees_assignments(harness, teacher, class_code):
    teacher.send("/assign belief friday")
    turn = join_class(harness.create_user(3), class_code)
    assert turn.contains_numbers(5, 2027, 23, 59, 0, 4)  # the deadline, and the exercises solved
    assert turn.actions == [OpenLesson("belief")]
    assert list_member_ids(harness, class_code) == [1, 3]


def test_member_or_teacher_cannot_join_again(teacher, learner, class_code):
    for user in (teacher, learner):
        assert JoinClass(class_code) not in user.send(f"/start c-{class_code}").actions
        assert user.send_callback_data(f"!join:{class_code}").codes == [ClassNotice.ALREADY_MEMBER]


def test_membership_count_is_limited(harness, learner):
    for teacher_id in range(100, 101 + MAX_CLASSES):
        join_class(learner, create_class(harness, teacher_id, "Stats"))
    assert len(harness.store.list_joined_classes(1)) == MAX_CLASSES


def test_leave_only_class(harness, learner, class_code):
    assert learner.send("/leave Maths").codes == [ClassNotice.NOT_THAT_MEMBER]
    learner.send("/leave")
    assert list_member_ids(harness, class_code) == []
    assert learner.send("/leave").codes == [ClassNotice.NO_JOINED_CLASS]


def test_leave_matches_code_before_name(harness, learner, class_code):
    other_code = create_class(harness, 11, class_code)
    join_class(learner, other_code)
    assert learner.send("/leave").actions == [LeaveClass(class_code), LeaveClass(other_code)]
    learner.press(LeaveClass(class_code))
    assert [each.code for each in harness.store.list_joined_classes(1)] == [other_code]
