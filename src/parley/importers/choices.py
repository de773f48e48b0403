"""What the GM can decide about an import."""

from parley.table.words import Word
from parley.world.sources import Choices

__all__ = ["Abilities", "Choices", "LevelFrom", "System"]


class Abilities(Word):
    SCORES = "scores"
    MODIFIERS = "modifiers"


class LevelFrom(Word):
    LEVEL = "level"
    HD = "hd"
    CR = "cr"

    @classmethod
    def _missing_(cls, value: object) -> "LevelFrom":
        return cls.HD if str(value).lower().startswith("hit") else super()._missing_(value)


class System(Word):
    """A Foundry game system."""

    DND5E = "dnd5e"
    PF2E = "pf2e"
    PF1 = "pf1"
    D35E = "d35e"
