"""A negotiation as a call."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from parley.engine.seating import Billing, CallKind, Part, Setting
from parley.odds import chance_words
from parley.rulesets.diplomacy.calls.fields import (
    DICE_FIELDS,
    odds_facts,
)
from parley.rulesets.diplomacy.calls.shares import (
    diplomacy_bonus,
)
from parley.rulesets.diplomacy.negotiating import Negotiate
from parley.rulesets.diplomacy.odds import OddsOfNegotiation
from parley.rulesets.diplomacy.pitches import side_named
from parley.storage.store import Store
from parley.table import limits
from parley.table.words import fold, listed
from parley.world import names
from parley.world.calls.naming import names_of
from parley.world.characters import Character


class NegotiationCall(CallKind[Negotiate]):
    """Each hero throws their own d20, and Parley the NPCs'."""

    action = Negotiate
    title = "negotiation"
    dice_fields = DICE_FIELDS
    name_fields = frozenset(["sides", "judge", "modifiers"])

    def pinned(self, store: Store, check: Negotiate) -> Negotiate:
        sides = [names.character(store, name) for name in check.sides[: limits.CROWD + 1]]
        modifiers = check.modifiers.items()
        return replace(
            check,
            sides=tuple(side.name for side in sides),
            judge=check.judge and names.character(store, check.judge).name,
            modifiers={side_named(store, sides, name).name: each for name, each in modifiers},
            about=limits.short(check.about, "A topic", limits.NAME),
        )

    def npcs(self, store: Store, check: Negotiate) -> tuple[int, ...]:
        everyone = (names.character(store, name) for name in (*check.sides, check.judge) if name)
        return tuple(each.id for each in everyone if not each.hero)

    def hero_of(self, store: Store, check: Negotiate) -> str:
        sides = (names.exactly(store, fold(name)) for name in check.sides)
        return listed(side.name for side in sides if isinstance(side, Character) and side.hero)

    def with_hero(self, store: Store, check: Negotiate, hero: str) -> Negotiate:
        if hero in (*check.sides, self.hero_of(store, check)):
            return check
        return replace(check, sides=(hero, *check.sides))

    def billing(self, store: Store, check: Negotiate) -> Billing:
        heroes = [side for side in check.characters(store) if side.hero]
        return Billing("Negotiation", tuple(Part(hero.id, 20) for hero in heroes))

    def bonus(self, store: Store, check: Negotiate, part: Part) -> str:
        return diplomacy_bonus(store, part)

    def with_dice(
        self, store: Store, check: Negotiate, faces: Mapping[Part, Sequence[int]]
    ) -> Negotiate:
        heroes = names_of(store, [part.hero for part in faces])
        return replace(check, dice=dict(zip(heroes, (f[0] for f in faces.values()), strict=True)))

    def odds(self, store: Store, check: Negotiate) -> str:
        wins = odds_facts(store, OddsOfNegotiation, check)["wins"]
        return ", ".join(f"{chance_words(chance)} for {name}" for name, chance in wins.items())

    def settings(self, store: Store) -> Sequence[Setting]:
        return (
            Setting("sides", "Who takes part", type="lines"),
            Setting("judge", "Before a judge"),
            Setting("about", "About"),
        )

    def proposed(self, hero: str, npc: str, text: str) -> dict[str, Any]:
        return {"sides": [hero, npc], "about": text[: limits.NAME]}
