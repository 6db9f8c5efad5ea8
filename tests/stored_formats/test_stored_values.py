"""Each stored key decodes into the field that has its meaning.

A round trip cannot detect two swapped keys, or a reordered array. In these rows of
every-field.db, the fields of one type have different values.
"""

from dialogs.events import ChatKey
from dialogs.state import (
    Assignment,
    Attempt,
    AttemptMode,
    ChatState,
    Classroom,
    ExplanationEditDialog,
    GroupLessonState,
    GroupSettings,
    Membership,
    Outcome,
    PrivateRoundDialog,
    Progress,
    Reminder,
    ReminderDialog,
    Round,
    RoundSubmission,
    Score,
    SkillEstimate,
    SolverDialog,
)

TOPIC = ChatKey(chat_id=-900, topic_id=9)


def build_attempt(mode, **fields):
    return Attempt(item_id="item-id", fingerprint="0a1b2c3d", mode=mode, **fields)


def test_private_chat_state(released_store):
    assert released_store.get_chat_state(ChatKey(90)) == ChatState(
        chat_key=ChatKey(90),
        keyboard_token="token",
        attempt=build_attempt(
            AttemptMode.REVIEW,
            inputs="k=3 n=50",
            seed=11,
            is_variant=True,
            is_closed=True,
            part_index=2,
            completed_parts=(0, 1),
            missed_parts=(1, 2),
            has_first_outcome=True,
            used_help=True,
            solution_viewed=True,
            explanation="explanation",
            completed_steps=("total",),
            earlier_steps=("weight",),
            learner_values=(("total", "1/8"),),
            hint_count=3,
            near_miss_count=4,
            was_swapped=True,
            selection=(5, 6),
            last_pressed_answer="0.25",
            candidate_misconceptions=("odds", "complement"),
            step_name="posterior_mean",
            step_miss_count=7,
            is_calculator_open=True,
        ),
        subdialog=SolverDialog(model_name="beta", inputs=(("a", "2"),), awaits_confirmation=True),
        lesson_id="lesson-id",
        suspended_attempts=tuple(
            map(build_attempt, (AttemptMode.LESSON, AttemptMode.REREAD, AttemptMode.PRACTICE))
        ),
        offered_buttons=(("Next", "next"),),
        unanswered_reminder_count=2,
    )


def test_subdialogs(released_store):
    states = [released_store.get_chat_state(ChatKey(user_id)) for user_id in (91, 92, 93)]

    assert [state.subdialog for state in states] == [
        PrivateRoundDialog(
            round_code="roundcode", attempt=build_attempt(AttemptMode.ROUND), answers=("0.5",)
        ),
        ReminderDialog(minute_of_day=480),
        ExplanationEditDialog(),
    ]


def test_progress(released_store):
    assert released_store.get_progress(90) == Progress(
        owner_id=90,
        solved=frozenset({"solved"}),
        solved_after_solution=frozenset({"unearned"}),
        skipped=frozenset({"skipped"}),
        with_first_outcome=frozenset({"judged"}),
        with_help=frozenset({"helped"}),
        recent_variants=(12,),
        read_cards=frozenset({"read"}),
        skills=frozendict(
            (
                skill,
                SkillEstimate(
                    mastery=0.1,
                    prior_mastery=0.2,
                    outcome=outcome,
                    stability=0.3,
                    difficulty=0.4,
                    reviewed_at=5,
                    due_at=6,
                ),
            )
            for skill, outcome in (
                ("right", Outcome.CORRECT),
                ("wrong", Outcome.INCORRECT),
                ("helped", Outcome.CORRECT_WITH_HELP),
            )
        ),
        recent_misconceptions=("odds",),
    )


def test_group_state(released_store):
    assert released_store.get_chat_state(TOPIC) == ChatState(
        chat_key=TOPIC,
        round_code="roundcode",
        group_lesson=GroupLessonState(
            lesson_id="lesson-id", starter_id=90, attempt=build_attempt(AttemptMode.ROUND)
        ),
        recent_notices=((123, 4.5),),
    )
    assert released_store.get_group_settings(-900) == GroupSettings(
        chat_id=-900,
        round_count=3,
        round_seconds=60,
        shows_leaderboard=False,
        is_bot_removed=True,
        lesson_totals=frozendict({"lesson-id": (1, 2)}),
    )
    assert released_store.get_score(-900, 90) == Score(
        chat_id=-900, user_id=90, name="Member 90", points=5
    )


def test_round(released_store):
    assert released_store.get_round("roundcode") == Round(
        code="roundcode",
        chat_key=TOPIC,
        attempt=build_attempt(AttemptMode.ROUND),
        number=3,
        duration_seconds=60,
        closes_at=70.5,
        starter_id=90,
        in_lesson=True,
        vote_number=2,
        first_vote_summary="spread",
        counter_refresh_at=80.5,
        revote_offered=True,
        reply_notice_sent=True,
        revealed_at=1_800_000_000.5,
        is_stopped=True,
    )
    assert released_store.get_submission("roundcode", 90) == RoundSubmission(
        round_code="roundcode",
        user_id=90,
        name="Member 90",
        digits=".2",
        answers=("0.5",),
        vote_number=2,
        first_vote_answers=("0.4",),
        used_help=True,
        in_private=True,
    )


def test_class_and_reminders(released_store):
    assert released_store.get_classroom("classcode") == Classroom(
        code="classcode",
        teacher_id=90,
        teacher_name="Member 90",
        name="Class name",
        assignments=(Assignment(lesson_id="lesson-id", due_date="2027-02-01"),),
    )
    assert released_store.list_members("classcode") == [
        Membership(class_code="classcode", user_id=91, name="Member 91")
    ]
    assert [released_store.get_reminder(user_id) for user_id in (90, 91)] == [
        Reminder(user_id=90, minute_of_day=480, time_zone="Europe/Berlin", sent_at=7.5),
        Reminder(user_id=91, minute_of_day=None, time_zone=-300),
    ]
