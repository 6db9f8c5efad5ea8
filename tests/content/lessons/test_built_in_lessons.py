"""The built-in lessons: their values, their validity and their coverage."""

from fractions import Fraction

import pytest

from content.item import QuestionKind
from content.lesson_files.loader import check_lesson_directory
from content.models import MODELS
from content.skills import SKILLS
from content.validation.diagnostics import Severity

# Independently computed values, keyed by "lesson: example" or by an exercise's id.
EXPECTED_VALUES = {
    "opening: peach": {"posterior_west_peaches": "1/3"},
    "belief: peach": {"posterior_west_peaches": "1/3"},
    "belief: rain": {"product_rainy": "6/25", "total": "31/100", "posterior_rainy": "24/31"},
    "belief: ice": {"posterior_anaemic": "44/289"},
    "belief: no_umbrella": {"posterior_rainy": "2/23"},
    "belief: parcel": {"posterior_by_bike": "6/25", "posterior_by_post": "14/25"},
    "belief: darts": {"likelihood_regulars": "9/25", "posterior_regulars": "27/34"},
    "belief: mind": {"posterior": "1/1001"},
    "belief: mind_twice": {"posterior": "1/11"},
    "belief: mind_thrice": {"posterior_reader": "10/11"},
    "opening-warm-up: ferry": {"true_positives": "12", "posterior": "12/25"},
    "anxiety": {"posterior_women": "3/4"},
    "ballot": {"posterior_usual_a_voters": "3/11"},
    "fans": {"posterior_bears_fans": "3/13"},
    "guessers": {"posterior_guessers": "25/317"},
    "updating: parts": {
        "likelihood_good": "0.007066",
        "likelihood_average": "0.090122",
        "likelihood_poor": "0.205887",
        "total": "0.071747",
        "posterior_good": "0.049241",
        "posterior_average": "0.376832",
        "posterior_poor": "0.573927",
    },
    "updating: equal": {
        "posterior_good": "0.023314",
        "posterior_average": "0.297358",
        "posterior_poor": "0.679329",
    },
    "updating: more": {"posterior_poor": "0.9996"},
    "updating: few": {
        "weight": "0.307692",
        "posterior_mean": "44.461538",
        "posterior_sd": "2.496151",
    },
    "updating: many": {
        "weight": "0.917431",
        "posterior_mean": "49.339450",
        "posterior_sd": "0.862044",
    },
    "updating: vague": {"posterior_mean": "47.12"},
    "supplier": {"posterior_good": "0.244615", "posterior_poor": "0.223474"},
    "second-test": {"after_1": "0.321678", "after_2": "0.879103"},
    "delivery": {"posterior_mean": "45.180488", "posterior_sd": "1.874085"},
    "screening": {"prior": "120/805", "posterior": "98/153", "sensitivity": "98/120"},
    "rates: banner": {
        "posterior_a": "40",
        "posterior_b": "2060",
        "posterior_mean": "0.019048",
        "posterior_sd": "0.002982",
    },
    "rates: middle": {"lower": "0.014416", "upper": "0.024199"},
    "rates: target": {"above": "0.357485"},
    "newsletter": {"posterior_a": "67", "posterior_b": "113"},
    "bold-banner": {"weight": "3/5", "posterior_mean": "31/250"},
    "next-visitor": {"posterior_mean": "9/26"},
    "two-days": {"posterior_mean": "29/190"},
}


@pytest.fixture
def practice_items(course):
    return [item for lesson in course.all_lessons for item in lesson.practice]


@pytest.mark.parametrize("source", EXPECTED_VALUES)
def test_reference_values(course, source):
    expected_texts = EXPECTED_VALUES[source]
    lesson_id, _, example_id = source.partition(": ")
    if example_id:
        [lesson] = [lesson for lesson in course.all_lessons if lesson.id == lesson_id]
        values = {name: lesson.get_example_value(f"{example_id}.{name}") for name in expected_texts}
    else:
        item = course.exercises[source]
        model = item.build_model(item.default_inputs)
        values = {part.value: model.get_value(part.value) for part in item.spec.ask}
    assert list(values) == list(expected_texts)
    for name, expected_text in expected_texts.items():
        if decimal_places := len(expected_text.partition(".")[2]):
            assert f"{float(values[name]):.{decimal_places}f}" == expected_text
        else:
            assert values[name] == Fraction(expected_text)


def test_only_known_warnings():
    _, diagnostics = check_lesson_directory()
    # These keep their classic numbers. Grading still separates each misconception from the answer.
    assert {(diagnostic.section, diagnostic.severity) for diagnostic in diagnostics} == {
        ("exercise ballot", Severity.WARNING),
        ("exercise guessers", Severity.WARNING),
        ("exercise second-test", Severity.WARNING),
    }


def test_lesson_order_and_sizes(course):
    sizes = [(lesson.id, len(lesson.exercises)) for lesson in course.lessons.values()]
    assert sizes == [
        ("belief", 4),
        ("updating", 8),
        ("rates", 8),
        ("odds", 9),
        ("prediction", 8),
        ("events", 9),
        ("priors", 9),
        ("comparing", 9),
        ("testing", 10),
        ("decisions", 8),
    ]


def test_cards_are_short_and_have_a_question(course):
    for lesson in (course.warm_up, *course.lessons.values()):
        for card in lesson.cards:
            assert len(card.render_text(card.spec.story, card.default_inputs)) <= 420, card.id
            assert card.question_type is not QuestionKind.NONE
            assert card in lesson.items


@pytest.mark.parametrize("model_name", MODELS)
def test_practice_count_per_model(practice_items, model_name):
    varied_items = [item for item in practice_items if item.input_choices]
    assert sum(item.problem.model == model_name for item in varied_items) >= 4


@pytest.mark.parametrize("skill", SKILLS)
def test_practice_count_per_skill(practice_items, skill):
    min_count = 6 if skill in ("ingredients", "weighing") else 4
    assert sum(skill in item.skills for item in practice_items) >= min_count


def test_non_numeric_practice_has_hints_and_feedback(course):
    items = [i for i in course.practice_items if i.question_type is not QuestionKind.NUMERIC]
    assert items
    for item in items:
        spec = item.spec
        assert spec.hints, item.id
        assert all(option.reply for option in (*spec.options, *spec.statements)), item.id
        assert all(statement.why for statement in spec.items), item.id
