import pytest

from dialogs.actions.account import CancelDeletion, ConfirmDeletion
from dialogs.responses import SendExport, UserDataExport
from dialogs.views.notices import Notice
from dialogs.views.privacy import PRIVACY_IN_TERMINAL, PRIVACY_ON_TELEGRAM


def test_confirmed_deletion_removes_records_and_state(learner):
    learner.send_all("/exercise anxiety", "/forget")
    assert learner.press(ConfirmDeletion).codes == [Notice.DELETED]
    assert (learner.list_records(), learner.chat_state) == ([], None)


def test_deletion_needs_warning_to_be_latest_message(learner):
    learner.send_all("/exercise anxiety", "/forget")
    assert learner.press(CancelDeletion).codes == [Notice.DELETION_CANCELLED]
    assert learner.press(ConfirmDeletion).codes == [Notice.DELETION_EXPIRED]
    assert learner.list_records()


@pytest.mark.parametrize("text", ["yes", "ok", "erase", "Erase everythin"])
def test_approximate_text_never_confirms_deletion(learner, text):
    learner.send_all("/exercise anxiety", "0.75", "/forget", text)
    assert learner.progress.solved == {"anxiety"}


def test_export_requests_own_data(harness):
    learner = harness.create_user(5)
    assert learner.send("/export").responses == [SendExport(learner.chat_key, UserDataExport(5))]


@pytest.mark.parametrize(
    ("bot_username", "expected_text"),
    [("tutor_bot", PRIVACY_ON_TELEGRAM), (None, PRIVACY_IN_TERMINAL)],
    ids=["telegram", "terminal"],
)
def test_privacy_statement_matches_platform(harness, learner, bot_username, expected_text):
    harness.store.bot_username = bot_username
    assert learner.send("/privacy").sent_messages[0].text == expected_text
