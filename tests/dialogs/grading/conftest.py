import pytest

FIRST_PART_ANSWERS = {"supplier": "0.245", "second-test": "0.322", "delivery": "45.18"}


@pytest.fixture
def answer_part(learner):
    """A function that opens `part` and answers it. "ID 2" is the second part of the exercise ID."""

    def send_answer(part, text):
        item_id, _, part_number = part.partition(" ")
        learner.send(f"/exercise {item_id}")
        if part_number:
            learner.send(FIRST_PART_ANSWERS[item_id])
            assert learner.attempt.part_index == 1
        return learner.send(text)

    return send_answer
