"""The warning that befriending is hopeless."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec import Struct

from parley.diplomacy import Speaker
from parley.odds import chance_words
from parley.odds.befriending import Courtship
from parley.odds.wording import HOPELESS, WORTH_TRYING
from parley.rulesets.diplomacy.conversations import Conversation, facing
from parley.rulesets.diplomacy.reports import Approach
from parley.rulesets.diplomacy.wording import a_deal
from parley.storage.store import Store
from parley.world.characters import party_of


class _Way(Struct, frozen=True):
    """Another way to go about it, with its chance of a rise before a fall."""

    hero: str
    deal: str
    take: int | None
    up: Fraction


def courtship(talk: Conversation, approach: Approach) -> Courtship:
    npc = talk.only_npc
    return Courtship(
        talk.target(npc),
        approach.speaker,
        friendship=talk.friendship(npc),
        deal=approach.deal,
        lie=approach.lie,
        house=talk.house,
    )


def befriending_warning(store: Store, talk: Conversation, odds: Courtship) -> str:
    """One line when befriending is all but hopeless, with the best way round it."""
    change = odds.next_change()
    if change.up >= HOPELESS or change.mean_scenes is None:
        return ""
    warning = f"All but hopeless: {chance_words(change.up)} that this rises before it falls."

    def merit(way: _Way) -> tuple[Fraction, int, Fraction, bool]:
        """The least generous deal that is worth trying, or failing that the best chance."""
        stinginess = talk.house.deal_ladder.index(way.deal)
        return min(way.up, WORTH_TRYING), stinginess, way.up, way.take is None

    best = max(_ways(store, talk), key=merit, default=None)
    if best is None or best.up < HOPELESS:
        return f"{warning} No hero or deal mends that: bargain instead, or bring aid."
    how = a_deal(best.deal) + (", taking 5," if best.take else "")
    return f"{warning} {best.hero} with {how} has {chance_words(best.up)}."


def _ways(store: Store, talk: Conversation) -> Iterator[_Way]:
    house, npc = talk.house, talk.only_npc
    deals = list(house.deal_ladder)[: house.deal_ladder.index(None) + 1]
    party = [talk]
    if talk.hero.id:
        party = [facing(store, hero, talk.audience, house=house) for hero in party_of(store)]
    for each in party:
        if (bonus := each.hero.bonus("diplomacy")) is None:
            continue
        target, so_far = each.target(npc), each.friendship(npc)
        for deal in deals:
            for take in (None, 5) if house.take_5 else (None,):
                speaker = Speaker(bonus, take=take)
                odds = Courtship(target, speaker, friendship=so_far, deal=deal, house=house)
                yield _Way(each.hero.name, deal, take, odds.next_change().up)
