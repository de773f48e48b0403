"""No result reaches the players before it is announced, whatever is played, undone or redone."""

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from parley import campaign as play
from parley.campaign import Campaign
from parley.campaign.export import recap
from parley.errors import ParleyError
from tests.helpers.cast import seated
from tests.helpers.sampling import cases
from tests.helpers.states import standing, tried
from tests.views.test_secrets import received


def world(difficulty):
    """Everything that can be shown is shown. Only the numbers to beat are secret."""
    campaign = seated(Campaign.in_memory())
    for npc in ("Voss", "Ilse"):
        for action in [
            play.Edit(npc, wisdom=difficulty),
            play.RevealNpc(npc),
            play.RevealRelationship("party", npc),
            play.Relate("party", npc, successes=3, failures=1),
            play.StartClock("party", npc, defense=7 + difficulty, successes=3, progress=1),
            play.RevealClock("party", npc),
        ]:
            campaign.play(action)
    return campaign


def is_allowed(campaign, action):
    try:
        campaign.play(action, dry_run=True)
    except ParleyError:
        return False
    return True


def befriending(award):
    return play.Befriend("Mira", "Voss", award=award, force=True)


def trying(award):
    return play.TryClock("Mira", "Voss", award=award, force=True)


_CHECKS = [
    *(befriending(award) for award in ("success", "double", "failure", "fall")),
    *(trying(award) for award in ("success", "failure")),
]
# Each step has an action for each of two tables. A check may be announced only if both made it.
_STEPS = st.one_of(
    st.sampled_from(_CHECKS).map(lambda check: (check, check)),
    st.tuples(*[st.sampled_from(_CHECKS[:4])] * 2),
    st.tuples(*[st.sampled_from(_CHECKS[4:])] * 2),
    st.sampled_from(
        [
            play.TurnHostile("Mira", "Voss"),
            play.NewScene(),
            *(play.SetClock("party", "Voss", size=size) for size in (2, 3, 5)),
            *(play.SetClock("party", "Voss", limit=limit) for limit in (0, 1, 3)),
        ]
    ).map(lambda action: (action, action)),
)


@pytest.fixture(scope="module")
def two_worlds():
    with world(0) as first, world(0) as second:
        yield first, second


@given(st.lists(st.tuples(_STEPS, st.booleans()) | st.integers(0, 5), min_size=4, max_size=14))
@settings(max_examples=cases(120), phases=[Phase.generate])
def test_announcing_out_of_order_tells_no_other_result_and_no_false_ending(two_worlds, evening):
    with tried(two_worlds[0]), tried(two_worlds[1]):
        announce_out_of_order(two_worlds, evening)


def first_clock(campaign):
    return campaign.read(lambda store: store.first(store.kinds["clocks"])).clock


def announce_out_of_order(worlds, evening):
    untold = []
    for step in evening:
        if isinstance(step, int):
            if not untold:
                continue
            pair, at_once = [play.Announce(untold.pop(step % len(untold)))] * 2, False
        else:
            pair, at_once = step[0], step[1] and step[0][0] == step[0][1]
        if not all(map(is_allowed, worlds, pair)):
            continue
        seen = []
        for campaign, action in zip(worlds, pair, strict=True):
            if campaign.read(lambda store: store.settings.auto_announce) != at_once:
                campaign.play(play.ChangeSettings(auto_announce=at_once))
            report = campaign.play(action)
            seen.append(received(campaign))
            state, told = first_clock(campaign).state, seen[-1][-1]
            assert state == "won" or "won Captain Voss over" not in told
            assert state == "out-of-tries" or "ran out of time" not in told
        if pair[0] == pair[1] and pair[0] in _CHECKS and not at_once:
            untold.append(report.entry)
        assert seen[0] == seen[1]


@pytest.fixture
def watched(book):
    book.play(play.RevealNpc("Voss"))
    book.play(play.RevealRelationship("Mira", "Voss"))
    return book


def seen_as(book):
    return book.player_view().npcs[0].relationships["Mira"]


@pytest.mark.parametrize("at_once", [False, True])
def test_a_shown_relationship_waits_at_the_first_unannounced_try(watched, at_once):
    first = watched.play(befriending("fall")).entry
    watched.play(play.ChangeSettings(auto_announce=at_once, title="Salt"))
    watched.play(befriending("fall"))
    if not at_once:
        watched.play(play.Announce())
    assert seen_as(watched) == "indifferent"
    assert "became" not in recap(watched, players=True)
    assert "Captain Voss is “nemesis” to Mira." in watched.play(play.Announce(first)).told
    assert seen_as(watched) == "nemesis"
    told = recap(watched, players=True)
    assert told.count("became “enemy”") == told.count("became “nemesis”") == 1


def test_a_relationship_moves_as_far_as_the_next_unannounced_try(watched):
    first, second, third, _ = (
        watched.play(befriending(award)).entry for award in ("failure", "fall", "success", "fall")
    )
    for entry, seen in ((second, "indifferent"), (first, "enemy"), (third, "enemy")):
        watched.play(play.Announce(entry))
        assert seen_as(watched) == seen
    assert standing(watched, "Mira", "Voss").relationship == "nemesis"


def test_setting_a_relationship_leaves_no_earlier_try_to_wait_for(watched):
    watched.play(befriending("fall"))
    watched.play(play.Relate("Mira", "Voss", "ally"))
    watched.play(befriending("fall"))
    watched.play(play.Announce())
    assert seen_as(watched) == "indifferent"


def test_turning_hostile_says_so_when_only_the_players_view_changes(watched):
    watched.play(befriending("fall"))
    report = watched.play(play.TurnHostile("Mira", "Voss"))
    assert report.summary == "Captain Voss (enemy) is already hostile to Mira."
    assert report.told == ("Captain Voss is “enemy” to Mira.",)
    assert seen_as(watched) == "enemy"
    assert watched.play(play.TurnHostile("Mira", "Voss")).told == ()
