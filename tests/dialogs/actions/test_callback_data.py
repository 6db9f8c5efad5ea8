from datetime import date, time
from random import Random

import pytest

from content.misconceptions import load_misconceptions
from content.models import MODELS
from content.skills import SKILLS
from dialogs.actions import (
    account,
    assignments,
    class_admin,
    classes,
    conversation,
    exams,
    groups,
    learning,
    menus,
    solver,
    start,
    uploads,
)
from dialogs.actions.base import decode_action, decode_callback_data
from dialogs.actions.registry import GROUP_ACTION_TYPES, PRIVATE_ACTION_TYPES
from dialogs.commands import COMMANDS_BY_NAME
from dialogs.routing import group_chat, private_chat
from dialogs.views.group_notices import GroupNotice
from dialogs.views.notices import Notice
from tests.support.dialog_harness import MAX_ID_LENGTH
from tests.support.lessons import LessonDirectory

CLASS_CODE, ROUND_CODE = "gvyx3k6as75v", "atzfcsxpv5"

# Callback data from buttons that release 0.1.0 sent. Telegram keeps them, so never edit an entry.
RELEASED_PRIVATE_DATA = {
    ":a:gvyx3k6as75v,belief,b4acd": classes.CreateAssignment(
        CLASS_CODE, "belief", date(2027, 3, 5)
    ),
    ":a:gvyx3k6as75v,belief,": classes.CreateAssignment(CLASS_CODE, "belief"),
    ":a:gvyx3k6as75v,belief,off": classes.DeleteAssignment(CLASS_CODE, "belief"),
    "7d70c2a:again": learning.OpenVariant(),
    "432f36b:calc": learning.Calculate(),
    "1b47c16:class": classes.ShowClasses(),
    ":close:gvyx3k6as75v": classes.CloseClass(CLASS_CODE),
    ":close:gvyx3k6as75v,yes": classes.CloseClass(CLASS_CODE, is_confirmed=True),
    "51e4cd:contents:belief": learning.ShowContents("belief"),
    "!csv:screening": learning.SendDataset("screening"),
    "81ddda1:erase": account.ConfirmDeletion(),
    "51e4cd:exercise:second-test": learning.OpenExercise("second-test"),
    "432f36b:hint": learning.ShowHint(),
    ":join:5i9t9mxrq46i": classes.JoinClass("5i9t9mxrq46i"),
    "81ddda1:keep": account.CancelDeletion(),
    "faf2e5f:lab": learning.OpenDataLab(),
    "!lab:screening,103,0": learning.OpenDataLab("screening", "103", "0"),
    "!lab:screening,003,rows": learning.OpenDataLab("screening", "003", "rows"),
    ":leave:5i9t9mxrq46i": classes.LeaveClass("5i9t9mxrq46i"),
    "620c1d5:lesson:belief": learning.OpenLesson("belief"),
    "2f26824:lessons": learning.ListLessons(),
    "bdf1005:mastery": learning.ShowMastery(),
    "ec98c16:mastery:many-way": learning.ShowMastery("many-way"),
    "432f36b:next": learning.Continue(),
    "!next": learning.Continue(),
    "e896d4f:pick:0": learning.PressOption("0"),
    "689249e:pick:undo1": learning.PressOption("undo1"),
    "689249e:pick:clear": learning.PressOption("clear"),
    "ab9dedb:pick:+0": learning.PressOption("+0"),
    "218446c:pick:-1": learning.PressOption("-1"),
    "ab9dedb:pick:check": learning.PressOption("check"),
    "9d9d8bc:pick:1.874%": learning.PressOption("1.874%"),
    "!practice": learning.Practice(),
    "ee81280:practice:two-way": learning.Practice("two-way"),
    "b532836:remind:08:00": account.SetReminder("08:00"),
    "!remind:off": account.SetReminder("off"),
    "!uploads:show": uploads.ManageUploads(),
    "!uploads:get 0a1b": uploads.ManageUploads(uploads.UploadOperation.DOWNLOAD, "0a1b"),
    "!unupload:0a1b": uploads.ConfirmUploadDeletion("0a1b"),
    "!report:gvyx3k6as75v": classes.SendReport(CLASS_CODE),
    "!gradebook:gvyx3k6as75v moodle": classes.SendGradebook(f"{CLASS_CODE} moodle"),
    "51e4cd:reread:updating": learning.RereadCards("updating"),
    "!review": learning.Review(),
    "4e6c559:rewrite": learning.EditExplanation(),
    "78ec0cf:skip": learning.Skip(),
    "6321d9f:slip": learning.ConfirmMisconception(),
    "6321d9f:slip:prior-ignored": learning.ConfirmMisconception("prior-ignored"),
    "7d70c2a:solution": learning.ShowSolution(),
    "78c257b:solution:yes": learning.ShowSolution(is_confirmed=True),
    "ee678:solve": learning.OpenSolver(),
    "ddc601:solve:binomial": learning.OpenSolver("binomial"),
    "9db3083:solve-anyway": learning.ConfirmSolver(),
    ":start": start.Start(),
    "7dc8b88:steps": learning.StartGuidedSteps(),
    "7e6efcf:vote:erk628wpkt": start.AnswerRoundPrivately("erk628wpkt"),
    "7dc8b88:work:1": learning.CompleteStep(1),
}
RELEASED_GROUP_DATA = {
    "!continue:g5cc449guh,": groups.ContinueAfterRound("g5cc449guh"),
    "!mine:atzfcsxpv5,": groups.ShowOwnAnswer(ROUND_CODE),
    "!key:atzfcsxpv5,13": groups.PressKeypadKey(ROUND_CODE, "−"),
    "!hint:atzfcsxpv5,": groups.ShowRoundHint(ROUND_CODE),
    "!key:atzfcsxpv5,0": groups.PressKeypadKey(ROUND_CODE, "1"),
    "!key:atzfcsxpv5,9": groups.PressKeypadKey(ROUND_CODE, "0"),
    "!key:atzfcsxpv5,10": groups.PressKeypadKey(ROUND_CODE, "."),
    "!key:atzfcsxpv5,11": groups.PressKeypadKey(ROUND_CODE, "÷"),
    "!key:atzfcsxpv5,12": groups.PressKeypadKey(ROUND_CODE, "⌫"),
    ":lesson:belief": learning.OpenLesson("belief"),
    "!lock:atzfcsxpv5,": groups.SubmitDigits(ROUND_CODE),
    "e896d4f:next": learning.Continue(),
    "!result:he5zqrussb,": groups.ShowOwnResult("he5zqrussb"),
    "!reveal:atzfcsxpv5,": groups.RequestReveal(ROUND_CODE),
    "!revote:atzfcsxpv5,": groups.StartRevote(ROUND_CODE),
    "!round:he5zqrussb,": groups.StartNextRound("he5zqrussb"),
    "!settings:1m": groups.ChangeSettings("1m"),
    "!settings:off": groups.ChangeSettings("off"),
    "!vote:g5cc449guh,0": groups.SubmitOption("g5cc449guh", "0"),
}
# The decodable actions that no released button has.
OTHER_PRIVATE_ACTIONS = [
    learning.ShowHelp(),
    learning.ExplainTerm("P(H|E)"),
    learning.ShowProgress(),
    account.ShowPrivacy(),
    account.ExportUserData(),
    account.RequestDeletion(),
    classes.AssignLesson("belief, 5 March"),
    start.ShowInvitation(CLASS_CODE),
    account.ChooseTimeZone("America/New_York"),
    conversation.ShowExample(),
    learning.ShowFormulas("belief"),
    learning.ShowMistakes(),
    learning.PracticeMistake("complement"),
    exams.OfferExam("belief"),
    exams.StartExam(exams.WHOLE_COURSE),
    exams.OpenExamQuestion(11, 2),
    exams.ListExamAnswers(),
    start.ShowSet(ROUND_CODE),
    groups.ShowCatchUp(ROUND_CODE),
    groups.ConfirmRoundSolution(f"{ROUND_CODE}-11"),
    groups.ShowRoundSolution(f"{ROUND_CODE}-11"),
    exams.FinishExam(),
    exams.ShowExamResult(3),
    exams.ShowExamSolution(3, 11),
    exams.ConfirmExamSolution(3, 11),
    menus.ShowPage(menus.Menu.SYMBOLS, 2, "belief"),
    menus.ShowPage(menus.Menu.LESSONS, 1),
    conversation.ChangeDifficulty("easier"),
    conversation.ChooseTopic("why.use"),
    solver.PickSolverNumber("priors", "1/3"),
    solver.PickSolverOption("question", 2),
    solver.UndoSolverReply("prior_mean"),
    solver.ShowMoreModels(),
    *(each.for_class(CLASS_CODE, "#2") for each in class_admin.CLASS_COMMAND_TYPES),
    class_admin.DiscardMessage(),
    class_admin.AcceptTeaching(f"{CLASS_CODE}-abc"),
    start.ShowTeacherInvitation(f"{CLASS_CODE}-abc"),
    solver.TryProblem("1f"),
    solver.ShowProblemResult("1f"),
    solver.ChangeProblemQuestion("1f"),
    classes.CreateAssignment(CLASS_CODE, "belief", date(2027, 3, 5), time(0, 0)),
    classes.CreateAssignment(CLASS_CODE, "belief", date(2027, 3, 5), time(0, 0), is_confirmed=True),
    classes.CreateAssignment(CLASS_CODE, "belief", is_confirmed=True),
    classes.CreateAssignment(CLASS_CODE, "belief", removes_deadline=True),
    assignments.SetAssignmentOption("0a1b2c3d"),
    assignments.SetAssignmentOption("0a1b2c3d", assignments.OptionName.ATTEMPTS, 3),
    assignments.ExtendDeadline(),
    assignments.ChooseExtension("0a1b2c3d", page_index=1),
    assignments.ChooseExtension("0a1b2c3d", assignments.EVERYONE, 1_800_000_000),
    assignments.OpenAssignedExam("0a1b2c3d", is_confirmed=True),
]
OTHER_GROUP_DATA = {
    "set:belief 3d": groups.StartSet("belief 3d"),
    "length:belief": groups.ChooseSetLength("belief"),
    "end:atzfcsxpv5,reveal": groups.EndSet(ROUND_CODE, groups.SetEnding.REVEAL),
    "schedule:daily": groups.ChangeSchedule("daily"),
    "reset:1800000000": groups.ResetLeaderboard("1800000000"),
}
COMMAND_ONLY_ACTIONS = [
    account.SendFeedback("wrong grade"),
    groups.ShowOpenCards(),
    groups.OfferCatchUp(),
    groups.StartRound("anxiety"),
    groups.RevealOpenRound(),
    groups.StopRound(),
    uploads.BindGroup("off"),
    groups.ShowLeaderboard("off"),
    account.SetTimeZone("Berlin"),
]


@pytest.mark.parametrize(
    ("data", "expected_action", "action_types"),
    [
        *((*entry, PRIVATE_ACTION_TYPES) for entry in RELEASED_PRIVATE_DATA.items()),
        *((*entry, GROUP_ACTION_TYPES) for entry in RELEASED_GROUP_DATA.items()),
    ],
    ids=[*RELEASED_PRIVATE_DATA, *RELEASED_GROUP_DATA],
)
def test_released_callback_data_round_trips(data, expected_action, action_types):
    token = "unrelated" if data.startswith("!") else data.partition(":")[0]
    prefix = "!" if data.startswith("!") else f"{token}:"
    assert decode_callback_data(data, token, action_types) == expected_action
    assert prefix + expected_action.encode() == data


@pytest.mark.parametrize("action", OTHER_PRIVATE_ACTIONS, ids=repr)
def test_other_private_action_round_trips(action):
    assert decode_action(action.encode(), PRIVATE_ACTION_TYPES) == action


@pytest.mark.parametrize(("encoded", "action"), OTHER_GROUP_DATA.items())
def test_other_group_action_round_trips(encoded, action):
    assert (action.encode(), decode_action(encoded, GROUP_ACTION_TYPES)) == (encoded, action)


@pytest.mark.parametrize("action", COMMAND_ONLY_ACTIONS, ids=repr)
def test_command_only_action_round_trips(action):
    assert COMMANDS_BY_NAME[action.verb].build_action(action.encode_argument()) == action


def test_round_trip_cases_cover_every_handled_action_type():
    actions = [
        *RELEASED_PRIVATE_DATA.values(),
        *RELEASED_GROUP_DATA.values(),
        *OTHER_PRIVATE_ACTIONS,
        *OTHER_GROUP_DATA.values(),
        *COMMAND_ONLY_ACTIONS,
        classes.RenameClass(CLASS_CODE, "Stats"),  # it is never encoded
    ]
    assert set(map(type, actions)) == {*private_chat.HANDLERS, *group_chat.HANDLERS}


@pytest.mark.parametrize(
    ("payload", "expected_action"),
    [
        (f"r-{ROUND_CODE}", start.AnswerRoundPrivately(ROUND_CODE)),
        (f"c-{CLASS_CODE}", start.ShowInvitation(CLASS_CODE)),
        ("start", start.Start()),
    ],
)
def test_released_deep_link_decodes(payload, expected_action):
    assert COMMANDS_BY_NAME["start"].build_action(payload) == expected_action


@pytest.mark.parametrize(
    "data",
    [
        "",
        "!",
        ":",
        "next",
        "wrong-token:next",
        "!unknown",
        "!work",
        "!work:x",
        "!a:code",
        "!a:code,belief,,extra",
        "!a:code,belief,friday",
        "!a:code,belief,0",
        "!a:code,belief,ffffffffffffffffffff",
        "!lock:code,",
    ],
)
def test_malformed_private_data_is_stale(learner, data):
    learner.send("/exercise anxiety")
    turn = learner.send_callback_data(data)
    assert (turn.codes, turn.result.changes) == ([Notice.STALE_BUTTON], [])


@pytest.mark.parametrize(
    "template",
    ["", "!", "x:next", "!skip", "!stop", "!key:{}", "!key:{},14", "!key:{},-1", "!key:{},٣"],
)
def test_malformed_group_data_is_stale(member, template):
    member.send("/round anxiety")
    turn = member.send_callback_data(template.format(member.round.code))
    assert (turn.codes, turn.result.changes) == ([GroupNotice.STALE_GROUP_BUTTON], [])


@pytest.mark.parametrize("action_types", [PRIVATE_ACTION_TYPES, GROUP_ACTION_TYPES])
def test_random_argument_is_rejected_or_round_trips(action_types):
    rng = Random(0)
    fragments = ["", ",", ",", ":", "0", "12", "-1", "f" * 20, "off", "yes", "c-", "r-", "🙂", "\0"]
    for verb in action_types:
        for _ in range(100):
            argument = "".join(rng.choices(fragments, k=rng.randint(0, 5)))
            if action := decode_action(f"{verb}:{argument}", action_types):
                assert decode_action(action.encode(), action_types).encode() == action.encode()


def test_max_id_length_is_enforced(tmp_path):
    directory = LessonDirectory(tmp_path)
    directory.edit('"weighed-seeds"', f'"{"e" * (MAX_ID_LENGTH + 1)}"')
    assert [error.key for error in directory.list_errors()] == ["id"]


def test_longest_callback_data_fits_64_bytes(harness, learner, starter):
    learner.send("/class")
    starter.send("/round")
    class_code, longest_id = harness.store.list_taught_classes(1)[0].code, "x" * MAX_ID_LENGTH
    longest_token = "fffffffx"
    actions = [
        classes.CreateAssignment(class_code, longest_id, date(2500, 1, 1), time(23, 59)),
        account.ChooseTimeZone("America/Argentina/ComodRivadavia"),
        classes.DeleteAssignment(class_code, longest_id),
        classes.CloseClass(class_code, is_confirmed=True),
        learning.OpenLesson(longest_id),
        learning.OpenExercise(longest_id),
        learning.ShowContents(longest_id),
        learning.RereadCards(longest_id),
        learning.SendDataset(longest_id),
        exams.StartExam(longest_id),
        menus.ShowPage(menus.Menu.FORMULAS, 99, longest_id),
        *map(learning.PracticeMistake, load_misconceptions()),
        learning.OpenDataLab(longest_id, "ccccc", learning.OpenDataLab.SAMPLE_ROWS),
        groups.ContinueAfterRound(starter.round.code),
        *map(learning.ConfirmMisconception, load_misconceptions()),
        *map(learning.OpenSolver, MODELS),
        *map(learning.Practice, SKILLS),
    ]
    encoded = [f"{longest_token}:{action.encode()}".encode() for action in actions]
    assert [data for data in encoded if len(data) > 64] == []
