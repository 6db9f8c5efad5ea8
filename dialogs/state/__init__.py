"""The state that is stored between turns: as JSON, except for the activity log in `records`.

A stored key never changes: `field(name=...)` keeps it when a field is renamed. A new field needs
a default.
"""

from dialogs.state.attempt import Attempt, AttemptMode
from dialogs.state.chat import (
    ChatState,
    ExplanationEditDialog,
    GroupLessonState,
    MessageSpan,
    PrivateRoundDialog,
    Prompt,
    Reminder,
    ReminderDialog,
    SolverDialog,
    Subdialog,
    TimeZoneDialog,
)
from dialogs.state.classes import Assignment, Classroom, FormerMembership, Membership
from dialogs.state.groups import GroupSettings, Round, RoundSubmission, Score
from dialogs.state.progress import Outcome, Progress, SkillEstimate

__all__ = [
    "Assignment",
    "Attempt",
    "AttemptMode",
    "ChatState",
    "Classroom",
    "ExplanationEditDialog",
    "FormerMembership",
    "GroupLessonState",
    "GroupSettings",
    "Membership",
    "MessageSpan",
    "Outcome",
    "PrivateRoundDialog",
    "Progress",
    "Prompt",
    "Reminder",
    "ReminderDialog",
    "Round",
    "RoundSubmission",
    "Score",
    "SkillEstimate",
    "SolverDialog",
    "Subdialog",
    "TimeZoneDialog",
]
