"""Making two groups allies or rivals."""

from typing import ClassVar

from msgspec.structs import replace

from parley.engine.reports import Report, optional_lines
from parley.engine.requests import Request
from parley.engine.turn import Turn
from parley.errors import BadInputError, ConflictError
from parley.storage.store import Store
from parley.world.factions.finding import group_named
from parley.world.groups import Bond, Group, Tie


def tie_between(store: Store, one: Group, other: Group) -> Tie:
    """The pair's tie, which is unsaved and has the bond `none` if they have none."""
    if one.id == other.id:
        raise BadInputError(f"{one.name} cannot be tied to itself.", "Name two groups")
    first, second = sorted((one.id, other.id))
    found = store.first(Tie, first=first, second=second)
    return found or Tie(first=first, second=second, bond=Bond.NONE)


class TieGroups(Request, frozen=True):
    """Say what two groups are to each other: `bond` is allies, rivals or none."""

    kind: ClassVar[str] = "group/tie"
    first: str
    second: str
    bond: str

    def apply(self, turn: Turn) -> Report:
        store, bond = turn.store, Bond(self.bond)
        one, other = group_named(store, self.first), group_named(store, self.second)
        tie, pair = tie_between(store, one, other), f"{one.name} and {other.name}"
        words = "neither allies nor rivals" if bond is Bond.NONE else bond
        if tie.bond is bond:
            raise ConflictError(f"{pair} are already {words}.")
        if bond is Bond.NONE:
            store.delete(tie)
        else:
            store.put(replace(tie, bond=bond))
        seen = tie.shown and one.shown and other.shown
        lines = optional_lines(Players="see this change, since the tie was shown" if seen else "")
        return Report(summary=f"{pair} are now {words}.", lines=tuple(lines))
