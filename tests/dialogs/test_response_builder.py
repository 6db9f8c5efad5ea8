import pytest

from dialogs.actions.learning import Continue, PressOption, ShowHint, Skip
from dialogs.chat_state_editor import ChatStateEditor
from dialogs.events import ButtonPress, ChatKey, Sender, TextMessage
from dialogs.messages import ButtonSpec, DeepLink, Message
from dialogs.response_builder import ResponseBuilder
from dialogs.responses import Button, CallbackAnswer, EditMessage, SendMessage
from dialogs.state import ChatState

CHAT_KEY = ChatKey(1)
EVENT_FIELDS = {"chat_key": CHAT_KEY, "sender": Sender(1), "timestamp": 0, "seed": 0}
TEXT_EVENT = TextMessage(text="", **EVENT_FIELDS)
PRESS_EVENT = ButtonPress(data="", message_id=7, **EVENT_FIELDS)
KEYBOARD_SPEC = [[ButtonSpec("Next", Continue())]]
KEYBOARD = ((Button("Next", "token:next"),),)


@pytest.fixture
def chat():
    return ChatStateEditor(ChatState(CHAT_KEY, "token"), TEXT_EVENT)


@pytest.fixture
def builder(chat):
    return ResponseBuilder(TEXT_EVENT, chat)


@pytest.fixture
def chart(course):
    item = course.items["anxiety"]
    return item.build_chart(item.default_inputs)


def test_send_long_message_puts_keyboard_and_key_on_last_part(builder):
    a, b, c = (letter * 3000 for letter in "abc")
    message = Message(f"{a}\n\n{b}\n\n{c}", KEYBOARD_SPEC)
    builder.send(message, message_key="key", mentioned_user_ids=(5,))
    assert builder.build_responses() == [
        SendMessage(CHAT_KEY, a, mentioned_user_ids=(5,)),
        SendMessage(CHAT_KEY, b, mentioned_user_ids=(5,)),
        SendMessage(CHAT_KEY, c, KEYBOARD, message_key="key", mentioned_user_ids=(5,)),
    ]


def test_send_chart_with_text_at_caption_limit_is_one_message(builder, chart):
    builder.send(Message("x" * 1024, KEYBOARD_SPEC, chart))
    assert builder.build_responses() == [SendMessage(CHAT_KEY, "x" * 1024, KEYBOARD, chart)]


@pytest.mark.parametrize(("length", "shows_caption"), [(1025, False), (1020, True)])
def test_send_chart_with_long_caption_sends_chart_first(builder, chart, length, shows_caption):
    message = Message("x" * length, KEYBOARD_SPEC, chart, shows_caption)
    builder.send(message)
    assert builder.build_responses() == [
        SendMessage(CHAT_KEY, message.caption, chart=chart),
        SendMessage(CHAT_KEY, "x" * length, KEYBOARD),
    ]


def test_send_chart_with_text_over_message_limit(builder, chart):
    builder.send(Message("x" * 5000, KEYBOARD_SPEC, chart))
    layout = [(each.chart, each.keyboard) for each in builder.build_responses()]
    assert layout == [(chart, ()), (None, ()), (None, KEYBOARD)]


def test_send_encodes_buttons_and_offers_typeable_ones(builder, chat):
    row = [
        ButtonSpec("A", Skip()),
        ButtonSpec("B", ShowHint(), is_persistent=True),
        ButtonSpec("C", PressOption("0")),
        ButtonSpec("D", DeepLink("r-code")),
    ]
    builder.send(Message("text", [row, []], default_action=Continue()))
    (response,) = builder.build_responses()
    assert response.keyboard == (
        (
            Button("A", "token:skip"),
            Button("B", "!hint"),
            Button("C", "token:pick:0"),
            Button("D", "r-code", is_link=True),
        ),
    )
    assert chat.state.offered_buttons == (("A", "skip"), ("B", "!hint"), ("yes", "next"))


def test_edit_or_send_edits_pressed_message(chat):
    builder = ResponseBuilder(PRESS_EVENT, chat)
    builder.edit_or_send(Message("x" * 4096, KEYBOARD_SPEC))
    expected_edit = EditMessage(CHAT_KEY, 7, "x" * 4096, KEYBOARD)
    assert builder.build_responses() == [CallbackAnswer(), expected_edit]
    assert chat.state.offered_buttons == (("Next", "next"),)


@pytest.mark.parametrize(
    ("event", "length", "expected_types"),
    [
        (TEXT_EVENT, 10, [SendMessage]),
        (PRESS_EVENT, 4097, [CallbackAnswer, SendMessage, SendMessage]),
    ],
)
def test_edit_or_send_sends_typed_or_long_response(chat, event, length, expected_types):
    builder = ResponseBuilder(event, chat)
    builder.edit_or_send(Message("x" * length))
    assert list(map(type, builder.build_responses())) == expected_types


def test_answer_callback_truncates_text(chat):
    builder = ResponseBuilder(PRESS_EVENT, chat)
    builder.answer_callback("x" * 201, show_alert=True)
    assert builder.build_responses() == [CallbackAnswer("x" * 199 + "…", show_alert=True)]
