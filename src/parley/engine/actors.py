"""Who plays an action."""

from msgspec import Struct


class Actor(Struct, frozen=True):
    """The journal records the `name`. `hero` is the id of the hero whom a player acts for."""

    name: str
    hero: int | None = None


GM = Actor("GM")
