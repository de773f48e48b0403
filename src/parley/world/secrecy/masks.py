"""One person behind several faces, which the players take for several people.

A mask is a character of its own, so all that they are told stays with the face that it was told of.
After each action, what changed underneath one face is copied to the others. Nothing that players
see is copied: there the change waits, as something that would give the person away.
"""

from collections.abc import Iterator
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from parley.engine.reports import Line
from parley.engine.turn import Turn
from parley.storage.changes import net
from parley.storage.rows import Row
from parley.storage.store import Change, Store
from parley.world.characters import STAT_NAMES, Arrived, Character, Withdrawn, faces_ever
from parley.world.secrecy.causes import Cause
from parley.world.secrecy.known import Known
from parley.world.secrecy.news import tell, untell
from parley.world.standings import Standing

R = TypeVar("R", bound=Row)
PERSONAL = (
    *STAT_NAMES,
    *("attitude", "skills", "advantage", "disadvantage", "derived", "note"),
    *("retired", "talks_closed", "closed_in_fight"),
)
_TRUE_STANDING = ("friendship", "reasons", "tried", "fought", "stance")
_SEEN_STANDING = ("shown", "shown_as", "told", "causes")


def new_face(store: Store, person: Character, name: str, key: str) -> Character:
    shared = _values(person, PERSONAL)
    mask = store.put(Character(name=name, key=key, mask_of=person.id, met=True, **shared))
    for each in store.find(Standing, npc=person.id):
        store.put(Standing(npc=mask.id, hero=each.hero, **_values(each, _TRUE_STANDING)))
    return mask


def join_faces(turn: Turn, mask: Character, person: Character) -> None:
    """From now on the players see one person. Of two things that they were told, its own stands."""
    store, scene = turn.store, turn.settings.now.scene
    tell(turn, mask, " was unmasked.", key=f"unmasked {mask.id}")
    departed = person.retired_as_seen or mask.retired_as_seen
    store.put(replace(mask, known=True, unmasked=scene, retired_as_seen=departed))
    store.put(replace(person, known=True, retired_as_seen=departed))
    for hero in {*store.values(Standing, "hero", npc=mask.id, shown=True)}.union(
        store.values(Standing, "hero", npc=person.id, shown=True)
    ):
        own, masked = _standing(store, person, hero), _standing(store, mask, hero)
        seen = _values(own if own.shown else masked, _SEEN_STANDING)
        store.put(replace(own, **seen))
        store.put(replace(masked, **seen))


def part_faces(turn: Turn, face: Character) -> None:
    """Take back this mask's unmasking, or that of each of this person's masks."""
    for mask in faces_ever(turn.store, face):
        if mask.unmasked and face.id in (mask.id, mask.person):
            untell(turn, f"unmasked {mask.id}")
            turn.store.put(replace(mask, unmasked=None))


def keep_faces_alike(turn: Turn, masks: list[Character]) -> list[Line]:
    store, lines = turn.store, list[Line]()
    faces = {n for mask in masks for n in (mask.id, mask.person)}
    for change in net(store.changes):
        if change.table == Character.table and change.row in faces:
            lines += _share_character(turn, *_sides(change, Character))
        elif change.table == Standing.table and change.after:
            old, new = _sides(change, Standing)
            if new.npc in faces:
                _share_standing(store, old or Standing(npc=new.npc, hero=new.hero), new)
    return lines


def _share_character(turn: Turn, old: Character | None, new: Character) -> Iterator[Line]:
    if old is None:
        return
    store, known = turn.store, Known(turn.store)
    for face in faces_ever(store, new):
        is_open = known.are_one(face.id, new.id)
        fields = (*PERSONAL, "retired_as_seen") if is_open else PERSONAL
        after = store.put(replace(face, **_changed(old, new, fields)))
        if after.attitude != face.attitude and not is_open:
            for each in store.find(Standing, npc=face.id, shown=True, friendship=None):
                store.put(_held(each, face.attitude, after.attitude, new.id))
        if after.present != face.present:
            turn.mentions.add(face.id)
            event = Arrived(after) if after.present else Withdrawn(after, after.retired)
            yield from turn.notify(event)


def _share_standing(store: Store, old: Standing, new: Standing) -> None:
    known = Known(store)
    for face in faces_ever(store, known.who(new.npc)):
        before = _standing(store, face, new.hero)
        if known.are_one(face.id, new.npc):
            after = replace(before, **_changed(old, new, (*_TRUE_STANDING, *_SEEN_STANDING)))
        else:
            after = replace(before, **_changed(old, new, _TRUE_STANDING))
            was, now = (each.with_npc(face).relationship for each in (before, after))
            after = _held(after, was, now, new.npc) if after.shown and now != was else after
        if after != before:
            store.put(after)


def _held(standing: Standing, was: str, now: str, source: int) -> Standing:
    """With the rung that the players last saw, though another face has moved it."""
    told, cause = standing.told or was, Cause(face=source)
    if told == now and all(each.face for each in standing.causes):
        return replace(standing, told=None, causes=())
    return replace(standing, told=told, causes=tuple(dict.fromkeys((*standing.causes, cause))))


def _standing(store: Store, face: Character, hero: int) -> Standing:
    return store.first(Standing, npc=face.id, hero=hero) or Standing(npc=face.id, hero=hero)


def _sides(change: Change, kind: type[R]) -> tuple[R | None, R]:
    before = msgspec.json.decode(change.before, type=kind) if change.before else None
    return before, msgspec.json.decode(change.after or "", type=kind)


def _values(row: Row, fields: tuple[str, ...]) -> dict[str, Any]:
    return {field: getattr(row, field) for field in fields}


def _changed(old: Row, new: Row, fields: tuple[str, ...]) -> dict[str, Any]:
    return {f: value for f, value in _values(new, fields).items() if value != getattr(old, f)}
