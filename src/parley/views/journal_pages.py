"""One page of the journal, newest first, by night of play and by scene."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from parley.engine.entries import Entry, night_words
from parley.engine.follow_ups import Step
from parley.engine.reports import CheckReport
from parley.engine.turn import GM
from parley.rulesets import RULEBOOK
from parley.storage.search import Selection, records
from parley.storage.store import Store
from parley.views.entry_kinds import is_bookkeeping
from parley.views.journal import titled
from parley.world.checks import check_at
from parley.world.corrections import CORRECT
from parley.world.secrecy.checks import ways_of_telling
from parley.world.secrecy.sightings import can_announce, can_tell_terms
from parley.world.secrecy.untold import Announce
from parley.world.timeline import Note, RevealNote, is_shown

PAGE = 25


class PageEntry(Struct, frozen=True):
    """`marks` are as in `forced` and `by Mira`, and `steps` are what the GM can still tell."""

    entry: Entry
    marks: tuple[str, ...]
    steps: tuple[Step, ...]
    is_correctable: bool = False


class Run(Struct, frozen=True):
    """A scene's play, or its bookkeeping, which is `folded` unless the GM is looking for it."""

    folded: bool
    entries: tuple[PageEntry, ...]


class PageScene(Struct, frozen=True):
    heading: str
    runs: tuple[Run, ...]


class Night(Struct, frozen=True):
    heading: str
    scenes: tuple[PageScene, ...]


class JournalPage(Struct, frozen=True):
    """The next page is before the entry `earlier`, and the one before is after `later`."""

    nights: tuple[Night, ...]
    earlier: int | None
    later: int | None


def journal_page(store: Store, wanted: Selection) -> JournalPage:
    """The entries just `after` one, if that is wanted, and otherwise the latest."""
    found = list(records(store, wanted, newest_first=not wanted.after, limit=PAGE + 1))
    has_more, shown = len(found) > PAGE, sorted(found[:PAGE], reverse=True)
    if wanted.after and not has_more:
        return journal_page(store, replace(wanted, after=None, before=None))
    folding = not wanted.search and wanted.kinds is None
    nights = tuple(
        Night(night_words(night), tuple(_scenes(store, list(entries), folding)))
        for night, entries in groupby(titled(store, shown), key=lambda entry: entry.night)
    )
    earlier = shown[-1].id if has_more else None
    if not (wanted.before or wanted.after):
        return JournalPage(nights, earlier, None)
    return JournalPage(nights, earlier, shown[0].id if shown else wanted.before)


def scene_heading(entry: Entry) -> str:
    title = f": {entry.scene_title}" if entry.scene_title else ""
    return f"Scene {entry.scene}, day {entry.day}{title}"


def marks_of(entry: Entry) -> tuple[str, ...]:
    marks = {f"by {entry.actor}": entry.actor != GM.name, "forced": entry.forced}
    marks["a correction"] = entry.kind == CORRECT and not entry.report["struck"]
    return tuple(mark for mark, holds in (marks | {"undone": entry.undone}).items() if holds)


def _scenes(store: Store, entries: Sequence[Entry], folding: bool) -> Iterator[PageScene]:
    def is_folded(entry: Entry) -> bool:
        return folding and is_bookkeeping(entry.kind)

    for heading, in_scene in groupby(entries, key=scene_heading):
        runs = groupby(sorted(in_scene, key=is_folded), key=is_folded)
        yield PageScene(
            heading, tuple(Run(fold, tuple(_shown(store, e) for e in run)) for fold, run in runs)
        )


def _shown(store: Store, entry: Entry) -> PageEntry:
    marks = marks_of(entry)
    if entry.undone:
        return PageEntry(entry, marks, ())
    if check := check_at(store, RULEBOOK, entry.id):
        if check.entry == entry.id:
            return PageEntry(entry, marks, tuple(_telling(store, check)), not check.struck)
        since = f"{'struck out' if check.struck else 'replaced'} by entry {check.entry}"
        return PageEntry(entry, (*marks, since), (), not check.struck)
    if entry.kind != Note.kind:
        return PageEntry(entry, marks, ())
    if is_shown(store, entry.id):
        hide = Step("Take back", RevealNote(entry.id, shown=False))
        return PageEntry(entry, (*marks, "players see this"), (hide,))
    return PageEntry(entry, marks, (Step("Tell the players", RevealNote(entry.id)),))


def _telling(store: Store, check: CheckReport) -> Iterator[Step]:
    if is_untold := can_announce(store, check):
        if ways := ways_of_telling(store, RULEBOOK, check):
            yield from ways
            return
        yield Step("Tell", Announce(check.entry))
    if can_tell_terms(store, check) and not check.struck:
        label = "Tell the outcome and terms" if is_untold else "Tell the terms"
        yield Step(label, Announce(check.entry, terms=True))
