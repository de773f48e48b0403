from hypothesis import strategies as st

from parley import campaign as play
from tests.moves import one_of, text

ACTIONS = [
    st.builds(play.Advance, one_of("1 round", "2 days")),
    st.builds(play.Note, st.text(max_size=9), one_of((), ("Voss",))),
    one_of(play.NewScene()),
]
SECRET = [st.builds(play.Note, text, one_of(("Voss",), ("Mira",)))]
