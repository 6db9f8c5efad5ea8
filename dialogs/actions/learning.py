"""The actions of a learner in a private chat."""

from typing import ClassVar

from dialogs.actions.base import Action, SubdialogPolicy


class ShowHelp(Action, frozen=True):
    """List the commands."""

    verb = "help"
    subdialog_policy = SubdialogPolicy.KEEP


class Continue(Action, frozen=True):
    """Show the open question, or else go on to the next item."""

    verb = "next"
    subdialog_policy = SubdialogPolicy.CLOSE


class Skip(Action, frozen=True):
    """Leave the open item for later."""

    verb = "skip"


class ListLessons(Action, frozen=True):
    """Show the menu of lessons."""

    verb = "lessons"


class OpenLesson(Action, frozen=True):
    """Start or resume the lesson with this id, title or number."""

    verb = "lesson"
    query: str = ""


class ShowContents(Action, frozen=True):
    """List a lesson's exercises."""

    verb = "contents"
    lesson_id: str


class RereadCards(Action, frozen=True):
    """Show a lesson's cards again, without its exercises."""

    verb = "reread"
    lesson_id: str


class OpenExercise(Action, frozen=True):
    """Open the exercise with this id, title or number."""

    verb = "exercise"
    query: str = ""


class OpenVariant(Action, frozen=True):
    """Open the latest exercise again with other inputs."""

    verb = "again"


class PressOption(Action, frozen=True):
    """Press one of the question's own buttons. The question type interprets `value`."""

    verb = "pick"
    value: str


class EditExplanation(Action, frozen=True):
    """Replace the learner's written explanation."""

    verb = "rewrite"
    subdialog_policy = SubdialogPolicy.CLOSE


class ShowHint(Action, frozen=True):
    """Show the next hint."""

    verb = "hint"


class StartGuidedSteps(Action, frozen=True):
    """Ask the open part one step at a time."""

    verb = "steps"


class CompleteStep(Action, frozen=True):
    """Have the tutor do a guided step. `step_number` makes a repeated press harmless."""

    verb = "work"
    step_number: int

    @classmethod
    def from_argument(cls, argument: str) -> Action:
        return cls(int(argument))

    def encode_argument(self) -> str:
        return str(self.step_number)


class ConfirmMisconception(Action, frozen=True):
    """Say which candidate misconception was the learner's. It is empty for none of them."""

    verb = "slip"
    misconception: str = ""


class ShowSolution(Action, frozen=True):
    """Show the worked solution. An unsolved exercise needs confirmation first."""

    verb = "solution"
    is_confirmed: bool = False

    @classmethod
    def from_argument(cls, argument: str) -> Action:
        return cls(bool(argument))

    def encode_argument(self) -> str:
        return "yes" if self.is_confirmed else ""


class ExplainTerm(Action, frozen=True):
    """Define a glossary term."""

    verb = "explain"
    subdialog_policy = SubdialogPolicy.KEEP
    term: str = ""


class Calculate(Action, frozen=True):
    """Evaluate `expression` or, if it is empty, open the calculator."""

    verb = "calc"
    subdialog_policy = SubdialogPolicy.KEEP
    expression: str = ""


class OpenDataLab(Action, frozen=True):
    """Show a dataset. The action holds the lab's whole state, so it never changes an attempt."""

    verb = "lab"
    subdialog_policy = SubdialogPolicy.KEEP
    SAMPLE_ROWS: ClassVar[str] = "rows"

    item_id: str = ""
    filters: str = ""  # from `data_lab.encode_filters`; empty to use the question's own
    display: str = ""  # the index of a table, or SAMPLE_ROWS

    @classmethod
    def from_argument(cls, argument: str) -> Action:
        return cls(*argument.split(",", 2))

    def encode_argument(self) -> str:
        return f"{self.item_id},{self.filters},{self.display}" if self.filters else self.item_id


class SendDataset(Action, frozen=True):
    """Send an exercise's dataset as CSV."""

    verb = "csv"
    subdialog_policy = SubdialogPolicy.KEEP
    item_id: str


class OpenSolver(Action, frozen=True):
    """Solve the learner's own problem. `text` is a model's name, followed by any inputs."""

    verb = "solve"
    text: str = ""


class ConfirmSolver(Action, frozen=True):
    """Show the solver's result, although it reveals an exercise's answer."""

    verb = "solve-anyway"
    subdialog_policy = SubdialogPolicy.KEEP


class Practice(Action, frozen=True):
    """Open a practice problem on a skill or a model, by default on the weakest skill."""

    verb = "practice"
    topic: str = ""


class Review(Action, frozen=True):
    """Open a problem on the skill that is most overdue."""

    verb = "review"


class ShowFormulas(Action, frozen=True):
    """Show the formula sheet of the lesson with this id, title or number, or the current one."""

    verb = "formulas"
    query: str = ""


class ShowMistakes(Action, frozen=True):
    """List the learner's own recurring mistakes."""

    verb = "mistakes"


class PracticeMistake(Action, frozen=True):
    """Open a practice problem on which `misconception` would give a wrong answer."""

    verb = "fix"
    misconception: str


class ShowProgress(Action, frozen=True):
    """Summarize lessons and skills."""

    verb = "progress"


class ShowMastery(Action, frozen=True):
    """Explain one skill's estimate, by default the most recently updated."""

    verb = "mastery"
    skill: str = ""
