"""Keeping a problem whose solution an assignment holds out of a group's rounds and sets."""

from content.item import Item
from dialogs.context import TurnContext
from dialogs.courses import list_user_classes
from dialogs.groups.lookup import load_settings
from dialogs.interaction.assignment_rules import is_held_for_class


def is_item_held(context: TurnContext, item: Item) -> bool:
    """Return whether the group's class, or one of the sender's, holds this round's solution.

    A round on an item with `has_variant_solutions` has another solution than the assigned one.
    """
    if item.card or item.has_variant_solutions:
        return False
    store, class_code = context.store, load_settings(context).class_code
    classes = [store.get_classroom(class_code)] if class_code else []
    if store.may_be_in_class(context.user_id):
        classes += list_user_classes(store, context.user_id)
    return any(each and is_held_for_class(context, each, item) for each in classes)
