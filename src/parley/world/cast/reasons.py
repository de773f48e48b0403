"""Adding, editing and striking out an NPC's reasons for and against a hero."""

from typing import ClassVar

from msgspec.structs import replace

from parley.engine.reports import Line, Report, Tone
from parley.engine.requests import Request
from parley.engine.turn import Turn
from parley.errors import BadInputError, NotFoundError, Remedy
from parley.table import limits
from parley.table.words import counted, listed
from parley.world import names
from parley.world.standings import Reason, add_reason, on_balance, save_standing, standing_of


class AddReason(Request, frozen=True):
    """Give an NPC or group one more reason to like a hero or the `party`, or to dislike them."""

    kind: ClassVar[str] = "reason/add"
    hero: str
    npc: str
    text: str
    in_favor: bool = True

    def apply(self, turn: Turn) -> Report:
        text = _worded(self.text)
        heroes, npcs = names.heroes(turn.store, self.hero), names.members(turn.store, self.npc)
        followed = [add_reason(turn, n, hero, text, self.in_favor) for n in npcs for hero in heroes]
        who = f"{listed(npc.name for npc in npcs)} {'has' if len(npcs) == 1 else 'have'}"
        feeling = f"{'like' if self.in_favor else 'dislike'} {listed(h.name for h in heroes)}"
        return Report(
            summary=f"{who} a reason to {feeling}: {text}",
            lines=tuple(Line("Standing", words) for words in followed),
            tone=Tone.GOOD if self.in_favor else Tone.BAD,
        )


class _OnReason(Request, frozen=True):
    hero: str
    npc: str
    number: int

    def _revised(self, old: Reason) -> Reason | None:
        raise NotImplementedError

    def apply(self, turn: Turn) -> Report:
        hero = names.character(turn.store, self.hero, hero=True)
        npc = names.character(turn.store, self.npc, hero=False)
        standing = standing_of(turn.store, npc, hero)
        reasons = list(standing.reasons)
        if not 1 <= self.number <= len(reasons):
            raise NotFoundError(
                f"{npc.name} has {counted(len(reasons), 'reason')} about {hero.name},"
                f" and none is number {self.number}.",
                "See them",
                remedy=Remedy("show", {"name": npc.name}),
            )
        old = reasons[self.number - 1]
        new = self._revised(old)
        reasons[self.number - 1 : self.number] = [new] if new else []
        standing = save_standing(turn, npc, hero, standing.with_reasons(reasons))
        reason = new or old
        whose = f"{npc.name}’s reason to {'like' if reason.in_favor else 'dislike'} {hero.name}"
        return Report(
            summary=f"{'Edited' if new else 'Struck out'} {whose}: {reason.words}",
            lines=(Line("Standing", f"{npc.name} {on_balance(standing, hero)}"),),
        )


class EditReason(_OnReason, frozen=True):
    """Change a reason's words or its side. A pair's reasons are numbered from 1, oldest first."""

    kind: ClassVar[str] = "reason/edit"
    text: str | None = None
    in_favor: bool | None = None

    def _revised(self, old: Reason) -> Reason:
        if self.text is None and self.in_favor is None:
            raise BadInputError("Nothing is given to change.", "Give new words, or the other side")
        return replace(
            old,
            text=old.text if self.text is None else _worded(self.text),
            in_favor=old.in_favor if self.in_favor is None else self.in_favor,
        )


class StrikeReason(_OnReason, frozen=True):
    """Strike out a reason, so that it no longer counts. The journal keeps it."""

    kind: ClassVar[str] = "reason/strike"

    def _revised(self, old: Reason) -> None:
        return None


def _worded(text: str) -> str:
    if not (text := limits.short(text, "A reason")):
        raise BadInputError("A reason needs words.", "Say what happened, as in “spared his life”")
    return text
