"""Process-wide settings that make `serve` faster, and change no behaviour."""

import gc
import sys

from telegram import TelegramObject

# Above the number of objects that a batch has in flight. A collection's pause grows with it.
_GC_THRESHOLD = 30_000
_SWITCH_INTERVAL_SECONDS = 0.0001


def tune_process() -> None:
    """Apply the settings. Call it once, after the libraries and the course are loaded."""
    # Turns create almost no reference cycles, and the loaded objects live until the process exits.
    gc.collect()
    gc.freeze()
    gc.set_threshold(_GC_THRESHOLD)
    # These two methods only make python-telegram-bot's objects read-only, but one of them runs in
    # Python for each of the 200 attributes of a decoded update.
    del TelegramObject.__setattr__, TelegramObject.__delattr__
    # The event loop releases the GIL at every query and socket call. While the export thread is
    # busy, it would wait the default 5 ms each time to reacquire it.
    sys.setswitchinterval(_SWITCH_INTERVAL_SECONDS)
