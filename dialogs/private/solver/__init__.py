"""/solve: the learner's own problem.

`dialog` collects it, `results` solves it or opens it as an exercise, `own_attempt` returns from
that exercise, and `leaks` keeps all of them from answering the course's exercises unnoticed.
"""
