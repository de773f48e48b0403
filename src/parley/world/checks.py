"""Finding a check in the journal, and knowing whether it can still be amended.

Spending a point adds a new entry for the same check, so a check can have several versions.
"""

from parley.engine.entries import Entry, entry_of
from parley.engine.reports import CheckReport
from parley.engine.rule_sets import Rulebook
from parley.storage import journal
from parley.storage.changes import changed_fields, changes_of, checks_that_changed
from parley.storage.journal import Record
from parley.storage.settings import Settings
from parley.storage.store import Store
from parley.table import Moment
from parley.world.characters import Character
from parley.world.sightings import Sighting, sightings_of

_PART_IN_PLAY = ("removed", "retired", "hero")


def latest_check(store: Store, rules: Rulebook, hero: int | None = None) -> CheckReport | None:
    """The latest of all, or the latest that this hero rolled for."""
    for record in journal.latest_checks(store, hero):
        check = _check_in(rules, record)
        if check and (hero is None or hero in heroes_of(store, check)):
            return check
    return None


def check_at(store: Store, rules: Rulebook, entry: int) -> CheckReport | None:
    """The check that an entry reports, as it now stands after any points spent on it."""
    record = journal.live_record(store, entry)
    check = record and _check_in(rules, record)
    return check and _check_in(rules, _versions(store, check)[-1])


def heroes_of(store: Store, check: CheckReport) -> list[int]:
    return list(dict.fromkeys(each.hero for each in sightings_of(store, check)))


def dependent_entry(store: Store, rules: Rulebook, check: CheckReport) -> Entry | None:
    """The first later entry that builds on the check, after which it cannot be amended.

    Such an entry moves time on, changes the house rules or something that the check changed,
    takes one of its NPCs out of play, or is a decision of the GM's about its hero and one of those.
    """
    changed = {(Settings.table, 1, "now"), (Settings.table, 1, "house")}
    for version in _versions(store, check):
        changed |= changed_fields(changes_of(store, version.id))
    # A hero's pools and who has been met have no bearing on a result.
    changed = {each for each in changed if each[2] not in ("met", "conviction", "fate")}
    pairs = [(s.hero, npc) for s in sightings_of(store, check) for npc in s.npcs]
    leaving = {(Character.table, npc, field) for _, npc in pairs for field in _PART_IN_PLAY}
    rows = {(table, row) for table, row, _ in changed | leaving}
    for record in journal.records_after(store, check.entry):
        later = changed_fields(c for c in changes_of(store, record.id) if (c.table, c.row) in rows)
        if leaving & later:
            return entry_of(record)
        action = rules.actions.get(record.kind)
        if action and action.aside:
            continue
        about = set() if _check_in(rules, record) else set(journal.mentions_of(store, record.id))
        if changed & later or any(about.issuperset(pair) for pair in pairs):
            return entry_of(record)
    return None


def heroes_who_may_amend(store: Store, rules: Rulebook, check: CheckReport) -> list[int]:
    """Those whose latest check this is, unless something depends on it."""
    if _time_has_moved_since(store, check):
        return []
    heroes = [
        hero
        for hero in heroes_of(store, check)
        if (latest := latest_check(store, rules, hero)) and latest.entry == check.entry
    ]
    return [] if not heroes or dependent_entry(store, rules, check) else heroes


def _time_has_moved_since(store: Store, check: CheckReport) -> bool:
    """This spares reading every entry between an old check and the one that moved time on."""
    following = next(journal.records_after(store, check.entry), None)
    return (
        following is not None and Moment(following.scene, following.seconds) != store.settings.now
    )


def _check_in(rules: Rulebook, record: Record) -> CheckReport | None:
    report = rules.read_report(record.report)
    return report if isinstance(report, CheckReport) else None


def _versions(store: Store, check: CheckReport) -> list[Record]:
    """Every entry that has settled the check, oldest first."""
    own = journal.live_record(store, check.entry)
    found = {own} if own else set()
    for sighting in check.sighting_ids():
        found.update(checks_that_changed(store, Sighting, sighting))
    return sorted(found, key=lambda record: record.id)
