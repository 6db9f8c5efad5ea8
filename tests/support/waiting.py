"""Waits for a condition that another task or process makes true."""

import asyncio
import time


async def wait_until(condition, description="the condition", timeout=30):
    """Return the first true value of `condition()`. `timeout` only keeps a failure from hanging."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        assert time.monotonic() < deadline, f"timed out waiting for {description}"
        await asyncio.sleep(0.005)
    return value
