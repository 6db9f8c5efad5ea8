"""The actions on a teacher's uploaded files."""

from enum import StrEnum
from typing import Self

from dialogs.actions.base import Action


class UploadOperation(StrEnum):
    """The word after /uploads. Buttons hold the values, so they are fixed."""

    SHOW = "show"
    DOWNLOAD = "get"
    DELETE = "delete"
    STARTER = "starter"
    UNBIND_GROUPS = "unshare"


class ManageUploads(Action, frozen=True):
    """List the user's files, or act on the one whose name, id or version is `query`."""

    verb = "uploads"
    operation: UploadOperation = UploadOperation.SHOW
    query: str = ""

    @classmethod
    def from_argument(cls, argument: str) -> Self:
        word, _, query = argument.partition(" ")
        word = UploadOperation.DOWNLOAD if word.lower() == "download" else word.lower()
        if word in UploadOperation:
            return cls(UploadOperation(word), query.strip())
        return cls(query=argument)

    def encode_argument(self) -> str:
        return f"{self.operation} {self.query}".strip()


class ConfirmUploadDeletion(Action, frozen=True):
    """Delete the file that has this version. Only a warning's button carries it."""

    verb = "unupload"
    version: str


class BindGroup(Action, frozen=True):
    """Let a group see the lessons of the sender's class `query`, or stop that with "off"."""

    verb = "useclass"
    query: str = ""

    @property
    def requires_admin_check(self) -> bool:
        return True
