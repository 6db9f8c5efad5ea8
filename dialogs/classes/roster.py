"""Each member's number and label in reports, which survive leaving and rejoining."""

from collections.abc import Callable, Sequence
from itertools import count
from zlib import crc32

from msgspec.structs import replace

from dialogs.context import TurnContext
from dialogs.events import ChatKey
from dialogs.state import ChatState, Classroom, FormerMembership, Membership
from dialogs.turn import DeleteMembership

_MAX_FORMER_MEMBERSHIPS = 40
_LABEL_CHECKSUM_MASK = 0xFFFFF  # too few bits to identify a name


def add_member(context: TurnContext, classroom: Classroom) -> None:
    classroom, members = _load_numbered_members(context, classroom)
    member = Membership(classroom.code, context.user_id, context.event.sender.name)
    former = [
        each for each in context.state.former_memberships if each.class_code == classroom.code
    ]
    labels = {get_label(each) for each in members}
    own_labels = {get_label(each) for each in former}

    def is_taken(label: str) -> bool:
        is_reserved = _hash_label(label) in classroom.reserved_labels and label not in own_labels
        return label in labels or is_reserved

    previous = next((each for each in former if get_name(each) == get_name(member)), None)
    if not former:
        classroom = replace(classroom, last_learner_number=classroom.last_learner_number + 1)
    member = replace(
        member,
        learner_number=former[0].learner_number if former else classroom.last_learner_number,
        name_number=previous.name_number if previous else 1,
        extensions=former[-1].extensions if former else frozendict(),
    )
    context.add_change(classroom)
    context.add_change(_select_free_label(member, is_taken))


def remove_member(context: TurnContext, classroom: Classroom, user_id: int) -> None:
    classroom, members = _load_numbered_members(context, classroom)
    member = next(each for each in members if each.user_id == user_id)
    reserved_labels = classroom.reserved_labels | {_hash_label(get_label(member))}
    context.add_change(replace(classroom, reserved_labels=reserved_labels))
    context.add_change(DeleteMembership(classroom.code, user_id))
    if user_id == context.user_id:
        context.chat.update(former_memberships=_add_former_membership(context.state, member))
    elif state := context.store.get_chat_state(ChatKey(user_id)):
        context.add_change(replace(state, former_memberships=_add_former_membership(state, member)))


def number_members(
    classroom: Classroom, members: Sequence[Membership]
) -> tuple[Classroom, list[Membership]]:
    """Number the members that 0.1.0 stored, in the order that they joined, as its reports did."""
    last_number, numbered = classroom.last_learner_number, []
    labels = {get_label(member) for member in members if member.learner_number}
    for stored in members:
        member = stored
        if not member.learner_number:
            last_number += 1
            member = replace(member, learner_number=last_number)
            member = _select_free_label(member, labels.__contains__)
            labels.add(get_label(member))
        numbered.append(member)
    return replace(classroom, last_learner_number=last_number), numbered


def get_name(member: Membership | FormerMembership) -> str:
    return " ".join(member.name.split()) or "No name"


def get_name_suffix(member: Membership | FormerMembership) -> str:
    return f" ({member.name_number})" if member.name_number > 1 else ""


def get_label(member: Membership | FormerMembership) -> str:
    return get_name(member) + get_name_suffix(member)


def get_learner_id(member: Membership) -> str:
    """Return an id that is unique across classes, and says nothing about the Telegram account."""
    return f"L{crc32(member.class_code.encode()) & 0xFFFFFF:06x}-{member.learner_number}"


def _add_former_membership(state: ChatState, member: Membership) -> tuple[FormerMembership, ...]:
    former = FormerMembership(
        member.class_code, member.name, member.learner_number, member.name_number, member.extensions
    )
    others = (each for each in state.former_memberships if each != former)
    return (*others, former)[-_MAX_FORMER_MEMBERSHIPS:]


def _load_numbered_members(
    context: TurnContext, classroom: Classroom
) -> tuple[Classroom, list[Membership]]:
    """Save the numbers of members who had none. The caller must save the returned class."""
    stored_members = context.store.list_members(classroom.code)
    classroom, members = number_members(classroom, stored_members)
    for stored, member in zip(stored_members, members, strict=True):
        if member is not stored:
            context.add_change(member)
    return classroom, members


def _select_free_label(member: Membership, is_taken: Callable[[str], bool]) -> Membership:
    candidates = (replace(member, name_number=number) for number in count(member.name_number))
    return next(each for each in candidates if not is_taken(get_label(each)))


def _hash_label(label: str) -> int:
    return crc32(label.encode()) & _LABEL_CHECKSUM_MASK
