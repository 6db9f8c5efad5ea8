"""The wording of a single choice."""

from collections.abc import Sequence

from content.computed_choice import format_option_value, list_option_steps
from content.lesson_files.schema import Option
from dialogs.attempts import AttemptView
from dialogs.grading.result import GradeCode, GradeResult
from dialogs.html import escape_html, format_bold, join_lines, join_paragraphs
from dialogs.messages import OPTION_LETTERS, Message
from dialogs.questions.single_choice import SingleChoiceQuestion
from dialogs.views.buttons import build_option_button
from dialogs.views.questions.base import QuestionRenderer
from dialogs.views.solutions import render_working

_MAX_ROW_CHARACTERS = 26
_MAX_ROW_BUTTONS = 5
_MAX_WORKING_LENGTH = 1200  # the options and a round's results share its message


class SingleChoiceRenderer(QuestionRenderer):
    """Subclasses change the question's text, and the reply to an option."""

    question: SingleChoiceQuestion = SingleChoiceQuestion()

    def render_question_text(self, view: AttemptView) -> str:
        return view.render_html(view.item.spec.prompt)

    def render_option_reply(self, view: AttemptView, option: Option) -> str:
        if view.item.spec.choose:
            return join_paragraphs(
                self._render_verdict(view, option), view.render_html(option.reply)
            )
        return view.render_html(option.reply) or ("Yes." if option.right else "Not that one.")

    def _render_verdict(self, view: AttemptView, option: Option) -> str:
        """Give the computed values. After a miss, only the chosen option's is given."""
        if option.right:
            return join_lines(["Yes. Compare them:", _render_values(view)])
        comparison = "less" if view.item.spec.choose == "least" else "more"
        value = _render_value(view, option)
        return f"That one comes to {value}. Another comes to {comparison}."

    def render_prompt(self, view: AttemptView) -> Message:
        labels, option_list = self.question.list_labels(view), ""
        if self.question.shows_letters(view):
            entries = zip(OPTION_LETTERS, labels, strict=False)
            option_list = join_lines(f"{letter}) {escape_html(label)}" for letter, label in entries)
            labels = list(OPTION_LETTERS[: len(labels)])
        buttons = [build_option_button(label, index) for index, label in enumerate(labels)]
        fits_one_row = (
            sum(map(len, labels)) <= _MAX_ROW_CHARACTERS and len(labels) <= _MAX_ROW_BUTTONS
        )
        keyboard = [buttons] if fits_one_row else [[button] for button in buttons]
        return Message(join_paragraphs(self.render_question_text(view), option_list), keyboard)

    def render_feedback(self, view: AttemptView, result: GradeResult) -> Message:
        if result.code is GradeCode.UNMATCHED_OPTION:
            return self._render_unmatched(view, result.option_indexes)
        option = self.question.get_options(view)[result.option_indexes[0]]
        return Message(self.render_option_reply(view, option))

    def _render_unmatched(self, view: AttemptView, candidates: Sequence[int]) -> Message:
        text = "I couldn't tell which option you mean. Tap one, or type it."
        if candidates:
            labels = self.question.list_labels(view)
            names = [f"“{escape_html(labels[index])}”" for index in candidates]
            if self.question.shows_letters(view):
                names = [
                    f"{OPTION_LETTERS[i]}) {name}"
                    for i, name in zip(candidates, names, strict=True)
                ]
            # It is not a question, because a typed "yes" may itself be an option.
            text = f"I couldn't tell which option you mean. If it's {' or '.join(names)}, tap it."
        return Message(text, self.render_prompt(view).keyboard)

    def render_solution(self, view: AttemptView) -> str:
        option = self.question.get_correct_option(view)
        answer = f"Answer: {view.render_html(option.text)}"
        conclusion = join_lines([answer, view.render_html(option.reply)])
        if not view.item.spec.choose:
            return conclusion
        names = list_option_steps(view.item, view.attempt.inputs)
        working = render_working(view.model, names, _MAX_WORKING_LENGTH) if names else ""
        return join_paragraphs(working, _render_values(view), conclusion)


def _render_values(view: AttemptView) -> str:
    return join_lines(
        f"{view.render_html(option.text).rstrip('.')}: {_render_value(view, option)}"
        for option in view.item.spec.options
    )


def _render_value(view: AttemptView, option: Option) -> str:
    return format_bold(format_option_value(view.item, view.attempt.inputs, option))
