"""A table from action types to their handlers."""

from collections.abc import Callable
from typing import Any

from dialogs.actions.base import Action
from dialogs.context import TurnContext

type Handler[A: Action] = Callable[[TurnContext, A], None]
type HandlerTable = frozendict[type[Action], Handler[Any]]
