"""A deed that moves a whole city, beside the import of a bestiary."""

import shutil
import tempfile
from itertools import count
from pathlib import Path

from bench.measure import ratio, side_by_side
from bench.processes import BESTIARY
from parley import campaign as play
from parley.campaign import Campaign
from parley.importers import read_bytes, read_paths

NPCS, HEROES, ROUNDS = 1_000, 6, 7


def found_city(path):
    names = tuple(f"Citizen {n:04}" for n in range(NPCS))
    sheet = "Name,Level,Wis\n" + "".join(f"{name},1,+0\n" for name in names)
    with Campaign.create(path) as campaign:
        campaign.play(play.Import((read_bytes(sheet.encode(), "city.csv"),)))
        for n in range(HEROES):
            campaign.play(play.Add(f"Hero {n}", hero=True, diplomacy=n))
        campaign.play(play.AddGroup("City", names))


def main():
    if not BESTIARY.exists():
        print("Deeds are not measured: they are set against a bestiary from ../shared.")
        return
    with tempfile.TemporaryDirectory() as name:
        folder, numbers = Path(name), count()
        found_city(city := folder / "city.parley")
        Campaign.create(empty := folder / "empty.parley").close()

        def copy_of(path):
            return shutil.copy(path, folder / f"{next(numbers)}.parley")

        def deed(great):
            with Campaign.open(copy_of(city)) as campaign:
                report = campaign.play(play.Deed("Broke the siege", ("City",), great=great))
            assert sum(len(move.npcs) for move in report.moves) == NPCS

        def bestiary():
            with Campaign.open(copy_of(empty)) as campaign:
                campaign.play(play.Import(tuple(read_paths([BESTIARY]))))

        reasons, steps, importing = side_by_side(
            lambda: deed(great=False), lambda: deed(great=True), bestiary, rounds=ROUNDS
        )
        ratio("a deed for 1,000 NPCs and 6 heroes / import of 2,811", reasons, importing, most=2)
        ratio("a great deed for the same / import of 2,811", steps, importing, most=2)
