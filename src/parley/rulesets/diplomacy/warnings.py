"""One line of warning when befriending is all but hopeless, with the best way round it."""

from fractions import Fraction

from parley.diplomacy import Deal, Lie, Speaker
from parley.odds import chance_words
from parley.odds.befriending import Courtship
from parley.rulesets.diplomacy.conversations import Conversation, facing
from parley.storage.store import Store
from parley.table.house import HouseRules
from parley.world.characters import party_of

HOPELESS = Fraction(1, 20)
_WORTH_TRYING = Fraction(1, 2)


def courtship(
    talk: Conversation, speaker: Speaker, deal: Deal, lie: Lie | None, house: HouseRules
) -> Courtship:
    npc = talk.only_npc
    so_far = talk.standings[npc.id].with_npc(npc)
    return Courtship(talk.target(npc), speaker, friendship=so_far, deal=deal, lie=lie, house=house)


def befriending_warning(
    store: Store, talk: Conversation, odds: Courtship, house: HouseRules
) -> str:
    change = odds.next_change()
    if change.up >= HOPELESS or change.mean_scenes is None:
        return ""
    warning = f"All but hopeless: {chance_words(change.up)} that this rises before it falls."
    party = (
        [facing(store, hero, talk.audience) for hero in party_of(store)] if talk.hero.id else [talk]
    )
    options = [
        (courtship(each, speaker, deal, None, house).next_change().up, deal, each.hero.name, take)
        for each in party
        if (bonus := each.hero.bonus("diplomacy")) is not None
        for deal in (Deal.EVEN, Deal.FAVORABLE, Deal.FANTASTIC)
        for take in (None, 5)
        for speaker in [Speaker(bonus, take=take)]
    ]
    # The least generous deal that is worth trying, or failing that the best chance.
    options.sort(key=lambda o: (min(o[0], _WORTH_TRYING), o[1].modifier, o[0], not o[3]))
    if not options or options[-1][0] < HOPELESS:
        return f"{warning} No hero or deal mends that: bargain instead, or bring aid."
    up, deal, hero, take = options[-1]
    how = f"{'an' if deal is Deal.EVEN else 'a'} {deal} deal" + (", taking 5," if take else "")
    return f"{warning} {hero} with {how} has {chance_words(up)}."
