"""What the players know of any character: its face, its points, a death, an unmasking."""

from collections.abc import Iterator

from msgspec import Struct

from parley.engine.rule_sets import Rulebook
from parley.engine.turn import Turn
from parley.lazy import lazy_imports
from parley.storage.store import Store
from parley.table.words import listed
from parley.world.characters import Character, faces_of, pools_in
from parley.world.secrecy.causes import Cause
from parley.world.secrecy.known import Known
from parley.world.secrecy.points import points_as_seen
from parley.world.secrecy.tellable import UNSAID, Changed, Tellable, Waiting

with lazy_imports(globals()):
    from parley.world.cast.retiring import RevealRetirement, Unretire, departure


class SeenHero(Struct, frozen=True):
    """A pool is None unless the hero has stats for its rule set."""

    name: str
    conviction: int | None
    fate: int | None
    line: str = ""
    portrait: str = ""


class SeenUnmasking(Struct, frozen=True):
    """A mask that came off in this scene, and who was behind it. Each has its portrait."""

    mask: str
    mask_portrait: str
    name: str
    portrait: str


def seen_hero(known: Known, hero: Character) -> SeenHero:
    pools = pools_in(known.settings.house, known.settings.game)
    has_conviction = hero.plays_diplomacy and "conviction" in pools
    return SeenHero(
        known.name(hero.id),
        points_as_seen(known, hero, "conviction") if has_conviction else None,
        points_as_seen(known, hero, "fate") if hero.attributes and "fate" in pools else None,
        hero.line,
        hero.portrait_address,
    )


def unmaskings(known: Known) -> tuple[SeenUnmasking, ...]:
    now = (mask for mask in known.unmasked if mask.unmasked == known.settings.now.scene)
    pairs = ((mask, known.who(mask.person)) for mask in now if not mask.removed)
    return tuple(
        SeenUnmasking(mask.name, mask.portrait_address, person.name, person.portrait_address)
        for mask, person in pairs
    )


class People(Tellable[Character]):
    """A death or a departure is a secret until it is told."""

    row = Character
    section = "heroes"
    digit = 6

    def said(self, known: Known, row: Character) -> Iterator[str]:
        if row.unmasked and not known.who(row.person).removed:
            yield f"{row.name} is {known.who(row.person).name}."
        if row.removed or not known.knows(row.id):
            return
        name = row.name
        if row.hero:
            hero = seen_hero(known, row)
            pools = {"Conviction": hero.conviction, "fate": hero.fate}
            points = listed(f"{left} {pool}" for pool, left in pools.items() if left is not None)
            yield f"{name} has {points}." if points else f"{name} is in the party."
        else:
            yield f"They know {name}."
        if row.line:
            yield f"{name}: “{row.line}”"
        if row.portrait:
            yield f"A picture of {name}.{UNSAID}{row.portrait}"
        if row.retired_as_seen:
            yield name + departure(row.retired_as_seen)

    def may_show(self, row: Character) -> bool:
        return row.hero or row.known

    def resting_on(self, store: Store, rules: Rulebook, changed: Changed) -> Iterator[int]:
        return (each.hero for each in changed.sightings)

    def seen(self, known: Known) -> tuple[SeenHero, ...]:
        return tuple(seen_hero(known, hero) for hero in known.heroes.values())

    def untold(self, known: Known, rules: Rulebook) -> list[int]:
        cast = (*known.heroes.values(), *known.npcs.values())
        return sorted((c.id for c in cast if c.retired != c.retired_as_seen), reverse=True)

    def waiting(self, known: Known, rules: Rulebook, thing: int) -> Waiting | None:
        row = known.store.numbered(Character, thing)
        if not row or row.removed or not known.knows(thing) or row.retired == row.retired_as_seen:
            return None
        if known.taken_for(thing) != thing:
            return None
        told = (
            Cause(face=face.id).gives_away(known, thing)
            for face in faces_of(known.store, row)
            if face.known and row.retired and face.retired_as_seen
        )
        why = next(filter(None, told), "")
        return Waiting(known.name(thing) + departure(row.retired), why=why, secret=True)

    def tell(self, turn: Turn, thing: int, terms: bool) -> None:
        row = turn.store.get(Character, thing)
        (RevealRetirement if row.retired else Unretire)(row.name).apply(turn)
