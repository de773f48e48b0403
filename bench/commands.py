"""Cold commands beside a cold d20, and how an import grows."""

import csv
import subprocess
import sys
import tempfile
from functools import partial
from itertools import count, cycle, islice
from pathlib import Path

from bench.measure import ratio, side_by_side
from bench.processes import BESTIARY, parley
from parley.campaign import Campaign, Import
from parley.importers import read_paths


def d20():
    subprocess.run([sys.executable, "-c", "import d20; d20.roll('1d20+5')"], check=True)


def sheet(path, size):
    with BESTIARY.open(encoding="utf-8", newline="") as source:
        header, *rows = csv.reader(source)
    kept = [n for n, heading in enumerate(header) if heading.lower() != "id"]
    with path.open("w", encoding="utf-8", newline="") as out:
        csv.writer(out).writerows(
            [row[n] for n in kept] for row in [header, *islice(cycle(rows), size)]
        )
    return path


def main():
    with tempfile.TemporaryDirectory() as name:
        folder, numbers = Path(name), count()
        parley("", "demo", demo := folder / "demo.parley")

        def bargain():
            parley(demo, "bargain", "Mira", "Voss", "--about", next(numbers))

        def fresh():
            return Campaign.create(folder / f"{next(numbers)}.parley")

        def import_cold():
            Campaign.create(path := folder / f"{next(numbers)}.parley").close()
            parley(path, "import", BESTIARY)

        def import_warm(path):
            with fresh() as campaign:
                campaign.play(Import(tuple(read_paths([path]))))

        if not BESTIARY.exists():
            ratio("cold bargain / cold d20", *side_by_side(bargain, d20, rounds=31), most=0.6)
            print("The imports are not measured: they read a bestiary from ../shared.")
            return
        asking, importing, peer = side_by_side(bargain, import_cold, d20, rounds=31)
        ratio("cold bargain / cold d20", asking, peer, most=0.6)
        ratio("cold import of 2,811 rows / cold d20", importing, peer, most=5)
        # Ten small imports a turn, so that both sides run as long and meet as much noise.
        large, small = (sheet(folder / f"{n}.csv", n) for n in (28_000, 2_800))
        one, ten = side_by_side(
            partial(import_warm, large), lambda: [import_warm(small) for _ in range(10)]
        )
        ratio("import of 28,000 rows / 2,800", one, ten / 10, most=12)
