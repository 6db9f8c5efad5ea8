"""A swipe-reply is graded only against the question that it replies to."""

from collections import defaultdict
from itertools import count

import pytest
from msgspec.structs import replace

from dialogs.actions.account import ConfirmDeletion
from dialogs.actions.base import parse_keyboard_token
from dialogs.actions.learning import Continue, OpenVariant, ShowHint, Skip, StartGuidedSteps
from dialogs.events import ButtonPress, CommandMessage, TextMessage
from dialogs.grading.result import GradeCode
from dialogs.state.records import ActivityKind
from dialogs.turn import TurnResult
from dialogs.views.notices import Notice
from tests.support.dialog_harness import list_buttons

DECLINED = [Notice.REPLY_TO_EARLIER_QUESTION]


class NumberedChat:
    """Gives each message of a private chat an id, as Telegram does."""

    def __init__(self, user, id_step):
        self.user = user
        self.last_id = 0  # of the bot's latest message
        self._ids = count(100, id_step)
        self._tokens = defaultdict(str)  # by message id

    def send(self, text, reply_to=0):
        fields = {"message_id": next(self._ids)}
        if text.startswith("/"):
            name, _, argument = text[1:].partition(" ")
            return self._run(CommandMessage, name=name, argument=argument, **fields)
        fields |= {"reply_to_message_id": reply_to, "reply_to_token": self._tokens[reply_to]}
        return self._run(TextMessage, text=text, **fields)

    def open(self, text):
        """Send `text`, and return the id of the response."""
        self.send(text)
        return self.last_id

    def press(self, target, message_id=0):
        data = self.user.find_button(target).data
        return self._run(ButtonPress, data=data, message_id=message_id or self.last_id)

    def _run(self, event_type, **fields):
        turn = self.user.send_event(event_type, **fields)
        for message in turn.sent_messages:
            self.last_id = next(self._ids)
            tokens = (parse_keyboard_token(button.data) for button in list_buttons(message))
            self._tokens[self.last_id] = next(filter(None, tokens), "")
        return turn


@pytest.fixture(params=[1, 7], ids=["consecutive", "sparse"])
def chat(request, learner):
    return NumberedChat(learner, request.param)


@pytest.mark.parametrize("text", ["0.75", "0.245", "B", "no idea"])
def test_reply_to_earlier_exercise_costs_nothing(chat, learner, text):
    earlier_id = chat.open("/exercise anxiety")
    chat.send("/exercise supplier")
    attempt, records = learner.attempt, learner.list_records()
    turn = chat.send(text, reply_to=earlier_id)
    assert (turn.codes, learner.attempt, learner.list_records()) == (DECLINED, attempt, records)
    assert ShowHint() in turn.actions
    assert chat.send("0.245", reply_to=chat.last_id).codes == [GradeCode.CORRECT]


def test_reply_to_any_message_of_open_part_is_graded(chat, learner):
    chat.send("/exercise anxiety")
    message_ids = [chat.open(text) for text in ("/exercise supplier", "/hint", "0.9", "/help")]
    for message_id in message_ids:
        chat.send("0.9", reply_to=message_id)
    assert len(learner.list_records(ActivityKind.ANSWER)) == 1 + len(message_ids)


@pytest.mark.parametrize("action_type", [Continue, OpenVariant])
def test_button_starts_new_question(chat, action_type):
    earlier_ids = [chat.open("/exercise anxiety"), chat.open("0.75")]
    chat.press(action_type)
    while not chat.user.view.has_question:
        chat.press(Continue)
    open_id = chat.last_id
    assert [chat.send("0.75", reply_to=each).codes for each in earlier_ids] == [DECLINED] * 2
    assert chat.send(chat.user.correct_answer, reply_to=open_id).codes == [GradeCode.CORRECT]


def test_button_of_older_message_leaves_later_messages_behind(chat, learner):
    question_id, hint_id = chat.open("/exercise anxiety"), chat.open("/hint")
    chat.press(Skip, question_id)
    while not learner.view.has_question:
        chat.press(Continue, question_id)
    assert chat.send("0.75", reply_to=hint_id).codes == DECLINED


def test_reply_to_earlier_opening_of_same_problem_is_graded(chat):
    first_id = chat.open("/exercise anxiety")
    chat.send("/exercise supplier")
    chat.send("/exercise anxiety")
    assert chat.send("0.75", reply_to=first_id).codes == [GradeCode.CORRECT]


def test_reply_older_than_every_span_is_declined(course, chat):
    first_id = chat.open("/exercise anxiety")
    for item_id in list(course.exercises)[1:16]:
        chat.send(f"/exercise {item_id}")
    assert chat.send("0.75", reply_to=first_id).codes == DECLINED


def test_request_in_reply_to_earlier_exercise_is_served(chat, learner):
    earlier_id = chat.open("/exercise anxiety")
    chat.send("/exercise supplier")
    assert chat.send("what is a prior?", reply_to=earlier_id).codes == []
    chat.send("hint", reply_to=earlier_id)
    assert learner.attempt.hint_count == 1


def test_reply_to_open_exercise_passes_solver(chat, learner):
    question_id = chat.open("/exercise anxiety")
    solver_id = chat.open("/solve normal")
    assert chat.send("0.9", reply_to=question_id).result.codes != []
    assert (learner.chat_state.subdialog, learner.attempt.missed_parts) == (None, (0,))
    assert chat.send("38", reply_to=solver_id).codes == DECLINED


def test_round_and_lesson_do_not_take_each_others_replies(chat, starter):
    starter.send("/round ballot")
    lesson_id = chat.open("/exercise anxiety")
    round_id = chat.open(f"/start r-{starter.round.code}")
    assert chat.send("0.75", reply_to=lesson_id).codes == [Notice.REPLY_OUTSIDE_ROUND]
    assert starter.submission is None
    chat.send("0.5", reply_to=round_id)
    assert starter.submission.answers == ("0.5",)
    chat.send("/next")
    assert chat.send("0.4", reply_to=round_id).codes == DECLINED
    assert chat.send("0.75", reply_to=lesson_id).codes == [GradeCode.CORRECT]


def test_forget_stores_no_message_id(chat, learner):
    chat.send("/exercise anxiety")
    chat.send("/forget")
    chat.press(ConfirmDeletion)
    assert learner.chat_state is None


@pytest.mark.parametrize("is_correct", [True, False])
def test_reply_to_earlier_part_costs_nothing(chat, learner, is_correct):
    first_id = chat.open("/exercise second-test")
    second_id = chat.open(".322")
    records = learner.list_records()
    turn = chat.send(learner.correct_answer if is_correct else "0.3217", reply_to=first_id)
    assert (turn.codes, learner.list_records()) == (DECLINED, records)
    assert chat.send(learner.correct_answer, reply_to=second_id).codes == [GradeCode.CORRECT]


def get_step_answer(user):
    return str(float(user.view.model.get_value(user.attempt.step_name)))


def test_reply_to_earlier_guided_step_costs_nothing(chat, learner):
    message_ids = [chat.open("/exercise anxiety")]
    chat.press(StartGuidedSteps)
    message_ids.append(chat.last_id)
    first_answer = get_step_answer(learner)
    step_id = chat.open(first_answer)
    records = learner.list_records()
    assert [chat.send(first_answer, reply_to=each).codes for each in message_ids] == [DECLINED] * 2
    assert learner.list_records() == records
    assert chat.send(get_step_answer(learner), reply_to=step_id).codes == [GradeCode.CORRECT]


def test_reply_to_earlier_part_of_round_is_not_counted(chat, starter):
    starter.send("/round ingredients")
    first_id = chat.open(f"/start r-{starter.round.code}")
    chat.send("prior", reply_to=first_id)
    assert chat.send("likelihood", reply_to=first_id).codes == [Notice.REPLY_OUTSIDE_ROUND]
    assert starter.submission.answers == ("prior",)


@pytest.mark.parametrize(
    ("message_index", "is_graded"), [(0, False), (1, True), (2, False)], ids=str
)
def test_message_without_span_is_identified_by_token(
    harness, chat, learner, message_index, is_graded
):
    message_ids = [chat.open(text) for text in ("/exercise ballot", "/exercise anxiety", "/help")]
    harness.store.apply(TurnResult([replace(learner.chat_state, message_spans=())]))
    turn = chat.send("0.9", reply_to=message_ids[message_index])
    assert (turn.codes != DECLINED, bool(learner.attempt.missed_parts)) == (is_graded, is_graded)
    assert chat.send("0.75", reply_to=chat.last_id).codes == [GradeCode.CORRECT]
