"""The players' side of each check."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from parley.engine.reports import CheckReport, Die
from parley.engine.turn import Turn
from parley.lazy import lazy_imports
from parley.storage.rows import InChecks, Index, Row
from parley.storage.store import Store
from parley.world.characters import Character
from parley.world.secrecy.known import Known, Seen, only

with lazy_imports(globals()):
    from parley.storage.row_history import origin_of

# The outcome of a roll that never happened. Once the players have heard that, it is not there.
STRUCK = "struck out"
# What a sighting is, where players are told of it in another way than of a bargain.
OFFER, READING = "Offer", "Reading"


class Sighting(Row, frozen=True, kw_only=True):
    """The players' side of one roll: all that they may ever learn of it.

    It is not there for them while it is `secret`, or while none of the `seen` is in their sight.
    Otherwise the hero's own `faces` and `total`, and `dice` (the same in words), are theirs at
    once, unless it is `blind`. `outcome` is theirs once `announced`; if it changes afterwards, or
    a step that it gave does, they keep what they `heard` until it is told again. `stakes` are
    theirs at an open table, and meanwhile stay the `heard_stakes`. The `topic`, `offer`, `ask` and
    a counter-offer's `terms` are theirs once `terms_told`. The heroes whose `seats` were asked to
    roll always know that they did. `version` counts the times that its check was amended.
    `offer` is always what the hero gives. Where it is the whole `party`, `hero` is any one of them.
    """

    table = "sightings"
    in_checks = InChecks(
        incidental=(
            "announced",
            "heard",
            "heard_stakes",
            "terms_told",
            "secret",
            "blind",
            "seats",
            "seen",
            "version",
        )
    )
    refers_to = {
        "hero": "characters",
        "npcs": "characters",
        "seen": "characters",
        "seats": "characters",
        "clock": "clocks",
    }
    indexes = (
        Index(("scene",)),
        Index(("clock",)),
        Index(("outcome",)),
        Index(("announced", "scene")),
        Index(("heard",)),
    )

    what: str
    hero: int
    npcs: tuple[int, ...]
    scene: int
    seconds: int = 0
    seen: Seen = {}
    dice: str = ""
    outcome: str = ""
    stakes: str = ""
    clock: int | None = None
    announced: bool = False
    heard: str = ""
    faces: tuple[Die, ...] = ()
    total: int | None = None
    topic: str = ""
    offer: str = ""
    ask: str = ""
    terms: str = ""
    terms_told: bool = False
    secret: bool = False
    blind: bool = False
    seats: tuple[int, ...] = ()
    version: int = 0
    party: bool = False
    heard_stakes: str = ""

    def reveals(self) -> dict[str, object]:
        return {
            "the outcome of a check": self.as_told,
            "the terms of a check": self.terms_told and self.has_terms and self._terms,
        }

    @property
    def as_told(self) -> str:
        return (self.heard or self.outcome) if self.announced else ""

    @property
    def stakes_as_told(self) -> str:
        return (self.heard and self.heard_stakes) or self.stakes

    @property
    def is_untold(self) -> bool:
        return bool(self.heard) or self.as_told != self.outcome

    @property
    def has_terms(self) -> bool:
        return any(self._terms)

    @property
    def _terms(self) -> tuple[str, ...]:
        return self.topic, self.offer, self.ask, self.terms

    def has_anyone_to_show(self, known: Known) -> bool:
        if self.as_told == STRUCK:
            return False
        is_of_heroes = self.party or known.who(self.hero).hero
        return is_of_heroes and bool(not self.npcs or known.in_sight(self.seen))

    def is_there(self, known: Known) -> bool:
        """Whether the whole table may know of it."""
        return not self.secret and self.has_anyone_to_show(known)


class OutcomeTold(Struct, frozen=True):
    """The event when the players have been told how a roll came out, and perhaps its `terms`."""

    sighting: Sighting
    terms: bool


def open_sighting(
    turn: Turn,
    what: str,
    hero: Character,
    npcs: Iterable[Character],
    stakes: str = "",
    *,
    seen: Seen | None = None,
    secret: bool = False,
    topic: str = "",
    offer: str = "",
    ask: str = "",
) -> int:
    """Start the players' side of a check, for `fill_sighting` to complete.

    `seen` is from `Known.seen_among`. Without it, the GM named all the `npcs`. Give `stakes` only
    for a die that is rolled against one NPC, whoever else may be there.
    """
    ids, now = tuple(npc.id for npc in npcs), turn.settings.now
    sighting = Sighting(
        what=what,
        hero=hero.id,
        npcs=ids,
        seen=dict.fromkeys(ids, ()) if seen is None else only(seen, ids),
        scene=now.scene,
        seconds=now.seconds,
        stakes=stakes,
        announced=turn.settings.auto_announce and not secret,
        secret=secret,
        topic=topic,
        offer=offer,
        ask=ask,
    )
    return turn.store.put(sighting).id


def fill_sighting(turn: Turn, sighting: int, **parts: object) -> Sighting:
    """A new outcome waits until it is told, unless the table tells each one at once."""
    old = turn.store.get(Sighting, sighting)
    new = replace(old, **parts)
    if new.outcome != old.outcome:
        is_current = turn.settings.auto_announce or new.outcome == old.as_told
        new = replace(new, heard="" if is_current else old.as_told)
    return turn.store.put(new)


def tell_outcome(turn: Turn, sighting: int, terms: bool = False) -> None:
    """Tell the players how a roll came out. It is then no secret."""
    old = turn.store.get(Sighting, sighting)
    new = replace(old, announced=True, heard="", secret=False, terms_told=old.terms_told or terms)
    are_terms_new = new.terms_told and bool(old.heard or not old.terms_told)
    turn.notify(OutcomeTold(turn.store.put(new), are_terms_new))


def entry_of_sighting(store: Store, sighting: int) -> int:
    """The journal entry in which its check was first made."""
    return origin_of(store, Sighting, sighting).entry


def sightings_of(store: Store, check: CheckReport) -> list[Sighting]:
    return [store.get(Sighting, n) for n in check.sighting_ids()]


def can_announce(store: Store, check: CheckReport) -> bool:
    """Whether announcing the check would tell the players its outcome."""
    known = Known(store)
    untold = (each for each in sightings_of(store, check) if each.is_untold)
    return any(not each.npcs or known.in_sight(each.seen) for each in untold)


def can_tell_terms(store: Store, check: CheckReport) -> bool:
    """Whether announcing the check with its terms would tell the players of any."""
    known = Known(store)
    untold = (each for each in sightings_of(store, check) if each.has_terms and not each.terms_told)
    return any(each.has_anyone_to_show(known) for each in untold)
