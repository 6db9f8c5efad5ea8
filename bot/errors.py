"""Errors that the command line reports without a traceback."""


class CommandError(Exception):
    """An error that the operator can fix. Its message is printed as one line on standard error."""
