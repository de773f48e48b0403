"""The campaign: the one door for change, and the way to everything that reads it."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, contextmanager
from os import PathLike
from pathlib import Path
from typing import Self, TypeVar

from msgspec.structs import replace

from parley.engine import playing
from parley.engine.reports import Report
from parley.engine.requests import checked_request
from parley.engine.rule_sets import RuleSet
from parley.engine.turn import GM, Action, Actor, Turn
from parley.errors import ParleyError
from parley.lazy import lazy_imports, loaded
from parley.rulesets import RULEBOOK
from parley.storage import file
from parley.storage.file import private_copy, unlocked
from parley.storage.journal import once
from parley.storage.store import MissingRowError, Store
from parley.table.games import Game
from parley.table.house import HouseRules

with lazy_imports(globals()):
    from parley.engine import undoing
    from parley.engine.answers import Answer, Question
    from parley.engine.entries import Entry
    from parley.engine.follow_ups import Step
    from parley.rulesets.diplomacy.bargain.action import Bargain
    from parley.rulesets.diplomacy.bargain.report import BargainReport
    from parley.rulesets.diplomacy.conversation import Numbers
    from parley.rulesets.social_combat.downtime import DowntimeCard, downtime_card
    from parley.storage.audit import audit
    from parley.storage.identity import Identity, identity_in
    from parley.storage.search import entry_before_last
    from parley.views.characters import Card, Profile, card, profiles
    from parley.views.journal import JournalFilter, each_entry
    from parley.views.outcomes import next_steps
    from parley.views.people import KnownPerson, known_people
    from parley.views.players import PlayerView, player_view
    from parley.views.recaps import recap_sections, recap_title
    from parley.views.recaps.shapes import Recap, RecapChoice, RecapSection
    from parley.views.status import Status, status
    from parley.world import names
    from parley.world.calls.cards import CallCard, call_cards
    from parley.world.characters import cast_of
    from parley.world.groups import Group, GroupCard, group_card
    from parley.world.people.facts import FactCard, list_facts
    from parley.world.people.pictures import picture_at
    from parley.world.secrecy.untold import Untold, untold
    from parley.world.story.cards import LieCard, PromiseCard, list_lies, list_promises

R = TypeVar("R", bound=Report)
T = TypeVar("T")
FilePath = str | PathLike[str]
_SHORT = 2_000


class Campaign:
    """An open campaign, for one thread at a time. Any number may be open on the same file."""

    def __init__(self, store: Store) -> None:
        self._store = store

    @classmethod
    def create(cls, path: FilePath, title: str | None = None, game: str = "") -> Self:
        """Start a campaign file. An existing file is never overwritten."""
        with cls.in_memory(title or Path(path).stem or "Campaign", game) as blank:
            blank.backup(path)
        return cls.open(path)

    @classmethod
    def open(cls, path: FilePath, *, read_only: bool = False) -> Self:
        """Open a campaign file. Unless `read_only`, an older format is backed up and upgraded."""
        return cls(file.open_store(Path(path), RULEBOOK.rows, read_only))

    @classmethod
    def in_memory(cls, title: str = "Campaign", game: str = "") -> Self:
        """A campaign with no file, until `backup` gives it one."""
        title = names.checked(checked_request(title))[0]
        return cls(file.blank(title, RULEBOOK.rows, game and Game(game).value))

    def close(self) -> None:
        self._store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def play(
        self,
        action: Action[R],
        *,
        dry_run: bool = False,
        actor: Actor = GM,
        overriding: Collection[str] | None = None,
    ) -> R:
        """Check, roll, update and journal one action: all of it or, on an error, none.

        With `overriding`, an action that is forced lifts only the rules of those names.
        """
        action = checked_request(action)
        dry_run = dry_run or getattr(action, "dry_run", False)
        with self._watchful(), self._store.writing(keep=not dry_run):
            return playing.play(
                self._store, RULEBOOK, action, actor, overriding, is_kept=not dry_run
            )

    def ask(self, question: Question) -> Answer:
        """Odds or advice, under the campaign's house rules."""
        question = checked_request(question)

        def answer(store: Store) -> Answer:
            return question.answer(store, store.settings.house.changed(question.house))

        with self._watchful():
            return unlocked(self._store, answer)

    def undo(self, *, expect: int | None = None, reveal: bool = True) -> Report:
        """Take back the latest action.

        With `expect`, only if that is its entry. Without `reveal`, raise `WouldRevealError`
        rather than show the players something that is hidden now.
        """
        with self._watchful(), self._store.writing():
            return undoing.undo(self._store, RULEBOOK, expect, reveal)

    def redo(self, *, expect: int | None = None, reveal: bool = True) -> Report:
        """Put back what was last undone, with the same dice. The options are those of `undo`."""
        with self._watchful(), self._store.writing():
            return undoing.redo(self._store, RULEBOOK, expect, reveal)

    def together(self) -> AbstractContextManager[None]:
        """One transaction around several actions. Each is still its own entry to undo."""
        return self._store.writing()

    def once(self, key: str, fingerprint: str, act: Callable[[], str]) -> str:
        """Run `act` unless a request with this key already has; either way, give its response."""
        with self._store.writing():
            return once(self._store, key, fingerprint, act)

    def read(self, view: Callable[[Store], T]) -> T:
        """Run a view on one consistent state. For Parley's own front ends and exports."""
        with self._watchful(), self._store.reading():
            return view(self._store)

    @contextmanager
    def snapshot(self) -> Iterator[Campaign]:
        """A private copy, for reading at length while others go on playing."""
        with self._watchful(), private_copy(self._store) as copy:
            yield Campaign(copy)

    @contextmanager
    def _watchful(self) -> Iterator[None]:
        """Damage can surface as any fault at all, so after a strange one the file is verified."""
        try:
            yield
        except Exception as fault:
            if isinstance(fault, MissingRowError) or not isinstance(fault, ParleyError):
                with self._store.reading():
                    audit(self._store, RULEBOOK.read_report)
            raise

    def identity(self) -> Identity:
        """What tells this campaign and its copies from every other. It is not for players."""
        return self.read(identity_in)

    def status(self) -> Status:
        return self.read(status)

    def characters(
        self, search: str = "", *, met: bool = False, limit: int | None = None
    ) -> list[Profile]:
        """Heroes, then NPCs already met, then (unless `met`) the rest of the bestiary.

        Each word of a `search` is in a name, a mask, a line, a fact, a note, a place or a faction.
        """
        search = checked_request(search)
        return self.read(lambda store: profiles(store, cast_of(store, search, met, limit)))

    def facts(self, npc: str) -> list[FactCard]:
        """An NPC's wants, fears and secrets, under all its names."""
        npc = checked_request(npc)
        return self.read(lambda store: list_facts(store, npc))

    def portrait(self, address: str, *, for_players: bool = False) -> bytes | None:
        """The WebP picture at a `portrait` address; `for_players`, only of someone they know."""
        return self.read(lambda store: picture_at(store, address, for_players))

    def groups(self) -> list[GroupCard]:
        return self.read(lambda s: [group_card(s, g) for g in s.find(loaded(Group), order="key")])

    def card(self, name: str, history: int | None = 10) -> Card:
        """A character's card, with its latest `history` entries."""
        name = checked_request(name)
        return self.read(lambda store: card(store, names.character(store, name), history))

    def log(
        self,
        limit: int | None = None,
        *,
        about: str | None = None,
        undone: bool = False,
        before: int | None = None,
        search: str = "",
        kind: str = "",
        days: int | None = None,
        first_scene: int | None = None,
        last_scene: int | None = None,
        last_night: bool = False,
    ) -> list[Entry]:
        """The journal, oldest first: the last `limit` entries that a `JournalFilter` would keep."""
        wanted = JournalFilter(
            about=about,
            undone=undone,
            before=before,
            search=search,
            kind=kind,
            days=days,
            first_scene=first_scene,
            last_scene=last_scene,
            last_night=last_night,
        )
        return list(self.entries(wanted, limit))

    def entries(self, wanted: JournalFilter, limit: int | None = None) -> Iterator[Entry]:
        """The same as `log`, one at a time, for a journal that is too long to hold."""
        wanted = checked_request(wanted)
        return _streamed(
            self, lambda store: each_entry(store, wanted.selection(store), limit), wanted, limit
        )

    def recap(self, choice: RecapChoice) -> Recap:
        """The story so far, as data. `export.recap` gives it as Markdown."""
        choice = checked_request(choice)
        sections = streamed_recap(self, choice)
        return Recap(self.read(recap_title), tuple(sections))

    def promises(self, about: str | None = None, *, everything: bool = False) -> list[PromiseCard]:
        """The open promises, or `everything`; `about` keeps those of one character."""
        about = checked_request(about)
        return self.read(lambda store: list_promises(store, about, everything))

    def lies(self, about: str | None = None, *, everything: bool = False) -> list[LieCard]:
        """The lies that are believed, with the options of `promises`."""
        about = checked_request(about)
        return self.read(lambda store: list_lies(store, about, everything))

    def downtime(self) -> DowntimeCard | None:
        """The downtime under way, if there is one."""
        return self.read(downtime_card)

    def calls(self, npc: str | None = None) -> list[CallCard]:
        """The checks that are set up and not yet rolled, or those with one NPC."""
        npc = checked_request(npc)
        return self.read(lambda store: call_cards(store, RULEBOOK, npc))

    def next_steps(self) -> list[Step]:
        """What follows from the latest check: take the counter-offer, spend a point…"""
        return self.read(next_steps)

    def player_view(self) -> PlayerView:
        """All that the players may know."""
        return self.read(lambda store: player_view(store, RULEBOOK))

    def untold(self, limit: int | None = None) -> list[Untold]:
        """What waits to be told to the players, or the last `limit` of it."""
        return self.read(lambda store: untold(store, RULEBOOK, limit))

    def preview(self, action: Action[Report]) -> tuple[str, ...]:
        """What the players would get from an action, which is not played."""
        return self.play(action, dry_run=True).told

    def known_people(self, name: str | None = None) -> list[KnownPerson]:
        """All that the players know of each NPC: face, facts, factions, promises and dealings."""
        return self.read(lambda store: known_people(store, name))

    def backup(self, path: FilePath) -> None:
        """Write a consistent copy to a new file, even while others are playing."""
        self.read(lambda store: file.copy(store, Path(path)))

    def check(self) -> dict[str, int]:
        """Verify the whole file, and count its rows. Raises `FileError` if it is damaged."""
        with private_copy(self._store) as copy:
            return audit(copy, RULEBOOK.read_report)


def bargain_once(action: Bargain, numbers: Numbers, house: HouseRules) -> BargainReport:
    """A bargain on bare numbers, with no campaign to remember it."""
    with Campaign.in_memory() as nowhere:
        turn = nowhere.read(lambda store: Turn(store, RULEBOOK))
        turn.settings = replace(turn.settings, house=house)
        report = checked_request(action).between(turn, numbers)
        turn.finish()
    return replace(report, overruled=tuple(turn.overruled))


def add_rule_set(rule_set: RuleSet) -> None:
    """Put another rule set in play, for every campaign that this program opens from now on."""
    RULEBOOK.add(rule_set)


def streamed_recap(campaign: Campaign, choice: RecapChoice) -> Iterator[RecapSection]:
    told = JournalFilter(
        first_scene=choice.first, last_scene=choice.last, last_night=choice.last_night
    )
    return _streamed(campaign, lambda store: recap_sections(store, choice), told)


def _streamed(
    campaign: Campaign,
    view: Callable[[Store], Iterator[T]],
    over: JournalFilter,
    limit: int | None = None,
) -> Iterator[T]:
    """A view `over` few entries is read at once. Only a long one is worth a private copy."""

    def if_short(store: Store) -> list[T] | None:
        is_few = limit is not None and 0 <= limit <= _SHORT
        is_short = is_few or not entry_before_last(store, over.selection(store), _SHORT)
        return list(view(store)) if is_short else None

    if (whole := campaign.read(if_short)) is not None:
        yield from whole
        return
    with campaign.snapshot() as copy:
        yield from copy.read(view)
