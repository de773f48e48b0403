"""No result reaches the players before it is announced, whatever is played, undone or redone."""

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from parley import campaign as play
from parley.campaign import Campaign
from parley.errors import ParleyError
from parley.rulesets import RULEBOOK
from tests.conftest import seated
from tests.moves import one_of
from tests.states import MOVES, actions
from tests.test_secrets import received


def tells_a_result(action):
    """Whether the GM means, by this action, to tell the players how something came out."""
    if isinstance(action, play.ChangeSettings):
        return bool(action.open_table or action.auto_announce)
    if isinstance(action, play.CounterOffer):
        return action.decision != "withhold"
    return action.kind in ("announce", "motion/announce")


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


@given(st.lists(actions | one_of("undo", "redo"), min_size=10, max_size=25))
@settings(max_examples=120, phases=[Phase.generate])
def test_tables_whose_checks_go_differently_look_the_same(evening):
    worlds, played, undone = [world(-12), world(6)], 0, 0
    for step in evening:
        if step == "undo" and played:
            played, undone = played - 1, undone + 1
        elif step == "redo" and undone:
            played, undone = played + 1, undone - 1
        elif isinstance(step, str) or tells_a_result(step):
            continue
        elif all(is_allowed(campaign, step) for campaign in worlds):
            played, undone = played + 1, 0
        else:
            continue
        for campaign in worlds:
            getattr(campaign, step)() if isinstance(step, str) else campaign.play(step)
        assert received(worlds[0]) == received(worlds[1])


def test_random_play_has_every_action():
    kinds = set()
    for module in MOVES:
        for strategy in (*getattr(module, "CHECKS", ()), *module.ACTIONS):

            @given(strategy)
            @settings(max_examples=25)
            def note(action):
                kinds.add(action.kind)

            note()
    assert sorted(set(RULEBOOK.actions) - kinds) == []
