"""A kind of thing that the players can be told of. The part that owns its rows registers it."""

from collections.abc import Collection, Iterable
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct

from parley.engine.rule_sets import Rulebook
from parley.engine.turn import Turn
from parley.lazy import lazy_imports
from parley.storage.rows import Row
from parley.storage.store import Store
from parley.world.secrecy.known import Known
from parley.world.secrecy.sightings import Sighting

with lazy_imports(globals()):
    from parley.engine.follow_ups import Step

R = TypeVar("R", bound=Row)
# What follows this in a sentence is compared, but not shown.
UNSAID = "\0\0"


class Waiting(Struct, frozen=True):
    """What the players would hear, and `why` that would give away something else, if it would.

    It is `secret` if the GM made it so. `ways` take the place of a plain Tell.
    """

    text: str
    why: str = ""
    secret: bool = False
    ways: tuple["Step", ...] = ()


class Tellable(Generic[R]):
    """Only `row` is needed. What a method returns for the players must follow from
    what they were told.

    `section` names the key of the players' view that `seen` fills. A kind whose changes can wait
    has a `digit` of its own, which ends their numbers in the list of what is untold.
    """

    row: type[R]
    section: ClassVar[str] = ""
    digit: ClassVar[int | None] = None

    def said(self, known: Known, row: R) -> Iterable[str]:
        """All that the players have of one row, in sentences. These are compared."""
        return ()

    def may_show(self, row: R) -> bool:
        """False spares a changed row the comparison."""
        return any(row.reveals().values())

    def resting_on(self, store: Store, rules: Rulebook, changed: "Changed") -> Iterable[int]:
        """The ids of other rows that may look different after these changes."""
        return ()

    def seen(self, known: Known) -> tuple[Any, ...]:
        """Its section of the view, with no ids and in an order that tells nothing."""
        return ()

    def still_open(self, known: Known) -> Iterable[str]:
        """Its sentences for the end of the players' recap."""
        return ()

    def untold(self, known: Known, rules: Rulebook) -> Iterable[int]:
        """An id for each thing that may be waiting, the latest first."""
        return ()

    def waiting(self, known: Known, rules: Rulebook, thing: int) -> Waiting | None:
        """None if nothing by that id is waiting."""
        return None

    def tell(self, turn: Turn, thing: int, terms: bool) -> None:
        raise NotImplementedError


class Changed(Struct, frozen=True):
    """The `characters` whom players now know differently, whether any `groups` changed, and
    the `sightings` that did."""

    characters: frozenset[int]
    groups: bool
    sightings: tuple[Sighting, ...]


def tellables(rules: Rulebook, tables: Collection[str] | None = None) -> list[Tellable[Any]]:
    """Every kind, or those of some `tables`, which leaves the others unloaded."""
    every = (each for part in rules.parts for each in part.tellables.items())
    return [kind() for table, kind in every if tables is None or table in tables]
