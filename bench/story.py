"""The large campaign with 2,000 promises, beside the demo."""

import random
import statistics
import tempfile
from functools import partial
from pathlib import Path

from bench.measure import ratio, report, side_by_side
from bench.processes import cost, parley
from bench.scale import ROUNDS, campaigns, timed
from parley import campaign as play
from parley.campaign import Campaign
from parley.world.story.promises import AddPromise, BreakPromise, KeepPromise
from scripts.serving import Server

PROMISES = 2_000


def add_promises(file):
    """Between the heroes and those in play: a third have ended, and some of the rest are due."""
    rng = random.Random(2)
    with Campaign.open(file) as campaign, campaign.together():
        cast = campaign.characters(met=True)
        heroes, npcs = ([c.name for c in cast if c.hero == hero] for hero in (True, False))
        for n in range(PROMISES):
            pair = rng.sample([rng.choice(heroes), rng.choice(npcs)], 2)
            due = rng.choice([None, f"{rng.randint(1, 60)} days"])
            added = campaign.play(AddPromise(*pair, f"favour {n}", due, shown=n % 10 == 0))
            if n % 3 == 0:
                campaign.play(rng.choice([KeepPromise, BreakPromise])(added.number))
        campaign.play(play.Advance("30 days"))


def commands(large, small):
    for words in (["show", "Voss"], ["status"]):
        runs = [partial(parley, file, *words) for file in (large, small)]
        what = f"{words[0]}, with promises: large / demo"
        ratio(what, *side_by_side(*runs, rounds=15), most=1.25)
    with tempfile.TemporaryDirectory() as folder:
        _, megabytes, status, errors = cost(large, "export", "obsidian", Path(folder, "notes"))
    assert status == 0, errors
    report("export obsidian: memory", megabytes, " MB", most=100)


def pages(large, small):
    with Server(large.parent) as one, Server(small.parent) as other:
        requests = [partial(each.gm.get, "/gm?view=character&id=4") for each in (one, other)]
        rounds = [[timed(request) for request in requests] for _ in range(ROUNDS)]
    medians = map(statistics.median, zip(*rounds, strict=True))
    ratio("an NPC's page, with promises: large / demo", *medians, most=2)


def main():
    with campaigns() as (large, small):
        add_promises(large)
        commands(large, small)
        pages(large, small)
