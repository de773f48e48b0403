"""The command line: read the request, call one action, show its result."""

import gc
import os
import sys
import threading
from contextlib import suppress

from parley.lazy import lazy_modules

__all__ = ["main"]

# The libraries import these for uses that few commands have.
_SELDOM_USED = {
    **dict.fromkeys(["inspect", "textwrap", "fnmatch", "ntpath", "platform"], ()),
    **dict.fromkeys(["msgspec.inspect", "msgspec.msgpack", "msgspec.toml", "msgspec.yaml"], ()),
    "gettext": ("gettext", "ngettext"),
    "urllib.parse": ("quote_from_bytes",),
}


def main() -> None:
    # Start-up makes many objects and no garbage, and looking for some would take a third of it.
    gc.set_threshold(100_000)
    _load_libraries()
    from parley.cli import root

    try:
        root.main()
    except SystemExit as end:
        if end.code == 0 and threading.active_count() == 1:
            _leave_at_once()
        raise


def _load_libraries() -> None:
    """Without what they import for other uses, which would slow every command."""
    if "typing_extensions" in sys.modules:
        return
    # msgspec takes this if it is there, for the sake of Pythons older than 3.11.
    sys.modules["typing_extensions"] = None  # type: ignore[assignment]
    with lazy_modules(_SELDOM_USED) as stand_ins:
        if sys.platform == "linux" and "platform" in stand_ins:
            # This is all that `uuid` asks of it.
            vars(stand_ins["platform"]).update(system=lambda: "Linux")
        for library in ("click", "msgspec", "pathlib"):
            __import__(library)
    del sys.modules["typing_extensions"]


def _leave_at_once() -> None:
    """Every file is closed by now, and Python would only free its objects one by one."""
    # Output that cannot be written is reported by the usual way out.
    with suppress(OSError):
        for stream in filter(None, (sys.stdout, sys.stderr)):
            stream.flush()
        os._exit(0)
