"""Taking an exam as a `ChatUser`."""

from dialogs.actions.exams import FinishExam, StartExam
from dialogs.attempts import AttemptView
from tests.support.dialog_harness import get_correct_answer


def start_exam(user, query=""):
    user.send(f"/exam {query}")
    return user.press(StartExam)


def get_exam_view(harness, user):
    exam = user.chat_state.exam
    attempt = exam.questions[exam.question_index].attempt
    return AttemptView(harness.course.items[attempt.item_id], attempt)


def answer_questions(harness, user, get_answer=get_correct_answer):
    """Answer every part that is left with `get_answer(view)`, and return the turns."""
    turns = []
    while position := user.chat_state.exam.position:
        turns.append(user.send(get_answer(get_exam_view(harness, user))))
        assert user.chat_state.exam.position != position, turns[-1].text
    return turns


def finish_exam(user):
    user.send("/exam finish")
    return user.press(FinishExam)
