"""How a deed moves each NPC's regard for each hero. A preview and the deed itself share this."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial

from msgspec import Struct

from parley.diplomacy import Shift, deed_shift, shifted
from parley.engine.reports import Line
from parley.engine.turn import Turn
from parley.storage.conditions import one_of
from parley.storage.store import Store
from parley.table.house import HouseRules
from parley.table.terms import signed
from parley.table.words import some_of
from parley.world.characters import Character, meet
from parley.world.factions.deeds import Pull, Pulls
from parley.world.standings import Standing, save_standing

SHIFT_WORDS = {
    Shift.STEP_UP: "A step up",
    Shift.REASON_FOR: "A reason to like",
    Shift.NONE: "Not moved",
    Shift.REASON_AGAINST: "A reason to dislike",
    Shift.STEP_DOWN: "A step down",
}
_STEPS = (Shift.STEP_UP, Shift.STEP_DOWN)
_MOST_NAMED = 30


class Moved(Struct, frozen=True):
    """NPCs who are moved alike, and for the same cause. `change` says where a step leads."""

    npcs: tuple[str, ...]
    shift: Shift
    change: str
    why: str

    @property
    def whom(self) -> str:
        return some_of(self.npcs, _MOST_NAMED)


class Movement:
    """What a deed would do between some NPCs and some heroes, worked out but not yet stored.

    Ruling: the dead and the gone are not moved.
    """

    def __init__(
        self, store: Store, house: HouseRules, text: str, pulls: Pulls, heroes: Sequence[Character]
    ) -> None:
        self.heroes, self._pulls = heroes, pulls
        found = store.each(Character, id=one_of(pulls), order="key")
        self.npcs = [npc for npc in found if npc.present and not npc.hero]
        self.shifts = {npc.id: deed_shift(p.points for p in pulls[npc.id]) for npc in self.npcs}
        self._step = {s: cache(partial(shifted, shift=s, house=house)) for s in _STEPS}
        self._text, self._now = text, store.settings.now
        standings = store.each(Standing, npc=one_of(self.shifts))
        self._standings = {(each.npc, each.hero): each for each in standings}

    @property
    def sums(self) -> dict[int, int]:
        return {npc.id: sum(pull.points for pull in self._pulls[npc.id]) for npc in self.npcs}

    @property
    def moved(self) -> list[Character]:
        return [npc for npc in self.npcs if self.shifts[npc.id] is not Shift.NONE]

    def store(self, turn: Turn) -> None:
        meet(turn, *self.heroes, *self.moved)
        for npc in self.moved:
            for hero in self.heroes:
                if (after := self._after(npc, hero)).shown:
                    save_standing(turn, npc, hero, after)
                else:
                    turn.store.put(after)

    def described(self) -> tuple[Moved, ...]:
        """The best news first."""
        alike = defaultdict(list)
        for npc in self.npcs:
            pulls = tuple(self._pulls[npc.id])
            alike[self.shifts[npc.id], self._change(npc), pulls].append(npc.name)
        moves = (
            Moved(tuple(names), shift, change, _why(pulls))
            for (shift, change, pulls), names in alike.items()
        )
        return tuple(sorted(moves, key=lambda move: list(Shift).index(move.shift)))

    def _before(self, npc: Character, hero: Character) -> Standing:
        return self._standings.get((npc.id, hero.id)) or Standing(npc=npc.id, hero=hero.id)

    def _after(self, npc: Character, hero: Character) -> Standing:
        before, shift = self._before(npc, hero), self.shifts[npc.id]
        if shift in _STEPS:
            return before.moved(npc, self._step[shift])
        return before.with_reason(self._text, shift is Shift.REASON_FOR, self._now)

    def _change(self, npc: Character) -> str:
        if (step := self._step.get(self.shifts[npc.id])) is None:
            return ""
        heroes = defaultdict(list)
        for hero in self.heroes:
            now = self._before(npc, hero).with_npc(npc)
            old, new = now.relationship, step(now).relationship
            heroes[f"stays {old}" if old == new else f"from {old} to {new}"].append(hero.name)
        if len(heroes) == 1:
            return next(iter(heroes))
        return "; ".join(f"{change} for {some_of(names)}" for change, names in heroes.items())


def _why(pulls: Sequence[Pull]) -> str:
    if len(pulls) == 1:
        return pulls[0].why
    return "; ".join(f"{pull.why} ({signed(pull.points)})" for pull in pulls)


def move_lines(moves: Iterable[Moved]) -> Iterator[Line]:
    for move in moves:
        change = f" ({move.change})" if move.change else ""
        yield Line(SHIFT_WORDS[move.shift], f"{move.whom}{change}: {move.why}")
