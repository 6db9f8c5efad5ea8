"""The handlers of study groups, whose members answer in secret and share the reveal."""
