"""The buttons of /solve. The command itself is `learning.OpenSolver`."""

from dialogs.actions.base import Action, SubdialogPolicy


class PickSolverNumber(Action, frozen=True):
    """Give an offered number to the open prompt. No `number` ends a list."""

    verb = "number"
    subdialog_policy = SubdialogPolicy.KEEP
    input_name: str
    number: str = ""

    @classmethod
    def from_argument(cls, argument: str) -> Action:
        input_name, _, number = argument.partition(",")
        return cls(input_name, number)

    def encode_argument(self) -> str:
        return f"{self.input_name},{self.number}"


class PickSolverOption(Action, frozen=True):
    """Choose one option of the open prompt."""

    verb = "solve-pick"
    subdialog_policy = SubdialogPolicy.KEEP
    choice_name: str
    index: int

    @classmethod
    def from_argument(cls, argument: str) -> Action:
        choice_name, _, index = argument.partition(",")
        return cls(choice_name, int(index))

    def encode_argument(self) -> str:
        return f"{self.choice_name},{self.index}"


class UndoSolverReply(Action, frozen=True):
    """Take back the reply `name`, if it is still the last. With no `name`, return to the menu."""

    verb = "solve-back"
    subdialog_policy = SubdialogPolicy.KEEP
    name: str = ""


class ShowMoreModels(Action, frozen=True):
    """Show the second page of the solver's menu."""

    verb = "solve-more"
    subdialog_policy = SubdialogPolicy.KEEP


class ProblemAction(Action, frozen=True):
    """An action on the problem whose one-line form has this `checksum`."""

    subdialog_policy = SubdialogPolicy.KEEP
    checksum: str


class TryProblem(ProblemAction, frozen=True):
    """Open the problem as an exercise."""

    verb = "solve-try"


class ShowProblemResult(ProblemAction, frozen=True):
    """Show the problem's answer, working and chart."""

    verb = "solve-show"


class ChangeProblemQuestion(ProblemAction, frozen=True):
    """Ask another question about the problem's inputs."""

    verb = "solve-ask"
