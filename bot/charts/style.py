"""The size, colors and matplotlib settings of PNG charts. Lengths and font sizes are pixels."""

from typing import Any

DPI = 72  # so that a point is a pixel
IMAGE_WIDTH = 720
MARGIN = 24
CONTENT_WIDTH = IMAGE_WIDTH - 2 * MARGIN

FONT_FAMILY = "DejaVu Sans"  # distributed with matplotlib
FONT_SIZE = 28
SMALL_FONT_SIZE = 24
MIN_FONT_SIZE = 20  # 10 points on a phone, which displays the image at half size
LINE_HEIGHT = 1.2  # of the font, in ems

BLACK = "#1a1a1a"
DARK_GRAY = "#5a5a5a"
GRAY = "#d0d0d0"
LIGHT_GRAY = "#f1f1f1"
WHITE = "#ffffff"
# Okabe and Ito's colors, which stay distinct under every common kind of color blindness.
BLUE = "#0072b2"
MEDIUM_BLUE = "#61a8cf"
LIGHT_BLUE = "#d3e7f2"
GREEN = "#009e73"
LIGHT_GREEN = "#ccece3"
ORANGE = "#e69f00"
LIGHT_ORANGE = "#f9e7bf"
PURPLE = "#cc79a7"
LIGHT_PURPLE = "#ecd0e0"
VERMILION = "#d55e00"

RC_PARAMS: dict[str, Any] = {
    "font.family": FONT_FAMILY,
    "font.size": SMALL_FONT_SIZE,
    "lines.linewidth": 2,
    "text.color": BLACK,
    "text.hinting": "no_hinting",  # `measure_text_width` measures unhinted text
    "text.parse_math": False,  # a `$` in a user's text is not mathtext
}
