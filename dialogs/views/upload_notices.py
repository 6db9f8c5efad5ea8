"""Fixed responses about uploads. They have no markup."""

from dialogs.uploads import BYTES_PER_MEGABYTE, MAX_FILE_COUNT, MAX_TEACHER_BYTES
from dialogs.views.notices import BaseNotice


class UploadNotice(BaseNotice):
    NO_CLASS = (
        "Teachers can send me lessons for their classes. To do so, create a class with "
        "/class and its name, and then send the file.\n\nTo answer a question, type the answer."
    )
    NOT_PERMITTED = "Only some teachers may upload lessons here. Ask whoever runs this bot."
    TURNED_OFF = "Uploads are turned off here. Whoever runs this bot can add a lesson for you."
    UNKNOWN_FORMAT = (
        "I take a lesson as a .toml file, and a dataset as a .csv file. "
        "In a spreadsheet, save it as “CSV UTF-8”."
    )
    CHECKING = "Checking"
    HAS_FAULTS = "Nothing has changed. Fix that, and send it again."
    SAVED = "is saved"
    OVER_QUOTA = (
        f"That would take you over {MAX_FILE_COUNT} files or "
        f"{MAX_TEACHER_BYTES // BYTES_PER_MEGABYTE} MB, so nothing has changed. "
        "Delete a file, and send it again."
    )
    SERVER_FULL = (
        "I have no room for that file, so nothing has changed. Tell whoever runs this bot."
    )
    UNKNOWN_FILE = "You have no such file. It may have been replaced."
    DATASET_IN_USE = "A lesson needs that dataset. First replace or delete:"
    DELETED = "It is deleted."
    GROUPS_UNBOUND = "No group can see your classes' lessons now."
    GROUP_UNBOUND = "This group now has no class's lessons."
    BINDING_IS_ADMIN_ONLY = "Only an admin can choose this group's class."
    BINDING_IS_TEACHER_ONLY = (
        "Only a class's teacher can share its lessons here, and not while posting anonymously."
    )
    NAME_THE_CLASS = "Add the name of a class that you teach, as in /useclass Stats 101."
