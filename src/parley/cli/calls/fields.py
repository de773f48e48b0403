"""A check's fields, typed as `KEY=VALUE`."""

from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec import inspect

from parley.cli.options import pairs
from parley.errors import BadInputError
from parley.table.words import fold, listed

_YES_OR_NO = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}


def typed_body(action: Any, typed: Iterable[str], hidden: Iterable[str] = ()) -> dict[str, Any]:
    """A key is repeated for a list, `a.b` is key b inside a, and an empty value clears a field."""
    types = {each.name: inspect.type_info(each.type) for each in msgspec.structs.fields(action)}
    body: dict[str, Any] = {}
    for key, text in pairs(typed, "KEY=VALUE", str.partition):
        name, _, inner = key.partition(".")
        name = fold(name).replace("-", "_")
        if name not in types:
            usable = [each for each in types if each not in hidden]
            raise BadInputError(f"That check has no “{key[:40]}”.", f"Use {listed(usable, 'or')}")
        shapes = {type(each) for each in getattr(types[name], "types", [types[name]])}
        if not text:
            body[name] = None
        elif inner:
            body[name] = body.get(name) or {}
            body[name].setdefault(inner, []).append(text)
        elif inspect.VarTupleType in shapes:
            body[name] = [*(body.get(name) or ()), text]
        elif inspect.BoolType in shapes:
            body[name] = _YES_OR_NO.get(fold(text), text)
        elif inspect.IntType in shapes and text.isdecimal() and len(text) < 10:
            body[name] = int(text)
        else:
            body[name] = text
    return body
