"""The short fixed texts of an exam."""

from enum import unique

from dialogs.views.notices import BaseNotice


@unique
class ExamNotice(BaseNotice):
    """A whole message, or the paragraph before one."""

    NO_PROBLEMS = "There are no problems with fresh numbers to set an exam on that."
    NO_SKILLS = (
        "An exam draws its questions by skill, and those exercises list none. "
        "The lesson's author can add a skills line to each exercise that has vary."
    )
    ALREADY_OPEN = "Your exam is still open."
    ANSWER_RECORDED = "Recorded"
    NO_HELP = "That has to wait until you finish your exam. The calculator still works."
    NOT_UNDERSTOOD = "I couldn't find an answer in that, so nothing was recorded."
    ENCOURAGEMENT = "This is only practice. Skip what you can't do, and I'll explain it at the end."
    CHOOSE_QUESTION = "Choose a question first, and then send its answer."
    UNKNOWN_QUESTION = "This exam has no such question."
    EDIT_IGNORED = "That edit changed nothing. To change an answer, choose Review or finish."
    QUESTION_CHANGED = (
        "A lesson has been edited, so I had to replace part of your exam. "
        "Your other answers are safe."
    )
    QUESTIONS_REMOVED = "Your exam's lesson has been removed, so it has ended. Nothing was counted."
    DISCARDED = "The exam is closed. You answered nothing, so nothing was counted."
    ALREADY_FINISHED = "Your exam is finished, so I didn't mark that. Here is where you were."
    NO_LONGER_SET = "That exam is closed. Send /start to see what is due."
    ALREADY_TAKEN = "You have taken that exam. Send /exam for a practice one."
    NOT_OPEN = "No exam is open. Send /exam for one."
    RESULT_REPLACED = "I keep the solutions of your latest exam only. /exam leads to them."
    SOLUTION_CHANGED = "That question has since been changed, so I can't show it. Its mark stands."
