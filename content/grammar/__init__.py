"""The bounded grammar of calculations. Text is never evaluated as code.

`parser` builds an unevaluated sympy tree from `tokens`, and `evaluation` computes it with
`arithmetic`. `dialogs.parsing` tokenizes a learner's message for them, and `formulas` tokenizes a
formula over named variables, which `array_evaluation` can also compute on arrays.
"""
