"""Answers at the limits, and refusals past them: time and peak memory of the whole command."""

import tempfile
from pathlib import Path

from bench.measure import report
from bench.processes import cost, parley
from tests.excess import EXCESSES

TARGET = "--level 4 --wisdom 1 --bonus 12"
AT_THE_LIMITS = {
    "clock, defense 200": "odds clock --bonus 0 --defense 200 --successes 100 --windows 1000",
    "clock, bonus −200": "odds clock --bonus -200 --defense 200 --successes 100 --windows 1000"
    " --disadvantage",
    "clock sizes": "advise clock --bonus 3 --defense 5 --windows 1000",
    "befriending": f"odds befriend {TARGET} --scenes 1000 --false-pretenses --aid 3 --aid 7",
    "advice": f"advise bargain {TARGET} --scenes 1000 --deal horrible --aid 3",
}


def main():
    for what, words in AT_THE_LIMITS.items():
        seconds, megabytes, status, errors = cost("", *words.split(), "--json")
        assert status == 0, errors
        report(f"{what}: time", seconds, " s", most=10)
        report(f"{what}: memory", megabytes, " MB", most=300)
    with tempfile.TemporaryDirectory() as folder:
        parley("", "new", campaign := Path(folder, "empty.parley"))
        for what, make in EXCESSES.items():
            (file := Path(folder, "input")).write_bytes(make())
            seconds, megabytes, status, errors = cost(campaign, "import", file, cap=500 * 10**6)
            assert status == 1 and "limit" in errors and "Traceback" not in errors, errors
            report(f"refusing {what}", seconds, " s", most=2, detail=f"{megabytes:.0f} MB")
