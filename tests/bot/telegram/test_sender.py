"""How one response becomes Bot API calls, and what replaces a call that fails."""

import asyncio

import pytest

from bot.charts.rate_chart_spec import RateChartSpec
from bot.export_messages import DocumentPart, ImagePart, TextPart
from bot.replay.api_validation import BotApiError
from bot.storage.outbox import OutboxRepository
from bot.telegram import chart_cache
from bot.telegram.chat_caller import MAX_FAILURE_COUNT
from content.chart_specs import BarChartSpec
from dialogs.events import ChatKey
from dialogs.responses import (
    MAX_CALLBACK_ANSWER_LENGTH,
    MAX_CAPTION_LENGTH,
    Button,
    CallbackAnswer,
    ClassReportExport,
    EditMessage,
    SendExport,
    SendMessage,
)
from dialogs.turn import TurnResult
from dialogs.views.notices import APOLOGY

CHAT = ChatKey(7)
CHART = BarChartSpec(("a", "b"), (0.5, 0.5), (0.2, 0.8), "bars")
KEYBOARD = ((Button("Go", "go"),),)
EXPORT = SendExport(CHAT, ClassReportExport("code"))
PNG = b"\x89PNG"


async def raise_error(_):
    raise ValueError


async def build_report(request):
    return [
        ImagePart(RateChartSpec("title", ()), "rates"),
        DocumentPart("a.csv", b"1,2"),
        TextPart("end"),
    ]


async def test_link_button_has_start_url(adapter, learner):
    keyboard = ((Button("Private", "r_1", is_link=True), Button("Go", "go")),)
    await adapter.commit_responses(learner, SendMessage(CHAT, "card", keyboard))

    assert (await learner.read()).buttons == [
        [
            {"text": "Private", "url": "https://t.me/tutor_bot?start=r_1"},
            {"text": "Go", "callback_data": "go"},
        ]
    ]


async def test_chart_uploaded_again_only_if_file_id_rejected(adapter, telegram, learner):
    rendered_specs = []

    async def render_chart(spec):
        rendered_specs.append(spec)
        return PNG

    adapter.render_chart = render_chart
    for expected_upload_count in (1, 2):
        await adapter.commit_responses(
            learner, *[SendMessage(CHAT, "caption", KEYBOARD, CHART)] * 2
        )
        await adapter.drain()
        assert telegram.upload_count == expected_upload_count
        telegram.photos.clear()

    assert rendered_specs == [CHART]
    assert [bool(sent.photo and sent.find_button("Go")) for sent in learner.messages] == [True] * 4


async def test_chats_share_upload_despite_slow_rendering(adapter, telegram, learner):
    async def render_slowly(spec):
        await asyncio.sleep(chart_cache.UPLOAD_WAIT_SECONDS + 0.1)
        return PNG

    adapter.render_chart = render_slowly
    responses = [SendMessage(ChatKey(user_id), "caption", chart=CHART) for user_id in range(1, 51)]
    await adapter.commit_responses(learner, *responses)
    await adapter.drain()

    assert (telegram.call_counts["sendPhoto"], telegram.upload_count) == (50, 1)


async def test_render_failure_sends_text_and_is_not_cached(adapter, learner):
    for render_chart in (raise_error, adapter.render_chart):
        adapter.render_chart = render_chart
        await adapter.commit_responses(learner, SendMessage(CHAT, "caption", KEYBOARD, CHART))
        await adapter.drain()

    assert learner.texts == ["caption", "caption"]
    assert [bool(message.photo) for message in learner.messages] == [False, True]
    assert all(message.find_button("Go") for message in learner.messages)


@pytest.mark.parametrize(
    ("effect", "expected_call_count"),
    [(BotApiError("not enough rights to send photos"), 1), (413, 1), (500, MAX_FAILURE_COUNT)],
)
async def test_photo_failure_sends_text(adapter, telegram, learner, effect, expected_call_count):
    telegram.inject_fault("sendPhoto", effect)
    await adapter.commit_responses(learner, SendMessage(CHAT, "caption", KEYBOARD, CHART))
    await adapter.drain()

    [message] = learner.messages
    assert (message.text, message.photo) == ("caption", None)
    assert message.find_button("Go")
    assert telegram.call_counts["sendPhoto"] == expected_call_count


async def test_long_caption_follows_its_chart(adapter, learner):
    text = "x" * (MAX_CAPTION_LENGTH + 1)
    await adapter.commit_responses(learner, SendMessage(CHAT, text, KEYBOARD, CHART))
    await adapter.drain()

    summaries = [(bool(sent.photo), sent.text, bool(sent.buttons)) for sent in learner.messages]
    assert summaries == [(True, "", False), (False, text, True)]


async def test_long_text_is_split_and_edited_in_last_part(adapter, telegram, learner):
    first, second, edited = "a" * 3000, "b" * 3000, "c" * 3000
    await adapter.commit_responses(
        learner,
        SendMessage(CHAT, f"{first}\n\n{second}", KEYBOARD, message_key="card"),
        EditMessage(CHAT, "card", f"{first}\n\n{edited}", KEYBOARD),
    )
    await adapter.drain()

    summaries = [(message.text, bool(message.buttons)) for message in learner.messages]
    assert summaries == [(first, False), (edited, True)]
    assert telegram.rejections == []


async def test_rejected_text_is_never_repeated_unchanged(adapter, telegram, learner):
    texts = ["p < 0.05", " ", "end"]
    await adapter.commit_responses(learner, *(SendMessage(CHAT, text) for text in texts))
    await adapter.drain()

    assert [message.html for message in learner.messages] == ["p &lt; 0.05", "end"]
    assert len(telegram.rejections) == 2


async def test_undecodable_response_is_not_resent(adapter, telegram, store, learner):
    adapter.build_export = build_report
    telegram.inject_fault("sendMessage sendPhoto sendDocument", "malformed_result")
    await adapter.commit_responses(
        learner,
        SendMessage(CHAT, "text", message_key="card"),
        SendMessage(CHAT, "caption", chart=CHART),
        EXPORT,
    )
    await adapter.drain()

    assert learner.texts == ["text", "caption", "rates", "", "end"]
    assert OutboxRepository(store).list_entries() == []


async def test_export_failure_sends_apology(adapter, learner):
    adapter.build_export = raise_error
    await adapter.commit_responses(learner, EXPORT)

    assert (await learner.read()).text == APOLOGY


async def test_rejected_export_files_are_replaced_by_text(adapter, telegram, learner):
    adapter.build_export = build_report
    telegram.inject_fault("sendPhoto sendDocument", 413)
    await adapter.commit_responses(learner, EXPORT)
    await adapter.drain()

    assert learner.texts == ["rates", APOLOGY, "end"]


async def test_timeouts_during_outage_are_not_counted(adapter, telegram, learner):
    outage = telegram.inject_fault("getMe", 502)
    telegram.inject_fault("sendMessage", "hang", times=MAX_FAILURE_COUNT)
    await adapter.commit_responses(learner, SendMessage(CHAT, "text"))

    assert (await learner.read()).text == "text"
    assert outage.hit_count == MAX_FAILURE_COUNT


async def test_callback_answer_is_truncated_and_retried(adapter, telegram, learner):
    await adapter.commit_responses(learner, SendMessage(CHAT, "card", KEYBOARD))
    update = learner.update_factory.build_button_press_update(await learner.read(), "go")
    fault = telegram.inject_fault("answerCallbackQuery", 502, times=2)
    answer = CallbackAnswer("😀" * MAX_CALLBACK_ANSWER_LENGTH, show_alert=True)
    adapter.handle_event = lambda event: TurnResult(responses=[answer])
    await adapter.process(update)

    received = await learner.wait_for_callback_answer(update)
    assert (received.text, received.show_alert, fault.hit_count) == ("😀" * 99 + "…", True, 2)
