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


class Choices(Struct, frozen=True, kw_only=True):
    """`abilities` is scores or modifiers; `level_from` is level, hd or cr.

    Each of `columns` is like `Savvy=wisdom`: a spreadsheet's heading, and what it holds.
    """

    abilities: str | None = None
    level_from: str | None = None
    columns: tuple[str, ...] = ()
    encoding: str | None = None
