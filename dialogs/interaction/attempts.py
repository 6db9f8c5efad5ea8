"""Creating an attempt."""

from enum import Enum, auto

from content.item import Item
from content.variants.fixed_inputs import build_fixed_inputs
from content.variants.generator import generate_variant
from dialogs.attempts import AttemptView
from dialogs.context import TurnContext
from dialogs.interaction.assignment_rules import get_rules
from dialogs.questions.option_order import create_shuffle_seed
from dialogs.state import Attempt, AttemptMode


class AttemptCode(Enum):
    """How an attempt got its inputs."""

    INPUTS_FIXED = auto()  # from `Event.fixed_inputs`


def create_attempt(
    context: TurnContext,
    item: Item,
    mode: AttemptMode,
    *,
    prefers_variant: bool,
    target_misconception: str = "",
) -> AttemptView:
    """Return a new attempt. By default a learner's variant targets their recent misconceptions."""
    inputs, is_variant = item.default_inputs, prefers_variant and bool(item.input_choices)
    rules = get_rules(context, item)
    if rules and mode == AttemptMode.LESSON and not is_variant:
        inputs, is_variant = rules.inputs, rules.inputs != item.default_inputs
    elif is_variant:
        previous = context.state.attempt
        excluded_inputs = rules.inputs if rules else previous.inputs if previous else ""
        targets = () if context.chat_key.is_group else context.get_progress().recent_misconceptions
        targets = (target_misconception,) if target_misconception else targets
        inputs = generate_variant(item, context.rng, targets, excluded_inputs)
    if _takes_fixed_inputs(context, item):
        inputs = build_fixed_inputs(item, context.event.fixed_inputs)
        is_variant = inputs != item.default_inputs
        context.responses.codes.append(AttemptCode.INPUTS_FIXED)
    seed = create_shuffle_seed(context.event.seed)
    attempt = Attempt(
        item.id, item.fingerprint, inputs, seed, mode, is_variant, signature=item.signature
    )
    return AttemptView(item, attempt)


def _takes_fixed_inputs(context: TurnContext, item: Item) -> bool:
    """Return whether `item` is the turn's first exercise with numbers, and the event fixes them."""
    if not context.event.fixed_inputs or AttemptCode.INPUTS_FIXED in context.responses.codes:
        return False
    return not item.card and bool(item.spec.model or item.spec.ask)
