"""What the GM can decide about an import."""

from msgspec import Struct

from parley.table.words import Word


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


class Choices(Struct, frozen=True, kw_only=True):
    """`abilities` is scores or modifiers; `level_from` is level, hd or cr.

    Each of `columns` is like `Savvy=wisdom`: a spreadsheet's heading, and what it holds.
    `system` is the game system of Foundry actors that do not state theirs.
    """

    abilities: str | None = None
    level_from: str | None = None
    columns: tuple[str, ...] = ()
    encoding: str | None = None
    system: str | None = None
