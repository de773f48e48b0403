"""Putting a call on the phones of those who roll in it."""

from typing import Any

from msgspec.structs import replace

from parley.engine.seating import CallKind
from parley.engine.turn import Turn
from parley.errors import BadInputError, ConflictError, Remedy
from parley.storage.store import Store
from parley.table.dice import new_seed
from parley.table.words import some_of
from parley.world.calls.bodies import check_of, holding, kind_of, with_npcs
from parley.world.calls.naming import known_among, names_of, whole_hero
from parley.world.calls.rows import Call, CallState
from parley.world.calls.tickets import new_share
from parley.world.characters import party_of


def led_by(store: Store, kind: CallKind[Any], check: Any, hero: str | None) -> Any:
    """The check with a hero: this one, or else its own."""
    if hero:
        return kind.with_hero(store, check, whole_hero(store, hero))
    if not kind.hero_of(store, check):
        party = tuple(each.name for each in party_of(store))
        raise BadInputError(
            "That call has no hero yet.", "Name one", remedy=Remedy(asks=("hero",), choices=party)
        )
    return check


def asked(turn: Turn, call: Call, before: Call | None = None) -> Call:
    """The call as the seats are shown it, if it could be played now.

    Where they were shown it `before` and can see no difference, their tickets and dice stand.
    """
    store, kind = turn.store, kind_of(turn.rules, call)
    check = check_of(store, kind, call)
    if not kind.hero_of(store, check):
        raise BadInputError("No hero is named to roll.", "Name one")
    _rehearse(turn, check)
    call, billing = holding(store, kind, call, check), kind.billing(store, check)
    if not billing.parts:
        raise BadInputError("No hero rolls in that check, so there is no seat to ask.", "Roll it")
    call = replace(call, state=CallState.ASKED, what=billing.what, fault="")
    seen = _seen(store, call)
    standing = before if before and _seen(store, before) == seen else None
    shares = []
    for part in billing.parts:
        old = standing.share_of(part.hero) if standing else None
        if old and (old.part.helps, old.part.sides) == (part.helps, part.sides):
            shares.append(old if old.faces is not None else replace(old, part=part))
        else:
            shares.append(new_share(store, part, seen))
    return replace(call, shares=tuple(shares), seed=before.seed if before else new_seed())


def check_as_asked(store: Store, kind: CallKind[Any], call: Call, check: Any) -> None:
    """Refuse a check that is no longer the one on the phones: a group has changed, say."""
    if call.state is not CallState.ASKED:
        return
    now = replace(with_npcs(store, kind, call, check), what=kind.billing(store, check).what)
    if _seen(store, now) != _seen(store, call):
        whom = some_of(names_of(store, now.npcs)) or "nobody"
        raise ConflictError(
            f"The check has changed since it was asked for, and is now: {now.what} with {whom}.",
            "Ask again",
            remedy=Remedy("call/ask", {"number": call.id}, label="Ask again"),
        )


def _seen(store: Store, call: Call) -> list[str]:
    return [call.what, *(npc.name for npc in known_among(store, call.unhidden(call.npcs)))]


def _rehearse(turn: Turn, check: Any) -> None:
    """Play it and take it back, so that the GM hears of a refusal before any player can."""
    store, kept = turn.store, len(turn.store.changes)
    try:
        with store.writing(keep=False):
            check.apply(Turn(store, turn.rules))
    finally:
        del store.changes[kept:]
