"""The d6: advantage and disadvantage, explosions, and critical failure."""

from collections.abc import Sequence

from msgspec import Struct

from parley.table.dice import Dice
from parley.table.house import HouseRules
from parley.table.words import Word

D6 = range(1, 7)
CONFIRMING_DICE = 2


class Edge(Word):
    NONE = "none"
    ADVANTAGE = "advantage"
    DISADVANTAGE = "disadvantage"

    @classmethod
    def of(cls, advantage: bool, disadvantage: bool) -> "Edge":
        """Ruling: neither stacks, and any of both cancel."""
        if advantage == disadvantage:
            return cls.NONE
        return cls.ADVANTAGE if advantage else cls.DISADVANTAGE

    @property
    def dice(self) -> int:
        return 1 if self is Edge.NONE else 2

    def keep(self, faces: Sequence[int]) -> int:
        return min(faces) if self is Edge.DISADVANTAGE else max(faces)


class Throw(Struct, frozen=True):
    """A d6 with all that followed it. Confirming dice are not added."""

    faces: tuple[int, ...]
    kept: int
    edge: Edge = Edge.NONE
    explosions: tuple[int, ...] = ()
    confirming: tuple[int, ...] = ()

    @property
    def value(self) -> int:
        return self.kept + sum(self.explosions)


def explodes(face: int, house: HouseRules) -> bool:
    return face == 6 and not house.plain_d6


def needs_confirming(kept: int, house: HouseRules) -> bool:
    return kept == 1 and not house.plain_d6


def is_critical_failure(confirming: Sequence[int]) -> bool:
    return tuple(confirming) == (1, 1)


def throw(dice: Dice, edge: Edge, house: HouseRules, purpose: str, can_fail: bool = True) -> Throw:
    purposes = [f"{purpose}, {n} of 2 for {edge}" for n in (1, 2)] if edge.dice > 1 else [purpose]
    faces = tuple(dice.roll(6, each) for each in purposes)
    kept = face = edge.keep(faces)
    # Rulings: only the kept die explodes, and a 1 that follows a 6 is only a 1.
    explosions = []
    while explodes(face, house):
        explosions.append(face := dice.roll(6, "the die that the 6 explodes into"))
    confirming: tuple[int, ...] = ()
    if can_fail and needs_confirming(kept, house):
        confirming = tuple(
            dice.roll(6, f"die {n + 1} of 2 to confirm the 1") for n in range(CONFIRMING_DICE)
        )
    return Throw(faces, kept, edge, tuple(explosions), confirming)
