"""Work that is done at start-up so that no learner's first turn waits for it."""

lazy import fsrs

from content.course import Course
from content.models.own_problems import build_own_model, iter_example_problems
from content.models.rounding_error import enumerate_rounded_results
from content.quantity_types import QuantityType
from dialogs.parsing.calculator import evaluate_calculator_input
from dialogs.parsing.choices import find_fuzzy_match
from dialogs.parsing.datetimes import load_date_parser
from dialogs.parsing.numbers import parse_numbers
from dialogs.private.solver.leaks import load_exercise_numbers
from dialogs.views.solver.results import render_solver_result
lazy from dialogs.parsing.intent_classifier import classify_message


def warm_caches(course: Course) -> None:
    """Import the lazily loaded libraries, and build the grammar and each model's steps."""
    parse_numbers("1 + 1 = half", QuantityType.REAL)
    evaluate_calculator_input("1 + 1")
    find_fuzzy_match("prior", ["posterior"])
    classify_message("why do we divide?")
    load_date_parser()
    fsrs.Scheduler()
    load_exercise_numbers(course)
    for line in iter_example_problems():
        render_solver_result(build_own_model(line))
    for item in course.practice_items:
        for ask in item.spec.ask[:1]:
            enumerate_rounded_results(item.build_model(item.default_inputs), ask.value, ask.places)
