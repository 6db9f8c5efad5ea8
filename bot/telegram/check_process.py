"""Runs each upload's check in a new process, so that no file can stall or crash the server."""

import asyncio
import logging
import os
import signal
import sys
from contextlib import suppress
from subprocess import DEVNULL, PIPE

import msgspec

from bot.authoring import upload_worker
from bot.authoring.upload_check import CheckRequest
from dialogs.uploads import BYTES_PER_MEGABYTE, CheckFailure, UploadCheck

logger = logging.getLogger(__name__)

MAX_MEMORY_BYTES = 512 * BYTES_PER_MEGABYTE
_WALL_TIME_FACTOR = 6  # the process has a low priority, so it may get little of a busy CPU
# The process gets no other variable, and so no token or secret.
_INHERITED_PREFIXES = ("PYTHON", "PATH", "HOME", "LANG", "LC_", "LD_", "TMP", "TEMP", "SYSTEMROOT")


async def check_in_process(
    cpu_seconds: int, request: CheckRequest, memory_bytes: int = MAX_MEMORY_BYTES
) -> UploadCheck:
    """Return the check of `request`, or a failure if it exceeds one of the limits."""
    environment = {
        name: value for name, value in os.environ.items() if name.startswith(_INHERITED_PREFIXES)
    }
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", upload_worker.__name__, str(cpu_seconds), str(memory_bytes)),
        stdin=PIPE,
        stdout=PIPE,
        stderr=DEVNULL,  # a traceback would quote the file
        env=environment | {"OPENBLAS_NUM_THREADS": "1"},
        start_new_session=True,  # so that Ctrl-C leaves the check to be repeated, and not failed
    )
    try:
        async with asyncio.timeout(cpu_seconds * _WALL_TIME_FACTOR):
            output, _ = await process.communicate(msgspec.msgpack.encode(request))
    except TimeoutError:
        return UploadCheck(CheckFailure.TIMEOUT)
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()
    if process.returncode == 0:
        return msgspec.msgpack.decode(output, type=UploadCheck)
    if process.returncode == upload_worker.OUT_OF_MEMORY_STATUS:
        return UploadCheck(CheckFailure.OUT_OF_MEMORY)
    if sys.platform != "win32" and process.returncode == -signal.SIGXCPU:
        return UploadCheck(CheckFailure.TIMEOUT)
    logger.warning("the check of an upload exited with status %s", process.returncode)
    return UploadCheck(CheckFailure.CRASHED)
