"""Reads the state of processes from Linux's /proc."""

from contextlib import suppress
from pathlib import Path


def read_stat_fields(pid):
    """Return the fields of /proc/PID/stat from the state on, which is field 3 in proc(5)."""
    return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()


def is_running(pid):
    """Return whether the process exists and is not a zombie."""
    with suppress(FileNotFoundError, ProcessLookupError):
        return read_stat_fields(pid)[0] != "Z"
    return False


def list_child_pids(parent_pid):
    child_pids = []
    for path in Path("/proc").glob("[0-9]*"):
        with suppress(FileNotFoundError, ProcessLookupError):  # it has exited meanwhile
            state, ppid, *_ = read_stat_fields(path.name)
            if int(ppid) == parent_pid and state != "Z":
                child_pids.append(int(path.name))
    return child_pids
