"""An exam: drawing its questions, taking its answers, and its results.

Answers stay ungraded in `ChatState.exam`, and are recorded only when the exam is finished.
`dialogs.routing.exams` refuses every action that could help until then.
"""
