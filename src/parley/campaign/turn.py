"""What an action is, and what it has to hand while it is played."""

from collections.abc import Iterable
from typing import ClassVar, Protocol, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from parley.campaign.records import Character, Sighting
from parley.campaign.reports import Report
from parley.campaign.store import Store
from parley.errors import BadInputError, RuleError
from parley.table import Dice, Moment, RandomDice, Span, TypedDice
from parley.table.prohibitions import enforce

R_co = TypeVar("R_co", bound=Report, covariant=True)
Faces = str | tuple[int, ...] | None


class Request(Struct, frozen=True, forbid_unknown_fields=True):
    """An action or a question, as plain data. Words and names are as a GM would type them."""


class Turn:
    """One action in progress, inside its transaction."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.settings = store.settings
        self.mentions: set[int] = set()
        self.overruled: list[str] = []
        self._typed: TypedDice | None = None
        self._duration: Span | None = None

    def dice(self, roll: Faces, seed: int | None) -> Dice:
        """The table's dice if any were given, else Parley's."""
        if roll is None:
            return RandomDice(seed)
        if seed is not None:
            raise BadInputError("A seed is for dice that Parley rolls.", "Give dice or a seed")
        self._typed = TypedDice(roll)
        return self._typed

    def enforce(self, bars: Iterable[RuleError], force: bool) -> None:
        self.overruled += enforce(bars, force)

    def meet(self, *characters: Character) -> None:
        """Put this action in the characters' histories, and them ahead of the bestiary."""
        for character in characters:
            self.mentions.add(character.id)
            if not character.met:
                self.store.put(replace(self.store.get(Character, character.id), met=True))

    def sight(self, what: str, hero: Character, npcs: Iterable[Character], stakes: str = "") -> int:
        """Open the players' side of a check; `show` fills it in."""
        sighting = Sighting(
            what=what,
            hero=hero.id,
            npcs=tuple(npc.id for npc in npcs),
            scene=self.settings.now.scene,
            stakes=stakes,
            announced=self.settings.auto_announce,
        )
        return self.store.put(sighting).id

    def show(self, sighting: int, **parts: object) -> Sighting:
        return self.store.put(replace(self.store.get(Sighting, sighting), **parts))

    def move_to(self, moment: Moment) -> None:
        self.settings = self.store.put(replace(self.settings, now=moment))

    def last(self, duration: str | None) -> Span | None:
        """Have game time pass once the action is over."""
        self._duration = Span.parse(duration) if duration else None
        return self._duration

    def finish(self) -> Moment:
        """Close the action, and return the moment at which it happened."""
        if self._typed:
            self._typed.finish()
        at = self.settings.now
        if self._duration:
            self.move_to(at.after(self._duration))
        return at


class Action(Protocol[R_co]):
    """A change to the campaign. `kind` names it in the journal and in the HTTP API."""

    kind: ClassVar[str]

    def apply(self, turn: Turn) -> R_co: ...
