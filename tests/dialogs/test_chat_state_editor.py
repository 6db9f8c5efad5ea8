from dialogs.chat_state_editor import ChatStateEditor
from dialogs.events import ChatKey, MessageEdited, Sender
from dialogs.state import ChatState

EVENT = MessageEdited(chat_key=ChatKey(1), sender=Sender(1), timestamp=0, seed=0)


def test_rotate_keyboard_token_changes_token_even_for_equal_event():
    first = ChatStateEditor(ChatState(EVENT.chat_key), EVENT)
    first.rotate_keyboard_token()
    second = ChatStateEditor(first.state, EVENT)
    second.rotate_keyboard_token()
    assert second.state.keyboard_token != first.state.keyboard_token


def test_update_with_equal_value_is_no_change():
    chat = ChatStateEditor(ChatState(EVENT.chat_key, lesson_id="belief"), EVENT)
    chat.update(lesson_id="belief")
    assert not chat.is_changed
    chat.update(lesson_id="rates")
    assert chat.is_changed
