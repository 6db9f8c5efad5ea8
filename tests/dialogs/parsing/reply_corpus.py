"""The model-labelled replies in tests/data/replies. The parser benchmark also reads them."""

import math
from pathlib import Path

import msgspec

from dialogs.parsing.numbers import parse_numbers, parse_offer
from dialogs.parsing.types import QUANTITY_TYPES_BY_NAME, ParseFailure

CORPUS_DIRECTORY = Path(__file__).parents[2] / "data" / "replies"


class LabelledReply(msgspec.Struct, frozen=True, kw_only=True):
    category: str = msgspec.field(name="kind", default="")
    quantity_type_name: str = msgspec.field(name="ask", default="probability")
    text: str
    expected_values: list[float] | None = msgspec.field(name="values")  # None if it is not graded
    expected_offer: list[float] | None = msgspec.field(name="confirm", default=None)

    @property
    def quantity_type(self):
        return QUANTITY_TYPES_BY_NAME[self.quantity_type_name]

    def matches(self, values):
        """Return whether `values`, which is None if nothing is graded, is the expected result."""
        return are_values_equal(values, self.expected_values)

    def matches_offer(self, offered_values):
        """Return whether `offered_values` are the values that the writer meant."""
        intended_values = self.expected_values or self.expected_offer
        return intended_values is not None and are_values_equal(offered_values, intended_values)


def are_values_equal(left, right):
    if left is None or right is None:
        return left == right
    return len(left) == len(right) and all(map(math.isclose, left, right))


def load_replies(paths=()):
    """Return the replies in the files `paths`, by default the whole corpus."""
    decoder = msgspec.json.Decoder(LabelledReply)
    paths = paths or sorted(CORPUS_DIRECTORY.glob("*.jsonl"))
    return [reply for path in paths for reply in decoder.decode_lines(path.read_bytes())]


def parse_reply_values(reply):
    """Return the values that the parser finds in `reply`, or None for a parse failure."""
    result = parse_numbers(reply.text, reply.quantity_type)
    return None if isinstance(result, ParseFailure) else [float(number.value) for number in result]


def parse_offered_values(reply):
    """Return the values that the parser offers for confirmation, or None if it offers none."""
    result = parse_numbers(reply.text, reply.quantity_type)
    numbers = parse_offer(result, reply.quantity_type) if isinstance(result, ParseFailure) else ()
    return [float(number.value) for number in numbers] or None
