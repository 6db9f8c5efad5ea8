"""/start, and the actions that its deep links name."""

from dialogs.actions.base import Action
from dialogs.actions.groups import ShowCatchUp, ShowRoundSolution

ROUND_LINK_PREFIX = "r-"
SET_LINK_PREFIX = "s-"
SOLUTION_LINK_PREFIX = "w-"
CATCH_UP_LINK_PREFIX = "g-"
CLASS_LINK_PREFIX = "c-"
TEACHER_LINK_PREFIX = "t-"


class Start(Action, frozen=True):
    """Greet a new user, or welcome one back."""

    verb = "start"

    @classmethod
    def from_argument(cls, argument: str) -> Action:
        if argument.startswith(ROUND_LINK_PREFIX):
            return AnswerRoundPrivately(argument.removeprefix(ROUND_LINK_PREFIX))
        if argument.startswith(SET_LINK_PREFIX):
            return ShowSet(argument.removeprefix(SET_LINK_PREFIX))
        if argument.startswith(SOLUTION_LINK_PREFIX):
            return ShowRoundSolution(argument.removeprefix(SOLUTION_LINK_PREFIX))
        if argument.startswith(CATCH_UP_LINK_PREFIX):
            return ShowCatchUp(argument.removeprefix(CATCH_UP_LINK_PREFIX))
        if argument.startswith(CLASS_LINK_PREFIX):
            return ShowInvitation(argument.removeprefix(CLASS_LINK_PREFIX))
        if argument.startswith(TEACHER_LINK_PREFIX):
            return ShowTeacherInvitation(argument.removeprefix(TEACHER_LINK_PREFIX))
        return cls()


class AnswerRoundPrivately(Action, frozen=True):
    """Show a group's round in the private chat."""

    verb = "vote"
    round_code: str


class ShowSet(Action, frozen=True):
    """Show a set in private: its questions or, once it is revealed, the user's results."""

    verb = "questions"
    set_code: str


class ShowInvitation(Action, frozen=True):
    """Say what a class's teacher will see, and offer to join."""

    verb = Start.verb
    join_code: str

    def encode_argument(self) -> str:
        return CLASS_LINK_PREFIX + self.join_code


class ShowTeacherInvitation(Action, frozen=True):
    """Say what a co-teacher can do, and offer to become one."""

    verb = Start.verb
    invitation_code: str

    def encode_argument(self) -> str:
        return TEACHER_LINK_PREFIX + self.invitation_code
