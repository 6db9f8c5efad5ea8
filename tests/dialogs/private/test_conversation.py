"""Typed messages that are not answers."""

from random import Random

import pytest

from content.item import QuestionKind
from dialogs.actions.conversation import ChooseTopic
from dialogs.actions.learning import OpenSolver
from dialogs.actions.solver import PickSolverNumber
from dialogs.grading.result import GradeCode
from dialogs.parsing.intent_types import Classification, Topic
from dialogs.parsing.mentions import list_mentioned_numbers
from dialogs.questions import get_question_type
from dialogs.state import AttemptMode, Outcome, PrivateRoundDialog, SolverDialog
from dialogs.state.records import ActivityKind
from dialogs.views.conversation.small_talk import ConversationNotice
from dialogs.views.feedback import GUIDED_STEPS_OFFER
from dialogs.views.group_notices import GroupNotice
from tests.support.dialog_harness import DialogHarness

HELPING_MESSAGES = {
    "why do we divide?": Topic.WHY,
    "where did 60% come from?": Topic.WHY,
    "do i add them?": Topic.METHOD,
    "can you say it more simply": Topic.REPHRASE,
    "show me an example": Topic.EXAMPLE,
    "what's the formula": Topic.FORMULA,
    "can you draw it": Topic.PICTURE,
    "where do i start": Topic.HINT,
}
OTHER_MESSAGES = {
    "thanks!": Topic.SOCIAL_THANKS,
    "hello": Topic.SOCIAL_GREETING,
    "give me 5 mins": Topic.PAUSE,
    "i'm so stupid": Topic.DISCOURAGED,
    "no entiendo": Topic.LANGUAGE,
    "what's a prior?": Topic.DEFINE,
    "why is that wrong": Topic.CHECK,
    "when would i use this in real life": Topic.WHY_USE,
    "how am i doing": Topic.COMMAND_PROGRESS,
    "who won the football": Topic.UNKNOWN,
}
MESSAGES = HELPING_MESSAGES | OTHER_MESSAGES
PROBLEM = (
    "A factory has two machines. One makes 70% of the items, with 1% defective, and the other "
    "makes 30%, with 4% defective. An item is defective. How likely is it to be the first's?"
)


@pytest.fixture
def force_classification(monkeypatch):
    def set_classification(topic, *alternatives):
        classification = Classification(topic, alternatives, 0.5 if alternatives else 1)
        monkeypatch.setattr("dialogs.interpretation.classify_message", lambda _: classification)

    return set_classification


def list_graded_records(user):
    return [record for record in user.list_records() if record.verdict]


@pytest.mark.parametrize(("text", "topic"), MESSAGES.items())
@pytest.mark.parametrize(
    "opening",
    [
        ["/exercise anxiety"],
        ["/exercise anxiety", "0.75"],
        ["/exercise anxiety", "/steps"],
        ["/exercise workflow"],
        ["/exercise manager"],
        ["/start"],
        ["/lesson belief"],
    ],
    ids=["numeric", "solved", "guided", "ordering", "written", "quick", "card"],
)
def test_message_is_classified_and_not_graded(learner, opening, text, topic):
    learner.send_all(*opening)
    records = list_graded_records(learner)
    turn = learner.send(text)
    assert turn.codes[0] is topic
    assert not turn.text.startswith(("✅", "❌", "🤔"))
    assert (list_graded_records(learner), learner.attempt.explanation) == (records, "")


@pytest.mark.parametrize("text", MESSAGES)
def test_only_help_counts_as_help(learner, text):
    learner.send_all("/exercise anxiety", text, "/exercise anxiety", "0.75")
    expected = Outcome.CORRECT_WITH_HELP if text in HELPING_MESSAGES else Outcome.CORRECT
    assert learner.progress.skills["two-way"].outcome == expected


def test_no_response_shows_open_answer(course):
    questions = [
        *MESSAGES,
        *["what do you mean"] * 7,
        *["/hint"] * 3,
        *(f"why do we {verb}" for verb in ("add", "subtract", "multiply", "square it")),
        "can you derive it",
    ]
    for item in (item for item in course.items.values() if item.spec.ask and not item.card):
        learner = DialogHarness(course).create_user()
        learner.send(f"/exercise {item.id}")
        while not learner.attempt.is_closed:
            view, answer = learner.view, learner.correct_answer
            value = view.model.get_value(view.numeric_part.value)
            shown = list_mentioned_numbers(learner.send("/next").text)
            # Texts that know no answer have a 0 too: "from 0 to 1", "0 of 10 complete".
            if value == 0 or any(number.matches(value) for number in shown):
                learner.send(answer)  # the story has the same number by coincidence
                continue
            roles = view.model.get_term_descriptions()
            definitions = [f"what is {name}" for name in roles if name in course.terms]
            for text in (
                *definitions,
                *questions,
                f"why isn't it {answer}?",
                f"where does {answer} come from?",
            ):
                turn = learner.send(text)
                leaked = [
                    each.text for each in list_mentioned_numbers(turn.text) if each.text == answer
                ]
                assert not leaked, (item.id, text, turn.text)
            learner.send(answer)


@pytest.mark.parametrize("item_id", ["ballot", "delivery", "screening", "workflow", "manager"])
@pytest.mark.parametrize("text", ["say it more simply", "/example", "/hint"])
def test_repeated_request_gives_something_new(course, learner, item_id, text):
    learner.send(f"/exercise {item_id}")
    count = (
        15 if text != "/hint" or get_question_type(learner.view).count_hints(learner.view) else 1
    )
    assert len({learner.send(text).text for _ in range(count)}) == count


def test_example_exists_for_every_item(course, learner):
    for item in (item for item in course.items.values() if not item.card):
        learner.send(f"/exercise {item.id}")
        learner.send("/example")
        assert len(learner.attempt.shown_checksums) == 1, item.id


def test_hint_skips_one_shown_with_question(learner):
    learner.send_all("/practice normal", "/hint")
    assert learner.attempt.hint_count == 2


@pytest.mark.parametrize(
    ("item_id", "template"),
    [
        ("anxiety", "{} because most of them are women"),
        ("anxiety", "there are more women and they get it more, so {}"),
        ("ingredients", "{} i guess? it sounds like one"),
    ],
)
def test_answer_with_reason_is_graded(learner, item_id, template):
    learner.send(f"/exercise {item_id}")
    assert learner.send(template.format(learner.correct_answer)).codes == [GradeCode.CORRECT]


@pytest.mark.parametrize("template", ["{}? or maybe the other one", "{}, no wait i am not sure"])
def test_retracted_choice_is_not_graded(learner, template):
    learner.send("/exercise ingredients")
    learner.send(template.format(learner.correct_answer))
    assert learner.attempt.completed_parts == learner.attempt.missed_parts == ()


def test_plain_answer_skips_classifier(learner, monkeypatch):
    monkeypatch.setattr("dialogs.interpretation.classify_message", None)
    assert learner.send_all("/exercise anxiety", "48/64").codes == [GradeCode.CORRECT]
    learner.send("/exercise ingredients")
    assert learner.send(learner.correct_answer).codes == [GradeCode.CORRECT]


def test_unclear_message_offers_topics_for_its_own_text(learner, force_classification):
    force_classification(Topic.COMMAND_SKIP, Topic.WHY)
    turn = learner.send_all("/exercise ballot", "hmm why is that 0.8?")
    assert turn.codes == [ConversationNotice.UNSURE]
    assert {ChooseTopic(Topic.COMMAND_SKIP), ChooseTopic(Topic.WHY)} <= set(turn.actions)
    assert not learner.attempt.used_help
    assert learner.press(ChooseTopic(Topic.WHY)).contains_numbers("1", "0.2", "0.8")


def test_remark_that_parses_as_answer_is_graded_only_on_request(learner, force_classification):
    force_classification(Topic.PAUSE)
    learner.send_all("/exercise delivery", "ok 5 minutes")
    assert list_graded_records(learner) == []
    learner.press(ChooseTopic(Topic.ANSWER))
    learner.press(ChooseTopic(Topic.ANSWER))
    assert [record.text for record in list_graded_records(learner)] == ["ok 5 minutes"]


def test_grade_review_repeats_reading_of_last_answer(learner):
    assert (
        ConversationNotice.NO_ANSWER_YET
        in learner.send_all("/exercise ballot", "why is that wrong").codes
    )
    learner.send("3/5")
    assert learner.send("why is that wrong").contains_numbers("3", "5", "0.6")
    assert len(learner.attempt.missed_parts) == 1


def test_pasted_problem_fills_solver_from_buttons(learner):
    learner.send_all("/exercise anxiety", PROBLEM)
    assert isinstance(learner.chat_state.subdialog, SolverDialog)
    assert learner.chat_state.subdialog.inputs == ()
    learner.press(OpenSolver("discrete"))
    learner.press(PickSolverNumber("priors", "70%"))
    learner.send("30%")
    learner.press(PickSolverNumber("priors"))
    for number in ("1%", "4%"):
        learner.press(PickSolverNumber("likelihoods", number))
    learner.press(PickSolverNumber("likelihoods"))
    assert learner.send_all("The updated belief", "Show the answer").contains_numbers("0.36842")
    assert (list_graded_records(learner), learner.chat_state.problem_numbers) == ([], ())


def test_number_button_of_earlier_input_is_stale(learner):
    learner.send(PROBLEM)
    learner.press(OpenSolver("test"))
    button = learner.find_button(PickSolverNumber("prevalence", "1%"))
    learner.press(button)
    learner.press(button)
    assert learner.chat_state.subdialog.inputs == (("prevalence", "1%"),)


@pytest.mark.parametrize("text", ["what is sensitivity?", "thanks", "brb"])
def test_remark_keeps_solver_open(learner, text):
    learner.send_all("/solve test", "1%", text)
    assert learner.chat_state.subdialog.inputs == (("prevalence", "1%"),)


@pytest.mark.parametrize("text", ["why do we divide?", "show me an example", "can you draw it"])
def test_round_allows_only_its_own_hints(starter, text):
    starter.send("/round anxiety")
    member = starter.follow_link()
    assert GroupNotice.UNAVAILABLE_DURING_ROUND in member.send(text).codes
    assert isinstance(member.chat_state.subdialog, PrivateRoundDialog)


@pytest.mark.parametrize(("text", "sign"), [("something easier", -1), ("give me a harder one", 1)])
def test_difficulty_request_opens_practice(learner, text, sign):
    learner.send("/exercise ballot")
    difficulty = learner.view.item.spec.difficulty
    learner.send(text)
    assert learner.attempt.mode == AttemptMode.PRACTICE
    assert sign * (learner.view.item.spec.difficulty - difficulty) >= (sign < 0)


def test_practice_request_selects_named_skill(learner):
    learner.send_all("/exercise anxiety", "give me some practice on beta priors")
    assert "beta" in learner.view.item.skills


def test_written_explanation_is_saved(learner):
    text = "Forty parts is a small sample, so why would we give up on them so soon? It may be luck."
    learner.send_all("/exercise manager", text)
    assert [record.text for record in learner.list_records(ActivityKind.EXPLANATION)] == [text]


@pytest.mark.parametrize("seed", range(4))
def test_every_topic_is_handled_at_every_item(course, seed, force_classification):
    rng, harness = Random(seed), DialogHarness(course, seed)
    learner = harness.create_user()
    texts = ["why 0.5 times 3/0", "P(A|B) = P(B)/", "and the 99% prior?", "x" * 4000 + " 1e999"]
    kinds = set()
    for lesson in course.lessons.values():
        learner.send(f"/lesson {lesson.id}")
        for _ in lesson.items:
            attempt = learner.attempt
            kinds.add(learner.view.item.question_type)
            for topic in rng.sample([each for each in Topic if "command" not in each], 8):
                force_classification(topic)
                assert learner.send(rng.choice(texts)).responses
                learner.send("/start")
            if learner.attempt.item_id == attempt.item_id:
                learner.send("/skip")
    assert kinds == set(QuestionKind) - {QuestionKind.NONE}


@pytest.mark.parametrize(
    "texts",
    [
        ["so far I have 0.048", "and then 0.016"],
        ["do I multiply 0.6 by 0.08?", "0.048"],
        ["where do i begin, do i multiply?", "600"],
    ],
)
def test_reply_to_requested_step_is_a_step(learner, texts):
    assert learner.send_all("/exercise anxiety", *texts).codes == [GradeCode.STEP_CONFIRMED]


@pytest.mark.parametrize(
    ("text", "topic"),
    [
        ("0.322 seems really low for a 92% test", Topic.WHY),
        ("wait so only 32% after one test?", Topic.WHY),
        ("is the answer bigger than 60%?", Topic.CHECK_CLOSE),
    ],
)
def test_remark_on_size_is_not_graded(learner, text, topic):
    assert learner.send_all("/exercise second-test", "0.322", text).codes[0] is topic
    assert learner.attempt.missed_parts == ()


def test_question_after_solver_is_about_its_problem(learner):
    command = "/solve test prevalence=1% sensitivity=90% specificity=90.4% results=+"
    turn = learner.send_all("/exercise anxiety", command, "where did 0.096 come from")
    assert turn.contains_numbers("1", "0.904", "0.096")
    assert (learner.attempt.item_id, learner.attempt.used_help) == ("anxiety", False)
    assert not learner.send_all("/next", "where did 0.096 come from").contains_numbers("0.904")


@pytest.mark.parametrize("text", ["why do you need that", "what if I only have the 9.6%?"])
def test_question_in_solver_repeats_its_prompt(learner, text):
    turn = learner.send_all("/exercise anxiety", "/solve test", "1%", text)
    assert ConversationNotice.SOLVER_INPUT_HELP in turn.text
    assert learner.chat_state.subdialog.inputs == (("prevalence", "1%"),)


def test_question_about_previous_card_gets_its_option_reply(course, learner):
    east, *_ = course.opening.items[0].spec.options
    assert learner.send_all("/start", "west", "why east??").text == east.reply


def test_card_offers_no_absent_button(learner):
    assert (
        GUIDED_STEPS_OFFER
        not in learner.send_all("/start", "west", "0.4", "0.5").sent_messages[0].text
    )
