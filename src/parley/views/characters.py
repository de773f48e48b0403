"""A character as the GM sees it: in brief, and as a card."""

import msgspec
from msgspec import Struct

from parley.engine.entries import Entry
from parley.engine.reports import Line
from parley.rulesets.diplomacy.rows import Proposal
from parley.rulesets.social_combat.cards import ClockCard, clocks_of
from parley.social_combat import Attribute
from parley.storage.conditions import above, one_of
from parley.storage.store import Store
from parley.views.journal import entries
from parley.views.standings import StandingCard, standing_card
from parley.world.characters import STAT_NAMES, Character, party_of
from parley.world.standings import Standing
from parley.world.stats import stat_lines


class Profile(Struct, frozen=True):
    """A character's bonuses as play uses them; None where there is nothing to go by."""

    id: int
    name: str
    hero: bool
    level: int | None
    wisdom: int | None
    charisma: int | None
    diplomacy: int | None
    bluff: int | None
    sense_motive: int | None
    mighty: int | None
    deft: int | None
    smart: int | None
    attitude: str
    skills: tuple[str, ...]
    advantage: tuple[Attribute, ...]
    disadvantage: tuple[Attribute, ...]
    conviction: int | None
    fate: int | None
    met: bool
    known: bool
    talks_closed: bool


class Card(Profile, frozen=True):
    """A character with its standings, its clocks, the topics it has heard and its history."""

    note: str
    lines: tuple[Line, ...]
    standings: tuple[StandingCard, ...]
    clocks: tuple[ClockCard, ...]
    heard: tuple[str, ...]
    history: tuple[Entry, ...]


def profile(character: Character) -> Profile:
    values = {field: getattr(character, field) for field in Profile.__struct_fields__}
    values |= {stat: character.bonus(stat) for stat in STAT_NAMES}
    return Profile(**(values if character.hero else values | {"conviction": None, "fate": None}))


def card(store: Store, character: Character, history: int | None) -> Card:
    if character.hero:
        met = one_of(store.values(Standing, "npc", hero=character.id))
        npcs = sorted(store.find(Character, id=met), key=lambda npc: npc.key)
        pairs = [(npc, character) for npc in npcs if not (npc.removed or npc.hero)]
    else:
        pairs = [(character, hero) for hero in party_of(store)]
    return Card(
        **msgspec.structs.asdict(profile(character)),
        note=character.note,
        lines=tuple(stat_lines(character)),
        standings=tuple(standing_card(store, *pair) for pair in pairs),
        clocks=clocks_of(store, character),
        heard=tuple(
            p.topic for p in store.find(Proposal, npc=character.id, key=above(""), order="key")
        ),
        history=tuple(entries(store, history, about=character.id)),
    )
