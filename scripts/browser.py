"""Find Chromium for the tests and screenshots.

Run as a script, get one if there is none, and likewise Caddy, which the tests use as a proxy.
"""

import os
import shutil
import subprocess
import sys

# The headless shell opens a page sooner than the whole browser does.
PACKAGES = ("chromium-headless-shell", "chromium")
NAMES = (*PACKAGES, "chromium-browser", "google-chrome")


def launch(playwright):
    """A browser on PATH, or else Playwright's own."""
    found = next(filter(None, map(shutil.which, NAMES)), None)
    return playwright.chromium.launch(executable_path=found, args=["--disable-quic"])


def from_the_system(package):
    if not shutil.which("apt-get"):
        return False
    apt = ["apt-get", "-qq"] if os.geteuid() == 0 else ["sudo", "-n", "apt-get", "-qq"]
    steps = [["update"], ["install", "-y", "--no-install-recommends", package]]
    return shutil.which(apt[0]) and all(subprocess.call(apt + step) == 0 for step in steps)


if __name__ == "__main__":
    if not (shutil.which("caddy") or from_the_system("caddy")):
        print("Caddy could not be installed, so the tests that need a proxy will fail.")
    if not (any(map(shutil.which, NAMES)) or any(map(from_the_system, PACKAGES))):
        sys.exit(subprocess.call([sys.executable, "-m", "playwright", "install", "chromium"]))
