"""The updates of a few named hypotheses, which a table or a tree can show."""
