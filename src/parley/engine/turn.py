"""What an action is, who plays it, and what it has to hand while it is played."""

from collections.abc import Collection, Iterable, Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING, Any, ClassVar, Protocol, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from parley.engine.reports import AsPlayed, CheckReport, Line, Report
from parley.engine.requests import Faces, given_fields
from parley.errors import BadInputError, RuleError, enforce
from parley.storage.store import Store
from parley.table import Dice, Moment, RandomDice, Span, TypedDice
from parley.table.dice import MixedDice, NotedDice

R = TypeVar("R", bound=Report)
_GIVE_FACES = ("roll", "seed", "die", "dice", "bluff_die", "npc_die")
R_co = TypeVar("R_co", bound=Report, covariant=True)


class Actor(Struct, frozen=True):
    """The journal records the `name`. `hero` is the id of the hero whom a player acts for."""

    name: str
    hero: int | None = None


GM = Actor("GM")


if TYPE_CHECKING:
    from parley.engine.rule_sets import Rulebook


class Turn:
    """One action in progress, inside its transaction.

    `mentions` are the characters in whose histories it will stand. An action that plays another
    in its place gives that one's kind as `played_as`, and the journal records it so. Forcing an
    action lifts every rule or, with `overriding`, only those that it names.
    """

    def __init__(
        self,
        store: Store,
        rules: "Rulebook",
        actor: Actor = GM,
        overriding: Collection[str] | None = None,
    ) -> None:
        self.store = store
        self.rules = rules
        self.actor = actor
        self.overriding = overriding
        self.settings = store.settings
        self.mentions: set[int] = set()
        self.overruled: list[str] = []
        self.played_as = ""
        self.told: tuple[str, ...] = ()
        # For a check that is played again: how it was played, and the source of any new dice.
        self.again: tuple[AsPlayed, Dice] | None = None
        self._noted: NotedDice | None = None
        self._typed: TypedDice | None = None
        self._duration: Span | None = None

    def dice(self, roll: Faces, seed: int | None, named: Sequence[int | None] = ()) -> Dice:
        """The table's dice where any were given, and otherwise Parley's.

        `roll` is every die. `named` has a place for each, with None where Parley is to roll.
        """
        played, fresh = self.again or (AsPlayed("", {}), RandomDice(seed))
        if roll is None:
            faces = (old if new is None else new for new, old in zip_longest(named, played.faces))
            source: Dice = MixedDice(faces, fresh)
        else:
            source = self._typed_dice(roll, seed, named)
        self._noted = NotedDice(source, played.points, fresh)
        return self._noted

    def _typed_dice(
        self, roll: str | tuple[int, ...], seed: int | None, named: Sequence[int | None]
    ) -> Dice:
        if any(face is not None for face in named):
            raise BadInputError(
                "A roll lists every die, so no die can be given by name beside it.",
                "Give one or the other",
            )
        if seed is not None:
            raise BadInputError("A seed is for dice that Parley rolls.", "Give dice or a seed")
        self._typed = TypedDice(roll)
        return self._typed

    def with_playing(self, action: "Action[Any]", report: R) -> R:
        """The report of a check that has just been made, with how it was played."""
        if not isinstance(report, CheckReport) or report.played or report.struck:
            return report
        given = {k: v for k, v in given_fields(action).items() if k not in _GIVE_FACES}
        request = msgspec.json.decode(msgspec.json.encode(given))
        dice = self._noted or NotedDice(RandomDice())
        return replace(
            report, played=AsPlayed(action.kind, request, tuple(dice.faces), dice.points)
        )

    def enforce(self, prohibitions: Iterable[RuleError], force: bool) -> None:
        for prohibition in prohibitions:
            is_named = self.overriding is None or prohibition.rule in self.overriding
            self.overruled += enforce([prohibition], force and is_named)

    def notify(self, event: object) -> list[Line]:
        """Let every rule set react to an event, and gather what they say of it."""
        listeners = self.rules.listeners_to(type(event))
        return [line for listener in listeners for line in listener(self, event) or ()]

    def move_to(self, moment: Moment) -> None:
        self.settings = self.store.put(replace(self.store.settings, now=moment))

    def set_duration(self, duration: str | None) -> Span | None:
        """Have game time pass once the action is over."""
        self._duration = Span.parse(duration) if duration else None
        return self._duration

    @property
    def ends_at(self) -> Moment:
        """The time once the action's duration has passed."""
        now = self.settings.now
        return now.after(self._duration) if self._duration else now

    def finish(self) -> Moment:
        """Close the action, and return the moment at which it happened."""
        if self._typed:
            self._typed.finish()
        at = self.settings.now
        if self._duration:
            self.move_to(self.ends_at)
        return at


class Action(Protocol[R_co]):
    """A request that changes the campaign."""

    kind: ClassVar[str]

    @classmethod
    def only_tells(cls, summary: str) -> bool: ...

    def apply(self, turn: Turn) -> R_co: ...
