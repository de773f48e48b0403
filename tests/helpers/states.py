"""Looking at a campaign whole, and trying things on it."""

from contextlib import contextmanager, suppress
from functools import cache

import pytest

from parley.campaign import Campaign
from parley.errors import ParleyError
from parley.storage.rows import HISTORY_TABLES


def state_of(campaign):
    """Every row apart from the journal."""
    return campaign.read(
        lambda store: {table: store.find(kind) for table, kind in store.kinds.items()}
    )


def stored_state(campaign):
    """All that undo restores, as it is stored. A picture stays for good."""
    return [row for row in campaign.read(_stored_state) if row[0] != "pictures"]


def _stored_state(store):
    query = " UNION ALL ".join(f"SELECT '{table}', id, body FROM {table}" for table in store.kinds)
    return sorted(store.sql.execute(query))


def stored_whole(campaign):
    """All that an archive is made from, and the remembered responses."""

    def read(store):
        history = [
            store.sql.execute(f"SELECT * FROM {table}").fetchall()
            for table in (*HISTORY_TABLES, "identity")
        ]
        return _stored_state(store), history

    return campaign.read(read)


def standing(campaign, hero, npc):
    return next(each for each in campaign.card(npc).standings if each.hero == hero)


@contextmanager
def refused(campaign, code, match=None):
    """The block is refused with this error code or rule, and changes nothing."""
    before = stored_whole(campaign)
    with pytest.raises(ParleyError, match=match) as caught:
        yield
    assert code in (caught.value.code, getattr(caught.value, "rule", None))
    assert stored_whole(campaign) == before


def attempt(campaign, step):
    """Play an action, or `undo` or `redo`, whether or not it is allowed."""
    with suppress(ParleyError):
        return getattr(campaign, step)() if isinstance(step, str) else campaign.play(step)


class NeverMindError(Exception):
    """Raised inside `tried`, to leave at once."""


@contextmanager
def tried(campaign):
    """Whatever is played in the block is taken back, and leaves no trace."""
    with suppress(NeverMindError), campaign.together():
        yield
        raise NeverMindError


@cache
def _blank():
    return Campaign.in_memory()


@contextmanager
def borrowed():
    """An empty campaign, for a test that needs hundreds. A new one prepares every query afresh."""
    with tried(_blank()):
        yield _blank()
