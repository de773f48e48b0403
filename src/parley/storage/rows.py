"""What a row of the campaign's state is."""

from collections.abc import Mapping
from typing import ClassVar, NamedTuple

from msgspec import Struct


class Index(NamedTuple):
    """Fields by which rows are found quickly. A `unique` one can exempt rows by a flag."""

    fields: tuple[str, ...]
    unique: bool = False
    unless: str = ""


class Row(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """A field at its default is not stored, so a row's defaults are part of the file format.

    Every kind of row names its `table`, and says what it refers to and what it reveals.
    `refers_to` maps each field that holds ids to the table of those ids.
    """

    table: ClassVar[str]
    refers_to: ClassVar[Mapping[str, str]]
    indexes: ClassVar[tuple[Index, ...]] = ()
    id: int = 0

    def reveals(self) -> dict[str, object]:
        """Each secret that this row can show the players, with the form in which it does.

        A false value means that the row keeps the secret. An undo or a redo that would give one
        a new true value asks first.
        """
        raise NotImplementedError


RowKinds = Mapping[str, type[Row]]


def check_declared(kind: type[Row]) -> None:
    """A kind of row that says nothing about itself must not pass as harmless."""
    if not hasattr(kind, "refers_to") or kind.reveals is Row.reveals:
        raise TypeError(f"{kind.__name__} must declare `refers_to` and `reveals`.")
    if unknown := set(kind.refers_to) - set(kind.__struct_fields__):
        raise TypeError(f"{kind.__name__} has no field {unknown.pop()} to refer with.")
