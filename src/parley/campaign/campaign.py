"""The campaign: the one door for change, and the way to everything that reads it."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from os import PathLike
from pathlib import Path
from typing import Self, TypeVar

import msgspec
from msgspec.structs import replace

from parley.campaign import audit, file, gm_view, journal, names, player_view, steps, undoing
from parley.campaign.actions.bargaining import Bargain
from parley.campaign.questions.answers import Answer, Question
from parley.campaign.records import Group
from parley.campaign.reports import BargainReport, Report
from parley.campaign.sides import Numbers
from parley.campaign.store import Store
from parley.campaign.turn import Action, Turn
from parley.errors import BadInputError, ConflictError
from parley.table import HouseRules

R = TypeVar("R", bound=Report)
T = TypeVar("T")
FilePath = str | PathLike[str]
_REMEMBERED_REQUESTS = 1_000


class Campaign:
    """An open campaign, for one thread at a time. Any number may be open on the same file."""

    def __init__(self, store: Store) -> None:
        self._store = store

    @classmethod
    def create(cls, path: FilePath, title: str | None = None) -> Self:
        """Start a campaign file. An existing file is never overwritten."""
        with cls.in_memory(title or Path(path).stem or "Campaign") as blank:
            blank.backup(path)
        return cls.open(path)

    @classmethod
    def open(cls, path: FilePath) -> Self:
        """Open a campaign file; one in an older format is backed up and migrated first."""
        return cls(file.open_store(Path(path)))

    @classmethod
    def in_memory(cls, title: str = "Campaign") -> Self:
        """A campaign with no file, until `backup` gives it one."""
        return cls(file.blank(names.checked(checked_request(title))[0]))

    def close(self) -> None:
        self._store.sql.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def play(self, action: Action[R], *, dry_run: bool = False) -> R:
        """Check, roll, update and journal one action: all of it or, on an error, none."""
        action, store = checked_request(action), self._store
        with store.writing(keep=not dry_run):
            store.changes.clear()
            turn = Turn(store)
            report = action.apply(turn)
            at = turn.finish()
            report = replace(report, entry=journal.next_id(store), overruled=tuple(turn.overruled))
            journal.append(store, action.kind, at, report, turn.mentions)
        return report

    def ask(self, question: Question) -> Answer:
        """Odds or advice, under the campaign's house rules."""
        question = checked_request(question)
        return self.read(
            lambda store: question.answer(store, store.settings.house.changed(question.house))
        )

    def undo(self, *, expect: int | None = None, reveal: bool = True) -> Report:
        """Take back the latest action.

        With `expect`, only if that is its entry. Without `reveal`, raise `WouldRevealError`
        rather than show the players something that is hidden now.
        """
        with self._store.writing():
            return undoing.undo(self._store, expect, reveal)

    def redo(self, *, expect: int | None = None, reveal: bool = True) -> Report:
        """Put back what was last undone, with the same dice. The options are those of `undo`."""
        with self._store.writing():
            return undoing.redo(self._store, expect, reveal)

    def together(self) -> AbstractContextManager[None]:
        """One transaction around several actions. Each is still its own entry to undo."""
        return self._store.writing()

    def once(self, key: str, fingerprint: str, act: Callable[[], str]) -> str:
        """Run `act` unless a request with this key already has; either way, give its response."""
        store = self._store
        with store.writing():
            query = "SELECT fingerprint, response FROM requests WHERE key = ?"
            if earlier := store.sql.execute(query, (key,)).fetchone():
                if earlier[0] != fingerprint:
                    raise ConflictError("That key was used for another request.", "Use a new one")
                return str(earlier[1])
            response = act()
            row = store.sql.execute(
                "INSERT INTO requests VALUES (NULL, ?, ?, ?)", (key, fingerprint, response)
            )
            store.sql.execute(
                "DELETE FROM requests WHERE id <= ? - ?", (row.lastrowid, _REMEMBERED_REQUESTS)
            )
        return response

    def read(self, view: Callable[[Store], T]) -> T:
        """Run a view on one consistent state. For Parley's own front ends and exports."""
        with self._store.reading():
            return view(self._store)

    def status(self) -> gm_view.Status:
        return self.read(gm_view.status)

    def characters(
        self, search: str = "", *, met: bool = False, limit: int | None = None
    ) -> list[gm_view.Profile]:
        """Heroes, then NPCs already met, then (unless `met`) the rest of the bestiary."""
        search = checked_request(search)
        found = self.read(lambda store: gm_view.cast(store, search, met, limit))
        return [gm_view.profile(character) for character in found]

    def groups(self) -> list[gm_view.GroupCard]:
        return self.read(
            lambda s: [gm_view.group_card(s, g) for g in s.find(Group, "1 ORDER BY key")]
        )

    def card(self, name: str, history: int | None = 10) -> gm_view.Card:
        """A character's card, with its latest `history` entries."""
        name = checked_request(name)
        return self.read(lambda store: gm_view.card(store, names.character(store, name), history))

    def log(
        self,
        limit: int | None = None,
        *,
        about: str | None = None,
        undone: bool = False,
        before: int | None = None,
    ) -> list[journal.Entry]:
        """The journal, oldest first: the last `limit` entries, `about` one character if named."""
        about = checked_request(about)
        with self._store.reading():
            subject = names.character(self._store, about).id if about else None
            return journal.entries(self._store, limit, about=subject, undone=undone, before=before)

    def next_steps(self) -> list[steps.Step]:
        """What follows from the latest check: take the counter-offer, spend a point…"""
        return self.read(steps.next_steps)

    def player_view(self) -> player_view.PlayerView:
        """All that the players may know."""
        return self.read(player_view.player_view)

    def backup(self, path: FilePath) -> None:
        """Write a consistent copy to a new file, even while others are playing."""
        self.read(lambda store: file.copy(store, Path(path)))

    def check(self) -> dict[str, int]:
        """Verify the whole file, and count its rows. Raises `FileError` if it is damaged."""
        return self.read(audit.audit)


def bargain_once(action: Bargain, numbers: Numbers, house: HouseRules) -> BargainReport:
    """A bargain on bare numbers, with no campaign to remember it."""
    with Campaign.in_memory() as nowhere:
        turn = nowhere.read(Turn)
        turn.settings = replace(turn.settings, house=house)
        report = checked_request(action).between(turn, numbers)
        turn.finish()
    return replace(report, overruled=tuple(turn.overruled))


def checked_request(request: T) -> T:
    """The request, if each field has its declared type and its text can be stored."""
    try:
        return msgspec.json.decode(msgspec.json.encode(request), type=type(request))
    except UnicodeEncodeError:
        raise BadInputError("Some of that text is not valid Unicode.", "Type it again") from None
    except (msgspec.ValidationError, TypeError) as fault:
        raise BadInputError(f"That request is malformed: {fault}.") from None
