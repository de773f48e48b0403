from hypothesis import strategies as st

from parley import campaign as play
from tests.moves import one_of, text

ACTIONS = [
    one_of(
        play.SaveGroup("Watch", ("Voss", "Ilse"), leader="Voss"),
        play.SaveGroup("Watch", ("Voss", "Ilse"), "alone"),
        play.RemoveGroup("Watch"),
    ),
]
SECRET = [st.builds(play.SaveGroup, text.map("Cabal {}".format), one_of(("Voss", "Spy")))]
