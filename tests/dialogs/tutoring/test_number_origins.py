import pytest

from dialogs.parsing.mentions import list_mentioned_numbers
from dialogs.tutoring.number_origins import trace_number


def trace_text(view, text):
    (number,) = list_mentioned_numbers(text)
    return trace_number(view, number)


@pytest.mark.parametrize(
    ("text", "step_name"),
    [("0.8", "likelihood_usual_b_voters"), ("275", "seen"), ("0.275", "total"), ("27.5%", "total")],
)
def test_number_is_traced_to_step(learner, text, step_name):
    learner.send("/exercise ballot")
    assert trace_text(learner.view, text).step.name == step_name


@pytest.mark.parametrize("text", ["10%", "0.1", "10"])
def test_number_is_traced_to_story_and_misconception(learner, text):
    learner.send("/exercise ballot")
    origin = trace_text(learner.view, text)
    assert "10%" in origin.sentence
    assert origin.misconceptions == ("likelihood-only",)


@pytest.mark.parametrize("text", ["0.273", "27.3%", "3/11"])
def test_open_answer_is_traced_only_once_solved(learner, text):
    learner.send("/exercise ballot")
    assert not trace_text(learner.view, text).is_known
    learner.send("0.273")
    assert trace_text(learner.view, text).step.name == "posterior_usual_a_voters"


@pytest.mark.parametrize(
    ("item_id", "text", "is_partial"),
    [("give-or-take", "0.0064", True), ("two-kilns", "0.42", True), ("commute-late", "1.2", False)],
)
def test_number_is_traced_to_part_of_step_or_other_route(learner, item_id, text, is_partial):
    learner.send(f"/exercise {item_id}")
    assert trace_text(learner.view, text).meaning.is_partial == is_partial


def test_every_number_in_story_hints_and_solution_is_traced(course, learner):
    for item in (item for item in course.exercises.values() if item.spec.ask):
        learner.send(f"/exercise {item.id}")
        story = learner.view.render_plain(item.spec.story)
        learner.solve_item()
        solution = learner.send("/solution").text.split("\n\n")[0]
        working = " ".join(line.partition(": ")[2] for line in solution.splitlines())
        working = working.replace("normal(0, 1)", "")  # the standard normal's own parameters
        for number in list_mentioned_numbers(f"{story} {working}", splits_fractions=True):
            is_constant = number.value in (1, 2)
            assert is_constant or trace_number(learner.view, number).is_known, (item.id, number)
