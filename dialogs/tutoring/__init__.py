"""What a learner's question is about: a step, a number, a formula or a similar problem.

Everything is derived from the open item's model. These modules return values, and word nothing.
"""
