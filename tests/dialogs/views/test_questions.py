from content.item import QuestionKind
from dialogs.attempts import AttemptView
from dialogs.questions import get_question_type
from dialogs.questions.base import QuestionType
from dialogs.questions.guided_steps import advance_to_next_step
from dialogs.state import Attempt
from dialogs.views.questions import get_renderer
from tests.support.formula_lesson import MANUAL_LESSON, load_lesson


def find_subclasses(base):
    return {each for child in base.__subclasses__() for each in (child, *find_subclasses(child))}


def test_every_question_type_has_renderer(tmp_path):
    course = load_lesson(tmp_path, MANUAL_LESSON)  # it adds a symbolic part
    views = [
        AttemptView(item, Attempt(item.id, item.fingerprint, item.default_inputs))
        for item in course.exercises.values()
    ]
    views.append(advance_to_next_step(views[0])[0])
    card = course.opening.items[0]
    views.append(AttemptView(card, Attempt(card.id, card.fingerprint, card.default_inputs)))

    assert {view.item.question_type for view in views} == set(QuestionKind) - {QuestionKind.NONE}
    assert {type(get_question_type(view)) for view in views} == find_subclasses(QuestionType)
    for view in views:
        renderer, question = get_renderer(view), get_question_type(view)
        assert type(renderer.question) is type(question)
        assert renderer.render_prompt(view).text
        assert renderer.render_solution(view)
        for text in (question.get_correct_answer(view), "zebra"):
            assert renderer.render_feedback(view, question.grade(view, text)).text
