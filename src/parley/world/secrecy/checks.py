"""A check as something to tell: what the players have of it, and what of it waits."""

from collections.abc import Iterable, Iterator
from itertools import groupby, islice

from msgspec.structs import replace

from parley.engine.reports import CheckReport
from parley.engine.rule_sets import Rulebook
from parley.engine.turn import Turn
from parley.lazy import lazy_imports
from parley.storage import journal
from parley.storage.rows import above, one_of
from parley.storage.store import LARGEST_NUMBER, MissingRowError, Store
from parley.world.checks import check_at
from parley.world.groups import Group
from parley.world.secrecy.causes import thought_alive
from parley.world.secrecy.known import Known
from parley.world.secrecy.rolls import RECENT_ROLLS, SeenRoll, seen_checks, seen_rolls
from parley.world.secrecy.sightings import (
    STRUCK,
    Sighting,
    entry_of_sighting,
    sightings_of,
    tell_outcome,
)
from parley.world.secrecy.tellable import Changed, Tellable, Waiting

with lazy_imports(globals()):
    from heapq import merge

    from parley.engine.follow_ups import Step
    from parley.world.secrecy.sentences import quoted, retold
    from parley.world.secrecy.untold import Announce


def tell_check(turn: Turn, check: CheckReport, terms: bool) -> None:
    for sighting in check.sighting_ids():
        tell_outcome(turn, sighting, terms)


def as_if_told(known: Known, sightings: Iterable[Sighting]) -> str:
    """One check, in the words of the players' recap."""
    sightings = list(sightings)
    if any(each.outcome == STRUCK for each in sightings):
        heard = as_if_told(known, (replace(s, outcome=s.heard) for s in sightings if s.heard))
        return heard and f"This never happened: {heard}"
    told = [replace(each, announced=True, heard="", secret=False) for each in sightings]
    by_hero = (seen_rolls(known, own) for _, own in groupby(told, key=lambda each: each.hero))
    return " ".join(retold(rolls) for rolls in by_hero if rolls)


class Checks(Tellable[Sighting]):
    """A check waits under the id of its first sighting."""

    row = Sighting
    section = "rolls"
    digit = 1

    def said(self, known: Known, row: Sighting) -> Iterator[str]:
        for roll in seen_rolls(known, [row]):
            if figures := "; ".join(filter(None, [roll.dice, roll.stakes])):
                yield f"{roll.hero}’s roll, {roll.title}: {figures}."
            if roll.outcome:
                yield retold([roll])
            if row.as_told and row.terms and not row.terms_told:
                yield f"On {roll.hero}’s seat, the terms: {quoted(row.terms)}."

    def may_show(self, row: Sighting) -> bool:
        return not row.secret

    def resting_on(self, store: Store, rules: Rulebook, changed: Changed) -> Iterator[int]:
        for character in changed.characters:
            for record in islice(journal.latest_checks(store, character), RECENT_ROLLS):
                if isinstance(check := rules.read_report(record.report), CheckReport):
                    yield from check.sighting_ids()

    def seen(self, known: Known) -> tuple[SeenRoll, ...]:
        sightings = known.store.each(Sighting, npcs=known.nobody_or_someone_known(), order="-id")
        checks = seen_checks(known, sightings)
        latest = (roll for check in checks for roll in reversed(check.rolls))
        return tuple(islice(latest, RECENT_ROLLS))[::-1]

    def untold(self, known: Known, rules: Rulebook) -> Iterator[int]:
        store, npcs = known.store, known.nobody_or_someone_known()
        found = merge(
            store.each(Sighting, announced=False, npcs=npcs, order="-scene -id"),
            sorted(store.each(Sighting, heard=above(""), order=""), key=lambda each: -each.id),
            key=lambda each: -each.id,
        )
        first = LARGEST_NUMBER
        for each in found:
            if each.id < first and each.has_anyone_to_show(known):
                first = min(_check_of(store, rules, each.id).sighting_ids())
                yield first

    def waiting(self, known: Known, rules: Rulebook, thing: int) -> Waiting | None:
        store = known.store
        if not store.numbered(Sighting, thing):
            return None
        check = _check_of(store, rules, thing)
        sightings = [each for each in sightings_of(store, check) if each.is_untold]
        if thing != min(check.sighting_ids()) or not (text := as_if_told(known, sightings)):
            return None
        kind = rules.kind_of(check)
        text = " ".join([text, *(kind.brings(store, check) if kind.brings else ())])
        is_secret = any(each.secret for each in sightings)
        why = _someone_missed(known, sightings_of(store, check)) if is_secret else ""
        return Waiting(text, why=why, secret=is_secret, ways=ways_of_telling(store, rules, check))

    def tell(self, turn: Turn, thing: int, terms: bool) -> None:
        tell_check(turn, _check_of(turn.store, turn.rules, thing), terms)


def ways_of_telling(store: Store, rules: Rulebook, check: CheckReport) -> tuple["Step", ...]:
    """The GM's choices, where a plain Tell would make one of them unasked."""
    choices = rules.kind_of(check).ways_to_tell
    ways = tuple(choices(store, check)) if choices else ()
    if ways and sum(each.is_untold for each in sightings_of(store, check)) > 1:
        return Step("Tell", Announce(check.entry)), *ways
    return ways


def _someone_missed(known: Known, sightings: list[Sighting]) -> str:
    """Why they would wonder who is in a faction's roll. The GM was asked before an open one."""
    groups = {n for each in sightings for through in each.seen.values() for n in through}
    for npc in thought_alive(known.store, known.store.find(Group, id=one_of(groups))):
        if not any(npc.id in each.npcs for each in sightings):
            return f"they do not know that {npc.name} is {npc.retired}, and so took no part"
    return ""


def _check_of(store: Store, rules: Rulebook, sighting: int) -> CheckReport:
    check = check_at(store, rules, entry_of_sighting(store, sighting))
    if check is None:
        raise MissingRowError(f"Number {sighting} of the sightings belongs to no check.")
    return check
