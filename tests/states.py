"""Looking at a campaign whole, and random play."""

from contextlib import contextmanager, suppress

import pytest
from hypothesis import strategies as st

from parley import campaign as play
from parley.campaign.export import archive
from parley.campaign.records import ROWS
from parley.diplomacy import Deal, Relationship
from parley.errors import ParleyError
from parley.importers import read_bytes


def state_of(campaign):
    """Every row apart from the journal."""
    return campaign.read(lambda store: {table: store.find(kind) for table, kind in ROWS.items()})


def standing(campaign, hero, npc):
    return next(each for each in campaign.card(npc).standings if each.hero == hero)


@contextmanager
def refused(campaign, code, match=None):
    """The block is refused with this error code or rule, and changes nothing."""
    before = archive(campaign)
    with pytest.raises(ParleyError, match=match) as caught:
        yield
    assert code in (caught.value.code, getattr(caught.value, "rule", None))
    assert archive(campaign) == before


def attempt(campaign, step):
    """Play an action, or `undo` or `redo`, whether or not it is allowed."""
    with suppress(ParleyError):
        return getattr(campaign, step)() if isinstance(step, str) else campaign.play(step)


def one_of(*values):
    return st.sampled_from(values)


heroes, npcs = one_of("Mira", "Tobin"), one_of("Voss", "Ilse", "Voss", "Ilse", "Rook", "Watch")
topics, seeds, deals = one_of("", "toll", "map"), st.integers(0, 999), one_of(*map(str, Deal))
regards, rarely = one_of(*map(str, Relationship)), one_of(False, False, False, True)
SHEET = read_bytes(b"Name,Level,Wis mod,Toward Mira\nRook,3,1,enemy\nIlse,5,0,\n", "cast.csv")
checks = st.one_of(
    st.builds(
        play.Bargain,
        heroes,
        npcs,
        about=topics,
        deal=deals,
        claim=st.none() | deals,
        combat=rarely,
        aid=one_of((), ("Tobin",)),
        seed=seeds,
        force=rarely,
    ),
    st.builds(play.Befriend, heroes, npcs, false_pretenses=rarely, seed=seeds, force=rarely),
    st.builds(play.Negotiate, st.just(("Mira", "Tobin", "Voss")), seed=seeds),
    st.builds(play.StartClock, heroes | st.just("party"), npcs, successes=one_of(1, 3), seed=seeds),
    st.builds(
        play.TryClock, heroes, npcs, attribute=one_of("deft"), next=st.booleans(), seed=seeds
    ),
    st.builds(play.SpendConviction, seed=seeds),
    st.builds(play.SpendFate, seed=seeds),
)
actions = st.one_of(
    checks.map(lambda action: action),
    checks.map(lambda action: action),
    st.one_of(
        st.builds(play.CounterOffer, one_of("make", "take", "decline", "withhold")),
        st.builds(play.Reopen, npcs),
        st.builds(play.SituationChanged, npcs),
        st.builds(play.TurnHostile, heroes, npcs),
        st.builds(play.Relate, heroes, npcs, regards, one_of(-2, 0, 2), st.text(max_size=5)),
        st.builds(play.SetClock, heroes, npcs, progress=one_of(0, 1)),
        st.builds(play.AbandonClock, heroes, npcs),
        st.builds(play.RevealNpc, npcs, st.booleans()),
        st.builds(play.RevealRelationship, heroes, npcs, regards | one_of("true", "hidden")),
        st.builds(play.RevealClock, heroes, npcs, shown=one_of("hidden", "name", "full")),
        st.builds(play.Advance, one_of("1 round", "2 days")),
        st.builds(play.Note, st.text(max_size=9), one_of((), ("Voss",))),
        st.builds(play.Edit, npcs, level=st.integers(0, 9)),
        st.builds(play.ChangeSettings, open_table=st.booleans(), auto_announce=st.booleans()),
        one_of(
            play.NewScene(),
            play.Announce(),
            play.Refill(),
            play.Add("Rook", like="Voss"),
            play.Remove("Rook"),
            play.Remove("Tobin"),
            play.Edit("Ilse", rename="Old Ilse"),
            play.SaveGroup("Watch", ("Voss", "Ilse"), leader="Voss"),
            play.SaveGroup("Watch", ("Voss", "Ilse"), "alone"),
            play.RemoveGroup("Watch"),
            play.SetHouseRules({"ties": "fail", "plain_d6": True}),
            play.Import((SHEET,)),
        ),
    ).map(lambda action: action),
)
evenings = st.lists(actions | one_of("undo", "redo"), min_size=15, max_size=40)
