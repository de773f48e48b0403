"""The checks, as far as the players may know them."""

from collections.abc import Iterable, Iterator
from itertools import groupby, takewhile

from msgspec import Struct
from msgspec.structs import replace

from parley.engine.reports import Die
from parley.lazy import lazy_imports
from parley.table.words import listed
from parley.world.names import THE_PARTY
from parley.world.secrecy.known import Known
from parley.world.secrecy.sightings import OFFER, READING, STRUCK, Sighting

with lazy_imports(globals()):
    from parley.storage.row_history import Origin, origin_of
    from parley.world.people.readings import told_by_reading

RECENT_ROLLS = 12


class SeenRoll(Struct, frozen=True):
    """`npcs` are the known ones. `outcome`, `stakes` and the terms are empty until they are told.

    `faces` and `total` are the hero's own, and `dice` has them in words. `offer` is what the hero
    gives, also in an NPC's offer. `learned` has a sentence for each fact that a reading gave.
    """

    scene: int
    what: str
    hero: str
    npcs: tuple[str, ...]
    dice: str
    outcome: str
    stakes: str
    faces: tuple[Die, ...] = ()
    total: int | None = None
    topic: str = ""
    offer: str = ""
    ask: str = ""
    terms: str = ""
    learned: tuple[str, ...] = ()

    @property
    def title(self) -> str:
        return titled(self.what, self.npcs)


def titled(what: str, npcs: tuple[str, ...] = ()) -> str:
    joint = {OFFER: " from ", READING: " ", "Social Combat": " "}.get(what, " with ")
    what = {"Negotiation": "Opposed check", "Social Combat": "Winning over"}.get(what, what)
    return what + joint + listed(npcs) if npcs else what


class SeenCheck(Struct, frozen=True):
    """A hero's rolls in one action: a group has one for each who decides alone.

    `place` and `origin` are for putting it in order, and never leave the server.
    """

    rolls: tuple[SeenRoll, ...]
    place: int
    origin: "Origin"


def seen_rolls(
    known: Known, sightings: Iterable[Sighting], seat: int | None = None
) -> tuple[SeenRoll, ...]:
    """One check as the table sees it, or as the `seat` of that hero does.

    A seat that rolled against nobody whom it sees has one die, since more would count them.
    """
    found = [each for each in sightings if each.is_there(known) or seat in each.seats]
    found = [each for each in found if each.as_told != STRUCK]
    shown = [each for each in found if each.has_anyone_to_show(known)] or found[:1]
    rolls = (_roll(known, each) for each in shown)
    # A result that the GM awarded has no dice, so until it is told nothing has happened.
    return tuple(sorted((r for r in rolls if r.dice or r.outcome), key=lambda roll: roll.npcs))


def _roll(known: Known, sighting: Sighting) -> SeenRoll:
    npcs, is_there = known.in_sight(sighting.seen), sighting.is_there(known)
    has_figures = is_there and known.settings.open_table and len(npcs) == len(sighting.npcs)
    roll = SeenRoll(
        scene=sighting.scene,
        what=sighting.what,
        hero=THE_PARTY if sighting.party else known.name(sighting.hero),
        npcs=known.names(npcs),
        dice=sighting.dice,
        outcome=sighting.as_told if is_there else "",
        stakes=sighting.stakes_as_told if has_figures else "",
        faces=sighting.faces,
        total=sighting.total,
    )
    if sighting.what == READING and roll.outcome:
        roll = replace(roll, learned=told_by_reading(known, sighting))
    if sighting.blind:
        roll = replace(roll, dice="rolled blind", faces=(), total=None)
    return with_terms(roll, sighting) if roll.outcome and sighting.terms_told else roll


def with_terms(roll: SeenRoll, sighting: Sighting) -> SeenRoll:
    return replace(
        roll, topic=sighting.topic, offer=sighting.offer, ask=sighting.ask, terms=sighting.terms
    )


def seen_checks(known: Known, sightings: Iterable[Sighting]) -> Iterator[SeenCheck]:
    """The checks that the table sees among sightings in their order, or in its reverse."""
    there = (each for each in sightings if each.is_there(known))
    by_check = groupby(there, lambda each: (origin_of(known.store, Sighting, each.id), each.hero))
    for (origin, _), rows in by_check:
        own = list(rows)
        if rolls := seen_rolls(known, own):
            yield SeenCheck(rolls, min(each.id for each in own), origin)


def last_check(known: Known, after: int = 0) -> tuple[SeenRoll, ...]:
    """Every hero's rolls in the latest check that the table saw in this scene, `after` one."""
    latest = known.store.each(Sighting, scene=known.settings.now.scene, order="-id")
    sightings = takewhile(lambda each: each.id > after, latest)
    for _, checks in groupby(seen_checks(known, sightings), lambda check: check.origin):
        rolls = (roll for check in checks for roll in check.rolls)
        return tuple(sorted(rolls, key=lambda roll: roll.hero))
    return ()
