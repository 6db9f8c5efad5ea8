"""The functions that run in the chart worker process."""

import logging
import multiprocessing
import os
import signal
import sys
import threading

from bot.logging_config import configure_logging

# `initialize_worker` must not wait for these slow imports.
lazy from bot.charts.render import RenderableSpec, render_png
lazy from content.chart_specs import BarChartSpec

logger = logging.getLogger(__name__)

NICE_INCREMENT = 5


def initialize_worker() -> None:
    """Tie this process's lifetime to its parent's, and lower its priority."""
    # Ctrl-C reaches the whole process group, but the parent still needs charts while it drains.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    if sys.platform != "win32":
        os.nice(NICE_INCREMENT)
    configure_logging()
    logging.captureWarnings(True)  # a warning may quote a label that a learner wrote


def warm_up_worker() -> None:
    """Load matplotlib and its fonts, so that no learner waits for that."""
    render_chart(BarChartSpec(("A", "B"), (0.5, 0.5), (0.25, 0.75), ""))


def render_chart(spec: RenderableSpec) -> bytes:
    try:
        return render_png(spec)
    except Exception:
        logger.exception("the chart worker failed")  # the parent does not receive these frames
        raise


def _exit_with_parent() -> None:
    """Block until the parent exits for any reason, SIGKILL included, and then exit."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(0)
