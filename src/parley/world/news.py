"""What the players have been told, apart from checks. Their recap is made of these and those."""

from typing import Literal

from msgspec.structs import replace

from parley.engine.turn import Turn
from parley.storage.rows import Index, Row
from parley.world.characters import Character
from parley.world.sightings import Sighting

Form = Literal["sentence", "note", "title"]


class News(Row, frozen=True, kw_only=True):
    """A sentence for the players, a note that the GM shares, or a scene's title.

    `parts` are words and the ids of characters, so that each is named as it is now called.
    Players see it only while they know all those whom it is `about`. With a `sighting` it also
    waits for that check's outcome, or `with_terms` for its terms. `after` is the check before it.
    If it stems from a `bargain`, it waits until none whom it is about is a hidden member there.
    """

    table = "news"
    refers_to = {"about": "characters", "sighting": "sightings", "bargain": "sightings"}
    indexes = (Index(("scene",)), Index(("key",)))
    scene: int
    parts: tuple[str | int, ...]
    form: Form = "sentence"
    about: tuple[int, ...] = ()
    key: str = ""
    after: int = 0
    sighting: int | None = None
    with_terms: bool = False
    bargain: int | None = None

    def reveals(self) -> dict[str, object]:
        # News that waits for a check is shown by that check's own row.
        return {f"a {self.form} in their recap": self.sighting is None and self.parts}


def tell(
    turn: Turn,
    *parts: str | Character,
    key: str = "",
    form: Form = "sentence",
    sighting: int | None = None,
    with_terms: bool = False,
    bargain: int | None = None,
) -> None:
    """Put a sentence in the players' recap: `tell(turn, npc, " died.")`.

    A `key` lets `untell` take it back.
    """
    latest = turn.store.first(Sighting, order="-id")
    news = News(
        scene=turn.settings.now.scene,
        parts=(),
        form=form,
        key=key,
        after=latest.id if latest else 0,
        sighting=sighting,
        with_terms=with_terms,
        bargain=bargain,
    )
    turn.store.put(_worded(news, parts))


def retell(turn: Turn, key: str, *parts: str | Character, bargain: int | None = None) -> None:
    """Correct what was told under this key, where it stands in the recap."""
    for news in turn.store.find(News, key=key):
        turn.store.put(_worded(replace(news, bargain=bargain), parts))


def untell(turn: Turn, key: str) -> None:
    """Take all that was told under this key out of the recap."""
    for news in turn.store.find(News, key=key):
        turn.store.delete(news)


def free_key(turn: Turn, key: str) -> None:
    """Leave what was told under this key in the recap for good, so the key can be used afresh."""
    for news in turn.store.find(News, key=key):
        turn.store.put(replace(news, key=""))


def _worded(news: News, parts: tuple[str | Character, ...]) -> News:
    return replace(
        news,
        parts=tuple(part if isinstance(part, str) else part.id for part in parts),
        about=tuple(part.id for part in parts if isinstance(part, Character)),
    )
