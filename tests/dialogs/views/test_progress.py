from dialogs.html import strip_html
from dialogs.progress.knowledge_tracing import MASTERY_THRESHOLD
from dialogs.views.progress import render_skill_line


def test_progress_counts_exercises_solved_after_solution(learner):
    turn = learner.send_all("/exercise anxiety", "/solution", "yes", "0.75", "/progress")
    lesson_summary = turn.text.split("\n\n")[0]
    assert lesson_summary.splitlines()[-1].split()[:2] == ["1", "exercise"]


def test_progress_marks_skill_only_once_mastered(learner):
    for expects_mastery in (False, False, True):
        learner.send("/exercise apples")
        learner.solve_item()
        estimate = learner.progress.skills["normal"]
        unmarked_line = strip_html(render_skill_line("normal", estimate))
        line = learner.send("/progress").text.splitlines()[-1]
        assert (estimate.mastery >= MASTERY_THRESHOLD) == expects_mastery
        assert line.startswith(unmarked_line)
        assert (line != unmarked_line) == expects_mastery
