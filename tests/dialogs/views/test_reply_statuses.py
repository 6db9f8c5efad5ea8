from dialogs.events import ChatKey
from dialogs.responses import ReplyStatus
from dialogs.views.reply_statuses import render_reply_statuses


def test_equal_outcomes_share_a_line_and_each_member_keeps_their_order():
    statuses = [
        ReplyStatus(chat_key=ChatKey(-5), round_code="", emoji="✍", sender_name=name, text=text)
        for name, text in ["Ax", "Bx", "Ay", "Ax", "Cy", "Bx"]
    ]

    assert render_reply_statuses(statuses).splitlines() == ["A, B: ✍ x", "A, C: ✍ y", "A: ✍ x"]
