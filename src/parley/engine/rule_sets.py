"""A rule set, as one object, and the rulebook that holds all those in play."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from parley.engine.reports import AsPlayed, CheckReport, Line, Report
from parley.engine.turn import Action, Turn
from parley.lazy import lazy_imports, loaded
from parley.storage.journal import Record
from parley.storage.rows import Row, RowKinds, Settings, check_declared
from parley.storage.store import Store

with lazy_imports(globals()):
    from parley.engine.answers import Question
    from parley.engine.follow_ups import Step, Verdict
    from parley.engine.seating import CallKind, OfferKind, PointKind, Seating

T = TypeVar("T")
Listener = Callable[[Turn, Any], Iterable[Line] | None]


class CheckKind(Struct, frozen=True):
    """One kind of roll. `follow_ups` is also given the ids of the heroes who may still amend it.

    `headline` words the check as it now stands, where that can differ from its summary.
    `ways_to_tell` are the choices, if it has any, that the GM makes in telling the players.
    `brings` has a sentence for anything else that telling its outcome would give them.
    `infer` works out how a check of format 1 or 2 was played, from its report and first entry.
    """

    report: type[CheckReport]
    verdicts: Callable[[Store, Any], Iterable[Verdict]]
    follow_ups: Callable[[Store, Any, Collection[int]], Iterable[Step]]
    headline: Callable[[Store, Any], str] | None = None
    ways_to_tell: Callable[[Store, Any], Iterable[Step]] | None = None
    infer: Callable[[Store, Any, Record], AsPlayed] | None = None
    brings: Callable[[Store, Any], Iterable[str]] | None = None


class Family(Struct, frozen=True):
    """A word by which a GM narrows the journal. Families with the same name are one.

    Each of `kinds` is an action's kind, or stands for all that begin with it and a slash. Whatever
    wrote a row in one of the `tables` is in the family too, such as a bargain that was a vote.
    With `rerolls`, a reroll is in it if the check that it replaces is.
    """

    name: str
    kinds: tuple[str, ...]
    tables: tuple[str, ...] = ()
    rerolls: bool = False


class Filing(Struct, frozen=True):
    """How the journal sorts a rule set's entries.

    `rerolls` are the kinds of action that replace a check. Those in `play` make a night of play,
    as every check does. A line whose label is among the `turning_points` matters as much as its
    entry's summary.
    """

    families: Sequence[Family] = ()
    rerolls: Sequence[str] = ()
    play: Sequence[str] = ()
    turning_points: Sequence[str] = ()


class RuleSet(Struct, frozen=True):
    """All that a rule set adds to a campaign. The parts of the world have the same shape.

    Its rows get tables, undo, export and checking; its actions and questions get routes.
    `listeners` are by the class of the event that they react to, inside the action that raised it.
    `seating` is what players may do from their own seats. A large one can hold smaller `parts`.
    `tellables` say, by table, what players see of its rows: each is a kind of `Tellable`.
    `after_changing` is by table: given a row of it before and after the latest action, it says
    what to offer the GM.

    Whatever it names may be imported lazily. To keep them unloaded, give `rows` by their tables,
    and `seating` as a function.
    """

    name: str
    rows: Sequence[type[Row]] | RowKinds = ()
    actions: Sequence[type[Action[Any]]] = ()
    questions: Sequence[type[Question]] = ()
    checks: Sequence[CheckKind] = ()
    listeners: Mapping[type, Listener] = {}
    parts: Sequence[RuleSet] = ()
    tellables: Mapping[str, Callable[[], Any]] = {}
    seating: Seating | Callable[[], Seating] | None = None
    filing: Filing = Filing()
    after_changing: Mapping[str, Callable[[Store, Any, Any], Iterable[Step]]] = {}

    def __post_init__(self) -> None:
        for kind in () if isinstance(self.rows, Mapping) else self.rows:
            check_declared(kind)


class _Rows(RowKinds):
    """The kinds of row by table. Listing the tables loads none of them."""

    def __init__(self, kinds: RowKinds) -> None:
        self._kinds = kinds

    def __getitem__(self, table: str) -> type[Row]:
        return _checked_row(table, loaded(self._kinds[table]))

    def __iter__(self) -> Iterator[str]:
        return iter(self._kinds)

    def __len__(self) -> int:
        return len(self._kinds)


@cache
def _checked_row(table: str, kind: type[Row]) -> type[Row]:
    check_declared(kind)
    if kind.table != table:
        raise TypeError(f"{kind.__name__} is kept in {kind.table}, but is listed under {table}.")
    return kind


class _Tagged(Struct):
    check_kind: str | None = None


class Rulebook:
    """The rule sets in play. Rows are by table, and the rest by kind.

    Each thing is loaded when it is first wanted: a row or a check by its name, a listener when its
    event happens, and the others a whole list at a time.
    """

    def __init__(self, rule_sets: Iterable[RuleSet]) -> None:
        self._given = list(rule_sets)
        self.parts = [RuleSet("settings", rows=[Settings]), *_with_parts(self._given)]
        self.rows: RowKinds = _Rows(self._by_name(_tables_of))
        self._by_tag: dict[object, CheckKind | None] = {}
        self._by_event: dict[type, list[Listener]] = {}

    def add(self, rule_set: RuleSet) -> None:
        """Put another rule set in play, in every campaign that is opened from now on."""
        larger = Rulebook([*self._given, rule_set])
        # A name that is taken is refused now, before anything has changed.
        _ = larger.actions, larger.questions, larger.checks, larger.calls
        self.__dict__ = larger.__dict__

    def _by_name(self, named: Callable[[RuleSet], Iterable[tuple[Any, T]]]) -> dict[Any, T]:
        found: dict[Any, T] = {}
        for part in self.parts:
            for name, thing in named(part):
                if name in found:
                    raise TypeError(f"{part.name} uses the name {name}, which is taken.")
                found[name] = thing
        return found

    @cached_property
    def actions(self) -> dict[str, type[Action[Any]]]:
        return self._by_name(lambda part: ((each.kind, loaded(each)) for each in part.actions))

    @cached_property
    def questions(self) -> dict[str, type[Question]]:
        return self._by_name(lambda part: ((each.kind, loaded(each)) for each in part.questions))

    @cached_property
    def checks(self) -> dict[object, CheckKind]:
        return self._by_name(_checks_of)

    @cached_property
    def calls(self) -> dict[str, CallKind[Any]]:
        return self._by_name(lambda part: ((c.action.kind, c) for c in _seating_of(part).calls))

    @cached_property
    def points(self) -> list[PointKind]:
        return [each for part in self.parts for each in _seating_of(part).points]

    @cached_property
    def offers(self) -> list[OfferKind]:
        return [each for part in self.parts for each in _seating_of(part).offers]

    def listeners_to(self, event: type) -> Sequence[Listener]:
        if event not in self._by_event:
            self._by_event[event] = [
                listener
                for part in self.parts
                for heard, listener in part.listeners.items()
                # The name is compared first, because that loads nothing.
                if heard.__name__ == event.__name__ and loaded(heard) is event
            ]
        return self._by_event[event]

    def kind_of(self, check: CheckReport) -> CheckKind:
        if (kind := self._check_tagged(check.__struct_config__.tag)) is None:
            raise TypeError(f"No rule set lists {type(check).__name__} among its checks.")
        return kind

    def read_report(self, text: str) -> Report:
        """A stored report: a check in full, and any other as far as all reports are alike."""
        tag = msgspec.json.decode(text, type=_Tagged).check_kind
        kind = self._check_tagged(tag) if tag else None
        return msgspec.json.decode(text, type=kind.report if kind else Report)

    def _check_tagged(self, tag: object) -> CheckKind | None:
        if tag not in self._by_tag:
            every = (each for part in self.parts for each in _checks_of(part))
            self._by_tag[tag] = next((kind for own, kind in every if own == tag), None)
        return self._by_tag[tag]


def _with_parts(rule_sets: Iterable[RuleSet]) -> Iterator[RuleSet]:
    for rule_set in rule_sets:
        yield rule_set
        yield from _with_parts(rule_set.parts)


def _tables_of(part: RuleSet) -> Iterable[tuple[str, type[Row]]]:
    if isinstance(part.rows, Mapping):
        return part.rows.items()
    return ((kind.table, kind) for kind in part.rows)


def _checks_of(part: RuleSet) -> Iterator[tuple[object, CheckKind]]:
    for kind in part.checks:
        yield kind.report.__struct_config__.tag, replace(kind, report=loaded(kind.report))


def _seating_of(part: RuleSet) -> Seating:
    return part.seating() if callable(part.seating) else part.seating or Seating()
