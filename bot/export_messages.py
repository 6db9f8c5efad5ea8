"""The messages that an export consists of. Text and captions are in Telegram's HTML."""

from msgspec import Struct

from bot.charts.rate_chart_spec import RateChartSpec


class TextPart(Struct, frozen=True):
    """A text message."""

    html: str


class ImagePart(Struct, frozen=True):
    """A chart, which the sender renders."""

    chart: RateChartSpec
    caption: str = ""


class DocumentPart(Struct, frozen=True):
    """A file attachment."""

    name: str
    content: bytes
    caption: str = ""


type ExportMessage = TextPart | ImagePart | DocumentPart
