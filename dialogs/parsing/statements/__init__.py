"""Parse a learner's working into statements: `calls`, `notation`, `scanner`, `runs`, `chains`.

Unlike the parser of answers, this selects no answer, requires no equation to be true, and skips
what it cannot read.
"""
