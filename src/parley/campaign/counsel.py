"""One line of warning when a course is all but hopeless, with the best way round it."""

from fractions import Fraction

from msgspec import Struct

from parley.campaign.encounters import approach_of
from parley.campaign.records import Character, Encounter
from parley.campaign.sides import Sides, facing
from parley.campaign.store import Store
from parley.diplomacy import Deal, Lie, Speaker
from parley.odds import Courtship, chance_words, check_chance, clock_odds, largest_clock
from parley.social_combat import Approach, Clock
from parley.table import HouseRules
from parley.table.words import listed

HOPELESS = Fraction(1, 20)
_WORTH_TRYING = Fraction(1, 2)


class Way(Struct, frozen=True):
    """One hero's approach, and its chance on one check."""

    hero: str
    approach: Approach
    chance: Fraction

    @property
    def label(self) -> str:
        skill = f" with {self.approach.skill}" if self.approach.skill else ""
        return self.approach.attribute + skill


def approaches(hero: Character) -> list[Approach]:
    """Each attribute, alone and with a fitting skill. Every skill is worth the same."""
    skills = ["", listed(hero.skills, "or")] if hero.skills else [""]
    return [approach_of(hero, each, skill) for each in hero.attributes for skill in skills]


def best_way(heroes: list[Character], defense: int, house: HouseRules) -> Way | None:
    ways = [
        Way(hero.name, approach, check_chance(approach, defense, house))
        for hero in heroes
        for approach in approaches(hero)
    ]
    return max(ways, key=lambda way: way.chance, default=None)


def best_on(store: Store, encounter: Encounter) -> Way | None:
    """The best way of those who may try this clock."""
    heroes = [store.get(Character, encounter.hero)] if encounter.hero else store.heroes()
    return best_way(heroes, encounter.defense, store.settings.house)


def horizon_of(clock: Clock) -> int:
    """How many windows a table will plausibly give a clock."""
    usual = max(20, 3 * clock.size)
    return usual if clock.limit is None else max(0, min(usual, clock.limit - clock.tries))


def clock_warning(store: Store, encounter: Encounter, check: Fraction) -> str:
    clock, windows = encounter.clock, horizon_of(encounter.clock)
    won = clock_odds(check, clock.size, windows, clock.progress).won
    if won >= HOPELESS or not encounter.running:
        return ""
    warning = f"All but hopeless: {chance_words(won)} to win within {windows} tries."
    best = best_way(store.heroes(), encounter.defense, store.settings.house)
    if best and best.chance > check:
        better = clock_odds(best.chance, clock.size, windows, clock.progress).won
        if better >= HOPELESS:
            return f"{warning} {best.hero} on {best.label} has {chance_words(better)}."
    if best and (size := largest_clock(best.chance, windows, _WORTH_TRYING)):
        return f"{warning} A clock of {size} gives {best.hero} on {best.label} an even chance."
    return f"{warning} No hero or smaller clock mends that: it needs help, tags or fate."


def courtship(
    sides: Sides, speaker: Speaker, deal: Deal, lie: Lie | None, house: HouseRules
) -> Courtship:
    npc = sides.only_npc
    so_far = sides.standings[npc.id].with_npc(npc)
    return Courtship(sides.target(npc), speaker, friendship=so_far, deal=deal, lie=lie, house=house)


def befriending_warning(store: Store, sides: Sides, odds: Courtship, house: HouseRules) -> str:
    change = odds.next_change()
    if change.up >= HOPELESS or change.mean_scenes is None:
        return ""
    warning = f"All but hopeless: {chance_words(change.up)} that this rises before it falls."
    party = (
        [facing(store, hero, sides.audience) for hero in store.heroes()]
        if sides.hero.id
        else [sides]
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
