"""The wording of a categorization question."""

from content.lesson_files.schema import Option
from dialogs.attempts import AttemptView
from dialogs.html import format_bold, join_lines, join_sentences
from dialogs.questions.categorization import CategorizationQuestion
from dialogs.views.questions.single_choice import SingleChoiceRenderer


class CategorizationRenderer(SingleChoiceRenderer):
    """Shows one statement at a time, with the categories as its options."""

    question: CategorizationQuestion = CategorizationQuestion()
    part_noun = "statement"

    def render_question_text(self, view: AttemptView) -> str:
        position = f"{view.attempt.part_index + 1} of {self.question.count_parts(view.item)}."
        heading = join_sentences(format_bold(position), view.render_html(view.item.spec.prompt))
        return join_lines([heading, view.render_html(self.question.get_statement(view).text)])

    def render_option_reply(self, view: AttemptView, option: Option) -> str:
        if option.right:
            return view.render_html(f"Yes, {option.text}.")
        reason = self.question.get_statement(view).why
        return view.render_html(join_sentences(f"Not {option.text}.", reason))

    def render_solution(self, view: AttemptView) -> str:
        return join_lines(
            f"{format_bold(statement.category.capitalize())}: {view.render_html(statement.text)}"
            for statement in self.question.list_statements(view)
        )
