"""Working for every value that a lesson file can ask for, in each state of an attempt."""

import re
from random import Random

import pytest
from msgspec.structs import replace

from content.item import Item
from content.lesson_files.schema import NumericPartSpec
from content.models import MODELS
from content.models.queries.model import QueryModel
from dialogs.grading.result import GradeCode
from dialogs.html import strip_html
from dialogs.questions import get_question_type
from dialogs.questions.guided_steps import advance_to_next_step, complete_step, is_last_step
from dialogs.questions.numeric import format_expected_answer
from dialogs.views.questions import get_renderer
from dialogs.views.solutions import render_working
from tests.dialogs.grading.working.corpus import grade_text, open_item

NUMERAL = re.compile(r"(?<![\w.,])\d+(?:,\d{3})*(?:\.\d+)?")
TEMPLATES = (
    *("{}", "so far I have {}", "total = {}", "is my likelihood {} right?", "{} out of {}"),
    *("{}*{} = {}", "{} + {}", "{}/({}+{}) = {}", "{}*{} + {}*{} = {}", "1 - {}", "sqrt({}/{})"),
    *("{} + {} = {}\n{}/{} = {}", "Beta({}, {})", "N({}, {})", "beta({}, {}) above {} = {}"),
)
TEXTS_PER_STATE = 1


def iter_problems(course, model_name):
    """Yield one exercise for each distinct number of askable values, with those values' names."""
    seen = set()
    for item in course.items.values():
        if item.spec.ask and not item.card and item.problem.model == model_name:
            model = item.build_model(item.default_inputs)
            if isinstance(model, QueryModel):  # a query's steps exist only while it is asked for
                model = model.groups[0].update
            own_names = (name for name, step in model.steps.items() if step.question)
            names = tuple(dict.fromkeys([*own_names, *(part.value for part in item.spec.ask)]))
            if len(names) > 1 and len(names) not in seen:
                seen.add(len(names))
                yield item, names


def open_part(item, names):
    """Open a copy of `item` that asks for `names`, at the last of them."""
    parts = tuple(NumericPartSpec(value=name, prompt="What is it?") for name in names)
    view = open_item(Item(replace(item.spec, ask=parts), item.lesson), item.default_inputs)
    for _ in parts[:-1]:
        result = grade_text(view, get_question_type(view).get_correct_answer(view))
        assert result.is_accepted, (item.id, names, result.code)
        view = view.with_attempt(result.attempt)
    return view


def iter_states(course, model_name, rng):
    """Yield each askable value as the only part and as a later one, then at each guided step."""
    for item, names in iter_problems(course, model_name):
        for name in names:
            other_name = rng.choice([other for other in names if other != name])
            for view in (open_part(item, [name]), open_part(item, [other_name, name])):
                yield view
                guided_view, _ = advance_to_next_step(view)
                yield guided_view
                while not is_last_step(guided_view):
                    guided_view, _ = complete_step(guided_view)
                    yield guided_view


def render_solution(view):
    solution = strip_html(render_working(view.model, [view.numeric_part.value]))
    # Alone, a label such as "Of those, how many are ill" reads as a question.
    return solution if "=" in solution else solution.rpartition(": ")[2]


def generate_text(view, rng):
    solution = render_solution(view)
    if rng.random() < 0.3:
        return rng.choice(solution.split("\n"))
    numerals = [*NUMERAL.findall(solution.replace(",", "")), "0", "0.37"]
    return rng.choice(TEMPLATES).format(*rng.choices(numerals, k=6))


@pytest.mark.parametrize("model_name", MODELS)
def test_own_solution_is_accepted(course, model_name):
    views = list(iter_states(course, model_name, Random(0)))
    assert views
    rejected = [
        (view.item.id, view.numeric_part.value, view.attempt.step_name, result.code)
        for view in views
        if not (result := grade_text(view, render_solution(view))).is_accepted
        or view.attempt.part_index not in result.attempt.completed_parts
    ]
    assert rejected == []


@pytest.mark.parametrize("model_name", MODELS)
def test_false_equation_is_never_accepted(course, model_name):
    accepted = []
    for view in iter_states(course, model_name, Random(1)):
        answer = format_expected_answer(view, view.numeric_part)
        for text in (f"731*977 = {answer}", f"3/0 = {answer}"):
            if grade_text(view, text).is_accepted:
                accepted.append((view.item.id, view.asked_step.name, text))
    assert accepted == []


@pytest.mark.parametrize("model_name", MODELS)
def test_assorted_texts_get_feedback(course, model_name):
    rng = Random(2)
    for view in iter_states(course, model_name, rng):
        for _ in range(TEXTS_PER_STATE):
            text, question = generate_text(view, rng), get_question_type(view)
            result = question.grade(view, text)
            for each in filter(None, (result, question.grade_step_claim(view, text))):
                assert get_renderer(view).render_feedback(view, each).text, text
            if result.code is GradeCode.STEP_CONFIRMED:
                next_view = view.with_attempt(result.attempt)
                reply = grade_text(next_view, "0.37")
                assert get_renderer(next_view).render_feedback(next_view, reply).text, text
