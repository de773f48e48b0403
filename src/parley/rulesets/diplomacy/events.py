"""What other parts of a campaign can hear of bargains."""

from msgspec import Struct

from parley.diplomacy import Outcome


class Answered(Struct, frozen=True):
    """The event when one reply to a bargain is settled or rerolled, or its counter-offer ends.

    `counter_taken` is None while a counter-offer is open, or where there was none.
    """

    hero: int
    npcs: tuple[int, ...]
    topic: str
    outcome: Outcome
    counter_taken: bool | None
    sighting: int


class Unheard(Struct, frozen=True):
    """The event when the situation has changed, on one `topic` or with None on all."""

    npcs: tuple[int, ...]
    topic: str | None
