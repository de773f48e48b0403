"""Parley started as a double click starts it, with a stand-in for the browser that it opens."""

import os
import shlex
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import httpx

PATIENCE_SECONDS = 60
BROWSER = "import sys\nprint(sys.argv[2], file=open(sys.argv[1], 'w'))\n"


def environment(folder):
    """One with no Python to be found, in which all that Parley keeps goes into `folder`."""
    (browser := folder / "browser.py").write_text(BROWSER)
    words = [Path(sys.executable), "-IS", browser, folder / "address"]
    return {name: value for name, value in os.environ.items() if "PYTHON" not in name} | {
        "PATH": str(folder),
        "BROWSER": shlex.join(map(str, words)) + " %s",
        "PARLEY_CAMPAIGN": "",
        "PARLEY_SHELF": str(folder / "shelf"),
        "PARLEY_STATE": str(folder / "state"),
    }


@contextmanager
def launched(command, folder, **options):
    """The process, and the address that it opens in the browser."""
    (note := folder / "address").write_text("")
    with subprocess.Popen(command, cwd=folder, env=environment(folder), **options) as process:
        try:
            give_up_at = time.monotonic() + PATIENCE_SECONDS
            while not (address := note.read_text()).endswith("\n"):
                assert time.monotonic() < give_up_at, f"{command[0]} opened no browser."
                time.sleep(0.002)
            yield process, address.strip()
        finally:
            process.terminate()


def browser_client(**options):
    return httpx.Client(follow_redirects=True, trust_env=False, timeout=PATIENCE_SECONDS, **options)
