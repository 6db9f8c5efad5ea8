"""The table of commands. The menus, the aliases and the keywords are derived from it."""

from dataclasses import KW_ONLY, dataclass

from dialogs.actions import (
    account,
    assignments,
    class_admin,
    classes,
    conversation,
    exams,
    groups,
    learning,
    start,
    uploads,
)
from dialogs.actions.base import Action


@dataclass(frozen=True)
class CommandSpec:
    """One command. Its name is its action's verb, and it is in a menu if it has a description."""

    action_type: type[Action]
    private_description: str = ""
    _: KW_ONLY
    group_description: str = ""
    is_for_admins: bool = False  # listed only in the group menu of admins
    aliases: tuple[str, ...] = ()  # other names in a private chat
    keywords: tuple[str, ...] = ()  # messages that always mean it; the classifier handles sentences
    ignores_argument: bool = False
    requires_telegram: bool = False

    @property
    def name(self) -> str:
        return self.action_type.verb

    def build_action(self, argument: str = "") -> Action:
        return self.action_type.from_argument("" if self.ignores_argument else argument.strip())


# In menu order.
COMMANDS = (
    CommandSpec(start.Start),
    CommandSpec(groups.StartRound, group_description="Post a question"),
    CommandSpec(groups.RevealOpenRound, group_description="Show the answer now"),
    CommandSpec(learning.OpenLesson, group_description="Take a lesson together"),
    CommandSpec(groups.StartSet, group_description="A lesson, each in their own time"),
    CommandSpec(groups.ShowOpenCards, group_description="Bring back the open question"),
    CommandSpec(groups.OfferCatchUp, group_description="New here? See what you missed"),
    CommandSpec(
        learning.Continue,
        "Carry on from where you are",
        group_description="Carry on with the group's lesson",
        aliases=("continue", "cancel", "stop"),
        keywords=("next", "continue", "carry on", "cancel", "stop"),
    ),
    CommandSpec(learning.ShowHint, "A nudge on the open question", keywords=("hint",)),
    CommandSpec(
        learning.StartGuidedSteps,
        "Work it out step by step",
        aliases=("step",),
        keywords=("steps", "step by step"),
    ),
    CommandSpec(conversation.ShowExample, "A worked problem like this one", keywords=("example",)),
    CommandSpec(
        learning.ShowSolution,
        "The worked solution",
        keywords=("solution",),
        ignores_argument=True,  # only its warning's button can confirm it
    ),
    CommandSpec(learning.Skip, "Leave this one for later", keywords=("skip", "pass")),
    CommandSpec(
        learning.Calculate,
        "Calculator: /calc 0.5 x 0.3",
        aliases=("calculator",),
        keywords=("calc", "calculator"),
    ),
    CommandSpec(learning.ExplainTerm, "What a term means: /explain prior"),
    CommandSpec(learning.OpenDataLab),
    CommandSpec(
        learning.ListLessons, "Choose a lesson", aliases=("menu",), keywords=("lessons", "menu")
    ),
    CommandSpec(
        learning.OpenExercise,
        "Jump to an exercise",
        aliases=("exercises",),
        keywords=("exercises",),
    ),
    CommandSpec(learning.OpenVariant, keywords=("new numbers",)),
    CommandSpec(
        learning.Practice,
        "A fresh problem on your weakest skill",
        aliases=("practise",),
        keywords=("practice", "practise"),
    ),
    CommandSpec(learning.Review, "Go over what is due"),
    CommandSpec(exams.OfferExam, "A mixed test, marked at the end", keywords=("exam",)),
    CommandSpec(learning.ShowFormulas, "A formula sheet"),
    CommandSpec(learning.ShowMistakes, "What you keep getting wrong", keywords=("mistakes",)),
    CommandSpec(
        learning.ShowProgress,
        "Your lessons and skills",
        group_description="The group's lessons",
        keywords=("progress",),
    ),
    CommandSpec(groups.ShowLeaderboard, group_description="The top few"),
    CommandSpec(learning.OpenSolver, "Work your own problem"),
    CommandSpec(account.SetReminder, "A daily reminder, if you want one", requires_telegram=True),
    CommandSpec(account.SetTimeZone, requires_telegram=True),
    CommandSpec(classes.ShowClasses, "Create a class, or see yours", requires_telegram=True),
    CommandSpec(classes.AssignLesson, "Set your class a lesson", requires_telegram=True),
    CommandSpec(assignments.ExtendDeadline, requires_telegram=True),
    CommandSpec(classes.SendReport, "How your class is doing", requires_telegram=True),
    CommandSpec(classes.SendGradebook, "Your class's scores, as a file", requires_telegram=True),
    CommandSpec(
        uploads.ManageUploads, "Add your own lessons", aliases=("upload",), requires_telegram=True
    ),
    CommandSpec(class_admin.ManageClass, requires_telegram=True),
    CommandSpec(class_admin.ShowRoster, requires_telegram=True),
    CommandSpec(class_admin.RemoveLearner, requires_telegram=True),
    CommandSpec(class_admin.ReadmitLearner, requires_telegram=True),
    CommandSpec(class_admin.ReplaceLink, requires_telegram=True),
    CommandSpec(class_admin.ManageTeachers, requires_telegram=True),
    CommandSpec(class_admin.ComposeMessage, requires_telegram=True),
    CommandSpec(class_admin.RequestStudentIds, requires_telegram=True),
    CommandSpec(class_admin.SetStudentId, requires_telegram=True),
    CommandSpec(classes.LeaveClass, requires_telegram=True),
    CommandSpec(account.SendFeedback, "Report my last message as wrong", requires_telegram=True),
    CommandSpec(account.ShowPrivacy, "What is kept, and who sees it"),
    CommandSpec(account.ExportUserData, "A copy of your data"),
    CommandSpec(account.RequestDeletion, "Erase your data"),
    CommandSpec(learning.ShowHelp, "How this works", group_description="How to play"),
    CommandSpec(
        uploads.BindGroup, group_description="Use your class's lessons here", is_for_admins=True
    ),
    CommandSpec(
        groups.StopRound, group_description="End the round with no reveal", is_for_admins=True
    ),
    CommandSpec(
        groups.ChangeSettings, group_description="Round length and leaderboard", is_for_admins=True
    ),
    CommandSpec(
        groups.ChangeSchedule, group_description="A daily or weekly round", is_for_admins=True
    ),
)

COMMANDS_BY_NAME = frozendict({spec.name: spec for spec in COMMANDS})
PRIVATE_COMMANDS_BY_NAME = COMMANDS_BY_NAME | {
    alias: spec for spec in COMMANDS for alias in spec.aliases
}
COMMANDS_BY_KEYWORD = frozendict({keyword: spec for spec in COMMANDS for keyword in spec.keywords})

# (name, description) pairs. Telegram shows only the narrowest menu, so each one is complete.
PRIVATE_MENU = tuple(
    (spec.name, spec.private_description) for spec in COMMANDS if spec.private_description
)
ADMIN_MENU = tuple(
    (spec.name, spec.group_description) for spec in COMMANDS if spec.group_description
)
GROUP_MENU = tuple(entry for entry in ADMIN_MENU if not COMMANDS_BY_NAME[entry[0]].is_for_admins)
