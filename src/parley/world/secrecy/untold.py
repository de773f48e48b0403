"""All that waits to be told, and the one action that tells it."""

from itertools import islice
from typing import Any, ClassVar

from msgspec import Struct

from parley.engine.follow_ups import Step
from parley.engine.reports import Report
from parley.engine.requests import Request
from parley.engine.rule_sets import Rulebook
from parley.engine.turn import Turn
from parley.errors import BadInputError, ConflictError, NotFoundError, Remedy
from parley.storage.store import LARGEST_NUMBER, Store
from parley.world.checks import check_at, latest_check
from parley.world.secrecy.checks import as_if_told, tell_check
from parley.world.secrecy.known import Known
from parley.world.secrecy.sightings import (
    sightings_of,
)
from parley.world.secrecy.tellable import Tellable, Waiting, tellables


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
        tell_check(turn, check, self.terms)
        if heard := struck or as_if_told(Known(store), sightings_of(store, check)):
            return Report(summary=f"Told the players: {heard}")
        return Report(
            summary=f"Marked as told, though players do not see the roll: {check.summary}"
        )
