"""Marks on a check's fields, as in `die: Annotated[int | None, DICE]`.

Whatever needs a list of those fields derives it from the struct.
"""

from collections.abc import Iterable
from functools import cache
from typing import Annotated, Any, get_args, get_origin

from msgspec import Struct
from msgspec.structs import fields

# What the table rolled, or what stands in for it. A call can have none of these yet.
DICE = "holds dice"
# Characters' and groups' names: as text, in a list, or as keys.
NAMES = "holds names"
# A rung of the ladder of deals.
DEAL = "holds a deal"


class Label(Struct, frozen=True):
    """The GM can edit the field in a call, under this label. It may be one of some `words`."""

    text: str
    words: Iterable[str] = ()


@cache
def marked_fields(request: Any) -> tuple[tuple[str, Any, tuple[object, ...]], ...]:
    """The name, the type and the marks of each field that has any."""
    annotated = (each for each in fields(request) if get_origin(each.type) is Annotated)
    return tuple((each.name, get_args(each.type)[0], get_args(each.type)[1:]) for each in annotated)


def fields_holding(what: str, request: object) -> set[str]:
    """The names of those fields in a class of request."""
    return {name for name, _, marks in marked_fields(request) if what in marks}
