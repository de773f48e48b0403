"""The command line: read the request, call one action, show its result."""

import gc
import os
import sys
import threading

__all__ = ["main"]


def main() -> None:
    # Start-up makes many objects and no garbage, and looking for some would take a third of it.
    gc.set_threshold(100_000)
    from parley.cli import root

    try:
        root.main()
    except SystemExit as end:
        if end.code == 0 and threading.active_count() == 1:
            _leave_at_once()
        raise


def _leave_at_once() -> None:
    """Every file is closed by now, and Python would only free its objects one by one."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        stream.flush()
    os._exit(0)
