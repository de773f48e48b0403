"""Python environments and system packages for the builds. The environments are kept in build/."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
BUILD = ROOT / "build"
PINS = [ROOT / "requirements-dev.txt", ROOT / "requirements-build.txt"]
# What the tests import. Playwright is imported even where no browser is started.
TEST_TOOLS = [
    *("axe-playwright-python", "d20", "hypothesis", "icepool"),
    *("odfpy", "openpyxl", "playwright", "psutil", "pytest"),
]


def run(*words, **options):
    """Stop the script if the command fails. It will have said why."""
    if status := subprocess.call(words, **{"cwd": ROOT} | options):
        sys.exit(status)


def uv(*words):
    run(sys.executable, "-m", "uv", "--quiet", *words)


def install(python, *wanted, pins=PINS):
    constraints = [word for file in pins for word in ("--constraint", file)]
    # uv would otherwise reuse a wheel of Parley that it built from older source.
    fresh = ["--reinstall-package", "parley-rpg"]
    uv("pip", "install", "--python", python, *constraints, *fresh, *wanted)


def new_environment(folder):
    """An empty virtual environment, and the path of its Python."""
    uv("venv", "--clear", "--python", sys.executable, folder)
    return folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def from_debian(*packages):
    """Install those that are missing."""
    query = ["dpkg-query", "--show", "--showformat=${db:Status-Status} ", *packages]
    states = subprocess.run(query, capture_output=True, text=True).stdout.split()
    if states != ["installed"] * len(packages):
        apt = ["apt-get", "-qq"] if os.geteuid() == 0 else ["sudo", "apt-get", "-qq"]
        run(*apt, "update")
        run(*apt, "install", "-y", "--no-install-recommends", *packages)


def from_conda_forge(folder, *wanted):
    if not (folder / "conda-meta/history").exists():
        run("micromamba", "create", "-qy", "--prefix", folder, "--channel", "conda-forge", *wanted)
