"""A finished exam: its score by skill, what to revise, and each question's solution."""

from collections.abc import Mapping
from itertools import batched

from content.misconceptions import load_misconceptions
from content.skills import SKILLS
from dialogs.actions.exams import ShowExamResult, ShowExamSolution
from dialogs.actions.learning import Practice
from dialogs.attempts import AttemptView
from dialogs.grading.result import GradeCode, GradeResult
from dialogs.html import escape_html, format_bold, format_italic, join_lines, join_paragraphs
from dialogs.messages import ButtonSpec, Message
from dialogs.progress.exams import SkillScore, compute_scores
from dialogs.questions.exams import count_parts
from dialogs.state.exams import Exam, ExamMark
from dialogs.state.records import Verdict
from dialogs.views import buttons
from dialogs.views.attempts import render_story
from dialogs.views.exams.questions import (
    QUESTION_BUTTONS_PER_ROW,
    describe_answer,
    format_question_label,
)
from dialogs.views.misconceptions import get_method, render_authored_reply
from dialogs.views.questions import get_renderer
from dialogs.views.questions.numeric import render_input_table
from dialogs.views.questions.single_choice import SingleChoiceRenderer
from dialogs.views.working import render_faulty_answer

_MAX_REVISION_BUTTONS = 3
_MAX_DIAGNOSES = 3
_MARK_LABELS = frozendict(
    {
        ExamMark.FULL: "Right",
        ExamMark.HALF: "Half a mark",
        ExamMark.ZERO: "Wrong",
        ExamMark.UNANSWERED: "Not answered",
    }
)
_VERDICT_WORDS = frozendict(
    {Verdict.RIGHT: "right", Verdict.RETRY: "close", Verdict.WRONG: "wrong"}
)
_NEAR_MISS_DESCRIPTIONS = frozendict(
    {
        GradeCode.TOO_FEW_DIGITS: "It is right as far as it goes, but has too few digits.",
        GradeCode.ROUNDING_ERROR: "Rounding may have moved it. Keep four figures until the end.",
    }
)


def render_exam_result(exam: Exam, earlier_scores: Mapping[str, SkillScore]) -> Message:
    """`earlier_scores` has each skill's score in the latest earlier exam that tested it."""
    scores = compute_scores(exam)
    skills = [skill for skill in SKILLS if skill in scores]
    total = _format_points(sum(score.points for score in scores.values()))
    trends = {skill: _get_trend(scores[skill], earlier_scores.get(skill)) for skill in skills}
    skill_lines = [
        f"{_format_points(scores[skill].points)}/{scores[skill].question_count} "
        f"{escape_html(SKILLS[skill])}{trends[skill]}"
        for skill in skills
    ]
    if any(trends.values()):
        skill_lines.append(format_italic("Arrows compare with last time."))
    mark_lines = []
    for mark in (ExamMark.HALF, ExamMark.ZERO, ExamMark.UNANSWERED):
        indexes = [index for index, each in enumerate(exam.questions) if each.mark == mark]
        if indexes:
            labels = " ".join(map(format_question_label, indexes))
            mark_lines.append(f"{_MARK_LABELS[mark]}: {labels}")
    text = join_paragraphs(
        join_lines([format_bold(f"Exam result: {total} of {len(exam.questions)}"), *skill_lines]),
        join_lines([*mark_lines, "Tap a question for its solution."]),
    )
    solution_buttons = [_build_solution_button(exam, index) for index in range(len(exam.questions))]
    answered_skills = {each.skill for each in exam.questions if each.answers}
    weak_skills = sorted(
        (skill for skill in skills if scores[skill].share < 1),
        key=lambda skill: (skill not in answered_skills, scores[skill].share),
    )
    keyboard = [
        *batched(solution_buttons, QUESTION_BUTTONS_PER_ROW, strict=False),
        *(
            (ButtonSpec(f"Revise: {SKILLS[skill]}", Practice(skill), is_persistent=True),)
            for skill in weak_skills[:_MAX_REVISION_BUTTONS]
        ),
        (buttons.BACK_TO_LESSON,),
    ]
    return Message(text, keyboard)


def render_exam_solution(
    exam: Exam, index: int, view: AttemptView, grades: Mapping[int, GradeResult]
) -> Message:
    """`grades` has the grade of each answered part of `view`, the question at `index`."""
    question, part_count = exam.questions[index], count_parts(view)
    mark_label = _MARK_LABELS[question.mark or ExamMark.UNANSWERED].lower()
    part_indexes = list(range(part_count))
    if part_count > 1 and not view.item.spec.ask:  # the solution lists every statement
        part_indexes = [part_index for part_index in grades if not grades[part_index].is_accepted]
    text = join_paragraphs(
        format_bold(f"Question {index + 1}: {mark_label}"),
        render_story(view),
        render_input_table(view) if view.is_numeric else "",
        *(_render_part(view.move_to_part(each), grades.get(each)) for each in part_indexes),
        join_lines([format_bold("Solution"), get_renderer(view).render_solution(view)]),
    )
    later_indexes = range(index + 1, len(exam.questions))
    missed_indexes = [each for each in later_indexes if exam.questions[each].mark != ExamMark.FULL]
    next_buttons = [
        _build_solution_button(exam, each) for each in (missed_indexes or later_indexes)[:1]
    ]
    practice = ButtonSpec("Practise this", Practice(question.skill), is_persistent=True)
    return Message(text, [[build_result_button(exam), practice, *next_buttons]])


def build_result_button(exam: Exam) -> ButtonSpec:
    return ButtonSpec("My result", ShowExamResult(exam.number), is_persistent=True)


def _render_part(view: AttemptView, grade: GradeResult | None) -> str:
    renderer = get_renderer(view)
    if view.item.spec.ask:
        prompt = view.render_html(view.numeric_part.prompt)
    elif isinstance(renderer, SingleChoiceRenderer):
        prompt = renderer.render_question_text(view)
    else:
        prompt = view.render_html(view.item.spec.prompt)
    if grade is None:
        return prompt
    verdict = _VERDICT_WORDS[grade.verdict or Verdict.RETRY]
    answer = f"Your answer, {format_bold(describe_answer(view, grade))}, is {verdict}."
    return join_lines([prompt, answer, "" if grade.is_accepted else _render_diagnosis(view, grade)])


def _render_diagnosis(view: AttemptView, grade: GradeResult) -> str:
    if not view.is_numeric:
        return get_renderer(view).render_feedback(view, grade).text
    names = [name for name in grade.misconceptions if name in load_misconceptions()]
    if grade.faults and len(names) <= 1:
        return render_faulty_answer(view, grade).text
    if reply := render_authored_reply(view, grade.misconceptions):
        return reply
    if methods := ", or if you ".join(map(get_method, names[:_MAX_DIAGNOSES])):
        return escape_html(f"That is what you get if you {methods}.")
    return _NEAR_MISS_DESCRIPTIONS.get(grade.code, "")


def _build_solution_button(exam: Exam, index: int) -> ButtonSpec:
    action = ShowExamSolution(exam.number, index)
    return ButtonSpec(format_question_label(index), action, is_persistent=True)


def _format_points(points: float) -> str:
    return "½" if points == 0.5 else f"{points:g}".replace(".5", "½")


def _get_trend(score: SkillScore, earlier: SkillScore | None) -> str:
    if earlier is None or earlier.share == score.share:
        return ""
    return " ↑" if score.share > earlier.share else " ↓"
