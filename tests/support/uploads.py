"""Lesson files for tests of uploads, and a way to send them through a `DialogHarness`."""

from bot.authoring.upload_check import CheckRequest, check_upload
from bot.storage.uploads import read_all_uploads
from content.files import MemoryFile
from dialogs.events import AttachmentMessage, Document, UploadChecked
from dialogs.machine import requires_upload_check

DATASET = b"ill,test\n" + b"y,p\n" * 9 + b"y,n\n" * 2 + b"n,p\n" * 21 + b"n,n\n" * 68  # 9/30


def build_lesson_file(lesson_id="week1", title="Week 1", specificity=0.7, item_ids=("q1",)):
    """The answer is 0.25 for a `specificity` of 0.7, and 0.2 for 0.6."""
    exercises = (
        f"""
[[exercise]]
id = "{item_id}"
title = "{title} {item_id}"
model = "test"
given = {{ prevalence = 0.1, sensitivity = 0.9, specificity = {specificity} }}
story = "{title}: {{prevalence:%}} are ill. Finds {{sensitivity:%}}, clears {{specificity:%}}."
ask = [{{ value = "after_1", prompt = "How likely is a positive to be ill?" }}]
"""
        for item_id in item_ids
    )
    return f'id = "{lesson_id}"\ntitle = "{title}"\n{"".join(exercises)}'.encode()


def build_dataset_lesson_file(file_name="clinic.csv", evidence_column="test"):
    return f"""
id = "clinic"
title = "Clinic"
[[exercise]]
id = "records"
model = "counts"
story = "These are a clinic's records."
ask = [{{ value = "posterior", prompt = "How likely is a positive to be ill?" }}]
[exercise.data]
file = '{file_name}'
hypothesis = {{ ill = "y" }}
evidence = {{ {evidence_column} = "p" }}
""".encode()


def send_file(harness, user, file_name, content):
    """Run the turns of a document as the service does, and return the last."""
    document = Document("file-id", file_name, len(content))
    turn = user.send_event(AttachmentMessage, attachment_type="file", document=document)
    if not requires_upload_check(harness.store, turn.event):
        return turn
    stored_files = read_all_uploads(harness.store.connection, user.sender.id)
    request = CheckRequest(
        user.sender.id, MemoryFile(file_name, content), stored_files, harness.now
    )
    check = check_upload(request, harness.course)
    return user.send_event(UploadChecked, file_name=file_name, check=check)
