"""The actions in a group."""

from enum import StrEnum

from dialogs.actions.base import Action, SubdialogPolicy, parse_index

# Callback data holds an index into this, so a new key goes at the end.
KEYPAD_KEYS = "1234567890.÷⌫−"
BACKSPACE_KEY = "⌫"
MINUS_KEY = "−"


class SetEnding(StrEnum):
    """A step of ending a set before its closing time."""

    ASK = "ask"
    CANCEL = "cancel"
    REVEAL = "reveal"
    STOP = "stop"


class StartRound(Action, frozen=True):
    """Post a round on an exercise, a skill or a model, by default on an introductory problem."""

    verb = "round"
    query: str = ""


class PrivilegedAction(Action, frozen=True):
    """The base of actions that only an admin, or in some cases a round's starter, may take."""

    @property
    def requires_admin_check(self) -> bool:
        return True


class RevealOpenRound(PrivilegedAction, frozen=True):
    """Reveal the chat's open round at once."""

    verb = "reveal"


class StopRound(PrivilegedAction, frozen=True):
    """End the open round and the group's lesson, with no reveal."""

    verb = "stop"


class ChangeSettings(PrivilegedAction, frozen=True):
    """Show the settings. `text` may give a round length, or "on" or "off" for the leaderboard."""

    verb = "settings"
    text: str = ""


class ShowLeaderboard(Action, frozen=True):
    """Show the leaderboard. `text` may instead be "on", "off", "reset" or "reset confirm"."""

    verb = "leaderboard"
    text: str = ""

    @property
    def resets_scores(self) -> bool:
        return self.text.lower().split()[:1] in (["reset"], ["clear"])

    @property
    def changes_setting(self) -> bool:
        return self.resets_scores or self.text.lower() in ("on", "off")

    @property
    def requires_admin_check(self) -> bool:
        return self.changes_setting


class ResetLeaderboard(PrivilegedAction, frozen=True):
    """Ask before deleting the scores. `reply` is "cancel", or the Unix time of that question."""

    verb = "reset"
    reply: str = ""


class ChangeSchedule(PrivilegedAction, frozen=True):
    """Show the daily or weekly round. `text` may give its time, or "off"."""

    verb = "schedule"
    text: str = ""


class StartSet(Action, frozen=True):
    """Post a lesson as a set. `text` is the lesson and its closing time, or a `SetEnding`."""

    verb = "set"
    text: str = ""

    @property
    def ending(self) -> SetEnding | None:
        text = self.text.lower()
        return SetEnding(text) if text in (SetEnding.REVEAL, SetEnding.STOP) else None

    @property
    def requires_admin_check(self) -> bool:
        return self.ending is not None


class ChooseSetLength(Action, frozen=True):
    """Ask how long a set on this lesson should stay open."""

    verb = "length"
    lesson_id: str


class ShowOpenCards(Action, frozen=True):
    """Post the open round and set again. In a private chat, list those of the user's groups."""

    verb = "open"


class OfferCatchUp(Action, frozen=True):
    """Say what the group has covered, with a link to `ShowCatchUp`."""

    verb = "catchup"


class ShowCatchUp(Action, frozen=True):
    """List, in private, what the user lacks of the lessons of the group that ran this round."""

    verb = "catchup"
    round_code: str


class ShowRoundSolution(Action, frozen=True):
    """Show a revealed round's solution in private, where the view can be recorded."""

    verb = "worked"
    subdialog_policy = SubdialogPolicy.KEEP
    round_code: str


class ConfirmRoundSolution(ShowRoundSolution, frozen=True):
    """Show the solution although that forfeits a gradebook point."""

    verb = "worked-yes"


class RoundAction(Action, frozen=True):
    """The base of a round's persistent buttons, whose argument is `round_code,value`."""

    round_code: str

    @classmethod
    def from_argument(cls, argument: str) -> Action:
        return cls(argument.partition(",")[0])

    def encode_argument(self) -> str:
        return f"{self.round_code},"


class PressKeypadKey(RoundAction, frozen=True):
    """Type one of KEYPAD_KEYS."""

    verb = "key"
    key: str

    @classmethod
    def from_argument(cls, argument: str) -> Action:
        round_code, _, value = argument.partition(",")
        if (index := parse_index(value, len(KEYPAD_KEYS))) is None:
            raise ValueError("argument does not end with an index into KEYPAD_KEYS")
        return cls(round_code, KEYPAD_KEYS[index])

    def encode_argument(self) -> str:
        return f"{self.round_code},{KEYPAD_KEYS.index(self.key)}"


class SubmitDigits(RoundAction, frozen=True):
    """Lock in the digits typed on the keypad, or else the value suggested for a declined reply."""

    verb = "lock"


class SubmitOption(RoundAction, frozen=True):
    """Lock in an option. `value` is that of the option's `PressOption`."""

    verb = "vote"
    value: str

    @classmethod
    def from_argument(cls, argument: str) -> Action:
        round_code, _, value = argument.partition(",")
        return cls(round_code, value)

    def encode_argument(self) -> str:
        return f"{self.round_code},{self.value}"


class ShowOwnAnswer(RoundAction, frozen=True):
    """Show one member their locked answer, and why their latest reply was declined."""

    verb = "mine"


class ShowRoundHint(RoundAction, frozen=True):
    """Show the first hint to one member."""

    verb = "hint"


class RequestReveal(RoundAction, PrivilegedAction, frozen=True):
    """Reveal a round, but first offer a second vote if the answers are split."""

    verb = "reveal"


class StartRevote(RoundAction, PrivilegedAction, frozen=True):
    """Show the distribution of answers, and open the second vote."""

    verb = "revote"


class ShowOwnResult(RoundAction, frozen=True):
    """Show one member their result in a revealed round."""

    verb = "result"


class StartNextRound(RoundAction, frozen=True):
    """Post another round, if `round_code` is still the latest."""

    verb = "round"


class ContinueAfterRound(RoundAction, frozen=True):
    """Continue the group's lesson, if it is still at the round `round_code`."""

    verb = "continue"


class EndSet(RoundAction, PrivilegedAction, frozen=True):
    """End the set whose code is `round_code` early, or ask whether to."""

    verb = "end"
    ending: SetEnding

    @classmethod
    def from_argument(cls, argument: str) -> Action:
        round_code, _, value = argument.partition(",")
        return cls(round_code, SetEnding(value))

    def encode_argument(self) -> str:
        return f"{self.round_code},{self.ending}"
