from hypothesis import strategies as st

from parley import campaign as play
from tests.moves import heroes, npcs, one_of, seeds, small, text

CHECKS = [
    st.builds(play.StartClock, heroes | st.just("party"), npcs, successes=one_of(1, 3), seed=seeds),
    st.builds(
        play.TryClock, heroes, npcs, attribute=one_of("deft"), next=st.booleans(), seed=seeds
    ),
    st.builds(play.SpendFate, hero=st.none() | heroes, seed=seeds),
]
ACTIONS = [
    st.builds(play.SetClock, heroes, npcs, progress=one_of(0, 1)),
    st.builds(play.AbandonClock, heroes, npcs),
    st.builds(play.RevealClock, heroes, npcs, shown=one_of("hidden", "name", "full")),
]
SECRET = [
    st.builds(play.StartClock, one_of("Tobin"), one_of("Voss", "Spy"), goal=text, defense=small),
    st.builds(play.RevealClock, one_of("Tobin"), one_of("Spy")),
    st.builds(play.SetClock, clock=one_of(1), progress=st.integers(0, 5)),
    st.builds(play.SetClock, clock=one_of(1), defense=small, force=one_of(True)),
]
