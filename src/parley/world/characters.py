"""Heroes and NPCs."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import force_setattr, replace

from parley.diplomacy import Relationship
from parley.engine.reports import Line, Who, optional_lines
from parley.engine.turn import Turn
from parley.errors import ConflictError, MissingStatError, Remedy
from parley.lazy import lazy_imports
from parley.storage.rows import NO_EFFECT, Index, Row, Settings, above, containing
from parley.storage.store import Store
from parley.storage.text_index import words_in
from parley.table.games import Attribute, Game
from parley.table.house import HouseRules
from parley.table.terms import signed
from parley.table.words import digest, fold, unaccented
from parley.world.sources import Source

with lazy_imports(globals()):
    from parley.world.people.finding import fitting

STAT_NAMES = {
    "level": "level",
    "wisdom": "Wisdom",
    "charisma": "Charisma",
    "diplomacy": "Diplomacy",
    "bluff": "Bluff",
    "sense_motive": "Sense Motive",
    "mighty": "Mighty",
    "deft": "Deft",
    "smart": "Smart",
}
_UNTRAINED = {"diplomacy": "charisma", "bluff": "charisma", "sense_motive": "wisdom"}


class UnseenPoint(Struct, frozen=True):
    """A point that was spent on a check which the table did not see."""

    pool: str
    sightings: tuple[int, ...]


class Character(Row, frozen=True, kw_only=True):
    """A hero or an NPC. A removed one stays, unlisted, so that history keeps its subject.

    `retired` is dead, gone or empty. `retired_as_seen` is what the players have been told of it.
    A mask is a character too, a `mask_of` its person, and was `unmasked` in that scene, if ever:
    the players then know both.
    Players see the `line` and the `portrait` of whomever they know, and never the `place`.
    """

    table = "characters"
    in_checks = NO_EFFECT
    refers_to = {"portrait": "pictures", "mask_of": "characters"}
    indexes = (
        Index(("key",), unique=True, unless="removed"),
        Index(("removed", "met", "hero", "key")),
        Index(("removed", "known", "key")),
        Index(("talks_closed",)),
        Index(("mask_of",)),
        Index(("portrait",)),
    )
    searchable = ("name", "line", "place", "note")
    name: str
    key: str
    hero: bool = False
    level: int | None = None
    wisdom: int | None = None
    charisma: int | None = None
    diplomacy: int | None = None
    bluff: int | None = None
    sense_motive: int | None = None
    attitude: str = Relationship.INDIFFERENT
    mighty: int | None = None
    deft: int | None = None
    smart: int | None = None
    skills: tuple[str, ...] = ()
    advantage: tuple[Attribute, ...] = ()
    disadvantage: tuple[Attribute, ...] = ()
    conviction: int = 3
    full_conviction: int = 3
    fate: int = 3
    full_fate: int = 3
    unseen_points: tuple[UnseenPoint, ...] = ()
    note: str = ""
    line: str = ""
    place: str = ""
    portrait: int | None = None
    mask_of: int | None = None
    unmasked: int | None = None
    derived: tuple[str, ...] = ()
    source: Source | None = None
    merged: tuple[Source, ...] = ()
    met: bool = False
    known: bool = False
    removed: bool = False
    retired: str = ""
    retired_as_seen: str = ""
    talks_closed: bool = False
    closed_in_fight: int | None = None

    def __post_init__(self) -> None:
        force_setattr(self, "attitude", Relationship.if_printed(self.attitude))

    def __hash__(self) -> int:
        # What an import file said is a dict, which has no hash.
        return hash(self.id)

    def reveals(self) -> dict[str, object]:
        is_seen = (self.known or self.hero) and not self.removed
        return {
            f"the NPC {self.name}": self.known and not (self.removed or self.hero),
            f"what became of {self.name}": (self.known or self.hero) and self.retired_as_seen,
            f"a line about {self.name}": is_seen and self.line,
            f"a picture of {self.name}": is_seen and self.portrait,
            f"who {self.name} is": self.unmasked,
        }

    @property
    def person(self) -> int:
        """The id of whoever is behind this face."""
        return self.mask_of or self.id

    @property
    def portrait_address(self) -> str:
        """Made of the name and the picture alone, so it tells nobody who sees those any more."""
        return digest(f"{self.key} {self.portrait}")[:32] if self.portrait else ""

    @property
    def present(self) -> bool:
        return not (self.retired or self.removed)

    @property
    def has_left_untold(self) -> bool:
        return bool(self.retired) and not self.retired_as_seen

    def bonus(self, stat: str) -> int | None:
        """A stat as play uses it: an untrained skill is its ability."""
        value: int | None = getattr(self, stat)
        return self.bonus(_UNTRAINED[stat]) if value is None and stat in _UNTRAINED else value

    def need(self, stat: str) -> int:
        if (value := self.bonus(stat)) is None:
            raise MissingStatError(
                f"{self.name} has no {STAT_NAMES[stat]}.",
                "Fill it in",
                remedy=Remedy("edit", {"name": self.name}, (stat,)),
            )
        return value

    @property
    def attributes(self) -> dict[Attribute, int]:
        """Those of Mighty, Deft and Smart that the character has."""
        return {each: value for each in Attribute if (value := self.bonus(each)) is not None}

    def lacking(self, stats: Iterable[str]) -> dict[str, str]:
        """Those of these stats that the character has not got, each with its name."""
        return {stat: STAT_NAMES[stat] for stat in stats if self.bonus(stat) is None}

    @property
    def lacking_for_diplomacy(self) -> dict[str, str]:
        return self.lacking(["diplomacy"] if self.hero else ["level", "wisdom"])

    @property
    def plays_diplomacy(self) -> bool:
        return not self.lacking_for_diplomacy


class Withdrawn(Struct, frozen=True):
    """The event when a character leaves play, or changes between hero and NPC.

    `why` is dead, gone, removed or recast. Listeners say what that leaves open. The dead and the
    gone can come back, and players do not know of them until they are told.
    """

    character: Character
    why: str = "removed"


class Arrived(Struct, frozen=True):
    """The event when a hero joins the party, or anyone who was dead or gone is back in play."""

    character: Character


def is_thought_alive(npc: Character) -> bool:
    return npc.known and npc.has_left_untold


def check_present(*characters: Character) -> None:
    """Ruling: the dead and the gone make and take no checks."""
    for each in characters:
        if each.retired:
            raise ConflictError(
                f"{each.name} is {each.retired}, and takes no part in play.",
                "Bring them back",
                remedy=Remedy("unretire", {"name": each.name}, label=f"Bring {each.name} back"),
            )


def party_of(store: Store) -> list[Character]:
    """The heroes in play, without the dead and the gone."""
    return store.find(Character, removed=False, met=True, hero=True, retired="", order="key")


def game_of(store: Store) -> Game:
    """The GM's choice or, until there is one, whatever the heroes have stats for."""
    if chosen := store.settings.game:
        return Game(chosen)
    heroes = party_of(store)
    diplomacy = any(hero.plays_diplomacy for hero in heroes)
    if diplomacy == any(hero.attributes for hero in heroes):
        return Game.BOTH
    return Game.DIPLOMACY if diplomacy else Game.SOCIAL_COMBAT


def party_as_counted(store: Store) -> list[Character]:
    """With any whom the players do not know to have left it, since their absence would tell."""
    heroes = store.find(Character, removed=False, met=True, hero=True, order="key")
    return [hero for hero in heroes if not (hero.retired and hero.retired_as_seen)]


def cast_of(store: Store, search: str, met: bool, limit: int | None) -> list[Character]:
    """Heroes, then NPCs already met, then (unless `met`) the rest. A mask stands for its person.

    Within each, those whose names fit come first. One whose whole name is typed comes before all.
    """
    words, found = words_in(search), dict[int, Character]()
    wanted: dict[str, Any] = {"removed": False, "mask_of": None, "order": "key", "limit": limit}
    wanted |= {"id": fitting(store, words)} if words else {}
    ranks = [(True, True), (True, False)] + ([] if met else [(False, False)])
    for is_met, is_hero in ranks:
        for name in [containing(*words), containing()] if words else [containing()]:
            if limit is None or len(found) < limit:
                rows = store.each(Character, met=is_met, hero=is_hero, key=name, **wanted)
                found |= {each.id: each for each in rows}
    cast = sorted(found.values(), key=lambda each: not is_called(each.key, search))
    exact = store.first(Character, removed=False, key=fold(search)) if words else None
    if exact and (exact.met or not met):
        cast = [store.get(Character, exact.person), *(c for c in cast if c.id != exact.person)]
    return cast[:limit]


def faces_of(store: Store, face: Character) -> list[Character]:
    """The person behind it, then each of that person's masks."""
    person, *masks = faces_ever(store, face)
    return [person, *(mask for mask in masks if not mask.removed)]


def faces_ever(store: Store, face: Character) -> list[Character]:
    """As `faces_of`, with the masks that have been removed, since what they did is the person's."""
    return [store.get(Character, face.person), *store.find(Character, mask_of=face.person)]


def all_faces(store: Store, some: Iterable[int]) -> list[int]:
    """The ids of these characters, and of every other face that the same people have had."""
    return [face.id for n in some for face in faces_ever(store, store.get(Character, n))]


def masks_in(store: Store) -> list[Character]:
    """All but the removed. Ordering them in SQL would walk through the whole cast."""
    masks = store.each(Character, mask_of=above(0), order="")
    return sorted((mask for mask in masks if not mask.removed), key=lambda mask: mask.id)


def is_called(key: str, typed: str) -> bool:
    """Whether the whole of a name is typed, with its accents or without."""
    return unaccented(key) == unaccented(fold(typed))


def meet(turn: Turn, *characters: Character) -> None:
    """Put this action in the characters' histories, and them ahead of the bestiary."""
    for character in characters:
        turn.mentions.add(character.id)
        if not character.met:
            turn.store.put(replace(turn.store.get(Character, character.id), met=True))


def who_is(character: Character) -> Who:
    return Who(character.id, character.name)


def pools_in(house: HouseRules, game: str) -> dict[str, str]:
    """The points that heroes have, with their names. Until a `game` is chosen, both are played."""
    played = Game(game or Game.BOTH)
    pools = {"conviction": "Conviction"} if played.has_diplomacy and house.conviction else {}
    return pools | ({"fate": "fate"} if played.has_social_combat else {})


def face_lines(character: Character) -> Iterator[Line]:
    portrait = "yes" if character.portrait else ""
    return optional_lines(Line=character.line, Place=character.place, Portrait=portrait)


def pool_words(conviction: int | None, fate: int | None, house: HouseRules, game: str) -> str:
    points = {"conviction": conviction, "fate": fate}
    return ", ".join(f"{name} {points[pool]}" for pool, name in pools_in(house, game).items())


def stat_lines(character: Character, settings: Settings) -> Iterator[Line]:
    """Without those of a game that the GM has said is not played."""
    game = Game(settings.game or Game.BOTH)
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
    points = pool_words(character.conviction, character.fate, settings.house, game)
    yield from optional_lines(
        Stats=", ".join(d20) if game.has_diplomacy else "",
        Attributes=", ".join(d6) if game.has_social_combat else "",
        Skills=", ".join(character.skills),
        Points=points if character.hero else "",
        Relationship="" if character.hero else character.attitude,
        Derived="; ".join(character.derived),
    )
