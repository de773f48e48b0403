"""Showing the players an NPC or a relationship."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec.structs import replace

from parley.engine.reports import Line, Report
from parley.engine.requests import Request
from parley.engine.turn import Turn
from parley.errors import BadInputError, ConflictError
from parley.storage.row_history import values_over_time
from parley.storage.rows import one_of
from parley.storage.store import Store
from parley.table.words import fold, listed
from parley.world import names
from parley.world.characters import Character, meet
from parley.world.groups import Group
from parley.world.secrecy.masks import part_faces
from parley.world.standings import save_standing, standing_of


def still_hidden(npcs: list[Character]) -> tuple[Line, ...]:
    hidden = listed(npc.name for npc in npcs if not npc.known)
    return (Line("Note", f"players see none of this until they know {hidden}"),) if hidden else ()


def _meant(store: Store, typed: str | Sequence[str]) -> list[Character]:
    """A group of which the players have been told stands for its members as they know them."""
    found = names.npcs_or_groups(store, typed)
    open_to_them = [
        replace(each, members=each.shown_members)
        if isinstance(each, Group) and (each.shown or each.shown_members)
        else each
        for each in found
    ]
    members = [n for each in open_to_them if isinstance(each, Group) for n in each.members]
    missing = [npc for npc in store.find(Character, id=one_of(members)) if _is_missed(store, npc)]
    everyone = [*names.members_of(store, open_to_them), *missing]
    if not (npcs := list(dict.fromkeys(everyone))):
        names.members(store, typed)
        whom = listed(each.name for each in found)
        raise ConflictError(f"The players know of no member of {whom}.", "Name the NPCs")
    return npcs


def _is_missed(store: Store, npc: Character) -> bool:
    """To leave out someone whom they think alive would tell, even if it or its group is hidden."""
    return npc.has_left_untold and any(was.value for was in values_over_time(store, npc, "known"))


class RevealNpc(Request, frozen=True):
    """Make an NPC, or a group's members, known to the players, or hide them again.

    A group that they know of stands for the members that they have been shown. Hiding a mask or
    its person takes back the unmasking too.
    """

    kind: ClassVar[str] = "reveal/npc"
    aside: ClassVar[bool] = True
    npc: str | tuple[str, ...]
    known: bool = True

    def apply(self, turn: Turn) -> Report:
        npcs = _meant(turn.store, self.npc)
        for npc in npcs:
            meet(turn, turn.store.put(replace(npc, known=self.known, met=True)))
        for npc in () if self.known else npcs:
            part_faces(turn, npc)
        whom = listed(npc.name for npc in npcs)
        return Report(
            summary=f"Players now know {whom}."
            if self.known
            else f"Took back {whom} from the players."
        )


class RevealRelationship(Request, frozen=True):
    """Show a relationship: `shown` is true, hidden, or a relationship to show in its place."""

    kind: ClassVar[str] = "reveal/relationship"
    aside: ClassVar[bool] = True
    hero: str
    npc: str
    shown: str = "true"

    def apply(self, turn: Turn) -> Report:
        heroes, npcs = names.heroes(turn.store, self.hero), _meant(turn.store, self.npc)
        word, ladder = fold(self.shown), turn.settings.house.relationship_ladder
        try:
            mask = None if word in ("true", "hidden") else ladder.read(word)
        except BadInputError as error:
            raise BadInputError(error.message, f"{error.fix}, or true or hidden") from None
        for npc in npcs:
            for hero in heroes:
                old = standing_of(turn.store, npc, hero)
                new = replace(old, shown=word != "hidden", shown_as=mask)
                save_standing(turn, npc, hero, new)
        pair = f"{listed(npc.name for npc in npcs)} to {listed(hero.name for hero in heroes)}"
        if word == "hidden":
            return Report(summary=f"Took back the relationship of {pair}.")
        return Report(
            summary=f"Players see the relationship of {pair}" + (f" as {mask}." if mask else "."),
            lines=still_hidden(npcs),
        )
