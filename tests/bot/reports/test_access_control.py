"""Who can read and change a class, tested against a real `serve` process."""

import re

import pytest

from tests.support.telegram_user import TelegramUser

LEARNER_NAME = "<b>A</b> & co"
EXPLANATION = "a small sample can mislead us"


async def create_class(teacher, name):
    """Create a class, and return its code."""
    return re.search(r"start=c-(\w+)", (await teacher.ask(f"/class {name}")).text)[1]


async def request_report(teacher):
    """Return the text of all the report's messages, followed by its CSV."""
    texts = [(message := await teacher.ask("/report")).text]
    while not message.document:
        texts.append((message := await teacher.read()).text)
    return "\n".join([*texts, message.document.content.decode()])


@pytest.fixture
async def classroom(tutor, telegram):
    """A teacher, a learner who has written an explanation but not joined, and the class code."""
    teacher, learner = (
        TelegramUser(telegram, 21, "Teacher <&>"),
        TelegramUser(telegram, 22, LEARNER_NAME),
    )
    code = await create_class(teacher, "Stats <1> & 2")
    await teacher.ask("/assign updating")
    await learner.ask("/exercise manager")
    await learner.ask(EXPLANATION)
    yield teacher, learner, code
    assert not telegram.rejections


async def join_class(learner, code):
    await learner.ask(f"/start c-{code}")
    await learner.press_button("Join")
    await learner.read()


async def test_learner_reported_only_between_consent_and_leaving(classroom):
    teacher, learner, code = classroom
    notice = (await learner.ask(f"/start c-{code}")).text
    assert "Teacher <&> will see your name" in notice
    assert "written explanations" in notice
    assert "Nobody is in Stats <1> & 2" in (await teacher.ask("/report")).text
    await join_class(learner, code)
    assert f"{LEARNER_NAME}: {EXPLANATION}" in await request_report(teacher)
    await learner.ask("/leave stats <1> & 2")
    assert "Nobody is in" in (await teacher.ask("/report")).text


async def test_only_teacher_can_report_assign_or_close(classroom, tutor, telegram):
    teacher, learner, code = classroom
    await join_class(learner, code)
    other_teacher, non_member = (
        TelegramUser(telegram, 23, "Other"),
        TelegramUser(telegram, 24, "Non-member"),
    )
    await create_class(other_teacher, code)  # its name is the first class's code
    await create_class(other_teacher, "Stats <1> & 2")
    group_users = [
        TelegramUser(telegram, user_id, chat_id=-9) for user_id in (teacher.id, other_teacher.id)
    ]
    await tutor.wait_until_idle()
    query = "select body from classrooms where code = ?"
    expected_rows, message_count = tutor.query(query, code), len(learner.messages)

    for user in (other_teacher, non_member, *group_users, learner):
        assert len(learner.messages) == message_count
        message = await user.ask("/help") if not user.messages else user.messages[-1]
        for text in ("/report", f"/report {code}", "/report Stats <1> & 2", f"/assign {code}"):
            user.send_text(text)
        for action in (f"report:{code}", f"a:{code},belief,", f"a:{code},updating,off"):
            await user.wait_for_callback_answer(
                telegram.push(user.update_factory.build_button_press_update(message, f"!{action}"))
            )
        await user.wait_for_callback_answer(
            telegram.push(
                user.update_factory.build_button_press_update(message, f"!close:{code},yes")
            )
        )
        await tutor.wait_until_idle()
        assert not any(sent.document or sent.photo for sent in user.messages)
        assert not any(EXPLANATION in text or LEARNER_NAME in text for text in user.texts)

    assert tutor.query(query, code) == expected_rows
    assert EXPLANATION in await request_report(teacher)
    # The same callback data succeeds for the class's own teacher.
    message = teacher.messages[-1]
    await teacher.wait_for_callback_answer(
        telegram.push(
            teacher.update_factory.build_button_press_update(message, f"!a:{code},belief,")
        )
    )
    assert "belief" in tutor.query(query, code)[0][0]
    await teacher.wait_for_callback_answer(
        telegram.push(
            teacher.update_factory.build_button_press_update(message, f"!close:{code},yes")
        )
    )
    assert not tutor.query(query, code)


async def test_round_answer_is_never_reported(classroom, tutor, telegram):
    teacher, learner, code = classroom
    await join_class(learner, code)
    await teacher.ask("/assign belief")
    before = await request_report(teacher)
    member = TelegramUser(telegram, learner.id, LEARNER_NAME, chat_id=-9)
    round_message = await member.ask("/round anxiety")
    for label in (".", "0", "0", "1", "Lock in"):
        await member.press_button(label, round_message)
    assert await request_report(teacher) == before
    await member.ask("/reveal")
    assert await request_report(teacher) == before
