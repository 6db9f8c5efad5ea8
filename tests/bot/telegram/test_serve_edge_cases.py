"""Edge cases that Telegram bots often get wrong, through a real `serve` process."""

import pytest

from bot.replay.api_validation import BotApiError
from bot.replay.update_factory import ANONYMOUS_ADMIN
from tests.support.telegram_user import TelegramUser
from tests.support.waiting import wait_until

OPEN_CHOICE_QUESTION = "/exercise ingredients"
LESSON = """
format = 1
id = "signs-lesson"
title = "Signs"

[[exercise]]
id = "signs"
title = "Signs"
model = "discrete"
given = { priors = [0.6, 0.4], likelihoods = [0.08, 0.04] }
words = { names = ["a", "b"] }
story = "Here p < 0.05 & <i>n</i> > 3."
ask = [{ value = "posterior_a", prompt = "How likely is a?" }]
"""


async def test_double_press_is_graded_once(tutor, telegram, learner):
    question = await learner.ask(OPEN_CHOICE_QUESTION)
    telegram.inject_fault("editMessageText", BotApiError("message is not modified"))
    label = question.buttons[0][0]["text"]
    for update in [
        learner.send_button_press(label, question),
        learner.send_button_press(label, question),
    ]:
        await learner.wait_for_callback_answer(update)
    await tutor.wait_until_idle()
    assert (len(tutor.list_graded_answers(learner.id)), len(learner.messages)) == (1, 2)
    assert "WARNING" not in tutor.read_log()


async def test_stale_button_on_inaccessible_message(tutor, telegram, learner):
    old = await learner.ask(OPEN_CHOICE_QUESTION)
    await learner.ask("/exercise supplier")
    await tutor.restart()
    update = learner.update_factory.build_button_press_update(
        old, old.buttons[0][0]["callback_data"]
    )
    message = update["callback_query"]["message"]
    update["callback_query"]["message"] = {
        "chat": message["chat"],
        "message_id": old.message_id,
        "date": 0,
    }
    assert (await learner.wait_for_callback_answer(telegram.push(update))).text
    assert (await learner.ask("0.245")).text.startswith("✅")
    assert tutor.list_graded_answers(learner.id) == [("0.245", "right")]


async def test_edited_answer_is_not_graded(tutor, telegram, learner):
    await learner.ask("/exercise supplier")
    original = learner.send_text("0.030")
    await learner.read()
    telegram.push(learner.update_factory.build_edit_update(original, "0.245"))
    assert not (await learner.read()).text.startswith("✅")
    assert tutor.list_graded_answers(learner.id) == [("0.030", "wrong")]
    assert "edited_message" in telegram.allowed_updates


async def test_user_blocks_bot_before_response(tutor, telegram, learner, peer):
    await learner.ask("/exercise supplier")
    telegram.blocked_chat_ids.add(learner.id)
    learner.send_text("0.245")
    await peer.ask("/start")
    await tutor.wait_until_idle()
    assert len(telegram.rejections) == 1
    telegram.blocked_chat_ids.clear()
    assert (await learner.ask("0.223")).text.startswith("✅")


async def test_delivered_send_times_out(serve, telegram, learner):
    await serve.start("--timeout", "0.4")
    fault = telegram.inject_fault("sendMessage", "lose_response")
    question = await learner.ask(OPEN_CHOICE_QUESTION)
    await serve.wait_until_idle()
    fault.disable()
    assert len(learner.messages) == 2
    for duplicate in learner.messages:
        await learner.press_button(question.buttons[0][0]["text"], duplicate)
    assert len(serve.list_graded_answers(learner.id)) == 1


async def test_html_in_name_and_lesson_is_escaped(serve, telegram, tmp_path):
    (tmp_path / "lessons").mkdir()
    (tmp_path / "lessons" / "signs.toml").write_text(LESSON)
    await serve.start("--lessons", str(tmp_path / "lessons"))
    name = "<b>_< & co"
    learner, member = TelegramUser(telegram, 7, name), TelegramUser(telegram, 7, name, chat_id=-5)
    assert "p < 0.05 & <i>n</i> > 3" in (await learner.ask("/exercise signs")).text
    card = await member.ask("/round supplier")
    assert name in (await member.ask("0.5", reply_to=card)).text
    assert telegram.rejections == []


@pytest.mark.parametrize("trigger", ["old_chat_first", "new_chat_first", "failed_send"])
async def test_chat_migration(tutor, telegram, trigger):
    learner = TelegramUser(telegram, 7, chat_id=-5)
    card = await learner.ask("/round supplier")
    for key in (".", "5", "Lock in"):
        await learner.press_button(key, card)
    old_factory = learner.update_factory
    updates = old_factory.build_migration_updates(-1005)
    learner.move_to_chat(-1005)
    if trigger == "failed_send":
        telegram.push(old_factory.build_text_update("/help"))
        await learner.read()
    else:
        for update in updates if trigger == "old_chat_first" else reversed(updates):
            telegram.push(update)
    await learner.ask("/reveal")
    await tutor.wait_until_idle()
    assert tutor.query("select chat, revealed_at not null from rounds") == [(-1005, 1)]
    assert tutor.query("select chat from rooms union select chat from groups") == [(-1005,)]
    assert tutor.query("select chat_id from records where verdict not null") == [(-1005,)]


async def test_response_goes_to_topic_of_request(tutor, telegram):
    general, homework = (
        TelegramUser(telegram, 7, chat_id=-5),
        TelegramUser(telegram, 7, chat_id=-5, topic_id=40),
    )
    general.send_text("/round", message_thread_id=33)  # a reply chain, which is not a topic
    homework.send_text("/round")
    await tutor.wait_until_idle()
    assert {message.topic_id for message in telegram.messages[-5].values()} == {0, 40}
    assert tutor.query("select topic from rooms order by topic") == [(0,), (40,)]
    assert telegram.rejections == []


async def test_anonymous_admin_reveals_without_scoring(tutor, telegram):
    starter, admin = (
        TelegramUser(telegram, 7, chat_id=-5),
        TelegramUser(telegram, 8, chat_id=-5, is_anonymous=True),
    )
    card = await starter.ask("/round supplier")
    admin.send_text("0.5", reply_to=card)
    admin.send_text("/reveal")
    await wait_until(lambda: tutor.query("select 1 from rounds where revealed_at not null"))
    assert telegram.call_counts["getChatMember"] == 0
    for table in ("scores", "ballots"):
        assert tutor.query(f"select 1 from {table} where user = ?", ANONYMOUS_ADMIN["id"]) == []
