"""A tiny rule set from outside Parley. As a script, it is `parley` with that one in play."""

from parley.campaign import CheckReport, Report, RuleSet, Step, Tone, add_rule_set
from parley.cli import main
from parley.engine.follow_ups import Verdict
from parley.engine.reports import Die
from parley.engine.requests import Faces, Request
from parley.engine.rule_sets import CheckKind, Family, Filing
from parley.storage.rows import Index, Row
from parley.world import names
from parley.world.characters import Withdrawn, meet
from parley.world.secrecy.sightings import fill_sighting, open_sighting


class Wager(Row, frozen=True, kw_only=True):
    table = "wagers"
    refers_to = {"hero": "characters"}
    indexes = (Index(("hero",)),)
    hero: int
    won: bool = False

    def reveals(self):
        return {}


class TossReport(CheckReport, frozen=True, kw_only=True, tag="toss"):
    face: int
    sighting: int

    def sighting_ids(self):
        return [self.sighting]


class Toss(Request, frozen=True):
    kind = "coin/toss"
    hero: str
    roll: Faces = None

    def apply(self, turn) -> Report:
        hero = names.character(turn.store, self.hero, hero=True)
        face = turn.dice(self.roll, None).roll(2, "the coin")
        side = ("heads", "tails")[face - 1]
        turn.store.put(Wager(hero=hero.id, won=face == 1))
        meet(turn, hero)
        sighting = open_sighting(turn, "Coin toss", hero, [])
        fill_sighting(turn, sighting, dice="a coin", outcome=side)
        return TossReport(summary=f"{hero.name} tosses {side}.", face=face, sighting=sighting)


def verdicts(store, check):
    yield Verdict(
        name="the coin", outcome=check.summary, tone=Tone.PLAIN, dice=(Die(2, check.face),)
    )


def follow_ups(store, check, amending):
    yield Step("Double or quits", Toss("Mira"))


def forget_wagers(turn, event):
    for wager in turn.store.find(Wager, hero=event.character.id):
        turn.store.delete(wager)


if __name__ == "__main__":
    add_rule_set(
        RuleSet(
            "Coin toss",
            rows=[Wager],
            filing=Filing([Family("wagers", ("coin",))]),
            actions=[Toss],
            checks=[CheckKind(TossReport, verdicts, follow_ups)],
            listeners={Withdrawn: forget_wagers},
        )
    )
    main()
