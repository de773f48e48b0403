"""What checks share in any rule set: helpers, awards, and finding one again.

A point or a correction adds a new entry for the same check, so a check can have several versions.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec
from msgspec import Struct

from parley.engine.reports import AsPlayed, CheckReport, Line, Who
from parley.engine.rule_sets import Rulebook
from parley.errors import BadInputError, RuleError
from parley.lazy import lazy_imports
from parley.storage import journal
from parley.storage.changes import changes_of, checks_that_changed
from parley.storage.journal import Record
from parley.storage.rows import Settings
from parley.storage.store import Store
from parley.table import HouseRules, Moment, Term, limits
from parley.table.dice import Point
from parley.table.words import Word, digest, fold
from parley.world import names
from parley.world.characters import Character
from parley.world.corrections import CORRECT
from parley.world.secrecy.sightings import Sighting, sightings_of

with lazy_imports(globals()):
    from parley.storage.row_history import before_next_change
    from parley.world.corrections.effects import Effects

AWARDED = Line("Check", "none: the GM awards this for the roleplay")


class ReadingReport(CheckReport, frozen=True, kw_only=True):
    """What a reading reports in any rule set. `total` is None where the GM awarded it.

    `learned` are the texts of the wants and fears that the players get once it is told. A success
    learns none if none is left.
    """

    difficulty: int
    total: int | None
    success: bool
    learned: tuple[str, ...]
    hero: Who
    npc: Who
    sighting: int

    def sighting_ids(self) -> list[int]:
        return [self.sighting]


class Amended(Struct, frozen=True):
    """The event once a check's new effects are in place, for whatever is derived from them."""

    old: CheckReport
    new: CheckReport


def helpers_named(store: Store, aid: Sequence[str]) -> tuple[Character, ...]:
    """Heroes by name. A bare number is the Diplomacy bonus of a helper who has no sheet."""
    limits.within(len(aid), "The number of helpers", 0, limits.CROWD)
    found = []
    for name in aid:
        if re.fullmatch(r"[+-]?\d{1,9}", name) and not names.exactly(store, fold(name)):
            bonus = limits.within(int(name), "A helper's bonus")
            found.append(Character(name="a helper", key="", diplomacy=bonus))
        elif (helper := names.character(store, name, hero=True)) in found:
            raise BadInputError(f"{helper.name} can help only once.")
        else:
            found.append(helper)
    return tuple(found)


def self_aid_prohibitions(hero: Character, helpers: Sequence[Character]) -> list[RuleError]:
    bar = RuleError("self_aid", f"{hero.name} cannot aid their own check.", "Name another hero")
    return [bar] if hero in helpers else []


class Award(Word):
    SUCCESS = "success"
    FAILURE = "failure"


def check_no_dice(*dice: object) -> None:
    if any(each is not None for each in dice):
        raise BadInputError(
            "An awarded result takes no dice and no total.", "Give one or the other"
        )


def latest_check(store: Store, rules: Rulebook, hero: int | None = None) -> CheckReport | None:
    """The one that was last made or amended, or the latest that this hero rolled for."""
    if hero is not None:
        return next((check for _, check in latest_rolled(store, rules, hero)), None)
    checks = (check_at(store, rules, record.id) for record in journal.latest_checks(store))
    return next((check for check in checks if check and not check.struck), None)


def latest_rolled(
    store: Store, rules: Rulebook, hero: int | None = None, struck: bool = False
) -> Iterator[tuple[Record, CheckReport]]:
    """Each entry that rolled dice for a check, newest first, and that check as it now stands."""
    for record in journal.latest_checks(store, hero):
        check = None if record.kind == CORRECT else check_at(store, rules, record.id)
        if not (check and check.has_dice) or (check.struck and not struck):
            continue
        if hero is None or hero in heroes_of(store, check):
            yield record, check


def check_at(store: Store, rules: Rulebook, entry: int) -> CheckReport | None:
    """The check that an entry reports, as it now stands after any points and corrections."""
    record = journal.live_record(store, entry)
    check = record and _check_in(rules, record)
    if check and (latest := versions_of(store, check)[-1]) != record:
        return _check_in(rules, latest)
    return check


def heroes_of(store: Store, check: CheckReport) -> list[int]:
    return list(dict.fromkeys(each.hero for each in sightings_of(store, check)))


def heroes_who_may_amend(store: Store, rules: Rulebook, check: CheckReport) -> list[int]:
    """Those who may spend a point on it: it is their latest, and nothing is built on it."""
    if time_has_moved_since(store, check):
        return []
    heroes = [
        hero
        for hero in heroes_of(store, check)
        if (latest := latest_check(store, rules, hero)) and latest.entry == check.entry
    ]
    if heroes and any(journal.records_after(store, check.entry)):
        return [] if Effects(store, rules, check).built_on(for_a_point=True) else heroes
    return heroes


def time_has_moved_since(store: Store, check: CheckReport) -> bool:
    """Since the check was over: the time that it took itself does not count."""
    first, now = versions_of(store, check)[0], store.settings.now
    ended = Moment(first.scene, first.seconds)
    for change in changes_of(store, first.id):
        if change.table == Settings.table and change.after:
            ended = msgspec.json.decode(change.after, type=Settings).now
    return ended != now


def house_of(store: Store, check: CheckReport) -> HouseRules:
    """The house rules of the check's own time, in whose words it is and by which it is judged."""
    first = versions_of(store, check)[0]
    then = before_next_change(store, store.settings, first.id)
    return then.house


def seed_of(record: Record) -> int:
    """From the moment of the check, to the microsecond, which no player is sent."""
    return int(digest(f"{record.at} {record.report}")[:12], 16)


def _check_in(rules: Rulebook, record: Record) -> CheckReport | None:
    report = rules.read_report(record.report)
    return report if isinstance(report, CheckReport) else None


def versions_of(store: Store, check: CheckReport) -> list[Record]:
    """Every entry that has settled the check, oldest first."""
    own = journal.live_record(store, check.entry)
    found = {own} if own else set()
    for sighting in check.sighting_ids():
        found.update(checks_that_changed(store, Sighting, sighting))
    return sorted(found, key=lambda record: record.id)


def inferred(
    kind: str, request: dict[str, Any], faces: Sequence[int], points: Sequence[Point]
) -> AsPlayed:
    given = {name: value for name, value in request.items() if value not in (None, "", [], {})}
    return AsPlayed(kind, given, tuple(faces), tuple(points), is_inferred=True)


def typed_modifiers(terms: Sequence[Term]) -> list[str]:
    return [f"{term.value:+d} {term.label}" for term in terms]
