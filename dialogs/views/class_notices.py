"""The short fixed texts about classes."""

from enum import unique

from dialogs.views.notices import BaseNotice


@unique
class ClassNotice(BaseNotice):
    """A notice to a teacher or to a member of a class."""

    CLASS_MISSING = "That class no longer exists. Ask your teacher for a new link."
    LINK_REPLACED = "That link has been replaced. Ask your teacher for the new one."
    LINK_ALREADY_REPLACED = "That link is already replaced. /class shows the new one."
    REMOVED = "A teacher removed you from that class. Only they can let you join again."
    UNKNOWN_LEARNER = "I can't find that learner."
    NOBODY_REMOVED = "Nobody has been removed from that class."
    OWNER_ONLY = "Only the teacher who made the class can do that."
    OWNER_CANNOT_LEAVE = "You made this class, so you can't leave it. /class can close it."
    TEACHERS_USAGE = "After /teachers, I understand invite, cancel, remove and leave."
    UNKNOWN_TEACHER = "I can't tell which co-teacher that is."
    TOO_MANY_TEACHERS = "That class has as many teachers as it can. /teachers removes one."
    INVITATION_INVALID = "That invitation has been used, cancelled or has expired. Ask for another."
    INVITATION_CANCELLED = "No invitation is open now."
    ALREADY_TEACHER = "You already teach that class."
    LEARNER_CANNOT_TEACH = "You are a learner in that class. /leave it, then open the link again."
    MESSAGE_TOO_LONG = "That message is too long."
    MESSAGE_LIMIT = "That class has had its messages for today."
    MESSAGE_DISCARDED = "Not sent."
    DRAFT_EXPIRED = "That message has already been sent, replaced or dropped."
    ID_NOT_ASKED = "You are in no class that asks for a student id."
    INVALID_ID = "I can't read that as an id. Use letters and digits, with no spaces."
    INVALID_EMAIL = "I can't read that as an email. It should look like name@example.edu."
    NO_TAUGHT_CLASS = "You don't teach a class yet. /class creates one."
    NOT_THAT_TEACHER = "You don't teach that class. /class lists yours."
    NO_JOINED_CLASS = "You are not in a class."
    NOT_THAT_MEMBER = "You are not in that class."
    ALREADY_MEMBER = "You are already in that class."
    NO_MEMBERS = "Nobody has joined that class yet. /class shows its link."
    CHOOSE_CLASS = "Which class?"
    ALREADY_ASSIGNED = "That is already set, and the class has been told."
    NOT_ASSIGNED = "That lesson is not set."
    ANOTHER_TEACHERS_LESSON = "That class cannot see this lesson: none of its teachers uploaded it."
