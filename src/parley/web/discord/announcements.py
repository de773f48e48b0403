"""What the players have newly been told, in the words of their recap and from its allow-list."""

from collections.abc import Iterator
from typing import NamedTuple, TypeVar

from parley.storage import journal
from parley.storage.changes import changes_of, net, newly_revealed
from parley.storage.rows import Row
from parley.storage.store import Change, Store
from parley.views.recaps.for_players import may_see
from parley.views.recaps.sentences import news_sentences, retold
from parley.views.seen_rolls import Onlookers, SeenRoll
from parley.world.known import known_cast
from parley.world.news import News
from parley.world.sightings import Sighting

R = TypeVar("R", bound=Row)


class Announcement(NamedTuple):
    """`at` is the real time of its entry, which tells it from another in the same words."""

    at: str | None
    text: str


def latest_entry(store: Store) -> int:
    latest = journal.to_undo(store)
    return latest.id if latest else 0


def announced_after(store: Store, entry: int) -> list[Announcement]:
    """As the campaign now stands, so whatever has been hidden again is left out."""
    return [
        Announcement(record.at, text)
        for record in list(journal.records_after(store, entry))
        for text in _told_by(store, changes_of(store, record.id))
    ]


def _told_by(store: Store, changes: list[Change]) -> Iterator[str]:
    sightings = _newly_shown(store, changes, Sighting)
    news = _newly_shown(store, changes, News)
    if not (sightings or news):
        return
    known = known_cast(store)
    onlookers, checks = Onlookers(store, known), dict[object, list[SeenRoll]]()
    for sighting in sightings:
        if (roll := onlookers.roll(sighting)) and roll.outcome:
            checks.setdefault((roll.hero, roll.what, roll.topic, roll.dice), []).append(roll)
        news += store.find(News, scene=sighting.scene, sighting=sighting.id)
    for rolls in checks.values():
        yield retold(sorted(rolls, key=lambda roll: roll.npcs))
    seen = {each for each in news if each.form != "title" and may_see(store, known.names, each)}
    yield from (text for _, text in news_sentences(known.names, seen))


def _newly_shown(store: Store, changes: list[Change], kind: type[R]) -> list[R]:
    """The rows, as they are now, of which these changes showed the players more."""
    own = net(change for change in changes if change.table == kind.table)
    rows = (store.first(kind, id=change.row) for change in own if newly_revealed(store, change))
    return [row for row in rows if row]
