"""All that waits to be told, and the one action that tells it."""

from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from typing import Any, ClassVar

from msgspec import Struct
from msgspec.structs import replace

from parley.engine.follow_ups import Step
from parley.engine.reports import CheckReport, Report
from parley.engine.requests import Request
from parley.engine.rule_sets import Rulebook
from parley.engine.turn import Turn
from parley.errors import BadInputError, ConflictError, NotFoundError, Remedy
from parley.lazy import lazy_imports
from parley.storage import journal
from parley.storage.rows import above, one_of
from parley.storage.store import LARGEST_NUMBER, MissingRowError, Store
from parley.world.checks import check_at, latest_check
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
from parley.world.secrecy.tellable import Changed, Tellable, Waiting, tellables

with lazy_imports(globals()):
    from heapq import merge

    from parley.world.secrecy.sentences import quoted, retold


class Untold(Struct, frozen=True):
    """`text` is what the players would hear. If that `betrays` something else, `why` says what.

    It is `ticked`, and so part of "tell all", unless it betrays or the GM made it `secret`.
    A `number` means the same thing for as long as that waits. `ways` are the GM's choices.
    """

    number: int
    text: str
    betrays: bool
    why: str
    secret: bool
    ticked: bool
    ways: tuple[Step, ...]


def untold(store: Store, rules: Rulebook, limit: int | None = None) -> list[Untold]:
    """Kind by kind, and the oldest of each first. `limit` keeps the last so many."""
    known = Known(store)
    latest_first = (
        _listed(thing * 10 + digit, waiting)
        for digit, kind in sorted(_by_digit(rules).items(), reverse=True)
        for thing in kind.untold(known, rules)
        if (waiting := kind.waiting(known, rules, thing))
    )
    return list(islice(latest_first, limit))[::-1]


def _by_digit(rules: Rulebook) -> dict[int, Tellable[Any]]:
    return {kind.digit: kind for kind in tellables(rules) if kind.digit is not None}


def _listed(number: int, each: Waiting) -> Untold:
    ways = each.ways or (Step("Tell", Announce(untold=(number,))),)
    ticked = not (each.why or each.secret)
    return Untold(number, each.text, bool(each.why), each.why, each.secret, ticked, ways)


class Announce(Request, frozen=True):
    """Tell the players the outcome of the latest check, or of the one in a journal `entry`.

    Or tell them the `untold` things with these numbers, or `all` that is untold but for what would
    give away something else or was made secret. With `terms` they also learn a check's topic and
    what was offered, asked and countered, which can be told with the outcome or after it.
    """

    kind: ClassVar[str] = "announce"
    aside: ClassVar[bool] = True

    entry: int | None = None
    terms: bool = False
    untold: tuple[int, ...] = ()
    all: bool = False

    def apply(self, turn: Turn) -> Report:
        if self.entry and (self.untold or self.all):
            raise BadInputError(
                "A journal entry and the list of what is untold do not mix.",
                "Give one or the other",
            )
        return self._from_the_list(turn) if self.untold or self.all else self._check(turn)

    def _from_the_list(self, turn: Turn) -> Report:
        known, kinds = Known(turn.store), _by_digit(turn.rules)
        everything = untold(turn.store, turn.rules) if self.all else []
        texts = {each.number: each.text for each in everything if each.ticked}
        for number in self.untold:
            thing, digit = divmod(number, 10)
            kind = kinds.get(digit) if 0 < number <= LARGEST_NUMBER else None
            if not (waiting := kind and kind.waiting(known, turn.rules, thing)):
                raise NotFoundError(
                    f"Nothing untold has the number {number}.",
                    "See what is untold",
                    remedy=Remedy("untold"),
                )
            texts[number] = waiting.text
        if not texts and everything:
            raise ConflictError(
                "All that is untold is secret, or would give away something else.",
                "Tell it by its number",
                remedy=Remedy("untold"),
            )
        if not texts:
            raise ConflictError("Nothing is waiting to be told.")
        for number in sorted(texts, key=lambda number: (number % 10, number)):
            kinds[number % 10].tell(turn, number // 10, self.terms)
        first, *others = texts.values()
        what = f" {len(texts):,} things." if others else f": {first}"
        return Report(summary=f"Told the players{what}")

    def _check(self, turn: Turn) -> Report:
        store = turn.store
        if self.entry:
            check = check_at(store, turn.rules, self.entry)
        else:
            check = latest_check(store, turn.rules)
        if check is None:
            raise ConflictError("There is no such check to tell.")
        if not any(
            each.is_untold or (self.terms and each.has_terms and not each.terms_told)
            for each in sightings_of(store, check)
        ):
            raise ConflictError("That check has nothing left to tell.")
        struck = as_if_told(Known(store), sightings_of(store, check)) if check.struck else ""
        _tell_check(turn, check, self.terms)
        if heard := struck or as_if_told(Known(store), sightings_of(store, check)):
            return Report(summary=f"Told the players: {heard}")
        return Report(
            summary=f"Marked as told, though players do not see the roll: {check.summary}"
        )


def _tell_check(turn: Turn, check: CheckReport, terms: bool) -> None:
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
        _tell_check(turn, _check_of(turn.store, turn.rules, thing), terms)


def ways_of_telling(store: Store, rules: Rulebook, check: CheckReport) -> tuple[Step, ...]:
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
