"""What the GM sees: the cast, a character's card, and what is under way."""

from collections.abc import Iterator

import msgspec
from msgspec import Struct

from parley.campaign import journal, telling
from parley.campaign.encounters import title_of
from parley.campaign.records import (
    STAT_NAMES,
    Character,
    Decides,
    Encounter,
    Group,
    Offer,
    Proposal,
    Standing,
    Visibility,
)
from parley.campaign.reports import Line
from parley.campaign.store import Store
from parley.diplomacy import Deal, Relationship
from parley.social_combat import Attribute, ClockState
from parley.table import HouseRules
from parley.table.terms import signed
from parley.table.words import fold, listed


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
    attitude: Relationship
    skills: tuple[str, ...]
    advantage: tuple[Attribute, ...]
    disadvantage: tuple[Attribute, ...]
    conviction: int | None
    fate: int | None
    met: bool
    known: bool
    talks_closed: bool


class StandingCard(Struct, frozen=True):
    """`shown` is what players see of the relationship: hidden, true, or another relationship."""

    npc: str
    hero: str
    relationship: Relationship
    inclination: int
    reason: str
    successes: int
    failures: int
    momentum: int
    stance: Relationship | None
    shown: str


class ClockCard(Struct, frozen=True):
    """`hero` is None for the party's clock."""

    id: int
    title: str
    hero: str | None
    npc: str
    goal: str
    defense: int
    progress: int
    size: int
    window: str
    tries: int
    limit: int | None
    state: ClockState
    open: bool
    when: str
    shown: Visibility


class OfferCard(Struct, frozen=True):
    id: int
    hero: str
    npcs: tuple[str, ...]
    deal: Deal
    about: str
    terms: str
    made: bool
    words: str


class GroupCard(Struct, frozen=True):
    name: str
    members: tuple[str, ...]
    decides: Decides
    leader: str | None
    words: str


class Card(Profile, frozen=True):
    """A character with its standings, its clocks, the topics it has heard and its history."""

    note: str
    lines: tuple[Line, ...]
    standings: tuple[StandingCard, ...]
    clocks: tuple[ClockCard, ...]
    heard: tuple[str, ...]
    history: tuple[journal.Entry, ...]


class Status(Struct, frozen=True):
    title: str
    scene: int
    seconds: int
    when: str
    house: HouseRules
    open_table: bool
    auto_announce: bool
    heroes: tuple[Profile, ...]
    clocks: tuple[ClockCard, ...]
    counter_offers: tuple[OfferCard, ...]


def profile(character: Character) -> Profile:
    values = {field: getattr(character, field) for field in Profile.__struct_fields__}
    values |= {stat: character.bonus(stat) for stat in STAT_NAMES}
    return Profile(**(values if character.hero else values | {"conviction": None, "fate": None}))


def stat_lines(character: Character) -> Iterator[Line]:
    d20 = [
        f"{name} {value if stat == 'level' else signed(value)}"
        for stat, name in STAT_NAMES.items()
        if stat not in tuple(Attribute) and (value := character.bonus(stat)) is not None
    ]
    edges = {"advantage": character.advantage, "disadvantage": character.disadvantage}
    d6 = [
        f"{each.title()} {value}" + "".join(f" ({edge})" for edge in edges if each in edges[edge])
        for each, value in character.attributes.items()
    ]
    pools = f"Conviction {character.conviction}, fate {character.fate}"
    yield from telling.optional(
        Stats=", ".join(d20),
        Attributes=", ".join(d6),
        Skills=", ".join(character.skills),
        Points=pools if character.hero else "",
        Attitude="" if character.hero else character.attitude,
        Derived="; ".join(character.derived),
    )


def cast(store: Store, search: str, met: bool, limit: int | None) -> list[Character]:
    """Heroes, then NPCs already met, then the rest; within each, by name."""
    found: list[Character] = []
    words = fold(search).split()[:10]
    matches = " AND ".join(["instr(key, ?)"] * len(words) or ["1"])
    for rank in ["met = 1 AND hero = 1", "met = 1 AND hero = 0", "met = 0 AND hero = 0"][: 3 - met]:
        room = -1 if limit is None else max(0, limit - len(found))
        where = f"removed = 0 AND {rank} AND {matches} ORDER BY key LIMIT ?"
        found += store.find(Character, where, *words, room)
    return found


def standing_card(store: Store, npc: Character, hero: Character) -> StandingCard:
    standing = store.standing(npc, hero)
    so_far = standing.with_npc(npc)
    return StandingCard(
        npc.name,
        hero.name,
        so_far.relationship,
        standing.inclination,
        standing.reason,
        so_far.successes,
        so_far.failures,
        so_far.momentum,
        standing.stance
        if standing.fought and standing.fought == store.settings.now.scene
        else None,
        (standing.shown_as or "true") if standing.shown else "hidden",
    )


def clock_card(store: Store, encounter: Encounter) -> ClockCard:
    clock, now = encounter.clock, store.settings.now
    return ClockCard(
        encounter.id,
        title_of(store, encounter),
        store.get(Character, encounter.hero).name if encounter.hero else None,
        store.get(Character, encounter.npc).name,
        encounter.goal,
        encounter.defense,
        clock.progress,
        clock.size,
        str(clock.window),
        clock.tries,
        clock.limit,
        clock.state,
        encounter.running and clock.next_window(now) == now,
        telling.window_words(clock, now),
        encounter.shown,
    )


def offer_card(store: Store, offer: Offer) -> OfferCard:
    hero = store.get(Character, offer.hero).name
    npcs = tuple(store.get(Character, n).name for n in offer.npcs)
    about = f" about {offer.topic}" if offer.topic else ""
    words = f"{listed(npcs)} to {hero}{about}, on {offer.deal} terms"
    return OfferCard(offer.id, hero, npcs, offer.deal, offer.topic, offer.terms, offer.made, words)


def group_card(store: Store, group: Group) -> GroupCard:
    members = tuple(store.get(Character, n).name for n in group.members)
    leader = store.get(Character, group.leader).name if group.leader else None
    how = {Decides.CONSENSUS: "by consensus", Decides.ALONE: "each deciding alone"}
    words = f"{listed(members)}, {how.get(group.decides, f'led by {leader}')}"
    return GroupCard(group.name, members, group.decides, leader, words)


def card(store: Store, character: Character, history: int | None) -> Card:
    if character.hero:
        met = "id IN (SELECT npc FROM standings WHERE hero = ?) AND +removed = 0 AND +hero = 0"
        pairs = [
            (npc, character) for npc in store.find(Character, f"{met} ORDER BY key", character.id)
        ]
        clocks = [e for e in store.find(Encounter, "running = 1") if e.hero in (None, character.id)]
    else:
        pairs = [(character, hero) for hero in store.heroes()]
        clocks = store.find(Encounter, "npc = ? ORDER BY id", character.id)
    return Card(
        **msgspec.structs.asdict(profile(character)),
        note=character.note,
        lines=tuple(stat_lines(character)),
        standings=tuple(standing_card(store, *pair) for pair in pairs),
        clocks=tuple(clock_card(store, each) for each in clocks),
        heard=tuple(p.topic for p in store.find(Proposal, "npc = ? AND key > ''", character.id)),
        history=tuple(journal.entries(store, history, about=character.id)),
    )


def status(store: Store, offers: int | None = None) -> Status:
    """With `offers`, only that many of the counter-offers: the latest."""
    settings = store.settings
    latest = store.find(Offer, "1 ORDER BY id DESC LIMIT ?", -1 if offers is None else offers)
    return Status(
        settings.title,
        settings.now.scene,
        settings.now.seconds,
        str(settings.now),
        settings.house,
        settings.open_table,
        settings.auto_announce,
        tuple(map(profile, store.heroes())),
        tuple(clock_card(store, each) for each in store.find(Encounter, "running = 1 ORDER BY id")),
        tuple(offer_card(store, offer) for offer in reversed(latest)),
    )


def grid(store: Store) -> list[list[StandingCard]]:
    """A row for each NPC who has been met, with its standing to each hero."""
    heroes = store.heroes()
    met = "removed = 0 AND met = 1 AND hero = 0 ORDER BY key"
    npcs = store.find(Character, met) if heroes else []
    return [[standing_card(store, npc, hero) for hero in heroes] for npc in npcs]


def standing_over_time(
    store: Store, npc: Character, hero: Character
) -> list[tuple[int, Relationship]]:
    """The scene of each change in the relationship, from its start to the present scene."""
    standing = store.standing(npc, hero)
    rows = store.sql.execute(
        "SELECT scene, after FROM changes CROSS JOIN journal ON journal.id = entry"
        " WHERE in_table = 'standings' AND row = ? AND state = 'live' ORDER BY changes.id",
        (standing.id,),
    )
    points = [(1, npc.attitude)]
    for scene, body in rows:
        relationship = msgspec.json.decode(body, type=Standing).with_npc(npc).relationship
        if relationship is not points[-1][1]:
            points.append((scene, relationship))
    return [*points, (store.settings.now.scene, points[-1][1])]
