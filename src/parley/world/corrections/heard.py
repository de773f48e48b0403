"""Putting a check's new effects in place so that the players keep what they heard until told."""

from msgspec.structs import asdict, replace

from parley.engine.reports import CheckReport
from parley.engine.turn import Turn
from parley.storage.rows import Row
from parley.world.cast.seen_npcs import settle_by_check
from parley.world.characters import Character
from parley.world.secrecy.sightings import STRUCK, Sighting, fill_sighting, sightings_of
from parley.world.standings import Standing
from parley.world.story.rows import Promise, PromiseState
from parley.world.story.telling import retell_promise, untell_promise


def note_version(turn: Turn, check: CheckReport, struck: bool) -> None:
    """A roll that is struck out before its outcome was told is simply gone."""
    for each in sightings_of(turn.store, check):
        stakes = each.stakes_as_told if each.announced else ""
        turn.store.put(replace(each, version=each.version + 1, heard_stakes=stakes))
        if struck:
            fill_sighting(turn, each.id, outcome=STRUCK, announced=True)


def put_in_place(turn: Turn, check: CheckReport, now: Row | None, new: Row | None) -> None:
    store = turn.store
    if isinstance(now, Sighting):
        if new:
            noted = ("version", "heard_stakes")
            parts = {name: part for name, part in asdict(new).items() if name not in noted}
            fill_sighting(turn, now.id, **parts)
    elif isinstance(new, Standing) and not _took_part(turn, check, new.npc):
        # It is another face of someone who did, and follows that one as after any action.
        return
    elif isinstance(now, Standing) and isinstance(new, Standing):
        _standing(turn, check, now, new)
    elif isinstance(now, Promise | None) and isinstance(new, Promise | None):
        _promise(turn, now, new)
    elif new:
        store.put(new if now else _with_free_id(turn, new))
    elif now:
        store.delete(now)


def _took_part(turn: Turn, check: CheckReport, npc: int) -> bool:
    return any(npc in each.npcs for each in sightings_of(turn.store, check))


def _with_free_id(turn: Turn, row: Row) -> Row:
    return replace(row, id=0) if turn.store.body(row.table, row.id) else row


def _standing(turn: Turn, check: CheckReport, now: Standing, new: Standing) -> None:
    store = turn.store
    pair = (s for s in sightings_of(store, check) if s.hero == now.hero and now.npc in s.npcs)
    if now.friendship != new.friendship and (sighting := next(pair, None)):
        npc = store.get(Character, now.npc)
        if sighting.as_told == sighting.outcome and not turn.settings.auto_announce:
            # The same words can come with another rung, which must wait as new words would.
            is_news = replace(new, told=None).as_seen(npc) != now.as_seen(npc)
            store.put(replace(sighting, heard=sighting.outcome if is_news else ""))
        settled = settle_by_check(turn, new, now.with_npc(npc), new.with_npc(npc), sighting.id)
        new = replace(settled, friendship=new.friendship)
    store.put(new)


def _promise(turn: Turn, now: Promise | None, new: Promise | None) -> None:
    store, either = turn.store, now or new
    if not (either and either.sighting):
        return
    bargain = store.get(Sighting, either.sighting)
    if new and now:
        retell_promise(turn, store.put(new))
    elif new:
        store.put(
            _with_free_id(turn, replace(new, shown=bargain.terms_told and not bargain.is_untold))
        )
    elif either.shown and bargain.is_untold:
        ended = turn.settings.now
        store.put(replace(either, state=PromiseState.RELEASED, ended=ended, untold=True, void=True))
    else:
        untell_promise(turn, either)
        store.delete(either)
