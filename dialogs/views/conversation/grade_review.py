"""How the learner's last answer was read and graded."""

from content.number_formatting import format_number
from dialogs.attempts import AttemptView
from dialogs.grading.numeric import to_fraction
from dialogs.grading.result import GradeResult
from dialogs.html import format_code, join_lines, join_paragraphs, join_sentences, truncate_text
from dialogs.parsing.intent_types import Topic
from dialogs.state.records import ActivityRecord, Verdict
from dialogs.tutoring.focus import find_next_step, is_answer_secret
from dialogs.views.conversation.model_text import describe_value

_MAX_QUOTATION_LENGTH = 120
_VERDICT_SENTENCES = frozendict(
    {
        Verdict.RIGHT: "I marked it right.",
        Verdict.WRONG: "I marked it wrong.",
        Verdict.RETRY: "It didn't count against you.",
    }
)
_REVIEW_TEXTS = frozendict(
    {
        Topic.CHECK_CLOSE: "I won't say how near it is, because that would give it away.",
        Topic.CHECK_DISPUTE: "/solution shows all of my reasoning, so that you can check it.",
    }
)


def render_grade_review(
    view: AttemptView,
    topic: Topic,
    record: ActivityRecord,
    result: GradeResult | None,
    feedback: str,
) -> str:
    """`result` and `feedback` come from grading the record's text again, if its part is open."""
    quotation = f"You sent: {format_code(truncate_text(record.text, _MAX_QUOTATION_LENGTH))}"
    reading = ""
    # The feedback already gives the value of a fraction or a calculation.
    if result and len(result.numbers) == 1 and result.numbers[0].decimal_places is not None:
        value = format_number(to_fraction(result.numbers[0]))
        reading = "" if value == record.text else f"I read that as {value}."
    verdict = _VERDICT_SENTENCES[record.verdict or Verdict.RETRY]
    if record.verdict == Verdict.WRONG and is_answer_secret(view):
        feedback = _REVIEW_TEXTS.get(topic, feedback)
    summary = join_lines([quotation, join_sentences(reading, verdict)])
    return join_paragraphs(summary, feedback, _render_test(view, record))


def _render_test(view: AttemptView, record: ActivityRecord) -> str:
    if record.verdict == Verdict.RIGHT or not is_answer_secret(view):
        return ""
    if not view.is_numeric:
        return ""
    description = describe_value(view, find_next_step(view).name)
    return f"To test it, send me your working, or just {description}. I'll check each line."
