"""The process that checks one upload: `python -m bot.authoring.upload_worker SECONDS BYTES`.

It reads a `CheckRequest` from standard input, and writes an `UploadCheck` to standard output.
"""

import os
import sys

import msgspec

# The limits must be set before these are imported.
lazy from bot.authoring.speed_check import find_slow_parts
lazy from bot.authoring.upload_check import CheckRequest, check_upload
lazy from content.lesson_files.loader import load_course

OUT_OF_MEMORY_STATUS = 3
_NICE_INCREMENT = 10


def limit_process(cpu_seconds: int, memory_bytes: int) -> None:
    """Make the kernel end this process with SIGXCPU, and fail its larger allocations."""
    if sys.platform != "win32":
        import resource

        os.nice(_NICE_INCREMENT)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_CPU, (cpu_seconds, cpu_seconds + 1))
        if sys.platform == "linux":  # macOS rejects this limit
            resource.setrlimit(resource.RLIMIT_DATA, (memory_bytes, memory_bytes))


def run_worker() -> None:
    limit_process(*map(int, sys.argv[1:]))
    try:
        request = msgspec.msgpack.decode(sys.stdin.buffer.read(), type=CheckRequest)
        check = check_upload(request, load_course(), find_slow_parts)
        sys.stdout.buffer.write(msgspec.msgpack.encode(check))
    except MemoryError:
        os._exit(OUT_OF_MEMORY_STATUS)


if __name__ == "__main__":
    run_worker()
