"""The actions on a user's reminder, time zone and stored data."""

from dialogs.actions.base import Action, SubdialogPolicy

_ZONE_PREFIX = "zone="


class SetReminder(Action, frozen=True):
    """Set the daily reminder. `text` is a time with an optional place, "off", or empty."""

    verb = "remind"
    subdialog_policy = SubdialogPolicy.CLOSE
    text: str = ""

    @classmethod
    def from_argument(cls, argument: str) -> Action:
        if argument.startswith(_ZONE_PREFIX):
            return ChooseTimeZone(argument.removeprefix(_ZONE_PREFIX))
        return cls(argument)


class SetTimeZone(Action, frozen=True):
    """Show or change the time zone. `text` is a place, a UTC offset, the local time, or empty."""

    verb = "timezone"
    subdialog_policy = SubdialogPolicy.CLOSE
    text: str = ""


class ChooseTimeZone(Action, frozen=True):
    """Answer the open question about a time zone, as if `text` had been typed."""

    verb = SetReminder.verb
    subdialog_policy = SubdialogPolicy.KEEP
    text: str

    def encode_argument(self) -> str:
        return _ZONE_PREFIX + self.text


class ShowPrivacy(Action, frozen=True):
    """Say what is stored, and who can see it."""

    verb = "privacy"
    subdialog_policy = SubdialogPolicy.KEEP


class SendFeedback(Action, frozen=True):
    """Flag the tutor's last response for the maintainer."""

    verb = "feedback"
    subdialog_policy = SubdialogPolicy.KEEP
    comment: str = ""


class ExportUserData(Action, frozen=True):
    """Send the user a copy of their data."""

    verb = "export"


class RequestDeletion(Action, frozen=True):
    """Ask whether to delete the user's data."""

    verb = "forget"


class ConfirmDeletion(Action, frozen=True):
    """Delete the user's data."""

    verb = "erase"


class CancelDeletion(Action, frozen=True):
    """Keep the user's data."""

    verb = "keep"
