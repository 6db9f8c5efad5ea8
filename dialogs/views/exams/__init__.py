"""The wording of an exam."""
