"""Who throws which d20 in a call, and what each player is shown of it."""

from collections.abc import Collection, Mapping, Sequence
from typing import TypeVar

from msgspec.structs import replace

from parley.engine.seating import Part
from parley.rulesets.diplomacy.bargaining import Bargain
from parley.rulesets.diplomacy.befriending import Befriend
from parley.rulesets.diplomacy.motions.calling import CallMotion
from parley.storage.store import Store
from parley.table.terms import signed
from parley.world import names
from parley.world.aid import helpers_named
from parley.world.audiences import Audience
from parley.world.characters import Character

Spoken = TypeVar("Spoken", Bargain, Befriend, CallMotion)


def diplomacy_bonus(store: Store, part: Part, take: int | None = None) -> str:
    bonus = signed(store.get(Character, part.hero).bonus("diplomacy") or 0)
    return f"{bonus} Diplomacy" + (f", taking {take}" if take and not part.helps else "")


def parts_in(
    store: Store, check: Bargain | Befriend | CallMotion, alone: Sequence[int]
) -> tuple[Part, ...]:
    """The hero and each helper who has a sheet. Parley rolls both dice of a lie."""
    hero = names.character(store, check.hero, hero=True)
    helpers = [each for each in helpers_named(store, check.aid) if each.id not in (0, hero.id)]
    lead = Part(hero.id, 0) if check.take else Part(hero.id, 20, against=tuple(alone))
    return lead, *(Part(each.id, 20, helps=True) for each in helpers)


def with_faces(
    store: Store,
    check: Spoken,
    alone: Sequence[int],
    faces: Mapping[Part, Sequence[int]],
    hidden: Collection[int] = (),
) -> Spoken:
    """Parley rolls against any who decide `alone` and were not thrown against."""
    dice: dict[int, int] = {}
    for part, thrown in faces.items():
        owners: Sequence[int] = [part.hero]
        if alone and not part.helps:
            known = [n for n in alone if n not in hidden and store.get(Character, n).known]
            owners = part.against or known or alone
        dice |= zip(owners, thrown, strict=False)
    rolling = {*alone, *(part.hero for part in faces)}
    named = {store.get(Character, n).name: face for n, face in dice.items() if n in rolling}
    return replace(check, dice=named)


def deciding_alone(audience: Audience) -> list[int]:
    return [npc.id for npc in audience.npcs] if len(audience.parts()) > 1 else []
