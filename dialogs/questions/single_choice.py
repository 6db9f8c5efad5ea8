"""Choosing one option out of several."""

from collections.abc import Sequence

from content.computed_choice import resolve_options
from content.lesson_files.schema import Option
from dialogs.actions.base import parse_index
from dialogs.attempts import AttemptView
from dialogs.grading.result import GradeCode, GradeResult
from dialogs.parsing.choice_matcher import ChoiceMatch
from dialogs.parsing.choices import match_choice
from dialogs.questions.base import PressRejection, PressResult, QuestionType
from dialogs.questions.option_order import count_references, shuffle_options

_MAX_BUTTON_LABEL_LENGTH = 24


class SingleChoiceQuestion(QuestionType):
    """A button's value is its option's index. Subclasses ask one choice for each part."""

    def get_options(self, view: AttemptView) -> Sequence[Option]:
        """Return the open part's options in display order. A card keeps its author's order."""
        options = resolve_options(view.item, view.attempt.inputs)
        return options if view.item.card else shuffle_options(options, view.attempt.seed)

    def list_labels(self, view: AttemptView) -> list[str]:
        return [view.render_plain(option.text) for option in self.get_options(view)]

    def shows_letters(self, view: AttemptView) -> bool:
        """Return whether the options are listed in the text, with letters for buttons."""
        labels = self.list_labels(view)
        if any(len(label) == 1 and label.isalpha() for label in labels):
            return False  # a typed "B" is that option, so it cannot also be a position
        reference_count = count_references(tuple(self.get_options(view)))
        has_references = 0 < reference_count < len(labels) - 1
        return has_references or max(map(len, labels)) > _MAX_BUTTON_LABEL_LENGTH

    def get_correct_option(self, view: AttemptView) -> Option:
        return next(option for option in self.get_options(view) if option.right)

    def get_correct_answer(self, view: AttemptView) -> str:
        return view.render_plain(self.get_correct_option(view).text)

    def press_option(self, view: AttemptView, value: str) -> PressResult:
        labels = self.list_labels(view)
        index = parse_index(value, len(labels))
        return PressRejection.UNKNOWN_OPTION if index is None else labels[index]

    def grade(self, view: AttemptView, text: str) -> GradeResult:
        labels = self.list_labels(view)
        index, candidates = (
            ChoiceMatch(labels.index(text))  # as a button gives it
            if text in labels
            else match_choice(text, labels, shows_letters=self.shows_letters(view))
        )
        if index is None:
            return GradeResult(GradeCode.UNMATCHED_OPTION, view.attempt, option_indexes=candidates)
        expected_answer = self.get_correct_answer(view)
        is_correct = labels[index] == expected_answer
        return GradeResult(
            GradeCode.CORRECT if is_correct else GradeCode.INCORRECT,
            self.accept_part(view) if is_correct else view.attempt,
            advances=is_correct,
            part_name=str(view.attempt.part_index + 1),
            expected_answer=expected_answer,
            normalized_answer=labels[index],
            option_indexes=(index,),
        )
