"""The request inside a call: reading it, storing it, and following the names in it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import msgspec
from msgspec.structs import replace

from parley.engine.requests import field_label, given_fields, malformed
from parley.engine.rule_sets import Rulebook
from parley.engine.seating import CallKind
from parley.errors import BadInputError, ConflictError, ParleyError, Remedy
from parley.storage.store import Store
from parley.table import limits
from parley.table.words import fold, listed
from parley.world import names
from parley.world.calls.rows import Call
from parley.world.characters import Character
from parley.world.groups import GroupRenamed
from parley.world.hidden_members import MembersShown

_MEND = "Edit the call, or withdraw it"


def kind_named(rules: Rulebook, typed: str) -> CallKind[Any]:
    if (kind := rules.calls.get(fold(typed).replace(" ", "/"))) is None:
        raise BadInputError(
            f"“{typed[:40]}” is no kind of check.", f"Use {listed(rules.calls, 'or')}"
        )
    return kind


def kind_of(rules: Rulebook, call: Call) -> CallKind[Any]:
    if not call.kind:
        raise ConflictError(
            f"Call {call.id} is a player's proposal, and is not yet any kind of check.",
            "Choose one",
            remedy=Remedy(
                "call/edit", {"number": call.id}, ("kind",), tuple(rules.calls), "Make it that"
            ),
        )
    return kind_named(rules, call.kind)


def read_check(kind: CallKind[Any], body: Mapping[str, Any]) -> Any:
    """A body as its action. A field that is emptied is left out."""
    given = {key: value for key, value in body.items() if value not in (None, "", [], (), {})}
    if dice := sorted(kind.dice_fields.intersection(given)):
        raise BadInputError(
            f"A call is rolled later, so it can have no {field_label(dice[0]).lower()} yet.",
            "Leave that out, or roll now",
        )
    if "hero" in kind.action.__struct_fields__:
        given.setdefault("hero", "")
    try:
        return msgspec.convert(given, kind.action)
    except msgspec.ValidationError as fault:
        raise malformed(fault) from None


def body_of(store: Store, kind: CallKind[Any], call: Call) -> dict[str, Any]:
    """The call's body, with each character under its present name."""
    now = {name: store.get(Character, n).name for n, name in call.named.items()}
    return _with_names(kind, call.body, now)


def with_group_renamed(store: Store, kind: CallKind[Any], call: Call, event: GroupRenamed) -> Call:
    """Characters take their present names too, since the group may now have one's old name."""
    if event.old in call.named.values() or event.old not in _names_in(kind, call.body):
        return call
    named = {n: store.get(Character, n).name for n in call.named}
    now = {call.named[n]: name for n, name in named.items()} | {event.old: event.new}
    return replace(call, body=_with_names(kind, call.body, now), named=named)


def _with_names(
    kind: CallKind[Any], body: Mapping[str, Any], now: Mapping[str, str]
) -> dict[str, Any]:
    def followed(value: Any) -> Any:
        if isinstance(value, dict):
            return {now.get(name, name): each for name, each in value.items()}
        if isinstance(value, list | tuple):
            return [now.get(name, name) for name in value]
        return now.get(value, value)

    return {k: followed(v) if k in kind.name_fields else v for k, v in body.items()}


def check_of(store: Store, kind: CallKind[Any], call: Call) -> Any:
    """The action to play. The name of whatever is gone may since have come to fit another."""
    for each in (store.get(Character, n) for n in call.named):
        if each.removed:
            raise ConflictError(f"{each.name} has been removed.", _MEND)
    check = read_check(kind, body_of(store, kind, call))
    meant, found = given_fields(check), given_fields(kind.pinned(store, check))
    for field in sorted(kind.name_fields.union(["about"]).intersection(meant)):
        if meant[field] != found.get(field):
            raise ConflictError(f"Call {call.id} names a group or a motion that is gone.", _MEND)
    return check


def holding(store: Store, kind: CallKind[Any], call: Call, check: Any) -> Call:
    """The call with this check as its body."""
    check = kind.pinned(store, check)
    body = {key: value for key, value in given_fields(check).items() if value not in ("", {})}
    text = msgspec.json.encode(body).decode()
    limits.short(text, "A call", 4 * limits.NOTE)
    found = (names.exactly(store, fold(name)) for name in _names_in(kind, body))
    return replace(
        with_npcs(store, kind, call, check),
        kind=kind.action.kind,
        body=msgspec.json.decode(text),
        named={each.id: each.name for each in found if isinstance(each, Character)},
    )


def with_npcs(store: Store, kind: CallKind[Any], call: Call, check: Any) -> Call:
    """The call with the NPCs whom the check would be played against now."""
    npcs, hidden = kind.npcs(store, check), kind.hidden(store, check)
    return replace(call, npcs=npcs, hidden=tuple(npc for npc in npcs if npc in hidden))


def with_members_shown(store: Store, kind: CallKind[Any], call: Call, event: MembersShown) -> Call:
    """Only those members change, so that nothing else that has happened meanwhile shows."""
    if event.group.name not in _names_in(kind, call.body):
        return call
    now = kind.hidden(store, read_check(kind, body_of(store, kind, call)))
    hidden = (npc for npc in call.npcs if npc in (now if npc in event.npcs else call.hidden))
    return replace(call, hidden=tuple(hidden))


def _names_in(kind: CallKind[Any], body: Mapping[str, Any]) -> Iterator[str]:
    for field in sorted(kind.name_fields.intersection(body)):
        yield from [body[field]] if isinstance(body[field], str) else body[field]


@contextmanager
def mended_through(mend: Remedy, body: Mapping[str, Any]) -> Iterator[None]:
    """A way on that would add to the check's own request must add to the call's body."""
    try:
        yield
    except ParleyError as error:
        if (own := error.remedy) and not own.kind and "force" not in own.body:
            mended = mend.body | {"body": {**body, **own.body}}
            error.remedy = None if own.asks else replace(mend, body=mended, label=own.label)
        raise
