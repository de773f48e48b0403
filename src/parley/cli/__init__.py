"""The command line: read the request, call one action, show its result."""

import gc

__all__ = ["main"]


def main() -> None:
    # Start-up makes many objects and no garbage, and looking for some would take a third of it.
    gc.set_threshold(100_000)
    from parley.cli import root

    try:
        root.main()
    finally:
        gc.freeze()
