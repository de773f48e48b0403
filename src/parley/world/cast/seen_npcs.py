"""The NPCs as the players see them, and how they seem to stand to the heroes."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from parley.diplomacy import Friendship
from parley.engine.reports import CheckReport
from parley.engine.rule_sets import Rulebook
from parley.engine.turn import Turn
from parley.storage.row_history import values_over_time
from parley.storage.rows import above, one_of
from parley.storage.store import Store
from parley.table.words import listed
from parley.world.characters import Character
from parley.world.people.facts import SeenFact, seen_facts
from parley.world.secrecy.causes import Cause
from parley.world.secrecy.known import Known, unmasked_name
from parley.world.secrecy.news import News, tell, untell
from parley.world.secrecy.sightings import OutcomeTold, Sighting, entry_of_sighting, sightings_of
from parley.world.secrecy.tellable import Changed, Tellable, Waiting
from parley.world.standings import Standing, save_standing


class SeenNpc(Struct, frozen=True):
    """`relationships` is by hero, and has only those that the GM shows.

    `retired` is dead or gone, once the players have been told so. `portrait` is a picture's
    address, or empty. `masks` are the other names by which they know that this person has gone.
    """

    name: str
    relationships: dict[str, str]
    retired: str = ""
    line: str = ""
    portrait: str = ""
    facts: tuple[SeenFact, ...] = ()
    masks: tuple[str, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        """Each way in which the rest of the view may name this person."""
        return self.name, *(unmasked_name(mask, self.name) for mask in self.masks)


def seen_npcs(known: Known) -> dict[int, SeenNpc]:
    """By id, in the order of their names. A mask that has come off is part of its person."""
    shown, masks = defaultdict[int, dict[str, str]](dict), defaultdict[int, list[str]](list)
    ladder = known.settings.house.relationship_ladder
    for row in known.store.each(Standing, npc=one_of(known.npcs), shown=True, order=""):
        if row.hero in known.heroes and (rung := row.as_seen(known.npcs[row.npc])):
            # The ladder's own word, or a page would colour a stale or false rung differently.
            shown[row.npc][known.name(row.hero)] = ladder.read(rung)
    for mask in known.unmasked:
        masks[mask.person].append(mask.name)
    facts = seen_facts(known)
    return {
        n: SeenNpc(
            npc.name,
            dict(sorted(shown[n].items())),
            npc.retired_as_seen,
            npc.line,
            npc.portrait_address,
            facts.get(n, ()),
            tuple(masks[n]),
        )
        for n, npc in known.npcs.items()
        if not npc.unmasked
    }


class Relationships(Tellable[Standing]):
    """All of an NPC's relationships wait together, under its id."""

    row = Standing
    section = "npcs"
    digit = 2

    def said(self, known: Known, row: Standing) -> Iterator[str]:
        if _is_on_view(known, row) and (rung := row.as_seen(known.who(row.npc))):
            yield f"{known.name(row.npc)} is “{rung}” to {known.name(row.hero)}."

    def resting_on(self, store: Store, rules: Rulebook, changed: Changed) -> list[int]:
        if not changed.characters:
            return []
        return store.values(Standing, "id", npc=one_of(changed.characters), shown=True)

    def seen(self, known: Known) -> tuple[SeenNpc, ...]:
        return tuple(seen_npcs(known).values())

    def untold(self, known: Known, rules: Rulebook) -> list[int]:
        npcs = known.store.values(Standing, "npc", shown=True, told=above(""))
        return sorted(set(npcs), reverse=True)

    def waiting(self, known: Known, rules: Rulebook, thing: int) -> Waiting | None:
        if not (rows := _behind(known, thing)):
            return None
        heroes = defaultdict(list)
        for row in rows:
            heroes[row.with_npc(known.who(thing)).relationship].append(row.hero)
        rungs = (f"“{rung}” to {listed(known.names(ids))}" for rung, ids in heroes.items())
        causes = [cause for row in rows for cause in row.causes]
        return Waiting(
            f"{known.name(thing)} is now {', and '.join(rungs)}.",
            why=next(filter(None, (cause.gives_away(known, thing) for cause in causes)), ""),
            secret=any(cause.secret for cause in causes),
        )

    def tell(self, turn: Turn, thing: int, terms: bool) -> None:
        known = Known(turn.store)
        for row in _behind(known, thing):
            told = replace(row, told=None, causes=())
            save_standing(turn, known.who(thing), known.who(row.hero), told)


def _is_on_view(known: Known, row: Standing) -> bool:
    npc = known.who(row.npc)
    is_listed = npc.known and not (npc.hero or npc.removed) and known.taken_for(npc.id) == npc.id
    return row.shown and is_listed and row.hero in known.heroes


def _behind(known: Known, npc: int) -> list[Standing]:
    """Those that the players see, and that have moved by more than checks which will tell it."""
    return [
        row
        for row in known.store.find(Standing, npc=npc, shown=True)
        if _is_on_view(known, row)
        and not row.shown_as
        and row.told not in (None, row.with_npc(known.who(npc)).relationship)
        and not all(cause.leaves for cause in row.causes)
    ]


def settle_by_check(
    turn: Turn, standing: Standing, before: Friendship, after: Friendship, sighting: int
) -> Standing:
    """Store what a check, or a new version of one, made of a relationship that was `before`.

    The players learn of it with the check, unless something untold came first.
    """
    others = [cause for cause in standing.causes if cause.check != sighting]
    new = replace(
        standing,
        friendship=after,
        told=standing.told or before.relationship,
        causes=(*others, Cause(check=sighting, leaves=after.relationship)),
    )
    return _caught_up(turn, new)


def steps_to_tell(store: Store, check: CheckReport) -> Iterator[str]:
    """A sentence for each step in a relationship that telling the check would show."""
    known = Known(store)
    for seen in sightings_of(store, check):
        for row in store.find(Standing, npc=one_of(seen.npcs), shown=True):
            first = row.causes[0] if row.told and row.causes else Cause()
            is_step = first.check == seen.id and first.leaves not in ("", row.told)
            if is_step and _is_on_view(known, row) and not row.shown_as:
                yield f"{known.name(row.npc)} is now “{first.leaves}” to {known.name(row.hero)}."


def tell_what_followed(turn: Turn, event: OutcomeTold) -> None:
    check = event.sighting
    for standing in turn.store.find(Standing, npc=one_of(check.npcs), told=above("")):
        _caught_up(turn, standing)


def _caught_up(turn: Turn, standing: Standing) -> Standing:
    """Store it as far on as the checks that have been told, up to the first untold cause."""
    store, told, causes = turn.store, standing.told, list(standing.causes)
    npc, hero = store.get(Character, standing.npc), store.get(Character, standing.hero)
    while causes and (check := causes[0].check) and not store.get(Sighting, check).is_untold:
        if not causes[0].leaves:
            break
        rung, key = causes.pop(0).leaves, f"befriending {check}"
        # In place of a move that they had heard of, they hear what is left of it.
        was_told = store.first(News, key=key)
        began = _rung_before(store, check, npc, standing) if was_told else told
        untell(turn, key)
        if rung != began and standing.shown and not standing.shown_as:
            tell(turn, npc, f" became “{rung}” to ", hero, ".", key=key, sighting=check)
        told = rung
    return store.put(replace(standing, told=told if causes else None, causes=tuple(causes)))


def _rung_before(store: Store, check: int, npc: Character, standing: Standing) -> str:
    entry = entry_of_sighting(store, check)
    rungs = values_over_time(store, standing, "friendship.relationship")
    earlier = [each.value for each in rungs if each.entry < entry]
    return str(earlier[-1] if earlier and earlier[-1] else npc.attitude)
