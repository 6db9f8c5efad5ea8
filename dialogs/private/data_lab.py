"""Exploring and downloading an exercise's dataset."""

from dialogs.actions.learning import OpenDataLab, SendDataset
from dialogs.context import TurnContext
from dialogs.data_lab import decode_filters, find_question_filters, list_facets
from dialogs.interaction.interruptions import reject_action
from dialogs.private.attempts import get_current_attempt
from dialogs.responses import DatasetExport
from dialogs.views.data_lab import render_data_lab
from dialogs.views.notices import Notice


def open_data_lab(context: TurnContext, action: OpenDataLab) -> None:
    """Show the named exercise's dataset, or the current one's, or else the course's first."""
    items, view = context.course.items, get_current_attempt(context)
    item = items.get(action.item_id) or (view.item if view else None)
    if not item or not item.spec.data:
        item = next((other for other in items.values() if other.spec.data), None)
    if not item or not (table := item.cross_tabulation):
        reject_action(context, Notice.DATASET_MISSING)
    elif action.filters:
        filters = decode_filters(action.filters, list_facets(item, table))
        context.responses.edit_or_send(render_data_lab(item, table, filters, action.display))
    else:
        inputs = view.attempt.inputs if view and view.item is item else item.default_inputs
        filters = find_question_filters(item, table, inputs)
        context.responses.send(render_data_lab(item, table, filters, action.display))


def send_dataset(context: TurnContext, action: SendDataset) -> None:
    if context.course.get_dataset(action.item_id):
        owner_id = context.course.items[action.item_id].lesson.owner_id
        context.responses.send_export(DatasetExport(action.item_id, owner_id))
    else:
        reject_action(context, Notice.DATASET_MISSING)
