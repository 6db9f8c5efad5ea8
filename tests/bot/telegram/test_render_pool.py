"""The chart worker of a real `serve` process."""

import asyncio
import os
import signal
import sys
from contextlib import closing
from pathlib import Path

import pytest

from bot.telegram.render_pool import RenderPool
from bot.telegram.render_worker import NICE_INCREMENT
from content.chart_specs import BarChartSpec
from tests.support.procfs import is_running, list_child_pids
from tests.support.waiting import wait_until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


async def request_chart(user, success_count):
    """Return the photo for a chart that differs for each `success_count`."""
    return (await user.ask(f"/solve beta a=2 b=3 k={success_count} n=50")).photo


def has_loaded_matplotlib(pid):
    return "/matplotlib/" in Path(f"/proc/{pid}/maps").read_text()


@pytest.fixture
async def worker_pid(tutor, learner):
    """The id of the worker, once it has rendered a chart."""
    assert await request_chart(learner, 1)
    [pid] = list_child_pids(tutor.pid)
    return pid


async def test_only_low_priority_worker_loads_matplotlib(tutor, worker_pid):
    priorities = [os.getpriority(os.PRIO_PROCESS, pid) for pid in (tutor.pid, worker_pid)]

    assert [has_loaded_matplotlib(pid) for pid in (tutor.pid, worker_pid)] == [False, True]
    assert priorities[1] == min(priorities[0] + NICE_INCREMENT, 19)


@pytest.mark.parametrize("signal_number", [signal.SIGKILL, signal.SIGTERM])
async def test_worker_exits_with_parent(tutor, worker_pid, signal_number):
    os.kill(tutor.pid, signal_number)
    await tutor.wait_for_exit()

    await wait_until(lambda: not is_running(worker_pid), "the worker to exit")


async def test_worker_ignores_sigint(tutor, learner, worker_pid):
    os.kill(worker_pid, signal.SIGINT)

    assert await request_chart(learner, 2)
    assert list_child_pids(tutor.pid) == [worker_pid]


async def test_idle_worker_is_replaced(tutor, learner, worker_pid):
    os.kill(worker_pid, signal.SIGKILL)
    await wait_until(lambda: not is_running(worker_pid))

    assert await request_chart(learner, 2)
    assert len(list_child_pids(tutor.pid)) == 1
    assert await tutor.stop() == 0


async def test_stalled_worker_delays_no_text_and_is_replaced(tutor, learner, peer, worker_pid):
    os.kill(worker_pid, signal.SIGSTOP)
    try:
        chart_request = asyncio.create_task(request_chart(learner, 2))
        await peer.ask("/exercise supplier")
        assert (await peer.ask("0.245")).text.startswith("✅")
        assert not chart_request.done()
    finally:
        os.kill(worker_pid, signal.SIGKILL)

    assert await chart_request


async def test_render_error_is_raised_and_logged_without_text(capfd):
    invalid_spec = BarChartSpec(("a",), ("secret",), ("secret",), "")
    with closing(RenderPool()) as pool:
        with pytest.raises(AttributeError):
            await pool.render(invalid_spec)
        png = await pool.render(BarChartSpec(("a", "b"), (0.5, 0.5), (0.2, 0.8), ""))

    log = capfd.readouterr().err
    assert png.startswith(b"\x89PNG")
    assert "in render_png" in log
    assert "secret" not in log
