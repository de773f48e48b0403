"""What is under way, as the GM sees it."""

from msgspec import Struct

from parley.rulesets.diplomacy.counter_offers import OfferCard, offer_card
from parley.rulesets.diplomacy.rows import Offer
from parley.rulesets.social_combat.cards import ClockCard, running_clocks
from parley.storage.store import Store
from parley.table.house import HouseRules
from parley.views.characters import Profile, profile
from parley.world.characters import party_of


class Status(Struct, frozen=True):
    title: str
    scene: int
    seconds: int
    when: str
    house: HouseRules
    open_table: bool
    auto_announce: bool
    heroes: tuple[Profile, ...]
    clocks: tuple[ClockCard, ...]
    counter_offers: tuple[OfferCard, ...]


def status(store: Store, offers: int | None = None) -> Status:
    """With `offers`, only that many of the counter-offers: the latest."""
    settings = store.settings
    latest = store.find(Offer, order="-id", limit=offers)
    return Status(
        settings.title,
        settings.now.scene,
        settings.now.seconds,
        str(settings.now),
        settings.house,
        settings.open_table,
        settings.auto_announce,
        tuple(map(profile, party_of(store))),
        running_clocks(store),
        tuple(offer_card(store, offer) for offer in reversed(latest)),
    )
