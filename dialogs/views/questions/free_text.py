"""The wording of a written explanation and its follow-up choices."""

from dialogs.attempts import AttemptView
from dialogs.grading.result import GradeCode, GradeResult
from dialogs.html import escape_html, format_bold, join_lines, join_paragraphs, join_sentences
from dialogs.messages import Message
from dialogs.questions.free_text import MAX_EXPLANATION_LENGTH, FreeTextQuestion
from dialogs.views.notices import Notice
from dialogs.views.questions.single_choice import SingleChoiceRenderer

EXPLANATION_FEEDBACK: frozendict[GradeCode, str] = frozendict(
    {
        GradeCode.TEXT_SAVED: Notice.EXPLANATION_SAVED,
        GradeCode.TEXT_TOO_SHORT: "Give it a sentence or two, in your own words.",
        GradeCode.TEXT_TOO_LONG: f"That is over {MAX_EXPLANATION_LENGTH:,} characters. "
        "Please send a shorter version.",
    }
)


class FreeTextRenderer(SingleChoiceRenderer):
    """Asks for prose, then for one choice on each idea, and ends with a model answer."""

    question: FreeTextQuestion = FreeTextQuestion()

    def render_question_text(self, view: AttemptView) -> str:
        part_index = view.attempt.part_index
        position = f"{part_index} of {len(view.item.spec.ideas)}."
        heading = "Back to that idea." if part_index in view.attempt.missed_parts else position
        prompt = view.render_html(self.question.get_choice(view).prompt)
        return join_sentences(format_bold(heading), prompt)

    def render_prompt(self, view: AttemptView) -> Message:
        if not self.question.is_awaiting_text(view):
            return super().render_prompt(view)
        note = "I don't grade your words: a few quick questions afterwards decide the pass."
        return Message(join_sentences(view.render_html(view.item.spec.prompt), note))

    def render_feedback(self, view: AttemptView, result: GradeResult) -> Message:
        if result.code in EXPLANATION_FEEDBACK:
            return Message(EXPLANATION_FEEDBACK[result.code])
        return super().render_feedback(view, result)

    def render_solution(self, view: AttemptView) -> str:
        model_answer = view.render_html(view.item.spec.model_answer)
        return join_lines([format_bold("One way to put it"), model_answer])

    def render_closing(self, view: AttemptView) -> str:
        explanation = join_lines([format_bold("You wrote"), escape_html(view.attempt.explanation)])
        closing = super().render_closing(view)
        return join_paragraphs(explanation, self.render_solution(view), closing)
