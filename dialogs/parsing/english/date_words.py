"""The English words for dates and times of day."""

import re
from calendar import Day, Month

# "7", "at 7:30 pm", "19h30", "7 o'clock"
TIME_OF_DAY = re.compile(
    r"(?:at )?(?P<hour>\d{1,2})(?:[:.h ]?(?P<minute>\d\d))?"
    r" ?(?:(?P<meridiem>[ap])\.? ?m?\.?|h|o['’]?clock)?"
)
TIMES_BY_NAME = frozendict(noon="12pm", midday="12pm", midnight="12am")
IS_AFTERNOON_BY_WORD = frozendict(am=False, morning=False, pm=True, afternoon=True, evening=True)

END_OF_DAY = re.compile(r"midnight|24:00|eod|end of (?:the )?day")
# A time within a deadline. A bare number needs "at", or it could be part of the date.
DEADLINE_TIME = re.compile(
    r"(?:(?:\b(?:at|by|before) |@ ?)|(?<=\d)t|(?<![\w/.:+−-]))"
    rf"(?P<time>{END_OF_DAY.pattern}|noon|midday"
    r"|\d{1,2}(?:[:.]?\d\d)? ?[ap]\.?m\.?|\d{1,2}(?::\d\d|h(?:\d\d)?| o['’]?clock)"
    r"|(?<=at )\d{1,2}(?:\.?\d\d)?)(?::00)?(?![\w:])"
)
RELATIVE_HOURS = re.compile(r"(?:due )?(?:in )?(?P<count>[1-9]\d{0,2}) ?(?:hour|hr)s?")

DATE_FILLER = re.compile(r"\b(?:by|due|on|for|until|the|of)\b|(?<=\d)(?:st|nd|rd|th)\b|[,:]")
NO_DEADLINE = re.compile(r"(?i)(?:(?:with )?no|without(?: a)?) (?:deadline|(?:due )?date)|none")
RELATIVE_DATE = re.compile(
    r"today|tonight|tomorrow|next week"
    r"|(?:in )?(?P<count>\d{1,4}|a|one|two|three|four|five|six) ?(?P<unit>day|week)s?"
)


def _map_prefixes_to_names(members: type[Day] | type[Month]) -> frozendict[str, str]:
    """Map each prefix of at least three letters to its name. dateparser knows only some of them."""
    names = [member.name.lower() for member in members]
    return frozendict((name[:length], name) for name in names for length in range(3, len(name) + 1))


WEEKDAYS_BY_PREFIX = _map_prefixes_to_names(Day) | {"weds": "wednesday"}
MONTHS_BY_PREFIX = _map_prefixes_to_names(Month)
