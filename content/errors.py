"""Errors in what a person supplied. Each message is written for that person."""


class ContentError(Exception):
    """A lesson, dataset or problem cannot be used."""


class ModelInputError(ContentError):
    """The input `key` of a model is missing, malformed or impossible."""

    def __init__(self, key: str, message: str) -> None:
        super().__init__(message)
        self.key = key
