"""Build dist/Parley, a folder that runs with no Python, for the system that this runs on."""

from scripts.environments import BUILD, ROOT, install, new_environment, run

APP = ROOT / "dist/Parley"


def pyinstaller_arguments(work, output):
    """The folders are relative to the project, so that they mean the same under Wine."""
    folders = ["--workpath", work, "--distpath", output]
    quietly = ["--noconfirm", "--log-level", "WARN"]
    return ["-m", "PyInstaller", "--clean", *quietly, *folders, "scripts/app/parley.spec"]


def build():
    # PyInstaller takes whatever a library could import, so nothing else may be within reach.
    python = new_environment(BUILD / "app/env")
    install(python, ROOT, "pyinstaller")
    run(python, *pyinstaller_arguments("build/app/work", "dist"))


if __name__ == "__main__":
    build()
