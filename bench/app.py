"""The built app: its size, and how soon it shows a page. `make app` builds it."""

import subprocess
import tempfile
from contextlib import ExitStack
from pathlib import Path

from bench.measure import ratio, report, side_by_side
from bench.processes import PARLEY
from scripts.build_app import APP
from scripts.launching import browser_client, launched


def main():
    files = [file for file in APP.rglob("*") if file.is_file() and not file.is_symlink()]
    assert files, "There is no app to measure. Run `make app` first."
    report("The app's folder", sum(file.stat().st_size for file in files) / 1e6, " MB", most=80)

    # Stopping is not timed, so each start has a folder of its own and runs on until the end.
    with ExitStack() as running, browser_client() as browser:

        def first_page(*command):
            folder = Path(running.enter_context(tempfile.TemporaryDirectory()))
            silent = dict.fromkeys(["stdout", "stderr"], subprocess.DEVNULL)
            _, url = running.enter_context(launched(command, folder, **silent))
            assert "Try the demo" in browser.get(url).text

        app, serve = side_by_side(
            lambda: first_page(APP / "parley"), lambda: first_page(PARLEY, "serve", "--port", "0")
        )
    ratio("From its start to the shelf, over `parley serve`", app, serve, most=2)
