"""A deed that pleases or angers NPCs and groups, and its preview."""

from typing import Any, ClassVar, TypedDict

from parley.diplomacy import Shift
from parley.engine.answers import Answer
from parley.engine.reports import Report, Tone
from parley.engine.requests import HouseChanges, Request
from parley.engine.turn import Turn
from parley.errors import BadInputError
from parley.storage.conditions import one_of
from parley.storage.store import Store
from parley.table import limits
from parley.table.house import HouseRules
from parley.table.words import counted
from parley.world import names
from parley.world.characters import check_present
from parley.world.factions.deeds import PastDeed, Pulls, gathered, on_members, pulls_of
from parley.world.factions.finding import each_named
from parley.world.factions.moving import Moved, Movement, move_lines
from parley.world.groups import Group


class DeedReport(Report, frozen=True, kw_only=True):
    moves: tuple[Moved, ...]


class DeedFacts(TypedDict):
    moves: tuple[Moved, ...]


class _Telling(Request, frozen=True):
    text: str = ""
    pleases: tuple[str, ...] = ()
    angers: tuple[str, ...] = ()
    great: bool = False
    by: str = names.PARTY

    def movement(self, store: Store, house: HouseRules) -> tuple[Movement, Pulls]:
        """Also the pulls on each group, for it to remember."""
        text = limits.short(self.text, "A deed", limits.NAME)
        check_present(*(heroes := names.heroes(store, self.by)))
        named = [(each, True) for each in each_named(store, self.pleases)]
        named += [(each, False) for each in each_named(store, self.angers)]
        if not named:
            raise BadInputError("A deed pleases or angers somebody.", "Name an NPC or a group")
        on_npcs, on_groups = pulls_of(store, named, self.great)
        groups = store.find(Group, id=one_of(on_groups))
        pulls = gathered([*on_npcs.items(), *on_members(groups, on_groups)])
        return Movement(store, house, text, pulls, heroes), on_groups

    def doer(self, store: Store, movement: Movement) -> str:
        return "the party" if names.is_party(store, self.by) else movement.heroes[0].name


class Deed(_Telling, frozen=True):
    """Something done `by` a hero or the party, which `pleases` and `angers` NPCs or groups.

    A `great` deed is worth a whole step, and also reaches a group's allies and rivals.
    """

    kind: ClassVar[str] = "deed"

    def apply(self, turn: Turn) -> DeedReport:
        store = turn.store
        if names.is_blank(text := self.text.strip()):
            raise BadInputError("A deed needs its words.", "Say what was done")
        movement, on_groups = self.movement(store, turn.settings.house)
        moves = movement.described()
        movement.store(turn)
        if on_groups:
            remembered = PastDeed(
                text=text,
                when=turn.settings.now,
                great=self.great,
                by_party=names.is_party(store, self.by),
                groups={group: tuple(pulls) for group, pulls in on_groups.items()},
                npcs=movement.sums,
                heroes=tuple(hero.id for hero in movement.heroes),
            )
            store.put(remembered)
        what = f"A {'great ' if self.great else ''}deed by {self.doer(store, movement)}"
        return DeedReport(
            summary=f"{what}, “{text}”, moves {counted(len(movement.moved), 'NPC')}.",
            lines=tuple(move_lines(moves)),
            tone=_tone({move.shift for move in moves}),
            moves=moves,
        )


def _tone(shifts: set[Shift]) -> Tone:
    pleased = shifts & {Shift.STEP_UP, Shift.REASON_FOR}
    if shifts & {Shift.STEP_DOWN, Shift.REASON_AGAINST}:
        return Tone.MIXED if pleased else Tone.BAD
    return Tone.GOOD if pleased else Tone.PLAIN


class PreviewDeed(_Telling, frozen=True):
    """Whom a deed would move, and why."""

    kind: ClassVar[str] = "deed/preview"
    facts: ClassVar[Any] = DeedFacts
    house: HouseChanges = {}

    def answer(self, store: Store, house: HouseRules) -> Answer:
        movement, _ = self.movement(store, house)
        moves, count = movement.described(), counted(len(movement.moved), "NPC")
        summary = f"This deed by {self.doer(store, movement)} would move {count}."
        return Answer(summary, {"moves": moves}, tuple(move_lines(moves)))
