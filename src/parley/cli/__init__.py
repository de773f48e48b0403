"""The command line: read the request, call one action, show its result."""

from parley.cli.root import main

__all__ = ["main"]
