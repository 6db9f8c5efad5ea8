"""Buttons that several messages use."""

from dialogs.actions import learning
from dialogs.messages import ButtonSpec
from dialogs.questions.base import CHECK_OPTION

NEXT = ButtonSpec("Next", learning.Continue())
CONTINUE = ButtonSpec("Continue", learning.Continue())
CANCEL = ButtonSpec("Cancel", learning.Continue())
KEEP_TRYING = ButtonSpec("Keep trying", learning.Continue())
KEEP_EXPLANATION = ButtonSpec("Keep the old one", learning.Continue())
BACK_TO_LESSON = ButtonSpec("Back to my lesson", learning.Continue())
BACK_TO_QUESTION = ButtonSpec("Back to the question", learning.Continue())
CHECK = ButtonSpec("Check", learning.PressOption(CHECK_OPTION))
SKIP = ButtonSpec("Skip", learning.Skip())
LESSONS = ButtonSpec("Lessons", learning.ListLessons())
PRACTICE = ButtonSpec("Practise", learning.Practice())
REVIEW = ButtonSpec("Review", learning.Review())
NEW_NUMBERS = ButtonSpec("New numbers", learning.OpenVariant())
HINT = ButtonSpec("Hint", learning.ShowHint())
GUIDED_STEPS = ButtonSpec("Step by step", learning.StartGuidedSteps())
SOLUTION = ButtonSpec("Show solution", learning.ShowSolution())
CALCULATOR = ButtonSpec("Calculator", learning.Calculate())


def make_persistent(button: ButtonSpec) -> ButtonSpec:
    return button._replace(is_persistent=True)


def build_option_button(label: str, value: object) -> ButtonSpec:
    return ButtonSpec(label, learning.PressOption(str(value)))
