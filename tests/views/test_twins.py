"""Two campaigns that differ only in secrets look the same to a viewer, a seat and Discord."""

from collections import Counter

import pytest

from parley import campaign as play
from parley.rulesets import RULEBOOK
from tests.helpers.pictures import picture
from tests.helpers.sampling import IS_WHOLE, cases
from tests.helpers.twins import Evening, Luck, gathered

EVENINGS, MOVES_AN_EVENING = cases(24), 30
# So many more are played, at most, while a move is still waiting for its chance.
SPARE_EVENINGS = 12 if IS_WHOLE else 0


def test_no_player_can_tell_the_twins_apart(monkeypatch):
    luck, played = Luck(monkeypatch), Counter()
    kinds, moves = list(RULEBOOK.actions), gathered("MOVES") + gathered("SECRETS")
    moves += gathered("DIFFERENCES")
    for seed in range(EVENINGS + SPARE_EVENINGS):
        if seed < EVENINGS or not all(played[each] for each in kinds + moves):
            Evening(seed, luck, played).play(MOVES_AN_EVENING)
    if not IS_WHOLE:
        return
    unplayed = [kind for kind in kinds if not played[kind]]
    assert unplayed == [], "Give each of these a move in tests/helpers/moves"
    idle = [move.__code__ for move in moves if not played[move]]
    assert idle == [], "These were always refused, or always told something that differed"


def under_either_name(pick):
    """All that can be done with Voss or the Fox in the open, with the same result in both twins."""
    npc, hero, total = pick("Voss", "Fox"), pick.hero, pick(-50, 90)
    words = {"about": pick.topic, "ask": pick.words, "force": True}
    return pick(
        [play.Bargain(hero, npc, total=total, **words), *pick([], [play.Announce(terms=True)])],
        [play.Bargain(hero, npc, total=total, **words), play.Announce(all=True)],
        [play.Befriend(hero, npc, award="success", secret=True, force=True)],
        [play.Relate(pick.heroes, npc, pick.regard), play.NewScene()],
        [play.Edit(npc, line=pick.words, level=pick(1, 9), portrait=picture(pick("red", "blue")))],
        [play.AddFact(npc, pick.words), play.RevealFact(len(facts_in(pick.campaign)) + 1)],
        [play.AddPromise(hero, npc, pick.words, shown=True)],
        [play.RevealNpc(npc, pick.mostly)],
        [play.Deed(pick.words, angers=(npc,), great=True), play.Relate("party", npc, "enemy")],
        [play.Retire(npc, "dead", tell=True), play.Announce(all=True), play.Unretire(npc)],
        [play.JoinGroup("Guild", ("Fox",)), play.RevealGroup("Guild"), play.RevealMembers("Guild")],
        [
            play.StartClock(hero, npc, goal=pick.words, defense=7, successes=2),
            play.RevealClock(hero, npc, goal=pick.words),
        ],
    )


def facts_in(campaign):
    return {*campaign.facts("Voss"), *campaign.facts("Fox")}


@pytest.mark.parametrize("seed", [0, 4, 8])
def test_one_person_behind_two_faces_looks_like_two_people_until_unmasked(monkeypatch, seed):
    evening = Evening(seed, Luck(monkeypatch), Counter())
    two, one = (table.campaign for table in evening.tables)
    two.play(play.Add("Fox", like="Voss"))
    one.play(play.AddMask("Voss", "Fox"))
    assert evening.in_both(
        lambda _: [play.RevealNpc("Fox"), play.RevealRelationship("party", "Fox")]
    )
    played = 0
    for _ in range(50):
        played += evening.in_both(under_either_name)
        assert two.known_people() == one.known_people()
    assert played > 30
    one.play(play.Unmask("Fox"))
    assert two.player_view() != one.player_view()
