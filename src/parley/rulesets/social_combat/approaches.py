"""The ways in which a hero can go at a defense, and the best of them."""

from fractions import Fraction

from msgspec import Struct

from parley.odds import check_chance
from parley.rulesets.social_combat.rows import SavedClock
from parley.social_combat import Approach, Attribute
from parley.storage.store import Store
from parley.table.house import HouseRules
from parley.table.words import listed
from parley.world.characters import Character, party_of


class Way(Struct, frozen=True):
    """One hero's approach, and its chance on one check."""

    hero: str
    approach: Approach
    chance: Fraction

    @property
    def label(self) -> str:
        skill = f" with {self.approach.skill}" if self.approach.skill else ""
        return self.approach.attribute + skill


def approach_of(character: Character, attribute: Attribute, skill: str = "") -> Approach:
    """A character's attribute, with any advantage or disadvantage that it has for good."""
    return Approach(
        character.need(attribute),
        attribute.title(),
        skill,
        advantage=attribute in character.advantage,
        disadvantage=attribute in character.disadvantage,
    )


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


def best_on(store: Store, saved: SavedClock) -> Way | None:
    """The best way of those who may try this clock."""
    heroes = [store.get(Character, saved.hero)] if saved.hero else party_of(store)
    return best_way(heroes, saved.defense, store.settings.house)
