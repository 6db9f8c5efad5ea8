"""A learner and a large group, through a real `serve` process over HTTP."""

import re
from fractions import Fraction

from tests.support.telegram_user import TelegramUser
from tests.support.waiting import wait_until

# The correct inputs of each lesson, in order.
BELIEF_INPUTS = [
    *("0.6", "likelier than before", "24/31", "can't tell yet", "0.07", "1", "no", "0.75"),
    *("next", "P(bad|West)", "P(H|E)", "Real 0.05, spam 0.85", "3/11"),
    *("next", "something else", "0.24", "23.1%"),
    *("next", "0.36 × 0.6", "a lucky guesser", "three", "0.05/0.634"),
    *("next", "hardly at all", "A small P(E)", "probably just busy"),
]
UPDATING_INPUTS = [
    *("nothing", "poor", "c", "0.245", "0,223", "next", "b", "0.322 and 0.879", "next"),
    *("nearer 42", "larger", "only the new mean", "45.18 min", "1.87", "next"),
    *("120/805", "98/153", "98/120", "next"),
]
# Text that identifies the statements of each category, the ordered steps, and the true options.
CATEGORY_PHRASES = {
    "prior": ("Earlier banners", "Beta(2, 98)"),
    "likelihood": ("if θ is 2%", "binomial formula"),
    "posterior": ("90% interval", "given the 38 clicks"),
}
STEP_PHRASES = ("Name the", "Choose a model", "Choose a prior", "Observe", "Multiply", "Summarise")
TRUE_OPTION_PREFIXES = ("For any number", "With 4 trips", "A vaguer prior")
EXPLANATION = "An average supplier can be unlucky too."


def get_exercise_ids(course, *lesson_ids):
    return {item.id for item in course.exercises.values() if item.lesson.id in lesson_ids}


def load_solved_ids(server):
    return {
        item_id for (item_id,) in server.query("select exercise from records where kind = 'solved'")
    }


def list_labels(message):
    return [button["text"] for row in message.buttons for button in row]


async def send_correct_input(user, text):
    message = await user.ask(text)
    assert text == "next" or message.text.startswith("✅"), (text, message.text)
    return message


async def test_learner_completes_two_lessons(tutor, telegram, course):
    user = TelegramUser(telegram, 7, "<Learner & co>")
    await user.ask("/start")
    await user.press_button("West")
    await user.read()
    await send_correct_input(user, "8/24")
    await user.press_button("Evidence and belief")
    await user.read()
    for text in BELIEF_INPUTS:
        await send_correct_input(user, text)
    assert load_solved_ids(tutor) >= get_exercise_ids(course, "belief")

    await tutor.restart()
    await user.press_button("Next: Prior, likelihood, posterior")
    await user.read()
    for text in UPDATING_INPUTS:
        message = await send_correct_input(user, text)
    for _ in range(6):
        name = next(
            name
            for name, phrases in CATEGORY_PHRASES.items()
            if any(phrase in message.text for phrase in phrases)
        )
        await user.press_button(name, message)
        message = await user.read()
        assert message.text.startswith("✅")
    message = await send_correct_input(user, "next")
    for phrase in STEP_PHRASES:
        await user.press_button(
            next(label for label in list_labels(message) if phrase in label), message
        )
    await user.press_button("Check")
    assert (await user.read()).text.startswith("✅")
    message = await send_correct_input(user, "next")
    lines = message.text.splitlines()  # an option is "1) text"
    true_numbers = [line[0] for line in lines if line[3:].startswith(TRUE_OPTION_PREFIXES)]
    await send_correct_input(user, " ".join(true_numbers))
    await send_correct_input(user, "next")
    await user.ask(EXPLANATION)
    for text in ("yes", "nearly certain", "Poor began as the least likely kind"):
        await send_correct_input(user, text)

    assert load_solved_ids(tutor) >= get_exercise_ids(course, "belief", "updating")
    assert tutor.query("select text from records where kind = 'written'") == [(EXPLANATION,)]
    assert sum(bool(message.photo) for message in user.messages) >= 10
    assert {verdict for _, verdict in tutor.list_graded_answers(7)} == {"right"}
    assert telegram.rejections == []


async def test_250_keypad_answers_survive_kill(serve, telegram):
    telegram.enforces_rate_limits = True
    await serve.start(rate=None)
    group_id = -1001
    members = [
        TelegramUser(telegram, user_id, f"{user_id} " + "N" * 120, chat_id=group_id)
        for user_id in range(1, 251)
    ]
    card = await members[0].ask("/round anxiety")
    women, men, if_woman, if_man = map(int, re.findall(r"(\d+)%", card.text))
    correct_answer = f"{float(Fraction(women * if_woman, women * if_woman + men * if_man)):.4f}"[1:]
    answers = [correct_answer if index % 5 else f".0{index // 5:02}" for index in range(250)]

    def press_keys(position):
        for member, text in zip(members, answers, strict=True):
            if position < len(keys := [*text, "Lock in"]):
                member.send_button_press(keys[position], card)

    for position in range(5):
        press_keys(position)
    await wait_until(lambda: len(telegram.unconfirmed_updates) < 700, "half of the presses")
    await serve.restart(kill=True)
    press_keys(5)
    await wait_until(lambda: re.search(r"\b250\b", members[0].messages[0].text), "the counter")
    await members[0].ask("/reveal")
    await members[1].ask("/leaderboard")
    await serve.wait_until_idle()

    verdict_counts = serve.query(
        "select verdict, count(*) from records where verdict not null group by 1"
    )
    assert dict(verdict_counts) == {"right": 200, "wrong": 50}
    stored = serve.query("select user_id, text from records where chat_id = ? order by 1", group_id)
    assert stored == list(enumerate(answers, 1))
    assert len(members[0].messages) == 3  # the card, the reveal, and the leaderboard
    assert 1 <= telegram.call_counts["editMessageText"] <= 5
    # A callback answer that was in flight at the kill may be repeated, which is harmless.
    assert [text for _, text in telegram.rejections if "query is too old" not in text] == []
