"""Find Chromium for the tests and screenshots. Run as a script, get one if there is none."""

import os
import shutil
import subprocess
import sys

NAMES = ("chromium", "chromium-browser", "google-chrome")


def launch(playwright):
    """A browser on PATH, or else Playwright's own."""
    found = next(filter(None, map(shutil.which, NAMES)), None)
    return playwright.chromium.launch(executable_path=found, args=["--disable-quic"])


def from_the_system():
    if not shutil.which("apt-get"):
        return False
    apt = ["apt-get", "-qq"] if os.geteuid() == 0 else ["sudo", "-n", "apt-get", "-qq"]
    steps = [["update"], ["install", "-y", "--no-install-recommends", "chromium"]]
    return shutil.which(apt[0]) and all(subprocess.call(apt + step) == 0 for step in steps)


if __name__ == "__main__" and not (any(map(shutil.which, NAMES)) or from_the_system()):
    sys.exit(subprocess.call([sys.executable, "-m", "playwright", "install", "chromium"]))
