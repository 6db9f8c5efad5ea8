"""Responses to remarks, and to messages that were not understood."""

from collections.abc import Sequence
from enum import unique

from dialogs.actions.conversation import ChooseTopic
from dialogs.attempts import AttemptView
from dialogs.html import format_count, join_paragraphs
from dialogs.messages import ButtonSpec, KeyboardSpec
from dialogs.parsing.intent_types import Intent, Topic
from dialogs.views.conversation.reasons import render_next_step
from dialogs.views.notices import BaseNotice


@unique
class ConversationNotice(BaseNotice):
    """A fixed response to a question or a remark."""

    PAUSE = "Your work is saved. Whenever you're back, just answer, or send /next."
    THANKS = "You're welcome!"
    GREETING = "Hello!"
    ACKNOWLEDGEMENT = "OK."
    ENGLISH_ONLY = "Sorry, I only speak English. Numbers and buttons work in any language."
    UNKNOWN = (
        "I can't help with that one. You can ask me why a step works, where a number came from or "
        "what a word means, or ask for an example."
    )
    UNSURE = "I'm not sure what you mean. Is it one of these?"
    NO_ANSWER_YET = "I haven't marked anything on this one yet. Send an answer, or your working."
    NO_MORE_HINTS = "That was my last hint, so here it is another way."
    PASTED_PROBLEM = (
        "That looks like a problem of your own, so I haven't marked it. I can solve it."
    )
    NO_EASIER_PROBLEM = "That is as easy as they come, so here is a fresh one at the same level."
    NO_HARDER_PROBLEM = "That is as hard as they come, so here is a fresh one at the same level."
    UNKNOWN_TERM = "I don't know that term. /explain lists the ones I do."
    SOLVER_INPUT_HELP = (
        "I can't read your problem's story, so I need its numbers one at a time. Find the one that "
        "answers this question, and send just that. If your problem gives the opposite, take it "
        "from 100% first."
    )
    CLOSENESS_IS_SECRET = "I won't say how near or which way, because that would give it away."
    NO_CHART = "This one has no picture."
    NO_EXAMPLE = "I have no other example like this one."
    NO_OTHER_WORDING = "I've run out of ways to put it. Tell me which word or number is unclear."
    FORMULA_IS_ANSWER = "The formula is what this question asks for, so have a go first."
    REASON_IS_ANSWER = "I'll give the reason once you have had a go."
    ASK_ABOUT_EXERCISE = "Open an exercise, and you can ask me about any step or number in it."


_TOPIC_LABELS = frozendict(
    {
        Topic.HINT: "A hint",
        Topic.STEPS: "Step by step",
        Topic.REPHRASE: "Say it another way",
        Topic.REPHRASE_REPEAT: "Show the question again",
        Topic.EXAMPLE: "An example",
        Topic.WHY: "Explain why",
        Topic.WHY_USE: "What it's good for",
        Topic.METHOD: "What to do next",
        Topic.STEP: "Check this step",
        Topic.DEFINE: "What a word means",
        Topic.PICTURE: "A picture",
        Topic.SOLUTION: "The solution",
        Topic.COMMAND_NEXT: "Carry on",
        Topic.COMMAND_SKIP: "Skip this one",
        Topic.COMMAND_AGAIN: "New numbers",
        Topic.COMMAND_EASIER: "An easier one",
        Topic.COMMAND_HARDER: "A harder one",
        Topic.COMMAND_PRACTICE: "Practise",
        Topic.COMMAND_EXAM: "A practice exam",
        Topic.COMMAND_MISTAKES: "My usual mistakes",
        Topic.FORMULA_SHEET: "A formula sheet",
        Topic.COMMAND_REVIEW: "Review",
        Topic.COMMAND_PROGRESS: "My progress",
        Topic.COMMAND_LESSONS: "Lessons",
        Topic.COMMAND_CALC: "Calculator",
        Topic.COMMAND_LAB: "Explore the data",
        Topic.COMMAND_REMIND: "Reminders",
        Topic.COMMAND_PRIVACY: "My data",
        Topic.COMMAND_HELP: "What you can do",
    }
)
_INTENT_LABELS = frozendict(
    {
        Intent.ANSWER: "It was my answer",
        Intent.CHECK: "Explain my last mark",
        Intent.FORMULA: "The formula",
        Intent.PROBLEM: "Solve my own problem",
        Intent.PAUSE: "I'm taking a break",
        Intent.SOCIAL: "Just chatting",
        Intent.DISCOURAGED: "This feels too hard",
        Intent.LANGUAGE: "Another language",
        Intent.UNKNOWN: "Something else",
    }
)


def build_topic_keyboard(topics: Sequence[Topic]) -> KeyboardSpec:
    return [
        [ButtonSpec(_TOPIC_LABELS.get(topic) or _INTENT_LABELS[topic.intent], ChooseTopic(topic))]
        for topic in topics
    ]


def render_way_forward(*, has_open_question: bool) -> str:
    return "Send your answer when you're ready." if has_open_question else "Shall we carry on?"


def render_encouragement(view: AttemptView | None, solved_count: int) -> str:
    """Return one kind sentence that is true of this learner, and a smaller step."""
    text = "Finding this hard says nothing about how clever you are: it is new, and that's all."
    if solved_count:
        solved = format_count(solved_count, "exercise")
        text = f"You have already solved {solved}, so being stuck now doesn't mean you can't do it."
    if view and view.is_numeric:
        return join_paragraphs(
            text, f"One small piece is enough. {render_next_step(view, has_reason=False)}"
        )
    return join_paragraphs(text, "Hints are free, and you can skip and come back." if view else "")
