"""Actions and questions, as plain data."""

from typing import Any, ClassVar, TypeVar

import msgspec
from msgspec import Struct

from parley.errors import BadInputError
from parley.storage.rows import defaults_of
from parley.table import limits

T = TypeVar("T")
Faces = str | tuple[int, ...] | None
HouseChanges = dict[str, str | int | bool]


class Request(Struct, frozen=True, forbid_unknown_fields=True):
    """An action or a question. Words and names are as a GM would type them.

    `kind` names it in the journal and in the HTTP API. An action that is an `aside` changes no
    result, so the checks before it can still be amended.
    """

    kind: ClassVar[str]
    aside: ClassVar[bool] = False
    longest_list: ClassVar[int] = limits.LIST

    @classmethod
    def only_tells(cls, summary: str) -> bool:
        """Whether the entry with this summary was an aside."""
        return cls.aside


def given_fields(request: Any) -> dict[str, Any]:
    """Those that are not at their defaults."""
    defaults = defaults_of(type(request))
    given = msgspec.structs.asdict(request).items()
    return {k: v for k, v in given if v != defaults.get(k, msgspec.NODEFAULT)}


def checked_request(request: T) -> T:
    """The request, if each field has its declared type, can be stored, and is within the limit."""
    try:
        request = msgspec.json.decode(msgspec.json.encode(request), type=type(request))
    except UnicodeEncodeError:
        raise BadInputError("Some of that text is not valid Unicode.", "Type it again") from None
    except (msgspec.ValidationError, TypeError) as fault:
        raise malformed(fault) from None
    if isinstance(request, Request):
        for field in request.__struct_fields__:
            _check_lists(getattr(request, field), field, request.longest_list)
    return request


def _check_lists(value: object, field: str, most: int) -> None:
    if value and isinstance(value, list | tuple | dict):
        limits.few(value, field_label(field), most)
        for each in value.values() if isinstance(value, dict) else value:
            _check_lists(each, field, most)


_WANTED = {
    "int": "a whole number",
    "float": "a number",
    "str": "text",
    "bool": "true or false",
    "array": "a list",
    "object": "a set of named values",
}


def field_label(field: str) -> str:
    return field.replace("_", " ").capitalize()


def malformed(fault: Exception) -> BadInputError:
    """A fault that msgspec found, in words that a GM can act on."""
    cause, _, place = str(fault).partition(" - at ")
    field = field_label(place.strip("`$.").removesuffix("[...]")) or "The request"
    quoted = cause.split("`")[1::2]
    if cause.startswith("Expected") and quoted:
        wanted = [_WANTED[kind] for kind in quoted[0].split(" | ") if kind in _WANTED]
        return BadInputError(f"{field} must be {' or '.join(wanted) or 'something else'}.")
    if "missing required field" in cause:
        return BadInputError(f"{field_label(quoted[0])} is missing.", "Fill it in")
    if "unknown field" in cause:
        return BadInputError(f"{field} has no field “{quoted[0]}”.")
    return BadInputError(f"{field} cannot be read: {cause[:200]}.")
